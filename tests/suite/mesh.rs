//! Leavers, returners and desyncs, among real peers over a simulated link.
//!
//! A netsim compares every machine's every final frame with a straight run, and counts any
//! difference as a desync.

use std::time::Duration;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::{Seat, State};
use coyote_lab::{Absence, Bots, Lineup, LinkFaults, NetSummary, Netsim, Soak};
use coyote_rollback::Desync;
use coyote_tests::{coyote, figure};
use serde_json::json;

use crate::properties::seeds;

fn simulate(players: usize, seed: u64, netsim: &Netsim) -> NetSummary {
    let simulation = Lineup::new(players, seed).simulation(&Content::stock()).unwrap();
    let mut bots = Bots::new(&simulation, Level::Hard, seed);
    let result = netsim.run(&simulation, |seat, state| bots.input(seat, state), |_| {});
    result.unwrap_or_else(|error| panic!("seed {seed}: {error}: {netsim:?}"))
}

fn over_a_bad_link(soak: Soak) -> Netsim {
    let mut faults = LinkFaults::default();
    (faults.round_trip, faults.jitter, faults.loss) =
        (Duration::from_millis(250), Duration::from_millis(40), 0.15);
    Netsim::new(soak, faults)
}

#[test]
fn four_peers_on_a_bad_link_stall_under_one_percent() {
    for seed in 0..3 {
        let line = coyote(
            format!("netsim --json --players 4 --frames 2400 --rtt 250 --jitter 40 --loss 15 --seed {seed}").split(' '),
        )
        .json();
        assert!(
            line["desyncs"] == 0
                && line["frames"] == 2400
                && figure(&line, "stalled_percent") < 1.0,
            "{line}"
        );
    }
}

#[test]
fn every_seat_can_leave_and_rejoin() {
    for (players, seat) in [(2, 0), (2, 1), (4, 0), (4, 1), (4, 2), (4, 3)] {
        let finished = coyote(
            format!("netsim --json --players {players} --frames 1200 --leave {seat}@300 --rejoin {seat}@600")
                .split(' '),
        );
        let line = finished.json();
        assert_eq!(
            json!([finished.status, line["frames"], line["desyncs"], line["rejoins"]]),
            json!([0, 1200, 0, 1]),
            "seat {seat}"
        );
    }
}

#[test]
fn a_return_that_is_too_late_is_reported_as_that() {
    for (rejoin, late) in [(399, json!([1])), (394, json!([1])), (370, json!([]))] {
        let finished = coyote(
            format!("netsim --json --frames 400 --leave 1@100 --rejoin 1@{rejoin}").split(' '),
        );
        let line = finished.json();
        assert_eq!(
            json!([finished.status, line["frames"], line["late_returns"]]),
            json!([0, 400, late]),
            "{rejoin}"
        );
        assert_eq!(finished.stderr.contains("Seat 1 returned too late"), late != json!([]));
    }
}

#[test]
fn loss_applies_from_the_first_packet_and_a_handshake_gets_through_most_of_it() {
    let run =
        |loss| coyote(format!("netsim --json --players 4 --frames 10 --loss {loss}").split(' '));
    run(100).assert_fails(1, &["stopped making progress at frame 0"]);
    assert_eq!(run(60).json()["frames"], 10);
}

#[test]
fn players_leave_and_rejoin_at_random_frames_and_everyone_equals_a_straight_run() {
    let (mut longest_pause, mut stalls) = (0, Vec::new());
    for (seed, mut rng) in seeds(8) {
        let mut seats = Seat::ALL;
        rng.shuffle(&mut seats);
        let (mut leaves, mut rejoins) = (Vec::new(), Vec::new());
        for seat in &seats[..rng.usize(1..=3)] {
            // Frame 0, and two at once, are the hardest.
            let leave =
                [0, leaves.last().map_or(1, |(_, frame)| *frame), rng.u32(..1400), rng.u32(..1400)]
                    [rng.usize(..4)];
            leaves.push((*seat, leave));
            rejoins.extend((rng.u8(..4) > 0).then(|| (*seat, leave + rng.u32(1..400))));
        }
        let mut netsim = over_a_bad_link(Soak::of(2400));
        netsim.absences = Absence::pair(&leaves, &rejoins).unwrap();
        let result = simulate(4, seed, &netsim);
        let figures = (result.summary.frames, &result.summary.desync, result.rejoins as usize);
        assert_eq!(figures, (2400, &None, rejoins.len()), "seed {seed}: {netsim:?}");
        assert!(result.summary.hits > 0 && result.summary.rollbacks > 0);
        longest_pause = longest_pause.max(result.longest_pause_ticks);
        stalls.push(result.stalled_percent);
    }
    stalls.sort_by(f64::total_cmp);
    println!(
        "longest pause: {longest_pause} ticks; stalled: median {}%, most {:?}%",
        stalls[stalls.len() / 2],
        stalls.last()
    );
}

#[test]
fn the_others_play_on_within_three_seconds_of_noticing_a_leaver() {
    for (seed, seat) in (0..).zip(Seat::ALL) {
        let mut netsim = over_a_bad_link(Soak::of(900));
        netsim.absences = Absence::pair(&[(seat, 300)], &[]).unwrap();
        let pause = simulate(4, seed, &netsim).longest_pause_ticks;
        assert!((1..=180).contains(&pause), "{pause} simulated ticks");
    }
}

#[test]
fn a_desync_in_any_field_is_pinned_by_the_peers_and_play_resumes() {
    for field in State::fields() {
        let (mut soak, simulation) =
            (Soak::of(300), Lineup::new(4, 1).simulation(&Content::stock()).unwrap());
        (soak.plant_desync, soak.planted_field) = (Some(250), Some(field.clone()));
        let (mut bots, mut reports) = (Bots::new(&simulation, Level::Hard, 1), Vec::new());
        let watch = |sighting: coyote_lab::NetsimEvent| {
            if let coyote_lab::NetsimEvent::Desync(report) = sighting {
                reports.push(report.desync.clone());
            }
        };
        let result = Netsim::new(soak, LinkFaults::default())
            .run(&simulation, |seat, state| bots.input(seat, state), watch)
            .unwrap();
        assert_eq!(
            (reports, result.summary.frames, result.summary.desyncs),
            (vec![Desync::new(250, &field)], 300, 1)
        );
    }
}
