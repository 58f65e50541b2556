//! Scenarios, soaks, training and measurements: everything that plays the game without a window or
//! a network.
//!
//! All of this crate runs in a browser too, which is how the page shows that it agrees with a
//! native build.

mod play;
mod tools;

pub use play::{
    Bots, Combo, Dummy, FighterShapes, Ghost, Lineup, LinkFaults, Meter, MeterCell, Overlay,
    Practice, Scenario, ScenarioRun, Script, Timeline, Training, VerdictFeed, VerdictLine,
};
pub use tools::{
    Absence, BENCH_SOLIDS, Balance, BalanceOptions, CheapResult, Finding, FrameData, FreeForAll,
    MoveUse, NetSummary, Netsim, NetsimEvent, Pairing, Report, Soak, Timings, TraceLine, bench,
    check_content, measure_cheap, measure_free_for_all, measure_moves, measure_pairings, synctest,
    synctest_scenario,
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
    Invalid(String),
}

fn check_seat(simulation: &Simulation, seat: Seat) -> Result<(), LabError> {
    let players = simulation.setup().seats().count();
    if seat.index() >= players {
        return Err(LabError::Invalid(format!(
            "there is no seat {seat} among {players} players; seats count from 0"
        )));
    }
    Ok(())
}
