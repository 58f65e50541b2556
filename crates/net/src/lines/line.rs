//! The connection to one peer, over the best of its paths that works.
//!
//! Beats go by every path that is worth trying, and the path is chosen by whose echoes come back.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_rollback::Peer;

use super::Route;
use super::frame::Parcel;
use super::stream::{Receiver, Sender};

const BEAT: Duration = Duration::from_millis(250);
/// A path is given up when another has echoed for this much longer than it has.
const GRACE: Duration = Duration::from_millis(1200);
/// Forwarders are tried while no other path has echoed for this long.
const DOUBT: Duration = Duration::from_millis(600);
/// A receipt waits this long for something else to travel with.
const RECEIPT_DELAY: Duration = Duration::from_millis(20);
/// A match does not wait longer than this for a direct path, though it takes one that comes later.
const LONGEST_DIRECT_SEARCH: Duration = Duration::from_secs(4);
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// The same, for a peer that has not been heard since there was a sign of its leaving.
const SILENCE_AFTER_LEAVING: Duration = Duration::from_millis(1500);

/// The time between two frames to a peer. WebRTC's SCTP gets past only one lost message in each
/// round trip. When they are lost faster than that, its window stays shut, and everything waits for
/// seconds. So however long the ping is, only three or four messages are sent in it.
pub(crate) fn spacing_for(ping: Duration) -> Duration {
    if ping < Duration::from_millis(40) {
        Duration::ZERO
    } else {
        (ping / 4).min(Duration::from_millis(60))
    }
}

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Path {
    Direct,
    Relay,
    /// Through a peer that both ends reach directly.
    Via(Peer),
}

