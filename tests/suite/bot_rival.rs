//! A rival that looks for a bot's weak spots: a table of 120 situations, trained by Q-learning.
//!
//! Invariant: the rival sees its foe 15 frames late, and never sees its inputs.

use std::collections::VecDeque;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::{Action, Button, FighterState, Input, LiveArena, Phase, Seat, State};
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;
use fastrand::Rng;

use crate::bots::play_duel;

const ME: Seat = Seat::ALL[0];
const FOE: Seat = Seat::ALL[1];
const REACTION_FRAMES: usize = 15;
/// The ends of the first four of five bands of distance, in decimetres. With eight things that the
/// foe may be doing and three that the rival may, they make the table's situations.
const BANDS: [i32; 4] = [16, 23, 31, 42];
const SITUATIONS: usize = 5 * 8 * 3;
/// Each choice is a tilt of the stick toward the foe, in tenths, and a button.
const CHOICES: [(i32, Option<Button>); 12] = [
    (10, None),
    (0, None),
    (-10, None),
    (1, Some(Button::Guard)),
    (10, Some(Button::Jump)),
    (-10, Some(Button::Dodge)),
    (10, Some(Button::Light)),
    (10, Some(Button::Heavy)),
    (10, Some(Button::Special)),
    (10, Some(Button::Grab)),
    (-1, Some(Button::Heavy)),
    (-1, Some(Button::Special)),
];
const CHOICE_FRAMES: u32 = 5;
/// What is left of the future's worth after each frame.
const DISCOUNT: f32 = 0.98;
const MIN_LEARNING_RATE: f32 = 0.004;

struct Rival {
    /// For each situation and choice, the health that it is expected to gain, and how often it was tried.
    table: [[(f32, f32); CHOICES.len()]; SITUATIONS],
    /// The chance of a random choice. At zero, the table no longer changes.
    curiosity: f32,
    rng: Rng,
    seen: VecDeque<FighterState>,
    turn: Option<Turn>,
}

/// The choice in hand.
#[derive(Clone, Copy)]
struct Turn {
    situation: usize,
    choice: usize,
    frame: u32,
    lead: f32,
}

fn lead(state: &State) -> f32 {
    f32::from(state.fighter(ME).health()) - f32::from(state.fighter(FOE).health())
}

impl Rival {
    /// The rival's input. Far from the foe and beside pits, it plays that of the Hard bot, `guide`.
    fn input(&mut self, simulation: &Simulation, state: &State, guide: Input) -> Input {
        self.seen.push_back(*state.fighter(FOE));
        self.seen.drain(..self.seen.len().saturating_sub(REACTION_FRAMES + 1));
        if state.phase() != Phase::Fight {
            self.finish_turn(state, 0.0);
            return Input::default();
        }
        let (me, foe) = (state.fighter(ME), self.seen[0]);
        let run = if foe.action() == Action::Free { foe.velocity().flat() } else { Vec3::ZERO };
        let gap = foe.position() - me.position();
        let offset = gap.flat() + (run * Fx::ratio(1, 5)).at_most(gap.length() * Fx::HALF);
        let toward = offset.direction().unwrap_or(me.facing());
        let arena = LiveArena::new(state, simulation.setup(), simulation.colliders());
        let chest = me.position() + Vec3::Y;
        let is_pit =
            |way: Vec3| arena.ray(chest + way, chest + way - Vec3::up(Fx::int(5))).is_none();
        let is_guided = offset.length() > Fx::int(6)
            || [Vec3::ZERO, toward, -toward].into_iter().any(is_pit)
            || foe.is_grounded() && me.is_grounded() && gap.y.abs() > Fx::HALF
            || arena.ray(chest, chest + gap).is_some();
        if is_guided || me.holding().is_some() {
            return guide;
        }
        let is_free = me.frames_until_free(simulation.setup().fighter(ME)) <= 1;
        if is_free && self.turn.is_none_or(|it| state.frame() >= it.frame + CHOICE_FRAMES) {
            self.choose(state, situation(simulation, me, &foe, offset));
        }
        let Some(turn) = self.turn else { return Input::default() };
        let (tilt, button) = CHOICES[turn.choice];
        let input = Input::default().with_stick(toward * Fx::ratio(tilt, 10));
        // It goes on with a chain from a hit that it feels.
        let is_pressed = state.frame() < turn.frame + 2
            || button == Some(Button::Guard)
            || button == Some(Button::Light)
                && me.hitstop().frames_left() == 1
                && !me.action().is_stunned();
        button.filter(|_| is_pressed).map_or(input, |button| input.with(button))
    }

