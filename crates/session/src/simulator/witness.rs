//! Wraps the game under test, to keep its final frames and to end it when the simulator says.

use serde::{Deserialize, Serialize};

use crate::{Frame, Game, Setup};

#[derive(Serialize, Deserialize)]
pub(super) struct Witnessed<S>(pub S);

pub(super) struct Witness<G: Game> {
    game: G,
    /// The inputs and the checksum of each final frame.
    pub frames: Vec<(Vec<G::Input>, u64)>,
    pub ends_at: Option<usize>,
    /// How often final frames were taken back, or came out of order.
    pub rewrites: u32,
}

impl<S: Setup> Setup for Witnessed<S> {
    type Game = Witness<S::Game>;

    fn build(&self, seats: usize) -> Result<Self::Game, String> {
        Ok(Witness { game: self.0.build(seats)?, frames: Vec::new(), ends_at: None, rewrites: 0 })
    }
}

impl<G: Game> Game for Witness<G> {
    type State = G::State;
    type Input = G::Input;

    fn start(&self, seats: usize) -> G::State {
        self.game.start(seats)
    }

    fn step(&mut self, state: &mut G::State, inputs: &[G::Input]) {
        self.game.step(state, inputs);
    }

    fn is_over(&self, _: &G::State) -> bool {
        self.ends_at == Some(self.frames.len())
    }

    fn on_final(&mut self, Frame { number, inputs, state, checksum }: Frame<'_, Self>) {
        self.rewrites += u32::from(number as usize != self.frames.len());
        self.frames.push((inputs.to_vec(), checksum));
        self.game.on_final(Frame { number, inputs, state, checksum });
    }

    fn on_rollback(&mut self, frame: u32) {
        self.rewrites += u32::from((frame as usize) < self.frames.len());
        self.frames.truncate(frame as usize);
        self.game.on_rollback(frame);
    }

    fn checksum(state: &G::State) -> u64 {
        G::checksum(state)
    }

    fn difference(ours: &G::State, theirs: &G::State) -> Option<String> {
        G::difference(ours, theirs)
    }
}
