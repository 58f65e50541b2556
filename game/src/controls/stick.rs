//! Steadies an analogue stick. Every change of input costs the other peers a rollback.
//!
//! Invariant: a stick that rests or is held still gives one value, whatever its noise.

use std::f32::consts::TAU;

use bevy::math::Vec2;

const DIRECTIONS: f32 = 24.0;
/// How far past the edge of its step the stick must turn to leave it, as a share of a step.
const ANGLE_SLACK: f32 = 0.4;
/// The tilts at which walking and running begin. Each ends `TILT_SLACK` lower.
const TILTS: [f32; 2] = [0.3, 0.7];
const TILT_SLACK: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct SteadyStick {
    /// 0 at rest, 1 walking, 2 running.
    pace: usize,
    direction: f32,
}

impl SteadyStick {
    pub fn follow(&mut self, stick: Vec2) {
        let reached = |(step, tilt): &(usize, f32)| {
            stick.length() > tilt - if self.pace > *step { TILT_SLACK } else { 0.0 }
        };
        let (pace, direction) = (
            TILTS.into_iter().enumerate().filter(reached).count(),
            stick.to_angle() / TAU * DIRECTIONS,
        );
        let turned = ((direction - self.direction + DIRECTIONS / 2.0).rem_euclid(DIRECTIONS)
            - DIRECTIONS / 2.0)
            .abs();
        // The same noise swings a half-tilted stick through twice the angle.
        if self.pace == 0 || turned > 0.5 + ANGLE_SLACK / stick.length() {
            self.direction = direction.round();
        }
        self.pace = pace;
    }

    pub fn position(self) -> Vec2 {
        Vec2::from_angle(self.direction / DIRECTIONS * TAU) * (self.pace as f32 / 2.0)
    }
}
