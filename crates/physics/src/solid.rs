//! Queries against one convex collider.
//!
//! A capsule is queried as its axis, and its radius is subtracted afterwards. Avian's own shape
//! cast iterates on the round surface, which leaves noise in the normal and can miss at a graze.
//! The distance from a line to a flat-faced solid is found exactly, in a few iterations.

use avian3d::math::{Quaternion, Vector};
use avian3d::parry::math::Pose;
use avian3d::parry::query;
use avian3d::parry::shape::{Segment, SharedShape};
use avian3d::prelude::{Collider, Position, Rotation};
use coyote_core::data::Solid;
use coyote_mechanics::SKIN;

use crate::broad_phase::Aabb;
use crate::convert::{CapsuleF64, rotation, scalar, vector};
use crate::upright::Upright;

/// A cast has arrived when it is this near: far less than one fixed-point step.
const ARRIVED: f64 = 1e-7;
/// A shorter move is judged as if it went this far, so that a slow head-on move is no graze.
const GRAZE_LENGTH: f64 = 0.25;
/// Newton's method needs one iteration on a face, and about ten at the worst graze.
const MAX_ITERATIONS: usize = 24;

pub(crate) struct PlacedSolid {
    collider: Collider,
    center: Vector,
    rotation: Quaternion,
    pub upright: Option<Upright>,
}

/// The nearest point of a solid.
#[derive(Clone, Copy)]
pub(crate) struct NearestPoint {
    /// The distance from the capsule's axis; negative if the axis is inside the solid.
    pub distance: f64,
    pub point: Vector,
    pub normal: Vector,
}

impl PlacedSolid {
    pub fn new(solid: &Solid) -> Self {
        let center = vector(solid.center());
        let size = vector(solid.size());
        let rotation = rotation(solid.degrees());
        let collider = match solid {
            Solid::Ramp { .. } => wedge(size / 2.0),
            Solid::Cylinder { .. } => Collider::cylinder(size.x / 2.0, size.y),
            Solid::Box { .. } => Collider::cuboid(size.x, size.y, size.z),
        };
        Self { collider, center, rotation, upright: Upright::new(solid, rotation) }
    }

    pub fn aabb(&self) -> Aabb {
        let bounds =
            self.collider.shape().compute_aabb(&Pose::from_parts(self.center, self.rotation));
        Aabb::between(bounds.mins, bounds.maxs)
    }

    /// The nearest point to `shape`, once that has moved by `offset`.
    #[inline(always)]
    pub fn nearest(&self, shape: &CapsuleF64, offset: Vector) -> NearestPoint {
        let axis = shape.to - shape.from;
        let upright =
            self.upright.as_ref().filter(|_| axis.x == 0.0 && axis.z == 0.0 && axis.y >= 0.0);
        upright
            .and_then(|upright| upright.nearest(shape.from + offset, axis.y))
            .unwrap_or_else(|| self.nearest_by_avian(shape, offset))
    }

    #[inline(never)]
    fn nearest_by_avian(&self, shape: &CapsuleF64, offset: Vector) -> NearestPoint {
        let axis = Segment::new(Vector::ZERO, shape.to - shape.from);
        let solid_pose = Pose::from_parts(self.center, self.rotation);
        let axis_pose = Pose::from_translation(shape.from + offset);
        match query::contact(&solid_pose, &**self.collider.shape(), &axis_pose, &axis, f64::MAX) {
            Ok(Some(found)) if found.normal1.is_normalized() => {
                NearestPoint { distance: found.dist, point: found.point1, normal: found.normal1 }
            }
            // The axis lies exactly on the surface, where no direction is nearest.
            _ => NearestPoint { distance: 0.0, point: shape.from + offset, normal: Vector::Y },
        }
    }

    /// When `shape` first touches on its way through `travel`, unless it only grazes.
    pub fn cast(&self, shape: &CapsuleF64, travel: Vector) -> Option<(f64, NearestPoint)> {
        let start = self.nearest(shape, Vector::ZERO);
        if start.normal.dot(travel) >= 0.0 {
            return None;
        }
        let touch = self.approach(shape, travel, (0.0, start), shape.radius, 1.0)?;
        let sunk = shape.radius.min(start.distance) - scalar(SKIN);
        self.approach(shape, travel, touch, sunk, (GRAZE_LENGTH / travel.length()).max(1.0))?;
        Some(touch)
    }

    /// Goes on from `reached` until the axis is `distance` away, if that happens by time `until`.
    ///
    /// The distance to a convex solid is convex in time. So Newton's method never overshoots, and
    /// a shape that is not closing in now never will.
    fn approach(
        &self,
        shape: &CapsuleF64,
        travel: Vector,
        reached: (f64, NearestPoint),
        distance: f64,
        until: f64,
    ) -> Option<(f64, NearestPoint)> {
        let (mut time, mut nearest) = reached;
        for _ in 0..MAX_ITERATIONS {
            let gap = nearest.distance - distance;
            let closing = -nearest.normal.dot(travel);
            if gap <= ARRIVED {
                break;
            }
            if gap > closing * (until - time) {
                return None;
            }
            time += gap / closing;
            nearest = self.nearest(shape, travel * time);
        }
        Some((time, nearest))
    }

    pub fn ray(&self, from: Vector, travel: Vector) -> Option<(f64, NearestPoint)> {
        let (time, normal) = self.collider.cast_ray(
            Position(self.center),
            Rotation(self.rotation),
            from,
            travel,
            1.0,
            true,
        )?;
        let normal = if time > 0.0 { normal.normalize_or_zero() } else { Vector::ZERO };
        Some((time, NearestPoint { distance: 0.0, point: from + travel * time, normal }))
    }
}

/// The half of a box that lies under the diagonal from its bottom at -x to its top at +x.
fn wedge(half: Vector) -> Collider {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
    let points =
        corners.iter().flat_map(|&(x, y)| [-1.0, 1.0].map(|z| Vector::new(x, y, z) * half));
    // The faces are spelled out, because computing a hull fails for a long, thin ramp.
    let faces =
        [[0, 4, 2], [1, 3, 5], [0, 2, 3], [0, 3, 1], [2, 4, 5], [2, 5, 3], [0, 1, 5], [0, 5, 4]];
    SharedShape::convex_mesh(points.collect(), &faces).expect("the faces close up").into()
}
