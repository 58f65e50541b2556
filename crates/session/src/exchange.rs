//! The packets between the players of one view: inputs, acks, checksums and clocks.
//!
//! Invariant: each packet repeats all that its receiver has not acknowledged, so only the latest
//! matters, and any may be lost.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::pace::Lead;
use crate::{PeerId, Seat};

/// A packet has no more inputs than fit in this many bytes, unless one frame's do not.
const MOST_INPUT_BYTES: usize = 900;
/// An honest peer is never this many frames ahead of our own inputs.
const HORIZON: u32 = 1024;
const MOST_REPORTS: usize = 64;
/// Clocks are compared in this many parts of a frame.
const CLOCK_STEPS: f32 = 64.0;

/// Tells one view's packets from another's.
pub(crate) type Tag = [u8; 4];

/// Its other frame numbers are given as their distance from `first`, which keeps them short.
#[derive(Serialize, Deserialize)]
struct Packet<'a> {
    tag: Tag,
    /// The frame of the first input in `runs`.
    first: u32,
    /// The first of the receiver's inputs that the sender lacks.
    ack: i32,
    /// How many frames the sender has settled, and their digest.
    settled: i32,
    digest: [u8; 4],
    /// The sender's clock, and how far that was ahead of the receiver's in its last packet.
    clock: i32,
    lead: Option<i16>,
    /// Each run is a count of frames, and the inputs of the sender's seats on those frames.
    runs: &'a [u8],
}

/// One machine's inputs, a row of bytes for each frame from `origin` on.
pub(crate) struct InputLog {
    pub seats: Vec<Seat>,
    origin: u32,
    row_size: usize,
    bytes: Vec<u8>,
}

pub(crate) struct Remote {
    pub peer: PeerId,
    pub log: InputLog,
    /// How many frames of its log GGRS has been given.
    pub given: u32,
    /// How many frames it is known to have settled on the same states as we have.
    pub agreed: u32,
    pub is_heard: bool,
    /// The first of our inputs that it lacks.
    acked: u32,
    /// Its settled frames and their digests, for as long as we have not settled as many.
    reports: VecDeque<(u32, [u8; 4])>,
    clock: i64,
    /// How long the packet with that clock has waited at either end, in the same steps.
    packet_age: Option<i64>,
    /// How far `clock` has moved, if a packet has set it since we compared it with ours.
    new_steps: Option<i64>,
    /// How far each machine's clock was ahead of the other's newest packet.
    our_lead: Option<i16>,
    its_lead: Option<i16>,
    smoothed: Lead,
}

pub(crate) struct Exchange {
    tag: Tag,
    pub local: InputLog,
    pub remotes: Vec<Remote>,
}

/// Where this machine stands.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// The frame that is played next, and how much of the time until then has passed.
    pub next_frame: u32,
    pub tick_fraction: f32,
    pub settled: u32,
    pub digest: u64,
}

impl Progress {
    fn clock(&self) -> i64 {
        steps(self.next_frame) + (self.tick_fraction * CLOCK_STEPS) as i64
    }
}

fn steps(frames: u32) -> i64 {
    i64::from(frames) * CLOCK_STEPS as i64
}

fn shorten(digest: u64) -> [u8; 4] {
    (digest as u32).to_le_bytes()
}

impl InputLog {
    pub fn new(seats: Vec<Seat>, input_size: usize, origin: u32) -> Self {
        Self { row_size: seats.len() * input_size, seats, origin, bytes: Vec::new() }
    }

    /// The first frame that it has no inputs for.
    pub fn end(&self) -> u32 {
        self.origin + self.bytes.len().checked_div(self.row_size).unwrap_or_default() as u32
    }

    /// It is empty for a frame that the log does not have.
    pub fn row(&self, frame: u32) -> &[u8] {
        let start = frame.checked_sub(self.origin).map(|index| index as usize * self.row_size);
        start.and_then(|start| self.bytes.get(start..start + self.row_size)).unwrap_or_default()
    }

    /// The seats' inputs on `frame`, if it has them.
    pub fn inputs<I: bytemuck::Pod>(&self, frame: u32) -> impl Iterator<Item = (Seat, I)> {
        let inputs = self.row(frame).chunks_exact(size_of::<I>()).map(bytemuck::pod_read_unaligned);
        self.seats.iter().copied().zip(inputs)
    }

    /// The same for one seat.
    pub fn input<I: bytemuck::Pod>(&self, seat: Seat, frame: u32) -> Option<I> {
        self.inputs(frame).find(|(other, _)| *other == seat).map(|(_, input)| input)
    }

    /// Adds the next frame.
    pub fn push<I: bytemuck::Pod>(&mut self, mut input: impl FnMut(Seat) -> I) {
        for seat in &self.seats {
            self.bytes.extend_from_slice(bytemuck::bytes_of(&input(*seat)));
        }
    }

    fn encode(&self, first: u32) -> Vec<u8> {
        let mut runs = Vec::new();
        let mut count_at = 0;
        for frame in first..self.end() {
            let row = self.row(frame);
            if frame > first && row == self.row(frame - 1) && runs[count_at] < u8::MAX {
                runs[count_at] += 1;
            } else if runs.is_empty() || runs.len() + row.len() < MOST_INPUT_BYTES {
                count_at = runs.len();
                runs.push(1);
                runs.extend_from_slice(row);
            } else {
                break;
            }
        }
        runs
    }

