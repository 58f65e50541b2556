//! Decides what the bot wants to do. It keeps one intent for a few frames, and then scores every
//! candidate and takes the best.

use std::collections::VecDeque;
use std::ops::Range;

use coyote_core::data::{Branch, Condition, MoveId, StickDirection};
use coyote_core::{Action, Button};
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::candidates::{self, FightHistory, STALEMATE_FRAMES};
use crate::foe::Foe;
use crate::habits::Choice;
use crate::hit_ranges::HitKind;
use crate::locomotion::{Steering, arrive};
use crate::payoff::{Evaluator, GUARD_FRAMES, RUN_FRAMES};
use crate::{
    Observation, chance, fixed_seconds, ground, hazards, objectives, prediction, projectiles,
};

/// Like a person, the bot buffers its next action this many frames before it is free.
const BUFFER_FRAMES: u16 = 3;
/// How long the intent of a jump, dodge or follow-up lasts, and that of a tap of a button.
const PRESS_FRAMES: i32 = 3;
const TAP_FRAMES: i32 = 2;
const MIN_IDLE_FRAMES: i32 = 8;
/// The chance that the bot stands its ground to break a stalemate, and for how long.
const STAND_GROUND_PERCENT: u32 = 15;
const STAND_GROUND_FRAMES: i32 = 15;
/// The frame of being held on which the bot tries to break the grab.
const GRAB_BREAK_FRAME: u16 = 2;
/// The share of an attack's learnt bias that is left after each frame.
const BIAS_DECAY: f32 = 0.999;
/// For how long after an attack ends damage still counts as its result: for a move that hits, and
/// for one that only defends or sets up.
const HIT_RESULT_FRAMES: u32 = 12;
const SETUP_RESULT_FRAMES: u32 = 20;

/// What the bot means to do for the next few frames. A run, jump or dodge has its direction, in
/// degrees to the left of the foe.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Intent {
    #[default]
    Wait,
    Approach,
    GoTo(Vec3),
    Run(i32),
    Jump(i32),
    Dodge(i32),
    Guard,
    /// Starts the command that has this index in the bot's moveset.
    Attack(usize),
    /// Presses once, to follow up an attack or to break a grab.
    Press(Button, StickDirection),
}

/// An attack of the bot's whose result is still to be seen.
#[derive(Clone, Debug)]
struct PendingAttack {
    command: usize,
    expected_payoff: f32,
    /// The match frames over which the result is measured.
    frames: Range<u32>,
    lead_at_start: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tactics {
    intent: Intent,
    /// The frames for which `intent` has been followed, and for which it was chosen.
    intent_age: i32,
    intent_duration: i32,
    /// The frames since the bot last saw anyone hurt.
    frames_since_hit: u16,
    /// Whether the bot's current move has hit or been guarded.
    has_connected: bool,
    /// For each of the bot's commands, a moving average of its result less its expected payoff.
    attack_bias: Vec<f32>,
    pending_attacks: VecDeque<PendingAttack>,
}

impl Tactics {
    /// Forgets everything but the learnt biases, as between rounds.
    pub fn reset(&mut self) {
        *self = Self { attack_bias: std::mem::take(&mut self.attack_bias), ..Self::default() };
    }

    /// Chooses a new intent if one is due, and returns this frame's steering.
    pub fn decide(&mut self, obs: &Observation, rng: &mut Rng) -> Steering {
        let Some(foe) = Foe::nearest(obs) else {
            let objective = objectives::best(obs, None).map(|objective| objective.spot);
            let spot = hazards::escape(obs, Vec3::ZERO).or(objective);
            return spot.map(|spot| go_to(spot, obs)).unwrap_or_default();
        };
        self.track_results(obs);
        if obs.me.holding().is_some() {
            // The stick aims the throw.
            return Steering::toward(ground::nearest_edge(obs).unwrap_or(obs.me.facing()));
        }
        if let Some((intent, duration)) = self.next_intent(&foe, obs, rng) {
            self.intent = intent;
            self.intent_age = 0;
            self.intent_duration = duration;
        }
        let steering = self.steering(&foe, obs);
        self.intent_age += 1;
        steering
    }

