//! Who is nearest, and turning toward them.
//!
//! Invariant: a tie in distance is broken by where the targets stand, never by their seats, unless
//! they stand on the very same spot.

use core::cmp::Reverse;

use crate::{FighterState, Fx, MatchSetup, Seat, State, Vec3};

/// Sorts targets nearest first. Of two equally near, the one further ahead of the attacker comes
/// first, then the higher one, then the one further to the attacker's right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nearness(Fx, Reverse<[Fx; 3]>);

impl Nearness {
    pub fn new(distance: Fx, attacker: &FighterState, target: &FighterState) -> Self {
        let offset = target.position - attacker.position;
        Self(distance, Reverse([offset.dot(attacker.facing), offset.y, offset.dot(attacker.facing.right())]))
    }
}

impl State {
    /// The nearest fighter of another side that is not out: the one that aim assist turns to.
    pub fn nearest_foe(&self, setup: &MatchSetup, seat: Seat) -> Option<Seat> {
        let me = self.fighter(seat);
        let foes =
            setup.seats().filter(|other| setup.team(*other) != setup.team(seat) && !self.fighter(*other).is_out());
        foes.min_by_key(|foe| {
            let foe = self.fighter(*foe);
            Nearness::new((foe.position - me.position).length(), me, foe)
        })
    }
}

pub(super) fn toward_nearest_foe(state: &State, setup: &MatchSetup, seat: Seat) -> Option<Vec3> {
    let me = state.fighter(seat);
    // Only an attack or a guard needs this, and on most frames there is neither.
    if me.buffered().is_none() && !me.input.holds(crate::Button::Guard) {
        return None;
    }
    (state.fighter(state.nearest_foe(setup, seat)?).position - me.position).flat().direction()
}

/// Turns the level unit vector `facing` toward `goal` by at most `degrees`.
pub(super) fn turn_toward(facing: Vec3, goal: Vec3, degrees: Fx) -> Vec3 {
    if facing.dot(goal) >= degrees.cos() {
        return goal;
    }
    let to_the_left = if goal.dot(facing.right()) > Fx::ZERO { -degrees } else { degrees };
    facing.turned(to_the_left).direction().unwrap_or(facing)
}
