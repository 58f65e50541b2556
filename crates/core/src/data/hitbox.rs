//! Hitboxes: a shape, the frames in which it exists and the path that it follows.
//!
//! Invariant: the rules and the picture both get a hitbox's position from [`Hitbox::volume`], so
//! what is seen is what hits.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Body, FrameRange, Move};
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_mechanics::{Fx, Vec3};

/// A shape that hits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hitbox {
    /// The shape, which also decides how a hit is detected.
    pub shape: Shape,
    /// The active frames in which the hitbox exists, counted from 0. All of them if left out.
    #[serde(default)]
    pub frames: Option<FrameRange>,
    /// Poses that the hitbox passes through at an even pace, from its first frame to its last.
    #[serde(default)]
    pub path: Vec<Pose>,
    /// Whether the hitbox hits through solids.
    #[serde(default)]
    pub through_walls: bool,
}

/// A hitbox's shape. Points are (forward, up, right) from the fighter's feet.
///
/// More shapes may come, but none will gain a field: what is not geometry belongs to the
/// [`Hitbox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// A sphere that hits what it overlaps.
    Sphere {
        /// The sphere's centre.
        center: Vec3,
        /// The sphere's radius.
        radius: Fx,
    },
    /// A capsule that hits what it overlaps.
    Capsule {
        /// One end of the capsule's axis.
        from: Vec3,
        /// The other end of the axis.
        to: Vec3,
        /// The capsule's radius.
        radius: Fx,
    },
    /// A box that hits what it overlaps.
    Box {
        /// The box's centre.
        center: Vec3,
        /// The box's full extent.
        size: Vec3,
    },
    /// A blade that hits whatever it passed through since the last frame.
    Sweep {
        /// The blade's near end.
        hilt: Vec3,
        /// The blade's far end.
        tip: Vec3,
        /// The blade's radius.
        radius: Fx,
    },
    /// An instant line, straight ahead, that ends at the first solid.
    Ray {
        /// Where the ray starts.
        origin: Vec3,
        /// How far the ray goes.
        range: Fx,
        /// The ray's radius.
        #[serde(default)]
        radius: Fx,
    },
    /// A sphere area: hits hurtboxes whose centre is inside and in sight of its origin.
    Blast {
        /// The blast's centre.
        origin: Vec3,
        /// How far the blast reaches.
        radius: Fx,
    },
    /// A cone area that opens straight ahead.
    Cone {
        /// The cone's tip.
        origin: Vec3,
        /// How far the cone reaches.
        radius: Fx,
        /// The cone's full angle.
        degrees: Fx,
    },
}

/// A keyframe on a hitbox's path. The shape is shifted, then tilted, then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    /// An offset, as (forward, up, right).
    pub shift: Vec3,
    /// Degrees upward, about the chest.
    pub tilt: Fx,
    /// Degrees to the left, about the fighter's axis.
    pub turn: Fx,
}

/// A hitbox in the world at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Volume {
    /// A sphere or a capsule that hits by overlap.
    Capsule(Capsule),
    /// A box that hits by overlap.
    Box(Cuboid),
    /// A swept blade, from hilt to tip.
    Blade(Capsule),
    /// A ray, from its origin to its end.
    Ray(Capsule),
    /// A sphere or a cone area.
    Area(Area),
}

impl Hitbox {
    /// The active frames of `owner` in which the hitbox exists.
    pub fn frames_in(&self, owner: &Move) -> FrameRange {
        self.frames.unwrap_or(FrameRange(0, owner.active.saturating_sub(1)))
    }

    /// The hitbox's pose on an active frame, which may be fractional. Outside its own frames it
    /// rests at the nearer end of its path.
    pub fn pose(&self, owner: &Move, active_frame: Fx) -> Pose {
        let FrameRange(first, last) = self.frames_in(owner);
        let legs = self.path.len().saturating_sub(1);
        if legs == 0 || first == last {
            return self.path.first().copied().unwrap_or_default();
        }
        let elapsed = active_frame.clamp(first.into(), last.into()) - first.into();
        let progress = elapsed.scale(Fx::int(legs as i32), (last - first).into());
        let leg = progress.to_num::<usize>().min(legs - 1);
        let from = self.path[leg];
        let to = self.path[leg + 1];
        let share = progress - Fx::int(leg as i32);
        Pose {
            shift: from.shift.lerp(to.shift, share),
            tilt: from.tilt.lerp(to.tilt, share),
            turn: from.turn.lerp(to.turn, share),
        }
    }

    /// Where the hitbox is in `pose`, for a fighter at `feet` who looks along `facing`. A ray has
    /// its full range here, whatever solids are in its way.
    pub fn volume(&self, pose: Pose, body: &Body, feet: Vec3, facing: Vec3) -> Volume {
        let heading = facing.turned(pose.turn);
        let (sin, cos) = (pose.tilt.sin(), pose.tilt.cos());
        let axes = [heading * cos + Vec3::up(sin), Vec3::up(cos) - heading * sin, heading.right()];
        let place = |local: Vec3| {
            let Vec3 { x, y, z } = local + pose.shift - Vec3::up(body.chest);
            body.chest_at(feet) + axes[0] * x + axes[1] * y + axes[2] * z
        };
        let area = |origin, radius, degrees| Area {
            origin: place(origin),
            forward: axes[0],
            radius,
            degrees,
        };
        match self.shape {
            Shape::Sphere { center, radius } => {
                Volume::Capsule(Capsule::sphere(place(center), radius))
            }
            Shape::Capsule { from, to, radius } => {
                Volume::Capsule(Capsule::new(place(from), place(to), radius))
            }
            Shape::Box { center, size } => {
                Volume::Box(Cuboid { center: place(center), axes, size })
            }
            Shape::Sweep { hilt, tip, radius } => {
                Volume::Blade(Capsule::new(place(hilt), place(tip), radius))
            }
            Shape::Ray { origin, range, radius } => {
                Volume::Ray(Capsule::new(place(origin), place(origin) + axes[0] * range, radius))
            }
            Shape::Blast { origin, radius } => Volume::Area(area(origin, radius, Fx::int(360))),
            Shape::Cone { origin, radius, degrees } => Volume::Area(area(origin, radius, degrees)),
        }
    }

    /// The furthest that a blade's surface gets from the chest, and the most that its path moves
    /// any point in one frame.
    pub(crate) fn arm_and_travel(&self, owner: &Move, body: &Body) -> [Fx; 2] {
        let Shape::Sweep { hilt, tip, radius } = self.shape else { return [Fx::ZERO; 2] };
        let from_chest = |point: Vec3| (point - Vec3::up(body.chest)).length();
        let shift = self.path.iter().map(|pose| pose.shift.length()).max().unwrap_or_default();
        let arm = from_chest(hilt).max(from_chest(tip)) + shift;
        // A degree is a little under 1/57 of a radian.
        let leg_length = |leg: &[Pose]| {
            let degrees = (leg[1].turn - leg[0].turn).abs() + (leg[1].tilt - leg[0].tilt).abs();
            (leg[1].shift - leg[0].shift).length() + arm.scale(degrees, Fx::int(57))
        };
        let longest = self.path.windows(2).map(leg_length).max().unwrap_or_default();
        let FrameRange(first, last) = self.frames_in(owner);
        [
            arm + radius,
            longest.scale(
                Fx::int(self.path.len().saturating_sub(1) as i32),
                (last - first).max(1).into(),
            ),
        ]
    }
}
