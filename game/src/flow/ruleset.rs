//! The host's choices for a match: its mode, length, items, friendly fire and handicaps.

use bevy::prelude::*;
use coyote_content::Length;
use coyote_core::Mode;

use super::activation::Activated;
use super::config::MatchConfig;

const HANDICAPS: [u8; 5] = [0, 15, 30, 45, 60];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_action);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleAction {
    Mode,
    Length,
    Items,
    FriendlyFire,
    Tour,
    Handicap { seat: usize, players: usize },
}

fn on_action(activated: On<Activated<RuleAction>>, mut config: ResMut<MatchConfig>) {
    let Activated { action, step } = *activated;
    let ruleset = config.terms.ruleset.get_or_insert_default();
    match action {
        RuleAction::Mode => {
            let modes: Vec<_> =
                [None].into_iter().chain(Mode::ALL.iter().copied().map(Some)).collect();
            ruleset.mode = step.cycle(&modes, ruleset.mode);
        }
        RuleAction::Length => ruleset.length = step.cycle(Length::ALL, ruleset.length),
        RuleAction::Items => ruleset.items = !ruleset.items,
        RuleAction::FriendlyFire => ruleset.friendly_fire = !ruleset.friendly_fire,
        RuleAction::Tour => ruleset.tour = !ruleset.tour,
        RuleAction::Handicap { seat, players } => {
            let mut handicaps = ruleset.handicaps_for(players);
            handicaps[seat] = step.cycle(&HANDICAPS, handicaps[seat]);
            ruleset.set_handicaps(players, handicaps);
        }
    }
}
