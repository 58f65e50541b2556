//! Sends a history to spectators and returners: an [`Audience`] is the sending end, and a
//! [`Download`] the receiving one.
//!
//! Invariant: only inputs travel, never a state, so a follower reaches no state that the rules could
//! not. And nothing here is waited for, so a follower cannot slow the players.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::message::{Feed, Message, Rows};
use crate::PeerId;
use crate::history::{History, Mark};

/// The time between two feeds to a follower that has caught up.
const INTERVAL: Duration = Duration::from_millis(100);
/// The most bytes of rows that are on their way to one follower.
const WINDOW: usize = 16 * Rows::LARGEST;
/// Over 19 hours at 60 frames a second.
const MOST_FRAMES: u32 = 1 << 22;
const MOST_MARKS: usize = 12;

/// Those who get the match from this machine.
#[derive(Default)]
pub(super) struct Audience(BTreeMap<PeerId, Listener>);

struct Listener {
    request: u32,
    sent: u32,
    acknowledged: u32,
    /// The time since it was last sent all that there was.
    since_complete: Option<Duration>,
}

impl Audience {
    pub fn add(&mut self, peer: PeerId, request: u32, marks: &[Mark], history: &History) {
        let shared = marks.iter().take(MOST_MARKS).find(|mark| history.starts_with(**mark));
        let sent = shared.map_or(0, |mark| mark.frames);
        self.0.insert(peer, Listener { request, sent, acknowledged: sent, since_complete: None });
    }

    pub fn remove(&mut self, peer: PeerId) {
        self.0.remove(&peer);
    }

    pub fn acknowledge(&mut self, peer: PeerId, frames: u32) {
        if let Some(listener) = self.0.get_mut(&peer) {
            listener.acknowledged = frames.clamp(listener.acknowledged, listener.sent);
        }
    }

    /// Has whatever is new sent at once.
    pub fn hurry(&mut self) {
        for listener in self.0.values_mut() {
            listener.since_complete = None;
        }
    }

    /// The feeds that are due. `digest` is that of all of `history`.
    pub fn serve(
        &mut self,
        elapsed: Duration,
        history: &History,
        digest: Option<u64>,
    ) -> Vec<(PeerId, Feed)> {
        let mut feeds = Vec::new();
        for (peer, listener) in &mut self.0 {
            if let Some(time) = &mut listener.since_complete {
                *time += elapsed;
                if *time < INTERVAL || listener.sent == history.frames() {
                    continue;
                }
            }
            while (listener.sent - listener.acknowledged) as usize * history.row_size < WINDOW {
                let from = listener.sent;
                listener.sent =
                    history.frames().min(from + (Rows::LARGEST / history.row_size) as u32);
                let is_complete = listener.sent == history.frames();
                let rows = Rows::pack(history.rows(from..listener.sent), history.row_size);
                let (request, digest) = (listener.request, digest.filter(|_| is_complete));
                feeds.push((*peer, Feed { request, from, rows, is_complete, digest }));
                if is_complete {
                    listener.since_complete = Some(Duration::ZERO);
                    break;
                }
            }
        }
        feeds
    }
}

/// A source's history, as far as it has come. It is kept apart from ours, which is given up only
/// once this one is complete.
pub(super) struct Download {
    pub source: PeerId,
    request: u32,
    /// There is none until the source has said where it starts.
    pub history: Option<History>,
    /// Whether the source has at some time had no more to send.
    pub is_complete: bool,
    /// Counts of frames, and the digests that they must lead to.
    pub digests: VecDeque<(u32, u64)>,
    acknowledged: u32,
}

impl Download {
    /// Also gives what to ask of `source`. The marks go back ever further, so little is sent that
    /// we have already.
    pub fn begin(source: PeerId, request: u32, ours: &History) -> (Self, Message) {
        let distances = std::iter::successors(Some(16_u32), |distance| distance.checked_mul(4));
        let frames =
            [0].into_iter().chain(distances).map_while(|far| ours.frames().checked_sub(far));
        let marks = frames.filter_map(|frames| ours.mark(frames)).collect();
        let download = Self {
            source,
            request,
            history: None,
            is_complete: false,
            digests: VecDeque::new(),
            acknowledged: 0,
        };
        (download, Message::Follow { request, marks })
    }

    /// Takes in `feed` if it is the next, and gives an acknowledgement if one is due.
    pub fn receive(&mut self, feed: Feed, ours: &History) -> Option<Message> {
        let rows = feed.rows.unpack(ours.row_size).filter(|_| feed.request == self.request)?;
        if self.history.is_none() && feed.from <= ours.frames() {
            self.history = Some(ours.prefix(feed.from));
            self.acknowledged = feed.from;
        }
        let is_next = |history: &&mut History| history.frames() == feed.from;
        let history = self.history.as_mut().filter(is_next).filter(|_| feed.from < MOST_FRAMES)?;
        history.extend(&rows);
        self.is_complete |= feed.is_complete;
        self.digests
            .extend(feed.digest.filter(|_| !rows.is_empty()).map(|it| (history.frames(), it)));
        let is_due = (history.frames() - self.acknowledged) as usize * ours.row_size >= WINDOW / 4;
        is_due.then(|| {
            self.acknowledged = history.frames();
            Message::Fed(self.acknowledged)
        })
    }

    /// How many frames it has beyond `ours`, if it starts with all of that.
    pub fn backlog(&self, ours: &History) -> Option<u32> {
        let theirs = self.history.as_ref().filter(|theirs| theirs.starts_with(ours.end()))?;
        Some(theirs.frames() - ours.frames())
    }

    /// Whether it has a frame that differs from the same frame of `ours`.
    pub fn has_diverged(&self, ours: &History) -> bool {
        let is_apart = |it: &History| !it.starts_with(ours.end()) && !ours.starts_with(it.end());
        self.history.as_ref().is_some_and(is_apart)
    }
}
