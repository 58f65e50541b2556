//! Networks that are slow, lose things, block pairs and lose their server.

use std::time::Duration;

use coyote_socket::memory::Health;

use super::Party;
use crate::Route;

#[test]
fn ten_rematches_under_loss_never_desync() {
    let mut party = Party::of(3);
    party.network.edit_faults(|faults| faults.loss = 0.1);
    // Without delay, whoever is ahead has to predict. Whoever is behind may never roll back.
    for room in &mut party.rooms {
        room.set_delay(Some(0));
    }
    for number in 0..11 {
        party.start(300);
        let outcomes = party.finish(300);
        assert!(
            outcomes
                .iter()
                .all(|outcome| outcome.leavers == 0 && outcome.links == [Route::Direct; 2])
        );
        assert!(outcomes.iter().any(|outcome| outcome.summary.rollbacks > 0), "match {number}");
    }
}

#[test]
fn a_player_sends_under_8_kb_a_second_to_each_peer_at_100_ms_of_ping() {
    let mut party = Party::of(4);
    let trip = Duration::from_millis(50);
    party.network.edit_faults(|faults| faults.delay = trip..=trip);
    party.run(Duration::from_secs(10));
    party.start(1200);
    for outcome in party.finish(1200) {
        println!("{} bytes a second", outcome.sent_bytes_per_second);
        assert!((1000..8000).contains(&outcome.sent_bytes_per_second), "{outcome:?}");
    }
}

/// Three in a match, of whom the pair `blocked` has had no direct path since before it.
fn with_blocked_pair(blocked: [usize; 2]) -> Party {
    let mut party = Party::of(3);
    party.block(blocked[0], blocked[1]);
    party.run(Duration::from_secs(5));
    party.start(600);
    party
}

#[test]
fn only_the_pair_with_no_path_is_relayed() {
    let links: Vec<_> =
        with_blocked_pair([0, 2]).finish(600).into_iter().map(|outcome| outcome.links).collect();
    let (direct, relay) = (Route::Direct, Route::Relay);
    assert_eq!(links, [[direct, relay], [direct, direct], [relay, direct]]);
}

#[test]
fn when_the_server_goes_a_relayed_pair_is_forwarded_and_nobody_is_dropped() {
    let mut party = with_blocked_pair([0, 2]);
    party.set_signalling(Health::Down);
    let outcomes = party.finish(600);
    assert!(outcomes.iter().all(|outcome| outcome.leavers == 0));
    assert_eq!(outcomes[0].links, [Route::Direct, Route::Forwarded]);
}
