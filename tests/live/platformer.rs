//! The Bevy adapter's example, as its own program.

use coyote_tests::{Finished, Process, figure, in_light_network, in_private_network, program};

#[test]
fn eight_players_of_the_example_pass_a_synctest_in_which_they_jump_twice_ride_and_hit_three_times()
{
    in_private_network(|| {
        let run = Finished::of(program("platformer").args(["--players", "8", "--frames", "600"]));
        assert_eq!(run.status, Some(0), "{run:?}");
        let line = run.json();
        assert!(
            ["air_jumps", "third_hits", "boardings"].iter().all(|key| figure(&line, key) > 0.0),
            "{line}"
        );
        assert_eq!(figure(&line, "later_hits"), 0.0);
    });
}

#[test]
fn two_processes_of_the_example_meet_over_matchbox_and_finish_on_one_checksum() {
    in_light_network(|| {
        let start = |args: [&str; 2]| {
            Process::spawn(program("platformer").args(args).args(["--frames", "400"]))
        };
        let mut host = start(["--host", "10.77.0.1:0"]);
        let mut guest = start(["--join", &host.wait_for("--join ")]);
        let (ours, theirs) = (host.result(), guest.result());
        assert_eq!(ours["checksum"], theirs["checksum"]);
        assert!(ours["checksum"] != "0" && figure(&ours, "air_jumps") > 0.0, "{ours}");

        let lost = Finished::of(program("platformer").args([
            "--join",
            "ws://127.0.0.1:9",
            "--frames",
            "1",
        ]));
        lost.assert_fails(1, &["the matchbox server does not answer"]);
    });
}
