//! Collision queries about where the bot's own body can stand, walk and jump.

use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};

use crate::{Observation, float, hazards};

/// A ledge within this horizontal distance is climbed by rising straight up and then moving across.
pub(crate) const CLIMB_DISTANCE: Fx = Fx::ratio(8, 5);
/// The shares of its run speed, and of its recovery move's height, that the bot counts on.
const SPEED_SHARE: f32 = 0.9;
const RECOVERY_SHARE: f32 = 0.7;
/// How much less than the true height of a jump, and of a spring's launch, the bot counts on.
const JUMP_MARGIN: f32 = 0.1;
const SPRING_MARGIN: f32 = 0.4;
const MAX_HEIGHT: f32 = 20.0;
const MAX_DROP: Fx = Fx::int(12);
const STEP_TOLERANCE: Fx = Fx::ratio(1, 50);
const SLOPE_TOLERANCE: Fx = Fx::ratio(1, 100);
/// Queries use a body that is this share as wide, since the bot slides past what it only brushes.
const BODY_WIDTH_SHARE: Fx = Fx::ratio(4, 5);
/// A straight walk is checked for this many strides. Beyond those it is assumed to be clear, unless
/// the goal is so near by then that it must be on another floor.
const STRIDE: Fx = Fx::ratio(3, 4);
const MAX_STRIDES: usize = 24;
const NEAR_GOAL: Fx = Fx::int(2);
/// The bot is beside a goal that is within this distance of its body, and within this height.
const BESIDE_DISTANCE: Fx = Fx::ratio(4, 5);
const BESIDE_HEIGHT: Fx = Fx::ratio(3, 4);

#[derive(Clone, Copy)]
pub(crate) struct Reachability<'a> {
    obs: &'a Observation<'a>,
    colliders: &'a dyn Collision,
    pub step_height: Fx,
    /// A surface is a floor if the upward part of its normal is at least this.
    min_floor_normal: Fx,
    gravity: f32,
    /// The bot's upward speed as it leaves the ground.
    jump_speed: f32,
    jump_height: Fx,
    air_speed: f32,
    /// The height that the recovery move adds to a jump.
    recovery_height: Fx,
    /// How fast the bot's glide sinks, if it has one.
    pub glide_sink: Option<f32>,
}

impl<'a> Reachability<'a> {
    /// Queries against everything that is solid on this frame.
    pub fn new(obs: &'a Observation<'a>) -> Self {
        let movement = &obs.tuning().movement;
        let jump_speed = float(obs.my_data.jump_speed);
        let mut run_speed = obs.my_data.run_speed;
        // A jump may lead away from a foe, and a retreat is held to a share of the slowest speed.
        if let Some(share) = movement.retreat {
            let speeds = obs.setup.seats().map(|seat| obs.setup.fighter(seat).run_speed);
            run_speed = run_speed.min(speeds.min().unwrap_or_default() * share);
        }
        let recovery_rise = obs.my_moveset().recovery_move().map_or(0.0, |it| it.rise);
        Self {
            obs,
            colliders: obs.live_arena,
            step_height: movement.step_height + STEP_TOLERANCE,
            min_floor_normal: movement.max_slope.cos() - SLOPE_TOLERANCE,
            gravity: obs.gravity(),
            jump_speed,
            jump_height: apex(jump_speed, obs.gravity(), JUMP_MARGIN),
            air_speed: float(run_speed) * SPEED_SHARE,
            recovery_height: Fx::from_num((recovery_rise * RECOVERY_SHARE).min(MAX_HEIGHT)),
            glide_sink: obs.my_moveset().glide().map(|(_, sink)| sink),
        }
    }

    /// Queries against only what never moves, so that the answers can be cached.
    pub fn static_only(obs: &'a Observation<'a>) -> Self {
        Self { colliders: obs.live_arena.still(), ..Self::new(obs) }
    }

    /// These queries, for jumps that start with a spring's launch `speed`.
    pub fn launched_at(self, speed: Fx) -> Self {
        let jump_speed = float(speed);
        Self { jump_speed, jump_height: apex(jump_speed, self.gravity, SPRING_MARGIN), ..self }
    }

    /// Where a walk of `offset` from `feet` ends, if nothing is in the way.
    pub fn walk(&self, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        let max_rise = self.step_height + offset.length();
        let end = self.floor(feet + offset, max_rise, max_rise)?;
        // Between two heights there is either a slope, whose middle is halfway up, or a ledge.
        if (end.y - feet.y).abs() > self.step_height {
            let middle = feet.lerp(end, Fx::HALF);
            let half_step = Vec3::up(self.step_height * Fx::HALF);
            let slope = self.colliders.ray(middle + half_step, middle - half_step)?;
            if slope.normal.y < self.min_floor_normal {
                return None;
            }
        }
        let lifted = feet + Vec3::up(self.step_height);
        let is_clear = self.colliders.cast(&self.body(lifted), end - feet).is_none_or(|touch| {
            touch.normal.y >= self.min_floor_normal && touch.point.y < lifted.y + self.step_height
        });
        is_clear.then_some(end)
    }

