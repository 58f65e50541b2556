//! Lists what the bot could do next without falling off the arena. Each candidate has a bonus for
//! what `payoff` cannot see: making progress, objectives, and its level's caution.

use coyote_core::{Action, Button, State};
use coyote_mechanics::{Collision, Fx, Vec3};
use fastrand::Rng;

use crate::foe::Foe;
use crate::forecast::Act;
use crate::moveset::{DODGE, GUARD, STAND};
use crate::plan::{GUARD_FRAMES, Intent, RUN_FRAMES, STOP_FRAMES};
use crate::prediction::Prediction;
use crate::{Observation, chance, float, ground, hazards, objectives, projectiles, seconds};

/// After this many frames in which nobody is hurt, the fight is a stalemate and aggression peaks.
pub(crate) const STALEMATE_FRAMES: u16 = 240;
/// What a stalemate adds to the bot's aggression, which is its bonus for closing in.
const IMPATIENCE: f32 = 3.2;
/// What full caution takes from aggression, and from an attack for each frame until it hits, and
/// what it adds to a guard or a retreat within this distance.
const CAUTIOUS_PATIENCE: f32 = 2.0;
const CAUTIOUS_STARTUP_COST: f32 = 0.7;
const CAUTIOUS_DEFENCE: f32 = 0.8;
const CAUTION_DISTANCE: f32 = 3.5;
/// The aggression of a bot that holds the hill against a foe who is off it.
const HILL_AGGRESSION: f32 = -3.0;
/// The shares of its aggression that the bot adds to an attack that may hit, and to a jump in.
const ATTACK_AGGRESSION: f32 = 0.4;
const JUMP_IN_AGGRESSION: f32 = 0.3;
/// The cost of staying in a foe's zone, and of attacking when a platform will soon need jumping.
const ZONE_PENALTY: f32 = 3.0;
const SWEEP_PENALTY: f32 = 3.0;
/// The most that the lasting harm of a move counts for, before it has hit anyone.
const MAX_SETUP_VALUE: f32 = 6.0;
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
const GROUND_SLIDE: f32 = 0.5;
const AIR_DRIFT: f32 = 0.6;
const AIR_SLIDE: f32 = 1.6;

pub(crate) struct Candidate<'a> {
    pub intent: Intent,
    pub act: Act<'a>,
    /// Added to the payoff.
    pub bonus: f32,
}

impl<'a> Candidate<'a> {
    /// A candidate whose run, jump or dodge has this `share` of its speed toward the foe.
    fn new(intent: Intent, share: f32, bonus: f32, foe: &Foe, obs: &Observation<'a>) -> Self {
        let mut act = obs.act(match intent {
            Intent::Attack(index) => index,
            Intent::Guard => GUARD,
            Intent::Dodge(_) => DODGE,
            _ => STAND,
        });
        if !obs.me.is_grounded() {
            act.fall.floor = foe.fall.floor.min(0.0);
            act.speed = float(obs.me.velocity().dot(foe.direction));
        }
        let guards = |it: &State| it.fighter(obs.seat).input().holds(Button::Guard);
        let jump = act.fall.jump(act.start, float(obs.my_data.jump_speed));
        let speed = share * float(obs.my_data.run_speed);
        match intent {
            Intent::Attack(_) => {}
            // A guard that is up, or was only a moment ago, does not parry.
            Intent::Guard => {
                act.age = if obs.history.iter().any(guards) { GUARD_FRAMES } else { 0 }
            }
            Intent::Dodge(_) => act.travel_share = share,
            Intent::Jump(_) => act = Act { speed, fall: jump, ..act },
            _ => act = Act { speed, runs: (0, RUN_FRAMES + STOP_FRAMES), ..act },
        }
        Self { intent, act, bonus }
    }
}

