//! Peers that say what no honest game would.

use std::time::Duration;

use coyote_core::{Checksum, Seat};
use coyote_session::Player;

use super::{Party, is_vacant};
use crate::messages::Message;
use crate::setup::OnlineSetup;
use crate::{NetError, RoomStatus};

fn next_match(party: &Party, index: usize) -> (OnlineSetup, Vec<Player>) {
    let (room, plan) = (&party[index], party[index].plan(&party.content));
    let players = room.member.lobby().unwrap().players(&plan).unwrap();
    (plan.setup(room.terms(), &party.content, 0).unwrap(), players)
}

/// Has the machine at `index` start a match between everyone, whether or not it is the host.
fn start(party: &mut Party, index: usize, alter: impl FnOnce(&mut OnlineSetup)) {
    let (mut setup, players) = next_match(party, index);
    alter(&mut setup);
    party[index].session.as_mut().unwrap().start(setup, players).unwrap();
}

/// Why a host's setup is refused, once it has been altered.
fn refusal(alter: impl FnOnce(&mut OnlineSetup)) -> String {
    let party = Party::of(2);
    let (mut setup, _) = next_match(&party, 0);
    assert!(coyote_session::Setup::build(&setup, 2).is_ok());
    alter(&mut setup);
    coyote_session::Setup::build(&setup, 2).err().unwrap()
}

#[test]
fn a_hosts_rules_that_break_a_limit_are_refused_with_the_cause() {
    let cause = refusal(|it| it.rules = it.rules.replacen("\"health\":100", "\"health\":0", 1));
    assert!(cause.contains("health"), "{cause}");
}

#[test]
fn a_match_is_refused_if_its_host_plays_one_of_its_features_differently() {
    let cause = refusal(|setup| setup.rules_hash = Checksum(setup.rules_hash.0 ^ 1));
    assert_eq!(cause, NetError::OtherVersion.to_string());
}

#[test]
fn a_match_that_a_guest_starts_is_ignored_and_the_hosts_is_not() {
    for (starter, status) in [(1, RoomStatus::Lobby), (0, RoomStatus::Playing)] {
        let mut party = Party::of(3);
        party[2].profile_mut().ready = true;
        party.run(Duration::from_secs(20));
        start(&mut party, starter, |setup| setup.frames = Some(9000));
        party.run(Duration::from_secs(2));
        assert_eq!(party[2].status(), status);
    }
}

#[test]
fn a_stranger_does_not_get_a_vacant_seat_and_its_player_does() {
    let mut party = Party::playing(2, 9000);
    party.rooms.pop();
    party.run_until(|party| is_vacant(&party[0], Seat::ALL[1]));
    party.enter("stranger").profile_mut().name = "1".to_owned();
    party.run(Duration::from_secs(1));
    let session = party[1].session.as_mut().unwrap();
    let offer = session.offers().next().unwrap();
    session.play(coyote_session::Offer { has_our_seats: true, ..offer });
    party.run(Duration::from_secs(5));
    assert!(is_vacant(&party[0], Seat::ALL[1]) && party.frames(1) > 200);
    party.enter("1");
    party.run_until(|party| party[2].own_seats() == [Seat::ALL[1]]);
}

#[test]
fn whatever_a_bystander_says_in_the_lobby_the_match_goes_on() {
    let mut party = Party::playing(2, 9000);
    party.enter("bystander");
    let honest = [
        Message::Status(party[0].member.own.clone().into()),
        Message::AskForContent,
        Message::Content(party.content.bundle().clone()),
    ];
    let honest = honest.map(|message| message.encode().unwrap());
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
                if let Some(message) = Message::decode(&bytes) {
                    believed += 1;
                    party[0].member.receive(bystander, message);
                }
                drop(party[0].members());
            });
            assert!(held.bytes_max < 4 << 20);
        }
        party.frames(0) > 400 && party.frames(1) > 400
    });
    assert!(believed > 500 && party.rooms[..2].iter_mut().all(|room| room.take_news().is_empty()));
}
