//! The replay file: whole, cut short, damaged, made up, and from another version.

use std::fs;
use std::path::Path;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::view::FighterView;
use coyote_core::{Event, Events};
use coyote_lab::{Bots, Lineup};
use coyote_mechanics::Fx;
use coyote_replay::{FINGERPRINT, Integrity, Recorder, Replay, state_fingerprint};
use coyote_rollback::{Frame, Match, Simulation};
use coyote_tests::{Finished, coyote, figure};
use serde_json::json;
use tempfile::TempDir;

use crate::properties::{mangled, seeds, within};

const OPENING: usize = "coyote-replay\n".len() + 4;

fn record(seed: u64, length: u32) -> (Vec<u8>, Simulation, Vec<Frame>) {
    let simulation = Lineup::new(4, seed).simulation(&Content::stock()).unwrap();
    let (mut bots, mut game) = (
        Bots::new(&simulation, Level::Hard, seed),
        Match::local(simulation.clone()).unwrap().ending_at(Some(length)),
    );
    while !game.is_over() {
        game.tick(|seat, state| bots.input(seat, state)).unwrap();
    }
    let (frames, mut recorder) = (
        game.take_final_frames(),
        Recorder::new(Vec::new(), &simulation, &["Dusty".into()]).unwrap(),
    );
    recorder.record(&frames).unwrap();
    (recorder.finish().unwrap(), simulation, frames)
}

fn command(verb: &str, file: &[u8]) -> Finished {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), file).unwrap();
    coyote(["replay", verb, "--json", folder.path().join("file").to_str().unwrap()])
}

/// Changes what is inside the chunks, and makes their checks fit again.
fn rewritten(file: &[u8], mut change: impl FnMut(usize, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let check = |bytes: &[u8]| (xxhash_rust::xxh3::xxh3_64(bytes) as u32).to_le_bytes();
    let (mut new, mut rest, mut number) = (file[..OPENING].to_vec(), &file[OPENING..], 0);
    while let Some((head, body)) = rest.split_first_chunk::<16>() {
        let (packed, later) =
            body.split_at(u32::from_le_bytes(head[4..8].try_into().unwrap()) as usize);
        let content = change(number, miniz_oxide::inflate::decompress_to_vec(packed).unwrap());
        let packed = miniz_oxide::deflate::compress_to_vec(&content, 1);
        let head = [&head[..4], &(packed.len() as u32).to_le_bytes(), &check(&packed)].concat();
        new.extend([&head[..], &check(&head), &packed].concat());
        (rest, number) = (later, number + 1);
    }
    new
}

/// The file as a build would have written it that has other rules and another state.
fn of_another_build(file: &[u8]) -> Vec<u8> {
    let file = with_header(file, &FINGERPRINT.to_string(), "0123456789abcdef");
    with_header(&file, &state_fingerprint().to_string(), "fedcba9876543210")
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/format-1").join(name)).unwrap()
}

fn with_header(file: &[u8], from: &str, to: &str) -> Vec<u8> {
    rewritten(file, |number, content| {
        if number == 0 {
            String::from_utf8(content).unwrap().replace(from, to).into()
        } else {
            content
        }
    })
}

#[test]
fn a_three_minute_replay_of_four_reaches_the_live_checksum_in_under_2_mb() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("match.coyote").display().to_string();
    let live = coyote(
        format!(
            "netsim --json --players 4 --frames 10800 --leave 0@900 --rejoin 0@2000 --replay {file}"
        )
        .split(' '),
    )
    .json();
    let verified = coyote(["replay", "verify", "--json", &file]);
    assert_eq!((verified.status, &verified.json()["ending"]), (Some(0), &json!("whole")));
    ["frames", "checksum", "hits", "desyncs"]
        .into_iter()
        .for_each(|key| assert_eq!(verified.json()[key], live[key], "{key}"));
    assert!(fs::metadata(file).unwrap().len() < 2_000_000);
}

