//! The parts of a match that never change: its setup, and the stage built from its arena.

use std::sync::Arc;

use coyote_core::view::View;
use coyote_core::{Events, Inputs, MatchSetup, Stage, State};
use coyote_physics::AvianStage;

/// A setup with its stage. Clones share them.
#[derive(Clone)]
pub struct Venue(Arc<(MatchSetup, Box<dyn Stage + Send + Sync>)>);

impl Venue {
    /// Builds the Avian colliders of the setup's arenas.
    pub fn new(setup: MatchSetup) -> Self {
        let stage = AvianStage::for_match(setup.rules());
        Self::with_stage(setup, stage)
    }

    /// Uses another `stage` in place of Avian's.
    pub fn with_stage(setup: MatchSetup, stage: impl Stage + Send + Sync + 'static) -> Self {
        Self(Arc::new((setup, Box::new(stage))))
    }

    /// The setup.
    pub fn setup(&self) -> &MatchSetup {
        &self.0.0
    }

    /// The still solids of the first arena. [`State::site`] has all that is solid on a frame.
    pub fn stage(&self) -> &dyn Stage {
        &*self.0.1
    }

    /// The state before frame 0.
    pub fn first_state(&self) -> State {
        State::new(self.setup(), self.stage())
    }

    /// Advances `state` by one frame.
    pub fn step(&self, state: &mut State, inputs: &Inputs, events: &mut Events) {
        coyote_core::step(state, inputs, self.setup(), self.stage(), events);
    }

    /// Describes `state` for drawing.
    pub fn view(&self, state: &State) -> View {
        View::new(state, self.setup(), self.stage())
    }
}
