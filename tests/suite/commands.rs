//! `coyote` as scripts use it: its output and its exit status.

use std::fs;
use std::net::TcpListener;

use coyote_core::Button::{Jump, Special};
use coyote_tests::{Dojo, FLOOR, Finished, coyote, program};
use serde_json::{Value, json};
use tempfile::TempDir;

fn run(line: &str) -> Finished {
    coyote(line.split(' '))
}

fn with_scenario(dojo: &Dojo, frames: u32, line: &str) -> Finished {
    with_text(&dojo.text(frames), line)
}

fn with_text(scenario: &str, line: &str) -> Finished {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("fight.ron");
    fs::write(&file, scenario).unwrap();
    Finished::of(
        program("coyote").args(line.split(' ')).arg(file).arg("--content").arg(Dojo::folder()),
    )
}

/// A ranger who kicks a warden with 30 health, by a `row` of inputs, and `more` fields.
fn bout(row: &str, more: &str) -> String {
    let fighters =
        r#"(kind: "ranger", at: (0, 0, 0)), (kind: "warden", at: (1.2, 0, 0), health: 30)"#;
    let inputs = format!("(seat: 0, from: 0, to: 0, hold: [Light], {row})");
    format!(
        "(format: 1, frames: 200, solids: [{FLOOR}], fighters: [{fighters}], inputs: [{inputs}],\n{more})"
    )
}

#[test]
fn a_scenario_passes_or_exits_1_by_what_it_expects() {
    for (holds, fails, message) in [
        (
            r#"Starts(seat: 0, with: "kick", times: 3)"#,
            ("3", "4"),
            r#"should start "kick" 4 times, but did so 3 times"#,
        ),
        (
            "Hits(seat: 0, frames: (5, 5))",
            ("5, 5", "6, 9"),
            "outcome hit from any move at least once in frames 6 to 9",
        ),
        (
            "Hits(seat: 0, outcome: guarded, times: 0)",
            ("times: 0", "times: 1"),
            "once, but did so 0 times",
        ),
        (
            r#"Hears(seat: 0, verdict: "out of range")"#,
            ("out of range", "blocked"),
            r#"the verdict "blocked""#,
        ),
        (
            "Health(seat: 1, between: (19, 19), frame: 5)",
            ("frame: 5", "frame: 4"),
            "after frame 4, but has 30",
        ),
        (
            "Near(seat: 1, at: (1.2, 0, 0), within: 0.5, frame: 4)",
            ("frame: 4", "frame: 59"),
            "within 0.5 m of (1.2, 0, 0)",
        ),
    ] {
        let run = |expected: &str| {
            with_text(&bout("every: 60, times: 3", &format!("expect: [{expected}]")), "run")
        };
        assert_eq!(run(holds).status, Some(0), "{:?}", run(holds));
        run(&holds.replace(fails.0, fails.1))
            .assert_fails(1, &["fight.ron:2:10: expect[0]: seat ", message]);
    }
}

#[test]
fn a_scenario_can_expect_a_knockout_with_its_cause_and_its_credit() {
    let run = |expected: &str| {
        with_text(
            &bout("", &format!("expect: [{expected}]")).replace("health: 30", "health: 1"),
            "run",
        )
    };
    let finished =
        run("Out(seat: 1, cause: knockout, times: 1, frames: (5, 5)), Out(seat: 0, times: 0)");
    assert_eq!(finished.status, Some(0), "{finished:?}");
    run("Out(seat: 1, cause: bounds)")
        .assert_fails(1, &["seat 1 should go out with the cause bounds at least once"]);
    run("Out(seat: 1, frames: (6, 9))").assert_fails(1, &["in frames 6 to 9, but did so 0 times"]);
    run("Out(seat: 1, by: 2)").assert_fails(2, &["expect[0].by: is 2", "use 0 to 1"]);
    assert_eq!(run("Out(seat: 1, by: 0)").status, Some(0));

    let credited = include_str!("../samples/format-2/scenario.ron");
    assert_eq!(with_text(credited, "run").status, Some(0));
    with_text(&credited.replace("by: 0", "by: 1"), "run")
        .assert_fails(1, &["credited to seat 1, once, but did so 0 times"]);
    with_text(&credited.replace("credit_frames: 300", "credit_frames: 0"), "run")
        .assert_fails(2, &["nobody is credited", "credit_frames"]);
}

