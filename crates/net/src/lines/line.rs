//! The connection to one peer, over whichever of its two routes works.
//!
//! A line starts on the relay, which works at once, and moves to WebRTC when an echo comes back
//! that way. It moves back if echoes then come only through the relay.
//!
//! Invariant: messages arrive whole, once and in order, however often the route changes. Each route
//! keeps order by itself, and a change of route sends again all that is not acknowledged.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Route;

const BEAT: Duration = Duration::from_millis(250);
/// The direct route is given up when the relay has echoed for this much longer than it has.
const DIRECT_GRACE: Duration = Duration::from_secs(2);
/// After the direct route has lost an echo, packets go both ways for this long. Under loss WebRTC
/// holds back even unreliable messages for a second at a time, which is five prediction windows.
const DOUBT: Duration = Duration::from_secs(30);
/// A match does not wait longer than this for a direct route, though it takes one that comes later.
const LONGEST_DIRECT_SEARCH: Duration = Duration::from_secs(4);
/// Without the server's word, a peer that is silent for this long is gone.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// The same, for a peer that has not been heard since its websocket or ours closed.
const SILENCE_AFTER_LEAVING: Duration = Duration::from_millis(1500);
/// Natively, a WebRTC message over 64 KiB vanishes without an error.
const CHUNK: usize = 8 * 1024;
/// Seven lines at this rate stay within what the server allows.
const BYTES_PER_SECOND: u32 = 56 * 1024;
/// Twice the largest arena with four of the largest fighters.
const LARGEST_MESSAGE: usize = 2 << 20;
/// A peer that leaves more than this unacknowledged is dropped.
const MOST_UNACKNOWLEDGED: usize = 8 << 20;

/// What travels on a route. The first three must never change, since they carry the greeting by
/// which versions tell each other apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Parcel {
    Beat { sent_at: Duration, chunks_received: u32 },
    Echo { sent_at: Duration },
    Chunk { number: u32, ends_message: bool, bytes: Vec<u8> },
    Packet(Vec<u8>),
}

