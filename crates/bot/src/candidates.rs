//! Lists what the bot could do next without falling off the arena. Each candidate has a bonus for
//! what `payoff` cannot see: making progress, objectives, and how an attack has fared.

use coyote_core::Action;
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::foe::Foe;
use crate::moveset::MoveProfile;
use crate::payoff::{Evaluator, MyAction};
use crate::prediction::Prediction;
use crate::tactics::Intent;
use crate::{Observation, chance, float, ground, hazards, objectives, projectiles};

/// After this many frames in which nobody is hurt, the fight is a stalemate and aggression peaks.
pub(crate) const STALEMATE_FRAMES: u16 = 240;
/// What a stalemate adds to the aggression of a bot that leads, and of one that does not.
const LEADER_IMPATIENCE: f32 = 2.5;
const TRAILER_IMPATIENCE: f32 = 3.5;
/// The aggression of a bot that holds the hill against a foe who is off it.
const HILL_AGGRESSION: f32 = -3.0;
/// The shares of its aggression that the bot adds to an attack that may hit, and to a jump in.
const ATTACK_AGGRESSION: f32 = 0.4;
const JUMP_IN_AGGRESSION: f32 = 0.3;
/// The cost of staying in a foe's zone, and of attacking when a platform will soon need jumping.
const ZONE_PENALTY: f32 = 3.0;
const SWEEP_PENALTY: f32 = 3.0;
const MELEE_RANGE: f32 = 1.3;
/// Floors that differ in height by more than this are different floors.
const FLOOR_TOLERANCE: f32 = 0.5;
/// A foe is overhead when it is within this distance, on a floor that is this much higher.
const OVERHEAD_DISTANCE: f32 = 2.0;
const OVERHEAD_HEIGHT: f32 = 0.75;
/// A move that travels less than this is done on the spot.
const MIN_TRAVEL: f32 = 0.2;
/// How far a fighter goes on after a move: on the ground, in the air after a move on the spot, and
/// in the air after a move that travels.
const GROUND_SLIDE: f32 = 0.7;
const AIR_DRIFT: f32 = 0.6;
const AIR_SLIDE: f32 = 2.0;

pub(crate) struct Candidate<'a> {
    pub intent: Intent,
    /// The intent as `payoff` models it.
    pub action: MyAction<'a>,
    /// Added to the payoff.
    pub bonus: f32,
}

/// How the fight has been going.
pub(crate) struct FightHistory<'a> {
    pub frames_since_hit: u16,
    pub is_leading: bool,
    /// For each of the bot's commands, how much better it has done than its payoff predicted.
    pub attack_bias: &'a [f32],
}

impl FightHistory<'_> {
    /// The bonus for closing in. It grows for as long as nobody is hurt.
    fn aggression(&self) -> f32 {
        let frames = self.frames_since_hit.min(STALEMATE_FRAMES);
        let impatience = if self.is_leading { LEADER_IMPATIENCE } else { TRAILER_IMPATIENCE };
        1.0 + f32::from(frames) / f32::from(STALEMATE_FRAMES) * impatience
    }
}

pub(crate) fn list<'a>(
    foe: &Foe,
    obs: &Observation<'a>,
    evaluator: &Evaluator,
    predictions: &[Prediction],
    history: &FightHistory,
    rng: &mut Rng,
) -> Vec<Candidate<'a>> {
    let side = if chance(rng, 50) { 1 } else { -1 };
    let mut candidates = movement_and_defence(foe, obs, history.aggression(), side);
    if let Some(objective) = objectives::best(obs, Some(foe.spot)) {
        let heading = (objective.spot - obs.me.position()).flat().direction().unwrap_or(Vec3::ZERO);
        candidates.push(Candidate {
            intent: Intent::GoTo(objective.spot),
            action: MyAction::Run(float(heading.dot(foe.direction))),
            bonus: objective.value * obs.skill.objective_weight,
        });
    }
    let has_spawn_protection = foe.seen.action().is_free() && foe.seen.is_invulnerable(foe.data);
    if !has_spawn_protection {
        candidates.extend(attacks(foe, obs, evaluator, predictions, history));
    }
    candidates
}

