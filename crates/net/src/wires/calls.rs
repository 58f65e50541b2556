//! The attempts to reach each peer directly.
//!
//! Invariant: a channel that is open stays in use until a later attempt has opened.

use std::collections::BTreeMap;

use coyote_protocol::{Handshake, Ice, Signal};
use coyote_rollback::Peer;

use super::{Carrier, Channel, Incoming, Report, Side};

pub(super) struct Calls {
    carrier: Box<dyn Carrier>,
    /// The player's own TURN servers.
    turn: Ice,
    ice: Ice,
    offers: u32,
    calls: BTreeMap<Peer, Call>,
}

#[derive(Default)]
struct Call {
    latest: u32,
    /// By their attempts: the one that is open, and the latest.
    channels: BTreeMap<u32, Box<dyn Channel>>,
    open: Option<u32>,
}

impl Calls {
    pub fn new(carrier: Box<dyn Carrier>, turn: Ice) -> Self {
        Self { carrier, ice: turn.clone(), turn, offers: 0, calls: BTreeMap::new() }
    }

    /// All TURN servers must have one login, so the player's own take the place of the room's.
    pub fn use_ice(&mut self, ice: &Ice) {
        let is_kept = |url: &String| self.turn.login().is_none() || url.trim_start().starts_with("stun:");
        let urls = Vec::from(self.turn.clone()).into_iter().chain(Vec::from(ice.clone()).into_iter().filter(is_kept));
        let urls: Vec<_> = urls.collect();
        let fitting = (0..=urls.len()).rev().find_map(|count| urls[..count].to_vec().try_into().ok());
        self.ice = fitting.unwrap_or_default();
        self.carrier.prepare(&self.ice);
    }

    pub fn call(&mut self, peer: Peer) {
        self.offers += 1;
        self.begin(peer, Side::Caller, self.offers);
    }

    /// The server cleans signals too, but it need not be ours, and a relay cannot.
    pub fn accept(&mut self, from: Peer, handshake: &Handshake) {
        let Some(Handshake { attempt, signal }) = handshake.cleaned() else { return };
        if matches!(signal, Signal::Offer(_)) {
            if self.calls.get(&from).is_some_and(|call| call.latest >= attempt) {
                return;
            }
            self.begin(from, Side::Callee, attempt);
        }
        if let Some(channel) = self.calls.get_mut(&from).and_then(|call| call.channels.get_mut(&attempt)) {
            channel.signal(signal);
        }
    }

    pub fn hang_up(&mut self, peer: Peer) {
        self.calls.remove(&peer);
    }

    pub fn send(&mut self, to: Peer, bytes: Vec<u8>) {
        if let Some(channel) = self.calls.get_mut(&to).and_then(|call| call.channels.get_mut(&call.open?)) {
            channel.send(bytes);
        }
    }

    /// What the channels have for the visit. What they have for the meeting goes to `pass_on`.
    pub fn receive(&mut self, mut pass_on: impl FnMut(Peer, Handshake)) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        for (&peer, call) in &mut self.calls {
            for (&attempt, channel) in &mut call.channels {
                for report in channel.take_reports() {
                    match report {
                        Report::Signal(signal) if attempt == call.latest => {
                            signal
                                .cleaned()
                                .into_iter()
                                .for_each(|signal| pass_on(peer, Handshake { attempt, signal }));
                        }
                        Report::Opened => {
                            call.open = Some(attempt);
                            incoming.push(Incoming::Opened(peer));
                        }
                        Report::Closed if call.open == Some(attempt) => {
                            call.open = None;
                            incoming.push(Incoming::Closed(peer));
                        }
                        Report::Bytes(bytes) => incoming.push(Incoming::Carried(peer, bytes)),
                        Report::Signal(_) | Report::Closed => {}
                    }
                }
            }
            call.drop_outdated();
        }
        incoming
    }

    fn begin(&mut self, peer: Peer, side: Side, attempt: u32) {
        let call = self.calls.entry(peer).or_default();
        call.latest = attempt;
        call.drop_outdated();
        call.channels.insert(attempt, self.carrier.open(peer, side, &self.ice));
    }
}

impl Call {
    fn drop_outdated(&mut self) {
        self.channels.retain(|attempt, _| *attempt == self.latest || Some(*attempt) == self.open);
    }
}
