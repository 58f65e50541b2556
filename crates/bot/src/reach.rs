//! How far a move reaches, read from its data, so that bots can use moves that they have never seen.

use coyote_core::Fx;
use coyote_core::data::{Hitbox, Move, Shape};

/// About the radius of a hurtbox, less a margin for error.
const TARGET_RADIUS: Fx = Fx::ratio(1, 4);

/// The distance between two fighters' axes up to which `attack` is likely to land.
pub(crate) fn reach(attack: &Move) -> Fx {
    let lunge = attack.lunge.per_frame() * attack.active.into();
    let struck = attack.hits.iter().flat_map(|group| &group.hitboxes).map(|hitbox| extent(hitbox) + lunge);
    let thrown = attack.projectile.iter().map(|shot| shot.from.x + shot.velocity.x.per_frame() * shot.frames.into());
    struck.chain(thrown).max().unwrap_or_default()
}

fn extent(hitbox: &Hitbox) -> Fx {
    let shift = hitbox.path.iter().map(|pose| pose.shift.x).max().unwrap_or_default();
    let front = match hitbox.shape {
        Shape::Sphere { center, radius } => center.x + radius + TARGET_RADIUS,
        Shape::Capsule { from, to, radius } | Shape::Sweep { hilt: from, tip: to, radius } => {
            from.x.max(to.x) + radius + TARGET_RADIUS
        }
        Shape::Box { center, size } => center.x + size.x * Fx::HALF + TARGET_RADIUS,
        Shape::Ray { origin, range, .. } => origin.x + range,
        Shape::Blast { origin, radius } | Shape::Cone { origin, radius, .. } => origin.x + radius - TARGET_RADIUS,
        _ => Fx::ZERO,
    };
    front + shift
}