pub(crate) fn list<'a>(
    foe: &Foe,
    obs: &Observation<'a>,
    predictions: &[Prediction],
    frames_since_hit: u16,
    rng: &mut Rng,
) -> Vec<Candidate<'a>> {
    let side = if chance(rng, 50) { 1 } else { -1 };
    let staleness = f32::from(frames_since_hit) / f32::from(STALEMATE_FRAMES);
    let aggression = 1.0 + staleness.min(1.0) * IMPATIENCE;
    let boldness = aggression - obs.skill.caution * CAUTIOUS_PATIENCE;
    let mut candidates = movement_and_defence(foe, obs, boldness, side);
    if let Some(objective) = objectives::best(obs, Some(foe.spot)) {
        let heading = (objective.spot - obs.me.position()).flat().direction().unwrap_or(Vec3::ZERO);
        let share = float(heading.dot(foe.direction));
        let bonus = objective.value * obs.skill.objective_weight;
        candidates.push(Candidate::new(Intent::GoTo(objective.spot), share, bonus, foe, obs));
    }
    let has_spawn_protection = foe.seen.action().is_free() && foe.seen.is_invulnerable(foe.data);
    if !has_spawn_protection {
        candidates.extend(attacks(foe, obs, predictions, aggression, staleness > 1.0));
    }
    candidates
}

/// Every candidate but attacks and objectives. `side` is 1 to veer left, and -1 to veer right.
fn movement_and_defence<'a>(
    foe: &Foe,
    obs: &Observation<'a>,
    aggression: f32,
    side: i32,
) -> Vec<Candidate<'a>> {
    let is_grounded = obs.me.is_grounded();
    let can_jump = is_grounded && obs.my_data.jump_speed > Fx::ZERO;
    let is_far =
        foe.distance > MELEE_RANGE || !foe.in_sight || foe.fall.floor.abs() > FLOOR_TOLERANCE;
    let is_overhead = foe.distance < OVERHEAD_DISTANCE && foe.fall.floor > OVERHEAD_HEIGHT;
    let zone_penalty = if is_grounded && projectiles::is_in_zone(obs) { ZONE_PENALTY } else { 0.0 };
    let holds_hill = objectives::holds_hill_against(obs, foe.spot);
    let aggression = if holds_hill { HILL_AGGRESSION } else { aggression };

    let mut candidates = Vec::new();
    let mut add =
        |intent, share, bonus| candidates.push(Candidate::new(intent, share, bonus, foe, obs));
    let has_ground =
        |degrees, metres| ground::extends(obs, foe.direction.turned(Fx::int(degrees)), metres);
    let [retreat, jump_away, sidestep] = [170, 150, 70].map(|degrees| degrees * side);

    add(Intent::Approach, 1.0, if is_far { aggression } else { 0.0 });
    if foe.in_sight && foe.ground.is_some() || !is_far {
        let caution = if foe.distance < CAUTION_DISTANCE { obs.skill.caution } else { 0.0 };
        add(Intent::Guard, 0.0, caution * CAUTIOUS_DEFENCE - zone_penalty);
        if has_ground(retreat, 1.5) {
            add(Intent::Run(retreat), -0.75, caution * CAUTIOUS_DEFENCE);
        }
    }
    if can_jump && is_overhead && has_ground(0, 0.5) {
        add(Intent::Jump(0), 0.2, aggression + 1.0);
    }
    if is_grounded && foe.in_sight {
        add(Intent::Wait, 0.0, -zone_penalty);
        // A jump in is at full speed from 3 m, and slower from nearer.
        let speed_share = ((foe.distance - 1.0) / 2.0).clamp(0.2, 1.0);
        if can_jump && has_ground(0, speed_share * 3.5) {
            let bonus = zone_penalty + aggression * JUMP_IN_AGGRESSION;
            add(Intent::Jump(0), speed_share, bonus);
        }
        if can_jump && has_ground(jump_away, 3.0) {
            add(Intent::Jump(jump_away), -0.7, zone_penalty);
        }
        if has_ground(sidestep, 2.5) {
            add(Intent::Dodge(sidestep), 0.3, 0.0);
        }
    }
    candidates
}

