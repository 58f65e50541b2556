//! A whole evening: four join, a match, a leaver, a return, a spectator and a rematch.

use std::time::Duration;

use coyote_core::Seat;

use super::Party;
use crate::{RoomStatus, Route};

const PLAYERS: usize = 4;
const REMATCH: u32 = 60;

#[test]
fn four_play_one_leaves_and_returns_a_fifth_watches_and_all_meet_again() {
    let mut party = Party::of(PLAYERS);
    // Without delay, whoever is ahead has to predict.
    party.rooms.iter_mut().for_each(|room| room.set_delay(Some(0)));
    party.start(900);
    party.run_until(|party| party.frames(0) > 200);
    party.rooms.remove(0);
    party.run_until(|party| party.rooms.iter().all(|room| room.is_vacant(Seat::ALL[0])));
    party.enter("0");
    party.run_until(|party| party[3].own_seats() == [Seat::ALL[0]]);
    party.enter("fan").profile_mut().spectates = true;
    let outcomes = party.finish(900);
    let seats: Vec<Vec<_>> =
        outcomes.iter().map(|outcome| outcome.seats.iter().map(|seat| seat.index()).collect()).collect();
    assert_eq!(seats, [&[1][..], &[2], &[3], &[0], &[]]);
    let first = &outcomes[0];
    assert_eq!((first.leavers, first.rejoins, &first.links[..]), (1, 1, &[Route::Direct; 3][..]));
    assert!(first.summary.hits > 0 && outcomes.iter().any(|outcome| outcome.summary.rollbacks > 0));

    party.start(300);
    assert_eq!(party[4].player_names(), ["1", "2", "3", "0"], "the one who left is host no more");
    party.finish(300);
}

/// The same evening, with the arrivals, the network and the leaving all drawn from `seed`.
fn random_evening(seed: u64) {
    let has_server = seed.is_multiple_of(2);
    let mut party = if has_server { Party::new(seed) } else { Party::new(seed).on_internet() };
    let mut rng = party.rng.fork();
    let fastest = rng.u64(1..40);
    let mut network = party.network.lock();
    (network.delay, network.loss) = (fastest..=fastest + rng.u64(..30), rng.f64() * 0.2);
    drop(network);

    let keys: Vec<_> = (0..PLAYERS).map(|key| key.to_string()).collect();
    for key in &keys {
        party.knock(key, has_server && rng.u8(..6) == 0);
        party.run(Duration::from_millis(rng.u64(..2) * rng.u64(..200)));
    }
    party.settle();
    let keys = party.names(0);
    assert!((0..PLAYERS).all(|index| party.names(index) == keys));

    // A pulled cable stops play until it is noticed, so this many frames are enough for either way of leaving.
    let frames = 420;
    party.start(frames);
    party.run(Duration::from_millis(rng.u64(..500)));
    let mut seats: Vec<_> = (0..PLAYERS).collect();
    rng.shuffle(&mut seats);
    seats.truncate(rng.usize(1..=2));
    for seat in &seats {
        let index = party.rooms.iter().position(|room| room.own_seats() == [Seat::ALL[*seat]]).unwrap();
        if rng.u8(..4) == 0 {
            party.network.lock().unplugged.insert(party.peer(index));
        }
        party.rooms.remove(index);
        party.run(Duration::from_millis(rng.u64(..2) * rng.u64(..100)));
    }
    let mut comers: Vec<_> = seats.iter().map(|seat| keys[*seat].as_str()).chain(["fan"]).collect();
    rng.shuffle(&mut comers);
    for key in &comers {
        party.run(Duration::from_millis(rng.u64(..2) * rng.u64(..200)));
        party.knock(key, has_server && rng.u8(..6) == 0).profile_mut().spectates = *key == "fan";
    }

    let outcomes = party.finish(frames);
    let mut held: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.seats.clone()).collect();
    held.sort();
    assert_eq!(held, Seat::ALL);
    assert_eq!([outcomes[0].leavers, outcomes[0].rejoins], [seats.len() as u32; 2]);

    party.start(REMATCH);
    let stayers: Vec<_> = keys.iter().filter(|key| !comers.contains(&key.as_str())).cloned().collect();
    let names = party[0].player_names();
    assert!(names.starts_with(&stayers) && party.rooms.iter().all(|room| room.player_names() == names), "{names:?}");
    party.finish(REMATCH);
    assert!(party.statuses().iter().all(|status| *status == RoomStatus::Lobby));
}

#[test]
fn an_evening_ends_in_agreement_whatever_the_order_of_arrival_loss_and_departure() {
    let times: u64 =
        std::env::var("COYOTE_SEEDS").map_or(1, |times| times.parse().expect("COYOTE_SEEDS is a whole number"));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let fails = |seed: &u64| std::panic::catch_unwind(|| random_evening(*seed)).is_err();
    let sweep = move |first: usize| Vec::from_iter((0..500 * times).skip(first).step_by(cores).filter(fails).take(3));
    let sweeps = Vec::from_iter((0..cores).map(|first| std::thread::spawn(move || sweep(first))));
    let failed: Vec<_> = sweeps.into_iter().flat_map(|sweep| sweep.join().unwrap()).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
