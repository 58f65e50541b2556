//! Websockets in memory, and the server behind them.
//!
//! A websocket is TCP: while its path is down, what is sent waits, and nothing is lost.

use std::time::Duration;

use serde_json::Value;
use url::Url;

use super::{Health, MachineId, Port, Queue, World};
use crate::protocol::{Event, Request};
use crate::transport::websocket::{Incoming, Payload, WebSocket};
use crate::{Ice, Identity};

/// A service drops a client that it has not heard for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub(super) struct Stream {
    pub machine: MachineId,
    pub url: Url,
    /// `None` closes the websocket.
    to_service: Queue<Option<Payload>>,
    to_client: Queue<Incoming>,
    heard_at: Duration,
    pub client: Client,
    is_dropped: bool,
}

/// What a service knows of the other end of a stream.
#[derive(Clone, PartialEq)]
pub(super) enum Client {
    New,
    /// It has joined the server's room.
    Member(Identity),
    /// It has subscribed to a relay's topic.
    Subscriber(Value),
    Closed,
}

pub(super) struct MemoryWebSocket {
    port: Port,
    number: u64,
}

impl MemoryWebSocket {
    pub fn open(port: Port, url: &str) -> Self {
        let mut world = port.network.world();
        let number = world.next_number();
        let stream = Stream {
            machine: port.machine,
            url: url.parse().expect("a link's addresses have been checked"),
            to_service: Queue::new(),
            to_client: Queue::new(),
            heard_at: world.now,
            client: Client::New,
            is_dropped: false,
        };
        world.streams.insert(number, stream);
        drop(world);
        Self { port, number }
    }
}

impl WebSocket for MemoryWebSocket {
    fn send(&self, payload: Payload) {
        let world = &mut *self.port.network.world();
        if !world.machines[self.port.machine].has_crashed {
            let due = world.arrival();
            world.stream(self.number).to_service.push(due, Some(payload));
        }
    }

    fn next(&mut self) -> Option<(Duration, Incoming)> {
        let world = &mut *self.port.network.world();
        let now = world.now;
        world
            .is_online(self.port.machine)
            .then(|| world.stream(self.number).to_client.pop_dated(now))?
    }
}

impl Drop for MemoryWebSocket {
    fn drop(&mut self) {
        let world = &mut *self.port.network.world();
        let (due, is_online) = (world.arrival(), world.is_online(self.port.machine));
        let stream = world.stream(self.number);
        stream.is_dropped = true;
        if is_online {
            stream.to_service.push(due, None);
        } else {
            stream.to_service = Queue::new();
        }
    }
}

impl World {
    /// Has the server and the relays answer all that has reached them.
    pub fn run_services(&mut self) {
        let now = self.now;
        self.streams.retain(|_, stream| !stream.is_dropped || stream.client != Client::Closed);
        for number in Vec::from_iter(self.streams.keys().copied()) {
            let stream = &self.streams[&number];
            let host = stream.url.host_str().and_then(|host| self.faults.hosts.get(host));
            let is_member = matches!(stream.client, Client::Member(_));
            let is_silent = now - stream.heard_at > LONGEST_SILENCE;
            match host.unwrap_or(&self.faults.signalling) {
                _ if stream.client == Client::Closed => {}
                Health::Hung => {}
                Health::Down => self.close(number),
                Health::Up if is_silent && (is_member || stream.is_dropped) => self.dismiss(number),
                Health::Up if !self.is_online(stream.machine) => {}
                Health::Up => {
                    while let Some(payload) = self.stream(number).to_service.pop(now) {
                        self.stream(number).heard_at = now;
                        match payload {
                            Some(Payload::Bytes(bytes)) => self.serve(number, &bytes),
                            Some(Payload::Text(text)) => self.relay(number, &text),
                            None => self.dismiss(number),
                        }
                    }
                }
            }
        }
    }

    /// Answers as a `coyote-server` does.
    fn serve(&mut self, number: u64, bytes: &[u8]) {
        let others = self.members_beside(number);
        let to = |id| others.iter().filter(move |(_, other)| other.id() == id).map(|other| other.0);
        let mut events = Vec::new();
        match (Request::decode(bytes), self.streams[&number].client.clone()) {
            (Some(Request::Join(_, secret, key)), Client::New) => {
                let me = secret.identity(key);
                self.stream(number).client = Client::Member(me);
                events.push((number, Event::Welcome(me.id(), Ice::default())));
                for &(stream, other) in &others {
                    if other == me {
                        self.close(stream);
                    } else {
                        events.extend([
                            (number, Event::Present(other)),
                            (stream, Event::Present(me)),
                        ]);
                    }
                }
            }
            (Some(Request::Ping), Client::Member(_)) => events.push((number, Event::Pong)),
            (Some(Request::Signal(id, step)), Client::Member(me)) => {
                events.extend(to(id).map(|stream| (stream, Event::Signal(me.id(), step.clone()))));
            }
            (Some(Request::Relay(parts)), Client::Member(me)) => {
                for (id, bytes) in parts {
                    events
                        .extend(to(id).next().map(|stream| (stream, Event::Relay(me.id(), bytes))));
                }
            }
            _ => {}
        }
        for (stream, event) in events {
            self.answer(stream, Ok(Payload::Bytes(event.encode())));
        }
    }

    /// Closes a stream, and tells its room.
    fn dismiss(&mut self, number: u64) {
        if let Client::Member(me) = self.streams[&number].client {
            for (stream, _) in self.members_beside(number) {
                self.answer(stream, Ok(Payload::Bytes(Event::Left(me.id()).encode())));
            }
        }
        self.close(number);
    }

    fn close(&mut self, number: u64) {
        self.stream(number).client = Client::Closed;
        self.answer(number, Err("it closed the connection".to_owned()));
    }

    pub(super) fn answer(&mut self, number: u64, incoming: Incoming) {
        let due = self.arrival();
        self.stream(number).to_client.push(due, incoming);
    }

    /// The other streams to the same address.
    pub(super) fn beside(&self, number: u64) -> impl Iterator<Item = (u64, &Stream)> {
        let url = &self.streams[&number].url;
        let streams = self.streams.iter().map(|(other, stream)| (*other, stream));
        streams.filter(move |(other, stream)| *other != number && stream.url == *url)
    }

    fn members_beside(&self, number: u64) -> Vec<(u64, Identity)> {
        let members = self.beside(number).filter_map(|(other, stream)| match stream.client {
            Client::Member(identity) => Some((other, identity)),
            _ => None,
        });
        members.collect()
    }

    fn is_online(&self, machine: MachineId) -> bool {
        let id = self.machines[machine].id;
        !self.faults.offline.contains(&id) && !self.faults.unplugged.contains(&id)
    }

    pub(super) fn stream(&mut self, number: u64) -> &mut Stream {
        self.streams.get_mut(&number).expect("a stream lasts until both ends have closed it")
    }
}
