//! Sends the final inputs to spectators and to those who return, and plays them at the other end.
//!
//! Invariant: only inputs travel, never a state, so a watcher reaches no state that the rules could
//! not. And nothing here is waited for, so a watcher cannot slow the players.

use std::collections::{BTreeSet, VecDeque};

use coyote_core::Inputs;

use super::note::{Feed, Note};
use super::{Mesh, Phase};
use crate::{Desync, MatchError, Peer};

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

/// The receiving end.
#[derive(Default)]
pub(super) struct Backlog {
    source: Option<Peer>,
    /// Players who cannot be the source any more.
    pub lost: BTreeSet<Peer>,
    /// Frames still to be played, some with the checksum that they must lead to.
    frames: VecDeque<(Inputs, Option<u64>)>,
    /// Whether the source had nothing more when it last sent.
    is_complete: bool,
}

impl Mesh {
    /// The player that a watcher gets the match from.
    pub fn source(&self) -> Option<Peer> {
        self.backlog.source
    }

    /// Whether a watcher is near enough to the players to take a seat without keeping them waiting.
    pub fn has_caught_up(&self) -> bool {
        self.backlog.is_complete && self.backlog.frames.len() <= MOST_BEHIND
    }

    /// Whether a watcher has played all that it was sent.
    pub fn is_starved(&self) -> bool {
        !self.has_played && self.backlog.frames.is_empty()
    }

    pub(super) fn feed_watchers(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(TICKS_PER_FEED) {
            self.watchers.clone().into_keys().for_each(|peer| _ = self.feed(peer));
        }
    }

    pub(super) fn finish_feeds(&mut self) {
        for peer in self.watchers.clone().into_keys() {
            while !self.feed(peer) {}
        }
    }

    /// Says whether `peer` has now been sent everything.
    fn feed(&mut self, peer: Peer) -> bool {
        let from = self.watchers.get(&peer).copied().unwrap_or_default();
        let Some(rest) = self.history.get(from as usize..) else { return true };
        let (inputs, is_all) = (rest[..rest.len().min(MOST_FED)].to_vec(), rest.len() <= MOST_FED);
        self.watchers.insert(peer, from + inputs.len() as u32);
        let checksum = is_all.then_some(self.game.summary().checksum.0);
        self.tell(peer, &Note::Feed(Feed { from, inputs, checksum, roster: self.roster.clone() }));
        is_all
    }

    pub(super) fn hear_feed(&mut self, from: Peer, feed: Feed) {
        let frames = &mut self.backlog.frames;
        let follows = feed.from as usize == self.history.len() + frames.len() && frames.len() < LONGEST_BACKLOG;
        if self.has_played || self.backlog.source != Some(from) || !follows {
            return;
        }
        let last = feed.inputs.len();
        frames.extend((1..).zip(feed.inputs).map(|(count, inputs)| (inputs, feed.checksum.filter(|_| count == last))));
        self.backlog.is_complete = feed.checksum.is_some();
        if matches!(self.phase, Phase::Watching) && feed.roster.has_seats_of(&self.roster) {
            let mut merged = self.roster.clone();
            merged.merge(&feed.roster);
            self.adopt(merged);
        }
    }

    /// Plays one frame of the backlog, or many when it is long or the players are waiting.
    pub(super) fn play_backlog(&mut self) -> Result<bool, MatchError> {
        self.choose_source()?;
        let behind = self.backlog.frames.len();
        let due = match self.phase {
            Phase::Watching if behind <= MOST_BEHIND => 1,
            Phase::Watching => behind - CUSHION,
            Phase::Joining(frames) => frames.saturating_sub(self.final_frames()) as usize,
            _ => behind,
        };
        for _ in 0..due.min(MOST_SKIPPED) {
            let Some((inputs, checksum)) = self.backlog.frames.pop_front().filter(|_| !self.game.is_over()) else {
                break;
            };
            self.game.feed(inputs);
            self.release(self.final_frames() + 1);
            if checksum.is_some_and(|checksum| checksum != self.game.summary().checksum.0) {
                return Err(MatchError::Desync(Desync::in_checksum(self.final_frames() - 1)));
            }
        }
        if due > 1 {
            // Nobody wants to hear a minute of hits at once.
            self.game.take_cues();
        }
        Ok(behind > 0)
    }

    pub(super) fn follow(&mut self, source: Peer) {
        self.backlog.source = Some(source);
        self.tell(source, &Note::Watch { from: self.final_frames() + self.backlog.frames.len() as u32 });
    }

    /// A watcher that has become a player needs no more.
    pub(super) fn unfollow(&mut self) {
        if let Some(source) = std::mem::take(&mut self.backlog).source {
            self.tell(source, &Note::Watch { from: u32::MAX });
        }
    }

    pub(super) fn lose_source(&mut self, peer: Peer) {
        self.backlog.source.take_if(|source| *source == peer);
        self.backlog.lost.extend((!self.has_played).then_some(peer));
    }

    fn choose_source(&mut self) -> Result<(), MatchError> {
        let can_feed = |peer: &Peer| *peer != self.me && !self.backlog.lost.contains(peer);
        match self.roster.by_seniority().into_iter().find(can_feed) {
            _ if self.backlog.source.is_some() => {}
            Some(source) => self.follow(source),
            // The players may have finished, and left the ending in the backlog.
            None if self.backlog.frames.is_empty() => return Err(MatchError::Deserted),
            None => {}
        }
        Ok(())
    }
}
