//! Immediate-mode drawing of markers, trails, areas and sparks, into one translucent mesh that is
//! rebuilt on every frame.
//!
//! Invariant: nothing painted is an entity, so a rollback has nothing to clean up.

use std::f32::consts::TAU;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::flat::UnlitMaterial;
use super::mesh_builder::TriMeshBuilder;
use super::{SceneSet, camera};

/// Lifts shapes off the ground, to prevent z-fighting.
pub const ABOVE_GROUND: Vec3 = Vec3::new(0.0, 0.03, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painter>()
        .add_systems(Startup, spawn)
        .add_systems(Update, flush.in_set(SceneSet::Flush));
}

/// Collects this frame's translucent shapes.
#[derive(Resource, Default)]
pub struct Painter(TriMeshBuilder);

/// Marks the entity whose mesh shows what the [`Painter`] has collected.
#[derive(Component)]
pub struct Canvas;

/// A regular polygon in space, whose radius is given when it is drawn. Many corners make a circle.
#[derive(Clone, Copy)]
pub struct Ngon {
    center: Vec3,
    /// Rotates the x-y plane into the polygon's plane.
    rotation: Quat,
    corners: u32,
}

impl Ngon {
    /// A horizontal circle.
    pub fn horizontal(center: Vec3) -> Self {
        Self { center, rotation: Quat::from_rotation_x(-TAU / 4.0), corners: 32 }
    }

    /// A circle that faces the camera.
    pub fn billboard(center: Vec3) -> Self {
        Self { center, rotation: camera::orientation(), corners: 24 }
    }

    pub fn with_corners(self, corners: u32) -> Self {
        Self { corners, ..self }
    }

    /// The point at `radius` from the centre, `turns` of a full turn anticlockwise from the top.
    pub fn at(self, turns: f32, radius: f32) -> Vec3 {
        self.center + self.rotation * (Vec2::from_angle((turns + 0.25) * TAU) * radius).extend(0.0)
    }
}

impl Painter {
    pub fn quad(&mut self, corners: [(Vec3, Color); 4]) {
        self.0.face(&corners);
    }

    /// Fills `ngon` between two radii, with a gradient between their colours.
    pub fn gradient_ring(&mut self, ngon: Ngon, inner: (f32, Color), outer: (f32, Color)) {
        // Rings are most of what is painted, so each colour and direction is worked out once.
        let rims = [inner, outer].map(|(radius, colour)| (radius, colour.to_linear().into()));
        let spoke = |step: u32| {
            let outward = ngon.at(step as f32 / ngon.corners as f32, 1.0) - ngon.center;
            rims.map(|(radius, colour)| (ngon.center + outward * radius, colour))
        };
        let mut last = spoke(0);
        for next in (1..=ngon.corners).map(spoke) {
            self.quad([last[0], last[1], next[1], next[0]]);
            last = next;
        }
    }

    /// Outlines `ngon`, inward from `radius`. A `width` as large as the radius fills it.
    pub fn ring(&mut self, ngon: Ngon, radius: f32, width: f32, colour: Color) {
        self.gradient_ring(ngon, ((radius - width).max(0.0), colour), (radius, colour));
    }

    /// A soft spot of light.
    pub fn glow(&mut self, center: Vec3, radius: f32, colour: Color) {
        self.gradient_ring(
            Ngon::billboard(center).with_corners(14),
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
            .map(|corner| (corner, colour)),
        );
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<UnlitMaterial>>,
) {
    let material = UnlitMaterial { is_two_sided: true, ..UnlitMaterial::new(AlphaMode::Blend) };
    let mesh = Mesh3d(meshes.add(TriMeshBuilder::default().take_mesh()));
    commands.spawn((Canvas, mesh, MeshMaterial3d(materials.add(material)), NoFrustumCulling));
}

fn flush(
    mut painter: ResMut<Painter>,
    canvas: Single<&Mesh3d, With<Canvas>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if let Some(mut mesh) = meshes.get_mut(canvas.id()) {
        *mesh = painter.0.take_mesh();
    }
}
