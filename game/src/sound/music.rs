//! Plays the arena's music, with more of its stems the closer the match gets.

use bevy::prelude::*;
use coyote_content::look::Tune;
use coyote_core::{Action, FRAMES_PER_SECOND, Phase, Seat};

use super::{composer, gain};
use crate::display::{MatchDisplay, Purpose};
use crate::flow::{CurrentDisplay, Library, Paused, Screen};
use crate::platform::Speaker;
use crate::scene::SceneSet;
use crate::settings::Settings;

/// A match is close when a fighter has no more than this fraction of its health.
const LOW_HEALTH: f32 = 0.35;
/// A match is also close when no more than this many seconds are left.
const LAST_SECONDS: u16 = 15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(SceneSet::Paint));
}

fn play(
    mut speaker: NonSendMut<Speaker>,
    (display, library, settings): (Res<CurrentDisplay>, Res<Library>, Res<Settings>),
    (screen, paused): (Res<State<Screen>>, Res<Paused>),
    mut playing: Local<Option<Tune>>,
) {
    let volume = gain(&settings, settings.music);
    let tune = library.arena_look(display.arena().0).tune;
    if volume > 0.0 && *playing != Some(tune) {
        *playing = Some(tune);
        speaker.set_music(composer::stems(tune).into(), composer::SAMPLE_RATE);
    }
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