    /// Adds what is new in `runs`, which start at frame `first`, up to frame `limit`.
    fn decode(&mut self, first: u32, runs: &[u8], limit: u32) {
        let rows = runs.chunks_exact(1 + self.row_size);
        let rows = rows.flat_map(|run| std::iter::repeat_n(&run[1..], run[0].into()));
        let known = (self.end() - first) as usize;
        for row in rows.take(limit.saturating_sub(first) as usize).skip(known) {
            self.bytes.extend_from_slice(row);
        }
    }
}

impl Remote {
    /// Clocks are compared after the ticks, so that a machine which froze has caught up first.
    fn compare_clocks(&mut self, ours: Progress) {
        let Some(new_steps) = self.new_steps.take() else { return };
        self.our_lead = (ours.clock() - self.clock - self.packet_age.unwrap_or(0)).try_into().ok();
        // Each lead includes the time on the way, which their difference leaves out.
        if let Some((ours, theirs)) = self.our_lead.zip(self.its_lead) {
            let lead = (f32::from(ours) - f32::from(theirs)) / (2.0 * CLOCK_STEPS);
            self.smoothed.add(lead, new_steps as f32 / CLOCK_STEPS);
        }
    }
}

impl Exchange {
    pub fn new(tag: Tag, local: InputLog, remotes: Vec<(PeerId, InputLog)>) -> Self {
        let remote = |(peer, log): (PeerId, InputLog)| Remote {
            peer,
            given: log.origin,
            acked: log.origin,
            log,
            agreed: 0,
            is_heard: false,
            reports: VecDeque::new(),
            clock: 0,
            packet_age: None,
            new_steps: None,
            our_lead: None,
            its_lead: None,
            smoothed: Lead::default(),
        };
        Self { tag, local, remotes: remotes.into_iter().map(remote).collect() }
    }

    /// The input of `seat` on `frame`, if it is known.
    pub fn input<I: bytemuck::Pod>(&self, seat: Seat, frame: u32) -> Option<I> {
        let mut logs = self.remotes.iter().map(|remote| &remote.log).chain([&self.local]);
        logs.find_map(|log| log.input(seat, frame))
    }

    pub fn set_packet_age(&mut self, peer: PeerId, frames: f32) {
        if let Some(remote) = self.remotes.iter_mut().find(|remote| remote.peer == peer) {
            remote.packet_age = Some((frames * CLOCK_STEPS) as i64);
        }
    }

    /// By how many frames we are ahead of the slowest peer. It is negative if we are the slowest.
    pub fn frames_ahead(&self) -> f32 {
        self.remotes
            .iter()
            .map(|remote| remote.smoothed.frames(remote.packet_age.is_some()))
            .reduce(f32::max)
            .unwrap_or_default()
    }

    /// One packet for each remote peer.
    pub fn packets(&mut self, ours: Progress) -> Vec<(PeerId, Vec<u8>)> {
        self.remotes.iter_mut().for_each(|remote| remote.compare_clocks(ours));
        let packet = |remote: &Remote| {
            let first = remote.acked;
            let packet = Packet {
                tag: self.tag,
                first,
                ack: remote.log.end().wrapping_sub(first) as i32,
                settled: ours.settled.wrapping_sub(first) as i32,
                digest: shorten(ours.digest),
                clock: (ours.clock() - steps(first)) as i32,
                lead: remote.our_lead,
                runs: &self.local.encode(first),
            };
            let bytes = postcard::to_extend(&packet, Vec::with_capacity(64));
            (remote.peer, bytes.expect("a packet has no unsized parts"))
        };
        self.remotes.iter().map(packet).collect()
    }

    /// Takes in a packet, unless it is damaged, dishonest or of another view.
    pub fn receive(&mut self, from: PeerId, bytes: &[u8]) -> Option<()> {
        let packet: Packet = postcard::from_bytes(bytes).ok()?;
        let remote = self.remotes.iter_mut().find(|remote| remote.peer == from)?;
        let limit = self.local.end() + HORIZON;
        let ack = packet.first.checked_add_signed(packet.ack)?;
        let settled = packet.first.checked_add_signed(packet.settled)?;
        let is_honest = (remote.log.origin..=remote.log.end()).contains(&packet.first)
            && ack.max(settled) <= self.local.end();
        if packet.tag != self.tag || !is_honest {
            return None;
        }
        remote.is_heard = true;
        remote.log.decode(packet.first, packet.runs, limit);
        remote.acked = remote.acked.max(ack);
        let is_newest = remote.reports.back().is_none_or(|(frames, _)| *frames < settled);
        if is_newest && settled > remote.agreed && remote.reports.len() < MOST_REPORTS {
            remote.reports.push_back((settled, packet.digest));
        }
        let clock = steps(packet.first) + i64::from(packet.clock);
        if clock >= remote.clock {
            *remote.new_steps.get_or_insert(0) += clock - remote.clock;
            remote.clock = clock;
            remote.its_lead = packet.lead;
        }
        Some(())
    }

    /// Checks the peers' digests against ours, and gives how many frames everyone agrees on. The
    /// error is a count of frames on which someone does not.
    pub fn compare(
        &mut self,
        settled: u32,
        digest: impl Fn(u32) -> Option<u64>,
    ) -> Result<u32, u32> {
        for remote in &mut self.remotes {
            while let Some(&(frames, theirs)) = remote.reports.front()
                && frames <= settled
            {
                if digest(frames).is_some_and(|ours| shorten(ours) != theirs) {
                    return Err(frames);
                }
                remote.agreed = frames;
                remote.reports.pop_front();
            }
        }
        Ok(self.remotes.iter().map(|remote| remote.agreed).fold(settled, u32::min))
    }
}
