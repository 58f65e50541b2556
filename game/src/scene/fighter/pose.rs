//! Poses, worked out from the view. Points are in the figure's own space, with x forward.

use bevy::prelude::*;
use coyote_content::look::FighterLook;
use coyote_core::Action;
use coyote_core::data::{Fighter, Move};
use coyote_core::view::FighterView;

use super::weapon::{Strike, Striker, aim, leading, strike};
use super::{MODEL_HEIGHT, move_time};
use crate::scene::{number, point};

/// The points that parts hang on. Pairs are left, then right.
#[derive(Clone, Copy)]
pub struct Skeleton {
    pub hip: Vec3,
    pub neck: Vec3,
    /// The way that the chest looks.
    pub front: Vec3,
    pub hands: [Vec3; 2],
    pub feet: [Vec3; 2],
    pub grip: Vec3,
    pub tip: Vec3,
    pub shield: Vec3,
    pub tail: Vec3,
}

/// What a pose needs beyond one frame's view.
#[derive(Default)]
pub struct Motion {
    seconds: f32,
    /// The phase of the legs, which advances with distance so that feet do not skate.
    stride: f32,
    /// How deep a landing has bent the knees.
    squash: f32,
}

impl Motion {
    pub fn advance(&mut self, fighter: &FighterView, seconds: f32) {
        let velocity = point(fighter.velocity);
        self.seconds += seconds;
        self.stride += velocity.with_y(0.0).length() * seconds * 2.6;
        self.squash = if fighter.grounded {
            (self.squash - seconds * 1.8).max(0.0)
        } else {
            (-velocity.y * 0.03).clamp(0.0, 0.32)
        };
    }
}

impl Skeleton {
    pub fn at_rest(figure: &FighterLook) -> Self {
        let grip = Vec3::from(figure.grip);
        Self {
            hip: Vec3::new(0.0, 0.72, 0.0),
            neck: Vec3::new(0.06, 1.32, 0.0),
            front: Vec3::X,
            hands: [Vec3::new(0.2, 0.9, -0.36), grip],
            feet: [Vec3::new(0.17, 0.07, -0.18), Vec3::new(-0.15, 0.07, 0.18)],
            grip,
            tip: figure.tip.into(),
            shield: Vec3::new(0.3, 0.9, -0.45),
            tail: Vec3::new(-0.6, 0.55, 0.0),
        }
    }

    pub fn toward(&self, goal: &Self, share: f32) -> Self {
        let (mut from, mut to) = (*self, *goal);
        from.points()
            .into_iter()
            .zip(to.points())
            .for_each(|(from, to)| *from = from.lerp(*to, share));
        Self { front: self.front.lerp(goal.front, share), ..from }
    }

    /// The points above the legs come first.
    fn points(&mut self) -> [&mut Vec3; 10] {
        let Self {
            hip,
            neck,
            hands: [left, right],
            feet: [left_foot, right_foot],
            grip,
            tip,
            shield,
            tail,
            ..
        } = self;
        [hip, neck, left, right, grip, tip, shield, tail, left_foot, right_foot]
    }

    /// Lowers the body on its legs, and leans it forward about the hip.
    fn bend(&mut self, drop: f32, lean: f32) {
        let (hip, turn) = (self.hip, Quat::from_rotation_z(-lean));
        self.points()
            .into_iter()
            .take(8)
            .for_each(|at| *at = hip + turn * (*at - hip) - Vec3::Y * drop);
    }

    fn turn(&mut self, turn: Quat) {
        self.points().into_iter().for_each(|at| *at = turn * *at);
        self.front = turn * self.front;
    }

    fn hold(&mut self, grip: Vec3, tip: Vec3) {
        (self.grip, self.tip, self.hands[1]) = (grip, tip, grip);
    }
}