    /// A new intent and its duration in frames, or `None` to keep the current one.
    fn next_intent(
        &mut self,
        foe: &Foe,
        obs: &Observation,
        rng: &mut Rng,
    ) -> Option<(Intent, i32)> {
        use Intent::{Approach, GoTo, Guard, Jump, Run};

        let foe_starts_attack =
            matches!(foe.seen.action(), Action::Attack(_)) && foe.seen.action_frame() == 0;
        let is_interruptible = self.intent_age > 1
            && matches!(self.intent, Approach | GoTo(_) | Run(_) | Guard | Jump(_));
        let is_due =
            self.intent_age >= self.intent_duration || foe_starts_attack && is_interruptible;
        let is_nearly_free = obs.me.frames_until_free(obs.my_data) <= BUFFER_FRAMES;
        let was_just_hit = obs.me.action().is_stunned() && obs.me.hitstop().is_running();
        match obs.me.action() {
            Action::Held => break_grab(foe, obs, rng),
            _ if is_due && is_nearly_free => {
                Some(self.reflex(foe, obs, rng).unwrap_or_else(|| self.best_intent(foe, obs, rng)))
            }
            Action::Attack(move_id) if is_due => self.follow_up(move_id, foe, obs, rng),
            _ if was_just_hit && self.intent != Guard => Some((Intent::Wait, 0)),
            _ => None,
        }
    }

    /// An intent that takes priority over scoring the candidates.
    fn reflex(&self, foe: &Foe, obs: &Observation, rng: &mut Rng) -> Option<(Intent, i32)> {
        if !obs.me.is_grounded() {
            return None;
        }
        if let Some(safe_spot) = hazards::escape(obs, foe.direction) {
            return Some((Intent::GoTo(safe_spot), RUN_FRAMES));
        }
        // A bot that is running up to a jump would slide off the edge if it did anything else.
        let ahead = obs.me.position() + obs.me.velocity().flat() * fixed_seconds(RUN_FRAMES);
        if ground::below(obs, ahead).is_none() {
            let has_destination = matches!(self.intent, Intent::GoTo(_));
            return Some((if has_destination { self.intent } else { Intent::Approach }, 1));
        }
        if chance(rng, obs.skill.idle_percent) {
            return Some((Intent::Wait, rng.i32(MIN_IDLE_FRAMES..obs.skill.max_idle_frames)));
        }
        // Two bots that jump a gap at each other swap sides for ever, unless one of them stays.
        let is_swapping =
            self.frames_since_hit > STALEMATE_FRAMES && foe.is_rushing() && !foe.seen.is_grounded();
        if is_swapping && chance(rng, STAND_GROUND_PERCENT) {
            return Some((Intent::Wait, STAND_GROUND_FRAMES));
        }
        None
    }

    /// The candidate with the highest score: its expected payoff, plus its bonus, plus noise.
    fn best_intent(&mut self, foe: &Foe, obs: &Observation, rng: &mut Rng) -> (Intent, i32) {
        let evaluator = Evaluator::new(obs, foe);
        let predictions = prediction::predict(foe, obs, rng);
        let incoming = projectiles::next_incoming(obs);
        let history = FightHistory {
            frames_since_hit: self.frames_since_hit,
            is_leading: health_lead(obs) > 0.0,
            attack_bias: &self.attack_bias,
        };
        let mut best_score = f32::MIN;
        let mut best = (Intent::Wait, 0.0);
        for candidate in candidates::list(foe, obs, &evaluator, &predictions, &history, rng) {
            let mut payoff = evaluator.mean_payoff(candidate.action, &predictions);
            if let Some(incoming) = &incoming {
                payoff -= evaluator.damage_from(incoming, candidate.action);
            }
            let score = payoff + candidate.bonus + obs.skill.noise * rng.f32();
            if score > best_score {
                best_score = score;
                best = (candidate.intent, payoff);
            }
        }

        let (intent, payoff) = best;
        let duration = match intent {
            Intent::Attack(command) => {
                self.await_result(command, payoff, obs);
                obs.my_moveset().commands[command].hold_frames.max(TAP_FRAMES)
            }
            Intent::Guard => GUARD_FRAMES / 2,
            Intent::Jump(_) | Intent::Dodge(_) => PRESS_FRAMES,
            _ => RUN_FRAMES,
        };
        (intent, i32::from(obs.me.frames_until_free(obs.my_data)) + duration)
    }

