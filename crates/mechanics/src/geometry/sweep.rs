//! Continuous detection: whether two moving shapes touch at any time within a frame.
//!
//! Invariant: the result is that of testing every one of [`SWEEP_STEPS`] sub-steps. Sub-steps that
//! the shapes are too far apart to touch in are skipped, so a frame usually takes a handful.

use super::Gap;
use crate::Fx;

/// How finely a frame is divided by [`first_touch`]. A tip that moves 5 m in a frame is tested
/// every 5 mm.
pub const SWEEP_STEPS: i32 = 1024;

/// The most that rounding can change a gap by, between one sub-step and another.
const ROUNDING: Fx = Fx::ratio(1, 500);

/// The first time from 0 to 1 at which `gap_at` touches, and that gap.
///
/// `reach` bounds how far any point of one shape moves relative to the other in the whole frame.
/// Too large a bound only costs time, but too small a one skips touches.
///
/// ```
/// use coyote_mechanics::geometry::{Capsule, first_touch};
/// use coyote_mechanics::{Fx, Vec3};
///
/// // A bullet that starts 4 m before a target and ends 4 m behind it.
/// let target = Capsule::sphere(Vec3::X * Fx::int(4), Fx::HALF);
/// let bullet = |time| Capsule::sphere(Vec3::X * (Fx::int(8) * time), Fx::HALF);
/// let (time, _) = first_touch(Fx::int(8), |time| bullet(time).gap_to(&target)).unwrap();
/// assert_eq!(time, Fx::ratio(3, 8));
/// ```
pub fn first_touch(reach: Fx, gap_at: impl Fn(Fx) -> Gap) -> Option<(Fx, Gap)> {
    let reach = i64::from(reach.to_bits().max(1));
    let mut sub_step = 0;
    while sub_step <= i64::from(SWEEP_STEPS) {
        let time = Fx::ratio(sub_step as i32, SWEEP_STEPS);
        let gap = gap_at(time);
        if gap.touches() {
            return Some((time, gap));
        }
        let clear = i64::from((gap.distance - ROUNDING).to_bits());
        sub_step += (clear * i64::from(SWEEP_STEPS) / reach).max(1);
    }
    None
}

/// The margin of a sweep that missed: the smallest distance that `gap_at` gives at 65 even times
/// from 0 to 1. It can be too large by 1/128 of the travel, so only [`first_touch`] decides a hit.
///
/// ```
/// use coyote_mechanics::geometry::{Capsule, closest_pass};
/// use coyote_mechanics::{Fx, Vec3};
///
/// let target = Capsule::sphere(Vec3::new(Fx::int(4), Fx::int(2), Fx::ZERO), Fx::HALF);
/// let bullet = |time| Capsule::sphere(Vec3::X * (Fx::int(8) * time), Fx::HALF);
/// assert_eq!(closest_pass(|time| bullet(time).gap_to(&target)), Fx::ONE);
/// ```
pub fn closest_pass(gap_at: impl Fn(Fx) -> Gap) -> Fx {
    const SAMPLES: i32 = 64;
    (0..=SAMPLES).map(|sample| gap_at(Fx::ratio(sample, SAMPLES)).distance).fold(Fx::MAX, Fx::min)
}
