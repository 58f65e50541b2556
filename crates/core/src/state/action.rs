//! What a fighter can be doing.

use crate::data::MoveId;

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Out for the round.
    Out,
    /// Standing, running or in the air, and free to act.
    Free,
    /// In this move.
    Attack(MoveId),
    /// Holding Guard, and free to act.
    Guard,
    /// In the dodge that starts on the ground.
    Dodge,
    /// In the dodge that starts in the air.
    AirDodge,
    /// Stunned by a hit.
    Hurt,
    /// Stunned by a guarded hit.
    GuardStun,
    /// Stunned by a parry or a broken guard.
    Stagger,
    /// Caught by a grab.
    Held,
}

impl Action {
    /// Whether the fighter has lost control.
    pub fn is_stunned(self) -> bool {
        matches!(self, Self::Hurt | Self::GuardStun | Self::Stagger | Self::Held)
    }

    /// Whether the fighter can jump, attack or dodge.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Free | Self::Guard)
    }
}
