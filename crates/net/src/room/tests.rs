//! Peers that say what no honest game would, in a room on a loopback server.

use std::time::Duration;

use coyote_content::Content;
use coyote_core::{Checksum, Input, Seat};
use coyote_rollback::{MatchId, Peer};
use coyote_server::{RunningServer, Server};
use fastrand::Rng;

use crate::messages::{Message, PROTOCOL, Start};
use crate::{JoinOptions, NetError, Room, RoomStatus};

fn server() -> RunningServer {
    Server::bind("127.0.0.1:0".parse().unwrap()).unwrap().spawn().unwrap()
}

fn enter(rooms: &mut Vec<Room>, server: &RunningServer, key: &str, ready: bool) {
    let link = format!("{}#den", server.origins()[0]).parse().unwrap();
    let mut room = Room::join(link, Content::stock(), &JoinOptions { key: key.to_owned(), relay_only: true });
    room.profile_mut().ready = ready;
    rooms.push(room);
    run_until(rooms, |rooms| rooms.iter().all(|room| room.members().len() == rooms.len()));
}

#[track_caller]
fn run_until(rooms: &mut [Room], mut is_done: impl FnMut(&mut [Room]) -> bool) {
    for _ in 0..20_000 {
        if is_done(rooms) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
        rooms.iter_mut().for_each(|room| room.update(Duration::from_millis(5), |_, _, _| Input::default()));
    }
    panic!("{:?}", rooms.iter().map(Room::status).collect::<Vec<_>>());
}

fn frames(room: &mut Room) -> u32 {
    room.game_mut().map_or(0, |game| game.summary().frames)
}

#[test]
fn a_stranger_who_claims_a_vacated_seat_is_refused_and_its_player_is_not() {
    let (server, mut rooms) = (server(), Vec::new());
    ["host", "leaver"].into_iter().for_each(|key| enter(&mut rooms, &server, key, true));
    run_until(&mut rooms, |rooms| frames(&mut rooms[0]) > 30);
    let stolen = rooms.pop().unwrap().badge;
    run_until(&mut rooms, |rooms| rooms[0].is_vacant(Seat::ALL[1]));
    enter(&mut rooms, &server, "stranger", false);
    // Badges are no secret, so it can believe that the seat is its own, and ask as its player would.
    rooms[1].badge = stolen;
    run_until(&mut rooms, |rooms| rooms[1].playing.is_some() && rooms[1].asked.is_some());
    let asked_at = frames(&mut rooms[0]);
    run_until(&mut rooms, |rooms| frames(&mut rooms[0]) > asked_at + 120);
    assert!(rooms[0].is_vacant(Seat::ALL[1]) && rooms[1].status() == RoomStatus::Watching);
    enter(&mut rooms, &server, "leaver", false);
    run_until(&mut rooms, |rooms| rooms[2].own_seats() == [Seat::ALL[1]]);
}

#[test]
fn taking_a_seat_back_uses_up_being_ready() {
    let (server, mut rooms) = (server(), Vec::new());
    ["host", "leaver"].into_iter().for_each(|key| enter(&mut rooms, &server, key, true));
    run_until(&mut rooms, |rooms| frames(&mut rooms[0]) > 30);
    rooms.pop();
    run_until(&mut rooms, |rooms| rooms[0].is_vacant(Seat::ALL[1]));
    enter(&mut rooms, &server, "leaver", true);
    run_until(&mut rooms, |rooms| rooms[1].status() == RoomStatus::Playing);
    assert!(!rooms[1].profile_mut().ready, "the next match would start without asking them");
}

#[test]
fn a_newcomer_of_another_version_is_told_so() {
    for (protocol, fingerprint) in [(PROTOCOL + 1, coyote_replay::state_fingerprint()), (PROTOCOL, Checksum(1))] {
        let (server, mut rooms) = (server(), Vec::new());
        ["first", "second"].into_iter().for_each(|key| enter(&mut rooms, &server, key, false));
        rooms[0].transport.say(Peer(2), &Message::Hello { protocol, fingerprint });
        run_until(&mut rooms, |rooms| rooms[1].status() == RoomStatus::Failed(NetError::OtherVersion));
    }
}

fn start(rooms: &[Room]) -> Start {
    rooms[0].lobby().unwrap().start(&Content::stock(), MatchId(1)).unwrap()
}

#[test]
fn a_hosts_rules_that_break_a_limit_are_refused_with_the_cause() {
    let (server, mut rooms) = (server(), Vec::new());
    [("host", false), ("guest", true)].into_iter().for_each(|(key, ready)| enter(&mut rooms, &server, key, ready));
    let mut bytes = Message::Start(start(&rooms)).encode();
    let at = bytes.windows(12).position(|window| window == b"\"health\":100").unwrap();
    bytes[at + 9..at + 12].copy_from_slice(b"  0");
    rooms[0].transport.say(Peer(2), &Message::decode(&bytes).unwrap());
    run_until(&mut rooms, |rooms| rooms[1].ended.is_some());
    assert!(matches!(rooms[1].take_outcome(), Some(Err(NetError::BadSetup(cause))) if cause.contains("health")));
}

