//! A fighter's recent moves and dodges, which are counted for the repeat penalty.

use bytemuck::{Pod, Zeroable};

use crate::Action;

/// The most earlier uses that count against one more.
const MAX_REPEATS: usize = 4;
/// The code of either dodge. A move's code is one more than its index.
const DODGE: u16 = u16::MAX;

/// A fighter's last six moves and dodges, latest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct RecentUses([Use; 6]);

/// One use of a move or a dodge. All zeroes is an empty slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Use {
    code: u16,
    frames_left: u16,
}

fn code_of(action: Action) -> Option<u16> {
    match action {
        Action::Attack(move_id) => Some(move_id.index() as u16 + 1),
        Action::Dodge | Action::AirDodge => Some(DODGE),
        _ => None,
    }
}

impl RecentUses {
    pub fn repeats(&self, action: Action) -> u8 {
        self.0.iter().filter(|used| Some(used.code) == code_of(action)).count().min(MAX_REPEATS)
            as u8
    }

    pub fn note(&mut self, action: Action, frames_left: u16) {
        if let Some(code) = code_of(action) {
            self.0.rotate_right(1);
            self.0[0] = Use { code, frames_left };
        }
    }

    pub fn tick(&mut self) {
        for used in self.0.iter_mut().take_while(|used| used.frames_left > 0) {
            used.frames_left -= 1;
            if used.frames_left == 0 {
                *used = Use::zeroed();
            }
        }
    }
}
