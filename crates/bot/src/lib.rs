//! Computer players: they read a state and return an input.
//!
//! Invariant: a bot is only a source of inputs. It is asked once a frame, never in a
//! resimulation, and it sees the other fighters only as they were a reaction time ago, without
//! their inputs. The same seed and states give the same inputs on every platform: its
//! floating-point arithmetic uses only the operations that IEEE 754 fixes to the bit.

mod dangers;
mod decks;
mod errands;
mod feeler;
mod foe;
mod ground;
mod habits;
mod hazards;
mod leaps;
mod legs;
mod map;
mod odds;
mod plans;
mod reach;
mod repertoire;
mod tactics;

use std::collections::VecDeque;

use coyote_core::data::Fighter;
use coyote_core::{
    Action, Colliders, FighterState, Input, LiveArena, MatchSetup, Phase, Seat, State,
};
use coyote_mechanics::Fx;
use fastrand::Rng;

use habits::Habits;
use legs::Legs;
use repertoire::Repertoire;
use tactics::Tactics;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Slow to react, often idle, and learns nothing.
    Easy,
    /// Answers some of what it sees coming, and some of what it has seen before.
    #[default]
    Normal,
    /// Reacts as quickly as a practised person, and punishes habits.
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

    /// The one of `values`, easiest first, that is this level's.
    fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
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
    /// What each seat can do, and what it tends to do. They are read from the setup on the first
    /// frame.
    repertoires: Vec<Repertoire>,
    habits: Vec<Habits>,
    tactics: Tactics,
    legs: Legs,
}

/// What a bot has to go on for one frame.
struct Scene<'a> {
    seat: Seat,
    level: Level,
    me: &'a FighterState,
    data: &'a Fighter,
    /// The state a reaction time ago.
    seen: &'a State,
    /// How many frames ago that was.
    lag: i32,
    repertoires: &'a [Repertoire],
    habits: &'a [Habits],
    setup: &'a MatchSetup,
    /// The arena as it stands now, and how far each of its floors has crumbled.
    colliders: &'a LiveArena<'a>,
    wear: &'a [u16],
}

impl<'a> Scene<'a> {
    /// What the bot itself can do.
    fn own(&self) -> &'a Repertoire {
        &self.repertoires[self.seat.index()]
    }
}

impl Bot {
    /// A bot for `seat`. Bots with one seed in different seats play differently.
    pub fn new(seat: Seat, level: Level, seed: u64) -> Self {
        let rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ seat.index() as u64);
        let (memory, repertoires, habits, tactics, legs) = Default::default();
        Self { seat, level, rng, memory, repertoires, habits, tactics, legs }
    }

    /// Shows it a frame for which its input is not wanted, so that it can take over on a later one.
    pub fn watch(&mut self, state: &State) {
        if self.memory.len() > usize::from(self.level.reaction_frames()) {
            self.memory.pop_front();
        }
        self.memory.push_back(*state);
    }

    /// Its input for the frame that follows `state`.
    pub fn input(&mut self, state: &State, setup: &MatchSetup, colliders: &dyn Colliders) -> Input {
        if self.repertoires.is_empty() {
            self.repertoires = setup.seats().map(|seat| Repertoire::of(seat, setup)).collect();
            self.habits = self.repertoires.iter().map(Habits::expected_of).collect();
        }
        self.watch(state);
        let (me, seen) = (state.fighter(self.seat), &self.memory[0]);
        if state.phase() != Phase::Fight || me.action() == Action::Out {
            self.tactics.rest();
            self.legs.rest();
            return Input::default();
        }
        if self.level != Level::Easy && seen.phase() == Phase::Fight {
            for seat in setup.seats().filter(|seat| *seat != self.seat) {
                self.habits[seat.index()].watch(
                    seen.fighter(seat),
                    seen.fighter(self.seat),
                    &self.repertoires[seat.index()],
                );
            }
        }
        let live_arena = LiveArena::new(&state, setup, colliders);
        self.legs.arrive_at(setup.rules().arena_in(state.round()).0);
        let scene = Scene {
            seat: self.seat,
            level: self.level,
            me,
            data: setup.fighter(self.seat),
            seen,
            lag: self.memory.len() as i32 - 1,
            repertoires: &self.repertoires,
            habits: &self.habits,
            setup,
            colliders: &live_arena,
            wear: state.wear(),
        };
        let order = self.tactics.decide(&scene, &mut self.rng);
        self.legs.carry_out(order, &scene, &mut self.rng)
    }
}

/// True `percent` times in a hundred.
fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(0..100) < percent
}

fn number(value: Fx) -> f32 {
    value.to_num()
}

/// A time in seconds.
fn seconds(frames: i32) -> f32 {
    frames as f32 / f32::from(coyote_core::FRAMES_PER_SECOND)
}
