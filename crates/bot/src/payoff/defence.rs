//! The payoffs of guarding, running, jumping and dodging. Each is the damage that the bot takes, or
//! else the punish that it gets on a foe whose attack failed.

use coyote_core::Action;
use coyote_mechanics::Fx;

use super::forecast::ExpectedHit;
use super::{
    Evaluator, GUARD_FRAMES, INPUT_FRAMES, MyAction, RANGE_MARGIN, RUN_FRAMES, STOP_FRAMES,
    WASTE_COST,
};
use crate::hit_ranges::{HitKind, HitRange};
use crate::moveset::MoveProfile;
use crate::prediction::FoeAction;
use crate::{float, seconds};

/// The chance that a punish succeeds after each way of avoiding an attack.
const PUNISH_AFTER_PARRY: f32 = 0.9;
const PUNISH_AFTER_GUARD: f32 = 0.8;
const PUNISH_AFTER_JUMP: f32 = 0.8;
const PUNISH_AFTER_RUN: f32 = 0.75;
const PUNISH_AFTER_DODGE: f32 = 0.7;
const PUNISH_ON_REACTION: f32 = 0.5;
/// The chance of being hit by an attack that comes after a run is over, and by a low attack that
/// the bot sees coming and cannot jump.
const LATE_HIT_CHANCE: f32 = 0.3;
const UNJUMPABLE_LOW_CHANCE: f32 = 0.5;
const RANGED_PARRY_VALUE: f32 = 1.0;
/// What a hit costs, as a multiple of itself, when it breaks the guard and when it only wears it.
const GUARD_BREAK_FACTOR: f32 = 1.5;
const GUARD_WEAR_FACTOR: f32 = 0.1;
const JUMP_COST: f32 = 1.0;
const DODGE_COST: f32 = 1.5;
/// The frames of a jump on which an air attack is tried, from the way up to the way down, and how
/// many of its hit ranges are checked.
const AIR_ATTACK_DELAYS: [i32; 4] = [2, 10, 18, 26];
const AIR_ATTACK_RANGES: usize = 8;
const MIN_RUN_SPEED: f32 = 0.1;

