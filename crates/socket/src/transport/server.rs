//! Signalling through a room of a `coyote-server`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use super::websocket::{Payload, WebSocket, quoted};
use super::{LONGEST_STEP, Network, Notice, Received, Signalling};
use crate::protocol::{Event, Handshake, MAX_PEERS, Request, Secret, VERSION};
use crate::{Identity, PeerId, PublicKey};

const LONGEST_CONNECT: Duration = Duration::from_secs(10);
const PING: Duration = Duration::from_secs(1);
/// Shorter than the silence for which a peer is disconnected, so that the server gets the blame.
const LONGEST_SILENCE: Duration = Duration::from_secs(7);
/// A connection may have died while this machine slept, so the server then gets only this long.
const SILENCE_AFTER_SLEEP: Duration = Duration::from_secs(2);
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

pub(super) struct Server {
    network: Arc<dyn Network>,
    url: String,
    secret: Secret,
    key: PublicKey,
    /// There is none while it rests.
    socket: Option<Box<dyn WebSocket>>,
    is_in: bool,
    failures: u32,
    present: BTreeSet<PeerId>,
    to_relay: BTreeMap<PeerId, Vec<u8>>,
    since_it_spoke: Duration,
    since_ping: Duration,
    since_relay: Duration,
}

impl Server {
    pub fn new(network: Arc<dyn Network>, url: String, key: PublicKey) -> Self {
        let mut server = Self {
            secret: Secret(network.seed()),
            network,
            url,
            key,
            socket: None,
            is_in: false,
            failures: 0,
            present: BTreeSet::new(),
            to_relay: BTreeMap::new(),
            since_it_spoke: Duration::ZERO,
            since_ping: Duration::ZERO,
            since_relay: Duration::ZERO,
        };
        server.connect();
        server
    }

    fn connect(&mut self) {
        self.socket = Some(self.network.websocket(&self.url));
        self.since_it_spoke = Duration::ZERO;
        self.ask(&Request::Join(VERSION, self.secret, self.key));
    }

    fn listen(&mut self, notices: &mut Vec<Notice>) -> Result<(), String> {
        while let Some((at, payload)) = self.socket.as_mut().and_then(|socket| socket.next()) {
            self.since_it_spoke = Duration::ZERO;
            match payload? {
                Payload::Text(farewell) => return Err(quoted(&farewell)),
                Payload::Bytes(bytes) => {
                    let event =
                        Event::decode(&bytes).ok_or("it sent something that makes no sense")?;
                    self.translate(event, at, notices);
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

    fn translate(&mut self, event: Event, at: Duration, notices: &mut Vec<Notice>) {
        match event {
            Event::Welcome(_, ice) if !self.is_in => {
                self.is_in = true;
                self.failures = 0;
                notices.extend([Notice::Ice(ice), Notice::Welcome { can_relay: true }]);
            }
            _ if !self.is_in => {}
            Event::Ice(ice) => notices.push(Notice::Ice(ice)),
            Event::Present(identity) if self.present.len() < MAX_PEERS => {
                self.present.insert(identity.id());
                notices.push(Notice::Present(identity));
            }
            Event::Left(id) => notices.extend(self.present.take(&id).map(Notice::Absent)),
            Event::Signal(id, handshake) => notices.push(Notice::Signal(id, handshake)),
            Event::Relay(id, bytes) => notices.push(Notice::Relayed(id, Received { bytes, at })),
            Event::Welcome(..) | Event::Present(_) | Event::Pong => {}
        }
    }

    fn send_gathered(&mut self) {
        if !self.to_relay.is_empty() {
            let parts = std::mem::take(&mut self.to_relay).into_iter().take(MAX_PEERS - 1);
            self.ask(&Request::Relay(parts.collect()));
            self.since_relay = Duration::ZERO;
        }
    }

    fn ask(&self, request: &Request) {
        if let Some(socket) = &self.socket {
            socket.send(Payload::Bytes(request.encode()));
        }
    }
}

impl Signalling for Server {
    fn identity(&self) -> Identity {
        self.secret.identity(self.key)
    }

    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        for clock in [&mut self.since_it_spoke, &mut self.since_ping, &mut self.since_relay] {
            *clock += elapsed.min(LONGEST_STEP);
        }
        if elapsed > LONGEST_SILENCE && self.is_in {
            self.since_it_spoke = self.since_it_spoke.max(LONGEST_SILENCE - SILENCE_AFTER_SLEEP);
        }
        let mut notices = Vec::new();
        if let Err(cause) = self.listen(&mut notices) {
            self.socket = None;
            self.since_it_spoke = Duration::ZERO;
            self.failures += 1;
            self.present.clear();
            let is_news = std::mem::take(&mut self.is_in) || self.failures >= FIRST_TRIES;
            notices.extend(is_news.then_some(Notice::Lost(cause)));
        }
        if self.socket.is_none() && self.since_it_spoke >= REST * self.failures.min(8) {
            self.connect();
        }
        notices
    }

    fn signal(&mut self, to: PeerId, handshake: Handshake) {
        if self.present.contains(&to) {
            self.ask(&Request::Signal(to, handshake));
        }
    }

    fn relay(&mut self, to: PeerId, bytes: Vec<u8>) {
        self.to_relay.entry(to).or_default().extend(bytes);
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

impl Drop for Server {
    fn drop(&mut self) {
        self.send_gathered();
    }
}
