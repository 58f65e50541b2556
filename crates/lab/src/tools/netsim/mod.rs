//! Real GGRS peers in one process, over a faulty link, faster than real time.
//!
//! Every peer must equal a straight run of the final inputs.

mod absence;
mod network;

use coyote_core::{Input, Seat, State};
use coyote_rollback::{DesyncReport, Frame, Simulation, Summary};
use serde::Serialize;

pub use absence::Absence;
use network::Network;

use crate::{LabError, LinkFaults, Soak};

/// Gives up after this many ticks, five simulated minutes, in which no frame became final.
const MAX_TICKS_WITHOUT_PROGRESS: u32 = 18_000;

/// The same before the first final frame. A second later, each peer would play on alone.
const MAX_TICKS_TO_START: u32 = 420;

/// A simulated online match, with one peer a seat.
#[derive(Clone, Debug)]
pub struct Netsim {
    /// The length of the match, and any planted desync.
    pub soak: Soak,
    /// How bad the link is.
    pub faults: LinkFaults,
    /// Who leaves and returns, in order of leaving.
    pub absences: Vec<Absence>,
}

/// What a [`Netsim`] reports while it runs.
#[derive(Clone, Copy, Debug)]
pub enum NetsimEvent<'a> {
    /// The next final frames.
    Frames(&'a [Frame]),
    /// The peers found a desync, and went back to before it.
    Desync(&'a DesyncReport),
}

/// The result of a [`Netsim`].
#[derive(Clone, Debug, Serialize)]
pub struct NetSummary {
    /// The figures of the peer that played longest, and any peer's desync.
    #[serde(flatten)]
    pub summary: Summary,
    /// The share of all players' ticks that waited for inputs, from 0 to 100.
    pub stalled_percent: f64,
    /// How often a player took their seat back.
    pub rejoins: u32,
    /// The seats whose players returned so late that the match ended before they played again.
    pub late_returns: Vec<Seat>,
    /// The longest that the others took to play on once a player was known to be gone, in ticks.
    pub longest_pause_ticks: u32,
}

impl Netsim {
    /// A match that nobody leaves.
    pub fn new(soak: Soak, faults: LinkFaults) -> Self {
        Self { soak, faults, absences: Vec::new() }
    }

    /// Checks that the absences fit a match at `simulation`.
    pub fn check(&self, simulation: &Simulation) -> Result<(), LabError> {
        absence::check(&self.absences, simulation, self.soak.frames)
    }

    /// Plays the match. `input` is asked for each seat by the peer that plays it.
    pub fn run(
        &self,
        simulation: &Simulation,
        mut input: impl FnMut(Seat, &State) -> Input,
        mut watch: impl FnMut(NetsimEvent),
    ) -> Result<NetSummary, LabError> {
        self.check(simulation)?;
        let mut network = Network::new(simulation, self)?;
        let mut ticks = 0;
        let mut progress = 0;
        while !network.is_done() {
            network.tick(&mut input, &mut watch)?;
            ticks += 1;
            if network.final_frames > progress {
                progress = network.final_frames;
                ticks = 0;
            } else if ticks
                > if progress == 0 { MAX_TICKS_TO_START } else { MAX_TICKS_WITHOUT_PROGRESS }
            {
                return Err(LabError::Stuck(progress));
            }
        }
        Ok(network.summarize())
    }
}
