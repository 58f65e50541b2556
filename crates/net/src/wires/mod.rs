//! All of a room's input and output. A [`Meeting`] finds peers, and a [`Carrier`] takes bytes straight to them.
//!
//! Invariant: nothing here decides anything about the room. It only turns a network into
//! [`Incoming`], and [`Outgoing`] into a network.

pub(crate) mod memory;
mod server;
mod webrtc;
mod websocket;

use std::time::Duration;

use coyote_protocol::{Badge, Ice, Secret, Signal};
use coyote_rollback::Peer;

use crate::{JoinOptions, Link};

/// A place where the peers with one link find each other, and which can pass bytes between them.
pub(crate) trait Meeting: Send + Sync {
    /// What has come since the last call, which was `elapsed` ago.
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice>;
    /// Passes on a step of a carrier's handshake.
    fn signal(&mut self, to: Peer, signal: Signal);
    /// Passes on bytes, in order and without loss. They may arrive joined to the next.
    fn relay(&mut self, to: Peer, bytes: Vec<u8>);
    /// Sends whatever is due. It is called last in each update.
    fn flush(&mut self);
}

/// What a meeting has to say. It chooses each peer's number, which is a name and tells nothing else.
pub(crate) enum Notice {
    /// Always the first, unless it is lost: who we are, and the ICE servers to use.
    Welcome(Peer, Ice),
    /// Of two peers, at least one is told that the other was here first. If they came together, both may be.
    Present {
        peer: Peer,
        badge: Badge,
        was_here_first: bool,
    },
    /// The meeting cannot reach this peer any more. A carrier still may.
    Absent(Peer),
    Signal(Peer, Signal),
    Relayed(Peer, Vec<u8>),
    /// Always the last, with the cause.
    Lost(String),
}

/// A way to send to peers without the meeting, once a handshake has passed through that.
pub(crate) trait Carrier: Send + Sync {
    /// Starts a handshake. Only one of two peers does.
    fn call(&mut self, peer: Peer);
    fn signal(&mut self, from: Peer, signal: &Signal);
    /// The steps of handshakes that are to be passed on.
    fn take_signals(&mut self) -> Vec<(Peer, Signal)>;
    fn receive(&mut self) -> Vec<Carried>;
    /// What is sent `reliably` arrives in order, for as long as the channel is open. The rest may be lost.
    fn send(&mut self, to: Peer, bytes: Vec<u8>, reliably: bool);
}

/// What a carrier has to say.
pub(crate) enum Carried {
    Opened(Peer),
    Closed(Peer),
    Bytes(Peer, Vec<u8>),
}

/// What reaches a visit.
pub(crate) enum Incoming {
    Notice(Notice),
    /// This machine has a carrier. It comes with the welcome, or never.
    CanCarry,
    Carried(Carried),
}

/// What a visit wants done.
pub(crate) enum Outgoing {
    Call(Peer),
    /// The carrier is to take this signal, which came from a peer in the room.
    Accept(Peer, Signal),
    Relay(Peer, Vec<u8>),
    Carry {
        to: Peer,
        bytes: Vec<u8>,
        reliably: bool,
    },
}

/// Makes a carrier once the meeting has let us in, unless none can work here.
type StartCarrier = Box<dyn FnOnce(Peer, &Ice) -> Option<Box<dyn Carrier>> + Send + Sync>;

pub(crate) struct Wires {
    meeting: Box<dyn Meeting>,
    start_carrier: Option<StartCarrier>,
    carrier: Option<Box<dyn Carrier>>,
}

impl Wires {
    /// The meeting that `link` names, and WebRTC.
    pub fn real(link: &Link, secret: Secret, options: &JoinOptions) -> Self {
        let start_carrier = Box::new(|_, ice: &Ice| Some(Box::new(webrtc::WebRtc::start(ice)?) as _));
        Self::new(Box::new(server::Server::connect(link, secret)), start_carrier, options)
    }

    fn new(meeting: Box<dyn Meeting>, start_carrier: StartCarrier, options: &JoinOptions) -> Self {
        Self { meeting, start_carrier: (!options.relay_only).then_some(start_carrier), carrier: None }
    }

    pub fn receive(&mut self, elapsed: Duration) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        for notice in self.meeting.receive(elapsed) {
            if let Notice::Welcome(me, ice) = &notice
                && let Some(start) = self.start_carrier.take()
            {
                self.carrier = start(*me, ice);
                incoming.extend(self.carrier.is_some().then_some(Incoming::CanCarry));
            }
            incoming.push(Incoming::Notice(notice));
        }
        incoming.extend(self.carrier.iter_mut().flat_map(|carrier| carrier.receive()).map(Incoming::Carried));
        incoming
    }

    pub fn send(&mut self, outgoing: Vec<Outgoing>) {
        for outgoing in outgoing {
            match (outgoing, &mut self.carrier) {
                (Outgoing::Relay(to, bytes), _) => self.meeting.relay(to, bytes),
                (Outgoing::Call(peer), Some(carrier)) => carrier.call(peer),
                (Outgoing::Accept(from, signal), Some(carrier)) => carrier.signal(from, &signal),
                (Outgoing::Carry { to, bytes, reliably }, Some(carrier)) => carrier.send(to, bytes, reliably),
                (Outgoing::Call(_) | Outgoing::Accept(..) | Outgoing::Carry { .. }, None) => {}
            }
        }
        for (to, signal) in self.carrier.iter_mut().flat_map(|carrier| carrier.take_signals()) {
            self.meeting.signal(to, signal);
        }
        self.meeting.flush();
    }
}