/// Every candidate but attacks and objectives. `side` is 1 to veer left, and -1 to veer right.
fn movement_and_defence<'a>(
    foe: &Foe,
    obs: &Observation,
    aggression: f32,
    side: i32,
) -> Vec<Candidate<'a>> {
    let is_grounded = obs.me.is_grounded();
    let can_jump = is_grounded && obs.my_data.jump_speed > Fx::ZERO;
    let is_far =
        foe.distance > MELEE_RANGE || !foe.in_sight || foe.floor_height.abs() > FLOOR_TOLERANCE;
    let is_overhead = foe.distance < OVERHEAD_DISTANCE && foe.floor_height > OVERHEAD_HEIGHT;
    let zone_penalty = if is_grounded && projectiles::is_in_zone(obs) { ZONE_PENALTY } else { 0.0 };
    let holds_hill = objectives::holds_hill_against(obs, foe.spot);
    let aggression = if holds_hill { HILL_AGGRESSION } else { aggression };

    let mut candidates = Vec::new();
    let mut add = |intent, action, bonus| candidates.push(Candidate { intent, action, bonus });
    let has_ground =
        |degrees, metres| ground::extends(obs, foe.direction.turned(Fx::int(degrees)), metres);
    let [retreat, jump_away, sidestep] = [170, 150, 70].map(|degrees| degrees * side);

    add(Intent::Approach, MyAction::Run(1.0), if is_far { aggression } else { 0.0 });
    if foe.in_sight && foe.ground.is_some() || !is_far {
        add(Intent::Guard, MyAction::Guard, -zone_penalty);
        if has_ground(retreat, 1.5) {
            add(Intent::Run(retreat), MyAction::Run(-0.75), 0.0);
        }
    }
    if can_jump && is_overhead && has_ground(0, 0.5) {
        add(Intent::Jump(0), MyAction::Jump(0.2), aggression + 1.0);
    }
    if is_grounded && foe.in_sight {
        add(Intent::Wait, MyAction::Run(0.0), -zone_penalty);
        // A jump in is at full speed from 3 m, and slower from nearer.
        let speed_share = ((foe.distance - 1.0) / 2.0).clamp(0.2, 1.0);
        if can_jump && has_ground(0, speed_share * 3.5) {
            let bonus = zone_penalty + aggression * JUMP_IN_AGGRESSION;
            add(Intent::Jump(0), MyAction::Jump(speed_share), bonus);
        }
        if can_jump && has_ground(jump_away, 3.0) {
            add(Intent::Jump(jump_away), MyAction::Jump(-0.7), zone_penalty);
        }
        if has_ground(sidestep, 2.5) {
            add(Intent::Dodge(sidestep), MyAction::Dodge(0.3), 0.0);
        }
    }
    candidates
}

/// The attacks that the bot can start, and that may hit, defend it, or set up a zone or summon.
fn attacks<'a>(
    foe: &Foe,
    obs: &Observation<'a>,
    evaluator: &Evaluator,
    predictions: &[Prediction],
    history: &FightHistory,
) -> Vec<Candidate<'a>> {
    let is_grounded = obs.me.is_grounded();
    let penalty = if is_grounded && hazards::is_sweep_coming(obs) { SWEEP_PENALTY } else { 0.0 };
    let has_summon = obs.seen.summons(obs.setup).any(|summon| summon.owner == obs.seat);
    let is_above = foe.floor_height > FLOOR_TOLERANCE;
    let is_below = foe.floor_height < -FLOOR_TOLERANCE;
    let is_far = foe.distance > MELEE_RANGE;
    let is_on_other_floor =
        if is_grounded { is_above || is_below && is_far } else { is_above && is_far };

    let mut candidates = Vec::new();
    for (index, command) in obs.my_moveset().commands.iter().enumerate() {
        if command.in_air == is_grounded || !command.is_available(obs) {
            continue;
        }
        let profile = &command.profile;
        let attack = &obs.my_data[profile.move_id];
        let is_stale = obs.me.repeats_of(Action::Attack(profile.move_id)) > 0;
        let sets_up = !is_stale && foe.in_sight && !(has_summon && attack.summon.is_some());
        let setup_value = if sets_up { profile.setup_value } else { 0.0 };
        let mut foe_actions = predictions.iter().flat_map(Prediction::actions);
        let may_hit = foe_actions.any(|theirs| evaluator.my_hit(profile, theirs).is_some());
        let is_useful = may_hit
            || profile.hits.is_empty() && (setup_value > 0.0 || !profile.defences.is_empty());
        // Whatever has kept the bot's attacks from hitting for so long will go on doing so, until
        // the bot gets nearer.
        let is_futile = history.frames_since_hit > STALEMATE_FRAMES
            && (is_on_other_floor || profile.hits.iter().all(|hit| hit.is_ranged));
        let is_allowed = obs.me.can_rise() || !attack.rises();
        if is_useful && !is_futile && is_allowed && ends_on_ground(profile, foe, obs) {
            let aggression = if may_hit { history.aggression() * ATTACK_AGGRESSION } else { 0.0 };
            candidates.push(Candidate {
                intent: Intent::Attack(index),
                action: MyAction::Attack(profile),
                bonus: history.attack_bias[index] + setup_value + aggression - penalty,
            });
        }
    }
    candidates
}

/// Whether there is ground under all of a move's travel, and under the bot's slide after it.
fn ends_on_ground(profile: &MoveProfile, foe: &Foe, obs: &Observation) -> bool {
    let stays_grounded = obs.me.is_grounded() && profile.airborne.is_none();
    let is_on_the_spot = profile.travel.abs() < MIN_TRAVEL;
    let slide = if stays_grounded && is_on_the_spot {
        return true;
    } else if stays_grounded {
        GROUND_SLIDE * profile.travel.signum()
    } else if is_on_the_spot {
        AIR_DRIFT
    } else {
        // The bot keeps its speed for as long as it falls, so a lower floor means a longer slide.
        (AIR_SLIDE - foe.floor_height.min(0.0)) * profile.travel.signum()
    };
    ground::extends(obs, foe.direction, profile.travel + slide)
}
