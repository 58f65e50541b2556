//! Joins and leaves rooms, and turns what happens in a session into screens.

use std::time::Duration;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_core::MAX_FIGHTERS;
use coyote_net::{Guest, JoinOptions, Link, Room, RoomStatus, clean_name};

use super::choice::Chosen;
use super::library::Library;
use super::local::{LocalAct, Plan};
use super::screen::{Advance, Flow, OnShow, Screen, ScreenAge};
use crate::controls::Controls;
use crate::options::Options;
use crate::platform::{self, Clipboard, Host, IS_WEB, Storage};
use crate::session::{Happening, Session};
use crate::settings::Settings;
use crate::show::{Purpose, Show};

/// What lets this player, and nobody else, take a seat back.
const KEY_FILE: &str = "player-key";
/// How long a scripted game stays after its match, for slower peers to get the end.
const LONGEST_FAREWELL: Duration = Duration::from_secs(10);
/// A bot that drives the local fighter looks at the results for this long.
const BOT_PATIENCE: Duration = Duration::from_secs(1);
/// An online match has a seat for someone else too.
const MOST_GUESTS: usize = MAX_FIGHTERS - 2;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Network(Box::new(Room::join))).add_observer(join).add_observer(act);
    let in_room = (state_wishes, play, follow).chain().run_if(resource_exists::<Online>);
    let scripts = (keep_bot_going, part.run_if(resource_exists::<Parting>));
    app.add_systems(Update, (in_room, scripts).chain().in_set(Advance));
}

/// It exists for as long as the player is in a room.
#[derive(Resource, Deref, DerefMut)]
pub struct Online(Session);

/// How rooms are joined.
#[derive(Resource)]
pub struct Network(pub Box<Joiner>);

type Joiner = dyn Fn(Link, Content, &JoinOptions) -> Room + Send + Sync;

/// How a scripted game is about to end.
#[derive(Resource)]
struct Parting(AppExit);

