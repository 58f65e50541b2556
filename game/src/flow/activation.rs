//! The event that a menu item or a shortcut triggers.

use bevy::prelude::*;

/// A player fights alone, or in one of two teams.
pub(super) const TEAMS: [Option<u8>; 3] = [None, Some(0), Some(1)];

/// The player has activated an action. Each part of the game observes this for its own action type.
#[derive(Event)]
pub struct Activated<A: Send + Sync + 'static> {
    pub action: A,
    pub step: Step,
}

/// How an item was activated: by its left arrow, by a press, or by its right arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Previous,
    /// On an item that cycles through values, a press counts as `Next`.
    Press,
    Next,
}

impl<A: Send + Sync> Activated<A> {
    pub fn pressed(action: A) -> Self {
        Self { action, step: Step::Press }
    }
}

impl Step {
    pub fn sign(self) -> i8 {
        if self == Self::Previous { -1 } else { 1 }
    }

    /// The choice before or after `current`, wrapping around.
    pub fn cycle<T: PartialEq + Copy>(self, choices: &[T], current: T) -> T {
        let at = choices.iter().position(|choice| *choice == current).unwrap_or_default();
        choices[(at + choices.len()).wrapping_add_signed(self.sign().into()) % choices.len()]
    }
}
