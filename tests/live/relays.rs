//! Real peers behind relays with real limits, and what `coyote doctor` says of each network.

use std::net::UdpSocket;
use std::thread::sleep;
use std::time::{Duration, Instant};

use coyote_tests::{
    Finished, HUB, Lan, Machine, Manner, Relay, TestServer, figure, in_light_network, program,
};
use serde_json::{Value, json};

use crate::internet::{invite, world};
use crate::online::{agreed_results, assert_agreed};

const BAN: &str = "banned: too many rate-limit violations";
const WORK: &str = "pow: 28 bits needed";
const HOUR: i64 = 3600;

fn four_start_and_a_killed_one_returns(machines: [&Machine; 4], relays: &[Relay]) {
    let link = invite(&Vec::from_iter(relays.iter().map(|relay| relay.url.as_str())), "");
    let start =
        |seat: usize| machines[seat].peer(&link, &format!("--players 4 --frames 900 --key {seat}"));
    let mut peers = Vec::from([0, 1, 2, 3].map(|seat| {
        sleep(Duration::from_millis(900 * seat as u64));
        start(seat)
    }));
    let arrived = Instant::now();
    peers[3].wait_for("frame 0 is final");
    println!("they started {:.1?} after the last arrival", arrived.elapsed());
    assert!(arrived.elapsed() < Duration::from_secs(10));
    peers.pop();
    peers[0].wait_for("goes to a bot");
    peers.push(start(3));
    let results = agreed_results(900, &mut Vec::from_iter(&mut peers));
    assert_eq!(
        (&results[0]["rejoins"], results[3]["seats"].as_array().unwrap().len()),
        (&json!(1), 1)
    );
}

#[test]
fn four_homes_meet_through_one_relay_that_takes_eight_events_a_minute() {
    in_light_network(|| {
        let (mut lan, relay) = (world(), Relay::start(Manner::Limited));
        four_start_and_a_killed_one_returns([(); 4].map(|()| lan.home()).each_ref(), &[relay]);
    });
}

#[test]
fn four_in_one_home_meet_through_three_such_relays() {
    in_light_network(|| {
        let (mut lan, relays) = (world(), [(); 3].map(|()| Relay::start(Manner::Limited)));
        four_start_and_a_killed_one_returns([&lan.home(); 4], &relays);
    });
}

#[test]
fn two_meet_despite_a_ban_proof_of_work_a_passing_error_and_clocks_that_are_hours_wrong() {
    in_light_network(|| {
        let mut lan = world();
        let homes = [lan.home(), lan.home()];
        let matches = [Manner::Stumbling, Manner::Ahead(-7 * HOUR)].map(|manner| {
            let relays = [Manner::Refusing(BAN), Manner::Refusing(WORK), manner].map(Relay::start);
            let link = invite(&relays.each_ref().map(|relay| relay.url.as_str()), "");
            (homes.each_ref().map(|home| home.peer(&link, "--frames 600")), relays)
        });
        for (mut peers, relays) in matches {
            assert_agreed(600, &mut peers.each_mut());
            assert!(
                relays[..2].iter().all(|relay| relay.events().len() <= 2),
                "each is asked once"
            );
        }
    });
}

/// The exit status, the JSON and the words of `coyote doctor` on `machine`.
fn doctor(machine: &Machine, relay: impl Fn() -> Relay, ice: &str) -> (Option<i32>, Value, String) {
    let [json, words] = ["--json", ""].map(|json| {
        let relay = relay();
        let args = format!("doctor {json} --via {} {ice}", relay.url);
        Finished::of(&mut machine.there(program("coyote").args(args.split_whitespace())))
    });
    assert_eq!(json.status, words.status);
    (json.status, json.json(), words.stdout)
}

