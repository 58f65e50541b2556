//! What the arena is about to do to a bot: burn it, drop it, or run into it.

use coyote_core::data::HazardPhase;
use coyote_mechanics::{Collision, Fx, Touch, Vec3};

use crate::{Scene, ground};

/// A floor that will be gone within this many frames is as good as gone.
const LAST_FRAMES: u16 = 12;
/// How far ahead it looks for a platform that is coming its way, and for one that it can jump over.
const NOTICE: u32 = 45;
const HOP_NOTICE: u32 = 13;
const HURDLE: Fx = Fx::ONE;
const BERTH: Fx = Fx::HALF;

/// Whether the floor of `touch` is in bounds, clear of lasting hazards, and not about to go.
pub(crate) fn is_firm(scene: &Scene, touch: &Touch) -> bool {
    let arena = scene.colliders.arena();
    let is_going = |index: usize| {
        scene.wear[index] > 0 && arena.platforms[index].is_gone(scene.wear[index] + LAST_FRAMES)
    };
    let mut lasting = arena.hazards.iter().filter(|hazard| hazard.cycle.is_none());
    arena.bounds.contains(touch.point)
        && !lasting
            .any(|hazard| hazard.covers(touch.point, scene.data.body.height, Fx::ratio(1, 5)))
        && !scene.colliders.platform(touch.solid).is_some_and(is_going)
}

/// Whether a hazard that it has had time to notice would hit it at `feet`.
pub(crate) fn is_alarming(scene: &Scene, feet: Vec3) -> bool {
    scene.colliders.arena().hazards.iter().any(|hazard| {
        // It may go to the very brink of one that lasts, to leap it.
        hazard.covers(
            feet,
            scene.data.body.height,
            if hazard.cycle.is_some() { BERTH } else { Fx::ZERO },
        ) && match hazard.phase_at(scene.colliders.time()) {
            HazardPhase::Resting => false,
            HazardPhase::Warning(frames) => i32::from(frames) >= scene.lag,
            HazardPhase::Striking => true,
        }
    })
}

/// Whether a platform would be in its body in `frames`, if it stood `lift` above `feet` and went
/// where its floor does.
fn is_run_into(scene: &Scene, feet: Vec3, lift: Fx, frames: u32) -> bool {
    let platforms = &scene.colliders.arena().platforms;
    if (0..platforms.len()).all(|index| {
        !platforms[index].moves() || scene.colliders.platform_under(scene.me) == Some(index)
    }) {
        return false;
    }
    let later = scene.colliders.later(frames);
    let ride = scene
        .colliders
        .platform_under(scene.me)
        .and_then(|index| scene.colliders.placement(index).zip(later.placement(index)));
    let body = scene.data.body.at(ride.map_or(feet, |(now, then)| then.place(now.locate(feet)))
        + Vec3::up(lift + Fx::ratio(1, 20)));
    later.depth(&body).is_some_and(|overlap| {
        scene.colliders.still().depth(&body).is_none_or(|still| still.depth < overlap.depth)
    })
}

/// Whether something low is about to sweep its feet.
pub(crate) fn must_hop(scene: &Scene) -> bool {
    let ahead = |frames: u32| {
        scene.me.position() + scene.me.velocity().flat() * Fx::ratio(frames as i32, 60)
    };
    [HOP_NOTICE, HOP_NOTICE / 3].into_iter().any(|frames| {
        is_run_into(scene, ahead(frames), Fx::ZERO, frames)
            && !is_run_into(scene, ahead(frames), HURDLE, frames)
    })
}

/// Whether something low will sweep its feet before a move of its own could be over.
pub(crate) fn is_hop_due(scene: &Scene) -> bool {
    [22, 30, 38].into_iter().any(|frames| is_run_into(scene, scene.me.position(), Fx::ZERO, frames))
}

fn is_doomed(scene: &Scene, feet: Vec3, platform: Option<usize>) -> bool {
    platform.is_some_and(|index| scene.wear[index] > 0)
        || is_alarming(scene, feet)
        || is_run_into(scene, feet, HURDLE, NOTICE)
}

/// The nearest safe ground, if it cannot stay where it is. Of several, it takes that which is most
/// `toward` its foe.
pub(crate) fn escape(scene: &Scene, toward: Vec3) -> Option<Vec3> {
    let feet = scene.me.position();
    (scene.me.is_grounded() && is_doomed(scene, feet, scene.colliders.platform_under(scene.me)))
        .then_some(())?;
    let haven = |offset: Vec3| {
        let touch = ground::touch_below(scene, feet + offset)
            .filter(|touch| (touch.point.y - feet.y).abs() < Fx::ONE)?;
        let platform = scene.colliders.platform(touch.solid);
        let lasts =
            platform.is_none_or(|index| scene.colliders.arena().platforms[index].crumble.is_none());
        (!is_doomed(scene, touch.point, platform)).then_some((
            lasts,
            offset.dot(toward),
            touch.point,
        ))
    };
    [3, 5, 7].into_iter().find_map(|halves| {
        let havens = ground::compass().filter_map(|way| haven(way * Fx::ratio(halves, 2)));
        havens.max_by_key(|(lasts, ahead, _)| (*lasts, *ahead)).map(|(.., spot)| spot)
    })
}
