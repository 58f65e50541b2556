//! Why something did not work, and by how much.
//!
//! Invariant: a verdict is made by the code that took the decision. Nothing re-derives one.

use core::fmt;

use crate::{Fx, SolidId};

/// Why a hit, a jump or a press failed. It displays as a phrase for players.
///
/// ```
/// use coyote_mechanics::{Fx, Verdict};
///
/// let verdict = Verdict::OutsideCone { degrees: Fx::int(4) };
/// assert_eq!(verdict.to_string(), "outside the cone by 4.0 degrees");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Verdict {
    /// The hitbox did not reach.
    OutOfRange {
        /// The distance that was lacking.
        metres: Fx,
    },
    /// The target was near enough, but to one side.
    OutsideCone {
        /// The angle from the cone's side.
        degrees: Fx,
    },
    /// A solid was in the way.
    Occluded {
        /// Which one.
        solid: SolidId,
    },
    /// A multi-hit attack touched its target again too soon.
    GateClosed {
        /// How long until it may hit again.
        frames: u16,
    },
    /// A single-hit attack touched a target that it has already hit.
    AlreadyHit,
    /// Too many gates are in use to remember another hit.
    GatesFull,
    /// Jump was pressed too long after leaving the ground.
    CoyoteExpired {
        /// How long after coyote time.
        frames: u16,
    },
    /// Jump was pressed too long before a jump was possible.
    JumpBufferExpired {
        /// How long before that the buffer ran out.
        frames: u16,
    },
    /// Jump was let go before a jump was possible.
    JumpReleased,
    /// A button was pressed too long before the character was free.
    PressExpired {
        /// How long before that the buffer ran out.
        frames: u16,
    },
}

#[cfg(feature = "serde")]
impl Verdict {
    /// Writes the verdict as one flat map, for logs and tools: `{"reason": "gate_closed",
    /// "frames": 3}`. Use it with serde's `serialize_with`.
    pub fn serialize_flat<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("reason", self.key())?;
        match self {
            Self::OutOfRange { metres } => map.serialize_entry("metres", metres)?,
            Self::OutsideCone { degrees } => map.serialize_entry("degrees", degrees)?,
            Self::Occluded { solid } => map.serialize_entry("solid", solid)?,
            Self::GateClosed { frames }
            | Self::CoyoteExpired { frames }
            | Self::JumpBufferExpired { frames }
            | Self::PressExpired { frames } => map.serialize_entry("frames", frames)?,
            Self::AlreadyHit | Self::GatesFull | Self::JumpReleased => {}
        }
        map.end()
    }

    fn key(&self) -> &'static str {
        match self {
            Self::OutOfRange { .. } => "out_of_range",
            Self::OutsideCone { .. } => "outside_cone",
            Self::Occluded { .. } => "occluded",
            Self::GateClosed { .. } => "gate_closed",
            Self::AlreadyHit => "already_hit",
            Self::GatesFull => "gates_full",
            Self::CoyoteExpired { .. } => "coyote_expired",
            Self::JumpBufferExpired { .. } => "jump_buffer_expired",
            Self::JumpReleased => "jump_released",
            Self::PressExpired { .. } => "press_buffer_expired",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |frames: u16| {
            fmt::from_fn(move |out| {
                write!(out, "{frames} frame{}", if frames == 1 { "" } else { "s" })
            })
        };
        match *self {
            Self::OutOfRange { metres } => write!(out, "out of range by {metres:.2} m"),
            Self::OutsideCone { degrees } => {
                write!(out, "outside the cone by {degrees:.1} degrees")
            }
            Self::Occluded { solid } => write!(out, "blocked by {solid}"),
            Self::GateClosed { frames } => write!(out, "gate closed for another {}", span(frames)),
            Self::AlreadyHit => out.write_str("already hit by this attack"),
            Self::GatesFull => out.write_str("the attacker's gate table is full"),
            Self::CoyoteExpired { frames } => {
                write!(out, "jump {} after coyote time", span(frames))
            }
            Self::JumpBufferExpired { frames } => {
                write!(out, "jump buffer ran out {} before a jump was possible", span(frames))
            }
            Self::JumpReleased => out.write_str("Jump was let go before a jump was possible"),
            Self::PressExpired { frames } => {
                write!(out, "press ran out {} before it could act", span(frames))
            }
        }
    }
}

impl core::error::Error for Verdict {}
