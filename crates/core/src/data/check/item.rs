//! The limits on items.

use alloc::format;
use alloc::vec::Vec;

use super::{Checker, LONGEST_ABOUT, Problem, limits};
use crate::Button;
use crate::data::Item;

const MAX_MOVES: usize = 4;
const MAX_PARTS: usize = 32;

impl Item {
    /// The most items in one match. With this many, a byte still numbers the moves of a fighter and
    /// of every item.
    pub const MOST: usize = 32;

    /// Every value that is not allowed.
    pub fn problems(&self) -> Vec<Problem> {
        Checker::run(|checker| checker.item(self))
    }
}

impl Checker {
    pub(super) fn item(&mut self, item: &Item) {
        self.format(item.format);
        self.text("about", &item.about, 0..=LONGEST_ABOUT);
        self.within(limits::HEAL, item.heal);
        let Some(weapon) = &item.weapon else {
            if item.heal == 0 {
                self.fail(
                    "heal",
                    "is 0, and there is no weapon, so the item does nothing; give it one of them"
                        .into(),
                );
            }
            return;
        };
        self.inside("weapon", |checker| {
            if matches!(weapon.button, Button::Jump | Button::Guard | Button::Dodge) {
                checker.fail(
                    "button",
                    format!("is {:?}; use Light, Heavy, Special or Grab", weapon.button),
                );
            }
            checker.within(limits::USES, weapon.uses);
            checker.moves(&weapon.moves, MAX_MOVES, MAX_PARTS);
        });
    }
}
