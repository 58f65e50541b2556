//! Menus and settings.

use std::fs;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowMode;
use coyote_core::Action;
use coyote_server::Server;
use tempfile::TempDir;

use super::Harness;
use crate::controls::{Control, Hardware};
use crate::flow::Screen;
use crate::options::Options;
use crate::settings::{FILE, Quality};

/// One device that menus are worked with.
#[derive(Clone, Copy)]
pub(super) enum Hand {
    Keyboard,
    Pad(Entity),
}

impl Harness {
    fn push(&mut self, hand: Hand, key: KeyCode, button: GamepadButton) {
        match hand {
            Hand::Keyboard => self.tap_key(key),
            Hand::Pad(pad) => self.tap_button(pad, button),
        }
    }

    /// Moves down to the item called `label`, and presses it.
    #[track_caller]
    pub(super) fn choose(&mut self, hand: Hand, label: &str) -> Screen {
        for _ in 0..20 {
            let page = self.game.borrow().page().expect("a menu is up");
            let (row, column) = page.focus(&self.game.borrow().cursor).expect("an item has the focus");
            if page.rows[row][column].label == label {
                self.push(hand, KeyCode::Enter, GamepadButton::South);
                return self.game.borrow().screen;
            }
            self.push(hand, KeyCode::ArrowDown, GamepadButton::DPadDown);
        }
        panic!("there is no {label:?} among {:?}", self.texts());
    }
}

#[test]
fn every_menu_is_reached_by_gamepad_alone_and_by_keyboard_alone() {
    let server = Server::bind("127.0.0.1:0".parse().unwrap()).unwrap().spawn().unwrap();
    for by_pad in [true, false] {
        let (config, mut options) = (TempDir::new().unwrap(), Options::default());
        (options.join, options.terms.round_frames) =
            (Some(format!("{}#den", server.origins()[0]).parse().unwrap()), Some(240));
        let mut harness = Harness::new(config.path(), options);
        let hand = if by_pad { Hand::Pad(harness.plug_in()) } else { Hand::Keyboard };
        harness.wait_until(Duration::from_micros(100), |harness| harness.texts().contains(&"Ready".to_owned()));
        assert_eq!(harness.choose(hand, "Fighter"), Screen::Lobby);
        assert_eq!(harness.game.borrow().fighter(), "ranger");
        assert_eq!(harness.choose(hand, "Fight a bot while you wait"), Screen::Match);
        harness.push(hand, KeyCode::Escape, GamepadButton::Start);
        assert_eq!(harness.game.borrow().screen, Screen::Pause);
        for (label, screen) in [
            ("Leave the match", Screen::Lobby),
            ("Leave", Screen::Online),
            ("Back", Screen::Title),
            ("Settings", Screen::Settings),
            ("Controls", Screen::Controls),
            ("Back", Screen::Settings),
            ("Back", Screen::Title),
            ("Play online", Screen::Online),
            ("Back", Screen::Title),
            ("Training", Screen::Training),
            ("Back", Screen::Title),
            ("Replays", Screen::Replays),
            ("Back", Screen::Title),
            ("Play local", Screen::Local),
            ("Fight!", Screen::Match),
        ] {
            assert_eq!(harness.choose(hand, label), screen, "{label}");
        }
        assert!(harness.texts().contains(&"Dodge".to_owned()), "the first match shows the controls");
        harness.wait_until(Duration::from_millis(250), |harness| harness.game.borrow().screen == Screen::Results);
        harness.frames(60);
        assert_eq!(harness.choose(hand, "Rematch"), Screen::Match);
        assert!(!harness.texts().contains(&"Dodge".to_owned()), "the second does not");
    }
}

#[test]
fn results_that_have_just_appeared_ignore_a_key_but_take_a_click() {
    let (config, mut options) = (TempDir::new().unwrap(), Options::default());
    options.terms.round_frames = Some(240);
    let mut harness = Harness::new(config.path(), options);
    harness.choose(Hand::Keyboard, "Play local");
    harness.choose(Hand::Keyboard, "Fight!");
    harness.wait_until(Duration::from_millis(250), |harness| harness.game.borrow().screen == Screen::Results);
    harness.tap_key(KeyCode::Space);
    assert_eq!(harness.game.borrow().screen, Screen::Results);
    let world = harness.app.world_mut();
    let mut items = world.query::<(&Name, &mut Interaction)>();
    *items.iter_mut(world).find(|(name, _)| name.as_str() == "Rematch").unwrap().1 = Interaction::Pressed;
    harness.frames(1);
    assert_eq!(harness.game.borrow().screen, Screen::Match);
}

#[test]
fn a_rebinding_survives_a_restart() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let pad = harness.plug_in();
    ["Settings", "Controls", "Shift"].into_iter().for_each(|label| _ = harness.choose(Hand::Pad(pad), label));
    harness.tap_key(KeyCode::KeyJ);
    harness.tap_button(pad, GamepadButton::DPadRight);
    harness.choose(Hand::Pad(pad), "LB");
    harness.tap_button(pad, GamepadButton::RightTrigger2);

    let mut harness = Harness::new(config.path(), default());
    let bindings = harness.game.borrow().settings.bindings.clone();
    assert_eq!(bindings.name(Hardware::Gamepad, Control::Guard), "RightTrigger2");
    assert_eq!(bindings.name(Hardware::Keyboard, Control::Light), "Shift", "what had the key gets the old one");
    harness.start_duel();
    harness.key(KeyCode::KeyJ, true, None);
    harness.frames(2);
    assert_eq!(harness.view().fighters[0].action, Action::Guard);
}

