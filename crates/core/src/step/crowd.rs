//! Bodies that overlap push each other apart: equally, and only sideways, so nobody stands on a
//! head.

use arrayvec::ArrayVec;

use super::Frame;
use crate::{Action, FighterState, MAX_FIGHTERS, State};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

/// How far each fighter is pushed on this frame. One who is frozen stays put, so the other gives
/// way for both. Those who are out or held take no part.
pub(super) fn pushes(state: &State, frame: &Frame) -> [Vec3; MAX_FIGHTERS] {
    let mut pushes = [Vec3::ZERO; MAX_FIGHTERS];
    let present = frame
        .setup
        .seats()
        .filter(|seat| !matches!(state.fighter(*seat).action(), Action::Out | Action::Held));
    let mut bodies = ArrayVec::<_, MAX_FIGHTERS>::new();
    present.for_each(|seat| {
        bodies.push((seat, frame.setup.fighter(seat).body.at(state.fighter(seat).position())))
    });
    for (place, &(first, ref own)) in bodies.iter().enumerate() {
        for &(second, ref other) in &bodies[place + 1..] {
            if let Some(overlap) = level_overlap(own, other) {
                let meets_frozen = frame.frozen[first.index()] || frame.frozen[second.index()];
                let share = if meets_frozen { overlap } else { overlap * Fx::HALF };
                let push = parting(state.fighter(first), state.fighter(second)) * share;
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
fn parting(first: &FighterState, second: &FighterState) -> Vec3 {
    let apart = (first.position() - second.position()).flat().direction();
    apart.or_else(|| (second.facing - first.facing).direction()).unwrap_or(-first.facing)
}
