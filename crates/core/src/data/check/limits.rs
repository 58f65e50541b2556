//! The range of each number in a content file, as data.
//!
//! Invariant: the checks, and the advice for a value that does not even parse, read this one table.

use core::fmt::{self, Display};

use coyote_mechanics::Fx;

use super::Problem;
use crate::MAX_FIGHTERS;

/// The range of one field. For a point or a size, it is the range of each part.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    /// The names that lead to the field, as many as tell it from other fields of its name.
    parents: &'static [&'static str],
    pub field: &'static str,
    pub min: Fx,
    pub max: Fx,
}

impl Limit {
    /// This limit, narrowed by another field's value.
    pub fn at_least(self, min: Fx) -> Self {
        Self { min: self.min.max(min), ..self }
    }

    /// This limit, narrowed by another field's value.
    pub fn at_most(self, max: impl Number) -> Self {
        let bits = max.bits().min(self.max.bits());
        Self { max: Fx::from_bits(bits as i32), ..self }
    }

    pub fn contains(self, value: impl Number) -> bool {
        (self.min.bits()..=self.max.bits()).contains(&value.bits())
    }
}

impl Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} to {}", self.min, self.max)
    }
}

/// A type that a file's numbers have.
pub(super) trait Number: Copy + Display {
    /// The value in steps of [`Fx`], with room for whole numbers that `Fx` cannot hold.
    fn bits(self) -> i64;
}

impl Number for Fx {
    fn bits(self) -> i64 {
        self.to_bits().into()
    }
}

impl Number for u16 {
    fn bits(self) -> i64 {
        i64::from(self) * Fx::ONE.bits()
    }
}

impl Number for u8 {
    fn bits(self) -> i64 {
        u16::from(self).bits()
    }
}

impl Problem {
    /// The range of the number at `path`, which displays like "0 to 600". The path has the names of
    /// fields and of enum variants from the top of a file, and no indices.
    pub fn range_at(path: &[&str]) -> Option<impl Display + use<>> {
        let (field, parents) = path.split_last()?;
        let fits = |limit: &&Limit| limit.field == *field && parents.ends_with(limit.parents);
        ALL.iter().filter(fits).max_by_key(|limit| limit.parents.len()).copied()
    }
}

/// Defines a constant for each `NAME = parent.field: min, max;`, and `ALL`, the list of them. A
/// bound is a whole number, or a fraction such as `1 / 100`.
macro_rules! limits {
    ($($name:ident = $($path:ident).+ : $min:literal $(/ $under:literal)?, $max:expr;)*) => {
        $(pub(super) const $name: Limit = {
            let (field, parents) = [$(stringify!($path)),+].split_last().unwrap();
            Limit { parents, field, min: Fx::ratio($min, 1 $(* $under)?), max: $max }
        };)*
        const ALL: &[Limit] = &[$($name),*];
    };
}

const fn int(value: i32) -> Fx {
    Fx::int(value)
}

/// No fighter moves faster than a metre a frame.
const FASTEST: Fx = int(60);

