//! Scenarios, soaks and measurements: everything that plays the game without a window or a network.
//!
//! It all runs in a browser too, which is how the page shows that it agrees with a native build.

mod audit;
mod balance;
mod lineup;
mod link;
mod netsim;
mod scenario;
mod synctest;
mod trace;

pub use balance::{Balance, MoveUse, Pairing, measure_balance};
pub use lineup::{Bots, Lineup};
pub use link::LinkFaults;
pub use netsim::{NetSummary, netsim};
pub use scenario::{Scenario, Script};
pub use synctest::{Soak, synctest};
pub use trace::TraceLine;

use coyote_content::ContentError;
use coyote_core::data::Problem;
use coyote_rollback::MatchError;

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
}
