//! Boxes at any rotation.

use bytemuck::{Pod, Zeroable};

use super::{Capsule, Gap};
use crate::math::Wide;
use crate::{Fx, Vec3};

/// A box.
///
/// ```
/// use coyote_core::geometry::{Capsule, Cuboid};
/// use coyote_core::{Fx, Vec3};
///
/// let cube = Cuboid { center: Vec3::ZERO, axes: [Vec3::X, Vec3::Y, Vec3::Z], size: Vec3::from([Fx::int(2); 3]) };
/// let head = Capsule::sphere(Vec3::X * Fx::int(2), Fx::HALF);
/// assert_eq!(cube.gap_to(&head).distance, Fx::HALF);
/// assert_eq!(Cuboid { size: -cube.size, ..cube }.gap_to(&head), cube.gap_to(&head));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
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
    /// How near this box comes to `hurtbox`.
    pub fn gap_to(&self, hurtbox: &Capsule) -> Gap {
        let local = |point: Vec3| Vec3::from(self.axes.map(|axis| axis.dot(point - self.center)));
        let (from, to) = (local(hurtbox.from), local(hurtbox.to));
        let half = self.size.map(Fx::abs) * Fx::HALF;
        let beyond = |share: Fx| {
            let point = from.lerp(to, share);
            let past = |part: Fx, half: Fx| part - part.clamp(-half, half);
            Vec3::new(past(point.x, half.x), past(point.y, half.y), past(point.z, half.z))
        };
        // The distance to a box is convex along a line, so bisect on the sign of its slope.
        let (mut low, mut high) = (Fx::ZERO, Fx::ONE);
        for _ in 0..16 {
            let middle = low.lerp(high, Fx::HALF);
            if beyond(middle).wide_dot(to - from) < Wide::ZERO { low = middle } else { high = middle }
        }
        Gap { distance: beyond(high).length() - hurtbox.radius, point: hurtbox.at(high) }
    }
}
