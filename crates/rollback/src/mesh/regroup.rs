//! Stops play, agrees on a roster and a frame, and starts GGRS afresh from there.
//!
//! There is no leader, since the leader might be the one who has gone. Whoever learns something new
//! halts in a higher round. When every member has halted in one round with one roster, each works
//! out the same frame: the last on which they all have the same checksum.
//!
//! Invariant: that frame is never below a final one, since a frame is final only once all share it.

use std::time::Duration;

use coyote_core::Seat;

use super::note::{Halt, Note, Window};
use super::roster::Roster;
use super::{Mesh, News, Phase};
use crate::MatchError;

impl Mesh {
    /// Takes on `roster`, and halts if it is new and this machine plays.
    pub(super) fn propose(&mut self, roster: Roster) {
        if self.adopt(roster) && self.is_seated() && !matches!(self.phase, Phase::Watching) {
            self.halt(self.round.saturating_add(1));
        }
    }

    /// Says whether `roster` is a change.
    pub(super) fn adopt(&mut self, roster: Roster) -> bool {
        let old = std::mem::replace(&mut self.roster, roster);
        for seat in Seat::ALL {
            match (old.holder(seat), self.roster.holder(seat)) {
                (Some(peer), None) => {
                    // One who was merely slow should learn that the others have gone on.
                    self.dismissed.insert(peer);
                    self.lose_source(peer);
                    self.news.push(News::Left(seat));
                }
                (before, Some(peer)) if before != Some(peer) => {
                    self.backlog.lost.remove(&peer);
                    self.news.push(News::Returned(seat));
                }
                _ => {}
            }
        }
        old != self.roster
    }

    pub(super) fn halt(&mut self, round: u32) {
        let window = self.has_played.then(|| self.window(self.final_frames()));
        let halt = Halt { round, roster: self.roster.clone(), window };
        let note = Note::Halt(halt.clone());
        for peer in std::mem::take(&mut self.dismissed).union(&self.others()) {
            self.tell(*peer, &note);
        }
        self.halts.insert(self.me, halt);
        self.game.stop();
        (self.round, self.phase, self.standstill) = (round, Phase::Halted, Duration::ZERO);
    }

    /// Acts on the halts that have been heard.
    pub(super) fn regroup(&mut self) -> Result<(), MatchError> {
        loop {
            let mut merged = self.roster.clone();
            self.current_halts().for_each(|halt| merged.merge(&halt.roster));
            if !self.adopt(merged) {
                break;
            }
        }
        match (self.is_seated(), &self.phase) {
            (false, Phase::Watching) => return Ok(()),
            (false, _) => return Err(MatchError::Dropped),
            _ => {}
        }
        let Some(highest) = self.current_halts().map(|halt| halt.round).max() else { return Ok(()) };
        if self.current_halts().any(|halt| halt.round == highest && halt.roster != self.roster) {
            self.halt(highest.saturating_add(1));
        } else if highest > self.round {
            self.halt(highest);
        }
        if matches!(self.phase, Phase::Halted) && self.roster.members().into_iter().all(|peer| self.has_answered(peer))
        {
            self.conclude()?;
        }
        Ok(())
    }

    pub(super) fn has_answered(&self, peer: crate::Peer) -> bool {
        self.halts.get(&peer).is_some_and(|halt| halt.round == self.round && halt.roster == self.roster)
    }

    /// The halts of members, apart from those of an earlier round or an earlier stay.
    fn current_halts(&self) -> impl Iterator<Item = &Halt> {
        self.halts.iter().filter_map(|(peer, halt)| {
            let turn = self.roster.turn_of(*peer)?;
            (halt.round >= self.round && halt.roster.turn_of(*peer) == Some(turn)).then_some(halt)
        })
    }

    fn conclude(&mut self) -> Result<(), MatchError> {
        let windows: Vec<_> = self.current_halts().filter_map(|halt| halt.window.as_ref()).collect();
        let (shared, disputed) = compare(&windows).ok_or(MatchError::Deserted)?;
        self.release(shared);
        if self.game.is_over() {
            return Ok(());
        }
        if self.final_frames() > shared || self.has_played && self.final_frames() < shared {
            return Err(MatchError::Dropped);
        }
        self.phase = Phase::Joining(shared);
        disputed.map_or(Ok(()), |frame| self.investigate(frame))
    }

    /// Starts GGRS, once this machine has the agreed frame.
    pub(super) fn resume(&mut self) -> Result<(), MatchError> {
        if !matches!(self.phase, Phase::Joining(frames) if frames == self.final_frames()) || self.game.is_over() {
            return Ok(());
        }
        self.game.start(self.roster.owners(self.me), self.id, self.round, self.delay)?;
        (self.phase, self.has_played) = (Phase::Playing, true);
        self.forget_checks();
        self.unfollow();
        self.silences.clear();
        for (peer, packet) in std::mem::take(&mut self.early_packets) {
            self.game.receive(peer, &packet);
        }
        Ok(())
    }
}

/// How many frames all the windows share, and the first frame on which two of them differ.
fn compare(windows: &[&Window]) -> Option<(u32, Option<u32>)> {
    let first = windows.iter().map(|window| window.from).max()?;
    let known = |frame| windows.iter().filter_map(|window| window.after(frame)).collect::<Vec<_>>();
    let differ = |checksums: &[u64]| checksums.iter().any(|checksum| *checksum != checksums[0]);
    let frames = || (first..u32::MAX).map(|frame| (frame, known(frame)));
    let (shared, _) = frames().find(|(_, checksums)| checksums.len() < windows.len() || differ(checksums))?;
    let disputed = frames().take_while(|(_, checksums)| checksums.len() > 1).find(|(_, checksums)| differ(checksums));
    Some((shared, disputed.map(|(frame, _)| frame)))
}
