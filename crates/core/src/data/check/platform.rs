//! The limits on platforms.

use alloc::format;

use super::{Checker, limits};
use crate::FRAMES_PER_SECOND;
use crate::data::{Platform, Solid, Spin};
use coyote_mechanics::{Fx, Vec3};

const MAX_LEGS: usize = 16;
/// The top speed of a platform. In one frame it covers the radius of the thinnest body, so a
/// platform never passes through a body's axis.
const FASTEST: Fx = Fx::int(6);
/// A leg is fastest in its middle, at one and a half times its mean. This is that factor times the
/// frames in a second.
const PEAK_FACTOR: i32 = 90;
/// In a turn of this many frames, a point goes a metre a second for each metre from the axis.
const UNIT_TURN_FRAMES: i32 = 377;
/// Lengths and speeds are capped at these, far past any that is allowed, so that nothing overflows.
const LENGTH_CAP: Fx = Fx::int(300);
const SPEED_CAP: Fx = Fx::int(9999);

impl Checker {
    pub(super) fn platform(&mut self, platform: &Platform) {
        let earlier_problems = self.problems.len();
        self.inside("solid", |checker| checker.solid(&platform.solid));
        self.list("route", &platform.route, 0..=MAX_LEGS, |checker, leg| {
            checker.within(limits::LEG_WAIT, leg.wait);
            checker.vector(limits::LEG_TO, leg.to);
            checker.within(limits::LEG_FRAMES, leg.frames);
        });
        if let Some(spin) = platform.spin {
            self.inside("spin", |checker| {
                if spin.frames.unsigned_abs() < FRAMES_PER_SECOND {
                    checker.fail(
                        "frames",
                        format!("is {}; use 60 or more, or -60 or less", spin.frames),
                    );
                }
                if let Some((x, z)) = spin.about {
                    checker.within(limits::SPIN_ABOUT, x);
                    checker.within(limits::SPIN_ABOUT, z);
                }
            });
        }
        if let Some(crumble) = platform.crumble {
            self.inside("crumble", |checker| {
                checker.within(limits::CRUMBLE_AFTER, crumble.after);
                checker.within(limits::CRUMBLE_GONE, crumble.gone);
            });
        }
        if let Some(speed) = platform.spring {
            self.within(limits::SPRING, speed);
        }
        if self.problems.len() == earlier_problems {
            self.platform_speed(platform);
        }
    }

    fn platform_speed(&mut self, platform: &Platform) {
        let travel = route_speed(platform);
        let rim = platform.spin.map_or(Fx::ZERO, |spin| rim_speed(&platform.solid, spin));
        if travel.min(SPEED_CAP) + rim > FASTEST {
            let field = if travel > rim { "route" } else { "spin" };
            let speed = travel.max(rim);
            let advice = format!(
                "give it more frames, so that route and spin together stay within {FASTEST}"
            );
            self.fail(field, format!("moves the platform at up to {speed:.1} m/s; {advice}"));
        }
    }
}

/// The highest speed on any leg of a platform's route.
fn route_speed(platform: &Platform) -> Fx {
    let mut from = platform.route.last().map_or(Vec3::ZERO, |leg| leg.to);
    let mut fastest = Fx::ZERO;
    for leg in &platform.route {
        let length = (leg.to - from).length().min(LENGTH_CAP);
        fastest = fastest.max(length * Fx::ratio(PEAK_FACTOR, leg.frames.into()));
        from = leg.to;
    }
    fastest
}

/// The speed of the point of `solid` that is furthest from the axis of its `spin`.
fn rim_speed(solid: &Solid, spin: Spin) -> Fx {
    let size = solid.size();
    let is_upright = solid.degrees().x == Fx::ZERO && solid.degrees().z == Fx::ZERO;
    let across = match solid {
        Solid::Cylinder { .. } if is_upright => size.x,
        _ if is_upright => size.flat().length(),
        _ => size.length(),
    };
    let axis = spin.about.map_or(solid.center(), |(x, z)| Vec3::level(x, z));
    let radius = across * Fx::HALF + (solid.center() - axis).flat().length();
    radius * Fx::ratio(UNIT_TURN_FRAMES, spin.frames.into()).abs()
}
