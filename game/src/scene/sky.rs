//! The sky and the horizon, which hang before the camera like a painted cloth, and the specks in
//! the air.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use coyote_content::look::{ArenaLook, Horizon};
use fastrand::Rng;

use super::flat::Flat;
use super::paint::{Figure, Painter};
use super::palette::{Palette, colour_of};
use super::sculpt::Sculpt;
use super::{Prop, SharedCamera, Step};
use crate::flow::{Library, OnShow};

/// The cloth hangs this far away, where this is half the height of the view. On it, that half is 1.
const DISTANCE: f32 = 400.0;
const HALF_HEIGHT: f32 = 131.0;
const HALF_WIDTH: f32 = 4.0;
/// Where each ridge stands and how tall it is, from the farthest.
const RIDGES: [(f32, f32); 3] = [(0.62, 0.16), (0.47, 0.2), (0.28, 0.22)];
const MOTES: u8 = 36;
const MOTE_SPACE: Vec3 = Vec3::new(30.0, 8.0, 20.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Build), drift.in_set(Step::Paint)));
}

fn build(
    mut commands: Commands,
    (show, library): (Res<OnShow>, Res<Library>),
    camera: Single<Entity, With<SharedCamera>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Flat>>,
) {
    // Blending comes last, so that only what nothing covers is shaded, and it keeps the faces in
    // their order.
    let material = MeshMaterial3d(materials.add(Flat::new(AlphaMode::Blend)));
    let mesh = Mesh3d(meshes.add(cloth(library.place(show.arena().0)).mesh()));
    let hung = Transform::from_xyz(0.0, 0.0, -DISTANCE).with_scale(Vec3::splat(HALF_HEIGHT));
    commands.spawn((Prop, mesh, material, hung, ChildOf(*camera)));
}

pub(super) fn cloth(place: &ArenaLook) -> Sculpt {
    let (mut sculpt, palette, rng) =
        (Sculpt::default(), Palette::of(place), &mut Rng::with_seed(11));
    let [high, middle, low] = palette.sky;
    let band = |sculpt: &mut Sculpt, (top, above): (f32, Color), (bottom, below): (f32, Color)| {
        let corners =
            [(-1.0, top, above), (-1.0, bottom, below), (1.0, bottom, below), (1.0, top, above)];
        sculpt
            .face(&corners.map(|(side, y, colour)| (Vec3::new(side * HALF_WIDTH, y, 0.0), colour)));
    };
    band(&mut sculpt, (1.0, high.mix(&middle, 0.45)), (RIDGES[0].0, high));
    let sun = Vec2::new(palette.to_sun.x.signum() * 1.15, 0.72);
    for (radius, alpha) in [(0.2, 0.12), (0.15, 0.2), (0.11, 1.0)] {
        let rim =
            (0..28_u8).map(|step| sun + Vec2::from_angle(f32::from(step) / 28.0 * TAU) * radius);
        sculpt.plain_face(rim.map(|at| at.extend(0.0)), palette.sun.with_alpha(alpha));
    }
    for (row, (base, height)) in RIDGES.into_iter().enumerate() {
        let near = (row + 1) as f32 / RIDGES.len() as f32;
        let (crest, foot) = (
            high.mix(&middle, 0.2 + 0.8 * near).mix(&low, 0.3 * near),
            high.mix(&middle, 0.1 + 0.8 * near),
        );
        let mut x = -HALF_WIDTH;
        while x < HALF_WIDTH {
            let (outline, width) = landmark(place.horizon, rng);
            let size = Vec2::new(width, 0.45 + 0.55 * rng.f32()) * height;
            let corner = |at: Vec2| {
                (
                    (Vec2::new(x, base) + at * size).extend(0.0),
                    foot.mix(&crest, (at.y * 1.4).min(1.0)),
                )
            };
            sculpt.face(&Vec::from_iter(outline.into_iter().map(corner)));
            x += size.x * (0.7 + 1.5 * rng.f32());
        }
        let below =
            RIDGES.get(row + 1).map_or((-1.0, low), |next| (next.0, high.mix(&middle, 0.8 * near)));
        band(&mut sculpt, (base, foot), below);
    }
    sculpt
}

/// A convex outline from -1 to 1 across and 0 to 1 up, and how wide it is drawn for its height.
fn landmark(horizon: Horizon, rng: &mut Rng) -> (Vec<Vec2>, f32) {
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
                .map(|share| Vec2::new(1.0 - 2.0 * share, 0.7 * (share * PI).sin()));
            return (arc.collect(), 1.8);
        }
    };
    (shape.iter().copied().map(Vec2::from).collect(), width * (0.7 + 0.6 * rng.f32()))
}

fn drift(
    show: Res<OnShow>,
    library: Res<Library>,
    time: Res<Time>,
    mut painter: ResMut<Painter>,
    mut seconds: Local<f32>,
) {
    let Some(motes) =
        library.place(show.arena().0).motes.filter(|_| show.insight.overlay().is_none())
    else {
        return;
    };
    *seconds += time.delta_secs() * show.pace();
    let mut rng = Rng::with_seed(5);
    for _ in 0..MOTES {
        let (start, speed) = (Vec3::new(rng.f32(), rng.f32(), rng.f32()), 0.6 + 0.8 * rng.f32());
        let share = (start + Vec3::from(motes.drift) * speed * *seconds / MOTE_SPACE).fract_gl();
        let sway = Vec3::X * 0.3 * (*seconds * speed + start.y * TAU).sin();
        let alpha = 0.8 * (share.min(1.0 - share).min_element() * 6.0).min(1.0);
        let figure = Figure::facing((share - Vec3::new(0.5, 0.15, 0.55)) * MOTE_SPACE + sway)
            .with_corners(4);
        painter.ring(figure, 0.06, 0.06, colour_of(motes.colour, Color::WHITE).with_alpha(alpha));
    }
}
