//! Every mode on every arena, with items: under rollback, on a bad link, in a replay, and as bots
//! play them.

use std::path::Path;

use coyote_bot::Level;
use coyote_content::{Content, Document, Length, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{Event, MatchSetup, Mode, Team};
use coyote_lab::{BalanceOptions, Bots, Lineup, Scenario, measure_free_for_all};
use coyote_replay::{Integrity, Recorder, Replay};
use coyote_rollback::{Desync, Match, Simulation};
use coyote_tests::{Dojo, coyote, figure};

/// Runs `command` for four bots with items, in each mode on each arena, and gives each JSON line.
fn everywhere(command: &str) -> Vec<serde_json::Value> {
    let (content, mut lines) = (Content::stock(), Vec::new());
    for (seed, (arena, mode)) in content
        .arena_names()
        .into_iter()
        .flat_map(|arena| Mode::ALL.iter().map(move |mode| (arena, *mode)))
        .enumerate()
    {
        let args = format!(
            "{command} --json --players 4 --frames 2400 --items --mode {mode} --arena {arena} --seed {seed}"
        );
        let (finished, moves) = (
            coyote(args.split(' ')),
            content.arena(arena).unwrap().platforms.iter().any(|one| one.moves()),
        );
        let line = finished.json();
        assert!(
            finished.status == Some(0) && line["desyncs"] == 0 && figure(&line, "rollbacks") > 0.0,
            "{args}: {line}"
        );
        let [respawned, carried] =
            ["respawns", "carried_frames"].map(|key| figure(&line, key) > 0.0);
        assert_eq!(carried, moves, "{args}: {line}");
        // Whether anyone comes back within 40 seconds is known only of these modes.
        if [Mode::Rounds, Mode::Lives, Mode::Hill].contains(&mode) {
            assert_eq!(respawned, mode != Mode::Rounds, "{args}: {line}");
        }
        lines.push(line);
    }
    // In 40 seconds everyone may be too busy for items, but not in most of an arena's modes.
    for modes in lines.chunks(Mode::ALL.len()) {
        assert!(
            modes.iter().filter(|line| figure(line, "pickups") > 0.0).count() >= 2,
            "{modes:?}"
        );
    }
    lines
}

#[test]
fn every_mode_on_every_arena_passes_a_synctest() {
    assert!(everywhere("synctest").len() >= 18);
}

#[test]
fn every_mode_on_every_arena_gets_through_loss_a_leaver_and_a_return() {
    let lines = everywhere("netsim --rtt 100 --jitter 20 --loss 5 --leave 1@600 --rejoin 1@1000");
    assert!(lines.iter().all(|line| line["rejoins"] == 1));
}

#[test]
fn a_tour_of_teams_in_each_mode_is_replayed_as_it_was_seen() {
    let content = Content::stock();
    for (seed, mode) in (8..).step_by(4).zip(Mode::ALL) {
        let (mut lineup, mut ruleset) = (Lineup::new(4, seed), Ruleset::new(Some(*mode), true));
        (ruleset.tour, ruleset.length) = (true, Length::Short);
        lineup.ruleset = Some(ruleset);
        let mut rules = lineup.simulation(&content).unwrap().setup().rules().clone();
        (0..).zip(&mut rules.roster).for_each(|(seat, entrant)| entrant.team = Team(seat % 2));
        (rules.options.kind, rules.options.rounds_to_win) = (MatchKind::Match, 2);
        let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
        let (mut bots, mut game) =
            (Bots::new(&simulation, Level::Hard, seed), Match::local(simulation.clone()).unwrap());
        while !game.is_over() {
            game.tick(|seat, state| bots.input(seat, state)).unwrap();
        }
        let (frames, mut recorder) =
            (game.take_final_frames(), Recorder::new(Vec::new(), &simulation, &[]).unwrap());
        recorder.record(&frames).unwrap();
        let replay = Replay::read(&recorder.finish().unwrap()).unwrap();
        assert_eq!(replay.verify().unwrap().desync, None, "{mode}");
        for frame in &frames {
            let moment = replay.recorded_frame(frame.number).unwrap();
            assert_eq!(
                (moment.view, &moment.events),
                (simulation.view(&frame.state), &frame.events),
                "{mode}"
            );
        }
    }
}

#[test]
fn in_lives_four_bots_are_out_of_play_for_under_15_percent_of_a_match() {
    let options = BalanceOptions {
        ruleset: Some(Ruleset::new(Some(Mode::Lives), true)),
        ..BalanceOptions::default()
    };
    let result = measure_free_for_all(&Content::stock(), &options, 4, 56).unwrap();
    assert!(result.out_percent < 15.0 && result.hung == 0, "{result}");
}

#[test]
fn a_mode_that_does_not_exist_and_items_that_do_not_are_refused() {
    coyote(["synctest", "--mode", "tag"])
        .assert_fails(2, &["use rounds, lives", "hill", &Mode::choices()]);
    coyote(["netsim", "--items", "--content", Dojo::folder().to_str().unwrap()])
        .assert_fails(2, &["the content has none"]);
}

#[test]
fn balance_takes_a_mode_and_items_for_two_or_for_four() {
    for players in ["2", "4"] {
        let args = "balance --json --matches 4 --mode hill --items --arena quarry --players"
            .split(' ')
            .chain([players]);
        let line = coyote(args).json();
        assert!(
            ["pickups", "respawns", "carried_frames"].iter().all(|key| figure(&line, key) > 0.0),
            "{line}"
        );
    }
}

#[test]
fn a_moment_of_a_tour_with_items_is_exported_with_all_its_rules() {
    let (mut lineup, mut ruleset) = (Lineup::new(3, 12), Ruleset::new(Some(Mode::Hill), true));
    ruleset.tour = true;
    lineup.ruleset = Some(ruleset);
    let simulation = lineup.simulation(&Content::stock()).unwrap();
    let text = Scenario::export(&simulation, &[Default::default(); 600]).unwrap();
    let scenario = Scenario::read(&Document::new("moment", &text), &Content::stock()).unwrap();
    assert_eq!(&scenario.setup, simulation.setup());
}

#[test]
fn the_samples_of_an_item_and_of_a_contest_open_whole() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/format-1");
    let bomb = Content::from_dir(&samples).unwrap().item("bomb").unwrap().clone();
    assert_eq!(bomb.weapon.unwrap().moves[0].projectile.unwrap().zone.unwrap().hit.damage, 22);
    let replay = Replay::open(&samples.join("contest.coyote")).unwrap();
    assert_eq!((replay.integrity(), replay.frames()), (Integrity::Whole, 1800));
    let events: Vec<_> =
        (0..1800).flat_map(|frame| replay.recorded_frame(frame).unwrap().events).collect();
    assert!(events.iter().any(|event| matches!(event, Event::Pickup { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Respawn { .. })));
    // The release that recorded it let an item pass through the millstone's arm on this frame.
    assert_eq!(replay.verify().unwrap().desync, Some(Desync::new(836, "items")));
    assert_eq!(replay.reproducible_frames(), 836);
}
