//! Local play: its seats, its pause menu, and people who step away.

use bevy::input::ButtonState;
use bevy::input::gamepad::GamepadConnection;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_bot::Level;
use coyote_core::{Action, Phase};
use coyote_mechanics::Fx;
use tempfile::TempDir;

use super::menus::Hand;
use super::{Harness, launch};
use crate::controls::{BindingSet, Control, InputDevice};
use crate::flow::{LocalAction, PickAction, PickTarget, PlayerKind, Preference, Screen, Step};
use crate::menu::MenuAction;
use crate::platform::Launch;

#[test]
fn a_mouse_alone_pauses_changes_a_setting_and_finds_the_match_as_it_was() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.start_duel();
    assert_eq!(harness.click(MenuAction::Open(Screen::Pause)), Screen::Pause);
    harness.frames(30);
    harness.click(MenuAction::Open(Screen::Moves));
    assert!(harness.shows("[J] slash"), "the pause menu leads to the fighter's moves");
    let (frame, scene_id) = (harness.view().frame, harness.display().scene_id);
    let (settings, back) = (MenuAction::Open(Screen::Settings), MenuAction::Open(Screen::Pause));
    for action in [
        back,
        settings,
        MenuAction::Set(Preference::Volume),
        MenuAction::Open(Screen::Controls),
        settings,
        back,
    ] {
        harness.frames(30);
        harness.click(action);
    }
    assert_eq!((harness.view().frame, harness.settings().volume), (frame, 8));
    harness.frames(30);
    assert_eq!(
        (harness.click(MenuAction::Open(Screen::Match)), harness.display().scene_id),
        (Screen::Match, scene_id)
    );
    harness.frames(5);
    assert!(harness.view().frame > frame);
}

#[test]
fn the_second_half_of_a_double_click_does_not_act_on_the_next_screen() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.click(MenuAction::Open(Screen::Settings));
    harness.click(MenuAction::Set(Preference::Volume));
    assert_eq!(harness.settings().volume, 7);
    harness.frames(30);
    (0..2).for_each(|_| _ = harness.click(MenuAction::Set(Preference::Volume)));
    assert_eq!(harness.settings().volume, 9, "on one screen both count");
}

#[test]
fn a_match_waits_for_a_missing_gamepad_and_for_a_player_who_has_clicked_away() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.config().slots[1].player_kind = PlayerKind::Human(InputDevice::Pad(0));
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Local));
    assert_eq!(
        harness.choose(Hand::Keyboard, MenuAction::Local(LocalAction::Start)),
        Screen::Local
    );
    assert!(harness.shows("Gamepad 1 is unplugged"));
    let pad = harness.plug_in();
    assert_eq!(
        harness.choose(Hand::Keyboard, MenuAction::Local(LocalAction::Start)),
        Screen::Match
    );

    harness.connect(pad, GamepadConnection::Disconnected);
    let frame = harness.view().frame;
    harness.frames(60);
    assert_eq!(harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Match)), Screen::Pause);
    assert!(harness.shows("Gamepad 1 is unplugged") && harness.view().frame == frame);
    harness.plug_in();
    harness.frames(60);
    assert_eq!(harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Match)), Screen::Match);

    harness
        .app
        .world_mut()
        .write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    harness.frames(1);
    assert!(harness.screen() == Screen::Pause && harness.shows("while you were away"));
}

#[test]
fn the_keyboard_has_the_saved_name_in_any_seat_and_is_offered_to_only_one() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    for _ in 0..8 {
        harness.activate(MenuAction::Local(LocalAction::PlayerKind(1)));
        assert!(
            ![PlayerKind::Human(InputDevice::Keyboard), PlayerKind::Empty]
                .contains(&harness.config().slots[1].player_kind)
        );
    }
    harness.settings().name = "Ada".into();
    harness.config().slots[0].player_kind = PlayerKind::Bot(Level::Easy);
    harness.config().slots[1].player_kind = PlayerKind::Human(InputDevice::Keyboard);
    harness.activate(MenuAction::Local(LocalAction::Start));
    assert_eq!(
        Vec::from_iter(harness.display().players.iter().map(|player| &player.name)),
        ["Easy bot", "Ada"]
    );
}

#[test]
fn one_press_on_the_title_starts_a_fight() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.tap_key(KeyCode::Enter);
    assert_eq!(harness.screen(), Screen::Match);
    assert_eq!(
        Vec::from_iter(harness.display().players.iter().map(|player| player.is_local)),
        [true, false]
    );
}