/// The pose for this frame, and whether it must be shown exactly rather than eased into.
pub fn of(
    fighter: &FighterView,
    data: &Fighter,
    rest: Skeleton,
    motion: &Motion,
    share: f32,
    has_won: bool,
) -> (Skeleton, bool) {
    let mut body = moving(fighter, rest, motion);
    match fighter.action {
        Action::Held => {
            let kick = (motion.seconds * 22.0).sin() * 0.25;
            body.feet = [Vec3::new(kick, 0.3, -0.18), Vec3::new(-kick, 0.3, 0.18)];
            body.hands[0] = Vec3::new(0.3, 1.55, -0.4);
            body.bend(-0.15, -0.3);
        }
        Action::Attack(move_id) => return attacking(body, fighter, data, &data[move_id], share),
        Action::Guard | Action::GuardStun => {
            let reach = body.tip.distance(body.grip);
            body.hold(
                Vec3::new(0.45, 1.0, 0.3),
                Vec3::new(0.45, 1.0, 0.3) + Vec3::new(0.1, 0.55, -0.83) * reach,
            );
            (body.hands[0], body.shield) =
                (Vec3::new(0.45, 1.15, -0.15), Vec3::new(0.56, 1.1, -0.05));
            body.bend(0.16, if fighter.action == Action::Guard { 0.1 } else { -0.2 });
        }
        Action::Dodge | Action::AirDodge => {
            body.bend(if fighter.invulnerable { 0.36 } else { 0.2 }, 0.8)
        }
        Action::Hurt | Action::Stagger => {
            body.hands[0] = Vec3::new(0.35, 1.35, -0.45);
            let sway = if fighter.action == Action::Stagger {
                (motion.seconds * 9.0).sin() * 0.2
            } else {
                0.0
            };
            // Thrown back at once, with the limbs trailing, and then slowly upright again.
            let shock = 1.0 / (1.0 + f32::from(fighter.action_frame) / 9.0);
            body.bend(0.1, sway - 0.3 - 0.55 * shock - if fighter.grounded { 0.0 } else { 0.4 });
            body.hands[0] += Vec3::X * 0.4 * shock;
            body.feet[0] += Vec3::new(0.35, 0.3, 0.0) * shock;
            body.tail += Vec3::new(0.2, 0.5, 0.0) * shock;
        }
        Action::Out => {
            body = rest;
            body.hold(Vec3::new(-0.05, 1.2, 0.65), Vec3::new(-0.05, 2.0, 1.3));
            body.tail = Vec3::new(0.0, 0.4, -0.6);
            body.turn(Quat::from_rotation_z(1.5));
            body.points().into_iter().for_each(|at| *at += Vec3::new(0.7, 0.17, 0.0));
        }
        Action::Free if has_won && fighter.grounded => {
            let grip = Vec3::new(0.15, 1.75 + (motion.seconds * 7.0).sin() * 0.08, 0.42);
            body.hold(grip, grip + Vec3::new(0.1, 1.1, 0.1));
            body.bend(0.0, -0.15);
        }
        Action::Free => {}
    }
    (body, false)
}

/// Idling, running, jumping, falling and landing.
fn moving(fighter: &FighterView, mut body: Skeleton, motion: &Motion) -> Skeleton {
    let velocity = point(fighter.velocity);
    let pace = (velocity.with_y(0.0).length() / 5.0).min(1.0);
    body.tail += Vec3::new(0.0, 0.25 * pace, (motion.seconds * 4.0).sin() * 0.2);
    if !fighter.grounded {
        let tuck = (velocity.y / 8.0).clamp(-1.0, 1.0);
        body.feet = [Vec3::new(0.25, 0.28 + 0.16 * tuck, -0.18), Vec3::new(-0.25, 0.16, 0.18)];
        body.hands[0] = Vec3::new(0.05, 1.15 - 0.3 * tuck, -0.55);
        body.tail.y -= 0.35 * tuck;
        body.bend(0.0, 0.15 * pace);
        return body;
    }
    for (foot, side) in body.feet.iter_mut().zip([1.0, -1.0]) {
        let (sin, cos) = motion.stride.sin_cos();
        *foot = foot.lerp(
            Vec3::new(sin * side * 0.48, 0.07 + (cos * side).max(0.0) * 0.3, foot.z * 0.8),
            pace,
        );
    }
    body.hands[0].x -= motion.stride.sin() * 0.35 * pace;
    let bob = (motion.seconds * 3.5).sin() * 0.02 + (motion.stride * 2.0).cos() * -0.04 * pace;
    body.bend(0.04 + bob + motion.squash, 0.28 * pace + motion.squash);
    body
}

