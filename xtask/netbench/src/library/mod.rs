//! The three libraries behind one interface.

mod connection;
mod fortress;
mod ours;
mod stock;

use std::time::Duration;

use crate::Result;
use crate::game::{Script, World};
use crate::link::Port;

/// The time of one frame, and of one refresh of a display.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Library {
    Ours,
    Ggrs(Pacing),
    Fortress(Pacing),
}

/// The two ways to keep level with the peers that GGRS's guide gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pacing {
    /// Ticks are a tenth longer while `frames_ahead` is positive, as in GGRS's example game.
    SlowDown,
    /// As many ticks are skipped as each `WaitRecommendation` asks for.
    Skip,
}

/// A prediction window and an input delay, in frames.
#[derive(Clone, Copy, PartialEq)]
pub struct Timing {
    pub window: u8,
    pub delay: u8,
}

/// What a machine starts from.
pub struct Setup {
    pub port: Port,
    pub players: usize,
    pub script: Script,
    /// With none, the library's defaults apply.
    pub timing: Option<Timing>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It starts a match that nobody will leave.
    Plain,
    /// It starts a match that the last seat will leave and return to.
    Welcoming,
    /// It returns to the last seat.
    Returner,
}

/// One player's machine.
pub trait Machine {
    /// Receives, plays the ticks that `elapsed` pays for, and sends. A desync is an error, and so
    /// is a peer that is dropped unasked.
    fn update(&mut self, elapsed: Duration) -> Result;

    /// The latest state.
    fn world(&self) -> &World;

    /// How many ticks found the prediction window full.
    fn waits(&self) -> u32;

    /// Whether it has played a frame with its own player's input.
    fn has_played(&self) -> bool;

    /// Tells it that the player of `seat` has left.
    fn remove(&mut self, seat: usize) -> Result;
}

impl Library {
    pub fn start(self, setup: Setup) -> Result<Box<dyn Machine>> {
        Ok(match self {
            Self::Ours => Box::new(ours::Ours::new(setup)?),
            Self::Ggrs(pacing) => Box::new(stock::Stock::new(setup, pacing)?),
            Self::Fortress(pacing) => Box::new(fortress::Fortress::new(setup, pacing)?),
        })
    }
}

/// The accumulator of the main loop that GGRS and fortress-rollback leave to the game.
struct Clock {
    pacing: Pacing,
    owed: Duration,
    /// The ticks that wait recommendations have asked to skip, and that are not skipped yet.
    to_skip: u32,
}

impl Clock {
    fn new(pacing: Pacing) -> Self {
        Self { pacing, owed: Duration::ZERO, to_skip: 0 }
    }

    /// How many ticks are due.
    fn ticks(&mut self, elapsed: Duration, frames_ahead: i32) -> u32 {
        let is_slowed = self.pacing == Pacing::SlowDown && frames_ahead > 0;
        let length = if is_slowed { TICK.mul_f64(1.1) } else { TICK };
        self.owed += elapsed;
        let due = (self.owed.as_nanos() / length.as_nanos()) as u32;
        self.owed -= length * due;
        let skips = if self.pacing == Pacing::Skip { due.min(self.to_skip) } else { 0 };
        self.to_skip -= skips;
        due - skips
    }
}
