//! The attempts to reach each peer directly.
//!
//! Invariant: a channel that is open stays in use until a later attempt has opened.

use std::collections::BTreeMap;

use crate::protocol::{Handshake, Ice, Signal};

use super::{DataChannel, IcePolicy, Incoming, Report, Side, WebRtc};
use crate::PeerId;

pub(super) struct Calls {
    webrtc: Box<dyn WebRtc>,
    /// The player's own TURN servers.
    turn: Ice,
    rooms_ice: Ice,
    /// What follows from those two.
    ice: Ice,
    policy: IcePolicy,
    offers: u32,
    calls: BTreeMap<PeerId, Call>,
}

#[derive(Default)]
struct Call {
    latest: u32,
    /// By their attempts: the one that is open, and the latest two. On a lossy path a handshake
    /// can be slow and still succeed.
    channels: BTreeMap<u32, Box<dyn DataChannel>>,
    open: Option<u32>,
}

impl Calls {
    pub fn new(webrtc: Box<dyn WebRtc>, turn: Ice, policy: IcePolicy) -> Self {
        Self {
            webrtc,
            ice: turn.clone(),
            turn,
            rooms_ice: Ice::default(),
            policy,
            offers: 0,
            calls: BTreeMap::new(),
        }
    }

    pub fn set_turn(&mut self, turn: Ice) {
        self.turn = turn;
        self.choose_ice();
    }

    pub fn set_rooms_ice(&mut self, ice: Ice) {
        self.rooms_ice = ice;
        self.choose_ice();
    }

    /// All TURN servers must have one login, so the player's own take the place of the room's.
    /// A player who hides their address uses none of the room's servers.
    fn choose_ice(&mut self) {
        let is_kept = |url: &String| match self.policy {
            IcePolicy::All => self.turn.login().is_none() || url.trim_start().starts_with("stun:"),
            IcePolicy::Relay => false,
        };
        let urls = Vec::from(self.turn.clone())
            .into_iter()
            .chain(Vec::from(self.rooms_ice.clone()).into_iter().filter(is_kept));
        let urls: Vec<_> = urls.collect();
        let fitting =
            (0..=urls.len()).rev().find_map(|count| urls[..count].to_vec().try_into().ok());
        self.ice = fitting.unwrap_or_default();
        self.webrtc.prepare(&self.ice);
    }

    pub fn call(&mut self, peer: PeerId) {
        self.offers += 1;
        self.begin(peer, Side::Caller, self.offers);
    }

    /// The server cleans signals too, but it need not be ours, and a relay cannot.
    pub fn accept(&mut self, from: PeerId, handshake: &Handshake) {
        let Some(Handshake { attempt, signal }) = handshake.cleaned() else { return };
        if matches!(signal, Signal::Offer(_)) {
            if self.calls.get(&from).is_some_and(|call| call.latest >= attempt) {
                return;
            }
            self.begin(from, Side::Callee, attempt);
        }
        if let Some(channel) =
            self.calls.get_mut(&from).and_then(|it| it.channels.get_mut(&attempt))
        {
            channel.signal(signal);
        }
    }

    pub fn hang_up(&mut self, peer: PeerId) {
        self.calls.remove(&peer);
    }

    pub fn send(&mut self, to: PeerId, bytes: Vec<u8>) {
        if let Some(channel) =
            self.calls.get_mut(&to).and_then(|call| call.channels.get_mut(&call.open?))
        {
            channel.send(bytes);
        }
    }

    pub fn receive(&mut self) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        for (&peer, call) in &mut self.calls {
            for (&number, channel) in &mut call.channels {
                for report in channel.take_reports() {
                    match report {
                        Report::Signal(signal) if number == call.latest => {
                            let handshake = Handshake { attempt: number, signal }.cleaned();
                            incoming.extend(handshake.map(|it| Incoming::Signal(peer, it)));
                        }
                        Report::Opened if call.open < Some(number) => {
                            tracing::debug!("call {number} with {peer} has opened");
                            call.open = Some(number);
                            incoming.push(Incoming::Opened(peer));
                        }
                        Report::Closed if call.open == Some(number) => {
                            tracing::debug!("call {number} with {peer} has closed");
                            call.open = None;
                            incoming.push(Incoming::Closed(peer));
                        }
                        Report::Bytes(received) => incoming.push(Incoming::Direct(peer, received)),
                        Report::Signal(_) | Report::Opened | Report::Closed => {}
                    }
                }
            }
            call.drop_outdated();
        }
        incoming
    }

    fn begin(&mut self, peer: PeerId, side: Side, attempt: u32) {
        tracing::debug!("call {attempt} with {peer} begins, as the {side:?}");
        let call = self.calls.entry(peer).or_default();
        call.latest = attempt;
        let channel = self.webrtc.open(side, &self.ice, self.policy);
        call.channels.insert(attempt, channel);
        call.drop_outdated();
    }
}

impl Call {
    fn drop_outdated(&mut self) {
        let oldest = self.channels.keys().nth_back(1).copied().max(self.open);
        self.channels.retain(|attempt, _| Some(*attempt) >= oldest || Some(*attempt) == self.open);
    }
}
