//! Moves: their timing, and what their hits do.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Branch, Hitbox, Window};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Timer, Vec3};

/// A move's index in its fighter's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MoveId(pub(crate) u8);

impl MoveId {
    /// The move's index in [`Fighter::moves`](super::Fighter::moves).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A first and a last frame, both included. Written `(first, last)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameRange(pub u16, pub u16);

impl FrameRange {
    /// Whether `frame` is in the range.
    pub fn contains(self, frame: u16) -> bool {
        (self.0..=self.1).contains(&frame)
    }
}

/// An attack. The frame of the press is its frame 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// The name by which buttons, chains and branches refer to the move.
    pub name: String,
    /// The frames before the move can hit.
    pub startup: u16,
    /// The frames in which the move can hit.
    pub active: u16,
    /// The frames after the active ones, until the fighter is free.
    pub recovery: u16,
    /// The speed at which the move carries the fighter forward during its active frames.
    #[serde(default)]
    pub lunge: Fx,
    /// The share of its run speed at which the fighter can still move on the ground.
    #[serde(default)]
    pub steer: Fx,
    /// The move that another press of the same button starts during recovery.
    #[serde(default)]
    pub chain: Option<String>,
    /// A shield that is raised during startup and active frames.
    #[serde(default)]
    pub shield: Option<Shield>,
    /// The move's hit groups. Each has gates of its own.
    #[serde(default)]
    pub hits: Vec<HitGroup>,
    /// The projectile that the move launches on its first active frame.
    #[serde(default)]
    pub projectile: Option<Projectile>,
    /// Launches the projectile once for each of these, in place of just once.
    #[serde(default)]
    pub volley: Vec<Launch>,
    /// The summon that the move places on its first active frame.
    #[serde(default)]
    pub summon: Option<Summon>,
    /// The move's frames of invulnerability, armour, counter and motion.
    #[serde(default)]
    pub windows: Vec<Window>,
    /// The moves that this move can turn into. The first whose conditions hold is taken.
    #[serde(default)]
    pub next: Vec<Branch>,
}

impl Move {
    /// Startup, active and recovery frames together.
    pub fn duration(&self) -> u16 {
        self.startup + self.active + self.recovery
    }

    /// Which active frame the move's `frame` is, counted from 0, if it is one.
    pub fn active_frame(&self, frame: u16) -> Option<u16> {
        frame.checked_sub(self.startup).filter(|active| *active < self.active)
    }

    /// Whether the move's `frame` comes after its active frames.
    pub fn is_recovering(&self, frame: u16) -> bool {
        frame >= self.startup + self.active
    }

    /// Whether the move has no hit, projectile or summon. A dash or a charge is harmless.
    pub fn is_harmless(&self) -> bool {
        self.hits.is_empty() && self.projectile.is_none() && self.summon.is_none()
    }

    /// Each launch of the move's projectile, if it has one.
    pub fn launches(&self) -> &[Launch] {
        match (&self.projectile, self.volley.as_slice()) {
            (None, _) => &[],
            (Some(_), []) => &[Launch { frame: 0, turn: Fx::ZERO }],
            (Some(_), volley) => volley,
        }
    }

    /// The move's hit group that grabs: its index, the group and its hold.
    pub(crate) fn grab(&self) -> Option<(usize, &HitGroup, Hold)> {
        self.hits.iter().enumerate().find_map(|(index, group)| Some((index, group, group.hold?)))
    }
}

/// An extra hurtbox, in front of the fighter, that guards whatever comes from the front and meets
/// it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// The shield's centre, as (forward, up, right) from the feet.
    pub center: Vec3,
    /// The shield's radius.
    pub radius: Fx,
    /// The shield's full height.
    pub height: Fx,
}

impl Shield {
    /// The capsule of a fighter at `feet` who looks along `facing`.
    pub fn at(&self, feet: Vec3, facing: Vec3) -> Capsule {
        let foot = feet + self.center.facing(facing) - Vec3::up(self.height * Fx::HALF);
        Capsule::standing(foot, self.height, self.radius)
    }
}

/// Hitboxes that share one gate per target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HitGroup {
    /// What a hit does.
    pub hit: HitData,
    /// Where the group hits.
    pub hitboxes: Vec<Hitbox>,
    /// Makes the group a grab: it holds its target, and the hit is the throw that ends the hold.
    #[serde(default)]
    pub hold: Option<Hold>,
}

/// How a grab holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    /// The frames from the catch to the throw.
    pub frames: u16,
    /// The frames after the catch in which a press of Grab breaks the hold. With 0, nothing does.
    #[serde(default)]
    pub break_frames: u16,
}

/// What a hit does, to how many and how often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HitData {
    /// The health that the hit takes, and the guard meter that it drains if guarded.
    pub damage: u16,
    /// The frames for which the target cannot act, after hitstop.
    pub stun: u16,
    /// The frames for which both sides freeze.
    #[serde(default)]
    pub hitstop: u16,
    /// The level speed, away from the hit's origin, given to a target of weight 1. Below zero, it
    /// pulls.
    #[serde(default)]
    pub knockback: Fx,
    /// The upward speed given to a target of weight 1.
    #[serde(default)]
    pub lift: Fx,
    /// How many fighters may be hit, nearest first.
    #[serde(default = "one_target")]
    pub targets: u8,
    /// Makes a multi-hit: the attack may hit the same fighter again after this many of its own
    /// frames.
    #[serde(default)]
    pub rehit_frames: Option<Fx>,
    /// Whether the hit goes under any guard, parry or counter, and misses whoever is in the air.
    #[serde(default)]
    pub low: bool,
}

fn one_target() -> u8 {
    1
}

impl HitData {
    /// How long a hit closes its gate for.
    pub(crate) fn interval(&self) -> Timer {
        self.rehit_frames.map_or(Timer::FOREVER, Timer::new)
    }
}

/// A ball that flies on its own until it meets a solid, takes all its targets or runs out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    /// Where the projectile starts, as (forward, up, right) from the feet.
    pub from: Vec3,
    /// The projectile's velocity at the start, as (forward, up, right).
    pub velocity: Vec3,
    /// The projectile's downward acceleration.
    #[serde(default)]
    pub gravity: Fx,
    /// The projectile's radius.
    pub radius: Fx,
    /// How long the projectile flies at most.
    pub frames: u16,
    /// What the projectile does to a fighter.
    pub hit: HitData,
    /// The zone that the projectile leaves where it ends.
    #[serde(default)]
    pub zone: Option<Zone>,
}

/// One launch of a volley.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Launch {
    /// The active frame of the launch, counted from 0.
    pub frame: u16,
    /// Degrees to the left of straight ahead.
    pub turn: Fx,
}

/// Something that stays where it is set down, and does a move over and over at the nearest foe.
/// It ends early if its owner is stunned by a hit, or summons it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summon {
    /// Where the summon's feet are, as (forward, up, right) from its owner's.
    pub at: Vec3,
    /// How long the summon lasts.
    pub frames: u16,
    /// The name of the move that the summon performs.
    pub does: String,
}

/// A sphere area that lingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// The zone's radius.
    pub radius: Fx,
    /// How long the zone lasts.
    pub frames: u16,
    /// What the zone does to a fighter.
    pub hit: HitData,
}

impl super::Fighter {
    /// The move at `index` in the fighter's list, if it has that many.
    pub fn move_at(&self, index: usize) -> Option<MoveId> {
        u8::try_from(index).ok().filter(|_| index < self.moves.len()).map(MoveId)
    }
}
