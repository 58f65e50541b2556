//! Carries out what `machine` decides, and plays the frames that a follower is fed.

use std::time::Duration;

use super::feed::{Audience, Download};
use super::machine::Action;
use super::message::Message;
use super::view::{Holder, View, ViewId, held_seats};
use super::{Following, Mesh, News, Part, Reported, Seated};
use crate::history::Mark;
use crate::{Desync, Error, Game, PeerId};

/// The most frames that are played in one update while catching up, which keeps the update short.
const MOST_SKIPPED: u32 = 3000;
/// A spectator who is further behind than this skips ahead, to [`CUSHION`] behind.
const MOST_BEHIND: Duration = Duration::from_millis(1500);
const CUSHION: Duration = Duration::from_millis(300);
const MOST_REMEMBERED_VIEWS: usize = 64;

impl<G: Game> Mesh<G> {
    pub(super) fn act(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Stay => {}
            Action::Enter(peer) => {
                let status = self.peers.get(&peer).and_then(|peer| peer.status.as_ref());
                if let Some(view) = status.map(|status| status.view.clone()) {
                    self.enter(view)?;
                }
            }
            Action::Follow(source) => self.follow(Some(source)),
            Action::Unfollow => self.follow(None),
            Action::Declare(holders) => self.declare(holders)?,
            Action::Fail(error) => return Err(error),
        }
        Ok(())
    }

    /// The rows from our last final frame to the start of `view`, if we have a seat in it and can
    /// reach that start with no final frame taken back.
    pub(super) fn rows_up_to(&self, view: &View) -> Option<Vec<u8>> {
        let mut holders = view.holders.iter().filter(|it| it.is_present);
        let key_of =
            |id| if id == self.me { Some(self.key) } else { Some(self.peers.get(&id)?.key) };
        // Entering a view twice would give other inputs for the same frames.
        let is_open = self.is_player && view.has(self.me) && !self.entered.contains(&view.id);
        let is_lawful = holders.all(|it| key_of(it.peer).is_none_or(|key| key == it.key));
        if !is_open || !is_lawful || self.rollback.is_over() {
            return None;
        }
        let timeline = &self.rollback.timeline;
        let (size, ours) = (timeline.history.row_size, timeline.final_frames);
        let tail_start = view.tail_start(size);
        let settled = timeline.settled_rows();
        let before_tail = settled.get(..tail_start.saturating_sub(ours) as usize * size)?;
        let tail = view.tail.get(ours.saturating_sub(tail_start) as usize * size..)?;
        Some([before_tail, tail].concat())
            .filter(|rows| timeline.history.end_after(rows) == view.start)
    }

    pub(super) fn enter(&mut self, view: View) -> Result<(), Error> {
        let Some(rows) = self.rows_up_to(&view) else { return Ok(()) };
        let was_seated = self.is_seated();
        let newest = if was_seated { view.newest.max(self.rollback.frames()) } else { view.newest };
        // The tail is played again, so that a passing fault in a state is mended.
        let timeline = &mut self.rollback.timeline;
        timeline.roll_back(timeline.final_frames);
        timeline.play_rows(&rows);
        timeline.finalize(view.tail_start(timeline.history.row_size));
        let held = held_seats(&self.players, &view.holders);
        self.rollback.start(
            view.tag(self.id),
            &view.owners(&self.players, self.me),
            held,
            newest,
        )?;
        if self.entered.len() >= MOST_REMEMBERED_VIEWS {
            self.entered.remove(0);
        }
        self.entered.push(view.id);
        self.view = view;
        self.has_whole_history = true;
        self.audience.hurry();
        self.stop_download();
        // A new view is no progress, so a silent player gains no time by it.
        let standstill = match &self.part {
            Part::Seated(seated) => seated.standstill,
            Part::Following(_) => Duration::ZERO,
        };
        let final_frames = self.rollback.final_frames();
        self.part = Part::Seated(Seated { standstill, final_frames, ..Seated::default() });
        Ok(())
    }

    fn declare(&mut self, holders: Vec<Holder>) -> Result<(), Error> {
        let is_seated = self.is_seated();
        let timeline = &self.rollback.timeline;
        let tail = if is_seated { timeline.settled_rows() } else { Vec::new() };
        let start = timeline.history.end_after(&tail);
        self.declared += 1;
        let id = ViewId {
            // A follower that plays on alone must not outrank the view that it has lost sight of.
            term: self.view.id.term.saturating_add(is_seated.into()),
            held_seats: held_seats(&self.players, &holders).count_ones(),
            author: self.me,
            serial: self.declared,
        };
        let newest = if is_seated { self.rollback.frames() } else { start.frames };
        self.enter(View { id, holders, start, tail, newest })
    }

    /// Stops playing, and asks `source` for its history.
    pub(super) fn follow(&mut self, source: Option<PeerId>) {
        self.stop_download();
        self.rollback.stop();
        self.view.tail.clear();
        let download = source.map(|source| {
            self.audience = Audience::default();
            self.requests += 1;
            self.is_fed = true;
            let (download, request) =
                Download::begin(source, self.requests, &self.rollback.timeline.history);
            self.tell(source, &request);
            download
        });
        self.part = Part::Following(Following { download, sourceless: Duration::ZERO });
    }

    fn stop_download(&mut self) {
        if let Some(source) = self.source() {
            self.tell(source, &Message::Unfollow);
        }
    }

    /// Makes the match's end final, if a player has finished on inputs that we have settled.
    pub(super) fn finish_at(&mut self, end: Mark) {
        let timeline = &mut self.rollback.timeline;
        let missing = end.frames.saturating_sub(timeline.final_frames) as usize;
        if let Part::Seated(_) = self.part
            && let Some(rows) = timeline.settled_rows().get(..missing * timeline.history.row_size)
            && timeline.history.end_after(rows) == end
        {
            timeline.finalize(end.frames);
        }
    }

    /// Plays what the source has sent: all of it for a returner, and in time for a spectator.
    pub(super) fn play_download(&mut self) -> Result<(), Error> {
        if self.is_seated() {
            return Ok(());
        }
        let ticks = std::iter::from_fn(|| self.rollback.take_tick().then_some(())).count() as u32;
        let (has_diverged, is_player) = (self.has_diverged(), self.is_player());
        let Part::Following(Following { download: Some(download), .. }) = &mut self.part else {
            return Ok(());
        };
        let (config, timeline) = (self.rollback.config, &mut self.rollback.timeline);
        if download.is_complete && has_diverged {
            timeline.restart(timeline.game.start(timeline.seats), 0);
            self.news.push(News::Rewound);
            self.reported = Reported::nothing(&self.players);
        }
        let Some((backlog, theirs)) =
            download.backlog(&timeline.history).zip(download.history.as_ref())
        else {
            return Ok(());
        };
        let is_far_behind = backlog > config.frames_in(MOST_BEHIND);
        let due = match (is_player, is_far_behind) {
            (true, _) => backlog,
            (false, true) => backlog - config.frames_in(CUSHION),
            (false, false) => ticks.min(backlog),
        };
        self.has_skipped = is_far_behind;
        for _ in 0..due.min(MOST_SKIPPED) {
            let frame = timeline.final_frames;
            if timeline.is_over() {
                break;
            }
            timeline.roll_back(frame);
            timeline.play_rows(theirs.row(frame));
            timeline.finalize(frame + 1);
            while let Some((frames, digest)) = download.digests.pop_front_if(|it| it.0 <= frame + 1)
            {
                if timeline.digest(frames).is_some_and(|ours| ours != digest) {
                    return Err(Error::Desync(Desync::in_checksum(frame)));
                }
            }
        }
        self.has_whole_history |= download.is_complete;
        if let Some(status) = self.peers.get(&download.source).and_then(|it| it.status.as_ref())
            && status.view.id != self.view.id
        {
            self.view = View { tail: Vec::new(), ..status.view.clone() };
        }
        Ok(())
    }

    pub(super) fn download(&self) -> Option<&Download> {
        if let Part::Following(following) = &self.part { following.download.as_ref() } else { None }
    }

    /// Whether some of our final frames cannot be in the source's match.
    pub(super) fn has_diverged(&self) -> bool {
        let ours = &self.rollback.timeline.history;
        let Some(download) = self.download() else { return false };
        // A view that we never entered stands still until we do, so no frame of it will differ.
        let waits_behind_us = |view: &View| {
            view.has(self.me)
                && !self.entered.contains(&view.id)
                && view.start.frames < ours.frames()
                && download.history.as_ref().is_some_and(|it| it.frames() < ours.frames())
        };
        let status = self.peers.get(&download.source).and_then(|peer| peer.status.as_ref());
        download.has_diverged(ours) || status.is_some_and(|status| waits_behind_us(&status.view))
    }

    /// The peer that we are fed by, for as long as it can feed us.
    pub(super) fn source(&self) -> Option<PeerId> {
        self.download().map(|download| download.source).filter(|_| self.is_fed)
    }

    /// How many frames have been sent to us and not played yet.
    pub(super) fn backlog(&self) -> u32 {
        let backlog = self.download().and_then(|it| it.backlog(&self.rollback.timeline.history));
        backlog.filter(|_| !self.rollback.is_over()).unwrap_or_default()
    }

    /// Whether our history is all that the source had, a moment ago.
    pub(super) fn has_caught_up(&self) -> bool {
        let history = &self.rollback.timeline.history;
        self.download().is_some_and(|download| {
            let backlog = download.backlog(history).filter(|_| download.is_complete);
            backlog.is_some_and(|backlog| backlog <= MOST_SKIPPED || self.rollback.is_over())
        })
    }
}