    fn choose(&mut self, state: &State, situation: usize) {
        let worth = |choice: &usize| self.table[situation][*choice].0;
        let best = (0..CHOICES.len()).max_by(|one, other| worth(one).total_cmp(&worth(other)));
        let best = best.unwrap();
        self.finish_turn(state, worth(&best));
        let explores = self.rng.f32() < self.curiosity;
        let choice = if explores { self.rng.u32(0..CHOICES.len() as u32) as usize } else { best };
        self.turn = Some(Turn { situation, choice, frame: state.frame(), lead: lead(state) });
    }

    /// Learns from the turn in hand, which has led to a situation of this `worth`.
    fn finish_turn(&mut self, state: &State, worth: f32) {
        let Some(turn) = self.turn.take().filter(|_| self.curiosity > 0.0) else { return };
        let future = (turn.frame..state.frame()).fold(worth, |worth, _| worth * DISCOUNT);
        let gain = (lead(state) - turn.lead).clamp(-30.0, 30.0);
        let (expected, tries) = &mut self.table[turn.situation][turn.choice];
        *tries += 1.0;
        *expected += (gain + future - *expected) * (2.0 / (1.0 + *tries)).max(MIN_LEARNING_RATE);
    }
}

fn situation(
    simulation: &Simulation,
    me: &FighterState,
    foe: &FighterState,
    offset: Vec3,
) -> usize {
    let band = BANDS.iter().filter(|end| offset.length() > Fx::ratio(**end, 10)).count();
    let data = simulation.setup().fighter(FOE);
    let now = foe.action_frame() + REACTION_FRAMES as u16;
    let is_open = foe.frames_until_free(data) > REACTION_FRAMES as u16 + 6;
    let doing = match foe.action() {
        Action::Attack(id) if !data[id].is_recovering(now) => {
            usize::from(data[id].hits.iter().any(|group| group.hit.low))
        }
        Action::Hurt => 2,
        _ if is_open => 3,
        _ if !foe.is_grounded() => 4,
        Action::Free if foe.velocity().dot(offset) < Fx::ZERO => 5,
        Action::Free | Action::Guard => 6,
        _ => 7,
    };
    let own = if me.is_grounded() { usize::from(!me.action().is_free()) } else { 2 };
    (band * 8 + doing) * 3 + own
}

/// Trains a rival on 1,500 mirror matches of `kind` against `level`, and returns the percentage that
/// it then wins of 350 more.
pub fn rivals_win_rate(kind: &str, level: Level) -> f64 {
    const TRAINING: u64 = 1500;
    const TRIAL: u64 = 350;
    let content = Content::stock();
    let arenas = content.arena_names();
    let (table, rng) = ([Default::default(); SITUATIONS], Rng::with_seed(0));
    let mut rival = Rival { table, curiosity: 0.0, rng, seen: VecDeque::new(), turn: None };
    let mut wins = 0;
    for seed in 0..TRAINING + TRIAL {
        let to_go = TRAINING.saturating_sub(seed) as f32 / TRAINING as f32;
        rival.curiosity = if seed < TRAINING { 0.03 + 0.4 * to_go * to_go } else { 0.0 };
        let mut rules = content.rules(arenas[seed as usize % arenas.len()], [kind; 2]).unwrap();
        rules.seed = seed;
        rules.options.countdown_frames = 30;
        rules.options.pause_frames = 1;
        let control = |simulation: &_, state: &_, guide| rival.input(simulation, state, guide);
        wins += u32::from(play_duel(rules, [Level::Hard, level], control).0 && seed >= TRAINING);
    }
    let percent = 100.0 * f64::from(wins) / TRIAL as f64;
    println!("as the {kind}, the rival wins {percent:.1}% of {TRIAL} matches against {level:?}");
    percent
}

#[test]
#[ignore = "it takes five minutes"]
fn a_rival_that_learns_to_hold_its_own_against_hard_seldom_beats_master() {
    assert!(rivals_win_rate("duelist", Level::Hard) >= 40.0);
    assert!(rivals_win_rate("duelist", Level::Master) <= 20.0);
}
