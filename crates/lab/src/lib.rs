//! Scenarios, soaks, training and measurements: everything that plays the game without a window or
//! a network.
//!
//! It all runs in a browser too, which is how the page shows that it agrees with a native build.

mod play;
mod tools;

pub use play::{
    Bots, Cell, Combo, Dummy, Ghost, Lineup, LinkFaults, Meter, Outline, Overlay, Practice,
    Rehearsal, Scenario, Script, Timeline, Training, VerdictFeed, VerdictLine,
};
pub use tools::{
    Absence, BENCH_SOLIDS, Balance, Cheap, Crowd, Field, Finding, FrameData, MoveUse, NetSummary,
    Netsim, Pairing, Report, Sighting, Soak, Timings, TraceLine, bench, check_content,
    measure_cheap, measure_crowd, measure_moves, measure_pairings, synctest,
};

use coyote_content::ContentError;
use coyote_core::Seat;
use coyote_core::data::Problem;
use coyote_rollback::{MatchError, Simulation};

/// Why a run could not be made. A desync is a result, not an error.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LabError {
    /// A file or a name is bad.
    #[error(transparent)]
    Content(#[from] ContentError),
    /// The parts do not make a match.
    #[error(transparent)]
    Rules(#[from] Problem),
    /// The rollback session failed.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The simulated link let too little through.
    #[error(
        "the peers stopped making progress at frame {0}: the simulated link lets too little through"
    )]
    Stuck(u32),
    /// What was asked for does not fit the match.
    #[error("{0}")]
    Unfit(String),
}

fn check_seat(simulation: &Simulation, seat: Seat) -> Result<(), LabError> {
    let players = simulation.setup().seats().count();
    let fault = || {
        LabError::Unfit(format!(
            "there is no seat {seat} among {players} players; seats count from 0"
        ))
    };
    if seat.index() < players { Ok(()) } else { Err(fault()) }
}
