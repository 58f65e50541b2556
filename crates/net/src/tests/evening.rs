//! A whole evening: four join, a match, a leaver, a return, a spectator and a rematch.

use std::time::Duration;

use coyote_core::Seat;

use super::{Party, assert_agreed, is_vacant};
use crate::{RoomStatus, Route};

const PLAYERS: usize = 4;
const REMATCH: u32 = 45;

#[test]
fn four_play_one_leaves_and_returns_a_fifth_watches_and_all_meet_again() {
    let mut party = Party::of(PLAYERS);
    // Without delay, whoever is ahead has to predict.
    for room in &mut party.rooms {
        room.set_delay(Some(0));
    }
    party.start(900);
    party.run_until(|party| party.frames(0) > 200);
    party.rooms.remove(0);
    party.run_until(|party| party.rooms.iter().all(|room| is_vacant(room, Seat::ALL[0])));
    party.enter("0");
    party.run_until(|party| party[3].own_seats() == [Seat::ALL[0]]);
    party.enter("fan").profile_mut().spectates = true;
    let outcomes = party.finish(900);
    let seats: Vec<Vec<_>> = outcomes
        .iter()
        .map(|outcome| outcome.seats.iter().map(|seat| seat.index()).collect())
        .collect();
    assert_eq!(seats, [&[1][..], &[2], &[3], &[0], &[]]);
    let first = &outcomes[0];
    assert_eq!((first.leavers, first.rejoins, &first.links[..]), (1, 1, &[Route::Direct; 3][..]));
    assert!(first.summary.hits > 0 && outcomes.iter().any(|outcome| outcome.summary.rollbacks > 0));

    party.start(300);
    assert_eq!(party[4].player_names(), ["0", "1", "2", "3"], "a quick return keeps its place");
    party.finish(300);
}

/// The same evening, with the arrivals, the network and the leaving all drawn from `seed`. It says
/// whether everyone was back before the match ended, which on a bad network they may not be.
fn random_evening(seed: u64) -> bool {
    let has_server = seed.is_multiple_of(2);
    let mut party = if has_server { Party::new(seed) } else { Party::new(seed).on_internet() };
    let mut rng = party.rng.fork();
    party.step = Duration::from_millis(rng.u64(30..50));
    let fastest = Duration::from_millis(rng.u64(1..40));
    party.network.edit_faults(|faults| {
        faults.delay = fastest..=fastest + Duration::from_millis(rng.u64(..30));
        faults.loss = rng.f64() * 0.2;
    });

    let keys: Vec<_> = (0..PLAYERS).map(|key| key.to_string()).collect();
    for key in &keys {
        party.knock(key, has_server && rng.u8(..6) == 0);
        party.run(Duration::from_millis(rng.u64(..2) * rng.u64(..200)));
    }
    party.settle();
    let keys = party.names(0);
    assert!((0..PLAYERS).all(|index| party.names(index) == keys));

    let frames = 330;
    party.start(frames);
    party.run(Duration::from_millis(rng.u64(..500)));
    let mut seats: Vec<_> = (0..PLAYERS).collect();
    rng.shuffle(&mut seats);
    seats.truncate(rng.usize(1..=2));
    for seat in &seats {
        let index =
            party.rooms.iter().position(|room| room.own_seats() == [Seat::ALL[*seat]]).unwrap();
        if rng.u8(..4) == 0 {
            party.unplug(index);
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

    let stayers = PLAYERS - seats.len();
    party.run_until(|party| party.rooms[..stayers].iter().all(|room| room.outcome.is_some()));
    // Someone may be on their way into the match that has just ended.
    party.run(Duration::from_secs(3));
    party.run_until(|party| party.statuses().iter().all(|status| *status == RoomStatus::Lobby));
    let outcomes: Vec<_> =
        party.rooms.iter_mut().filter_map(|room| room.take_outcome()?.ok()).collect();
    // A seat that is taken back while the match waits for another leaver is never vacant.
    let leavers = outcomes[0].leavers as usize;
    assert!(outcomes.len() >= stayers && (1..=seats.len()).contains(&leavers), "{outcomes:?}");
    assert_agreed(&outcomes, frames);
    let mut held: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.seats.clone()).collect();
    held.sort();
    assert!(held.windows(2).all(|pair| pair[0] != pair[1]), "a seat is held twice in {held:?}");
    let is_whole = held == Seat::ALL && outcomes.len() == PLAYERS + 1;

    party.rooms.retain_mut(|room| !room.profile_mut().spectates);
    party.settle();
    party.start(REMATCH);
    let names = party[0].player_names();
    assert!(party.rooms.iter().all(|room| room.player_names() == names));
    party.finish(REMATCH);
    is_whole
}

#[test]
fn an_evening_ends_in_agreement_whatever_the_order_of_arrival_loss_and_departure() {
    let times: u64 = std::env::var("COYOTE_SEEDS")
        .map_or(1, |times| times.parse().expect("COYOTE_SEEDS is a whole number"));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let play = |seed| (seed, std::panic::catch_unwind(|| random_evening(seed)).ok());
    let sweep =
        move |first: usize| Vec::from_iter((0..500 * times).skip(first).step_by(cores).map(play));
    let sweeps = Vec::from_iter((0..cores).map(|first| std::thread::spawn(move || sweep(first))));
    let evenings: Vec<_> = sweeps.into_iter().flat_map(|sweep| sweep.join().unwrap()).collect();
    let seeds = |result| {
        Vec::from_iter(
            evenings.iter().filter(|evening| evening.1 == result).map(|evening| evening.0),
        )
    };
    assert_eq!(seeds(None), [0; 0], "these seeds failed");
    println!("someone came back too late in {:?}", seeds(Some(false)));
    assert!(seeds(Some(false)).len() < evenings.len() / 20);
}