#[test]
fn a_replay_of_other_rules_still_shows_every_frame_and_event_and_is_simulated_until_it_differs() {
    for seed in [0, 4, 8] {
        let (file, simulation, frames) = record(seed, 2000);
        let file = with_header(&of_another_build(&file), "\"gravity\":30.0", "\"gravity\":31.0");
        let replay = Replay::read(&file).unwrap();
        for frame in frames.iter().rev() {
            let moment = replay.recorded_frame(frame.number).unwrap();
            assert_eq!(
                (moment.view, &moment.events),
                (simulation.view(&frame.state), &frame.events)
            );
        }
        let stands_out = |event: &Event| {
            matches!(event, Event::Out { .. }) || matches!(event, Event::Hit(hit) if hit.damage > 0)
        };
        let expected = frames
            .iter()
            .filter(|frame| frame.events.iter().any(stands_out))
            .map(|frame| frame.number);
        assert!(
            replay.highlights().iter().map(|highlight| highlight.frame).eq(expected)
                && replay.highlights().len() > 20
        );
        assert_eq!(replay.recorded_frame(2000), None);
        let (mut state, mut events) = (replay.simulation().first_state(), Events::default());
        let first_unlike = frames.iter().find(|frame| {
            replay.simulation().step(&mut state, &frame.inputs, &mut events);
            state != frame.state
        });
        let first_unlike = first_unlike.unwrap().number;
        let info = command("info", &file).json();
        assert_eq!(
            json!([info["same_rules"], info["reproducible_frames"]]),
            json!([false, first_unlike])
        );
        let place = format!("after frame {first_unlike}, in fighters[");
        command("verify", &file).assert_fails(1, &["can still be watched", &place, "].velocity"]);
    }
}

#[test]
fn a_replay_of_another_build_is_verified_by_what_it_shows_and_only_our_own_by_its_checksums() {
    let (file, _, frames) = record(4, 600);
    let checksum = postcard::to_stdvec(&frames[119].state.checksum().0).unwrap();
    let other_bytes = rewritten(&file, |_, mut content| {
        content
            .windows(checksum.len())
            .position(|part| part == checksum)
            .into_iter()
            .for_each(|at| content[at] ^= 1);
        content
    });
    command("verify", &other_bytes).assert_fails(1, &["after frame 119, in checksum"]);
    let foreign = of_another_build(&other_bytes);
    assert_eq!(command("verify", &foreign).status, Some(0));
    assert_eq!(Replay::read(&foreign).unwrap().reproducible_frames(), 600);

    let first_hit =
        frames.iter().find(|frame| frame.events.iter().any(|event| matches!(event, Event::Hit(_))));
    let other_events = rewritten(&foreign, |_, mut content| {
        content
            .windows(10)
            .position(|part| part == b"\"repeat\":0")
            .into_iter()
            .for_each(|at| content[at + 9] = b'7');
        content
    });
    command("verify", &other_events)
        .assert_fails(1, &[&format!("after frame {}, in events", first_hit.unwrap().number)]);
}

#[test]
fn a_replay_that_is_cut_short_opens_up_to_the_cut() {
    let (file, _, frames) = record(1, 600);
    let mut lengths = std::collections::BTreeSet::new();
    for cut in (0..file.len()).step_by(89).chain([file.len() - 1]) {
        let Ok(replay) = Replay::read(&file[..cut]) else {
            assert!(lengths.is_empty(), "only a cut in the setup keeps it shut");
            continue;
        };
        assert_eq!(replay.integrity(), Integrity::CutShort);
        assert!(
            frames[..replay.frames() as usize]
                .last()
                .is_none_or(|last| last.state.checksum() == replay.checksum())
        );
        lengths.insert(replay.frames());
    }
    assert!(lengths.into_iter().eq((0..=600).step_by(60)));
    for verb in ["info", "verify"] {
        let finished = command(verb, &file[..file.len() - 100]);
        assert_eq!(
            json!([finished.status, finished.json()["ending"], finished.json()["frames"]]),
            json!([0, "cut_short", 540])
        );
    }
}

#[test]
fn any_flipped_bit_is_reported() {
    let (file, ..) = record(1, 240);
    let flipped =
        |at: usize, bit: u8| [&file[..at], &[file[at] ^ 1 << bit], &file[at + 1..]].concat();
    let edges = (0..40).chain(file.len() - 20..file.len());
    for (at, (_, mut rng)) in edges.chain((0..file.len()).step_by(37)).zip(seeds(10_000)) {
        let read = Replay::read(&flipped(at, rng.u8(..8))).map(|replay| replay.integrity());
        assert!(matches!(read, Err(_) | Ok(Integrity::Damaged { .. })), "byte {at}: {read:?}");
    }
    ["info", "verify"].into_iter().for_each(|verb| {
        command(verb, &flipped(file.len() - 100, 0))
            .assert_fails(1, &["damaged", "first 180 frames"])
    });
}

