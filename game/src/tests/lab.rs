//! Training, replays and files, as a player works them.

use std::fs;
use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use coyote_content::{Content, Document};
use coyote_core::{Action, Event, Events, Input, Phase};
use coyote_lab::Scenario;
use coyote_replay::{Integrity, Replay};
use tempfile::TempDir;

use super::menus::Hand;
use super::{Harness, launch};
use crate::controls::InputDevice;
use crate::display::Purpose;
use crate::flow::{
    LabAction, LocalAction, Playback, PlayerKind, ReplayAction, Screen, Tool, TrainingMatch,
};
use crate::menu::MenuAction;
use crate::options::Options;
use crate::platform::{Launch, PlatformEvent};
use crate::words::tr;

pub(super) const DUELIST: &str = include_str!("../../../assets/fighters/duelist.ron");

const OTHER_RULES: &str = "this version plays this replay differently";

pub(super) fn training() -> Options {
    Options { training: true, ..default() }
}

/// Has bots play a short match, and opens its replay from the list.
pub(super) fn replay_a_match(config: &Path) -> (Harness, Replay) {
    let mut options = Options { bot: true, ..default() };
    options.terms.round_frames = Some(1200);
    let mut harness = Harness::new(config, options);
    while harness.screen() != Screen::Results {
        harness.frame(Duration::from_millis(250));
    }
    harness.activate(MenuAction::SkipKillCam);
    harness.frames(1);
    let ending = harness.view();
    let mut harness = Harness::new(config, default());
    harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Replays));
    let replay = Replay::open(&only_file(&config.join("replays"))).unwrap();
    assert_eq!((replay.integrity(), replay.verify().unwrap().desyncs), (Integrity::Whole, 0));
    assert_eq!(replay.recorded_frame(replay.frames() - 1).unwrap().view.phase, ending.phase);
    harness.tap_key(KeyCode::Enter);
    assert_eq!(harness.display().purpose, Purpose::Replay);
    (harness, replay)
}

pub(super) fn only_file(folder: &Path) -> std::path::PathBuf {
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files[0].clone()
}

#[test]
fn a_match_is_recorded_and_its_replay_seeks_between_hits_and_knockouts() {
    let config = TempDir::new().unwrap();
    let (mut harness, replay) = replay_a_match(config.path());
    let places = |knockouts_only: bool| {
        replay
            .highlights()
            .iter()
            .filter(move |mark| mark.is_knockout || !knockouts_only)
            .map(|mark| mark.frame + 1)
    };
    let mut after = |key| {
        harness.tap_key(key);
        let view = harness.view();
        assert_eq!(view, replay.recorded_frame(view.frame - 1).unwrap().view);
        view.frame
    };
    let hits: Vec<_> = places(false).take(2).collect();
    assert_eq!(
        [KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::ArrowUp].map(&mut after),
        [hits[0], hits[1], hits[0]]
    );
    assert_eq!(
        [KeyCode::Period, KeyCode::ArrowRight, KeyCode::Comma].map(&mut after),
        [1, 301, 300].map(|ahead| hits[0] + ahead)
    );
    if let Some(knockout) = places(true).find(|place| *place > hits[0] + 300) {
        assert_eq!(after(KeyCode::BracketRight), knockout);
    }
}

#[test]
fn a_replay_is_taken_over_and_its_moment_exported() {
    let config = TempDir::new().unwrap();
    let (mut harness, replay) = replay_a_match(config.path());
    harness.tap_key(KeyCode::ArrowDown);
    let moment = harness.view();
    harness.tap_key(KeyCode::KeyX);
    let scenario = Scenario::read(
        &Document::open(&only_file(&config.path().join("exports"))).unwrap(),
        &Content::stock(),
    )
    .unwrap();
    let (simulation, mut events) = (scenario.simulation(), Events::default());
    let mut state = simulation.first_state();
    (0..scenario.frames)
        .for_each(|frame| simulation.step(&mut state, &scenario.script.inputs(frame), &mut events));
    assert!(
        simulation.view(&state) == moment
            && events.as_slice().iter().any(|event| matches!(event, Event::Hit(_)))
    );

    [KeyCode::Digit2, KeyCode::KeyP].into_iter().for_each(|key| harness.tap_key(key));
    harness.key(KeyCode::ShiftLeft, true, None);
    harness.frames(5);
    let frame = harness.view().frame;
    let training = harness
        .app
        .world_mut()
        .query::<&TrainingMatch>()
        .single(harness.app.world())
        .expect("it was taken over");
    let held =
        [0, 1].map(|seat| training.input_history(coyote_core::Seat::ALL[seat]).next().unwrap().0);
    assert_eq!(
        held,
        [replay.inputs()[frame as usize - 1][0], Input::default().with(coyote_core::Button::Guard)]
    );
    harness.tap_key(KeyCode::Escape);
    harness.choose(Hand::Keyboard, MenuAction::Lab(LabAction::BackToReplay));
    assert_eq!(harness.view(), moment);
}

