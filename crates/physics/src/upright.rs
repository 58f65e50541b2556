//! The exact nearest point of a solid that stands upright, to an axis that does too.
//!
//! Level floors, walls and pillars are most of any arena, and bodies are upright. Then the level
//! and the vertical parts of the distance are independent, and neither needs a search.

use avian3d::math::{Quaternion, Vector};
use coyote_core::data::Solid;
use coyote_mechanics::Fx;

use crate::convert::vector;
use crate::solid::NearestPoint;

/// Nearer than this, an axis is on the surface or inside, and Avian finds the way out.
const TOUCHING: f64 = 1e-6;

pub(crate) struct Upright {
    center: Vector,
    half: Vector,
    /// A box's own x and z. A cylinder has none.
    sides: Option<[Vector; 2]>,
}

impl Upright {
    pub fn new(solid: &Solid, rotation: Quaternion) -> Option<Self> {
        let sides = match solid {
            _ if [solid.degrees().x, solid.degrees().z] != [Fx::ZERO; 2] => return None,
            Solid::Box { .. } => Some([Vector::X, Vector::Z].map(|side| rotation * side)),
            Solid::Cylinder { .. } => None,
            Solid::Ramp { .. } => return None,
        };
        Some(Self { center: vector(solid.center()), half: vector(solid.size()) / 2.0, sides })
    }

    /// The nearest point to the axis that goes up by `height` from `foot`. Along a wall, the lowest
    /// such point.
    #[inline(always)]
    pub fn nearest(&self, foot: Vector, height: f64) -> Option<NearestPoint> {
        let offset = foot - self.center;
        let level = match self.sides {
            Some([x, z]) => {
                x * beyond(offset.dot(x), self.half.x) + z * beyond(offset.dot(z), self.half.z)
            }
            None => {
                let length = offset.with_y(0.0).length();
                offset.with_y(0.0) * (1.0 - self.half.x / length.max(self.half.x))
            }
        };
        let along = (-self.half.y - offset.y).clamp(0.0, height);
        let apart = level.with_y(beyond(offset.y + along, self.half.y));
        // Most questions are about the floor underfoot, which takes no root and no division.
        let (distance, normal) = if level == Vector::ZERO {
            (apart.y.abs(), Vector::Y * apart.y.signum())
        } else {
            let distance = apart.length();
            (distance, apart / distance)
        };
        (distance > TOUCHING).then(|| NearestPoint {
            distance,
            point: foot + Vector::Y * along - apart,
            normal,
        })
    }
}

/// How far `value` lies outside the range from `-limit` to `limit`, with its sign.
fn beyond(value: f64, limit: f64) -> f64 {
    value - value.max(-limit).min(limit)
}
