//! The screens, the displayed match, and the commands that change them.
//!
//! Invariant: a screen opens when its command is applied, and not on the next frame. So presses
//! that arrive together each find the screen that the one before led to.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::notices::Notices;
use crate::controls::Controls;
use crate::display::{MatchDisplay, Purpose};
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<ScreenAge>().init_resource::<Paused>();
    app.add_systems(
        Update,
        (
            age_screen,
            pause_when_away,
            clear_cues_and_corrections.run_if(resource_exists::<CurrentDisplay>),
        )
            .chain()
            .before(AdvanceSet),
    );
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    /// Offers to host or join a room.
    Online,
    /// Asks before any relay or ICE server of an internet room is contacted.
    Consent,
    /// Tests the connection to the internet.
    Doctor,
    /// Says why the player is out of a room, and offers to rejoin.
    Disconnected,
    /// Asks for a name, in the player's first room.
    Name,
    Lobby,
    /// The host's list of the room's people and bots.
    Seats,
    /// What the host can do with one member.
    Member,
    /// Asks before a room with friends in it is left.
    Leaving,
    Local,
    Gauntlet,
    /// Sets the mode and the other rules of a match.
    Rules,
    /// Fighters or arenas to choose from.
    Gallery,
    /// The end of the lesson.
    LessonComplete,
    Training,
    Replays,
    Match,
    Pause,
    /// Each local player's keys and moves, during a pause.
    Moves,
    Results,
    Settings,
    Comfort,
    Controls,
}

/// The systems that advance matches and rooms. Everything that draws runs after them, and
/// whatever may start another match runs before or among them, so that a scene is of one match.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AdvanceSet;

/// Triggered when a screen opens, even if it was already up.
#[derive(Event)]
pub struct ScreenOpened(pub Screen);

/// How long the screen has been up.
#[derive(Resource, Default, Deref)]
pub struct ScreenAge {
    #[deref]
    age: Duration,
    /// Whether the screen opened by itself, while the player may still be pressing fight buttons.
    pub is_unrequested: bool,
}

/// Whether the screen is the pause menu, or one that was opened from it.
#[derive(Resource, Default)]
pub struct Paused(pub bool);

/// The match on the screen. There is always one, unless nothing is drawn.
#[derive(Resource, Deref, DerefMut)]
pub struct CurrentDisplay(pub MatchDisplay);

/// Marks the one entity that runs the current match. Its other component, such as `LocalMatch` or
/// `Playback`, holds the match, and that component's system advances it. Online the entity has no
/// other, because the `Session` holds the match.
#[derive(Component)]
pub(super) struct Activity;

/// Commands that change the screen or the running match.
pub trait FlowCommands {
    fn open_screen(&mut self, screen: Screen);
    /// Opens a screen that the player has not asked for.
    fn interrupt_with(&mut self, screen: Screen);
    /// Tells the player something, over the match or beside the menu.
    fn notify(&mut self, message: impl Into<String>);
    /// Displays a new match, and replaces the current [`Activity`] with `activity`.
    fn start_activity(&mut self, display: MatchDisplay, activity: impl Bundle);
    fn end_activity(&mut self);

    fn report_error(&mut self, error: impl std::fmt::Display) {
        self.notify(tr!("sorry", cause = error.to_string()));
    }

    /// Goes back to the title and reports `error`, for an activity that cannot go on.
    fn abort_activity(&mut self, error: impl std::fmt::Display) {
        self.open_screen(Screen::Title);
        self.report_error(error);
    }
}

impl FlowCommands for Commands<'_, '_> {
    fn open_screen(&mut self, screen: Screen) {
        self.queue(move |world: &mut World| {
            debug!("screen: {screen:?}");
            world.insert_resource(ScreenAge::default());
            let Paused(is_paused) = world.resource_mut::<Paused>().into_inner();
            let stays_paused = matches!(
                screen,
                Screen::Moves | Screen::Settings | Screen::Comfort | Screen::Controls
            );
            *is_paused = screen == Screen::Pause || (*is_paused && stays_paused);
            world.resource_mut::<Notices>().beside_menu = None;
            world.resource_mut::<Controls>().drop_pending_presses();
            world.resource_mut::<NextState<Screen>>().set(screen);
            world.run_schedule(StateTransition);
        });
        self.trigger(ScreenOpened(screen));
    }

    fn interrupt_with(&mut self, screen: Screen) {
        self.open_screen(screen);
        self.queue(|world: &mut World| world.resource_mut::<ScreenAge>().is_unrequested = true);
    }

    fn notify(&mut self, message: impl Into<String>) {
        let message = message.into();
        self.queue(|world: &mut World| {
            let is_in_match = *world.resource::<State<Screen>>() == Screen::Match;
            world.resource_mut::<Notices>().add(message, is_in_match);
        });
    }

    fn start_activity(&mut self, display: MatchDisplay, activity: impl Bundle) {
        let purpose = display.purpose;
        let first_fighter = &display.setup().rules().roster[0].kind;
        debug!("showing: {purpose:?} with {first_fighter}");
        self.end_activity();
        self.insert_resource(CurrentDisplay(display));
        self.queue(|world: &mut World| {
            world.spawn((Activity, activity));
            world.resource_mut::<Controls>().disown();
            world.resource_mut::<Notices>().over_match.clear();
        });
        if purpose != Purpose::Backdrop {
            self.open_screen(Screen::Match);
        }
    }

    fn end_activity(&mut self) {
        self.run_system_cached(
            |mut commands: Commands, activities: Query<Entity, With<Activity>>| {
                for activity in &activities {
                    commands.entity(activity).despawn();
                }
            },
        );
    }
}

/// The time that passes in an activity, which is none while it is paused or a menu dozes.
#[derive(SystemParam)]
pub(super) struct PlayTime<'w> {
    time: Res<'w, Time<Real>>,
    scene_time: Res<'w, Time<Virtual>>,
    paused: Res<'w, Paused>,
}

impl PlayTime<'_> {
    pub fn delta(&self) -> Duration {
        // The scene has no time on the frame that wakes it either, so its last wait is not played.
        if self.paused.0 || self.scene_time.delta().is_zero() {
            Duration::ZERO
        } else {
            self.time.delta()
        }
    }
}

/// Pauses when the window loses focus. Training plays on, since a designer edits its files in
/// another window, and an online match cannot wait.
fn pause_when_away(
    mut commands: Commands,
    mut focus: MessageReader<WindowFocused>,
    (screen, display): (Res<State<Screen>>, Option<Res<CurrentDisplay>>),
) {
    use Purpose::{Lesson, Local, Practice, Sparring};
    let is_away = focus.read().filter(|change| !change.focused).count() > 0;
    let can_wait = display.is_some_and(|display| {
        display.has_local_player()
            && matches!(display.purpose, Local | Sparring | Lesson | Practice)
    });
    if is_away && can_wait && *screen == Screen::Match {
        commands.interrupt_with(Screen::Pause);
        commands.notify(tr!("away"));
    }
}

fn age_screen(time: Res<Time<Real>>, mut age: ResMut<ScreenAge>) {
    age.age += time.delta();
}

fn clear_cues_and_corrections(mut display: ResMut<CurrentDisplay>) {
    display.clear_cues_and_corrections();
}
