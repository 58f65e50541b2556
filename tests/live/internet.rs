//! Rooms with no server of ours: real peers behind NAT, who meet through relays on the hub.

use std::time::{Duration, Instant};

use coyote_net::Link;
use coyote_tests::{
    HUB, Lan, Machine, Manner, OthersRelay, Page, Process, Relay, coyote, figure, in_light_network,
    in_private_network,
};
use data_encoding::{BASE32_NOPAD, BASE64, HEXLOWER};
use serde_json::json;

use crate::networks::links;
use crate::online::{agreed_results, assert_agreed};

/// A switch with a STUN server.
pub fn world() -> Lan {
    let mut lan = Lan::start();
    lan.coturn();
    lan
}

/// Two of its STUN servers never answer, which must hold up nobody.
pub fn invite(relays: &[&str], more: &str) -> String {
    let via: String = relays.iter().map(|relay| format!("--via {relay} ")).collect();
    let args = format!(
        "invite {via} --ice stun:198.51.100.250 --ice stun:nowhere.invalid --ice stun:{HUB}:3478 {more}"
    );
    coyote(args.split_whitespace()).stdout.trim().to_owned()
}

/// An address that stores the player's consent to the servers of `link`, and then opens it with
/// `query`.
fn agreed(link: &str, query: &str) -> String {
    let parsed: Link = link.parse().unwrap();
    let internet = parsed.internet().unwrap();
    let parties: Vec<_> =
        internet.relays().chain(internet.ice().urls().iter().map(String::as_str)).collect();
    let order =
        json!([json!({"format": 1, "agreed": parties}), link.replace('#', &format!("?{query}#"))]);
    format!("http://{HUB}:8080/agree.html#{}", BASE64.encode(order.to_string().as_bytes()))
}

/// Starts a peer on each machine in turn, so that their seats are in that order.
fn seated<const N: usize>(link: &str, machines: &[Machine; N], args: &str) -> [Process; N] {
    std::array::from_fn(|seat| {
        let mut peer = machines[seat]
            .peer(link, &format!("--players {N} --seed {seat} --key key-{seat} {args}"));
        peer.wait_for("Waiting");
        std::thread::sleep(Duration::from_millis(500));
        peer
    })
}

/// Starts a peer in a room where someone is waiting, and sees that they fight within 5 seconds.
#[track_caller]
fn arrive(machine: &Machine, link: &str, args: &str) -> Process {
    let (arrived, mut peer) = (Instant::now(), machine.peer(link, args));
    peer.wait_for("frame 0 is final");
    println!("frame 0 came {:.2?} after the second's arrival", arrived.elapsed());
    assert!(arrived.elapsed() < Duration::from_secs(5), "{}", peer.tail());
    peer
}

fn a_page_meets_a_native_peer(open: fn(&Machine, &str) -> Page, relay: fn() -> OthersRelay) {
    in_private_network(|| {
        let (mut lan, relay) = (world(), relay());
        let link = invite(&[&relay.url], &format!("--page {}", lan.static_host()));
        let homes = [lan.home(), lan.home()];
        let mut page = open(&homes[0], &agreed(&link, "bot&frames=600&draw=off&verbose"));
        page.process.wait_for("members: 1");
        assert_agreed(600, &mut [&mut arrive(&homes[1], &link, ""), &mut page.process]);
    });
}

#[test]
fn chromium_on_a_static_host_meets_a_native_peer_through_a_relay_in_python() {
    a_page_meets_a_native_peer(Page::headless_on, OthersRelay::python);
}

#[test]
fn firefox_on_a_static_host_meets_a_native_peer_through_a_relay_in_rust() {
    a_page_meets_a_native_peer(Page::firefox_on, OthersRelay::rust);
}

#[test]
fn a_page_contacts_no_relay_before_its_player_agrees_whatever_its_link_asks() {
    in_private_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Honest));
        let link = invite(&[&relay.url], &format!("--page {}", lan.static_host()));
        let (home, query) = (lan.home(), "bot&draw=off&verbose");
        let mut page = Page::headless_on(&home, &link.replace('#', &format!("?{query}#")));
        page.process.wait_for("screen: Consent");
        page.process.read_for(Duration::from_secs(3));
        assert_eq!(relay.log(), [""; 0]);
        drop(page);

        Page::headless_on(&home, &agreed(&link, query)).process.wait_for("members: 1");
        assert!(!relay.log().is_empty());
    });
}

