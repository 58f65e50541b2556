//! The simplest solids there are, on which a move is tried apart from any arena.

use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Overlap, SKIN, SolidId, Touch, Vec3};

use crate::Colliders;

/// Everything below a height of zero, as one solid.
#[derive(Clone, Copy, Debug)]
pub struct BareFloor;

impl Colliders for BareFloor {}

impl Collision for BareFloor {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        let height = shape.from.y.min(shape.to.y) - shape.radius;
        (travel.y < Fx::ZERO && height + travel.y < -SKIN).then(|| {
            let share = height.max(Fx::ZERO) / -travel.y;
            Touch::new(share, (shape.from + travel * share).flat(), Vec3::Y, SolidId(0))
        })
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let depth = shape.radius - shape.from.y.min(shape.to.y);
        (depth > Fx::ZERO).then(|| Overlap::new(depth, Vec3::Y))
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.cast(&Capsule::sphere(from, Fx::ZERO), to - from)
    }
}
