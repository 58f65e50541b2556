//! Peers that say what no honest game would.

use std::time::Duration;

use coyote_core::{Checksum, Seat};
use coyote_rollback::{MatchId, Peer};

use super::Party;
use crate::company::{Company, claim};
use crate::keys::Key;
use crate::lines::Arrival;
use crate::messages::{Message, Start, Version, hash};
use crate::wires::Incoming;
use crate::{NetError, RoomStatus, Route};

fn start(party: &Party) -> Start {
    party[0].visit.lobby().unwrap().start(&party.content, MatchId(1)).unwrap()
}

/// What a guest makes of a start that its host has altered.
fn refusal(alter: impl FnOnce(Start) -> Message) -> NetError {
    let mut party = Party::of(2);
    party[1].profile_mut().ready = true;
    let (guest, message) = (party.peer(1), alter(start(&party)));
    party[0].visit.lines.say(guest, &message);
    party.run_until(|party| party[1].visit.ended.is_some());
    party[1].take_outcome().unwrap().unwrap_err()
}

#[test]
fn a_hosts_rules_that_break_a_limit_are_refused_with_the_cause() {
    let error = refusal(|start| {
        let mut bytes = Message::Start(start).encode();
        let at = bytes.windows(12).position(|window| window == b"\"health\":100").unwrap();
        bytes[at + 9..at + 12].copy_from_slice(b"  0");
        Message::decode(&bytes).unwrap()
    });
    assert!(matches!(error, NetError::BadSetup(cause) if cause.contains("health")));
}

#[test]
fn a_match_is_refused_if_its_host_plays_one_of_its_features_differently() {
    let error = refusal(|mut start| {
        let setup = start.setup().unwrap();
        start.rules_hash = hash(&setup, Checksum(coyote_replay::FINGERPRINT.0 ^ 1));
        Message::Start(start)
    });
    assert_eq!(error, NetError::OtherVersion);
}

#[test]
fn a_stranger_who_claims_a_vacated_seat_is_refused_and_its_player_is_not() {
    let mut party = Party::playing(2, 9000);
    party.rooms.pop();
    party.run_until(|party| party[0].is_vacant(Seat::ALL[1]));
    party.enter("stranger").set_watching(true);
    party.run_until(|party| party.frames(1) > 100);
    let player = party.peer(0);
    party[1].visit.lines.say(player, &Message::Claim);
    party.run(Duration::from_secs(3));
    assert!(party[0].is_vacant(Seat::ALL[1]) && party[1].status() == RoomStatus::Watching);
    party.enter("1");
    party.run_until(|party| party[2].own_seats() == [Seat::ALL[1]]);
}

#[test]
fn a_badge_counts_only_with_its_keys_signature_for_that_line() {
    let (key, [me, peer, earlier_visit]) = (Key::from_seed([1; 32]), [1, 2, 3].map(Peer));
    for (signer, signed, is_believed) in [
        (&key, claim(peer, me, 5), true),
        (&Key::from_seed([2; 32]), claim(peer, me, 5), false),
        (&key, claim(peer, me, 4), false),
        (&key, claim(earlier_visit, me, 5), false),
        (&key, claim(peer, earlier_visit, 5), false),
    ] {
        let mut company = Company::new(Version::of_this_build());
        let hello = company.add(peer, 0);
        company.hear_hello(me, peer, hello);
        company.hear_proof(peer, key.badge(), &claim(peer, me, 5), &signer.sign(&signed));
        assert_eq!(company.badge(peer).is_some(), is_believed);
    }
}

#[test]
fn a_stranger_who_shows_a_leavers_badge_is_not_let_in() {
    let mut party = Party::playing(2, 9000);
    let stolen = party.rooms.pop().unwrap().visit.badge;
    party.knock("stranger", false).visit.badge = stolen;
    party.run(Duration::from_secs(10));
    assert!(party[0].is_vacant(Seat::ALL[1]) && party.names(0) == ["0"]);
}

