//! Real peers that are paused, split up, starved or hidden, and still end one match together.
//!
//! Both sides of a split play on, so each match is long enough for them to meet before it ends.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};
use std::{array, panic};

use coyote_socket::{Options, Socket};
use coyote_tests::{
    HUB, Lan, Machine, Manner, Process, Relay, coyote, eventually, figure, in_light_network,
    lose_dtls_data,
};
use serde_json::{Value, json};

use crate::online::agreed_results;

const SECOND: Duration = Duration::from_secs(1);
const RETURNING: &str = "Returning to the match";

/// A link to a room that meets through `relay`, with the hub as its STUN server.
fn invite(relay: &Relay) -> String {
    let invited = coyote(["invite", "--via", &relay.url, "--ice", &format!("stun:{HUB}:3478")]);
    invited.stdout.trim().to_owned()
}

/// Starts the peer that is to have `seat`. Seats go by the order of arrival.
fn seat(machine: &Machine, link: &str, seat: usize, args: &str) -> Process {
    let mut peer = machine.peer(link, &format!("--seed {seat} --key key-{seat} {args}"));
    peer.wait_for("Waiting for players");
    sleep(SECOND / 2);
    peer
}

/// Starts a match with a peer on each machine, and waits until all have played a second of it.
fn playing<const N: usize>(link: &str, machines: &[Machine; N], args: &str) -> [Process; N] {
    let args = format!("--players {N} {args}");
    let mut peers = array::from_fn(|number| seat(&machines[number], link, number, &args));
    peers.iter_mut().for_each(|peer| drop(peer.wait_for("frame 60 is final")));
    peers
}

/// Checks that all end well, in their own seats and on one checksum. Gives their results and logs.
#[track_caller]
fn finish(frames: u32, players: &mut [Process]) -> (Vec<Value>, Vec<String>) {
    let results = agreed_results(frames, &mut Vec::from_iter(players.iter_mut()));
    for (seat, result) in results.iter().enumerate() {
        assert_eq!(result["seats"], json!([seat]), "{}", players[seat].tail());
    }
    (results, players.iter_mut().map(Process::finish).collect())
}

fn count(logs: &[String], text: &str) -> usize {
    logs.iter().filter(|log| log.contains(text)).count()
}

#[test]
fn two_players_who_are_paused_in_turn_both_finish() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine()];
        let mut peers = playing(&server.link(""), &machines, "--frames 1200");
        peers[0].pause_for(5 * SECOND);
        sleep(2 * SECOND);
        peers[1].pause_for(10 * SECOND);
        let (_, logs) = finish(1200, &mut peers);
        assert!(count(&logs, RETURNING) > 0, "{logs:#?}");
    });
}

#[test]
fn two_players_meet_again_after_their_relay_dies_and_one_loses_its_network() {
    in_light_network(|| {
        let (mut lan, relay) = (Lan::start(), Relay::on_port(7000, Manner::Honest));
        let machines = [lan.machine(), lan.machine()];
        let mut peers = playing(&invite(&relay), &machines, "--frames 1500");
        drop(relay);
        machines[1].run("ip link set eth0 down");
        sleep(10 * SECOND);
        let _relay = Relay::on_port(7000, Manner::Honest);
        machines[1].run("ip link set eth0 up; ip route add default dev eth0");
        let (_, logs) = finish(1500, &mut peers);
        assert_eq!((count(&logs, RETURNING), count(&logs, "server")), (1, 0), "{logs:#?}");
    });
}

#[test]
fn four_players_and_a_spectator_are_one_match_again_after_a_split_into_pairs() {
    in_light_network(|| {
        // A relay carries no inputs, so it cannot bridge the split as a server would.
        let (mut lan, relay) = (Lan::start(), Relay::start(Manner::Honest));
        let (machines, link) = ([(); 4].map(|()| lan.machine()), invite(&relay));
        let mut peers = playing(&link, &machines, "--frames 1620");
        let mut spectator = machines[3].peer(&link, "--spectate");
        spectator.wait_for("Watching 4 players.");
        let across = [(0, 2), (0, 3), (1, 2), (1, 3)];
        across.iter().for_each(|&(one, other)| machines[one].cut_off_from(&machines[other]));
        sleep(14 * SECOND);
        across.iter().for_each(|&(one, other)| machines[one].reconnect_to(&machines[other]));

        let (results, logs) = finish(1620, &mut peers);
        assert!(count(&logs, "goes to a bot") == 4 && count(&logs, RETURNING) >= 2, "{logs:#?}");
        let watched = &agreed_results(1620, &mut [&mut spectator])[0];
        assert_eq!(
            (&watched["checksum"], &watched["seats"]),
            (&results[0]["checksum"], &json!([]))
        );
        spectator.finish();
    });
}

#[test]
fn three_relayed_players_go_on_when_their_server_wakes_up() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [(); 3].map(|()| lan.machine());
        let mut peers = playing(&server.link(""), &machines, "--frames 600 --relay");
        server.process.pause_for(15 * SECOND);
        finish(600, &mut peers);
    });
}

