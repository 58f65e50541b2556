//! How the rules ask about an arena's solids.
//!
//! Invariant: an answer depends on the question alone, so colliders have nothing to roll back.

use coyote_mechanics::Collision;

/// The solids of a match. As a [`Collision`], it answers for the static solids of the first arena.
/// Every peer must get the same bits from the same question.
///
/// A solid's id is its index in the arena's list. The ids of platforms follow those of the static
/// solids.
pub trait Colliders: Collision {
    /// The solid of the platform at `index` in the arena's list, alone and where the file puts it.
    /// The rules move it themselves. A platform for which this is `None` is not solid.
    fn platform(&self, _index: usize) -> Option<&dyn Collision> {
        None
    }

    /// The solids of the arena at `index` in [`Rules::tour`](crate::data::Rules::tour). A round
    /// for which this is `None` has the solids of the first arena.
    fn tour_arena(&self, _index: usize) -> Option<&dyn Colliders> {
        None
    }
}
