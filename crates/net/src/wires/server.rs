//! Meeting in a room of a `coyote-server`.
//!
//! Invariant: a number stays with the voucher that first had it, even if the server restarts.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_protocol::{Event, Handshake, MAX_PEERS, PeerId, Request, Secret, VERSION, Voucher};
use coyote_rollback::Peer;

use super::websocket::{Payload, WebSocket, quoted};
use super::{LONGEST_STEP, Meeting, Notice};
use crate::keys::random;

const LONGEST_CONNECT: Duration = Duration::from_secs(10);
const PING: Duration = Duration::from_secs(1);
/// Shorter than the silence for which a player is dropped, so that the server gets the blame.
const LONGEST_SILENCE: Duration = Duration::from_secs(7);
/// What is relayed is gathered for this long, which keeps a fast display within the server's rate.
const GATHERING: Duration = Duration::from_millis(8);
/// With one more chunk, this still fits in a websocket message.
const LARGEST_GATHERING: usize = 16 * 1024;
/// The wait before connecting again. It grows by this much with each failure in a row, up to eight
/// times.
const REST: Duration = Duration::from_millis(250);
/// A page that is slow to start can miss its turn to speak, so a first refusal is not the last
/// word.
const FIRST_TRIES: u32 = 3;
const MOST_REMEMBERED: usize = 4096;

pub(super) struct Server {
    url: String,
    secret: Secret,
    /// There is none while it rests.
    socket: Option<WebSocket>,
    is_in: bool,
    failures: u32,
    /// Each number's first voucher, and whether that is the one that has it now.
    known: BTreeMap<PeerId, (Voucher, bool)>,
    to_relay: BTreeMap<PeerId, Vec<u8>>,
    since_it_spoke: Duration,
    since_ping: Duration,
    since_relay: Duration,
}

impl Server {
    pub fn new(url: String) -> Self {
        let (socket, is_in, failures, known, to_relay, since_it_spoke, since_ping, since_relay) =
            Default::default();
        let secret = Secret(random());
        let mut server = Self {
            url,
            secret,
            socket,
            is_in,
            failures,
            known,
            to_relay,
            since_it_spoke,
            since_ping,
            since_relay,
        };
        server.connect();
        server
    }

    fn connect(&mut self) {
        (self.socket, self.since_it_spoke) =
            (Some(WebSocket::open(self.url.clone())), Duration::ZERO);
        self.ask(&Request::Join(VERSION, self.secret));
    }

    fn listen(&mut self, notices: &mut Vec<Notice>) -> Result<(), String> {
        while let Some(payload) = self.socket.as_mut().and_then(WebSocket::next) {
            self.since_it_spoke = Duration::ZERO;
            match payload? {
                Payload::Text(farewell) => return Err(quoted(&farewell)),
                Payload::Bytes(bytes) => {
                    self.translate(
                        Event::decode(&bytes).ok_or("it sent something that makes no sense")?,
                        notices,
                    );
                }
            }
        }
        let patience = if self.is_in { LONGEST_SILENCE } else { LONGEST_CONNECT };
        if self.socket.is_some() && self.since_it_spoke > patience {
            self.failures += if self.is_in { 0 } else { FIRST_TRIES };
            return Err(format!("it did not answer in {} seconds", patience.as_secs()));
        }
        Ok(())
    }

    fn translate(&mut self, event: Event, notices: &mut Vec<Notice>) {
        match event {
            Event::Welcome(_, ice) if !self.is_in => {
                (self.is_in, self.failures) = (true, 0);
                let me = Peer(self.secret.voucher().id().0);
                notices.extend([Notice::Ice(ice), Notice::Welcome { me, can_relay: true }]);
            }
            _ if !self.is_in => {}
            Event::Ice(ice) => notices.push(Notice::Ice(ice)),
            Event::Present(voucher) => {
                if self.known.len() >= MOST_REMEMBERED {
                    self.known.retain(|_, (_, is_there)| *is_there);
                }
                let (first, is_there) = self.known.entry(voucher.id()).or_insert((voucher, true));
                *is_there = *first == voucher;
                notices.extend(is_there.then_some(Notice::Present(Peer(voucher.id().0))));
            }
            Event::Left(id) if self.has(id) => {
                self.known.entry(id).and_modify(|(_, is_there)| *is_there = false);
                notices.push(Notice::Absent(Peer(id.0)));
            }
            Event::Signal(id, handshake) if self.has(id) => {
                notices.push(Notice::Signal(Peer(id.0), handshake))
            }
            Event::Relay(id, bytes) if self.has(id) => {
                notices.push(Notice::Relayed(Peer(id.0), bytes))
            }
            _ => {}
        }
    }

    fn has(&self, id: PeerId) -> bool {
        self.known.get(&id).is_some_and(|(_, is_there)| *is_there)
    }

    fn send_gathered(&mut self) {
        if !self.to_relay.is_empty() {
            let parts: Vec<_> = std::mem::take(&mut self.to_relay).into_iter().collect();
            parts.chunks(MAX_PEERS - 1).for_each(|parts| self.ask(&Request::Relay(parts.to_vec())));
            self.since_relay = Duration::ZERO;
        }
    }

    fn ask(&self, request: &Request) {
        self.socket.iter().for_each(|socket| socket.send(Payload::Bytes(request.encode())));
    }
}

impl Meeting for Server {
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        for clock in [&mut self.since_it_spoke, &mut self.since_ping, &mut self.since_relay] {
            *clock += elapsed.min(LONGEST_STEP);
        }
        let mut notices = Vec::new();
        if let Err(cause) = self.listen(&mut notices) {
            (self.socket, self.since_it_spoke, self.failures) =
                (None, Duration::ZERO, self.failures + 1);
            self.known.values_mut().for_each(|(_, is_there)| *is_there = false);
            let is_news = std::mem::take(&mut self.is_in) || self.failures >= FIRST_TRIES;
            notices.extend(is_news.then_some(Notice::Lost(cause)));
        }
        if self.socket.is_none() && self.since_it_spoke >= REST * self.failures.min(8) {
            self.connect();
        }
        notices
    }

    fn signal(&mut self, to: Peer, handshake: Handshake) {
        if self.has(PeerId(to.0)) {
            self.ask(&Request::Signal(PeerId(to.0), handshake));
        }
    }

    fn relay(&mut self, to: Peer, bytes: Vec<u8>) {
        self.to_relay.entry(PeerId(to.0)).or_default().extend(bytes);
        if self.to_relay.values().map(Vec::len).sum::<usize>() > LARGEST_GATHERING {
            self.send_gathered();
        }
    }

    fn flush(&mut self) {
        if self.since_relay >= GATHERING {
            self.send_gathered();
        }
        if self.is_in && self.since_ping >= PING {
            self.since_ping = Duration::ZERO;
            self.ask(&Request::Ping);
        }
    }
}
