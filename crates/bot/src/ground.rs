//! Downward ray casts that find safe ground around the bot.

use coyote_mechanics::{Collision, Fx, Touch, Vec3};

use crate::{Observation, hazards};

/// How far above a point its ground may be, as on a slope.
const MAX_RISE: Fx = Fx::ONE;
/// A stretch of ground is probed about once a metre, within these limits.
const MAX_PROBES: i32 = 8;
const MAX_METRES: f32 = 50.0;
/// The distances that are searched for an edge to throw a foe over, and for ground to recover to.
const THROW_METRES: [i32; 3] = [2, 4, 6];
const RECOVERY_METRES: [i32; 5] = [1, 2, 3, 5, 8];
const RECOVERY_HEIGHT: Fx = Fx::int(3);

/// Eight horizontal unit vectors, east first.
pub(crate) fn compass() -> impl Iterator<Item = Vec3> {
    (0..8).map(|eighth| Vec3::X.turned(Fx::int(eighth * 45)))
}

/// The safe ground under `point`, or a little above it. A taller solid counts too, since nobody
/// falls there.
pub(crate) fn below(obs: &Observation, point: Vec3) -> Option<Vec3> {
    touch_below(obs, point).map(|touch| touch.point)
}

/// [`below`], with the solid that was found.
pub(crate) fn touch_below(obs: &Observation, point: Vec3) -> Option<Touch> {
    let bottom = Vec3 { y: obs.live_arena.arena().bounds.min.y, ..point };
    let touch = obs.live_arena.ray(point + Vec3::up(MAX_RISE), bottom)?;
    (bottom.y < point.y && hazards::is_safe_floor(obs, &touch)).then_some(touch)
}

/// Whether safe ground extends from the bot for `metres` along `heading`.
pub(crate) fn extends(obs: &Observation, heading: Vec3, metres: f32) -> bool {
    let probes = (metres.abs() as i32 + 1).min(MAX_PROBES);
    let offset = heading * Fx::from_num(metres.clamp(-MAX_METRES, MAX_METRES));
    let point = |probe| obs.me.position() + offset * Fx::ratio(probe, probes);
    (1..=probes).all(|probe| below(obs, point(probe)).is_some())
}

/// The direction in which the ground ends soonest, if it does within the range of a throw.
pub(crate) fn nearest_edge(obs: &Observation) -> Option<Vec3> {
    THROW_METRES.into_iter().map(Fx::int).find_map(|metres| {
        compass().find(|direction| below(obs, obs.me.position() + *direction * metres).is_none())
    })
}

/// The nearest ground that an airborne bot might still land on, a step in from its edge.
pub(crate) fn recovery_spot(obs: &Observation) -> Option<Vec3> {
    let above = obs.me.position() + Vec3::up(RECOVERY_HEIGHT);
    RECOVERY_METRES.into_iter().map(Fx::int).find_map(|metres| {
        compass().find_map(|direction| {
            let edge = below(obs, above + direction * metres)?;
            let is_low_enough = edge.y < above.y + MAX_RISE;
            is_low_enough.then(|| below(obs, edge + direction * Fx::HALF).unwrap_or(edge))
        })
    })
}
