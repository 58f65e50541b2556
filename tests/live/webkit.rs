//! The page in WebKit, the engine of Safari. Debian's build has no WebRTC, so it plays by the relay.

use std::process::Command;

use coyote_replay::Replay;
use coyote_tests::{Display, Finished, TestServer, in_private_network};
use tempfile::TempDir;

use crate::online::agreed_results;

#[test]
fn webkit_draws_an_online_match_and_keeps_its_settings_and_the_replay_across_a_reload() {
    in_private_network(|| {
        let (server, display) = (TestServer::start(), Display::start([640, 400]));
        let folder = TempDir::new().unwrap();
        let [replay, picture] = ["match.coyote", "match.png"].map(|name| folder.path().join(name));
        let mut page = display.webkit(&server.link("verbose&quality=low&frames=720"));
        page.click("Type(Name)");
        page.settle();
        display.xdotool("key H o w l Return");
        page.settle();
        page.click("Room(Named)");
        page.click("Room(CopyLink)");
        page.wait_for("Link copied");

        display.xdotool("key F5");
        page.wait_for("members: 1");
        let mut friend = server.peer(&format!("--replay {}", replay.display()));
        page.wait_for("members: 2");
        page.click("Room(Ready)");
        page.wait_for("cue: RoundStart");
        page.settle();
        display.screenshot(&picture);
        let colours = Finished::of(Command::new("identify").args(["-format", "%k"]).arg(&picture));
        assert!(colours.stdout.parse::<u32>().unwrap() > 2000, "it is not drawn: {colours:?}");
        agreed_results(720, &mut [page.process(), &mut friend]);
        friend.finish();
        assert_eq!(Replay::open(&replay).unwrap().players()[0], "Howl");

        display.xdotool("key F5");
        page.wait_for("members: 1");
        for id in ["Join(Leave)", "Join(Leave)", "Open(Title)", "Open(Replays)", "Replay(Play(0))"]
        {
            page.click(id);
        }
        page.wait_for("showing: Replay");
    });
}