#[derive(Event)]
pub struct Join {
    pub link: Link,
    /// The link for friends.
    pub invitation: Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAct {
    Host,
    Leave,
    LeaveMatch,
    CopyLink,
    Ready,
    Rematch,
    Watch,
    Role,
    Team,
    Guests,
    GuestFighter(usize),
    GuestTeam(usize),
}

fn join(
    join: On<Join>,
    mut commands: Commands,
    network: Res<Network>,
    library: Res<Library>,
    here: (Res<Options>, Res<Storage>),
) {
    let ((options, storage), mut how) = (here, JoinOptions::default());
    match storage.load(KEY_FILE) {
        Ok(Some(key)) if !key.is_empty() => how.key = key,
        // Where it cannot be kept, all that is lost is the way back to a seat after a restart.
        Ok(_) => drop(storage.store(KEY_FILE, &how.key)),
        Err(_) => {}
    }
    how.relay_only = options.relay;
    let mut room = network.0(join.link.clone(), library.content.clone(), &how);
    room.profile_mut().spectates = options.spectate;
    platform::show_link(Some(&join.invitation));
    commands.insert_resource(Online(Session::new(room, join.invitation.clone(), storage.clone(), options.bot)));
    commands.run_system_cached(state_wishes);
    commands.open(Screen::Lobby);
}

fn host(mut commands: Commands, mut host: ResMut<Host>) {
    match host.open_room() {
        Ok(room) => commands.trigger(Join { link: room.own, invitation: room.invitation }),
        Err(cause) => commands.say(cause),
    }
}

fn leave(mut commands: Commands, mut host: ResMut<Host>) {
    commands.remove_resource::<Online>();
    host.stop();
    platform::show_link(None);
    commands.open(if IS_WEB { Screen::Title } else { Screen::Online });
}

fn copy_link(mut commands: Commands, online: Res<Online>, mut clipboard: ResMut<Clipboard>) {
    commands.say(if clipboard.copy(&online.invitation.to_string()) {
        "Link copied. Send it to a friend."
    } else {
        "The clipboard cannot be used here. Send the link by hand."
    });
}

fn act(
    chosen: On<Chosen<RoomAct>>,
    mut commands: Commands,
    online: Option<ResMut<Online>>,
    (library, controls): (Res<Library>, Res<Controls>),
) {
    let Chosen { act, step } = *chosen;
    if act == RoomAct::Host {
        return commands.run_system_cached(host);
    }
    let Some(mut online) = online else { return };
    let is_watching = online.room.status() == RoomStatus::Watching;
    let profile = online.room.profile_mut();
    match act {
        RoomAct::Host => {}
        // A spectator goes back to the lobby. A player can only leave a match by leaving its room.
        RoomAct::LeaveMatch if is_watching => {
            online.room.set_watching(false);
            commands.open(Screen::Lobby);
        }
        RoomAct::Leave | RoomAct::LeaveMatch => commands.run_system_cached(leave),
        RoomAct::CopyLink => commands.run_system_cached(copy_link),
        RoomAct::Ready => profile.ready ^= true,
        RoomAct::Rematch => profile.ready = true,
        RoomAct::Watch => online.room.set_watching(true),
        RoomAct::Role => profile.spectates ^= true,
        RoomAct::Team => profile.team = step.through_teams(profile.team),
        RoomAct::Guests => {
            let (most, mut guest) = (controls.plugged_pads().count().min(MOST_GUESTS), Guest::default());
            guest.fighter.clone_from(&profile.fighter);
            profile.guests.resize(step.through(&Vec::from_iter(0..=most), profile.guests.len()), guest);
            if most == 0 {
                commands.say("Plug in a gamepad for each extra player.");
            }
        }
        RoomAct::GuestFighter(place) => {
            let guest = profile.guests.get_mut(place);
            guest.into_iter().for_each(|guest| guest.fighter = library.next_fighter(&guest.fighter, step));
        }
        RoomAct::GuestTeam(place) => {
            profile.guests.get_mut(place).into_iter().for_each(|guest| guest.team = step.through_teams(guest.team));
        }
    }
}

fn state_wishes(mut online: ResMut<Online>, settings: Res<Settings>, library: Res<Library>, plan: Res<Plan>) {
    let profile = online.room.profile_mut();
    (profile.name, profile.fighter) = (clean_name(settings.name()), settings.fighter(&library).to_owned());
    online.room.terms_mut().clone_from(&plan.terms);
    online.room.set_delay(settings.delay);
}

fn play(mut online: ResMut<Online>, mut controls: ResMut<Controls>, time: Res<Time<Real>>, screen: Res<State<Screen>>) {
    online.takes_input = *screen == Screen::Match;
    online.begin_frame(time.delta(), &mut controls);
}

fn follow(mut commands: Commands, mut online: ResMut<Online>, show: Option<Res<OnShow>>, options: Res<Options>) {
    // With `--frames` a script is waiting for the result.
    let part_if_scripted = |commands: &mut Commands, exit| {
        if options.terms.frames.is_some() && !IS_WEB {
            commands.insert_resource(Parting(exit));
        }
    };
    let is_sparring = show.is_some_and(|show| show.purpose == Purpose::Sparring);
    for happening in online.take_happenings() {
        match happening {
            Happening::Company if is_sparring && !online.is_in_match() => commands.open(Screen::Lobby),
            Happening::Company => {}
            Happening::Started(show) => {
                online.takes_input = true;
                commands.put_on(*show, ());
            }
            Happening::News(news) => commands.say(news),
            Happening::Finished { show, had_desync } => {
                commands.run_system_cached_with(refresh, *show);
                commands.open(Screen::Results);
                part_if_scripted(&mut commands, if had_desync { AppExit::error() } else { AppExit::Success });
            }
            Happening::Interrupted => commands.open(Screen::Lobby),
            Happening::Over => commands.run_system_cached(leave),
            Happening::Failed(error) => {
                commands.apologise(error);
                part_if_scripted(&mut commands, AppExit::error());
            }
        }
    }
    if let Some(picture) = online.take_picture() {
        commands.run_system_cached_with(refresh, picture);
    }
}

fn refresh(In(mut picture): In<Show>, mut show: ResMut<OnShow>) {
    // The session knows nothing of a spectator's overlay.
    picture.insight.is_on = show.insight.is_on && picture.serial == show.serial;
    show.0 = picture;
}

fn keep_bot_going(
    mut commands: Commands,
    options: Res<Options>,
    (screen, age): (Res<State<Screen>>, Res<ScreenAge>),
    (online, parting): (Option<Res<Online>>, Option<Res<Parting>>),
) {
    let has_seen_results = *screen == Screen::Results && **age > BOT_PATIENCE && options.terms.frames.is_none();
    match online {
        _ if !options.bot || parting.is_some() => {}
        Some(_) if has_seen_results || *screen == Screen::Lobby => commands.trigger(Chosen::pressed(RoomAct::Rematch)),
        None if has_seen_results => commands.trigger(Chosen::pressed(LocalAct::Start)),
        _ => {}
    }
}

fn part(parting: Res<Parting>, online: Option<Res<Online>>, age: Res<ScreenAge>, mut exit: MessageWriter<AppExit>) {
    if online.is_none_or(|online| online.room.is_flushed()) || **age > LONGEST_FAREWELL {
        exit.write(parting.0.clone());
    }
}
