//! The sky and the horizon, a flat backdrop that is fixed to the camera, and the particles in the
//! air.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use coyote_content::look::{ArenaLook, Horizon};
use fastrand::Rng;

use super::mesh_builder::TriMeshBuilder;
use super::paint::{Ngon, Painter};
use super::palette::{Palette, colour_of};
use super::{SceneEntity, SceneSet, SharedCamera};
use crate::flow::{CurrentDisplay, Library};
use crate::render::Material;

/// The backdrop's distance from the camera.
const DISTANCE: f32 = 400.0;
/// Half the view's height at [`DISTANCE`]. This is the unit of the backdrop's coordinates.
const HALF_HEIGHT: f32 = 131.0;
const HALF_WIDTH: f32 = 4.0;
/// The base and the height of each row of silhouettes, from the farthest.
const RIDGES: [(f32, f32); 3] = [(0.62, 0.16), (0.47, 0.2), (0.28, 0.22)];
const PARTICLES: u8 = 36;
/// The size of the box in which particles drift and wrap around.
const PARTICLE_BOUNDS: Vec3 = Vec3::new(30.0, 8.0, 20.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(SceneSet::Build), paint_particles.in_set(SceneSet::Paint)),
    );
}

fn build(
    mut commands: Commands,
    (display, library): (Res<CurrentDisplay>, Res<Library>),
    camera: Single<Entity, With<SharedCamera>>,
) {
    let model = backdrop(library.arena_look(display.arena().0)).take_model(Material::Backdrop);
    let transform = Transform::from_xyz(0.0, 0.0, -DISTANCE).with_scale(Vec3::splat(HALF_HEIGHT));
    commands.spawn((SceneEntity, model, transform, ChildOf(*camera)));
}

/// The sky's gradient, the sun and the horizon, from back to front.
pub(super) fn backdrop(look: &ArenaLook) -> TriMeshBuilder {
    let mut builder = TriMeshBuilder::default();
    let palette = Palette::of(look);
    let rng = &mut Rng::with_seed(11);
    let [high, middle, low] = palette.sky;
    let gradient = |builder: &mut TriMeshBuilder,
                    (top, above): (f32, Color),
                    (bottom, below): (f32, Color)| {
        let corners =
            [(-1.0, top, above), (-1.0, bottom, below), (1.0, bottom, below), (1.0, top, above)];
        builder
            .face(&corners.map(|(side, y, colour)| (Vec3::new(side * HALF_WIDTH, y, 0.0), colour)));
    };
    gradient(&mut builder, (1.0, high.mix(&middle, 0.45)), (RIDGES[0].0, high));
    let sun = Vec2::new(palette.to_sun.x.signum() * 1.15, 0.72);
    for (radius, alpha) in [(0.2, 0.12), (0.15, 0.2), (0.11, 1.0)] {
        let rim =
            (0..28_u8).map(|step| sun + Vec2::from_angle(f32::from(step) / 28.0 * TAU) * radius);
        builder.plain_face(rim.map(|at| at.extend(0.0)), palette.sun.with_alpha(alpha));
    }
    for (row, (base, height)) in RIDGES.into_iter().enumerate() {
        let nearness = (row + 1) as f32 / RIDGES.len() as f32;
        let top_colour = high.mix(&middle, 0.2 + 0.8 * nearness).mix(&low, 0.3 * nearness);
        let base_colour = high.mix(&middle, 0.1 + 0.8 * nearness);
        let mut x = -HALF_WIDTH;
        while x < HALF_WIDTH {
            let (outline, width) = silhouette(look.horizon, rng);
            let size = Vec2::new(width, 0.45 + 0.55 * rng.f32()) * height;
            let corner = |at: Vec2| {
                (
                    (Vec2::new(x, base) + at * size).extend(0.0),
                    base_colour.mix(&top_colour, (at.y * 1.4).min(1.0)),
                )
            };
            builder.face(&Vec::from_iter(outline.into_iter().map(corner)));
            x += size.x * (0.7 + 1.5 * rng.f32());
        }
        let below = RIDGES
            .get(row + 1)
            .map_or((-1.0, low), |next| (next.0, high.mix(&middle, 0.8 * nearness)));
        gradient(&mut builder, (base, base_colour), below);
    }
    builder
}

