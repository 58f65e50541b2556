//! A fighter's model: the mesh of each body part, and its transform on the skeleton.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use coyote_content::look::FighterLook;

use super::pose::Skeleton;
use crate::scene::mesh_builder::Form::{Ball, Spike};
use crate::scene::mesh_builder::TriMeshBuilder;
use crate::scene::palette::colour_of;
use crate::theme::{CREAM, INK};

const LEATHER: Color = Color::srgb(0.33, 0.21, 0.17);
/// The head is enlarged, so that the face can be read from far away.
const HEAD_SCALE: Vec3 = Vec3::splat(1.15);
/// The length of each half of a limb.
const BONE_LENGTH: f32 = 0.36;

/// A rigid piece of a fighter's model. A side is 0 for left and 1 for right.
#[derive(Component, Clone, Copy)]
pub enum BodyPart {
    Torso,
    Head,
    Tail,
    Arm { side: usize, is_upper: bool },
    Leg { side: usize, is_upper: bool },
    Foot(usize),
    Weapon,
    Shield,
}

/// The mesh of each body part. Every fighter is a coyote, and `look` adds its clothes and gear.
pub fn parts(look: &FighterLook, side_colour: Color) -> Vec<(BodyPart, TriMeshBuilder)> {
    let fur = colour_of(look.fur, side_colour);
    let girth = look.girth * 1.2;
    let mut parts = Vec::new();
    let mut add = |part, build: &dyn Fn(&mut TriMeshBuilder) -> &mut TriMeshBuilder| {
        parts.push((part, std::mem::take(build(&mut TriMeshBuilder::default()))))
    };
    add(BodyPart::Tail, &|tail| {
        tail.add(Ball, [0.0, 0.5, 0.0], [0.26, 0.95, 0.26], fur).add(
            Ball,
            [0.0, 0.95, 0.0],
            [0.17, 0.4, 0.17],
            CREAM,
        )
    });
    add(BodyPart::Head, &|builder| {
        add_head(builder, fur, look.ears).add_parts(&look.head, side_colour)
    });
    for (part, gear) in [
        (BodyPart::Torso, &look.torso),
        (BodyPart::Weapon, &look.weapon),
        (BodyPart::Shield, &look.shield),
    ] {
        if !gear.is_empty() {
            add(part, &|builder| builder.add_parts(gear, side_colour));
        }
    }
    for side in 0..2 {
        let limbs = [
            (BodyPart::Arm { side, is_upper: true }, side_colour),
            (BodyPart::Arm { side, is_upper: false }, fur),
            (BodyPart::Leg { side, is_upper: true }, LEATHER),
            (BodyPart::Leg { side, is_upper: false }, fur),
        ];
        for (part, colour) in limbs {
            add(part, &|limb| limb.add(Ball, [0.0, 0.5, 0.0], [girth, 1.35, girth], colour));
        }
        add(BodyPart::Foot(side), &|foot| {
            foot.add(Ball, [0.05, 0.0, 0.0], [0.32, 0.16, girth], LEATHER)
        });
    }
    parts
}

/// Adds a head, with the neck at the origin.
fn add_head(builder: &mut TriMeshBuilder, fur: Color, ear_length: f32) -> &mut TriMeshBuilder {
    builder.add(Ball, [0.02, 0.22, 0.0], [0.48, 0.44, 0.48], fur);
    builder.add_rotated(
        Spike,
        [0.37, 0.16, 0.0],
        [0.24, 0.42, 0.26],
        Quat::from_rotation_z(-FRAC_PI_2),
        CREAM,
    );
    for side in [-1.0, 1.0] {
        builder.add(Ball, [0.2, 0.3, 0.12 * side], [0.1, 0.13, 0.11], CREAM);
        builder.add(Ball, [0.24, 0.305, 0.135 * side], [0.04, 0.07, 0.05], INK);
        let ear_center = [-0.04, 0.38 + ear_length / 2.0, (0.13 + ear_length * 0.16) * side];
        builder.add_rotated(
            Spike,
            ear_center,
            [0.16, ear_length, 0.2],
            Quat::from_rotation_x(0.3 * side),
            fur,
        );
    }
    builder.add(Ball, [0.56, 0.17, 0.0], [0.07; 3], INK)
}

impl BodyPart {
    /// This part's transform in the pose `skeleton`.
    pub fn transform(self, skeleton: &Skeleton) -> Transform {
        let up = (skeleton.neck - skeleton.hip).normalize_or(Vec3::Y);
        let right = skeleton.front.cross(up).normalize_or(Vec3::Z);
        let front = up.cross(right);
        let chest = Quat::from_mat3(&Mat3::from_cols(up.cross(right), up, right));
        let outward = |side: usize| right * (side as f32 * 2.0 - 1.0);
        let upright = Quat::from_rotation_y((-skeleton.front.z).atan2(skeleton.front.x));
        let unscaled =
            |translation, rotation| Transform { translation, rotation, scale: Vec3::ONE };
        match self {
            Self::Torso => unscaled(skeleton.hip, chest),
            // The head stays more upright than the chest, so that the eyes stay on the fight.
            Self::Head => {
                unscaled(skeleton.neck, if up.y > 0.5 { chest.slerp(upright, 0.6) } else { chest })
                    .with_scale(HEAD_SCALE)
            }
            Self::Tail => stretched_between(skeleton.hip - front * 0.12, skeleton.tail),
            Self::Arm { side, is_upper } => limb_bone(
                skeleton.neck - up * 0.1 + outward(side) * 0.27,
                skeleton.hands[side],
                outward(side) - front - up,
                is_upper,
            ),
            Self::Leg { side, is_upper } => limb_bone(
                skeleton.hip + outward(side) * 0.13,
                skeleton.feet[side],
                front + up * 0.3,
                is_upper,
            ),
            Self::Foot(side) => unscaled(skeleton.feet[side], upright),
            Self::Weapon => stretched_between(skeleton.grip, skeleton.tip),
            Self::Shield => unscaled(
                skeleton.shield,
                Quat::from_rotation_y((-skeleton.shield.z).atan2(skeleton.shield.x) * 0.6),
            ),
        }
    }
}

/// Stretches a part of length 1 along y from one point to another.
fn stretched_between(from: Vec3, to: Vec3) -> Transform {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Transform {
        translation: from,
        rotation,
        scale: Vec3::new(1.0, from.distance(to).max(0.01), 1.0),
    }
}

/// Two-bone inverse kinematics: the transform of one half of a limb whose joint bends toward
/// `bend`. A limb that is too short stretches.
fn limb_bone(root: Vec3, end: Vec3, bend: Vec3, is_upper: bool) -> Transform {
    let joint_offset =
        (BONE_LENGTH * BONE_LENGTH - root.distance_squared(end) / 4.0).max(0.0).sqrt();
    let joint = root.midpoint(end)
        + bend.reject_from_normalized((end - root).normalize_or(Vec3::Y)).normalize_or_zero()
            * joint_offset;
    if is_upper { stretched_between(root, joint) } else { stretched_between(joint, end) }
}
