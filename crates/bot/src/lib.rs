//! Computer players: a [`Bot`] reads a state and returns an input.
//!
//! A bot learns each move by running `step` on it in a `sandbox`. On each frame it then observes,
//! decides on a plan in `tactics`, and carries that out in `locomotion`. `docs/bots.md` goes through
//! the modules in that order.
//!
//! Distances are metres, and scores are points of health. A `time` in a fight counts frames from
//! the bot's next frame, so the past is negative. An `arena_time` counts from the round's start.
//!
//! Invariant: a bot is only a source of inputs. It is asked once a frame, never in a
//! resimulation, and it never sees the other fighters' inputs. The same seed and states give the
//! same inputs on every machine: its floating-point arithmetic uses only the operations that
//! IEEE 754 fixes to the bit.

mod candidates;
mod foe;
mod forecast;
mod ground;
mod habits;
mod hazards;
mod jumps;
mod level;
mod locomotion;
mod lookahead;
mod moveset;
mod navigation;
mod objectives;
mod payoff;
mod plan;
mod platforms;
mod prediction;
mod projectiles;
mod reachability;
mod sandbox;
mod tactics;
mod trial;

use std::cell::RefCell;
use std::collections::VecDeque;

use coyote_core::data::{Fighter, Tuning};
use coyote_core::{
    Action, Colliders, FighterState, Input, LiveArena, MatchSetup, Phase, Seat, State,
};
use coyote_mechanics::Fx;
use fastrand::Rng;

use forecast::{Act, Fall};
use habits::Habits;
pub use level::Level;
use level::Skill;
use locomotion::Locomotion;
use moveset::Moveset;
use sandbox::Sandbox;
use tactics::Tactics;

/// A computer player for one seat of one match.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    skill: Skill,
    rng: Rng,
    /// The states of the last reaction time, oldest first.
    history: VecDeque<State>,
    /// This, `movesets` and `habits` are empty until the first call of `input` brings the setup.
    sandbox: Option<Box<Sandbox>>,
    /// By seat.
    movesets: Vec<Moveset>,
    habits: Vec<Habits>,
    tactics: Tactics,
    locomotion: Locomotion,
}

impl Bot {
    /// A bot for `seat`. Bots with one seed in different seats play differently.
    pub fn new(seat: Seat, level: Level, seed: u64) -> Self {
        Self {
            seat,
            skill: level.skill(),
            rng: Rng::with_seed(Rng::with_seed(seed).u64(..) ^ seat.index() as u64),
            history: VecDeque::new(),
            sandbox: None,
            movesets: Vec::new(),
            habits: Vec::new(),
            tactics: Tactics::default(),
            locomotion: Locomotion::default(),
        }
    }

    /// Readies the bot for another run as the same fighter among the same solids, in a tool that
    /// has no frame rate to hold. It keeps its navigation graph, and finishes each search at once.
    pub fn restart_unhurried(&mut self) {
        self.history.clear();
        self.tactics = Tactics::default();
        self.locomotion.restart();
        self.skill.is_hurried = false;
    }

    /// Shows the bot a frame for which its input is not wanted, so that it can take over later.
    pub fn watch(&mut self, state: &State) {
        if self.history.len() > self.skill.reaction_frames {
            self.history.pop_front();
        }
        self.history.push_back(*state);
    }

    /// The bot's input for the frame that follows `state`.
    pub fn input(&mut self, state: &State, setup: &MatchSetup, colliders: &dyn Colliders) -> Input {
        self.watch(state);
        let mut sandbox = self.sandbox.take().unwrap_or_else(|| Box::new(Sandbox::new(setup)));
        self.learn(state, setup, &mut sandbox);
        let me = state.fighter(self.seat);
        if state.phase() != Phase::Fight || me.action() == Action::Out {
            self.tactics = Tactics::default();
            self.locomotion.drop_route();
            self.sandbox = Some(sandbox);
            return Input::default();
        }

        let obs = Observation {
            seat: self.seat,
            skill: self.skill,
            me,
            my_data: setup.fighter(self.seat),
            seen: &self.history[0],
            history: &self.history,
            colliders,
            sandbox: RefCell::new(sandbox),
            reaction: self.history.len() as i32 - 1,
            movesets: &self.movesets,
            habits: &self.habits,
            setup,
            live_arena: &LiveArena::new(state, setup, colliders),
            wear: state.wear(),
        };

        let steering = self.tactics.decide(&obs, &mut self.rng);
        let input = self.locomotion.input(steering, &obs, &mut self.rng);
        self.sandbox = Some(obs.sandbox.into_inner());
        input
    }

