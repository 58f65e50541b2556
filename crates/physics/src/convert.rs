//! Converts between fixed point and Avian's f64. To f64 is exact, and back rounds to the nearest.

use avian3d::math::{Quaternion, Vector};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

/// How many steps of fixed point make 1.
pub(crate) const STEPS_PER_UNIT: f64 = 65_536.0;

/// A [`Capsule`] in f64.
pub(crate) struct CapsuleF64 {
    pub from: Vector,
    pub to: Vector,
    pub radius: f64,
}

impl From<&Capsule> for CapsuleF64 {
    fn from(capsule: &Capsule) -> Self {
        Self { from: vector(capsule.from), to: vector(capsule.to), radius: scalar(capsule.radius) }
    }
}

pub(crate) fn scalar(value: Fx) -> f64 {
    f64::from(value.to_bits()) / STEPS_PER_UNIT
}

pub(crate) fn vector(value: Vec3) -> Vector {
    Vector::new(scalar(value.x), scalar(value.y), scalar(value.z))
}

pub(crate) fn fixed(value: Vector) -> Vec3 {
    Vec3::new(rounded(value.x), rounded(value.y), rounded(value.z))
}

/// Halves go away from zero, so that left and right behave alike.
pub(crate) fn rounded(value: f64) -> Fx {
    Fx::from_bits((value * STEPS_PER_UNIT + 0.5_f64.copysign(value)) as i32)
}

/// The rotation about x, then y, then z.
pub(crate) fn rotation(degrees: Vec3) -> Quaternion {
    let about = |axis: Vector, degrees: Fx| {
        let (sin, cos) = libm::sincos(scalar(degrees).to_radians() / 2.0);
        Quaternion::from_vec4((axis * sin).extend(cos))
    };
    about(Vector::Z, degrees.z) * about(Vector::Y, degrees.y) * about(Vector::X, degrees.x)
}
