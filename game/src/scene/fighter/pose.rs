//! Procedural animation: computes a fighter's pose from its view. Points are in the model's space,
//! with x forward.

use bevy::prelude::*;
use coyote_content::look::FighterLook;
use coyote_core::Action;
use coyote_core::data::{Fighter, Move};
use coyote_core::view::FighterView;

use super::weapon::{StrikePose, Striker, aim_pose, leading_hitbox, strike};
use super::{MODEL_HEIGHT, move_time};
use crate::scene::{number, point};

/// How many of a skeleton's points are not feet.
const UPPER_BODY_POINTS: usize = 8;

/// A pose: the points that body parts are attached to. Pairs are left, then right.
#[derive(Clone, Copy)]
pub struct Skeleton {
    pub hip: Vec3,
    pub neck: Vec3,
    /// The direction that the chest faces.
    pub front: Vec3,
    pub hands: [Vec3; 2],
    pub feet: [Vec3; 2],
    /// The end of the weapon that is held. `tip` is its other end.
    pub grip: Vec3,
    pub tip: Vec3,
    pub shield: Vec3,
    pub tail: Vec3,
}

/// The animation's state that carries over from frame to frame.
#[derive(Default)]
pub struct AnimationState {
    seconds: f32,
    /// The phase of the walk cycle, which advances with distance so that the feet do not slide.
    walk_phase: f32,
    /// How deep a landing has bent the knees.
    squash: f32,
}

impl AnimationState {
    pub fn advance(&mut self, fighter: &FighterView, seconds: f32) {
        let velocity = point(fighter.velocity);
        self.seconds += seconds;
        self.walk_phase += velocity.with_y(0.0).length() * seconds * 2.6;
        self.squash = if fighter.grounded {
            (self.squash - seconds * 1.8).max(0.0)
        } else {
            (-velocity.y * 0.03).clamp(0.0, 0.32)
        };
    }
}

impl Skeleton {
    pub fn at_rest(look: &FighterLook) -> Self {
        let grip = Vec3::from(look.grip);
        Self {
            hip: Vec3::new(0.0, 0.72, 0.0),
            neck: Vec3::new(0.06, 1.32, 0.0),
            front: Vec3::X,
            hands: [Vec3::new(0.2, 0.9, -0.36), grip],
            feet: [Vec3::new(0.17, 0.07, -0.18), Vec3::new(-0.15, 0.07, 0.18)],
            grip,
            tip: look.tip.into(),
            shield: Vec3::new(0.3, 0.9, -0.45),
            tail: Vec3::new(-0.6, 0.55, 0.0),
        }
    }

    pub fn lerp(&self, other: &Self, amount: f32) -> Self {
        let mut from = *self;
        let mut to = *other;
        for (from, to) in from.points().into_iter().zip(to.points()) {
            *from = from.lerp(*to, amount);
        }
        Self { front: self.front.lerp(other.front, amount), ..from }
    }

    /// Every point: the [`UPPER_BODY_POINTS`], then the left foot, then the right.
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
    fn bend(&mut self, crouch: f32, lean: f32) {
        let hip = self.hip;
        let rotation = Quat::from_rotation_z(-lean);
        for joint in self.points().into_iter().take(UPPER_BODY_POINTS) {
            *joint = hip + rotation * (*joint - hip) - Vec3::Y * crouch;
        }
    }

    fn rotate(&mut self, rotation: Quat) {
        for joint in self.points() {
            *joint = rotation * *joint;
        }
        self.front = rotation * self.front;
    }

    /// Puts the weapon between `grip` and `tip`, in the right hand.
    fn hold_weapon(&mut self, grip: Vec3, tip: Vec3) {
        self.grip = grip;
        self.tip = tip;
        self.hands[1] = grip;
    }
}