/// What arrives at the first player when a bystander claims to forward two things from the second:
/// a message that abandons the match, and then a new epoch.
fn forged_arrivals(mut party: Party) -> [Vec<Arrival>; 2] {
    // Variants of `Hop` and `Parcel`, by their places in the wire format.
    const FROM: u8 = 2;
    const CHUNK: u8 = 2;
    let player = party.peer(1);
    let bystander = party.peer(2);
    let abandon = Message::Abandon(party[0].visit.latest).encode();
    let lines = &mut party[0].visit.lines;
    let epoch = lines.epoch(player).unwrap();
    // One of these has the number of the chunk that is due next.
    let chunks = (0..200_u32)
        .map(|number| (FROM, player, epoch, vec![(CHUNK, number, true, &abandon)]))
        .collect();
    let new_epoch = vec![(FROM, player, epoch + 1, Vec::new())];
    [chunks, new_epoch].map(|frames: Vec<_>| {
        let carried = |frame| Incoming::Carried(bystander, postcard::to_stdvec(frame).unwrap());
        lines.receive(Duration::ZERO, frames.iter().map(carried).collect())
    })
}

#[test]
fn a_bystander_who_pretends_to_forward_cannot_speak_for_a_player_that_has_a_path() {
    let mut party = Party::playing(2, 9000);
    party.enter("bystander");
    assert!(forged_arrivals(party).iter().all(Vec::is_empty));

    // The control: the same frames count where the pair does depend on that forwarder.
    let mut party = Party::new(0).on_internet();
    for key in ["0", "1", "forwarder"] {
        party.knock(key, false);
    }
    party.run_until(|party| party.statuses().iter().all(|status| *status == RoomStatus::Lobby));
    party.block(0, 1);
    party.settle();
    let player = party.peer(1);
    assert_eq!(party[0].visit.lines.route(player), Some(Route::Forwarded));
    let [after_chunks, after_new_epoch] = forged_arrivals(party);
    assert!(after_chunks.iter().any(|arrival| matches!(
        arrival,
        Arrival::Message(from, message)
            if *from == player && matches!(**message, Message::Abandon(_))
    )));
    assert!(matches!(after_new_epoch[..], [Arrival::Left(peer)] if peer == player));
}

#[test]
fn whatever_a_bystander_sends_the_match_goes_on() {
    let mut party = Party::playing(2, 9000);
    party.enter("bystander");
    let honest = [
        Message::Status(party[0].visit.own.clone()),
        Message::Start(start(&party)),
        Message::Show(start(&party)),
        Message::Abandon(party[0].visit.latest),
        Message::Claim,
        Message::Note(vec![1, 4, 0]),
    ];
    // Frames too: a beat and a chunk, one to forward, and one that has been.
    let frames = [
        &[0, 0, 2, 0, 1, 0, 1, 0, 2, 9, 1, 1, 7][..],
        &[1, 5, 0, 1, 4, 1, 7],
        &[2, 5, 0, 1, 3, 0, 0],
    ];
    let honest: Vec<_> = honest.iter().map(Message::encode).chain(frames.map(Vec::from)).collect();
    let mut believed = 0;
    let (bystander, mut rng) = (party.peer(2), party.rng.fork());
    party.run_until(|party| {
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
                let mut arrivals = party[0]
                    .visit
                    .lines
                    .receive(Duration::ZERO, vec![Incoming::Carried(bystander, bytes.clone())]);
                arrivals.extend(
                    Message::decode(&bytes)
                        .map(|message| Arrival::Message(bystander, message.into())),
                );
                believed += arrivals.len();
                arrivals.into_iter().for_each(|arrival| party[0].visit.handle(arrival));
                drop(party[0].members());
            });
            assert!(held.bytes_max < 4 << 20);
        }
        party.frames(0) > 400 && party.frames(1) > 400
    });
    assert!(believed > 500 && party.rooms[..2].iter_mut().all(|room| room.take_news().is_empty()));
}
