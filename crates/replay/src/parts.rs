//! What each kind of chunk holds. Fields may be added, and none may change its meaning.

use coyote_core::Checksum;
use serde::{Deserialize, Serialize};

use crate::track::{self, Records};

/// JSON. It is always the first chunk.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header<Setup> {
    pub version: String,
    /// How its build played this setup.
    pub fingerprint: Checksum,
    /// How its build kept the state. Without this, no checksum in the file can be compared.
    #[serde(default)]
    pub state_fingerprint: Option<Checksum>,
    pub players: Vec<String>,
    pub setup: Setup,
}

/// postcard, which ignores whatever follows the fields that it knows.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Block {
    pub first_frame: u32,
    /// Three bytes for each of four seats: the stick's x and z, and the buttons.
    pub inputs: Vec<[u8; 12]>,
    /// Of the state after the last frame.
    pub checksum: u64,
    /// Each frame's, as differences from the frame before. The first stands alone.
    pub track: Vec<Records>,
    /// Each event's frame within the block, and its JSON as `coyote run` prints it.
    pub events: Vec<(u8, String)>,
}

impl Block {
    /// Each frame's rows, whole.
    pub fn frames(&self) -> impl Iterator<Item = Records> {
        self.track.iter().scan(Records::new(), |before, differences| {
            *before = track::offset(differences.clone(), before, 1);
            Some(before.clone())
        })
    }
}

/// JSON. The match went out of step after the replay's last frame.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dispute {
    pub frame: u32,
    pub field: String,
    /// The bytes of the recording machine's state, and of another's.
    pub states: [Vec<u8>; 2],
}
