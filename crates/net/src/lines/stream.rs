//! Messages over paths that lose, repeat and reorder.
//!
//! Invariant: messages arrive whole, once and in order, and a lost chunk holds up nothing but them.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::frame::{Chunk, Receipt};

/// With its framing, it fits in one UDP packet.
const CHUNK: usize = 1000;
/// How many chunks may be on their way, which is as many as a receipt has bits for.
const WINDOW: u32 = u32::BITS;
/// Seven lines at this rate stay within what the server allows.
const BYTES_PER_SECOND: u32 = 56 * 1024;
const BURST: Duration = Duration::from_millis(250);
/// Twice the largest arena with four of the largest fighters.
const LARGEST_MESSAGE: usize = 2 << 20;
const MOST_UNACKNOWLEDGED: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Sender {
    queue: VecDeque<Queued>,
    bytes: usize,
    next: u32,
    /// When the chunks that have been sent will have been paid for.
    paid_at: Duration,
}

struct Queued {
    chunk: Chunk,
    has_arrived: bool,
    tries: u32,
    due_at: Duration,
}

#[derive(Default)]
pub(super) struct Receiver {
    next: u32,
    early: BTreeMap<u32, Chunk>,
    partial: Vec<u8>,
}

impl Sender {
    pub fn say(&mut self, message: &[u8]) {
        let last = message.len().div_ceil(CHUNK);
        for (count, bytes) in (1..).zip(message.chunks(CHUNK)) {
            let chunk =
                Chunk { number: self.next, ends_message: count == last, bytes: bytes.to_vec() };
            self.queue.push_back(Queued {
                chunk,
                has_arrived: false,
                tries: 0,
                due_at: Duration::ZERO,
            });
            self.next = self.next.wrapping_add(1);
        }
        self.bytes += message.len();
    }

    pub fn is_flushed(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether more than a second's worth is still to be delivered.
    pub fn is_backed_up(&self) -> bool {
        self.bytes > BYTES_PER_SECOND as usize
    }

    pub fn is_overflowing(&self) -> bool {
        self.bytes > MOST_UNACKNOWLEDGED
    }

    /// The chunks that are new, or have had no receipt for `patience`. One that keeps being lost
    /// waits longer.
    pub fn take_due(&mut self, now: Duration, patience: Duration) -> Vec<Chunk> {
        let mut due = Vec::new();
        for queued in self.queue.iter_mut().take(WINDOW as usize) {
            if !queued.has_arrived && queued.due_at <= now && self.paid_at < now + BURST {
                let cost = Duration::from_secs(queued.chunk.bytes.len() as u64) / BYTES_PER_SECOND;
                (self.paid_at, queued.tries) = (self.paid_at.max(now) + cost, queued.tries + 1);
                queued.due_at = now + patience * queued.tries.div_ceil(2).min(4);
                due.push(queued.chunk.clone());
            }
        }
        due
    }

    /// What went by an earlier path is not waited for.
    pub fn start_over(&mut self) {
        self.queue
            .iter_mut()
            .take(WINDOW as usize)
            .for_each(|queued| (queued.tries, queued.due_at) = (0, Duration::ZERO));
    }

    pub fn hear(&mut self, Receipt { next, early }: Receipt) {
        for queued in self.queue.iter_mut().take(WINDOW as usize) {
            let (ahead, behind) =
                (queued.chunk.number.wrapping_sub(next), next.wrapping_sub(queued.chunk.number));
            queued.has_arrived |=
                (1..=WINDOW).contains(&behind) || ahead < WINDOW && early >> ahead & 1 == 1;
        }
        while let Some(queued) = self.queue.pop_front_if(|queued| queued.has_arrived) {
            self.bytes -= queued.chunk.bytes.len();
        }
    }
}

impl Receiver {
    /// The messages that `chunk` completes.
    pub fn hear(&mut self, chunk: Chunk) -> Vec<Vec<u8>> {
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

    pub fn receipt(&self) -> Receipt {
        Receipt {
            next: self.next,
            early: self.early.keys().map(|number| 1 << number.wrapping_sub(self.next)).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is heard of `said` when half of everything is lost, and the rest is late by up to 0.3
    /// seconds.
    fn heard(said: &[Vec<u8>], seed: u64) -> Vec<Vec<u8>> {
        let (mut sender, mut receiver, mut rng) =
            (Sender::default(), Receiver::default(), fastrand::Rng::with_seed(seed));
        let (mut chunks, mut receipts, mut heard) = (Vec::new(), Vec::new(), Vec::new());
        said.iter().for_each(|message| sender.say(message));
        for tick in 0..100_000 {
            let due = sender.take_due(Duration::from_millis(20) * tick, Duration::from_millis(200));
            chunks.extend(
                due.into_iter()
                    .filter_map(|chunk| rng.bool().then(|| (tick + rng.u32(..15), chunk))),
            );
            for (_, chunk) in chunks.extract_if(.., |(due, _)| *due <= tick) {
                heard.extend(receiver.hear(chunk));
                receipts.extend(rng.bool().then(|| (tick + rng.u32(..15), receiver.receipt())));
            }
            receipts
                .extract_if(.., |(due, _)| *due <= tick)
                .for_each(|(_, receipt)| sender.hear(receipt));
            if sender.is_flushed() {
                return heard;
            }
        }
        panic!("seed {seed} never delivered everything");
    }

    #[test]
    fn messages_arrive_once_and_in_order_whatever_is_lost_or_late() {
        let said: Vec<_> =
            (1..60).map(|number| vec![number; usize::from(number % 7 + 1).pow(4)]).collect();
        assert!((0..50).all(|seed| heard(&said, seed) == said));
    }

    #[test]
    fn a_message_past_the_limit_is_dropped_and_the_next_arrives() {
        let heard = heard(&[LARGEST_MESSAGE + 1, LARGEST_MESSAGE].map(|length| vec![7; length]), 0);
        assert_eq!(heard.iter().map(Vec::len).collect::<Vec<_>>(), [LARGEST_MESSAGE]);
    }
}
