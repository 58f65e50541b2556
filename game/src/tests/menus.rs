//! Menus and settings.

use std::fs;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowMode;
use coyote_core::Action;
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::Harness;
use crate::controls::{BindingSet, Control};
use crate::flow::{
    JoinAction, Library, LocalAction, Notices, PickAction, PickTarget, Preference, Screen,
};
use crate::menu::{Cursor, MenuAction, OpenPage, TextField, Widget};
use crate::options::{Options, Quality};
use crate::settings::{FILE, Settings};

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

    /// Clicks the item with this id. The pointer is always in one place.
    pub(super) fn click(&mut self, id: MenuAction) -> Screen {
        let world = self.app.world_mut();
        let mut items = world.query::<(&Widget, &mut Interaction, Has<Button>)>();
        // A page's item comes before a button of the HUD under it.
        let items = items.iter_mut(world).filter(|(widget, ..)| widget.0 == id);
        *items.max_by_key(|(.., is_item)| *is_item).unwrap().1 = Interaction::Pressed;
        self.frames(1);
        self.screen()
    }

    /// Moves to the item with this id, and presses it.
    #[track_caller]
    pub(super) fn choose(&mut self, hand: Hand, id: MenuAction) -> Screen {
        let page = self.get::<OpenPage>().0.as_ref().expect("a menu is up");
        let ids: Vec<_> = page.rows.iter().flatten().filter_map(|item| item.action).collect();
        assert!(
            ids.iter().all(|id| ids.iter().filter(|other| *other == id).count() == 1),
            "an id repeats in {ids:?}"
        );
        for _ in 0..20 {
            if self
                .get::<OpenPage>()
                .0
                .as_ref()
                .and_then(|page| page.focused_action(self.get::<Cursor>()))
                == Some(id)
            {
                self.push(hand, KeyCode::Enter, GamepadButton::South);
                return self.screen();
            }
            let (page, cursor) = (self.get::<OpenPage>().0.as_ref().unwrap(), self.get::<Cursor>());
            let (row, column) = page.focus(cursor).unwrap();
            match page.rows[row].iter().position(|item| item.action == Some(id)) {
                Some(wanted) if wanted > column => {
                    self.push(hand, KeyCode::ArrowRight, GamepadButton::DPadRight)
                }
                Some(_) => self.push(hand, KeyCode::ArrowLeft, GamepadButton::DPadLeft),
                None => self.push(hand, KeyCode::ArrowDown, GamepadButton::DPadDown),
            }
        }
        panic!("{id:?} cannot be reached among {ids:?}");
    }
}

#[test]
fn every_menu_is_reached_by_gamepad_alone_and_by_keyboard_alone() {
    for by_pad in [true, false] {
        let (config, mut options) = (TempDir::new().unwrap(), Options::default());
        options.terms.round_frames = Some(240);
        let mut harness = Harness::in_room(&MemoryNetwork::new(0), config.path(), options);
        let hand = if by_pad { Hand::Pad(harness.plug_in()) } else { Hand::Keyboard };
        harness.wait_until(Duration::from_millis(10), |harness| harness.shows("Ready"));
        assert_eq!(
            harness.choose(hand, MenuAction::Pick(PickAction::Browse(PickTarget::Own))),
            Screen::Gallery
        );
        assert_eq!(harness.choose(hand, MenuAction::Pick(PickAction::Take(1))), Screen::Lobby);
        assert_eq!(harness.get::<Settings>().fighter(harness.get::<Library>()), "grappler");
        assert_eq!(harness.choose(hand, MenuAction::Local(LocalAction::Spar)), Screen::Match);
        harness.push(hand, KeyCode::Escape, GamepadButton::Start);
        assert_eq!(harness.screen(), Screen::Pause);
        assert_eq!(harness.choose(hand, MenuAction::Open(Screen::Lobby)), Screen::Lobby);
        assert_eq!(harness.choose(hand, MenuAction::Join(JoinAction::Leave)), Screen::Online);
        let branches = [
            &[
                Screen::Settings,
                Screen::Controls,
                Screen::Settings,
                Screen::Comfort,
                Screen::Settings,
            ][..],
            &[Screen::Online],
            &[Screen::Training],
            &[Screen::Replays],
            &[Screen::Local],
        ];
        for screen in branches.into_iter().flat_map(|branch| [&[Screen::Title], branch].concat()) {
            assert_eq!(harness.choose(hand, MenuAction::Open(screen)), screen);
        }
        assert_eq!(harness.choose(hand, MenuAction::Local(LocalAction::Start)), Screen::Match);
        assert!(
            harness.texts().contains(&"Dodge".to_owned()),
            "the first match shows the controls"
        );
        harness.wait_until(Duration::from_millis(250), |harness| harness.shows("Rematch"));
        harness.frames(60);
        assert_eq!(harness.choose(hand, MenuAction::Local(LocalAction::Start)), Screen::Match);
        assert!(!harness.texts().contains(&"Dodge".to_owned()), "the second does not");
    }
}