#[test]
fn a_replay_of_other_rules_plays_to_its_end_and_says_why_it_cannot_be_taken_over() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let bytes = include_bytes!("../../../tests/samples/format-1/other-rules.coyote");
    harness
        .app
        .world_mut()
        .trigger(PlatformEvent::File { name: "old.coyote".into(), bytes: Ok(bytes.into()) });
    harness.app.world_mut().flush();
    (0..60).for_each(|_| harness.frame(Duration::from_millis(250)));
    assert!(!harness.shows(OTHER_RULES));
    harness.tap_key(KeyCode::Digit1);
    assert!(harness.shows(OTHER_RULES) && harness.display().purpose == Purpose::Replay);
    let replay = Replay::read(bytes).unwrap();
    assert_eq!(harness.view(), replay.recorded_frame(replay.frames() - 1).unwrap().view);
}

/// Moves the displayed replay to `position`, and waits until older messages have gone.
fn seek(harness: &mut Harness, position: i64) {
    let world = harness.app.world_mut();
    world.query::<&mut Playback>().single_mut(world).unwrap().seek(position);
    for _ in 0..30 {
        harness.frame(Duration::from_millis(250));
    }
}

#[test]
fn a_replay_that_met_a_corrected_fault_can_be_studied_up_to_that_frame_and_says_so_beyond_it() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let bytes = include_bytes!("../../../tests/samples/format-1/contest.coyote");
    harness
        .app
        .world_mut()
        .trigger(PlatformEvent::File { name: "old.coyote".into(), bytes: Ok(bytes.into()) });
    harness.app.world_mut().flush();
    harness.tap_key(KeyCode::KeyP);
    assert!(harness.shows("From 0:13 (frame 836) this version"), "{:?}", harness.texts());

    harness.tap_key(KeyCode::KeyH);
    seek(&mut harness, 836);
    let last_alike = harness.view();
    let overlay = harness.display().overlay.visible().expect("the overlay reaches this frame");
    assert_eq!(harness.display().simulation.view(&overlay.state), last_alike);
    harness.tap_key(KeyCode::KeyX);
    harness.tap_key(KeyCode::Digit1);
    assert!(harness.display().purpose == Purpose::Training && harness.view() == last_alike);
    assert!(!harness.shows(OTHER_RULES));
    let export = only_file(&config.path().join("exports"));
    assert!(fs::read_to_string(&export).unwrap().contains("frames: 836,"));
    fs::remove_file(&export).unwrap();

    harness.activate(MenuAction::Lab(LabAction::BackToReplay));
    harness.tap_key(KeyCode::KeyH);
    for key in [KeyCode::Period, KeyCode::Digit1, KeyCode::KeyX] {
        assert!(!harness.shows(OTHER_RULES));
        harness.tap_key(key);
        assert!(harness.shows(OTHER_RULES), "{key:?}");
        assert!(harness.display().purpose == Purpose::Replay && harness.view().frame == 837);
        assert!(harness.display().overlay.visible().is_none());
        seek(&mut harness, 837);
    }
    assert_eq!(config.path().join("exports").read_dir().unwrap().count(), 0);
    harness.tap_key(KeyCode::Comma);
    assert!(harness.display().overlay.visible().is_some());
}

#[test]
fn a_drawn_match_reaches_the_results_and_its_replay_ends_in_the_draw() {
    let config = TempDir::new().unwrap();
    let spawns = [-6, -2, 2, 6].map(|x| format!("(at: ({x}, 0, 0), facing: (1, 0))")).join(",");
    let bounds = "(min: (-20, -7, -20), max: (20, 30, 20))";
    let solids = "Box(center: (0, -1, 15), size: (1, 1, 1))";
    let arena = format!("(format: 1, bounds: {bounds}, spawns: [{spawns}], solids: [{solids}])");
    let mut content = Content::stock();
    content.add_file("void.ron", arena).unwrap();
    let mut harness =
        Harness::launch(Launch { content, ..launch(config.path(), default()) }, |_| {});
    harness.config().slots[1].player_kind = PlayerKind::Human(InputDevice::Touch);
    harness.config().terms.arena = Some("void".into());
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.wait_until(Duration::from_millis(100), |harness| harness.shows("Rematch"));
    assert!(harness.screen() == Screen::Results && harness.shows(&tr!("a-draw")));

    let replay = Replay::open(&only_file(&config.path().join("replays"))).unwrap();
    assert_eq!((replay.integrity(), replay.verify().unwrap().desyncs), (Integrity::Whole, 0));
    let events: Vec<_> = (0..replay.frames())
        .flat_map(|frame| replay.recorded_frame(frame).unwrap().events)
        .collect();
    let count = |wanted| events.iter().filter(|event| **event == wanted).count();
    assert_eq!(
        [Event::RoundEnd { winner: None }, Event::MatchEnd { winner: None }].map(count),
        [5, 1]
    );

    harness.activate(MenuAction::Replay(ReplayAction::PlayThis));
    seek(&mut harness, replay.frames().into());
    assert_eq!((harness.view().phase, harness.view().round), (Phase::MatchOver(None), 5));
    harness.tap_key(KeyCode::Digit1);
    assert!(
        harness.display().purpose == Purpose::Replay && harness.shows("The match is over here")
    );
}

