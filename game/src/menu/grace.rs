//! Keeps presses that were meant for a fight from acting on the menu that has just replaced it.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::flow::{AdvanceSet, KillCam, Screen, ScreenAge};

/// How long the results, or a menu that opened by itself, ignore presses, since fight buttons are
/// still being mashed. Presses are routed before `ScreenAge` grows, so one that was made during a
/// slow render frame is judged by the age at that frame's start.
const GRACE_PERIOD: Duration = Duration::from_millis(600);

/// Presses of the fight's buttons that are closer together than this are one run. The slowest moves
/// take about this long.
const RUN_GAP: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastFightPress>().add_systems(Update, log_end_of_grace.after(AdvanceSet));
}

/// When the latest press came, of a run that began in a match.
#[derive(Resource, Default)]
struct LastFightPress(Option<Duration>);

/// Decides which presses a menu ignores.
#[derive(SystemParam)]
pub(super) struct Grace<'w> {
    screen: Res<'w, State<Screen>>,
    age: Res<'w, ScreenAge>,
    time: Res<'w, Time<Real>>,
    last: ResMut<'w, LastFightPress>,
}

impl Grace<'_> {
    /// Whether the screen is still in its [`GRACE_PERIOD`].
    pub fn ignores_presses(&self) -> bool {
        self.has_interrupted() && **self.age < GRACE_PERIOD
    }

    /// Notes a press of one of the fight's buttons. Returns whether a menu must ignore it, because
    /// the player has kept pressing ever since the match.
    pub fn note_fight_press(&mut self) -> bool {
        let now = self.time.elapsed();
        let goes_on =
            self.has_interrupted() && self.last.0.is_some_and(|last| now - last < RUN_GAP);
        self.last.0 = (goes_on || *self.screen == Screen::Match).then_some(now);
        goes_on
    }

    fn has_interrupted(&self) -> bool {
        *self.screen == Screen::Results || self.age.is_unrequested
    }
}

/// With `--verbose`, says when a script may press a key at the results.
fn log_end_of_grace(grace: Grace, kill_cam: Query<&KillCam>, mut was_ignoring: Local<bool>) {
    let ignores_presses = grace.ignores_presses() || !kill_cam.is_empty();
    if std::mem::replace(&mut *was_ignoring, ignores_presses) && !ignores_presses {
        debug!("keys: taken");
    }
}
