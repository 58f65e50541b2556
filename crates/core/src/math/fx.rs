//! The scalar of the whole simulation.
//!
//! `fixed` rounds products toward minus infinity, which would make a run to the left slightly
//! faster than one to the right. This wrapper rounds halves away from zero instead.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fixed::traits::{FromFixed, ToFixed};
use fixed::types::{I16F16, I32F32};

/// Holds the exact product of two [`Fx`] values.
pub(crate) type Wide = I32F32;

const FRACTION_BITS: u32 = I16F16::FRAC_NBITS;

/// A fixed-point number between -32,768 and 32,768, in steps of 1/65,536.
///
/// Arithmetic panics on overflow, in every profile.
///
/// ```
/// use coyote_core::Fx;
///
/// let third = Fx::ratio(1, 3);
/// assert_eq!(-third * third, -(third * third));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fx(I16F16);

impl Fx {
    /// 0.
    pub const ZERO: Self = Self(I16F16::ZERO);
    /// 0.5.
    pub const HALF: Self = Self::ratio(1, 2);
    /// 1.
    pub const ONE: Self = Self(I16F16::ONE);
    /// The largest value.
    pub const MAX: Self = Self(I16F16::MAX);

    /// A whole number. Panics if it is out of range.
    pub const fn int(value: i32) -> Self {
        Self::narrow((value as i64) << FRACTION_BITS)
    }

    /// The nearest value to `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::narrow(divide((numerator as i64) << FRACTION_BITS, denominator as i64))
    }

    /// The value whose raw representation is `bits`.
    pub const fn from_bits(bits: i32) -> Self {
        Self(I16F16::from_bits(bits))
    }

    /// The raw representation: the value times 65,536.
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    /// The nearest value to any primitive number, clamped to the range. Panics on NaN.
    pub fn from_num(value: impl ToFixed) -> Self {
        Self(I16F16::saturating_from_num(value))
    }

    /// Converts to a primitive number. Integers round down, and are clamped to their range.
    pub fn to_num<T: FromFixed>(self) -> T {
        self.0.saturating_to_num()
    }

    /// The distance from zero.
    pub fn abs(self) -> Self {
        self.max(-self)
    }

    /// The nearest whole number, with halves away from zero.
    pub fn round(self) -> i32 {
        divide(self.long(), 1 << FRACTION_BITS) as i32
    }

    /// The value that lies `share` of the way from `self` to `other`.
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// Turns an amount per second into an amount per frame.
    pub fn per_frame(self) -> Self {
        Self::narrow(divide(self.long(), i64::from(crate::FRAMES_PER_SECOND)))
    }

    pub(crate) fn wide_mul(self, other: Self) -> Wide {
        self.0.wide_mul(other.0)
    }

    pub(crate) fn from_wide(wide: Wide) -> Self {
        Self::narrow(divide(wide.to_bits(), 1 << FRACTION_BITS))
    }

    /// The square root of a wide value, or zero if that is negative.
    pub(crate) fn root(wide: Wide) -> Self {
        Self::narrow(wide.to_bits().max(0).isqrt())
    }

    /// `self * numerator / denominator`, rounded once.
    pub(crate) fn scale(self, numerator: Self, denominator: Self) -> Self {
        Self::narrow(divide(self.long() * numerator.long(), denominator.long()))
    }

    pub(super) fn checked_from_num(value: impl ToFixed) -> Option<Self> {
        I16F16::checked_from_num(value).map(Self)
    }

    const fn long(self) -> i64 {
        self.to_bits() as i64
    }

    const fn narrow(bits: i64) -> Self {
        assert!(bits as i32 as i64 == bits, "fixed-point overflow");
        Self::from_bits(bits as i32)
    }
}

/// Divides to the nearest integer, with halves away from zero.
#[inline]
const fn divide(numerator: i64, denominator: i64) -> i64 {
    let half = denominator.abs() / 2;
    let biased = if numerator < 0 { numerator - half } else { numerator + half };
    biased / denominator
}

impl From<u16> for Fx {
    /// For counts of frames. Like [`Fx::int`], it panics past 32,767.
    fn from(value: u16) -> Self {
        Self::int(value.into())
    }
}

impl Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::narrow(self.long() + other.long())
    }
}

impl Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::narrow(self.long() - other.long())
    }
}

impl Mul for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::from_wide(self.wide_mul(other))
    }
}

impl Div for Fx {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        self.scale(Self::ONE, other)
    }
}

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::narrow(-self.long())
    }
}

impl AddAssign for Fx {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Fx {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_and_quotients_round_alike_on_both_sides_of_zero() {
        for bits in [1, 3, 32_767, 32_768, 65_537, 1_234_567] {
            let value = Fx::from_bits(bits);
            for other in [Fx::HALF, Fx::ratio(1, 3), Fx::int(-7)] {
                assert_eq!(-value * other, -(value * other));
                assert_eq!(-value / other, -(value / other));
            }
            assert_eq!((-value).per_frame(), -value.per_frame());
        }
        assert_eq!(Fx::int(3) * Fx::HALF, Fx::ratio(3, 2));
        assert_eq!(Fx::int(3) / Fx::int(-2), Fx::ratio(-3, 2));
    }

    #[test]
    fn a_conversion_to_a_narrower_integer_clamps() {
        assert_eq!((Fx::int(-3).to_num::<u32>(), Fx::int(300).to_num::<u8>()), (0, 255));
    }

    #[test]
    #[should_panic(expected = "fixed-point overflow")]
    fn overflow_panics_rather_than_wraps() {
        let _ = Fx::int(200) * Fx::int(200);
    }
}
