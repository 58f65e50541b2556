//! Tells apart builds that would play the same inputs differently, or store the state differently.

use std::sync::LazyLock;

use coyote_core::{Checksum, State};
use xxhash_rust::xxh3::xxh3_64;

/// Identifies this build's rules. It is the hash of every golden in `tests/goldens`, and a test
/// gives the new value whenever one of those changes.
pub const FINGERPRINT: Checksum = Checksum(0xe34e_12cd_6caf_55dc);

/// Identifies the layout of [`State`]. Builds that differ in it cannot compare states or their
/// checksums, even if they play alike.
pub fn state_fingerprint() -> Checksum {
    static LAYOUT: LazyLock<Checksum> = LazyLock::new(hash_layout);
    *LAYOUT
}

fn hash_layout() -> Checksum {
    // `Debug` prints every field at every depth. With bytes that depend on their offset, the text
    // changes whenever a field is added, moved or resized.
    let bytes: Vec<u8> =
        (0..size_of::<State>() as u32).map(|offset| xxh3_64(&offset.to_le_bytes()) as u8).collect();
    let state: State = bytemuck::pod_read_unaligned(&bytes);
    Checksum(xxh3_64(format!("{state:?}").as_bytes()))
}
