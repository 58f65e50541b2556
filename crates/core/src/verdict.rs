//! Why something did not work, and by how much.
//!
//! Invariant: a reason is made by the code that took the decision. Nothing re-derives one.

use core::fmt;

use serde::Serialize;

use crate::{Fx, Seat, SolidId};

/// The cause of a [`Miss`](crate::Event::Miss). It displays as a phrase for players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The hitbox did not reach.
    #[non_exhaustive]
    OutOfRange {
        /// The distance that was lacking.
        metres: Fx,
    },
    /// The target was near enough, but to one side.
    #[non_exhaustive]
    OutsideCone {
        /// The angle from the cone's side.
        degrees: Fx,
    },
    /// A solid was in the way.
    #[non_exhaustive]
    Occluded {
        /// Which one.
        solid: SolidId,
    },
    /// A multi-hit attack touched its target again too soon.
    #[non_exhaustive]
    GateClosed {
        /// How long until it may hit again.
        frames: u16,
    },
    /// A single-hit attack touched a fighter that it has already hit.
    AlreadyHit,
    /// The attacker has too many gates in use to remember another hit.
    GatesFull,
    /// The attack has as many targets as it may have.
    #[non_exhaustive]
    TargetTaken {
        /// The last one that it took.
        by: Seat,
    },
    /// The target is on the attacker's side, and friendly fire is off.
    Teammate,
    /// Guard was held, but the attack came from behind.
    GuardFacingAway,
    /// Guard was pressed after the hit.
    #[non_exhaustive]
    ParryLate {
        /// How long after.
        frames: u16,
    },
    /// The parry was over before the hit came.
    #[non_exhaustive]
    ParryEarly {
        /// How long before.
        frames: u16,
    },
    /// Guard was pressed too soon after a parry that met nothing.
    #[non_exhaustive]
    ParryLocked {
        /// How long until another may be tried.
        frames: u16,
    },
    /// Jump was pressed too long after leaving the ground.
    #[non_exhaustive]
    CoyoteExpired {
        /// How long after coyote time.
        frames: u16,
    },
    /// Jump was pressed too long before a jump was possible.
    #[non_exhaustive]
    JumpBufferExpired {
        /// How long before that the buffer ran out.
        frames: u16,
    },
    /// Jump was let go before a jump was possible.
    JumpReleased,
    /// An attack or a dodge was pressed too long before it was possible.
    #[non_exhaustive]
    PressBufferExpired {
        /// How long before that the buffer ran out.
        frames: u16,
    },
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { metres } => write!(out, "out of range by {metres:.2} m"),
            Self::OutsideCone { degrees } => write!(out, "outside the cone by {degrees:.1} degrees"),
            Self::Occluded { solid } => write!(out, "blocked by {solid}"),
            Self::GateClosed { frames } => write!(out, "gate closed for another {}", Frames(frames)),
            Self::AlreadyHit => out.write_str("already hit by this attack"),
            Self::GatesFull => out.write_str("the attacker's gate table is full"),
            Self::TargetTaken { by } => write!(out, "nearer target taken (seat {by})"),
            Self::Teammate => out.write_str("teammate"),
            Self::GuardFacingAway => out.write_str("guard faced the other way"),
            Self::ParryLate { frames } => write!(out, "parry {} late", Frames(frames)),
            Self::ParryEarly { frames } => write!(out, "parry {} early", Frames(frames)),
            Self::ParryLocked { frames } => write!(out, "no parry for another {}", Frames(frames)),
            Self::CoyoteExpired { frames } => write!(out, "jump {} after coyote time", Frames(frames)),
            Self::JumpBufferExpired { frames } => {
                write!(out, "jump buffer ran out {} before a jump was possible", Frames(frames))
            }
            Self::JumpReleased => out.write_str("Jump was let go before a jump was possible"),
            Self::PressBufferExpired { frames } => {
                write!(out, "press ran out {} before the fighter was free", Frames(frames))
            }
        }
    }
}

struct Frames(u16);

impl fmt::Display for Frames {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} frame{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
