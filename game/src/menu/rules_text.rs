//! A ruleset in words.

use coyote_content::{Length, Ruleset};
use coyote_core::data::Options;

use super::page::Panel;
use crate::words::{mode_text, tr};

/// Whether a match of the chosen mode can have more than one round.
pub(super) fn has_rounds(ruleset: &Ruleset, players: usize) -> bool {
    let mut options = Options::default();
    let mode = ruleset.mode_for(players);
    mode.configure(&mut options, mode.presets()[Length::Long as usize]);
    options.rounds_to_win > 1
}

pub(super) fn length(ruleset: &Ruleset, players: usize) -> String {
    mode_text("length", ruleset.mode_for(players), ruleset.target_for(players).into())
}

fn headline(ruleset: &Ruleset, players: usize) -> String {
    mode_text("headline", ruleset.mode_for(players), ruleset.target_for(players).into())
}

/// A panel with all the rules in one line. `names` has the player in each seat.
pub(super) fn rules_panel(ruleset: &Ruleset, names: &[String]) -> Panel {
    Panel::text(tr!("rules"), [rules_in_words(ruleset, names)])
}

pub(super) fn rules_in_words(ruleset: &Ruleset, names: &[String]) -> String {
    let switches = [
        Some(headline(ruleset, names.len())),
        Some(if ruleset.items { tr!("with-items") } else { tr!("without-items") }),
        ruleset.friendly_fire.then(|| tr!("with-friendly-fire")),
        ruleset.tour.then(|| {
            if has_rounds(ruleset, names.len()) {
                tr!("with-tour")
            } else {
                tr!("with-random-arena")
            }
        }),
    ];
    let handicaps =
        names.iter().zip(ruleset.handicaps_for(names.len())).filter(|(_, handicap)| *handicap > 0);
    let handicaps =
        handicaps.map(|(name, handicap)| tr!("has-health", name = name, percent = 100 - handicap));
    Vec::from_iter(switches.into_iter().flatten().chain(handicaps)).join(", ")
}
