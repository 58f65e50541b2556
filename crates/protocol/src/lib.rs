//! What the server and its clients say to each other over a room's websocket.
//!
//! Each binary message is one [`Request`] or [`Event`] in postcard. A text message comes only from
//! the server, and only last: it says, in words for a player, why the connection is ending. That
//! and the start of [`Request::Join`] never change, so any two versions can tell that they differ.
//!
//! This crate is shared by `coyote-net` and `coyote-server`. Apart from [`Ice`], it is no stable interface.

mod ice;
mod signal;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use ice::{Ice, IceError};
pub use signal::Signal;

/// Changes whenever a server and a client would misunderstand each other.
pub const VERSION: u32 = 1;
/// The most bytes in one websocket message.
pub const LARGEST_MESSAGE: usize = 32 * 1024;
/// The most peers in one room: four who play, and four who watch or wait.
pub const MAX_PEERS: usize = 8;
/// The most characters in a room's name.
pub const LONGEST_ROOM_NAME: usize = 32;

/// Whether `name` is 1 to [`LONGEST_ROOM_NAME`] letters, digits or dashes.
pub fn is_room_name(name: &str) -> bool {
    (1..=LONGEST_ROOM_NAME).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// One connection to a room. Later arrivals have higher numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId(pub u32);

/// What a player shows the server to be known again. Other peers never see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret([u8; 32]);

/// What other peers know a player by. It cannot be had without the [`Secret`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge([u8; 32]);

impl Secret {
    /// The secret of the player with `key` in `room`. It is of no use in any other room.
    pub fn new(key: &str, room: &str) -> Self {
        Self(Sha256::digest(format!("{room}#{key}")).into())
    }

    /// Its badge.
    pub fn badge(&self) -> Badge {
        Badge(Sha256::digest(self.0).into())
    }
}

/// From a client to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Always the first: the client's [`VERSION`], and its secret.
    Join(u32, Secret),
    /// Asks for a [`Pong`](Event::Pong), and shows that the client is alive.
    Ping,
    /// For a peer's WebRTC.
    Signal(PeerId, Signal),
    /// Bytes for peers, at most one entry for each.
    Relay(Vec<(PeerId, Vec<u8>)>),
}

/// From the server to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Always the first: the client's id, and the ICE servers to use.
    Welcome(PeerId, Ice),
    /// This peer is in the room. Of two peers, the earlier makes the WebRTC offer.
    Present(PeerId, Badge),
    /// This peer's websocket has closed.
    Left(PeerId),
    /// Answers a [`Ping`](Request::Ping).
    Pong,
    /// From a peer's WebRTC.
    Signal(PeerId, Signal),
    /// Bytes from a peer.
    Relay(PeerId, Vec<u8>),
}

impl Request {
    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a request has no unsized parts")
    }

    /// The request in `bytes`, if there is one.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// The version in a `Join` of any version.
    pub fn version_in(bytes: &[u8]) -> Option<u32> {
        postcard::from_bytes(bytes.strip_prefix(&[0])?).ok()
    }
}

impl Event {
    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("an event has no unsized parts")
    }

    /// The event in `bytes`, if there is one.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}
