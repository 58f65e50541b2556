//! End-to-end encryption between two peers: Noise's KK handshake, and then sealed datagrams.
//!
//! Either peer starts a handshake when it has no session. If both do, the lower id's goes ahead.
//!
//! Invariant: a session is replaced only by one that the other peer has shown itself to hold now.
//! So nothing that is altered, replayed or invented on the way changes any state.

use std::time::Duration;

use snow::{Builder, HandshakeState, StatelessTransportState};

use super::datagram::Body;
use crate::keys::{Digest, SecretKey};
use crate::{PeerId, PublicKey};

const PATTERN: &str = "Noise_KK_25519_ChaChaPoly_SHA256";
const TAG: usize = 16;
/// An ephemeral key, the attempt's number and a tag.
const LARGEST_HANDSHAKE: usize = 32 + 4 + TAG;
const REPEAT: Duration = Duration::from_millis(250);
/// An initiation that has had no response for this long is made afresh.
const LONGEST_ATTEMPT: Duration = Duration::from_secs(5);
/// A datagram that is overtaken by more than this many is taken for a replay.
const REPLAY_WINDOW: u64 = 128;

/// What this socket brings to each of its handshakes.
pub(super) struct Credentials {
    pub secret: SecretKey,
    /// A hash of the game and the room.
    pub prologue: Digest,
    /// How many initiations it has made, to any peer.
    pub attempts: u32,
}

/// The encryption between this socket and one peer.
pub(super) struct Noise {
    their_key: PublicKey,
    /// Both ids, the lower first. Two stays with one key cannot take each other's datagrams.
    pair: [u8; 16],
    has_priority: bool,
    session: Option<Session>,
    initiation: Option<Initiation>,
    /// The session that our last response led to, until the peer uses it.
    pending: Option<Pending>,
    /// The highest attempt that we have responded to.
    their_attempt: u32,
    next_initiation_at: Duration,
}

struct Initiation {
    state: HandshakeState,
    message: Vec<u8>,
    began_at: Duration,
}

struct Pending {
    initiation: Vec<u8>,
    response: Vec<u8>,
    session: Session,
}

struct Session {
    state: StatelessTransportState,
    next_nonce: u64,
    /// The highest nonce that has come, and one bit for it and each below it that has.
    newest: u64,
    seen: u128,
}

/// What a datagram's body turned out to be.
pub(super) enum Opened {
    /// Not from this peer, or not new.
    Nothing,
    /// An initiation, to be answered with this.
    Respond(Body),
    /// A new session has begun. These are its first frames, if it came with any.
    Established(Vec<u8>),
    Frames(Vec<u8>),
}

impl Noise {
    pub fn new(me: PeerId, peer: PeerId, their_key: PublicKey) -> Self {
        let pair = u128::from(me.min(peer).0) << 64 | u128::from(me.max(peer).0);
        Self {
            their_key,
            pair: pair.to_be_bytes(),
            has_priority: me < peer,
            session: None,
            initiation: None,
            pending: None,
            their_attempt: 0,
            next_initiation_at: Duration::ZERO,
        }
    }

    pub fn end_session(&mut self) {
        self.session = None;
    }

    /// Has the next initiation sent at once, as when a path has opened. After a response of ours it
    /// would only replace the session that the peer is about to use.
    pub fn hurry(&mut self) {
        if self.pending.is_none() {
            self.next_initiation_at = Duration::ZERO;
        }
    }

    /// The initiation to send, if there is no session and one is due.
    pub fn take_initiation(&mut self, now: Duration, ours: &mut Credentials) -> Option<Body> {
        if self.session.is_some() || now < self.next_initiation_at {
            return None;
        }
        self.next_initiation_at = now + REPEAT;
        self.initiation.take_if(|initiation| now - initiation.began_at > LONGEST_ATTEMPT);
        if self.initiation.is_none() {
            ours.attempts += 1;
            let mut state = self.handshake(ours, true)?;
            let message = write(&mut state, &ours.attempts.to_be_bytes())?;
            self.initiation = Some(Initiation { state, message, began_at: now });
        }
        Some(Body::Initiation(self.initiation.as_ref()?.message.clone()))
    }

