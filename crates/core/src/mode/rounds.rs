//! Rounds: the last side standing takes a round, and enough rounds take the match.

use core::ops::RangeInclusive;

use super::{Goal, ModeLogic, Score, ScoreKind};
use crate::data::Options;
use crate::view::FighterView;

pub(super) struct Rounds;

impl ModeLogic for Rounds {
    fn presets(&self) -> [u8; 3] {
        [1, 2, 3]
    }

    fn configure(&self, options: &mut Options, rounds: u8) {
        options.goal = Goal::Rounds;
        options.rounds_to_win = rounds;
    }

    fn target_limits(&self) -> RangeInclusive<u16> {
        1..=99
    }

    fn score(&self, rounds: u16, fighter: &FighterView) -> Score {
        Score { kind: ScoreKind::RoundWins, count: fighter.wins, target: rounds }
    }
}
