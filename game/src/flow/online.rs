//! Applies the player's choices in a room, advances the [`Session`], and turns its events into
//! screens.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::MAX_FIGHTERS;
use coyote_net::{Guest, RoomStatus, clean_name};

use super::choice::{Chosen, TEAMS};
use super::finale::Finale;
use super::library::Library;
use super::local::{LocalAct, Plan};
use super::screen::{Advance, Flow, OnShow, Screen, ScreenAge};
use crate::controls::Controls;
use crate::options::Options;
use crate::platform::{self, Clipboard, IS_WEB};
use crate::session::{Happening, Session};
use crate::settings::Settings;
use crate::show::{Purpose, Show};
use crate::words::tr;

/// How long a scripted game stays after its match, for slower peers to get the end.
const LONGEST_FAREWELL: Duration = Duration::from_secs(10);
/// With `--bot`, the results stay up this long before a rematch.
const BOT_PATIENCE: Duration = Duration::from_secs(1);
/// The most extra players on one machine. One seat is left for a remote player.
const MOST_GUESTS: usize = MAX_FIGHTERS - 2;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
    let in_room = (state_wishes, play, follow).chain().run_if(resource_exists::<Online>);
    let scripts = (keep_bot_going, part.run_if(resource_exists::<Parting>));
    app.add_systems(Update, (follow_host, in_room, scripts).chain().in_set(Advance));
}

/// The session. This resource exists for as long as the player is in a room.
#[derive(Resource, Deref, DerefMut)]
pub struct Online(pub(super) Session);

/// Why the player is out of the room.
#[derive(Resource)]
pub struct Trouble(pub String);

/// The exit status of a scripted game that is waiting for its last packets to be sent.
#[derive(Resource)]
struct Parting(AppExit);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAct {
    LeaveMatch,
    CopyLink,
    ShareLink,
    Ready,
    Rematch,
    Watch,
    /// Switches between playing and spectating.
    Role,
    Team,
    /// Changes the number of extra players on this machine.
    Guests,
    GuestTeam(usize),
}

/// Leaves the room, but keeps its link and the saved session, so that the player can rejoin.
fn step_out(commands: &mut Commands, why: String) {
    commands.remove_resource::<Online>();
    commands.insert_resource(Trouble(why));
    commands.spring(Screen::Trouble);
}

fn copy_link(mut commands: Commands, online: Res<Online>, mut clipboard: ResMut<Clipboard>) {
    commands.say(if clipboard.copy(&online.invitation.to_string()) {
        tr!("link-copied")
    } else {
        tr!("no-clipboard")
    });
}

fn act(
    chosen: On<Chosen<RoomAct>>,
    mut commands: Commands,
    online: Option<ResMut<Online>>,
    controls: Res<Controls>,
) {
    let Chosen { act, step } = *chosen;
    let Some(mut online) = online else { return };
    let is_watching = online.room.status() == RoomStatus::Watching;
    let profile = online.room.profile_mut();
    match act {
        RoomAct::ShareLink => platform::share(&online.invitation.to_string()),
        // A spectator goes back to the lobby. A player can only leave a match by leaving its room.
        RoomAct::LeaveMatch if is_watching => {
            online.set_watching(false);
            commands.open(Screen::Lobby);
        }
        RoomAct::LeaveMatch => step_out(&mut commands, tr!("you-left")),
        RoomAct::CopyLink => commands.run_system_cached(copy_link),
        RoomAct::Ready => profile.ready = !profile.ready,
        RoomAct::Rematch => profile.ready = true,
        RoomAct::Watch => online.set_watching(true),
        RoomAct::Role => profile.spectates = !profile.spectates,
        RoomAct::Team => profile.team = step.through(&TEAMS, profile.team),
        RoomAct::Guests => {
            let most = (1 + controls.plugged_pads().count()).min(MOST_GUESTS);
            let guest = Guest { fighter: profile.fighter.clone(), team: None };
            profile
                .guests
                .resize(step.through(&Vec::from_iter(0..=most), profile.guests.len()), guest);
            if profile.guests.len() > controls.plugged_pads().count() {
                commands.say(tr!("guest-on-keys"));
            }
        }
        RoomAct::GuestTeam(place) => {
            if let Some(guest) = profile.guests.get_mut(place) {
                guest.team = step.through(&TEAMS, guest.team);
            }
        }
    }
}

