//! The projectiles, zones and summons that threaten a bot, whatever their owners do next.

use coyote_core::Seat;
use coyote_mechanics::{Fx, Vec3};

use crate::reach::Kind;
use crate::{Scene, number, seconds};

/// How near a projectile must pass to count.
const BERTH: f32 = 0.6;

/// Something that will hit a bot which stays where it is.
pub(crate) struct Hazard {
    /// Counted from its next frame.
    pub time: i32,
    pub damage: f32,
    pub kind: Kind,
    /// The height above its feet that it must jump to.
    pub clearance: f32,
}

fn is_hostile(scene: &Scene, owner: Seat) -> bool {
    scene.setup.team(owner) != scene.setup.team(scene.seat)
}

/// The middle and the radius of each zone of a foe's.
pub(crate) fn zones<'a>(scene: &'a Scene) -> impl Iterator<Item = (Vec3, Fx)> + 'a {
    let zones =
        scene.seen.shots(scene.setup).filter(|shot| shot.is_zone && is_hostile(scene, shot.owner));
    zones.map(|zone| (zone.position, zone.radius))
}

/// The first that will come.
pub(crate) fn next(scene: &Scene) -> Option<Hazard> {
    let feet = scene.me.position();
    let shots =
        scene.seen.shots(scene.setup).filter(|shot| !shot.is_zone && is_hostile(scene, shot.owner));
    let shots = shots.filter_map(|shot| {
        let (strike, offset) = (
            scene.setup.fighter(shot.owner)[shot.move_id].projectile?.hit,
            (feet - shot.position).flat(),
        );
        let (way, speed) =
            (shot.velocity.flat().direction()?, number(shot.velocity.flat().length()));
        let time = ((number(offset.dot(way)) - BERTH) / speed / seconds(1)) as i32 - scene.lag - 1;
        let is_aimed = number(offset.dot(way.right()).abs() - shot.radius) < BERTH;
        let kind = if strike.low { Kind::Low } else { Kind::Plain };
        let clearance = number(shot.position.y + shot.radius - feet.y);
        is_aimed.then_some(Hazard { time, damage: strike.damage.into(), kind, clearance })
    });
    let summons = scene.seen.summons(scene.setup).filter(|summon| is_hostile(scene, summon.owner));
    let summons = summons.filter_map(|summon| {
        let profile = &scene.repertoires[summon.owner.index()].profiles[summon.does.index()];
        let (offset, height) =
            ((feet - summon.position).flat(), number(feet.y - summon.position.y));
        let blow =
            profile.blows.iter().find(|blow| blow.touches(number(offset.length()), height))?;
        let time = blow.frame - i32::from(summon.frame) - scene.lag - 1;
        let is_aimed = !blow.is_narrow || number(offset.dot(summon.facing.right()).abs()) < BERTH;
        is_aimed.then_some(Hazard { time, damage: profile.worth, kind: blow.kind, clearance: 1.5 })
    });
    shots
        .chain(summons)
        .filter(|hazard| (-2..30).contains(&hazard.time))
        .min_by_key(|hazard| hazard.time)
}