#[test]
fn results_that_have_just_appeared_ignore_a_key_but_take_a_click() {
    let (config, mut options) = (TempDir::new().unwrap(), Options::default());
    options.terms.round_frames = Some(240);
    let mut harness = Harness::new(config.path(), options);
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Local));
    harness.choose(Hand::Keyboard, MenuAction::Local(LocalAction::Start));
    harness.wait_until(Duration::from_millis(250), |harness| harness.shows("Rematch"));
    harness.tap_key(KeyCode::Space);
    assert_eq!(harness.screen(), Screen::Results);
    assert_eq!(harness.click(MenuAction::Local(LocalAction::Start)), Screen::Match);
}

#[test]
fn a_rebinding_survives_a_restart() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let pad = harness.plug_in();
    [
        MenuAction::Open(Screen::Settings),
        MenuAction::Open(Screen::Controls),
        MenuAction::Rebind(BindingSet::Keyboard, Control::Guard),
    ]
    .into_iter()
    .for_each(|id| _ = harness.choose(Hand::Pad(pad), id));
    harness.tap_key(KeyCode::KeyJ);
    harness.tap_button(pad, GamepadButton::DPadRight);
    harness.choose(Hand::Pad(pad), MenuAction::Rebind(BindingSet::Gamepad, Control::Guard));
    harness.tap_button(pad, GamepadButton::RightTrigger2);

    let mut harness = Harness::new(config.path(), default());
    let bindings = harness.settings().bindings.clone();
    assert_eq!(bindings.name(BindingSet::Gamepad, Control::Guard), "RightTrigger2");
    assert_eq!(
        bindings.name(BindingSet::Keyboard, Control::Light),
        "Shift",
        "what had the key gets the old one"
    );
    harness.start_duel();
    harness.key(KeyCode::KeyJ, true, None);
    harness.frames(2);
    assert_eq!(harness.view().fighters[0].action, Action::Guard);
}

