//! The three questions that the mover and hits ask about the world.
//!
//! Invariant: an answer depends on the question alone, so a world has nothing to roll back.

mod convex;
mod cuboid;

use core::fmt;

pub use convex::{Contact, cast_convex};

use crate::geometry::Capsule;
use crate::{Fx, Vec3, Verdict};

/// How far a shape may sink into a solid that it only grazes: about a millimetre. This is what
/// lets a body slide along a wall, or over a seam, without catching on rounding errors.
/// See [`Collision::cast`].
pub const SKIN: Fx = Fx::ratio(1, 1024);

/// Your number for a solid, such as its place in a list. [`Collision`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct SolidId(pub u16);

impl fmt::Display for SolidId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "solid {}", self.0)
    }
}

/// Where a moving shape or a ray first meets a solid. [`Collision`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// A touch from its parts, for those who implement [`Collision`].
    pub const fn new(fraction: Fx, point: Vec3, normal: Vec3, solid: SolidId) -> Self {
        Self { fraction, point, normal, solid }
    }
}

/// How a shape sits inside a solid. [`Collision`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Overlap {
    /// How far it must move to get out.
    pub depth: Fx,
    /// The unit direction in which it must move.
    pub normal: Vec3,
}

impl Overlap {
    /// An overlap from its parts, for those who implement [`Collision`].
    pub const fn new(depth: Fx, normal: Vec3) -> Self {
        Self { depth, normal }
    }
}

/// Solids that stand still. Every peer must get the same bits from the same question.
///
/// [`Cuboid`](crate::geometry::Cuboid) answers in fixed point, and so does a list of them, which
/// looks at each in turn. For other shapes, or more than a few dozen, implement this over your
/// physics engine's queries. [`cast_convex`] helps.
///
/// ```
/// use coyote_mechanics::geometry::{Capsule, Cuboid};
/// use coyote_mechanics::{Collision, Fx, SolidId, Vec3};
///
/// let cube = |x| Cuboid::aligned(Vec3::X * Fx::int(x), Vec3::from([Fx::int(2); 3]));
/// let (world, ball) = ([cube(-5), cube(5)], Capsule::sphere(Vec3::ZERO, Fx::ONE));
/// let touch = world.cast(&ball, Vec3::X * Fx::int(6)).unwrap();
/// assert_eq!((touch.fraction, touch.normal, touch.solid), (Fx::HALF, -Vec3::X, SolidId(1)));
/// assert_eq!(world.depth(&ball.moved(Vec3::X * Fx::ratio(7, 2))).unwrap().depth, Fx::HALF);
/// assert_eq!(world.ray(Vec3::ZERO, cube(5).center).unwrap().point, Vec3::X * Fx::int(4));
/// assert_eq!(world.sight(Vec3::ZERO, Vec3::Y), Ok(()));
/// ```
pub trait Collision {
    /// Moves `shape` by `travel` and reports where it first touches a solid. A solid that the
    /// shape leaves, or grazes by less than [`SKIN`], does not count.
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch>;

    /// The deepest overlap of `shape` with any solid.
    fn depth(&self, shape: &Capsule) -> Option<Overlap>;

    /// The first solid on the straight line from `from` to `to`. A surface counts, so keep both
    /// ends off the floor.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch>;

    /// Whether nothing is on that line.
    fn sight(&self, from: Vec3, to: Vec3) -> Result<(), Verdict> {
        let wall = (from != to).then(|| self.ray(from, to)).flatten();
        wall.map_or(Ok(()), |wall| Err(Verdict::Occluded { solid: wall.solid }))
    }
}

/// Each solid's id is its place in the list, of which only the first 65,536 count. Of two that are
/// met at once, the first wins.
impl<T: Collision> Collision for [T] {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        earliest(self, |solid| solid.cast(shape, travel))
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        self.iter().filter_map(|solid| solid.depth(shape)).min_by_key(|overlap| -overlap.depth)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        earliest(self, |solid| solid.ray(from, to))
    }
}

impl<T: Collision, const N: usize> Collision for [T; N] {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        self.as_slice().cast(shape, travel)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        self.as_slice().depth(shape)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.as_slice().ray(from, to)
    }
}

fn earliest<T>(solids: &[T], ask: impl Fn(&T) -> Option<Touch>) -> Option<Touch> {
    let touches = solids
        .iter()
        .zip(0..=u16::MAX)
        .filter_map(|(solid, id)| Some(Touch { solid: SolidId(id), ..ask(solid)? }));
    touches.min_by_key(|touch| touch.fraction)
}
