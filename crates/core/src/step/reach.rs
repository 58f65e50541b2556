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

/// How many slices a swing's way through one frame is reported in.
const SWEEP_SLICES: i32 = 8;
/// More than rounding can add to the reach of the largest hitbox.
const ROUNDING: Fx = Fx::ratio(1, 20);

/// Where a fighter or a summon stands, and how far into its move it is.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub feet: Vec3,
    pub facing: Vec3,
    pub frame: u16,
}

impl Stance {
    pub fn of(fighter: &FighterState) -> Self {
        Self { feet: fighter.position(), facing: fighter.facing, frame: fighter.action_frame }
    }

    /// That of a summon whose owner has this `body`.
    pub fn of_summon(summon: &Shot, body: &Body) -> Self {
        Self {
            feet: summon.position - Vec3::up(body.chest),
            facing: summon.velocity,
            frame: summon.zone_age,
        }
    }
}

/// Asks the stage on behalf of one attack, and reports what was asked.
pub(super) struct Inquiry<'a> {
    pub actor: Seat,
    pub move_id: MoveId,
    pub colliders: &'a dyn Collision,
    pub events: &'a mut Events,
}

impl Inquiry<'_> {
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
pub(super) struct Threat<'a> {
    form: Form<'a>,
    /// Where knockback and lines of sight start.
    pub origin: Vec3,
    /// Whether walls stop it.
    occluded: bool,
    /// Set if a wall stands between the attacker's chest and the origin.
    walled_off: Option<Reason>,
}

enum Form<'a> {
    Still(Volume),
    /// A ray, whole and as far as the first solid.
    Ray {
        whole: Capsule,
        cut: Capsule,
        by: Option<Touch>,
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
    /// How far from the chest the blade's surface gets, and the most that its path moves it in a
    /// frame.
    arm: Fx,
    travel: Fx,
    feet: [Vec3; 2],
    facing: Vec3,
}

/// A hurtbox as a threat meets it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub capsule: Capsule,
    /// How far it has moved in this frame.
    pub moved: Vec3,
}

/// Where a hitbox of a move in progress is now. A ray ends at the first solid.
pub(crate) fn volume_now(
    stance: Stance,
    data: &Fighter,
    attack: &Move,
    hitbox: &Hitbox,
    colliders: &dyn Collision,
) -> Volume {
    match placed(stance, data, attack, hitbox) {
        Volume::Ray(whole) if !hitbox.through_walls => Volume::Ray(cut_short(whole, colliders).0),
        volume => volume,
    }
}

fn placed(stance: Stance, data: &Fighter, attack: &Move, hitbox: &Hitbox) -> Volume {
    let pose = hitbox.pose(attack, Fx::from(stance.frame) - attack.startup.into());
    hitbox.volume(pose, &data.body, stance.feet, stance.facing)
}

fn cut_short(ray: Capsule, colliders: &dyn Collision) -> (Capsule, Option<Touch>) {
    match colliders.ray(ray.from, ray.to) {
        Some(touch) => (Capsule { to: touch.point, ..ray }, Some(touch)),
        None => (ray, None),
    }
}

impl<'a> Threat<'a> {
    /// A hitbox of a move in progress, by someone who started the frame at `started_at`.
    pub fn of_move(
        stance: Stance,
        started_at: Vec3,
        data: &'a Fighter,
        attack: &'a Move,
        hitbox: &'a Hitbox,
        inquiry: &mut Inquiry,
    ) -> Self {
        let chest = data.body.chest_at(stance.feet);
        let active_frame = stance.frame - attack.startup;
        let occluded = !hitbox.through_walls;
        let (form, origin) = match placed(stance, data, attack, hitbox) {
            // On its first frame a blade has no earlier pose to come from.
            Volume::Blade(_) if active_frame > hitbox.frames_in(attack).0 => {
                let (feet, facing) = ([started_at, stance.feet], stance.facing);
                let (body, active_frame) = (&data.body, active_frame.into());
                let [arm, travel] = hitbox.arm_and_travel(attack, body);
                let swing = Swing { hitbox, attack, body, active_frame, arm, travel, feet, facing };
                (Form::Swing(swing), chest)
            }
            Volume::Ray(whole) => {
                let (cut, by) =
                    if occluded { cut_short(whole, inquiry.colliders) } else { (whole, None) };
                (Form::Ray { whole, cut, by }, whole.from)
            }
            volume @ Volume::Area(area) => (Form::Still(volume), area.origin),
            volume => (Form::Still(volume), chest),
        };
        Self {
            form,
            origin,
            occluded,
            walled_off: occluded.then(|| inquiry.wall_between(chest, origin)).flatten(),
        }
    }

    pub fn flight(path: Capsule) -> Self {
        Self { form: Form::Flight(path), origin: path.from, occluded: true, walled_off: None }
    }

    pub fn zone(origin: Vec3, radius: Fx) -> Self {
        let area = Area { origin, forward: Vec3::X, radius, degrees: Fx::int(360) };
        Self { form: Form::Zone(area), origin, occluded: true, walled_off: None }
    }

