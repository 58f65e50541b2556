//! Applies the player's choices in a room, advances the [`Session`], and turns its events into
//! screens.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::MAX_FIGHTERS;
use coyote_net::{Guest, NetError, Phrase, RoomStatus, clean_name};

use super::activation::{Activated, Step, TEAMS};
use super::library::Library;
use super::notices::Notices;
use super::screen::{AdvanceSet, CurrentDisplay, FlowCommands, Screen, ScreenAge, ScreenOpened};
use crate::controls::{Controls, Press};
use crate::display::{MatchDisplay, Purpose};
use crate::options::Options;
use crate::platform::{self, Clipboard, IS_WEB};
use crate::session::{Session, SessionEvent};
use crate::settings::Settings;
use crate::words::tr;

/// How long a scripted game stays after its match, for slower peers to get the end.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);
/// The most extra players on one machine. One seat is left for a remote player.
const MOST_GUESTS: usize = MAX_FIGHTERS - 2;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ChosenPhrase(Phrase::Hello)).add_observer(suggest_phrase);
    app.add_observer(on_action).add_observer(note_presses);
    let in_room = (send_preferences, note_touches, advance, handle_session_events)
        .chain()
        .run_if(resource_exists::<Online>);
    let exit = exit_when_flushed.run_if(resource_exists::<PendingExit>);
    app.add_systems(Update, (follow_host, in_room, exit).chain().in_set(AdvanceSet));
}

/// The session. This resource exists for as long as the player is in a room.
#[derive(Resource, Deref, DerefMut)]
pub struct Online(pub(super) Session);

/// Why the player is out of the room.
#[derive(Resource)]
pub enum DisconnectReason {
    LeftMatch,
    Failed(NetError),
}

/// Triggered when the host has moved the room to a new link.
#[derive(Event)]
pub(super) struct RoomMoved;

/// The phrase that a press of the menu's item would say.
#[derive(Resource)]
pub struct ChosenPhrase(pub Phrase);

/// The exit status of a scripted game that is waiting for its last packets to be sent.
#[derive(Resource)]
pub(super) struct PendingExit(AppExit);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAction {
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
    /// A press says the chosen phrase. Left or right chooses another.
    Say,
    CallPause,
    EndPause,
    /// Answers the question for a name, with whatever the settings have.
    Named,
}

/// Leaves the room, but keeps its link and the saved session, so that the player can rejoin.
fn disconnect(commands: &mut Commands, why: DisconnectReason) {
    commands.remove_resource::<Online>();
    commands.insert_resource(why);
    commands.interrupt_with(Screen::Disconnected);
}

fn copy_link(mut commands: Commands, online: Res<Online>, mut clipboard: ResMut<Clipboard>) {
    commands.notify(if clipboard.copy(&online.invitation.to_string()) {
        tr!("link-copied")
    } else {
        tr!("no-clipboard")
    });
}

fn on_action(
    activated: On<Activated<RoomAction>>,
    mut commands: Commands,
    online: Option<ResMut<Online>>,
    (mut settings, mut phrase): (ResMut<Settings>, ResMut<ChosenPhrase>),
    (controls, screen): (Res<Controls>, Res<State<Screen>>),
) {
    let Activated { action, step } = *activated;
    let Some(mut online) = online else { return };
    let is_watching = online.room.status() == RoomStatus::Watching;
    let profile = online.room.profile_mut();
    match action {
        RoomAction::ShareLink => platform::share(&online.invitation.to_string()),
        // A spectator goes back to the lobby. A player can only leave a match by leaving its room.
        RoomAction::LeaveMatch if is_watching => {
            online.set_watching(false);
            commands.open_screen(Screen::Lobby);
        }
        RoomAction::LeaveMatch => disconnect(&mut commands, DisconnectReason::LeftMatch),
        RoomAction::CopyLink => commands.run_system_cached(copy_link),
        RoomAction::Ready => profile.ready = !profile.ready,
        RoomAction::Rematch => profile.ready = true,
        RoomAction::Watch => online.set_watching(true),
        RoomAction::Say if step == Step::Press => {
            online.room.say(phrase.0);
            if *screen == Screen::Pause {
                commands.open_screen(Screen::Match);
            }
        }
        RoomAction::Say => phrase.0 = step.cycle(&Phrase::ALL, phrase.0),
        RoomAction::CallPause => online.room.set_paused(true),
        RoomAction::EndPause => {
            online.room.set_paused(false);
            commands.open_screen(Screen::Match);
        }
        RoomAction::Named => {
            settings.was_asked_for_name = true;
            commands.open_screen(Screen::Lobby);
        }
        RoomAction::Role => profile.spectates = !profile.spectates,
        RoomAction::Team => profile.team = step.cycle(&TEAMS, profile.team),
        RoomAction::Guests => {
            let most = (1 + controls.plugged_pads().count()).min(MOST_GUESTS);
            let guest = Guest { fighter: profile.fighter.clone(), team: None };
            profile
                .guests
                .resize(step.cycle(&Vec::from_iter(0..=most), profile.guests.len()), guest);
            if profile.guests.len() > controls.plugged_pads().count() {
                commands.notify(tr!("guest-on-keys"));
            }
        }
        RoomAction::GuestTeam(index) => {
            if let Some(guest) = profile.guests.get_mut(index) {
                guest.team = step.cycle(&TEAMS, guest.team);
            }
        }
    }
}

