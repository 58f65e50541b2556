//! The simulator's hunt, and the schedules that must never fail again.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use coyote_session::simulator::FaultKind::*;
use coyote_session::simulator::{Report, Schedule, Simulator};

use crate::{Sums, press};

const SIMULATOR: Simulator<Sums> = Simulator { setup: Sums::default, input: press };
const SECOND: Duration = Duration::from_secs(1);

#[track_caller]
fn run(schedule: &Schedule) -> Report {
    SIMULATOR.run(schedule).unwrap_or_else(|violation| panic!("{schedule:?} fails {violation}"))
}

/// The same schedule on a server and on the internet, with the peers' ids in several orders.
fn everywhere(schedule: Schedule) -> impl Iterator<Item = Report> {
    (0..4).map(move |seed| run(&Schedule { seed, has_server: seed % 2 == 0, ..schedule.clone() }))
}

#[test]
fn a_calm_room_of_eight_and_a_spectator_never_stalls() {
    let report = run(&Schedule { spectators: 1, ..Schedule::calm(8) });
    assert_eq!((report.leavers, report.longest_stalls), (0, [Duration::ZERO; 16]));
}

#[test]
fn two_who_are_paused_in_turn_both_keep_the_match() {
    let schedule = Schedule::calm(2).with(2000, 5000, Pause(0)).with(9000, 10_000, Pause(1));
    for report in everywhere(schedule) {
        assert_eq!((report.leavers, report.yields), (2, 0));
    }
}

#[test]
fn two_keep_the_match_when_the_signalling_dies_and_one_loses_the_network() {
    let schedule =
        Schedule::calm(2).with(2000, 13_000, SignallingDown).with(4000, 10_000, Unplug(1));
    assert!(everywhere(schedule).all(|report| report.yields == 1));
}

#[test]
fn a_room_that_is_split_in_halves_heals_with_its_spectator() {
    for side in [0b00011, 0b10011] {
        let schedule =
            Schedule { spectators: 1, ..Schedule::calm(4) }.with(2000, 14_000, Split(side));
        for report in everywhere(schedule) {
            assert!(report.leavers >= 2 && report.yields >= 2, "{side:b}: {report:?}");
        }
    }
}

#[test]
fn three_who_are_relayed_wait_for_their_server_and_nobody_leaves() {
    for fault in [SignallingHung, SignallingDown] {
        let report =
            run(&Schedule { relayed: 0b111, ..Schedule::calm(3) }.with(2000, 15_000, fault));
        assert_eq!((report.leavers, report.yields), (0, 0), "{fault:?}");
    }
}

#[test]
fn no_fault_of_one_peer_freezes_the_others_for_five_seconds_or_costs_them_their_fork() {
    for (players, culprit) in [(2, 0), (3, 1), (4, 0), (4, 3)] {
        for fault in [Pause, Unplug, Deaf, Mute, Crash, Quit].map(|kind| kind(culprit)) {
            let schedule = Schedule { frames_per_second: 20, ping: 150, ..Schedule::calm(players) };
            for mut report in everywhere(schedule.with(2000, 12_000, fault)) {
                report.longest_stalls[culprit] = Duration::ZERO;
                let longest = report.longest_stalls.into_iter().max().unwrap();
                assert!(longest < 5 * SECOND, "{fault:?} among {players}: {longest:?}");
                assert!(report.leavers == 1 && report.yields <= 1, "{fault:?}: {report:?}");
            }
        }
    }
}

#[test]
fn nobody_waits_for_a_crashed_player_who_has_opened_the_link_again() {
    // In a match's first second, a player who is only silent is waited for for 8 seconds.
    let schedule = Schedule { ping: 20, ..Schedule::calm(3) }.with(600, 300, Crash(1));
    for report in everywhere(schedule) {
        assert!(report.leavers == 1 && report.recovery < 5 * SECOND, "{report:?}");
    }
}

