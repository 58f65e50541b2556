//! The background terrain: the pedestals under the arena and the rock pillars around it. All of it
//! is too low to be mistaken for ground to land on.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_content::look::ArenaLook;
use coyote_core::data::Arena;
use fastrand::Rng;

use super::mesh_builder::TriMeshBuilder;
use super::palette::Palette;
use super::props::random_transform;
use super::solids::{center_of, edges_of, faces, normal_of};
use super::{SceneEntity, SceneSet, point};
use crate::flow::{CurrentDisplay, Library};
use crate::render::Material;

const PILLARS: usize = 26;
/// How far down a pillar or a pedestal is drawn. At that depth it has faded into the sky.
const DEPTH: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(SceneSet::Build));
}

fn build(mut commands: Commands, (display, library): (Res<CurrentDisplay>, Res<Library>)) {
    let (name, arena) = display.arena();
    let model = terrain_mesh(arena, library.arena_look(name)).take_model(Material::Scenery);
    commands.spawn((SceneEntity, model));
}

fn terrain_mesh(arena: &Arena, look: &ArenaLook) -> TriMeshBuilder {
    let mut builder = TriMeshBuilder::default();
    let palette = Palette::of(look);
    let rng = &mut Rng::with_seed(7);
    let all_faces = || arena.solids.iter().flat_map(faces);
    let (min, max) = all_faces()
        .flatten()
        .fold((Vec3::ZERO, Vec3::ZERO), |(min, max), at| (min.min(at), max.max(at)));
    let floor = arena.spawns.iter().map(|spawn| point(spawn.at).y).fold(f32::MAX, f32::min);
    for mut base in all_faces().filter(|face| normal_of(face).y < -0.99 && face[0].y < floor - 1.5)
    {
        base.reverse();
        add_column(&mut builder, &base, 0.6, palette.wall.mix(&palette.sky[2], 0.42), rng);
    }
    let mut tops = Vec::new();
    for pillar in 0..PILLARS {
        // Pillars stand in an arc that leaves the horizon clear.
        let direction =
            Vec2::from_angle((0.68 * (pillar as f32 + rng.f32()) / PILLARS as f32 - 0.09) * TAU);
        let radius = 1.8 + rng.f32() * 2.4;
        let distance = (max - min).xz() / 2.0 + 6.0 + 13.0 * rng.f32();
        let at =
            min.midpoint(max).xz() + direction * distance * Vec2::new(1.15, 0.5) - Vec2::Y * 11.0;
        let top = Vec3::new(at.x, floor - 9.5 - rng.f32() * 6.0, at.y);
        let corner = |step: u8| {
            top + Quat::from_rotation_y(f32::from(step) / 7.0 * TAU)
                * Vec3::X
                * radius
                * (0.85 + 0.3 * rng.f32())
        };
        let rim: Vec<_> = (0..7).map(corner).collect();
        add_column(&mut builder, &rim, 1.25, palette.wall, rng);
        builder.plain_face(rim, palette.floor);
        tops.push((top, radius));
    }
    for prop in look.props.iter().flat_map(|prop| (0..prop.far_off).map(move |_| prop)) {
        let (top, radius) = tops[rng.usize(..PILLARS)];
        let offset =
            Quat::from_rotation_y(rng.f32() * TAU) * Vec3::X * radius * 0.6 * rng.f32().sqrt();
        builder.add_prop(&prop.parts, random_transform(top + offset, 1.0, rng));
    }
    let fog = palette.sky[1].mix(&palette.sky[2], 0.55).to_linear();
    builder.recolour(|at, normal, colour| {
        palette.lit(colour, normal).mix(
            &fog,
            (0.1 + (floor - at.y) * 0.072).clamp(0.0, 0.84)
                + ((floor - 14.0 - at.y) * 0.025).clamp(0.0, 0.16),
        )
    });
    builder
}

/// Adds layered walls under the horizontal polygon `rim`. Their bottom is `spread` times as wide.
fn add_column(
    builder: &mut TriMeshBuilder,
    rim: &[Vec3],
    spread: f32,
    colour: Color,
    rng: &mut Rng,
) {
    let center = center_of(rim);
    let lowered = |at: Vec3, depth_fraction: f32| {
        center.lerp(at, 1.0.lerp(spread, depth_fraction)) - Vec3::Y * DEPTH * depth_fraction
    };
    for layer in [0.0, 0.06, 0.16, 0.24, 0.42, 1.0].windows(2) {
        let colour = colour.darker(0.035 * rng.f32());
        for (from, to) in edges_of(rim) {
            let corners = [(from, 0), (from, 1), (to, 1), (to, 0)];
            builder.plain_face(corners.map(|(at, end)| lowered(at, layer[end])), colour);
        }
    }
}
