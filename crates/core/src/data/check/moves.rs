//! The limits on moves.

use alloc::format;
use core::ops::RangeInclusive;

use super::{Checker, FRAMES, LONGEST_NAME, SHARE, positive, span};
use crate::MAX_FIGHTERS;
use crate::data::{
    FrameRange, HitData, HitGroup, Hitbox, Hold, MAX_HIT_GROUPS, Move, Pose, Projectile, Shape,
    Shield, Summon, Window,
};
use crate::state::MAX_SHOTS;
use coyote_mechanics::Fx;

const OFFSET: RangeInclusive<Fx> = span(-10, 10);
const THICKNESS: RangeInclusive<Fx> = positive(1, 10);
const RANGE: RangeInclusive<Fx> = positive(1, 50);
const MAX_HITBOXES: usize = 8;
const MAX_POSES: usize = 16;
const MAX_WINDOWS: usize = 8;
const SIGNED_SPEED: RangeInclusive<Fx> = span(-60, 60);

impl Checker {
    pub(super) fn attack(&mut self, attack: &Move, moves: &[Move]) {
        self.text("name", &attack.name, 1..=LONGEST_NAME);
        self.within("startup", attack.startup, FRAMES);
        self.within("active", attack.active, 1..=600);
        self.within("recovery", attack.recovery, FRAMES);
        self.within("lunge", attack.lunge, SIGNED_SPEED);
        self.within("steer", attack.steer, SHARE);
        if let Some(chain) = &attack.chain {
            self.move_name("chain", chain, moves);
        }
        if let Some(shield) = &attack.shield {
            self.inside("shield", |checker| checker.shield(shield));
        }
        self.list("hits", &attack.hits, 0..=MAX_HIT_GROUPS, |checker, group| {
            checker.strike(&group.hit);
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
            checker.within("frame", launch.frame, 0..=attack.active.saturating_sub(1));
            checker.within("turn", launch.turn, span(-180, 180));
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
            if checker.within("frames", hold.frames, 1..=120) {
                checker.within("break_frames", hold.break_frames, 0..=hold.frames);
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
        self.vector("at", summon.at, OFFSET);
        self.within("frames", summon.frames, 1..=1800);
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
            Window::Armour { damage, .. } => _ = self.within("damage", damage, 1..=10_000),
            Window::Motion { forward, up, right, .. } => {
                for (field, speed) in [("forward", forward), ("up", up), ("right", right)] {
                    self.within(field, speed.unwrap_or_default(), SIGNED_SPEED);
                }
            }
        }
    }

    fn shield(&mut self, shield: &Shield) {
        self.vector("center", shield.center, OFFSET);
        if self.within("radius", shield.radius, positive(1, 2)) {
            self.within("height", shield.height, shield.radius + shield.radius..=Fx::int(10));
        }
    }

    pub(super) fn strike(&mut self, strike: &HitData) {
        self.inside("hit", |checker| {
            checker.within("damage", strike.damage, 0..=10_000);
            checker.within("stun", strike.stun, FRAMES);
            checker.within("hitstop", strike.hitstop, 0..=60);
            checker.within("knockback", strike.knockback, SIGNED_SPEED);
            checker.within("lift", strike.lift, SIGNED_SPEED);
            checker.within("targets", strike.targets, 1..=MAX_FIGHTERS as u8 - 1);
            if let Some(frames) =
                strike.rehit_frames.filter(|frames| !span(1, 600).contains(frames))
            {
                checker.fail(
                    "rehit_frames",
                    format!("is {frames}; use 1 to 600, or leave it out for a single hit"),
                );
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
            checker.vector("shift", pose.shift, OFFSET);
            checker.within("tilt", pose.tilt, span(-360, 360));
            checker.within("turn", pose.turn, span(-(4 * 360), 4 * 360));
        });
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Sphere { center, radius } => {
                self.vector("center", center, OFFSET);
                self.within("radius", radius, THICKNESS);
            }
            Shape::Capsule { from, to, radius } => {
                self.vector("from", from, OFFSET);
                self.vector("to", to, OFFSET);
                self.within("radius", radius, THICKNESS);
            }
            Shape::Box { center, size } => {
                self.vector("center", center, OFFSET);
                self.vector("size", size, positive(1, 20));
            }
            Shape::Sweep { hilt, tip, radius } => {
                self.vector("hilt", hilt, span(-5, 5));
                self.vector("tip", tip, span(-5, 5));
                self.within("radius", radius, THICKNESS);
            }
            Shape::Ray { origin, range, radius } => {
                self.vector("origin", origin, OFFSET);
                self.within("range", range, RANGE);
                self.within("radius", radius, span(0, 10));
            }
            Shape::Blast { origin, radius } => {
                self.vector("origin", origin, OFFSET);
                self.within("radius", radius, RANGE);
            }
            Shape::Cone { origin, radius, degrees } => {
                self.vector("origin", origin, OFFSET);
                self.within("radius", radius, RANGE);
                self.within("degrees", degrees, span(1, 360));
            }
        }
    }

    fn projectile(&mut self, projectile: &Projectile) {
        self.vector("from", projectile.from, OFFSET);
        self.vector("velocity", projectile.velocity, span(-200, 200));
        self.within("gravity", projectile.gravity, span(0, 200));
        self.within("radius", projectile.radius, THICKNESS);
        self.within("frames", projectile.frames, 1..=600);
        self.strike(&projectile.hit);
        if let Some(zone) = &projectile.zone {
            self.inside("zone", |checker| {
                checker.within("radius", zone.radius, RANGE);
                checker.within("frames", zone.frames, 1..=600);
                checker.strike(&zone.hit);
            });
        }
    }
}
