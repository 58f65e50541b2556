//! Quantizes an analogue stick, with hysteresis, because every change of input costs the other
//! peers a rollback.
//!
//! Invariant: a stick that rests or is held still gives one value, whatever its noise.

use std::f32::consts::TAU;

use bevy::math::Vec2;

const DIRECTIONS: f32 = 24.0;
/// How far past the edge of its sector the stick must turn to leave it, as a fraction of a sector.
const ANGLE_HYSTERESIS: f32 = 0.4;
/// The tilts at which walking and running begin. Each ends `TILT_HYSTERESIS` lower.
const TILT_THRESHOLDS: [f32; 2] = [0.3, 0.7];
const TILT_HYSTERESIS: f32 = 0.1;

/// A stick's position, reduced to three speeds and [`DIRECTIONS`] directions.
#[derive(Clone, Copy, Default)]
pub struct QuantizedStick {
    /// 0 at rest, 1 walking, 2 running.
    speed_level: usize,
    /// The angle, as a whole number of sectors.
    direction: f32,
}

impl QuantizedStick {
    pub fn update(&mut self, stick: Vec2) {
        let reached = |(level, threshold): &(usize, f32)| {
            stick.length()
                > threshold - if self.speed_level > *level { TILT_HYSTERESIS } else { 0.0 }
        };
        let speed_level = TILT_THRESHOLDS.into_iter().enumerate().filter(reached).count();
        let direction = stick.to_angle() / TAU * DIRECTIONS;
        let turned = ((direction - self.direction + DIRECTIONS / 2.0).rem_euclid(DIRECTIONS)
            - DIRECTIONS / 2.0)
            .abs();
        // The same noise swings a half-tilted stick through twice the angle.
        if self.speed_level == 0 || turned > 0.5 + ANGLE_HYSTERESIS / stick.length() {
            self.direction = direction.round();
        }
        self.speed_level = speed_level;
    }

    pub fn position(self) -> Vec2 {
        Vec2::from_angle(self.direction / DIRECTIONS * TAU) * (self.speed_level as f32 / 2.0)
    }
}
