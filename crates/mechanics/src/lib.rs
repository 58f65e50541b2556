#![doc = include_str!("../README.md")]
#![no_std]
// The same inputs must give the same bytes on every machine.
#![deny(clippy::float_arithmetic)]

mod buffer;
mod collision;
mod gates;
pub mod geometry;
mod jump;
mod math;
pub mod mover;
mod timer;
mod verdict;

pub use buffer::InputBuffer;
pub use collision::{Collision, Contact, Overlap, SKIN, SolidId, Touch, cast_convex};
pub use gates::{Gate, GateStatus, HitGates, HitKey};
pub use jump::{JumpAssist, JumpKind, JumpRefusal, JumpWindows};
pub use math::{Fx, Vec3, Wide};
pub use timer::{Stopwatch, Timer};
pub use verdict::Verdict;
