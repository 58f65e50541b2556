//! Carries messages and packets to every peer in a room: over WebRTC where that works, and
//! through the server where it does not.

mod line;
mod webrtc;
mod websocket;

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_protocol::{Badge, Event, MAX_PEERS, PeerId, Request, Secret, VERSION};
use coyote_rollback::Peer;
use serde::Serialize;

use line::{Delivery, Line, Parcel};
use webrtc::WebRtc;
use websocket::WebSocket;

use crate::Link;
use crate::messages::Message;

const LONGEST_CONNECT: Duration = Duration::from_secs(10);
const PING: Duration = Duration::from_secs(1);
/// Shorter than the silence for which a player is dropped, so that the server gets the blame.
const LONGEST_SERVER_SILENCE: Duration = Duration::from_secs(7);
/// What is relayed is gathered for this long, which keeps a fast display within the server's rate.
const RELAY_GATHERING: Duration = Duration::from_millis(8);
/// With one more chunk, this still fits in a websocket message.
const LARGEST_GATHERING: usize = 16 * 1024;

/// More than that many bytes of real parcels. Empty ones would otherwise cost far more than they weigh.
const MOST_GATHERED_PARCELS: usize = 2048;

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
    Joined(Peer, Badge),
    Left(Peer),
    Message(Peer, Message),
    Packet(Peer, Vec<u8>),
    ServerLost,
}

pub(crate) struct Transport {
    /// The websocket, or why it has ended.
    server: Result<WebSocket, String>,
    me: Option<Peer>,
    relay_only: bool,
    webrtc: Option<WebRtc>,
    lines: BTreeMap<Peer, Line>,
    to_relay: BTreeMap<PeerId, Vec<u8>>,
    since_server_spoke: Duration,
    since_ping: Duration,
    since_relay: Duration,
}

impl Transport {
    pub fn connect(link: &Link, secret: Secret, relay_only: bool) -> Self {
        let server = WebSocket::open(link.websocket());
        server.send(&Request::Join(VERSION, secret));
        let (me, webrtc, lines, to_relay, since_server_spoke, since_ping, since_relay) = Default::default();
        Self {
            server: Ok(server),
            me,
            relay_only,
            webrtc,
            lines,
            to_relay,
            since_server_spoke,
            since_ping,
            since_relay,
        }
    }

    /// Our id, once the server has let us in.
    pub fn me(&self) -> Option<Peer> {
        self.me
    }

    /// Why the server is gone, if it is.
    pub fn server_loss(&self) -> Option<&String> {
        self.server.as_ref().err()
    }

