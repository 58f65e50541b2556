//! The look of a solid. Ground has a bright rim, and gets paler with height. Walls are in courses
//! of half a metre.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_content::look::Surface;
use coyote_core::data::Solid;
use fastrand::Rng;

use super::palette::Palette;
use super::point;
use super::sculpt::{Sculpt, turn_of};

const RIM_WIDTH: f32 = 0.1;
const COURSE: f32 = 0.5;
const JOINT: f32 = 0.06;
/// A larger face gets larger stones.
const MOST_CELLS: f32 = 30.0;

/// A flat convex face, whose corners run anticlockwise as it is seen.
pub type Face = Vec<Vec3>;

pub fn faces(solid: &Solid) -> Vec<Face> {
    let (center, half, turn) =
        (point(solid.center()), point(solid.size()) / 2.0, turn_of(point(solid.degrees())));
    // Every solid is a prism: an outline, and the direction in which it has depth.
    let (outline, depth): (Vec<Vec3>, Vec3) = match solid {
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
    let ring = |side: f32| {
        Face::from_iter(
            outline.iter().map(|corner| center + turn * ((*corner + depth * side) * half)),
        )
    };
    let (near, far) = (ring(1.0), ring(-1.0));
    let side = |this: usize| {
        let next = (this + 1) % near.len();
        vec![near[this], far[this], far[next], near[next]]
    };
    (0..near.len()).map(side).chain([near.clone(), far.iter().rev().copied().collect()]).collect()
}

pub fn normal_of(face: &[Vec3]) -> Vec3 {
    (face[1] - face[0]).cross(face[2] - face[0]).normalize_or_zero()
}

pub fn is_ground(face: &[Vec3]) -> bool {
    normal_of(face).y >= 0.7
}

pub fn middle_of(face: &[Vec3]) -> Vec3 {
    face.iter().sum::<Vec3>() / face.len() as f32
}

/// Each corner with the next.
pub fn sides_of(face: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    face.iter().copied().zip(face.iter().copied().cycle().skip(1))
}

pub fn sculpt(solid: &Solid, palette: &Palette) -> Sculpt {
    let (mut sculpt, center) = (Sculpt::default(), point(solid.center()));
    let (rng, top) = (
        &mut Rng::with_seed((center.x * 31.0 + center.z * 17.0).to_bits().into()),
        center.y + point(solid.size()).y / 2.0,
    );
    for face in faces(solid) {
        match normal_of(&face) {
            _ if is_ground(&face) => ground(&mut sculpt, &face, palette, rng),
            // The camera never turns, so these only cast shadows.
            normal if normal.y < -0.7 || normal.z < -0.7 => sculpt.plain_face(face, palette.wall),
            _ => wall(&mut sculpt, &face, top, palette, rng),
        }
    }
    sculpt
}

/// The same with no stones or rim.
pub fn plain(solid: &Solid, palette: &Palette) -> Sculpt {
    let mut sculpt = Sculpt::default();
    for face in faces(solid) {
        let colour = if is_ground(&face) { palette.floor } else { palette.wall };
        sculpt.plain_face(face, colour);
    }
    sculpt
}

/// `colour`, darker for a positive `amount` and paler for a negative one.
fn shaded(colour: Color, amount: f32, palette: &Palette) -> Color {
    colour.mix(if amount > 0.0 { &palette.sky[2] } else { &palette.edge }, amount.abs().min(0.9))
}

fn wall(sculpt: &mut Sculpt, face: &[Vec3], top: f32, palette: &Palette, rng: &mut Rng) {
    let along = normal_of(face).cross(Vec3::Y).normalize_or(Vec3::X);
    for (row, course) in strips(face, Vec3::Y, COURSE, 0.0) {
        let (length, variety) = match palette.surface {
            Surface::Slabs => (1.1, 0.16),
            Surface::Plates => (1.6, 0.1),
            _ => (2.6, 0.06),
        };
        let layer = 0.16 * (Rng::with_seed(row as u64).f32() - 0.4);
        let upper = course.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
        for (_, stone) in strips(&course, along, length, 0.5 * row as f32) {
            let own = layer + variety * (rng.f32() - 0.5);
            let shade = |at: &Vec3| {
                own + 0.2 * (upper - at.y).min(COURSE)
                    + 0.05 * (top - at.y).min(4.0)
                    + 0.09 * (-at.y).max(0.0)
            };
            sculpt.face(&Vec::from_iter(
                stone.iter().map(|at| (*at, shaded(palette.wall, shade(at), palette))),
            ));
        }
    }
}

fn ground(sculpt: &mut Sculpt, face: &[Vec3], palette: &Palette, rng: &mut Rng) {
    let (normal, count) = (normal_of(face), face.len());
    let inward =
        |from: usize| normal.cross(face[(from + 1) % count] - face[from]).normalize_or_zero();
    let width = RIM_WIDTH.min(face[0].distance(face[1]).min(face[1].distance(face[2])) / 2.0);
    let inset = |index: usize| {
        let (before, after) = (inward((index + count - 1) % count), inward(index));
        face[index] + (before + after) * width / (1.0 + before.dot(after))
    };
    let inner: Face = (0..count).map(inset).collect();
    band(sculpt, face, &inner, [palette.edge; 2]);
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
            let middle = middle_of(&cell);
            if palette.surface == Surface::Earth {
                let mottle = |at: &Vec3| {
                    0.08 * (at.x * 0.7 + (at.z * 1.1).sin() * 1.7).sin()
                        * (at.z * 0.9 + (at.x * 0.5).cos()).cos()
                };
                sculpt.face(&Vec::from_iter(
                    cell.iter().map(|at| (*at, shaded(colour(*at), 0.02 + mottle(at), palette))),
                ));
                patch(
                    sculpt,
                    &cell,
                    shaded(colour(middle), 0.24 * (rng.f32() - 0.55), palette),
                    rng,
                );
            } else {
                let stone: Face = cell
                    .iter()
                    .map(|at| at.move_towards(middle, JOINT.min(at.distance(middle) / 2.0)))
                    .collect();
                let own = shaded(colour(middle), 0.16 * (rng.f32() - 0.5), palette);
                band(
                    sculpt,
                    &cell,
                    &stone,
                    [shaded(own, 0.4, palette), shaded(own, 0.08, palette)],
                );
                sculpt.plain_face(stone, own);
            }
        }
    }
}

