//! Typing a name.

use bevy::prelude::*;
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::flow::Screen;
use crate::menu::{EditEnd, MenuAction, TextField};
use crate::platform::PlatformEvent;

/// The settings, with the focus on the name.
fn named(name: &str, config: &TempDir) -> Harness {
    let mut harness = Harness::new(config.path(), default());
    harness.settings().name = name.into();
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Settings));
    harness
}

impl Harness {
    fn type_key(&mut self, key: KeyCode, text: &str) {
        self.key(key, true, Some(text));
        self.key(key, false, None);
        self.frames(1);
    }

    fn chord(&mut self, key: KeyCode, text: &str) {
        self.key(KeyCode::ControlLeft, true, None);
        self.type_key(key, text);
        self.key(KeyCode::ControlLeft, false, None);
    }
}

#[test]
fn an_input_method_is_allowed_only_in_a_field_and_its_text_is_taken() {
    let config = TempDir::new().unwrap();
    let mut harness = named("Old", &config);
    let window = harness.app.world_mut().spawn(Window::default()).id();
    let is_allowed =
        |harness: &Harness| harness.app.world().get::<Window>(window).unwrap().ime_enabled;
    harness.choose(Hand::Keyboard, MenuAction::Type(TextField::Name));
    harness.app.world_mut().write_message(Ime::Preedit {
        window,
        value: "sa".into(),
        cursor: None,
    });
    harness.frames(1);
    assert!(is_allowed(&harness) && harness.shows("sa_"));
    harness.app.world_mut().write_message(Ime::Commit { window, value: "さくら".into() });
    harness.tap_key(KeyCode::Enter);
    assert!(!is_allowed(&harness) && harness.settings().name() == "さくら");
}

#[test]
fn a_field_selects_all_takes_a_paste_and_is_kept_unless_it_is_cancelled() {
    let config = TempDir::new().unwrap();
    let mut harness = named("Old", &config);
    harness.tap_key(KeyCode::Enter);
    harness.type_key(KeyCode::KeyN, "N");
    harness.chord(KeyCode::KeyZ, "z");
    assert!(harness.shows("N_"));
    harness.tap_key(KeyCode::Escape);
    assert_eq!((harness.screen(), harness.settings().name()), (Screen::Settings, "Old"));

    harness.type_key(KeyCode::KeyX, "x");
    harness.chord(KeyCode::KeyA, "a");
    harness.app.world_mut().trigger(PlatformEvent::Pasted(" José\n".into()));
    harness.activate(MenuAction::Open(Screen::Title));
    harness.frames(2);
    assert_eq!(Harness::new(config.path(), default()).settings().name(), "José");
}

#[test]
fn letters_on_the_name_type_and_no_stock_name_replaces_a_typed_one() {
    let config = TempDir::new().unwrap();
    let mut harness = named("", &config);
    harness.tap_key(KeyCode::ArrowRight);
    assert_eq!(harness.settings().name(), "Dusty");
    for (key, text) in
        [(KeyCode::KeyA, "A"), (KeyCode::KeyD, "d"), (KeyCode::KeyA, "a"), (KeyCode::Enter, "\r")]
    {
        harness.type_key(key, text);
    }
    [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowRight]
        .into_iter()
        .for_each(|key| harness.tap_key(key));
    assert_eq!(harness.settings().name(), "Ada");

    // Whoever steers by W and S passes over it.
    harness.tap_key(KeyCode::ArrowDown);
    for (key, text) in [(KeyCode::KeyW, "w"), (KeyCode::KeyS, "s"), (KeyCode::KeyD, "d")] {
        harness.type_key(key, text);
    }
    assert_eq!((harness.settings().volume, harness.settings().name()), (8, "Ada"));
}

#[test]
fn a_name_is_cut_and_erased_by_grapheme_and_loses_its_direction_marks() {
    let (config, family) = (TempDir::new().unwrap(), "👨\u{200d}👩\u{200d}👧");
    let mut harness = named("", &config);
    harness.tap_key(KeyCode::Enter);
    harness
        .app
        .world_mut()
        .trigger(PlatformEvent::Pasted(format!("{}{family}{family}x", "e\u{301}".repeat(14))));
    harness.tap_key(KeyCode::Backspace);
    harness.tap_key(KeyCode::Enter);
    assert_eq!(harness.settings().name(), "e\u{301}".repeat(14) + family);
    assert_eq!(coyote_net::clean_name("\u{202e} a\u{2067}b\u{200f}\u{2028}c\n"), "abc");
    assert_eq!(coyote_net::clean_name(&format!("x{}", "\u{301}".repeat(500))).chars().count(), 10);
}

#[test]
fn s_moves_down_from_the_name_and_only_a_capital_starts_a_new_one() {
    let config = TempDir::new().unwrap();
    let mut harness = named("Old", &config);
    for (key, text) in [(KeyCode::KeyS, "s"), (KeyCode::KeyS, "s"), (KeyCode::KeyD, "d")] {
        harness.type_key(key, text);
    }
    assert_eq!((harness.settings().music, harness.settings().name()), (8, "Old"));
    for (key, text) in [(KeyCode::KeyW, "w"), (KeyCode::KeyW, "w"), (KeyCode::KeyS, "S")] {
        harness.type_key(key, text);
    }
    assert!(harness.shows("S_"));
}

#[test]
fn the_name_box_shows_its_text_once_and_ends_by_ok_or_cancel_on_a_mouse_or_a_gamepad() {
    let config = TempDir::new().unwrap();
    let mut harness = named("Old", &config);
    let pad = harness.plug_in();
    for (typed, ending, button, kept) in [
        ("Ann", EditEnd::Cancel, None, "Old"),
        ("Bob", EditEnd::Enter, None, "Bob"),
        ("Cy", EditEnd::Cancel, Some(GamepadButton::East), "Bob"),
        ("Di", EditEnd::Enter, Some(GamepadButton::South), "Di"),
    ] {
        harness.tap_key(KeyCode::Enter);
        harness.type_key(KeyCode::KeyX, typed);
        harness.tap_button(pad, GamepadButton::DPadDown);
        assert_eq!(harness.texts().iter().filter(|text| text.contains(typed)).count(), 1);
        assert!(harness.shows("OK") && harness.shows("Cancel") && !harness.shows("Volume"));
        harness.frames(30);
        match button {
            Some(button) => harness.tap_button(pad, button),
            None => _ = harness.click(MenuAction::EndTyping(ending)),
        }
        assert!(harness.settings().name() == kept && harness.shows("Volume"), "{typed}");
    }
}
