//! The connection to one peer, over the best of its paths that works.
//!
//! Pings go by every path that is worth trying, and the path is chosen by whose pongs come back.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Route;
use super::datagram::{Frame, Lane, Wait};
use super::stream::{Receiver, Sender};
use crate::PeerId;

const PING: Duration = Duration::from_millis(250);
/// A path is given up when another has answered for this much longer than it has.
const GRACE: Duration = Duration::from_millis(1200);
/// Forwarders are tried while no other path has answered for this long.
const DOUBT: Duration = Duration::from_millis(600);
/// An ack waits this long for something else to travel with.
const ACK_DELAY: Duration = Duration::from_millis(20);
/// A connection counts as settled without a direct path after this long, and takes one later.
const LONGEST_DIRECT_SEARCH: Duration = Duration::from_secs(4);
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// The same, for a peer that has not been heard since there was a sign of its leaving.
const SILENCE_AFTER_LEAVING: Duration = Duration::from_millis(1500);
/// Packets that are waiting to be sent are dropped beyond this many.
const MOST_WAITING: usize = 256;

/// The time between two sends to a peer. WebRTC's SCTP gets past only one lost message in each
/// round trip. When they are lost faster than that, its window stays shut, and everything waits for
/// seconds. So however long the ping is, only three or four messages are sent in it.
fn spacing_for(ping: Duration) -> Duration {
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
    Via(PeerId),
}

pub(super) enum Delivery {
    Message(Vec<u8>),
    Packet(Lane, Vec<u8>),
}

/// Why a connection is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The peer said goodbye, or closed its end and fell silent.
    Left,
    TimedOut,
}

/// The latest pong by one path.
struct Answer {
    at: Duration,
    ping: Duration,
}

#[derive(Default)]
pub(super) struct Connection {
    pub age: Duration,
    pub sender: Sender,
    receiver: Receiver,
    path: Option<Path>,
    answers: BTreeMap<Path, Answer>,
    /// For each path, the time in its latest ping that has had no pong, and when that came.
    unanswered: BTreeMap<Path, (Duration, Duration)>,
    /// The packets that wait to be sent, each with the time since which it has.
    packets: Vec<(Lane, Duration, Vec<u8>)>,
    /// When the latest packet was read, and how long it had waited at both ends by then.
    latest_packet: (Duration, Duration),
    next_ping_at: Duration,
    next_send_at: Duration,
    ack_due_at: Option<Duration>,
    heard_at: Duration,
    answered_at: Duration,
    suspected_at: Option<Duration>,
    has_said_goodbye: bool,
}

impl Connection {
    /// A connection whose handshake came by `path`.
    pub fn new(path: Path) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub fn path(&self) -> Option<Path> {
        self.path
    }

    pub fn route(&self) -> Option<Route> {
        self.path.map(|path| match path {
            Path::Direct => Route::Direct,
            Path::Relay => Route::Relay,
            Path::Via(_) => Route::Forwarded,
        })
    }

    pub fn ping(&self) -> Option<Duration> {
        Some(self.answers.get(&self.path?)?.ping)
    }

    /// Whether its route and its ping are as good as they are going to get soon.
    pub fn is_settled(&self, may_go_direct: bool) -> bool {
        self.ping().is_some()
            && (self.path == Some(Path::Direct)
                || !may_go_direct
                || self.age > LONGEST_DIRECT_SEARCH)
    }

    /// The time since the last pong. A peer that sends and does not receive is silent too.
    pub fn silence(&self) -> Duration {
        self.age - self.answered_at
    }

    pub fn packet_age(&self) -> Duration {
        let (read_at, waited) = self.latest_packet;
        self.age - read_at + waited
    }

    pub fn has_answered(&self, path: Path, within: Duration) -> bool {
        self.answers.get(&path).is_some_and(|answer| self.age - answer.at < within)
    }

    pub fn suspect(&mut self) {
        self.suspected_at = Some(self.age);
    }

    pub fn ending(&self) -> Option<Ending> {
        let is_suspect = self.suspected_at.is_some_and(|at| self.heard_at < at + PING);
        if self.has_said_goodbye || is_suspect && self.age - self.heard_at > SILENCE_AFTER_LEAVING {
            Some(Ending::Left)
        } else {
            (self.silence() > LONGEST_SILENCE || self.sender.is_overflowing())
                .then_some(Ending::TimedOut)
        }
    }

    pub fn ping_now(&mut self) {
        self.next_ping_at = self.age;
    }

    pub fn send_packet(&mut self, lane: Lane, packet: Vec<u8>) {
        if lane == Lane::Latest {
            self.packets.retain(|(earlier, ..)| *earlier != lane);
        }
        if self.packets.len() < MOST_WAITING {
            self.packets.push((lane, self.age, packet));
        }
    }