#[test]
fn a_seat_has_named_choices_that_go_both_ways_past_all_that_cannot_be_played_and_its_team_is_named()
{
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.config().slots[0].team = Some(0);
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Local));
    harness.choose(Hand::Keyboard, MenuAction::Pick(PickAction::Browse(PickTarget::Seat(1))));
    assert!(harness.shows("Played by") && harness.shows("Team"));
    let teams = [Step::Next, Step::Previous, Step::Previous].map(|step| {
        harness.step(MenuAction::Local(LocalAction::Team(1)), step);
        harness.config().slots[1].team
    });
    assert_eq!(teams, [Some(1), None, Some(1)], "the other's team is passed over");
    let player_kinds = [Step::Previous, Step::Next].map(|step| {
        harness.step(MenuAction::Local(LocalAction::PlayerKind(1)), step);
        harness.config().slots[1].player_kind
    });
    assert_eq!(
        player_kinds,
        [PlayerKind::Human(InputDevice::SecondKeys), PlayerKind::Bot(Level::Easy)],
        "and so is nobody"
    );

    harness.config().terms.round_frames = Some(300);
    harness.config().slots[1].player_kind = PlayerKind::Bot(Level::Hard);
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.frames(2);
    assert!(harness.shows("Team A") && harness.shows("Team B"));
    harness.wait_until(std::time::Duration::from_millis(200), |harness| harness.shows("Rematch"));
    assert!(harness.shows("Team B (Hard bot) wins") && harness.shows("Player 1 · Team A"));
}

#[test]
fn the_arrows_move_the_first_player_until_a_second_shares_the_keyboard() {
    for (second, moved) in [(InputDevice::Touch, 0), (InputDevice::SecondKeys, 1)] {
        let config = TempDir::new().unwrap();
        let mut harness = Harness::new(config.path(), default());
        harness.config().slots[1].player_kind = PlayerKind::Human(second);
        harness.activate(MenuAction::Local(LocalAction::Start));
        harness.wait_until(std::time::Duration::from_millis(100), |harness| {
            harness.view().phase == Phase::Fight
        });
        harness.key(KeyCode::ArrowUp, true, None);
        harness.frames(5);
        let is_moving = Vec::from_iter(
            harness.view().fighters.iter().map(|fighter| fighter.velocity.z < -Fx::ONE),
        );
        assert_eq!(is_moving, [moved == 0, moved == 1]);
        harness.tap_key(KeyCode::BracketLeft);
        assert!(matches!(harness.view().fighters[moved].action, Action::Attack(_)));
    }
}

#[test]
fn no_key_serves_two_players() {
    let config = TempDir::new().unwrap();
    std::fs::write(
        config.path().join("settings.json"),
        r#"{"bindings": {"keyboard": {"up": "ArrowUp", "left": "ArrowLeft", "heavy": "KeyA"}}}"#,
    )
    .unwrap();
    let mut bindings = Harness::new(config.path(), default()).settings().bindings.clone();
    bindings.bind(BindingSet::SecondKeys, Control::Jump, "KeyJ");
    bindings.bind(BindingSet::Keyboard, Control::Guard, "Quote");
    let keys = [BindingSet::Keyboard, BindingSet::SecondKeys]
        .map(|hardware| Control::ALL.map(|control| bindings.name(hardware, control)));
    let keys = std::collections::BTreeSet::from_iter(
        keys.into_iter().flatten().filter(|key| !key.is_empty()),
    );
    assert_eq!(keys.len(), 2 * Control::ALL.len(), "{keys:?}");
}

#[test]
fn keys_are_called_as_the_players_keyboard_has_them() {
    let (config, key_labels) = (TempDir::new().unwrap(), vec![("KeyW".to_owned(), "z".to_owned())]);
    let mut harness =
        Harness::launch(Launch { key_labels, ..launch(config.path(), default()) }, |_| {});
    let (key_code, logical_key, state) =
        (KeyCode::KeyQ, Key::Character("a".into()), ButtonState::Pressed);
    let window = Entity::PLACEHOLDER;
    harness.app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
    harness.settings().bindings.bind(BindingSet::Keyboard, Control::Grab, "NumpadMultiply");
    harness.activate(MenuAction::Open(Screen::Controls));
    harness.frames(2);
    let texts = harness.texts();
    assert!(
        ["Z", "Q", "Num *"].iter().all(|key| texts.contains(&(*key).to_owned()))
            && !texts.contains(&"W".to_owned())
    );
    harness.start_duel();
    assert!(harness.shows("ZQSD"));
}

#[test]
fn another_gamepad_takes_the_place_of_the_one_that_a_match_waits_for() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let pads = [(); 2].map(|()| harness.plug_in());
    harness.config().slots[1].player_kind = PlayerKind::Human(InputDevice::Pad(1));
    harness.activate(MenuAction::Local(LocalAction::Start));
    pads.into_iter().for_each(|pad| harness.connect(pad, GamepadConnection::Disconnected));
    harness.plug_in();
    harness.frames(60);
    assert_eq!(harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Match)), Screen::Match);
}
