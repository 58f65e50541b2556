//! Whether one hitbox reaches one hurtbox, and if not, by how much it fails.
//!
//! Invariant: a hit needs a clear line from the attacker's chest to the hit's origin, and from
//! there to the hurtbox's axis. That axis is inside the target's body, so no wall is thin enough
//! to be reached through.

use crate::data::{Body, Fighter, Hitbox, Move, MoveId, Volume};
use crate::state::Shot;
use crate::{Events, FighterState, Probe, ProbeShape, Reason, Seat};
use coyote_mechanics::geometry::{Area, Capsule, Gap, Outside, closest_pass, first_touch};
use coyote_mechanics::{Collision, Verdict};
use coyote_mechanics::{Fx, Touch, Vec3};

/// How many slices a swing's path through one frame is reported in.
const SWEEP_SLICES: i32 = 8;
/// More than rounding can add to the reach of the largest hitbox.
const ROUNDING: Fx = Fx::ratio(1, 20);

/// Where a fighter or a summon stands, and how far into its move it is.
#[derive(Clone, Copy)]
pub(crate) struct AttackerPose {
    pub feet: Vec3,
    pub facing: Vec3,
    pub frame: u16,
}

impl AttackerPose {
    pub fn of(fighter: &FighterState) -> Self {
        Self { feet: fighter.position(), facing: fighter.facing, frame: fighter.action_frame }
    }

    /// The pose of a summon whose owner has this `body`.
    pub fn of_summon(summon: &Shot, body: &Body) -> Self {
        Self {
            feet: summon.position - Vec3::up(body.chest),
            facing: summon.summon_facing(),
            frame: summon.phase_age,
        }
    }
}

/// Casts rays at the arena for one attack, and reports each test as a [`Probe`].
pub(super) struct AttackQuery<'a> {
    pub actor: Seat,
    pub move_id: MoveId,
    pub colliders: &'a dyn Collision,
    pub events: &'a mut Events,
}

impl AttackQuery<'_> {
    fn report(&mut self, shape: ProbeShape) {
        self.events.probe(Probe { actor: self.actor, move_id: Some(self.move_id), shape });
    }

    fn wall_between(&mut self, from: Vec3, to: Vec3) -> Option<Reason> {
        if from == to {
            return None;
        }
        let blocked = self.colliders.ray(from, to);
        self.report(ProbeShape::Sight { from, to, blocked });
        blocked.map(occluded_by)
    }
}

fn occluded_by(touch: Touch) -> Reason {
    Reason::Verdict(Verdict::Occluded { solid: touch.solid })
}

/// A hitbox, a projectile or a zone on this frame.
pub(super) struct ActiveHitbox<'a> {
    shape: HitShape<'a>,
    /// Where knockback and lines of sight start.
    pub origin: Vec3,
    /// Whether walls stop the hit.
    stopped_by_walls: bool,
    /// Set if a wall stands between the attacker's chest and the origin.
    walled_off: Option<Reason>,
}

enum HitShape<'a> {
    /// A shape that is tested only where it is now.
    Fixed(Volume),
    /// A ray, whole and as far as the first solid.
    Ray {
        whole: Capsule,
        clipped: Capsule,
        blocker: Option<Touch>,
    },
    Swing(Swing<'a>),
    /// A ball's path through this frame.
    Flight(Capsule),
    Zone(Area),
}

/// A blade on its way from last frame's pose to this frame's.
struct Swing<'a> {
    hitbox: &'a Hitbox,
    attack: &'a Move,
    body: &'a Body,
    active_frame: Fx,
    /// How far from the chest the blade's surface gets.
    arm: Fx,
    /// The most that the blade's path moves it in one frame.
    travel: Fx,
    /// The attacker's feet before and after this frame.
    feet: [Vec3; 2],
    facing: Vec3,
}

/// A hurtbox, with its motion through this frame.
#[derive(Clone, Copy)]
pub(super) struct MovingHurtbox {
    pub capsule: Capsule,
    /// How far the hurtbox has moved in this frame.
    pub moved: Vec3,
}

/// Where a hitbox of a move in progress is now. A ray ends at the first solid.
pub(crate) fn hitbox_volume(
    pose: AttackerPose,
    data: &Fighter,
    attack: &Move,
    hitbox: &Hitbox,
    colliders: &dyn Collision,
) -> Volume {
    match unclipped_volume(pose, data, attack, hitbox) {
        Volume::Ray(whole) if !hitbox.through_walls => Volume::Ray(clip_ray(whole, colliders).0),
        volume => volume,
    }
}