#[test]
fn a_scenario_that_could_not_work_as_written_is_bad_input() {
    for (scenario, cause) in [
        (bout("every: 0", ""), "would overlap itself"),
        (bout("times: 2", ""), "give both"),
        (
            bout("", r#"expect: [Starts(seat: 0, with: "kik", times: 0)]"#),
            "there is no move called \"kik\"",
        ),
        (bout("", "expect: [Hits(seat: 2)]"), "use 0 to 1"),
        (
            bout("", "expect: [Health(seat: 0, between: (0, 9), frame: 200)]"),
            "is never played; use 0 to 199",
        ),
        (bout("", "").replace("health: 30", "health: 119"), "is 119; use 1 to 118"),
        (bout("", "").replace("at: (0, 0, 0)", "at: (0, 0, 0), bot: Hard"), "which a bot plays"),
        (bout("every: 2", "").replace("frames: 200", "frames: 50000"), "with its repeats"),
    ] {
        with_text(&scenario, "run").assert_fails(2, &[cause]);
    }
}

#[test]
fn a_bot_in_a_scenario_fights_back_and_plays_by_the_seed() {
    let fight = |seed: u32, line: &str| {
        let more = format!("seed: {seed}, expect: [Hits(seat: 1)]");
        let finished = with_text(&bout("", &more).replace("health: 30", "bot: Hard"), line);
        assert_eq!(finished.status, Some(0), "{finished:?}");
        serde_json::from_str::<Value>(finished.stdout.lines().last().unwrap()).unwrap()["checksum"]
            .clone()
    };
    assert!(
        fight(1, "run --json") == fight(1, "synctest --json")
            && fight(1, "run --json") != fight(2, "run --json")
    );
}

#[test]
fn soaks_resimulate_buffered_jumps_and_multi_hits_without_a_desync() {
    let mut multi_hits = std::collections::BTreeMap::new();
    // These seeds have every fighter and every arena between them.
    for seed in [0, 7, 14] {
        for soak in [
            "synctest --players 2",
            "synctest --players 4",
            "netsim --rtt 150 --jitter 20 --loss 5",
            "netsim --players 4 --rtt 150 --loss 5",
        ] {
            let finished = run(&format!("{soak} --json --frames 7200 --seed {seed}"));
            let line = finished.json();
            assert_eq!(
                (finished.status, &line["desyncs"], &line["frames"]),
                (Some(0), &json!(0), &json!(7200)),
                "{soak}: {line}"
            );
            for count in ["rollbacks", "hits", "resimulated_buffered_jumps"] {
                assert!(line[count].as_u64().unwrap() > 0, "{soak}, seed {seed}: {line}");
            }
            *multi_hits.entry(soak.split(' ').next()).or_insert(0) +=
                line["resimulated_multi_hits"].as_u64().unwrap();
        }
    }
    // Not every fighter has a multi-hit.
    assert!(multi_hits.values().all(|count| *count > 0), "{multi_hits:?}");
}

#[test]
fn a_planted_desync_is_reported_at_its_frame() {
    for soak in ["synctest", "synctest --check-distance 1", "netsim --rtt 150 --jitter 20 --loss 5"]
    {
        for frame in [0, 977, 999] {
            let finished = run(&format!("{soak} --json --frames 1000 --plant-desync {frame}"));
            finished.assert_fails(1, &[&format!("desync after frame {frame}")]);
            assert_eq!(
                finished.json()["desync"],
                json!({"frame": frame, "field": "fighters[0].health"}),
                "{soak}"
            );
        }
    }
}

#[test]
fn netsim_counts_stalls_and_gives_up_on_a_dead_link() {
    let stalled = |rtt| {
        run(&format!("netsim --json --frames 600 --rtt {rtt}")).json()["stalled_percent"]
            .as_f64()
            .unwrap()
    };
    assert!(stalled(100) == 0.0 && stalled(900) > 20.0);
    run("netsim --frames 600 --loss 100").assert_fails(1, &["stopped making progress"]);
}

#[test]
fn run_prints_the_state_after_each_frame() {
    let dojo = Dojo::duel("warden", 2.0)
        .block([1.0, 0.0, -2.0], [1.05, 3.0, 2.0])
        .tap(0, 0, Special)
        .hold(1, 3..=9, Jump);
    let lines = |line| {
        with_scenario(&dojo, 30, line)
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Value>>()
    };
    let (plain, explained) = (lines("run --json"), lines("run --json --explain"));
    assert_eq!((plain.len(), &plain[3]["frame"]), (30, &json!(3)));
    assert_eq!(plain[3]["events"], json!([{"kind": "jump", "actor": 1, "how": "ground"}]));
    let jumper = &plain[3]["fighters"][1];
    assert_eq!(
        (&jumper["grounded"], &jumper["health"], &jumper["pos"][0]),
        (&json!(false), &json!(100), &json!(2.0))
    );
    crate::assert_near(jumper["vel"][1].as_f64().unwrap(), 10.3, 0.0001);

    let misses = |lines: &[Value]| {
        lines
            .iter()
            .flat_map(|line| line["events"].as_array().unwrap().clone())
            .find(|event| event["kind"] == "miss")
    };
    let occluded = json!({"kind": "miss", "actor": 0, "target": 1, "reason": "occluded", "solid": 1, "move": "shockwave"});
    assert_eq!((misses(&plain), misses(&explained)), (None, Some(occluded)));
    assert_eq!(plain[29]["checksum"], explained[29]["checksum"]);
    assert_eq!(
        with_scenario(&dojo, 30, "synctest --json").json()["checksum"],
        plain[29]["checksum"]
    );
    assert!(
        with_scenario(&dojo, 30, "run --explain")
            .stdout
            .contains("warden 0 misses duelist 1 with shockwave: blocked by solid 1")
    );
}

#[test]
fn bench_times_a_real_fight_and_the_state_fits_in_4096_bytes() {
    let line = run("bench --json").json();
    let figure = |key: &str| line[key].as_u64().unwrap();
    assert!(
        figure("state_bytes") <= 4096 && figure("solids") == 24 && figure("hits") > 200,
        "{line}"
    );
    assert!(
        ["step_ns", "rollback_p50_ns", "rollback_p99_ns", "bare_rollback_p50_ns", "seek_max_ns"]
            .into_iter()
            .all(|key| figure(key) > 0)
    );
}

#[test]
fn balance_fails_when_a_pairing_is_uneven() {
    let finished = run("balance --json --matches 2");
    assert_eq!(finished.json()["matches"], 2);
    finished.assert_fails(1, &["outside 35% to 65%", "never landed"]);
}

#[test]
fn balance_finds_the_cheap_strategy_that_an_unfair_move_allows() {
    let folder = TempDir::new().unwrap();
    // One hit ends a round, and the ranger's ray takes no time and goes under a guard.
    let edits = [
        ("health: 1", "health: 1, // "),
        ("damage: 15,", "damage: 15, low: true,"),
        ("startup: 17, active: 1", "startup: 0, active: 1"),
    ];
    for file in ["tuning.ron", "arenas/canyon.ron", "fighters/ranger.ron", "fighters/warden.ron"] {
        let text = fs::read_to_string(Dojo::folder().join(file)).unwrap();
        fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        fs::write(
            folder.path().join(file),
            edits.iter().fold(text, |text, (from, to)| text.replace(from, to)),
        )
        .unwrap();
    }
    let line = "balance --json --matches 2 --cheap 1 --fighters ranger --arena canyon --content";
    let finished = Finished::of(program("coyote").args(line.split(' ')).arg(folder.path()));
    finished
        .assert_fails(1, &["ranger's \"run in, tap Heavy\" wins over 35% against the Hard bot"]);
    assert!(
        !finished.stderr.contains("tap Light with no stick\" wins")
            && !finished.stderr.contains("warden")
    );
    assert_eq!(finished.json()["pairings"][0]["fighters"], json!(["ranger", "ranger"]));
}

#[test]
fn bad_arguments_exit_2_and_name_their_cause() {
    for (line, cause) in [
        ("run no-such-file.ron", "no-such-file.ron: cannot be read"),
        ("synctest --content no-such-folder", "tuning.ron: cannot be read"),
        ("synctest --players 5", "2..=4"),
        ("synctest --check-distance 12", "1..12"),
        ("synctest --arena canyn", "did you mean \"canyon\"?"),
        ("balance --fighters wardn", "did you mean \"warden\"?"),
        ("balance --arena canyn", "did you mean \"canyon\"?"),
        ("netsim --loss 101", "0 to 100"),
        ("netsim --frames 10 --plant-desync 10", "past the last frame"),
        ("netsim --leave 2@10", "no seat 2 among 2 players"),
        ("netsim --rejoin 1@10", "it has not left"),
        ("netsim --leave 0@5 --leave 1@9", "one player must stay"),
        ("netsim --leave 1", "like 1@600"),
        ("netsim --replay no-such-folder/x", "cannot write no-such-folder/x"),
        ("replay info no-such-file", "no-such-file: cannot be read"),
        ("replay verify Cargo.toml", "not a Coyote Clash replay"),
        ("peer nonsense", "a link looks like http://HOST:PORT/#ROOM"),
        ("peer http://127.0.0.1:9/", "no room after the #"),
        ("peer http://127.0.0.1:9/#no_way", "letters, digits or dashes"),
    ] {
        run(line).assert_fails(2, &[cause]);
    }
    Finished::of(program("coyote-clash").args(["--join", "nonsense"]))
        .assert_fails(2, &["a link looks like"]);
    Finished::of(program("coyote-clash").args(["--fighter", "wardn"]))
        .assert_fails(2, &["did you mean \"warden\"?"]);
    Finished::of(program("coyote-server").args(["--web", "no-such-folder"]))
        .assert_fails(2, &["no index.html"]);
}

#[test]
fn what_cannot_be_done_exits_1_and_names_its_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    Finished::of(program("coyote-server").args(["--listen", &address]))
        .assert_fails(1, &["cannot listen on", &address]);
    drop(taken);
    run(&format!("peer --key k http://{address}/#room"))
        .assert_fails(1, &["cannot join", &address, "refused"]);
    Finished::of(program("coyote-clash").env_remove("DISPLAY")).assert_fails(1, &["no display"]);
}

