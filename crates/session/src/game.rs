//! What a game gives this crate, and the few values that every layer shares.

use std::fmt;
use std::time::Duration;

use bytemuck::Pod;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::difference;

/// The most seats in a match.
pub const MAX_SEATS: usize = 8;

/// One player's place in a match, counted from 0.
pub type Seat = usize;

/// An input for every seat. Those beyond the match's seats are zeroed.
pub(crate) type Inputs<G> = [<G as Game>::Input; MAX_SEATS];

/// A game that is a step function. The same inputs must lead to the same states on every machine.
pub trait Game: Send + Sync + 'static {
    /// Everything that a step changes.
    type State: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What one seat presses on one frame, in 1 to 256 bytes. Zeroes mean that nothing is pressed.
    /// A dishonest peer can send any bytes.
    type Input: Pod + Send + Sync;

    /// The state before frame 0.
    fn start(&self, seats: usize) -> Self::State;

    /// Advances `state` by one frame. `inputs` has one entry for each seat, and may be a guess.
    fn step(&mut self, state: &mut Self::State, inputs: &[Self::Input]);

    /// Whether the match ends with this final state.
    fn is_over(&self, _state: &Self::State) -> bool {
        false
    }

    /// Called with each frame, in order, once its inputs are known and every player has reached the
    /// same state. Record replays and results here.
    fn on_final(&mut self, _frame: Frame<'_, Self>) {}

    /// Called when the next step is to play `frame` again. Final frames are taken back only after
    /// [`News::Rewound`](crate::News::Rewound), and then `frame` is 0.
    fn on_rollback(&mut self, _frame: u32) {}

    /// A hash of `state`. The default hashes what serde makes of it, so a state must not hold a
    /// collection whose order varies, such as a `HashMap`.
    fn checksum(state: &Self::State) -> u64 {
        let bytes = postcard::to_stdvec(state).expect("a state has no unsized parts");
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    /// The name of a field in which two states differ. The default takes it from serde, as in
    /// `ships[3].fuel`.
    fn difference(ours: &Self::State, theirs: &Self::State) -> Option<String> {
        difference::find(ours, theirs)
    }
}

/// A final frame.
pub struct Frame<'a, G: Game + ?Sized> {
    /// Its number, counted from 0.
    pub number: u32,
    /// What each seat pressed.
    pub inputs: &'a [G::Input],
    /// The state after it.
    pub state: &'a G::State,
    /// That state's [checksum](Game::checksum).
    pub checksum: u64,
}

/// The timing of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// It must be the same on every machine. The default is 60.
    pub frames_per_second: u32,
    /// How many frames this machine may run ahead of the inputs that it has, up to 64. The default
    /// is 12, with which four peers do not stall at 250 ms of ping, 40 ms of jitter and 15% loss.
    pub prediction_window: u8,
    /// The frames between a local input and its effect, online. The default is 2.
    pub input_delay: u8,
}

impl Default for Config {
    fn default() -> Self {
        Self { frames_per_second: 60, prediction_window: 12, input_delay: 2 }
    }
}

impl Config {
    pub(crate) fn tick(&self) -> Duration {
        Duration::from_secs(1) / self.frames_per_second
    }

    pub(crate) fn frames_in(&self, time: Duration) -> u32 {
        time.div_duration_f32(self.tick()).ceil() as u32
    }
}

/// Two simulations of the same inputs that disagree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Desync {
    /// The first frame after which they are known to differ.
    pub frame: u32,
    /// The first field that differs, or `checksum` when only that is known of the other state.
    pub field: String,
}

impl Desync {
    /// A desync in `field` after `frame`.
    pub fn new(frame: u32, field: impl fmt::Display) -> Self {
        Self { frame, field: field.to_string() }
    }

    /// A desync of which only the checksums are known.
    pub fn in_checksum(frame: u32) -> Self {
        Self::new(frame, "checksum")
    }
}

impl fmt::Display for Desync {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "desync after frame {}, in {}", self.frame, self.field)
    }
}

/// Why a match cannot start or go on. No fault of the network is among these causes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Two simulations of the same inputs disagree.
    #[error("{0}")]
    Desync(Desync),
    /// The seats or the [`Config`] are out of range.
    #[error("the rollback session was refused: {0}")]
    Refused(String),
    /// The match's setup is not fit to be played.
    #[error("the match cannot be played: {0}")]
    BadSetup(String),
    /// Every machine that had the match has left the room.
    #[error("every player has left the match")]
    Deserted,
    /// This machine has no seat, and has had nobody to get the match from for a long while.
    #[error("no player of the match has been heard for a minute")]
    Unheard,
}
