//! Stepping, recording and taking over, at their edges.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::{Action, Button, Event, Seat};
use tempfile::TempDir;

use super::Harness;
use super::lab::{replay_a_match, training};
use super::menus::Hand;
use crate::display::Purpose;
use crate::flow::{Playback, ReplayAction, Screen, TrainingMatch};
use crate::hud::DockPanel;
use crate::menu::MenuAction;
use crate::options::Options;

impl Harness {
    fn tap_keys(&mut self, keys: impl IntoIterator<Item = KeyCode>) {
        keys.into_iter().for_each(|key| self.tap_key(key));
    }

    fn seek(&mut self, position: u32) {
        let world = self.app.world_mut();
        let mut playback = world.query::<&mut Playback>().single_mut(world).unwrap();
        playback.is_frozen = true;
        playback.seek(position.into());
        self.frames(30);
    }

    fn verdicts(&self) -> Vec<String> {
        self.display().overlay.verdicts().iter().map(|verdict| verdict.text.clone()).collect()
    }
}

#[test]
fn each_frame_of_training_shows_its_own_verdicts_whichever_way_time_goes() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    harness.tap_keys([KeyCode::KeyP, KeyCode::KeyJ]);
    let mut step = |key| (harness.tap_key(key), harness.shows("slash: ")).1;
    let mut forth: Vec<_> = (0..16).map(|_| step(KeyCode::Period)).collect();
    let back: Vec<_> = (0..15).map(|_| step(KeyCode::Comma)).collect();
    assert!(!forth[0] && forth.pop() == Some(true));
    assert!(forth.iter().rev().eq(&back), "{forth:?} and {back:?}");
}

#[test]
fn stepping_back_in_a_replay_keeps_the_verdicts_of_the_last_three_seconds() {
    let config = TempDir::new().unwrap();
    let (mut harness, _) = replay_a_match(config.path());
    let mut old = 0;
    for position in (300..1000).step_by(100) {
        harness.seek(position - 200);
        harness.seek(position - 100);
        harness.seek(position);
        let before = harness.verdicts();
        old += harness
            .display()
            .overlay
            .verdicts()
            .iter()
            .filter(|verdict| verdict.frame + 20 < position)
            .count();
        harness.tap_keys([KeyCode::Period, KeyCode::Comma]);
        assert_eq!(harness.verdicts(), before);
    }
    assert!(old > 0);
}

#[test]
fn taps_made_while_frozen_all_go_into_the_next_step_and_no_further() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    harness.tap_keys([KeyCode::KeyP, KeyCode::KeyJ, KeyCode::KeyJ, KeyCode::KeyJ]);
    harness.tap_keys([KeyCode::Period; 6]);
    let training =
        harness.app.world_mut().query::<&TrainingMatch>().single(harness.app.world()).unwrap();
    let runs: Vec<_> = training
        .input_history(Seat::ALL[0])
        .map(|(input, frames)| (input.holds(Button::Light), frames))
        .collect();
    assert_eq!(runs[..2], [(false, 5), (true, 1)]);
}

#[test]
fn a_frozen_replay_is_taken_over_frozen_and_a_recording_made_there_plays() {
    let config = TempDir::new().unwrap();
    let (mut harness, _) = replay_a_match(config.path());
    harness.seek(185);
    harness.tap_key(KeyCode::Digit1);
    harness.frames(10);
    assert_eq!((harness.display().purpose, harness.view().frame), (Purpose::Training, 185));
    harness.tap_keys([KeyCode::KeyP, KeyCode::KeyG]);
    harness.frames(60);
    harness.tap_key(KeyCode::KeyE);
    assert!(harness.shows(" Dodge"), "the list has the inputs of the dummy that is being recorded");
    harness.tap_key(KeyCode::KeyG);
    assert!(harness.shows("dummy: Play back"));
    let mut dodges = 0;
    for _ in 0..200 {
        harness.frames(1);
        dodges += harness
            .display()
            .started()
            .filter(|cue| matches!(cue.event, Event::Dodge { actor, .. } if actor.index() == 1))
            .count();
        assert!(!matches!(harness.view().fighters[1].action, Action::Attack(_)));
    }
    assert_eq!(dodges, 3);
}

#[test]
fn playing_back_with_no_recording_says_so() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    harness.tap_keys([KeyCode::KeyF; 6]);
    assert!(harness.shows("dummy: Nothing recorded"));
}

#[test]
fn at_a_replays_end_the_clock_has_no_reading_and_taking_over_is_refused_with_the_reason() {
    let config = TempDir::new().unwrap();
    let (mut harness, replay) = replay_a_match(config.path());
    assert!(harness.texts().contains(&"0:20".to_owned()));
    for position in [replay.frames(), replay.frames() - 60] {
        harness.seek(position);
        harness.tap_key(KeyCode::Digit1);
        assert!(
            harness.display().purpose == Purpose::Replay && harness.shows("The match is over here")
        );
        assert!(
            harness.texts().contains(&"--".to_owned())
                && !harness.texts().contains(&"0:20".to_owned())
        );
    }
}

#[test]
fn the_results_lead_to_the_replay_of_that_match() {
    let (config, mut options) = (TempDir::new().unwrap(), Options::default());
    options.terms.round_frames = Some(600);
    let mut harness = Harness::new(config.path(), options);
    harness.activate(MenuAction::Local(crate::flow::LocalAction::Start));
    harness.wait_until(Duration::from_millis(250), |harness| harness.screen() == Screen::Results);
    let ending = harness.view().phase;
    harness.frames(60);
    harness.choose(Hand::Keyboard, MenuAction::Replay(ReplayAction::PlayThis));
    harness.seek(u32::MAX);
    assert_eq!((harness.display().purpose, harness.view().phase), (Purpose::Replay, ending));
}

#[test]
fn the_dock_fades_while_a_fighter_falls_behind_it() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    let is_faded = |harness: &mut Harness| {
        let world = harness.app.world_mut();
        world
            .query_filtered::<&BackgroundColor, With<DockPanel>>()
            .iter(world)
            .any(|plate| plate.0.alpha() < 0.5)
    };
    harness.frames(5);
    assert!(!is_faded(&mut harness));
    harness.key(KeyCode::KeyS, true, None);
    harness.wait_until(Duration::from_millis(16), |harness| {
        harness.view().fighters[0].position.y < coyote_mechanics::Fx::int(-5)
    });
    assert!(is_faded(&mut harness));
}
