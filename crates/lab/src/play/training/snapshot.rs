//! A state of training that can be returned to, carried over to new rules, or exported.

use coyote_core::data::{MatchKind, Spawn};
use coyote_core::{Action, Inputs, MatchSetup, Seat, State};
use coyote_rollback::{Match, Simulation};

use crate::LabError;
use crate::play::export;

/// How long after a combo or a fall a fighter's health is refilled.
const REFILL_DELAY_FRAMES: u16 = 60;

#[derive(Clone)]
pub(super) struct Snapshot {
    pub simulation: Simulation,
    pub state: State,
    /// The inputs from frame 0 to the state, or none if they are not known.
    pub inputs: Vec<Inputs>,
}

impl Snapshot {
    /// The start of training with the content of `simulation`.
    pub fn first(simulation: &Simulation) -> Result<Self, LabError> {
        let mut rules = simulation.setup().rules().clone();
        if rules.options.kind != MatchKind::Training {
            rules.options.kind = MatchKind::Training;
            rules.options.pause_frames = REFILL_DELAY_FRAMES;
        }
        Ok(Self::start_of(MatchSetup::new(rules)?))
    }

    fn start_of(setup: MatchSetup) -> Self {
        let simulation = Simulation::new(setup);
        Self { state: simulation.first_state(), simulation, inputs: Vec::new() }
    }

    /// The start of a match of `simulation` in which everyone stands as they do here. The state
    /// itself cannot be kept: it may be in the middle of a move that no longer exists.
    pub fn carried_to(&self, simulation: &Simulation) -> Result<Self, LabError> {
        let mut rules = simulation.setup().rules().clone();
        for (seat, entrant) in Seat::ALL.into_iter().zip(&mut rules.roster) {
            let fighter = self.state.fighter(seat);
            if fighter.action() != Action::Out && rules.arena.bounds.contains(fighter.position()) {
                entrant.start = Some(Spawn::new(fighter.position(), fighter.facing()));
            }
        }
        Ok(Self::start_of(MatchSetup::new(rules)?))
    }

    /// A match that goes on from here.
    pub fn game(&self) -> Result<Match, LabError> {
        Ok(Match::local(self.simulation.clone())?.starting_from(self.state))
    }

    pub fn export(&self) -> Result<String, LabError> {
        let unknown = || {
            LabError::Invalid(
                "cannot export this moment: the inputs that led to the takeover are not known"
                    .to_owned(),
            )
        };
        if self.inputs.len() != self.state.frame() as usize {
            return Err(unknown());
        }
        let (text, end) = export::write(&self.simulation, &self.inputs)?;
        if end == self.state { Ok(text) } else { Err(unknown()) }
    }
}
