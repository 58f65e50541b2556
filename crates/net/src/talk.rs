//! Preset phrases, and whatever else a room has to tell its player.
//!
//! A phrase travels as its name, so each reader has it in their own language, and nobody can send
//! text.

use serde::{Deserialize, Serialize};

/// Something that a player can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phrase {
    /// "Hello!"
    Hello,
    /// "One sec."
    Wait,
    /// "Nice one!"
    Nice,
    /// "Good game."
    GoodGame,
    /// "One more?"
    Again,
    /// "My last match."
    Last,
}

impl Phrase {
    /// Every phrase, in the order of the menu.
    pub const ALL: [Self; 6] =
        [Self::Hello, Self::Wait, Self::Nice, Self::GoodGame, Self::Again, Self::Last];
}

/// Something in the room that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The member with this name, who may be the local player, has said a phrase.
    Said(String, Phrase),
    /// The terms have changed, so the local player is not ready any more.
    TermsChanged,
    /// The room has a new link.
    Moved,
}
