//! Hazards: areas that hurt, always or after a warning.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use super::{HitData, Solid};
use coyote_mechanics::{Fx, Vec3};

/// An area that hits whoever is in it. No guard helps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// The hazard's name, such as `lava`.
    pub name: String,
    /// Where the hazard is: a box or a cylinder, not turned. It is not solid.
    pub area: Solid,
    /// What the hazard does to a fighter. Knockback is away from the area's middle.
    pub hit: HitData,
    /// When the hazard strikes, if not always.
    #[serde(default)]
    pub cycle: Option<Cycle>,
}

/// The frames of each part of a hazard's cycle, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    /// The frames in which the hazard is hidden.
    pub rest: u16,
    /// The frames in which the hazard shows that it is about to hit.
    pub warning: u16,
    /// The frames in which the hazard hits.
    pub strike: u16,
    /// How many frames into the cycle the hazard is when a round begins.
    #[serde(default)]
    pub head_start: u16,
}

/// What a hazard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardPhase {
    /// The hazard is hidden.
    Resting,
    /// The hazard has warned for this many frames.
    Warning(u16),
    /// The hazard hits.
    Striking,
}

impl Hazard {
    /// What the hazard does, `time` frames into a round. It must have passed its checks.
    pub fn phase_at(&self, time: u32) -> HazardPhase {
        let Some(Cycle { rest, warning, strike, head_start }) = self.cycle else {
            return HazardPhase::Striking;
        };
        let frame =
            (time.wrapping_add(head_start.into()) % u32::from(rest + warning + strike)) as u16;
        match frame.checked_sub(rest) {
            None => HazardPhase::Resting,
            Some(frames) if frames < warning => HazardPhase::Warning(frames),
            Some(_) => HazardPhase::Striking,
        }
    }

    /// Whether the line that goes up by `height` from `feet` comes within `margin` of the hazard,
    /// sideways.
    pub fn covers(&self, feet: Vec3, height: Fx, margin: Fx) -> bool {
        let offset = feet - self.area.center();
        let half = self.area.size() * Fx::HALF;
        let is_near = offset.x.abs() <= half.x + margin && offset.z.abs() <= half.z + margin;
        let is_round = matches!(self.area, Solid::Cylinder { .. });
        is_near
            && (-half.y - height..=half.y).contains(&offset.y)
            && (!is_round || offset.flat().length() <= half.x + margin)
    }
}
