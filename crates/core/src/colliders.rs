//! The three questions that the rules ask about the arena.
//!
//! Invariant: an answer depends on the question alone. A stage has no state to roll back.

use coyote_mechanics::Collision;

use crate::geometry::Capsule;
use crate::{Overlap, Touch, Vec3};

/// A part of a match that has a stage of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The arena at this place in [`Rules::tour`](crate::data::Rules::tour).
    TourArena(usize),
    /// The solid of the platform at this place in the arena's list, alone and where it is written.
    Platform(usize),
}

/// An arena's still solids. Every peer must get the same bits from the same question.
///
/// A solid's id is its place in its arena's list. Those of platforms follow the still ones.
pub trait Colliders {
    /// Moves `shape` by `travel` and reports where it first touches a solid. A solid that the
    /// shape leaves, or grazes by less than [`SKIN`](crate::SKIN), does not count.
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch>;

    /// The deepest overlap of `shape` with any solid.
    fn depth(&self, shape: &Capsule) -> Option<Overlap>;

    /// The first solid on the straight line from `from` to `to`.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch>;

    /// The stage of a platform, or of a later arena. The rules move a platform's themselves.
    /// Without this, platforms are not solid, and every round has the first one's solids.
    fn piece(&self, piece: Piece) -> Option<&dyn Colliders> {
        let _ = piece;
        None
    }
}

impl Collision for dyn Colliders + '_ {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        Colliders::cast(self, shape, travel)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        Colliders::depth(self, shape)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        Colliders::ray(self, from, to)
    }
}
