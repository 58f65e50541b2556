//! The connections to every peer in a room: packets and messages on one side, and datagrams on the
//! other. This module does no I/O, and has no clock but the time that it is given.
//!
//! Invariant: a connection lasts as long as its Noise session, so both ends start afresh together.

mod connection;
pub(crate) mod datagram;
mod info;
mod noise;
mod peer;
mod receiving;
mod sending;
mod stream;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use connection::{Connection, Ending, Path};
pub(crate) use datagram::Lane;
use datagram::encode;
pub use info::{Event, PeerInfo, Route};
use noise::Credentials;
use peer::Peer;

use crate::keys::{Digest, SecretKey};
use crate::protocol::{Handshake, MAX_PEERS};
use crate::transport::{Company, Incoming, LONGEST_STEP, Notice, Outgoing};
use crate::{Error, Identity, PeerId};

/// The most bytes in a packet. One of up to 1,000 travels as a single UDP datagram.
pub const LARGEST_PACKET: usize = 8 * 1024;
/// The most bytes in a reliable message.
pub const LARGEST_MESSAGE: usize = 2 << 20;
/// Peers that have just left are still known, so there can be more than fit in a room.
const MOST_KNOWN: usize = 4 * MAX_PEERS;
/// On relays, newcomers can meet each other before those who were in the room have greeted them. That
/// takes up to this long.
const DISCOVERY: Duration = Duration::from_millis(4500);
/// For how long someone with another version is reported. They announce themselves more often.
const OTHER_VERSION_WARNING: Duration = Duration::from_secs(40);

/// A reliable message.
#[derive(Serialize, Deserialize)]
enum Message<'a> {
    User(&'a [u8]),
    /// Peers that the sender is connected to, and so can forward to.
    Introduce(Vec<Identity>),
    /// The sender has no WebRTC.
    DeclineCalls,
    /// How long the sender has been in the room, and its arrival as it has it so far.
    Stay {
        stay: Duration,
        arrival: Duration,
    },
    /// When the sender came, by the room's clock.
    Arrival(Duration),
    /// A step of a call, which spares the signalling.
    Signal(Handshake),
}

pub(crate) struct Connections {
    pub me: PeerId,
    /// The time since the signalling first let us in.
    pub stay: Option<Duration>,
    /// Why the signalling is gone, and for how long it has been.
    pub signalling_loss: Option<(String, Duration)>,
    pub events: Vec<Event>,
    pub ggrs_packets: Vec<(PeerId, Vec<u8>)>,
    /// When we came, by the room's clock, which started with its oldest peer. Everyone is told this
    /// one value, so all agree on who came last. Stays that are compared in pairs can form a cycle.
    arrival: Duration,
    credentials: Credentials,
    has_webrtc: bool,
    can_relay: bool,
    /// The time that has passed, less this machine's pauses.
    now: Duration,
    other_version_until: Duration,
    /// What is holding the signalling up.
    delay: Option<String>,
    /// What the signalling was last told.
    company: Company,
    peers: BTreeMap<PeerId, Peer>,
    outgoing: Vec<Outgoing>,
}

impl Connections {
    pub fn new(me: PeerId, secret: SecretKey, prologue: Digest, has_webrtc: bool) -> Self {
        Self {
            me,
            stay: None,
            signalling_loss: None,
            events: Vec::new(),
            ggrs_packets: Vec::new(),
            arrival: Duration::ZERO,
            credentials: Credentials { secret, prologue, attempts: 0 },
            has_webrtc,
            can_relay: false,
            now: Duration::ZERO,
            other_version_until: Duration::ZERO,
            delay: None,
            company: Company::default(),
            peers: BTreeMap::new(),
            outgoing: Vec::new(),
        }
    }

    pub fn peers(&self) -> impl Iterator<Item = PeerInfo> {
        self.peers.iter().filter_map(|(id, peer)| self.describe(*id, peer))
    }

    pub fn peer(&self, id: PeerId) -> Option<PeerInfo> {
        self.describe(id, self.peers.get(&id)?)
    }

    pub fn is_expecting(&self) -> bool {
        let stays = self
            .peers
            .values()
            .filter_map(|it| Some(it.stay.saturating_add(it.connection.as_ref()?.age)));
        let is_among_newcomers = !self.can_relay
            && self.stay < Some(DISCOVERY)
            && stays.max().is_some_and(|longest| longest < DISCOVERY);
        is_among_newcomers || self.peers.values().any(Peer::is_expected)
    }

