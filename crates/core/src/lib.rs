//! The state and the rules of Coyote Clash, for any engine and any rollback library.
//!
//! A match is one flat [`State`] that [`step`] advances by a frame. It is built from
//! [`coyote_mechanics`], which is the crate for another game that wants only those pieces.
//!
//! Invariant: the same setup and inputs give the same bytes on every machine. There is no clock
//! and no floating-point arithmetic here, and `step` does not allocate.

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod bare_floor;
mod colliders;
pub mod data;
mod event;
mod input;
mod live_arena;
mod mode;
mod probe;
mod reason;
mod seat;
mod state;
mod step;

pub mod view;

pub use bare_floor::BareFloor;
pub use colliders::Colliders;
pub use data::setup::MatchSetup;
pub use event::{Event, Events, Hit, OutCause, Outcome};
pub use input::{Button, Input, Inputs};
pub use live_arena::LiveArena;
pub use mode::{Goal, Mode, Score, ScoreKind};
pub use probe::{Probe, ProbeShape};
pub use reason::Reason;
pub use seat::{MAX_FIGHTERS, Seat, Team};
pub use state::{
    Action, Checksum, Field, FighterState, GateKey, Phase, RunningTimer, State, TimerKind,
};
pub use step::{StepCache, is_match_decided, step, step_cached};

/// How many times [`step`] runs in a second of play.
pub const FRAMES_PER_SECOND: u16 = 60;
