//! Native peers over real WebRTC.

use std::time::{Duration, Instant};

use coyote_content::Content;
use coyote_core::{Input, Team};
use coyote_net::{Room, RoomStatus};
use coyote_tests::{Process, TestServer, in_private_network};
use serde_json::json;

/// Checks that every one of `players` ends `frames` frames of fighting on the same checksum.
pub fn assert_agreed(frames: u32, players: &mut [&mut Process]) {
    let results: Vec<_> = players.iter_mut().map(|player| player.result()).collect();
    for result in &results {
        assert_eq!(
            (&result["frames"], &result["desyncs"], &result["checksum"]),
            (&json!(frames), &json!(0), &results[0]["checksum"])
        );
        assert_eq!(result["links"], json!(vec!["direct"; results.len() - 1]));
        assert!(result["hits"].as_u64().unwrap() > 0, "{result}");
    }
}

/// Keeps `rooms` going, with nobody pressing anything, until `is_done`.
#[track_caller]
pub fn idle_until(rooms: &mut [Room], mut is_done: impl FnMut(&mut [Room]) -> bool) {
    let (began, mut last) = (Instant::now(), Instant::now());
    while !is_done(rooms) {
        assert!(began.elapsed() < Duration::from_secs(240), "{:?}", rooms.iter().map(Room::status).collect::<Vec<_>>());
        std::thread::sleep(Duration::from_millis(3));
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut last, now);
        rooms.iter_mut().for_each(|room| room.update(elapsed, |_, _, _| Input::default()));
    }
}

#[test]
fn two_peers_finish_900_frames_on_the_same_checksum() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut first, mut second) = (server.peer("--frames 900"), server.peer("--frames 900"));
        assert_agreed(900, &mut [&mut first, &mut second]);
        assert_eq!([first.exit_status(), second.exit_status()], [Some(0); 2]);
    });
}

#[test]
fn four_peers_finish_on_the_same_checksum() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut peers = [0, 1, 2, 3].map(|seed| server.peer(&format!("--players 4 --frames 600 --seed {seed}")));
        assert_agreed(600, &mut peers.each_mut());
    });
}

#[test]
fn a_peer_whose_opponent_vanishes_says_so() {
    in_private_network(|| {
        let server = TestServer::start();
        let (mut stayer, mut leaver) = (server.peer(""), server.peer(""));
        leaver.wait_for("Playing");
        stayer.wait_for("Playing");
        drop(leaver);
        stayer.wait_for("left the match");
        assert_eq!(stayer.exit_status(), Some(1));
    });
}

#[test]
fn the_lobby_turns_everyones_choices_into_one_setup() {
    in_private_network(|| {
        let (server, mut rooms) = (TestServer::start(), Vec::new());
        for (name, fighter, team) in [
            ("<b>\"x\"</b>", "warden", Some(0)),
            ("코요테\n", "ranger", Some(0)),
            (&*"long".repeat(9), "no-such", None),
        ] {
            let mut room = Room::join(server.link("").parse().unwrap(), Content::stock());
            let profile = room.profile_mut();
            (profile.name, profile.fighter, profile.team, profile.ready) =
                (name.to_owned(), fighter.to_owned(), team, team.is_some());
            room.terms_mut().arena = Some(if rooms.is_empty() { "terraces" } else { "canyon" }.to_owned());
            rooms.push(room);
            idle_until(&mut rooms, |rooms| rooms.iter().all(|room| room.members().len() == rooms.len()));
            assert!(
                rooms.iter().all(|room| room.status() == RoomStatus::Lobby),
                "one team alone, or someone not ready, must wait"
            );
        }
        rooms[2].profile_mut().ready = true;
        idle_until(&mut rooms, |rooms| {
            rooms.iter_mut().all(|room| room.game_mut().is_some_and(|game| game.summary().frames > 30))
        });
        for room in &mut rooms {
            assert_eq!(room.player_names(), ["<b>\"x\"</b>", "코요테", "longlonglonglong"]);
            let rules = room.game_mut().unwrap().venue().setup().rules();
            let roster: Vec<_> = rules.roster.iter().map(|entrant| (entrant.kind.as_str(), entrant.team)).collect();
            assert_eq!(
                (&*rules.arena_name, roster),
                ("terraces", vec![("warden", Team::chosen(0)), ("ranger", Team::chosen(0)), ("duelist", Team(2))])
            );
        }
    });
}

#[test]
fn a_desync_ends_the_match_for_everyone() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut rooms = [Room::join(server.link("").parse().unwrap(), Content::stock())];
        rooms[0].profile_mut().ready = true;
        let mut peer = server.peer("");
        idle_until(&mut rooms, |rooms| rooms[0].status() == RoomStatus::Playing);
        rooms[0]
            .game_mut()
            .unwrap()
            .tamper_with(|frame, state| bytemuck::bytes_of_mut(state)[9] ^= u8::from(frame == 45));
        idle_until(&mut rooms, |rooms| rooms[0].status() == RoomStatus::Lobby);
        let ours = rooms[0].take_outcome().unwrap().unwrap().summary.desync.unwrap();
        assert_eq!((ours.frame, &peer.result()["desync"]["frame"], peer.exit_status()), (49, &json!(49), Some(1)));
    });
}
