//! Checks a rollback session against a straight run of its final inputs.
//!
//! Invariant: the reference run knows nothing of a planted desync, and finds it as it would a real
//! one.

use coyote_core::{Events, State};
use coyote_rollback::{Desync, Frame, Match, Simulation};

use crate::Soak;

pub(crate) struct ReferenceRun {
    simulation: Simulation,
    state: State,
    events: Events,
}

impl ReferenceRun {
    pub fn new(simulation: &Simulation) -> Self {
        Self {
            simulation: simulation.clone(),
            state: simulation.first_state(),
            events: Events::default(),
        }
    }

    /// Follows frames that have become final, and gives the first that differs.
    pub fn follow(&mut self, frames: &[Frame]) -> Option<Desync> {
        frames.iter().find_map(|frame| {
            self.simulation.step(&mut self.state, &frame.inputs, &mut self.events);
            if self.state == frame.state {
                return None;
            }
            let field = self.state.first_difference(&frame.state)?;
            Some(Desync::new(frame.number, field))
        })
    }
}

/// Flips the lowest bit of the soak's field after its frame, whenever that is simulated.
pub(crate) fn plant_desync(game: &mut Match, soak: &Soak) {
    let Some(planted) = soak.plant_desync else { return };
    let health = || State::fields().find(|field| field.to_string() == "fighters[0].health");
    let byte =
        soak.planted_field.clone().or_else(health).expect("fighters have health").bytes().start;
    game.tamper_with(move |frame, state| {
        if frame == planted {
            bytemuck::bytes_of_mut(state)[byte] ^= 1;
        }
    });
}