/// The pose for this frame, and whether it must be shown exactly rather than blended into.
pub fn target(
    fighter: &FighterView,
    data: &Fighter,
    rest: Skeleton,
    animation: &AnimationState,
    tick_offset: f32,
    has_won: bool,
) -> (Skeleton, bool) {
    let mut body = locomotion(fighter, rest, animation);
    match fighter.action {
        Action::Held => {
            let kick = (animation.seconds * 22.0).sin() * 0.25;
            body.feet = [Vec3::new(kick, 0.3, -0.18), Vec3::new(-kick, 0.3, 0.18)];
            body.hands[0] = Vec3::new(0.3, 1.55, -0.4);
            body.bend(-0.15, -0.3);
        }
        Action::Attack(move_id) => {
            return attack_pose(body, fighter, data, &data[move_id], tick_offset);
        }
        Action::Guard | Action::GuardStun => {
            let reach = body.tip.distance(body.grip);
            body.hold_weapon(
                Vec3::new(0.45, 1.0, 0.3),
                Vec3::new(0.45, 1.0, 0.3) + Vec3::new(0.1, 0.55, -0.83) * reach,
            );
            body.hands[0] = Vec3::new(0.45, 1.15, -0.15);
            body.shield = Vec3::new(0.56, 1.1, -0.05);
            body.bend(0.16, if fighter.action == Action::Guard { 0.1 } else { -0.2 });
        }
        Action::Dodge | Action::AirDodge => {
            body.bend(if fighter.invulnerable { 0.36 } else { 0.2 }, 0.8)
        }
        Action::Hurt | Action::Stagger => {
            body.hands[0] = Vec3::new(0.35, 1.35, -0.45);
            let sway = if fighter.action == Action::Stagger {
                (animation.seconds * 9.0).sin() * 0.2
            } else {
                0.0
            };
            // The body recoils at once, with its limbs trailing, and then slowly straightens.
            let recoil = 1.0 / (1.0 + f32::from(fighter.action_frame) / 9.0);
            body.bend(0.1, sway - 0.3 - 0.55 * recoil - if fighter.grounded { 0.0 } else { 0.4 });
            body.hands[0] += Vec3::X * 0.4 * recoil;
            body.feet[0] += Vec3::new(0.35, 0.3, 0.0) * recoil;
            body.tail += Vec3::new(0.2, 0.5, 0.0) * recoil;
        }
        Action::Out => {
            body = rest;
            body.hold_weapon(Vec3::new(-0.05, 1.2, 0.65), Vec3::new(-0.05, 2.0, 1.3));
            body.tail = Vec3::new(0.0, 0.4, -0.6);
            body.rotate(Quat::from_rotation_z(1.5));
            for joint in body.points() {
                *joint += Vec3::new(0.7, 0.17, 0.0);
            }
        }
        Action::Free if has_won && fighter.grounded => {
            let grip = Vec3::new(0.15, 1.75 + (animation.seconds * 7.0).sin() * 0.08, 0.42);
            body.hold_weapon(grip, grip + Vec3::new(0.1, 1.1, 0.1));
            body.bend(0.0, -0.15);
        }
        Action::Free => {}
    }
    (body, false)
}

/// The pose for idling, running, jumping, falling and landing.
fn locomotion(fighter: &FighterView, mut body: Skeleton, animation: &AnimationState) -> Skeleton {
    let velocity = point(fighter.velocity);
    let run_amount = (velocity.with_y(0.0).length() / 5.0).min(1.0);
    body.tail += Vec3::new(0.0, 0.25 * run_amount, (animation.seconds * 4.0).sin() * 0.2);
    if !fighter.grounded {
        let tuck = (velocity.y / 8.0).clamp(-1.0, 1.0);
        body.feet = [Vec3::new(0.25, 0.28 + 0.16 * tuck, -0.18), Vec3::new(-0.25, 0.16, 0.18)];
        body.hands[0] = Vec3::new(0.05, 1.15 - 0.3 * tuck, -0.55);
        body.tail.y -= 0.35 * tuck;
        body.bend(0.0, 0.15 * run_amount);
        return body;
    }
    for (foot, side) in body.feet.iter_mut().zip([1.0, -1.0]) {
        let (sin, cos) = animation.walk_phase.sin_cos();
        *foot = foot.lerp(
            Vec3::new(sin * side * 0.48, 0.07 + (cos * side).max(0.0) * 0.3, foot.z * 0.8),
            run_amount,
        );
    }
    body.hands[0].x -= animation.walk_phase.sin() * 0.35 * run_amount;
    let bob = (animation.seconds * 3.5).sin() * 0.02
        + (animation.walk_phase * 2.0).cos() * -0.04 * run_amount;
    body.bend(0.04 + bob + animation.squash, 0.28 * run_amount + animation.squash);
    body
}

