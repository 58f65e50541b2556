//! Meeting in a room of a `coyote-server`.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_protocol::{Event, MAX_PEERS, PeerId, Request, Secret, Signal, VERSION};
use coyote_rollback::Peer;

use super::websocket::WebSocket;
use super::{Meeting, Notice};
use crate::Link;

const LONGEST_CONNECT: Duration = Duration::from_secs(10);
const PING: Duration = Duration::from_secs(1);
/// Shorter than the silence for which a player is dropped, so that the server gets the blame.
const LONGEST_SILENCE: Duration = Duration::from_secs(7);
/// What is relayed is gathered for this long, which keeps a fast display within the server's rate.
const GATHERING: Duration = Duration::from_millis(8);
/// With one more chunk, this still fits in a websocket message.
const LARGEST_GATHERING: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Connecting,
    /// The server names everyone who is there before it answers our first ping.
    RollCall,
    Admitted,
}

pub(super) struct Server {
    /// Until it has ended.
    socket: Option<WebSocket>,
    stage: Stage,
    to_relay: BTreeMap<PeerId, Vec<u8>>,
    since_it_spoke: Duration,
    since_ping: Duration,
    since_relay: Duration,
}

impl Server {
    pub fn connect(link: &Link, secret: Secret) -> Self {
        let socket = WebSocket::open(link.websocket());
        [Request::Join(VERSION, secret), Request::Ping].iter().for_each(|request| socket.send(request));
        let (to_relay, since_it_spoke, since_ping, since_relay) = Default::default();
        Self { socket: Some(socket), stage: Stage::Connecting, to_relay, since_it_spoke, since_ping, since_relay }
    }

    fn listen(&mut self, notices: &mut Vec<Notice>) -> Result<(), String> {
        while let Some(event) = self.socket.as_mut().and_then(WebSocket::next) {
            self.since_it_spoke = Duration::ZERO;
            notices.extend(self.translate(event?));
        }
        let patience = if self.stage == Stage::Connecting { LONGEST_CONNECT } else { LONGEST_SILENCE };
        if self.socket.is_some() && self.since_it_spoke > patience {
            return Err(format!("it did not answer in {} seconds", patience.as_secs()));
        }
        Ok(())
    }

    fn translate(&mut self, event: Event) -> Option<Notice> {
        Some(match event {
            Event::Welcome(PeerId(me), ice) if self.stage == Stage::Connecting => {
                self.stage = Stage::RollCall;
                Notice::Welcome(Peer(me), ice)
            }
            _ if self.stage == Stage::Connecting => return None,
            Event::Pong => {
                self.stage = Stage::Admitted;
                return None;
            }
            Event::Present(PeerId(peer), badge) => {
                Notice::Present { peer: Peer(peer), badge, was_here_first: self.stage == Stage::RollCall }
            }
            Event::Left(PeerId(peer)) => Notice::Absent(Peer(peer)),
            Event::Signal(PeerId(peer), signal) => Notice::Signal(Peer(peer), signal),
            Event::Relay(PeerId(peer), bytes) => Notice::Relayed(Peer(peer), bytes),
            _ => return None,
        })
    }

    fn send_gathered(&mut self) {
        if !self.to_relay.is_empty() {
            let parts: Vec<_> = std::mem::take(&mut self.to_relay).into_iter().collect();
            parts.chunks(MAX_PEERS - 1).for_each(|parts| self.ask(&Request::Relay(parts.to_vec())));
            self.since_relay = Duration::ZERO;
        }
    }

    fn ask(&self, request: &Request) {
        self.socket.iter().for_each(|socket| socket.send(request));
    }
}

impl Meeting for Server {
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        for clock in [&mut self.since_it_spoke, &mut self.since_ping, &mut self.since_relay] {
            // A long gap between calls is this machine's pause, not the server's silence.
            *clock += elapsed.min(Duration::from_secs(1));
        }
        let mut notices = Vec::new();
        if let Err(cause) = self.listen(&mut notices) {
            self.socket = None;
            notices.push(Notice::Lost(cause));
        }
        notices
    }

    fn signal(&mut self, to: Peer, signal: Signal) {
        self.ask(&Request::Signal(PeerId(to.0), signal));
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
        if self.since_ping >= PING {
            self.since_ping = Duration::ZERO;
            self.ask(&Request::Ping);
        }
    }
}
