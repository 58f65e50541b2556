//! Connections that drop and come back, with no action by any player.

use coyote_core::Seat;
use coyote_socket::memory::Health;

use super::{Party, SECOND, is_vacant};
use crate::{NetError, Phase, Room, RoomStatus, SocketError};

/// Parties of `count` with a server and without, with their numbers in several orders.
fn parties(count: usize) -> impl Iterator<Item = Party> {
    (0..4).flat_map(move |seed| {
        [Party::new(seed), Party::new(seed).on_internet()].map(|party| party.with(count))
    })
}

/// Checks that everyone has a seat in one match again within ten seconds, and plays it to its end.
/// Gives how often each machine has yielded.
#[track_caller]
fn mend(party: &mut Party, frames: u32) -> Vec<u32> {
    party.mend_network();
    party.run(10 * SECOND);
    let is_whole = |room: &Room| {
        (room.status(), room.phase()) == (RoomStatus::Playing, Some(Phase::Playing))
            && !Seat::ALL.iter().any(|seat| is_vacant(room, *seat))
    };
    assert!(party.rooms.iter().all(is_whole), "{:?}", party.statuses());
    let yields = party.rooms.iter().map(|room| room.timeline() - 1).collect();
    assert!(party.finish(frames).iter().all(|outcome| outcome.rejoins > 0));
    yields
}

#[test]
fn a_host_who_switches_app_to_share_the_link_finds_the_friend_there_and_is_still_host() {
    for mut party in parties(1) {
        party.run(2 * SECOND);
        party.knock("friend", false);
        party.sleep(0, 90 * SECOND);
        party.settle();
        assert_eq!([party.names(0), party.names(1)], [["0", "friend"]; 2]);
        party.sleep(0, 30 * SECOND);
        party.run(5 * SECOND);
        assert_eq!([party.names(0), party.names(1)], [["0", "friend"]; 2]);
    }
}

#[test]
fn a_player_who_sleeps_through_part_of_a_match_gets_their_seat_back() {
    for mut party in parties(2).chain(parties(3)) {
        party.start(1800);
        party.sleep(0, 15 * SECOND);
        assert!(mend(&mut party, 1800).iter().all(|yields| *yields == 0));
    }
}

#[test]
fn a_player_whose_network_goes_for_a_while_gets_their_seat_back() {
    for mut party in parties(2).chain(parties(3)) {
        party.start(1800);
        party.unplug(1);
        party.run(20 * SECOND);
        assert!(mend(&mut party, 1800).iter().sum::<u32>() <= 1);
    }
}

#[test]
fn two_who_each_played_on_without_the_other_end_in_one_match() {
    for seed in 0..4 {
        let mut party = Party::new(seed).on_internet().with(2);
        party.start(3000);
        party.block(0, 1);
        party.run(12 * SECOND);
        assert!(is_vacant(&party[0], Seat::ALL[1]) && is_vacant(&party[1], Seat::ALL[0]));
        assert_eq!(mend(&mut party, 3000).iter().sum::<u32>(), 1);
    }
}

#[test]
fn a_server_that_restarts_loses_nobody_and_a_leaver_can_then_return() {
    for is_relayed in [false, true] {
        let mut party = Party::new(0);
        for key in ["0", "1", "2"] {
            party.knock(key, is_relayed);
            party.settle();
        }
        party.start(1200);
        party.set_signalling(Health::Down);
        party.run(5 * SECOND);
        assert!(party.rooms.iter().all(|room| room.server_loss().is_some()));
        party.set_signalling(Health::Up);
        party.run(3 * SECOND);
        party.rooms.pop();
        party.knock("2", is_relayed);
        let outcomes = party.finish(1200);
        assert_eq!((outcomes[0].leavers, &outcomes[2].seats[..]), (1, &Seat::ALL[2..3]));
    }
}

#[test]
fn someone_alone_waits_a_minute_for_a_lost_server_and_no_longer() {
    let mut party = Party::of(1);
    party.set_signalling(Health::Down);
    party.run(59 * SECOND);
    assert_eq!(party[0].status(), RoomStatus::Lobby);
    party.run(2 * SECOND);
    assert!(matches!(
        party[0].status(),
        RoomStatus::Failed(NetError::Socket(SocketError::ServerLost(_)))
    ));
}

#[test]
fn a_seat_goes_back_to_the_tab_that_had_it_and_not_to_another_of_that_profile() {
    let mut party = Party::playing(2, 9000);
    party.enter("1");
    party.rooms.remove(1);
    party.run(5 * SECOND);
    assert!(is_vacant(&party[0], Seat::ALL[1]) && party[1].status() == RoomStatus::Lobby);
    party.knock("1", false);
    party.run_until(|party| party[2].own_seats() == [Seat::ALL[1]]);
}

#[test]
fn two_tabs_of_one_profile_can_play_each_other_and_either_can_reload() {
    let mut party = Party::of(1);
    party.enter("0");
    party.start(9000);
    party.rooms.pop();
    party.knock("0", false);
    party.run_until(|party| party[1].own_seats() == [Seat::ALL[1]]);
}

#[test]
fn a_player_who_wakes_during_the_next_match_is_told_so_and_joins_the_one_after() {
    let mut party = Party::playing(3, 600);
    let sleeper = party.rooms.pop().unwrap();
    party.finish(600);
    party.start(900);
    party.rooms.push(sleeper);
    party[2].update(std::time::Duration::from_secs(20), |_, _, _| Default::default());
    party.run_until(|party| party[2].outcome.is_some());
    assert_eq!(party[2].take_outcome().unwrap().err(), Some(crate::NetError::Superseded));

    party.run_until(|party| (0..2).all(|index| party[index].outcome.is_some()));
    for index in 0..2 {
        party[index].take_outcome().unwrap().unwrap();
    }
    party.start(120);
    assert_eq!(party[2].player_names().len(), 3);
}