    /// Whether the attacker strikes with its own body, and so shares the hitstop and can be
    /// parried.
    pub fn is_melee(&self) -> bool {
        !matches!(self.form, Form::Ray { .. })
    }

    /// Reports the shape that [`reach`](Self::reach) tests, if anyone is asking.
    pub fn report(&self, inquiry: &mut Inquiry) {
        if !inquiry.events.is_probing() {
            return;
        }
        match &self.form {
            Form::Still(volume) => inquiry.report(ProbeShape::Volume(*volume)),
            Form::Ray { whole, by, .. } => {
                inquiry.report(ProbeShape::Ray { whole: *whole, blocked: *by })
            }
            Form::Flight(path) => inquiry.report(ProbeShape::Flight(*path)),
            Form::Zone(area) => inquiry.report(ProbeShape::Zone(*area)),
            Form::Swing(swing) => {
                let blade = |slice| swing.blade_at(swing.feet, Fx::ratio(slice, SWEEP_SLICES));
                for slice in 0..SWEEP_SLICES {
                    inquiry.report(ProbeShape::Sweep { from: blade(slice), to: blade(slice + 1) });
                }
            }
        }
    }

    /// A quick test that is true of most marks that it misses, and of none that it touches.
    pub fn is_far_from(&self, Mark { capsule, moved }: Mark) -> bool {
        let extent = match &self.form {
            Form::Still(Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape)) => {
                *shape
            }
            Form::Still(Volume::Box(shape)) => {
                let Vec3 { x, y, z } = shape.size.map(Fx::abs);
                Capsule::sphere(shape.center, (x + y + z) * Fx::HALF)
            }
            Form::Still(Volume::Area(area)) | Form::Zone(area) => {
                Capsule::sphere(area.origin, area.radius)
            }
            Form::Ray { cut, .. } => *cut,
            Form::Flight(path) => Capsule { from: path.from + moved, ..*path },
            Form::Swing(Swing { body, feet, arm, .. }) => {
                Capsule::new(body.chest_at(feet[0] + moved), body.chest_at(feet[1]), *arm)
            }
        };
        let room = extent.radius + capsule.radius + ROUNDING;
        let is_apart = |axis: fn(Vec3) -> Fx| {
            let (a, b, c, d) =
                (axis(extent.from), axis(extent.to), axis(capsule.from), axis(capsule.to));
            (a.min(b) - c.max(d)).max(c.min(d) - a.max(b)) > room
        };
        is_apart(|point| point.x) || is_apart(|point| point.z) || is_apart(|point| point.y)
    }

    /// The point at which it touches `mark`. Margins that take work are exact only while
    /// explaining.
    pub fn reach(&self, mark: Mark, inquiry: &mut Inquiry) -> Result<Vec3, Reason> {
        let point = self.touch(mark, inquiry.events.is_explaining())?;
        self.walled_off.or_else(|| self.wall_before(point, inquiry)).map_or(Ok(point), Err)
    }

    pub fn wall_before(&self, point: Vec3, inquiry: &mut Inquiry) -> Option<Reason> {
        self.occluded.then(|| inquiry.wall_between(self.origin, point)).flatten()
    }

    fn touch(&self, mark: Mark, explaining: bool) -> Result<Vec3, Reason> {
        let hurtbox = &mark.capsule;
        let judge = |gap: Gap| {
            if gap.touches() {
                Ok(gap.point)
            } else {
                Err(Reason::Verdict(Verdict::OutOfRange { metres: gap.distance }))
            }
        };
        match &self.form {
            Form::Still(Volume::Capsule(shape) | Volume::Blade(shape) | Volume::Ray(shape)) => {
                judge(shape.gap_to(hurtbox))
            }
            Form::Still(Volume::Box(shape)) => judge(shape.gap_to(hurtbox)),
            Form::Still(Volume::Area(area)) | Form::Zone(area) => match area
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
            Form::Ray { whole, cut, by } => judge(cut.gap_to(hurtbox)).or_else(|short| {
                judge(whole.gap_to(hurtbox))?;
                Err(by.map_or(short, occluded_by))
            }),
            // Seen from the target, which stands still there, the ball came from somewhere else.
            Form::Flight(path) => {
                judge(Capsule { from: path.from + mark.moved, ..*path }.gap_to(hurtbox))
            }
            Form::Swing(swing) => swing.touch(mark, explaining),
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

    fn touch(&self, mark: Mark, explaining: bool) -> Result<Vec3, Reason> {
        // Work as if the target stood still at its new place, and the attacker moved for both.
        let feet = [self.feet[0] + mark.moved, self.feet[1]];
        let gap_at = |time: Fx| self.blade_at(feet, time).gap_to(&mark.capsule);
        let reach = self.travel + (feet[1] - feet[0]).length();
        let margin = || {
            Reason::Verdict(Verdict::OutOfRange {
                metres: if explaining { closest_pass(gap_at) } else { Fx::ZERO },
            })
        };
        first_touch(reach, gap_at).map(|(_, gap)| gap.point).ok_or_else(margin)
    }
}