    pub fn can_walk_straight_to(&self, goal: Vec3) -> bool {
        let mut feet = self.obs.me.position();
        for _ in 0..MAX_STRIDES {
            if self.is_beside(feet, goal) {
                return true;
            }
            let stride = (goal - feet).flat().at_most(STRIDE);
            let Some(next) = self.walk(feet, stride) else { return false };
            feet = next;
        }
        (goal - feet).flat().length() > NEAR_GOAL
    }

    /// Whether a bot at `feet` is next to `goal`, with nothing between them.
    pub fn is_beside(&self, feet: Vec3, goal: Vec3) -> bool {
        let body = &self.obs.my_data.body;
        (goal - feet).flat().length() < body.radius + BESIDE_DISTANCE
            && (goal.y - feet.y).abs() < BESIDE_HEIGHT
            && self.colliders.ray(body.chest_at(feet), body.chest_at(goal)).is_none()
    }

    /// Where a jump of `offset` from `feet` lands, if it can be made.
    pub fn jump(&self, feet: Vec3, offset: Vec3, only_upward: bool) -> Option<Vec3> {
        let max_drop = if only_upward { -self.step_height - self.step_height } else { MAX_DROP };
        if self.jump_height + max_drop <= Fx::ZERO {
            return None;
        }
        let end = self.floor(feet + offset, self.jump_height, max_drop)?;
        self.can_jump(feet, end).then_some(end)
    }

    /// Where a jump and the recovery move together land, on a ledge too high for a jump alone.
    pub fn climb(&self, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        if self.recovery_height <= Fx::HALF || offset.length() > CLIMB_DISTANCE {
            return None;
        }
        let max_rise = self.jump_height + self.recovery_height;
        let end = self.floor(feet + offset, max_rise, -self.jump_height)?;
        self.is_clear_up_and_across(feet, end.y - feet.y + Fx::HALF, offset).then_some(end)
    }

    /// Whether the bot can jump from `feet` to `end`, with nothing in the way.
    pub fn can_jump(&self, feet: Vec3, end: Vec3) -> bool {
        let offset = end - feet;
        let height = (offset.y.max(Fx::ZERO) + Fx::ONE).min(self.jump_height);
        self.is_in_jump_range(offset) && self.is_clear_up_and_across(feet, height, offset.flat())
    }

    /// Whether `offset` is near and low enough for a jump, whatever is in the way.
    pub fn is_in_jump_range(&self, offset: Vec3) -> bool {
        let squared = self.jump_speed * self.jump_speed - 2.0 * self.gravity * float(offset.y);
        let flight_seconds = (self.jump_speed + squared.max(0.0).sqrt()) / self.gravity;
        let (rise, spare) =
            (self.jump_speed / self.gravity, self.jump_height - offset.y - Fx::HALF);
        let glide_seconds = self.glide_sink.map_or(0.0, |sink| rise + float(spare) / sink);
        offset.y <= self.jump_height
            && float(offset.flat().length()) <= flight_seconds.max(glide_seconds) * self.air_speed
    }

    /// Whether the body can move up by `height` from `feet`, and then across by `offset`.
    fn is_clear_up_and_across(&self, feet: Vec3, height: Fx, offset: Vec3) -> bool {
        let is_clear = |lift: Fx, travel| {
            self.colliders.cast(&self.body(feet + Vec3::up(lift)), travel).is_none()
        };
        is_clear(self.step_height, Vec3::up(height))
            && is_clear(height + self.step_height * Fx::HALF, offset)
    }

    /// The highest surface from `max_rise` above `point` to `max_drop` below it, if it is a safe
    /// floor with room to stand.
    fn floor(&self, point: Vec3, max_rise: Fx, max_drop: Fx) -> Option<Vec3> {
        let touch = self.colliders.ray(point + Vec3::up(max_rise), point - Vec3::up(max_drop))?;
        let can_stand = touch.normal.y >= self.min_floor_normal
            && hazards::is_safe_floor(self.obs, &touch)
            && self.colliders.depth(&self.body(touch.point + Vec3::up(self.step_height))).is_none();
        can_stand.then_some(touch.point)
    }

    /// The body that queries use. It is a step shorter than the bot's, as they lift it by a step.
    fn body(&self, feet: Vec3) -> Capsule {
        let body = &self.obs.my_data.body;
        let height = (body.height - self.step_height).max(body.radius + body.radius);
        Capsule::standing(feet, height, body.radius * BODY_WIDTH_SHARE)
    }
}

/// The height that is reached from `upward_speed`, less `margin`.
fn apex(upward_speed: f32, gravity: f32, margin: f32) -> Fx {
    Fx::from_num((upward_speed * upward_speed / gravity / 2.0 - margin).clamp(0.0, MAX_HEIGHT))
}
