//! The feel values that every fighter shares.

use serde::{Deserialize, Serialize};

use coyote_mechanics::{Fx, JumpWindows};

/// The shared tuning, as in `assets/tuning.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// The format's version: [`FORMAT`](super::FORMAT).
    pub format: u32,
    /// Jump forgiveness.
    pub jump: Jump,
    /// Running, falling and terrain.
    pub movement: Movement,
    /// Attacks and combos.
    pub combat: Combat,
    /// Guards and parries.
    pub guard: Guard,
    /// What makes a repeated move or dodge worse, if anything does.
    #[serde(default)]
    pub repeats: Option<Repeats>,
}

/// What a move or a dodge loses for each of its last four uses that is still remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeats {
    /// How long a use is remembered.
    pub frames: u16,
    /// The share of its damage and stun that a move loses.
    pub move_loss: Fx,
    /// The frames that a move's recovery gains.
    pub move_lag: u8,
    /// The frames of invulnerability and travel that a dodge loses.
    pub dodge_loss: u8,
    /// The frames that a dodge gains at its end.
    pub dodge_lag: u8,
}

/// Jump forgiveness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    /// How long after leaving the ground a jump still works.
    pub coyote_frames: Fx,
    /// How long a press waits for a jump to become possible.
    pub buffer_frames: Fx,
    /// Whether a buffered press counts even if the button has been let go.
    #[serde(default)]
    pub released_press_counts: bool,
    /// If set, letting go of Jump on the way up keeps only this share of the upward speed.
    #[serde(default)]
    pub release_keeps: Option<Fx>,
}

impl Jump {
    /// The two windows, for a [`JumpAssist`](coyote_mechanics::JumpAssist).
    pub fn windows(&self) -> JumpWindows {
        JumpWindows::new(self.coyote_frames, self.buffer_frames)
    }
}

/// Running, falling and terrain. Accelerations are metres a second, each second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    /// The downward acceleration.
    pub gravity: Fx,
    /// The fastest fall.
    pub max_fall_speed: Fx,
    /// How quickly the stick changes speed on the ground.
    pub ground_acceleration: Fx,
    /// How quickly the stick changes speed in the air.
    pub air_acceleration: Fx,
    /// How quickly a stunned fighter slows on the ground.
    pub stun_friction: Fx,
    /// How quickly a stunned fighter slows in the air.
    pub stun_drag: Fx,
    /// The steepest slope that is ground rather than wall.
    pub max_slope: Fx,
    /// The highest step that is walked, up or down.
    pub step_height: Fx,
    /// How far below its feet a falling fighter finds the ground.
    pub ground_probe: Fx,
    /// A head that overlaps a ceiling's edge by at most this is nudged past it.
    pub ceiling_nudge: Fx,
    /// If set, nobody steers away from the nearest foe faster than this share of that foe's run
    /// speed.
    #[serde(default)]
    pub retreat: Option<Fx>,
    /// How quickly the stick changes the speed of a fighter who is stunned by a hit and in the
    /// air.
    #[serde(default)]
    pub launch_steer: Fx,
}

/// Attacks and combos.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    /// How long an attack or dodge press waits for the fighter to be free.
    pub buffer_frames: Fx,
    /// The most that aim assist turns an attack.
    pub aim_assist_degrees: Fx,
    /// The cap on the knockbacks of one frame, added up.
    pub max_knockback: Fx,
    /// The share of its damage that a hit loses for each earlier hit of the combo.
    pub damage_falloff: Fx,
    /// The share of its damage that a hit always keeps.
    pub min_damage: Fx,
    /// The share of its stun that a hit loses for each earlier hit of the combo.
    pub stun_falloff: Fx,
}

/// Guards and parries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    /// The damage that a full guard meter absorbs.
    pub meter: Fx,
    /// How much of the meter comes back each second, while not guarding.
    pub regain: Fx,
    /// The stun of a guarded hit.
    pub stun: u16,
    /// The speed at which a guarded hit pushes a fighter of weight 1 back.
    pub push: Fx,
    /// The stun of a broken guard.
    pub break_stun: u16,
    /// How many frames of a fresh Guard press parry.
    pub parry_frames: u16,
    /// How long after a parry that met nothing another may be tried.
    pub parry_lock: u16,
    /// The stun of a parried melee attacker.
    pub stagger: u16,
}

impl Guard {
    /// The age of a Guard press on the last frame that parries.
    pub(crate) fn parry_window(&self) -> Fx {
        Fx::from(self.parry_frames) - Fx::ONE
    }
}

impl Movement {
    /// What one frame of gravity makes of an upward `speed`.
    pub fn after_gravity(&self, speed: Fx) -> Fx {
        (speed - self.gravity.per_frame()).max(-self.max_fall_speed)
    }
}
