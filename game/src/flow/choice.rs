//! What a player has picked in a menu or by a shortcut.

use bevy::prelude::*;

/// A player fights alone, or in one of two teams.
pub(super) const TEAMS: [Option<u8>; 3] = [None, Some(0), Some(1)];

/// Each part of the game observes this for its own kind of act.
#[derive(Event)]
pub struct Chosen<A: Send + Sync + 'static> {
    pub act: A,
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    /// Where there are values to go through, it counts as forth.
    Press,
    Forth,
}

impl<A: Send + Sync> Chosen<A> {
    pub fn pressed(act: A) -> Self {
        Self { act, step: Step::Press }
    }
}

impl Step {
    pub fn sign(self) -> i8 {
        if self == Self::Back { -1 } else { 1 }
    }

    /// The choice that is this step on from `current`, going round.
    pub fn through<T: PartialEq + Copy>(self, choices: &[T], current: T) -> T {
        let at = choices.iter().position(|choice| *choice == current).unwrap_or_default();
        choices[(at + choices.len()).wrapping_add_signed(self.sign().into()) % choices.len()]
    }
}
