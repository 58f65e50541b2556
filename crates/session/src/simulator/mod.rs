//! Hunts for ways to lose a match. It plays your game in a room in memory, through a seeded
//! [`Schedule`] of faults.
//!
//! **Safety,** checked throughout: no machine's match fails, no seat is held by another's machine,
//! the players of one view agree on every final frame, and a final frame is taken back only by a
//! yield. **Liveness:** 10 seconds after the last fault, every running machine is in one match, and
//! each player is in its own seat, and nobody watches while an open one is vacant.
//! All must then end on the checksum of a straight run.

mod evening;
mod schedule;
mod witness;

use std::time::Duration;

pub use schedule::{Fault, FaultKind, Schedule};

use crate::{Game, Seat, Setup};

/// How a schedule went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The time from the last fault's end until the match was whole for good.
    pub recovery: Duration,
    /// How often a seat was left in the match that all ended on.
    pub leavers: u32,
    /// How often a machine gave up its fork for a better one.
    pub yields: u32,
    /// The longest that a player's match stood still, for each machine.
    pub longest_stalls: [Duration; 16],
}

/// What went wrong, and when.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {at:.1?}: {what}")]
pub struct Violation {
    /// The time since the match was started.
    pub at: Duration,
    /// The broken rule, and where the machines stood.
    pub what: String,
}

/// What a seat presses in a state.
pub type Presses<G> = fn(Seat, &<G as Game>::State) -> <G as Game>::Input;

/// A game to be tested, and what its players press.
pub struct Simulator<S: Setup> {
    /// Makes the setup of a match. The match should not end by itself within two minutes.
    pub setup: fn() -> S,
    /// Gives a seat's input.
    pub input: Presses<S::Game>,
}

impl<S: Setup> Simulator<S> {
    /// Plays one schedule. The same schedule always goes the same way.
    pub fn run(&self, schedule: &Schedule) -> Result<Report, Violation> {
        evening::Evening::new(self, schedule).run()
    }

    /// Simplifies a schedule that fails, for as long as it still fails.
    pub fn shrink(&self, mut schedule: Schedule) -> Schedule {
        while let Some(simpler) = schedule.simpler().into_iter().find(|it| self.run(it).is_err()) {
            schedule = simpler;
        }
        schedule
    }
}
