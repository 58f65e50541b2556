//! The programs in the guides of `coyote-socket` and `coyote-session`.

use coyote_tests::{Finished, Process, TestServer, in_light_network, program};

const TALLY: &str = "examples/tally";
const RACE: &str = "examples/race";

#[test]
fn each_guide_shows_the_whole_of_its_example() {
    let socket = (
        include_str!("../../crates/socket/README.md"),
        include_str!("../../crates/socket/examples/tally.rs"),
    );
    let session = (
        include_str!("../../crates/session/README.md"),
        include_str!("../../crates/session/examples/race.rs"),
    );
    for (guide, example) in [socket, session] {
        let title = guide.lines().next().unwrap();
        assert!(
            guide.contains(&format!("```rust,no_run\n{example}```")),
            "copy its example into {title}"
        );
    }
}

#[test]
fn two_processes_of_the_guides_game_play_from_a_link_and_print_one_checksum() {
    in_light_network(|| {
        let server = TestServer::start();
        let players = [(); 2].map(|()| Process::spawn(program(TALLY).arg(server.link(""))));
        let [ours, theirs] = players.map(|mut player| {
            let checksum = player.wait_for("checksum: ");
            assert_eq!(player.exit_status(), Some(0));
            checksum
        });
        assert_eq!(ours, theirs);
        assert_ne!(u64::from_str_radix(&ours, 16).unwrap(), 0);

        Finished::of(program(TALLY).arg("http://127.0.0.1:9/#friday"))
            .assert_fails(1, &["cannot join through the server at 127.0.0.1:9"]);
    });
}

#[test]
fn eight_race_while_one_is_killed_and_returns_and_a_ninth_comes_late_to_watch() {
    in_light_network(|| {
        let server = TestServer::start();
        let race = |args: &[&str]| Process::spawn(program(RACE).arg(server.link("")).args(args));
        let mut racers = vec![race(&["0", "8"])];
        racers.extend((1..8).map(|key| race(&[&key.to_string()])));
        racers[7].wait_for("joined the race");
        racers[7].read_for(std::time::Duration::from_secs(2));
        racers.pop();
        racers[0].wait_for("is on autopilot");
        racers.push(race(&["7"]));
        racers[0].wait_for("has its pilot");
        racers.push(race(&["latecomer"]));

        let mut ends: Vec<_> = racers.iter_mut().map(|racer| racer.wait_for("seats: ")).collect();
        ends.sort();
        let checksum = ends[0].strip_prefix("0..0").expect("the spectator has no seat");
        let seats: Vec<_> = (0..8).map(|seat| format!("{seat}..{}{checksum}", seat + 1)).collect();
        assert_eq!(ends[1..], seats);
    });
}

#[test]
fn a_bug_in_the_race_is_named_by_its_field() {
    in_light_network(|| {
        let server = TestServer::start();
        let mut sound = Process::spawn(program(RACE).args([&server.link(""), "ann", "2"]));
        let mut buggy =
            Process::spawn(program(RACE).args([&server.link(""), "bob"]).env("BUG", "1"));
        for racer in [&mut sound, &mut buggy] {
            assert_eq!(racer.wait_for("desync after frame "), "119, in ships[1].fuel");
        }
    });
}
