//! The replay file: a match's setup, its inputs, and a track of what it looked like.
//!
//! Invariant: every later build can show a replay whole, from its track. A build can also simulate
//! it again, for as many frames as the inputs still lead to that track.
//!
//! ```
//! use coyote_core::{Input, MatchSetup};
//! use coyote_replay::{Recorder, Replay};
//! use coyote_rollback::{Match, Simulation};
//!
//! let rules = coyote_content::Content::stock().rules("canyon", ["duelist", "warden"])?;
//! let mut game = Match::local(Simulation::new(MatchSetup::new(rules)?))?.ending_at(Some(90));
//! let mut recorder =
//!     Recorder::new(Vec::new(), game.simulation(), &["Dusty".into(), "Yip".into()])?;
//! while !game.is_over() {
//!     game.tick(|_seat, _state| Input::default())?;
//!     recorder.record(&game.take_final_frames())?;
//! }
//! let replay = Replay::read(&recorder.finish()?)?;
//! assert_eq!(replay.verify()?.checksum, game.summary().checksum);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chunk;
mod fingerprint;
mod parts;
mod read;
mod record;
mod track;
mod verify;

pub use fingerprint::{FINGERPRINT, state_fingerprint};
pub use read::{Highlight, Integrity, RecordedFrame, Replay};
pub use record::{Recorder, record_desync};
pub use track::PlayHash;

/// The version of the replay format that this build writes.
const FORMAT: u32 = 1;
/// What a replay's file name ends in.
pub const EXTENSION: &str = "coyote";
/// The most frames in a replay: over four hours.
const MAX_FRAMES: u32 = 1_000_000;
/// The size of the largest replay that is read.
pub const MAX_BYTES: usize = 256 << 20;

/// Why a replay cannot be read or simulated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The file could not be opened.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// The file is some other kind of file.
    #[error("this is not a Coyote Clash replay, or its first bytes are damaged")]
    NotAReplay,
    /// A later build wrote the replay.
    #[error(
        "this replay is in format {0}, and this version reads format {FORMAT}; update the game"
    )]
    Format(u32),
    /// The replay has too many bytes or frames.
    #[error("this replay is too large; the limits are 256 MB and {MAX_FRAMES} frames")]
    TooLarge,
    /// The header, which holds the setup, is missing or invalid.
    #[error("this replay's setup is {0}")]
    Setup(String),
}
