//! An evening in real pages, by clicks: bots, dropping in, the host's powers and the tally.

use std::time::{Duration, Instant};

use coyote_tests::{
    DevTools, PATIENCE, Page, Process, TestServer, figure, in_light_network, in_private_network,
};
use serde_json::json;

use crate::online::agreed_results;

/// The longest that a player may wait, from making a room or connecting, until they can fight.
const PROMISE: Duration = Duration::from_secs(5);

/// A page that draws, in a small window and a browser of its own.
struct Tab {
    page: Page,
    tools: DevTools,
}

impl Tab {
    fn open(url: &str) -> Self {
        let (page, mut tools) = DevTools::open("about:blank", "");
        let size = json!({"width": 400, "height": 250, "deviceScaleFactor": 1, "mobile": false});
        tools.call("Emulation.setDeviceMetricsOverride", size);
        tools.evaluate(&format!("location = '{url}'"));
        Self { page, tools }
    }

    /// Opens the page with `query`, and goes as far as the button that makes a room.
    fn host(server: &TestServer, query: &str) -> Self {
        let mut host = Self::open(&format!("{}?verbose&quality=low&{query}", server.origin));
        host.click(&["Open(Online)"]);
        host
    }

    /// Opens the link of this tab's room in another browser.
    fn invite(&mut self, server: &TestServer, query: &str) -> Self {
        let room = self.tools.evaluate("location.hash");
        let room = room.as_str().expect("it is text");
        Self::open(&format!("{}?verbose&quality=low&{query}{room}", server.origin))
    }

    fn log(&mut self) -> &mut Process {
        &mut self.page.process
    }

    #[track_caller]
    fn click(&mut self, ids: &[&str]) {
        for id in ids {
            self.tools.click_widget(&mut self.page.process, id);
        }
    }

    /// Waits for a panel whose line in the log has all of `texts`.
    #[track_caller]
    fn wait_for_panel(&mut self, title: &str, texts: &[&str]) {
        let has_all = |line: &str| texts.iter().all(|text| line.contains(text));
        let sign = format!("panel: {title}");
        let mut line = self.log().log.iter().rfind(|line| line.contains(&sign)).cloned();
        let deadline = Instant::now() + PATIENCE;
        while !line.as_deref().is_some_and(has_all) {
            assert!(Instant::now() < deadline, "never saw {texts:?} in:\n{}", self.log().tail());
            line = Some(self.log().wait_for(&sign));
        }
    }

    fn reload(&mut self) {
        self.log().read_for(Duration::ZERO);
        self.log().log.clear();
        self.tools.evaluate("location.reload()");
        self.log().wait_for("quality: ");
    }
}

#[test]
fn a_lone_host_fights_three_bots_within_five_seconds_and_a_friend_has_a_fighter_as_soon() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut host = Tab::host(&server, "name=Ann&frames=1800");
        host.click(&["Join(HostHere)"]);
        let made = Instant::now();
        host.click(&["Host(FightBots)"]);
        host.log().wait_for("cue: RoundStart");
        let until_the_fight = made.elapsed();

        let mut friend = host.invite(&server, "");
        host.log().wait_for("members: 2");
        let connected = Instant::now();
        friend.log().wait_for("own seats: [Seat(1)]");
        let until_seated = connected.elapsed();
        // The bots may keep the fighter stunned or down for a while, so this is not timed.
        while friend.log().wait_up_to(Duration::from_millis(100), "Jump { actor: Seat(1)").is_none()
        {
            friend.tools.tap("Space");
            assert!(connected.elapsed() < 4 * PROMISE, "{}", friend.log().tail());
        }
        let results = agreed_results(1800, &mut [host.log(), friend.log()]);
        println!("{until_the_fight:.1?} to fight, {until_seated:.1?} to a seat: {}", results[0]);
        assert_eq!((&results[1]["seats"], &results[0]["rejoins"]), (&json!([1]), &json!(1)));
        assert!(until_the_fight < PROMISE && until_seated < PROMISE);
        assert!(figure(&results[0], "longest_stall_ms") < 250.0, "{}", results[0]);
    });
}

#[test]
fn a_peer_hosts_bots_and_they_fight_on_when_it_leaves_its_guest_alone() {
    in_light_network(|| {
        let server = TestServer::start();
        let mut host = server.peer("--bots 3 --frames 480 --key host");
        host.wait_for("Playing with 4 players");
        let mut guest = server.peer("--key guest");
        host.wait_for("Seat 1 goes to Bot");
        drop(host);
        let result = guest.result();
        assert_eq!((&result["seats"], &result["frames"]), (&json!([1]), &json!(480)));
        assert!(result["leavers"] == 1 && figure(&result, "hits") > 0.0, "{result}");
    });
}

#[test]
fn three_pages_play_an_evening_by_clicks_alone() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut ann = Tab::host(&server, "name=Ann&round-seconds=2");
        ann.click(&["Join(HostHere)"]);
        ann.log().widget("Room(Ready)");
        let [mut bob, mut cat] = ["name=Bob", "name=Cat"].map(|name| {
            let mut tab = ann.invite(&server, name);
            tab.log().wait_for("members: ");
            tab
        });
        ann.log().wait_for("members: 3");

        // One round, which Bob wins on time, since Ann starts with less health.
        let handicap = "Rule(Handicap { seat: 0, players: 3 })";
        ann.click(&[
            "Open(Rules)",
            "Rule(Mode)",
            "Rule(Length)",
            "Rule(Length)",
            handicap,
            "Open(Lobby)",
        ]);
        bob.wait_for_panel("Next match", &["Rounds: first to 1", "Ann has 85% health"]);
        ann.click(&["Room(Ready)"]);
        bob.click(&["Room(Ready)"]);
        cat.log().wait_for("you will be benched in");
        bob.wait_for_panel("In the room", &["Cat", "benched in"]);
        for tab in [&mut ann, &mut bob] {
            tab.log().wait_for("keys: taken");
            tab.wait_for_panel("Tonight", &["1 match", "Bob 1 · Ann 0"]);
        }

        ann.click(&["Open(Lobby)", "Open(Seats)"]);
        ann.log().widget("Host(NewLink)");
        // Cat came last, and so has the lowest row.
        let rows = ann
            .log()
            .log
            .iter()
            .filter_map(|it| it.split_once("widget: Host(Manage")?.1.split_once(" @ "));
        let height = |place: &str| place.split(' ').nth(1).and_then(|y| y.parse::<u32>().ok());
        let manage =
            format!("Host(Manage{}", rows.max_by_key(|(_, place)| height(place)).unwrap().0);
        ann.click(&[&manage, "Host(Member(Remove))"]);
        cat.log().wait_past_failures_for("The host has removed you");
        cat.reload();
        cat.log().wait_past_failures_for("The host has removed you");
        drop(cat);

        bob.click(&["Room(Rematch)"]);
        ann.click(&["Open(Rules)", "Rule(Items)", "Open(Lobby)", "Room(Ready)"]);
        bob.log().wait_for("The rules have changed");
        bob.wait_for_panel("Next match", &["no items"]);
        bob.click(&["Room(Rematch)"]);
        for tab in [&mut ann, &mut bob] {
            tab.log().wait_for("screen: Match");
            tab.log().wait_for("keys: taken");
        }
        for tab in [&mut ann, &mut bob] {
            tab.reload();
            tab.wait_for_panel("Tonight", &["2 matches", "Bob 2 · Ann 0"]);
            tab.wait_for_panel("In the room", &["Ann", "Bob"]);
        }
    });
}