#[test]
fn whatever_a_bystander_sends_the_match_goes_on() {
    let (server, mut rooms, mut rng) = (server(), Vec::new(), Rng::with_seed(0));
    ["first", "second"].into_iter().for_each(|key| enter(&mut rooms, &server, key, true));
    run_until(&mut rooms, |rooms| frames(&mut rooms[0]) > 0);
    enter(&mut rooms, &server, "bystander", false);
    let id = rooms[0].latest;
    let status = Message::Status(rooms[0].own.clone());
    let honest = [
        status,
        Message::Start(start(&rooms)),
        Message::Show(start(&rooms)),
        Message::Abandon(id),
        Message::Claim,
        Message::Note(vec![1, 4, 0]),
    ];
    let (honest, mut believed) = (honest.map(|message| message.encode()), 0);
    run_until(&mut rooms, |rooms| {
        for _ in 0..10 {
            let mut bytes = honest[rng.usize(..honest.len())].clone();
            let at = rng.usize(..bytes.len().min(200));
            match rng.u8(..6) {
                0 => bytes.truncate(at),
                1 => drop(bytes.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
                2 => bytes.resize(at + 100_000, rng.u8(..)),
                3 => rng.fill(&mut bytes),
                4 => bytes[at] = rng.u8(..),
                _ => {}
            }
            let held = allocation_counter::measure(|| {
                let mut arrivals = rooms[0].transport.take_in(Peer(3), &bytes);
                arrivals.extend(
                    Message::decode(&bytes).map(|message| crate::transport::Arrival::Message(Peer(3), message)),
                );
                believed += arrivals.len();
                arrivals.into_iter().for_each(|arrival| rooms[0].handle(arrival));
                drop(rooms[0].members());
            });
            assert!(held.bytes_max < 4 << 20);
        }
        frames(&mut rooms[0]) > 300 && frames(&mut rooms[1]) > 300
    });
    assert!(believed > 500 && rooms[..2].iter_mut().all(|room| room.take_news().is_empty()));
}

#[test]
fn a_spectator_follows_one_pair_of_players_after_another() {
    let (server, mut rooms) = (server(), Vec::new());
    enter(&mut rooms, &server, "spectator", false);
    rooms[0].profile_mut().spectates = true;
    for _ in 0..2 {
        ["first", "second"].into_iter().for_each(|key| enter(&mut rooms, &server, key, false));
        for room in &mut rooms[1..] {
            (room.profile_mut().ready, room.terms_mut().frames) = (true, Some(120));
        }
        run_until(&mut rooms, |rooms| rooms.iter().all(|room| room.ended.is_some()));
        assert_eq!(rooms[0].take_outcome().unwrap().unwrap().summary.frames, 120);
        rooms.truncate(1);
        run_until(&mut rooms, |rooms| rooms[0].members().len() == 1);
    }
}

/// Two players in a match of `length` frames, and a spectator who has seen `seen` of them.
fn watched_match(server: &RunningServer, length: u32, seen: u32) -> Vec<Room> {
    let mut rooms = Vec::new();
    ["first", "second", "spectator"].into_iter().for_each(|key| enter(&mut rooms, server, key, false));
    rooms[2].profile_mut().spectates = true;
    for room in &mut rooms[..2] {
        (room.profile_mut().ready, room.terms_mut().frames) = (true, Some(length));
    }
    run_until(&mut rooms, |rooms| frames(&mut rooms[2]) >= seen);
    rooms
}

#[test]
fn a_spectator_who_stops_watching_is_sent_no_more() {
    let server = server();
    let mut rooms = watched_match(&server, 9000, 30);
    rooms[2].set_watching(false);
    let mut notes_in_a_second = || {
        let from = frames(&mut rooms[0]);
        rooms[2].early_notes.clear();
        run_until(&mut rooms, |rooms| frames(&mut rooms[0]) > from + 60);
        rooms[2].early_notes.len()
    };
    notes_in_a_second();
    assert_eq!(notes_in_a_second(), 0);
    rooms[2].set_watching(true);
    run_until(&mut rooms, |rooms| frames(&mut rooms[2]) > 200);
    assert!(rooms.iter_mut().all(|room| room.take_news().is_empty()));
}

#[test]
fn a_spectator_counts_a_player_who_leaves_before_the_end_and_none_who_leave_after_it() {
    for (leaves_early, leavers) in [(false, 0), (true, 1)] {
        let server = server();
        let mut rooms = watched_match(&server, 120, 30);
        rooms.drain(..usize::from(leaves_early));
        // Its time passes slowly, so that the players have gone before it sees the end.
        let mut spectator = [rooms.pop().unwrap()];
        run_until(&mut rooms, |rooms| {
            spectator[0].update(Duration::from_millis(1), |_, _, _| Input::default());
            rooms.iter().all(|room| room.ended.is_some() && room.is_flushed())
        });
        assert!(spectator[0].ended.is_none());
        drop(rooms);
        run_until(&mut spectator, |rooms| rooms[0].ended.is_some());
        let outcome = spectator[0].take_outcome().unwrap().unwrap();
        assert_eq!((outcome.summary.frames, outcome.leavers), (120, leavers));
    }
}

#[test]
fn a_match_is_refused_if_its_host_plays_one_of_its_features_differently() {
    let (server, mut rooms) = (server(), Vec::new());
    [("host", false), ("guest", true)].into_iter().for_each(|(key, ready)| enter(&mut rooms, &server, key, ready));
    let mut start = start(&rooms);
    let setup = start.setup().unwrap();
    start.rules_hash = crate::messages::hash(&setup, Checksum(coyote_replay::fingerprint_for(&setup).0 ^ 1));
    rooms[0].transport.say(Peer(2), &Message::Start(start));
    run_until(&mut rooms, |rooms| rooms[1].ended.is_some());
    assert!(matches!(rooms[1].take_outcome(), Some(Err(NetError::OtherVersion))));
}
