//! One translucent mesh that is painted afresh on every frame: markers, trails, areas and sparks.
//!
//! Invariant: nothing painted is an entity, so a rollback has nothing to clean up.

use std::f32::consts::TAU;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::flat::Flat;
use super::sculpt::Sculpt;
use super::{Step, camera};

/// Keeps what lies on the ground from flickering into it.
pub const ABOVE_GROUND: Vec3 = Vec3::new(0.0, 0.03, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painter>()
        .add_systems(Startup, spawn)
        .add_systems(Update, flush.in_set(Step::Flush));
}

#[derive(Resource, Default)]
pub struct Painter(Sculpt);

#[derive(Component)]
pub struct Canvas;

/// A regular shape: where it is, how it lies and how many corners it has.
#[derive(Clone, Copy)]
pub struct Figure {
    center: Vec3,
    /// Turns the x-y plane into its own.
    plane: Quat,
    corners: u32,
}

impl Figure {
    /// A circle that lies level.
    pub fn level(center: Vec3) -> Self {
        Self { center, plane: Quat::from_rotation_x(-TAU / 4.0), corners: 32 }
    }

    /// A circle that faces the camera.
    pub fn facing(center: Vec3) -> Self {
        Self { center, plane: camera::orientation(), corners: 24 }
    }

    pub fn with_corners(self, corners: u32) -> Self {
        Self { corners, ..self }
    }

    /// The point at `turns` of a full turn from its top.
    pub fn at(self, turns: f32, radius: f32) -> Vec3 {
        self.center + self.plane * (Vec2::from_angle((turns + 0.25) * TAU) * radius).extend(0.0)
    }
}

impl Painter {
    pub fn quad(&mut self, corners: [(Vec3, Color); 4]) {
        self.0.face(&corners);
    }

    /// The part of `figure` between two radii, each with its colour.
    pub fn band(&mut self, figure: Figure, inner: (f32, Color), outer: (f32, Color)) {
        let corner = |step: u32, (radius, colour): (f32, Color)| {
            (figure.at(step as f32 / figure.corners as f32, radius), colour)
        };
        for step in 0..figure.corners {
            self.quad([
                corner(step, inner),
                corner(step, outer),
                corner(step + 1, outer),
                corner(step + 1, inner),
            ]);
        }
    }

    pub fn ring(&mut self, figure: Figure, radius: f32, width: f32, colour: Color) {
        self.band(figure, ((radius - width).max(0.0), colour), (radius, colour));
    }

    /// A soft spot of light.
    pub fn glow(&mut self, center: Vec3, radius: f32, colour: Color) {
        self.band(
            Figure::facing(center).with_corners(14),
            (0.0, colour),
            (radius, colour.with_alpha(0.0)),
        );
    }

    /// A line that faces the camera, with a width at each end.
    pub fn streak(&mut self, from: Vec3, to: Vec3, widths: [f32; 2], colour: Color) {
        let side = (to - from).cross(camera::orientation() * Vec3::Z).normalize_or(Vec3::X) / 2.0;
        self.quad(
            [
                from - side * widths[0],
                from + side * widths[0],
                to + side * widths[1],
                to - side * widths[1],
            ]
            .map(|at| (at, colour)),
        );
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Flat>>,
) {
    let material = Flat { is_two_sided: true, ..Flat::new(AlphaMode::Blend) };
    let mesh = Mesh3d(meshes.add(Sculpt::default().mesh()));
    commands.spawn((Canvas, mesh, MeshMaterial3d(materials.add(material)), NoFrustumCulling));
}

fn flush(
    mut painter: ResMut<Painter>,
    canvas: Single<&Mesh3d, With<Canvas>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if let Some(mut mesh) = meshes.get_mut(canvas.id()) {
        *mesh = painter.0.mesh();
    }
}
