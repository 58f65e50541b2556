//! Fighters: a body, hurtboxes, dodges and a list of moves.

use alloc::string::String;
use alloc::vec::Vec;

use coyote_mechanics::mover;
use serde::{Deserialize, Serialize};

use super::{Branch, FrameRange, Move, MoveId};
use crate::Button;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

/// A kind of fighter, as in `assets/fighters/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fighter {
    /// The format's version: [`FORMAT`](super::FORMAT).
    pub format: u32,
    /// One line for menus.
    #[serde(default)]
    pub about: String,
    /// The fighter's health at the start of a round.
    pub health: u16,
    /// Knockback is divided by this.
    pub weight: Fx,
    /// The fighter's speed at full stick.
    pub run_speed: Fx,
    /// The fighter's upward speed at take-off.
    pub jump_speed: Fx,
    /// What meets walls and other bodies. Attacks ignore it.
    pub body: Body,
    /// What attacks are tested against.
    pub hurtboxes: Vec<Hurtbox>,
    /// The dodge on the ground.
    pub dodge: Dodge,
    /// The dodge in the air. The fighter has one until it lands.
    pub air_dodge: Dodge,
    /// Which move each button starts.
    pub buttons: Buttons,
    /// Moves that a press starts in place of its button's own. The first whose conditions hold is
    /// taken.
    #[serde(default)]
    pub variants: Vec<Branch>,
    /// The fighter's moves.
    pub moves: Vec<Move>,
}

impl Fighter {
    /// The move called `name`.
    pub fn find_move(&self, name: &str) -> Option<MoveId> {
        self.moves
            .iter()
            .position(|candidate| candidate.name == name)
            .map(|index| MoveId(index as u8))
    }

    /// The move that `button` starts, if it is an attack button and no variant applies.
    pub fn move_on(&self, button: Button, grounded: bool) -> Option<MoveId> {
        let Buttons { light, heavy, special, air, grab } = &self.buttons;
        self.find_move(match button {
            Button::Light if grounded => light,
            Button::Light => air,
            Button::Heavy => heavy,
            Button::Special => special,
            Button::Grab => grab.as_ref()?,
            Button::Jump | Button::Guard | Button::Dodge => return None,
        })
    }
}

impl core::ops::Index<MoveId> for Fighter {
    type Output = Move;

    fn index(&self, id: MoveId) -> &Move {
        &self.moves[id.index()]
    }
}

/// The capsule that collides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// The body's radius.
    pub radius: Fx,
    /// The body's full height.
    pub height: Fx,
    /// The height of the point that attacks come from, and must be in sight of.
    pub chest: Fx,
}

impl Body {
    /// The capsule of a fighter whose feet are at `feet`.
    pub fn at(&self, feet: Vec3) -> Capsule {
        self.size().at(feet)
    }

    pub(crate) fn size(&self) -> mover::Body {
        mover::Body { radius: self.radius, height: self.height }
    }

    /// The chest of a fighter whose feet are at `feet`.
    pub fn chest_at(&self, feet: Vec3) -> Vec3 {
        feet + Vec3::up(self.chest)
    }
}

/// An upright capsule on the fighter's axis that can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurtbox {
    /// The height of the hurtbox's lowest point above the feet.
    pub bottom: Fx,
    /// The height of the hurtbox's highest point.
    pub top: Fx,
    /// The hurtbox's radius.
    pub radius: Fx,
}

impl Hurtbox {
    /// The capsule of a fighter whose feet are at `feet`.
    pub fn at(&self, feet: Vec3) -> Capsule {
        Capsule::standing(feet + Vec3::up(self.bottom), self.top - self.bottom, self.radius)
    }
}

/// A dodge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dodge {
    /// How long the dodge takes in all.
    pub frames: u16,
    /// The frames in which the fighter cannot be hit, counted from 0. The dodge travels until the
    /// last of these frames.
    pub invulnerable: FrameRange,
    /// How fast the dodge travels, if the stick is pushed.
    pub speed: Fx,
}

/// The names of the moves that the attack buttons start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buttons {
    /// The move for Light, on the ground.
    pub light: String,
    /// The move for Heavy.
    pub heavy: String,
    /// The move for Special.
    pub special: String,
    /// The move for Light, in the air.
    pub air: String,
    /// The move for Grab. A fighter without one can still break a grab.
    #[serde(default)]
    pub grab: Option<String>,
}
