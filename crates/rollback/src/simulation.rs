//! The parts of a match that never change: its setup, and the colliders built from its arena.

use std::sync::Arc;

use coyote_core::view::View;
use coyote_core::{Colliders, Events, Inputs, MatchSetup, State, StepCache};
use coyote_physics::AvianColliders;

/// A setup with its colliders. Clones share them.
#[derive(Clone)]
pub struct Simulation(Arc<(MatchSetup, Box<dyn Colliders + Send + Sync>)>);

impl Simulation {
    /// Builds the Avian colliders of the setup's arenas.
    pub fn new(setup: MatchSetup) -> Self {
        let colliders = AvianColliders::for_match(setup.rules());
        Self::with_colliders(setup, colliders)
    }

    /// Uses other `colliders` in place of Avian's.
    pub fn with_colliders(
        setup: MatchSetup,
        colliders: impl Colliders + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new((setup, Box::new(colliders))))
    }

    /// The setup.
    pub fn setup(&self) -> &MatchSetup {
        &self.0.0
    }

    /// The colliders of every arena of the match. Asked directly, they answer for the still solids
    /// of the first. A `LiveArena` has all that is solid on a frame.
    pub fn colliders(&self) -> &dyn Colliders {
        &*self.0.1
    }

    /// The state before frame 0.
    pub fn first_state(&self) -> State {
        State::new(self.setup(), self.colliders())
    }

    /// Advances `state` by one frame.
    pub fn step(&self, state: &mut State, inputs: &Inputs, events: &mut Events) {
        coyote_core::step(state, inputs, self.setup(), self.colliders(), events);
    }

    /// The same, with a `cache` that only this simulation has used.
    pub fn step_cached(
        &self,
        state: &mut State,
        inputs: &Inputs,
        events: &mut Events,
        cache: Option<&mut StepCache>,
    ) {
        coyote_core::step_cached(state, inputs, self.setup(), self.colliders(), events, cache);
    }

    /// Describes `state` for drawing.
    pub fn view(&self, state: &State) -> View {
        View::new(state, self.setup(), self.colliders())
    }
}
