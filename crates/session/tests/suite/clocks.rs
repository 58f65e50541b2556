//! Two machines whose displays and clocks differ keep the same time.

use std::time::Duration;

use coyote_session::socket::{Link, MemoryNetwork, Options};
use coyote_session::{Config, Session};

use crate::{Sums, press};

const TICK_MS: f64 = 1000.0 / 60.0;
/// The clocks have this long to meet, and are then compared until the end.
const SETTLED: Duration = Duration::from_secs(12);
const END: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug)]
struct Case {
    /// The least and the most that a datagram takes, either way.
    trip_ms: [u64; 2],
    refresh_hz: [u32; 2],
    /// How long after the first display the second one refreshes.
    phase_ms: u64,
    /// How fast the second machine's clock runs.
    speed: f64,
}

/// The most milliseconds by which the two matches' clocks differ, once they have settled.
fn widest_gap(case: Case) -> f64 {
    let network = MemoryNetwork::new(0);
    let [least, most] = case.trip_ms.map(Duration::from_millis);
    network.edit_faults(|faults| faults.delay = least..=most);
    let link: Link = "http://memory/#room".parse().unwrap();
    let mut sessions = ["one", "other"].map(|key| {
        let options = Options { key: key.into(), ..Options::new("sums") };
        Session::<Sums>::new(network.join(&link, &options).unwrap(), Config::default())
    });
    let mut updated_at = [Duration::ZERO; 2];
    let mut due = [Duration::ZERO, Duration::from_millis(case.phase_ms)];
    // How far each match's clock was ahead of the true time, at its latest update.
    let mut leads = [0.0; 2];
    let mut widest = 0.0_f64;
    while due[0] < END {
        let machine = usize::from(due[1] < due[0]);
        let (session, now) = (&mut sessions[machine], due[machine]);
        let elapsed = now - std::mem::replace(&mut updated_at[machine], now);
        due[machine] += Duration::from_secs(1) / case.refresh_hz[machine];
        session.receive(elapsed);
        session.advance(elapsed.mul_f64([1.0, case.speed][machine]), press);
        if let Some(rollback) = session.mesh().map(|mesh| mesh.rollback()) {
            let frames = f64::from(rollback.frames()) + f64::from(rollback.tick_fraction());
            leads[machine] = frames * TICK_MS - now.as_secs_f64() * 1000.0;
        } else if machine == 0 && session.everyone().len() == 2 {
            session.start(Sums::default(), session.everyone()).unwrap();
        }
        if now > SETTLED {
            widest = widest.max((leads[0] - leads[1]).abs());
        }
    }
    let frames = sessions.map(|session| session.mesh().unwrap().rollback().frames());
    assert!(frames.iter().all(|frames| *frames > 27 * 60), "they played {frames:?} in {case:?}");
    widest
}

#[test]
fn on_a_symmetric_link_two_clocks_stay_within_4_ms_even_if_one_runs_fast() {
    let mut widest = [0.0_f64; 2];
    for trip_ms in [[2, 2], [15, 17], [48, 52], [100, 100]] {
        for refresh_hz in [[60, 60], [60, 144], [30, 60]] {
            for (phase_ms, (column, speed)) in
                [1, 6, 12].into_iter().flat_map(|ms| [(ms, (0, 1.0)), (ms, (1, 1.005))])
            {
                let case = Case { trip_ms, refresh_hz, phase_ms, speed };
                let gap = widest_gap(case);
                assert!(gap <= 4.0, "{gap} ms in {case:?}");
                widest[column] = widest[column].max(gap);
            }
        }
    }
    let [even, fast] = widest;
    println!("Two clocks stay within {even:.1} ms, and within {fast:.1} ms if one runs 0.5% fast.");
}