/// A random convex silhouette, with x from -1 to 1 and y from 0 to about 1, and the ratio of its
/// horizontal scale to its vertical one.
fn silhouette(horizon: Horizon, rng: &mut Rng) -> (Vec<Vec2>, f32) {
    let (shape, width): (&[(f32, f32)], f32) = match (horizon, rng.u8(..3)) {
        (Horizon::Mesas, 0) => {
            (&[(1.0, 0.0), (0.6, 0.9), (0.35, 1.0), (-0.5, 1.0), (-1.0, 0.0)], 0.3)
        }
        (Horizon::Mesas, _) => {
            (&[(1.0, 0.0), (0.76, 0.7), (0.7, 0.76), (-0.66, 0.76), (-1.0, 0.0)], 1.3)
        }
        (Horizon::Peaks, _) => (&[(1.0, 0.0), (0.3, 0.9), (-0.05, 1.25), (-1.0, 0.0)], 1.1),
        (Horizon::Towers, 0) => {
            (&[(1.0, 0.0), (1.0, 0.8), (0.0, 1.4), (-1.0, 0.8), (-1.0, 0.0)], 0.2)
        }
        (Horizon::Towers, _) => {
            (&[(1.0, 0.0), (1.0, 0.36), (0.0, 0.66), (-1.0, 0.36), (-1.0, 0.0)], 0.5)
        }
        (Horizon::Chimneys, 0) => (&[(1.0, 0.0), (1.0, 0.55), (-1.0, 0.3), (-1.0, 0.0)], 0.7),
        (Horizon::Chimneys, _) => (&[(1.0, 0.0), (0.6, 1.3), (-0.6, 1.3), (-1.0, 0.0)], 0.14),
        _ => {
            let arc = (0..=12_u8)
                .map(|step| f32::from(step) / 12.0)
                .map(|fraction| Vec2::new(1.0 - 2.0 * fraction, 0.7 * (fraction * PI).sin()));
            return (arc.collect(), 1.8);
        }
    };
    (shape.iter().copied().map(Vec2::from).collect(), width * (0.7 + 0.6 * rng.f32()))
}

fn paint_particles(
    display: Res<CurrentDisplay>,
    library: Res<Library>,
    time: Res<Time>,
    mut painter: ResMut<Painter>,
    mut seconds: Local<f32>,
) {
    let Some(motes) =
        library.arena_look(display.arena().0).motes.filter(|_| display.overlay.visible().is_none())
    else {
        return;
    };
    *seconds += time.delta_secs() * display.time_scale();
    let mut rng = Rng::with_seed(5);
    let colour = Color::from(colour_of(motes.colour, Color::WHITE).to_linear());
    for _ in 0..PARTICLES {
        let start = Vec3::new(rng.f32(), rng.f32(), rng.f32());
        let speed = 0.6 + 0.8 * rng.f32();
        let unit_position =
            (start + Vec3::from(motes.drift) * speed * *seconds / PARTICLE_BOUNDS).fract_gl();
        let sway = Vec3::X * 0.3 * (*seconds * speed + start.y * TAU).sin();
        let alpha = 0.8 * (unit_position.min(1.0 - unit_position).min_element() * 6.0).min(1.0);
        let particle =
            Ngon::billboard((unit_position - Vec3::new(0.5, 0.15, 0.55)) * PARTICLE_BOUNDS + sway)
                .with_corners(4);
        painter.ring(particle, 0.06, 0.06, colour.with_alpha(alpha));
    }
}
