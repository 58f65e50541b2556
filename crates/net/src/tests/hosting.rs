//! The host runs the room: it benches, removes and moves, and the idle hold nobody up.

use coyote_core::Seat;

use super::{Party, SECOND, is_vacant};
use crate::messages::Message;
use crate::{Bench, NetError, Notice, RoomStatus, Who};

const REMOVED: RoomStatus = RoomStatus::Failed(NetError::Removed);

fn people(count: usize) -> Party {
    Party::new(0).made_by("0").attended().with(count)
}

#[test]
fn whoever_keeps_the_others_waiting_is_counted_down_and_benched_until_they_act() {
    // The host itself may be the one, or a second tab of the host's.
    for (idler, key) in [(2, "2"), (0, "2"), (2, "0")] {
        let mut party = people(2);
        party.enter(key);
        let peer = party.peer(idler);
        let seen = |party: &Party| {
            let member = party[1].members().into_iter().find(|it| it.peer == peer).unwrap();
            (member.countdown, member.bench)
        };
        party.run(60 * SECOND);
        assert_eq!(seen(&party), (None, None), "nobody is waiting yet");
        party.ready((0..3).filter(|index| *index != idler));
        party.run(25 * SECOND + SECOND / 2);
        assert_eq!(seen(&party), (Some(5), None));
        party[idler].note_activity();
        party.run(19 * SECOND);
        assert_eq!(seen(&party), (None, None));
        party.run(13 * SECOND);
        assert_eq!(seen(&party), (None, Some(Bench::Idle)));
        assert_eq!(
            (party[1].player_names().len(), party[idler].status()),
            (2, RoomStatus::Watching)
        );
        party[idler].note_activity();
        party.run(SECOND);
        assert_eq!(seen(&party), (None, None));
    }
}

#[test]
fn the_hosts_bench_outlasts_a_reload_and_only_the_host_ends_it() {
    let mut party = people(3);
    for (by, is_benched, bench) in [(1, true, None), (0, true, Some(Bench::ByHost))] {
        let peer = party.peer(2);
        _ = party[by].as_host().map(|mut host| host.set_benched(peer, is_benched));
        party.run(SECOND);
        assert_eq!(party.member(2, "2").bench, bench);
    }
    party.rooms.pop();
    party.enter("2").note_activity();
    let peer = party.peer(2);
    _ = party[2].as_host().map(|mut host| host.set_benched(peer, false));
    party.run(SECOND);
    assert!((0..3).all(|index| !party.member(index, "2").has_seat));
    _ = party[0].as_host().map(|mut host| host.set_benched(peer, false));
    party.run(SECOND);
    assert!((0..3).all(|index| party.member(index, "2").has_seat));
}

#[test]
fn a_removed_player_is_out_of_the_match_and_stays_out_through_reloads_and_a_new_host() {
    let mut party = Party::new(0).made_by("0").with(3);
    party.start(9000);
    let [maker, stranger] = [0, 2].map(|index| party.peer(index));
    _ = party[1].as_host().map(|mut host| host.remove(stranger));
    party.run(SECOND);
    assert_eq!(party.names(0).len(), 3, "only the host removes");
    _ = party[0].as_host().map(|mut host| host.remove(stranger));
    _ = party[0].as_host().map(|mut host| host.remove(maker));
    party.run(SECOND);
    assert!(party[2].status() == REMOVED && is_vacant(&party[1], Seat::ALL[2]));
    for host_leaves in [false, true] {
        party.rooms.pop();
        party.rooms.drain(..usize::from(host_leaves));
        party.knock("2", false);
        party.run_until(|party| {
            assert!(!party.names(0).contains(&"2".to_owned()));
            party.statuses().last() == Some(&REMOVED)
        });
        assert!(is_vacant(&party[0], Seat::ALL[2]));
    }
}

#[test]
fn the_host_moves_everyone_else_to_a_new_link_with_the_tally_and_the_terms() {
    for party in [Party::new(0), Party::new(1).on_internet()] {
        let mut party = party.made_by("0").attended().with(3);
        party.shorten_matches(0);
        while party.member(0, "1").wins == 0 {
            party.ready(0..3);
            party.play_out();
        }
        let (old, before) = (party.link.clone(), party.member(0, "1"));
        party[0].terms_mut().set_handicap(Who::Person(before.key, 0), 30);
        let [friend, stranger] = [1, 2].map(|index| party.peer(index));
        party[2].member.tell(friend, &Message::Move(old.another_room().room().to_owned()));
        _ = party[2].as_host().map(|mut host| host.move_everyone());
        party.run(5 * SECOND);
        assert!(party.rooms.iter().all(|room| *room.link() == old), "only the host moves the room");

        _ = party[0].as_host().map(|mut host| host.remove(stranger));
        _ = party[0].as_host().map(|mut host| host.move_everyone());
        party.run(5 * SECOND);
        assert_eq!(*party.rooms.pop().unwrap().link(), old);
        party.settle();
        party.run(SECOND);
        assert!(*party[0].link() != old && party[0].link() == party[1].link());
        assert_eq!(
            (party.hosts(), party[1].take_notices()),
            (vec!["0".into(); 2], vec![Notice::Moved])
        );
        assert_eq!(party.member(1, "1").wins, before.wins);
        assert_eq!(party[1].plan(&party.content).ruleset.handicaps_for(2), [0, 30, 0, 0]);
    }
}

#[test]
fn a_host_who_only_watches_stays_host_and_the_terms_pass_to_the_next() {
    for maker in ["0", "nobody"] {
        let mut party = Party::new(0).made_by(maker).attended().with(3);
        party[0].terms_mut().arena = Some("quarry".to_owned());
        party[0].profile_mut().spectates = true;
        party.run(SECOND);
        assert_eq!(party.hosts(), ["0"; 3]);
        party.rooms.remove(0);
        party.run(SECOND);
        assert_eq!(party.hosts(), ["1"; 2]);
        assert_eq!(party[1].plan(&party.content).arena, "quarry");
    }
}

#[test]
fn a_handicap_stays_with_its_player_whoever_comes_and_goes() {
    let mut party = people(3);
    let key = party.member(0, "1").key;
    party[0].terms_mut().set_handicap(Who::Person(key, 0), 45);
    let handicaps = |party: &Party| party[0].plan(&party.content).ruleset.handicaps_for(3);
    assert_eq!(handicaps(&party), [0, 45, 0, 0]);
    party.rooms.remove(1);
    party.run(31 * SECOND);
    party.enter("3");
    assert_eq!(handicaps(&party), [0; 4]);
    party.rooms.pop();
    party.enter("1");
    assert_eq!(handicaps(&party), [0, 0, 45, 0]);
}

#[test]
fn the_role_goes_to_whom_it_is_handed_and_nobody_in_its_line_can_be_removed() {
    let mut party = people(4);
    let hand_over = |party: &mut Party, from: usize, to: usize| {
        let to = party.peer(to);
        _ = party[from].as_host().map(|mut host| host.hand_over(to));
        party.run(SECOND);
    };
    hand_over(&mut party, 0, 1);
    hand_over(&mut party, 1, 2);
    let can_remove = party[2].members().into_iter().map(|member| member.is_removable);
    assert_eq!(Vec::from_iter(can_remove), [false, false, false, true]);
    party.rooms.remove(0);
    party.enter("0");
    hand_over(&mut party, 3, 0);
    assert_eq!(party.hosts(), ["1"; 4]);
}
