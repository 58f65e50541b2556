//! All of a room's input and output. A [`Meeting`] finds peers, and a [`Carrier`] takes bytes
//! straight to them.
//!
//! Invariant: nothing here decides anything about the room. It only turns a network into
//! [`Incoming`], and [`Outgoing`] into a network.

#[cfg(target_arch = "wasm32")]
mod browser;
mod calls;
#[cfg(not(target_arch = "wasm32"))]
mod lookups;
#[cfg(not(target_arch = "wasm32"))]
mod matchbox;
pub(crate) mod memory;
mod nostr;
mod server;
mod websocket;

use std::time::Duration;

use coyote_protocol::{Handshake, Ice, Signal};
use coyote_rollback::Peer;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::webrtc;
use calls::Calls;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use matchbox::webrtc;

use crate::Link;
use crate::link::{Place, websocket};

/// A longer gap between two updates is this machine's pause, and not anyone else's silence.
pub(crate) const LONGEST_STEP: Duration = Duration::from_secs(1);

/// A place where the peers with one link find each other. When it is lost, it keeps trying to come
/// back.
pub(crate) trait Meeting: Send + Sync {
    /// What has come since the last call, which was `elapsed` ago.
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice>;
    /// Passes on a step of a carrier's handshake. Those of one attempt arrive in order.
    fn signal(&mut self, to: Peer, handshake: Handshake);
    /// Passes on bytes, if its welcome said that it can. They may arrive joined to the next.
    fn relay(&mut self, to: Peer, bytes: Vec<u8>);
    /// Sends whatever is due. It is called last in each update.
    fn flush(&mut self);
}

/// What a meeting has to say. A peer's number is a name that lasts for its visit, and tells nothing
/// else.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// We are in, or in again.
    Welcome {
        me: Peer,
        can_relay: bool,
    },
    /// The ICE servers to use from now on.
    Ice(Ice),
    /// This peer has come, or has connected again. After each welcome it is said of everyone.
    Present(Peer),
    /// The meeting cannot reach this peer any more. A carrier still may.
    Absent(Peer),
    Signal(Peer, Handshake),
    Relayed(Peer, Vec<u8>),
    /// We are out, for this cause.
    Lost(String),
}

/// A way to send to peers without the meeting, once a handshake has passed through that.
pub(crate) trait Carrier: Send + Sync {
    /// These servers are likely to be used soon.
    fn prepare(&mut self, _: &Ice) {}
    fn open(&mut self, to: Peer, side: Side, ice: &Ice) -> Box<dyn Channel>;
}

/// Who starts a handshake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Caller,
    Callee,
}

/// One attempt to reach one peer. Dropping it closes it.
pub(crate) trait Channel: Send + Sync {
    /// Takes the other side's next step, which has been cleaned.
    fn signal(&mut self, signal: Signal);
    /// What is sent may be lost, or overtaken.
    fn send(&mut self, bytes: Vec<u8>);
    fn take_reports(&mut self) -> Vec<Report>;
}

/// What a channel has to say.
pub(crate) enum Report {
    Signal(Signal),
    Opened,
    Closed,
    Bytes(Vec<u8>),
}

/// What reaches a visit.
pub(crate) enum Incoming {
    Notice(Notice),
    Opened(Peer),
    Closed(Peer),
    Carried(Peer, Vec<u8>),
}

/// What a visit wants done.
pub(crate) enum Outgoing {
    /// Starts a new attempt. Only one of two peers ever does.
    Call(Peer),
    /// The carrier is to take this step, which came from a peer in the room.
    Accept(Peer, Handshake),
    HangUp(Peer),
    Relay(Peer, Vec<u8>),
    Carry(Peer, Vec<u8>),
}

pub(crate) struct Wires {
    meeting: Box<dyn Meeting>,
    calls: Option<Calls>,
}

/// The meeting that `link` names.
pub(crate) fn meeting(link: &Link) -> Box<dyn Meeting> {
    match link.place() {
        Place::Server { server, .. } => {
            Box::new(server::Server::new(websocket(server, link.room())))
        }
        Place::Internet(internet, secret) => Box::new(nostr::Relays::new(internet, secret)),
    }
}

impl Wires {
    /// `turn` is the player's own, which is used beside the meeting's STUN servers.
    pub fn new(meeting: Box<dyn Meeting>, carrier: Option<Box<dyn Carrier>>, turn: Ice) -> Self {
        Self { meeting, calls: carrier.map(|carrier| Calls::new(carrier, turn)) }
    }

    pub fn receive(&mut self, elapsed: Duration) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        for notice in self.meeting.receive(elapsed) {
            match notice {
                Notice::Ice(ice) => self.calls.iter_mut().for_each(|calls| calls.use_ice(&ice)),
                notice => incoming.push(Incoming::Notice(notice)),
            }
        }
        if let Some(calls) = &mut self.calls {
            incoming.extend(calls.receive(|to, handshake| self.meeting.signal(to, handshake)));
        }
        incoming
    }

    pub fn send(&mut self, outgoing: Vec<Outgoing>) {
        for outgoing in outgoing {
            match (outgoing, &mut self.calls) {
                (Outgoing::Relay(to, bytes), _) => self.meeting.relay(to, bytes),
                (Outgoing::Call(peer), Some(calls)) => calls.call(peer),
                (Outgoing::Accept(from, handshake), Some(calls)) => calls.accept(from, &handshake),
                (Outgoing::HangUp(peer), Some(calls)) => calls.hang_up(peer),
                (Outgoing::Carry(to, bytes), Some(calls)) => calls.send(to, bytes),
                (_, None) => {}
            }
        }
        self.meeting.flush();
    }
}
