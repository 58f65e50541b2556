//! A capsule that walks: along walls, over slopes and steps, and on platforms that travel and turn.
//!
//! Start with [`Walker`], which is the whole state of one character and takes it through a tick. A
//! game that must act between the parts of a tick, say to push bodies apart, calls
//! [`Walker::begin_move`] and [`Walker::finish_move`]. [`Mover`] has the casts that those are made
//! of.
//!
//! Nothing panics for a body of 0.05 to 5 m in radius and up to 20 m tall, which travels up to 10 m
//! in a tick, within 5 km of the origin. Up is y.

mod moves;
mod planes;
mod platform;
mod scene;
mod terrain;
mod walker;

pub use moves::{Body, Mover, Sounding};
pub use planes::Walls;
pub use platform::{Perch, Placement, Platform};
pub use scene::Scene;
pub use terrain::Gait;
pub use walker::{Move, Stride, Walker};

/// The most casts in one direction. A corner with a step in it takes four.
const PASSES: usize = 6;
