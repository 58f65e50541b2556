//! The feed of final inputs to spectators and to those who return: an [`Audience`] sends it, and a
//! [`Backlog`] takes it.
//!
//! Invariant: only inputs travel, never a state, so a watcher reaches no state that the rules could
//! not. And nothing here is waited for, so a watcher cannot slow the players.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use coyote_core::Inputs;

use super::membership::Phase;
use super::note::{Feed, Note};
use super::roster::Roster;
use crate::{MatchError, Peer};

/// With [`MOST_FED`], this is 48 kB a second for each watcher, or 66 times the speed of play.
const TICKS_PER_FEED: u32 = 6;
const MOST_FED: usize = 400;
/// A spectator who is further behind than this skips ahead, to [`CUSHION`] behind.
const MOST_BEHIND: usize = 90;
const CUSHION: usize = 18;
/// Keeps one call short while catching up.
const MOST_SKIPPED: usize = 200;
/// Over four hours of frames.
const LONGEST_BACKLOG: usize = 1_000_000;

/// Those who get the match from this machine.
#[derive(Default)]
pub(super) struct Audience {
    /// The next frame that each needs.
    watchers: BTreeMap<Peer, u32>,
    ticks: u32,
}

impl Audience {
    pub fn add(&mut self, peer: Peer, from: u32) {
        self.watchers.insert(peer, from);
    }

    pub fn remove(&mut self, peer: Peer) {
        self.watchers.remove(&peer);
    }

    /// Counts a tick, and says whether it is one on which to feed.
    pub fn tick(&mut self) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        self.ticks.is_multiple_of(TICKS_PER_FEED)
    }

    /// The next helping of `history` for each watcher. `checksum` is that of the state after all of
    /// it.
    pub fn serve(
        &mut self,
        history: &[Inputs],
        checksum: u64,
        roster: &Roster,
    ) -> Vec<(Peer, Feed)> {
        let feeds = self.watchers.iter_mut().filter_map(|(peer, next)| {
            let (from, rest) = (*next, history.get(*next as usize..)?);
            let inputs = rest[..rest.len().min(MOST_FED)].to_vec();
            *next += inputs.len() as u32;
            let checksum = (rest.len() <= MOST_FED).then_some(checksum);
            Some((*peer, Feed { from, inputs, checksum, roster: roster.clone() }))
        });
        feeds.collect()
    }

    pub fn lacks_any_of(&self, history: &[Inputs]) -> bool {
        self.watchers.values().any(|next| (*next as usize) < history.len())
    }
}

/// What a watcher has been sent and has not played yet.
#[derive(Default)]
pub(super) struct Backlog {
    source: Option<Peer>,
    /// Players who cannot be the source any more.
    lost: BTreeSet<Peer>,
    /// Some have the checksum that they must lead to.
    frames: VecDeque<(Inputs, Option<u64>)>,
    /// How many frames have come in all.
    received: u32,
    /// Whether the source had nothing more when it last sent.
    is_complete: bool,
}

impl Backlog {
    pub fn source(&self) -> Option<Peer> {
        self.source
    }