#[test]
fn a_player_who_can_send_but_not_receive_holds_the_others_up_for_four_seconds() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [(); 4].map(|()| lan.machine());
        let mut peers = playing(&server.link(""), &machines, "--frames 1080");
        machines[3].run(
            "nft 'add table ip deaf
                add chain ip deaf in { type filter hook input priority 0; policy drop; }'",
        );
        sleep(10 * SECOND);
        machines[3].run("nft delete table ip deaf");
        let (results, _) = finish(1080, &mut peers);
        for result in &results[..3] {
            assert!((3000.0..=5000.0).contains(&figure(result, "longest_stall_ms")), "{result}");
        }
    });
}

#[test]
fn no_packet_from_a_player_behind_their_own_turn_server_reaches_the_other() {
    in_light_network(|| {
        let (mut lan, relay) = (Lan::start(), Relay::start(Manner::Honest));
        lan.coturn();
        coyote(["peer", "--key", "k", "--relay", &invite(&relay)]).assert_fails(2, &["TURN"]);

        // The pair that does not hide shows that the tally would count a packet.
        let matches = ["--relay", ""].map(|hiding| {
            let (homes, link) = ([lan.home(), lan.home()], invite(&relay));
            let tally = homes[0].tally_from(&homes[1]);
            let args = format!("{hiding} --turn turn:coyote:howl@{HUB}:3478");
            let peers =
                [seat(&homes[0], &link, 0, "--frames 600"), seat(&homes[1], &link, 1, &args)];
            (homes, peers, tally)
        });
        let [hidden, shown] = matches.map(|(_homes, mut peers, mut tally)| {
            finish(600, &mut peers);
            tally.packets()
        });
        assert!(hidden == 0 && shown > 0, "{hidden} packets when hidden, and {shown} when not");
    });
}

/// Puts a panic hook in front of the present one, and gives the number of panics that reach it.
fn count_panics() -> impl Fn() -> u32 {
    let (panics, next_hook) = (Arc::new(AtomicU32::new(0)), panic::take_hook());
    let counter = panics.clone();
    panic::set_hook(Box::new(move |panic| {
        next_hook(panic);
        counter.fetch_add(1, Ordering::SeqCst);
    }));
    move || panics.load(Ordering::SeqCst)
}

#[track_caller]
fn update_until(what: &str, sockets: &mut [Socket], mut is_done: impl FnMut() -> bool) {
    let mut last = Instant::now();
    eventually(what, || {
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        sockets.iter_mut().for_each(|socket| socket.update(elapsed));
        is_done().then_some(())
    });
}

#[test]
fn a_handshake_that_the_other_end_gives_up_never_reaches_the_programs_panic_hook() {
    // This runs in a process of its own, so the hooks are no other test's.
    in_light_network(|| {
        let shown = count_panics();
        let (_lan, relay) = (Lan::start(), Relay::start(Manner::Honest));
        let (link, mut lost) = (invite(&relay).parse().unwrap(), lose_dtls_data());
        let join = |()| Socket::join(&link, &Options::new("test")).unwrap();
        let mut sockets = Vec::from([(); 2].map(join));
        update_until("both ends start SCTP", &mut sockets, || lost.packets() >= 2);

        // The peer with the higher id answers the call, and matchbox does the answering.
        let all = count_panics();
        sockets.sort_by_key(Socket::id);
        sockets.remove(0);
        update_until("matchbox panic", &mut sockets, || all() > 0);
        assert_eq!(shown(), 0);
        thread::spawn(|| panic!("this one is the program's own")).join().unwrap_err();
        assert_eq!(shown(), 1);
    });
}

#[test]
#[ignore = "it starves every other test"]
fn four_players_finish_on_a_machine_with_a_load_of_40() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [(); 4].map(|()| lan.machine());
        let _busy = [(); 40]
            .map(|()| Process::spawn(Command::new("sh").args(["-c", "while :; do :; done"])));
        finish(900, &mut playing(&server.link(""), &machines, "--frames 900"));
    });
}

#[test]
#[ignore = "it takes more than ten minutes"]
fn a_killed_player_is_back_within_two_seconds_after_ten_minutes_of_play() {
    const LEFT: &str = "Seat 2 goes to a bot, at frame ";
    let frame = |rest: &str| rest.split('.').next().unwrap().parse::<u32>().unwrap();
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [(); 3].map(|()| lan.machine());
        let [mut first, second, mut third] = playing(&server.link(""), &machines, "--frames 36900");
        // One wait for all of it would run out of patience.
        for number in (600..=35_400).step_by(600) {
            third.wait_for(&format!("frame {number} is final"));
        }
        drop(third);
        let left_at = frame(&first.wait_for(LEFT));
        first.wait_for("frame 36000 is final");

        let mut third = machines[2].peer(&server.link(""), "--key key-2");
        third.wait_for("Connected to");
        let connected = Instant::now();
        third.wait_for("Playing with");
        let took = connected.elapsed();
        println!("it was playing {took:.2?} after it had connected");
        assert!(took < 2 * SECOND);

        let (_, logs) = finish(36_900, &mut [first, second, third]);
        assert_eq!(logs[2].split_once(LEFT).map(|(_, rest)| frame(rest)), Some(left_at));
    });
}
