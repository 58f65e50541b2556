//! Compares every frame's checksum among the players, and pins a desync to its field.

use std::collections::VecDeque;

use coyote_core::{Inputs, State};

use super::note::{Note, Window};
use super::{Mesh, News, Phase};
use crate::{Desync, MatchError, Peer};

/// Checksums are sent this many at a time. A knockout is shown at most this much later for it.
const BATCH: usize = 4;
/// Ten seconds of frames. Play waits rather than hold more, and a peer that sends more is ignored.
pub(super) const MOST_HELD: usize = 600;
/// Machines that keep disagreeing will not mend, so the match ends.
const MOST_DESYNCS: u32 = 5;

/// A desync, with all that is needed to make it happen again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DesyncReport {
    /// The frame and the field.
    pub desync: Desync,
    /// Every frame's inputs, up to and including that frame.
    pub inputs: Vec<Inputs>,
    /// This machine's state after it, and another's. Neither is fit to be stepped.
    pub states: [State; 2],
}

/// What is known of another player's frames.
#[derive(Default)]
pub(super) struct Ledger {
    /// Its checksums, from the first frame that is not final here.
    checksums: VecDeque<u64>,
    evidence: Option<(u32, State)>,
}

impl Mesh {
    pub(super) fn window(&self, from: u32) -> Window {
        let frames = self.game.held_frames().filter(|frame| frame.number >= from);
        Window { from, checksums: frames.map(|frame| frame.state.checksum().0).collect() }
    }

    pub(super) fn forget_checks(&mut self) {
        self.ledgers.values_mut().for_each(|ledger| ledger.checksums.clear());
        self.checks_sent = self.final_frames();
    }

    pub(super) fn hear_checks(&mut self, from: Peer, window: Window) {
        let first = self.history.len();
        let theirs = &mut self.ledgers.entry(from).or_default().checksums;
        if window.from as usize == first + theirs.len() && theirs.len() <= 2 * MOST_HELD {
            theirs.extend(window.checksums);
        }
    }

    /// Sends our checksums, makes final the frames that everyone shares, and halts at one they do not.
    pub(super) fn compare_checks(&mut self) {
        if !matches!(self.phase, Phase::Playing) {
            return;
        }
        if self.game.held_frames().filter(|frame| frame.number >= self.checks_sent).count() >= BATCH {
            let window = self.window(self.checks_sent);
            self.checks_sent += window.checksums.len() as u32;
            self.tell_members(&Note::Checks(window));
        }
        let others = self.others();
        while !self.game.is_over() && (others.is_empty() || self.final_frames() < self.checks_sent) {
            let theirs = others.iter().map(|peer| self.ledgers.get(peer)?.checksums.front().copied());
            let (Some(theirs), Some(ours)) = (theirs.collect::<Option<Vec<_>>>(), self.game.held_frames().next())
            else {
                return;
            };
            let ours = ours.state.checksum().0;
            if theirs.iter().any(|checksum| *checksum != ours) {
                return self.halt(self.round.saturating_add(1));
            }
            self.ledgers.values_mut().for_each(|ledger| _ = ledger.checksums.pop_front());
            self.release(self.final_frames() + 1);
        }
    }

    /// Counts a desync after `frame`, and shows the others our side of it.
    pub(super) fn investigate(&mut self, frame: u32) -> Result<(), MatchError> {
        let desync = Desync::in_checksum(frame);
        let summary = &mut self.game.summary;
        summary.desyncs += 1;
        summary.desync.get_or_insert_with(|| desync.clone());
        if summary.desyncs >= MOST_DESYNCS {
            return Err(MatchError::Desync(summary.desync.clone().unwrap_or(desync)));
        }
        let held: Vec<_> = self.game.held_frames().take_while(|held| held.number <= frame).collect();
        if let Some(state) = held.last().filter(|last| last.number == frame).map(|last| last.state) {
            let inputs = self.history.iter().copied().chain(held.iter().map(|held| held.inputs)).collect();
            self.inquiry = Some(DesyncReport { desync, inputs, states: [state; 2] });
            self.tell_members(&Note::Evidence { frame, state: bytemuck::bytes_of(&state).to_vec() });
            self.weigh_evidence();
        }
        Ok(())
    }

    pub(super) fn hear_evidence(&mut self, from: Peer, frame: u32, state: &[u8]) {
        self.ledgers.entry(from).or_default().evidence =
            bytemuck::try_pod_read_unaligned(state).ok().map(|state| (frame, state));
        self.weigh_evidence();
    }

    fn weigh_evidence(&mut self) {
        let Some(report) = &self.inquiry else { return };
        let evidence = self.ledgers.values().filter_map(|ledger| ledger.evidence);
        let mut rivals = evidence.filter(|(frame, _)| *frame == report.desync.frame).map(|(_, state)| state);
        let found = rivals.find_map(|theirs| Some((theirs, report.states[0].first_difference(&theirs)?)));
        let Some(((theirs, field), mut report)) = found.and_then(|found| Some((found, self.inquiry.take()?))) else {
            return;
        };
        (report.desync.field, report.states[1]) = (field.to_string(), theirs);
        if let Some(first) = self.game.summary.desync.as_mut().filter(|first| first.frame == report.desync.frame) {
            first.clone_from(&report.desync);
        }
        self.news.push(News::Desync(report.into()));
    }
}
