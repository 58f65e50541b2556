//! Plays the arena's music, with more of its stems the closer the match gets.

use bevy::prelude::*;
use coyote_content::look::Tune;
use coyote_core::{Action, FRAMES_PER_SECOND, Phase, Seat};

use super::{loudness, score};
use crate::flow::{Library, OnShow, Paused, Screen};
use crate::platform::Speaker;
use crate::scene::Step;
use crate::settings::Settings;
use crate::show::{Purpose, Show};

/// The match is close when someone has no more than this share of their health, or this many
/// seconds are left.
const CLOSE: (f32, u16) = (0.35, 15);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::Paint));
}

fn play(
    mut speaker: NonSendMut<Speaker>,
    (show, library, settings): (Res<OnShow>, Res<Library>, Res<Settings>),
    (screen, paused): (Res<State<Screen>>, Res<Paused>),
    mut playing: Local<Option<Tune>>,
) {
    let (volume, tune) = (loudness(&settings, settings.music), library.place(show.arena().0).tune);
    if volume > 0.0 && playing.replace(tune) != Some(tune) {
        speaker.set_music(score::stems(tune).into(), score::RATE);
    }
    let levels = match **screen {
        _ if paused.0 || show.slow_motion.is_some() => [0.5, 0.0, 0.0],
        Screen::Match => levels(&show),
        Screen::Title | Screen::Results => [0.9, 0.0, 0.7],
        _ => [0.9, 0.0, 0.0],
    };
    speaker.set_music_volumes(&levels.map(|level| level * volume));
}

/// Of the strings, the drums and the whistle.
fn levels(show: &Show) -> [f32; 3] {
    let is_weak = |seat: Seat| {
        let fighter = &show.view.fighters[seat.index()];
        fighter.action != Action::Out
            && f32::from(fighter.health) <= CLOSE.0 * f32::from(show.setup().fighter(seat).health)
    };
    let is_late = show.setup().rules().options.kind.has_rounds()
        && show.view.clock <= CLOSE.1 * FRAMES_PER_SECOND;
    match show.view.phase {
        _ if matches!(show.purpose, Purpose::Training | Purpose::Lesson) => [0.8, 0.0, 0.0],
        Phase::Fight if is_late || show.setup().seats().any(is_weak) => [1.0, 1.0, 1.0],
        Phase::Fight => [1.0, 0.8, 0.0],
        _ => [0.8, 0.0, 0.0],
    }
}
