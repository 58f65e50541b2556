//! Connections that drop and come back, with no action by any player.

use std::time::Duration;

use coyote_core::Seat;

use super::Party;
use crate::{NetError, RoomStatus};

const SECOND: Duration = Duration::from_secs(1);

/// Parties of `count` with a server and without, with their numbers in several orders.
fn parties(count: usize) -> impl Iterator<Item = Party> {
    (0..4).flat_map(move |seed| {
        [Party::new(seed), Party::new(seed).on_internet()].map(|party| party.with(count))
    })
}

/// Runs until everyone has a seat in one match again, and then to its end. Gives who lost theirs
/// meanwhile.
#[track_caller]
fn mend(party: &mut Party, frames: u32) -> Vec<usize> {
    let mut dropped = Vec::new();
    party.run_until(|party| {
        dropped.extend(
            (0..party.rooms.len())
                .filter(|index| party[*index].take_outcome().is_some_and(|end| end.is_err())),
        );
        let is_whole = |room: &crate::Room| {
            room.status() == RoomStatus::Playing
                && !Seat::ALL.iter().any(|seat| room.is_vacant(*seat))
        };
        !dropped.is_empty() && party.rooms.iter().all(is_whole)
    });
    party.finish(frames);
    dropped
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
        assert_eq!(mend(&mut party, 1800), [0]);
    }
}

#[test]
fn a_player_whose_network_goes_for_a_while_gets_their_seat_back() {
    for mut party in parties(2).chain(parties(3)) {
        party.start(1800);
        party.network.lock().unplugged.insert(party.peer(1));
        party.run(20 * SECOND);
        party.network.lock().unplugged.clear();
        assert_eq!(mend(&mut party, 1800), [1]);
    }
}

#[test]
fn two_who_each_played_on_without_the_other_end_in_one_match() {
    for seed in 0..4 {
        let mut party = Party::new(seed).on_internet().with(2);
        party.start(3000);
        party.block(0, 1);
        party.run(12 * SECOND);
        assert!(party[0].is_vacant(Seat::ALL[1]) && party[1].is_vacant(Seat::ALL[0]));
        party.network.lock().blocked.clear();
        assert_eq!(mend(&mut party, 3000).len(), 1);
    }
}

#[test]
fn a_meeting_that_restarts_loses_nobody_and_a_leaver_can_then_return() {
    for is_relayed in [false, true] {
        let mut party = Party::new(0);
        for key in ["0", "1", "2"] {
            party.knock(key, is_relayed);
            party.settle();
        }
        party.start(1200);
        party.network.lock().meeting_is_down = true;
        party.run(5 * SECOND);
        assert!(party.rooms.iter().all(|room| room.server_loss().is_some()));
        party.network.lock().meeting_is_down = false;
        party.run(SECOND);
        party.rooms.pop();
        party.knock("2", is_relayed);
        let outcomes = party.finish(1200);
        assert_eq!((outcomes[0].leavers, &outcomes[2].seats[..]), (1, &Seat::ALL[2..3]));
    }
}

#[test]
fn someone_alone_waits_a_minute_for_a_lost_meeting_and_no_longer() {
    let mut party = Party::of(1);
    party.network.lock().meeting_is_down = true;
    party.run(59 * SECOND);
    assert_eq!(party[0].status(), RoomStatus::Lobby);
    party.run(2 * SECOND);
    assert!(matches!(party[0].status(), RoomStatus::Failed(NetError::Lost(_))));
}

#[test]
fn a_seat_goes_back_to_the_tab_that_had_it_and_not_to_another_of_that_profile() {
    let mut party = Party::playing(2, 9000);
    party.enter("1");
    party.rooms.remove(1);
    party.run(5 * SECOND);
    assert!(party[0].is_vacant(Seat::ALL[1]) && party[1].status() == RoomStatus::Lobby);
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
