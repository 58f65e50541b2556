//! Scenarios, soaks, training and measurements: everything that plays the game without a window or a network.
//!
//! It all runs in a browser too, which is how the page shows that it agrees with a native build.

mod audit;
mod balance;
mod bench;
mod check;
mod export;
mod frame_data;
mod lineup;
mod link;
mod netsim;
mod overlay;
mod practice;
mod rig;
mod scenario;
mod synctest;
mod timeline;
mod trace;
mod training;
mod verdicts;

pub use balance::{Balance, MoveUse, Pairing, measure_balance};
pub use bench::{BENCH_SOLIDS, Timings, bench};
pub use check::{Finding, Report, check_content};
pub use frame_data::{FrameData, measure_moves};
pub use lineup::{Bots, Lineup};
pub use link::LinkFaults;
pub use netsim::{Absence, NetSummary, Netsim, Sighting};
pub use overlay::{Outline, Overlay};
pub use practice::{Ghost, Practice};
pub use scenario::{Scenario, Script};
pub use synctest::{Soak, synctest};
pub use timeline::Timeline;
pub use trace::TraceLine;
pub use training::{Cell, Combo, Dummy, Meter, Training};
pub use verdicts::{Verdict, VerdictFeed};

use coyote_content::ContentError;
use coyote_core::Seat;
use coyote_core::data::Problem;
use coyote_rollback::{MatchError, Venue};

/// Why a run could not be made. A desync is a result, not an error.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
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
    #[error("the peers stopped making progress at frame {0}: the simulated link lets too little through")]
    Stuck(u32),
    /// What was asked for does not fit the match.
    #[error("{0}")]
    Unfit(String),
}

fn check_seat(venue: &Venue, seat: Seat) -> Result<(), LabError> {
    let players = venue.setup().seats().count();
    let fault = || LabError::Unfit(format!("there is no seat {seat} among {players} players; seats count from 0"));
    if seat.index() < players { Ok(()) } else { Err(fault()) }
}