    /// The press for a chain or cancel of the bot's current move, if one opens on the next frame.
    fn follow_up(
        &self,
        move_id: MoveId,
        foe: &Foe,
        obs: &Observation,
        rng: &mut Rng,
    ) -> Option<(Intent, i32)> {
        let attack = &obs.my_data[move_id];
        let next_frame = obs.me.action_frame() + 1;
        let chain_button = match self.intent {
            Intent::Attack(command) => obs.my_moveset().commands[command].button,
            Intent::Press(button, _) => button,
            _ => return None,
        };
        let wrong_stance =
            if obs.me.is_grounded() { Condition::InAir } else { Condition::Grounded };
        let reaches = |id: MoveId| obs.my_moveset().profiles[id.index()].range() > foe.distance;
        let press_for = |branch: &Branch| {
            let opens =
                branch.frames_in(attack).0 == next_frame && !branch.when.contains(&wrong_stance);
            let may_hit = self.has_connected
                || attack.is_harmless() && obs.my_data.find_move(&branch.to).is_some_and(reaches);
            let stick = branch.stick_direction().unwrap_or(StickDirection::Toward);
            if opens && may_hit { Some(Intent::Press(branch.press()?, stick)) } else { None }
        };
        let mut presses: Vec<_> = attack.next.iter().filter_map(press_for).collect();
        let starts_recovery = next_frame == attack.startup + attack.active;
        if attack.chain.is_some() && self.has_connected && starts_recovery {
            presses.push(Intent::Press(chain_button, StickDirection::Toward));
        }
        // A number is drawn even if there is no press. Skipping the draw would change every seeded
        // match.
        let press = *presses.get(rng.u32(0..presses.len().max(1) as u32) as usize)?;
        let takes_it = !obs.me.hitstop().is_running() && chance(rng, obs.skill.follow_up_percent);
        takes_it.then_some((press, PRESS_FRAMES))
    }

    /// What the current intent asks of `locomotion` on this frame.
    fn steering(&self, foe: &Foe, obs: &Observation) -> Steering {
        let age = self.intent_age;
        let turned = |degrees| foe.direction.turned(Fx::int(degrees));
        let heading_for = |stick| match stick {
            StickDirection::Still => Vec3::ZERO,
            StickDirection::Toward => foe.direction,
            StickDirection::Aside => turned(90),
            StickDirection::Away => -foe.direction,
        };
        let with_button = |heading, button| Steering { button, ..Steering::toward(heading) };
        match self.intent {
            Intent::Wait => Steering::default(),
            Intent::Approach => Steering { goal: foe.ground, ..Steering::toward(foe.direction) },
            Intent::GoTo(spot) => go_to(spot, obs),
            Intent::Run(degrees) => Steering::toward(turned(degrees)),
            Intent::Jump(degrees) => {
                Steering { jumps: age <= 1, ..Steering::toward(turned(degrees)) }
            }
            Intent::Dodge(degrees) => {
                with_button(turned(degrees), (age == 1).then_some(Button::Dodge))
            }
            Intent::Guard => with_button(foe.direction, Some(Button::Guard)),
            Intent::Attack(command) => {
                let command = &obs.my_moveset().commands[command];
                let has_begun = matches!(obs.me.action(), Action::Attack(_))
                    && obs.me.action_frame() < age as u16;
                let heading = if has_begun { foe.direction } else { heading_for(command.stick) };
                with_button(heading, (age < command.hold_frames).then_some(command.button))
            }
            Intent::Press(button, stick) => {
                let is_over = age >= self.intent_duration;
                let heading = if is_over { foe.direction } else { heading_for(stick) };
                with_button(heading, (age == 0).then_some(button))
            }
        }
    }

