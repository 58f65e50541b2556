//! Hitbox against hurtbox, in integers, with no engine.
//!
//! A miss comes with its margin: a [`Gap`] between two shapes, or how far a point is [`Outside`] an area.
//! Distances are within a millimetre for shapes up to 50 m long, and nothing overflows for shapes up
//! to 200 m long within 5 km of the origin.

mod area;
mod capsule;
mod cuboid;
mod sweep;

pub use area::{Area, Outside};
pub use capsule::Capsule;
pub use cuboid::Cuboid;
pub use sweep::{SWEEP_STEPS, closest_pass, first_touch};

use crate::{Fx, Vec3};

/// How near a shape comes to a hurtbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The distance between the two surfaces. It is zero or less when they touch.
    pub distance: Fx,
    /// The point on the hurtbox's axis that is nearest to the shape.
    pub point: Vec3,
}

impl Gap {
    /// A gap from its parts, so that [`first_touch`] can sweep a shape of your own.
    pub const fn new(distance: Fx, point: Vec3) -> Self {
        Self { distance, point }
    }

    /// Whether the two shapes touch.
    pub fn touches(self) -> bool {
        self.distance <= Fx::ZERO
    }
}
