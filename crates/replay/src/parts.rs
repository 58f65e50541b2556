//! What each kind of chunk holds. Fields may be added, and none may change its meaning.

use coyote_core::Checksum;
use serde::{Deserialize, Serialize};

use crate::track::{self, Rows};

/// The first chunk, stored as JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header<Setup> {
    pub version: String,
    /// The [`FINGERPRINT`](crate::FINGERPRINT) of the recording build.
    pub fingerprint: Checksum,
    /// The layout of the state in the recording build. Without this, no checksum in the file can
    /// be compared.
    #[serde(default)]
    pub state_fingerprint: Option<Checksum>,
    pub players: Vec<String>,
    pub setup: Setup,
}

/// Up to a second of frames, stored with postcard, which ignores any fields that a later build
/// appends.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Block {
    pub first_frame: u32,
    /// Three bytes for each of four seats: the stick's x and z, and the buttons.
    pub inputs: Vec<[u8; 12]>,
    /// The checksum of the state after the last frame.
    pub checksum: u64,
    /// Each frame's rows, as differences from the frame before. The first frame's are stored
    /// whole.
    pub track: Vec<Rows>,
    /// Each event's frame within the block, and its JSON as `coyote run` prints it.
    pub events: Vec<(u8, String)>,
}

impl Block {
    /// Each frame's rows, whole.
    pub fn frames(&self) -> impl Iterator<Item = Rows> {
        self.track.iter().scan(Rows::new(), |before, differences| {
            *before = track::combine(differences.clone(), before, i32::wrapping_add);
            Some(before.clone())
        })
    }
}

/// A desync after the replay's last frame, stored as JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredDesync {
    pub frame: u32,
    pub field: String,
    /// The bytes of the recording machine's state, and of another's.
    pub states: [Vec<u8>; 2],
}
