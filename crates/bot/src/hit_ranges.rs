//! Where and when a move hits, read from its data, so that bots can use moves that they have never
//! seen. Each hitbox is flattened to a rectangle of distance and height.

use coyote_core::data::{Fighter, HitData, Hitbox, Move, Projectile, Volume};
use coyote_mechanics::{Fx, Vec3};

use crate::{ballistic_height, float, seconds};

/// The size of a typical fighter.
const TARGET_RADIUS: f32 = 0.35;
const TARGET_HEIGHT: f32 = 1.8;
/// How far a hitbox must overlap a target's head or feet to count.
const HEIGHT_MARGIN: f32 = 0.1;
/// How far inside an area's rim a target must be to count.
const AREA_MARGIN: f32 = 0.15;
/// The share of an area's radius that it covers up and down.
const AREA_HEIGHT_SHARE: f32 = 0.7;
/// The reach straight ahead of a swing that is still off to one side.
const SIDE_SWING_REACH: f32 = 1.0;
/// A long hitbox or projectile is sampled on at most this many of its frames.
const MAX_SAMPLES: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitKind {
    /// Stopped by a guard.
    Mid,
    /// Goes under a guard, and misses anyone in the air.
    Low,
    Grab,
}

impl HitKind {
    pub fn of(hit: &HitData) -> Self {
        if hit.low { Self::Low } else { Self::Mid }
    }
}

/// Where a target's feet must be for a move to hit it on one frame, measured from where the
/// attacker began the move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HitRange {
    pub frame: i32,
    pub near: f32,
    pub far: f32,
    pub bottom: f32,
    pub top: f32,
    pub kind: HitKind,
    /// The damage of this hit alone, which is what armour is measured against.
    pub damage: u16,
    /// Whether a sidestep avoids the hit.
    pub is_narrow: bool,
    /// Whether the hit is a projectile or a ray, whose attacker is safe from a parry.
    pub is_ranged: bool,
}

impl HitRange {
    fn new(hit: &HitData, frame: u16, [near, far, bottom, top]: [f32; 4]) -> Self {
        Self {
            frame: frame.into(),
            near,
            far,
            bottom,
            top,
            kind: HitKind::of(hit),
            damage: hit.damage,
            is_narrow: false,
            is_ranged: false,
        }
    }

    /// Whether a target is hit that is `distance` ahead of the attacker and `height` above it.
    pub fn contains(&self, distance: f32, height: f32) -> bool {
        (self.near..=self.far).contains(&distance) && (self.bottom..=self.top).contains(&height)
    }
}

/// How far a move's own motion has carried its fighter.
#[derive(Clone, Copy, Default)]
pub(crate) struct Displacement {
    pub ahead: f32,
    pub up: f32,
}

/// The attacker's displacement after each frame of `attack`.
pub(crate) fn root_motion(attack: &Move, gravity: f32) -> Vec<Displacement> {
    let mut moved = Displacement::default();
    // Gravity applies only once the move has set a vertical speed.
    let mut upward_speed: Option<f32> = None;
    let advance = |frame| {
        let [forward, upward, _] = attack.motion_on(frame);
        let lunge = attack.active_frame(frame).map(|_| attack.lunge);
        upward_speed = upward.map(float).or(upward_speed.map(|speed| speed - gravity * seconds(1)));
        moved.ahead += float(forward.or(lunge).unwrap_or_default()) * seconds(1);
        moved.up += upward_speed.unwrap_or_default() * seconds(1);
        moved
    };
    (0..attack.duration()).map(advance).collect()
}

