//! Fixed-point numbers, vectors and angles.
//!
//! Invariant: rounding is the same on both sides of zero, so left and right behave alike.

mod angle;
mod convert;
mod fx;
mod text;
mod vec3;
mod wide;

pub use fx::Fx;
pub use vec3::Vec3;
pub use wide::Wide;
