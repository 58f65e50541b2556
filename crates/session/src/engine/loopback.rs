//! GGRS's socket, on which we play the part of each remote peer.
//!
//! GGRS's `Message` is opaque, so this file has a mirror with the same serde shape.
//!
//! Invariant: GGRS sees only messages that are made here, so no peer can make it panic.

use std::sync::{Arc, Mutex, MutexGuard};

use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Mirror {
    magic: u16,
    body: Body,
}

/// The first three of GGRS's kinds of message.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each seat, whether it is disconnected, and its last frame if so.
        statuses: Vec<(bool, i32)>,
        disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        runs: Vec<u8>,
    },
}

/// Clones share the queue: GGRS owns one, and the engine another.
#[derive(Clone)]
pub(super) struct Loopback(Arc<Mutex<Queue>>);

struct Queue {
    seats: usize,
    is_shaking_hands: bool,
    messages: Vec<(usize, Message)>,
}

impl Loopback {
    pub fn new(seats: usize) -> Self {
        Self(Arc::new(Mutex::new(Queue { seats, is_shaking_hands: true, messages: Vec::new() })))
    }

    /// From now on, what GGRS sends is not even read.
    pub fn end_handshake(&self) {
        self.queue().is_shaking_hands = false;
    }

    /// Queues one frame's `inputs` from `remote`. `earlier` is the frame before, or empty.
    pub fn deliver(&self, remote: usize, frame: i32, earlier: &[u8], inputs: &[u8]) {
        // One literal run: its doubled length, the frame's length, and the change since `earlier`.
        let header = ((inputs.len() + 2) << 1, (inputs.len() as u16).to_le_bytes());
        let mut runs = postcard::to_stdvec(&header).expect("numbers have no unsized parts");
        let earlier = earlier.iter().chain(std::iter::repeat(&0));
        runs.extend(inputs.iter().zip(earlier).map(|(now, before)| now ^ before));
        let queue = &mut *self.queue();
        let statuses = vec![(false, frame); queue.seats];
        let body = Body::Input {
            statuses,
            disconnect: false,
            start_frame: frame,
            ack_frame: i32::MAX,
            runs,
        };
        queue.push(remote, body);
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().expect("nothing panics while it holds the queue")
    }
}

impl Queue {
    fn push(&mut self, remote: usize, body: Body) {
        let message = convert(&Mirror { magic: 1, body });
        self.messages.push((remote, message.expect("the mirror has the shape of GGRS's message")));
    }
}

fn convert<T: for<'de> Deserialize<'de>>(value: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_extend(value, Vec::with_capacity(64)).ok()?).ok()
}

impl NonBlockingSocket<usize> for Loopback {
    fn send_to(&mut self, message: &Message, remote: &usize) {
        let queue = &mut *self.queue();
        if queue.is_shaking_hands
            && let Some(Mirror { body: Body::SyncRequest(number), .. }) = convert(message)
        {
            queue.push(*remote, Body::SyncReply(number));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.queue().messages)
    }
}
