//! What the fighters are made of, and how each part hangs on the skeleton.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::pose::Skeleton;
use super::style::Style;
use crate::scene::sculpt::Form::{Ball, Block, Rod, Spike};
use crate::scene::sculpt::Sculpt;
use crate::theme::{AMBER, CREAM, INK};

const STEEL: Color = Color::srgb(0.82, 0.87, 0.95);
const IRON: Color = Color::srgb(0.42, 0.45, 0.56);
const LEATHER: Color = Color::srgb(0.33, 0.21, 0.17);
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

impl Style {
    pub fn parts(self, team: Color) -> Vec<(Part, Mesh)> {
        let (fur, girth) = match self {
            Self::Blade => (Color::srgb(0.93, 0.72, 0.45), 0.15),
            Self::Hammer => (Color::srgb(0.66, 0.63, 0.64), 0.23),
            Self::Bow => (Color::srgb(0.86, 0.47, 0.24), 0.125),
            Self::Brawler => (Color::srgb(0.45, 0.31, 0.25), 0.27),
            Self::Acrobat => (Color::srgb(0.96, 0.9, 0.8), 0.11),
        };
        let sculpt = &mut Sculpt::default();
        sculpt.add(Ball, [0.0, 0.5, 0.0], [0.26, 0.95, 0.26], fur).add(
            Ball,
            [0.0, 0.95, 0.0],
            [0.17, 0.4, 0.17],
            CREAM,
        );
        let mut parts =
            vec![(Part::Tail, sculpt.mesh()), (Part::Torso, self.torso(team)), (Part::Head, self.head(fur, team))];
        parts.push((Part::Weapon, self.weapon(team)));
        for side in 0..2 {
            let mut limb = |colour| sculpt.add(Ball, [0.0, 0.5, 0.0], [girth * 1.2, 1.35, girth * 1.2], colour).mesh();
            parts
                .extend([(Part::Arm { side, upper: true }, limb(team)), (Part::Arm { side, upper: false }, limb(fur))]);
            parts.extend([
                (Part::Leg { side, upper: true }, limb(LEATHER)),
                (Part::Leg { side, upper: false }, limb(fur)),
            ]);
            parts.push((
                Part::Foot(side),
                sculpt.add(Ball, [0.05, 0.0, 0.0], [0.32, 0.16, girth * 1.2], LEATHER).mesh(),
            ));
        }
        if self == Self::Hammer {
            sculpt.add(Block, [0.0; 3], [0.1, 1.0, 0.72], IRON).add(Block, [0.05, 0.0, 0.0], [0.06, 0.82, 0.54], team);
            parts.push((Part::Shield, sculpt.add(Ball, [0.1, 0.0, 0.0], [0.16, 0.26, 0.26], AMBER).mesh()));
        }
        parts
    }

    /// From the hip, upward.
    fn torso(self, team: Color) -> Mesh {
        let sculpt = &mut Sculpt::default();
        match self {
            Self::Blade => sculpt
                .add(Ball, [0.0, 0.33, 0.0], [0.42, 0.72, 0.52], team)
                .add(Rod, [0.0, 0.08, 0.0], [0.36, 0.09, 0.42], LEATHER)
                .add(Ball, [0.02, 0.6, 0.0], [0.36, 0.15, 0.4], CREAM),
            Self::Hammer => sculpt
                .add(Ball, [0.0, 0.3, 0.0], [0.66, 0.82, 0.8], team)
                .add(Rod, [0.0, 0.02, 0.0], [0.58, 0.14, 0.68], IRON)
                .add(Ball, [0.0, 0.56, -0.42], [0.42, 0.3, 0.38], STEEL)
                .add(Ball, [0.0, 0.56, 0.42], [0.42, 0.3, 0.38], STEEL),
            Self::Bow => sculpt
                .add(Ball, [0.02, 0.28, 0.0], [0.32, 0.66, 0.38], LEATHER)
                .add(Spike, [-0.03, 0.46, 0.0], [0.62, 0.66, 0.72], team)
                .add_turned(Rod, [-0.27, 0.48, 0.1], [0.15, 0.6, 0.15], Quat::from_rotation_x(0.45), LEATHER)
                .add_turned(Spike, [-0.27, 0.86, 0.28], [0.17, 0.24, 0.17], Quat::from_rotation_x(0.45 + PI), CREAM),
            Self::Brawler => sculpt
                .add(Ball, [0.02, 0.44, 0.0], [0.68, 0.6, 0.98], team)
                .add(Ball, [0.0, 0.12, 0.0], [0.46, 0.5, 0.54], team)
                .add(Rod, [0.0, 0.04, 0.0], [0.5, 0.18, 0.58], INK)
                .add(Ball, [0.25, 0.04, 0.0], [0.1, 0.28, 0.32], AMBER),
            Self::Acrobat => sculpt
                .add(Ball, [0.0, 0.32, 0.0], [0.3, 0.7, 0.34], team)
                .add(Spike, [0.0, 0.1, 0.0], [0.58, 0.26, 0.58], CREAM)
                .add(Rod, [0.02, 0.6, 0.0], [0.56, 0.06, 0.56], CREAM),
        }
        .mesh()
    }

