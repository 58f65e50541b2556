//! Platforms: solids that travel, turn, crumble or spring.
//!
//! Invariant: a platform's position depends on the round's time alone, so it is not part of the
//! state.

use alloc::vec::Vec;

use coyote_mechanics::mover::Placement;
use serde::{Deserialize, Serialize};

use super::Solid;
use coyote_mechanics::{Fx, Vec3};

/// A solid that may travel, turn, crumble and spring, in any combination.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    /// The platform's shape, placed as at the start of its route and its turn.
    pub solid: Solid,
    /// The legs that the platform travels, over and over. It sets out on the first from the end of
    /// the last.
    #[serde(default)]
    pub route: Vec<Leg>,
    /// How the platform turns.
    #[serde(default)]
    pub spin: Option<Spin>,
    /// How many frames into its route and its turn the platform is when a round begins.
    #[serde(default)]
    pub head_start: u16,
    /// How the platform gives way.
    #[serde(default)]
    pub crumble: Option<Crumble>,
    /// The upward speed that the platform gives whoever stands on it.
    #[serde(default)]
    pub spring: Option<Fx>,
}

/// One part of a route. The platform starts and stops gently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// The frames for which the platform rests before it sets out.
    #[serde(default)]
    pub wait: u16,
    /// Where the platform goes, measured from where its solid is written.
    pub to: Vec3,
    /// The frames that the journey takes.
    pub frames: u16,
}

/// An endless turn about an upright axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spin {
    /// The frames of a full turn to the left. Below zero, the platform turns to the right.
    pub frames: i16,
    /// The (x, z) of the axis, if that is not through the solid's middle.
    #[serde(default)]
    pub about: Option<(Fx, Fx)>,
}

/// How a floor gives way under whoever stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crumble {
    /// The frames for which the floor still holds once it is stood on.
    pub after: u16,
    /// The frames for which the floor is gone.
    pub gone: u16,
}

impl Platform {
    /// Whether the platform travels or turns.
    pub fn moves(&self) -> bool {
        !self.route.is_empty() || self.spin.is_some()
    }

    /// The frames after which the platform's route, or else its turn, starts over.
    pub fn period(&self) -> u32 {
        let route: u32 =
            self.route.iter().map(|leg| u32::from(leg.wait) + u32::from(leg.frames)).sum();
        if route > 0 {
            route
        } else {
            self.spin.map_or(1, |spin| spin.frames.unsigned_abs().into())
        }
    }

    /// Where the platform is, `time` frames into a round. It must have passed its checks.
    pub fn at(&self, time: u32) -> Placement {
        let time = time.wrapping_add(self.head_start.into());
        let placement = Placement::shifted(self.travelled(time));
        self.spin.map_or(placement, |Spin { frames, about }| {
            let degrees =
                Fx::ratio(360 * (time % u32::from(frames.unsigned_abs())) as i32, frames.into());
            placement.turned(about.map_or(self.solid.center(), |(x, z)| Vec3::level(x, z)), degrees)
        })
    }

    /// Whether the platform is gone, `wear` frames after it was first stood on.
    pub fn is_gone(&self, wear: u16) -> bool {
        self.crumble.is_some_and(|crumble| wear > crumble.after)
    }

    fn travelled(&self, time: u32) -> Vec3 {
        let Some(last) = self.route.last() else { return Vec3::ZERO };
        let mut from = last.to;
        let mut left = (time % self.period()) as i32;
        for leg in &self.route {
            let elapsed = (left - i32::from(leg.wait)).max(0);
            let frames = i32::from(leg.frames);
            if elapsed < frames {
                let share = Fx::ratio(elapsed, frames);
                return from.lerp(leg.to, share * share * (Fx::int(3) - share - share));
            }
            from = leg.to;
            left = elapsed - frames;
        }
        from
    }
}
