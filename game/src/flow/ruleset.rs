//! The host's choices for a match: its mode, length, items, friendly fire and handicaps.

use bevy::prelude::*;
use coyote_content::Length;
use coyote_core::Mode;

use super::choice::Chosen;
use super::local::Plan;

const HANDICAPS: [u8; 5] = [0, 15, 30, 45, 60];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleAct {
    Mode,
    Length,
    Items,
    FriendlyFire,
    Tour,
    Handicap { seat: usize, players: usize },
}

fn act(chosen: On<Chosen<RuleAct>>, mut plan: ResMut<Plan>) {
    let Chosen { act, step } = *chosen;
    let ruleset = plan.terms.ruleset.get_or_insert_default();
    match act {
        RuleAct::Mode => {
            let modes: Vec<_> =
                [None].into_iter().chain(Mode::ALL.iter().copied().map(Some)).collect();
            ruleset.mode = step.through(&modes, ruleset.mode);
        }
        RuleAct::Length => ruleset.length = step.through(Length::ALL, ruleset.length),
        RuleAct::Items => ruleset.items = !ruleset.items,
        RuleAct::FriendlyFire => ruleset.friendly_fire = !ruleset.friendly_fire,
        RuleAct::Tour => ruleset.tour = !ruleset.tour,
        RuleAct::Handicap { seat, players } => {
            let mut handicaps = ruleset.handicaps_for(players);
            handicaps[seat] = step.through(&HANDICAPS, handicaps[seat]);
            ruleset.set_handicaps(players, handicaps);
        }
    }
}