limits! {
    // Fighters
    HEALTH = health: 1, int(10_000);
    WEIGHT = weight: 1 / 4, int(10);
    RUN_SPEED = run_speed: 0, FASTEST;
    JUMP_SPEED = jump_speed: 0, FASTEST;
    BODY_RADIUS = body.radius: 1 / 10, int(2);
    BODY_HEIGHT = body.height: 1 / 10, int(8);
    CHEST = body.chest: 1 / 10, int(8);
    HURTBOX_RADIUS = hurtboxes.radius: 1 / 100, int(2);
    HURTBOX_BOTTOM = hurtboxes.bottom: 0, int(6);
    HURTBOX_TOP = hurtboxes.top: 0, int(10);
    DODGE_FRAMES = dodge.frames: 1, int(600);
    AIR_DODGE_FRAMES = air_dodge.frames: 1, int(600);
    DODGE_SPEED = speed: 0, FASTEST;

    // Moves
    STARTUP = startup: 0, int(600);
    ACTIVE = active: 1, int(600);
    RECOVERY = recovery: 0, int(600);
    LUNGE = lunge: -60, FASTEST;
    STEER = steer: 0, int(1);
    SHIELD_CENTER = shield.center: -10, int(10);
    SHIELD_RADIUS = shield.radius: 1 / 100, int(2);
    SHIELD_HEIGHT = shield.height: 1 / 100, int(10);
    HOLD_FRAMES = hold.frames: 1, int(120);
    BREAK_FRAMES = hold.break_frames: 0, int(120);
    VOLLEY_FRAME = volley.frame: 0, int(599);
    VOLLEY_TURN = volley.turn: -180, int(180);
    SUMMON_AT = summon.at: -10, int(10);
    SUMMON_FRAMES = summon.frames: 1, int(1800);
    ARMOUR_DAMAGE = Armour.damage: 1, int(10_000);
    MOTION_FORWARD = Motion.forward: -60, FASTEST;
    MOTION_UP = Motion.up: -60, FASTEST;
    MOTION_RIGHT = Motion.right: -60, FASTEST;

    // Hits
    DAMAGE = hit.damage: 0, int(10_000);
    STUN = hit.stun: 0, int(600);
    HITSTOP = hit.hitstop: 0, int(60);
    KNOCKBACK = hit.knockback: -60, FASTEST;
    LIFT = hit.lift: -60, FASTEST;
    TARGETS = hit.targets: 1, int(MAX_FIGHTERS as i32 - 1);
    REHIT_FRAMES = hit.rehit_frames: 1, int(600);

    // Hitboxes
    POSE_SHIFT = path.shift: -10, int(10);
    POSE_TILT = path.tilt: -360, int(360);
    POSE_TURN = path.turn: -1440, int(1440);
    SPHERE_CENTER = Sphere.center: -10, int(10);
    SPHERE_RADIUS = Sphere.radius: 1 / 100, int(10);
    CAPSULE_FROM = Capsule.from: -10, int(10);
    CAPSULE_TO = Capsule.to: -10, int(10);
    CAPSULE_RADIUS = Capsule.radius: 1 / 100, int(10);
    BOX_CENTER = shape.Box.center: -10, int(10);
    BOX_SIZE = shape.Box.size: 1 / 100, int(20);
    SWEEP_HILT = Sweep.hilt: -5, int(5);
    SWEEP_TIP = Sweep.tip: -5, int(5);
    SWEEP_RADIUS = Sweep.radius: 1 / 100, int(10);
    ORIGIN = origin: -10, int(10);
    RAY_RANGE = Ray.range: 1 / 100, int(50);
    RAY_RADIUS = Ray.radius: 0, int(10);
    BLAST_RADIUS = Blast.radius: 1 / 100, int(50);
    CONE_RADIUS = Cone.radius: 1 / 100, int(50);
    CONE_DEGREES = Cone.degrees: 1, int(360);

    // Projectiles
    PROJECTILE_FROM = projectile.from: -10, int(10);
    PROJECTILE_VELOCITY = projectile.velocity: -200, int(200);
    PROJECTILE_GRAVITY = projectile.gravity: 0, int(200);
    PROJECTILE_RADIUS = projectile.radius: 1 / 100, int(10);
    PROJECTILE_FRAMES = projectile.frames: 1, int(600);
    ZONE_RADIUS = zone.radius: 1 / 100, int(50);
    ZONE_FRAMES = zone.frames: 1, int(600);

    // Items
    HEAL = heal: 0, int(10_000);
    USES = weapon.uses: 1, int(99);

    // Arenas
    BOUNDS_MIN = bounds.min: -500, int(500);
    BOUNDS_MAX = bounds.max: -500, int(500);
    FACING = facing: -500, int(500);
    SOLID_CENTER = center: -500, int(500);
    SOLID_DEGREES = degrees: -360, int(360);
    BLOCK_SIZE = Box.size: 1 / 100, int(1000);
    RAMP_SIZE = Ramp.size: 1 / 100, int(1000);
    CYLINDER_RADIUS = Cylinder.radius: 1 / 100, int(500);
    CYLINDER_HEIGHT = Cylinder.height: 1 / 100, int(1000);
    HILL_RADIUS = hills.radius: 1 / 2, int(20);
    CYCLE_REST = cycle.rest: 0, int(7200);
    // Half a second is longer than anyone takes to see a warning and step aside.
    CYCLE_WARNING = cycle.warning: 30, int(600);
    CYCLE_STRIKE = cycle.strike: 1, int(3600);

    // Platforms
    LEG_WAIT = route.wait: 0, int(3600);
    LEG_TO = route.to: -100, int(100);
    LEG_FRAMES = route.frames: 1, int(3600);
    SPIN_ABOUT = spin.about: -500, int(500);
    CRUMBLE_AFTER = crumble.after: 1, int(3600);
    CRUMBLE_GONE = crumble.gone: 1, int(3600);
    SPRING = spring: 1, FASTEST;

    // Tuning
    COYOTE_FRAMES = jump.coyote_frames: 0, int(60);
    BUFFER_FRAMES = buffer_frames: 0, int(60);
    RELEASE_KEEPS = jump.release_keeps: 0, int(1);
    GRAVITY = movement.gravity: 1, int(200);
    MAX_FALL_SPEED = movement.max_fall_speed: 1, FASTEST;
    GROUND_ACCELERATION = movement.ground_acceleration: 1, int(3600);
    AIR_ACCELERATION = movement.air_acceleration: 0, int(3600);
    STUN_FRICTION = movement.stun_friction: 0, int(3600);
    STUN_DRAG = movement.stun_drag: 0, int(3600);
    MAX_SLOPE = movement.max_slope: 15, int(60);
    STEP_HEIGHT = movement.step_height: 0, int(1);
    GROUND_PROBE = movement.ground_probe: 1 / 100, int(1);
    CEILING_NUDGE = movement.ceiling_nudge: 0, int(1);
    RETREAT = movement.retreat: 1 / 4, int(1);
    LAUNCH_STEER = movement.launch_steer: 0, int(60);
    AIM_ASSIST = combat.aim_assist_degrees: 0, int(180);
    MAX_KNOCKBACK = combat.max_knockback: 0, FASTEST;
    DAMAGE_FALLOFF = combat.damage_falloff: 0, int(1);
    MIN_DAMAGE = combat.min_damage: 0, int(1);
    // With no fall-off in stun, a combo could be endless.
    STUN_FALLOFF = combat.stun_falloff: 1 / 100, int(1);
    GUARD_METER = guard.meter: 1, int(10_000);
    GUARD_REGAIN = guard.regain: 0, int(10_000);
    GUARD_STUN = guard.stun: 0, int(600);
    GUARD_PUSH = guard.push: 0, FASTEST;
    BREAK_STUN = guard.break_stun: 0, int(600);
    PARRY_FRAMES = guard.parry_frames: 0, int(60);
    PARRY_LOCK = guard.parry_lock: 0, int(600);
    STAGGER = guard.stagger: 0, int(600);
    REPEAT_FRAMES = repeats.frames: 1, int(3600);
    MOVE_LOSS = repeats.move_loss: 0, Fx::ratio(1, 4);
    MOVE_LAG = repeats.move_lag: 0, int(30);
    DODGE_LOSS = repeats.dodge_loss: 0, int(30);
    DODGE_LAG = repeats.dodge_lag: 0, int(30);

    // Match options
    ROUNDS_TO_WIN = options.rounds_to_win: 1, int(99);
    ROUND_FRAMES = options.round_frames: 1, int(30_000);
    COUNTDOWN_FRAMES = options.countdown_frames: 1, int(600);
    PAUSE_FRAMES = options.pause_frames: 1, int(600);
    CREDIT_FRAMES = options.credit_frames: 0, int(3600);
}
