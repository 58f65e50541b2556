//! Hitbox against hurtbox, in integers, with no engine.
//!
//! A miss comes with its margin: a [`Gap`] between two shapes, or how far a point is [`Outside`] an
//! area. Distances are within a millimetre for shapes up to 50 m long, and nothing overflows for
//! shapes up to 200 m long within 5 km of the origin.

mod area;
mod capsule;
mod cuboid;
mod sweep;

pub use area::{Area, Outside};
pub use capsule::Capsule;
pub use cuboid::Cuboid;
pub use sweep::{SWEEP_STEPS, closest_pass, first_touch};

use crate::{Collision, Fx, Vec3, Verdict};

/// How near a shape comes to a hurtbox. [`Capsule`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The point that is hit, if the shapes touch and no solid of `world` hides it from `origin`,
    /// such as the attacker's chest. That point is inside the target, so no wall is thin enough
    /// to be reached through.
    ///
    /// ```
    /// use coyote_mechanics::geometry::{Capsule, Cuboid};
    /// use coyote_mechanics::{Fx, Vec3, Verdict};
    ///
    /// let (chest, foe) = (Vec3::ZERO, Capsule::sphere(Vec3::X * Fx::int(2), Fx::HALF));
    /// let spear = Capsule::new(chest, Vec3::X * Fx::int(3), Fx::ratio(1, 10));
    /// let pane = Cuboid::aligned(Vec3::X, Vec3::new(Fx::ratio(1, 100), Fx::ONE, Fx::ONE));
    /// assert!(matches!(spear.gap_to(&foe).hit_from(chest, &pane), Err(Verdict::Occluded { .. })));
    /// assert_eq!(spear.gap_to(&foe).hit_from(chest, &[pane; 0]), Ok(foe.center()));
    /// ```
    pub fn hit_from(
        self,
        origin: Vec3,
        world: &(impl Collision + ?Sized),
    ) -> Result<Vec3, Verdict> {
        if !self.touches() {
            return Err(Verdict::OutOfRange { metres: self.distance });
        }
        world.sight(origin, self.point).map(|()| self.point)
    }
}
