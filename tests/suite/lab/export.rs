//! An exported moment is reproduced by `coyote run`, with no content folder.

use coyote_content::Content;
use coyote_core::Button::{Light, Special};
use coyote_core::{Event, Events, Input, MatchSetup, State};
use coyote_lab::{Dummy, Scenario, Timeline, Training};
use coyote_mechanics::Vec3;
use coyote_rollback::Simulation;
use coyote_tests::{Dojo, Finished, Trace, program};
use serde_json::json;

use super::{DUMMY, Folder, PLAYER, Recording, contacts, idle, play};

/// The same fight in both formats.
const FORMAT_1: &str = include_str!("../../samples/format-1/export.ron");
const FORMAT_2: &str = include_str!("../../samples/format-2/scenario.ron");

fn run(text: &str) -> Finished {
    let folder = Folder::dojo().write("moment.ron", text);
    Finished::of(program("coyote").args(["run", "moment.ron", "--json"]).current_dir(folder.path()))
}

#[track_caller]
fn assert_reproduces(text: &str, state: &State) {
    let finished = run(text);
    assert_eq!(finished.status, Some(0), "{}", finished.stderr);
    let last = finished.json();
    assert_eq!(
        json!([last["frame"], last["checksum"]]),
        json!([state.frame() - 1, state.checksum()])
    );
}

/// Runs `coyote run --pin` on `text`, and also returns what the file then holds.
fn pin(text: &str) -> (Finished, String) {
    let folder = Folder::dojo().write("moment.ron", text);
    let finished = Finished::of(
        program("coyote").args(["run", "moment.ron", "--pin"]).current_dir(folder.path()),
    );
    (finished, folder.read("moment.ron"))
}

#[test]
fn the_sample_of_format_2_passes_and_its_hash_covers_every_frame() {
    let finished = run(FORMAT_2);
    assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""));
    // An early jump by the winner leaves everyone where they would have ended anyway.
    let with_jump = FORMAT_2.replacen("(60,0,0,0)", "(1,0,0,1), (59,0,0,0)", 1);
    let jumped = run(&with_jump);
    jumped.assert_fails(1, &["should have play_hash", "coyote run --pin"]);
    assert_eq!(jumped.json()["fighters"], finished.json()["fighters"]);
    assert_eq!(run(&pin(&with_jump).1).status, Some(0));
}

#[test]
fn an_export_of_format_1_plays_whole_and_one_line_says_how_to_renew_its_checksum() {
    let finished = run(FORMAT_1);
    finished.assert_fails(0, &["moment.ron:", "checksum: can no longer be compared", "run --pin"]);
    assert_eq!((finished.stdout.lines().count(), finished.stderr.lines().count()), (120, 1));
    run(&FORMAT_1.replace("times: 1", "times: 2")).assert_fails(1, &["2 times, but did so once"]);
}

#[test]
fn pinning_changes_only_the_format_and_the_hash() {
    let field =
        |text: &'static str, key| text.lines().find(|line| line.contains(key)).unwrap().trim();
    let checksum = field(FORMAT_1, "checksum: ");
    let play_hash = field(FORMAT_2, "play_hash: ");
    let saved_as: [fn(&str) -> String; 3] = [
        str::to_owned,
        |text| format!("\u{feff}// checksum: 1, format: 1\n{text}").replace('\n', "\r\n"),
        |text| text.replacen("(\n", "(/* 疾風 */", 1).replacen(",\n", ", /* é */", 2),
    ];
    let renewed = FORMAT_1.replacen("format: 1", "format: 2", 1).replace(checksum, play_hash);
    for save in saved_as {
        let (finished, text) = pin(&save(FORMAT_1));
        assert_eq!((finished.status, text), (Some(0), save(&renewed)), "{}", finished.stderr);
    }
    assert_eq!(pin(&renewed).1, renewed);

    let unpinned = FORMAT_1.replace(checksum, "");
    let pinned = unpinned.replacen("format: 1,", &format!("format: 2, {play_hash}"), 1);
    assert_eq!(pin(&unpinned).1, pinned);

    let failing = FORMAT_1.replace("times: 1", "times: 2");
    let (finished, text) = pin(&failing);
    assert_eq!((finished.status, text), (Some(1), failing));
}

#[test]
fn any_moment_of_a_three_minute_match_is_reproduced() {
    let Recording { simulation, inputs, states } = Recording::brawl(10_800);
    assert!(simulation.setup().rules().options.aim_assist && states[10_800].round() > 2);
    let timeline = Timeline::new(simulation, inputs);
    for frame in [1, 777, 10_800] {
        assert_reproduces(&timeline.export(frame).unwrap(), &states[frame as usize]);
    }
    assert!(timeline.export(0).unwrap_err().to_string().contains("after 0 frames"));
}

