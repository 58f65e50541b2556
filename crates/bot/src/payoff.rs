//! What one act of the bot's is worth against one of the foe's, in health won or lost.
//!
//! `forecast` says what would happen. This only weighs it: how likely the foe is to stand for a hit,
//! and who would then get a punish.

use coyote_core::{Action, Outcome};
use coyote_mechanics::Fx;

use crate::foe::Foe;
use crate::forecast::{Act, ExpectedHit};
use crate::moveset::STAND;
use crate::plan::{GUARD_FRAMES, Intent, RUN_FRAMES, STOP_FRAMES};
use crate::prediction::Prediction;
use crate::{Observation, float, seconds};

/// The frames that the bot needs between deciding on an action and that taking effect.
const INPUT_FRAMES: i32 = 2;
const FOE_REACTION_FRAMES: i32 = 17;
/// The cost of an attack or guard that achieves nothing, and of a jump or a dodge.
const WASTE_COST: f32 = 0.3;
const JUMP_COST: f32 = 1.0;
const DODGE_COST: f32 = 2.0;
/// The chance of a punish that there is time for: the bot's, the foe's, and the bot's on an attack
/// that it has yet to answer.
pub(crate) const PUNISH_CHANCE: f32 = 0.78;
const FOE_PUNISH_CHANCE: f32 = 0.35;
const REACTION_PUNISH_CHANCE: f32 = 0.5;
/// The chance that a low attack which it sees coming hits a fighter that cannot jump.
const UNJUMPABLE_CHANCE: f32 = 0.5;
/// What a guarded hit is worth, as a share of itself: if it wears the guard, and if it breaks it.
const GUARD_WEAR_SHARE: f32 = 0.1;
const GUARD_BREAK_SHARE: f32 = 1.5;
/// The frames of a jump on which an air attack is tried, from the way up to the way down.
const AIR_ATTACK_DELAYS: [i32; 4] = [2, 10, 18, 26];

/// One act of the bot's, against one of the foe's. A `threat` is the foe's hit on the bot.
struct Exchange<'a> {
    obs: &'a Observation<'a>,
    foe: &'a Foe<'a>,
    mine: &'a Act<'a>,
    theirs: &'a Act<'a>,
}

/// The payoff of `mine` against the first part of `prediction` that it meets. It is `None` if the
/// prediction is ruled out, since it would already have hit the bot.
pub(crate) fn of(
    intent: Intent,
    mine: &Act,
    prediction: &Prediction,
    foe: &Foe,
    obs: &Observation,
) -> Option<f32> {
    let (theirs, hit, threat) = prediction.parts().find_map(|(theirs, end)| {
        let (hit, threat) = (mine.first_hit(theirs, foe, obs), theirs.first_hit(mine, foe, obs));
        let is_outlasted = theirs.free_at.is_some() && *end > mine.start + GUARD_FRAMES / 2;
        let is_met = hit.map_or(mine.profile.hits.is_empty() && is_outlasted, |it| it.time <= *end);
        (is_met || threat.is_some() || *end == i32::MAX).then_some((theirs, hit, threat))
    })?;
    let exchange = Exchange { obs, foe, mine, theirs };
    Some(match (mine.free_at, threat, intent) {
        // Time -1 is the frame that was just played. An earlier hit would show on the bot by now.
        (_, Some(threat), _) if threat.time < -1 => return None,
        (Some(end), ..) => exchange.commitment(hit, threat.filter(|it| it.time < end)),
        (_, Some(_), Intent::Jump(_)) => -theirs.profile.value,
        (_, Some(threat), _) => exchange.threatened(intent == Intent::Guard, threat),
        (.., Intent::Guard) => -WASTE_COST,
        (.., Intent::Jump(_)) => exchange.jump(),
        _ => {
            // A punish can start only once the bot has seen the attack, and that has missed.
            let startup = theirs.profile.hits.first().map_or(0, |hit| hit.frame);
            let missed_at = theirs.start + startup.max(obs.reaction + 1);
            exchange.punish(missed_at.max(mine.start + RUN_FRAMES), theirs.free_at)
        }
    })
}

