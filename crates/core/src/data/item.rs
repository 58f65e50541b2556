//! Items: what lies about to be picked up.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Move;
use crate::Button;

/// An item's index in a match's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ItemId(pub u8);

/// A kind of item, as in `assets/items/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// The format's version: [`FORMAT`](super::FORMAT).
    pub format: u32,
    /// One line for menus.
    #[serde(default)]
    pub about: String,
    /// The health that the item gives back as it is picked up.
    #[serde(default)]
    pub heal: u16,
    /// What the item does while it is carried. Without a weapon, the item is used up at once.
    #[serde(default)]
    pub weapon: Option<Weapon>,
}

/// Moves that take the place of a button's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// The button that starts the first of the weapon's moves.
    pub button: Button,
    /// How many times the weapon can be used.
    pub uses: u8,
    /// A hit of more damage than this knocks the weapon loose.
    #[serde(default)]
    pub grip: u16,
    /// The weapon's moves. They chain, branch and summon only among themselves.
    pub moves: Vec<Move>,
}

/// One kind of item that appears in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchItem {
    /// The item's name.
    pub name: String,
    /// The item.
    pub item: Item,
}

impl MatchItem {
    /// The `item` called `name`.
    pub fn new(name: impl Into<String>, item: Item) -> Self {
        Self { name: name.into(), item }
    }

    pub(super) fn moves(&self) -> &[Move] {
        self.item.weapon.as_ref().map_or(&[], |weapon| &weapon.moves)
    }

    /// The item's moves, renamed like `bomb/throw` so that they can join any fighter's.
    pub(crate) fn lent_moves(&self) -> impl Iterator<Item = Move> {
        self.moves().iter().cloned().map(|mut attack| {
            let branches = attack.next.iter_mut().map(|branch| &mut branch.to);
            let others = attack
                .chain
                .iter_mut()
                .chain(attack.summon.iter_mut().map(|summon| &mut summon.does));
            for name in branches.chain(others).chain([&mut attack.name]) {
                *name = format!("{}/{name}", self.name);
            }
            attack
        })
    }
}