    /// From the neck, upward.
    fn head(self, fur: Color, team: Color) -> Mesh {
        let sculpt = &mut Sculpt::default();
        sculpt.add(Ball, [0.02, 0.22, 0.0], [0.48, 0.44, 0.48], fur);
        sculpt.add_turned(Spike, [0.37, 0.16, 0.0], [0.24, 0.42, 0.26], Quat::from_rotation_z(-FRAC_PI_2), CREAM);
        sculpt.add(Ball, [0.56, 0.17, 0.0], [0.07; 3], INK);
        let ear = [0.36, 0.24, 0.52, 0.18, 0.2][self as usize];
        for side in [-1.0, 1.0] {
            sculpt.add(Ball, [0.21, 0.3, 0.12 * side], [0.06, 0.08, 0.06], CREAM);
            sculpt.add_turned(
                Spike,
                [-0.04, 0.38 + ear / 2.0, (0.13 + ear * 0.16) * side],
                [0.16, ear, 0.2],
                Quat::from_rotation_x(0.3 * side),
                fur,
            );
        }
        match self {
            Self::Blade => sculpt
                .add_turned(Rod, [-0.06, 0.42, 0.0], [0.62, 0.035, 0.66], Quat::from_rotation_z(0.3), team)
                .add_turned(Ball, [-0.32, 0.56, 0.0], [0.1, 0.55, 0.12], Quat::from_rotation_z(1.0), CREAM),
            Self::Hammer => sculpt.add(Ball, [-0.03, 0.34, 0.0], [0.52, 0.3, 0.52], STEEL).add(
                Block,
                [-0.04, 0.52, 0.0],
                [0.36, 0.12, 0.06],
                team,
            ),
            Self::Bow => sculpt.add(Ball, [-0.1, 0.18, 0.0], [0.46, 0.46, 0.54], team),
            Self::Brawler => sculpt.add(Ball, [0.0, 0.27, 0.0], [0.5, 0.42, 0.53], team).add(
                Block,
                [0.02, 0.42, 0.0],
                [0.44, 0.16, 0.08],
                AMBER,
            ),
            Self::Acrobat => [-1.0, 1.0].into_iter().fold(sculpt, |sculpt, side| {
                sculpt
                    .add_turned(
                        Spike,
                        [-0.04, 0.56, 0.26 * side],
                        [0.3, 0.62, 0.3],
                        Quat::from_rotation_x(0.8 * side),
                        team,
                    )
                    .add(Ball, [-0.04, 0.78, 0.5 * side], [0.14; 3], AMBER)
            }),
        }
        .mesh()
    }

