//! What counts as ground.

use crate::geometry::Capsule;
use crate::{Collision, Fx, SKIN, Touch, Vec3};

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

/// What a body can walk on. It is no part of the state, so make one ahead and share it.
/// [`Walker`](super::Walker) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gait {
    pub(super) step_height: Fx,
    pub(super) ground_probe: Fx,
    pub(super) ceiling_nudge: Fx,
    pub(super) highest_step: Fx,
    /// The gradient of the steepest ground.
    pub(super) drop_per_run: Fx,
    /// Its inverse. A course that is flatter than this holds a body up.
    pub(super) run_per_drop: Fx,
    flattest_wall: Fx,
    /// How many ticks a walker takes to travel its velocity.
    ticks: Fx,
}

/// Slopes of 45 degrees, and steps of 0.3 m.
impl Default for Gait {
    fn default() -> Self {
        Self::new(Fx::int(45), Fx::ratio(3, 10))
    }
}

impl Gait {
    /// It walks up slopes of `max_slope` degrees, which is clamped to between 10 and 75, and steps
    /// of `step_height` metres, which is clamped to 2.
    pub fn new(max_slope: Fx, step_height: Fx) -> Self {
        let steepest = max_slope.clamp(Fx::int(10), Fx::int(75)) + SLOPE_SLACK;
        let (sin, cos, step_height) = (steepest.sin(), steepest.cos(), short(step_height));
        Self {
            step_height,
            ground_probe: Fx::ratio(1, 50),
            ceiling_nudge: Fx::ratio(1, 10),
            highest_step: step_height + SKIN + SKIN,
            drop_per_run: sin / cos,
            run_per_drop: cos / sin + SKIN,
            flattest_wall: cos,
            ticks: Fx::ONE,
        }
    }

    /// A falling body lands on ground that is this near below it: 2 cm unless this is called, and 2
    /// m at most.
    #[must_use]
    pub fn with_ground_probe(self, metres: Fx) -> Self {
        Self { ground_probe: short(metres), ..self }
    }

    /// A rising head that clips a ceiling's edge by this much slips past it: 10 cm unless this is
    /// called, and 2 m at most.
    #[must_use]
    pub fn with_ceiling_nudge(self, metres: Fx) -> Self {
        Self { ceiling_nudge: short(metres), ..self }
    }

    /// A walker's velocity is in metres a second, at this many ticks a second, which is clamped to
    /// between 1 and 1,000. Unless this is called, it is in metres a tick.
    #[must_use]
    pub fn with_ticks_per_second(self, ticks: u16) -> Self {
        Self { ticks: ticks.clamp(1, 1000).into(), ..self }
    }

    /// How far `velocity` goes in a tick.
    pub(super) fn travel_at(&self, velocity: Vec3) -> Vec3 {
        if self.ticks == Fx::ONE { velocity } else { velocity.map(|part| part / self.ticks) }
    }

    /// The opposite of [`travel_at`](Self::travel_at).
    pub(super) fn velocity_of(&self, travel: Vec3) -> Vec3 {
        travel * self.ticks
    }
}

fn short(metres: Fx) -> Fx {
    metres.clamp(Fx::ZERO, Fx::int(2))
}

/// A world as a gait sees it.
pub(super) struct Terrain<'a, C: ?Sized> {
    pub world: &'a C,
    pub gait: &'a Gait,
}

impl<C: Collision + ?Sized> Terrain<'_, C> {
    /// Whether `body` can walk on, or up, what it has touched.
    pub(super) fn footing(&self, touch: &Touch, body: &Capsule) -> Option<Footing> {
        if touch.normal.y >= self.gait.flattest_wall {
            return Some(Footing::Slope);
        }
        if touch.normal.y < -SLOPE_SLACK || touch.point.y > body.from.y + self.gait.highest_step {
            return None;
        }
        let outward = touch.normal.flat().direction()?;
        self.square_step(touch, outward, body)
            .or_else(|| self.shaped_step(touch.point, outward))
            .map(Footing::Step)
    }

    /// The top of a step that is flat right behind its edge.
    fn square_step(&self, touch: &Touch, outward: Vec3, body: &Capsule) -> Option<Fx> {
        // A step is measured from the feet. On a slope or a stair those are lower than the ground
        // at the step's own foot, so that counts too.
        let feet = body.from.y - body.radius;
        let base = if touch.point.y - feet <= self.gait.highest_step {
            touch.point.y - self.gait.highest_step
        } else {
            let before = touch.point + outward * BEFORE_STEP;
            self.ground(before, self.gait.highest_step + BEFORE_STEP * self.gait.drop_per_run)?
                + BEFORE_STEP * self.gait.drop_per_run
        };
        // A round foot meets a step and a steep slope at the same angle. Only the surface just
        // behind the point of contact tells them apart.
        let margin = BEHIND_EDGE * (self.gait.drop_per_run + Fx::ONE);
        let room = base + self.gait.highest_step - touch.point.y;
        let top = self.ground(
            touch.point - outward * BEHIND_EDGE + Vec3::up(room + margin),
            room + margin + margin,
        )?;
        let is_edge = touch.normal.y > SLOPE_SLACK;
        (is_edge || top <= base + self.gait.highest_step).then_some(top.max(touch.point.y))
    }

    /// The top of a step whose front is round or bevelled, or that is only a ridge. What tells it
    /// from a steep slope is that flat ground lies before it, and its top at most a step higher.
    fn shaped_step(&self, point: Vec3, outward: Vec3) -> Option<Fx> {
        // Any longer than this, and a face that is too steep to walk is too high as well.
        let run = self.gait.highest_step * self.gait.run_per_drop + BEHIND_EDGE + BEHIND_EDGE;
        let samples = |way: Vec3| {
            (1..=SAMPLES).map(move |count| point + way * (run * Fx::ratio(count, SAMPLES)))
        };
        let below =
            |from: Vec3| self.world.ray(from, from - Vec3::up(self.gait.highest_step + SKIN));
        let foot = samples(outward)
            .map_while(below)
            .find(|found| found.normal.y >= self.gait.flattest_wall)?;
        let limit = foot.point.y
            + self.gait.highest_step
            + self.gradient(foot.normal) * (run / Fx::int(SAMPLES));
        let at_limit = |place: Vec3| place.flat() + Vec3::up(limit);
        // A thin wall could stand between two samples.
        let wall = self.world.ray(at_limit(foot.point), at_limit(point - outward * run));
        let is_open =
            |from: &Vec3| wall.is_none_or(|wall| (*from - wall.point).dot(outward) > Fx::ZERO);
        let mut top = point.y;
        for from in samples(-outward).map(at_limit).take_while(is_open) {
            match below(from).filter(|found| found.point.y >= top) {
                Some(found) if found.normal.y < self.gait.flattest_wall => top = found.point.y,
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
        if normal.y >= self.gait.flattest_wall {
            normal.flat().length() / normal.y
        } else {
            Fx::ZERO
        }
    }

    /// The height of the first surface within `depth` below `from`, if that is flat enough.
    fn ground(&self, from: Vec3, depth: Fx) -> Option<Fx> {
        let touch = self.world.ray(from, from - Vec3::up(depth))?;
        (touch.normal.y >= self.gait.flattest_wall).then_some(touch.point.y)
    }
}
