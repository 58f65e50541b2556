//! Native peers over real WebRTC.

use std::time::{Duration, Instant};

use coyote_content::Content;
use coyote_core::{Input, State};
use coyote_net::{News, Room, RoomStatus, join_options};
use coyote_tests::{PATIENCE, Process, TestServer, coyote, in_light_network};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Checks that every one of `players` ends `frames` frames of fighting on the same checksum.
#[track_caller]
pub fn agreed_results(frames: u32, players: &mut [&mut Process]) -> Vec<Value> {
    // All are read in turn, so that one who fails is noticed while the others still wait for it.
    let mut results = vec![None; players.len()];
    let deadline = Instant::now() + PATIENCE;
    while results.contains(&None) {
        for (player, result) in players.iter_mut().zip(&mut results) {
            if result.is_none() {
                assert!(Instant::now() < deadline, "no result in:\n{}", player.tail());
                *result = player.result_within(Duration::from_millis(50));
            }
        }
    }
    let results: Vec<Value> = results.into_iter().flatten().collect();
    for result in &results {
        let figures = (&result["frames"], &result["desyncs"], &result["checksum"]);
        assert_eq!(figures, (&json!(frames), &json!(0), &results[0]["checksum"]));
        assert!(result["hits"].as_u64().unwrap() > 0, "{result}");
    }
    results
}

/// The same, and that all their links are direct and nobody left.
#[track_caller]
pub fn assert_agreed(frames: u32, players: &mut [&mut Process]) -> Vec<Value> {
    let results = agreed_results(frames, players);
    for (result, player) in results.iter().zip(players) {
        assert_eq!(
            (&result["links"], &result["leavers"]),
            (&json!(vec!["direct"; results.len() - 1]), &json!(0)),
            "{}",
            player.tail()
        );
    }
    results
}

/// Joins the server's room, ready to play.
pub fn ready_room(server: &TestServer) -> Room {
    let mut room = Room::join(server.link("").parse().unwrap(), Content::stock(), &join_options());
    room.run_unattended();
    room.profile_mut().ready = true;
    room
}

/// Keeps `rooms` going, with nobody pressing anything, until `is_done`.
#[track_caller]
pub fn idle_until(rooms: &mut [Room], mut is_done: impl FnMut(&mut [Room]) -> bool) {
    let (began, mut last) = (Instant::now(), Instant::now());
    while !is_done(rooms) {
        let statuses: Vec<_> = rooms.iter().map(Room::status).collect();
        let has_failed = statuses.iter().any(|status| matches!(status, RoomStatus::Failed(_)));
        assert!(!has_failed && began.elapsed() < PATIENCE, "{statuses:?}");
        std::thread::sleep(Duration::from_millis(3));
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut last, now);
        rooms.iter_mut().for_each(|room| room.update(elapsed, |_, _, _| Input::default()));
    }
}

#[test]
fn two_peers_finish_900_frames_on_the_same_checksum() {
    in_light_network(|| {
        let server = TestServer::start();
        let (mut first, mut second) = (server.peer("--frames 900"), server.peer("--frames 900"));
        assert_agreed(900, &mut [&mut first, &mut second]);
        assert_eq!([first.exit_status(), second.exit_status()], [Some(0); 2]);
    });
}

#[test]
fn four_peers_finish_on_the_same_checksum() {
    in_light_network(|| {
        let server = TestServer::start();
        let mut peers = [0, 1, 2, 3]
            .map(|seed| server.peer(&format!("--players 4 --frames 600 --seed {seed}")));
        assert_agreed(600, &mut peers.each_mut());
    });
}

#[test]
fn two_players_on_one_machine_fight_a_third_and_a_late_spectator_reaches_their_checksum() {
    in_light_network(|| {
        let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
        let files =
            ["played", "watched"].map(|name| folder.path().join(name).display().to_string());
        let mut couch =
            server.peer(&format!("--seats 2 --players 3 --frames 900 --replay {}", files[0]));
        couch.wait_for("Waiting");
        let mut remote = server.peer("--delay 5");
        remote.wait_for("Playing with 3");
        remote.wait_for("frame 300 is final");
        let mut spectator = server.peer(&format!("--spectate --replay {}", files[1]));
        let results = agreed_results(900, &mut [&mut couch, &mut remote, &mut spectator]);
        assert_eq!(
            json!(results.iter().map(|result| &result["seats"]).collect::<Vec<_>>()),
            json!([[0, 1], [2], []])
        );
        for file in files {
            assert_eq!(
                coyote(["replay", "verify", "--json", &file]).json()["checksum"],
                results[0]["checksum"]
            );
        }
    });
}

#[test]
fn a_desync_is_pinned_and_reported_and_then_play_resumes() {
    in_light_network(|| {
        let (server, folder) = (TestServer::start(), TempDir::new().unwrap());
        let mut rooms = [ready_room(&server)];
        rooms[0].terms_mut().frames = Some(600);
        let mut peer =
            server.peer(&format!("--frames 600 --replay {}/match.coyote", folder.path().display()));
        idle_until(&mut rooms, |rooms| rooms[0].status() == RoomStatus::Playing);
        let byte = State::fields()
            .find(|field| field.to_string() == "fighters[1].guard")
            .unwrap()
            .bytes()
            .start;
        rooms[0].game_mut().unwrap().tamper_with(move |frame, state| {
            bytemuck::bytes_of_mut(state)[byte] ^= u8::from(frame == 245)
        });
        let mut ours = None;
        idle_until(&mut rooms, |rooms| {
            if rooms[0].take_news().iter().any(|news| matches!(news, News::Desync(_))) {
                rooms[0].game_mut().unwrap().tamper_with(|_, _| {});
            }
            ours = ours.take().or(rooms[0].take_outcome());
            ours.is_some() && rooms[0].is_flushed()
        });
        let (ours, theirs) = (json!(ours.unwrap().unwrap()), peer.result());
        for result in [&ours, &theirs] {
            assert_eq!(result["desync"], json!({"frame": 245, "field": "fighters[1].guard"}));
            assert_eq!((&result["frames"], &result["checksum"]), (&json!(600), &ours["checksum"]));
        }
        let report = coyote([
            "replay",
            "verify",
            folder.path().join("match.desync-245.coyote").to_str().unwrap(),
        ]);
        report.assert_fails(1, &["desync after frame 245, in fighters[1].guard"]);
    });
}
