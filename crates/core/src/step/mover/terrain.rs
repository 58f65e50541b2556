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
        (is_edge || top <= base + self.highest_step).then_some(Footing::Step(top.max(touch.point.y)))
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
