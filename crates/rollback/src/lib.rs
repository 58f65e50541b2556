//! Drives a match with GGRS, over any transport.
//!
//! A [`Match`] is one plain value that a single call advances. It does no I/O: packets go in
//! through [`Match::receive`] and come out of [`Match::take_packets`].
//!
//! Invariant: local play, synctest, simulated lag and online play all run the same request handler.

mod cues;
mod journal;
mod pace;
mod packets;
mod session;
mod summary;
mod venue;

pub use cues::{Cue, CueChange, CueId};
pub use journal::Frame;
pub use packets::{MatchId, Peer};
pub use session::{Match, MatchError, Owner, Tick};
pub use summary::{Desync, Summary};
pub use venue::Venue;

/// The frames between a player's input and its effect, in an online match.
pub const INPUT_DELAY: u8 = 2;
/// How many frames a peer may run ahead of the inputs that it has, before it stalls.
///
/// With four peers at 250 ms of round trip, 40 ms of jitter and 15% loss, 8 stalls and 12 does not.
pub const PREDICTION_WINDOW: u8 = 12;
