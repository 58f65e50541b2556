//! Draws collision shapes as wireframes on top of the scene, in lines of constant screen width.
//!
//! Each point is moved along its view ray to just in front of the camera. That keeps its screen
//! position, and nothing can occlude it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_core::data::Volume;
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};

use super::paint::Painter;
use super::{number, point};

/// The distance from the camera at which lines are drawn.
const DEPTH: f32 = 1.5;
/// The size of about one pixel of a 720-line window, at [`DEPTH`].
const PIXEL: f32 = 0.00135;
/// The number of segments in a half circle.
const ARC_SEGMENTS: u16 = 12;

/// A line's colour and its width in pixels.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: Color,
    pub width: f32,
}

impl Stroke {
    pub fn new(colour: Color, width: f32) -> Self {
        Self { colour, width }
    }
}

/// Draws lines and outlines that nothing in the scene can occlude.
pub struct Wireframe<'a> {
    pub painter: &'a mut Painter,
    pub camera: &'a Transform,
}

impl Wireframe<'_> {
    /// Moves `at` along its view ray to [`DEPTH`].
    fn project(&self, at: Vec3) -> Vec3 {
        let offset = at - self.camera.translation;
        self.camera.translation + offset * DEPTH / offset.dot(*self.camera.forward()).max(DEPTH)
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, Stroke { colour, width }: Stroke) {
        self.painter.streak(self.project(from), self.project(to), [width * PIXEL; 2], colour);
    }

    pub fn polyline(&mut self, points: &[Vec3], stroke: Stroke) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], stroke);
        }
    }

    pub fn fill(&mut self, corners: [Vec3; 4], colour: Color) {
        self.painter.quad(corners.map(|corner| (self.project(corner), colour)));
    }

    /// Draws an X that has the same screen size at any distance.
    pub fn cross(&mut self, at: Vec3, Stroke { colour, width }: Stroke) {
        for arm in [Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0)] {
            let middle = self.project(at);
            let arm = self.camera.rotation * arm * 7.0 * PIXEL;
            self.painter.streak(middle - arm, middle + arm, [width * PIXEL; 2], colour);
        }
    }

    /// Outlines the capsule's silhouette, and fills it at `fill_opacity` times the stroke's
    /// opacity.
    pub fn capsule(&mut self, capsule: &Capsule, stroke: Stroke, fill_opacity: f32) {
        let from = point(capsule.from);
        let to = point(capsule.to);
        let radius = number(capsule.radius);
        let view_ray = (from.midpoint(to) - self.camera.translation).normalize_or(Vec3::NEG_Z);
        let along = (to - from).reject_from_normalized(view_ray).normalize_or(*self.camera.up());
        let cap = |end: Vec3, outward: Vec3| {
            (0..=ARC_SEGMENTS).map(move |step| {
                let (sin, cos) = (f32::from(step) / f32::from(ARC_SEGMENTS) * TAU / 2.0).sin_cos();
                end + (outward.cross(view_ray) * cos + outward * sin) * radius
            })
        };
        let rim: Vec<_> =
            cap(to, along).chain(cap(from, -along)).chain(cap(to, along).take(1)).collect();
        for pair in rim.windows(2) {
            self.fill(
                [from.midpoint(to), pair[0], pair[1], pair[1]],
                stroke.colour.with_alpha(stroke.colour.alpha() * fill_opacity),
            );
        }
        self.polyline(&rim, stroke);
    }

    pub fn volume(&mut self, volume: &Volume, stroke: Stroke, fill_opacity: f32) {
        match volume {
            Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape) => {
                self.capsule(shape, stroke, fill_opacity)
            }
            Volume::Box(shape) => self.cuboid(shape, stroke),
            Volume::Area(area) => self.area(area, stroke),
        }
    }

    fn cuboid(&mut self, cuboid: &Cuboid, stroke: Stroke) {
        let half = point(cuboid.size).to_array().map(|size| size / 2.0);
        let [x, y, z] = [0, 1, 2].map(|axis| point(cuboid.axes[axis]) * half[axis]);
        for [edge, a, b] in [[x, y, z], [y, z, x], [z, x, y]] {
            for middle in [a + b, a - b, b - a, -a - b].map(|offset| point(cuboid.center) + offset)
            {
                self.line(middle - edge, middle + edge, stroke);
            }
        }
    }

    /// Outlines the area's horizontal section and, more faintly, its vertical one.
    pub fn area(&mut self, area: &Area, stroke: Stroke) {
        let origin = point(area.origin);
        let forward = point(area.forward);
        let angle = number(area.degrees).to_radians();
        let side = forward.cross(Vec3::Y).normalize_or(Vec3::Z);
        for (across, stroke) in [
            (side, stroke),
            (
                side.cross(forward),
                Stroke::new(stroke.colour.with_alpha(stroke.colour.alpha() * 0.3), 1.0),
            ),
        ] {
            let rim = (0..=3 * ARC_SEGMENTS).map(|step| {
                let (sin, cos) =
                    (angle * (f32::from(step) / f32::from(3 * ARC_SEGMENTS) - 0.5)).sin_cos();
                origin + (forward * cos + across * sin) * number(area.radius)
            });
            let mut points: Vec<_> = rim.collect();
            let is_full_circle = angle >= TAU - 0.01;
            if !is_full_circle {
                points.insert(0, origin);
                points.push(origin);
            }
            self.polyline(&points, stroke);
        }
    }
}
