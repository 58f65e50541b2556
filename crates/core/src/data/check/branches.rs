//! The limits on branches and variants.

use alloc::format;
use alloc::vec::Vec;

use super::Checker;
use crate::Button;
use crate::data::{Branch, Condition, Fighter, Move};

const MAX_BRANCHES: usize = 8;
const MAX_VARIANTS: usize = 32;
const MAX_CONDITIONS: usize = 4;

impl Checker {
    /// Checks the branches of a move that lasts for `frames`.
    pub(super) fn branches(&mut self, attack: &Move, frames: u16, moves: &[Move]) {
        self.list("next", &attack.next, 0..=MAX_BRANCHES, |checker, branch| {
            checker.branch(branch, moves);
            if let Some(range) = branch.frames {
                checker.frame_range("frames", range, frames);
                if range.1 == 0 {
                    checker.fail(
                        "frames",
                        "ends on the frame that starts the move; let it end on 1 or later".into(),
                    );
                }
            }
            if is_automatic(branch) && leads_back(&branch.to, attack, moves) {
                let advice = "ask for a Press or for Held somewhere on the way";
                checker.fail(
                    "to",
                    format!(
                        "leads back to {:?}, so the move might never end; {advice}",
                        attack.name
                    ),
                );
            }
        });
    }

    pub(super) fn variants(&mut self, fighter: &Fighter) {
        self.list("variants", &fighter.variants, 0..=MAX_VARIANTS, |checker, variant| {
            checker.branch(variant, &fighter.moves);
            let fits = |condition: &&Condition| {
                matches!(
                    condition,
                    Condition::Press(_)
                        | Condition::Stick(_)
                        | Condition::Grounded
                        | Condition::InAir
                )
            };
            if let Some(other) = variant.when.iter().find(|condition| !fits(condition)) {
                let advice = "use Press, Stick, Grounded or InAir, or put this in a move's next";
                checker.fail(
                    "when",
                    format!("has {other:?}, which is about a move in progress; {advice}"),
                );
            } else if variant.press().is_none() {
                checker.fail("when", "names no button; add one, such as Press(Heavy)".into());
            }
            if variant.frames.is_some() {
                checker.fail("frames", "is about a move in progress; leave it out".into());
            }
        });
    }

    fn branch(&mut self, branch: &Branch, moves: &[Move]) {
        self.move_name("to", &branch.to, moves);
        self.list("when", &branch.when, 0..=MAX_CONDITIONS, |_, _| {});
        let conditions = || branch.when.iter().take(MAX_CONDITIONS);
        let mut pairs = conditions().flat_map(|one| conditions().map(move |other| (*one, *other)));
        if let Some((one, other)) = pairs.find(|(one, other)| excludes(*one, *other)) {
            self.fail(
                "when",
                format!("has both {one:?} and {other:?}, which never hold together; keep one"),
            );
        }
        if let Some(button @ (Button::Jump | Button::Guard)) = branch.press() {
            self.fail(
                "when",
                format!("has Press({button:?}); use Light, Heavy, Special, Grab or Dodge"),
            );
        }
    }
}

fn excludes(one: Condition, other: Condition) -> bool {
    use Condition::{Grounded, Guarded, Held, Hit, InAir, Missed, Press, Released, Stick};
    match (one, other) {
        (Press(_), Press(_)) | (Stick(_), Stick(_)) => one != other,
        pair => matches!(pair, (Held, Released) | (Grounded, InAir) | (Hit | Guarded, Missed)),
    }
}

/// Whether `branch` can be taken by a player who lets go of everything.
fn is_automatic(branch: &Branch) -> bool {
    branch.press().is_none() && !branch.when.contains(&Condition::Held)
}

/// Whether automatic branches lead from the move called `first` to `home`.
fn leads_back<'a>(first: &'a str, home: &Move, moves: &'a [Move]) -> bool {
    let mut waiting = Vec::from([first]);
    let mut seen = Vec::new();
    while let Some(name) = waiting.pop() {
        if name == home.name {
            return true;
        }
        if let Some(move_id) = moves
            .iter()
            .position(|attack| attack.name == name)
            .filter(|move_id| !seen.contains(move_id))
        {
            seen.push(move_id);
            let branches = moves[move_id].next.iter().take(MAX_BRANCHES);
            waiting.extend(
                branches.filter(|branch| is_automatic(branch)).map(|branch| branch.to.as_str()),
            );
        }
    }
    false
}
