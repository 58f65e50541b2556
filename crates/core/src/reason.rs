//! Why something did not work, and by how much.
//!
//! Invariant: a reason is made by the code that took the decision. Nothing re-derives one.

use core::fmt;

use coyote_mechanics::Verdict;
use serde::Serialize;

use crate::Seat;

/// The cause of a [`Miss`](crate::Event::Miss). It displays as a phrase for players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Reason {
    /// The attack has as many targets as it may have.
    TargetTaken {
        /// The last target that the attack took.
        by: Seat,
    },
    /// The target is on the attacker's side, and friendly fire is off.
    Teammate,
    /// Guard was held, but the attack came from behind.
    GuardFacingAway,
    /// Guard was pressed after the hit.
    ParryLate {
        /// The frames from the hit to the press.
        frames: u16,
    },
    /// The parry was over before the hit came.
    ParryEarly {
        /// The frames from the parry's end to the hit.
        frames: u16,
    },
    /// Guard was pressed too soon after a parry that met nothing.
    ParryLocked {
        /// The frames until another parry may be tried.
        frames: u16,
    },
    /// A low attack went under a fighter in the air.
    Jumped,
    /// A guard, a parry or a counter was no use against a low attack.
    TooLow,
    /// A grab met a fighter who was attacking, or its owner was hit on the same frame.
    GrabBeaten,
    /// A grab met a fighter who was stunned or held, or whom another grab met too.
    GrabRefused,
    /// Grab was pressed too long after being caught.
    BreakLate {
        /// The frames since the last one on which a press would have broken the grab.
        frames: u16,
    },
    /// Grab was pressed in a hold that nothing breaks.
    Unbreakable,
    /// A hit was too strong for the armour that it met.
    ArmourBeaten {
        /// How much more damage the hit has than the armour takes.
        damage: u16,
    },
    /// A hit came before a counter window.
    CounterLate {
        /// The frames from the hit to the window's start.
        frames: u16,
    },
    /// A hit came after a counter window.
    CounterEarly {
        /// The frames from the window's end to the hit.
        frames: u16,
    },
    /// A move that rises was asked for again before landing.
    RiseSpent,
    /// A cause that the mechanics crate knows, such as a wall or a closed gate.
    #[serde(untagged, serialize_with = "Verdict::serialize_flat")]
    Verdict(Verdict),
}

impl From<Verdict> for Reason {
    fn from(verdict: Verdict) -> Self {
        Self::Verdict(verdict)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Verdict(verdict) => verdict.fmt(out),
            Self::TargetTaken { by } => write!(out, "nearer target taken (seat {by})"),
            Self::Teammate => out.write_str("teammate"),
            Self::GuardFacingAway => out.write_str("guard faced the other way"),
            Self::ParryLate { frames } => write!(out, "parry {} late", Frames(frames)),
            Self::ParryEarly { frames } => write!(out, "parry {} early", Frames(frames)),
            Self::ParryLocked { frames } => write!(out, "no parry for another {}", Frames(frames)),
            Self::Jumped => out.write_str("jumped over"),
            Self::TooLow => out.write_str("too low to guard: jump it"),
            Self::GrabBeaten => out.write_str("an attack beats a grab"),
            Self::GrabRefused => out.write_str("cannot grab someone who is stunned or taken"),
            Self::BreakLate { frames } => write!(out, "grab broken {} late", Frames(frames)),
            Self::Unbreakable => out.write_str("this grab cannot be broken"),
            Self::ArmourBeaten { damage } => write!(out, "armour beaten by {damage} damage"),
            Self::CounterLate { frames } => write!(out, "counter {} late", Frames(frames)),
            Self::CounterEarly { frames } => write!(out, "counter {} early", Frames(frames)),
            Self::RiseSpent => out.write_str("no second rise before landing"),
        }
    }
}

/// Displays as "1 frame" or "2 frames".
struct Frames(u16);

impl fmt::Display for Frames {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} frame{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
