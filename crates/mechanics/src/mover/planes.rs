//! The surfaces met so far in one move, and the nearest course that runs into none of them.
//!
//! Invariant: a course satisfies every surface at once or there is none, so nobody shakes in a
//! corner.

use super::PASSES;
use crate::{Fx, Vec3};

/// How far a course may lead into a surface through rounding alone, per metre of its length.
const ROUNDING: Fx = Fx::ratio(1, 4096);

fn clears(normals: &[Vec3], course: Vec3) -> bool {
    let slack = ROUNDING * (course.x.abs() + course.y.abs() + course.z.abs()) + Fx::from_bits(2);
    normals.iter().all(|normal| normal.dot(course) >= -slack)
}

/// A move meets at most one surface in each pass.
#[derive(Clone, Copy, Debug, Default)]
struct Normals {
    list: [Vec3; PASSES],
    count: usize,
}

impl Normals {
    fn push(&mut self, normal: Vec3) {
        self.list[self.count] = normal;
        self.count += 1;
    }

    fn as_slice(&self) -> &[Vec3] {
        &self.list[..self.count]
    }
}

/// What a level move ran into: upright, however it really leans. [`Mover`](super::Mover) has an
/// example.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walls(Normals);

impl Walls {
    pub(super) fn add(&mut self, normal: Vec3) {
        normal.flat().direction().into_iter().for_each(|wall| self.0.push(wall));
    }

    /// Whether a wall with this normal stands in the way of the level vector `course`.
    pub(super) fn would_turn(normal: Vec3, course: Vec3) -> bool {
        !clears(normal.flat().direction().as_slice(), course)
    }

    /// What is left of the level vector `wanted` after sliding along the walls.
    #[inline]
    pub fn along(&self, wanted: Vec3) -> Vec3 {
        let walls = self.0.as_slice();
        if walls.is_empty() {
            return wanted;
        }
        let opposing = walls.iter().filter(|wall| wall.dot(wanted) < Fx::ZERO);
        let slides = opposing.map(|wall| wall.right() * wall.right().dot(wanted));
        slides.chain([wanted]).find(|course| clears(walls, *course)).unwrap_or(Vec3::ZERO)
    }
}

/// Surfaces as a vertical move sees them.
#[derive(Default)]
pub(super) struct Planes(Normals);

impl Planes {
    pub fn add(&mut self, normal: Vec3) {
        self.0.push(normal);
    }

    /// The straightest course that gains `sign` metres of height, along one surface or the crease
    /// of two, and strays at most `widest` metres sideways.
    pub fn course(&self, sign: Fx, widest: Fx) -> Option<Vec3> {
        let planes = self.0.as_slice();
        if planes.is_empty() {
            return Some(Vec3::up(sign));
        }
        let faces = planes.iter().filter_map(|plane| down_face(*plane, sign, widest));
        let pairs = planes
            .iter()
            .enumerate()
            .flat_map(|(index, a)| planes[..index].iter().map(move |b| (*a, *b)));
        let creases = pairs.filter_map(|(a, b)| down_crease(a, b, sign, widest));
        let courses =
            faces.chain(creases).chain([Vec3::ZERO]).map(|sideways| sideways + Vec3::up(sign));
        courses
            .filter(|course| clears(planes, *course))
            .min_by_key(|course| course.wide_dot(*course))
    }
}

fn down_face(normal: Vec3, sign: Fx, widest: Fx) -> Option<Vec3> {
    let (outward, lean) = (normal.flat().direction()?, normal.flat().length());
    (normal.y.abs() <= lean * widest).then(|| outward * (-sign * normal.y / lean))
}

fn down_crease(a: Vec3, b: Vec3, sign: Fx, widest: Fx) -> Option<Vec3> {
    let crease = a.cross(b).direction()?;
    let steep = crease.flat().length() <= crease.y.abs() * widest;
    steep.then(|| crease.flat().map(|part| part.scale(sign, crease.y)))
}
