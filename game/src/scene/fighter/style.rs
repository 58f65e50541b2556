//! Which of the builds a fighter has.

use coyote_core::data::{Fighter, Move, Shape};

/// A fighter's build and weapon. It follows from its moves, so a new fighter needs no art.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Lean, in a plumed hat.
    Blade,
    /// Broad, in armour, with a shield.
    Hammer,
    /// Slight, with long ears, a cloak and a quiver.
    Bow,
    /// Huge in the chest, masked and belted, with a bone.
    Brawler,
    /// Thin, in a ruff and a cap with bells, with a knife.
    Acrobat,
}

impl Style {
    pub fn of(fighter: &Fighter) -> Self {
        let mut shapes = fighter
            .moves
            .iter()
            .flat_map(|attack| &attack.hits)
            .flat_map(|group| &group.hitboxes)
            .map(|hitbox| hitbox.shape);
        let count = |is_such: fn(&Move) -> bool| fighter.moves.iter().filter(|attack| is_such(attack)).count();
        if count(|attack| attack.shield.is_some()) > 0 {
            Self::Hammer
        } else if count(|attack| attack.hits.iter().any(|group| group.hold.is_some())) > 2 {
            Self::Brawler
        } else if count(Move::rises) > 2 {
            Self::Acrobat
        } else if shapes.any(|shape| matches!(shape, Shape::Ray { .. })) {
            Self::Bow
        } else {
            Self::Blade
        }
    }
}