    pub fn has_caught_up(&self) -> bool {
        self.is_complete && self.frames.len() <= MOST_BEHIND
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Gives what to ask of `source`.
    pub fn follow(&mut self, source: Peer) -> (Peer, Note) {
        self.source = Some(source);
        (source, Note::Watch { from: self.received })
    }

    /// Gives what to tell the source, when no more is needed.
    pub fn unfollow(self) -> Option<(Peer, Note)> {
        Some((self.source?, Note::Watch { from: u32::MAX }))
    }

    /// Follows the first of `players` that it can, if it has no source.
    pub fn find_source(
        &mut self,
        mut players: impl Iterator<Item = Peer>,
    ) -> Result<Option<(Peer, Note)>, MatchError> {
        match players.find(|peer| !self.lost.contains(peer)) {
            _ if self.source.is_some() => Ok(None),
            // The players may have finished, and left the ending in the backlog.
            None if self.is_empty() => Err(MatchError::Deserted),
            source => Ok(source.map(|source| self.follow(source))),
        }
    }

    pub fn lose(&mut self, peer: Peer) {
        self.source.take_if(|source| *source == peer);
        self.lost.insert(peer);
    }

    pub fn regain(&mut self, peer: Peer) {
        self.lost.remove(&peer);
    }

    /// Takes `feed` if it is the source's next, and then gives its roster.
    pub fn hear(&mut self, from: Peer, feed: Feed) -> Option<Roster> {
        (self.source == Some(from)
            && feed.from == self.received
            && self.frames.len() < LONGEST_BACKLOG)
            .then_some(())?;
        let last = feed.inputs.len();
        let checksum = |count| feed.checksum.filter(|_| count == last);
        self.frames.extend((1..).zip(feed.inputs).map(|(count, inputs)| (inputs, checksum(count))));
        (self.received, self.is_complete) =
            (self.received.saturating_add(last as u32), feed.checksum.is_some());
        Some(feed.roster)
    }

    /// The frames to play on this tick: one, or many when the backlog is long or the players are
    /// waiting.
    pub fn take_due(&mut self, phase: Phase) -> Vec<(Inputs, Option<u64>)> {
        let behind = self.frames.len();
        let due = match phase {
            Phase::Watching if behind <= MOST_BEHIND => 1,
            Phase::Watching => behind - CUSHION,
            Phase::Joining(frames) => frames.saturating_sub(self.received - behind as u32) as usize,
            Phase::Playing | Phase::Halted => behind,
        };
        self.frames.drain(..due.min(MOST_SKIPPED).min(behind)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAYERS: [Peer; 2] = [Peer(8), Peer(3)];
    const WATCHER: Peer = Peer(5);

    fn history(frames: u32) -> Vec<Inputs> {
        (0..frames).map(|frame| [bytemuck::cast([frame as u8, (frame >> 8) as u8, 0]); 4]).collect()
    }

    fn audience((_, request): (Peer, Note)) -> Audience {
        let (mut audience, Note::Watch { from }) = (Audience::default(), request) else {
            panic!("it asks to watch")
        };
        audience.add(WATCHER, from);
        audience
    }

    fn helping(audience: &mut Audience, history: &[Inputs]) -> Feed {
        audience.serve(history, 77, &Roster::new(&PLAYERS)).remove(0).1
    }

    #[test]
    fn a_watcher_whose_source_goes_gets_every_frame_once_and_a_checksum_for_the_last() {
        let (mut backlog, history) = (Backlog::default(), history(1000));
        let mut first = audience(backlog.follow(PLAYERS[0]));
        assert!(backlog.hear(PLAYERS[0], helping(&mut first, &history)).is_some());
        backlog.lose(PLAYERS[0]);
        let mut second = audience(backlog.find_source(PLAYERS.into_iter()).unwrap().unwrap());
        assert!(backlog.hear(PLAYERS[0], helping(&mut first, &history)).is_none());
        while second.lacks_any_of(&history) {
            assert!(backlog.hear(PLAYERS[1], helping(&mut second, &history)).is_some());
        }
        let (inputs, checksums): (Vec<_>, Vec<_>) =
            (0..5).flat_map(|_| backlog.take_due(Phase::Halted)).unzip();
        assert!(inputs == history && backlog.has_caught_up());
        assert_eq!((checksums.iter().flatten().count(), checksums[999]), (1, Some(77)));
    }

    #[test]
    fn a_spectator_skips_ahead_only_when_far_behind_and_a_returner_stops_at_the_agreed_frame() {
        let due = |frames, phase| {
            let mut backlog = Backlog::default();
            let feed = helping(&mut audience(backlog.follow(PLAYERS[0])), &history(frames));
            backlog.hear(PLAYERS[0], feed);
            [(); 2].map(|()| backlog.take_due(phase).len())
        };
        assert_eq!(
            [0, 90, 91].map(|frames| due(frames, Phase::Watching)),
            [[0, 0], [1, 1], [73, 1]]
        );
        assert_eq!(due(300, Phase::Joining(250)), [200, 50]);
    }

    #[test]
    fn a_watcher_is_deserted_only_once_it_has_played_all_that_it_was_sent() {
        let mut backlog = Backlog::default();
        let feed = helping(&mut audience(backlog.follow(PLAYERS[0])), &history(1));
        backlog.hear(PLAYERS[0], feed);
        PLAYERS.into_iter().for_each(|peer| backlog.lose(peer));
        assert!(backlog.find_source(PLAYERS.into_iter()).is_ok());
        backlog.take_due(Phase::Watching);
        assert_eq!(backlog.find_source(PLAYERS.into_iter()).err(), Some(MatchError::Deserted));
    }

    #[test]
    fn a_watcher_who_needs_no_more_is_sent_nothing() {
        let mut backlog = Backlog::default();
        backlog.follow(PLAYERS[0]);
        assert!(
            audience(backlog.unfollow().unwrap())
                .serve(&history(9), 0, &Roster::new(&PLAYERS))
                .is_empty()
        );
    }
}
