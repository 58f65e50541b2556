//! Menus forgive a slip: a change can be undone, a way back is kept, and a stray press does nothing.

use std::time::Duration;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use coyote_bot::Level;
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::controls::{BindingSet, Control};
use crate::flow::{LocalAction, PickAction, PickTarget, PlayerKind, Preference, Screen};
use crate::menu::{Cursor, MenuAction, OpenPage, Widget};
use crate::options::Options;

fn focus(harness: &Harness) -> Option<MenuAction> {
    harness.get::<OpenPage>().0.as_ref()?.focused_action(harness.get::<Cursor>())
}

#[test]
fn a_swapped_key_and_a_reset_are_told_and_each_can_be_undone() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.activate(MenuAction::Open(Screen::Controls));
    let mut history = Vec::new();
    for (key, told) in [
        (KeyCode::KeyJ, "[J] was in use, so Light is now on [Space]."),
        (KeyCode::Quote, "['] was in use, so Guard (2nd keys) is now on [J]."),
    ] {
        history.push(harness.settings().bindings.clone());
        harness.activate(MenuAction::Rebind(BindingSet::Keyboard, Control::Jump));
        harness.tap_key(key);
        assert!(harness.shows(told), "{:?}", harness.texts());
    }
    history.push(harness.settings().bindings.clone());
    for _ in 0..2 {
        harness.choose(Hand::Keyboard, MenuAction::Set(Preference::ResetBindings));
        assert!(harness.shows("back to its default") && harness.settings().bindings == default());
    }
    while let Some(before) = history.pop() {
        harness.choose(Hand::Keyboard, MenuAction::Set(Preference::UndoBindings));
        assert_eq!(harness.settings().bindings, before);
    }
    harness.tap_key(KeyCode::Enter);
    assert!(harness.shows("nothing to undo"));
}

#[test]
fn going_back_finds_the_focus_where_it_was_and_a_new_page_has_it_at_the_top() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let seat = MenuAction::Pick(PickAction::Browse(PickTarget::Seat(1)));
    for path in [
        [Screen::Settings, Screen::Comfort].map(MenuAction::Open),
        [MenuAction::Open(Screen::Local), seat],
    ] {
        path.into_iter().for_each(|id| _ = harness.choose(Hand::Keyboard, id));
        for id in path.into_iter().rev() {
            harness.tap_key(KeyCode::Escape);
            assert_eq!(focus(&harness), Some(id));
        }
    }
    harness.start_duel();
    harness.tap_key(KeyCode::Escape);
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Settings));
    (0..3).for_each(|_| harness.tap_key(KeyCode::Escape));
    assert_eq!(focus(&harness), Some(MenuAction::Open(Screen::Match)));
}

#[test]
fn the_browsers_back_button_goes_back_a_page_and_pauses_a_match() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let go_back = |harness: &mut Harness| {
        harness.app.world_mut().trigger(crate::platform::PlatformEvent::Back);
        harness.frames(1);
        harness.screen()
    };
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Training));
    assert_eq!(go_back(&mut harness), Screen::Title);
    harness.start_duel();
    assert_eq!(go_back(&mut harness), Screen::Pause);
}

#[test]
fn a_thumb_or_a_key_that_keeps_fighting_does_nothing_to_the_results_until_it_has_rested() {
    const PHONE: Vec2 = Vec2::new(390.0, 844.0);
    let heavy = super::fingers::place_of(Control::Heavy, PHONE);
    for by_touch in [true, false] {
        let (config, mut options) = (TempDir::new().unwrap(), Options::default());
        options.terms.round_frames = Some(300);
        let mut harness = Harness::laid_out(&config, options, &MemoryNetwork::new(0));
        harness.config().slots[1].player_kind = PlayerKind::Bot(Level::Hard);
        harness.resize((PHONE, by_touch));
        harness.activate(MenuAction::Local(LocalAction::Start));
        harness.frames(2);
        let press = |harness: &mut Harness| {
            if by_touch {
                harness.touch(1, TouchPhase::Started, heavy);
                harness.touch(1, TouchPhase::Ended, heavy);
            } else {
                harness.tap_key(KeyCode::Space);
            }
            (0..3).for_each(|_| harness.frame(Duration::from_millis(250)));
        };
        harness.wait_until(Duration::ZERO, |harness| {
            press(harness);
            assert!(matches!(harness.screen(), Screen::Match | Screen::Results));
            assert!(harness.view().round < 9, "nobody wins");
            harness.shows("Rematch")
        });
        let world = harness.app.world_mut();
        let items = Vec::from_iter(
            world.query_filtered::<Entity, (With<Widget>, With<Button>)>().iter(world),
        );
        assert!(!by_touch || items.iter().any(|item| harness.place_of(*item).contains(heavy)));
        for _ in 0..5 {
            press(&mut harness);
            assert_eq!(harness.screen(), Screen::Results);
        }
        harness.frames(30);
        press(&mut harness);
        assert_ne!(harness.screen(), Screen::Results);
    }
}

#[test]
fn the_word_of_a_reset_is_in_sight_at_the_foot_of_a_phones_page() {
    for size in [Vec2::new(640.0, 360.0), Vec2::new(360.0, 640.0)] {
        let config = TempDir::new().unwrap();
        let mut harness = Harness::laid_out(&config, default(), &MemoryNetwork::new(0));
        harness.activate(MenuAction::Open(Screen::Controls));
        harness.resize((size, true));
        harness.touch(1, TouchPhase::Started, Vec2::new(20.0, size.y - 5.0));
        harness.touch(1, TouchPhase::Moved, Vec2::new(20.0, -900.0));
        harness.activate(MenuAction::Set(Preference::ResetBindings));
        harness.frames(4);
        for words in ["Reset all", "back to its default"] {
            let ink = harness.ink_of(words).unwrap();
            assert!(ink.min.y > 0.0 && ink.max.y < size.y, "{words} is at {ink:?} in {size}");
        }
    }
}