/// Every hit range of `attack`, earliest first, given its root `motion`.
pub(crate) fn of_move(attack: &Move, data: &Fighter, motion: &[Displacement]) -> Vec<HitRange> {
    let mut ranges = Vec::new();
    for group in &attack.hits {
        for hitbox in &group.hitboxes {
            let frames = hitbox.frames_in(attack);
            let step = (frames.1 - frames.0) / MAX_SAMPLES + 1;
            for active in (frames.0..=frames.1).step_by(step.into()) {
                let mut range = of_hitbox(hitbox, attack, active, data, &group.hit);
                let moved = motion[usize::from(attack.startup + active)];
                // A lunge cannot pass through its target, so whoever was on the way is still ahead.
                range.near += moved.ahead.min(0.0);
                range.far += moved.ahead;
                // A dive that meets the ground goes on along it.
                range.bottom += moved.up;
                range.top += moved.up.max(0.0);
                if group.hold.is_some() {
                    range.kind = HitKind::Grab;
                }
                ranges.push(range);
            }
        }
    }
    if let (Some(shot), Some(launch)) = (&attack.projectile, attack.launches().first()) {
        let frame = attack.startup + launch.frame;
        let is_narrow = attack.launches().len() == 1;
        ranges.extend(of_projectile(shot, frame, motion[usize::from(frame)], is_narrow));
    }
    ranges.sort_by_key(|range| range.frame);
    ranges
}

/// The near, far, bottom and top of the range of a capsule.
fn capsule_bounds(from: Vec3, to: Vec3, radius: Fx) -> [f32; 4] {
    let radius = float(radius);
    [
        float(from.x.min(to.x)) - radius - TARGET_RADIUS,
        float(from.x.max(to.x)) + radius + TARGET_RADIUS,
        float(from.y.min(to.y)) - radius - TARGET_HEIGHT + HEIGHT_MARGIN,
        float(from.y.max(to.y)) + radius - HEIGHT_MARGIN,
    ]
}

/// The range of `hitbox` on one `active` frame, for an attacker that has not moved.
fn of_hitbox(
    hitbox: &Hitbox,
    attack: &Move,
    active: u16,
    data: &Fighter,
    hit: &HitData,
) -> HitRange {
    let range = |bounds| HitRange::new(hit, attack.startup + active, bounds);
    let pose = hitbox.pose(attack, active.into());
    match hitbox.volume(pose, &data.body, Vec3::ZERO, Vec3::X) {
        Volume::Capsule(shape) | Volume::Blade(shape) => {
            let mut range = range(capsule_bounds(shape.from, shape.to, shape.radius));
            let is_aside = shape.from.z.abs().max(shape.to.z.abs()) > shape.radius + Fx::ONE;
            if is_aside && pose.turn != Fx::ZERO {
                range.far = range.far.min(SIDE_SWING_REACH);
            }
            range
        }
        Volume::Ray(ray) => {
            let range = range(capsule_bounds(ray.from, ray.to, ray.radius));
            HitRange { is_narrow: true, is_ranged: true, ..range }
        }
        Volume::Box(block) => {
            let half = block.size * Fx::HALF;
            range(capsule_bounds(block.center - half, block.center + half, Fx::ZERO))
        }
        Volume::Area(area) => {
            let radius = float(area.radius);
            let far = float(area.origin.x) + radius - AREA_MARGIN;
            let middle = float(area.origin.y) - TARGET_HEIGHT / 2.0;
            let height = radius * (float(area.degrees) / 180.0).min(1.0) * AREA_HEIGHT_SHARE;
            range([0.0, far, middle - height, middle + height])
        }
    }
}

/// The ranges along the flight of `shot`. Each starts where the one before it was sampled.
fn of_projectile(
    shot: &Projectile,
    launch_frame: u16,
    moved: Displacement,
    is_narrow: bool,
) -> impl Iterator<Item = HitRange> {
    let step = shot.frames / MAX_SAMPLES + 1;
    let radius = float(shot.radius);
    let ahead_at = move |age: u16| {
        moved.ahead + float(shot.from.x) + float(shot.velocity.x) * seconds(age.into())
    };
    (0..shot.frames).step_by(step.into()).map(move |age| {
        let gained = ballistic_height(float(shot.velocity.y), float(shot.gravity), age.into());
        let height = moved.up + (float(shot.from.y) + gained);
        let bounds = [
            if age == 0 { 0.0 } else { ahead_at(age - step) },
            ahead_at(age) + radius + TARGET_RADIUS,
            height - radius - TARGET_HEIGHT + HEIGHT_MARGIN,
            height + radius - HEIGHT_MARGIN,
        ];
        let range = HitRange::new(&shot.hit, launch_frame + age, bounds);
        HitRange { is_narrow, is_ranged: true, ..range }
    })
}