/// Winding up, striking and recovering.
fn attacking(
    mut body: Skeleton,
    fighter: &FighterView,
    data: &Fighter,
    attack: &Move,
    share: f32,
) -> (Skeleton, bool) {
    let frame = fighter.action_frame;
    if frame > attack.duration() - attack.recovery / 3 {
        return (body, false);
    }
    let blow = leading(attack, frame).map_or_else(
        || aim(data),
        |hitbox| strike(data, attack, hitbox, move_time(fighter, share)),
    );
    let Strike { striker, line, spin } = blow;
    let [near, far] = line.map(|end| end * MODEL_HEIGHT / number(data.body.height));
    let winding = frame + 1 < attack.startup;
    if fighter.grounded {
        body.feet = [Vec3::new(0.42, 0.07, -0.2), Vec3::new(-0.38, 0.07, 0.2)];
    }
    // The body goes as far after the weapon as it must for the arm to reach.
    let step = (near.with_y(0.0).length() - 0.6).clamp(0.0, 0.8);
    // It sinks and rears back all through the wind-up, the more the slower the blow.
    let coil = if winding {
        f32::from(frame) / f32::from(attack.startup) * (f32::from(attack.startup) / 16.0).min(1.0)
    } else {
        0.0
    };
    body.bend(
        0.12 + 0.16 * coil,
        if winding || striker == Striker::Foot { -0.3 - 0.3 * coil } else { 0.38 },
    );
    body.tail.y += 0.5 * coil;
    body.points().into_iter().take(9).for_each(|at| at.x += if winding { -0.1 } else { step });
    body.turn(Quat::from_rotation_y(spin));
    match (striker, winding) {
        (Striker::Weapon, false) => body.hold(near, far),
        (Striker::Weapon, true) if blow.line == aim(data).line => {
            body.hold(near, far);
            body.hands[0] =
                near - Vec3::X * (0.25 + 0.45 * f32::from(frame) / f32::from(attack.startup));
        }
        (Striker::Weapon, true) => {
            // Draw it back: further the longer the wind-up, and for the slowest, over the head.
            let (chest, axis) = (Vec3::Y * 1.2, (far - near).cross(Vec3::Y).normalize_or(Vec3::Z));
            let back = Quat::from_axis_angle(
                axis,
                (f32::from(attack.startup) * 0.11).min(2.2)
                    * f32::from(attack.startup > 12 || spin != 0.0),
            );
            let [grip, tip] = [near, far].map(|end| chest + back * (end - chest) - Vec3::X * 0.3);
            body.hold(grip, tip);
        }
        (Striker::Foot, _) => body.feet[1] = if winding { Vec3::new(0.1, 0.55, 0.15) } else { far },
        (Striker::Hands, _) => {
            let (goal, spread) =
                if winding { (Vec3::new(0.3, 1.3, 0.0), 0.6) } else { (near.midpoint(far), 0.25) };
            let grip = goal + Vec3::Z * spread;
            body.hold(grip, grip + Vec3::new(-0.7, 0.6, 0.4));
            body.hands[0] = goal - Vec3::Z * spread;
        }
        (Striker::Shield, _) => {
            body.shield = if winding { Vec3::new(0.5, 1.0, 0.0) } else { near.midpoint(far) };
            body.hands[0] = body.shield - Vec3::X * 0.1;
        }
    }
    (body, attack.active_frame(frame).is_some())
}
