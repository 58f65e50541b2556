//! To and from other kinds of number. Each conversion is exact or correctly rounded, so it is the
//! same on every machine.

#![expect(clippy::float_arithmetic)]

use super::Fx;

const STEPS: f64 = 65_536.0;

/// The nearest whole number, with halves to the even one. Past 2^51 it is only near.
pub(super) fn whole(value: f64) -> f64 {
    // `core` has no rounding, but a sum this large has no room for a fraction.
    const CROWDING: f64 = (3_u64 << 51) as f64;
    value + CROWDING - CROWDING
}

impl Fx {
    /// The nearest value, clamped to the range. NaN gives zero.
    pub fn from_f64(value: f64) -> Self {
        Self::from_bits((whole(value * STEPS) as i32).max(-i32::MAX))
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        f64::from(self.to_bits()) / STEPS
    }

    pub(super) fn checked_from_f64(value: f64) -> Option<Self> {
        let bits = whole(value * STEPS);
        (f64::from(bits as i32) == bits).then_some(Self::from_bits(bits as i32))
    }
}

#[cfg(feature = "fixed")]
impl Fx {
    /// The nearest value to any primitive or `fixed` number, clamped to the range. Panics on NaN.
    /// It needs the `fixed` feature.
    pub fn from_num(value: impl fixed::traits::ToFixed) -> Self {
        Self::from_bits(fixed::types::I16F16::saturating_from_num(value).to_bits())
    }

    /// Converts to such a number. Integers round down, and are clamped to their range. It needs the
    /// `fixed` feature.
    pub fn to_num<T: fixed::traits::FromFixed>(self) -> T {
        fixed::types::I16F16::from_bits(self.to_bits()).saturating_to_num()
    }
}

#[cfg(feature = "glam")]
mod with_glam {
    use crate::{Fx, Vec3};

    /// Each part is clamped to the range, and NaN gives zero.
    impl From<glam::Vec3> for Vec3 {
        fn from(vector: glam::Vec3) -> Self {
            vector.to_array().map(|part| Fx::from_f64(part.into())).into()
        }
    }

    /// It is exact within 256 m of the origin.
    impl From<Vec3> for glam::Vec3 {
        fn from(vector: Vec3) -> Self {
            <[Fx; 3]>::from(vector).map(|part| part.to_f64() as f32).into()
        }
    }
}