pub(super) enum Delivery {
    Message(Vec<u8>),
    Packet(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Line {
    /// Whether WebRTC's channels are open.
    pub is_open: bool,
    pub ping: Option<Duration>,
    /// How many bytes have been handed to either route.
    pub sent_bytes: u64,
    /// What is to be sent, and by which route.
    pub outbox: Vec<(Route, Parcel)>,
    age: Duration,
    next_beat: Duration,
    heard_at: Duration,
    /// When the last echo came by each route.
    direct_at: Option<Duration>,
    relay_at: Duration,
    /// The beats that were last echoed by the direct route, and the one that the relay last did.
    direct_beats: [Duration; 4],
    relay_beat: Option<Duration>,
    doubted_until: Duration,
    /// When the relay stopped being an option.
    relay_ended_at: Option<Duration>,
    is_direct: bool,
    /// Each with whether it ends a message.
    unacknowledged: VecDeque<(Vec<u8>, bool)>,
    unacknowledged_bytes: usize,
    acknowledged: u32,
    /// How many of the unacknowledged have been sent by the present route.
    sent: usize,
    /// When the chunks that have been sent will have been paid for.
    paid_at: Duration,
    received: u32,
    partial: Vec<u8>,
}

impl Line {
    pub fn route(&self) -> Route {
        if self.is_direct { Route::Direct } else { Route::Relay }
    }

    /// Whether its route and its ping are as good as they are going to get soon.
    pub fn is_settled(&self, may_go_direct: bool) -> bool {
        self.ping.is_some() && (self.is_direct || !may_go_direct || self.age > LONGEST_DIRECT_SEARCH)
    }

    pub fn is_silent(&self) -> bool {
        self.age - self.heard_at > LONGEST_SILENCE
    }

    pub fn is_lively(&self) -> bool {
        self.age - self.heard_at < LONGEST_SILENCE / 2
    }

    pub fn is_flushed(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    pub fn end_relay(&mut self) {
        self.relay_ended_at.get_or_insert(self.age);
    }

    pub fn is_dead(&self) -> bool {
        let has_gone = |ended_at: Duration| {
            let vanished = self.heard_at < ended_at + BEAT && self.age > self.heard_at + SILENCE_AFTER_LEAVING;
            !self.is_open || vanished || self.is_silent()
        };
        self.relay_ended_at.is_some_and(has_gone) || self.unacknowledged_bytes > MOST_UNACKNOWLEDGED
    }

    /// Whether more than a second's worth is still to be delivered.
    pub fn is_backed_up(&self) -> bool {
        self.unacknowledged_bytes > BYTES_PER_SECOND as usize
    }

    pub fn say(&mut self, message: &[u8]) {
        if self.is_dead() {
            return;
        }
        let last = message.len().div_ceil(CHUNK);
        self.unacknowledged
            .extend((1..).zip(message.chunks(CHUNK)).map(|(count, chunk)| (chunk.to_vec(), count == last)));
        self.unacknowledged_bytes += message.len();
    }

    pub fn send_packet(&mut self, packet: Vec<u8>) {
        if self.is_direct && self.age < self.doubted_until && self.relay_ended_at.is_none() {
            self.outbox.push((Route::Relay, Parcel::Packet(packet.clone())));
        }
        self.outbox.push((self.route(), Parcel::Packet(packet)));
    }

    pub fn wait(&mut self, time: Duration) {
        self.age += time;
    }

    /// Puts into the outbox whatever is due.
    pub fn send_due(&mut self) {
        let works = |direct_at: Duration| self.is_open && direct_at + DIRECT_GRACE > self.relay_at;
        if self.direct_at.is_some_and(works) != self.is_direct {
            (self.is_direct, self.sent, self.ping) = (!self.is_direct, 0, None);
        }
        if self.age >= self.next_beat {
            self.next_beat = self.age + BEAT;
            let beat = Parcel::Beat { sent_at: self.age, chunks_received: self.received };
            self.outbox.extend(self.is_open.then(|| (Route::Direct, beat.clone())));
            self.outbox.extend(self.relay_ended_at.is_none().then_some((Route::Relay, beat)));
        }
        while let Some((bytes, ends_message)) =
            self.unacknowledged.get(self.sent).filter(|_| self.paid_at < self.age + BEAT)
        {
            self.paid_at = self.paid_at.max(self.age) + Duration::from_secs(bytes.len() as u64) / BYTES_PER_SECOND;
            let number = self.acknowledged.wrapping_add(self.sent as u32);
            self.outbox
                .push((self.route(), Parcel::Chunk { number, ends_message: *ends_message, bytes: bytes.clone() }));
            self.sent += 1;
        }
    }

    pub fn hear(&mut self, route: Route, parcel: Parcel) -> Option<Delivery> {
        self.heard_at = self.age;
        match parcel {
            Parcel::Beat { sent_at, chunks_received } => {
                self.acknowledge(chunks_received);
                // One echo a route is enough, so a flood of beats does not become a flood of ours.
                self.outbox.retain(|(by, parcel)| *by != route || !matches!(parcel, Parcel::Echo { .. }));
                let can_echo = route == Route::Relay || self.is_open;
                self.outbox.extend(can_echo.then_some((route, Parcel::Echo { sent_at })));
            }
            Parcel::Echo { sent_at } => {
                self.note_echo(route, sent_at);
                let trip = self.age.checked_sub(sent_at).filter(|_| route == self.route())?;
                // A slow frame at either end makes one echo late, so a rise is believed only slowly.
                self.ping = Some(self.ping.map_or(trip, |ping| trip.min((ping * 7 + trip) / 8)));
            }
            Parcel::Chunk { number, ends_message, bytes } if number == self.received => {
                self.received = self.received.wrapping_add(1);
                if self.partial.len() <= LARGEST_MESSAGE {
                    self.partial.extend(bytes);
                }
                let message = ends_message.then(|| std::mem::take(&mut self.partial))?;
                return (message.len() <= LARGEST_MESSAGE).then_some(Delivery::Message(message));
            }
            Parcel::Chunk { .. } => {}
            Parcel::Packet(packet) => return Some(Delivery::Packet(packet)),
        }
        None
    }

    fn note_echo(&mut self, route: Route, beat: Duration) {
        if route == Route::Direct {
            self.direct_beats.rotate_left(1);
            (self.direct_at, self.direct_beats[3]) = (Some(self.age), beat);
            return;
        }
        self.relay_at = self.age;
        let earlier = std::mem::replace(&mut self.relay_beat, self.is_direct.then_some(beat));
        if earlier.is_some_and(|earlier| earlier > self.direct_beats[0] && !self.direct_beats.contains(&earlier)) {
            self.doubted_until = self.age + DOUBT;
        }
    }

    fn acknowledge(&mut self, chunks: u32) {
        let new = chunks.wrapping_sub(self.acknowledged) as usize;
        if new <= self.unacknowledged.len() {
            self.unacknowledged_bytes -= self.unacknowledged.drain(..new).map(|(bytes, _)| bytes.len()).sum::<usize>();
            (self.acknowledged, self.sent) = (chunks, self.sent.saturating_sub(new));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs two lines for `seconds`, with only `working` routes carrying anything.
    fn run(lines: &mut [Line; 2], seconds: u32, working: &[Route], heard: &mut Vec<Vec<u8>>) {
        for from in [0, 1].repeat(50 * seconds as usize) {
            lines[from].wait(Duration::from_millis(20));
            lines[from].send_due();
            for (route, parcel) in std::mem::take(&mut lines[from].outbox) {
                if let Some(Delivery::Message(message)) =
                    working.contains(&route).then(|| lines[1 - from].hear(route, parcel)).flatten()
                {
                    heard.push(message);
                }
            }
        }
    }

    #[test]
    fn messages_arrive_once_and_in_order_while_the_route_changes_under_them() {
        let (mut lines, mut heard) = ([(); 2].map(|()| Line { is_open: true, ..Line::default() }), Vec::new());
        let said: Vec<_> = (0..12).map(|number| vec![number; 50_000]).collect();
        said.iter().for_each(|message| lines[0].say(message));
        let both = [Route::Direct, Route::Relay];
        for (working, seconds, route) in
            [(&both[1..], 1, both[1]), (&both, 2, both[0]), (&both[1..], 3, both[1]), (&both, 12, both[0])]
        {
            run(&mut lines, seconds, working, &mut heard);
            assert_eq!(lines.each_ref().map(Line::route), [route; 2]);
        }
        assert!(heard == said && lines[0].is_flushed());
    }

    #[test]
    fn packets_go_both_ways_for_a_while_after_the_direct_route_has_lost_something() {
        let (mut lines, both) =
            ([(); 2].map(|()| Line { is_open: true, ..Line::default() }), [Route::Direct, Route::Relay]);
        for (working, seconds, copies) in [(&both[..], 5, 1), (&both[1..], 1, 2), (&both, 20, 2), (&both, 15, 1)] {
            run(&mut lines, seconds, working, &mut Vec::new());
            lines[0].send_packet(vec![1]);
            let packets = lines[0].outbox.iter().filter(|(_, parcel)| matches!(parcel, Parcel::Packet(_)));
            assert_eq!((packets.count(), lines[0].route()), (copies, Route::Direct));
        }
    }

    #[test]
    fn a_message_past_the_limit_is_dropped_and_the_next_arrives() {
        let (mut lines, mut heard) = (<[Line; 2]>::default(), Vec::new());
        [LARGEST_MESSAGE + 1, LARGEST_MESSAGE].into_iter().for_each(|length| lines[0].say(&vec![7; length]));
        run(&mut lines, 80, &[Route::Relay], &mut heard);
        assert_eq!(heard.iter().map(Vec::len).collect::<Vec<_>>(), [LARGEST_MESSAGE]);
    }

    #[test]
    fn a_peer_that_only_loses_its_websocket_stays_and_one_that_vanishes_goes() {
        for (working, is_dead) in [(&[Route::Direct][..], false), (&[], true)] {
            let mut lines = [(); 2].map(|()| Line { is_open: true, ..Line::default() });
            run(&mut lines, 1, &[Route::Direct, Route::Relay], &mut Vec::new());
            lines[0].end_relay();
            run(&mut lines, 2, working, &mut Vec::new());
            assert_eq!(lines[0].is_dead(), is_dead);
        }
    }
}