#[test]
fn the_sample_of_settings_format_1_opens_whole_however_it_was_saved() {
    let (config, sample) =
        (TempDir::new().unwrap(), include_str!("../../../tests/samples/format-1/settings.json"));
    for text in [sample.to_owned(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        fs::write(config.path().join(FILE), text).unwrap();
        let harness = Harness::new(config.path(), default());
        let (settings, notice) = (harness.get::<Settings>(), &harness.get::<Notices>().beside_menu);
        let fighter = settings.fighter(harness.get::<Library>());
        assert_eq!(
            (settings.name(), fighter, settings.quality(), notice),
            ("Dusty", "warden", Quality::Low, &None)
        );
        assert_eq!((settings.volume, settings.shake, settings.has_played), (3, false, true));
        assert_eq!(settings.bindings.control(BindingSet::Keyboard, "KeyF"), Some(Control::Jump));
        assert_eq!(
            settings.bindings.control(BindingSet::Gamepad, "LeftTrigger2"),
            Some(Control::Guard)
        );
    }
}

#[test]
fn damaged_settings_are_set_aside_with_a_notice_and_never_overwritten() {
    let config = TempDir::new().unwrap();
    let damaged: [&[u8]; 4] =
        [b"{\"name\": \"Dus", b"\xff\xfe", b"{\"format\": 2}", b"{\"volume\": 99}"];
    for (number, bytes) in (1..).zip(damaged) {
        fs::write(config.path().join(FILE), bytes).unwrap();
        let mut harness = Harness::new(config.path(), default());
        assert!(
            harness
                .texts()
                .iter()
                .any(|text| text.contains(&format!("kept as settings.damaged-{number}.json")))
        );
        [MenuAction::Open(Screen::Settings), MenuAction::Set(Preference::Volume)]
            .into_iter()
            .for_each(|id| _ = harness.choose(Hand::Keyboard, id));
        assert!(fs::read_to_string(config.path().join(FILE)).unwrap().contains("\"volume\": 8"));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            fs::read(config.path().join(format!("settings.damaged-{number}.json"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_typed_name_stays_text_and_has_a_limit() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    [MenuAction::Open(Screen::Settings), MenuAction::Type(TextField::Name)]
        .into_iter()
        .for_each(|id| _ = harness.choose(Hand::Keyboard, id));
    harness.key(KeyCode::KeyA, true, Some("<b>\"x\"</b>\t코요테 and more"));
    harness.tap_key(KeyCode::Enter);
    assert_eq!(harness.settings().name(), "<b>\"x\"</b>코요테 an");
    let shown = "<b>\"x\"</b>코요테 an".to_owned();
    assert!(harness.texts().contains(&shown));
    harness.start_duel();
    assert!(harness.texts().contains(&shown));
}

#[test]
fn the_volume_stops_at_each_end() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    [MenuAction::Open(Screen::Settings), MenuAction::Set(Preference::Volume)]
        .into_iter()
        .for_each(|id| _ = harness.choose(Hand::Keyboard, id));
    let ends = [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::Enter].map(|key| {
        (0..12).for_each(|_| harness.tap_key(key));
        harness.settings().volume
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
    assert!(
        fills_screen(&mut harness) && fills_screen(&mut Harness::new(config.path(), default()))
    );
    harness.tap_key(KeyCode::F11);
    assert!(!fills_screen(&mut harness));
}

#[test]
fn two_games_with_one_config_folder_keep_each_others_changes() {
    let config = TempDir::new().unwrap();
    let [mut newer, mut older] = [(); 2].map(|()| Harness::new(config.path(), default()));
    newer.settings().name = "Dusty".into();
    newer.settings().bindings.bind(BindingSet::Keyboard, Control::Jump, "KeyF");
    newer.frames(1);
    older.settings().bindings.bind(BindingSet::Keyboard, Control::Dodge, "KeyQ");
    [MenuAction::Open(Screen::Settings), MenuAction::Set(Preference::Volume)]
        .into_iter()
        .for_each(|id| _ = older.choose(Hand::Keyboard, id));

    let settings = Harness::new(config.path(), default()).settings().clone();
    let keys = [Control::Jump, Control::Dodge]
        .map(|control| settings.bindings.name(BindingSet::Keyboard, control));
    assert_eq!((&*settings.name, settings.volume, keys), ("Dusty", 8, ["KeyF", "KeyQ"]));
}

#[test]
fn a_change_that_could_not_be_saved_is_saved_with_the_next() {
    let config = TempDir::new().unwrap();
    fs::write(config.path().join(FILE), "{}").unwrap();
    let (mut harness, obstacle) =
        (Harness::new(config.path(), default()), config.path().join("settings.json.new"));
    fs::create_dir(&obstacle).unwrap();
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Settings));
    harness.choose(Hand::Keyboard, MenuAction::Set(Preference::Volume));
    assert!(harness.shows("Your settings could not be saved"));
    fs::remove_dir(obstacle).unwrap();
    harness.activate(MenuAction::Set(Preference::Shake));
    harness.frames(1);
    let stored = Harness::new(config.path(), default()).settings().clone();
    assert_eq!((stored.volume, stored.shake), (8, false));
}

#[test]
fn presses_within_one_frame_each_find_the_screen_that_the_last_led_to() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    for key in [
        KeyCode::ArrowDown,
        KeyCode::ArrowDown,
        KeyCode::ArrowDown,
        KeyCode::Enter,
        KeyCode::Enter,
        KeyCode::Escape,
    ] {
        [true, false].into_iter().for_each(|down| harness.key(key, down, None));
    }
    harness.frames(1);
    assert!(harness.screen() == Screen::Pause && harness.shows("Leave the match"));
}