pub(super) enum Delivery {
    Message(Vec<u8>),
    Packet(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Line {
    pub epoch: u32,
    pub age: Duration,
    /// How many microseconds longer we have been in the room than the peer, plus the quickest
    /// beat's time on its way. There is none until a beat has come.
    pub lead: Option<i64>,
    pub sender: Sender,
    /// How many bytes have been handed to any path.
    pub sent_bytes: u64,
    receiver: Receiver,
    path: Option<Path>,
    /// When each path last echoed, and its ping.
    echoes: BTreeMap<Path, (Duration, Duration)>,
    outbox: Vec<(Path, Parcel)>,
    next_beat: Duration,
    /// Until then, everything else waits for a packet to travel with.
    gathers_until: Duration,
    receipt_due_at: Option<Duration>,
    heard_at: Duration,
    suspected_at: Option<Duration>,
}

impl Line {
    pub fn new(epoch: u32) -> Self {
        Self { epoch, ..Self::default() }
    }

    pub fn route(&self) -> Option<Route> {
        self.path.map(|path| match path {
            Path::Direct => Route::Direct,
            Path::Relay => Route::Relay,
            Path::Via(_) => Route::Forwarded,
        })
    }

    pub fn ping(&self) -> Option<Duration> {
        Some(self.echoes.get(&self.path?)?.1)
    }

    /// Whether its route and its ping are as good as they are going to get soon.
    pub fn is_settled(&self, may_go_direct: bool) -> bool {
        self.ping().is_some()
            && (self.path == Some(Path::Direct)
                || !may_go_direct
                || self.age > LONGEST_DIRECT_SEARCH)
    }

    pub fn silence(&self) -> Duration {
        self.age - self.heard_at
    }

    pub fn has_echoed(&self, path: Path, within: Duration) -> bool {
        self.echoes.get(&path).is_some_and(|(at, _)| self.age - *at < within)
    }

    /// There is a sign that the peer has gone, which its next words would disprove.
    pub fn suspect(&mut self) {
        self.suspected_at = Some(self.age);
    }

    pub fn is_dead(&self) -> bool {
        let is_suspect = self.suspected_at.is_some_and(|at| self.heard_at < at + BEAT);
        self.silence() > if is_suspect { SILENCE_AFTER_LEAVING } else { LONGEST_SILENCE }
            || self.sender.is_overflowing()
    }

    pub fn beat_now(&mut self) {
        self.next_beat = self.age;
    }

    pub fn send_packet(&mut self, packet: Vec<u8>) {
        self.outbox.extend(self.path.map(|path| (path, Parcel::Packet(packet))));
    }

    /// Whatever is due, and by which of `paths`. `stay` is how long we have been in the room.
    pub fn take_due(&mut self, paths: &[Path], stay: Duration) -> Vec<(Path, Parcel)> {
        self.choose_from(paths);
        if self.age < self.gathers_until
            && !self.outbox.iter().any(|(_, parcel)| matches!(parcel, Parcel::Packet(_)))
        {
            return Vec::new();
        }
        if self.age >= self.next_beat {
            self.next_beat = self.age + BEAT;
            let is_in_doubt =
                !self.has_echoed(Path::Direct, DOUBT) && !self.has_echoed(Path::Relay, DOUBT);
            let tried = paths.iter().filter(|path| is_in_doubt || !matches!(path, Path::Via(_)));
            self.outbox.extend(tried.map(|path| (*path, Parcel::Beat { sent_at: self.age, stay })));
        }
        if let Some(path) = self.path {
            let patience = self.ping().unwrap_or(BEAT) * 5 / 4 + 4 * RECEIPT_DELAY;
            // A path that has stopped echoing may be holding everything back, and more would only
            // queue behind it.
            if !self.echoes.contains_key(&path) || self.has_echoed(path, GRACE) {
                let due = self.sender.take_due(self.age, patience);
                self.outbox.extend(due.into_iter().map(|chunk| (path, Parcel::Chunk(chunk))));
            }
            if self
                .receipt_due_at
                .take_if(|due_at| *due_at <= self.age || !self.outbox.is_empty())
                .is_some()
            {
                self.outbox.push((path, Parcel::Receipt(self.receiver.receipt())));
            }
        }
        if !self.outbox.is_empty() {
            self.gathers_until = self.age + 2 * spacing_for(self.ping().unwrap_or_default());
        }
        std::mem::take(&mut self.outbox)
    }

    pub fn hear(&mut self, path: Path, parcel: Parcel, own_stay: Duration) -> Vec<Delivery> {
        self.heard_at = self.age;
        match parcel {
            Parcel::Beat { sent_at, stay } => {
                let micros = |time: Duration| i64::try_from(time.as_micros()).unwrap_or(i64::MAX);
                let lead = micros(own_stay) - micros(stay);
                if self.lead.replace(self.lead.unwrap_or(lead).min(lead)).is_none() {
                    self.beat_now();
                }
                // One echo a path is enough, so a flood of beats does not become a flood of ours.
                self.outbox
                    .retain(|(by, parcel)| *by != path || !matches!(parcel, Parcel::Echo { .. }));
                self.outbox.push((path, Parcel::Echo { sent_at }));
            }
            Parcel::Echo { sent_at } => {
                let trip = self.age.saturating_sub(sent_at);
                let (at, ping) = self.echoes.entry(path).or_insert((self.age, trip));
                // A slow frame at either end makes one echo late, so a rise is believed only
                // slowly.
                (*at, *ping) = (self.age, trip.min((*ping * 7 + trip) / 8));
            }
            _ if self.lead.is_none() => {}
            Parcel::Chunk(chunk) => {
                self.receipt_due_at.get_or_insert(self.age + RECEIPT_DELAY);
                return self.receiver.hear(chunk).into_iter().map(Delivery::Message).collect();
            }
            Parcel::Receipt(receipt) => self.sender.hear(receipt),
            Parcel::Packet(packet) => return vec![Delivery::Packet(packet)],
        }
        Vec::new()
    }

    fn choose_from(&mut self, paths: &[Path]) {
        self.echoes.retain(|path, _| paths.contains(path));
        let latest = self.echoes.values().map(|(at, _)| *at).max().unwrap_or_default();
        let working =
            self.echoes.iter().filter(|(_, (at, _))| *at + GRACE > latest).map(|(path, _)| *path);
        // One forwarder is as good as another, and the relay needs no echo to be believed.
        let best = working
            .min_by_key(|path| (matches!(path, Path::Via(_)) && Some(*path) != self.path, *path));
        let path = best.or(paths.contains(&Path::Relay).then_some(Path::Relay));
        if std::mem::replace(&mut self.path, path) != path {
            self.sender.start_over();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATHS: [Path; 4] = [Path::Direct, Path::Relay, Path::Via(Peer(1)), Path::Via(Peer(2))];

    /// Runs two lines for `seconds`, with only `working` paths carrying anything.
    fn run(lines: &mut [Line; 2], seconds: u32, working: &[Path], heard: &mut Vec<Vec<u8>>) {
        for from in [0, 1].repeat(50 * seconds as usize) {
            lines[from].age += Duration::from_millis(20);
            let due = lines[from]
                .take_due(&PATHS, Duration::ZERO)
                .into_iter()
                .filter(|(path, _)| working.contains(path));
            for delivery in
                due.flat_map(|(path, parcel)| lines[1 - from].hear(path, parcel, Duration::ZERO))
            {
                let (Delivery::Message(bytes) | Delivery::Packet(bytes)) = delivery;
                heard.push(bytes);
            }
        }
    }

    #[test]
    fn the_best_path_that_works_is_taken_and_no_message_is_lost_on_the_way() {
        let (mut lines, mut heard) = (<[Line; 2]>::default(), Vec::new());
        let said: Vec<_> = (0..12).map(|number| vec![number; 50_000]).collect();
        said.iter().for_each(|message| lines[0].sender.say(message));
        for (first_working, taken) in
            [(1, 1), (0, 0), (3, 3), (2, 3), (1, 1), (0, 0), (0, 0), (0, 0)]
        {
            run(&mut lines, 2, &PATHS[first_working..], &mut heard);
            assert_eq!(lines.each_ref().map(|line| line.path), [Some(PATHS[taken]); 2]);
        }
        assert!(heard == said && lines[0].sender.is_flushed());
    }

    #[test]
    fn a_peer_that_only_loses_its_websocket_stays_and_one_that_vanishes_goes() {
        for (working, is_dead) in [(&PATHS[..1], false), (&[], true)] {
            let mut lines = <[Line; 2]>::default();
            run(&mut lines, 1, &PATHS, &mut Vec::new());
            lines[0].suspect();
            run(&mut lines, 2, working, &mut Vec::new());
            assert_eq!(lines[0].is_dead(), is_dead);
        }
    }
}
