//! Rooms behind relays that limit, refuse, replay and mind the time.

use std::time::Duration;

use fastrand::Rng;

use super::{Room, STEP};
use crate::memory::{Health, RelayRules};
use crate::{Diagnosis, Error, Ice, Internet, Link, MemoryNetwork, RelayFault, Route, Verdict};

const HOUR: i64 = 3600;
const BAN: &str = "banned: too many rate-limit violations";

fn with_relays(count: usize) -> Internet {
    let relays: Vec<_> = (0..count).map(|number| format!("ws://relay{number}")).collect();
    Internet::default().with_relays(&relays).unwrap().with_ice(&["none".to_owned()]).unwrap()
}

impl Room {
    /// An empty room, at 60 to 100 ms of ping.
    fn behind(relays: usize, seed: u64, rules: RelayRules) -> Self {
        let (network, link) =
            (MemoryNetwork::new(seed), Link::on_internet(with_relays(relays), [0; 16]));
        network.edit_faults(|faults| {
            faults.delay = Duration::from_millis(30)..=Duration::from_millis(50);
            faults.relay_rules = rules;
        });
        Self { network, link, sockets: Vec::new() }
    }

    /// Has `count` come, at random within moments or within seconds of each other.
    fn gather(&mut self, count: usize, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let longest_gap = [0.0, 0.5, 3.0, 8.0][seed as usize % 4];
        for _ in 0..count {
            self.run(rng.f64() * longest_gap);
            self.arrive();
        }
    }

    /// The seconds until every pair has a direct path, or 100.
    fn seconds_to_connect(&mut self) -> f64 {
        let ids: Vec<_> = self.sockets.iter().map(crate::Socket::id).collect();
        let is_whole = |room: &Self| {
            let pairs = || (0..ids.len()).flat_map(|one| (0..ids.len()).map(move |it| (one, it)));
            pairs()
                .all(|(one, other)| one == other || room.route(one, other) == Some(Route::Direct))
        };
        let mut seconds = 0.0;
        while !is_whole(self) && seconds < 100.0 {
            self.run(0.112);
            seconds += 0.112;
        }
        seconds
    }

    fn refuse(&self, relay: usize, words: &str) {
        let refusal = (format!("relay{relay}"), words.to_owned());
        self.network.edit_faults(|faults| faults.refusals.extend([refusal]));
    }

    fn problem(&self, index: usize) -> String {
        self.sockets[index].problem().map(|problem| problem.to_string()).unwrap_or_default()
    }

    fn diagnose(&self) -> Diagnosis {
        let mut doctor = self.network.doctor(self.link.internet().unwrap(), &Ice::default());
        (0..700).find_map(|_| doctor.update(STEP)).expect("it ends within 11 seconds")
    }
}

fn seeds() -> u64 {
    40 * std::env::var("COYOTE_SEEDS").map_or(1, |times| times.parse().expect("a whole number"))
}

fn eight_a_minute(share_an_address: bool) -> RelayRules {
    RelayRules { events_a_minute: Some(8), share_an_address, replay: true, ..RelayRules::default() }
}

#[test]
fn a_full_room_gathers_on_six_events_a_minute_from_each_peer() {
    for seed in 0..seeds() {
        let mut room = Room::behind(1, seed, eight_a_minute(false));
        room.gather(8, seed);
        let seconds = room.seconds_to_connect();
        room.run(20.0);
        let events = room.network.most_events_a_minute();
        assert!(seconds < 10.0 && events <= 6, "seed {seed}: {seconds} s, {events} events");
    }
}

#[test]
fn four_meet_and_a_killed_one_returns_at_eight_events_a_minute_from_each_address() {
    for seed in 0..seeds() {
        for (relays, share_an_address) in [(1, false), (3, true)] {
            let mut room = Room::behind(relays, seed, eight_a_minute(share_an_address));
            room.gather(4, seed);
            let to_meet = room.seconds_to_connect();
            room.run(3.0);
            room.network.crash(room.id(seed as usize / 4 % 4));
            room.sockets.remove(seed as usize / 4 % 4);
            room.run(2.0);
            room.arrive();
            let to_return = room.seconds_to_connect();
            assert!(
                to_meet.max(to_return) < 9.0,
                "seed {seed}, {relays}: {to_meet}, {to_return} s"
            );
        }
    }
}

#[test]
fn two_who_come_together_are_expecting_the_room_until_they_are_in_it_and_get_no_warning() {
    for seed in 0..seeds() {
        let mut room = Room::behind(1, seed, eight_a_minute(false));
        room.gather(4, seed);
        room.seconds_to_connect();
        room.arrive();
        room.arrive();
        for _ in 0..150 {
            room.run(0.112);
            let is_content_as_a_pair =
                |it: &crate::Socket| it.peers().count() == 1 && !it.is_expecting();
            assert!(!room.sockets[4..].iter().any(is_content_as_a_pair), "seed {seed}");
            assert!(room.sockets.iter().all(|it| it.problem() != Some(Error::NoPath)));
        }
        assert_eq!(room.seconds_to_connect(), 0.0, "seed {seed}");
    }
}

