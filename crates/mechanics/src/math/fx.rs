//! The scalar of the whole simulation.
//!
//! A shift rounds products toward minus infinity, which would make a run to the left slightly
//! faster than one to the right. This rounds halves away from zero instead.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::Wide;

pub(super) const FRACTION_BITS: u32 = 16;

/// A fixed-point number between -32,768 and 32,768, in steps of 1/65,536.
///
/// Sums are exact, and products and quotients are the nearest step. A result outside the range
/// panics in every profile, as a division by zero does: a silent wrap would be a wrong hit.
///
/// ```
/// use coyote_mechanics::Fx;
///
/// let third = Fx::ratio(1, 3);
/// assert_eq!(-third * third, -(third * third));
/// assert_eq!(Fx::int(9).sqrt() / Fx::int(2), Fx::from_f64(1.5));
/// assert_eq!(Fx::int(30).sin(), Fx::HALF);
/// assert_eq!(Fx::ONE.atan2(-Fx::ONE), Fx::int(135));
/// assert_eq!(Fx::ZERO.lerp(Fx::ONE, third).to_string(), "0.33333");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fx(i32);

impl Fx {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 0.5.
    pub const HALF: Self = Self::ratio(1, 2);
    /// 1.
    pub const ONE: Self = Self::int(1);
    /// The largest value.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number. Panics if it is out of range.
    #[inline]
    pub const fn int(value: i32) -> Self {
        Self::narrow((value as i64) << FRACTION_BITS)
    }

    /// The nearest value to `numerator / denominator`.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::narrow(divide((numerator as i64) << FRACTION_BITS, denominator as i64))
    }

    /// The value whose raw representation is `bits`.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The raw representation: the value times 65,536.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The distance from zero.
    #[inline]
    pub fn abs(self) -> Self {
        self.max(-self)
    }

    /// The nearest whole number, with halves away from zero.
    #[inline]
    pub fn round(self) -> i32 {
        divide(self.long(), 1 << FRACTION_BITS) as i32
    }

    /// The value that lies `share` of the way from `self` to `other`, however far apart they are.
    ///
    /// ```
    /// # use coyote_mechanics::Fx;
    /// assert_eq!(Fx::int(-20_000).lerp(Fx::int(30_000), Fx::HALF), Fx::int(5_000));
    /// ```
    #[inline]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        Self::narrow(
            self.long() + divide((other.long() - self.long()) * share.long(), 1 << FRACTION_BITS),
        )
    }

    /// Turns an amount per second into an amount per frame, at 60 frames a second.
    #[inline]
    pub fn per_frame(self) -> Self {
        Self::narrow(divide(self.long(), 60))
    }

    /// The square root, rounded down. That of a negative number is zero.
    #[inline]
    pub fn sqrt(self) -> Self {
        self.wide_mul(Self::ONE).sqrt()
    }

    /// The exact product, however large. [`Wide`] has an example.
    #[inline]
    pub fn wide_mul(self, other: Self) -> Wide {
        Wide(self.long() * other.long())
    }

    /// `self * numerator / denominator`, rounded once. Only the result must be in range.
    #[inline]
    pub fn scale(self, numerator: Self, denominator: Self) -> Self {
        Self::narrow(divide(self.long() * numerator.long(), denominator.long()))
    }

    #[inline]
    const fn long(self) -> i64 {
        self.to_bits() as i64
    }

    #[inline]
    pub(super) const fn narrow(bits: i64) -> Self {
        Self::checked(if bits as i32 as i64 == bits { Some(bits as i32) } else { None })
    }

    #[inline]
    const fn checked(bits: Option<i32>) -> Self {
        Self(bits.expect("fixed-point overflow"))
    }
}

/// Divides to the nearest integer, with halves away from zero.
#[inline]
pub(super) const fn divide(numerator: i64, denominator: i64) -> i64 {
    let half = denominator.abs() / 2;
    let biased = if numerator < 0 { numerator - half } else { numerator + half };
    biased / denominator
}

impl From<u16> for Fx {
    /// For counts of frames. Like [`Fx::int`], it panics past 32,767.
    #[inline]
    fn from(value: u16) -> Self {
        Self::int(value.into())
    }
}

impl Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::checked(self.0.checked_add(other.0))
    }
}

impl Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::checked(self.0.checked_sub(other.0))
    }
}

impl Mul for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        self.wide_mul(other).round()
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
        Self::checked(self.0.checked_neg())
    }
}

impl AddAssign for Fx {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign for Fx {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl DivAssign for Fx {
    #[inline]
    fn div_assign(&mut self, other: Self) {
        *self = *self / other;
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
    #[should_panic(expected = "fixed-point overflow")]
    fn overflow_panics_rather_than_wraps() {
        let _ = Fx::int(200) * Fx::int(200);
    }
}
