//! Plays the arena's music, with more of its stems the closer the match gets.

use std::time::Duration;

use bevy::prelude::*;
use coyote_content::look::Tune;
use coyote_core::{Action, FRAMES_PER_SECOND, Phase, Seat};
use web_time::Instant;

use super::composer::{self, Composer};
use super::gain;
use crate::display::{MatchDisplay, Purpose};
use crate::flow::{CurrentDisplay, Library, Paused, Screen};
use crate::platform::Speaker;
use crate::scene::SceneSet;
use crate::settings::Settings;

/// A match is close when a fighter has no more than this fraction of its health.
const LOW_HEALTH: f32 = 0.35;
/// A match is also close when no more than this many seconds are left.
const LAST_SECONDS: u16 = 15;
/// A tune is composed in this share of each frame's time, while the one before it plays on.
const COMPOSING_SHARE: f32 = 0.15;
/// A longer frame, such as the first, gives no more time than this one.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (compose, mix).chain().in_set(SceneSet::Paint));
}

fn compose(
    mut speaker: NonSendMut<Speaker>,
    (display, library, settings): (Res<CurrentDisplay>, Res<Library>, Res<Settings>),
    time: Res<Time<Real>>,
    (mut wanted, mut unfinished): (Local<Option<Tune>>, Local<Option<Composer>>),
) {
    let tune = library.arena_look(display.arena().0).tune;
    if gain(&settings, settings.music) > 0.0 && wanted.replace(tune) != Some(tune) {
        *unfinished = Some(Composer::new(tune));
    }
    let start = Instant::now();
    let budget = time.delta().min(LONGEST_FRAME).mul_f32(COMPOSING_SHARE);
    while let Some(composer) = &mut *unfinished
        && start.elapsed() < budget
    {
        if let Some(stems) = composer.step() {
            speaker.set_music(stems.into(), composer::SAMPLE_RATE);
            *unfinished = None;
        }
    }
}

fn mix(
    speaker: NonSend<Speaker>,
    (display, settings): (Res<CurrentDisplay>, Res<Settings>),
    (screen, paused): (Res<State<Screen>>, Res<Paused>),
) {
    let volume = gain(&settings, settings.music);
    let levels = match **screen {
        _ if paused.0 || display.slow_motion.is_some() => [0.5, 0.0, 0.0],
        Screen::Match => stem_levels(&display),
        Screen::Title | Screen::Results => [0.9, 0.0, 0.7],
        _ => [0.9, 0.0, 0.0],
    };
    speaker.set_music_volumes(&levels.map(|level| level * volume));
}

/// The volumes of the strings, the drums and the whistle during a match.
fn stem_levels(display: &MatchDisplay) -> [f32; 3] {
    let has_low_health = |seat: Seat| {
        let fighter = &display.view.fighters[seat.index()];
        fighter.action != Action::Out
            && f32::from(fighter.health)
                <= LOW_HEALTH * f32::from(display.setup().fighter(seat).health)
    };
    let is_late = display.setup().rules().options.kind.has_rounds()
        && display.view.clock <= LAST_SECONDS * FRAMES_PER_SECOND;
    match display.view.phase {
        _ if matches!(display.purpose, Purpose::Training | Purpose::Lesson) => [0.8, 0.0, 0.0],
        Phase::Fight if is_late || display.setup().seats().any(has_low_health) => [1.0, 1.0, 1.0],
        Phase::Fight => [1.0, 0.8, 0.0],
        _ => [0.8, 0.0, 0.0],
    }
}
