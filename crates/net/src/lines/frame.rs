//! What travels between two peers, by any path.
//!
//! Invariant: a frame, its beats, echoes and chunks never change their shape or their place, since
//! they carry the greeting by which versions tell each other apart.

use std::time::Duration;

use coyote_rollback::Peer;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    pub hop: Hop,
    /// Which of the lines that these two have had it belongs to.
    pub epoch: u32,
    pub parcels: Vec<Parcel>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Hop {
    Straight,
    /// The receiver is asked to forward it to this peer.
    For(Peer),
    /// The sender has forwarded it from this peer.
    From(Peer),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Parcel {
    /// `stay` is how long its sender has been in the room.
    Beat {
        sent_at: Duration,
        stay: Duration,
    },
    Echo {
        sent_at: Duration,
    },
    Chunk(Chunk),
    Receipt(Receipt),
    Packet(Vec<u8>),
}

/// A piece of a message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chunk {
    pub number: u32,
    pub ends_message: bool,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Receipt {
    /// The first chunk that is missing.
    pub next: u32,
    /// One bit for each from that one on, which is set if it has come.
    pub early: u32,
}

impl Frame {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a frame has no unsized parts")
    }
}

impl Parcel {
    /// No less than its encoding takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Chunk(Chunk { bytes, .. }) | Self::Packet(bytes) => bytes.len() + 10,
            Self::Beat { .. } | Self::Echo { .. } | Self::Receipt(_) => 32,
        }
    }
}
