//! Files that are dropped on the game: good, broken, misnamed, and at awkward moments.

use std::fs;

use bevy::prelude::*;
use tempfile::TempDir;

use super::Harness;
use super::lab::{DUELIST, only_file, replay_a_match, training};
use super::menus::Hand;
use crate::display::Purpose;
use crate::flow::{LocalAction, Screen, Tool};
use crate::menu::MenuAction;
use crate::platform::PlatformEvent;

const ERROR: &str = "did you mean \"health\"?";

fn broken() -> String {
    DUELIST.replace("health:", "helth:")
}

impl Harness {
    /// Drops them all at once.
    fn drop_files(&mut self, files: &[(&str, &str)]) {
        for (name, text) in files {
            self.app.world_mut().trigger(PlatformEvent::File {
                name: (*name).into(),
                bytes: Ok(text.as_bytes().into()),
            });
            self.app.world_mut().flush();
        }
        self.frames(2);
    }
}

#[test]
fn each_file_keeps_its_own_state_in_any_order_and_under_the_pause_menu() {
    let (good, bad) = (("gale.ron", DUELIST), ("duelist.ron", &*broken()));
    for (files, is_paused) in
        [([good, bad], false), ([bad, good], false), ([good, bad], true), ([bad, good], true)]
    {
        let config = TempDir::new().unwrap();
        let mut harness =
            Harness::new(config.path(), if is_paused { training() } else { default() });
        if is_paused {
            harness.tap_key(KeyCode::Escape);
        }
        harness.drop_files(&files);
        assert!(harness.shows("Loaded gale.ron.") && harness.shows(ERROR), "{:?}", harness.texts());
        harness.drop_files(&[("duelist.ron", DUELIST)]);
        assert!(
            harness.shows("Loaded duelist.ron.") && !harness.shows(ERROR),
            "{:?}",
            harness.texts()
        );
    }
}

#[test]
fn an_error_can_be_dismissed_and_stays_in_training() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    let ways: [fn(&mut Harness); 3] = [
        |harness| harness.tap_key(KeyCode::Backspace),
        |harness| {
            harness.tap_key(KeyCode::Escape);
            harness.choose(Hand::Keyboard, MenuAction::Use(Tool::Dismiss));
        },
        |harness| harness.activate(MenuAction::Open(Screen::Training)),
    ];
    for leave_behind in ways {
        harness.drop_files(&[("duelist.ron", &broken())]);
        assert!(harness.shows(ERROR));
        leave_behind(&mut harness);
        harness.frames(2);
        assert!(!harness.shows(ERROR), "{:?}", harness.texts());
    }
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.frames(2);
    assert!(!harness.shows(ERROR));
}

#[test]
fn an_exported_moment_opens_frozen_at_that_moment() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    [KeyCode::Space, KeyCode::KeyJ, KeyCode::KeyP, KeyCode::KeyX]
        .into_iter()
        .for_each(|key| harness.tap_key(key));
    let (moment, text) =
        (harness.view(), fs::read_to_string(only_file(&config.path().join("exports"))).unwrap());
    let mut harness = Harness::new(config.path(), default());
    harness.drop_files(&[("moment.ron", &text)]);
    assert_eq!((harness.display().purpose, harness.view()), (Purpose::Training, moment));
    harness.drop_files(&[("moment.ron", &text.replace("frames:", "frams:"))]);
    assert!(harness.shows("did you mean \"frames\"?"), "{:?}", harness.texts());
}

#[test]
fn a_file_with_txt_after_its_ending_is_told_to_lose_that() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.drop_files(&[("duelist.ron.txt", DUELIST)]);
    assert!(harness.shows("rename it to duelist.ron."));
}

#[test]
fn a_file_leaves_a_takeover_and_its_saved_position_alone() {
    let config = TempDir::new().unwrap();
    let (mut harness, _) = replay_a_match(config.path());
    [KeyCode::ArrowDown, KeyCode::Digit1, KeyCode::Period, KeyCode::KeyT]
        .into_iter()
        .for_each(|key| harness.tap_key(key));
    let saved = harness.view();
    harness.tap_key(KeyCode::Period);
    harness.drop_files(&[("gale.ron", DUELIST), ("other.coyote", "")]);
    assert!(
        harness.shows("Loaded gale.ron for your next training")
            && harness.shows("Go back to the replay to open other.coyote")
    );
    harness.tap_key(KeyCode::KeyR);
    assert_eq!(harness.view(), saved);
}