#[test]
fn every_program_has_help_and_a_version() {
    for name in ["coyote", "coyote-server", "coyote-clash"] {
        let [help, version] =
            ["--help", "--version"].map(|flag| Finished::of(program(name).arg(flag)));
        assert_eq!((help.status, help.stdout.contains("Usage:")), (Some(0), true));
        assert_eq!(version.stdout.trim(), format!("{name} {}", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn a_full_standard_error_changes_no_exit_status() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for (name, line, status) in [
        ("coyote", "run no-such-file.ron", 2),
        ("coyote", "netsim --frames 60 --plant-desync 30", 1),
        ("coyote", "synctest --frames 60 --fighters warden,ranger,duelist", 0),
        ("coyote", "peer --key k http://127.0.0.1:9/#room", 1),
        ("coyote-server", &format!("--listen {}", taken.local_addr().unwrap()), 1),
        ("coyote-clash", "--fighter nobody", 2),
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let finished =
            Finished::of(program(name).args(line.split(' ')).env("RUST_LOG", "trace").stderr(full));
        assert_eq!(finished.status, Some(status), "{name} {line}");
    }
}

#[test]
fn fighters_beyond_the_number_of_players_are_named_as_not_used() {
    for soak in ["synctest", "netsim"] {
        let said = |players| {
            run(&format!("{soak} --frames 9 --players {players} --fighters duelist,ranger,warden"))
        };
        said(2).assert_fails(0, &["not used: warden"]);
        assert_eq!(said(3).stderr, "");
    }
}