#[test]
fn the_doctor_names_each_fault_of_a_relay_or_a_clock() {
    in_light_network(|| {
        let mut lan = world();
        let (home, ice) = (lan.home(), format!("--ice stun:{HUB}:3478"));
        let old_event = json!({"id": "", "pubkey": "", "created_at": 0, "kind": 1, "tags": [], "content": "", "sig": ""});
        for (manner, status, verdict, words) in [
            (Manner::Limited, 0, "mostly_reachable", "works, in"),
            (Manner::Refusing(BAN), 1, "no_relay", BAN),
            (Manner::Refusing(WORK), 1, "no_relay", WORK),
            (Manner::Refusing("rate-limited: slow down"), 0, "relays_busy", "in a minute"),
            (Manner::Refusing("error: try again"), 0, "relays_busy", "error: try again"),
            (Manner::Replaying(vec![old_event]), 1, "no_relay", "does not pass them on"),
            (Manner::Ahead(5 * HOUR), 0, "mostly_reachable", "about 300 minutes slow"),
            (Manner::Refusing("invalid: created_at too late"), 1, "wrong_clock", "time zone"),
        ] {
            let (ended, line, text) = doctor(&home, || Relay::start(manner.clone()), &ice);
            assert_eq!((ended, &line["verdict"]), (Some(status), &json!(verdict)), "{line}");
            assert!(text.contains(words), "{text}");
        }
    });
}

#[test]
fn the_doctor_finds_a_dead_stun_server_and_two_nats_that_need_turn() {
    in_light_network(|| {
        let mut lan = world();
        let (plain, strict) = (lan.home(), [lan.strict_home(), lan.strict_home()]);
        let honest = || Relay::start(Manner::Honest);
        let stun = format!("--ice stun:{HUB}:3478 --ice stun:{HUB}:3480");
        let turn = |password| format!("{stun} --ice turn:coyote:{password}@{HUB}:3478");
        for (home, ice, verdict, works) in [
            (&plain, format!("--ice stun:{HUB}:9"), "local_only", &[false][..]),
            (
                &plain,
                format!("{stun} --ice stun:{HUB}:9"),
                "mostly_reachable",
                &[true, true, false],
            ),
            (&strict[0], turn("wrong"), "needs_turn", &[true, true, false]),
            (&strict[1], turn("howl"), "reachable", &[true; 3]),
        ] {
            let (status, line, _) = doctor(home, honest, &ice);
            let servers = line["ice"].as_array().unwrap().iter().map(|server| &server["works"]);
            assert_eq!(
                json!([status, line["verdict"], Vec::from_iter(servers)]),
                json!([0, verdict, works])
            );
            assert!(figure(&line["relays"][0], "round_trip_ms") < 5000.0);
        }

        // The verdict is right: these two meet only with TURN.
        let relay = honest();
        let link = invite(&[&relay.url], "");
        let mut alone = strict.each_ref().map(|home| home.peer(&link, ""));
        alone[0].wait_for("let no path through");
        let link = invite(&[&relay.url], &format!("--ice turn:coyote:howl@{HUB}:3478"));
        assert_agreed(
            600,
            &mut strict.each_ref().map(|it| it.peer(&link, "--frames 600")).each_mut(),
        );
    });
}

#[test]
fn peers_go_direct_although_another_program_keeps_the_mdns_port() {
    in_light_network(|| {
        let (server, _taken) = (TestServer::start(), UdpSocket::bind("0.0.0.0:5353").unwrap());
        let mut peers = [(); 2].map(|()| server.peer("--frames 600"));
        assert_agreed(600, &mut peers.each_mut());
    });
}

#[test]
fn a_servers_last_link_has_the_address_of_its_default_route() {
    in_light_network(|| {
        let mut lan = Lan::start();
        let machine = lan.machine();
        // These two are listed before and after the real adapter.
        machine.run(
            "ip addr add 172.20.0.1/24 dev lo; ip link add virtual type bridge
             ip addr add 172.21.0.1/24 dev virtual; ip link set virtual up",
        );
        let mut server =
            coyote_tests::Process::spawn(&mut machine.there(&program("coyote-server")));
        server.read_for(Duration::from_secs(2));
        let last = server.log.iter().rfind(|line| line.contains("http://")).unwrap();
        assert!(
            last.contains(&machine.address) && server.tail().contains("172.2"),
            "{}",
            server.tail()
        );
    });
}
