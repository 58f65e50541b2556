//! All of a socket's input and output. [`Signalling`] finds peers, and [`WebRtc`] takes bytes
//! straight to them.
//!
//! Invariant: nothing here decides who is connected. It only turns a network into [`Incoming`], and
//! [`Outgoing`] into a network.

mod calls;
pub(crate) mod nostr;
mod server;
mod webrtc;
pub(crate) mod websocket;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use calls::Calls;
use websocket::WebSocket;

use crate::keys::random;
use crate::link::{Rendezvous, websocket};
use crate::protocol::{Handshake, Signal};
use crate::{Error, Ice, Identity, Link, Options, PeerId, PublicKey};

/// A longer gap between two updates is this machine's pause, and not anyone else's silence.
pub(crate) const LONGEST_STEP: Duration = Duration::from_secs(1);

/// The real network, or one in memory.
pub(crate) trait Network: Send + Sync + 'static {
    /// Starts to connect to `url`.
    fn websocket(&self, url: &str) -> Box<dyn WebSocket>;
    /// `None` where WebRTC cannot work.
    fn webrtc(&self) -> Option<Box<dyn WebRtc>>;
    /// The secret from which a socket's id follows.
    fn seed(&self) -> [u8; 32];
    /// The seconds since 1970, by this machine's clock.
    fn unix_time(&self) -> u64;
    /// The time by a clock that never goes back, and that dates each [`Received`].
    fn now(&self) -> Duration;
    /// Called first in each update.
    fn pass_time(&self, _elapsed: Duration) {}
}

pub(crate) struct RealNetwork;

impl Network for RealNetwork {
    fn websocket(&self, url: &str) -> Box<dyn WebSocket> {
        Box::new(websocket::RealWebSocket::open(url.to_owned()))
    }

    fn webrtc(&self) -> Option<Box<dyn WebRtc>> {
        webrtc::webrtc()
    }

    fn seed(&self) -> [u8; 32] {
        random()
    }

    fn unix_time(&self) -> u64 {
        web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
    }

    fn now(&self) -> Duration {
        static START: LazyLock<web_time::Instant> = LazyLock::new(web_time::Instant::now);
        START.elapsed()
    }
}

/// Bytes from a peer, which may wait for up to a frame before an update reads them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Received {
    pub bytes: Vec<u8>,
    /// When they reached this machine, by [`Network::now`].
    pub at: Duration,
}

impl Received {
    /// Bytes that have just come by the real network.
    fn now(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), at: RealNetwork.now() }
    }
}

/// Where the peers with one link find each other. When it is lost, it keeps trying to come back.
pub(crate) trait Signalling: Send + Sync {
    /// Who we are to the others.
    fn identity(&self) -> Identity;
    /// What has come since the last call, which was `elapsed` ago.
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice>;
    /// Says who needs no signalling, whenever that changes.
    fn set_company(&mut self, _: Company) {}
    /// Has everyone who is not connected call or be called afresh.
    fn start_over(&mut self) {}
    /// Passes on a step of WebRTC's handshake. Those of one attempt arrive in order.
    fn signal(&mut self, to: PeerId, handshake: Handshake);
    /// Passes on bytes, if its welcome said that it can. They may arrive joined to the next.
    fn relay(&mut self, to: PeerId, bytes: Vec<u8>);
    /// Sends whatever is due. It is called last in each update.
    fn flush(&mut self);
}

/// The peers that a socket is in touch with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Company {
    pub peers: Vec<PeerId>,
    /// How many of them came after us.
    pub juniors: u32,
    /// How many others have fallen silent without a goodbye.
    pub silent: usize,
}

/// What the signalling has to say.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// We are in, or in again.
    Welcome {
        can_relay: bool,
    },
    /// The ICE servers to use from now on.
    Ice(Ice),
    /// This peer has said hello, though that may be an old one which is being replayed.
    Heard(Identity),
    /// It is for us to reach this peer, which has been heard.
    Greeted(PeerId),
    /// What is holding the signalling up, or that nothing is any more.
    Delay(Option<String>),
    /// This peer has come, or has connected again. After each welcome it is said of everyone.
    Present(Identity),
    /// The signalling cannot reach this peer any more. WebRTC still may.
    Absent(PeerId),
    Signal(PeerId, Handshake),
    Relayed(PeerId, Received),
    /// Someone with the link has written what this version cannot read.
    OtherVersion,
    /// We are out, for this cause.
    Lost(String),
}

/// Opens data channels, whose handshakes pass through the signalling.
pub(crate) trait WebRtc: Send + Sync {
    /// These servers are likely to be used soon.
    fn prepare(&mut self, _: &Ice) {}
    fn open(&mut self, side: Side, ice: &Ice, policy: IcePolicy) -> Box<dyn DataChannel>;
}

