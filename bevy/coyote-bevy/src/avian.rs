//! Avian's colliders as solids.
//!
//! Invariant: only Avian's stateless queries are used, and each answer is rounded to fixed point.

use std::fmt;

use avian3d::math::{AdjustPrecision, Vector};
use avian3d::parry::bounding_volume::{Aabb, BoundingVolume};
use avian3d::parry::math::Pose;
use avian3d::parry::query::{self, Ray};
use avian3d::parry::shape::{Cuboid, Segment, Shape, SharedShape};
use avian3d::prelude::Collider;
use bevy::prelude::Transform;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Contact, Fx, Overlap, SolidId, Touch, Vec3, cast_convex};

/// How finely Avian approximates a round collider that is stretched. This is its own default.
const SUBDIVISIONS: u32 = 10;
/// Avian may overstate a distance by a thousandth of it. So a cast trusts it less this share, until
/// it is `NEAR`.
const DOUBT: Fx = Fx::ratio(1, 20);
const NEAR: Fx = Fx::ratio(1, 10);

/// Any collider of Avian's, where a transform puts it. It needs the `avian` feature, and none of
/// Avian's plugins. See [what floats cost in determinism](crate#determinism).
///
/// ```
/// use avian3d::prelude::Collider;
/// use bevy::prelude::Transform;
/// use coyote_bevy::mechanics::{Collision, SolidId, Vec3};
/// use coyote_bevy::{AvianShape, Solid};
///
/// let ball = AvianShape::new(&Collider::sphere(2.0), &Transform::from_xyz(0.0, -2.0, 0.0));
/// assert_eq!(ball.ray(Vec3::Y, -Vec3::Y).unwrap().point, Vec3::ZERO);
/// let component = Solid::new(SolidId(0), ball);
/// ```
#[derive(Clone)]
pub struct AvianShape {
    shape: SharedShape,
    pose: Pose,
    bounds: Aabb,
}

impl AvianShape {
    /// The transform's scale counts. Later changes to it or to the collider do not.
    pub fn new(collider: &Collider, transform: &Transform) -> Self {
        let mut collider = collider.clone();
        collider.set_scale(transform.scale.adjust_precision(), SUBDIVISIONS);
        let pose = Pose::from_parts(
            transform.translation.adjust_precision(),
            transform.rotation.adjust_precision(),
        );
        let shape = collider.shape_scaled().clone();
        Self { bounds: shape.compute_aabb(&pose), shape, pose }
    }

    /// The least answer by `rank` of the convex parts that `shape` may meet on its way through
    /// `travel`.
    fn least<T>(
        &self,
        shape: &Capsule,
        travel: Vec3,
        ask: impl Fn(Part) -> Option<T>,
        rank: fn(&T) -> Fx,
    ) -> Option<T> {
        let ends = [shape.from, shape.to, shape.from + travel, shape.to + travel].map(vector);
        let bounds =
            Aabb::from_points(ends).add_half_extents(vector(Vec3::from([shape.radius; 3])));
        let mut least = None;
        if bounds.intersects(&self.bounds) {
            Part { pose: &self.pose, shape: &*self.shape }.split(&bounds, &mut |part| {
                least = least.take().into_iter().chain(ask(part)).min_by_key(rank);
            });
        }
        least
    }
}

impl fmt::Debug for AvianShape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} at {}", self.shape.shape_type(), self.pose.translation)
    }
}

impl Collision for AvianShape {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        // Avian's own shape cast leaves noise in the normal, and catches on a floor that is only
        // grazed.
        let nearest = |part: Part, offset| {
            let Contact { distance, point, normal, .. } = part.nearest(&shape.moved(offset));
            Contact::new(
                distance - (distance - shape.radius - NEAR).max(Fx::ZERO) * DOUBT,
                point,
                normal,
            )
        };
        let cast = |part: Part| cast_convex(shape.radius, travel, |offset| nearest(part, offset));
        self.least(shape, travel, cast, |touch| touch.fraction)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let nearest = self.least(
            shape,
            Vec3::ZERO,
            |part| Some(part.nearest(shape)),
            |contact| contact.distance,
        )?;
        (nearest.distance < shape.radius)
            .then(|| Overlap::new(shape.radius - nearest.distance, nearest.normal))
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        let ray = (from != to).then(|| Ray::new(vector(from), vector(to - from)))?;
        let hit = self.shape.cast_ray_and_get_normal(&self.pose, &ray, 1.0, true)?;
        let normal = if hit.time_of_impact > 0.0 {
            fixed(hit.normal.normalize_or_zero())
        } else {
            Vec3::ZERO
        };
        Some(Touch::new(
            rounded(hit.time_of_impact),
            fixed(ray.point_at(hit.time_of_impact)),
            normal,
            SolidId(0),
        ))
    }
}

#[derive(Clone, Copy)]
struct Part<'a> {
    pose: &'a Pose,
    shape: &'a dyn Shape,
}

impl Part<'_> {
    /// Visits each of its convex pieces that may meet `bounds`.
    fn split(self, bounds: &Aabb, visit: &mut dyn FnMut(Part)) {
        let local = || bounds.transform_by(&self.pose.inverse());
        if let Some(composite) = self.shape.as_composite_shape() {
            for id in composite.bvh().intersect_aabb(&local()) {
                composite.map_part_at(id, &mut |offset, shape, _| {
                    Part { pose: &offset.map_or(*self.pose, |offset| *self.pose * *offset), shape }
                        .split(bounds, visit);
                });
            }
        } else if let Some(field) = self.shape.as_heightfield() {
            field.map_elements_in_local_aabb(&local(), &mut |_, shape| {
                visit(Part { shape, ..self })
            });
        } else if let Some(voxels) = self.shape.as_voxels() {
            let shape = &Cuboid::new(voxels.voxel_size() / 2.0);
            for voxel in voxels
                .voxels_intersecting_local_aabb(&local())
                .filter(|voxel| !voxel.state.is_empty())
            {
                visit(Part { pose: &(*self.pose * Pose::from_translation(voxel.center)), shape });
            }
        } else {
            visit(self);
        }
    }

    fn nearest(self, capsule: &Capsule) -> Contact {
        let axis = Segment::new(Vector::ZERO, vector(capsule.to - capsule.from));
        match query::contact(
            self.pose,
            self.shape,
            &Pose::from_translation(vector(capsule.from)),
            &axis,
            1e9,
        ) {
            Ok(Some(found)) if found.normal1.is_normalized() => {
                Contact::new(rounded(found.dist), fixed(found.point1), fixed(found.normal1))
            }
            // The axis lies exactly on the surface, where no direction is nearest.
            _ => Contact::new(Fx::ZERO, capsule.from, Vec3::Y),
        }
    }
}

fn vector(value: Vec3) -> Vector {
    bevy::math::DVec3::from(<[Fx; 3]>::from(value).map(Fx::to_f64)).adjust_precision()
}

fn fixed(value: Vector) -> Vec3 {
    value.to_array().map(rounded).into()
}

fn rounded(value: impl Into<f64>) -> Fx {
    Fx::from_f64(value.into())
}
