//! The host's choices for a match: its mode, length, items, friendly fire and handicaps.

use bevy::prelude::*;
use coyote_content::{GameMode, Length};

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
    let (Chosen { act, step }, contest) = (&*chosen, plan.terms.contest.get_or_insert_default());
    match *act {
        RuleAct::Mode => {
            let modes: Vec<_> =
                [None].into_iter().chain(GameMode::ALL.iter().copied().map(Some)).collect();
            contest.mode = step.through(&modes, contest.mode);
        }
        RuleAct::Length => contest.length = step.through(Length::ALL, contest.length),
        RuleAct::Items => contest.items ^= true,
        RuleAct::FriendlyFire => contest.friendly_fire ^= true,
        RuleAct::Tour => contest.tour ^= true,
        RuleAct::Handicap { seat, players } => {
            let mut handicaps = contest.handicaps_for(players);
            handicaps[seat] = step.through(&HANDICAPS, handicaps[seat]);
            contest.set_handicaps(players, handicaps);
        }
    }
}
