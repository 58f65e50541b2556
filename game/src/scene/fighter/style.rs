//! Which of the builds a fighter has.

use coyote_core::data::{Fighter, Shape};

/// A fighter's build and weapon. It follows from its moves, so a new fighter needs no art.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Lean, in a plumed hat.
    Blade,
    /// Broad, in armour, with a shield.
    Hammer,
    /// Slight, with long ears, a cloak and a quiver.
    Bow,
}

impl Style {
    pub fn of(fighter: &Fighter) -> Self {
        let mut shapes = fighter
            .moves
            .iter()
            .flat_map(|attack| &attack.hits)
            .flat_map(|group| &group.hitboxes)
            .map(|hitbox| hitbox.shape);
        if fighter.moves.iter().any(|attack| attack.shield.is_some()) {
            Self::Hammer
        } else if shapes.any(|shape| matches!(shape, Shape::Ray { .. })) {
            Self::Bow
        } else {
            Self::Blade
        }
    }
}
