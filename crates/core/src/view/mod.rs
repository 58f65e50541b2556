//! A plain description of one frame: all that a client needs in order to draw it.
//!
//! Invariant: a view is derived from a state and never written back.

mod fighter;
mod objects;

use alloc::vec::Vec;

pub use fighter::{FighterView, HitboxView, Timing};
pub use objects::{ItemView, ObjectId, ShotView, SummonView};

use crate::data::Hill;
use crate::{Colliders, LiveArena, MatchSetup, Phase, State, Team};

/// One frame of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// How many frames have been stepped.
    pub frame: u32,
    /// The round, counted from 1.
    pub round: u16,
    /// Where the match stands.
    pub phase: Phase,
    /// The frames left in this phase.
    pub clock: u16,
    /// The fighters, by seat.
    pub fighters: Vec<FighterView>,
    /// Every projectile and zone.
    pub shots: Vec<ShotView>,
    /// Every summon.
    pub summons: Vec<SummonView>,
    /// The frames since the round began.
    pub time: u32,
    /// For each of the arena's platforms, the frames since it began to crumble.
    pub wear: Vec<u16>,
    /// Every item that is announced or lies about.
    pub items: Vec<ItemView>,
    /// The side that alone is on the hill.
    pub hill_holder: Option<Team>,
}

/// The hill, and where it goes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HillView {
    /// Where the hill is.
    pub now: Hill,
    /// Where the hill goes next.
    pub next: Hill,
    /// The frames until the hill moves.
    pub frames_left: u32,
}

impl HillView {
    /// The hill of `round` at `time`, if the match has one.
    pub fn new(setup: &MatchSetup, round: u16, time: u32) -> Option<Self> {
        setup.rules().options.mode().logic().hill(setup, round, time)
    }
}

impl View {
    /// Describes `state`.
    pub fn new(state: &State, setup: &MatchSetup, colliders: &dyn Colliders) -> Self {
        let live_arena = LiveArena::new(state, setup, colliders);
        Self {
            frame: state.frame(),
            round: state.round(),
            phase: state.phase(),
            clock: state.clock().frames_left(),
            fighters: setup
                .seats()
                .map(|seat| FighterView::new(state, seat, setup, &live_arena))
                .collect(),
            shots: state.shots(setup).collect(),
            summons: state.summons(setup).collect(),
            time: live_arena.time(),
            wear: state.wear()[..live_arena.arena().platforms.len()].into(),
            items: state.items().collect(),
            hill_holder: HillView::new(setup, state.round, state.world.time)
                .and_then(|hill| hill.holder(state, setup)),
        }
    }

    /// The arena as it stands in this view.
    pub fn live_arena<'a>(
        &self,
        setup: &'a MatchSetup,
        colliders: &'a dyn Colliders,
    ) -> LiveArena<'a> {
        LiveArena::at(setup, colliders, self.round, self.time, &self.wear)
    }
}
