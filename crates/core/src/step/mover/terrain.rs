//! What counts as ground.

use crate::data::Movement;
use crate::{Fx, SKIN, Stage, Touch, Vec3};

/// Keeps a slope of exactly the steepest angle walkable, whichever way its normal was rounded.
const SLOPE_SLACK: Fx = Fx::ratio(1, 20);
/// How far behind an edge its top surface is sampled.
const BEHIND_EDGE: Fx = Fx::ratio(1, 50);

/// Why a contact can be stood on.
pub(super) enum Footing {
    /// It is flat enough.
    Slope,
    /// It is the edge of something flat enough, and no higher than a step above the feet.
    Edge,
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

    /// Whether a body with its feet at `feet` can stand on `touch`.
    pub(super) fn footing(&self, touch: &Touch, feet: Vec3) -> Option<Footing> {
        if touch.normal.y >= self.flattest_wall {
            return Some(Footing::Slope);
        }
        if touch.normal.y <= SLOPE_SLACK || touch.point.y - feet.y > self.highest_step {
            return None;
        }
        // A round foot meets a step and a steep slope at the same angle. Only the surface just
        // behind the point of contact tells them apart.
        let behind = touch.point - touch.normal.flat().direction()? * BEHIND_EDGE;
        let margin = Vec3::up(BEHIND_EDGE * (self.drop_per_run + Fx::ONE));
        let top = self.stage.ray(behind + margin, behind - margin)?;
        (top.normal.y >= self.flattest_wall).then_some(Footing::Edge)
    }
}
