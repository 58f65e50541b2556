//! The real page in Chromium.

use coyote_tests::{Display, Page, TestServer, in_private_network};

use crate::online::assert_agreed;

#[test]
fn a_page_that_draws_finishes_a_match_against_a_native_peer() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut page = Page::headless(&server.link("bot&frames=600&quality=low&verbose"));
        page.process.wait_for("item: Ready");
        assert_agreed(600, &mut [&mut server.peer("--frames 600"), &mut page.process]);
    });
}

#[test]
fn two_pages_finish_a_match() {
    in_private_network(|| {
        let server = TestServer::start();
        let [mut first, mut second] = [(); 2].map(|()| Page::headless(&server.link("bot&frames=900&draw=off")));
        assert_agreed(900, &mut [&mut first.process, &mut second.process]);
    });
}

#[test]
fn the_page_says_plainly_what_stops_it() {
    in_private_network(|| {
        let server = TestServer::start();
        Page::headless(&format!("{}#no_way", server.origin))
            .process
            .wait_for("a room's name is 1 to 32 letters, digits or dashes");
        let mut old = Page::open(&server.origin, |chromium| {
            chromium.args(["--headless", "--remote-debugging-port=0", "--disable-3d-apis"])
        });
        old.process.wait_for("This browser cannot run the game, because it has no WebGL 2");
    });
}

#[test]
fn a_player_goes_from_the_link_to_a_rematch_by_keys_and_clicks() {
    in_private_network(|| {
        let (server, display) = (TestServer::start(), Display::start([640, 400]));
        let mut page = display.browser(&server.link("verbose&quality=low&round-seconds=3&name=%3Cb%3E%22x%22%3C/b%3E"));
        page.click("Copy the link");
        page.wait_for("Link copied");
        let mut friend = server.peer("--fighter ranger");
        page.wait_for("members: 2");
        page.click("Ready");
        page.wait_for("screen: Match");
        page.repeat_until("key space", "cue: Jump { actor: Seat(0)");
        let (theirs, ours) = (friend.result(), page.process().result());
        assert_eq!((&ours["checksum"], &ours["desyncs"]), (&theirs["checksum"], &0.into()));

        let _friend = server.peer("");
        page.click("Rematch");
        page.wait_for("screen: Match");
        page.repeat_until("key j", "cue: Attack { actor: Seat(0)");
    });
}

#[test]
fn a_hidden_tab_keeps_its_lobby_and_its_match_going() {
    in_private_network(|| {
        let (server, display) = (TestServer::start(), Display::start([640, 400]));
        let mut page = display.browser(&server.link("bot&frames=1200&verbose&quality=low"));
        page.wait_for("item: Ready");
        page.hide_tab();
        let hidden_from = page.process().log.len();
        assert_agreed(1200, &mut [&mut server.peer("--frames 1200"), page.process()]);
        let since = &page.process().log[hidden_from..];
        assert!(
            !since.iter().any(|line| line.contains("tab: visible") || line.contains("item: ")),
            "it drew: {since:?}"
        );
    });
}
