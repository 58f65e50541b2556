//! Fixed-point numbers, vectors and angles.
//!
//! Invariant: negating the inputs of any operation negates its result exactly, so left and right
//! behave alike.

mod angle;
mod fx;
mod text;
mod vec3;

pub use fx::Fx;
pub(crate) use fx::Wide;
pub use vec3::Vec3;
