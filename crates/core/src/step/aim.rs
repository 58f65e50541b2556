//! Who is nearest, and turning toward them.
//!
//! Invariant: a tie in distance is broken by where the targets stand, never by their seats, unless
//! they stand on the very same spot.

use core::cmp::Reverse;

use super::Stance;
use crate::{FighterState, Fx, MatchSetup, Seat, State, Vec3};

/// Sorts targets nearest first. Of two equally near, the one further ahead of the attacker comes
/// first, then the higher one, then the one further to the attacker's right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nearness(Fx, Reverse<[Fx; 3]>);

impl Nearness {
    pub fn new(distance: Fx, attacker: Stance, target: &FighterState) -> Self {
        let offset = target.position - attacker.feet;
        Self(distance, Reverse([offset.dot(attacker.facing), offset.y, offset.dot(attacker.facing.right())]))
    }
}

impl State {
    /// The nearest fighter of another side that is not out: the one that aim assist turns to.
    pub fn nearest_foe(&self, setup: &MatchSetup, seat: Seat) -> Option<Seat> {
        nearest_foe(self, setup, seat, Stance::of(self.fighter(seat)))
    }
}

fn nearest_foe(state: &State, setup: &MatchSetup, seat: Seat, from: Stance) -> Option<Seat> {
    let foes = setup.seats().filter(|other| setup.team(*other) != setup.team(seat) && !state.fighter(*other).is_out());
    foes.min_by_key(|foe| {
        let foe = state.fighter(*foe);
        Nearness::new((foe.position - from.feet).length(), from, foe)
    })
}

/// The foe of `seat` who is nearest to `from`, and the level direction to it.
pub(super) fn toward_nearest_foe(state: &State, setup: &MatchSetup, seat: Seat, from: Stance) -> Option<(Seat, Vec3)> {
    let foe = nearest_foe(state, setup, seat, from)?;
    Some((foe, (state.fighter(foe).position - from.feet).flat().direction()?))
}

/// Turns the level unit vector `facing` toward `goal` by at most `degrees`.
pub(super) fn turn_toward(facing: Vec3, goal: Vec3, degrees: Fx) -> Vec3 {
    if facing.dot(goal) >= degrees.cos() {
        return goal;
    }
    let to_the_left = if goal.dot(facing.right()) > Fx::ZERO { -degrees } else { degrees };
    facing.turned(to_the_left).direction().unwrap_or(facing)
}
