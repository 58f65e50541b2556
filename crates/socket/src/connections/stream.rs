//! Messages over paths that lose, repeat and reorder.
//!
//! Invariant: messages arrive whole, once and in order, and a lost chunk holds up nothing but them.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::datagram::{Ack, Chunk};

/// With its framing, it fits in one UDP packet.
const CHUNK: usize = 1000;
/// The most chunks that may be on their way, which is as many as an ack has bits for.
const WINDOW: u32 = u128::BITS;
/// How many may be on their way at first, and however many are lost.
const SMALLEST_WINDOW: usize = 24;
/// This many of the oldest chunks are sent again although no later one has arrived.
const PROBES: usize = 2;
const BURST: Duration = Duration::from_millis(100);
/// A chunk of up to this many bytes is sent again after [`ECHO`], without waiting to learn that it
/// was lost. Joining a match takes eight such messages in a row, and each loss would cost a round trip.
const SHORT: usize = CHUNK / 2;
const ECHO: Duration = Duration::from_millis(40);
/// The longest message of a user, with its header.
const LARGEST_MESSAGE: usize = super::LARGEST_MESSAGE + 8;
const MOST_UNACKNOWLEDGED: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Sender {
    queue: VecDeque<Queued>,
    bytes: usize,
    next: u32,
    /// How many chunks beyond the smallest window may be on their way. Each ack adds one, and each
    /// loss takes one away, so that a slow line is not flooded.
    growth: usize,
    /// When the chunks that have been sent will have been paid for.
    paid_at: Duration,
    /// The latest time at which a chunk was sent that arrived at its first try.
    delivered_at: Option<Duration>,
}

struct Queued {
    chunk: Chunk,
    has_arrived: bool,
    tries: u32,
    sent_at: Duration,
    due_at: Duration,
}

#[derive(Default)]
pub(super) struct Receiver {
    next: u32,
    early: BTreeMap<u32, Chunk>,
    partial: Vec<u8>,
}

impl Sender {
    pub fn send(&mut self, message: &[u8]) {
        let last = message.len().div_ceil(CHUNK);
        for (count, bytes) in (1..).zip(message.chunks(CHUNK)) {
            let chunk =
                Chunk { number: self.next, ends_message: count == last, bytes: bytes.to_vec() };
            self.queue.push_back(Queued {
                chunk,
                has_arrived: false,
                tries: 0,
                sent_at: Duration::ZERO,
                due_at: Duration::ZERO,
            });
            self.next = self.next.wrapping_add(1);
        }
        self.bytes += message.len();
    }

    pub fn unsent_bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_overflowing(&self) -> bool {
        self.bytes > MOST_UNACKNOWLEDGED
    }

    /// The chunks that are new, or have had no ack for `patience`, at up to `rate` bytes a second.
    /// One that keeps being lost waits longer.
    pub fn take_due(&mut self, now: Duration, patience: Duration, rate: u32) -> Vec<Chunk> {
        let mut due = Vec::new();
        let missing = self.queue.iter_mut().take(WINDOW as usize).filter(|q| !q.has_arrived);
        for (place, queued) in missing.take(SMALLEST_WINDOW + self.growth).enumerate() {
            let echoes = u32::from(queued.chunk.bytes.len() <= SHORT);
            // WebRTC queues what it cannot send yet, and copies would only lengthen that queue. So
            // a long chunk counts as lost only once one that was sent after it has arrived.
            let may_be_queued = queued.tries > 0
                && echoes == 0
                && place >= PROBES
                && self.delivered_at < Some(queued.sent_at);
            if queued.due_at <= now && self.paid_at < now + BURST && !may_be_queued {
                let cost = Duration::from_secs(queued.chunk.bytes.len() as u64) / rate;
                self.paid_at = self.paid_at.max(now) + cost;
                self.growth = self.growth.saturating_sub(usize::from(queued.tries > echoes));
                queued.tries += 1;
                queued.sent_at = now;
                let losses = queued.tries - echoes;
                queued.due_at = now + (patience * losses.div_ceil(3).min(3)).max(ECHO);
                due.push(queued.chunk.clone());
            }
        }
        due
    }

    /// What went by an earlier path is not waited for.
    pub fn start_over(&mut self) {
        self.growth = 0;
        for queued in self.queue.iter_mut().take(WINDOW as usize) {
            queued.tries = 0;
            queued.due_at = Duration::ZERO;
        }
    }

