//! A projectile in flight, the zone that it left, or a summon.

use bytemuck::{Pod, Zeroable};

use crate::data::{Fighter, MoveId, Projectile, Summon};
use coyote_mechanics::Vec3;

/// How many projectiles, zones and summons a fighter with a volley or a summon can have.
pub(crate) const MAX_SHOTS: usize = 6;
/// How many projectiles and zones any other fighter can have.
pub(crate) const BASIC_SHOTS: usize = 4;
/// `Shot::phase` packs the phase into this many low bits, and the repeat count above them.
const REPEATS_SHIFT: u8 = 4;

/// A slot of a fighter's projectile pool. All zeroes is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shot {
    pub position: Vec3,
    /// In metres a second. A summon keeps its facing here.
    pub velocity: Vec3,
    /// The number that keys the shot's gates.
    pub attack_id: u16,
    /// The frames since the shot was launched.
    pub age: u16,
    /// The frames since the shot became a zone. For a summon, the frame of its move.
    pub phase_age: u16,
    phase: u8,
    move_id: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShotPhase {
    Flying = 1,
    /// The projectile met a solid on this frame. It can still hit on the way there, and ends on the
    /// next.
    Stopped,
    Zone,
    /// A summon. `position` is its chest, and `move_id` is the move that summoned it.
    Summon,
}

impl Shot {
    pub fn new(
        phase: ShotPhase,
        move_id: MoveId,
        repeats: u8,
        position: Vec3,
        velocity: Vec3,
    ) -> Self {
        Self {
            position,
            velocity,
            move_id: move_id.0,
            phase: phase as u8 | repeats << REPEATS_SHIFT,
            ..Self::default()
        }
    }

    pub fn phase(&self) -> Option<ShotPhase> {
        match self.phase % (1 << REPEATS_SHIFT) {
            1 => Some(ShotPhase::Flying),
            2 => Some(ShotPhase::Stopped),
            3 => Some(ShotPhase::Zone),
            4 => Some(ShotPhase::Summon),
            _ => None,
        }
    }

    /// The way that a summon faces. It never moves, so `velocity` holds this.
    pub fn summon_facing(&self) -> Vec3 {
        self.velocity
    }

    pub fn turn_summon(&mut self, facing: Vec3) {
        self.velocity = facing;
    }

    pub fn enter(&mut self, phase: ShotPhase) {
        self.phase = phase as u8 | self.repeats() << REPEATS_SHIFT;
    }

    pub fn move_id(&self) -> MoveId {
        MoveId(self.move_id)
    }

    /// The repeats that counted against the move that made the shot.
    pub fn repeats(&self) -> u8 {
        self.phase >> REPEATS_SHIFT
    }

    /// The shot's phase and data, if it is a projectile or a zone.
    pub fn projectile<'a>(&self, owner: &'a Fighter) -> Option<(ShotPhase, &'a Projectile)> {
        Some((
            self.phase().filter(|phase| *phase != ShotPhase::Summon)?,
            owner[self.move_id()].projectile.as_ref()?,
        ))
    }

    /// The shot's data and the move that it performs, if it is a summon.
    pub fn summon<'a>(&self, owner: &'a Fighter) -> Option<(&'a Summon, MoveId)> {
        if self.phase() != Some(ShotPhase::Summon) {
            return None;
        }
        let summon = owner[self.move_id()].summon.as_ref()?;
        Some((summon, owner.find_move(&summon.does)?))
    }
}
