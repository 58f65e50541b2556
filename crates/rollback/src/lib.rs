//! This game's match under rollback.
//!
//! A [`Journal`] is the game as `coyote-session` sees it: it steps the state, and turns events into
//! cues and final frames. A [`Match`] is one plain value around it that a single call advances, and
//! that does no I/O.

mod corrections;
mod cues;
mod journal;
mod play;
mod simulation;
mod summary;

pub use coyote_session::{Desync, Error as MatchError, MatchId, Owner, PeerId, Tick};
pub use cues::{Cue, CueChange, CueId};
pub use journal::{DesyncReport, Frame, Journal};
pub use play::Match;
pub use simulation::Simulation;
pub use summary::{Happenings, Summary};

/// The frames between a player's input and its effect in an online match, unless another is chosen.
pub const INPUT_DELAY: u8 = 2;
/// The longest input delay that a player can choose.
pub const MAX_INPUT_DELAY: u8 = 8;
/// How many frames a peer may run ahead of the inputs that it has, before it stalls.
///
/// With four peers at 250 ms of round trip, 40 ms of jitter and 15% loss, 8 stalls and 12 does not.
pub const PREDICTION_WINDOW: u8 = 12;
/// This game's timing.
pub const CONFIG: coyote_session::Config = coyote_session::Config {
    frames_per_second: coyote_core::FRAMES_PER_SECOND as u32,
    prediction_window: PREDICTION_WINDOW,
    input_delay: INPUT_DELAY,
};