#[test]
fn custom_content_travels_with_the_scenario() {
    let folder = Folder::dojo().edit(
        "tuning.ron",
        "buffer_frames: 7.2,",
        "buffer_frames: 3.3, release_keeps: 0.4,",
    );
    let text = folder
        .read("fighters/ranger.ron")
        .replace("damage: 11", "damage: 23")
        .replace("Fast", "\\\"疾風\\\"\\n");
    let content = Content::from_dir(folder.write("fighters/gale.ron", text).path()).unwrap();
    let Recording { simulation, inputs, states } =
        Recording::of(&content, &["gale", "warden"], 900);
    assert_reproduces(&Scenario::export(&simulation, &inputs).unwrap(), &states[900]);
}

#[test]
fn every_bit_of_every_input_is_kept() {
    let (simulation, mut rng) =
        (Dojo::duel("duelist", 2.0).prepare().0, fastrand::Rng::with_seed(0));
    let inputs: Vec<[Input; 4]> =
        (0..300).map(|_| bytemuck::cast([(); 12].map(|()| rng.u8(..)))).collect();
    let trace = Trace::record(&simulation, 300, Events::default(), |frame| inputs[frame as usize]);
    assert_reproduces(&Scenario::export(&simulation, &inputs).unwrap(), trace.state(299));
}

#[test]
fn a_moment_of_training_is_reproduced_after_anything_that_training_can_do() {
    let simulation = |content: &Content| {
        Simulation::new(
            MatchSetup::new(content.rules("cloister", ["duelist", "warden"]).unwrap()).unwrap(),
        )
    };
    let mut training = Training::new(&simulation(&Content::stock()), PLAYER).unwrap();
    let check = |training: &Training| {
        assert_reproduces(&training.export().unwrap(), training.game().state())
    };
    let charge = |frame| match frame {
        0..70 => Input::default().with_stick(Vec3::X),
        70 => Input::default().with(Special),
        _ => Input::default(),
    };
    training.set_dummy(Dummy::Counter);
    assert!(!contacts(&play(&mut training, 120, charge)).is_empty());
    training.save();
    let fall = play(&mut training, 400, |_| Input::default().with_stick(Vec3::Z));
    assert!(fall.iter().any(|(_, event)| matches!(event, Event::Out { .. })));
    check(&training);

    training.restore().unwrap();
    play(&mut training, 9, |_| Input::default().with(Light));
    training.step_back().unwrap();
    check(&training);

    let folder = Folder::dojo().edit("fighters/duelist.ron", "run_speed: 6", "run_speed: 9");
    training.reload(&simulation(&Content::from_dir(folder.path()).unwrap())).unwrap();
    play(&mut training, 120, charge);
    check(&training);
}

#[test]
fn a_takeover_is_exported_only_if_the_inputs_before_it_are_known() {
    let Recording { simulation, inputs, states } = Recording::brawl(400);
    let export = |recorded: &[[Input; 4]]| {
        let mut training =
            Training::take_over(simulation.clone(), states[300], DUMMY, recorded).unwrap();
        play(&mut training, 50, idle);
        training.export().map(|text| assert_reproduces(&text, training.game().state()))
    };
    export(&inputs).unwrap();
    for wrong in [&[][..], &[[Input::default(); 4]; 400]] {
        assert!(export(wrong).unwrap_err().to_string().contains("are not known"));
    }
}

#[test]
fn a_scenario_that_ends_differently_fails_and_a_broken_one_is_bad_input() {
    let text =
        Scenario::export(&Dojo::duel("duelist", 2.0).prepare().0, &[[Input::default(); 4]; 5])
            .unwrap();
    for (from, to, status, message) in [
        ("(5,0,0,0)", "(5,127,0,0)", 1, "should have play_hash"),
        ("format: 2", "format: 1", 2, "is 1, which has no play_hash; use 2"),
        ("format: 2", "format: 3", 2, "is 3, but this version of the game reads format 2"),
        ("(5,0,0,0)", "(216001,0,0,0)", 2, "recorded[0]: lasts 216001 frames"),
        ("recorded: [", "recorded: [[],", 2, "one for each of the 2 seats"),
        ("recorded: [", "inputs: [(seat: 0, from: 0, to: 0)], recorded: [", 2, "keep one of them"),
        ("recorded: [", "arena: \"canyon\", recorded: [", 2, "rules: cannot be given together"),
        ("health: 100", "health: 0", 2, "rules.roster[0].fighter.health: is 0"),
    ] {
        assert!(text.contains(from), "{from}");
        run(&text.replacen(from, to, 1)).assert_fails(status, &[message]);
    }
    run("(format: 1, frames: 1, arena: \"canyon\")").assert_fails(2, &["fighters: is missing"]);
}
