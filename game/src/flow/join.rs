//! Joining and leaving a room: hosting, agreeing to the internet's third parties, and trying again.
//!
//! Invariant: no relay or ICE server of a link is contacted until the player has agreed to it by
//! name.

use bevy::prelude::*;
use coyote_content::Content;
use coyote_net::{Doctor, Ice, Internet, JoinOptions, Link, Room};

use super::activation::Activated;
use super::config::MatchConfig;
use super::doctor::ConnectionTest;
use super::library::Library;
use super::online::{Online, RoomMoved, send_preferences};
use super::screen::{FlowCommands, Screen};
use crate::options::Options;
use crate::platform::{self, Host, Storage};
use crate::session::{SavedSession, Session};
use crate::settings::Settings;
use crate::words::tr;

/// The file with the secret that lets this player, and nobody else, take a seat back.
const KEY_FILE: &str = "player-key";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Network { join: Box::new(Room::join), doctor: Box::new(Doctor::new) })
        .add_observer(request_join)
        .add_observer(follow_move)
        .add_observer(on_action);
    app.add_systems(Update, follow_turn.run_if(resource_exists::<Online>));
}

/// The functions that contact others. Tests replace them with ones that need no sockets.
#[derive(Resource)]
pub struct Network {
    pub join: Box<Joiner>,
    pub doctor: Box<DoctorMaker>,
}

type DoctorMaker = dyn Fn(&Internet, &Ice) -> Doctor + Send + Sync;

type Joiner = dyn Fn(Link, Content, &JoinOptions) -> Room + Send + Sync;

/// A request to join a room.
#[derive(Event, Clone)]
pub struct JoinRequest {
    pub link: Link,
    /// The link for friends.
    invitation: Link,
    /// Whether the room was made here, and not found by a link.
    is_own: bool,
    /// Whether its servers are only to be tested.
    is_test: bool,
}

/// The latest request to join, kept for the consent screen and for trying again.
#[derive(Resource, Deref)]
pub struct PendingJoin(JoinRequest);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinAction {
    HostOnInternet,
    HostHere,
    TestConnection,
    Agree,
    TryAgain,
    Leave,
}

