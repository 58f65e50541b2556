//! What the fighters are made of, and how each part hangs on the skeleton.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use coyote_content::look::FighterLook;

use super::pose::Skeleton;
use crate::scene::palette::colour_of;
use crate::scene::sculpt::Form::{Ball, Spike};
use crate::scene::sculpt::Sculpt;
use crate::theme::{CREAM, INK};

const LEATHER: Color = Color::srgb(0.33, 0.21, 0.17);
/// A face must be read from far off.
const HEAD: Vec3 = Vec3::splat(1.15);
/// The length of each half of a limb.
const BONE: f32 = 0.36;

/// Sides are 0 for left and 1 for right.
#[derive(Component, Clone, Copy)]
pub enum Part {
    Torso,
    Head,
    Tail,
    Arm { side: usize, upper: bool },
    Leg { side: usize, upper: bool },
    Foot(usize),
    Weapon,
    Shield,
}

/// Every figure is a coyote. Its file adds what it wears and holds.
pub fn parts(figure: &FighterLook, side_colour: Color) -> Vec<(Part, Sculpt)> {
    let (fur, girth, mut parts) =
        (colour_of(figure.fur, side_colour), figure.girth * 1.2, Vec::new());
    let mut add = |part, shape: &dyn Fn(&mut Sculpt) -> &mut Sculpt| {
        parts.push((part, std::mem::take(shape(&mut Sculpt::default()))))
    };
    add(Part::Tail, &|tail| {
        tail.add(Ball, [0.0, 0.5, 0.0], [0.26, 0.95, 0.26], fur).add(
            Ball,
            [0.0, 0.95, 0.0],
            [0.17, 0.4, 0.17],
            CREAM,
        )
    });
    add(Part::Head, &|sculpt| head(sculpt, fur, figure.ears).add_parts(&figure.head, side_colour));
    for (part, own) in [
        (Part::Torso, &figure.torso),
        (Part::Weapon, &figure.weapon),
        (Part::Shield, &figure.shield),
    ] {
        if !own.is_empty() {
            add(part, &|sculpt| sculpt.add_parts(own, side_colour));
        }
    }
    for side in 0..2 {
        let limbs = [
            (Part::Arm { side, upper: true }, side_colour),
            (Part::Arm { side, upper: false }, fur),
            (Part::Leg { side, upper: true }, LEATHER),
            (Part::Leg { side, upper: false }, fur),
        ];
        for (part, colour) in limbs {
            add(part, &|limb| limb.add(Ball, [0.0, 0.5, 0.0], [girth, 1.35, girth], colour));
        }
        add(Part::Foot(side), &|foot| {
            foot.add(Ball, [0.05, 0.0, 0.0], [0.32, 0.16, girth], LEATHER)
        });
    }
    parts
}

/// From the neck, upward.
fn head(sculpt: &mut Sculpt, fur: Color, ear: f32) -> &mut Sculpt {
    sculpt.add(Ball, [0.02, 0.22, 0.0], [0.48, 0.44, 0.48], fur);
    sculpt.add_turned(
        Spike,
        [0.37, 0.16, 0.0],
        [0.24, 0.42, 0.26],
        Quat::from_rotation_z(-FRAC_PI_2),
        CREAM,
    );
    for side in [-1.0, 1.0] {
        sculpt.add(Ball, [0.2, 0.3, 0.12 * side], [0.1, 0.13, 0.11], CREAM);
        sculpt.add(Ball, [0.24, 0.305, 0.135 * side], [0.04, 0.07, 0.05], INK);
        let at = [-0.04, 0.38 + ear / 2.0, (0.13 + ear * 0.16) * side];
        sculpt.add_turned(Spike, at, [0.16, ear, 0.2], Quat::from_rotation_x(0.3 * side), fur);
    }
    sculpt.add(Ball, [0.56, 0.17, 0.0], [0.07; 3], INK)
}

impl Part {
    pub fn place(self, body: &Skeleton) -> Transform {
        let up = (body.neck - body.hip).normalize_or(Vec3::Y);
        let right = body.front.cross(up).normalize_or(Vec3::Z);
        let (front, chest) =
            (up.cross(right), Quat::from_mat3(&Mat3::from_cols(up.cross(right), up, right)));
        let outward = |side: usize| right * (side as f32 * 2.0 - 1.0);
        let level = Quat::from_rotation_y((-body.front.z).atan2(body.front.x));
        let at = |translation, rotation| Transform { translation, rotation, scale: Vec3::ONE };
        match self {
            Self::Torso => at(body.hip, chest),
            // The head stays more upright than the chest, so that the eyes stay on the fight.
            Self::Head => at(body.neck, if up.y > 0.5 { chest.slerp(level, 0.6) } else { chest })
                .with_scale(HEAD),
            Self::Tail => between(body.hip - front * 0.12, body.tail),
            Self::Arm { side, upper } => limb(
                body.neck - up * 0.1 + outward(side) * 0.27,
                body.hands[side],
                outward(side) - front - up,
                upper,
            ),
            Self::Leg { side, upper } => {
                limb(body.hip + outward(side) * 0.13, body.feet[side], front + up * 0.3, upper)
            }
            Self::Foot(side) => at(body.feet[side], level),
            Self::Weapon => between(body.grip, body.tip),
            Self::Shield => {
                at(body.shield, Quat::from_rotation_y((-body.shield.z).atan2(body.shield.x) * 0.6))
            }
        }
    }
}

/// Stretches a part of length 1 along y from one point to another.
fn between(from: Vec3, to: Vec3) -> Transform {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Transform {
        translation: from,
        rotation,
        scale: Vec3::new(1.0, from.distance(to).max(0.01), 1.0),
    }
}

/// One half of a limb whose joint bends toward `bend`. A limb that is too short stretches.
fn limb(root: Vec3, end: Vec3, bend: Vec3, upper: bool) -> Transform {
    let slack = (BONE * BONE - root.distance_squared(end) / 4.0).max(0.0).sqrt();
    let joint = root.midpoint(end)
        + bend.reject_from_normalized((end - root).normalize_or(Vec3::Y)).normalize_or_zero()
            * slack;
    if upper { between(root, joint) } else { between(joint, end) }
}