/// A host with three open seats, and friends who open the link at these milliseconds.
fn open_room(arrivals: &[u32]) -> Schedule {
    let room = Schedule { spectators: arrivals.len(), open_seats: 3, ..Schedule::calm(1) };
    (1..).zip(arrivals).fold(room, |room, (machine, at)| room.with(0, *at, Crash(machine)))
}

#[test]
fn friends_drop_into_open_seats_and_hold_nobody_up_for_a_quarter_of_a_second() {
    for ping in [20, 100] {
        for report in everywhere(Schedule { ping, ..open_room(&[2000, 6000, 6000, 9000]) }) {
            let longest = report.longest_stalls.into_iter().max().unwrap();
            assert!(longest < SECOND / 4 && report.leavers == 0, "at {ping} ms: {report:?}");
        }
    }
}

#[test]
fn the_match_outlives_the_machine_that_played_its_open_seats() {
    for fault in [Quit(0), Crash(0), Unplug(0), Pause(0)] {
        for report in everywhere(open_room(&[1000, 20_000]).with(8000, 15_000, fault)) {
            assert!(report.leavers > 0, "{fault:?}: {report:?}");
        }
    }
}

#[test]
fn a_pause_makes_nobody_a_leaver_even_if_its_caller_switches_app_for_most_of_it() {
    let schedule = Schedule::calm(3).with(2000, 18_000, CallsPause(1)).with(3000, 8000, Pause(1));
    for report in everywhere(schedule) {
        assert_eq!((report.leavers, report.yields), (0, 0));
    }
}

#[test]
fn a_schedule_goes_the_same_way_each_time() {
    for schedule in (0..4).map(Schedule::random) {
        assert_eq!(run(&schedule), run(&schedule));
    }
}

#[test]
fn shrinking_keeps_only_what_makes_a_schedule_fail() {
    let hopeless = Schedule { has_server: false, loss: 100, ping: 10, ..Schedule::calm(2) };
    let noisy = Schedule { players: 3, ping: 80, ..hopeless.clone() }.with(0, 500, Pause(1));
    assert_eq!(SIMULATOR.shrink(noisy), hopeless);
}

#[test]
fn schedules_that_once_failed_pass() {
    let found = include_str!("found.jsonl");
    assert!(!found.is_empty());
    for line in found.lines() {
        run(&serde_json::from_str(line).unwrap());
    }
}

#[test]
fn every_random_schedule_ends_in_one_match() {
    let number = |name, default| {
        std::env::var(name).map_or(default, |text| text.parse::<u64>().expect("a whole number"))
    };
    let (count, next) = (100 * number("COYOTE_SEEDS", 1), AtomicU64::new(0));
    let sweep = || {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results = seeds.take_while(|seed| *seed < count).map(|seed| {
            SIMULATOR.run(&Schedule::random(seed)).inspect_err(|_| {
                let shrunk = SIMULATOR.shrink(Schedule::random(seed));
                let violation = SIMULATOR.run(&shrunk).unwrap_err();
                println!("{}\nfails {violation}", serde_json::to_string(&shrunk).unwrap());
            })
        });
        results.collect::<Vec<_>>()
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(sweep)).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let mut reports: Vec<_> = results.into_iter().flatten().collect();
    assert!(!reports.is_empty(), "no schedule passes");
    reports.sort_by_key(|report| report.recovery);
    let [with_leavers, with_yields] = [|it: &&Report| it.leavers > 0, |it: &&Report| it.yields > 0]
        .map(|test| reports.iter().filter(test).count());
    let [median, high, longest] =
        [50, 99, 100].map(|it| reports[(reports.len() - 1) * it / 100].recovery);
    println!(
        "{} of {count} pass, {with_leavers} with a leaver and {with_yields} with a yield; recovery: \
         median {median:.1?}, 99th percentile {high:.1?}, longest {longest:.1?}",
        reports.len()
    );
    assert_eq!(reports.len() as u64, count, "add the schedules that were printed to found.jsonl");
    assert!(with_leavers > reports.len() / 3 && with_yields > reports.len() / 10);
}
