//! Points and directions. Lengths are metres and y is up.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Fx, Wide};

/// A point or a direction, written `(x, y, z)` in files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[serde(from = "[Fx; 3]", into = "[Fx; 3]")]
#[repr(C)]
pub struct Vec3 {
    /// East in the world; forward in a move.
    pub x: Fx,
    /// Up.
    pub y: Fx,
    /// South in the world; to the right in a move.
    pub z: Fx,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(Fx::ZERO, Fx::ZERO, Fx::ZERO);
    /// One metre along x.
    pub const X: Self = Self::new(Fx::ONE, Fx::ZERO, Fx::ZERO);
    /// One metre up.
    pub const Y: Self = Self::up(Fx::ONE);
    /// One metre along z.
    pub const Z: Self = Self::new(Fx::ZERO, Fx::ZERO, Fx::ONE);

    /// A vector from its parts.
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// A vertical vector.
    pub const fn up(y: Fx) -> Self {
        Self::new(Fx::ZERO, y, Fx::ZERO)
    }

    /// A level vector.
    pub const fn level(x: Fx, z: Fx) -> Self {
        Self::new(x, Fx::ZERO, z)
    }

    /// This vector without its height.
    pub const fn flat(self) -> Self {
        Self::level(self.x, self.z)
    }

    /// The dot product, summed exactly and rounded once.
    pub fn dot(self, other: Self) -> Fx {
        Fx::from_wide(self.wide_dot(other))
    }

    /// The length, rounded down.
    pub fn length(self) -> Fx {
        Fx::root(self.wide_dot(self))
    }

    /// The unit vector that points the same way, unless this is zero.
    pub fn direction(self) -> Option<Self> {
        let largest = self.x.abs().max(self.y.abs()).max(self.z.abs());
        if largest == Fx::ZERO {
            return None;
        }
        // The length of a tiny vector has too few digits to divide by, so enlarge it first.
        let enlarged = self.map(|part| part.scale(Fx::int(16), largest));
        let length = enlarged.length();
        Some(enlarged.map(|part| part / length))
    }

    /// This vector, shortened to `limit` if it is longer.
    pub fn at_most(self, limit: Fx) -> Self {
        if self.wide_dot(self) <= limit.wide_mul(limit) {
            return self;
        }
        let length = self.length();
        self.map(|part| part.scale(limit, length))
    }

    /// The point that lies `share` of the way from `self` to `other`.
    pub fn lerp(self, other: Self, share: Fx) -> Self {
        self + (other - self) * share
    }

    /// This vector turned about the vertical axis, as far as takes x to the level unit `facing`.
    pub fn facing(self, facing: Self) -> Self {
        let x = Fx::from_wide(self.x.wide_mul(facing.x) - self.z.wide_mul(facing.z));
        let z = Fx::from_wide(self.x.wide_mul(facing.z) + self.z.wide_mul(facing.x));
        Self::new(x, self.y, z)
    }

    /// This vector turned right-handedly about the vertical axis: to the left, seen from above.
    pub fn turned(self, degrees: Fx) -> Self {
        self.facing(Self::level(degrees.cos(), -degrees.sin()))
    }

    /// The level direction a quarter turn to the right of this one.
    pub fn right(self) -> Self {
        Self::level(-self.z, self.x)
    }

    /// Applies `change` to each part.
    pub fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }

    pub(crate) fn wide_dot(self, other: Self) -> Wide {
        let bits = |a: Fx, b: Fx| a.wide_mul(b).to_bits();
        // A plain sum would wrap in another project's release build, which does not take our profile.
        let add = |a: i64, b: i64| a.checked_add(b).expect("fixed-point overflow");
        Wide::from_bits(add(add(bits(self.x, other.x), bits(self.y, other.y)), bits(self.z, other.z)))
    }
}

impl From<[Fx; 3]> for Vec3 {
    fn from([x, y, z]: [Fx; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [Fx; 3] {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        [x, y, z]
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<Fx> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fx) -> Self {
        self.map(|part| part * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(Fx::neg)
    }
}

impl AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_the_shortest_vector_has_a_unit_direction() {
        let step = Fx::from_bits(1);
        let length = Vec3::new(step, step, -step).direction().unwrap().length();
        assert!((length - Fx::ONE).abs() <= Fx::from_bits(2), "{length}");
        assert_eq!(Vec3::ZERO.direction(), None);
    }

    #[test]
    #[should_panic(expected = "fixed-point overflow")]
    fn a_length_that_overflows_panics_without_the_compilers_checks() {
        Vec3::from([Fx::int(27_000); 3]).length();
    }

    #[test]
    fn turning_is_right_handed() {
        assert_eq!(Vec3::X.turned(Fx::int(90)), -Vec3::Z);
        assert_eq!(Vec3::X.right(), Vec3::Z);
        assert_eq!(Vec3::Z.facing(Vec3::Z), -Vec3::X);
    }
}
