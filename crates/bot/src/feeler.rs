//! What a bot's own body can do: where it can stand, walk and leap.

use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};

use crate::{Scene, dangers, number};

/// Asks the stage what the bot's own body can do.
pub(crate) struct Feeler<'a> {
    scene: &'a Scene<'a>,
    colliders: &'a dyn Collision,
    pub step: Fx,
    /// The least upward part of a floor's normal.
    level: Fx,
    gravity: f32,
    /// Its upward speed as it leaves the ground.
    climb: f32,
    /// The height and the speed that it counts on in a jump.
    apex: Fx,
    speed: f32,
    /// The height that a move which rises adds to that.
    boost: Fx,
}

impl<'a> Feeler<'a> {
    /// One that feels all that is solid now.
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let (movement, climb) =
            (&scene.setup.rules().tuning.movement, number(scene.data.jump_speed));
        let (gravity, level) =
            (number(movement.gravity), movement.max_slope.cos() - Fx::ratio(1, 100));
        // A leap may lead away from a foe, which is slower.
        let slowest = scene
            .setup
            .seats()
            .map(|seat| scene.setup.fighter(seat).run_speed)
            .min()
            .unwrap_or_default();
        let speed = movement
            .retreat
            .map_or(scene.data.run_speed, |share| scene.data.run_speed.min(slowest * share));
        let apex = Fx::from_num((climb * climb / gravity / 2.0 - 0.1).clamp(0.0, 20.0));
        let boost = scene.own().riser().map_or(0.0, |opener| opener.profile.rise * 0.7);
        let boost = Fx::from_num(boost.min(20.0));
        Self {
            scene,
            colliders: scene.colliders,
            climb,
            boost,
            step: movement.step_height + Fx::ratio(1, 50),
            level,
            gravity,
            apex,
            speed: number(speed) * 0.9,
        }
    }

    /// One that feels only what never moves, so that its answers can be kept.
    pub fn still(scene: &'a Scene<'a>) -> Self {
        Self { colliders: scene.colliders.still(), ..Self::new(scene) }
    }

    /// This one, for leaps that start with the upward speed of a `spring`, if there is one.
    pub fn thrown_by(&self, spring: Option<Fx>) -> Self {
        let Some(climb) = spring.map(number) else { return Self { ..*self } };
        Self {
            climb,
            apex: Fx::from_num((climb * climb / self.gravity / 2.0 - 0.4).clamp(0.0, 20.0)),
            ..*self
        }
    }

    /// The seconds of a leap that ends `rise` higher.
    pub fn flight(&self, rise: Fx) -> f32 {
        (self.climb + (self.climb * self.climb - 2.0 * self.gravity * number(rise)).max(0.0).sqrt())
            / self.gravity
    }

    /// Whether a leap of `offset` is short and low enough.
    pub fn reaches(&self, offset: Vec3) -> bool {
        offset.y <= self.apex
            && number(offset.flat().length()) <= self.flight(offset.y) * self.speed
    }

    /// Whether it can leap from `feet` to `end`, with nothing in the way.
    pub fn can_leap(&self, feet: Vec3, end: Vec3) -> bool {
        let height = ((end.y - feet.y).max(Fx::ZERO) + Fx::ONE).min(self.apex);
        self.reaches(end - feet) && self.is_way_over(feet, height, (end - feet).flat())
    }

    /// Its body, a little thin, since it slides past what it only brushes.
    fn body(&self, feet: Vec3) -> Capsule {
        let body = &self.scene.data.body;
        Capsule::standing(
            feet,
            (body.height - self.step).max(body.radius + body.radius),
            body.radius * Fx::ratio(4, 5),
        )
    }

    fn is_clear(&self, feet: Vec3, travel: Vec3) -> bool {
        self.colliders
            .cast(&self.body(feet), travel)
            .is_none_or(|touch| touch.normal.y >= self.level && touch.point.y < feet.y + self.step)
    }

    /// The first floor from `above` over `point` to `beneath` under it, if there is room to stand
    /// on it.
    fn floor(&self, point: Vec3, above: Fx, beneath: Fx) -> Option<Vec3> {
        let touch = self.colliders.ray(point + Vec3::up(above), point - Vec3::up(beneath))?;
        let is_floor = touch.normal.y >= self.level && dangers::is_firm(self.scene, &touch);
        (is_floor && self.colliders.depth(&self.body(touch.point + Vec3::up(self.step))).is_none())
            .then_some(touch.point)
    }

    /// Where a walk of `offset` from `feet` ends, if nothing is in the way.
    pub fn walk(&self, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        let reach = self.step + offset.length();
        let end = self.floor(feet + offset, reach, reach)?;
        let middle = feet.lerp(end, Fx::HALF);
        // Between two heights there is either a slope, whose middle is halfway up, or a step.
        let is_even = (end.y - feet.y).abs() <= self.step
            || self
                .colliders
                .ray(
                    middle + Vec3::up(self.step * Fx::HALF),
                    middle - Vec3::up(self.step * Fx::HALF),
                )
                .is_some_and(|touch| touch.normal.y >= self.level);
        (is_even && self.is_clear(feet + Vec3::up(self.step), end - feet)).then_some(end)
    }

    /// Whether it can walk straight to beside `goal`.
    pub fn is_open(&self, goal: Vec3) -> bool {
        let mut feet = self.scene.me.position();
        for _ in 0..24 {
            if self.is_beside(feet, goal) {
                return true;
            }
            let Some(next) = self.walk(feet, (goal - feet).flat().at_most(Fx::ratio(3, 4))) else {
                return false;
            };
            feet = next;
        }
        (goal - feet).flat().length() > Fx::int(2)
    }

    pub fn is_beside(&self, feet: Vec3, goal: Vec3) -> bool {
        let (body, offset) = (&self.scene.data.body, goal - feet);
        let is_near = offset.flat().length() < body.radius + Fx::ratio(4, 5)
            && offset.y.abs() < Fx::ratio(3, 4);
        is_near && self.colliders.ray(body.chest_at(feet), body.chest_at(goal)).is_none()
    }

    /// Where a jump with a move that rises lands, on what is too high for a jump alone.
    pub fn climb(&self, feet: Vec3, offset: Vec3) -> Option<Vec3> {
        (self.boost > Fx::HALF && offset.length() <= Fx::ratio(8, 5)).then_some(())?;
        let end = self.floor(feet + offset, self.apex + self.boost, -self.apex)?;
        self.is_way_over(feet, end.y - feet.y + Fx::HALF, offset).then_some(end)
    }

    /// Whether it can go up by `height` from `feet`, and then across by `offset`.
    fn is_way_over(&self, feet: Vec3, height: Fx, offset: Vec3) -> bool {
        let is_clear = |lift: Fx, travel| {
            self.colliders.cast(&self.body(feet + Vec3::up(lift)), travel).is_none()
        };
        is_clear(self.step, Vec3::up(height)) && is_clear(height + self.step * Fx::HALF, offset)
    }

    /// Where a jump of `offset` from `feet` lands, if it can be made.
    pub fn leap(&self, feet: Vec3, offset: Vec3, only_upward: bool) -> Option<Vec3> {
        let beneath = if only_upward { -self.step - self.step } else { Fx::int(12) };
        let end = self
            .floor(feet + offset, self.apex, beneath)
            .filter(|_| self.apex + beneath > Fx::ZERO)?;
        self.can_leap(feet, end).then_some(end)
    }
}
