//! The opponent model: another fighter's recent choices, each with the situation it was made in.

use std::collections::VecDeque;

use coyote_core::data::MoveId;
use coyote_core::{Action, FighterState};
use coyote_mechanics::Fx;
use fastrand::Rng;

use crate::float;
use crate::level::Skill;
use crate::moveset::{GUARD, HURT, Moveset, STAND};

const MAX_SAMPLES: usize = 32;
const RECENT_SAMPLES: usize = 8;
/// Idling or guarding for this many frames counts as a choice of its own.
const IDLE_FRAMES: i32 = 24;
/// An attack this early in a jump is one choice with the jump (an instant aerial).
const INSTANT_AERIAL_FRAMES: i32 = 12;
/// An attack or jump this soon after a guard is one choice with the guard.
const OUT_OF_GUARD_FRAMES: u8 = 4;
/// What scales a sample's weight when its situation differs from the present one.
const AIRBORNE_MISMATCH: f32 = 0.05;
const GUARD_STUN_MISMATCH: f32 = 0.3;
const PREVIOUS_CHOICE_MISMATCH: f32 = 0.2;
/// The weight of the oldest sample. Each newer one has 1 more.
const OLDEST_WEIGHT: usize = 4;
/// All distances beyond this count as the same.
const FAR: f32 = 8.0;
/// A sample's weight halves when its distance is off by this much, plus this share of the distance.
const DISTANCE_TOLERANCE: f32 = 0.6;
const DISTANCE_TOLERANCE_SHARE: f32 = 0.3;

/// What a fighter chooses to do when it is free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Choice {
    Attack(MoveId),
    Guard,
    Dodge,
    Jump,
    #[default]
    Idle,
}

/// One observed choice, and its situation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub choice: Choice,
    /// The fighter's distance from the bot.
    pub distance: f32,
    pub frames_free: i32,
    pub frames_airborne: Option<i32>,
    /// Whether the fighter held a guard right up to the choice.
    pub out_of_guard: bool,
    after_guard_stun: bool,
    previous: Choice,
    /// The bot's `posture`, as the fighter would have seen it.
    saw: u8,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Habits {
    /// Oldest first.
    samples: VecDeque<Sample>,
    /// How many of the fighter's profiles have been given a sample in advance.
    expected: usize,
    last_action: Option<Action>,
    last_action_frame: u16,
    /// `None` on the ground.
    pub frames_airborne: Option<i32>,
    /// The frames since the fighter was last busy or last landed.
    pub frames_free: i32,
    /// The frames since the fighter was last busy or last made a choice.
    frames_idle: i32,
    frames_since_guard: u8,
    /// Whether the fighter has guarded a hit, and has made no choice since.
    after_guard_stun: bool,
    /// The bot's last 16 postures, four bits each, with the latest lowest.
    postures: u64,
    /// Whether the fighter charged its last move that could be charged.
    pub charges: bool,
}

impl Habits {
    /// Adds what is expected before it is seen, for each profile that is new in `moveset`: a guard
    /// and some idling, and each ground attack from its range.
    pub fn expect(&mut self, moveset: &Moveset) {
        for (index, profile) in moveset.profiles.iter().enumerate().skip(self.expected) {
            let (choice, distance) = match (index, profile.moves.first()) {
                (STAND, _) => (Choice::Idle, 3.0),
                (HURT, _) => (Choice::Idle, 7.0),
                (GUARD, _) => (Choice::Guard, 2.0),
                (_, Some((id, _))) if !profile.command.in_air => {
                    (Choice::Attack(*id), profile.range.clamp(1.5, 6.0))
                }
                _ => continue,
            };
            let usual = Sample { frames_free: IDLE_FRAMES, ..Sample::default() };
            self.samples.push_front(Sample { choice, distance, ..usual });
        }
        self.expected = moveset.profiles.len();
    }

    /// Updates the model with one frame of `fighter`, whose moves are `moveset`.
    pub fn observe(&mut self, fighter: &FighterState, bot: &FighterState, moveset: &Moveset) {
        let action = fighter.action();
        self.postures = self.postures << 4 | u64::from(posture(bot, fighter));
        let is_new =
            Some(action) != self.last_action || fighter.action_frame() < self.last_action_frame;
        if let Some(Action::Attack(move_id)) = self.last_action
            && let Some((charged, 0)) = moveset.find(move_id, false, true)
            && charged.command.hold_frames > 1
        {
            let is_long = i32::from(self.last_action_frame) * 2 > charged.command.hold_frames;
            self.charges = is_long || self.charges && !is_new;
        }
        self.last_action = Some(action);
        self.last_action_frame = fighter.action_frame();
        if !fighter.is_grounded() {
            self.frames_airborne = Some(self.frames_airborne.map_or(0, |it| it.saturating_add(1)));
        } else if self.frames_airborne.is_some() {
            self.frames_airborne = None;
            self.frames_free = 0;
        }
        self.frames_idle += 1;

        let has_idled = self.frames_idle >= IDLE_FRAMES;
        let has_jumped = self.frames_airborne == Some(0) && fighter.velocity().y > Fx::ZERO;
        let choice = match action {
            Action::Attack(id) if is_new && moveset.profiles.iter().any(|it| it.starts(id)) => {
                Some(Choice::Attack(id))
            }
            Action::Dodge | Action::AirDodge if is_new => Some(Choice::Dodge),
            Action::Guard if is_new || has_idled => Some(Choice::Guard),
            Action::Free if has_jumped => Some(Choice::Jump),
            Action::Free if has_idled => Some(Choice::Idle),
            _ => None,
        };
        if let Some(choice) = choice {
            self.record(choice, float((fighter.position() - bot.position()).flat().length()));
        }

        self.frames_since_guard =
            if action == Action::Guard { 0 } else { self.frames_since_guard.saturating_add(1) };
        if action.is_free() {
            self.frames_free = self.frames_free.saturating_add(1);
        } else {
            self.frames_free = 0;
            self.frames_idle = 0;
            self.after_guard_stun = action == Action::GuardStun;
        }
    }

