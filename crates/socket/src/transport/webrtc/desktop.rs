//! WebRTC on a desktop: chooses the library for each attempt, and works around what the two share.

use std::net::{Ipv4Addr, UdpSocket};

use rtc::mdns::MulticastSocket;
use webrtc::peer_connection::RTCIceServer;

use super::lookups::{Lookup, Lookups};
use super::{matchbox, webrtc_rs};
use crate::protocol::{Ice, Signal};
use crate::transport::{DataChannel, IcePolicy, Report, Side, WebRtc};

#[derive(Default)]
struct Desktop(Lookups);

struct Attempt {
    side: Side,
    policy: IcePolicy,
    lookups: Vec<Lookup>,
    login: Option<(String, String)>,
    /// There is none until the ICE servers have been looked up, and there is a network.
    channel: Option<Box<dyn DataChannel>>,
    /// The signals that came before there was a channel.
    early: Vec<Signal>,
}

/// `None` where WebRTC cannot work.
pub(crate) fn webrtc() -> Option<Box<dyn WebRtc>> {
    has_network().then(|| Box::new(Desktop::default()) as _)
}

/// Whether the port is free on which browsers' hidden addresses are looked up. Another program may
/// keep it for itself.
pub(super) fn has_mdns() -> bool {
    MulticastSocket::new().into_std().is_ok()
}

/// Whether there is a default route. Joining a multicast group needs one, and contacts no host.
fn has_network() -> bool {
    let join = |socket: UdpSocket| {
        socket.join_multicast_v4(&Ipv4Addr::new(224, 0, 0, 251), &Ipv4Addr::UNSPECIFIED)
    };
    UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).and_then(join).is_ok()
}

impl WebRtc for Desktop {
    fn prepare(&mut self, ice: &Ice) {
        self.0.of(ice);
    }

    fn open(&mut self, side: Side, ice: &Ice, policy: IcePolicy) -> Box<dyn DataChannel> {
        let (lookups, login) = (self.0.of(ice), ice.login().cloned());
        Box::new(Attempt { side, policy, lookups, login, channel: None, early: Vec::new() })
    }
}

impl Attempt {
    fn start(&mut self) -> Option<Box<dyn DataChannel>> {
        let urls: Option<Vec<_>> = self.lookups.iter().map(Lookup::urls).collect();
        let urls = urls.filter(|_| has_network())?.concat();
        let (username, credential) = self.login.clone().unwrap_or_default();
        let servers = RTCIceServer { urls, username, credential };
        // matchbox has no ICE policy, needs mDNS, and keeps a caller's candidates until the answer,
        // which costs an event at a relay. It also panics when an attempt fails, which would end a
        // program that is built to abort.
        let is_plain_answer = self.side == Side::Callee && self.policy == IcePolicy::All;
        let mut channel = if is_plain_answer && cfg!(panic = "unwind") && has_mdns() {
            matchbox::answer(servers)
        } else {
            webrtc_rs::open(self.side, servers, self.policy)
        };
        for signal in self.early.drain(..) {
            channel.signal(signal);
        }
        Some(channel)
    }
}

impl DataChannel for Attempt {
    fn signal(&mut self, signal: Signal) {
        match &mut self.channel {
            Some(channel) => channel.signal(signal),
            None => self.early.push(signal),
        }
    }

    fn send(&mut self, bytes: Vec<u8>) {
        if let Some(channel) = &mut self.channel {
            channel.send(bytes);
        }
    }

    fn take_reports(&mut self) -> Vec<Report> {
        self.channel = self.channel.take().or_else(|| self.start());
        self.channel.as_mut().map(|channel| channel.take_reports()).unwrap_or_default()
    }
}
