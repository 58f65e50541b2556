//! Who is nearest, and turning toward them.
//!
//! Invariant: a tie in distance is broken by where the targets stand, never by their seats, unless
//! they stand on the very same spot.

use core::cmp::Reverse;

use coyote_mechanics::Wide;

use super::Stance;
use crate::{FighterState, MatchSetup, Seat, State};
use coyote_mechanics::{Fx, Vec3};

/// Squares that differ by this much never have one root, so they can be compared as they are.
const CLOSE_CALL: Fx = Fx::ONE;

/// Sorts targets nearest first. Of two equally near, the one further ahead of the attacker comes
/// first, then the higher one, then the one further to the attacker's right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nearness(Fx, Reverse<[Fx; 3]>);

impl Nearness {
    pub fn new(distance: Fx, attacker: Stance, target: &FighterState) -> Self {
        let offset = target.position() - attacker.feet;
        Self(
            distance,
            Reverse([offset.dot(attacker.facing), offset.y, offset.dot(attacker.facing.right())]),
        )
    }
}

impl State {
    /// The nearest fighter of another side that is not out: the one that aim assist turns to.
    pub fn nearest_foe(&self, setup: &MatchSetup, seat: Seat) -> Option<Seat> {
        nearest_foe(self, setup, seat, Stance::of(self.fighter(seat)))
    }
}

fn nearest_foe(state: &State, setup: &MatchSetup, seat: Seat, from: Stance) -> Option<Seat> {
    let (team, mut nearest) = (setup.team(seat), None);
    let exactly = |foe| {
        Nearness::new(
            (state.fighter(foe).position() - from.feet).length(),
            from,
            state.fighter(foe),
        )
    };
    for foe in
        setup.seats().filter(|other| setup.team(*other) != team && !state.fighter(*other).is_out())
    {
        let offset = state.fighter(foe).position() - from.feet;
        let squared = offset.wide_dot(offset);
        let is_nearer = nearest.is_none_or(|(best, least): (Seat, Wide)| {
            let is_close_call =
                squared.max(least) - squared.min(least) < CLOSE_CALL.wide_mul(Fx::ONE);
            if is_close_call { exactly(foe) < exactly(best) } else { squared < least }
        });
        if is_nearer {
            nearest = Some((foe, squared));
        }
    }
    nearest.map(|(foe, _)| foe)
}

/// The foe of `seat` who is nearest to `from`, and the level direction to it.
pub(super) fn toward_nearest_foe(
    state: &State,
    setup: &MatchSetup,
    seat: Seat,
    from: Stance,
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
