//! Draws the outlines of the rules' shapes over everything else, in lines of an even width.
//!
//! Each point is slid along its line of sight to just before the camera. It stays where it was on
//! the screen, and nothing can hide it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use coyote_core::data::Volume;
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};

use super::paint::Painter;
use super::{number, point};

const DEPTH: f32 = 1.5;
/// About a pixel of a 720-line window, at that depth.
const PIXEL: f32 = 0.00135;
const ARC_STEPS: u16 = 12;

/// A line's colour and its width in pixels.
#[derive(Clone, Copy)]
pub struct Ink(pub Color, pub f32);

pub struct Pen<'a> {
    pub painter: &'a mut Painter,
    pub camera: &'a Transform,
}

impl Pen<'_> {
    fn lift(&self, at: Vec3) -> Vec3 {
        let offset = at - self.camera.translation;
        self.camera.translation + offset * DEPTH / offset.dot(*self.camera.forward()).max(DEPTH)
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, Ink(colour, width): Ink) {
        self.painter.streak(self.lift(from), self.lift(to), [width * PIXEL; 2], colour);
    }

    pub fn path(&mut self, points: &[Vec3], ink: Ink) {
        points.windows(2).for_each(|pair| self.line(pair[0], pair[1], ink));
    }

    pub fn fill(&mut self, corners: [Vec3; 4], colour: Color) {
        self.painter.quad(corners.map(|corner| (self.lift(corner), colour)));
    }

    /// An X, of the same size at any distance.
    pub fn cross(&mut self, at: Vec3, Ink(colour, width): Ink) {
        for arm in [Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0)] {
            let (middle, arm) = (self.lift(at), self.camera.rotation * arm * 7.0 * PIXEL);
            self.painter.streak(middle - arm, middle + arm, [width * PIXEL; 2], colour);
        }
    }

    /// Its silhouette, filled with `tint` of its colour.
    pub fn capsule(&mut self, capsule: &Capsule, ink: Ink, tint: f32) {
        let (from, to, radius) = (point(capsule.from), point(capsule.to), number(capsule.radius));
        let sight = (from.midpoint(to) - self.camera.translation).normalize_or(Vec3::NEG_Z);
        let along = (to - from).reject_from_normalized(sight).normalize_or(*self.camera.up());
        let cap = |end: Vec3, outward: Vec3| {
            (0..=ARC_STEPS).map(move |step| {
                let (sin, cos) = (f32::from(step) / f32::from(ARC_STEPS) * TAU / 2.0).sin_cos();
                end + (outward.cross(sight) * cos + outward * sin) * radius
            })
        };
        let rim: Vec<_> =
            cap(to, along).chain(cap(from, -along)).chain(cap(to, along).take(1)).collect();
        rim.windows(2).for_each(|pair| {
            self.fill(
                [from.midpoint(to), pair[0], pair[1], pair[1]],
                ink.0.with_alpha(ink.0.alpha() * tint),
            )
        });
        self.path(&rim, ink);
    }

    pub fn volume(&mut self, volume: &Volume, ink: Ink, tint: f32) {
        match volume {
            Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape) => {
                self.capsule(shape, ink, tint)
            }
            Volume::Box(shape) => self.cuboid(shape, ink),
            Volume::Area(area) => self.area(area, ink),
        }
    }

    fn cuboid(&mut self, cuboid: &Cuboid, ink: Ink) {
        let half = point(cuboid.size).to_array().map(|size| size / 2.0);
        let [x, y, z] = [0, 1, 2].map(|axis| point(cuboid.axes[axis]) * half[axis]);
        for [edge, a, b] in [[x, y, z], [y, z, x], [z, x, y]] {
            for middle in [a + b, a - b, b - a, -a - b].map(|offset| point(cuboid.center) + offset)
            {
                self.line(middle - edge, middle + edge, ink);
            }
        }
    }

    /// Its level section, and more faintly its upright one.
    pub fn area(&mut self, area: &Area, ink: Ink) {
        let (origin, forward, angle) =
            (point(area.origin), point(area.forward), number(area.degrees).to_radians());
        let side = forward.cross(Vec3::Y).normalize_or(Vec3::Z);
        for (across, ink) in
            [(side, ink), (side.cross(forward), Ink(ink.0.with_alpha(ink.0.alpha() * 0.3), 1.0))]
        {
            let rim = (0..=3 * ARC_STEPS).map(|step| {
                let (sin, cos) =
                    (angle * (f32::from(step) / f32::from(3 * ARC_STEPS) - 0.5)).sin_cos();
                origin + (forward * cos + across * sin) * number(area.radius)
            });
            let tip = (angle < TAU - 0.01).then_some(origin);
            self.path(&tip.into_iter().chain(rim).chain(tip).collect::<Vec<_>>(), ink);
        }
    }
}