/// The pose for an attack's startup, active frames and recovery, and whether it must be shown
/// exactly.
fn attack_pose(
    mut body: Skeleton,
    fighter: &FighterView,
    data: &Fighter,
    attack: &Move,
    tick_offset: f32,
) -> (Skeleton, bool) {
    let frame = fighter.action_frame;
    if frame > attack.duration() - attack.recovery / 3 {
        return (body, false);
    }
    let strike_pose = leading_hitbox(attack, frame).map_or_else(
        || aim_pose(data),
        |hitbox| strike(data, attack, hitbox, move_time(fighter, tick_offset)),
    );
    let StrikePose { striker, line, spin } = strike_pose;
    // The two ends of the striking part, scaled to the model's space.
    let [near, far] = line.map(|local| local * MODEL_HEIGHT / number(data.body.height));
    let is_winding_up = frame + 1 < attack.startup;
    if fighter.grounded {
        body.feet = [Vec3::new(0.42, 0.07, -0.2), Vec3::new(-0.38, 0.07, 0.2)];
    }
    // The body lunges as far as the arm needs to reach the weapon.
    let lunge = (near.with_y(0.0).length() - 0.6).clamp(0.0, 0.8);
    // The body crouches and leans back during the wind-up, and more so for a slower attack.
    let wind_up = if is_winding_up {
        f32::from(frame) / f32::from(attack.startup) * (f32::from(attack.startup) / 16.0).min(1.0)
    } else {
        0.0
    };
    body.bend(
        0.12 + 0.16 * wind_up,
        if is_winding_up || striker == Striker::Foot { -0.3 - 0.3 * wind_up } else { 0.38 },
    );
    body.tail.y += 0.5 * wind_up;
    // The left foot steps with the body, and the right one stays planted.
    for joint in body.points().into_iter().take(UPPER_BODY_POINTS + 1) {
        joint.x += if is_winding_up { -0.1 } else { lunge };
    }
    body.rotate(Quat::from_rotation_y(spin));
    match (striker, is_winding_up) {
        (Striker::Weapon, false) => body.hold_weapon(near, far),
        (Striker::Weapon, true) if strike_pose.line == aim_pose(data).line => {
            body.hold_weapon(near, far);
            body.hands[0] =
                near - Vec3::X * (0.25 + 0.45 * f32::from(frame) / f32::from(attack.startup));
        }
        (Striker::Weapon, true) => {
            // Swing the weapon back: further for a longer wind-up, and over the head for the
            // longest.
            let chest = Vec3::Y * 1.2;
            let axis = (far - near).cross(Vec3::Y).normalize_or(Vec3::Z);
            let swings = attack.startup > 12 || spin != 0.0;
            let angle = if swings { (f32::from(attack.startup) * 0.11).min(2.2) } else { 0.0 };
            let backswing = Quat::from_axis_angle(axis, angle);
            let [grip, tip] =
                [near, far].map(|local| chest + backswing * (local - chest) - Vec3::X * 0.3);
            body.hold_weapon(grip, tip);
        }
        (Striker::Foot, _) => {
            body.feet[1] = if is_winding_up { Vec3::new(0.1, 0.55, 0.15) } else { far }
        }
        (Striker::Hands, _) => {
            let (center, spread) = if is_winding_up {
                (Vec3::new(0.3, 1.3, 0.0), 0.6)
            } else {
                (near.midpoint(far), 0.25)
            };
            let grip = center + Vec3::Z * spread;
            body.hold_weapon(grip, grip + Vec3::new(-0.7, 0.6, 0.4));
            body.hands[0] = center - Vec3::Z * spread;
        }
        (Striker::Shield, _) => {
            body.shield = if is_winding_up { Vec3::new(0.5, 1.0, 0.0) } else { near.midpoint(far) };
            body.hands[0] = body.shield - Vec3::X * 0.1;
        }
    }
    (body, attack.active_frame(frame).is_some())
}