    pub fn receive(&mut self, Ack { next, early }: Ack) {
        for queued in self.queue.iter_mut().take(WINDOW as usize).filter(|q| !q.has_arrived) {
            let ahead = queued.chunk.number.wrapping_sub(next);
            let behind = next.wrapping_sub(queued.chunk.number);
            queued.has_arrived =
                (1..=WINDOW).contains(&behind) || ahead < WINDOW && early >> ahead & 1 == 1;
            // Of a chunk that was sent twice, it is not known which copy came.
            if !queued.has_arrived || queued.tries != 1 {
                continue;
            }
            self.delivered_at = self.delivered_at.max(Some(queued.sent_at));
            // Only a full chunk shows that the line has room.
            if queued.chunk.bytes.len() == CHUNK {
                self.growth = (self.growth + 1).min(WINDOW as usize - SMALLEST_WINDOW);
            }
        }
        while let Some(queued) = self.queue.pop_front_if(|queued| queued.has_arrived) {
            self.bytes -= queued.chunk.bytes.len();
        }
    }
}

impl Receiver {
    /// The messages that `chunk` completes.
    pub fn receive(&mut self, chunk: Chunk) -> Vec<Vec<u8>> {
        if chunk.number.wrapping_sub(self.next) < WINDOW && chunk.bytes.len() <= CHUNK {
            self.early.insert(chunk.number, chunk);
        }
        let mut messages = Vec::new();
        while let Some(Chunk { ends_message, bytes, .. }) = self.early.remove(&self.next) {
            self.next = self.next.wrapping_add(1);
            if self.partial.len() <= LARGEST_MESSAGE {
                self.partial.extend(bytes);
            }
            let message = ends_message.then(|| std::mem::take(&mut self.partial));
            messages.extend(message.filter(|message| message.len() <= LARGEST_MESSAGE));
        }
        messages
    }

    pub fn ack(&self) -> Ack {
        Ack {
            next: self.next,
            early: self.early.keys().map(|number| 1 << number.wrapping_sub(self.next)).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is heard of `sent` when half of everything is lost, and the rest is late by up to 0.3
    /// seconds.
    fn heard(sent: &[Vec<u8>], seed: u64) -> Vec<Vec<u8>> {
        let (mut sender, mut receiver, mut rng) =
            (Sender::default(), Receiver::default(), fastrand::Rng::with_seed(seed));
        let (mut chunks, mut acks, mut heard) = (Vec::new(), Vec::new(), Vec::new());
        sent.iter().for_each(|message| sender.send(message));
        for tick in 0..100_000 {
            let due = sender.take_due(
                Duration::from_millis(20) * tick,
                Duration::from_millis(200),
                500_000,
            );
            chunks.extend(
                due.into_iter()
                    .filter_map(|chunk| rng.bool().then(|| (tick + rng.u32(..15), chunk))),
            );
            for (_, chunk) in chunks.extract_if(.., |(due, _)| *due <= tick) {
                heard.extend(receiver.receive(chunk));
                acks.extend(rng.bool().then(|| (tick + rng.u32(..15), receiver.ack())));
            }
            acks.extract_if(.., |(due, _)| *due <= tick).for_each(|(_, ack)| sender.receive(ack));
            if sender.unsent_bytes() == 0 {
                return heard;
            }
        }
        panic!("seed {seed} never delivered everything");
    }

    #[test]
    fn messages_arrive_once_and_in_order_whatever_is_lost_or_late() {
        let sent: Vec<_> =
            (1..60).map(|number| vec![number; usize::from(number % 7 + 1).pow(4)]).collect();
        assert!((0..50).all(|seed| heard(&sent, seed) == sent));
    }

    #[test]
    fn long_chunks_that_may_only_be_queued_are_not_sent_again_and_those_that_were_overtaken_are() {
        let (mut sender, patience) = (Sender::default(), Duration::from_millis(200));
        sender.send(&[7; 10 * CHUNK]);
        let due_at = |sender: &mut Sender, seconds| {
            let due = sender.take_due(Duration::from_secs(seconds), patience, 500_000);
            Vec::from_iter(due.iter().map(|chunk| chunk.number))
        };
        assert_eq!(due_at(&mut sender, 0).len(), 10);
        assert_eq!(due_at(&mut sender, 1), [0, 1]);
        sender.receive(Ack { next: 2, early: 0b1110_1100 });
        assert_eq!(due_at(&mut sender, 2), [2, 3, 6]);
    }

    #[test]
    fn a_message_past_the_limit_is_dropped_and_the_next_arrives() {
        let heard = heard(&[LARGEST_MESSAGE + 1, LARGEST_MESSAGE].map(|length| vec![7; length]), 0);
        assert_eq!(heard.iter().map(Vec::len).collect::<Vec<_>>(), [LARGEST_MESSAGE]);
    }
}
