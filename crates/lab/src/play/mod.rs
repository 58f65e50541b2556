//! What the game ships: training, practice under lag, the overlay, and the scenarios that it
//! exports.
//!
//! Invariant: nothing here needs `tools`.

mod export;
mod lineup;
pub(crate) mod link;
mod overlay;
mod practice;
mod scenario;
mod timeline;
mod training;
mod verdicts;

pub use lineup::{Bots, Lineup};
pub use link::LinkFaults;
pub use overlay::{FighterShapes, Overlay};
pub use practice::{Ghost, Practice};
pub use scenario::{Scenario, ScenarioRun, Script};
pub use timeline::Timeline;
pub use training::{Combo, Dummy, Meter, MeterCell, Training};
pub use verdicts::{VerdictFeed, VerdictLine};
