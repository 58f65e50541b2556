//! Rooms on the internet, where no server relays and peers have only each other.

use std::time::Duration;

use super::Party;
use crate::Route::{Direct, Forwarded};
use crate::{NetError, RoomStatus, SocketError};

/// The first two have never had a direct path.
fn with_blocked_pair(count: usize) -> Party {
    let mut party = Party::new(0).on_internet();
    for key in 0..count {
        party.knock(&key.to_string(), false);
    }

    party.block(0, 1);
    party
}

#[test]
fn a_blocked_pair_is_forwarded_and_nobody_is_dropped() {
    let mut party = with_blocked_pair(3);
    party.network.edit_faults(|faults| faults.loss = 0.05);
    party.settle();
    party.start(1200);
    let outcomes = party.finish(1200);
    let forwarded: Vec<_> = outcomes
        .iter()
        .map(|outcome| outcome.links.iter().filter(|link| **link == Forwarded).count())
        .collect();
    assert_eq!(forwarded, [1, 1, 0]);
    assert!(
        outcomes.iter().all(|outcome| outcome.leavers == 0)
            && party.rooms.iter().all(|room| room.warning().is_none())
    );
}

#[test]
fn when_either_forwarder_goes_the_other_takes_over() {
    for (leaver, is_unplugged) in [(2, false), (3, false), (2, true), (3, true)] {
        let mut party = with_blocked_pair(4);
        party.settle();
        party.start(600);
        if is_unplugged {
            party.unplug(leaver);
        }
        party.rooms.remove(leaver);
        let outcomes = party.finish(600);
        assert!(
            outcomes.iter().all(|outcome| outcome.leavers == 1)
                && outcomes[0].links.contains(&Forwarded)
        );
    }
}

#[test]
fn two_with_no_path_are_told_so_within_15_seconds_and_meet_when_one_opens() {
    let mut party = with_blocked_pair(2);
    party.run(Duration::from_secs(8));
    assert_eq!(party[0].warning(), None);
    party.run(Duration::from_secs(4));
    assert!(party.rooms.iter().all(|room| room.warning() == Some(SocketError::NoPath)));
    party.mend_network();
    party.settle();
    party.start(300);
    assert!(party.finish(300)[0].links == [Direct] && party[0].warning().is_none());
}

#[test]
fn two_who_come_at_once_and_are_ready_do_not_start_without_those_who_were_there() {
    for seed in 0..20 {
        let mut party = Party::new(seed).on_internet().with(1 + seed as usize % 3);
        party.run(Duration::from_secs(2));
        for key in ["a", "b"] {
            party.knock(key, false).profile_mut().ready = true;
        }
        party.run(Duration::from_secs(12));
        assert!(party.statuses().iter().all(|it| *it == RoomStatus::Lobby), "seed {seed}");
        assert!(party.hosts().iter().all(|host| host == "0"), "seed {seed}");
    }
}

#[test]
fn a_ninth_is_told_that_the_room_is_full() {
    let mut party = Party::new(0).on_internet().with(8);
    party.knock("ninth", false);
    party.run(Duration::from_secs(4));
    assert_eq!((party[8].status(), party.names(0).len()), (RoomStatus::Failed(NetError::Full), 8));
}

#[test]
fn hiding_an_address_with_no_turn_server_is_refused_before_anyone_is_contacted() {
    let mut party = Party::new(0).on_internet().with(1);
    party.knock("shy", true);
    party.run(Duration::from_secs(1));
    assert_eq!(
        (party[1].status(), party[0].is_expecting()),
        (RoomStatus::Failed(SocketError::NeedsTurn.into()), false)
    );
}
