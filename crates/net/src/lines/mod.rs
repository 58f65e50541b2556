//! The lines to every peer in a room: messages and packets on one side, and bytes on the other.
//!
//! Invariant: two peers' lines start afresh together. One that has been given up comes back in a
//! higher epoch, and the other end then gives up its own.

mod contact;
mod frame;
mod line;
mod stream;

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_protocol::MAX_PEERS;
use coyote_rollback::Peer;
use serde::Serialize;

use contact::Contact;
use frame::{Frame, Hop, Parcel};
use line::{Delivery, Line, Path};
pub(crate) use line::{LONGEST_SILENCE, spacing_for};

use crate::messages::Message;
use crate::wires::{Incoming, LONGEST_STEP, Notice, Outgoing};

/// Peers that have just left still have theirs, so there can be more than fit in a room.
const MOST_CONTACTS: usize = 4 * MAX_PEERS;
/// A frame is filled up to this, so that it is lost or delivered as one UDP packet.
const FULL_FRAME: usize = 1100;
/// More than a meeting ever joins into one delivery.
const LARGEST_DELIVERY: usize = coyote_protocol::LARGEST_MESSAGE;

/// How a peer's packets travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// Over WebRTC, with or without a TURN server's help.
    Direct,
    /// Over the room's websocket.
    Relay,
    /// Through a third peer, which both reach over WebRTC.
    Forwarded,
}

/// Something that came from the room.
pub(crate) enum Arrival {
    /// A line to this peer has been heard for the first time.
    Joined(Peer),
    Left(Peer),
    Message(Peer, Box<Message>),
    Packet(Peer, Vec<u8>),
}

#[derive(Default)]
pub(crate) struct Lines {
    me: Option<Peer>,
    can_carry: bool,
    can_relay: bool,
    /// Why the meeting is gone, and for how long it has been.
    meeting_loss: Option<(String, Duration)>,
    stay: Duration,
    /// Above that of any line that has ended.
    next_epoch: u32,
    contacts: BTreeMap<Peer, Contact>,
    arrivals: Vec<Arrival>,
    outgoing: Vec<Outgoing>,
}

impl Lines {
    /// `stay` is how long we count as having been in the room already.
    pub fn new(can_carry: bool, stay: Duration) -> Self {
        Self { can_carry, stay, ..Self::default() }
    }

    /// Who we are, once the meeting has let us in.
    pub fn me(&self) -> Option<Peer> {
        self.me
    }

    pub fn meeting_loss(&self) -> Option<(&str, Duration)> {
        self.meeting_loss.as_ref().map(|(cause, time)| (cause.as_str(), *time))
    }

    pub fn route(&self, peer: Peer) -> Option<Route> {
        self.line(peer)?.route()
    }

    pub fn ping(&self, peer: Peer) -> Option<Duration> {
        self.line(peer)?.ping()
    }

    pub fn silence(&self, peer: Peer) -> Option<Duration> {
        self.line(peer).map(Line::silence)
    }

    pub fn sent_bytes(&self, peer: Peer) -> Option<u64> {
        Some(self.line(peer)?.sent_bytes)
    }

    pub fn epoch(&self, peer: Peer) -> Option<u32> {
        Some(self.line(peer)?.epoch)
    }

    /// See [`Line::lead`].
    pub fn lead(&self, peer: Peer) -> Option<i64> {
        self.line(peer)?.lead
    }

    pub fn is_backed_up(&self, peer: Peer) -> bool {
        self.line(peer).is_some_and(|line| line.sender.is_backed_up())
    }

    /// Whether the route to `peer` has been found and measured.
    pub fn is_settled(&self, peer: Peer) -> bool {
        self.contacts.get(&peer).is_some_and(|contact| {
            contact.line.is_settled(self.can_carry && !contact.declines_calls)
        })
    }

    pub fn is_expecting(&self) -> bool {
        self.contacts.values().any(Contact::is_expected)
    }

    pub fn has_unreachable(&self) -> bool {
        !self.can_relay && self.contacts.values().any(Contact::is_unreachable)
    }

    pub fn is_flushed(&self) -> bool {
        self.contacts.values().all(|contact| contact.line.sender.is_flushed())
    }

    /// Takes in what `peer` says of itself. Those that it `sees` may be reached through it.
    pub fn learn(&mut self, peer: Peer, can_carry: bool, sees: &[Peer]) {
        self.contacts.entry(peer).and_modify(|contact| contact.declines_calls = !can_carry);
        sees.iter().take(MAX_PEERS).for_each(|other| _ = self.contact(*other));
    }

