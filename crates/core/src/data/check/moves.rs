//! The limits on moves.

use alloc::format;

use super::{Checker, LONGEST_NAME, limits};
use crate::data::{
    FrameRange, HitData, HitGroup, Hitbox, Hold, MAX_HIT_GROUPS, Move, Pose, Projectile, Shape,
    Shield, Summon, Window,
};
use crate::state::MAX_SHOTS;

const MAX_HITBOXES: usize = 8;
const MAX_POSES: usize = 16;
const MAX_WINDOWS: usize = 8;

impl Checker {
    pub(super) fn attack(&mut self, attack: &Move, moves: &[Move]) {
        self.text("name", &attack.name, 1..=LONGEST_NAME);
        self.within(limits::STARTUP, attack.startup);
        self.within(limits::ACTIVE, attack.active);
        self.within(limits::RECOVERY, attack.recovery);
        self.within(limits::LUNGE, attack.lunge);
        self.within(limits::STEER, attack.steer);
        if let Some(chain) = &attack.chain {
            self.move_name("chain", chain, moves);
        }
        if let Some(shield) = &attack.shield {
            self.inside("shield", |checker| checker.shield(shield));
        }
        self.list("hits", &attack.hits, 0..=MAX_HIT_GROUPS, |checker, group| {
            checker.hit(&group.hit);
            checker.list("hitboxes", &group.hitboxes, 1..=MAX_HITBOXES, |checker, hitbox| {
                checker.hitbox(hitbox, attack)
            });
            if let Some(hold) = group.hold {
                checker.grab(group, hold);
            }
        });
        if attack.hits.iter().filter(|group| group.hold.is_some()).count() > 1 {
            self.fail(
                "hits",
                "has several groups with a hold; keep one, and give it all the hitboxes".into(),
            );
        }
        if let Some(projectile) = &attack.projectile {
            self.inside("projectile", |checker| checker.projectile(projectile));
        } else if !attack.volley.is_empty() {
            self.fail("volley", "has nothing to throw; give the move a projectile".into());
        }
        self.list("volley", &attack.volley, 0..=MAX_SHOTS, |checker, launch| {
            checker.within(
                limits::VOLLEY_FRAME.at_most(attack.active.saturating_sub(1)),
                launch.frame,
            );
            checker.within(limits::VOLLEY_TURN, launch.turn);
        });
        if let Some(summon) = &attack.summon {
            self.inside("summon", |checker| checker.summon(summon, moves));
        }
        let frames = attack.startup.saturating_add(attack.active).saturating_add(attack.recovery);
        self.list("windows", &attack.windows, 0..=MAX_WINDOWS, |checker, window| {
            checker.window(window, frames)
        });
        self.branches(attack, frames, moves);
    }

    fn grab(&mut self, group: &HitGroup, hold: Hold) {
        self.inside("hold", |checker| {
            if checker.within(limits::HOLD_FRAMES, hold.frames) {
                checker.within(limits::BREAK_FRAMES.at_most(hold.frames), hold.break_frames);
            }
        });
        if group.hit.targets != 1 || group.hit.rehit_frames.is_some() {
            self.fail(
                "hit",
                "is a throw, which hits one fighter once; leave out targets and rehit_frames"
                    .into(),
            );
        }
    }

    fn summon(&mut self, summon: &Summon, moves: &[Move]) {
        self.vector(limits::SUMMON_AT, summon.at);
        self.within(limits::SUMMON_FRAMES, summon.frames);
        self.move_name("does", &summon.does, moves);
        let Some(task) = moves.iter().find(|attack| attack.name == summon.does) else { return };
        let is_plain = task.summon.is_none() && task.next.is_empty() && task.windows.is_empty();
        if !is_plain || task.hits.len() > 1 || task.grab().is_some() {
            let limits =
                "at most one hit group and a projectile, with no hold, summon, windows or next";
            self.fail(
                "does",
                format!("{:?} is more than a summon can do; give it {limits}", summon.does),
            );
        }
    }

    fn window(&mut self, window: &Window, frames: u16) {
        self.frame_range("frames", window.frames(), frames);
        match *window {
            Window::Invulnerable { .. } | Window::Counter { .. } => {}
            Window::Armour { damage, .. } => {
                self.within(limits::ARMOUR_DAMAGE, damage);
            }
            Window::Motion { forward, up, right, .. } => {
                self.within(limits::MOTION_FORWARD, forward.unwrap_or_default());
                self.within(limits::MOTION_UP, up.unwrap_or_default());
                self.within(limits::MOTION_RIGHT, right.unwrap_or_default());
            }
        }
    }

