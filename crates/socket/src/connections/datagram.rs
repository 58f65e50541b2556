//! What travels between two peers, by any path.
//!
//! Invariant: only a datagram's [`Hop`] is open to whoever carries it. All [`Frame`]s are sealed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::PeerId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Datagram {
    pub hop: Hop,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Hop {
    Straight,
    /// The receiver is asked to forward the datagram to this peer.
    For(PeerId),
    /// The sender says that it has forwarded the datagram from this peer.
    From(PeerId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Body {
    /// The first message of a Noise handshake.
    Initiation(Vec<u8>),
    /// The second and last.
    Response(Vec<u8>),
    /// A list of frames, encrypted.
    Sealed { nonce: u64, bytes: Vec<u8> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Frame {
    /// It holds its sender's time.
    Ping(Duration),
    /// It holds a ping's time, plus however long the pong waited to be sent.
    Pong(Duration),
    Chunk(Chunk),
    Ack(Ack),
    Packet(Lane, Wait, Vec<u8>),
    /// The sender is leaving the room.
    Goodbye,
}

/// Which call sent a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lane {
    Plain,
    Latest,
    Ggrs,
}

/// How long a packet waited to be sent, in one byte.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Wait(u8);

impl Wait {
    const UNIT: Duration = Duration::from_micros(250);

    pub fn new(time: Duration) -> Self {
        Self(time.div_duration_f32(Self::UNIT) as u8)
    }

    pub fn time(self) -> Duration {
        Self::UNIT * self.0.into()
    }
}

/// A piece of a reliable message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chunk {
    pub number: u32,
    pub ends_message: bool,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ack {
    /// The first chunk that is missing.
    pub next: u32,
    /// One bit for each chunk from that one on, which is set if it has come.
    pub early: u128,
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(128)).expect("nothing sent has unsized parts")
}

impl Frame {
    /// No less than its encoding takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Chunk(Chunk { bytes, .. }) | Self::Packet(.., bytes) => bytes.len() + 10,
            Self::Ping(_) | Self::Pong(_) | Self::Ack(_) | Self::Goodbye => 32,
        }
    }
}
