//! Who is in which room.
//!
//! Invariant: joining is one step under one lock, so two peers that arrive together cannot miss
//! each other. No queue grows without bound: a peer that does not read is dropped.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use coyote_protocol::{Badge, Event, Ice, MAX_PEERS, PeerId};
use tokio::sync::mpsc;

use crate::limits::{MAX_ROOMS, MESSAGE_OVERHEAD, MOST_QUEUED_BYTES};
use crate::socket::Farewell;

#[derive(Clone, Default)]
pub(crate) struct Rooms(Arc<Mutex<HashMap<String, Room>>>);

#[derive(Default)]
struct Room {
    /// A peer keeps its place until its socket has closed, even once it has lost its outbox.
    peers: BTreeMap<PeerId, (Badge, Option<Outbox>)>,
    arrivals: u32,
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
    inbox: mpsc::UnboundedReceiver<Vec<u8>>,
    queued: Arc<AtomicUsize>,
}

impl Rooms {
    pub fn join(&self, name: &str, badge: Badge, ice: Ice) -> Result<Membership, Farewell> {
        let (name, mut rooms) = (name.to_ascii_lowercase(), self.lock());
        if rooms.len() >= MAX_ROOMS && !rooms.contains_key(&name) {
            return Err(Farewell::ServerFull);
        }
        let room = rooms.entry(name.clone()).or_default();
        // Ids sort by arrival, which lets peers agree on a host without asking each other.
        room.arrivals =
            room.arrivals.checked_add(1).filter(|_| room.peers.len() < MAX_PEERS).ok_or(Farewell::RoomFull)?;
        let id = PeerId(room.arrivals);
        let earlier: Vec<_> = room.peers.iter().map(|(peer, (badge, _))| Event::Present(*peer, *badge)).collect();
        room.tell_all(&Event::Present(id, badge));
        let ((messages, inbox), queued) = (mpsc::unbounded_channel(), Arc::<AtomicUsize>::default());
        room.peers.insert(id, (badge, Some(Outbox { messages, queued: queued.clone() })));
        [Event::Welcome(id, ice)].iter().chain(&earlier).for_each(|event| room.tell(id, event));
        Ok(Membership { rooms: self.clone(), room: name, id, inbox, queued })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Room>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Room {
    fn tell(&mut self, peer: PeerId, event: &Event) {
        let Some((_, outbox)) = self.peers.get_mut(&peer) else { return };
        let message = event.encode();
        outbox.take_if(|outbox| {
            let queued = outbox.queued.fetch_add(message.len() + MESSAGE_OVERHEAD, Ordering::Relaxed);
            queued > MOST_QUEUED_BYTES || outbox.messages.send(message).is_err()
        });
    }

    fn tell_all(&mut self, event: &Event) {
        self.peers.keys().copied().collect::<Vec<_>>().into_iter().for_each(|peer| self.tell(peer, event));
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
        room.peers.remove(&self.id);
        room.tell_all(&Event::Left(self.id));
        if room.peers.is_empty() {
            rooms.remove(&self.room);
        }
    }
}
