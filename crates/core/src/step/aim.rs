//! Aiming: finds the nearest foe, and turns toward it.
//!
//! Invariant: a tie in distance is broken by where the targets stand, never by their seats, unless
//! they stand on the very same spot.

use core::cmp::Reverse;

use super::AttackerPose;
use crate::{FighterState, MatchSetup, Seat, State};
use coyote_mechanics::{Fx, Vec3};

/// Squared distances that differ by this much never round to the same distance, so comparing them
/// takes no square root.
const TIE_MARGIN: Fx = Fx::ONE;

/// Sorts targets nearest first. Of two equally near, the one further ahead of the attacker comes
/// first, then the higher one, then the one further to the attacker's right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TargetOrder(Fx, Reverse<[Fx; 3]>);

impl TargetOrder {
    pub fn new(distance: Fx, attacker: AttackerPose, target: &FighterState) -> Self {
        let offset = target.position() - attacker.feet;
        Self(
            distance,
            Reverse([offset.dot(attacker.facing), offset.y, offset.dot(attacker.facing.right())]),
        )
    }
}

/// The foe of `seat` who is nearest to `from`, among those who are not out.
pub(crate) fn nearest_foe(
    state: &State,
    setup: &MatchSetup,
    seat: Seat,
    from: AttackerPose,
) -> Option<Seat> {
    let team = setup.team(seat);
    let offset = |foe| state.fighter(foe).position() - from.feet;
    let order = |foe| TargetOrder::new(offset(foe).length(), from, state.fighter(foe));
    setup
        .seats()
        .filter(|other| setup.team(*other) != team && !state.fighter(*other).is_out())
        .map(|foe| (foe, offset(foe).wide_dot(offset(foe))))
        .min_by(|&(first, first_squared), &(second, second_squared)| {
            let difference = first_squared.max(second_squared) - first_squared.min(second_squared);
            if difference < TIE_MARGIN.wide_mul(Fx::ONE) {
                order(first).cmp(&order(second))
            } else {
                first_squared.cmp(&second_squared)
            }
        })
        .map(|(foe, _)| foe)
}

/// The foe of `seat` who is nearest to `from`, and the level direction to it.
pub(super) fn toward_nearest_foe(
    state: &State,
    setup: &MatchSetup,
    seat: Seat,
    from: AttackerPose,
) -> Option<(Seat, Vec3)> {
    let foe = nearest_foe(state, setup, seat, from)?;
    Some((foe, (state.fighter(foe).position() - from.feet).flat().direction()?))
}

/// Turns the level unit vector `facing` toward `goal` by at most `degrees`.
pub(super) fn turn_toward(facing: Vec3, goal: Vec3, degrees: Fx) -> Vec3 {
    if facing.dot(goal) >= degrees.cos() {
        return goal;
    }
    let to_the_left = if goal.dot(facing.right()) > Fx::ZERO { -degrees } else { degrees };
    facing.turned(to_the_left).direction().unwrap_or(facing)
}
