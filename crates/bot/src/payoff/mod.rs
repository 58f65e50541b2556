//! The payoff of one action of the bot's against one action of the foe's, in health won or lost.
//!
//! The exchange is estimated from frame data, along the line between the two fighters. This is an
//! approximation of the rules of combat, and does not run them. Attacks are scored here, and all
//! other actions in `defence`.

mod defence;
mod forecast;

use coyote_core::Action;

use crate::foe::Foe;
use crate::hit_ranges::{HitKind, HitRange};
use crate::moveset::{Defence, MoveProfile};
use crate::prediction::{FoeAction, Prediction};
use crate::projectiles::Incoming;
use crate::{Observation, float, seconds};
use forecast::ExpectedHit;

/// How long the bot runs or waits before it decides again.
pub(crate) const RUN_FRAMES: i32 = 5;
/// How long a guard is assumed to last. The bot decides again halfway through.
pub(crate) const GUARD_FRAMES: i32 = 12;
/// How long a run or guard goes on having effect after it ends.
const STOP_FRAMES: i32 = 4;
/// The frames that the bot needs between deciding on an action and that taking effect.
const INPUT_FRAMES: i32 = 2;
/// The reaction time that is assumed of the foe.
const FOE_REACTION_FRAMES: i32 = 17;
/// The bot assumes that its own attacks reach this much less, and the foe's this much more.
const RANGE_MARGIN: f32 = 0.12;
/// The cost of an attack or guard that achieves nothing.
const WASTE_COST: f32 = 0.3;

/// An action of the bot's, as the evaluator models it. A run, jump or dodge has the share of its
/// speed that is toward the foe, which is negative for a retreat.
#[derive(Clone, Copy)]
pub(crate) enum MyAction<'a> {
    Attack(&'a MoveProfile),
    Guard,
    Run(f32),
    Jump(f32),
    Dodge(f32),
}

/// A fighter's fastest ground attack other than a grab, with which it punishes mistakes.
struct Punish {
    startup: i32,
    range: f32,
    value: f32,
}

impl Punish {
    const NONE: Self = Self { startup: i32::MAX / 2, range: 0.0, value: 0.0 };

    fn fastest<'a>(attacks: impl Iterator<Item = &'a MoveProfile>) -> Self {
        let punishes = attacks.filter_map(|profile| {
            let hit = profile.hits.first().filter(|hit| hit.kind != HitKind::Grab)?;
            let startup = hit.frame + INPUT_FRAMES;
            Some(Self { startup, range: profile.range(), value: profile.value })
        });
        punishes.min_by_key(|punish| punish.startup).unwrap_or(Self::NONE)
    }
}

/// Scores the bot's actions for one decision. Throughout, `mine` is the bot's action and `theirs`
/// is the foe's, and a `threat` is the foe's hit on the bot.
pub(crate) struct Evaluator<'a> {
    obs: &'a Observation<'a>,
    foe: &'a Foe<'a>,
    /// The time from which the bot can act, and so at which `mine` starts.
    free_at: i32,
    gravity: f32,
    my_punish: Punish,
    foe_punish: Punish,
}

impl<'a> Evaluator<'a> {
    pub fn new(obs: &'a Observation<'a>, foe: &'a Foe<'a>) -> Self {
        Self {
            obs,
            foe,
            free_at: obs.me.frames_until_free(obs.my_data).into(),
            gravity: obs.gravity(),
            my_punish: Punish::fastest(obs.my_moveset().ground_attacks()),
            foe_punish: Punish::fastest(obs.movesets[foe.seat.index()].ground_attacks()),
        }
    }

    /// The mean payoff of `mine` over those of `predictions` that are still possible.
    pub fn mean_payoff(&self, mine: MyAction, predictions: &[Prediction]) -> f32 {
        let mut sum = 0.0;
        let mut count = 0;
        for prediction in predictions {
            if let Some(payoff) = self.payoff(mine, self.action_met(mine, prediction)) {
                sum += payoff;
                count += 1;
            }
        }
        sum / count.max(1) as f32
    }

