//! What counts as ground.

use crate::data::Movement;
use crate::geometry::Capsule;
use crate::{Fx, SKIN, Stage, Touch, Vec3};

/// Keeps a slope of exactly the steepest angle walkable, whichever way its normal was rounded.
const SLOPE_SLACK: Fx = Fx::ratio(1, 20);
/// How far behind an edge its top surface is sampled.
const BEHIND_EDGE: Fx = Fx::ratio(1, 50);

/// How far in front of a step the ground at its foot is sampled.
const BEFORE_STEP: Fx = Fx::ratio(1, 500);
/// How many samples look for the foot of a round or bevelled step, and how many for its top.
const SAMPLES: i32 = 16;

/// Why a contact can be walked on.
pub(super) enum Footing {
    /// It is flat enough.
    Slope,
    /// It is the edge or the face of a step, whose flat enough top is at this height.
    Step(Fx),
}

/// The stage, and the tuning's limits in the form that contacts are compared with.
pub(in crate::step) struct Terrain<'a> {
    pub(super) stage: &'a dyn Stage,
    pub(super) tuning: &'a Movement,
    pub(super) highest_step: Fx,
    /// The gradient of the steepest ground.
    pub(super) drop_per_run: Fx,
    /// Its inverse. A course that is flatter than this holds a body up.
    pub(super) run_per_drop: Fx,
    flattest_wall: Fx,
}

impl<'a> Terrain<'a> {
    pub fn new(stage: &'a dyn Stage, tuning: &'a Movement) -> Self {
        let steepest = tuning.max_slope + SLOPE_SLACK;
        let (sin, cos) = (steepest.sin(), steepest.cos());
        Self {
            stage,
            tuning,
            highest_step: tuning.step_height + SKIN + SKIN,
            drop_per_run: sin / cos,
            run_per_drop: cos / sin + SKIN,
            flattest_wall: cos,
        }
    }

    /// Whether `body` can walk on, or up, what it has touched.
    pub(super) fn footing(&self, touch: &Touch, body: &Capsule) -> Option<Footing> {
        if touch.normal.y >= self.flattest_wall {
            return Some(Footing::Slope);
        }
        if touch.normal.y < -SLOPE_SLACK || touch.point.y > body.from.y + self.highest_step {
            return None;
        }
        let outward = touch.normal.flat().direction()?;
        self.square_step(touch, outward, body).or_else(|| self.shaped_step(touch.point, outward)).map(Footing::Step)
    }

    /// The top of a step that is flat right behind its edge.
    fn square_step(&self, touch: &Touch, outward: Vec3, body: &Capsule) -> Option<Fx> {
        // A step is measured from the feet. On a slope or a stair those are lower than the ground
        // at the step's own foot, so that counts too.
        let feet = body.from.y - body.radius;
        let base = if touch.point.y - feet <= self.highest_step {
            touch.point.y - self.highest_step
        } else {
            let before = touch.point + outward * BEFORE_STEP;
            self.ground(before, self.highest_step + BEFORE_STEP * self.drop_per_run)? + BEFORE_STEP * self.drop_per_run
        };
        // A round foot meets a step and a steep slope at the same angle. Only the surface just
        // behind the point of contact tells them apart.
        let margin = BEHIND_EDGE * (self.drop_per_run + Fx::ONE);
        let room = base + self.highest_step - touch.point.y;
        let top = self.ground(touch.point - outward * BEHIND_EDGE + Vec3::up(room + margin), room + margin + margin)?;
        let is_edge = touch.normal.y > SLOPE_SLACK;
        (is_edge || top <= base + self.highest_step).then_some(top.max(touch.point.y))
    }

    /// The top of a step whose front is round or bevelled, or that is only a ridge. What tells it
    /// from a steep slope is that flat ground lies before it, and its top at most a step higher.
    fn shaped_step(&self, point: Vec3, outward: Vec3) -> Option<Fx> {
        // Any longer than this, and a face that is too steep to walk is too high as well.
        let run = self.highest_step * self.run_per_drop + BEHIND_EDGE + BEHIND_EDGE;
        let samples = |way: Vec3| (1..=SAMPLES).map(move |count| point + way * (run * Fx::ratio(count, SAMPLES)));
        let below = |from: Vec3| self.stage.ray(from, from - Vec3::up(self.highest_step + SKIN));
        let foot = samples(outward).map_while(below).find(|found| found.normal.y >= self.flattest_wall)?;
        let limit = foot.point.y + self.highest_step + self.gradient(foot.normal) * (run / Fx::int(SAMPLES));
        let at_limit = |place: Vec3| place.flat() + Vec3::up(limit);
        // A thin wall could stand between two samples.
        let wall = self.stage.ray(at_limit(foot.point), at_limit(point - outward * run));
        let is_open = |from: &Vec3| wall.is_none_or(|wall| (*from - wall.point).dot(outward) > Fx::ZERO);
        let mut top = point.y;
        for from in samples(-outward).map(at_limit).take_while(is_open) {
            match below(from).filter(|found| found.point.y >= top) {
                Some(found) if found.normal.y < self.flattest_wall => top = found.point.y,
                Some(found) => return Some(found.point.y),
                None => return Some(top),
            }
        }
        None
    }

    /// Whether `body` can rest on what it has touched. The face of a step holds nobody up.
    pub(super) fn supports(&self, touch: &Touch, body: &Capsule) -> bool {
        touch.normal.y > SLOPE_SLACK && self.footing(touch, body).is_some()
    }

    /// How much ground with this normal drops for each metre. An edge counts as level.
    pub(super) fn gradient(&self, normal: Vec3) -> Fx {
        if normal.y >= self.flattest_wall { normal.flat().length() / normal.y } else { Fx::ZERO }
    }

    /// The height of the first surface within `depth` below `from`, if that is flat enough.
    fn ground(&self, from: Vec3, depth: Fx) -> Option<Fx> {
        let touch = self.stage.ray(from, from - Vec3::up(depth))?;
        (touch.normal.y >= self.flattest_wall).then_some(touch.point.y)
    }
}