    /// Adds a sample. It absorbs the last one, if that is a jump or guard which led into it.
    fn record(&mut self, choice: Choice, distance: f32) {
        let mut sample = Sample {
            choice,
            distance,
            frames_free: self.frames_free,
            frames_airborne: if choice == Choice::Jump { None } else { self.frames_airborne },
            out_of_guard: false,
            after_guard_stun: self.after_guard_stun,
            previous: self.last_choice(),
            saw: (self.postures >> 60) as u8,
        };
        let is_instant_aerial = matches!(choice, Choice::Attack(_))
            && sample.frames_airborne.is_some_and(|frames| frames < INSTANT_AERIAL_FRAMES);
        let is_out_of_guard = matches!(choice, Choice::Attack(_) | Choice::Jump)
            && self.frames_since_guard < OUT_OF_GUARD_FRAMES
            && !self.after_guard_stun;
        let lead_in = self.samples.pop_back_if(|last| match last.choice {
            Choice::Jump => is_instant_aerial,
            Choice::Guard => is_out_of_guard,
            _ => false,
        });
        if let Some(lead_in) = lead_in {
            sample.distance = lead_in.distance;
            sample.out_of_guard = lead_in.out_of_guard || lead_in.choice == Choice::Guard;
            sample.after_guard_stun = lead_in.after_guard_stun;
            sample.previous = lead_in.previous;
        }
        self.samples.push_back(sample);
        self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
        self.frames_idle = 0;
        self.after_guard_stun = false;
    }

    /// The fighter's last choice other than idling. A guard that is still up does not count, since
    /// it may yet become the lead-in of another choice.
    fn last_choice(&self) -> Choice {
        let unfinished = if self.frames_since_guard == 0 { 1 } else { 0 };
        let mut choices = self.samples.iter().rev().skip(unfinished).map(|sample| sample.choice);
        choices.find(|choice| *choice != Choice::Idle).unwrap_or(Choice::Idle)
    }

    /// Draws samples, favouring recent ones and those from situations like the present one.
    pub fn draw(&self, distance: f32, in_air: bool, skill: Skill, rng: &mut Rng) -> Vec<Sample> {
        let (last_choice, count) = (self.last_choice(), skill.predictions);
        let distance = distance.min(FAR);
        let tolerance = DISTANCE_TOLERANCE + distance * DISTANCE_TOLERANCE_SHARE;
        let weight = |(index, sample): (usize, &Sample)| {
            let airborne_matches = match sample.frames_airborne {
                // An instant aerial is as sudden as an attack from the ground, so it matches both.
                Some(frames) => in_air || frames < INSTANT_AERIAL_FRAMES,
                None => !in_air,
            };
            let mut similarity = if airborne_matches { 1.0 } else { AIRBORNE_MISMATCH };
            if sample.after_guard_stun != self.after_guard_stun {
                similarity *= GUARD_STUN_MISMATCH;
            }
            if sample.previous != last_choice {
                similarity *= PREVIOUS_CHOICE_MISMATCH;
            }
            if sample.saw != self.postures as u8 % 16 {
                similarity *= skill.posture_mismatch;
            }
            let error = (sample.distance.min(FAR) - distance) / tolerance;
            (OLDEST_WEIGHT + index) as f32 * similarity / (1.0 + error * error * error * error)
        };
        let weights: Vec<f32> = self.samples.iter().enumerate().map(weight).collect();

        // Systematic sampling: evenly spaced draws spread more fairly than independent ones.
        let spacing = weights.iter().sum::<f32>() / count as f32;
        let mut until_next = spacing * rng.f32();
        let mut drawn = Vec::with_capacity(count);
        for (sample, weight) in self.samples.iter().zip(weights) {
            until_next -= weight;
            while until_next < 0.0 && drawn.len() < count {
                drawn.push(*sample);
                until_next += spacing;
            }
        }
        drawn
    }

    /// The share of the fighter's recent choices that `matches` accepts.
    pub fn recent_share(&self, matches: impl Fn(Choice) -> bool) -> f32 {
        let recent = self.samples.iter().rev().take(RECENT_SAMPLES);
        recent.filter(|sample| matches(sample.choice)).count() as f32 / RECENT_SAMPLES as f32
    }
}

/// What `other` can tell of `me` at a glance: 0 to 4 for busy, in the air, guarding, coming or not.
fn posture(me: &FighterState, other: &FighterState) -> u8 {
    let comes = me.velocity().dot(other.position() - me.position()) > Fx::ZERO;
    let signs = [!me.action().is_free(), !me.is_grounded(), me.action() == Action::Guard, comes];
    signs.iter().take_while(|it| !**it).count() as u8
}