#[test]
fn two_pages_behind_their_own_nats_play_directly() {
    in_private_network(|| {
        let (mut lan, relay) = (world(), OthersRelay::rust());
        let link = invite(&[&relay.url], &format!("--page {}", lan.static_host()));
        let link = agreed(&link, "bot&frames=600&draw=off");
        let homes = [lan.home(), lan.home()];
        let [mut first, mut second] = homes.each_ref().map(|home| Page::headless_on(home, &link));
        assert_agreed(600, &mut [&mut first.process, &mut second.process]);
    });
}

#[test]
fn one_relay_in_five_is_enough_and_a_match_goes_on_when_all_die_and_can_be_watched_when_one_is_back()
 {
    in_light_network(|| {
        let (mut lan, good) = (world(), Relay::on_port(7000, Manner::Honest));
        let (homes, earlier) = ([lan.home(), lan.home()], invite(&[&good.url], ""));
        seated(&earlier, &homes, "")[0].wait_for("frame 0 is final");

        let bad = [
            Manner::Dead,
            Manner::Slow,
            Manner::Refusing("blocked: members only"),
            Manner::Replaying(good.events()),
        ]
        .map(Relay::start);
        let link = earlier.replacen(
            '&',
            &format!("{}&", bad.each_ref().map(|bad| format!("&via={}", bad.url)).concat()),
            1,
        );
        let mut host = homes[0].peer(&link, "--frames 900");
        host.wait_for("Waiting");
        let mut guest = arrive(&homes[1], &link, "");
        assert!(bad[2].events().len() <= 2, "one who refuses is left alone");
        drop((good, bad));
        host.wait_for("Every relay is gone");
        host.wait_for("frame 240 is final");
        let _good = Relay::on_port(7000, Manner::Honest);
        let mut spectator = homes[0].peer(&link, "--spectate");
        assert_eq!(
            agreed_results(900, &mut [&mut host, &mut guest, &mut spectator])[0]["leavers"],
            0
        );
    });
}

#[test]
fn a_clock_that_is_ten_minutes_out_keeps_nobody_away_and_the_relay_learns_nothing() {
    in_light_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Punctual));
        let (homes, link) = ([lan.home(), lan.home()], invite(&[&relay.url], ""));
        assert_agreed(600, &mut seated(&link, &homes, "--frames 600 --fighter warden").each_mut());

        let (code, events) = (&link[5..37], relay.events());
        let secret = &BASE32_NOPAD.decode(code.to_uppercase().as_bytes()).unwrap()[..16];
        let contents = events
            .iter()
            .map(|event| BASE64.decode(event["content"].as_str().unwrap().as_bytes()).unwrap());
        let seen: Vec<_> =
            relay.log().into_iter().map(String::into_bytes).chain(contents).collect();
        let words = [
            "warden",
            "198.51",
            "192.168",
            "ice-ufrag",
            "candidate",
            "fingerprint",
            &code[..12],
            &HEXLOWER.encode(&secret[..8]),
        ];
        for sign in words.map(str::as_bytes).into_iter().chain([&secret[..8]]) {
            assert!(
                !seen.iter().any(|bytes| bytes.windows(sign.len()).any(|window| window == sign)),
                "{sign:?}"
            );
        }
        assert!(seen.iter().any(|bytes| bytes.len() > 600), "the offer must have passed through");
        assert!(events.iter().all(|event| (20_000.0..30_000.0).contains(&figure(event, "kind"))));
        println!("they met after {} events", events.len());
        assert!(events.len() < 30, "{} events are more than meeting takes", events.len());
    });
}

