//! What a socket tells its user about its connections.

use std::time::Duration;

use serde::Serialize;

use crate::{PeerId, PublicKey};

/// Something that happened to a socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// This peer can be sent to. It may have been connected before.
    Connected(PeerId),
    /// A peer cannot be sent to any more. Messages that were on their way may be lost.
    Disconnected {
        /// Who.
        peer: PeerId,
        /// Whether it said goodbye or closed its end. Otherwise it fell silent, and the fault may
        /// as well be ours.
        has_left: bool,
    },
    /// A packet has come.
    Packet(PeerId, Vec<u8>),
    /// A reliable message has come.
    Message(PeerId, Vec<u8>),
}

/// How a peer's datagrams travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// Over WebRTC, with or without a TURN server's help.
    Direct,
    /// Over the room's websocket.
    Relay,
    /// Through a third peer, which both reach over WebRTC.
    Forwarded,
}

/// A connected peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeerInfo {
    /// Its id.
    pub id: PeerId,
    /// Its player's key, which it has proved.
    pub key: PublicKey,
    /// The path in use, unless all are broken.
    pub route: Option<Route>,
    /// The round trip, once it has been measured.
    pub ping: Option<Duration>,
    /// The time since it last answered a ping. Four are sent each second.
    pub silence: Duration,
    /// The age of its latest packet, less the time that this spent on the network: how long it
    /// waited to be sent, and how long ago it came. This is for comparing clocks.
    pub packet_age: Duration,
    /// Whether its route and its ping are as good as they are going to get soon.
    pub is_settled: bool,
    /// How long we had been in the room when we first heard of it.
    pub met_at: Duration,
    /// All that has been sent to it, with this crate's headers but without WebRTC's.
    pub sent_bytes: u64,
    /// The size of the reliable messages that it has yet to acknowledge.
    pub unsent_bytes: usize,
}
