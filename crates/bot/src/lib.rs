//! Computer players: a [`Bot`] reads a state and returns an input.
//!
//! A bot is a utility AI with an opponent model, on top of A* pathfinding. It never steps the
//! simulation: it estimates outcomes from frame data. One call of [`Bot::input`] goes like this:
//!
//! 1. **Observe.** The `Observation` has the bot's own fighter and the arena as they are, and
//!    everyone else as they were a reaction time ago. `habits` records what the others chose to do.
//! 2. **Decide.** `foe` extrapolates the nearest enemy to the present. `tactics` keeps one `Intent`
//!    (approach, guard, attack...) until it runs out. A run, a jump or a guard also ends when the
//!    foe is seen to start an attack. Aiming a throw, breaking a grab and following up an attack
//!    have rules of their own. In any other choice on the ground, reflexes come first: escaping
//!    `hazards`, minding an edge, idling at random, and breaking a stalemate. Otherwise:
//!    - `prediction` samples the foe's habits, for up to ten guesses at its next action;
//!    - `candidates` lists the possible intents: movement, attacks from the bot's `moveset`, and
//!      going for `objectives` (the hill, items);
//!    - `payoff` scores each candidate against each prediction and against incoming `projectiles`,
//!      by the `hit_ranges` of both fighters' moves;
//!    - the best sum of payoff, bonus and noise wins. The bonus is for aggression, objectives and
//!      how an attack has fared so far. The noise depends on the `level`.
//! 3. **Act.** The intent gives this frame's `Steering`: a direction or a destination, and buttons.
//!    `locomotion` turns that into the `Input`. It follows routes from `navigation`, makes their
//!    `jumps`, stays on the `ground`, and recovers when knocked off. `navigation` builds its graph
//!    from `reachability` queries and from the timetables of moving `platforms`.
//!
//! Units: distances are metres, and scores are points of health. A `time` in a fight counts frames
//! from the bot's next frame, so the past is negative. An `arena_time` counts from the round's
//! start.
//!
//! Invariant: a bot is only a source of inputs. It is asked once a frame, never in a
//! resimulation, and it never sees the other fighters' inputs. The same seed and states give the
//! same inputs on every machine: its floating-point arithmetic uses only the operations that
//! IEEE 754 fixes to the bit.

mod candidates;
mod foe;
mod ground;
mod habits;
mod hazards;
mod hit_ranges;
mod jumps;
mod level;
mod locomotion;
mod moveset;
mod navigation;
mod objectives;
mod payoff;
mod platforms;
mod prediction;
mod projectiles;
mod reachability;
mod tactics;

use std::collections::VecDeque;

use coyote_core::data::{Fighter, Tuning};
use coyote_core::{
    Action, Colliders, FighterState, Input, LiveArena, MatchSetup, Phase, Seat, State,
};
use coyote_mechanics::Fx;
use fastrand::Rng;

use habits::Habits;
pub use level::Level;
use level::Skill;
use locomotion::Locomotion;
use moveset::Moveset;
use tactics::Tactics;

/// A computer player for one seat of one match.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    skill: Skill,
    rng: Rng,
    /// The states of the last reaction time, oldest first.
    history: VecDeque<State>,
    /// By seat. This and `habits` are empty until the first call of `input` brings the setup.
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
        self.tactics.reset();
        self.locomotion.restart();
        self.skill.has_search_budget = false;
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
        if self.movesets.is_empty() {
            self.movesets = setup.seats().map(|seat| Moveset::new(seat, setup)).collect();
            self.habits = self.movesets.iter().map(Habits::prior).collect();
        }
        self.watch(state);
        let me = state.fighter(self.seat);
        if state.phase() != Phase::Fight || me.action() == Action::Out {
            self.tactics.reset();
            self.locomotion.drop_route();
            return Input::default();
        }

        let seen = &self.history[0];
        if self.skill.learns_habits && seen.phase() == Phase::Fight {
            for other in setup.seats().filter(|seat| *seat != self.seat) {
                let moveset = &self.movesets[other.index()];
                let habits = &mut self.habits[other.index()];
                habits.observe(seen.fighter(other), seen.fighter(self.seat), moveset);
            }
        }
        self.locomotion.set_arena(setup.rules().arena_in(state.round()).0);
        let obs = Observation {
            seat: self.seat,
            skill: self.skill,
            me,
            my_data: setup.fighter(self.seat),
            seen,
            reaction: self.history.len() as i32 - 1,
            movesets: &self.movesets,
            habits: &self.habits,
            setup,
            live_arena: &LiveArena::new(state, setup, colliders),
            wear: state.wear(),
        };

        let steering = self.tactics.decide(&obs, &mut self.rng);
        self.locomotion.input(steering, &obs, &mut self.rng)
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

    fn tuning(&self) -> &'a Tuning {
        &self.setup.rules().tuning
    }

    fn gravity(&self) -> f32 {
        float(self.tuning().movement.gravity)
    }

    fn is_foe(&self, seat: Seat) -> bool {
        self.setup.team(seat) != self.setup.team(self.seat)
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
