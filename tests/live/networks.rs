//! Real peers on networks that block, lose and die.

use std::time::{Duration, Instant};

use coyote_net::RoomStatus;
use coyote_tests::{HUB, Lan, Machine, Process, TestServer, figure, in_light_network, lose_udp};
use serde_json::{Value, json};

use crate::online::{agreed_results, idle_until, ready_room};

/// Starts a peer on each machine in turn, so that their seats are in that order.
fn seated<const N: usize>(
    server: &TestServer,
    machines: &[Machine; N],
    args: &str,
) -> [Process; N] {
    std::array::from_fn(|seat| {
        let mut peer = machines[seat].peer(
            &server.link(""),
            &format!("--players {N} --seed {seat} --key key-{seat} {args}"),
        );
        peer.wait_for("Waiting");
        peer
    })
}

pub fn links(frames: u32, peers: &mut [&mut Process]) -> Value {
    agreed_results(frames, peers).iter().map(|result| result["links"].clone()).collect()
}

#[test]
fn two_peers_with_no_route_play_through_the_relay_unasked() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine()];
        machines[0].cut_off_from(&machines[1]);
        assert_eq!(
            links(600, &mut seated(&server, &machines, "--frames 600").each_mut()),
            json!([["relay"], ["relay"]])
        );
    });
}

#[test]
fn of_three_peers_only_the_blocked_pair_is_relayed() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine(), lan.machine()];
        machines[0].cut_off_from(&machines[2]);
        let links = links(600, &mut seated(&server, &machines, "--frames 600").each_mut());
        assert_eq!(links, json!([["direct", "relay"], ["direct", "direct"], ["relay", "direct"]]));
    });
}

#[test]
fn two_peers_with_no_route_connect_through_coturn() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server(&format!("--ice turn:coyote:howl@{HUB}:3478"));
        lan.coturn();
        let machines = [lan.machine(), lan.machine()];
        machines[0].cut_off_from(&machines[1]);
        assert_eq!(
            links(600, &mut seated(&server, &machines, "--frames 600").each_mut()),
            json!([["direct"], ["direct"]])
        );
    });
}

#[test]
fn a_peer_with_no_default_route_is_relayed_and_so_is_a_path_that_breaks_in_mid_match() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine(), lan.machine()];
        machines[2].run("ip route del default");
        let mut peers = seated(&server, &machines, "--frames 900");
        peers[0].wait_for("frame 180 is final");
        machines[0].cut_off_from(&machines[1]);
        let results = agreed_results(900, &mut peers.each_mut());
        assert!(
            results.iter().all(
                |result| result["links"] == json!(["relay", "relay"]) && result["leavers"] == 0
            ),
            "{results:?}"
        );
    });
}

#[test]
fn a_host_that_is_killed_returns_to_its_seat_and_ends_on_the_same_checksum() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine(), lan.machine()];
        let [mut host, mut second, mut third] = seated(&server, &machines, "--frames 1500");
        host.wait_for("frame 240 is final");
        drop(host);
        second.wait_for("Seat 0 goes to a bot");
        let mut stranger = server.peer("");
        stranger.wait_for("Waiting");
        let mut host = machines[0].peer(&server.link(""), "--key key-0");
        second.wait_for("Seat 0 is back");
        let results = agreed_results(1500, &mut [&mut host, &mut second, &mut third]);
        assert_eq!((&results[0]["seats"], &results[1]["rejoins"]), (&json!([0]), &json!(1)));
        assert_eq!(stranger.wait_up_to(Duration::ZERO, "Playing"), None);
    });
}

#[test]
fn a_peer_whose_cable_is_pulled_is_replaced_by_a_bot_and_plays_on_against_one() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine()];
        let [mut stayer, mut leaver] = seated(&server, &machines, "--frames 600");
        leaver.wait_for("frame 120 is final");
        machines[1].run("ip link set eth0 down");
        leaver.wait_for("The server is gone");
        for peer in [&mut stayer, &mut leaver] {
            assert_eq!(agreed_results(600, &mut [peer])[0]["leavers"], 1);
        }
    });
}

