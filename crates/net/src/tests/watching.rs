//! Spectators who come, stop and fall behind.

use std::time::Duration;

use coyote_core::Input;

use super::Party;

/// Two players in a match of `frames`, and a spectator.
fn watched_match(frames: u32) -> Party {
    let mut party = Party::of(3);
    party[2].profile_mut().spectates = true;
    party.start(frames);
    party
}

#[test]
fn a_spectator_follows_one_pair_of_players_after_another() {
    let mut party = Party::new(0);
    party.enter("spectator").profile_mut().spectates = true;
    for _ in 0..2 {
        for key in ["first", "second"] {
            party.enter(key);
        }
        party.start(120);
        party.finish(120);
        party.rooms.truncate(1);
        party.run_until(|party| party[0].members().len() == 1);
    }
}

#[test]
fn a_spectator_who_stops_watching_is_sent_no_more() {
    let mut party = watched_match(9000);
    let fan = party.peer(2);
    let sent = |party: &Party| -> u64 {
        party.rooms[..2]
            .iter()
            .map(|room| room.socket().unwrap().peer(fan).unwrap().sent_bytes)
            .sum()
    };
    let [watching, idle] = [true, false].map(|is_watching| {
        party[2].set_watching(is_watching);
        party.run(Duration::from_secs(1));
        let before = sent(&party);
        party.run(Duration::from_secs(2));
        sent(&party) - before
    });
    assert!(idle < watching * 2 / 3, "only pings are left: {idle} bytes against {watching}");
    party[2].set_watching(true);
    party.run_until(|party| party.frames(2) > 500);
    assert!(party.rooms.iter_mut().all(|room| room.take_news().is_empty()));
}

#[test]
fn a_spectator_counts_a_player_who_leaves_before_the_end_and_none_who_leave_after_it() {
    for (leaves_early, leavers) in [(false, 0), (true, 1)] {
        let mut party = watched_match(300);
        party.rooms.drain(..usize::from(leaves_early));
        party.run(Duration::from_secs(3));
        // Its time passes slowly, so that the players have gone before it sees the end.
        let mut spectator = party.rooms.pop().unwrap();
        party.run_until(|party| {
            spectator.update(Duration::from_millis(1), |_, _, _| Input::default());
            party.rooms.iter().all(|room| room.outcome.is_some() && room.is_flushed())
        });
        assert!(spectator.outcome.is_none());
        party.rooms = vec![spectator];
        assert_eq!(party.finish(300)[0].leavers, leavers);
    }
}
