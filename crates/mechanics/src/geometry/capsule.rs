//! Capsules, and spheres as capsules of no length.

use bytemuck::{Pod, Zeroable};

use super::Gap;
use crate::{Fx, Vec3};

/// Every point within `radius` of the line from `from` to `to`.
///
/// ```
/// use coyote_mechanics::{Fx, Vec3, geometry::Capsule};
///
/// let body = Capsule::new(Vec3::ZERO, Vec3::Y, Fx::HALF);
/// let fist = Capsule::sphere(Vec3::X * Fx::int(2), Fx::HALF);
/// assert_eq!(fist.gap_to(&body).distance, Fx::ONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Capsule {
    /// One end of the axis.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
    /// The thickness around the axis.
    pub radius: Fx,
}

impl Capsule {
    /// A capsule around the line from `from` to `to`.
    #[inline]
    pub const fn new(from: Vec3, to: Vec3, radius: Fx) -> Self {
        Self { from, to, radius }
    }

    /// A sphere.
    #[inline]
    pub const fn sphere(center: Vec3, radius: Fx) -> Self {
        Self::new(center, center, radius)
    }

    /// An upright capsule that reaches from `foot` to `height` above it, caps included. If `radius`
    /// does not fit in that height, as in a crouch, it is the largest sphere that does.
    #[inline]
    pub fn standing(foot: Vec3, height: Fx, radius: Fx) -> Self {
        let radius = radius.min(height * Fx::HALF);
        Self::new(foot + Vec3::up(radius), foot + Vec3::up(height - radius), radius)
    }

    /// The middle of the axis.
    pub fn center(&self) -> Vec3 {
        self.at(Fx::HALF)
    }

    /// This capsule moved by `offset`.
    #[must_use]
    #[inline]
    pub fn moved(&self, offset: Vec3) -> Self {
        Self::new(self.from + offset, self.to + offset, self.radius)
    }

    /// How near this capsule comes to `hurtbox`.
    pub fn gap_to(&self, hurtbox: &Self) -> Gap {
        let dot = |a: Vec3, b: Vec3| i128::from(a.wide_dot(b).0);
        let (mine, theirs) = (self.to - self.from, hurtbox.to - hurtbox.from);
        let apart = self.from - hurtbox.from;
        let (mine_squared, theirs_squared) = (dot(mine, mine), dot(theirs, theirs));
        let shared = dot(mine, theirs);
        // Start from where the two endless lines are nearest. Clamping to one segment and then to
        // the other, twice, lands on the nearest pair; for parallel lines any start will do.
        let start = share(
            shared * dot(theirs, apart) - theirs_squared * dot(mine, apart),
            mine_squared * theirs_squared - shared * shared,
        );
        let point = hurtbox.nearest(self.at(start));
        let own = self.nearest(point);
        let point = hurtbox.nearest(own);
        Gap { distance: (own - point).length() - self.radius - hurtbox.radius, point }
    }

    pub(super) fn at(&self, share: Fx) -> Vec3 {
        match share {
            Fx::ZERO => self.from,
            Fx::ONE => self.to,
            _ => self.from.lerp(self.to, share),
        }
    }

    /// The point of the axis that is nearest to `point`.
    fn nearest(&self, point: Vec3) -> Vec3 {
        let axis = self.to - self.from;
        let along = (point - self.from).wide_dot(axis).0;
        self.at(share(along.into(), axis.wide_dot(axis).0.into()))
    }
}

/// `part / whole`, clamped to between 0 and 1.
fn share(part: i128, whole: i128) -> Fx {
    if part <= 0 {
        Fx::ZERO
    } else if part >= whole {
        Fx::ONE
    } else if whole < 1 << 47 {
        // The same, for shapes that are short enough to spare it a far slower division.
        Fx::from_bits(((((part as u64) << 16) + whole as u64 / 2) / whole as u64) as i32)
    } else {
        Fx::from_bits((((part << 16) + whole / 2) / whole) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crouch_does_not_reach_through_the_floor() {
        assert_eq!(
            Capsule::standing(Vec3::ZERO, Fx::ONE, Fx::int(2)),
            Capsule::sphere(Vec3::up(Fx::HALF), Fx::HALF)
        );
    }
}
