//! Measures how far rollbacks move what is on the screen, so that a client can ease that away.

use coyote_core::view::ObjectId;
use coyote_core::{MatchSetup, State};
use coyote_mechanics::{Fx, Vec3};

/// A caller that draws nothing never takes the corrections, so their sum is capped.
const LONGEST: Fx = Fx::int(100);

#[derive(Default)]
pub(crate) struct Corrections(Vec<Tracked>);

struct Tracked {
    id: ObjectId,
    /// Where it was on the newest frame.
    position: Vec3,
    correction: Vec3,
}

impl Corrections {
    /// Takes `state` as the newest. If it `is_replayed`, it replaces one of the same frame, and each
    /// difference of position is a correction.
    pub fn follow(&mut self, state: &State, setup: &MatchSetup, is_replayed: bool) {
        let known = self.0.len();
        state.objects(setup).for_each(|(id, position)| {
            let correction = match self.0[..known].iter().find(|old| old.id == id) {
                Some(old) if is_replayed && old.position != position => {
                    (old.correction + position - old.position).at_most(LONGEST)
                }
                Some(old) => old.correction,
                None => Vec3::ZERO,
            };
            self.0.push(Tracked { id, position, correction });
        });
        self.0.drain(..known);
    }

    pub fn take(&mut self) -> Vec<(ObjectId, Vec3)> {
        let moved = self.0.iter_mut().filter(|tracked| tracked.correction != Vec3::ZERO);
        moved.map(|tracked| (tracked.id, std::mem::take(&mut tracked.correction))).collect()
    }
}