/// Who starts a handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Caller,
    Callee,
}

/// Which of this machine's addresses WebRTC may use, and so show to the other peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IcePolicy {
    All,
    /// Only those that a TURN server lends it.
    Relay,
}

/// One attempt to reach one peer. Dropping it closes it.
pub(crate) trait DataChannel: Send + Sync {
    /// Takes the other side's next step, which has been cleaned.
    fn signal(&mut self, signal: Signal);
    /// What is sent may be lost, or overtaken.
    fn send(&mut self, bytes: Vec<u8>);
    fn take_reports(&mut self) -> Vec<Report>;
}

/// What a data channel has to say.
pub(crate) enum Report {
    Signal(Signal),
    Opened,
    Closed,
    Bytes(Received),
}

/// What reaches the connections.
pub(crate) enum Incoming {
    Notice(Notice),
    /// A step of our own WebRTC, for this peer.
    Signal(PeerId, Handshake),
    Opened(PeerId),
    Closed(PeerId),
    Direct(PeerId, Received),
}

/// What the connections want done.
pub(crate) enum Outgoing {
    /// Starts a new attempt. Only one of two peers ever does.
    Call(PeerId),
    /// WebRTC is to take this step, which came from a peer in the room.
    Accept(PeerId, Handshake),
    /// The signalling is to pass this step on.
    Signal(PeerId, Handshake),
    Company(Company),
    HangUp(PeerId),
    Relay(PeerId, Vec<u8>),
    Direct(PeerId, Vec<u8>),
}

pub(crate) struct Transport {
    network: Arc<dyn Network>,
    signalling: Box<dyn Signalling>,
    calls: Option<Calls>,
}

impl Transport {
    /// Starts to connect, unless `options` cannot work with `link`.
    pub fn new(
        network: impl Network,
        link: &Link,
        options: &Options,
        key: PublicKey,
    ) -> Result<Self, Error> {
        let network: Arc<dyn Network> = Arc::new(network);
        let (signalling, webrtc): (Box<dyn Signalling>, _) = match link.rendezvous() {
            Rendezvous::Server { server, .. } => (
                Box::new(server::Server::new(network.clone(), websocket(server, link.room()), key)),
                if options.hide_address { None } else { network.webrtc() },
            ),
            Rendezvous::Internet(internet, secret) => {
                // A link's own TURN server would not do, since whoever sent the link may run it.
                if options.hide_address && options.turn.login().is_none() {
                    return Err(Error::NeedsTurn);
                }
                let webrtc = network.webrtc().ok_or(Error::NeedsWebRtc)?;

                (Box::new(nostr::Relays::new(network.clone(), internet, secret, key)), Some(webrtc))
            }
        };
        let policy = if options.hide_address { IcePolicy::Relay } else { IcePolicy::All };
        let calls = webrtc.map(|webrtc| Calls::new(webrtc, options.turn.clone(), policy));
        Ok(Self { network, signalling, calls })
    }

    pub fn identity(&self) -> Identity {
        self.signalling.identity()
    }

    pub fn has_webrtc(&self) -> bool {
        self.calls.is_some()
    }

    /// Takes the player's TURN servers for all later calls.
    pub fn set_turn(&mut self, turn: Ice) {
        if let Some(calls) = &mut self.calls {
            calls.set_turn(turn);
            self.signalling.start_over();
        }
    }

    pub fn now(&self) -> Duration {
        self.network.now()
    }

    pub fn receive(&mut self, elapsed: Duration) -> Vec<Incoming> {
        self.network.pass_time(elapsed);
        let mut incoming = Vec::new();
        for notice in self.signalling.receive(elapsed) {
            match (notice, &mut self.calls) {
                (Notice::Ice(ice), Some(calls)) => calls.set_rooms_ice(ice),
                (notice, _) => incoming.push(Incoming::Notice(notice)),
            }
        }
        if let Some(calls) = &mut self.calls {
            incoming.extend(calls.receive());
        }
        incoming
    }

    pub fn send(&mut self, outgoing: Vec<Outgoing>) {
        for outgoing in outgoing {
            match (outgoing, &mut self.calls) {
                (Outgoing::Relay(to, bytes), _) => self.signalling.relay(to, bytes),
                (Outgoing::Signal(to, handshake), _) => self.signalling.signal(to, handshake),
                (Outgoing::Company(company), _) => self.signalling.set_company(company),
                (Outgoing::Call(peer), Some(calls)) => calls.call(peer),
                (Outgoing::Accept(from, handshake), Some(calls)) => calls.accept(from, &handshake),
                (Outgoing::HangUp(peer), Some(calls)) => calls.hang_up(peer),
                (Outgoing::Direct(to, bytes), Some(calls)) => calls.send(to, bytes),
                (_, None) => {}
            }
        }
        self.signalling.flush();
    }
}