    pub fn say(&mut self, peer: Peer, message: &Message) {
        if let Some(contact) = self.contacts.get_mut(&peer).filter(|contact| contact.is_heard()) {
            contact.line.sender.say(&message.encode());
        }
    }

    pub fn say_to_all(&mut self, message: &Message) {
        let (message, heard) =
            (message.encode(), self.contacts.values_mut().filter(|contact| contact.is_heard()));
        heard.for_each(|contact| contact.line.sender.say(&message));
    }

    pub fn send_packet(&mut self, peer: Peer, packet: Vec<u8>) {
        self.contacts.entry(peer).and_modify(|contact| contact.line.send_packet(packet));
    }

    /// What `incoming` amounts to. A peer's last words come before its leaving.
    pub fn receive(&mut self, elapsed: Duration, incoming: Vec<Incoming>) -> Vec<Arrival> {
        // A first stay begins when we are let in, however long that takes.
        if self.me.is_some() || !self.stay.is_zero() {
            self.stay = self.stay.saturating_add(elapsed);
        }
        self.contacts.values_mut().for_each(|contact| contact.wait(elapsed.min(LONGEST_STEP)));
        self.meeting_loss.iter_mut().for_each(|(_, time)| *time += elapsed.min(LONGEST_STEP));
        for incoming in incoming {
            match incoming {
                Incoming::Notice(notice) => self.heed(notice),
                Incoming::Opened(peer) => self.set_open(peer, true),
                Incoming::Closed(peer) => self.set_open(peer, false),
                Incoming::Carried(peer, bytes) => self.unpack(peer, Path::Direct, &bytes),
            }
        }
        let is_over = |contact: &Contact| {
            contact.line.is_dead() && (contact.is_heard() || !contact.is_present)
        };
        for peer in Vec::from_iter(
            self.contacts.iter().filter(|(_, contact)| is_over(contact)).map(|(peer, _)| *peer),
        ) {
            self.give_up(peer);
        }
        std::mem::take(&mut self.arrivals)
    }

