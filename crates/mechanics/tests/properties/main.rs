//! Seeded properties, through the public API alone. `COYOTE_SEEDS=10` tries ten times as many.

mod gates;
mod maths;
mod walking;

use fastrand::Rng;

fn cases(count: u64) -> impl Iterator<Item = Rng> {
    (0..count * std::env::var("COYOTE_SEEDS").map_or(1, |times| times.parse().unwrap()))
        .map(Rng::with_seed)
}
