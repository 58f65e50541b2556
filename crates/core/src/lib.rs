//! The state and the rules of Coyote Clash, for any engine and any rollback library.
//!
//! A match is one flat [`State`] that [`step`] advances by a frame. The pieces that make it feel
//! fair also work alone, as [`bytemuck::Pod`] values in another game's state: [`Timer`] and
//! [`Stopwatch`], [`JumpAssist`], [`HitGates`] and the [`geometry`] of hits.
//!
//! Invariant: the same setup and inputs give the same bytes on every machine. There is no clock
//! and no floating-point arithmetic here, and `step` does not allocate.

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

pub mod data;
mod event;
mod gates;
pub mod geometry;
mod input;
mod jump;
mod math;
mod probe;
mod seat;
mod site;
mod stage;
mod state;
mod step;
mod timer;
mod verdict;
pub mod view;

pub use data::setup::MatchSetup;
pub use event::{Event, Events, Hit, OutCause, Outcome};
pub use gates::{Gate, GateKey, GateStatus, HitGates};
pub use input::{Button, Input, Inputs};
pub use jump::{JumpAssist, JumpKind, JumpRefusal, JumpWindows};
pub use math::{Fx, Vec3};
pub use probe::{Probe, Tested};
pub use seat::{MAX_FIGHTERS, Seat, Team};
pub use site::Site;
pub use stage::{Overlap, Piece, SKIN, SolidId, Stage, Touch};
pub use state::{Action, Checksum, Field, FighterState, Phase, RunningTimer, State, TimerKind};
pub use step::step;
pub use timer::{Stopwatch, Timer};
pub use verdict::Reason;

/// How many times [`step`] runs in a second of play.
pub const FRAMES_PER_SECOND: u16 = 60;