impl Exchange<'_> {
    /// The payoff of a move or a dodge.
    fn commitment(&self, hit: Option<ExpectedHit>, threat: Option<ExpectedHit>) -> f32 {
        let Self { obs, mine, theirs, .. } = *self;
        let repeats = f32::from(obs.me.repeats_of(mine.profile.before(1).action()));
        let staling = obs.tuning().repeats.map_or(0.0, |rule| float(rule.move_loss));
        let value = mine.profile.value * (1.0 - staling * repeats);
        let punish = || self.punish(mine.start + mine.profile.duration, theirs.free_at);
        let gain = match hit {
            Some(hit) => self.hit_payoff(hit, value),
            None if !mine.profile.hits.is_empty() => -self.whiff_cost(theirs.free_at),
            None if mine.profile.moves.is_empty() => punish() - DODGE_COST * (1.0 + repeats),
            None => punish() - self.whiff_cost(theirs.free_at),
        };
        let Some(ExpectedHit { time, meeting }) = threat else { return gain };
        let stops = |it: ExpectedHit| it.time < time && it.meeting.outcome != Outcome::Armoured;
        match meeting.outcome {
            _ if hit.is_some_and(stops) && gain >= value => gain,
            Outcome::Guarded | Outcome::Parried => 0.0,
            // An answer seldom reaches a foe who attacked from afar.
            Outcome::Countered if theirs.profile.is_ranged() => meeting.answer * GUARD_WEAR_SHARE,
            Outcome::Countered => meeting.answer,
            Outcome::Armoured => gain - meeting.damage,
            _ if hit.is_some_and(|hit| hit.time <= time) => gain.max(0.0) - theirs.profile.value,
            _ => -theirs.profile.value,
        }
    }

    /// The payoff of a run or a guard that a threat would reach.
    fn threatened(&self, guards: bool, ExpectedHit { time, meeting }: ExpectedHit) -> f32 {
        let Self { obs, mine, theirs, .. } = *self;
        let (frame, value) = (time - mine.start, theirs.profile.value);
        let is_stopped = matches!(meeting.outcome, Outcome::Guarded | Outcome::Parried);
        let is_late = frame > STOP_FRAMES + if guards { GUARD_FRAMES } else { RUN_FRAMES };
        let is_seen = theirs.start + obs.reaction + INPUT_FRAMES <= time;
        if is_seen && frame > RUN_FRAMES + INPUT_FRAMES && (!is_stopped || is_late) {
            let in_air = |sides| obs.sandbox.borrow_mut().meet(sides, 0, true);
            let stand = obs.act(STAND).profile;
            if obs.my_data.jump_speed == Fx::ZERO && in_air([theirs.profile, stand]).is_none() {
                return -value * UNJUMPABLE_CHANCE;
            }
            let frames = if theirs.profile.is_ranged() { 0 } else { GUARD_FRAMES };
            let punish = obs.my_moveset().punish(0.0, frames, 0.0) * REACTION_PUNISH_CHANCE;
            punish - if guards { WASTE_COST } else { 0.0 }
        } else if is_late {
            if guards { -WASTE_COST } else { -value * obs.skill.late_hit_chance }
        } else if !is_stopped {
            -value
        } else if meeting.guard_loss >= float(obs.me.guard()) {
            -value * GUARD_BREAK_SHARE
        } else {
            let end = (!theirs.profile.is_ranged()).then_some(time + 1 + meeting.attacker_busy);
            let punish = self.punish(time + 1 + meeting.defender_busy, end.or(theirs.free_at));
            punish - meeting.guard_loss * GUARD_WEAR_SHARE
        }
    }

    /// The payoff of a jump that nothing hits: an air attack on a foe whose attack it has cleared.
    fn jump(&self) -> f32 {
        let Self { obs, foe, mine, theirs } = *self;
        if theirs.first_hit(&obs.act(STAND), foe, obs).is_none() {
            return -JUMP_COST;
        }
        let punishes = obs.my_moveset().moves(true).filter(|(_, profile)| {
            let acts = AIR_ATTACK_DELAYS.map(|it| Act { profile, start: mine.start + it, ..*mine });
            let mut hits = acts.iter().filter_map(|attack| attack.first_hit(theirs, foe, obs));
            hits.any(|hit| Some(hit.time) < theirs.free_at)
        });
        punishes.map(|(_, profile)| profile.value * PUNISH_CHANCE).fold(0.0, f32::max)
    }

    /// The worth of the best punish for a bot that is free at `time`, if the foe is not until `end`.
    fn punish(&self, time: i32, end: Option<i32>) -> f32 {
        let Some(end) = end.filter(|end| *end > time) else { return 0.0 };
        let distance = self.mine.distance(self.theirs, end, self.foe).abs() + self.obs.skill.margin;
        let speed = float(self.obs.my_data.run_speed);
        self.obs.my_moveset().punish(distance, end - time - INPUT_FRAMES, speed) * PUNISH_CHANCE
    }

    /// The expected cost of a move that leaves the foe unhurt, and free from `foe_free_at`.
    fn whiff_cost(&self, foe_free_at: Option<i32>) -> f32 {
        let Self { obs, foe, mine, .. } = *self;
        let frames = mine.profile.duration - foe_free_at.unwrap_or(0).max(FOE_REACTION_FRAMES);
        let distance = (foe.distance - mine.profile.travel()).abs();
        let moveset = &obs.movesets[foe.seat.index()];
        WASTE_COST + moveset.punish(distance, frames, float(foe.data.run_speed)) * FOE_PUNISH_CHANCE
    }

    /// The payoff of the bot's hit, of this `value`, touching the foe.
    fn hit_payoff(&self, ExpectedHit { time, meeting }: ExpectedHit, value: f32) -> f32 {
        /// The chance of hitting a foe who is free: if it is circling or only predicted to dodge,
        /// if it has time to see the hit coming, and if it has not.
        const IF_EVADING: f32 = 0.2;
        const IF_ALERT: f32 = 0.45;
        const IF_UNAWARE: f32 = 0.9;

        let Self { obs, foe, mine, theirs } = *self;
        let (is_ranged, frame) = (mine.profile.is_ranged(), time - mine.start);
        let (stopped, width) = if is_ranged { (0.0, 0.6) } else { (-self.whiff_cost(None), 1.2) };
        let is_busy = theirs.free_at.is_some_and(|end| time <= end);
        let is_guess = (-obs.reaction..=time).contains(&theirs.start);
        let chance = match meeting.outcome {
            Outcome::Countered if !is_ranged => return -meeting.answer,
            Outcome::Armoured => return meeting.damage,
            Outcome::Countered | Outcome::Guarded | Outcome::Parried => GUARD_WEAR_SHARE,
            _ if is_guess && theirs.profile.before(1).action() == Action::Dodge => IF_EVADING,
            _ if is_busy && theirs.start < mine.start + FOE_REACTION_FRAMES => return value,
            _ if foe.lateral_speed * seconds(frame) > width => IF_EVADING,
            _ if frame > FOE_REACTION_FRAMES || theirs.free_at.is_some() => IF_ALERT,
            _ => IF_UNAWARE,
        };
        value * chance + stopped * (1.0 - chance)
    }
}
