//! The crate as a user sees it, with a small game that is not ours.

mod clocks;
mod dishonest;
mod room;
mod schedules;

use coyote_session::{Game, Seat};
use serde::{Deserialize, Serialize};

/// Every input changes the state for good, so two histories never end on one checksum.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Sums {
    frames: Option<u32>,
    /// A frame on which this copy of the game goes wrong.
    #[serde(skip)]
    glitch: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    frame: u32,
    sums: Vec<u32>,
}

impl Game for Sums {
    type State = State;
    type Input = [u8; 3];

    fn start(&self, seats: usize) -> State {
        State { frame: 0, sums: vec![0; seats] }
    }

    fn step(&mut self, state: &mut State, inputs: &[[u8; 3]]) {
        for (sum, [a, b, c]) in state.sums.iter_mut().zip(inputs) {
            *sum = sum.wrapping_mul(31).wrapping_add(u32::from_le_bytes([*a, *b, *c, 0]));
        }
        state.sums[1] ^= u32::from(self.glitch == Some(state.frame));
        state.frame += 1;
    }

    fn is_over(&self, state: &State) -> bool {
        self.frames == Some(state.frame)
    }
}

/// An input is held for a few frames, as a player's is, so most predictions are right.
fn press(seat: Seat, state: &State) -> [u8; 3] {
    let mut rng = fastrand::Rng::with_seed(u64::from(state.frame / 6) << 3 | seat as u64);
    [rng.u8(..), rng.u8(..), rng.u8(..)]
}