    /// Whatever is due, and by which of `paths`. Messages go at up to `rate` bytes a second.
    pub fn take_due(&mut self, paths: &[Path], rate: u32) -> Vec<(Path, Frame)> {
        self.choose_from(paths);
        let mut due = Vec::new();
        if self.age < self.next_send_at {
            return due;
        }
        for (path, (time, came_at)) in std::mem::take(&mut self.unanswered) {
            due.push((path, Frame::Pong(time.saturating_add(self.age - came_at))));
        }
        if self.age >= self.next_ping_at {
            self.next_ping_at = self.age + PING;
            let is_in_doubt =
                !self.has_answered(Path::Direct, DOUBT) && !self.has_answered(Path::Relay, DOUBT);
            let tried = paths.iter().filter(|path| is_in_doubt || !matches!(path, Path::Via(_)));
            due.extend(tried.map(|path| (*path, Frame::Ping(self.age))));
        }
        let packets = std::mem::take(&mut self.packets);
        if let Some(path) = self.path {
            due.extend(packets.into_iter().map(|(lane, since, bytes)| {
                (path, Frame::Packet(lane, Wait::new(self.age - since), bytes))
            }));
            // A path that has stopped answering may be holding everything back, and more would only
            // queue behind it.
            if !self.answers.contains_key(&path) || self.has_answered(path, GRACE) {
                let patience = self.ping().unwrap_or(PING) * 3 / 2 + 4 * ACK_DELAY;
                let chunks = self.sender.take_due(self.age, patience, rate);
                due.extend(chunks.into_iter().map(|chunk| (path, Frame::Chunk(chunk))));
            }
            if self.ack_due_at.take_if(|at| *at <= self.age || !due.is_empty()).is_some() {
                due.push((path, Frame::Ack(self.receiver.ack())));
            }
        }
        if !due.is_empty() {
            self.next_send_at = self.age + spacing_for(self.ping().unwrap_or_default());
        }
        due
    }

    /// Takes in a frame that came by `path`, and has `waited` to be read.
    pub fn receive(&mut self, path: Path, frame: Frame, waited: Duration) -> Vec<Delivery> {
        self.heard_at = self.age;
        match frame {
            // One pong a path is enough, so a flood of pings does not become a flood of ours.
            Frame::Ping(time) => drop(self.unanswered.insert(path, (time, self.age))),
            Frame::Pong(time) => {
                let trip = self.age.saturating_sub(time);
                let before = self.answers.get(&path).map_or(trip, |answer| answer.ping);
                // A slow frame at either end makes one pong late, so a rise is believed slowly.
                let ping = trip.min((before * 7 + trip) / 8);
                self.answers.insert(path, Answer { at: self.age, ping });
                self.answered_at = self.age;
            }
            Frame::Chunk(chunk) => {
                self.ack_due_at.get_or_insert(self.age + ACK_DELAY);
                return self.receiver.receive(chunk).into_iter().map(Delivery::Message).collect();
            }
            Frame::Ack(ack) => self.sender.receive(ack),
            Frame::Packet(lane, unsent, packet) => {
                self.latest_packet = (self.age, unsent.time() + waited);
                return vec![Delivery::Packet(lane, packet)];
            }
            Frame::Goodbye => self.has_said_goodbye = true,
        }
        Vec::new()
    }

    fn choose_from(&mut self, paths: &[Path]) {
        self.answers.retain(|path, _| paths.contains(path));
        let latest = self.answers.values().map(|answer| answer.at).max().unwrap_or_default();
        let working = self.answers.iter().filter(|(_, answer)| answer.at + GRACE > latest);
        // One forwarder is as good as another, so the one in use is kept.
        let best = working
            .map(|(path, _)| *path)
            .min_by_key(|path| (matches!(path, Path::Via(_)) && Some(*path) != self.path, *path));
        // Until a pong comes, the handshake's path is kept. The relay needs none to be believed.
        let untested = [self.path, Some(Path::Relay)].into_iter().flatten();
        let path = best.into_iter().chain(untested).find(|path| paths.contains(path));
        if std::mem::replace(&mut self.path, path) != path {
            self.sender.start_over();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATHS: [Path; 4] =
        [Path::Direct, Path::Relay, Path::Via(PeerId(1)), Path::Via(PeerId(2))];

    /// Runs both ends for `seconds`, with only `working` paths carrying anything.
    fn run(ends: &mut [Connection; 2], seconds: u32, working: &[Path], heard: &mut Vec<Vec<u8>>) {
        for from in [0, 1].repeat(50 * seconds as usize) {
            ends[from].age += Duration::from_millis(20);
            let due = ends[from].take_due(&PATHS, 50_000);
            for (path, frame) in due.into_iter().filter(|(path, _)| working.contains(path)) {
                for delivery in ends[1 - from].receive(path, frame, Duration::ZERO) {
                    let (Delivery::Message(bytes) | Delivery::Packet(_, bytes)) = delivery;
                    heard.push(bytes);
                }
            }
        }
    }

    #[test]
    fn the_best_path_that_works_is_taken_and_no_message_is_lost_on_the_way() {
        let (mut ends, mut heard) = (<[Connection; 2]>::default(), Vec::new());
        let sent: Vec<_> = (0..12).map(|number| vec![number; 40_000]).collect();
        for message in &sent {
            ends[0].sender.send(message);
        }
        for (first_working, taken) in
            [(1, 1), (0, 0), (3, 3), (2, 3), (1, 1), (0, 0), (0, 0), (0, 0)]
        {
            run(&mut ends, 2, &PATHS[first_working..], &mut heard);
            assert_eq!(ends.each_ref().map(|end| end.path), [Some(PATHS[taken]); 2]);
        }
        assert!(heard == sent && ends[0].sender.unsent_bytes() == 0);
    }

    #[test]
    fn a_peer_that_only_loses_its_websocket_stays_and_one_that_vanishes_goes() {
        for (working, ending) in [(&PATHS[..1], None), (&[], Some(Ending::Left))] {
            let mut ends = <[Connection; 2]>::default();
            run(&mut ends, 1, &PATHS, &mut Vec::new());
            ends[0].suspect();
            run(&mut ends, 2, working, &mut Vec::new());
            assert_eq!(ends[0].ending(), ending);
        }
    }
}
