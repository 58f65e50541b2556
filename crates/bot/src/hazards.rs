//! What the arena is about to do to the bot: hit it with a hazard, crumble under it, or run a
//! platform into it. A sweep is a moving platform that is low enough to jump over.

use coyote_core::data::HazardPhase;
use coyote_mechanics::{Collision, Fx, Touch, Vec3};

use crate::{Observation, fixed_seconds, ground};

/// A floor that will crumble away within this many frames counts as gone.
const CRUMBLE_MARGIN_FRAMES: u16 = 12;
/// How far from a permanent hazard the bot stands, and from one that comes in cycles.
const PERMANENT_MARGIN: Fx = Fx::ratio(1, 5);
const CYCLIC_MARGIN: Fx = Fx::HALF;
/// How many frames ahead the bot looks for a platform to get away from, for a sweep to jump at
/// once, and for a sweep that would come during an attack.
const ESCAPE_LOOKAHEAD: u32 = 45;
const JUMP_LOOKAHEADS: [u32; 2] = [13, 4];
const ATTACK_LOOKAHEADS: [u32; 3] = [22, 30, 38];
const MAX_SWEEP_HEIGHT: Fx = Fx::ONE;
/// Lifts the bot's body so that its own floor does not count as an overlap.
const FLOOR_GAP: Fx = Fx::ratio(1, 20);
const ESCAPE_DISTANCES: [Fx; 3] = [Fx::ratio(3, 2), Fx::ratio(5, 2), Fx::ratio(7, 2)];

/// Whether the floor at `touch` is in bounds, clear of permanent hazards, and not about to go.
pub(crate) fn is_safe_floor(obs: &Observation, touch: &Touch) -> bool {
    let arena = obs.live_arena.arena();
    let is_going = |index: usize| {
        let wear = obs.wear[index];
        wear > 0 && arena.platforms[index].is_gone(wear + CRUMBLE_MARGIN_FRAMES)
    };
    let mut permanent = arena.hazards.iter().filter(|hazard| hazard.cycle.is_none());
    arena.bounds.contains(touch.point)
        && !permanent.any(|it| it.covers(touch.point, obs.my_data.body.height, PERMANENT_MARGIN))
        && !obs.live_arena.platform(touch.solid).is_some_and(is_going)
}

/// Whether a hazard that the bot has had time to notice would hit it at `feet`.
pub(crate) fn is_threatened(obs: &Observation, feet: Vec3) -> bool {
    obs.live_arena.arena().hazards.iter().any(|hazard| {
        // The bot may go to the very edge of a permanent hazard, to jump it.
        let margin = if hazard.cycle.is_some() { CYCLIC_MARGIN } else { Fx::ZERO };
        let is_noticed = match hazard.phase_at(obs.live_arena.time()) {
            HazardPhase::Resting => false,
            HazardPhase::Warning(frames) => i32::from(frames) >= obs.reaction,
            HazardPhase::Striking => true,
        };
        is_noticed && hazard.covers(feet, obs.my_data.body.height, margin)
    })
}

/// Whether a platform would overlap the bot in `frames`, if the bot stayed `lift` above `feet` and
/// moved with its own floor.
fn platform_will_hit(obs: &Observation, feet: Vec3, lift: Fx, frames: u32) -> bool {
    let mut platforms = obs.live_arena.arena().platforms.iter().enumerate();
    if !platforms.any(|(index, platform)| platform.moves() && obs.my_platform() != Some(index)) {
        return false;
    }
    let future = obs.live_arena.later(frames);
    let ride =
        obs.my_platform().and_then(|it| obs.live_arena.placement(it).zip(future.placement(it)));
    let future_feet = ride.map_or(feet, |(now, then)| then.place(now.locate(feet)));
    let body = obs.my_data.body.at(future_feet + Vec3::up(lift + FLOOR_GAP));
    let Some(overlap) = future.depth(&body) else { return false };
    obs.live_arena.still().depth(&body).is_none_or(|with_static| with_static.depth < overlap.depth)
}

/// Whether the bot must jump on this frame to clear a sweep.
pub(crate) fn must_jump_sweep(obs: &Observation) -> bool {
    JUMP_LOOKAHEADS.into_iter().any(|frames| {
        let feet = obs.me.position() + obs.me.velocity().flat() * fixed_seconds(frames as i32);
        platform_will_hit(obs, feet, Fx::ZERO, frames)
            && !platform_will_hit(obs, feet, MAX_SWEEP_HEIGHT, frames)
    })
}

/// Whether a sweep will reach the bot before an attack of its own could be over.
pub(crate) fn is_sweep_coming(obs: &Observation) -> bool {
    let feet = obs.me.position();
    ATTACK_LOOKAHEADS.into_iter().any(|frames| platform_will_hit(obs, feet, Fx::ZERO, frames))
}

/// Whether the bot cannot stay at `feet`, which is on `platform` or else on static floor.
fn must_leave(obs: &Observation, feet: Vec3, platform: Option<usize>) -> bool {
    platform.is_some_and(|index| obs.wear[index] > 0)
        || is_threatened(obs, feet)
        || platform_will_hit(obs, feet, MAX_SWEEP_HEIGHT, ESCAPE_LOOKAHEAD)
}

/// The nearest safe spot, if the bot cannot stay where it stands. Among equally near spots it
/// prefers a floor that never crumbles, and then the one furthest in `preferred_direction`.
pub(crate) fn escape(obs: &Observation, preferred_direction: Vec3) -> Option<Vec3> {
    let feet = obs.me.position();
    if !obs.me.is_grounded() || !must_leave(obs, feet, obs.my_platform()) {
        return None;
    }
    let ranked_spot = |offset: Vec3| {
        let touch = ground::touch_below(obs, feet + offset)?;
        let platform = obs.live_arena.platform(touch.solid);
        if (touch.point.y - feet.y).abs() >= Fx::ONE || must_leave(obs, touch.point, platform) {
            return None;
        }
        let is_lasting =
            platform.is_none_or(|it| obs.live_arena.arena().platforms[it].crumble.is_none());
        Some(((is_lasting, offset.dot(preferred_direction)), touch.point))
    };
    ESCAPE_DISTANCES.into_iter().find_map(|distance| {
        let spots = ground::compass().filter_map(|direction| ranked_spot(direction * distance));
        spots.max_by_key(|(rank, _)| *rank).map(|(_, spot)| spot)
    })
}