    /// Notes an attack that is about to start, so that `track_results` can learn from it.
    fn await_result(&mut self, command: usize, expected_payoff: f32, obs: &Observation) {
        let profile = &obs.my_moveset().commands[command].profile;
        let start = obs.seen.frame() + obs.reaction as u32;
        let after = if profile.hits.is_empty() { SETUP_RESULT_FRAMES } else { HIT_RESULT_FRAMES };
        let frames = start..start + profile.duration as u32 + after;
        let attack = PendingAttack { command, expected_payoff, frames, lead_at_start: 0.0 };
        self.pending_attacks.push_back(attack);
    }

    /// Notes who has been hit, and learns from each attack whose result has been seen.
    fn track_results(&mut self, obs: &Observation) {
        let is_anyone_hurt =
            obs.setup.seats().any(|seat| obs.seen.fighter(seat).action() == Action::Hurt);
        self.frames_since_hit =
            if is_anyone_hurt { 0 } else { self.frames_since_hit.saturating_add(1) };
        let is_in_move = matches!(obs.me.action(), Action::Attack(_)) && obs.me.action_frame() > 0;
        self.has_connected = is_in_move && (self.has_connected || obs.me.hitstop().is_running());

        self.attack_bias.resize(obs.my_moveset().commands.len(), 0.0);
        for bias in &mut self.attack_bias {
            *bias *= BIAS_DECAY;
        }
        let frame = obs.seen.frame();
        let lead = health_lead(obs);
        for attack in &mut self.pending_attacks {
            if frame <= attack.frames.start {
                attack.lead_at_start = lead;
            }
        }
        while let Some(attack) = self.pending_attacks.pop_front_if(|it| it.frames.end <= frame) {
            let error = lead - attack.lead_at_start - attack.expected_payoff;
            let bias = &mut self.attack_bias[attack.command];
            *bias += (error - *bias) * obs.skill.learning_rate;
        }
    }
}

fn go_to(spot: Vec3, obs: &Observation) -> Steering {
    Steering { goal: Some(spot), ..Steering::toward(arrive(spot - obs.me.position())) }
}

/// How much more health the bot's foes have lost than the bot has, as far as it has seen.
fn health_lead(obs: &Observation) -> f32 {
    let lost = |seat| {
        f32::from(obs.setup.fighter(seat).health) - f32::from(obs.seen.fighter(seat).health())
    };
    let foes = obs.setup.seats().filter(|seat| obs.is_foe(*seat));
    foes.map(lost).sum::<f32>() - lost(obs.seat)
}

/// A grab is too quick to break on reaction, so the bot breaks it as often as it expects one.
fn break_grab(foe: &Foe, obs: &Observation, rng: &mut Rng) -> Option<(Intent, i32)> {
    if obs.me.action_frame() != GRAB_BREAK_FRAME {
        return None;
    }
    let profiles = &obs.movesets[foe.seat.index()].profiles;
    let grab_share = obs.habits[foe.seat.index()].recent_share(|choice| match choice {
        Choice::Attack(id) => profiles[id.index()].hits.iter().any(|hit| hit.kind == HitKind::Grab),
        _ => false,
    });
    let breaks = rng.f32() < grab_share * obs.skill.grab_break_share;
    let press = Intent::Press(Button::Grab, StickDirection::Still);
    Some((if breaks { press } else { Intent::Wait }, TAP_FRAMES))
}