/// Offers what a player is likeliest to say on each screen.
fn suggest_phrase(opened: On<ScreenOpened>, mut phrase: ResMut<ChosenPhrase>) {
    phrase.0 = match opened.0 {
        Screen::Results => Phrase::GoodGame,
        Screen::Pause => Phrase::Wait,
        _ => Phrase::Hello,
    };
}

fn note_presses(_: On<Press>, online: Option<ResMut<Online>>) {
    if let Some(mut online) = online {
        online.room.note_activity();
    }
}

fn note_touches(
    mut online: ResMut<Online>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
) {
    if mouse.get_just_pressed().len() > 0 || touches.any_just_pressed() {
        online.room.note_activity();
    }
}

fn follow_host(online: Option<Res<Online>>, mut library: ResMut<Library>) {
    library.follow_host(online.and_then(|online| online.room.hosts_content()));
}

/// Gives the room the player's name, fighter and input delay.
pub(super) fn send_preferences(
    mut online: ResMut<Online>,
    settings: Res<Settings>,
    library: Res<Library>,
) {
    let profile = online.room.profile_mut();
    profile.name = clean_name(settings.name());
    profile.fighter = settings.fighter(&library).to_owned();
    online.room.set_delay(settings.delay);
}

fn advance(
    mut online: ResMut<Online>,
    mut controls: ResMut<Controls>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
) {
    online.takes_input = *screen == Screen::Match;
    online.begin_frame(time.delta(), &mut controls);
}

fn handle_session_events(
    mut commands: Commands,
    mut online: ResMut<Online>,
    (display, screen): (Option<Res<CurrentDisplay>>, Res<State<Screen>>),
    options: Res<Options>,
) {
    // With `--frames` a script is waiting for the result.
    let exit_if_scripted = |commands: &mut Commands, exit| {
        if options.terms.frames.is_some() && !IS_WEB {
            commands.insert_resource(PendingExit(exit));
        }
    };
    let is_sparring = display.is_some_and(|display| display.purpose == Purpose::Sparring);
    let mut is_at_results = *screen == Screen::Results;
    for event in online.take_events() {
        match event {
            SessionEvent::MemberJoined if is_sparring && !online.is_in_match() => {
                commands.notify(tr!("friend-here"))
            }
            SessionEvent::MemberJoined => {}
            SessionEvent::MatchStarted(display) => {
                online.takes_input = true;
                commands.start_activity(*display, ());
            }
            SessionEvent::Notice(news) => commands.notify(news),
            SessionEvent::Retracted(news) => {
                commands
                    .queue(move |world: &mut World| world.resource_mut::<Notices>().retract(&news));
            }
            SessionEvent::Remark(remark) => {
                commands.queue(|world: &mut World| world.resource_mut::<Notices>().remark(remark));
            }
            SessionEvent::Moved => commands.trigger(RoomMoved),
            SessionEvent::MatchFinished { display, had_desync } => {
                commands.run_system_cached_with(replace_display, *display);
                commands.open_screen(Screen::Results);
                is_at_results = true;
                exit_if_scripted(
                    &mut commands,
                    if had_desync { AppExit::error() } else { AppExit::Success },
                );
            }
            SessionEvent::Interrupted => commands.interrupt_with(Screen::Lobby),
            SessionEvent::Failed(error) => {
                commands.report_error(error);
                exit_if_scripted(&mut commands, AppExit::error());
            }
        }
    }
    if let Some(latest) = online.take_display() {
        commands.run_system_cached_with(replace_display, latest);
    }
    // Results stay up for as long as they are wanted, but not for someone who was removed.
    let is_due = |failure: &&NetError| !is_at_results || **failure == NetError::Removed;
    if let Some(failure) = online.failure.as_ref().filter(is_due) {
        disconnect(&mut commands, DisconnectReason::Failed(failure.clone()));
    }
}

fn replace_display(In(mut latest): In<MatchDisplay>, mut display: ResMut<CurrentDisplay>) {
    // The session knows nothing of a spectator's overlay.
    latest.overlay.is_on = display.overlay.is_on && latest.scene_id == display.scene_id;
    display.0 = latest;
}

fn exit_when_flushed(
    pending_exit: Res<PendingExit>,
    online: Option<Res<Online>>,
    age: Res<ScreenAge>,
    mut exit: MessageWriter<AppExit>,
) {
    if online.is_none_or(|online| online.room.is_flushed()) || **age > EXIT_TIMEOUT {
        exit.write(pending_exit.0.clone());
    }
}
