//! GGRS's socket, as two queues that any transport can fill and empty.
//!
//! Invariant: GGRS sees only packets of this match that an honest peer could have sent. It panics
//! on several kinds of bad packet, and in a browser a panic cannot be caught.

mod wire;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};

use wire::{Expectation, Gist, Wire};

/// Packets that wait for GGRS beyond this many are dropped, as a network would drop them.
const MOST_WAITING: usize = 1024;
/// An honest packet is under 200 bytes.
const LARGEST_PACKET: usize = 2048;
/// A packet that a peer waits for is sent again after this many ticks, unless a newer one has been.
const TICKS_PER_REPEAT: u8 = 4;

/// Another machine in a match. The numbers are the transport's to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Peer(pub u32);

/// Marks every packet of one match. Late packets of an earlier match would corrupt a handshake, so
/// each match between the same peers needs a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchId(pub u16);

/// A match, and which start of GGRS within it.
type SessionId = (MatchId, u32);

/// Clones share the queues: GGRS owns one and the match another.
#[derive(Clone)]
pub(crate) struct Mailbox(Arc<Mutex<Queues>>);

struct Queues {
    id: SessionId,
    peers: BTreeMap<Peer, Expectation>,
    incoming: Vec<(Peer, Message)>,
    /// None of them is outdated by a later one.
    outgoing: Vec<(Peer, Gist, Vec<u8>)>,
    /// The latest packet that each peer may be waiting for, and the ticks since it was sent.
    awaited: BTreeMap<Peer, (Vec<u8>, u8)>,
}

impl Mailbox {
    /// `remote_seats` has the peer of each seat that is not played here.
    pub fn new(id: SessionId, remote_seats: impl Iterator<Item = Peer>) -> Self {
        let mut peers = BTreeMap::<_, Expectation>::new();
        remote_seats.for_each(|peer| peers.entry(peer).or_default().seats += 1);
        let (incoming, outgoing, awaited) = Default::default();
        Self(Arc::new(Mutex::new(Queues { id, peers, incoming, outgoing, awaited })))
    }

    /// Queues a packet for GGRS, which is at `frame`, and says whether it was fit to be queued.
    pub fn accept(&self, from: Peer, packet: &[u8], frame: i32) -> bool {
        let queues = &mut *self.queues();
        let screen = || {
            let (id, body) = postcard::take_from_bytes::<SessionId>(packet).ok()?;
            let fits = id == queues.id
                && packet.len() <= LARGEST_PACKET
                && queues.incoming.len() < MOST_WAITING;
            let mut wire = fits.then(|| postcard::from_bytes::<Wire>(body).ok())??;
            queues
                .peers
                .get(&from)
                .filter(|peer| peer.allows(&wire, frame))?
                .start_at_frame_0(&mut wire);
            postcard::from_bytes::<Message>(&postcard::to_stdvec(&wire).ok()?).ok()
        };
        screen().map(|message| queues.incoming.push((from, message))).is_some()
    }

    /// Counts a tick. In a handshake or a stall GGRS sends nothing new, and would itself repeat a
    /// lost packet only after 200 ms by the wall clock.
    pub fn tick(&self) {
        let Queues { awaited, outgoing, .. } = &mut *self.queues();
        for (peer, (packet, ticks)) in awaited {
            *ticks = (*ticks + 1) % TICKS_PER_REPEAT;
            outgoing.extend((*ticks == 0).then(|| (*peer, Gist::Other, packet.clone())));
        }
    }

    pub fn take_outgoing(&self) -> Vec<(Peer, Vec<u8>)> {
        self.queues().outgoing.drain(..).map(|(peer, _, packet)| (peer, packet)).collect()
    }

    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.0.lock().expect("nothing panics while it holds the queues")
    }
}

impl NonBlockingSocket<Peer> for Mailbox {
    fn send_to(&mut self, message: &Message, peer: &Peer) {
        let queues = &mut *self.queues();
        let packet =
            postcard::to_stdvec(&(queues.id, message)).expect("a message has no unsized parts");
        let (_, wire): (SessionId, Wire) =
            postcard::from_bytes(&packet).expect("the mirror has the shape of GGRS's message");
        queues.peers.entry(*peer).or_default().note_sent(&wire);
        if wire.is_awaited() {
            queues.awaited.insert(*peer, (packet.clone(), 0));
        }
        queues.outgoing.retain(|(to, earlier, _)| to != peer || !wire.gist().outdates(*earlier));
        queues.outgoing.push((*peer, wire.gist(), packet));
    }

    fn receive_all_messages(&mut self) -> Vec<(Peer, Message)> {
        std::mem::take(&mut self.queues().incoming)
    }
}
