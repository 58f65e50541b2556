//! Derives the position of the weapon, or of whatever else strikes, from a move's hitbox.
//!
//! Invariant: on an active frame, whatever strikes lies inside the hitbox. The hitbox never follows
//! the weapon.

use bevy::prelude::*;
use coyote_core::data::{Fighter, Hitbox, Move, Volume};
use coyote_mechanics::Fx;

use crate::scene::{number, point};

/// The part of a fighter that an attack is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Striker {
    Weapon,
    Foot,
    Shield,
    Hands,
}

/// Where the striking part is, in the fighter's local space: x is forward, y is up and z is to its
/// right.
#[derive(Clone, Copy)]
pub struct StrikePose {
    pub striker: Striker,
    /// The striking part's two ends: the grip, then the tip.
    pub line: [Vec3; 2],
    /// How far the whole body has turned to the left, in radians.
    pub spin: f32,
}

/// The pose that matches `hitbox` at `time`, in frames from the start of the move.
pub fn strike(data: &Fighter, attack: &Move, hitbox: &Hitbox, time: f32) -> StrikePose {
    let pose = hitbox.pose(attack, Fx::from_num(time) - attack.startup.into());
    let turn = number(pose.turn).to_radians();
    let tilt = number(pose.tilt).to_radians();
    let forward = Quat::from_rotation_y(turn) * Quat::from_rotation_z(tilt) * Vec3::X;
    let along = |from: Vec3, near: f32, far: f32| [from + forward * near, from + forward * far];
    let grabs =
        attack.hits.iter().any(|group| group.hold.is_some() && group.hitboxes.contains(hitbox));
    let pose_with = |striker, line| StrikePose {
        striker: if grabs { Striker::Hands } else { striker },
        line,
        spin: turn * 0.5,
    };
    match hitbox.volume(pose, &data.body, coyote_mechanics::Vec3::ZERO, coyote_mechanics::Vec3::X) {
        Volume::Blade(blade) => pose_with(Striker::Weapon, [point(blade.from), point(blade.to)]),
        Volume::Capsule(limb) if limb.from != limb.to => {
            pose_with(Striker::Foot, [point(limb.from), point(limb.to)])
        }
        Volume::Capsule(sphere) => {
            let center = point(sphere.from);
            let reach = number(sphere.radius) * 0.95;
            if center.with_y(0.0).length() < 0.1 {
                StrikePose {
                    spin: turn,
                    ..pose_with(Striker::Weapon, along(center, reach * 0.2, reach))
                }
            } else {
                pose_with(Striker::Weapon, along(center, -reach, reach))
            }
        }
        Volume::Box(cuboid) => {
            let striker = if attack.shield.is_some() { Striker::Shield } else { Striker::Weapon };
            let reach = number(cuboid.size.x) * 0.45;
            pose_with(striker, along(point(cuboid.center), -reach, reach))
        }
        Volume::Area(area) => {
            let reach = number(area.radius).min(1.7) * 0.9;
            let [grip, tip] = along(point(area.origin), reach * 0.25, reach);
            // An area that surrounds the fighter is drawn as a ground slam, with the grip raised.
            pose_with(
                Striker::Weapon,
                [grip + Vec3::Y * if area.degrees > Fx::int(180) { reach * 0.3 } else { 0.0 }, tip],
            )
        }
        _ => aim_pose(data),
    }
}

/// The pose for shooting: the weapon points straight ahead.
pub fn aim_pose(data: &Fighter) -> StrikePose {
    let grip = Vec3::new(0.62, number(data.body.chest), 0.0);
    StrikePose { striker: Striker::Weapon, line: [grip, grip + Vec3::X], spin: -0.5 }
}

/// The hitbox that the weapon follows on the move's `frame`: an active one, or else the last that
/// was active, or else the first to come.
pub fn leading_hitbox(attack: &Move, frame: u16) -> Option<&Hitbox> {
    let active = i32::from(frame) - i32::from(attack.startup);
    attack.hits.iter().flat_map(|group| &group.hitboxes).min_by_key(|hitbox| {
        let frames = hitbox.frames_in(attack);
        let until = i32::from(frames.0) - active;
        let since = active - i32::from(frames.1);
        (until.max(0), since.max(0))
    })
}
