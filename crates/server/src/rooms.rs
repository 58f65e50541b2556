//! Who is in which room.
//!
//! Invariant: joining is one step under one lock, so two peers that arrive together cannot miss
//! each other. No queue grows without bound: a peer that does not read is dropped.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use coyote_socket::protocol::{Event, MAX_PEERS};
use coyote_socket::{Ice, Identity, PeerId};
use tokio::sync::mpsc;

use crate::limits::{MAX_ROOMS, MESSAGE_OVERHEAD, MOST_QUEUED_BYTES};
use crate::socket::Farewell;

#[derive(Clone, Default)]
pub(crate) struct Rooms(Arc<Mutex<HashMap<String, Room>>>);

#[derive(Default)]
struct Room {
    peers: BTreeMap<PeerId, Place>,
}

/// A peer keeps its place until its socket has closed, even once it has lost its outbox.
struct Place {
    identity: Identity,
    outbox: Option<Outbox>,
    /// Which connection has it. A phone may connect again before its old socket closes.
    connection: u64,
}

struct Outbox {
    messages: mpsc::UnboundedSender<Vec<u8>>,
    queued: Arc<AtomicUsize>,
}

/// One peer's place in a room. It leaves when this is dropped.
pub(crate) struct Membership {
    rooms: Rooms,
    room: String,
    pub id: PeerId,
    connection: u64,
    inbox: mpsc::UnboundedReceiver<Vec<u8>>,
    queued: Arc<AtomicUsize>,
}

impl Rooms {
    pub fn join(&self, name: &str, identity: Identity, ice: Ice) -> Result<Membership, Farewell> {
        static CONNECTIONS: AtomicU64 = AtomicU64::new(0);
        let (name, mut rooms) = (name.to_ascii_lowercase(), self.lock());
        if rooms.len() >= MAX_ROOMS && !rooms.contains_key(&name) {
            return Err(Farewell::ServerFull);
        }
        let (room, id) = (rooms.entry(name.clone()).or_default(), identity.id());
        if room
            .peers
            .get(&id)
            .map_or(room.peers.len() >= MAX_PEERS, |place| place.identity != identity)
        {
            return Err(Farewell::RoomFull);
        }
        room.peers.remove(&id);
        let earlier: Vec<_> =
            room.peers.values().map(|place| Event::Present(place.identity)).collect();
        room.tell_all(&Event::Present(identity));
        let ((messages, inbox), queued) =
            (mpsc::unbounded_channel(), Arc::<AtomicUsize>::default());
        let (outbox, connection) = (
            Some(Outbox { messages, queued: queued.clone() }),
            CONNECTIONS.fetch_add(1, Ordering::Relaxed),
        );
        room.peers.insert(id, Place { identity, outbox, connection });
        [Event::Welcome(id, ice)].iter().chain(&earlier).for_each(|event| room.tell(id, event));
        Ok(Membership { rooms: self.clone(), room: name, id, connection, inbox, queued })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Room>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Room {
    fn tell(&mut self, peer: PeerId, event: &Event) {
        let Some(Place { outbox, .. }) = self.peers.get_mut(&peer) else { return };
        let message = event.encode();
        outbox.take_if(|outbox| {
            let queued =
                outbox.queued.fetch_add(message.len() + MESSAGE_OVERHEAD, Ordering::Relaxed);
            queued > MOST_QUEUED_BYTES || outbox.messages.send(message).is_err()
        });
    }

    fn tell_all(&mut self, event: &Event) {
        self.peers
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|peer| self.tell(peer, event));
    }
}

impl Membership {
    /// Passes events on to those of their receivers that are in the same room.
    pub fn tell(&self, events: impl IntoIterator<Item = (PeerId, Event)>) {
        if let Some(room) = self.rooms.lock().get_mut(&self.room) {
            events.into_iter().for_each(|(peer, event)| room.tell(peer, &event));
        }
    }

    /// The next messages for this peer. There are none once it has let too many pile up.
    pub async fn next_messages(&mut self) -> Option<Vec<Vec<u8>>> {
        let mut messages = Vec::new();
        self.inbox.recv_many(&mut messages, 16).await;
        let bytes = messages.iter().map(|message| message.len() + MESSAGE_OVERHEAD).sum();
        self.queued.fetch_sub(bytes, Ordering::Relaxed);
        (!self.inbox.is_closed()).then_some(messages)
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut rooms = self.rooms.lock();
        let Some(room) = rooms.get_mut(&self.room) else { return };
        if room.peers.get(&self.id).is_none_or(|place| place.connection != self.connection) {
            return;
        }
        room.peers.remove(&self.id);
        room.tell_all(&Event::Left(self.id));
        if room.peers.is_empty() {
            rooms.remove(&self.room);
        }
    }
}
