//! Drives a match with GGRS, over any transport.
//!
//! A [`Match`] is one plain value that a single call advances. It does no I/O: packets go in
//! through [`Match::receive`] and come out of [`Match::take_packets`]. A [`Mesh`] wraps one
//! for play between machines that may leave, return or disagree, and for spectators.
//!
//! Invariant: local play, synctest, simulated lag and online play all run the same request handler.

mod cues;
mod journal;
mod mesh;
mod pace;
mod packets;
mod play;
mod session;
mod simulation;
mod summary;

pub use cues::{Cue, CueChange, CueId};
pub use journal::Frame;
pub use mesh::{DesyncReport, Mesh, News};
pub use packets::{MatchId, Peer};
pub use play::{Match, MatchError, Owner, Tick};
pub use simulation::Simulation;
pub use summary::{Desync, Happenings, Summary};

/// The frames between a player's input and its effect in an online match, unless another is chosen.
pub const INPUT_DELAY: u8 = 2;
/// The longest input delay that a player can choose.
pub const MAX_INPUT_DELAY: u8 = 8;
/// How many frames a peer may run ahead of the inputs that it has, before it stalls.
///
/// With four peers at 250 ms of round trip, 40 ms of jitter and 15% loss, 8 stalls and 12 does not.
pub const PREDICTION_WINDOW: u8 = 12;