    pub fn problem(&self) -> Option<Error> {
        if self.now < self.other_version_until {
            return Some(Error::OtherVersion);
        }
        let has_no_path = !self.can_relay && self.peers.values().any(Peer::is_unreachable);
        self.delay.clone().map(Error::RelaysBusy).or(has_no_path.then_some(Error::NoPath))
    }

    pub fn send_message(&mut self, to: PeerId, message: &[u8]) {
        assert!(message.len() <= LARGEST_MESSAGE, "a message has at most {LARGEST_MESSAGE} bytes");
        self.tell(to, &Message::User(message));
    }

    pub fn send_packet(&mut self, to: PeerId, lane: Lane, packet: Vec<u8>) {
        assert!(packet.len() <= LARGEST_PACKET, "a packet has at most {LARGEST_PACKET} bytes");
        if let Some(connection) = self.connection(to) {
            connection.send_packet(lane, packet);
        }
    }

    /// Turns `incoming`, which was `read_at` by the clock that dates it, into events. A peer's last messages come before its disconnection.
    pub fn receive(&mut self, elapsed: Duration, incoming: Vec<Incoming>, read_at: Duration) {
        let step = elapsed.min(LONGEST_STEP);
        self.now += step;
        if let Some(stay) = &mut self.stay {
            *stay = stay.saturating_add(elapsed);
        }
        if let Some((_, time)) = &mut self.signalling_loss {
            *time += step;
        }
        for peer in self.peers.values_mut() {
            peer.wait(step);
        }
        for incoming in incoming {
            match incoming {
                Incoming::Notice(notice) => self.handle_notice(notice, read_at),
                Incoming::Signal(id, handshake) => self.pass_on(id, handshake),
                Incoming::Opened(id) => self.set_open(id, true),
                Incoming::Closed(id) => self.set_open(id, false),
                Incoming::Direct(id, received) => self.unpack(id, Path::Direct, &received, read_at),
            }
        }
        for (&id, peer) in &mut self.peers {
            if let Some(ending) = peer.connection.as_ref().and_then(Connection::ending) {
                peer.connection = None;
                peer.has_signalled = false;
                peer.fell_silent = ending == Ending::TimedOut;
                peer.noise.end_session();
                self.events
                    .push(Event::Disconnected { peer: id, has_left: ending == Ending::Left });
            }
        }
        let forgotten = self.peers.extract_if(.., |_, peer| peer.is_forgotten());
        self.outgoing.extend(forgotten.map(|(id, _)| Outgoing::HangUp(id)));
    }

    fn describe(&self, id: PeerId, peer: &Peer) -> Option<PeerInfo> {
        let connection = peer.connection.as_ref()?;
        Some(PeerInfo {
            id,
            key: peer.identity.key,
            route: connection.route(),
            ping: connection.ping(),
            silence: connection.silence(),
            packet_age: connection.packet_age(),
            is_settled: connection.is_settled(self.has_webrtc && !peer.declines_calls),
            met_at: peer.met_at,
            sent_bytes: peer.sent_bytes,
            unsent_bytes: connection.sender.unsent_bytes(),
        })
    }

    fn connection(&mut self, id: PeerId) -> Option<&mut Connection> {
        self.peers.get_mut(&id)?.connection.as_mut()
    }

    fn tell(&mut self, to: PeerId, message: &Message) {
        if let Some(connection) = self.connection(to) {
            connection.sender.send(&encode(message));
        }
    }

    /// The entry for `identity`. A new one takes the place of whoever has been gone longest, if the
    /// table is full.
    fn learn_of(&mut self, identity: Identity) -> Option<&mut Peer> {
        let id = identity.id();
        if id != self.me && !self.peers.contains_key(&id) {
            if self.peers.len() >= MOST_KNOWN {
                let gone =
                    self.peers.iter().filter(|(_, p)| !p.is_present && p.connection.is_none());
                let oldest = *gone.max_by_key(|(_, peer)| peer.search)?.0;
                self.peers.remove(&oldest);
                self.outgoing.push(Outgoing::HangUp(oldest));
            }
            self.peers.insert(id, Peer::new(self.me, identity, self.stay.unwrap_or_default()));
        }
        self.peers.get_mut(&id)
    }

