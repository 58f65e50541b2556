//! A projectile in flight, or the zone that it left.

use bytemuck::{Pod, Zeroable};

use crate::Vec3;
use crate::data::{Fighter, MoveId, Projectile};

/// How many projectiles and zones one fighter can have. One more replaces its oldest.
pub(crate) const MAX_SHOTS: usize = 4;

/// A slot of a fighter's projectile pool. All zeroes is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shot {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The number that keys its gates.
    pub attack: u16,
    /// The frames since it was thrown.
    pub age: u16,
    /// The frames since it became a zone.
    pub zone_age: u16,
    phase: u8,
    with: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShotPhase {
    Flying = 1,
    /// It met a solid on this frame. It can still hit on the way there, and ends on the next.
    Stopped,
    Zone,
}

impl Shot {
    pub fn thrown(attack: u16, with: MoveId, position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, attack, with: with.0, phase: ShotPhase::Flying as u8, ..Self::default() }
    }

    pub fn phase(&self) -> Option<ShotPhase> {
        match self.phase {
            1 => Some(ShotPhase::Flying),
            2 => Some(ShotPhase::Stopped),
            3 => Some(ShotPhase::Zone),
            _ => None,
        }
    }

    pub fn enter(&mut self, phase: ShotPhase) {
        self.phase = phase as u8;
    }

    pub fn with(&self) -> MoveId {
        MoveId(self.with)
    }

    /// Its phase and its data, unless the slot is empty.
    pub fn describe<'a>(&self, owner: &'a Fighter) -> Option<(ShotPhase, &'a Projectile)> {
        Some((self.phase()?, owner[self.with()].projectile.as_ref()?))
    }
}