/// The attacks that the bot can start, and that may hit, defend it, or set up a zone or summon.
fn attacks<'a>(
    foe: &Foe,
    obs: &Observation<'a>,
    predictions: &[Prediction],
    aggression: f32,
    is_stalemate: bool,
) -> Vec<Candidate<'a>> {
    let is_grounded = obs.me.is_grounded();
    let penalty = if is_grounded && hazards::is_sweep_coming(obs) { SWEEP_PENALTY } else { 0.0 };
    let has_summon = obs.seen.summons(obs.setup).any(|summon| summon.owner == obs.seat);
    let is_above = foe.fall.floor > FLOOR_TOLERANCE;
    let is_below = foe.fall.floor < -FLOOR_TOLERANCE;
    let is_far = foe.distance > MELEE_RANGE;
    let is_on_other_floor =
        if is_grounded { is_above || is_below && is_far } else { is_above && is_far };

    let caution = if is_stalemate { 0.0 } else { obs.skill.caution };
    // The frames that the foe needs to come near are no risk.
    let speed = float(foe.data.run_speed).max(1.0);
    let head_start = (foe.distance - CAUTION_DISTANCE).max(0.0) / seconds(1) / speed;
    let acts = || predictions.iter().flat_map(Prediction::parts).map(|(act, _)| act);
    let is_threatened = acts().any(|theirs| theirs.first_hit(&obs.act(STAND), foe, obs).is_some());

    let candidates = obs.my_moveset().moves(!is_grounded).filter_map(|(index, profile)| {
        let (id, _) = *profile.moves.first()?;
        let is_stale = obs.me.repeats_of(Action::Attack(id)) > 0;
        let sets_up = !is_stale && foe.in_sight && !(has_summon && profile.hits.is_empty());
        let setup_value = if sets_up { profile.lasting_value.min(MAX_SETUP_VALUE) } else { 0.0 };
        let startup = profile.hits.first().map_or(GUARD_FRAMES, |hit| hit.frame) as f32;
        let exposed = (startup - head_start).max(0.0);
        let bonus = setup_value - penalty - caution * exposed * CAUTIOUS_STARTUP_COST;
        let mut it = Candidate::new(Intent::Attack(index), 0.0, bonus, foe, obs);
        let may_hit = acts().any(|theirs| it.act.first_hit(theirs, foe, obs).is_some());
        it.bonus += if may_hit { aggression * ATTACK_AGGRESSION } else { 0.0 };
        let is_useful = may_hit || profile.hits.is_empty() && (setup_value > 0.0 || is_threatened);
        // Whatever has kept the bot's attacks from hitting for so long will go on doing so, until
        // the bot gets nearer.
        let is_futile = is_stalemate && (is_on_other_floor || !may_hit || profile.is_ranged());
        let is_allowed = obs.me.can_rise() || !obs.my_data[id].rises();
        (is_useful && !is_futile && is_allowed && is_safe(index, foe, obs)).then_some(it)
    });
    candidates.collect()
}

/// Whether there is ground under all of the travel of the move at `index`, up to any wall.
pub(crate) fn is_safe(index: usize, foe: &Foe, obs: &Observation) -> bool {
    let profile = &obs.my_moveset().profiles[index];
    let travel = profile.travel();
    let stays_grounded = obs.me.is_grounded() && !profile.sets_height;
    let slide = match (stays_grounded, travel.abs() < MIN_TRAVEL) {
        (true, true) => return true,
        (true, false) => GROUND_SLIDE * travel.signum(),
        (false, true) => AIR_DRIFT,
        // The bot keeps its speed for as long as it falls, so a lower floor means a longer slide.
        (false, false) => (AIR_SLIDE - foe.fall.floor.min(0.0)) * travel.signum(),
    };
    let chest = obs.my_data.body.chest_at(obs.me.position());
    let wall = obs.live_arena.ray(chest, chest + foe.direction * Fx::from_num(travel));
    let share = wall.filter(|it| it.normal.y < Fx::HALF).map(|it| float(it.fraction));
    ground::extends(obs, foe.direction, share.map_or(travel + slide, |share| travel * share))
}
