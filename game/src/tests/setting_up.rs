//! What a local match is set up as, what its players are called, and what the next visit remembers.

use bevy::prelude::*;
use coyote_bot::Level;
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::controls::InputDevice;
use crate::flow::PlayerKind::{Bot, Human};
use crate::flow::{LocalAction, RuleAction, Screen};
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

#[test]
fn fight_now_is_the_player_against_a_bot_whatever_is_set_up_and_leads_back_to_the_title() {
    let (config, mut options) = (TempDir::new().unwrap(), crate::options::Options::default());
    options.terms.round_frames = Some(120);
    let mut harness = Harness::new(config.path(), options);
    harness.config().slots.iter_mut().for_each(|slot| slot.player_kind = Bot(Level::Hard));
    (0..3).for_each(|_| harness.activate(MenuAction::Rule(RuleAction::Mode)));
    harness.tap_key(KeyCode::Enter);
    assert_eq!(names(&harness), ["Player 1", "Hard bot"]);
    assert_eq!(harness.display().mode(), coyote_core::Mode::Rounds);
    harness.tap_key(KeyCode::Escape);
    assert_eq!(harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Title)), Screen::Title);

    for (key, screen) in [
        (KeyCode::Enter, Screen::Match),
        (KeyCode::Enter, Screen::Match),
        (KeyCode::Escape, Screen::Title),
    ] {
        harness.tap_key(key);
        assert_eq!(harness.screen(), screen);
        if screen == Screen::Match {
            assert_eq!(names(&harness).len(), 2, "a rematch is a quick fight too");
            harness.wait_until(std::time::Duration::from_millis(250), |it| it.shows("Rematch"));
            harness.frames(60);
        }
    }
}