    fn shield(&mut self, shield: &Shield) {
        self.vector(limits::SHIELD_CENTER, shield.center);
        if self.within(limits::SHIELD_RADIUS, shield.radius) {
            self.within(
                limits::SHIELD_HEIGHT.at_least(shield.radius + shield.radius),
                shield.height,
            );
        }
    }

    pub(super) fn hit(&mut self, hit: &HitData) {
        self.inside("hit", |checker| {
            checker.within(limits::DAMAGE, hit.damage);
            checker.within(limits::STUN, hit.stun);
            checker.within(limits::HITSTOP, hit.hitstop);
            checker.within(limits::KNOCKBACK, hit.knockback);
            checker.within(limits::LIFT, hit.lift);
            checker.within(limits::TARGETS, hit.targets);
            let limit = limits::REHIT_FRAMES;
            if let Some(frames) = hit.rehit_frames
                && !limit.contains(frames)
            {
                let message = format!("is {frames}; use {limit}, or leave it out for a single hit");
                checker.fail(limit.field, message);
            }
        });
    }

    fn hitbox(&mut self, hitbox: &Hitbox, attack: &Move) {
        self.inside("shape", |checker| checker.shape(&hitbox.shape));
        match hitbox.frames {
            Some(FrameRange(first, last)) if first > last || first >= attack.active => {
                let end = attack.active.saturating_sub(1);
                let advice = format!(
                    "give a first and then a last of the move's active frames, from 0 to {end}"
                );
                self.fail(
                    "frames",
                    format!("is ({first}, {last}), so this hitbox is never active; {advice}"),
                );
            }
            Some(frames) => self.frame_range("frames", frames, attack.active),
            None => {}
        }
        self.list("path", &hitbox.path, 0..=MAX_POSES, |checker, pose: &Pose| {
            checker.vector(limits::POSE_SHIFT, pose.shift);
            checker.within(limits::POSE_TILT, pose.tilt);
            checker.within(limits::POSE_TURN, pose.turn);
        });
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Sphere { center, radius } => {
                self.vector(limits::SPHERE_CENTER, center);
                self.within(limits::SPHERE_RADIUS, radius);
            }
            Shape::Capsule { from, to, radius } => {
                self.vector(limits::CAPSULE_FROM, from);
                self.vector(limits::CAPSULE_TO, to);
                self.within(limits::CAPSULE_RADIUS, radius);
            }
            Shape::Box { center, size } => {
                self.vector(limits::BOX_CENTER, center);
                self.vector(limits::BOX_SIZE, size);
            }
            Shape::Sweep { hilt, tip, radius } => {
                self.vector(limits::SWEEP_HILT, hilt);
                self.vector(limits::SWEEP_TIP, tip);
                self.within(limits::SWEEP_RADIUS, radius);
            }
            Shape::Ray { origin, range, radius } => {
                self.vector(limits::ORIGIN, origin);
                self.within(limits::RAY_RANGE, range);
                self.within(limits::RAY_RADIUS, radius);
            }
            Shape::Blast { origin, radius } => {
                self.vector(limits::ORIGIN, origin);
                self.within(limits::BLAST_RADIUS, radius);
            }
            Shape::Cone { origin, radius, degrees } => {
                self.vector(limits::ORIGIN, origin);
                self.within(limits::CONE_RADIUS, radius);
                self.within(limits::CONE_DEGREES, degrees);
            }
        }
    }

    fn projectile(&mut self, projectile: &Projectile) {
        self.vector(limits::PROJECTILE_FROM, projectile.from);
        self.vector(limits::PROJECTILE_VELOCITY, projectile.velocity);
        self.within(limits::PROJECTILE_GRAVITY, projectile.gravity);
        self.within(limits::PROJECTILE_RADIUS, projectile.radius);
        self.within(limits::PROJECTILE_FRAMES, projectile.frames);
        self.hit(&projectile.hit);
        if let Some(zone) = &projectile.zone {
            self.inside("zone", |checker| {
                checker.within(limits::ZONE_RADIUS, zone.radius);
                checker.within(limits::ZONE_FRAMES, zone.frames);
                checker.hit(&zone.hit);
            });
        }
    }
}