fn unclipped_volume(pose: AttackerPose, data: &Fighter, attack: &Move, hitbox: &Hitbox) -> Volume {
    let path_pose = hitbox.pose(attack, Fx::from(pose.frame) - attack.startup.into());
    hitbox.volume(path_pose, &data.body, pose.feet, pose.facing)
}

fn clip_ray(ray: Capsule, colliders: &dyn Collision) -> (Capsule, Option<Touch>) {
    match colliders.ray(ray.from, ray.to) {
        Some(touch) => (Capsule { to: touch.point, ..ray }, Some(touch)),
        None => (ray, None),
    }
}

impl<'a> ActiveHitbox<'a> {
    /// A hitbox of a move in progress, by someone who started the frame at `started_at`.
    pub fn of_move(
        pose: AttackerPose,
        started_at: Vec3,
        data: &'a Fighter,
        attack: &'a Move,
        hitbox: &'a Hitbox,
        query: &mut AttackQuery,
    ) -> Self {
        let chest = data.body.chest_at(pose.feet);
        let active_frame = pose.frame - attack.startup;
        let stopped_by_walls = !hitbox.through_walls;
        let (shape, origin) = match unclipped_volume(pose, data, attack, hitbox) {
            // On its first frame a blade has no earlier pose to come from.
            Volume::Blade(_) if active_frame > hitbox.frames_in(attack).0 => {
                let [arm, travel] = hitbox.arm_and_travel(attack, &data.body);
                let swing = Swing {
                    hitbox,
                    attack,
                    body: &data.body,
                    active_frame: active_frame.into(),
                    arm,
                    travel,
                    feet: [started_at, pose.feet],
                    facing: pose.facing,
                };
                (HitShape::Swing(swing), chest)
            }
            Volume::Ray(whole) => {
                let (clipped, blocker) =
                    if stopped_by_walls { clip_ray(whole, query.colliders) } else { (whole, None) };
                (HitShape::Ray { whole, clipped, blocker }, whole.from)
            }
            volume @ Volume::Area(area) => (HitShape::Fixed(volume), area.origin),
            volume => (HitShape::Fixed(volume), chest),
        };
        let walled_off = if stopped_by_walls { query.wall_between(chest, origin) } else { None };
        Self { shape, origin, stopped_by_walls, walled_off }
    }

    pub fn flight(path: Capsule) -> Self {
        Self {
            shape: HitShape::Flight(path),
            origin: path.from,
            stopped_by_walls: true,
            walled_off: None,
        }
    }

    pub fn zone(origin: Vec3, radius: Fx) -> Self {
        let area = Area { origin, forward: Vec3::X, radius, degrees: Fx::int(360) };
        Self { shape: HitShape::Zone(area), origin, stopped_by_walls: true, walled_off: None }
    }

    /// Whether this is a ray, whose attacker neither shares the hitstop nor is staggered by a
    /// parry.
    pub fn is_ray(&self) -> bool {
        matches!(self.shape, HitShape::Ray { .. })
    }

    /// Reports the shape that [`test`](Self::test) uses, if probes are collected.
    pub fn report(&self, query: &mut AttackQuery) {
        if !query.events.is_probing() {
            return;
        }
        match &self.shape {
            HitShape::Fixed(volume) => query.report(ProbeShape::Volume(*volume)),
            HitShape::Ray { whole, blocker, .. } => {
                query.report(ProbeShape::Ray { whole: *whole, blocked: *blocker })
            }
            HitShape::Flight(path) => query.report(ProbeShape::Flight(*path)),
            HitShape::Zone(area) => query.report(ProbeShape::Zone(*area)),
            HitShape::Swing(swing) => {
                let blade = |slice| swing.blade_at(swing.feet, Fx::ratio(slice, SWEEP_SLICES));
                for slice in 0..SWEEP_SLICES {
                    query.report(ProbeShape::Sweep { from: blade(slice), to: blade(slice + 1) });
                }
            }
        }
    }

