//! What the arena stands on, and the crags around it. All of it is too low to be taken for a place
//! to land.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_content::look::ArenaLook;
use coyote_core::data::Arena;
use fastrand::Rng;

use super::flat::Flat;
use super::palette::Palette;
use super::props::askew;
use super::sculpt::Sculpt;
use super::solids::{faces, middle_of, normal_of, sides_of};
use super::{Prop, Step, point};
use crate::flow::{Library, OnShow};

const CRAGS: usize = 26;
/// How far down a crag or a pedestal is drawn. By then it has faded into the sky.
const DEPTH: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(Step::Build));
}

fn build(
    mut commands: Commands,
    (show, library): (Res<OnShow>, Res<Library>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Flat>>,
) {
    let (name, arena) = show.arena();
    // It is not transparent. But Bevy draws opaque things in no set order and this mode after
    // them, so that no pixel is shaded here only to be covered by the arena.
    let material = MeshMaterial3d(materials.add(Flat::new(AlphaMode::Mask(0.5))));
    let mesh = Mesh3d(meshes.add(land(arena, library.place(name)).mesh()));
    commands.spawn((Prop, mesh, material));
}

fn land(arena: &Arena, place: &ArenaLook) -> Sculpt {
    let (mut sculpt, palette, rng) =
        (Sculpt::default(), Palette::of(place), &mut Rng::with_seed(7));
    let all = || arena.solids.iter().flat_map(faces);
    let (least, most) = all()
        .flatten()
        .fold((Vec3::ZERO, Vec3::ZERO), |(least, most), at| (least.min(at), most.max(at)));
    let floor = arena.spawns.iter().map(|spawn| point(spawn.at).y).fold(f32::MAX, f32::min);
    for mut base in all().filter(|face| normal_of(face).y < -0.99 && face[0].y < floor - 1.5) {
        base.reverse();
        column(&mut sculpt, &base, 0.6, palette.wall.mix(&palette.sky[2], 0.42), rng);
    }
    let mut tops = Vec::new();
    for crag in 0..CRAGS {
        // Round the sides and the front. Behind the arena is the horizon.
        let way = Vec2::from_angle((0.68 * (crag as f32 + rng.f32()) / CRAGS as f32 - 0.09) * TAU);
        let (radius, reach) =
            (1.8 + rng.f32() * 2.4, (most - least).xz() / 2.0 + 6.0 + 13.0 * rng.f32());
        let at = least.midpoint(most).xz() + way * reach * Vec2::new(1.15, 0.5) - Vec2::Y * 11.0;
        let top = Vec3::new(at.x, floor - 9.5 - rng.f32() * 6.0, at.y);
        let corner = |step: u8| {
            top + Quat::from_rotation_y(f32::from(step) / 7.0 * TAU)
                * Vec3::X
                * radius
                * (0.85 + 0.3 * rng.f32())
        };
        let rim: Vec<_> = (0..7).map(corner).collect();
        column(&mut sculpt, &rim, 1.25, palette.wall, rng);
        sculpt.plain_face(rim, palette.floor);
        tops.push((top, radius));
    }
    for prop in place.props.iter().flat_map(|prop| (0..prop.far_off).map(move |_| prop)) {
        let (top, radius) = tops[rng.usize(..CRAGS)];
        let aside =
            Quat::from_rotation_y(rng.f32() * TAU) * Vec3::X * radius * 0.6 * rng.f32().sqrt();
        sculpt.add_prop(&prop.parts, askew(top + aside, 1.0, rng));
    }
    let mist = palette.sky[1].mix(&palette.sky[2], 0.55).to_linear();
    sculpt.recolour(|at, normal, colour| {
        palette.lit(colour, normal).mix(
            &mist,
            (0.1 + (floor - at.y) * 0.072).clamp(0.0, 0.84)
                + ((floor - 14.0 - at.y) * 0.025).clamp(0.0, 0.16),
        )
    });
    sculpt
}

/// The walls under a level `rim`, in layers, down to one that is `spread` times as wide.
fn column(sculpt: &mut Sculpt, rim: &[Vec3], spread: f32, colour: Color, rng: &mut Rng) {
    let middle = middle_of(rim);
    let lowered =
        |at: Vec3, share: f32| middle.lerp(at, 1.0.lerp(spread, share)) - Vec3::Y * DEPTH * share;
    for layer in [0.0, 0.06, 0.16, 0.24, 0.42, 1.0].windows(2) {
        let colour = colour.darker(0.035 * rng.f32());
        for (from, to) in sides_of(rim) {
            let corners = [(from, 0), (from, 1), (to, 1), (to, 0)];
            sculpt.plain_face(corners.map(|(at, end)| lowered(at, layer[end])), colour);
        }
    }
}
