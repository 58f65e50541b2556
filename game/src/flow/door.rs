//! Joining and leaving a room: hosting, agreeing to the internet's third parties, leaving,
//! and trying again.
//!
//! Invariant: no relay or ICE server of a link is contacted until the player has agreed to it by
//! name.

use bevy::prelude::*;
use coyote_content::Content;
use coyote_net::{Ice, Internet, JoinOptions, Link, Room};

use super::choice::Chosen;
use super::library::Library;
use super::local::Plan;
use super::online::{Online, state_wishes};
use super::screen::{Flow, Screen};
use crate::options::Options;
use crate::platform::{self, Host, Storage};
use crate::session::{Session, Stay};
use crate::settings::Settings;
use crate::words::tr;

/// The file with the secret that lets this player, and nobody else, take a seat back.
const KEY_FILE: &str = "player-key";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Network(Box::new(Room::join))).add_observer(knock).add_observer(act);
}

/// The function that joins a room. Tests replace it with one that needs no sockets.
#[derive(Resource)]
pub struct Network(pub Box<Joiner>);

type Joiner = dyn Fn(Link, Content, &JoinOptions) -> Room + Send + Sync;

/// A request to join a room.
#[derive(Event, Clone)]
pub struct Join {
    pub link: Link,
    /// The link for friends.
    invitation: Link,
    /// Whether the room was made here, and not found by a link.
    is_own: bool,
}

/// The latest request to join, kept for the consent screen and for trying again.
#[derive(Resource, Deref)]
pub struct Door(Join);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorAct {
    HostOnInternet,
    HostHere,
    Agree,
    TryAgain,
    Leave,
}

impl Join {
    pub fn of(link: Link) -> Self {
        Self { invitation: link.clone(), link, is_own: false }
    }
}

fn third_parties(internet: &Internet) -> impl Iterator<Item = &str> {
    internet.relays().chain(internet.ice().urls().iter().map(String::as_str))
}

/// The player's own TURN server, if they have set one.
pub fn own_turn(settings: &Settings) -> Result<Ice, String> {
    let urls = Vec::from_iter(settings.turn.split_whitespace().map(str::to_owned));
    Ice::try_from(urls).map_err(|_| tr!("turn-unused"))
}

/// Enters the room, or first asks for consent if it has third parties that are not yet agreed.
fn knock(join: On<Join>, mut commands: Commands, settings: Res<Settings>, options: Res<Options>) {
    commands.insert_resource(Door(join.clone()));
    let is_agreed = |party: &str| settings.agreed.iter().any(|agreed| agreed == party);
    // With `--bot` there is no player to ask.
    if options.bot
        || join.link.internet().is_none_or(|internet| third_parties(internet).all(is_agreed))
    {
        commands.run_system_cached(enter);
    } else {
        commands.open(Screen::Consent);
    }
}

fn enter(
    mut commands: Commands,
    (door, network, library): (Res<Door>, Res<Network>, Res<Library>),
    (options, storage, settings): (Res<Options>, Res<Storage>, Res<Settings>),
    mut plan: ResMut<Plan>,
) {
    let mut how = JoinOptions::default();
    let turn = own_turn(&settings);
    match storage.load(KEY_FILE) {
        Ok(Some(key)) if !key.is_empty() => how.key = key,
        // If the key cannot be stored, the player only loses rejoining after a restart.
        Ok(_) => drop(storage.store(KEY_FILE, &how.key)),
        Err(_) => {}
    }
    let earlier = Stay::recall(&storage, &door.link);
    let stay = earlier.unwrap_or_else(|| {
        let mut stay = Stay::begin(&door.link);
        stay.is_own = door.is_own;
        stay.spectates = options.spectate;
        stay
    });
    how.relay_only = options.relay;
    how.seniority = stay.seniority();
    plan.terms.arena =
        stay.arena.clone().filter(|arena| library.arena(arena).is_ok()).or(plan.terms.arena.take());
    plan.terms.ruleset = stay.ruleset.or(plan.terms.ruleset);
    // A room on this network contacts nobody else.
    how.turn = turn.clone().ok().filter(|_| door.link.internet().is_some()).unwrap_or_default();
    let room = network.0(door.link.clone(), library.content.clone(), &how);
    platform::show_link(Some(&door.invitation));
    commands.insert_resource(Online(Session::new(
        room,
        door.invitation.clone(),
        stay,
        storage.clone(),
        options.bot,
    )));
    commands.run_system_cached(state_wishes);
    commands.open(Screen::Lobby);
    if let Err(complaint) = turn {
        commands.say(complaint);
    }
}

fn act(
    chosen: On<Chosen<DoorAct>>,
    mut commands: Commands,
    (door, options, storage): (Option<Res<Door>>, Res<Options>, Res<Storage>),
    (mut host, mut settings): (ResMut<Host>, ResMut<Settings>),
) {
    match chosen.act {
        DoorAct::HostOnInternet => {
            commands.trigger(Join { is_own: true, ..Join::of(options.internet.new_room()) })
        }
        DoorAct::HostHere => match host.open_room() {
            Ok(room) => {
                commands.trigger(Join { link: room.own, invitation: room.invitation, is_own: true })
            }
            Err(cause) => commands.say(cause),
        },
        DoorAct::Agree => {
            let Some(door) = door else { return };
            settings.agreed.extend(
                door.link.internet().into_iter().flat_map(third_parties).map(str::to_owned),
            );
            settings.agreed.sort();
            settings.agreed.dedup();
            commands.trigger(door.0.clone());
        }
        DoorAct::TryAgain => {
            if let Some(door) = door {
                commands.trigger(door.0.clone());
            }
        }
        DoorAct::Leave => {
            commands.remove_resource::<Online>();
            host.stop();
            storage.remember(None);
            platform::show_link(None);
            commands.open(Screen::Online);
        }
    }
}