    /// A quick rejection: true for most hurtboxes that the hitbox misses, and for none that it
    /// touches.
    pub fn is_far_from(&self, MovingHurtbox { capsule, moved }: MovingHurtbox) -> bool {
        let extent = match &self.shape {
            HitShape::Fixed(Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape)) => {
                *shape
            }
            HitShape::Fixed(Volume::Box(shape)) => {
                let Vec3 { x, y, z } = shape.size.map(Fx::abs);
                Capsule::sphere(shape.center, (x + y + z) * Fx::HALF)
            }
            HitShape::Fixed(Volume::Area(area)) | HitShape::Zone(area) => {
                Capsule::sphere(area.origin, area.radius)
            }
            HitShape::Ray { clipped, .. } => *clipped,
            HitShape::Flight(path) => Capsule { from: path.from + moved, ..*path },
            HitShape::Swing(Swing { body, feet, arm, .. }) => {
                Capsule::new(body.chest_at(feet[0] + moved), body.chest_at(feet[1]), *arm)
            }
        };
        let room = extent.radius + capsule.radius + ROUNDING;
        let is_apart = |axis: fn(Vec3) -> Fx| {
            let (a, b) = (axis(extent.from), axis(extent.to));
            let (c, d) = (axis(capsule.from), axis(capsule.to));
            (a.min(b) - c.max(d)).max(c.min(d) - a.max(b)) > room
        };
        is_apart(|point| point.x) || is_apart(|point| point.z) || is_apart(|point| point.y)
    }

    /// The point at which the hitbox touches `target`, or why it misses. A margin that is costly to
    /// find is exact only while explaining.
    pub fn test(&self, target: MovingHurtbox, query: &mut AttackQuery) -> Result<Vec3, Reason> {
        let point = self.touch(target, query.events.is_explaining())?;
        self.walled_off.or_else(|| self.wall_before(point, query)).map_or(Ok(point), Err)
    }

    /// The wall between the hit's origin and `point`, if walls stop this hit.
    pub fn wall_before(&self, point: Vec3, query: &mut AttackQuery) -> Option<Reason> {
        if self.stopped_by_walls { query.wall_between(self.origin, point) } else { None }
    }

    fn touch(&self, target: MovingHurtbox, explaining: bool) -> Result<Vec3, Reason> {
        let hurtbox = &target.capsule;
        let judge = |gap: Gap| {
            if gap.touches() {
                Ok(gap.point)
            } else {
                Err(Reason::Verdict(Verdict::OutOfRange { metres: gap.distance }))
            }
        };
        match &self.shape {
            HitShape::Fixed(Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape)) => {
                judge(shape.gap_to(hurtbox))
            }
            HitShape::Fixed(Volume::Box(shape)) => judge(shape.gap_to(hurtbox)),
            HitShape::Fixed(Volume::Area(area)) | HitShape::Zone(area) => match area
                .contains(hurtbox.center())
            {
                Ok(()) => Ok(hurtbox.center()),
                Err(Outside::Range(metres)) => Err(Reason::Verdict(Verdict::OutOfRange { metres })),
                Err(_) => {
                    let degrees =
                        if explaining { area.degrees_outside(hurtbox.center()) } else { Fx::ZERO };
                    Err(Reason::Verdict(Verdict::OutsideCone { degrees }))
                }
            },
            HitShape::Ray { whole, clipped, blocker } => {
                judge(clipped.gap_to(hurtbox)).or_else(|short| {
                    judge(whole.gap_to(hurtbox))?;
                    Err(blocker.map_or(short, occluded_by))
                })
            }
            // Shifting the path's start by the target's motion lets the target count as still.
            HitShape::Flight(path) => {
                judge(Capsule { from: path.from + target.moved, ..*path }.gap_to(hurtbox))
            }
            HitShape::Swing(swing) => swing.touch(target, explaining),
        }
    }
}

impl Swing<'_> {
    /// The blade at `time`, from 0 to 1, of a frame in which its bearer moves between `feet`.
    fn blade_at(&self, feet: [Vec3; 2], time: Fx) -> Capsule {
        let pose = self.hitbox.pose(self.attack, self.active_frame - Fx::ONE + time);
        match self.hitbox.volume(pose, self.body, feet[0].lerp(feet[1], time), self.facing) {
            Volume::Blade(blade) => blade,
            _ => unreachable!("only a blade is swung"),
        }
    }

    fn touch(&self, target: MovingHurtbox, explaining: bool) -> Result<Vec3, Reason> {
        // Work as if the target stood still at its new position, and the attacker moved for both.
        let feet = [self.feet[0] + target.moved, self.feet[1]];
        let gap_at = |time: Fx| self.blade_at(feet, time).gap_to(&target.capsule);
        let max_travel = self.travel + (feet[1] - feet[0]).length();
        let margin = || {
            Reason::Verdict(Verdict::OutOfRange {
                metres: if explaining { closest_pass(gap_at) } else { Fx::ZERO },
            })
        };
        first_touch(max_travel, gap_at).map(|(_, gap)| gap.point).ok_or_else(margin)
    }
}