#[test]
fn direct_peers_outlive_the_server_and_a_relayed_one_waits_for_it() {
    in_light_network(|| {
        let (server, args) = (TestServer::start(), "--players 3 --frames 900");
        let [mut first, mut second, mut relayed] =
            ["", "", "--relay"].map(|more| server.peer(&format!("{args} {more}")));
        [&mut first, &mut second, &mut relayed]
            .into_iter()
            .for_each(|peer| drop(peer.wait_for("frame 180 is final")));
        drop(server);
        relayed.wait_for("The server is gone");
        first.wait_for("The server is gone");
        assert_eq!(agreed_results(900, &mut [&mut first, &mut second])[0]["leavers"], 1);
        assert_eq!(first.exit_status(), Some(0));
        relayed.assert_running();
    });
}

#[test]
fn a_server_that_is_restarted_in_mid_match_has_its_room_back_and_a_third_player_can_return() {
    in_light_network(|| {
        let (mut lan, server) = Lan::with_server("");
        let machines = [lan.machine(), lan.machine(), lan.machine()];
        let [mut first, mut second, mut third] = seated(&server, &machines, "--frames 1200");
        third.wait_for("frame 120 is final");
        drop((third, server));
        first.wait_for("The server is gone");
        first.wait_for("frame 420 is final");
        let (server, restarted) =
            (TestServer::with(&format!("--listen {HUB}:3536")), Instant::now());
        [&mut first, &mut second]
            .into_iter()
            .for_each(|peer| drop(peer.wait_for("The server is back")));
        println!("the room was back after {:.1?}", restarted.elapsed());
        assert!(restarted.elapsed() < Duration::from_secs(10));
        let mut third = machines[2].peer(&server.link(""), "--key key-2");
        let results = agreed_results(1200, &mut [&mut first, &mut second, &mut third]);
        assert_eq!((&results[2]["seats"], &results[0]["leavers"]), (&json!([2]), &json!(1)));
    });
}

#[test]
fn a_rematch_over_lossy_udp_does_not_desync() {
    in_light_network(|| {
        let server = TestServer::start();
        let mut rooms = [(); 3].map(|()| ready_room(&server));
        rooms
            .iter_mut()
            .for_each(|room| (room.terms_mut().players, room.terms_mut().frames) = (3, Some(300)));
        // Without delay, whoever is ahead has to predict. Whoever is behind may never roll back.
        rooms.iter_mut().for_each(|room| room.set_delay(Some(0)));
        idle_until(&mut rooms, |rooms| {
            rooms.iter().all(|room| room.status() == RoomStatus::Playing)
        });
        lose_udp(10);
        let (mut outcomes, mut rng) = ([(); 3].map(|()| Vec::new()), fastrand::Rng::with_seed(0));
        idle_until(&mut rooms, |rooms| {
            for (room, outcomes) in rooms.iter_mut().zip(&mut outcomes) {
                // A little more time, in which something is pressed.
                room.update(Duration::from_millis(3), |_, _, _| {
                    bytemuck::cast([rng.u8(..), rng.u8(..), rng.u8(..64)])
                });
                if let Some(outcome) = room.take_outcome() {
                    outcomes.push(json!(outcome.unwrap()));
                    room.profile_mut().ready = true;
                }
            }
            outcomes.iter().all(|outcomes| outcomes.len() > 1)
        });
        for (number, outcome) in
            outcomes.iter().flat_map(|outcomes| outcomes.iter().enumerate().take(2))
        {
            let figures = json!([outcome["desyncs"], outcome["leavers"], outcome["checksum"]]);
            assert_eq!(figures, json!([0, 0, outcomes[0][number]["checksum"]]), "match {number}");
            assert!(
                outcomes.iter().any(|outcomes| figure(&outcomes[number], "rollbacks") > 0.0),
                "match {number}"
            );
        }
        assert!(
            outcomes[0].iter().any(|outcome| outcome["links"][0] == "direct"),
            "nothing went by UDP"
        );
    });
}
