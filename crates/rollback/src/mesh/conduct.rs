//! The steps of a tick, each of which passes what one part of a mesh has decided on to the others.

use coyote_core::Inputs;

use super::finality::{Verdict, compare};
use super::membership::{Change, Phase};
use super::note::{Feed, Note, Window};
use super::roster::Roster;
use super::{Mesh, News};
use crate::{Desync, MatchError, Peer, Tick};

/// Machines that keep disagreeing will not mend, so the match ends.
const MOST_DESYNCS: u32 = 5;

impl Mesh {
    /// Edits the roster, and halts if that changes who plays.
    pub(super) fn propose(&mut self, edit: impl FnOnce(&mut Roster)) {
        let changes = self.members.amend(edit);
        if !changes.is_empty() && self.is_seated() {
            self.halt_anew();
        }
        self.announce(changes);
    }

    fn announce(&mut self, changes: Vec<Change>) {
        for change in changes {
            self.news.push(match change {
                Change::Left(seat, peer) => {
                    self.backlog.iter_mut().for_each(|backlog| backlog.lose(peer));
                    News::Left(seat)
                }
                Change::Returned(seat, peer) => {
                    self.backlog.iter_mut().for_each(|backlog| backlog.regain(peer));
                    News::Returned(seat)
                }
            });
        }
    }

    pub(super) fn halt_anew(&mut self) {
        self.halt(self.members.round().saturating_add(1));
    }

    fn halt(&mut self, round: u32) {
        let window = self
            .backlog
            .is_none()
            .then(|| Window::new(self.finality.frames(), self.game.settled_frames()));
        let (halt, hearers) = self.members.halt(round, window);
        self.post.tell(hearers, &Note::Halt(halt));
        self.game.stop();
    }

    /// Acts on the halts that have been heard. When a round is complete, each member works out the
    /// same frame from which to go on: the last on which they all have the same checksum.
    pub(super) fn regroup(&mut self) -> Result<(), MatchError> {
        let changes = self.members.merge_halts();
        self.announce(changes);
        if !self.is_seated() {
            return if self.members.phase() == Phase::Watching {
                Ok(())
            } else {
                Err(MatchError::Dropped)
            };
        }
        if let Some(round) = self.members.round_to_answer() {
            self.halt(round);
        }
        let Some(windows) = self.members.answers() else { return Ok(()) };
        let (shared, disputed) = compare(&windows).ok_or(MatchError::Deserted)?;
        self.release(shared);
        if self.game.is_over() {
            return Ok(());
        }
        if self.finality.frames() > shared
            || self.backlog.is_none() && self.finality.frames() < shared
        {
            return Err(MatchError::Dropped);
        }
        self.members.join_at(shared);
        disputed.map_or(Ok(()), |frame| self.investigate(frame))
    }

    /// Starts GGRS, once this machine has the agreed frame.
    pub(super) fn resume(&mut self) -> Result<(), MatchError> {
        if self.members.phase() != Phase::Joining(self.finality.frames()) || self.game.is_over() {
            return Ok(());
        }
        let owners = self.members.roster().owners(self.members.me());
        self.game.start(owners, self.post.id(), self.members.round(), self.delay)?;
        self.members.play_on();
        self.finality.start_afresh();
        if let Some((source, note)) = self.backlog.take().and_then(super::Backlog::unfollow) {
            self.post.tell([source], &note);
        }
        for (peer, packet) in std::mem::take(&mut self.early_packets) {
            self.game.receive(peer, &packet);
        }
        Ok(())
    }

    /// Sends our checksums, makes final the frames that everyone shares, and halts at one they do
    /// not.
    pub(super) fn compare_checks(&mut self) {
        if self.members.phase() != Phase::Playing {
            return;
        }
        let others = self.others();
        if let Some(window) = self.finality.take_checks(self.game.settled_frames()) {
            self.post.tell(others.iter().copied(), &Note::Checks(window));
        }
        while !self.game.is_over() {
            let oldest = self.game.settled_frames().next();
            match self.finality.judge(oldest, &others) {
                Verdict::Pending => return,
                Verdict::Disputed => return self.halt_anew(),
                Verdict::Agreed => self.release(self.finality.frames() + 1),
            }
        }
    }

