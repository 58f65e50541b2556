//! The three questions that the rules ask about the arena.
//!
//! Invariant: an answer depends on the question alone. A stage has no state to roll back.

use core::fmt;

use serde::Serialize;

use crate::geometry::Capsule;
use crate::{Fx, Vec3};

/// How far a shape may sink into a solid that it only grazes: about a millimetre. This is what
/// lets a fighter slide along a wall, or over a seam, without catching on rounding errors.
pub const SKIN: Fx = Fx::ratio(1, 1024);

/// A solid's place in its arena's list. Those of platforms follow the still ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct SolidId(pub u16);

impl fmt::Display for SolidId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "solid {}", self.0)
    }
}

/// Where a moving shape or a ray first meets a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// How much of the travel was free, from 0 to 1.
    pub fraction: Fx,
    /// The point of contact.
    pub point: Vec3,
    /// The unit direction out of the solid. Zero for a ray that starts inside it.
    pub normal: Vec3,
    /// The solid that was met.
    pub solid: SolidId,
}

impl Touch {
    /// A touch from its parts, for those who implement [`Stage`].
    pub const fn new(fraction: Fx, point: Vec3, normal: Vec3, solid: SolidId) -> Self {
        Self { fraction, point, normal, solid }
    }
}

/// How a shape sits inside a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// How far it must move to get out.
    pub depth: Fx,
    /// The unit direction in which it must move.
    pub normal: Vec3,
}

impl Overlap {
    /// An overlap from its parts, for those who implement [`Stage`].
    pub const fn new(depth: Fx, normal: Vec3) -> Self {
        Self { depth, normal }
    }
}

/// A part of a match that has a stage of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// The arena at this place in [`Rules::tour`](crate::data::Rules::tour).
    Stop(usize),
    /// The solid of the platform at this place in the arena's list, alone and where it is written.
    Platform(usize),
}

/// An arena's still solids. Every peer must get the same bits from the same question.
pub trait Stage {
    /// Moves `shape` by `travel` and reports where it first touches a solid. A solid that the
    /// shape leaves, or grazes by less than [`SKIN`], does not count.
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch>;

    /// The deepest overlap of `shape` with any solid.
    fn depth(&self, shape: &Capsule) -> Option<Overlap>;

    /// The first solid on the straight line from `from` to `to`.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch>;

    /// The stage of a platform, or of a later arena. The rules move a platform's themselves.
    /// Without this, platforms are not solid, and every round has the first one's solids.
    fn piece(&self, piece: Piece) -> Option<&dyn Stage> {
        let _ = piece;
        None
    }
}
