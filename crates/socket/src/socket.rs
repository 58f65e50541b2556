//! The crate's face. A [`Socket`] joins `transport`, which does all the I/O, to `connections`,
//! which does none.

use std::time::Duration;

use data_encoding::HEXLOWER;

use crate::connections::{Connections, Lane};
use crate::keys::{SecretKey, digest, random};
use crate::link::{Rendezvous, host_and_port};
use crate::transport::{Network, RealNetwork, Transport};
use crate::{Error, Event, GgrsChannel, Ice, Link, PeerId, PeerInfo, PublicKey};

/// How to join a room.
#[derive(Clone, Debug)]
pub struct Options {
    /// Your game's name. Only sockets with the same name connect to each other.
    pub game: String,
    /// Any private text. It decides this player's [`PublicKey`], so store it if they are to be
    /// known again after a restart.
    pub key: String,
    /// Keeps this machine's IP address from the other peers. In a room on a server, everything then
    /// goes through that server. On the internet it goes through [`turn`](Self::turn).
    pub hide_address: bool,
    /// The player's own TURN servers, which are used in place of the room's.
    pub turn: Ice,
}

impl Options {
    /// Options for `game`, with a new random key.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.to_owned(),
            key: HEXLOWER.encode(&random::<16>()),
            hide_address: false,
            turn: Ice::default(),
        }
    }

    pub(crate) fn secret_key(&self, link: &Link) -> SecretKey {
        SecretKey(digest("player", (&self.game, link.key_salt(), &self.key)))
    }
}

/// One machine's connections to everyone in a room. Whatever breaks is made again for as long as
/// the socket is updated. Dropping it says goodbye.
pub struct Socket {
    link: Link,
    key: PublicKey,
    transport: Transport,
    connections: Connections,
    ggrs: Option<GgrsChannel>,
    events: Vec<Event>,
}

impl Socket {
    /// Starts to join the room of `link`. This contacts the link's server, or the third parties of
    /// its [`Internet`](crate::Internet), so ask the player first.
    pub fn join(link: &Link, options: &Options) -> Result<Self, Error> {
        Self::join_on(RealNetwork, link, options)
    }

    pub(crate) fn join_on(
        network: impl Network,
        link: &Link,
        options: &Options,
    ) -> Result<Self, Error> {
        let secret = options.secret_key(link);
        let key = secret.public();
        let transport = Transport::new(network, link, options, key)?;
        let prologue = digest("noise", (&options.game, link.room()));
        let connections =
            Connections::new(transport.identity().id(), secret, prologue, transport.has_webrtc());
        Ok(Self { link: link.clone(), key, transport, connections, ggrs: None, events: Vec::new() })
    }

    /// Receives what has come, and sends what is due. Call it once a frame or more often, with the
    /// time since the last call.
    pub fn update(&mut self, elapsed: Duration) {
        self.receive(elapsed);
        self.flush();
    }

    /// The first half of [`update`](Self::update).
    pub fn receive(&mut self, elapsed: Duration) {
        let incoming = self.transport.receive(elapsed);
        self.connections.receive(elapsed, incoming, self.transport.now());
        self.events.append(&mut self.connections.events);
        for (from, packet) in self.connections.ggrs_packets.drain(..) {
            if let Some(ggrs) = &self.ggrs {
                ggrs.deliver(from, &packet);
            }
        }
    }

    /// The second half of [`update`](Self::update). Call it after a frame's sends, so that they
    /// need not wait for the next frame.
    pub fn flush(&mut self) {
        for (to, packet) in self.ggrs.iter().flat_map(GgrsChannel::take_outgoing) {
            self.connections.send_packet(to, Lane::Ggrs, packet);
        }
        self.transport.send(self.connections.take_outgoing());
    }

    /// What has happened since the last call, in order. Events are kept until they are taken.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Sends a packet, which may be lost or overtaken, but arrives at most once.
    ///
    /// # Panics
    ///
    /// If it is longer than [`LARGEST_PACKET`](crate::LARGEST_PACKET).
    pub fn send(&mut self, to: PeerId, packet: Vec<u8>) {
        self.connections.send_packet(to, Lane::Plain, packet);
    }

    /// As [`send`](Self::send), but it replaces the last such packet if that has not left yet. Use
    /// it for packets that each repeat all that is still wanted.
    pub fn send_latest(&mut self, to: PeerId, packet: Vec<u8>) {
        self.connections.send_packet(to, Lane::Latest, packet);
    }

    /// Sends a message. Messages arrive whole, once and in order, until the peer is
    /// [disconnected](Event::Disconnected).
    ///
    /// # Panics
    ///
    /// If it is longer than [`LARGEST_MESSAGE`](crate::LARGEST_MESSAGE).
    pub fn send_reliable(&mut self, to: PeerId, message: &[u8]) {
        self.connections.send_message(to, message);
    }

    /// Replaces the player's own TURN servers, and tries again to reach whoever is not connected.
    pub fn set_turn(&mut self, turn: Ice) {
        self.transport.set_turn(turn);
    }

    /// A channel for one GGRS session, whose addresses are [`PeerId`]s. It takes the place of any
    /// earlier one.
    pub fn ggrs_channel(&mut self) -> GgrsChannel {
        let [ours, theirs] = GgrsChannel::pair();
        self.ggrs = Some(ours);
        theirs
    }

    /// This socket's id.
    pub fn id(&self) -> PeerId {
        self.connections.me
    }

    /// This player's key.
    pub fn key(&self) -> PublicKey {
        self.key
    }

    /// The link that was joined.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The connected peers, in order of their ids.
    pub fn peers(&self) -> impl Iterator<Item = PeerInfo> {
        self.connections.peers()
    }

    /// The peer with this id, if it is connected.
    pub fn peer(&self, id: PeerId) -> Option<PeerInfo> {
        self.connections.peer(id)
    }

    /// Whether the server or a relay has ever let us in.
    pub fn has_joined(&self) -> bool {
        self.connections.stay.is_some()
    }

    /// The time since it first did. Pauses of this machine count.
    pub fn stay(&self) -> Duration {
        self.connections.stay.unwrap_or_default()
    }

    /// Why the server or every relay is out of reach, and for how long it has been. Peers with a
    /// path to each other stay connected, but nobody new can come.
    pub fn signalling_loss(&self) -> Option<(&str, Duration)> {
        self.connections.signalling_loss.as_ref().map(|(cause, time)| (cause.as_str(), *time))
    }

    /// What the player should be told of. The socket keeps trying, and this ends when it succeeds.
    pub fn problem(&self) -> Option<Error> {
        let Some((cause, _)) = self.signalling_loss() else {
            return self.connections.problem();
        };
        let cause = cause.to_owned();
        Some(match (self.link.rendezvous(), self.has_joined()) {
            (Rendezvous::Server { server, .. }, false) => {
                Error::Unreachable { server: host_and_port(server).to_owned(), cause }
            }
            (Rendezvous::Server { .. }, true) => Error::ServerLost(cause),
            (Rendezvous::Internet(..), false) => Error::NoRelay(cause),
            (Rendezvous::Internet(..), true) => Error::RelaysLost(cause),
        })
    }

    /// Whether someone may be in the room who is about to be connected. Start no match meanwhile.
    pub fn is_expecting(&self) -> bool {
        self.connections.is_expecting()
    }

    /// Whether every reliable message has arrived.
    pub fn is_flushed(&self) -> bool {
        self.peers().all(|peer| peer.unsent_bytes == 0)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.transport.send(self.connections.say_goodbye());
    }
}
