//! GGRS's socket trait, over a [`Socket`](crate::Socket)'s packets.

use std::sync::{Arc, Mutex, MutexGuard};

use ggrs::{Message, NonBlockingSocket};

use crate::PeerId;

/// Messages that GGRS has not taken are dropped beyond this many, as a network would drop them.
const MOST_WAITING: usize = 1024;

/// What a GGRS session sends and receives through. [`Socket::ggrs_channel`] makes it, and that
/// socket must go on being updated.
///
/// GGRS trusts the peers that it is given, and a dishonest one can make it panic.
///
/// [`Socket::ggrs_channel`]: crate::Socket::ggrs_channel
pub struct GgrsChannel(Arc<Mutex<Queues>>);

#[derive(Default)]
struct Queues {
    incoming: Vec<(PeerId, Message)>,
    outgoing: Vec<(PeerId, Vec<u8>)>,
}

impl GgrsChannel {
    /// Two ends of one channel: GGRS's and the socket's.
    pub(crate) fn pair() -> [Self; 2] {
        let queues = Arc::<Mutex<Queues>>::default();
        [Self(queues.clone()), Self(queues)]
    }

    pub(crate) fn deliver(&self, from: PeerId, packet: &[u8]) {
        let incoming = &mut self.queues().incoming;
        if incoming.len() < MOST_WAITING
            && let Ok(message) = postcard::from_bytes(packet)
        {
            incoming.push((from, message));
        }
    }

    pub(crate) fn take_outgoing(&self) -> Vec<(PeerId, Vec<u8>)> {
        std::mem::take(&mut self.queues().outgoing)
    }

    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.0.lock().expect("nothing panics while it holds the queues")
    }
}

impl NonBlockingSocket<PeerId> for GgrsChannel {
    fn send_to(&mut self, message: &Message, peer: &PeerId) {
        let packet = postcard::to_stdvec(message).expect("a message has no unsized parts");
        self.queues().outgoing.push((*peer, packet));
    }

    fn receive_all_messages(&mut self) -> Vec<(PeerId, Message)> {
        std::mem::take(&mut self.queues().incoming)
    }
}
