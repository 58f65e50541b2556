//! Who is in which room.
//!
//! Invariant: joining is one step under one lock, so two peers that arrive together cannot miss
//! each other. No queue grows without bound: a peer that does not read is dropped.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use matchbox_protocol::{PeerEvent, PeerId};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use uuid::Uuid;

const MAX_ROOMS: usize = 4096;
/// Four play, and the rest wait for a seat.
const MAX_PEERS: usize = 8;
const MAX_QUEUED: usize = 256;
const LONGEST_NAME: usize = 32;

/// What peers may pass to each other while they connect.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Signal {
    IceCandidate(String),
    Offer(String),
    Answer(String),
}

pub(crate) type Event = PeerEvent<Signal>;

#[derive(Clone, Default)]
pub(crate) struct Rooms(Arc<Mutex<Registry>>);

#[derive(Default)]
struct Registry {
    rooms: HashMap<String, Room>,
}

#[derive(Default)]
struct Room {
    peers: BTreeMap<PeerId, mpsc::Sender<Event>>,
    arrivals: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("a room's name is 1 to {LONGEST_NAME} letters, digits or dashes")]
    BadName,
    #[error("this room already holds {MAX_PEERS} peers")]
    RoomFull,
    #[error("this server already holds {MAX_ROOMS} rooms")]
    ServerFull,
}

/// One peer's place in a room. It leaves when this is dropped.
pub(crate) struct Membership {
    rooms: Rooms,
    room: String,
    id: PeerId,
    pub inbox: mpsc::Receiver<Event>,
}

impl Rooms {
    pub fn join(&self, name: &str) -> Result<Membership, Refusal> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.bytes().all(is_allowed) {
            return Err(Refusal::BadName);
        }
        let (name, mut registry) = (name.to_ascii_lowercase(), self.lock());
        if registry.rooms.len() >= MAX_ROOMS && !registry.rooms.contains_key(&name) {
            return Err(Refusal::ServerFull);
        }
        let room = registry.rooms.entry(name.clone()).or_default();
        if room.peers.len() >= MAX_PEERS {
            return Err(Refusal::RoomFull);
        }
        // Ids sort by arrival, which lets peers agree on a host without asking each other.
        room.arrivals += 1;
        let id = PeerId(Uuid::from_u64_pair(room.arrivals, Uuid::new_v4().as_u64_pair().1));
        let (outbox, inbox) = mpsc::channel(MAX_QUEUED);
        room.tell_all(&PeerEvent::NewPeer(id));
        room.peers.insert(id, outbox);
        room.tell(id, PeerEvent::IdAssigned(id));
        Ok(Membership { rooms: self.clone(), room: name, id, inbox })
    }

    fn lock(&self) -> MutexGuard<'_, Registry> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Room {
    fn tell(&mut self, peer: PeerId, event: Event) {
        if self.peers.get(&peer).is_some_and(|outbox| outbox.try_send(event).is_err()) {
            self.peers.remove(&peer);
        }
    }

    fn tell_all(&mut self, event: &Event) {
        self.peers.retain(|_, outbox| outbox.try_send(event.clone()).is_ok());
    }
}

impl Membership {
    /// Passes a signal on, if its receiver is in the same room.
    pub fn signal(&self, receiver: PeerId, data: Signal) {
        if let Some(room) = self.rooms.lock().rooms.get_mut(&self.room).filter(|_| receiver != self.id) {
            room.tell(receiver, PeerEvent::Signal { sender: self.id, data });
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut registry = self.rooms.lock();
        let Some(room) = registry.rooms.get_mut(&self.room) else { return };
        room.peers.remove(&self.id);
        room.tell_all(&PeerEvent::PeerLeft(self.id));
        if room.peers.is_empty() {
            registry.rooms.remove(&self.room);
        }
    }
}
