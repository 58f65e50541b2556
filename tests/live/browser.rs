//! The real page in Chromium.

use std::fs;
use std::process::Command;

use coyote_tests::{
    DevTools, Display, Finished, Page, Process, TestServer, coyote, eventually, figure,
    in_private_network, program, web_client,
};

use tempfile::TempDir;

use crate::online::assert_agreed;

#[test]
fn a_page_that_draws_finishes_a_match_against_a_native_peer() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut page = Page::headless(&server.link("bot&frames=600&quality=low&verbose"));
        page.process.widget("Room(Ready)");
        assert_agreed(600, &mut [&mut server.peer("--frames 600"), &mut page.process]);
    });
}

#[test]
fn two_pages_finish_a_match() {
    in_private_network(|| {
        let server = TestServer::start();
        let [mut first, mut second] =
            [(); 2].map(|()| Page::headless(&server.link("bot&frames=900&draw=off")));
        assert_agreed(900, &mut [&mut first.process, &mut second.process]);
    });
}

#[test]
fn the_page_says_plainly_what_stops_it() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut mistyped = Page::headless(&format!("{}?verbose&quality=low#no_way", server.origin));
        mistyped.process.wait_for("a room's name is 1 to 32 letters, digits or dashes");
        mistyped.process.widget("PasteLink");
        drop(mistyped);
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
        let mut page = display.browser(
            &server.link("verbose&quality=low&round-seconds=3&name=%3Cb%3E%22x%22%3C/b%3E"),
        );
        page.click("Room(CopyLink)");
        page.wait_for("Link copied");
        let mut friend = server.peer("--fighter ranger");
        page.wait_for("members: 2");
        page.click("Room(Ready)");
        page.wait_for("screen: Match");
        page.repeat_until("key space", "cue: Jump { actor: Seat(0)");
        let (theirs, ours) = (friend.result(), page.process().result());
        assert_eq!((&ours["checksum"], &ours["desyncs"]), (&theirs["checksum"], &0.into()));

        let _friend = server.peer("");
        page.click("Room(Rematch)");
        page.wait_for("screen: Match");
        page.repeat_until("key j", "cue: Attack { actor: Seat(0)");
    });
}

#[test]
fn a_hidden_tab_keeps_its_lobby_and_its_match_going() {
    in_private_network(|| {
        let (server, display) = (TestServer::start(), Display::start([640, 400]));
        let mut page = display.browser(&server.link("bot&frames=1200&verbose&quality=low"));
        page.process().widget("Room(Ready)");
        page.hide_tab();
        let hidden_from = page.process().log.len();
        let results = assert_agreed(1200, &mut [&mut server.peer("--frames 1200"), page.process()]);
        // A tab that ticked only on its own timers would stall most of the match.
        assert!(figure(&results[0], "stalled_percent") < 10.0, "{}", results[0]);
        println!("{}", results[0]);
        let since = &page.process().log[hidden_from..];
        assert!(
            !since.iter().any(|line| line.contains("tab: visible") || line.contains("drawn: ")),
            "it drew: {since:?}"
        );
    });
}

#[test]
fn firefox_chromium_and_a_native_peer_finish_on_the_same_checksum() {
    in_private_network(|| {
        let server = TestServer::start();
        let link = server.link("bot&frames=900&players=3&draw=off&verbose");
        let mut pages = [Page::firefox, Page::headless].map(|open| {
            let mut page = open(&link);
            page.process.wait_for("members: ");
            page
        });
        let [firefox, chromium] = pages.each_mut().map(|page| &mut page.process);
        assert_agreed(900, &mut [firefox, chromium, &mut server.peer("")]);
    });
}

#[test]
fn a_page_downloads_its_replay_keeps_it_for_the_next_visit_and_opens_files_that_are_dropped_on_it()
{
    in_private_network(|| {
        let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
        let mut page = Page::headless(&server.link("bot&frames=600&verbose&quality=low"));
        page.process.widget("Room(Ready)");
        let live = assert_agreed(600, &mut [&mut server.peer("--frames 600"), &mut page.process])
            .remove(0);
        let (mut tools, log) = (DevTools::of(&page), &mut page.process);
        tools.download_into(folder.path());
        tools.click_widget(log, "Replay(DownloadThis)");
        let replay = eventually("the downloaded replay", || {
            let mut files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
            files.find(|path| path.extension().unwrap_or_default() == "coyote")
        });
        assert_eq!(
            coyote(["replay", "verify", "--json", replay.to_str().unwrap()]).json()["checksum"],
            live["checksum"]
        );

        tools.evaluate(&format!("location = '{}?verbose&quality=low'", server.origin));
        log.wait_for("screen: Title");
        for id in ["Open(Replays)", "Replay(Play(0))"] {
            tools.click_widget(log, id);
        }
        log.wait_for("showing: Replay");
        tools.drop_file(&replay);
        log.wait_for("showing: Replay");
        let (file, duelist) =
            (folder.path().join("gale.ron"), include_str!("../../assets/fighters/duelist.ron"));
        for (text, sign) in [
            (duelist.replace("health", "helth"), "content fault: gale.ron:"),
            (duelist.to_owned(), "showing: Training with gale"),
        ] {
            fs::write(&file, text).unwrap();
            tools.drop_file(&file);
            log.wait_for(sign);
        }
    });
}

#[test]
fn a_page_on_a_static_host_plays_through_the_server_in_its_setting() {
    in_private_network(|| {
        let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
        Finished::of(Command::new("cp").arg("-r").arg(web_client().join(".")).arg(folder.path()));
        fs::write(
            folder.path().join("server.txt"),
            format!("\u{feff}# Ours\r\n {} \r\n", server.origin),
        )
        .unwrap();
        let mut host = Process::spawn(
            program("coyote-server").args(["--listen", "127.0.0.1:0", "--web"]).arg(folder.path()),
        );
        let link = format!(
            "{}?bot&frames=600&draw=off&server=http://127.0.0.1:9/#test-room",
            host.wait_for("Play at ")
        );
        assert_agreed(
            600,
            &mut [&mut Page::headless(&link).process, &mut server.peer("--frames 600")],
        );
    });
}
