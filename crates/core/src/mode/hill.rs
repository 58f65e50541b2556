//! Hill: a side scores a point for each frame on which it alone is on the hill. Fighters always
//! come back. The target is the frames that win.

use core::ops::RangeInclusive;

use super::{Goal, ModeLogic, Respawns, Score, ScoreKind};
use crate::data::Options;
use crate::view::{FighterView, HillView};
use crate::{Event, Events, FRAMES_PER_SECOND, MatchSetup, State, Team};

/// How long the hill stays in one position. The countdown counts toward the first stay.
const STAY_FRAMES: u32 = 900;
/// A round's time limit is the target times this.
const CLOCK_PER_TARGET: u16 = 10;

pub(super) struct Hill;

impl ModeLogic for Hill {
    fn presets(&self) -> [u8; 3] {
        [10, 15, 30]
    }

    fn configure(&self, options: &mut Options, seconds: u8) {
        let frames = u16::from(seconds) * FRAMES_PER_SECOND;
        options.goal = Goal::Hill(frames);
        options.rounds_to_win = 1;
        options.round_frames = frames * CLOCK_PER_TARGET;
    }

    fn target_limits(&self) -> RangeInclusive<u16> {
        1..=30_000
    }

    fn score(&self, frames: u16, fighter: &FighterView) -> Score {
        let count = fighter.points / FRAMES_PER_SECOND;
        Score { kind: ScoreKind::Points, count, target: frames / FRAMES_PER_SECOND }
    }

    fn respawns(&self, _: u16) -> Respawns {
        Respawns::Always
    }

    fn update(&self, state: &mut State, setup: &MatchSetup, events: &mut Events) {
        if state.world.time.is_multiple_of(STAY_FRAMES) {
            events.push(Event::HillMove);
        }
        let hill = self.hill(setup, state.round, state.world.time);
        let Some(holder) = hill.and_then(|hill| hill.holder(state, setup)) else { return };
        for seat in setup.seats_of(holder) {
            let points = &mut state.world.tallies[seat.index()].points;
            *points = points.saturating_add(1);
        }
    }

    fn is_decided(&self, state: &State, setup: &MatchSetup) -> bool {
        state.world.tallies.iter().any(|tally| tally.points >= setup.rules().options.target())
    }

    fn standing(&self, state: &State, setup: &MatchSetup, team: Team) -> u32 {
        // Teammates score together, so any one of them has the side's points.
        let points = setup.seats_of(team).map(|seat| state.world.tallies[seat.index()].points);
        points.max().unwrap_or_default().into()
    }

    fn hill(&self, setup: &MatchSetup, round: u16, time: u32) -> Option<HillView> {
        let (_, arena) = setup.rules().arena_in(round);
        // The seed's low bits deal out the spawns, and a seat's spawn must not decide how near its
        // first hill is. So the first hill comes from a hash of the seed.
        let first =
            xxhash_rust::xxh3::xxh3_64_with_seed(&round.to_le_bytes(), setup.rules().seed) >> 32;
        let turn = first + u64::from(time / STAY_FRAMES);
        Some(HillView {
            now: arena.hill(turn),
            next: arena.hill(turn + 1),
            frames_left: STAY_FRAMES - time % STAY_FRAMES,
        })
    }
}

impl HillView {
    /// The side that alone has a fighter on the hill.
    pub(crate) fn holder(&self, state: &State, setup: &MatchSetup) -> Option<Team> {
        let on_hill = setup.seats().filter(|seat| {
            let fighter = state.fighter(*seat);
            !fighter.is_out() && self.now.contains(fighter.position())
        });
        let mut teams = on_hill.map(|seat| setup.team(seat));
        teams.next().filter(|first| teams.all(|team| team == *first))
    }
}