    pub fn seal(&mut self, frames: &[u8]) -> Option<Body> {
        let session = self.session.as_mut()?;
        let nonce = session.next_nonce;
        session.next_nonce += 1;
        let mut bytes = vec![0; frames.len() + TAG];
        session.state.write_message(nonce, frames, &mut bytes).ok()?;
        Some(Body::Sealed { nonce, bytes })
    }

    pub fn open(&mut self, body: &Body, now: Duration, ours: &Credentials) -> Opened {
        let opened = match body {
            Body::Initiation(message) => self.respond(message, now, ours),
            Body::Response(message) => self.finish(message),
            Body::Sealed { nonce, bytes } => self.unseal(*nonce, bytes),
        };
        opened.unwrap_or(Opened::Nothing)
    }

    fn respond(&mut self, message: &[u8], now: Duration, ours: &Credentials) -> Option<Opened> {
        if self.has_priority && self.session.is_none() {
            return None;
        }
        if self.pending.as_ref().is_none_or(|pending| pending.initiation != message) {
            let mut state = self.handshake(ours, false)?;
            let mut attempt = [0; 4];
            state.read_message(message, &mut attempt).ok()?;
            let attempt = u32::from_be_bytes(attempt);
            if attempt <= self.their_attempt {
                return None;
            }
            let response = write(&mut state, &[])?;
            let session = Session::new(state)?;
            self.pending = Some(Pending { initiation: message.to_vec(), response, session });
            self.their_attempt = attempt;
            self.initiation = None;
            self.next_initiation_at = now + 4 * REPEAT;
        }
        Some(Opened::Respond(Body::Response(self.pending.as_ref()?.response.clone())))
    }

    fn finish(&mut self, response: &[u8]) -> Option<Opened> {
        // snow leaves a handshake as it was when a message fails.
        self.initiation.as_mut()?.state.read_message(response, &mut []).ok()?;
        self.session = Session::new(self.initiation.take()?.state);
        self.pending = None;
        Some(Opened::Established(Vec::new()))
    }

    fn unseal(&mut self, nonce: u64, bytes: &[u8]) -> Option<Opened> {
        if let Some(frames) = self.session.as_mut().and_then(|session| session.open(nonce, bytes)) {
            return Some(Opened::Frames(frames));
        }
        let frames = self.pending.as_mut()?.session.open(nonce, bytes)?;
        self.session = self.pending.take().map(|pending| pending.session);
        self.initiation = None;
        Some(Opened::Established(frames))
    }

    fn handshake(&self, ours: &Credentials, is_initiator: bool) -> Option<HandshakeState> {
        // The last byte keeps a peer's own initiation from being sent back to it by its twin.
        let is_from_lower = u8::from(is_initiator == self.has_priority);
        let prologue = [&ours.prologue[..], &self.pair, &[is_from_lower]].concat();
        let builder = Builder::new(PATTERN.parse().expect("snow knows this pattern"))
            .prologue(&prologue)
            .and_then(|builder| builder.local_private_key(&ours.secret.0))
            .and_then(|builder| builder.remote_public_key(&self.their_key.0))
            .ok()?;
        if is_initiator { builder.build_initiator().ok() } else { builder.build_responder().ok() }
    }
}

fn write(state: &mut HandshakeState, payload: &[u8]) -> Option<Vec<u8>> {
    let mut message = [0; LARGEST_HANDSHAKE + TAG];
    let length = state.write_message(payload, &mut message).ok()?;
    Some(message[..length].to_vec())
}

impl Session {
    fn new(handshake: HandshakeState) -> Option<Self> {
        let state = handshake.into_stateless_transport_mode().ok()?;
        Some(Self { state, next_nonce: 0, newest: 0, seen: 0 })
    }

    fn open(&mut self, nonce: u64, bytes: &[u8]) -> Option<Vec<u8>> {
        let age = self.newest.checked_sub(nonce);
        if age.is_some_and(|age| age >= REPLAY_WINDOW || self.seen >> age & 1 == 1) {
            return None;
        }
        let mut frames = vec![0; bytes.len().checked_sub(TAG)?];
        self.state.read_message(nonce, bytes, &mut frames).ok()?;
        if nonce > self.newest {
            self.seen = self.seen.unbounded_shl((nonce - self.newest).min(REPLAY_WINDOW) as u32);
            self.newest = nonce;
        }
        self.seen |= 1 << (self.newest - nonce);
        Some(frames)
    }
}
