//! Local play: its seats, its pause menu, and people who step away.

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_bot::Level;
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::controls::Source;
use crate::flow::{Driver, LocalAct, Preference, Screen};
use crate::menu::Act;

#[test]
fn a_mouse_alone_pauses_changes_a_setting_and_finds_the_match_as_it_was() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.start_duel();
    assert_eq!(harness.click(Act::Open(Screen::Pause)), Screen::Pause);
    assert!(harness.shows("[J] slash"), "the pause menu lists the fighter's moves");
    let (frame, serial) = (harness.view().frame, harness.show().serial);
    let (settings, back) = (Act::Open(Screen::Settings), Act::Open(Screen::Pause));
    for act in [settings, Act::Set(Preference::Volume), Act::Open(Screen::Controls), settings, back] {
        harness.frames(30);
        harness.click(act);
    }
    assert_eq!((harness.view().frame, harness.settings().volume), (frame, 8));
    harness.frames(30);
    assert_eq!((harness.click(Act::Open(Screen::Match)), harness.show().serial), (Screen::Match, serial));
    harness.frames(5);
    assert!(harness.view().frame > frame);
}

#[test]
fn the_second_half_of_a_double_click_does_not_act_on_the_next_screen() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.click(Act::Open(Screen::Settings));
    harness.click(Act::Set(Preference::Volume));
    assert_eq!(harness.settings().volume, 7);
    harness.frames(30);
    (0..2).for_each(|_| _ = harness.click(Act::Set(Preference::Volume)));
    assert_eq!(harness.settings().volume, 9, "on one screen both count");
}

#[test]
fn a_match_waits_for_a_missing_gamepad_and_for_a_player_who_has_clicked_away() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.plan().slots[1].driver = Driver::Person(Source::Pad(0));
    harness.choose(Hand::Keyboard, Act::Open(Screen::Local));
    assert_eq!(harness.choose(Hand::Keyboard, Act::Local(LocalAct::Start)), Screen::Local);
    assert!(harness.shows("Gamepad 1 is unplugged"));
    let pad = harness.plug_in();
    assert_eq!(harness.choose(Hand::Keyboard, Act::Local(LocalAct::Start)), Screen::Match);

    harness.connect(pad, GamepadConnection::Disconnected);
    let frame = harness.view().frame;
    harness.frames(60);
    assert_eq!(harness.choose(Hand::Keyboard, Act::Open(Screen::Match)), Screen::Pause);
    assert!(harness.shows("Gamepad 1 is unplugged") && harness.view().frame == frame);
    harness.plug_in();
    harness.frames(60);
    assert_eq!(harness.choose(Hand::Keyboard, Act::Open(Screen::Match)), Screen::Match);

    harness.app.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    harness.frames(1);
    assert!(harness.screen() == Screen::Pause && harness.shows("while you were away"));
}

#[test]
fn the_keyboard_has_the_saved_name_in_any_seat_and_is_offered_to_only_one() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    for _ in 0..8 {
        harness.act(Act::Local(LocalAct::Driver(1)));
        assert!(!matches!(harness.plan().slots[1].driver, Driver::Person(_)));
    }
    harness.settings().name = "Ada".into();
    harness.plan().slots[0].driver = Driver::Bot(Level::Easy);
    harness.plan().slots[1].driver = Driver::Person(Source::Keyboard);
    harness.act(Act::Local(LocalAct::Start));
    assert_eq!(Vec::from_iter(harness.show().players.iter().map(|player| &player.name)), ["Bot 1", "Ada"]);
}
