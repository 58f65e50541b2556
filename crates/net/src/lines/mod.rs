//! The lines to every peer in a room: messages and packets on one side, and bytes on the other.

mod line;

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_protocol::{Badge, MAX_PEERS};
use coyote_rollback::Peer;
use serde::Serialize;

use line::{Delivery, Line, Parcel};

use crate::messages::Message;
use crate::wires::{Carried, Incoming, Notice, Outgoing};

/// More than a meeting ever joins into one delivery. Empty ones would otherwise cost far more than they weigh.
const MOST_GATHERED_PARCELS: usize = 2048;
/// Peers that have lost only the meeting keep their lines, so there can be more than fit in a room.
const MOST_LINES: usize = 2 * MAX_PEERS;

/// How a peer's packets travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Route {
    /// Over WebRTC, with or without a TURN server's help.
    Direct,
    /// Over the room's websocket.
    Relay,
}

/// Something that came from the room.
pub(crate) enum Arrival {
    Joined { peer: Peer, badge: Badge, was_here_first: bool },
    Left(Peer),
    Message(Peer, Message),
    Packet(Peer, Vec<u8>),
    MeetingLost,
}

#[derive(Default)]
pub(crate) struct Lines {
    me: Option<Peer>,
    meeting_loss: Option<String>,
    can_carry: bool,
    lines: BTreeMap<Peer, Line>,
    outgoing: Vec<Outgoing>,
}

impl Lines {
    /// Who we are, once the meeting has let us in.
    pub fn me(&self) -> Option<Peer> {
        self.me
    }

    /// Why the meeting is gone, if it is.
    pub fn meeting_loss(&self) -> Option<&str> {
        self.meeting_loss.as_deref()
    }

    pub fn can_carry(&self) -> bool {
        self.can_carry
    }

    pub fn route(&self, peer: Peer) -> Option<Route> {
        self.lines.get(&peer).map(Line::route)
    }

    pub fn ping(&self, peer: Peer) -> Option<Duration> {
        self.lines.get(&peer)?.ping
    }

    pub fn sent_bytes(&self, peer: Peer) -> Option<u64> {
        Some(self.lines.get(&peer)?.sent_bytes)
    }

    pub fn is_heard(&self, peer: Peer) -> bool {
        self.lines.get(&peer).is_some_and(|line| !line.is_silent())
    }

    pub fn is_lively(&self, peer: Peer) -> bool {
        self.lines.get(&peer).is_some_and(Line::is_lively)
    }

    pub fn is_backed_up(&self, peer: Peer) -> bool {
        self.lines.get(&peer).is_some_and(Line::is_backed_up)
    }

    /// Whether the route to `peer` has been found and measured.
    pub fn is_settled(&self, peer: Peer, it_can_carry: bool) -> bool {
        self.lines.get(&peer).is_some_and(|line| line.is_settled(it_can_carry && self.can_carry))
    }

    pub fn is_flushed(&self) -> bool {
        self.lines.values().all(Line::is_flushed)
    }

    pub fn say(&mut self, peer: Peer, message: &Message) {
        self.lines.get_mut(&peer).into_iter().for_each(|line| line.say(&message.encode()));
    }

    pub fn say_to_all(&mut self, message: &Message) {
        let message = message.encode();
        self.lines.values_mut().for_each(|line| line.say(&message));
    }

    pub fn send_packet(&mut self, peer: Peer, packet: Vec<u8>) {
        if let Some(line) = self.lines.get_mut(&peer) {
            line.send_packet(packet);
        }
    }

    /// What `incoming` amounts to. A peer's last words come before its leaving.
    pub fn receive(&mut self, elapsed: Duration, incoming: Vec<Incoming>) -> Vec<Arrival> {
        // A long gap between calls is this machine's pause, not the others' silence.
        self.lines.values_mut().for_each(|line| line.wait(elapsed.min(Duration::from_secs(1))));
        let mut arrivals = Vec::new();
        for incoming in incoming {
            match incoming {
                Incoming::Notice(notice) => self.heed(notice, &mut arrivals),
                Incoming::CanCarry => self.can_carry = true,
                Incoming::Carried(Carried::Opened(peer)) => self.set_open(peer, true),
                Incoming::Carried(Carried::Closed(peer)) => self.set_open(peer, false),
                Incoming::Carried(Carried::Bytes(peer, bytes)) => {
                    self.unpack(peer, Route::Direct, &bytes, &mut arrivals)
                }
            }
        }
        arrivals.extend(self.lines.extract_if(.., |_, line| line.is_dead()).map(|(peer, _)| Arrival::Left(peer)));
        arrivals
    }

    /// Whatever has been said, and whatever else is due.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        for (&to, line) in &mut self.lines {
            line.send_due();
            for (route, parcel) in line.outbox.drain(..) {
                let bytes = postcard::to_stdvec(&parcel).expect("a parcel has no unsized parts");
                line.sent_bytes += bytes.len() as u64;
                self.outgoing.push(match route {
                    Route::Direct => Outgoing::Carry { to, bytes, reliably: matches!(parcel, Parcel::Chunk { .. }) },
                    Route::Relay => Outgoing::Relay(to, bytes),
                });
            }
        }
        std::mem::take(&mut self.outgoing)
    }

    fn heed(&mut self, notice: Notice, arrivals: &mut Vec<Arrival>) {
        match notice {
            Notice::Welcome(me, _) => self.me = Some(me),
            Notice::Present { peer, badge, was_here_first } => {
                let Some(me) = self.me.filter(|me| *me != peer && self.lines.len() < MOST_LINES) else { return };
                self.lines.insert(peer, Line::default());
                // Any rule would do that picks the same one at both ends.
                self.outgoing.extend((me < peer).then_some(Outgoing::Call(peer)));
                arrivals.push(Arrival::Joined { peer, badge, was_here_first });
            }
            Notice::Absent(peer) => self.lines.get_mut(&peer).into_iter().for_each(Line::end_relay),
            Notice::Signal(peer, signal) => {
                self.outgoing.extend(self.lines.contains_key(&peer).then_some(Outgoing::Accept(peer, signal)));
            }
            Notice::Relayed(peer, bytes) => self.unpack(peer, Route::Relay, &bytes, arrivals),
            Notice::Lost(cause) => {
                self.meeting_loss = Some(cause);
                self.lines.values_mut().for_each(Line::end_relay);
                arrivals.push(Arrival::MeetingLost);
            }
        }
    }

    fn set_open(&mut self, peer: Peer, is_open: bool) {
        self.lines.get_mut(&peer).into_iter().for_each(|line| line.is_open = is_open);
    }

    fn unpack(&mut self, peer: Peer, route: Route, mut bytes: &[u8], arrivals: &mut Vec<Arrival>) {
        let Some(line) = self.lines.get_mut(&peer) else { return };
        for _ in 0..MOST_GATHERED_PARCELS {
            let Ok((parcel, rest)) = postcard::take_from_bytes(bytes) else { return };
            bytes = rest;
            arrivals.extend(line.hear(route, parcel).and_then(|delivery| match delivery {
                Delivery::Message(bytes) => Message::decode(&bytes).map(|message| Arrival::Message(peer, message)),
                Delivery::Packet(packet) => Some(Arrival::Packet(peer, packet)),
            }));
        }
    }
}
