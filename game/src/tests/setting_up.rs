//! What a local match is set up as, what its players are called, and what the next visit remembers.

use bevy::prelude::*;
use coyote_bot::Level;
use tempfile::TempDir;

use super::Harness;
use crate::controls::InputDevice;
use crate::flow::LocalAction;
use crate::flow::PlayerKind::{Bot, Human};
use crate::menu::MenuAction;

fn names(harness: &Harness) -> Vec<String> {
    harness.display().players.iter().map(|player| player.name.clone()).collect()
}

#[test]
fn people_are_numbered_among_people_and_a_bot_is_called_by_its_level() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.activate(MenuAction::Local(LocalAction::Start));
    assert_eq!(names(&harness), ["Player 1", "Easy bot"]);
    let [first, second] = [InputDevice::Keyboard, InputDevice::SecondKeys].map(Human);
    for (seat, kind) in [Bot(Level::Hard), first, Bot(Level::Hard), second].into_iter().enumerate()
    {
        harness.config().slots[seat].player_kind = kind;
    }
    harness.activate(MenuAction::Local(LocalAction::Start));
    assert_eq!(names(&harness), ["Hard bot 1", "Player 1", "Hard bot 2", "Player 2"]);
}