#[test]
fn verify_notices_a_replay_whose_inputs_lead_elsewhere() {
    let (file, ..) = record(0, 240);
    command("verify", &with_header(&file, "\"health\":100", "\"health\":101"))
        .assert_fails(1, &["desync after frame 0, in fighters[0].health"]);
}

#[test]
fn a_made_up_replay_never_panics_or_takes_much_memory() {
    let ((file, ..), mut shown) = (record(2, 420), 0);
    for (_, mut rng) in seeds(400) {
        let victim = rng.usize(..8);
        let file =
            rewritten(
                &file,
                |number, content| {
                    if number == victim { mangled(&mut rng, &content) } else { content }
                },
            );
        within(32, || {
            let Ok(replay) = Replay::read(&file) else { return };
            assert!((0..replay.frames()).all(|frame| replay.recorded_frame(frame).is_some()));
            shown += usize::from(replay.frames() == 420);
        });
    }
    assert!(shown > 10, "{shown}");
    let bomb =
        rewritten(&file, |number, content| if number == 1 { vec![0; 50 << 20] } else { content });
    within(32, || {
        assert!(matches!(Replay::read(&bomb).unwrap().integrity(), Integrity::Damaged { .. }))
    });
}

#[test]
fn the_samples_of_format_1_open_whole() {
    for name in ["match.coyote", "other-rules.coyote"] {
        let replay = Replay::read(&sample(name)).unwrap();
        assert_eq!(
            (replay.integrity(), replay.frames(), &*replay.players()[0]),
            (Integrity::Whole, 600, "Bot 1")
        );
        let moments: Vec<_> = (0..600).map(|frame| replay.recorded_frame(frame).unwrap()).collect();
        let count = |count: fn(&coyote_replay::RecordedFrame) -> usize| {
            moments.iter().map(count).sum::<usize>()
        };
        let counts = [
            count(|moment| moment.events.len()),
            count(|moment| moment.view.shots.len()),
            count(|moment| moment.view.fighters.iter().map(|fighter| fighter.hitboxes.len()).sum()),
        ];
        let ending = moments[599]
            .view
            .fighters
            .iter()
            .map(|fighter| (fighter.health, fighter.position.x.to_bits()));
        assert_eq!(
            json!([counts, ending.collect::<Vec<_>>()]),
            json!([[75, 277, 491], [[78, 467530], [66, 63780], [62, 419839], [100, 18848]]])
        );
    }
}

#[test]
fn a_replay_of_the_second_release_with_items_platforms_and_a_mode_verifies_to_its_end() {
    let verified = command("verify", &sample("quarry.coyote"));
    let line = verified.json();
    assert_eq!(json!([verified.status, line["frames"], line["ending"]]), json!([0, 1200, "whole"]));
    assert!(["pickups", "respawns", "carried_frames"].iter().all(|key| figure(&line, key) > 0.0));
}

#[test]
fn a_replay_of_the_first_release_verifies_unless_it_met_a_fault_and_then_the_frame_is_named() {
    let duel = command("verify", &sample("duel.coyote"));
    assert_eq!(
        json!([duel.status, duel.json()["frames"], duel.json()["hits"]]),
        json!([0, 900, 25])
    );
    assert_eq!(command("info", &sample("duel.coyote")).json()["same_rules"], true);

    let brawl = sample("match.coyote");
    command("verify", &brawl)
        .assert_fails(1, &["after frame 240, in fighters[0].position", "can still be watched"]);
    // There the first fighter is inside one who is frozen.
    let fighters = Replay::read(&brawl).unwrap().recorded_frame(240).unwrap().view.fighters;
    let apart = |other: &FighterView| (other.position - fighters[0].position).flat().length();
    assert!(fighters[1..].iter().any(|other| other.in_hitstop && apart(other) < Fx::ratio(8, 10)));
}