    /// The damage that the bot takes from a projectile or summon if it does `mine`.
    pub fn damage_from(&self, incoming: &Incoming, mine: MyAction) -> f32 {
        let frame = incoming.time - self.free_at;
        let clearance = if incoming.kind == HitKind::Low { 0.0 } else { incoming.clearance };
        let is_safe = match mine {
            MyAction::Attack(it) => frame > it.duration || it.defence_on(frame).is_some(),
            MyAction::Guard => frame > GUARD_FRAMES || incoming.kind == HitKind::Mid,
            MyAction::Run(_) => frame > RUN_FRAMES + INPUT_FRAMES,
            MyAction::Jump(_) => self.my_height(mine, incoming.time) > clearance,
            MyAction::Dodge(_) => self.dodge_avoids(incoming.time),
        };
        if is_safe { 0.0 } else { incoming.damage }
    }

    /// The first action of `prediction` that `mine` interacts with.
    fn action_met<'p>(&self, mine: MyAction, prediction: &Prediction<'p>) -> FoeAction<'p> {
        let is_met = |&(theirs, end): &(FoeAction, i32)| match mine {
            _ if self.foe_hit(mine, theirs).is_some() => true,
            MyAction::Attack(it) => self.my_hit(it, theirs).is_some_and(|hit| hit.time <= end),
            _ => {
                !matches!(theirs, FoeAction::Guard { .. }) && end > self.free_at + GUARD_FRAMES / 2
            }
        };
        let lead_in = prediction.lead_in.into_iter().flatten().find(is_met);
        lead_in.map_or(prediction.main, |(theirs, _)| theirs)
    }

    /// Returns `None` if `theirs` is ruled out, since it would already have hit the bot.
    fn payoff(&self, mine: MyAction, theirs: FoeAction) -> Option<f32> {
        let threat = self.foe_hit(mine, theirs);
        // Time -1 is the frame that was just played. An earlier hit would show on the bot by now.
        if threat.is_some_and(|threat| threat.time < -1) {
            return None;
        }
        Some(match mine {
            MyAction::Attack(profile) => self.attack(profile, theirs, threat),
            MyAction::Guard => self.guard(theirs, threat),
            MyAction::Run(_) => self.run(mine, theirs, threat),
            MyAction::Jump(_) => self.jump(mine, theirs, threat),
            MyAction::Dodge(_) => self.dodge(mine, theirs, threat),
        })
    }

    fn attack(&self, profile: &MoveProfile, theirs: FoeAction, threat: Option<ExpectedHit>) -> f32 {
        /// A hit that gains this share of its value is clean, and so interrupts the foe.
        const CLEAN_HIT_SHARE: f32 = 0.99;
        /// A counterattack seldom reaches a foe who attacked from afar.
        const RANGED_COUNTER_CHANCE: f32 = 0.1;

        let repeats = self.obs.me.repeats_of(Action::Attack(profile.move_id));
        let staling = self.obs.tuning().repeats.map_or(0.0, |rule| float(rule.move_loss));
        let value = profile.value * (1.0 - staling * f32::from(repeats));
        let hit = self.my_hit(profile, theirs);
        let gain = match hit {
            Some(hit) => self.hit_payoff(profile, theirs, ExpectedHit { value, ..hit }),
            None => -self.whiff_cost(profile, theirs),
        };
        let Some(threat) = threat.filter(|it| it.time < self.free_at + profile.duration) else {
            return gain;
        };
        let is_unstopped_first = hit
            .is_some_and(|hit| hit.time < threat.time && self.foe_defence(theirs, hit).is_none());
        if is_unstopped_first && gain >= value * CLEAN_HIT_SHARE {
            return gain;
        }
        let frame = threat.time - self.free_at;
        let HitRange { kind, damage, is_ranged, .. } = threat.range;
        match (profile.defence_on(frame), kind) {
            (Some(Defence::Invulnerable), _) => gain.max(0.0),
            (_, HitKind::Grab) if profile.beats_grabs_on(frame) => gain,
            (_, HitKind::Grab) if hit.is_some_and(|hit| hit.range.kind == HitKind::Grab) => 0.0,
            (Some(Defence::Shield), HitKind::Mid) => 0.0,
            (Some(Defence::Counter(it)), HitKind::Mid) if is_ranged => it * RANGED_COUNTER_CHANCE,
            (Some(Defence::Counter(counterattack)), HitKind::Mid) => counterattack,
            (Some(Defence::Armour(limit)), HitKind::Mid | HitKind::Low) if damage <= limit => {
                gain - f32::from(damage)
            }
            // The two attacks trade.
            _ if hit.is_some_and(|hit| hit.time <= threat.time) => gain.max(0.0) - threat.value,
            _ => -threat.value,
        }
    }

    /// The defence of the foe's move that stops the bot's `hit`.
    fn foe_defence(&self, theirs: FoeAction, hit: ExpectedHit) -> Option<Defence> {
        let FoeAction::Attack { profile, start } = theirs else { return None };
        profile.defence_on(hit.time - start).filter(|defence| match (defence, hit.range.kind) {
            (Defence::Invulnerable, _) => true,
            (_, HitKind::Grab) => false,
            (Defence::Armour(limit), _) => hit.range.damage <= *limit,
            (_, kind) => kind == HitKind::Mid,
        })
    }

    /// The expected cost of an attack that leaves the foe unhurt, and perhaps able to punish it.
    fn whiff_cost(&self, profile: &MoveProfile, theirs: FoeAction) -> f32 {
        const FOE_RANGE: f32 = 2.0;
        const FOE_STARTUP: f32 = 6.0;
        const FOE_FRAMES_PER_METRE: f32 = 10.0;
        const PUNISH_CHANCE: f32 = 0.6;

        let gap = (self.foe.distance - profile.travel - FOE_RANGE).max(0.0);
        let reacts_at = self.foe_free_at(theirs).unwrap_or(0).max(FOE_REACTION_FRAMES);
        let hits_at = reacts_at as f32 + FOE_STARTUP + gap * FOE_FRAMES_PER_METRE;
        let is_punishable = hits_at < profile.duration as f32;
        WASTE_COST + if is_punishable { self.foe_punish.value * PUNISH_CHANCE } else { 0.0 }
    }

    /// The payoff of the bot's `hit` reaching the foe, who may be defending.
    fn hit_payoff(&self, profile: &MoveProfile, theirs: FoeAction, hit: ExpectedHit) -> f32 {
        /// The share of a guarded hit's value that wearing down the guard is worth.
        const GUARDED_SHARE: f32 = 0.1;
        /// The chance of catching the end of a dodge that has only been predicted.
        const DODGE_CATCH_CHANCE: f32 = 0.2;

        let ExpectedHit { time, range, value } = hit;
        let stopped =
            if range.is_ranged { 0.0 } else { -self.whiff_cost(profile, FoeAction::Idle) };
        match self.foe_defence(theirs, hit) {
            Some(Defence::Counter(counterattack)) if !range.is_ranged => return -counterattack,
            Some(Defence::Armour(_)) => return f32::from(range.damage),
            Some(_) => return stopped,
            None => {}
        }
        let is_grab = range.kind == HitKind::Grab;
        let is_busy = self.foe_free_at(theirs).is_some_and(|end| time <= end);
        let dodge_iframes = 0..=i32::from(self.foe.data.dodge.invulnerable.1);
        match theirs {
            FoeAction::Attack { profile, start }
                if is_grab && profile.beats_grabs_on(time - start) =>
            {
                stopped
            }
            FoeAction::Attack { start, .. }
                if is_busy && start < self.free_at + FOE_REACTION_FRAMES =>
            {
                value
            }
            FoeAction::Stunned { .. } if is_busy && is_grab => stopped,
            FoeAction::Guard { start } if start <= time && range.kind == HitKind::Mid => {
                stopped + value * GUARDED_SHARE
            }
            FoeAction::Dodge { start } if dodge_iframes.contains(&(time - start)) => stopped,
            FoeAction::Dodge { start } if start <= time && start >= -self.obs.reaction => {
                value * DODGE_CATCH_CHANCE + stopped
            }
            FoeAction::Stunned { .. } | FoeAction::Dodge { .. } if is_busy => value,
            _ => {
                let chance = self.hit_chance(theirs, hit);
                value * chance + stopped * (1.0 - chance)
            }
        }
    }

    /// The chance that `hit` lands on a foe who is free to avoid it.
    fn hit_chance(&self, theirs: FoeAction, hit: ExpectedHit) -> f32 {
        const NARROW_HALF_WIDTH: f32 = 0.6;
        const WIDE_HALF_WIDTH: f32 = 1.2;
        const IF_SIDESTEPPING: f32 = 0.2;
        const IF_ALERT: f32 = 0.45;
        const IF_UNAWARE: f32 = 0.9;

        let half_width = if hit.range.is_narrow { NARROW_HALF_WIDTH } else { WIDE_HALF_WIDTH };
        if self.foe.lateral_speed * seconds(hit.range.frame) > half_width {
            IF_SIDESTEPPING
        } else if hit.range.frame > FOE_REACTION_FRAMES || self.foe_free_at(theirs).is_some() {
            IF_ALERT
        } else {
            IF_UNAWARE
        }
    }
}
