//! Boxes at any rotation.

use bytemuck::{Pod, Zeroable};

use super::{Capsule, Gap};
use crate::{Fx, Vec3, Wide};

/// A box. It is a hitbox, and also a solid: a list of them is a whole
/// [`Collision`](crate::Collision).
///
/// ```
/// use coyote_mechanics::geometry::{Capsule, Cuboid};
/// use coyote_mechanics::{Fx, Vec3};
///
/// let cube = Cuboid::aligned(Vec3::ZERO, Vec3::from([Fx::int(2); 3]));
/// let head = Capsule::sphere(Vec3::X * Fx::int(2), Fx::HALF);
/// assert_eq!(cube.gap_to(&head).distance, Fx::HALF);
/// assert_eq!(Cuboid { size: -cube.size, ..cube }.gap_to(&head), cube.gap_to(&head));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Cuboid {
    /// Its middle.
    pub center: Vec3,
    /// Its own x, y and z, as unit vectors at right angles.
    pub axes: [Vec3; 3],
    /// Its full extent along each of those. Signs are ignored, so a mirrored box works.
    pub size: Vec3,
}

impl Cuboid {
    /// A box that is not turned.
    pub const fn aligned(center: Vec3, size: Vec3) -> Self {
        Self { center, axes: [Vec3::X, Vec3::Y, Vec3::Z], size }
    }

    /// How near this box comes to `hurtbox`.
    pub fn gap_to(&self, hurtbox: &Capsule) -> Gap {
        let (share, beyond) = self.nearest(self.locate(hurtbox.from), self.locate(hurtbox.to));
        Gap { distance: beyond.length() - hurtbox.radius, point: hurtbox.at(share) }
    }

    pub(crate) fn half(&self) -> Vec3 {
        self.size.map(Fx::abs) * Fx::HALF
    }

    /// A `direction` along the box's own axes.
    pub(crate) fn turn_in(&self, direction: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(direction)).into()
    }

    /// A `point` along them, from its middle.
    pub(crate) fn locate(&self, point: Vec3) -> Vec3 {
        self.turn_in(point - self.center)
    }

    /// How far along the line between two located points it is nearest, and the way from the box to
    /// there.
    pub(crate) fn nearest(&self, from: Vec3, to: Vec3) -> (Fx, Vec3) {
        let half = self.half();
        let beyond = |share: Fx| {
            let point = from.lerp(to, share);
            let past = |part: Fx, half: Fx| part - part.clamp(-half, half);
            Vec3::new(past(point.x, half.x), past(point.y, half.y), past(point.z, half.z))
        };
        // The distance to a box is convex along a line, so bisect on the sign of its slope.
        let (mut low, mut high) = (Fx::ZERO, Fx::ONE);
        for _ in 0..16 {
            let middle = low.lerp(high, Fx::HALF);
            if beyond(middle).wide_dot(to - from) < Wide::ZERO {
                low = middle
            } else {
                high = middle
            }
        }
        (high, beyond(high))
    }
}
