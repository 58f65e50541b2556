//! Checks a rollback session against a straight run of its final inputs.
//!
//! Invariant: the audit knows nothing of a planted fault. It finds one the way it would find a real one.

use coyote_core::{Events, State};
use coyote_rollback::{Desync, Match, Venue};

pub(crate) struct Audit {
    venue: Venue,
    state: State,
    events: Events,
}

impl Audit {
    pub fn new(venue: &Venue) -> Self {
        Self { venue: venue.clone(), state: venue.first_state(), events: Events::default() }
    }

    /// Follows the frames that have become final, and gives the first that differs.
    pub fn follow(&mut self, game: &mut Match) -> Option<Desync> {
        game.take_cues();
        game.take_final_frames().into_iter().find_map(|frame| {
            self.venue.step(&mut self.state, &frame.inputs, &mut self.events);
            (self.state != frame.state)
                .then(|| self.state.first_difference(&frame.state))?
                .map(|field| Desync::new(frame.number, field))
        })
    }
}

/// Flips one bit of the first fighter's health after `frame`, whenever that is simulated.
pub(crate) fn plant_desync(game: &mut Match, frame: Option<u32>) {
    let Some(planted) = frame else { return };
    let health = State::fields().find(|field| field.to_string() == "fighters[0].health").expect("fighters have health");
    game.tamper_with(move |frame, state| {
        if frame == planted {
            bytemuck::bytes_of_mut(state)[health.bytes().start] ^= 1;
        }
    });
}
