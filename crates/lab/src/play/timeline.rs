//! A recorded match that can be entered at any frame.
//!
//! Invariant: every state comes from stepping a keyframe with the recorded inputs, so it equals
//! that of a straight run.

use std::ops::RangeInclusive;

use coyote_core::{Events, Inputs, Seat, State};
use coyote_rollback::Simulation;

use crate::{LabError, Overlay, Scenario, Training};

/// A seek steps at most this many frames, less one. An hour of keyframes takes under 10 MB.
const KEYFRAME_INTERVAL: u32 = 60;

/// A match and its inputs. A position in it is a number of frames played, as in
/// [`State::frame`]: 0 is the start and [`frames`](Self::frames) is the end.
pub struct Timeline {
    simulation: Simulation,
    inputs: Vec<Inputs>,
    keyframes: Vec<State>,
    /// The furthest state that has been reached.
    furthest: State,
}

impl Timeline {
    /// A timeline over `inputs`, which start at frame 0. Nothing is simulated yet.
    pub fn new(simulation: Simulation, inputs: Vec<Inputs>) -> Self {
        let first = simulation.first_state();
        Self { simulation, inputs, keyframes: vec![first], furthest: first }
    }

    /// The furthest position that has been simulated. Seeking up to there is quick.
    pub fn built(&self) -> u32 {
        self.furthest.frame()
    }

    /// How many frames the match has.
    pub fn frames(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// Simulates up to `frames` more frames, and says whether it has reached the end. Calling this
    /// a little at a time spares the first far seek from doing it all at once.
    pub fn build(&mut self, frames: u32) -> bool {
        let mut events = Events::default();
        for inputs in self.inputs.iter().skip(self.furthest.frame() as usize).take(frames as usize)
        {
            self.simulation.step(&mut self.furthest, inputs, &mut events);
            if self.furthest.frame().is_multiple_of(KEYFRAME_INTERVAL) {
                self.keyframes.push(self.furthest);
            }
        }
        self.furthest.frame() == self.frames()
    }

    /// The state after `frame` frames, or the last one if there are fewer.
    pub fn state_at(&mut self, frame: u32) -> State {
        let frame = frame.min(self.frames());
        self.build(frame.saturating_sub(self.furthest.frame()));
        let mut state = self.keyframes[(frame / KEYFRAME_INTERVAL) as usize];
        let mut events = Events::default();
        for inputs in &self.inputs[state.frame() as usize..frame as usize] {
            self.simulation.step(&mut state, inputs, &mut events);
        }
        state
    }

    /// The overlay of the frame that led to [`state_at`](Self::state_at).
    pub fn overlay_at(&mut self, frame: u32) -> Overlay {
        let Some(last) = frame.min(self.frames()).checked_sub(1) else {
            return Overlay::still(&self.simulation, &self.keyframes[0]);
        };
        let before = self.state_at(last);
        Overlay::new(&self.simulation, &before, &self.inputs[last as usize])
    }

    /// The overlay of each of these positions, in order. That is quicker than asking for them one
    /// by one.
    pub fn overlays(&mut self, positions: RangeInclusive<u32>) -> impl Iterator<Item = Overlay> {
        let first = (!positions.is_empty()).then(|| self.overlay_at(*positions.start()));
        let last = *positions.end();
        std::iter::successors(first, move |Overlay { state, .. }| {
            let inputs = self.inputs.get(state.frame() as usize)?;
            (state.frame() < last).then(|| Overlay::new(&self.simulation, state, inputs))
        })
    }

    /// Hands `seat` to the player at the position `frame`. The others go on as they were recorded.
    pub fn take_over(&mut self, frame: u32, seat: Seat) -> Result<Training, LabError> {
        let state = self.state_at(frame);
        Training::take_over(self.simulation.clone(), state, seat, &self.inputs)
    }

    /// A scenario that ends at the position `frame`.
    pub fn export(&self, frame: u32) -> Result<String, LabError> {
        Scenario::export(&self.simulation, &self.inputs[..frame.min(self.frames()) as usize])
    }
}
