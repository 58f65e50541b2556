//! Computer players: they read a state and return an input.
//!
//! Invariant: a bot is only a source of inputs. It is asked once a frame, never in a
//! resimulation, and it sees the other fighters only as they were a reaction time ago. The same
//! seed and states give the same inputs on every platform.

mod legs;
mod reach;
mod tactics;

use std::collections::VecDeque;

use coyote_core::{Action, FighterState, Input, MatchSetup, Phase, Seat, Stage, State};
use fastrand::Rng;

use legs::Legs;
use tactics::Tactics;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Slow to react, and often idle.
    Easy,
    /// Guards and dodges some of what it sees coming.
    #[default]
    Normal,
    /// Reacts as quickly as a practised person.
    Hard,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// The frames between another fighter's act and the bot knowing of it.
    pub(crate) const fn reaction_frames(self) -> u16 {
        match self {
            Self::Easy => 32,
            Self::Normal => 22,
            Self::Hard => 15,
        }
    }
}

/// A computer player for one seat of one match.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    level: Level,
    rng: Rng,
    /// The latest states, oldest first. The oldest is what it knows of the others.
    memory: VecDeque<State>,
    tactics: Tactics,
    legs: Legs,
}

/// What a bot has to go on for one frame.
struct Scene<'a> {
    seat: Seat,
    level: Level,
    me: &'a FighterState,
    /// The state a reaction time ago.
    seen: &'a State,
    setup: &'a MatchSetup,
    stage: &'a dyn Stage,
}

impl Bot {
    /// A bot for `seat`. Bots with one seed in different seats play differently.
    pub fn new(seat: Seat, level: Level, seed: u64) -> Self {
        let rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ seat.index() as u64);
        Self { seat, level, rng, memory: VecDeque::new(), tactics: Tactics::default(), legs: Legs::default() }
    }

    /// Its input for the frame that follows `state`.
    pub fn input(&mut self, state: &State, setup: &MatchSetup, stage: &dyn Stage) -> Input {
        if self.memory.len() > usize::from(self.level.reaction_frames()) {
            self.memory.pop_front();
        }
        self.memory.push_back(*state);
        let me = state.fighter(self.seat);
        if state.phase() != Phase::Fight || me.action() == Action::Out {
            (self.tactics, self.legs) = Default::default();
            return Input::default();
        }
        let scene = Scene { seat: self.seat, level: self.level, me, seen: &self.memory[0], setup, stage };
        let order = self.tactics.decide(&scene, &mut self.rng);
        self.legs.carry_out(order, &scene, &mut self.rng)
    }
}

/// True `percent` times in a hundred.
fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(0..100) < percent
}
