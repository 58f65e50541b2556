//! Exact products, for squared lengths and whatever else is too large or too fine for [`Fx`].

use core::ops::{Add, Sub};

use super::Fx;
use super::fx::FRACTION_BITS;

/// The exact product of two [`Fx`] values, or a sum of such. It holds up to 2^31 either way, and
/// panics past that.
///
/// ```
/// use coyote_mechanics::{Fx, Vec3};
///
/// let (far, reach) = (Vec3::X * Fx::int(5000), Fx::int(3000));
/// assert!(far.wide_dot(far) > reach.wide_mul(reach));
/// assert_eq!((far.wide_dot(far) - reach.wide_mul(reach)).sqrt(), Fx::int(4000));
/// assert_eq!(reach.wide_mul(Fx::HALF).round(), Fx::int(1500));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide(pub(crate) i64);

impl Wide {
    /// 0.
    pub const ZERO: Self = Self(0);

    /// The nearest [`Fx`]. Panics if that is out of range.
    #[inline]
    pub fn round(self) -> Fx {
        // Half a step, or just under that below zero. A sum that wraps is far out of range too.
        let bias = (1 << (FRACTION_BITS - 1)) - i64::from(self.0 < 0);
        Fx::narrow(self.0.wrapping_add(bias) >> FRACTION_BITS)
    }

    /// The square root, rounded down, or zero if this is negative. Panics from 2^30 on.
    #[inline]
    pub fn sqrt(self) -> Fx {
        Fx::narrow(self.0.max(0).isqrt())
    }

    /// The nearest [`Fx`] that is in range.
    #[inline]
    pub(super) fn clamped(self) -> Fx {
        const MOST: i64 = (i32::MAX as i64) << FRACTION_BITS;
        Self(self.0.clamp(-MOST, MOST)).round()
    }
}

// Plain sums would wrap in another project's release build, which does not take our profile.
impl Add for Wide {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.checked_add(other.0).expect("fixed-point overflow"))
    }
}

impl Sub for Wide {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).expect("fixed-point overflow"))
    }
}
