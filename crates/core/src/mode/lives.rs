//! Lives: a fighter comes back until its lives are gone, and the last side with any wins. The
//! target is the lives that each fighter starts with.

use core::ops::RangeInclusive;

use coyote_mechanics::Timer;

use super::{Goal, ModeLogic, Respawns, Score, ScoreKind};
use crate::data::Options;
use crate::view::FighterView;
use crate::{Action, Events, FRAMES_PER_SECOND, MatchSetup, State, Team};

/// The time on the clock for each life.
const FRAMES_PER_LIFE: u16 = 60 * FRAMES_PER_SECOND;
/// Nobody who has run out of lives watches for longer than this: the clock is cut down to it.
const LONGEST_WATCH: u16 = 30 * FRAMES_PER_SECOND;

pub(super) struct Lives;

impl ModeLogic for Lives {
    fn presets(&self) -> [u8; 3] {
        [2, 3, 5]
    }

    fn configure(&self, options: &mut Options, lives: u8) {
        options.goal = Goal::Lives(lives.into());
        options.rounds_to_win = 1;
        options.round_frames = u16::from(lives) * FRAMES_PER_LIFE;
    }

    fn target_limits(&self) -> RangeInclusive<u16> {
        1..=99
    }

    fn score(&self, lives: u16, fighter: &FighterView) -> Score {
        let count = fighter.spare_lives.saturating_add((fighter.action != Action::Out).into());
        Score { kind: ScoreKind::Lives, count, target: lives }
    }

    fn respawns(&self, lives: u16) -> Respawns {
        Respawns::Limited(lives - 1)
    }

    fn update(&self, state: &mut State, setup: &MatchSetup, _: &mut Events) {
        if setup.seats().any(|seat| !state.is_in_play(seat, setup)) {
            state.clock = Timer::new(state.clock.frames_left().min(LONGEST_WATCH).into());
        }
    }

    fn standing(&self, state: &State, setup: &MatchSetup, team: Team) -> u32 {
        setup.seats_of(team).map(|seat| u32::from(state.lives(seat))).sum()
    }
}
