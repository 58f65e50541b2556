//! The projectiles, zones and summons that threaten the bot, whatever their owners do next.

use coyote_core::view::{ShotView, SummonView};
use coyote_mechanics::Fx;

use crate::hit_ranges::HitKind;
use crate::{Observation, float, seconds};

/// A projectile or ray that passes within this distance of the bot's axis is expected to hit.
const HIT_RADIUS: f32 = 0.6;
/// The times of the hits that the bot heeds.
const HEEDED_TIMES: std::ops::Range<i32> = -2..30;
const SUMMON_CLEARANCE: f32 = 1.5;

/// A hit that the bot will take if it stays where it is.
pub(crate) struct Incoming {
    pub time: i32,
    pub damage: f32,
    pub kind: HitKind,
    /// How high the bot must jump to clear the hit.
    pub clearance: f32,
}

/// Whether the bot is in a foe's zone, or at its rim.
pub(crate) fn is_in_zone(obs: &Observation) -> bool {
    let mut zones = obs.seen.shots(obs.setup).filter(|shot| shot.is_zone && obs.is_foe(shot.owner));
    zones.any(|zone| (zone.position - obs.me.position()).flat().length() < zone.radius + Fx::HALF)
}

/// The earliest hit that is coming from a foe's projectile or summon.
pub(crate) fn next_incoming(obs: &Observation) -> Option<Incoming> {
    let shots = obs.seen.shots(obs.setup).filter(|shot| !shot.is_zone && obs.is_foe(shot.owner));
    let summons = obs.seen.summons(obs.setup).filter(|summon| obs.is_foe(summon.owner));
    shots
        .filter_map(|shot| from_shot(&shot, obs))
        .chain(summons.filter_map(|summon| from_summon(&summon, obs)))
        .filter(|incoming| HEEDED_TIMES.contains(&incoming.time))
        .min_by_key(|incoming| incoming.time)
}

fn from_shot(shot: &ShotView, obs: &Observation) -> Option<Incoming> {
    let hit = obs.setup.fighter(shot.owner)[shot.move_id].projectile?.hit;
    let feet = obs.me.position();
    let offset = (feet - shot.position).flat();
    let direction = shot.velocity.flat().direction()?;
    let speed = float(shot.velocity.flat().length());
    let flight_frames = (float(offset.dot(direction)) - HIT_RADIUS) / speed / seconds(1);
    let is_on_target = float(offset.dot(direction.right()).abs() - shot.radius) < HIT_RADIUS;
    is_on_target.then_some(Incoming {
        time: flight_frames as i32 - obs.reaction - 1,
        damage: hit.damage.into(),
        kind: HitKind::of(&hit),
        clearance: float(shot.position.y + shot.radius - feet.y),
    })
}

fn from_summon(summon: &SummonView, obs: &Observation) -> Option<Incoming> {
    let profile = &obs.movesets[summon.owner.index()].profiles[summon.does.index()];
    let offset = obs.me.position() - summon.position;
    let distance = float(offset.flat().length());
    let hit = profile.hits.iter().find(|hit| hit.contains(distance, float(offset.y)))?;
    let off_axis = float(offset.flat().dot(summon.facing.right()).abs());
    (!hit.is_narrow || off_axis < HIT_RADIUS).then_some(Incoming {
        time: hit.frame - i32::from(summon.frame) - obs.reaction - 1,
        damage: profile.value,
        kind: hit.kind,
        clearance: SUMMON_CLEARANCE,
    })
}
