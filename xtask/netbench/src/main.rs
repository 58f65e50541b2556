//! Runs coyote-session, stock GGRS and fortress-rollback over the same simulated links, and prints
//! their stalls, their traffic and their times to rejoin as Markdown tables.
//!
//! The other two read the wall clock, so every match runs in real time, in a thread of its own.

mod game;
mod library;
mod link;
mod play;
mod rejoin;
mod trial;

use std::process::ExitCode;
use std::thread;

use link::{Fault, Link};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const fn link(name: &'static str, ping_ms: f64, jitter_ms: f64, loss: f64) -> Link {
    Link { name, ping_ms, jitter_ms, loss, bursts: 0.0, fault: Fault::None }
}

const LINKS: [Link; 6] = [
    link("30 ms", 30.0, 2.0, 0.0),
    link("100 ms, 5% loss", 100.0, 10.0, 0.05),
    link("250 ms, 15% loss", 250.0, 40.0, 0.15),
    Link { bursts: 0.05, ..link("300 ms, bursts", 300.0, 10.0, 0.01) },
    Link { fault: Fault::FastClock, ..link("100 ms, fast clock", 100.0, 10.0, 0.01) },
    Link { fault: Fault::Hiccups, ..link("100 ms, hiccups", 100.0, 10.0, 0.01) },
];
const REJOIN_LINKS: [Link; 2] = [link("100 ms", 100.0, 10.0, 0.0), LINKS[1]];
const PLAYERS: [usize; 2] = [2, 4];
const SEEDS: [u64; 3] = [1, 2, 3];

/// Does `work` on all of `jobs` at once.
fn at_once<J: Sync, T: Send>(jobs: &[J], work: impl Fn(&J) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.iter().map(|job| scope.spawn(|| work(job))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a match panicked")).collect()
    })
}

fn main() -> ExitCode {
    // The other libraries' failures are results, and only ours fail the run.
    match play::report().and_then(|()| rejoin::report()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: coyote-session failed: {error}");
            ExitCode::FAILURE
        }
    }
}