impl JoinRequest {
    pub fn of(link: Link) -> Self {
        Self { invitation: link.clone(), link, is_own: false, is_test: false }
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
fn request_join(
    join: On<JoinRequest>,
    mut commands: Commands,
    settings: Res<Settings>,
    options: Res<Options>,
) {
    let join = JoinRequest { link: join.link.with_more_relays(&options.internet), ..join.clone() };
    commands.insert_resource(PendingJoin(join.clone()));
    let is_agreed = |party: &str| settings.agreed.iter().any(|agreed| agreed == party);
    // Whoever types `--bot` has no player to ask.
    if options.bot && !options.are_from_link
        || join.link.internet().is_none_or(|internet| third_parties(internet).all(is_agreed))
    {
        if join.is_test {
            commands.run_system_cached(test_connection)
        } else {
            commands.run_system_cached(enter)
        }
    } else {
        commands.open_screen(Screen::Consent);
    }
}

fn test_connection(
    mut commands: Commands,
    (pending, network, settings): (Res<PendingJoin>, Res<Network>, Res<Settings>),
) {
    let Some(internet) = pending.link.internet() else { return };
    commands.open_screen(Screen::Doctor);
    let doctor = (network.doctor)(internet, &own_turn(&settings).unwrap_or_default());
    commands.insert_resource(ConnectionTest::Running(doctor));
}

/// Makes trying again lead to the room's new link.
fn follow_move(_: On<RoomMoved>, mut commands: Commands, online: Res<Online>) {
    let invitation = online.invitation.clone();
    let request = JoinRequest { invitation, ..JoinRequest::of(online.room.link().clone()) };
    commands.insert_resource(PendingJoin(request));
    commands.notify(tr!("moved"));
}

/// Gives a room on the internet the TURN server that its player has just typed.
fn follow_turn(
    mut commands: Commands,
    mut online: ResMut<Online>,
    settings: Res<Settings>,
    mut known: Local<String>,
) {
    if *known == settings.turn {
        return;
    }
    known.clone_from(&settings.turn);
    match own_turn(&settings) {
        _ if online.is_added() || online.room.link().internet().is_none() => {}
        Ok(turn) => online.room.set_turn(turn),
        Err(notice) => commands.notify(notice),
    }
}

fn enter(
    mut commands: Commands,
    (mut pending, network, library): (ResMut<PendingJoin>, Res<Network>, Res<Library>),
    (options, storage, settings): (Res<Options>, Res<Storage>, Res<Settings>),
    config: Res<MatchConfig>,
) {
    let mut join_options = coyote_net::join_options();
    let turn = own_turn(&settings);
    match storage.load(KEY_FILE) {
        Ok(Some(key)) if !key.is_empty() => join_options.key = key,
        // If the key cannot be stored, the player only loses rejoining after a restart.
        Ok(_) => drop(storage.store(KEY_FILE, &join_options.key)),
        Err(_) => {}
    }
    if pending.is_own {
        let request = &mut pending.0;
        request.link = request.link.made_by(&join_options);
        request.invitation = request.invitation.made_by(&join_options);
    }
    let earlier = SavedSession::recall(&storage, &pending.link);
    let saved = earlier.unwrap_or_else(|| {
        let mut saved = SavedSession::begin(&pending.link);
        saved.is_own = pending.is_own;
        saved.spectates = options.spectate;
        saved
    });
    join_options.hide_address = options.relay || settings.hides_address;
    // A room on this network contacts nobody else.
    join_options.turn =
        turn.clone().ok().filter(|_| pending.link.internet().is_some()).unwrap_or_default();
    let mut room = (network.join)(pending.link.clone(), library.content.clone(), &join_options);
    room.terms_mut().clone_from(&config.terms);
    platform::show_link(Some(&pending.invitation));
    commands.insert_resource(Online(Session::new(
        room,
        pending.invitation.clone(),
        saved,
        storage.clone(),
        options.bot,
    )));
    commands.run_system_cached(send_preferences);
    let has_name = !settings.name.is_empty() || options.name.is_some();
    // The room is joined meanwhile, so the question costs no time.
    let is_asked = !has_name && !settings.was_asked_for_name && !options.bot && !options.spectate;
    commands.open_screen(if is_asked { Screen::Name } else { Screen::Lobby });
    if let Err(notice) = turn {
        commands.notify(notice);
    }
}

fn on_action(
    activated: On<Activated<JoinAction>>,
    mut commands: Commands,
    (pending, options, storage): (Option<Res<PendingJoin>>, Res<Options>, Res<Storage>),
    (mut host, mut settings): (ResMut<Host>, ResMut<Settings>),
    (online, screen): (Option<Res<Online>>, Res<State<Screen>>),
) {
    let has_evening =
        online.is_some_and(|it| it.room.members().len() > 1 || it.room.ledger().matches() > 0);
    match activated.action {
        JoinAction::HostOnInternet => commands
            .trigger(JoinRequest { is_own: true, ..JoinRequest::of(options.internet.new_room()) }),
        JoinAction::HostHere => match host.open_room() {
            Ok(room) => commands.trigger(JoinRequest {
                link: room.own,
                invitation: room.invitation,
                is_own: true,
                is_test: false,
            }),
            Err(cause) => commands.notify(cause),
        },
        JoinAction::TestConnection => commands
            .trigger(JoinRequest { is_test: true, ..JoinRequest::of(options.internet.new_room()) }),
        JoinAction::Agree => {
            let Some(pending) = pending else { return };
            settings.agreed.extend(
                pending.link.internet().into_iter().flat_map(third_parties).map(str::to_owned),
            );
            settings.agreed.sort();
            settings.agreed.dedup();
            commands.trigger(pending.0.clone());
        }
        JoinAction::TryAgain => {
            if let Some(pending) = pending {
                commands.trigger(pending.0.clone());
            }
        }
        // One stray click must not cost a player the link to their friends.
        JoinAction::Leave if has_evening && *screen != Screen::Leaving => {
            commands.open_screen(Screen::Leaving);
        }
        JoinAction::Leave => {
            commands.remove_resource::<Online>();
            host.stop();
            storage.remember(None);
            platform::show_link(None);
            commands.open_screen(Screen::Online);
        }
    }
}
