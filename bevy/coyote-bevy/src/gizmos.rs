//! Outlines of hitboxes and hurtboxes.

use std::f32::consts::{PI, TAU};

use bevy::gizmos::gizmos::GizmoBuffer;
use bevy::prelude::*;
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};

/// The straight pieces of one curve.
const PIECES: u8 = 24;
/// The lines from end to end of a round shape.
const RIBS: u8 = 8;

/// Draws hit geometry with `Gizmos`. It needs the `gizmos` feature.
///
/// ```
/// use bevy::prelude::*;
/// use coyote_bevy::{Character, HitGizmos};
///
/// fn draw_hurtboxes(mut gizmos: Gizmos, characters: Query<&Character>) {
///     characters
///         .iter()
///         .for_each(|character| gizmos.hit_capsule(&character.capsule(), Color::WHITE));
/// }
/// # bevy::ecs::system::assert_is_system(draw_hurtboxes);
/// ```
pub trait HitGizmos {
    /// A capsule or a sphere.
    fn hit_capsule(&mut self, capsule: &Capsule, color: Color);
    /// A cone with its round end, or a whole blast.
    fn hit_area(&mut self, area: &Area, color: Color);
    /// A box.
    fn hit_cuboid(&mut self, cuboid: &Cuboid, color: Color);
}

impl<Config: GizmoConfigGroup, Clear: Send + Sync> HitGizmos for GizmoBuffer<Config, Clear> {
    fn hit_capsule(&mut self, capsule: &Capsule, color: Color) {
        let ([from, to], radius) =
            ([capsule.from, capsule.to].map(Vec3::from), capsule.radius.to_f64() as f32);
        let axis = (to - from).normalize_or(Vec3::Y);
        let cap = |end: Vec3, start: f32| {
            curve(PI / 2.0).map(move |angle| (end, radius * Vec2::from_angle(start + angle)))
        };
        let profile: Vec<_> = cap(to, 0.0).chain(cap(from, PI / 2.0)).collect();
        lathe(self, axis, &profile, &[(to, Vec2::Y * radius), (from, Vec2::Y * radius)], color);
    }

    fn hit_area(&mut self, area: &Area, color: Color) {
        let (tip, radius) = (Vec3::from(area.origin), area.radius.to_f64() as f32);
        let edge = (area.degrees.to_f64() as f32 / 2.0).to_radians().min(PI);
        let at = |angle: f32| (tip, radius * Vec2::from_angle(angle));
        let profile: Vec<_> =
            curve(edge).map(at).chain((edge < PI).then_some((tip, Vec2::ZERO))).collect();
        lathe(
            self,
            Vec3::from(area.forward).normalize_or(Vec3::Y),
            &profile,
            &[at(edge / 2.0), at(edge)],
            color,
        );
    }

    fn hit_cuboid(&mut self, cuboid: &Cuboid, color: Color) {
        let [x, y, z] = cuboid.axes.map(Vec3::from);
        let shape = Mat3::from_cols(x, y, z) * Mat3::from_diagonal(cuboid.size.into());
        self.cube(bevy::math::Affine3A::from_mat3_translation(shape, cuboid.center.into()), color);
    }
}

fn curve(angle: f32) -> impl Iterator<Item = f32> {
    (0..=PIECES).map(move |piece| angle * f32::from(piece) / f32::from(PIECES))
}

/// Turns a `profile` about `axis`. Each of its points is a place on the axis, and an offset along
/// and out from that.
fn lathe<Config: GizmoConfigGroup, Clear: Send + Sync>(
    gizmos: &mut GizmoBuffer<Config, Clear>,
    axis: Vec3,
    profile: &[(Vec3, Vec2)],
    rings: &[(Vec3, Vec2)],
    color: Color,
) {
    let side = axis.any_orthonormal_vector();
    let turned = |(place, offset): (Vec3, Vec2), angle| {
        place + axis * offset.x + side.rotate_axis(axis, angle) * offset.y
    };
    for rib in (0..RIBS).map(|rib| TAU * f32::from(rib) / f32::from(RIBS)) {
        gizmos.linestrip(profile.iter().map(|point| turned(*point, rib)), color);
    }
    for ring in rings {
        gizmos.linestrip(curve(TAU).map(|angle| turned(*ring, angle)), color);
    }
}