/// Sometimes lays a ragged spot of another colour on a cell.
fn patch(sculpt: &mut Sculpt, cell: &[Vec3], colour: Color, rng: &mut Rng) {
    if rng.f32() < 0.4 {
        let middle = middle_of(cell).lerp(cell[rng.usize(..cell.len())], 0.5 * rng.f32());
        let (size, rim) = (
            0.3 + 0.45 * rng.f32(),
            sides_of(cell).flat_map(|(from, to)| [(from, 0.7), (from.midpoint(to), 1.0)]),
        );
        let rim = rim.map(|(at, reach)| middle.lerp(at, size * reach * (0.8 + 0.4 * rng.f32())));
        sculpt.plain_face(rim.map(|at| at + Vec3::Y * 0.006), colour);
    }
}

/// What lies between a face and a smaller one with as many corners, from the colour of the first to
/// that of the second.
fn band(sculpt: &mut Sculpt, outer: &[Vec3], inner: &[Vec3], [outside, inside]: [Color; 2]) {
    for ((from, to), (near, far)) in sides_of(outer).zip(sides_of(inner)) {
        sculpt.face(&[(from, outside), (to, outside), (far, inside), (near, inside)]);
    }
}

/// Cuts a face across `axis` into numbered strips of `width`, which are shifted by a share of that.
fn strips(face: &[Vec3], axis: Vec3, width: f32, shift: f32) -> Vec<(i32, Face)> {
    let (least, most) = face
        .iter()
        .map(|at| at.dot(axis))
        .fold((f32::MAX, f32::MIN), |(least, most), at| (least.min(at), most.max(at)));
    let width = width.max((most - least) / MOST_CELLS);
    let [first, last] =
        [least + 0.001, most - 0.001].map(|end| (end / width + shift).floor() as i32);
    let strip = |number: i32| {
        let start = (number as f32 - shift) * width;
        (number, beyond(&beyond(face, axis, start), -axis, -start - width))
    };
    (first..=last).map(strip).filter(|(_, strip)| strip.len() > 2).collect()
}

/// The part of a face that is at least `distance` along `axis`.
fn beyond(face: &[Vec3], axis: Vec3, distance: f32) -> Face {
    let kept = sides_of(face).flat_map(|(from, to)| {
        let [here, there] = [from, to].map(|at| at.dot(axis) - distance);
        let crossing = (here * there < 0.0).then(|| from.lerp(to, here / (here - there)));
        (here >= 0.0).then_some(from).into_iter().chain(crossing)
    });
    kept.collect()
}