#[test]
fn a_relay_that_bans_or_wants_proof_of_work_is_left_alone_and_another_does() {
    for words in [BAN, "pow: 28 bits needed"] {
        let mut room = Room::behind(2, 0, RelayRules::default());
        room.refuse(0, words);
        room.gather(2, 0);
        assert!(room.seconds_to_connect() < 4.0 && room.problem(0).is_empty());
        let refused = Some(RelayFault::Refused(words.to_owned()));
        let Diagnosis { can_make_room, relays, .. } = room.diagnose();
        assert_eq!((can_make_room, &relays[0].fault, &relays[1].fault), (true, &refused, &None));

        let mut room = Room::behind(1, 0, RelayRules::default());
        room.refuse(0, words);
        room.arrive();
        room.run(200.0);
        assert_eq!(room.network.most_events_a_minute(), 1);
        assert!(
            matches!(room.sockets[0].problem(), Some(Error::NoRelay(it)) if it.contains(words))
        );
        assert_eq!(room.diagnose().verdict, Verdict::NoRelay);
    }
}

#[test]
fn every_relays_fault_is_named() {
    let mut room = Room::behind(3, 0, RelayRules::default());
    room.refuse(0, BAN);
    room.refuse(2, BAN);
    room.network.edit_faults(|faults| faults.hosts.extend([("relay1".to_owned(), Health::Down)]));
    room.arrive();
    room.run(2.0);
    let causes = format!("relay0, relay2: it refused: {BAN}; relay1: it closed the connection");
    assert_eq!(room.sockets[0].problem(), Some(Error::NoRelay(causes)));
}

#[test]
fn a_passing_error_or_a_rate_limit_is_told_as_slowness_and_waited_out() {
    for (words, seconds) in [("error: the database is away", 6.0), ("rate-limited: too much", 7.0)]
    {
        let mut room = Room::behind(1, 0, RelayRules::default());
        room.refuse(0, words);
        assert_eq!(room.diagnose().verdict, Verdict::RelaysBusy);
        room.gather(2, 0);
        room.run(4.0);
        assert!(room.sockets[0].has_joined() && room.sockets[0].signalling_loss().is_none());
        assert!(room.problem(0).contains("slow") && room.problem(0).contains(words));
        room.network.edit_faults(|faults| faults.refusals.clear());
        assert!(room.seconds_to_connect() < seconds && room.problem(0).is_empty(), "{words}");
    }
}

#[test]
fn stored_events_of_those_who_have_gone_hold_nobody_up() {
    let mut room = Room::behind(1, 0, eight_a_minute(false));
    room.gather(4, 2);
    room.run(10.0);
    room.sockets.clear();
    room.arrive();
    room.run(1.0);
    assert!(!room.sockets[0].is_expecting());
    room.arrive();
    assert!(room.seconds_to_connect() < 4.0);
    room.run(100.0);
    assert!(
        room.take_events().iter().all(|events| events.len() == 1) && room.problem(0).is_empty()
    );
}

#[test]
fn a_clock_that_is_minutes_or_years_wrong_keeps_nobody_out() {
    for error in [-40 * 60, -5 * HOUR, 50 * 60, 14 * HOUR, -9000 * HOUR] {
        let mut room = Room::behind(1, 0, eight_a_minute(false));
        room.network.edit_faults(|faults| faults.clock_error = error);
        let Diagnosis { can_make_room, clock_error_seconds, .. } = room.diagnose();
        assert!(can_make_room && clock_error_seconds.is_some_and(|it| (it - error).abs() < 20));
        room.gather(2, 2);
        assert!(room.seconds_to_connect() < 4.0, "{error}");
    }
    assert_eq!(Room::behind(1, 0, RelayRules::default()).diagnose().clock_error_seconds, None);
}

#[test]
fn a_wrong_clock_keeps_nobody_out_of_a_quiet_relay_and_no_guess_is_reported_as_its_error() {
    let rules = RelayRules { lull: std::time::Duration::from_secs(300), ..RelayRules::default() };
    let mut room = Room::behind(1, 0, rules);
    room.network.edit_faults(|faults| faults.clock_error = 5 * HOUR);
    let Diagnosis { can_make_room, clock_error_seconds, .. } = room.diagnose();
    assert_eq!((can_make_room, clock_error_seconds), (true, None));
    room.gather(2, 2);
    assert!(room.seconds_to_connect() < 4.0);
}

#[test]
fn where_no_relay_can_tell_the_time_the_clock_is_blamed_until_a_friend_comes() {
    let mut room = Room::behind(1, 0, RelayRules { are_empty: true, ..RelayRules::default() });
    room.network.edit_faults(|faults| faults.clock_error = 5 * HOUR);
    assert_eq!(room.diagnose().verdict, Verdict::WrongClock);
    room.arrive();
    room.run(3.0);
    assert!(room.problem(0).contains("clock seems wrong"), "{}", room.problem(0));
    room.network.edit_faults(|faults| faults.clock_error = 0);
    room.arrive();
    assert!(room.seconds_to_connect() < 4.0);
}

#[test]
fn either_of_two_with_no_path_can_add_a_turn_server_and_stay_in_the_room() {
    for adder in [0, 1] {
        let mut room = Room::behind(1, 0, eight_a_minute(false));
        room.gather(2, 0);
        room.network.edit_faults(|faults| faults.block(room.id(0), room.id(1)));
        room.run(25.0);
        assert_eq!(room.sockets[adder].problem(), Some(Error::NoPath));
        room.sockets[adder]
            .set_turn(vec!["turn:ann:word@turn.example".to_owned()].try_into().unwrap());
        assert!(room.seconds_to_connect() < 4.0, "{adder}");
    }
}

#[test]
fn a_host_who_wakes_finds_the_waiting_friend_within_seconds() {
    let mut room = Room::behind(3, 0, eight_a_minute(false));
    room.arrive();
    room.run(5.0);
    let mut host = room.sockets.remove(0);
    room.arrive();
    room.run(100.0);
    host.update(Duration::from_secs(100));
    room.sockets.push(host);
    assert!(room.seconds_to_connect() < 4.0);
}