    /// Whatever has been said, and whatever else is due.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        let direct =
            self.contacts.iter().filter(|(_, contact)| contact.line.route() == Some(Route::Direct));
        let forwarders: Vec<_> = direct.map(|(peer, _)| *peer).collect();
        for (&peer, contact) in &mut self.contacts {
            // Any rule would do that picks the same one at both ends.
            if self.can_carry && self.me < Some(peer) && contact.take_call() {
                self.outgoing.push(Outgoing::Call(peer));
            }
            let own = [
                contact.is_open.then_some(Path::Direct),
                (self.can_relay && contact.is_present).then_some(Path::Relay),
            ];
            let forwarded =
                forwarders.iter().filter(|forwarder| **forwarder != peer).copied().map(Path::Via);
            let paths: Vec<_> = own.into_iter().flatten().chain(forwarded).collect();
            for (path, frame) in frames(peer, &mut contact.line, &paths, self.stay) {
                contact.line.sent_bytes += frame.len() as u64;
                self.outgoing.push(match path {
                    Path::Direct => Outgoing::Carry(peer, frame),
                    Path::Relay => Outgoing::Relay(peer, frame),
                    Path::Via(forwarder) => Outgoing::Carry(forwarder, frame),
                });
            }
        }
        std::mem::take(&mut self.outgoing)
    }

    fn line(&self, peer: Peer) -> Option<&Line> {
        self.contacts.get(&peer).map(|contact| &contact.line)
    }

    /// It is made if there is room for it.
    fn contact(&mut self, peer: Peer) -> Option<&mut Contact> {
        if self.me.is_some_and(|me| me != peer)
            && self.contacts.len() < MOST_CONTACTS
            && !self.contacts.contains_key(&peer)
        {
            self.contacts.entry(peer).or_default().renew(self.next_epoch);
        }
        self.contacts.get_mut(&peer)
    }

    fn give_up(&mut self, peer: Peer) {
        let Some(mut contact) = self.contacts.remove(&peer) else { return };
        self.arrivals.extend(contact.is_heard().then_some(Arrival::Left(peer)));
        self.next_epoch = self.next_epoch.max(contact.line.epoch.saturating_add(1));
        if contact.is_present {
            contact.renew(self.next_epoch);
            self.contacts.insert(peer, contact);
        } else {
            self.outgoing.push(Outgoing::HangUp(peer));
        }
    }

    fn heed(&mut self, notice: Notice) {
        match notice {
            Notice::Welcome { me, can_relay } => {
                (self.me, self.can_relay, self.meeting_loss) = (Some(me), can_relay, None)
            }
            Notice::Ice(_) => {}
            Notice::Present(peer) => self.contact(peer).into_iter().for_each(Contact::meet),
            Notice::Absent(peer) => {
                if let Some(contact) = self.contacts.get_mut(&peer) {
                    contact.is_present = false;
                    contact.line.suspect();
                }
            }
            Notice::Signal(peer, handshake) => {
                if let Some(contact) = self.contacts.get_mut(&peer) {
                    contact.has_signalled = true;
                    self.outgoing.push(Outgoing::Accept(peer, handshake));
                }
            }
            Notice::Relayed(peer, bytes) => self.unpack(peer, Path::Relay, &bytes),
            Notice::Lost(cause) => {
                let time = self.meeting_loss().map(|(_, time)| time).unwrap_or_default();
                self.meeting_loss = Some((cause, time));
                for contact in self.contacts.values_mut() {
                    // A desktop that hosts takes its server with it. A relayed peer is silent
                    // either way.
                    if std::mem::take(&mut contact.is_present)
                        && contact.line.route() == Some(Route::Direct)
                    {
                        contact.line.suspect();
                    }
                }
            }
        }
    }

    fn set_open(&mut self, peer: Peer, is_open: bool) {
        let Some(contact) = self.contacts.get_mut(&peer) else { return };
        contact.is_open = is_open;
        contact.line.beat_now();
        if !is_open {
            contact.line.suspect();
        }
    }

    fn unpack(&mut self, sender: Peer, path: Path, mut bytes: &[u8]) {
        while let Some(Ok((frame, rest))) =
            (bytes.len() <= LARGEST_DELIVERY).then(|| postcard::take_from_bytes::<Frame>(bytes))
        {
            bytes = rest;
            match (frame.hop, path) {
                (Hop::Straight, _) => self.hear(sender, path, frame),
                (Hop::From(origin), Path::Direct) => self.hear(origin, Path::Via(sender), frame),
                (Hop::For(target), Path::Direct) => {
                    self.outgoing.push(Outgoing::Carry(
                        target,
                        Frame { hop: Hop::From(sender), ..frame }.encode(),
                    ));
                }
                _ => {}
            }
        }
    }

    fn hear(&mut self, peer: Peer, path: Path, mut frame: Frame) {
        let Some(contact) =
            self.contacts.get_mut(&peer).filter(|contact| contact.line.epoch <= frame.epoch)
        else {
            return;
        };
        // Anyone can claim to be forwarding, so while a pair has a path of its own, that is only
        // probed.
        if matches!(path, Path::Via(_))
            && matches!(contact.line.route(), Some(Route::Direct | Route::Relay))
        {
            if contact.line.epoch != frame.epoch {
                return;
            }
            frame
                .parcels
                .retain(|parcel| matches!(parcel, Parcel::Beat { .. } | Parcel::Echo { .. }));
        }
        if contact.line.epoch < frame.epoch {
            self.arrivals.extend(contact.is_heard().then_some(Arrival::Left(peer)));
            contact.renew(frame.epoch);
        }
        for parcel in frame.parcels {
            let was_heard = contact.is_heard();
            let deliveries = contact.line.hear(path, parcel, self.stay);
            if contact.is_heard() && !was_heard {
                contact.was_heard = true;
                self.arrivals.push(Arrival::Joined(peer));
            }
            self.arrivals.extend(deliveries.into_iter().filter_map(|delivery| match delivery {
                Delivery::Message(bytes) => {
                    Message::decode(&bytes).map(|message| Arrival::Message(peer, message.into()))
                }
                Delivery::Packet(packet) => Some(Arrival::Packet(peer, packet)),
            }));
        }
    }
}

/// What is due on the line to `peer`, in as few frames as it fits.
fn frames(peer: Peer, line: &mut Line, paths: &[Path], stay: Duration) -> Vec<(Path, Vec<u8>)> {
    let mut frames: Vec<(Path, Frame, usize)> = Vec::new();
    for (path, parcel) in line.take_due(paths, stay) {
        let size = parcel.size();
        if let Some((_, frame, filled)) =
            frames.iter_mut().find(|(by, _, filled)| *by == path && filled + size <= FULL_FRAME)
        {
            frame.parcels.push(parcel);
            *filled += size;
        } else {
            let hop = if matches!(path, Path::Via(_)) { Hop::For(peer) } else { Hop::Straight };
            frames.push((path, Frame { hop, epoch: line.epoch, parcels: vec![parcel] }, size));
        }
    }
    frames.into_iter().map(|(path, frame, _)| (path, frame.encode())).collect()
}
