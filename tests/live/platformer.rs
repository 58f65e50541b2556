//! The Bevy adapter's example, as its own program and as a page.

use coyote_tests::{
    DevTools, Finished, Lan, Manner, Page, Process, Relay, figure, in_light_network,
    in_private_network, platformer_page, program,
};

/// Starts the example for 400 frames, with more `args`.
fn start(args: &str) -> Process {
    Process::spawn(program("platformer").args(["--frames", "400"]).args(args.split(' ')))
}

/// Starts a `coyote-server` with the example's page, and gives that page's address.
fn serve() -> (Process, String) {
    let mut server = Process::spawn(
        program("coyote-server").args(["--listen", "127.0.0.1:0", "--web"]).arg(platformer_page()),
    );
    let origin = server.wait_for("Play at ");
    (server, origin)
}

#[track_caller]
fn assert_one_checksum(first: &mut Process, second: &mut Process) {
    let (ours, theirs) = (first.result(), second.result());
    assert_eq!(ours["checksum"], theirs["checksum"]);
    assert!(ours["checksum"] != "0", "{ours}");
    assert!(["air_jumps", "third_hits"].iter().all(|key| figure(&ours, key) > 0.0), "{ours}");
}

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
fn two_processes_of_the_example_meet_through_a_server_and_finish_on_one_checksum() {
    in_light_network(|| {
        let (_server, origin) = serve();
        let [mut first, mut second] = [(); 2].map(|()| start(&format!("--join {origin}#friday")));
        assert_one_checksum(&mut first, &mut second);

        let lost = ["--join", "http://127.0.0.1:9/#friday", "--frames", "1"];
        Finished::of(program("platformer").args(lost))
            .assert_fails(1, &["cannot join through the server at 127.0.0.1:9"]);
    });
}

#[test]
fn the_example_in_a_browser_and_on_a_desktop_finishes_on_one_checksum() {
    in_private_network(|| {
        let (_server, origin) = serve();
        let mut page = Page::headless(&format!("{origin}?frames=400&from=a-chat#friday"));
        let link = page.process.wait_for("Others join at ");
        let link = link.split('"').next().unwrap();
        assert_one_checksum(&mut start(&format!("--join {link}")), &mut page.process);
    });
}

#[test]
fn the_example_names_the_relays_of_an_internet_room_and_meets_there_only_once_its_player_agrees() {
    in_light_network(|| {
        let (_lan, relay) = (Lan::start(), Relay::start(Manner::Honest));
        let assert_refuses = |args: &str| {
            Finished::of(program("platformer").args(["--frames", "1"]).args(args.split(' ')))
                .assert_fails(1, &[relay.url.trim_end_matches('/'), "--agree"]);
        };
        let new_room = format!("--internet --relay {} --stun none", relay.url);
        assert_refuses(&new_room);
        assert!(relay.log().is_empty());

        let mut maker = start(&format!("{new_room} --agree"));
        let join = format!("--join {}", maker.wait_for("--join ").trim_matches('"'));
        assert_refuses(&join);
        assert_one_checksum(&mut maker, &mut start(&format!("{join} --agree")));
    });
}

#[test]
fn the_examples_page_makes_an_internet_room_only_once_its_player_agrees() {
    in_private_network(|| {
        let (_lan, relay) = (Lan::start(), Relay::start(Manner::Honest));
        let (_server, origin) = serve();
        let url = format!("{origin}?frames=400&internet&agree&relay={}&stun=none", relay.url);
        let answering = |answer: bool| {
            let script = format!("confirm = (question) => (console.log(question), {answer})");
            let (mut page, tools) = DevTools::open(&url, &script);
            page.process.wait_for(&format!("STUN servers: {}", relay.url.trim_end_matches('/')));
            (page, tools)
        };
        answering(false).0.process.wait_for("nothing was contacted");
        assert!(relay.log().is_empty());

        let (mut page, _tools) = answering(true);
        let link = page.process.wait_for("Others join at ");
        let link = link.split('"').next().unwrap();
        assert_one_checksum(&mut start(&format!("--agree --join {link}")), &mut page.process);
    });
}
