//! Places decorative props on an arena's solids. Each becomes part of its solid's mesh, and fades
//! with it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_content::look::ArenaLook;
use coyote_core::data::{Arena, Solid};
use fastrand::Rng;

use super::mesh_builder::{TriMeshBuilder, euler_rotation};
use super::point;
use super::solids::{Face, center_of, edges_of, faces, is_ground};

/// How far in from an edge a prop stands.
const INSET: f32 = 0.3;
/// A prop is left out after this many random spots have turned out to be covered.
const MAX_TRIES: usize = 8;

/// The distance from `at` to the solid's oriented bounding box.
fn distance_to_bounds(solid: &Solid, at: Vec3) -> f32 {
    let local = euler_rotation(point(solid.degrees())).inverse() * (at - point(solid.center()));
    (local.abs() - point(solid.size()) / 2.0).max(Vec3::ZERO).length()
}

/// Adds the props of `look` to `builders`, the meshes of the arena's static solids. If the look is
/// borrowed from another arena, props at fixed positions are left out.
pub fn scatter(
    builders: &mut [TriMeshBuilder],
    arena: &Arena,
    look: &ArenaLook,
    is_borrowed: bool,
) {
    let ground_faces = arena
        .solids
        .iter()
        .enumerate()
        .flat_map(|(index, solid)| faces(solid).into_iter().map(move |face| (index, face)));
    let ground_faces: Vec<(usize, Face)> =
        ground_faces.filter(|(_, face)| is_ground(face)).collect();
    // Each ground face is cut into triangles, from each of its edges to its centre.
    let triangles = ground_faces.iter().flat_map(|(index, face)| {
        edges_of(face).map(|(from, to)| (*index, [from, to, center_of(face)]))
    });
    let is_uncovered = |solid_index: usize, at: Vec3| {
        let others = arena
            .solids
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != solid_index)
            .map(|(_, solid)| solid);
        let hazards = arena.hazards.iter().map(|hazard| &hazard.area);
        others.chain(hazards).all(|solid| distance_to_bounds(solid, at + Vec3::Y * 0.2) > 0.15)
    };
    // A triangle that is too narrow has no room for a prop.
    let has_room =
        |[from, to, center]: &[Vec3; 3]| from.midpoint(*to).distance(*center) > 2.5 * INSET;
    let triangles: Vec<_> = triangles
        .filter(|(solid_index, triangle)| {
            has_room(triangle) && is_uncovered(*solid_index, center_of(triangle))
        })
        .collect();
    let rng = &mut Rng::with_seed(3);
    let edge_length = |[from, to, _]: &[Vec3; 3]| from.distance(*to);
    let total_length: f32 = triangles.iter().map(|(_, triangle)| edge_length(triangle)).sum();
    let random_spot = |rng: &mut Rng, is_on_edge: bool| {
        let mut remaining = rng.f32() * total_length;
        let (solid_index, [from, to, center]) = *triangles.iter().find(|(_, triangle)| {
            remaining -= edge_length(triangle);
            remaining <= 0.0
        })?;
        let at = from.lerp(to, rng.f32()).move_towards(center, INSET + 0.25 * rng.f32());
        Some((solid_index, if is_on_edge { at } else { center.lerp(at, rng.f32().sqrt()) }))
            .filter(|(solid_index, at)| is_uncovered(*solid_index, *at))
    };
    for prop in &look.props {
        for at in prop.at.iter().filter(|_| !is_borrowed).copied().map(Vec3::from) {
            let candidates = builders
                .iter_mut()
                .zip(arena.solids.iter().map(|solid| distance_to_bounds(solid, at)));
            if let Some((nearest, _)) = candidates.min_by(|one, other| one.1.total_cmp(&other.1)) {
                nearest.add_prop(&prop.parts, Transform::from_translation(at));
            }
        }
        for is_on_edge in (0..prop.on_ground).map(|_| false).chain((0..prop.on_edges).map(|_| true))
        {
            if let Some((solid_index, at)) =
                (0..MAX_TRIES).find_map(|_| random_spot(rng, is_on_edge))
            {
                builders[solid_index].add_prop(&prop.parts, random_transform(at, 1.0, rng));
            }
        }
    }
}

/// A transform at `at`, with a random yaw and a scale of about `size`.
pub fn random_transform(at: Vec3, size: f32, rng: &mut Rng) -> Transform {
    let rotation = Quat::from_rotation_y(rng.f32() * TAU);
    let scale = Vec3::splat(size * (0.75 + 0.5 * rng.f32()));
    Transform { translation: at, rotation, scale }
}
