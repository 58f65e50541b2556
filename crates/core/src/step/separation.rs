//! Bodies that overlap push each other apart: equally, and only sideways, so nobody stands on a
//! head.

use arrayvec::ArrayVec;

use super::StepContext;
use crate::{Action, FighterState, MAX_FIGHTERS, State};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

/// How far each fighter is pushed on this frame. A fighter in hitstop stays put, so the other gives
/// way for both. Fighters who are out or held take no part.
pub(super) fn pushes(state: &State, context: &StepContext) -> [Vec3; MAX_FIGHTERS] {
    let mut pushes = [Vec3::ZERO; MAX_FIGHTERS];
    let present = context
        .setup
        .seats()
        .filter(|seat| !matches!(state.fighter(*seat).action(), Action::Out | Action::Held));
    let mut bodies = ArrayVec::<_, MAX_FIGHTERS>::new();
    for seat in present {
        bodies.push((seat, context.setup.fighter(seat).body.at(state.fighter(seat).position())));
    }
    for (index, (first, first_body)) in bodies.iter().enumerate() {
        for (second, second_body) in &bodies[index + 1..] {
            if let Some(overlap) = level_overlap(first_body, second_body) {
                let meets_frozen = context.frozen[first.index()] || context.frozen[second.index()];
                let share = if meets_frozen { overlap } else { overlap * Fx::HALF };
                let push = push_direction(state.fighter(*first), state.fighter(*second)) * share;
                pushes[first.index()] += push;
                pushes[second.index()] += -push;
            }
        }
    }
    pushes
}

/// How much further apart, sideways, two upright capsules must be to stop overlapping.
fn level_overlap(first: &Capsule, second: &Capsule) -> Option<Fx> {
    let reach = first.radius + second.radius;
    let apart = (first.from - second.from).flat();
    let above = (first.from.y - second.to.y).max(second.from.y - first.to.y).max(Fx::ZERO);
    if apart.x.abs().max(apart.z.abs()).max(above) >= reach {
        return None;
    }
    let overlap = (reach.wide_mul(reach) - above.wide_mul(above)).sqrt() - apart.length();
    (overlap > Fx::ZERO).then_some(overlap)
}

/// The way that `first` is pushed. On the very same spot the two back away from where they face;
/// if they face the same way too, the one from the lower seat goes backward.
fn push_direction(first: &FighterState, second: &FighterState) -> Vec3 {
    let apart = (first.position() - second.position()).flat().direction();
    apart.or_else(|| (second.facing - first.facing).direction()).unwrap_or(-first.facing)
}
