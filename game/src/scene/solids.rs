//! Builds the mesh of a solid. Ground has a bright rim, and gets paler with height. Walls are rows
//! of stones.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_content::look::Surface;
use coyote_core::data::Solid;
use fastrand::Rng;

use super::mesh_builder::{TriMeshBuilder, euler_rotation};
use super::palette::Palette;
use super::point;

const RIM_WIDTH: f32 = 0.1;
/// The height of a row of stones in a wall.
const ROW_HEIGHT: f32 = 0.5;
/// The width of the dark border of a floor tile.
const GROUT_WIDTH: f32 = 0.06;
/// The most stones or tiles along one axis of a face. A larger face gets larger ones.
const MAX_CELLS: f32 = 30.0;

/// A flat convex polygon, whose corners run anticlockwise as seen from its front.
pub type Face = Vec<Vec3>;

pub fn faces(solid: &Solid) -> Vec<Face> {
    let center = point(solid.center());
    let half = point(solid.size()) / 2.0;
    let rotation = euler_rotation(point(solid.degrees()));
    // Every solid is a prism: an outline, extruded along an axis.
    let (outline, axis): (Vec<Vec3>, Vec3) = match solid {
        Solid::Ramp { .. } => (
            vec![Vec3::new(-1.0, -1.0, 0.0), Vec3::new(1.0, -1.0, 0.0), Vec3::new(1.0, 1.0, 0.0)],
            Vec3::Z,
        ),
        Solid::Cylinder { .. } => (
            (0..24).map(|step| Quat::from_rotation_y(step as f32 / 24.0 * TAU) * Vec3::X).collect(),
            Vec3::Y,
        ),
        Solid::Box { .. } => (
            [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
                .map(|(x, z)| Vec3::new(x, 0.0, z))
                .into(),
            Vec3::Y,
        ),
    };
    let cap = |side: f32| {
        Face::from_iter(
            outline.iter().map(|corner| center + rotation * ((*corner + axis * side) * half)),
        )
    };
    let near = cap(1.0);
    let far = cap(-1.0);
    let side = |index: usize| {
        let next = (index + 1) % near.len();
        vec![near[index], far[index], far[next], near[next]]
    };
    (0..near.len()).map(side).chain([near.clone(), far.iter().rev().copied().collect()]).collect()
}

pub fn normal_of(face: &[Vec3]) -> Vec3 {
    (face[1] - face[0]).cross(face[2] - face[0]).normalize_or_zero()
}

pub fn is_ground(face: &[Vec3]) -> bool {
    normal_of(face).y >= 0.7
}

pub fn center_of(face: &[Vec3]) -> Vec3 {
    face.iter().sum::<Vec3>() / face.len() as f32
}

/// Each edge of a face, as its two ends.
pub fn edges_of(face: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    face.iter().copied().zip(face.iter().copied().cycle().skip(1))
}

/// The mesh of a solid, with stones, tiles and a rim.
pub fn detailed_mesh(solid: &Solid, palette: &Palette) -> TriMeshBuilder {
    let mut builder = TriMeshBuilder::default();
    let center = point(solid.center());
    let rng = &mut Rng::with_seed((center.x * 31.0 + center.z * 17.0).to_bits().into());
    let top = center.y + point(solid.size()).y / 2.0;
    for face in faces(solid) {
        match normal_of(&face) {
            _ if is_ground(&face) => add_ground(&mut builder, &face, palette, rng),
            // The camera never sees these faces, so they only cast shadows.
            normal if normal.y < -0.7 || normal.z < -0.7 => builder.plain_face(face, palette.wall),
            _ => add_wall(&mut builder, &face, top, palette, rng),
        }
    }
    builder
}

/// The mesh of a solid, with one colour for each face and no detail.
pub fn plain_mesh(solid: &Solid, palette: &Palette) -> TriMeshBuilder {
    let mut builder = TriMeshBuilder::default();
    for face in faces(solid) {
        let colour = if is_ground(&face) { palette.floor } else { palette.wall };
        builder.plain_face(face, colour);
    }
    builder
}

/// `colour`, darker for a positive `amount` and paler for a negative one.
fn shaded(colour: Color, amount: f32, palette: &Palette) -> Color {
    colour.mix(if amount > 0.0 { &palette.sky[2] } else { &palette.edge }, amount.abs().min(0.9))
}

fn add_wall(
    builder: &mut TriMeshBuilder,
    face: &[Vec3],
    top: f32,
    palette: &Palette,
    rng: &mut Rng,
) {
    let along = normal_of(face).cross(Vec3::Y).normalize_or(Vec3::X);
    for (row, strip) in strips(face, Vec3::Y, ROW_HEIGHT, 0.0) {
        let (length, variation) = match palette.surface {
            Surface::Slabs => (1.1, 0.16),
            Surface::Plates => (1.6, 0.1),
            _ => (2.6, 0.06),
        };
        let row_shade = 0.16 * (Rng::with_seed(row as u64).f32() - 0.4);
        let row_top = strip.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
        for (_, stone) in strips(&strip, along, length, 0.5 * row as f32) {
            let stone_shade = row_shade + variation * (rng.f32() - 0.5);
            let shade = |at: &Vec3| {
                stone_shade
                    + 0.2 * (row_top - at.y).min(ROW_HEIGHT)
                    + 0.05 * (top - at.y).min(4.0)
                    + 0.09 * (-at.y).max(0.0)
            };
            builder.face(&Vec::from_iter(
                stone.iter().map(|at| (*at, shaded(palette.wall, shade(at), palette))),
            ));
        }
    }
}

fn add_ground(builder: &mut TriMeshBuilder, face: &[Vec3], palette: &Palette, rng: &mut Rng) {
    let normal = normal_of(face);
    let count = face.len();
    let inward =
        |from: usize| normal.cross(face[(from + 1) % count] - face[from]).normalize_or_zero();
    let width = RIM_WIDTH.min(face[0].distance(face[1]).min(face[1].distance(face[2])) / 2.0);
    let inset = |index: usize| {
        let before = inward((index + count - 1) % count);
        let after = inward(index);
        face[index] + (before + after) * width / (1.0 + before.dot(after))
    };
    let inner: Face = (0..count).map(inset).collect();
    add_border(builder, face, &inner, [palette.edge; 2]);
    let (size, stagger) = match palette.surface {
        Surface::Slabs => (Vec2::new(1.7, 1.15), 0.5),
        Surface::Plates => (Vec2::splat(1.6), 0.0),
        Surface::Planks => (Vec2::new(0.55, 9.0), 0.0),
        _ => (Vec2::splat(1.3), 0.0),
    };
    let side = [face[1] - face[0], face[2] - face[1]]
        .into_iter()
        .max_by(|one, other| one.x.abs().total_cmp(&other.x.abs()));
    let along = side.unwrap_or_default().normalize_or(Vec3::X);
    let colour = |at: Vec3| palette.floor.mix(&palette.raised, (at.y * 0.7).clamp(0.0, 1.0));
    for (row, strip) in strips(&inner, normal.cross(along), size.y, 0.5) {
        for (_, cell) in strips(&strip, along, size.x, 0.5 + stagger * row as f32) {
            let cell_center = center_of(&cell);
            if palette.surface == Surface::Earth {
                let noise = |at: &Vec3| {
                    0.08 * (at.x * 0.7 + (at.z * 1.1).sin() * 1.7).sin()
                        * (at.z * 0.9 + (at.x * 0.5).cos()).cos()
                };
                builder.face(&Vec::from_iter(
                    cell.iter().map(|at| (*at, shaded(colour(*at), 0.02 + noise(at), palette))),
                ));
                add_patch(
                    builder,
                    &cell,
                    shaded(colour(cell_center), 0.24 * (rng.f32() - 0.55), palette),
                    rng,
                );
            } else {
                let tile: Face = cell
                    .iter()
                    .map(|at| {
                        at.move_towards(
                            cell_center,
                            GROUT_WIDTH.min(at.distance(cell_center) / 2.0),
                        )
                    })
                    .collect();
                let tile_colour = shaded(colour(cell_center), 0.16 * (rng.f32() - 0.5), palette);
                add_border(
                    builder,
                    &cell,
                    &tile,
                    [shaded(tile_colour, 0.4, palette), shaded(tile_colour, 0.08, palette)],
                );
                builder.plain_face(tile, tile_colour);
            }
        }
    }
}

/// Adds, at random, a ragged patch of `colour` to a cell.
fn add_patch(builder: &mut TriMeshBuilder, cell: &[Vec3], colour: Color, rng: &mut Rng) {
    if rng.f32() < 0.4 {
        let center = center_of(cell).lerp(cell[rng.usize(..cell.len())], 0.5 * rng.f32());
        let size = 0.3 + 0.45 * rng.f32();
        let rim = edges_of(cell).flat_map(|(from, to)| [(from, 0.7), (from.midpoint(to), 1.0)]);
        let rim = rim.map(|(at, reach)| center.lerp(at, size * reach * (0.8 + 0.4 * rng.f32())));
        builder.plain_face(rim.map(|at| at + Vec3::Y * 0.006), colour);
    }
}

/// Fills the border between a face and a smaller one with as many corners, with a gradient from the
/// outside in.
fn add_border(
    builder: &mut TriMeshBuilder,
    outer: &[Vec3],
    inner: &[Vec3],
    [outside, inside]: [Color; 2],
) {
    for ((from, to), (near, far)) in edges_of(outer).zip(edges_of(inner)) {
        builder.face(&[(from, outside), (to, outside), (far, inside), (near, inside)]);
    }
}

/// Cuts a face across `axis` into numbered strips of `width`, offset by `shift` times that width.
fn strips(face: &[Vec3], axis: Vec3, width: f32, shift: f32) -> Vec<(i32, Face)> {
    let (min, max) = face
        .iter()
        .map(|at| at.dot(axis))
        .fold((f32::MAX, f32::MIN), |(min, max), at| (min.min(at), max.max(at)));
    let width = width.max((max - min) / MAX_CELLS);
    let [first, last] = [min + 0.001, max - 0.001].map(|end| (end / width + shift).floor() as i32);
    let strip = |number: i32| {
        let start = (number as f32 - shift) * width;
        (number, clip(&clip(face, axis, start), -axis, -start - width))
    };
    (first..=last).map(strip).filter(|(_, strip)| strip.len() > 2).collect()
}

/// Clips a face to the part that is at least `distance` along `axis`.
fn clip(face: &[Vec3], axis: Vec3, distance: f32) -> Face {
    let mut kept = Face::new();
    for (from, to) in edges_of(face) {
        let [from_distance, to_distance] = [from, to].map(|at| at.dot(axis) - distance);
        if from_distance >= 0.0 {
            kept.push(from);
        }
        if from_distance * to_distance < 0.0 {
            kept.push(from.lerp(to, from_distance / (from_distance - to_distance)));
        }
    }
    kept
}