#[test]
fn the_sample_of_settings_format_1_opens_whole_however_it_was_saved() {
    let (config, sample) = (TempDir::new().unwrap(), include_str!("../../../tests/samples/format-1/settings.json"));
    for text in [sample.to_owned(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        fs::write(config.path().join(FILE), text).unwrap();
        let harness = Harness::new(config.path(), default());
        let game = harness.game.borrow();
        assert_eq!(
            (game.name(), game.fighter(), game.quality(), &game.notice),
            ("Dusty", "warden", Quality::Low, &None)
        );
        assert_eq!((game.settings.volume, game.settings.shake, game.settings.has_played), (3, false, true));
        assert_eq!(game.settings.bindings.control(Hardware::Keyboard, "KeyF"), Some(Control::Jump));
        assert_eq!(game.settings.bindings.control(Hardware::Gamepad, "LeftTrigger2"), Some(Control::Guard));
    }
}

#[test]
fn damaged_settings_are_set_aside_with_a_notice_and_never_overwritten() {
    let config = TempDir::new().unwrap();
    let damaged: [&[u8]; 4] = [b"{\"name\": \"Dus", b"\xff\xfe", b"{\"format\": 2}", b"{\"volume\": 99}"];
    for (number, bytes) in (1..).zip(damaged) {
        fs::write(config.path().join(FILE), bytes).unwrap();
        let mut harness = Harness::new(config.path(), default());
        assert!(harness.texts().iter().any(|text| text.contains(&format!("kept as settings.damaged-{number}.json"))));
        ["Settings", "Volume"].into_iter().for_each(|label| _ = harness.choose(Hand::Keyboard, label));
        assert!(fs::read_to_string(config.path().join(FILE)).unwrap().contains("\"volume\": 8"));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(fs::read(config.path().join(format!("settings.damaged-{number}.json"))).unwrap(), bytes);
    }
}

#[test]
fn a_typed_name_stays_text_has_a_limit_and_shows_what_the_font_lacks() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    ["Settings", "Name"].into_iter().for_each(|label| _ = harness.choose(Hand::Keyboard, label));
    harness.key(KeyCode::KeyA, true, Some("<b>\"x\"</b>\t코요테 and more"));
    harness.tap_key(KeyCode::Enter);
    assert_eq!(harness.game.borrow().name(), "<b>\"x\"</b>코요테 an");
    let shown = "<b>\"x\"</b>??? an".to_owned();
    assert!(harness.texts().contains(&shown));
    harness.start_duel();
    assert!(harness.texts().contains(&shown));
}

#[test]
fn the_volume_stops_at_each_end() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    ["Settings", "Volume"].into_iter().for_each(|label| _ = harness.choose(Hand::Keyboard, label));
    let ends = [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::Enter].map(|key| {
        (0..12).for_each(|_| harness.tap_key(key));
        harness.game.borrow().settings.volume
    });
    assert_eq!(ends, [0, 10, 10]);
}

#[test]
fn f11_fills_the_screen_and_the_next_start_does_too() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let fills_screen = |harness: &mut Harness| {
        let window = harness.app.world_mut().spawn(Window::default()).id();
        harness.frames(1);
        let mode = harness.app.world().get::<Window>(window).unwrap().mode;
        harness.app.world_mut().despawn(window) && mode != WindowMode::Windowed
    };
    assert!(!fills_screen(&mut harness));
    harness.tap_key(KeyCode::F11);
    assert!(fills_screen(&mut harness) && fills_screen(&mut Harness::new(config.path(), default())));
    harness.tap_key(KeyCode::F11);
    assert!(!fills_screen(&mut harness));
}

#[test]
fn two_games_with_one_config_folder_keep_each_others_changes() {
    let config = TempDir::new().unwrap();
    let [mut newer, mut older] = [(); 2].map(|()| Harness::new(config.path(), default()));
    newer.game.borrow_mut().settings.name = "Dusty".into();
    newer.game.borrow_mut().settings.bindings.bind(Hardware::Keyboard, Control::Jump, "KeyF");
    newer.frames(1);
    older.game.borrow_mut().settings.bindings.bind(Hardware::Keyboard, Control::Dodge, "KeyQ");
    ["Settings", "Volume"].into_iter().for_each(|label| _ = older.choose(Hand::Keyboard, label));

    let settings = Harness::new(config.path(), default()).game.borrow().settings.clone();
    let keys = [Control::Jump, Control::Dodge].map(|control| settings.bindings.name(Hardware::Keyboard, control));
    assert_eq!((&*settings.name, settings.volume, keys), ("Dusty", 8, ["KeyF", "KeyQ"]));
}
