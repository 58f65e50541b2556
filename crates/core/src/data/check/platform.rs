//! The limits on platforms.

use alloc::format;

use super::{COORDINATE, Checker, positive, span};
use crate::FRAMES_PER_SECOND;
use crate::data::{Platform, Solid};
use coyote_mechanics::Fx;

const MAX_LEGS: usize = 16;
/// In a frame this is the radius of the thinnest body. So no platform gets to a body's axis, and
/// past it.
const FASTEST: Fx = Fx::int(6);

impl Checker {
    pub(super) fn platform(&mut self, platform: &Platform) {
        let known = self.problems.len();
        self.inside("solid", |checker| checker.solid(&platform.solid));
        self.list("route", &platform.route, 0..=MAX_LEGS, |checker, leg| {
            checker.within("wait", leg.wait, 0..=3600);
            checker.vector("to", leg.to, span(-100, 100));
            checker.within("frames", leg.frames, 1..=3600);
        });
        if let Some(spin) = platform.spin {
            self.inside("spin", |checker| {
                if spin.frames.unsigned_abs() < FRAMES_PER_SECOND {
                    checker.fail(
                        "frames",
                        format!("is {}; use 60 or more, or -60 or less", spin.frames),
                    );
                }
                spin.about.into_iter().flat_map(<[Fx; 2]>::from).for_each(|part| {
                    checker.within("about", part, COORDINATE);
                });
            });
        }
        if let Some(crumble) = platform.crumble {
            self.inside("crumble", |checker| {
                checker.within("after", crumble.after, 1..=3600);
                checker.within("gone", crumble.gone, 1..=3600);
            });
        }
        if let Some(speed) = platform.spring {
            self.within("spring", speed, positive(100, 60));
        }
        if self.problems.len() == known {
            self.pace(platform);
        }
    }

    fn pace(&mut self, platform: &Platform) {
        let ends = || platform.route.iter().map(|leg| leg.to);
        let legs = platform.route.iter().zip(ends().next_back().into_iter().chain(ends()));
        // A leg is fastest in its middle, at one and a half times its mean.
        let travel = legs
            .map(|(leg, from)| {
                (leg.to - from).length().min(Fx::int(300)) * Fx::ratio(90, leg.frames.into())
            })
            .max();
        let rim = platform.spin.map(|spin| {
            let (solid, size) = (platform.solid, platform.solid.size());
            let is_upright = [solid.degrees().x, solid.degrees().z] == [Fx::ZERO; 2];
            let across = match solid {
                Solid::Cylinder { .. } if is_upright => size.x,
                _ if is_upright => size.flat().length(),
                _ => size.length(),
            };
            let axis =
                spin.about.map_or(solid.center(), |(x, z)| coyote_mechanics::Vec3::level(x, z));
            // 377 frames is the turn in which a point goes a metre a second for each metre from the
            // axis.
            (across * Fx::HALF + (solid.center() - axis).flat().length())
                * Fx::ratio(377, spin.frames.into()).abs()
        });
        let (travel, rim) = (travel.unwrap_or_default(), rim.unwrap_or_default());
        if travel.min(Fx::int(9999)) + rim > FASTEST {
            let (field, speed) = if travel > rim { ("route", travel) } else { ("spin", rim) };
            let advice = format!(
                "give it more frames, so that route and spin together stay within {FASTEST}"
            );
            self.fail(field, format!("moves the platform at up to {speed:.1} m/s; {advice}"));
        }
    }
}