    pub fn has_webrtc(&self) -> bool {
        self.webrtc.is_some()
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
    pub fn is_settled(&self, peer: Peer, it_has_webrtc: bool) -> bool {
        self.lines.get(&peer).is_some_and(|line| line.is_settled(it_has_webrtc && self.has_webrtc()))
    }

    pub fn is_flushed(&self) -> bool {
        self.lines.values().all(Line::is_flushed)
    }

    pub fn say(&mut self, peer: Peer, message: &Message) {
        self.lines.get_mut(&peer).into_iter().for_each(|line| line.say(&message.encode()));
    }

    pub fn send_packet(&mut self, peer: Peer, packet: Vec<u8>) {
        if let Some(line) = self.lines.get_mut(&peer) {
            line.send_packet(packet);
        }
    }

    /// Everything that has come since the last call. A peer's last words come before its leaving.
    pub fn receive(&mut self, elapsed: Duration) -> Vec<Arrival> {
        // A long gap between calls is this machine's pause, not the others' silence.
        let elapsed = elapsed.min(Duration::from_secs(1));
        for clock in [&mut self.since_server_spoke, &mut self.since_ping, &mut self.since_relay] {
            *clock += elapsed;
        }
        self.lines.values_mut().for_each(|line| line.wait(elapsed));
        let mut arrivals = Vec::new();
        if let Err(cause) = self.hear_server(&mut arrivals) {
            self.server = Err(cause);
            self.lines.values_mut().for_each(Line::end_relay);
            arrivals.push(Arrival::ServerLost);
        }
        let (changes, direct) =
            self.webrtc.as_mut().map(|webrtc| (webrtc.take_changes(), webrtc.receive())).unwrap_or_default();
        for (peer, is_open) in changes {
            self.lines.get_mut(&peer).into_iter().for_each(|line| line.is_open = is_open);
        }
        direct.iter().for_each(|(peer, bytes)| self.unpack(*peer, Route::Direct, bytes, &mut arrivals));
        arrivals.extend(self.lines.extract_if(.., |_, line| line.is_dead()).map(|(peer, _)| Arrival::Left(peer)));
        arrivals
    }

    /// Sends whatever has been said, and whatever else is due.
    pub fn send(&mut self) {
        for (peer, signal) in self.webrtc.as_mut().map(WebRtc::take_signals).unwrap_or_default() {
            self.ask_server(&Request::Signal(PeerId(peer.0), signal));
        }
        self.lines.values_mut().for_each(Line::send_due);
        let outboxes: Vec<_> =
            self.lines.iter_mut().map(|(peer, line)| (*peer, std::mem::take(&mut line.outbox))).collect();
        for (peer, outbox) in outboxes {
            outbox.into_iter().for_each(|(route, parcel)| self.dispatch(peer, route, &parcel));
        }
        if self.since_relay >= RELAY_GATHERING {
            self.relay();
        }
        if self.since_ping >= PING {
            self.since_ping = Duration::ZERO;
            self.ask_server(&Request::Ping);
        }
    }

    fn dispatch(&mut self, peer: Peer, route: Route, parcel: &Parcel) {
        let bytes = postcard::to_stdvec(parcel).expect("a parcel has no unsized parts");
        self.lines.get_mut(&peer).into_iter().for_each(|line| line.sent_bytes += bytes.len() as u64);
        match (route, &mut self.webrtc) {
            (Route::Direct, Some(webrtc)) => webrtc.send(peer, bytes, matches!(parcel, Parcel::Chunk { .. })),
            _ => self.to_relay.entry(PeerId(peer.0)).or_default().extend(bytes),
        }
        if self.to_relay.values().map(Vec::len).sum::<usize>() > LARGEST_GATHERING {
            self.relay();
        }
    }

    fn relay(&mut self) {
        if !self.to_relay.is_empty() {
            let parts: Vec<_> = std::mem::take(&mut self.to_relay).into_iter().collect();
            parts.chunks(MAX_PEERS - 1).for_each(|parts| self.ask_server(&Request::Relay(parts.to_vec())));
            self.since_relay = Duration::ZERO;
        }
    }

    fn ask_server(&self, request: &Request) {
        self.server.iter().for_each(|server| server.send(request));
    }

    fn hear_server(&mut self, arrivals: &mut Vec<Arrival>) -> Result<(), String> {
        while let Some(event) = self.server.as_mut().ok().and_then(WebSocket::next) {
            self.since_server_spoke = Duration::ZERO;
            self.handle(event?, arrivals);
        }
        let patience = if self.me.is_some() { LONGEST_SERVER_SILENCE } else { LONGEST_CONNECT };
        if self.server.is_ok() && self.since_server_spoke > patience {
            return Err(format!("it did not answer in {} seconds", patience.as_secs()));
        }
        Ok(())
    }

    fn handle(&mut self, event: Event, arrivals: &mut Vec<Arrival>) {
        match (event, self.me) {
            (Event::Welcome(PeerId(me), ice), None) => {
                (self.me, self.webrtc) = (Some(Peer(me)), (!self.relay_only).then(|| WebRtc::start(&ice)).flatten());
            }
            // Peers that have lost only their websocket keep their lines, so there can be more than fit in a room.
            (Event::Present(PeerId(id), badge), Some(me)) if id != me.0 && self.lines.len() < 2 * MAX_PEERS => {
                self.lines.insert(Peer(id), Line::default());
                self.webrtc.iter().filter(|_| me.0 < id).for_each(|webrtc| webrtc.call(Peer(id)));
                arrivals.push(Arrival::Joined(Peer(id), badge));
            }
            (Event::Left(PeerId(id)), _) => self.lines.get_mut(&Peer(id)).into_iter().for_each(Line::end_relay),
            (Event::Signal(PeerId(id), signal), _) if self.lines.contains_key(&Peer(id)) => {
                self.webrtc.iter().for_each(|webrtc| webrtc.signal(Peer(id), &signal));
            }
            (Event::Relay(PeerId(id), bytes), _) => self.unpack(Peer(id), Route::Relay, &bytes, arrivals),
            _ => {}
        }
    }

    /// Takes `bytes` as if the relay had brought them.
    #[cfg(test)]
    pub fn take_in(&mut self, peer: Peer, bytes: &[u8]) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        self.unpack(peer, Route::Relay, bytes, &mut arrivals);
        arrivals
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
