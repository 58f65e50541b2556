//! Immediate-mode drawing of markers, trails, areas and sparks, onto the renderer's canvas, afresh on
//! every frame.
//!
//! Invariant: nothing painted is an entity, so a rollback has nothing to clean up.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{SceneSet, camera};
use crate::render::{Canvas, Vertex};

/// Lifts shapes off the ground, to prevent z-fighting.
pub const ABOVE_GROUND: Vec3 = Vec3::new(0.0, 0.03, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painter>().add_systems(Update, flush.in_set(SceneSet::Flush));
}

/// Collects this frame's translucent shapes.
#[derive(Resource, Default)]
pub struct Painter(Vec<Vertex>);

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
        self.linear_quad(corners.map(|(corner, colour)| (corner, colour.to_linear())));
    }

    fn linear_quad(&mut self, corners: [(Vec3, LinearRgba); 4]) {
        let vertex = |corner: usize| Vertex::new(corners[corner].0, Vec3::Y, corners[corner].1);
        self.0.extend([0, 1, 2, 0, 2, 3].iter().copied().map(vertex));
    }

    /// Fills `ngon` between two radii, with a gradient between their colours.
    pub fn gradient_ring(&mut self, ngon: Ngon, inner: (f32, Color), outer: (f32, Color)) {
        // Rings are most of what is painted, so each colour and direction is worked out once.
        let rims = [inner, outer].map(|(radius, colour)| (radius, colour.to_linear()));
        let [x, y] = [Vec3::X, Vec3::Y].map(|axis| ngon.rotation * axis);
        let spoke = |way: Vec2| {
            let (outward, [(near, inside), (far, outside)]) = (x * way.x + y * way.y, rims);
            [(ngon.center + outward * near, inside), (ngon.center + outward * far, outside)]
        };
        let (mut way, turn) = (Vec2::Y, Vec2::from_angle(TAU / ngon.corners as f32));
        let mut last = spoke(way);
        for _ in 0..ngon.corners {
            way = turn.rotate(way);
            let next = spoke(way);
            self.linear_quad([last[0], last[1], next[1], next[0]]);
            last = next;
        }
    }

    /// Outlines `ngon`, inward from `radius`. A `width` as large as the radius fills it.
    pub fn ring(&mut self, ngon: Ngon, radius: f32, width: f32, colour: Color) {
        let colour = colour.to_linear().into();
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
        let colour = colour.to_linear();
        self.linear_quad(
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

fn flush(mut painter: ResMut<Painter>, mut canvas: ResMut<Canvas>) {
    std::mem::swap(&mut painter.0, &mut canvas.0);
    painter.0.clear();
}
