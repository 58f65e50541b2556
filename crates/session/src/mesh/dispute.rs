//! Pins a desync to its frame and its field.
//!
//! A player whose digest differs from another's sends all members its checksums. Each finds the
//! first frame on which they differ, and sends back its state after that frame.

use std::collections::BTreeMap;
use std::time::Duration;

use super::message::Message;
use super::view::ViewId;
use super::{Mesh, News};
use crate::rollback::MOST_SETTLED;
use crate::timeline::inputs_in;
use crate::{Desync, Error, Game, PeerId};

/// Machines that keep disagreeing will not mend, so the match ends.
const MOST_DESYNCS: u32 = 5;
/// A state that is larger is not sent, and its desync's field is not named.
const LARGEST_EVIDENCE: usize = 1 << 20;

/// A desync, with all that is needed to make it happen again.
pub struct DesyncReport<G: Game> {
    /// The frame and the field.
    pub desync: Desync,
    /// Every frame's inputs, up to and including that frame.
    pub inputs: Vec<Vec<G::Input>>,
    /// This machine's state after it, and another's. Neither is fit to be stepped.
    pub states: [G::State; 2],
}

/// Our side of a desync.
pub(super) struct Dispute<G: Game> {
    pub view: ViewId,
    pub age: Duration,
    pub is_reported: bool,
    /// The frames that were settled but not final: the first one's number, their rows, and the
    /// checksum and the state after each.
    from: u32,
    rows: Vec<u8>,
    states: Vec<(u64, G::State)>,
}

/// Checksums that came before we had noticed the desync ourselves, with their view and first frame.
pub(super) type EarlyChecksums = BTreeMap<PeerId, (ViewId, u32, Vec<u64>)>;

impl<G: Game> Mesh<G> {
    /// Opens a dispute if a member's digest differs from ours.
    pub(super) fn check_for_desync(&mut self) -> Result<(), Error> {
        let is_open = self.dispute.as_ref().is_some_and(|dispute| dispute.view == self.view.id);
        let Some(frames) = self.rollback.disputed().filter(|_| !is_open) else { return Ok(()) };
        let timeline = &self.rollback.timeline;
        let (view, from) = (self.view.id, timeline.final_frames);
        let states: Vec<_> =
            timeline.settled().map(|it| (it.checksum, (*it.state).clone())).collect();
        let checksums = states.iter().map(|(checksum, _)| *checksum).collect();
        let rows = timeline.settled_rows();
        self.dispute =
            Some(Dispute { view, age: Duration::ZERO, is_reported: false, from, rows, states });
        let message = Message::Checksums { view, from, checksums };
        for member in self.others() {
            self.tell(member, &message);
        }
        self.desyncs += 1;
        let first = self.first_desync.get_or_insert(Desync::in_checksum(frames.saturating_sub(1)));
        if self.desyncs >= MOST_DESYNCS {
            return Err(Error::Desync(first.clone()));
        }
        for (peer, (view, from, checksums)) in std::mem::take(&mut self.early_checksums) {
            self.receive_checksums(peer, view, from, checksums);
        }
        Ok(())
    }

    pub(super) fn receive_checksums(
        &mut self,
        peer: PeerId,
        view: ViewId,
        from: u32,
        mut checksums: Vec<u64>,
    ) {
        let Some(dispute) = self.dispute.as_ref().filter(|dispute| dispute.view == view) else {
            checksums.truncate(2 * MOST_SETTLED as usize);
            self.early_checksums.insert(peer, (view, from, checksums));
            return;
        };
        let differs = |(frame, (ours, _)): &(u32, &(u64, _))| {
            let theirs = frame.checked_sub(from).and_then(|index| checksums.get(index as usize));
            theirs.is_some_and(|theirs| theirs != ours)
        };
        if let Some((frame, (_, state))) = (dispute.from..).zip(&dispute.states).find(differs)
            && let Ok(state) = postcard::to_stdvec(state)
            && state.len() <= LARGEST_EVIDENCE
        {
            self.tell(peer, &Message::Evidence { view, frame, state });
        }
    }

    pub(super) fn receive_evidence(
        &mut self,
        view: ViewId,
        frame: u32,
        state: &[u8],
    ) -> Option<()> {
        let dispute = self.dispute.as_mut().filter(|it| it.view == view && !it.is_reported)?;
        let index = frame.checked_sub(dispute.from)? as usize;
        let ours = dispute.states.get(index)?.1.clone();
        let theirs = postcard::from_bytes(state).ok()?;
        let desync = match G::difference(&ours, &theirs) {
            Some(field) => Desync::new(frame, field),
            None => Desync::in_checksum(frame),
        };
        let timeline = &self.rollback.timeline;
        let history = &timeline.history;
        let earlier = history.rows(0..dispute.from.min(history.frames()));
        let rows = [earlier, &dispute.rows[..(index + 1) * history.row_size]];
        let rows = rows.into_iter().flat_map(|rows| rows.chunks_exact(history.row_size));
        let inputs = rows.map(|row| inputs_in::<G>(row)[..timeline.seats].to_vec()).collect();
        dispute.is_reported = true;
        if self.desyncs == 1 {
            self.first_desync = Some(desync.clone());
        }
        self.news
            .push(News::Desync(DesyncReport { desync, inputs, states: [ours, theirs] }.into()));
        Some(())
    }
}
