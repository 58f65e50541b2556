//! Everything that rolls back.
//!
//! Invariant: the state is one `Pod` value with no padding, and whatever is not in use is zeroed.
//! A save is a copy, and equal states have equal bytes.

mod action;
mod fields;
mod fighter;
mod gates;
mod repeats;
mod shot;
mod staging;
mod timers;
mod world;

use core::fmt;

use bytemuck::{Pod, Zeroable};

pub use action::Action;
pub use fields::Field;
use fields::with_field_names;
pub use fighter::FighterState;
pub(crate) use fighter::{Flag, MoveResult};
pub use gates::GateKey;
pub(crate) use shot::{BASIC_SHOTS, MAX_SHOTS, Shot, ShotPhase};
pub use timers::{RunningTimer, TimerKind};
pub(crate) use world::{ItemStack, LooseItem, Tally, World};

use crate::mode::Respawns;
use crate::step::{self, AttackerPose};
use crate::{Colliders, MAX_FIGHTERS, MatchSetup, Seat, Team};
use coyote_mechanics::Timer;

with_field_names! {
    /// A match at one frame.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(C)]
    pub struct State {
        pub(crate) frame: u32,
        pub(crate) clock: Timer,
        pub(crate) round: u16,
        phase: u8,
        winner: u8,
        /// How many rounds in a row have been drawn.
        pub(crate) draws: u32,
        pub(crate) fighters: [FighterState; MAX_FIGHTERS],
        pub(crate) world: World,
    }
}

/// A state travels as its bytes, and only to name the field of a desync.
impl serde::Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::bytes_of(self))
    }
}

impl<'de> serde::Deserialize<'de> for State {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = alloc::vec::Vec::<u8>::deserialize(deserializer)?;
        bytemuck::try_pod_read_unaligned(&bytes).map_err(serde::de::Error::custom)
    }
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A round is about to start, and nobody can act.
    Countdown,
    /// A round is on.
    Fight,
    /// A round went to this team, or was drawn.
    RoundOver(Option<Team>),
    /// The match went to this team, or was drawn.
    MatchOver(Option<Team>),
}

impl State {
    /// The state before frame 0.
    pub fn new(setup: &MatchSetup, colliders: &dyn Colliders) -> Self {
        let mut state = Self::zeroed();
        step::begin_round(&mut state, setup, colliders);
        state
    }

    /// How many frames have been stepped, which is also the number of the next one.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The round, counted from 1.
    pub fn round(&self) -> u16 {
        self.round
    }

    /// Where the match stands.
    pub fn phase(&self) -> Phase {
        // The state holds plain numbers, so `enter` encodes the phase and this decodes it.
        match self.phase {
            0 => Phase::Countdown,
            1 => Phase::Fight,
            2 => Phase::RoundOver(None),
            3 => Phase::RoundOver(Some(Team(self.winner))),
            4 => Phase::MatchOver(Some(Team(self.winner))),
            _ => Phase::MatchOver(None),
        }
    }

    /// The time left in this phase.
    pub fn clock(&self) -> Timer {
        self.clock
    }

    /// The fighter in `seat`. An empty seat's fighter is out.
    pub fn fighter(&self, seat: Seat) -> &FighterState {
        &self.fighters[seat.index()]
    }

    /// The lives that the fighter in `seat` has left in this round, counting the one that it is in.
    pub fn lives(&self, seat: Seat) -> u16 {
        self.world.tallies[seat.index()].spare_lives + u16::from(!self.fighter(seat).is_out())
    }

    /// Whether the fighter in `seat` is standing, or will come back within the round.
    pub(crate) fn is_in_play(&self, seat: Seat, setup: &MatchSetup) -> bool {
        self.lives(seat) > 0 || setup.rules().options.respawns() == Respawns::Always
    }

    /// The nearest fighter of another side that is not out: the one that aim assist turns to.
    pub fn nearest_foe(&self, setup: &MatchSetup, seat: Seat) -> Option<Seat> {
        step::nearest_foe(self, setup, seat, AttackerPose::of(self.fighter(seat)))
    }

    /// For each of the arena's platforms, the frames since it began to crumble.
    pub fn wear(&self) -> &[u16] {
        &self.world.wear
    }

    /// A hash of every byte, the same on every platform.
    pub fn checksum(&self) -> Checksum {
        Checksum(xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(self)))
    }

    /// Starts `phase`, with `frames` on the clock.
    pub(crate) fn enter(&mut self, phase: Phase, frames: u16) {
        self.clock = Timer::new(frames.into());
        (self.phase, self.winner) = match phase {
            Phase::Countdown => (0, 0),
            Phase::Fight => (1, 0),
            Phase::RoundOver(None) => (2, 0),
            Phase::RoundOver(Some(team)) => (3, team.0),
            Phase::MatchOver(Some(team)) => (4, team.0),
            Phase::MatchOver(None) => (5, 0),
        };
    }
}

/// A 64-bit xxh3 hash. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Checksum(pub u64);

impl fmt::Display for Checksum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl serde::Serialize for Checksum {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // JSON numbers lose digits past 2^53 in JavaScript, so a checksum travels as text.
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Checksum {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = alloc::string::String::deserialize(deserializer)?;
        u64::from_str_radix(&text, 16).map(Self).map_err(serde::de::Error::custom)
    }
}
