//! What the server and its clients say to each other over a room's websocket.
//!
//! Each binary message is one [`Request`] or [`Event`] in postcard. A text message comes only from
//! the server, and only last: it says, in words for a player, why the connection is ending. That
//! and the start of [`Request::Join`] never change, so any two versions can tell that they differ.
//!
//! This module is for `coyote-server`. Apart from [`Ice`], it is no stable interface.

mod ice;
mod signal;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use ice::{Ice, IceError};
pub use signal::{Handshake, Signal};

use crate::{Identity, PeerId, PublicKey};

/// Changes whenever a server and a client would misunderstand each other.
pub const VERSION: u32 = 3;
/// The most bytes in one websocket message.
pub const LARGEST_MESSAGE: usize = 32 * 1024;
/// The most peers in one room: eight who play, and eight who watch or wait.
pub const MAX_PEERS: usize = 16;
/// The most characters in a room's name.
pub const LONGEST_ROOM_NAME: usize = 32;

/// Whether `name` is 1 to [`LONGEST_ROOM_NAME`] letters, digits or dashes.
pub fn is_room_name(name: &str) -> bool {
    (1..=LONGEST_ROOM_NAME).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Random bytes that a client makes for one stay, and shows the server to be known again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 32]);

impl Secret {
    /// Who a client with this secret and `key` is. Other peers cannot work the secret out from it.
    pub fn identity(&self, key: PublicKey) -> Identity {
        Identity { key, salt: Sha256::digest(self.0).into() }
    }
}

/// From a client to the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Always the first: the client's [`VERSION`], its secret and its key.
    Join(u32, Secret, PublicKey),
    /// Asks for a [`Pong`](Event::Pong), and shows that the client is alive.
    Ping,
    /// For a peer's WebRTC.
    Signal(PeerId, Handshake),
    /// Bytes for peers, at most one entry for each.
    Relay(Vec<(PeerId, Vec<u8>)>),
}

/// From the server to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Always the first: the client's id, and the ICE servers to use.
    Welcome(PeerId, Ice),
    /// This peer is in the room, or has connected again.
    Present(Identity),
    /// This peer's websocket has closed.
    Left(PeerId),
    /// Answers a [`Ping`](Request::Ping).
    Pong,
    /// From a peer's WebRTC.
    Signal(PeerId, Handshake),
    /// Bytes from a peer.
    Relay(PeerId, Vec<u8>),
    /// The ICE servers again, before their login expires.
    Ice(Ice),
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