    /// From the grip at 0 to the tip at 1, along y.
    fn weapon(self, team: Color) -> Mesh {
        let sculpt = &mut Sculpt::default();
        match self {
            Self::Blade => sculpt
                .add(Block, [0.0, 0.47, 0.0], [0.085, 0.78, 0.06], STEEL)
                .add(Spike, [0.0, 0.93, 0.0], [0.1, 0.14, 0.08], STEEL)
                .add(Ball, [0.0, 0.06, 0.0], [0.26, 0.08, 0.26], AMBER),
            Self::Hammer => sculpt
                .add(Rod, [0.0, 0.4, 0.0], [0.08, 0.8, 0.08], LEATHER)
                .add(Block, [0.0, 0.86, 0.0], [0.58, 0.28, 0.36], IRON)
                .add(Block, [0.0, 0.86, 0.0], [0.16, 0.3, 0.39], team),
            Self::Brawler => [[0.0, 0.07], [0.0, -0.07], [0.93, 0.09], [0.93, -0.09]]
                .into_iter()
                .fold(sculpt.add(Rod, [0.0, 0.48, 0.0], [0.15, 0.9, 0.15], CREAM), |bone, [y, z]| {
                    bone.add(Ball, [0.0, y, z], [0.22, 0.24, 0.22], CREAM)
                }),
            Self::Acrobat => sculpt.add(Spike, [0.0, 0.6, 0.0], [0.13, 0.8, 0.05], STEEL).add(
                Rod,
                [0.0, 0.1, 0.0],
                [0.07, 0.24, 0.07],
                team,
            ),
            Self::Bow => {
                for step in -2..=2 {
                    let angle = step as f32 * 0.42;
                    let at = [0.0, angle.cos() * 0.7 - 0.68, angle.sin() * 0.7];
                    sculpt.add_turned(Rod, at, [0.07, 0.32, 0.07], Quat::from_rotation_x(FRAC_PI_2 + angle), AMBER);
                }
                sculpt.add(Block, [0.0, -0.33, 0.0], [0.01, 0.01, 1.2], CREAM).add(
                    Rod,
                    [0.0, 0.05, 0.0],
                    [0.025, 0.75, 0.025],
                    CREAM,
                )
            }
        }
        .mesh()
    }
}

impl Part {
    pub fn place(self, body: &Skeleton) -> Transform {
        let up = (body.neck - body.hip).normalize_or(Vec3::Y);
        let right = body.front.cross(up).normalize_or(Vec3::Z);
        let (front, chest) = (up.cross(right), Quat::from_mat3(&Mat3::from_cols(up.cross(right), up, right)));
        let outward = |side: usize| right * (side as f32 * 2.0 - 1.0);
        let level = Quat::from_rotation_y((-body.front.z).atan2(body.front.x));
        let at = |translation, rotation| Transform { translation, rotation, scale: Vec3::ONE };
        match self {
            Self::Torso => at(body.hip, chest),
            // The head stays more upright than the chest, so that the eyes stay on the fight.
            Self::Head => at(body.neck, if up.y > 0.5 { chest.slerp(level, 0.6) } else { chest }),
            Self::Tail => between(body.hip - front * 0.12, body.tail),
            Self::Arm { side, upper } => {
                limb(body.neck - up * 0.1 + outward(side) * 0.27, body.hands[side], outward(side) - front - up, upper)
            }
            Self::Leg { side, upper } => {
                limb(body.hip + outward(side) * 0.13, body.feet[side], front + up * 0.3, upper)
            }
            Self::Foot(side) => at(body.feet[side], level),
            Self::Weapon => between(body.grip, body.tip),
            Self::Shield => at(body.shield, Quat::from_rotation_y((-body.shield.z).atan2(body.shield.x) * 0.6)),
        }
    }
}

/// Stretches a part of length 1 along y from one point to another.
fn between(from: Vec3, to: Vec3) -> Transform {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Transform { translation: from, rotation, scale: Vec3::new(1.0, from.distance(to).max(0.01), 1.0) }
}

/// One half of a limb whose joint bends toward `bend`. A limb that is too short stretches.
fn limb(root: Vec3, end: Vec3, bend: Vec3, upper: bool) -> Transform {
    let slack = (BONE * BONE - root.distance_squared(end) / 4.0).max(0.0).sqrt();
    let joint = root.midpoint(end)
        + bend.reject_from_normalized((end - root).normalize_or(Vec3::Y)).normalize_or_zero() * slack;
    if upper { between(root, joint) } else { between(joint, end) }
}