impl Evaluator<'_> {
    pub(super) fn guard(&self, theirs: FoeAction, threat: Option<ExpectedHit>) -> f32 {
        let rules = &self.obs.tuning().guard;
        let Some(threat) = threat else { return -WASTE_COST };
        let frame = threat.time - self.free_at;
        let is_guardable = threat.range.kind == HitKind::Mid;
        let is_after_guard = frame > GUARD_FRAMES + STOP_FRAMES;
        let can_react = self.sees_in_time(theirs, threat) && frame > GUARD_FRAMES / 2 + 1;
        let is_parry =
            frame < i32::from(rules.parry_frames) && self.obs.me.action() != Action::Guard;
        let damage = f32::from(threat.range.damage);
        if can_react && (!is_guardable || is_after_guard) {
            self.reaction_payoff(threat) - WASTE_COST
        } else if is_after_guard {
            -WASTE_COST
        } else if !is_guardable || frame < 0 {
            -threat.value
        } else if is_parry && threat.range.is_ranged {
            RANGED_PARRY_VALUE
        } else if is_parry {
            self.my_punish.value * PUNISH_AFTER_PARRY
        } else if float(self.obs.me.guard()) <= damage {
            -threat.value * GUARD_BREAK_FACTOR
        } else {
            let stun_ends = threat.time + i32::from(rules.stun) + 1;
            self.punish_value(MyAction::Guard, theirs, stun_ends) * PUNISH_AFTER_GUARD
                - damage * GUARD_WEAR_FACTOR
        }
    }

    pub(super) fn run(
        &self,
        mine: MyAction,
        theirs: FoeAction,
        threat: Option<ExpectedHit>,
    ) -> f32 {
        let end = self.free_at + RUN_FRAMES;
        let Some(threat) = threat else {
            // A punish can start only once the bot has seen the attack, and that has missed.
            let missed_at = match theirs {
                FoeAction::Attack { profile, start } => {
                    let startup = profile.hits.first().map_or(0, |hit| hit.frame);
                    start + startup.max(self.obs.reaction + 1)
                }
                _ => 0,
            };
            return self.punish_value(mine, theirs, missed_at.max(end)) * PUNISH_AFTER_RUN;
        };
        if threat.time > end + INPUT_FRAMES && self.sees_in_time(theirs, threat) {
            self.reaction_payoff(threat)
        } else if threat.time > end + STOP_FRAMES {
            -threat.value * LATE_HIT_CHANCE
        } else {
            -threat.value
        }
    }

    pub(super) fn jump(
        &self,
        mine: MyAction,
        theirs: FoeAction,
        threat: Option<ExpectedHit>,
    ) -> f32 {
        if let Some(threat) = threat {
            return -threat.value;
        }
        if self.foe_hit(MyAction::Guard, theirs).is_none() {
            // Standing still would have been safe too, so there is nothing to jump over.
            return -JUMP_COST;
        }
        let punishes = |profile: &MoveProfile, start: i32| {
            profile.hits.iter().take(AIR_ATTACK_RANGES).any(|range| {
                let time = start + range.frame;
                let my_height = self.my_height(mine, if profile.dives { start } else { time });
                let height = self.foe_height(theirs, time) - my_height;
                self.foe_free_at(theirs).is_some_and(|end| time < end)
                    && range.contains(self.distance(mine, theirs, time), height)
            })
        };
        let commands = self.obs.my_moveset().commands.iter();
        commands
            .filter(|command| command.in_air && command.is_available(self.obs))
            .map(|command| &command.profile)
            .filter(|it| AIR_ATTACK_DELAYS.iter().any(|delay| punishes(it, self.free_at + delay)))
            .map(|profile| profile.value * PUNISH_AFTER_JUMP)
            .fold(0.0, f32::max)
    }

    pub(super) fn dodge(
        &self,
        mine: MyAction,
        theirs: FoeAction,
        threat: Option<ExpectedHit>,
    ) -> f32 {
        let lag_per_repeat = self.obs.tuning().repeats.map_or(0, |rule| rule.dodge_lag);
        let lag = lag_per_repeat * self.obs.me.repeats_of(Action::Dodge);
        let end = self.free_at + i32::from(self.obs.my_data.dodge.frames) + i32::from(lag);
        match threat {
            Some(threat) if threat.time <= end => -threat.value,
            _ => self.punish_value(mine, theirs, end) * PUNISH_AFTER_DODGE - DODGE_COST,
        }
    }

    /// The value of the bot's punish if, by running in from `time`, it hits before the foe is free.
    fn punish_value(&self, mine: MyAction, theirs: FoeAction, time: i32) -> f32 {
        let punish = &self.my_punish;
        let travel =
            if let FoeAction::Attack { profile, .. } = theirs { profile.travel } else { 0.0 };
        let gap =
            (self.distance(mine, theirs, time) - travel - punish.range + RANGE_MARGIN).max(0.0);
        let run_frames = gap / float(self.obs.my_data.run_speed).max(MIN_RUN_SPEED) / seconds(1);
        let hits_at = time as f32 + run_frames + punish.startup as f32;
        let is_in_time = self.foe_free_at(theirs).is_some_and(|end| hits_at < end as f32);
        if is_in_time { punish.value } else { 0.0 }
    }

    /// Whether the bot will see the foe's attack early enough to answer its hit.
    fn sees_in_time(&self, theirs: FoeAction, threat: ExpectedHit) -> bool {
        let FoeAction::Attack { start, .. } = theirs else { return false };
        start + self.obs.reaction + INPUT_FRAMES <= threat.time
    }

    /// The payoff of answering `threat` on reaction, in a later decision.
    fn reaction_payoff(&self, threat: ExpectedHit) -> f32 {
        let HitRange { kind, is_ranged, .. } = threat.range;
        if kind == HitKind::Low && self.obs.my_data.jump_speed == Fx::ZERO {
            -threat.value * UNJUMPABLE_LOW_CHANCE
        } else if is_ranged {
            0.0
        } else {
            self.my_punish.value * PUNISH_ON_REACTION
        }
    }
}
