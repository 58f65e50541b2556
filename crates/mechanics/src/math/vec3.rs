//! Points and directions. Lengths are metres and y is up.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::{Fx, Wide};

/// A point or a direction, written `(x, y, z)` in files.
///
/// While each part is within 16,000 either way, its length, its direction, its dot products and its
/// turns cannot panic.
///
/// ```
/// use coyote_mechanics::{Fx, Vec3};
///
/// let way = Vec3::level(Fx::int(3000), Fx::int(4000));
/// assert_eq!(way.length(), Fx::int(5000));
/// assert_eq!(way.at_most(Fx::int(5)), way / Fx::int(1000));
/// assert_eq!(way.direction().unwrap().dot(Vec3::Z), Fx::ratio(4, 5));
/// assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
/// assert_eq!(Vec3::X.turned(Fx::int(-90)), Vec3::X.right());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "[Fx; 3]", into = "[Fx; 3]")
)]
#[repr(C)]
pub struct Vec3 {
    /// East in the world; forward for a character.
    pub x: Fx,
    /// Up.
    pub y: Fx,
    /// South in the world; to the right for a character.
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
    #[inline]
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// A vertical vector.
    #[inline]
    pub const fn up(y: Fx) -> Self {
        Self::new(Fx::ZERO, y, Fx::ZERO)
    }

    /// A level vector.
    #[inline]
    pub const fn level(x: Fx, z: Fx) -> Self {
        Self::new(x, Fx::ZERO, z)
    }

    /// This vector without its height.
    #[inline]
    pub const fn flat(self) -> Self {
        Self::level(self.x, self.z)
    }

    /// The dot product, summed exactly and rounded once. One that is out of range is clamped, so it
    /// keeps its sign; [`wide_dot`](Self::wide_dot) has its value.
    #[inline]
    pub fn dot(self, other: Self) -> Fx {
        self.wide_dot(other).clamped()
    }

    /// The exact dot product. [`Wide`] has an example.
    #[inline]
    pub fn wide_dot(self, other: Self) -> Wide {
        self.x.wide_mul(other.x) + self.y.wide_mul(other.y) + self.z.wide_mul(other.z)
    }

    /// The right-handed cross product, with each part rounded once. The two lengths must multiply
    /// to less than 32,768.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let minor = |p: Fx, q: Fx, r: Fx, s: Fx| (p.wide_mul(q) - r.wide_mul(s)).round();
        let (a, b) = (self, other);
        Self::new(minor(a.y, b.z, a.z, b.y), minor(a.z, b.x, a.x, b.z), minor(a.x, b.y, a.y, b.x))
    }

    /// The length, rounded down.
    #[inline]
    pub fn length(self) -> Fx {
        self.wide_dot(self).sqrt()
    }

    /// The unit vector that points the same way, with each part to within a step, unless this is
    /// zero.
    #[inline]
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
    #[inline]
    pub fn at_most(self, limit: Fx) -> Self {
        if self.wide_dot(self) <= limit.wide_mul(limit) {
            return self;
        }
        let length = self.length();
        self.map(|part| part.scale(limit, length))
    }

    /// The point that lies `share` of the way from `self` to `other`.
    #[inline]
    pub fn lerp(self, other: Self, share: Fx) -> Self {
        self + (other - self) * share
    }

    /// This vector turned about the vertical axis, as far as takes x to the level unit `facing`.
    #[inline]
    pub fn facing(self, facing: Self) -> Self {
        let x = (self.x.wide_mul(facing.x) - self.z.wide_mul(facing.z)).round();
        let z = (self.x.wide_mul(facing.z) + self.z.wide_mul(facing.x)).round();
        Self::new(x, self.y, z)
    }

    /// This vector turned right-handedly about the vertical axis: to the left, seen from above.
    #[inline]
    pub fn turned(self, degrees: Fx) -> Self {
        self.facing(Self::level(degrees.cos(), -degrees.sin()))
    }

    /// The level direction a quarter turn to the right of this one.
    #[inline]
    pub fn right(self) -> Self {
        Self::level(-self.z, self.x)
    }

    /// Applies `change` to each part.
    #[inline]
    pub fn map(self, change: impl Fn(Fx) -> Fx) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }
}

impl From<[Fx; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [Fx; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [Fx; 3] {
    #[inline]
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

impl Div<Fx> for Vec3 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: Fx) -> Self {
        self.map(|part| part / divisor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(Fx::neg)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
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