    fn handle_notice(&mut self, notice: Notice, read_at: Duration) {
        match notice {
            Notice::Welcome { can_relay } => {
                self.stay.get_or_insert_default();
                self.can_relay = can_relay;
                self.signalling_loss = None;
            }
            Notice::Ice(_) => {}
            Notice::Delay(delay) => self.delay = delay,
            Notice::Heard(identity) => _ = self.learn_of(identity),
            Notice::Greeted(id) => {
                self.peers.entry(id).and_modify(|peer| peer.greet(self.me < id));
            }
            Notice::Present(identity) => {
                if let Some(peer) = self.learn_of(identity) {
                    peer.meet();
                }
            }
            Notice::Absent(id) => {
                if let Some(peer) = self.peers.get_mut(&id) {
                    peer.is_present = false;
                    // Only a server knows when a peer has gone.
                    if self.can_relay {
                        peer.suspect();
                    }
                }
            }
            Notice::Signal(id, handshake) => self.accept(id, handshake, false),
            Notice::Relayed(id, received) => self.unpack(id, Path::Relay, &received, read_at),
            Notice::OtherVersion => self.other_version_until = self.now + OTHER_VERSION_WARNING,
            Notice::Lost(cause) => {
                self.signalling_loss.get_or_insert_default().0 = cause;
                for peer in self.peers.values_mut() {
                    peer.is_present = false;
                }
            }
        }
    }

    /// Gives WebRTC a peer's signal. The answers go back by the way that it came.
    fn accept(&mut self, from: PeerId, handshake: Handshake, is_in_band: bool) {
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.note_signal(is_in_band);
            self.outgoing.push(Outgoing::Accept(from, handshake));
        }
    }

    fn pass_on(&mut self, to: PeerId, handshake: Handshake) {
        if self.peers.get(&to).is_some_and(|peer| peer.signals_in_band) {
            self.tell(to, &Message::Signal(handshake));
        } else {
            self.outgoing.push(Outgoing::Signal(to, handshake));
        }
    }

    fn set_open(&mut self, id: PeerId, is_open: bool) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        peer.is_open = is_open;
        peer.try_paths();
        if !is_open {
            peer.suspect();
        }
    }

    /// Starts a connection on a new session, and introduces its peer and the others to each other.
    fn connect(&mut self, id: PeerId, path: Path) {
        let others: Vec<_> =
            self.peers().map(|peer| peer.id).filter(|other| *other != id).collect();
        let Some(peer) = self.peers.get_mut(&id) else { return };
        if peer.connection.replace(Connection::new(path)).is_some() {
            self.events.push(Event::Disconnected { peer: id, has_left: false });
        }
        let stay = self.stay.unwrap_or_default();
        peer.was_connected = true;
        if matches!(path, Path::Via(_)) && !self.can_relay {
            peer.call_soon();
        }
        peer.search = Duration::ZERO;
        let newcomer = Message::Introduce(vec![peer.identity]);
        self.events.push(Event::Connected(id));
        if !self.has_webrtc {
            self.tell(id, &Message::DeclineCalls);
        }
        let identities = others.iter().map(|other| self.peers[other].identity).collect();
        self.tell(id, &Message::Introduce(identities));
        self.tell(id, &Message::Stay { stay, arrival: self.arrival });
        for other in others {
            self.tell(other, &newcomer);
        }
    }

    /// Moves our clock forward to a peer's, which read `room_time` a moment ago.
    fn set_clock(&mut self, room_time: Duration) {
        self.arrival = self.arrival.max(room_time.saturating_sub(self.stay.unwrap_or_default()));
        for id in Vec::from_iter(self.peers.keys().copied()) {
            self.tell(id, &Message::Arrival(self.arrival));
        }
    }

    fn receive_message(&mut self, from: PeerId, bytes: &[u8]) {
        match postcard::from_bytes(bytes) {
            Ok(Message::User(message)) => self.events.push(Event::Message(from, message.to_vec())),
            Ok(Message::Introduce(identities)) => {
                for identity in identities.into_iter().take(MAX_PEERS) {
                    self.learn_of(identity);
                }
            }
            Ok(Message::Signal(handshake)) => self.accept(from, handshake, true),
            Ok(Message::Stay { stay, arrival }) => {
                self.peers.entry(from).and_modify(|peer| peer.stay = stay);
                self.set_clock(arrival.saturating_add(stay));
            }
            Ok(Message::Arrival(arrival)) => {
                self.peers.entry(from).and_modify(|peer| peer.arrival = Some(arrival));
            }
            Ok(Message::DeclineCalls) => {
                self.peers.entry(from).and_modify(|peer| peer.declines_calls = true);
            }
            Err(error) => tracing::debug!("a message from {from} was dropped: {error}"),
        }
    }
}