#[test]
fn a_blocked_pair_is_forwarded_and_a_killed_peer_gets_its_seat_back_but_a_stranger_does_not() {
    in_light_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Honest));
        let (homes, link) = ([lan.home(), lan.home(), lan.home()], invite(&[&relay.url], ""));
        homes[0].cut_off_from(&homes[1]);
        let [mut first, mut second, mut third] = seated(&link, &homes, "--frames 1500");
        second.wait_for("frame 300 is final");
        drop(second);
        first.wait_for("Seat 1 goes to a bot");
        let mut stranger = homes[2].peer(&link, "");
        let mut second = homes[1].peer(&link, "--key key-1");
        second.wait_for("Returning to the match");
        let results = agreed_results(1500, &mut [&mut first, &mut second, &mut third]);
        let figures = |key| json!(results.iter().map(|result| &result[key]).collect::<Vec<_>>());
        assert_eq!(
            figures("links"),
            json!([["forwarded", "direct"], ["forwarded", "direct"], ["direct", "direct"]])
        );
        assert_eq!((figures("seats"), &results[0]["leavers"]), (json!([[0], [1], [2]]), &json!(1)));
        assert_eq!(stranger.wait_up_to(Duration::ZERO, "Playing"), None);
    });
}

#[test]
fn a_blocked_pair_among_four_plays_on_when_its_forwarder_is_killed() {
    in_light_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Honest));
        let (homes, link) = ([(); 4].map(|()| lan.home()), invite(&[&relay.url], ""));
        homes[0].cut_off_from(&homes[1]);
        // A forwarder is kept for as long as it works, and the third is the first that there is.
        let mut peers = [0, 1, 2, 3].map(|seat| {
            let mut peer = homes[seat].peer(&link, "--players 4 --frames 600");
            peer.wait_for("Waiting");
            std::thread::sleep(Duration::from_secs(2));
            Some(peer)
        });
        peers[2].take().unwrap().wait_for("frame 120 is final");
        let results = agreed_results(600, &mut Vec::from_iter(peers.iter_mut().flatten()));
        assert!(
            results.iter().all(|result| result["leavers"] == 1)
                && results[0]["links"][0] == "forwarded"
        );
    });
}

#[test]
fn two_with_no_path_are_told_within_15_seconds_and_can_play_through_turn() {
    in_light_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Honest));
        let homes = [lan.home(), lan.home()];
        homes[0].cut_off_from(&homes[1]);
        let (mut peers, met) = (seated(&invite(&[&relay.url], ""), &homes, ""), Instant::now());
        peers
            .iter_mut()
            .for_each(|peer| assert!(peer.wait_for("let no path through").contains("TURN server")));
        println!("both were told after {:.1?}", met.elapsed());
        assert!(met.elapsed() < Duration::from_secs(15));

        let link = invite(&[&relay.url], &format!("--ice turn:coyote:howl@{HUB}:3478"));
        assert_eq!(
            links(600, &mut seated(&link, &homes, "--frames 600").each_mut()),
            json!([["direct"], ["direct"]])
        );
    });
}

#[test]
fn with_100_ms_of_ping_and_a_tenth_lost_two_peers_hardly_stall() {
    in_private_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Honest));
        let machines = [lan.machine(), lan.machine()];
        let _delays =
            [(0, 1), (1, 0)].map(|(from, to)| machines[from].hamper(&machines[to], 50, 10));
        let mut peers = seated(&invite(&[&relay.url], ""), &machines, "--frames 1800");
        for (result, peer) in assert_agreed(1800, &mut peers.each_mut()).iter().zip(&peers) {
            println!("{result}");
            assert!(
                figure(result, "stalled_percent") < 1.0
                    && figure(result, "longest_stall_ms") <= 250.0,
                "{}",
                peer.tail()
            );
        }
    });
}

#[test]
fn a_link_whose_relays_all_fail_says_so_and_bad_flags_are_refused() {
    in_light_network(|| {
        let (_lan, relay) = (Lan::start(), Relay::start(Manner::Refusing("blocked: members only")));
        let link = invite(&[&relay.url, &format!("ws://{HUB}:9")], "");
        coyote(["peer", "--key", "k", &link])
            .assert_fails(1, &["no relay can be reached", "members only"]);
        coyote(["peer", "--key", "k", "--relay", &link]).assert_fails(2, &["TURN server"]);
        coyote(["peer", "--key", "k", &link.replacen("net1_", "net1_a", 1)])
            .assert_fails(2, &["wrong or missing"]);
        coyote(["invite", "--via", "https://relay.example"])
            .assert_fails(2, &["--via: relay 1 is not wss://"]);
    });
}
