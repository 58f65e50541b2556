//! Bots in a room's seats, friends who take those seats, and the gauntlet.

use coyote_bot::Level;
use coyote_core::{Seat, Team};
use coyote_gauntlet::{FOES, FRIENDS, Stage};

use super::{Party, SECOND, is_vacant};
use crate::{BotSeat, News, RoomStatus};

/// A host alone, half a second into a match of `frames` against three bots.
fn host_and_bots(party: Party, frames: u32) -> Party {
    let mut party = party.made_by("host");
    party.enter("host").terms_mut().set_bots(3);
    party.start(frames);
    party
}

#[test]
fn a_lone_host_fights_bots_of_any_level_and_team_at_once() {
    let mut party = Party::new(0).made_by("host").attended();
    let host = party.enter("host");
    host.terms_mut().bots = [(Level::Easy, Some(0)), (Level::Hard, None), (Level::Normal, None)]
        .map(|(level, team)| BotSeat { level, team, fighter: None })
        .into();
    host.profile_mut().team = Some(0);
    host.profile_mut().ready = true;
    party.run(SECOND);
    let levels = Seat::ALL.map(|seat| party[0].current_match().unwrap().bot_in(seat));
    assert_eq!(levels, [None, Some(Level::Easy), Some(Level::Hard), Some(Level::Normal)]);
    assert!(party.frames(0) > 50 && !is_vacant(&party[0], Seat::ALL[1]));
    party.run(20 * SECOND);
    assert!(party[0].take_news().is_empty(), "no bot counts as a leaver");
    let game = party[0].game_mut().unwrap();
    let teams = Seat::ALL.map(|seat| game.simulation().setup().team(seat));
    assert_eq!(teams, [Team::chosen(0), Team::chosen(0), Team(2), Team(3)]);
    assert!(game.summary().hits > 5);
}

#[test]
fn friends_take_the_bots_seats_in_mid_match_and_the_next_match_has_fewer_bots() {
    for party in [Party::new(0), Party::new(1).on_internet()] {
        let mut party = host_and_bots(party, 900);
        for key in ["ann", "bob"] {
            party.enter(key);
            party.run(SECOND);
        }
        assert_eq!(party.statuses(), vec![RoomStatus::Playing; 3]);
        let seats = [1, 2].map(|index| party[index].own_seats()[0]);
        for room in &party.rooms {
            assert_eq!(seats.map(|seat| &room.player_names()[seat.index()]), ["ann", "bob"]);
            assert_eq!(
                Seat::ALL
                    .iter()
                    .filter_map(|seat| room.current_match().unwrap().bot_in(*seat))
                    .count(),
                1
            );
        }
        assert!(matches!(party[0].take_news()[..], [News::Returned { .. }, News::Returned { .. }]));
        assert!(party.finish(900).iter().all(|outcome| outcome.longest_stall_ms < 250));
        party.start(60);
        assert_eq!(party[0].player_names(), ["host", "ann", "bob", "Bot 4"]);
    }
}

#[test]
fn a_spectator_takes_no_bots_seat_until_they_want_one() {
    let mut party = host_and_bots(Party::new(0), 9000);
    party.knock("fan", false).profile_mut().spectates = true;
    party.run(3 * SECOND);
    assert_eq!(party[1].status(), RoomStatus::Watching);
    party[1].profile_mut().spectates = false;
    party.run(SECOND);
    assert_eq!(party[1].own_seats(), [Seat::ALL[1]]);
}

#[test]
fn the_bots_fight_on_at_their_level_when_their_machine_leaves_and_a_reloader_keeps_the_seat() {
    let mut party = host_and_bots(Party::new(0), 1800);
    for key in ["ann", "bob"] {
        party.enter(key);
        party.run(SECOND);
    }
    party.rooms.drain(..2);
    party.enter("ann");
    party.run(2 * SECOND);
    assert_eq!([0, 1].map(|index| party[index].own_seats()[0].index()), [2, 1]);
    assert!(
        is_vacant(&party[0], Seat::ALL[0])
            && party[0].current_match().unwrap().bot_in(Seat::ALL[3]).is_some()
    );
    let position =
        |party: &mut Party| party[0].game_mut().unwrap().state().fighter(Seat::ALL[3]).position();
    let before = position(&mut party);
    party.run_until(|party| position(party) != before);
    party.finish(1800);
}

#[test]
fn the_gauntlet_has_friends_on_one_team_and_a_latecomer_joins_no_foe() {
    let mut party = Party::new(0).made_by("0").attended().with(2);
    let third = Stage::all().nth(2).unwrap();
    party[0].terms_mut().stage = Some(third);
    party.shorten_matches(0);
    party.ready(0..2);
    party.run(SECOND);
    party.enter("late");
    party.run(SECOND);
    assert_eq!(
        (party[2].status(), party[2].current_match().unwrap().stage()),
        (RoomStatus::Watching, Some(third))
    );
    let setup = party[2].game_mut().unwrap().simulation().setup().clone();
    assert_eq!(
        Seat::ALL.map(|it| setup.team(it)),
        [FRIENDS, FRIENDS, FOES, FOES].map(Team::chosen)
    );
    assert_eq!(setup.rules().arena_name, third.bout(2).arena);

    let next = match party.play_out().first().map(String::as_str) {
        Some("0") => 4,
        Some(_) => 1,
        None => 3,
    };
    assert!(party.rooms.iter().all(|room| room.terms().stage.unwrap().number() == next));
}
