//! Tells apart builds that would not play the same match from the same inputs.
//!
//! Invariant: a fingerprint hashes what a replay would show of scripts that never change. So it
//! depends on neither the stock content, nor the state's layout, nor the number of buttons.

mod features;
mod script;
#[cfg(test)]
mod tests;

use std::sync::{LazyLock, OnceLock};

use coyote_core::{Checksum, MatchSetup, State};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::track;
use features::{FEATURES, Feature};
use script::Script;

/// A checksum of how this build plays, with every feature that it has.
pub fn fingerprint() -> Checksum {
    combined(|_| true, played)
}

/// A checksum of how this build plays `setup`. Builds that differ only in features that it does not
/// use agree on it.
pub fn fingerprint_for(setup: &MatchSetup) -> Checksum {
    combined(|(_, is_used)| is_used(setup.rules()), played)
}

/// A checksum of how this build keeps its state. Builds that differ in it cannot compare states or
/// their checksums, even if they play alike.
pub fn state_fingerprint() -> Checksum {
    static RAW: LazyLock<u64> = LazyLock::new(|| {
        let mut sum = size_of::<State>() as u64;
        Script::of(None).play(|state, _| sum = sum.rotate_left(1) ^ state.checksum().0);
        sum
    });
    Checksum(*RAW)
}

/// The base script's checksum, and then that of each feature that counts. `of` gets its place in
/// the list.
fn combined(counts: impl Fn(&Feature) -> bool, of: impl Fn(Option<usize>) -> u64) -> Checksum {
    let features = (0..FEATURES.len()).filter(|place| counts(&FEATURES[*place])).map(Some);
    Checksum(xxh3_64(&Vec::from_iter(
        [None].into_iter().chain(features).flat_map(|place| of(place).to_le_bytes()),
    )))
}

fn played(place: Option<usize>) -> u64 {
    static SUMS: [OnceLock<u64>; FEATURES.len() + 1] = [const { OnceLock::new() }; _];
    *SUMS[place.unwrap_or(FEATURES.len())].get_or_init(|| {
        let (script, mut sum) = (Script::of(place.map(|place| FEATURES[place].0)), 0);
        script.play(|state, events| {
            let rows = postcard::to_stdvec(&track::write(&script.simulation.view(state)))
                .expect("rows have their lengths");
            let events = serde_json::to_vec(events).expect("an event has only text for keys");
            sum = xxh3_64_with_seed(&[rows, events].concat(), sum);
        });
        sum
    })
}
