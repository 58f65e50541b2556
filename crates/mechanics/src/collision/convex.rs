//! A cast against any convex solid, from nothing but its nearest point.
//!
//! The distance to such a solid is convex along a line. So Newton's method never overshoots, and a
//! shape that is not closing in now never will.

use super::{SKIN, SolidId, Touch};
use crate::{Fx, Vec3};

/// A cast has arrived when it is this near.
const ARRIVED: Fx = Fx::from_bits(2);
/// A shorter move is judged as if it went this far, so that a slow head-on move is no graze.
const GRAZE_LENGTH: Fx = Fx::ratio(1, 4);
/// Newton's method needs one of these on a face, and about ten at the worst graze.
const MAX_ITERATIONS: usize = 24;

/// The point of a solid that is nearest to a capsule's axis. [`cast_convex`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Contact {
    /// From the axis. It is negative if that is inside.
    pub distance: Fx,
    /// The point itself.
    pub point: Vec3,
    /// The unit direction out of the solid.
    pub normal: Vec3,
}

impl Contact {
    /// A contact from its parts.
    pub const fn new(distance: Fx, point: Vec3, normal: Vec3) -> Self {
        Self { distance, point, normal }
    }
}

/// Answers [`Collision::cast`](super::Collision::cast) for one convex solid, whose id is 0.
/// `nearest` gives the solid's contact with the axis of a capsule of this `radius`, once that has
/// moved by an offset.
///
/// ```
/// use coyote_mechanics::{Contact, Fx, Vec3, cast_convex};
///
/// // A ball of radius 1, with its centre 3 m above an endless floor.
/// let floor = |offset: Vec3| Contact::new(Fx::int(3) + offset.y, offset.flat(), Vec3::Y);
/// assert_eq!(cast_convex(Fx::ONE, Vec3::up(Fx::int(-4)), floor).unwrap().fraction, Fx::HALF);
/// assert_eq!(cast_convex(Fx::int(3), Vec3::X, floor), None, "it only grazes");
/// ```
pub fn cast_convex(radius: Fx, travel: Vec3, nearest: impl Fn(Vec3) -> Contact) -> Option<Touch> {
    let (way, length) = (travel.direction()?, travel.length());
    // Goes on until the axis is `distance` away, if that happens within `length` metres.
    let approach = |(mut gone, mut contact): (Fx, Contact), distance: Fx, length: Fx| {
        for _ in 0..MAX_ITERATIONS {
            let (gap, closing) = (contact.distance - distance, -contact.normal.dot(way));
            if gap <= ARRIVED {
                break;
            }
            if gap.wide_mul(Fx::ONE) > closing.wide_mul(length - gone) {
                return None;
            }
            gone += gap / closing;
            contact = nearest(way * gone);
        }
        Some((gone, contact))
    };
    let start = nearest(Vec3::ZERO);
    let (gone, touch) = approach((Fx::ZERO, start), radius, length)?;
    approach((gone, touch), radius.min(start.distance) - SKIN, length.max(GRAZE_LENGTH))?;
    Some(Touch::new(gone / length, touch.point, touch.normal, SolidId(0)))
}
