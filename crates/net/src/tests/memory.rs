//! What an evening remembers and says: the tally, turns, agreed terms and phrases.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Party, SECOND};
use crate::messages::Message;
use crate::{Guest, Notice, Phrase, RoomStatus, Terms};

fn short_evening(count: usize) -> Party {
    let mut party = Party::new(0).made_by("0").attended().with(count);
    party.shorten_matches(0);
    party
}

/// Plays a match, and adds its winners to `wins`.
fn play(party: &mut Party, wins: &mut BTreeMap<String, u16>) {
    party.ready(0..party.rooms.len());
    for winner in party.play_out() {
        *wins.entry(winner).or_default() += 1;
    }
}

#[track_caller]
fn assert_tally(party: &Party, wins: &BTreeMap<String, u16>, matches: u16) {
    for room in &party.rooms {
        let members = room.members().into_iter().filter(|member| member.wins > 0);
        assert_eq!(BTreeMap::from_iter(members.map(|it| (it.profile.name, it.wins))), *wins);
        assert_eq!(room.ledger().matches(), matches);
    }
}

#[test]
fn the_tally_is_the_same_for_everyone_and_outlives_each_machine_in_turn() {
    let (mut party, mut wins) = (short_evening(3), BTreeMap::new());
    for (matches, key) in (1..).zip(["0", "1", "2", "0"]) {
        play(&mut party, &mut wins);
        party.rooms.remove(0);
        party.run(SECOND);
        party.enter(key);
        let host = party.rooms.iter().position(|room| room.is_host()).unwrap();
        party.shorten_matches(host);
        assert_tally(&party, &wins, matches);
    }
    assert!(!wins.is_empty());
}

#[test]
fn a_host_who_misses_the_end_of_a_match_learns_who_won() {
    let mut party = short_evening(3);
    party.ready(0..3);
    party.run(2 * SECOND);
    let host = party.rooms.remove(0);
    let saved = host.ledger().clone();
    party.network.crash(host.socket().unwrap().id());
    drop(host);
    let winners = party.play_out();
    party.knock("0", false).restore_ledger(saved);
    party.run(3 * SECOND);
    assert_tally(&party, &winners.iter().map(|name| (name.clone(), 1)).collect(), 1);
    assert!(party[2].ledger().last_winners().eq(winners.into_iter().map(Some)));
}

#[test]
fn five_people_each_sit_out_one_match_in_five_and_watch_it() {
    let mut party = short_evening(5);
    let mut watchers = Vec::new();
    for _ in 0..5 {
        party.ready(0..5);
        party.run(2 * SECOND);
        watchers.extend((0..5).filter(|index| party[*index].status() == RoomStatus::Watching));
        party.play_out();
    }
    assert_eq!(watchers, [4, 3, 2, 1, 0]);
}

#[test]
fn nobody_plays_under_terms_that_they_have_not_seen() {
    let changes: [fn(&mut Terms); 3] = [
        |terms| terms.arena = Some("quarry".to_owned()),
        |terms| terms.ruleset.get_or_insert_default().items = true,
        |terms| terms.set_bots(1),
    ];
    // The guest readies up long before the change, or while it is on its way.
    for (change, lead) in changes.into_iter().flat_map(|it| [(it, SECOND), (it, Duration::ZERO)]) {
        let mut party = short_evening(2);
        party.ready([1]);
        party.run(lead);
        change(party[0].terms_mut());
        party.ready([0]);
        party.run(3 * SECOND);
        assert_eq!(party.statuses(), [RoomStatus::Lobby, RoomStatus::Lobby]);
        assert_eq!(party[1].take_notices(), [Notice::TermsChanged]);
        party.ready([1]);
        party.run_until(|party| party.frames(1) > 0);
    }
}

#[test]
fn everyone_hears_a_phrase_and_nobody_can_flood_the_room() {
    let mut party = short_evening(3);
    let last = party.peer(2);
    for _ in 0..20 {
        party[1].say(Phrase::Wait);
        party[1].member.tell(last, &Message::Say(Phrase::Again));
    }
    party.run(SECOND);
    for room in &mut party.rooms {
        assert_eq!(room.take_notices(), [Notice::Said("1".to_owned(), Phrase::Wait)]);
    }
}

#[test]
fn a_host_who_sleeps_through_matches_wakes_to_their_tally_and_terms() {
    for party in [Party::new(0), Party::new(1).on_internet()] {
        let (mut party, mut wins) = (party.made_by("0").attended().with(3), BTreeMap::new());
        party.shorten_matches(0);
        party.run(30 * SECOND);
        let mut host = party.rooms.remove(0);
        party.run(80 * SECOND);
        party[0].terms_mut().arena = Some("quarry".to_owned());
        party.run(SECOND);
        play(&mut party, &mut wins);
        host.update(100 * SECOND, |_, _, _| Default::default());
        party.rooms.insert(0, host);
        party.run(30 * SECOND);
        assert_eq!(party.hosts(), ["0"; 3]);
        assert_tally(&party, &wins, 1);
        assert_eq!(party[1].plan(&party.content).arena, "quarry");
    }
}

#[test]
fn machines_with_guests_never_leave_the_room_stuck_and_dropping_in_costs_no_turn() {
    // Three on one machine leave no seat for a pair. A pair that drops in alone plays next.
    for (guests, bots, seated) in [(&[1, 1, 2][..], 0, ["0", "1"]), (&[0, 0, 0, 1], 1, ["0", "3"])]
    {
        let mut party = short_evening(guests.len());
        party[0].terms_mut().set_bots(bots);
        for (room, count) in party.rooms.iter_mut().zip(guests) {
            room.profile_mut().guests = vec![Guest::default(); *count];
        }
        party.run(SECOND);
        play(&mut party, &mut BTreeMap::new());
        assert!(seated.iter().all(|name| party.member(0, name).has_seat), "{guests:?}");
    }
}