fn follow_host(online: Option<Res<Online>>, mut library: ResMut<Library>) {
    library.follow_host(online.and_then(|online| online.room.hosts_content()));
}

/// Gives the room the player's name, fighter, terms and input delay.
pub(super) fn state_wishes(
    mut online: ResMut<Online>,
    settings: Res<Settings>,
    library: Res<Library>,
    plan: Res<Plan>,
) {
    let profile = online.room.profile_mut();
    profile.name = clean_name(settings.name());
    profile.fighter = settings.fighter(&library).to_owned();
    online.room.terms_mut().clone_from(&plan.terms);
    online.room.set_delay(settings.delay);
}

fn play(
    mut online: ResMut<Online>,
    mut controls: ResMut<Controls>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
) {
    online.takes_input = *screen == Screen::Match;
    online.begin_frame(time.delta(), &mut controls);
}

fn follow(
    mut commands: Commands,
    mut online: ResMut<Online>,
    (show, screen): (Option<Res<OnShow>>, Res<State<Screen>>),
    options: Res<Options>,
) {
    // With `--frames` a script is waiting for the result.
    let part_if_scripted = |commands: &mut Commands, exit| {
        if options.terms.frames.is_some() && !IS_WEB {
            commands.insert_resource(Parting(exit));
        }
    };
    let is_sparring = show.is_some_and(|show| show.purpose == Purpose::Sparring);
    let mut is_at_results = *screen == Screen::Results;
    for happening in online.take_happenings() {
        match happening {
            Happening::Company if is_sparring && !online.is_in_match() => {
                commands.say(tr!("friend-here"))
            }
            Happening::Company => {}
            Happening::Started(show) => {
                online.takes_input = true;
                commands.put_on(*show, ());
            }
            Happening::News(news) => commands.say(news),
            Happening::Finished { show, had_desync } => {
                commands.run_system_cached_with(refresh, *show);
                commands.open(Screen::Results);
                is_at_results = true;
                part_if_scripted(
                    &mut commands,
                    if had_desync { AppExit::error() } else { AppExit::Success },
                );
            }
            Happening::Interrupted => commands.spring(Screen::Lobby),
            Happening::Failed(error) => {
                commands.apologise(error);
                part_if_scripted(&mut commands, AppExit::error());
            }
        }
    }
    if let Some(picture) = online.take_picture() {
        commands.run_system_cached_with(refresh, picture);
    }
    // Results stay up for as long as they are wanted.
    if let Some(failure) = online.failure.as_ref().filter(|_| !is_at_results) {
        step_out(&mut commands, tr!("sorry", cause = failure.to_string()));
    }
}

fn refresh(In(mut picture): In<Show>, mut show: ResMut<OnShow>) {
    // The session knows nothing of a spectator's overlay.
    picture.insight.is_on = show.insight.is_on && picture.serial == show.serial;
    show.0 = picture;
}

/// With `--bot`, readies up and asks for rematches in the player's place.
fn keep_bot_going(
    mut commands: Commands,
    options: Res<Options>,
    (screen, age): (Res<State<Screen>>, Res<ScreenAge>),
    (online, parting): (Option<Res<Online>>, Option<Res<Parting>>),
    finale: Query<&Finale>,
) {
    let has_seen_results =
        *screen == Screen::Results && **age > BOT_PATIENCE && options.terms.frames.is_none();
    match online {
        _ if !options.bot || parting.is_some() || !finale.is_empty() => {}
        Some(_) if has_seen_results || *screen == Screen::Lobby => {
            commands.trigger(Chosen::pressed(RoomAct::Rematch))
        }
        None if has_seen_results => commands.trigger(Chosen::pressed(LocalAct::Start)),
        _ => {}
    }
}

fn part(
    parting: Res<Parting>,
    online: Option<Res<Online>>,
    age: Res<ScreenAge>,
    mut exit: MessageWriter<AppExit>,
) {
    if online.is_none_or(|online| online.room.is_flushed()) || **age > LONGEST_FAREWELL {
        exit.write(parting.0.clone());
    }
}
