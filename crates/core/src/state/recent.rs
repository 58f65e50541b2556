//! What a fighter has done lately, which is what makes a repeat worse.

use bytemuck::{Pod, Zeroable};

use crate::Action;

/// The most earlier uses that count against one more.
const MOST_REPEATS: usize = 4;
const DODGE: u16 = u16::MAX;

/// A fighter's last six moves and dodges, latest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Recent([Use; 6]);

/// All zeroes is forgotten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Use {
    what: u16,
    frames_left: u16,
}

fn number(action: Action) -> Option<u16> {
    match action {
        Action::Attack(move_id) => Some(move_id.index() as u16 + 1),
        Action::Dodge | Action::AirDodge => Some(DODGE),
        _ => None,
    }
}

impl Recent {
    pub fn repeats(&self, action: Action) -> u8 {
        self.0.iter().filter(|used| Some(used.what) == number(action)).count().min(MOST_REPEATS)
            as u8
    }

    pub fn note(&mut self, action: Action, frames_left: u16) {
        if let Some(what) = number(action) {
            self.0.rotate_right(1);
            self.0[0] = Use { what, frames_left };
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
