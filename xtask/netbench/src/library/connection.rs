//! What a `Mesh` needs from a transport: reliable messages, and pings that tell how silent a peer
//! is. It is a model of coyote-socket's connection, without the encryption.
//!
//! Invariant: all of it crosses the same link as the packets, and is counted with them.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

const PING: Duration = Duration::from_millis(250);
const CHUNK: usize = 1000;
/// The most chunks that are on their way, which is what coyote-socket starts with.
const WINDOW: usize = 24;

/// A datagram is a list of these, and then the bytes of a packet if there is one.
#[derive(Serialize, Deserialize)]
enum Frame {
    Ping(Duration),
    Pong(Duration),
    Chunk(u32, Chunk),
    Ack(u32),
}

#[derive(Clone, Serialize, Deserialize)]
struct Chunk {
    bytes: Vec<u8>,
    ends_message: bool,
}

#[derive(Default)]
pub struct Connection {
    pub answered_at: Duration,
    round_trip: Option<Duration>,
    ping_due_at: Duration,
    replies: Vec<Frame>,
    /// The chunks that have had no ack, each with its number and the time to send it again.
    unacknowledged: VecDeque<(u32, Chunk, Duration)>,
    sent: u32,
    received: u32,
    early: BTreeMap<u32, Chunk>,
    partial: Vec<u8>,
}

impl Connection {
    pub fn send_message(&mut self, message: &[u8]) {
        let last = message.len().div_ceil(CHUNK);
        for (count, bytes) in (1..).zip(message.chunks(CHUNK)) {
            let chunk = Chunk { bytes: bytes.to_vec(), ends_message: count == last };
            self.unacknowledged.push_back((self.sent, chunk, Duration::ZERO));
            self.sent += 1;
        }
    }

    /// The datagrams that are due. Each chunk has one to itself, and the rest ride with `packet`.
    pub fn take_datagrams(&mut self, now: Duration, packet: &[u8]) -> Vec<Vec<u8>> {
        let encode = |frames: &[Frame]| postcard::to_stdvec(frames).expect("frames have a size");
        let patience = self.round_trip.map_or(PING, |time| time.mul_f32(1.5));
        let mut datagrams = Vec::new();
        for (number, chunk, due_at) in self.unacknowledged.iter_mut().take(WINDOW) {
            if *due_at <= now {
                *due_at = now + patience;
                datagrams.push(encode(&[Frame::Chunk(*number, chunk.clone())]));
            }
        }
        let mut frames = std::mem::take(&mut self.replies);
        if self.ping_due_at <= now {
            self.ping_due_at = now + PING;
            frames.push(Frame::Ping(now));
        }
        if !frames.is_empty() || !packet.is_empty() {
            datagrams.push([&encode(&frames), packet].concat());
        }
        datagrams
    }

    /// The messages that `datagram` completes, and its packet, which may be empty.
    pub fn receive<'a>(&mut self, now: Duration, datagram: &'a [u8]) -> (Vec<Vec<u8>>, &'a [u8]) {
        let (frames, packet): (Vec<Frame>, _) =
            postcard::take_from_bytes(datagram).expect("no packet is damaged");
        for frame in frames {
            match frame {
                Frame::Ping(time) => self.replies.push(Frame::Pong(time)),
                Frame::Pong(time) => (self.answered_at, self.round_trip) = (now, Some(now - time)),
                Frame::Chunk(number, chunk) => {
                    self.replies.push(Frame::Ack(number));
                    if number >= self.received {
                        self.early.insert(number, chunk);
                    }
                }
                Frame::Ack(number) => self.unacknowledged.retain(|(it, ..)| *it != number),
            }
        }
        let mut messages = Vec::new();
        while let Some(Chunk { bytes, ends_message }) = self.early.remove(&self.received) {
            self.received += 1;
            self.partial.extend(bytes);
            messages.extend(ends_message.then(|| std::mem::take(&mut self.partial)));
        }
        (messages, packet)
    }
}
