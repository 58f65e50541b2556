//! What must hold for any arena, input or content. Every run uses the same seeds.
//!
//! `COYOTE_SEEDS=10` makes each try ten times as many.

mod content;
mod fairness;
mod gates;
mod geometry;
mod mixed;
mod parsers;
mod solids;

use coyote_core::Button;
use coyote_tests::Dojo;
use fastrand::Rng;
use proptest::test_runner::{Config, RngSeed};

const KINDS: [&str; 5] = ["duelist", "warden", "ranger", "grappler", "tumbler"];

pub fn scaled(cases: u32) -> u32 {
    cases
        * std::env::var("COYOTE_SEEDS")
            .map_or(1, |times| times.parse().expect("COYOTE_SEEDS is a whole number"))
}

fn config(cases: u32) -> Config {
    Config {
        cases: scaled(cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn seeds(cases: u32) -> impl Iterator<Item = (u64, Rng)> {
    (0..scaled(cases).into()).map(|seed| (seed, Rng::with_seed(seed)))
}

/// `honest` cut short, overwritten, lengthened, made to claim a huge length, or replaced by noise.
pub fn mangled(rng: &mut Rng, honest: &[u8]) -> Vec<u8> {
    let (mut bytes, at) = (honest.to_vec(), rng.usize(..honest.len()));
    match rng.u8(..8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        2 => bytes.resize(at + 40_000, rng.u8(..)),
        3 => rng.fill(&mut bytes[at..]),
        4 => bytes.insert(at, rng.u8(..)),
        _ => bytes[at] = rng.u8(..),
    }
    bytes
}

/// Runs `parse`, and checks that it never holds more than `megabytes`.
#[track_caller]
pub fn within(megabytes: u64, parse: impl FnOnce()) {
    let held = allocation_counter::measure(parse).bytes_max;
    assert!(held < megabytes << 20, "{held} bytes");
}

/// A number with three decimals, as a designer might write it.
fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + rng.f64() * (high - low)) * 1000.0).round() / 1000.0
}

/// A stretch of one player's input.
#[derive(Clone, Copy)]
struct Gesture {
    from: u32,
    to: u32,
    stick: [f64; 2],
    button: Option<Button>,
}

fn gestures(rng: &mut Rng, frames: u32, buttons: &[Button]) -> Vec<Gesture> {
    let gesture = |from| Gesture {
        from,
        to: from + rng.u32(4..12),
        stick: [between(rng, -1.0, 1.0), between(rng, -1.0, 1.0)],
        button: rng.choice(buttons).copied().filter(|_| rng.bool()),
    };
    (0..frames).step_by(12).map(gesture).collect()
}

fn perform(dojo: Dojo, seat: usize, gestures: &[Gesture]) -> Dojo {
    gestures.iter().fold(dojo, |dojo, &Gesture { from, to, stick, button }| {
        button.into_iter().fold(dojo.steer(seat, from..=to, stick), |dojo, button| {
            dojo.hold(seat, from..=to, button)
        })
    })
}