    /// Runs one trial of a move, the bot's own first, and notes what the others were seen to choose.
    fn learn(&mut self, state: &State, setup: &MatchSetup, sandbox: &mut Sandbox) {
        if self.movesets.is_empty() {
            self.movesets = setup.seats().map(|seat| Moveset::new(seat, sandbox)).collect();
            self.habits = vec![Habits::default(); self.movesets.len()];
        }
        let seen = &self.history[0];
        let mut update = |seat: Seat| {
            let fighter = if seat == self.seat { state } else { seen }.fighter(seat);
            self.movesets[seat.index()].update(fighter, state.frame(), sandbox)
        };
        while (update(self.seat) || setup.seats().any(&mut update)) && !self.skill.is_hurried {}
        for other in setup.seats().filter(|seat| *seat != self.seat) {
            let moveset = &self.movesets[other.index()];
            let habits = &mut self.habits[other.index()];
            habits.expect(moveset);
            if self.skill.learns_habits && seen.phase() == Phase::Fight {
                habits.observe(seen.fighter(other), seen.fighter(self.seat), moveset);
            }
        }
    }
}

/// Everything that a bot knows on one frame.
struct Observation<'a> {
    seat: Seat,
    skill: Skill,
    /// The bot's own fighter, with no delay.
    me: &'a FighterState,
    my_data: &'a Fighter,
    /// The state `reaction` frames ago: all that the bot knows of other fighters, shots and items.
    seen: &'a State,
    reaction: i32,
    /// The states since `seen`, of which the bot may look at its own fighter alone.
    history: &'a VecDeque<State>,
    colliders: &'a dyn Colliders,
    sandbox: RefCell<Box<Sandbox>>,
    movesets: &'a [Moveset],
    habits: &'a [Habits],
    setup: &'a MatchSetup,
    /// The arena, with no delay.
    live_arena: &'a LiveArena<'a>,
    /// For each platform, the frames since it began to crumble.
    wear: &'a [u16],
}

impl<'a> Observation<'a> {
    fn my_moveset(&self) -> &'a Moveset {
        &self.movesets[self.seat.index()]
    }

    /// The bot's act if it starts the profile at `index` as soon as it is free.
    fn act(&self, index: usize) -> Act<'a> {
        let profile = &self.my_moveset().profiles[index];
        let start = self.me.frames_until_free(self.my_data).into();
        let free_at = (index >= moveset::DODGE).then_some(start + profile.duration);
        let upward_speed = float(self.me.velocity().y);
        let fall = Fall { time: 0, height: 0.0, upward_speed, floor: 0.0, gravity: self.gravity() };
        Act { free_at, ..Act::new(profile, start, fall) }
    }

    fn tuning(&self) -> &'a Tuning {
        &self.setup.rules().tuning
    }

    fn gravity(&self) -> f32 {
        float(self.tuning().movement.gravity)
    }

    /// The index of the platform that the bot stands on.
    fn my_platform(&self) -> Option<usize> {
        self.live_arena.platform_under(self.me)
    }
}

/// True `percent` times in a hundred.
fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(0..100) < percent
}

fn float(value: Fx) -> f32 {
    value.to_num()
}

fn seconds(frames: i32) -> f32 {
    frames as f32 / f32::from(coyote_core::FRAMES_PER_SECOND)
}

/// [`seconds`] in fixed point.
fn fixed_seconds(frames: i32) -> Fx {
    Fx::ratio(frames, coyote_core::FRAMES_PER_SECOND.into())
}

/// The height gained `frames` after leaving at `upward_speed`, in free fall.
fn ballistic_height(upward_speed: f32, gravity: f32, frames: i32) -> f32 {
    (upward_speed - gravity * seconds(frames) / 2.0) * seconds(frames)
}
