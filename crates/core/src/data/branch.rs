//! Branches: which move comes next, and on what conditions.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{FrameRange, Move};
use crate::Button;
use coyote_mechanics::{Fx, Vec3};

/// A way into a move: from another move, or as a fighter's variant from being free.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// What must hold, all at once.
    #[serde(default)]
    pub when: Vec<Condition>,
    /// The frames of the move in which the branch can be taken. If left out, one that needs a
    /// press has the recovery, and any other has them all.
    #[serde(default)]
    pub frames: Option<FrameRange>,
    /// The name of the move that the branch starts.
    pub to: String,
}

/// Something that a [`Branch`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    /// This button was pressed within the buffer. Taking the branch uses the press up.
    Press(Button),
    /// The button that started the move is down.
    Held,
    /// The button that started the move is up.
    Released,
    /// The stick points this way.
    Stick(StickDirection),
    /// The fighter stands on the ground.
    Grounded,
    /// The fighter is in the air.
    InAir,
    /// One of the move's hitboxes has hurt someone.
    Hit,
    /// One of the move's hitboxes has been guarded.
    Guarded,
    /// The move has neither hurt anyone nor been guarded.
    Missed,
    /// The fighter was struck in one of the move's counter windows.
    Countered,
}

/// Where the stick points, as seen by someone who looks at the nearest foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StickDirection {
    /// The stick is not pushed.
    Still,
    /// Within 60 degrees of the foe.
    Toward,
    /// To either side.
    Aside,
    /// Within 60 degrees of straight away.
    Away,
}

impl StickDirection {
    /// The direction of `stick`, for a foe in the level unit direction `foe`.
    pub fn of(stick: Vec3, foe: Vec3) -> Self {
        match stick.direction().map(|stick| stick.dot(foe)) {
            None => Self::Still,
            Some(along) if along >= Fx::HALF => Self::Toward,
            Some(along) if along <= -Fx::HALF => Self::Away,
            Some(_) => Self::Aside,
        }
    }
}

impl Branch {
    /// The button that the branch needs a press of.
    pub fn press(&self) -> Option<Button> {
        self.when.iter().find_map(|condition| {
            if let Condition::Press(button) = condition { Some(*button) } else { None }
        })
    }

    /// The way that the branch needs the stick to point.
    pub fn stick_direction(&self) -> Option<StickDirection> {
        self.when.iter().find_map(|condition| {
            if let Condition::Stick(direction) = condition { Some(*direction) } else { None }
        })
    }

    /// The frames of `owner` in which the branch can be taken.
    pub fn frames_in(&self, owner: &Move) -> FrameRange {
        let first = if self.press().is_some() { owner.startup + owner.active } else { 0 };
        self.frames.unwrap_or(FrameRange(first, u16::MAX))
    }

    /// Whether the branch depends on the player's buttons.
    pub(crate) fn is_deliberate(&self) -> bool {
        self.when.iter().any(|condition| {
            matches!(condition, Condition::Press(_) | Condition::Held | Condition::Released)
        })
    }
}