    /// Makes frames final until there are `frames` of them, or the match ends.
    pub(super) fn release(&mut self, frames: u32) {
        while self.finality.frames() < frames && !self.game.is_over() {
            let Some(inputs) = self.game.finalize_frame() else { return };
            self.finality.close(inputs);
            self.members.note_final_frame();
            if self.game.is_over() && self.backlog.is_none() {
                self.post.tell(self.others(), &Note::Finished { frames: self.finality.frames() });
                while self.audience.lacks_any_of(self.finality.history()) {
                    self.feed_watchers();
                }
            }
        }
    }

    /// Counts a desync after `frame`, and shows the others our side of it.
    fn investigate(&mut self, frame: u32) -> Result<(), MatchError> {
        let summary = &mut self.game.summary;
        summary.desyncs += 1;
        let first = summary.desync.get_or_insert_with(|| Desync::in_checksum(frame));
        if summary.desyncs >= MOST_DESYNCS {
            return Err(MatchError::Desync(first.clone()));
        }
        if let Some(state) = self.finality.inquire(frame, self.game.settled_frames()) {
            self.post.tell(
                self.others(),
                &Note::Evidence { frame, state: bytemuck::bytes_of(&state).to_vec() },
            );
            self.report_desync();
        }
        Ok(())
    }

    pub(super) fn report_desync(&mut self) {
        let Some(report) = self.finality.take_report() else { return };
        if let Some(first) =
            self.game.summary.desync.as_mut().filter(|first| first.frame == report.desync.frame)
        {
            first.clone_from(&report.desync);
        }
        self.news.push(News::Desync(report.into()));
    }

    pub(super) fn feed_watchers(&mut self) {
        let checksum = self.game.summary().checksum.0;
        for (peer, feed) in
            self.audience.serve(self.finality.history(), checksum, self.members.roster())
        {
            self.post.tell([peer], &Note::Feed(feed));
        }
    }

    pub(super) fn hear_feed(&mut self, from: Peer, feed: Feed) {
        let Some(theirs) = self.backlog.as_mut().and_then(|backlog| backlog.hear(from, feed))
        else {
            return;
        };
        if self.members.phase() == Phase::Watching && theirs.has_seats_of(self.members.roster()) {
            let changes = self.members.amend(|roster| roster.merge(&theirs));
            self.announce(changes);
        }
    }

    /// A watcher's tick. A player has no backlog, and gets `None`.
    pub(super) fn play_backlog(&mut self) -> Result<Option<Tick>, MatchError> {
        let Some(backlog) = &mut self.backlog else { return Ok(None) };
        let players = self
            .members
            .roster()
            .by_seniority()
            .into_iter()
            .filter(|peer| *peer != self.members.me());
        if let Some((source, note)) = backlog.find_source(players)? {
            self.post.tell([source], &note);
        }
        let tick = if backlog.is_empty() { Tick::Stalled } else { Tick::Advanced };
        let due = backlog.take_due(self.members.phase());
        due.iter().try_for_each(|(inputs, checksum)| self.play_fed(*inputs, *checksum))?;
        if due.len() > 1 {
            // Nobody wants to hear a minute of hits at once.
            self.game.take_cues();
        }
        Ok(Some(tick))
    }

    fn play_fed(&mut self, inputs: Inputs, checksum: Option<u64>) -> Result<(), MatchError> {
        if self.game.is_over() {
            return Ok(());
        }
        let frame = self.finality.frames();
        self.game.feed(inputs);
        self.release(frame + 1);
        let differs = checksum.is_some_and(|checksum| checksum != self.game.summary().checksum.0);
        if differs { Err(MatchError::Desync(Desync::in_checksum(frame))) } else { Ok(()) }
    }
}