#[test]
fn training_steps_through_a_miss_and_says_by_how_much() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    harness.tap_key(KeyCode::KeyP);
    let start = harness.view();
    harness.tap_key(KeyCode::KeyT);
    harness.tap_key(KeyCode::KeyJ);
    assert_eq!(harness.view(), start, "time is frozen");
    (0..9).for_each(|_| harness.tap_key(KeyCode::Period));
    let swinging = harness.view();
    assert!(
        matches!(swinging.fighters[0].action, Action::Attack(_))
            && swinging.frame == start.frame + 9
    );
    assert!(
        harness.shows("slash: ") && harness.shows("Light") && harness.shows("hurtbox"),
        "{:?}",
        harness.texts()
    );
    [KeyCode::Comma, KeyCode::Comma, KeyCode::Period, KeyCode::Period, KeyCode::KeyH]
        .into_iter()
        .for_each(|key| harness.tap_key(key));
    assert!(harness.view() == swinging && !harness.shows("hurtbox"));
    harness.tap_key(KeyCode::KeyR);
    assert_eq!(harness.view(), start);
}

#[test]
fn a_gamepad_alone_sets_the_dummy_and_practises_under_lag() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), training());
    let pad = harness.plug_in();
    harness.tap_button(pad, GamepadButton::Start);
    [MenuAction::Use(Tool::Dummy), MenuAction::Use(Tool::Dummy), MenuAction::Open(Screen::Match)]
        .into_iter()
        .for_each(|id| _ = harness.choose(Hand::Pad(pad), id));
    harness.frames(5);
    assert_eq!(harness.view().fighters[1].action, Action::Guard);
    harness.tap_button(pad, GamepadButton::Start);
    [
        MenuAction::Open(Screen::Training),
        MenuAction::Lab(LabAction::Ping),
        MenuAction::Lab(LabAction::Practise),
    ]
    .into_iter()
    .for_each(|id| _ = harness.choose(Hand::Pad(pad), id));
    harness.frames(240);
    assert!(
        harness.shows("200 ms ping") && !harness.shows("up to 0 frames"),
        "{:?}",
        harness.texts()
    );
}

#[test]
fn a_saved_file_applies_within_a_second_and_a_broken_one_leaves_the_last_good_rules() {
    let (config, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets");
    for file in ["tuning.ron", "fighters/duelist.ron", "arenas/canyon.ron"] {
        fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        fs::copy(assets.join(file), folder.path().join(file)).unwrap();
    }
    let launch =
        Launch { content_folder: Some(folder.path().into()), ..launch(config.path(), training()) };
    let mut harness = Harness::launch(launch, |_| {});
    for (health, expected, has_error) in
        [("health: 7777", 7777, false), ("helth: 55", 7777, true), ("health: 5", 5, false)]
    {
        fs::write(
            folder.path().join("fighters/duelist.ron"),
            DUELIST.replace("health: 100", health),
        )
        .unwrap();
        let before = harness.view().fighters[0].position;
        harness.frames(30);
        let fighter = &harness.view().fighters[0];
        assert_eq!((fighter.health, fighter.position), (expected, before));
        assert_eq!(harness.shows("did you mean \"health\"?"), has_error);
    }
}

#[test]
fn a_dropped_file_is_opened_by_what_it_is_but_never_ends_a_match() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let drop_file = |harness: &mut Harness, name: &str, text: &str| {
        let path_buf = config.path().join(name);
        fs::write(&path_buf, text).unwrap();
        harness
            .app
            .world_mut()
            .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        harness.frames(2);
    };
    drop_file(&mut harness, "notes.txt", "hello");
    assert!(harness.shows("notes.txt: this is not a Coyote Clash replay"));
    drop_file(&mut harness, "gale.ron", &DUELIST.replace("health: 100", "health: 321"));
    assert_eq!(
        (harness.display().purpose, harness.view().fighters[0].health),
        (Purpose::Training, 321)
    );
    harness.activate(MenuAction::Local(LocalAction::Start));
    drop_file(&mut harness, "gale.ron", DUELIST);
    assert!(
        harness.shows("Leave the match to open gale.ron")
            && harness.display().purpose == Purpose::Local
    );
}
