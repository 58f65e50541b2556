//! Which frames are final. It compares every frame's checksum among the players, and pins a desync
//! to its field.
//!
//! Throughout, `held` is this machine's frames that are settled but not yet final, oldest first.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use coyote_core::{Inputs, State};

use super::note::Window;
use crate::{Desync, Frame, Peer};

/// Checksums are sent this many at a time. A knockout is shown at most this much later for it.
const BATCH: usize = 4;
/// Ten seconds of frames. Play waits rather than hold more, and a peer that sends more is ignored.
pub(super) const MOST_HELD: usize = 600;

/// A desync, with all that is needed to make it happen again.
#[derive(Clone, Debug)]
pub struct DesyncReport {
    /// The frame and the field.
    pub desync: Desync,
    /// Every frame's inputs, up to and including that frame.
    pub inputs: Vec<Inputs>,
    /// This machine's state after it, and another's. Neither is fit to be stepped.
    pub states: [State; 2],
}

/// What the players say of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Pending,
    Agreed,
    Disputed,
}

/// What is known of another player's frames.
#[derive(Default)]
struct Ledger {
    /// Its checksums, from the first frame that is not final here.
    checksums: VecDeque<u64>,
    evidence: Option<(u32, State)>,
}

#[derive(Default)]
pub(super) struct Finality {
    /// The inputs of every final frame.
    history: Vec<Inputs>,
    ledgers: BTreeMap<Peer, Ledger>,
    checks_sent: u32,
    /// A desync whose field is not known yet.
    inquiry: Option<DesyncReport>,
}

impl Finality {
    pub fn frames(&self) -> u32 {
        self.history.len() as u32
    }

    pub fn history(&self) -> &[Inputs] {
        &self.history
    }

    /// Makes the oldest held frame final.
    pub fn close(&mut self, inputs: Inputs) {
        self.history.push(inputs);
        self.ledgers.values_mut().for_each(|ledger| _ = ledger.checksums.pop_front());
    }

    /// Forgets all checksums of frames that are not final, since those are about to be played
    /// again.
    pub fn start_afresh(&mut self) {
        self.ledgers.values_mut().for_each(|ledger| ledger.checksums.clear());
        self.checks_sent = self.frames();
    }

    pub fn forget(&mut self, peer: Peer) {
        self.ledgers.remove(&peer);
    }

    pub fn hear_checks(&mut self, from: Peer, window: Window) {
        let theirs = &mut self.ledgers.entry(from).or_default().checksums;
        if window.from as usize == self.history.len() + theirs.len()
            && theirs.len() <= 2 * MOST_HELD
        {
            theirs.extend(window.checksums);
        }
    }

    /// Our checksums that have not been sent, once there are enough of them.
    pub fn take_checks<'a>(&mut self, held: impl Iterator<Item = &'a Frame>) -> Option<Window> {
        let unsent: Vec<_> = held.filter(|frame| frame.number >= self.checks_sent).collect();
        let window = (unsent.len() >= BATCH).then(|| Window::new(self.checks_sent, unsent))?;
        self.checks_sent += window.checksums.len() as u32;
        Some(window)
    }

    /// Judges the oldest held frame. Ours must have been sent first, or the `others` would wait for
    /// it for ever.
    pub fn judge(&self, oldest: Option<&Frame>, others: &BTreeSet<Peer>) -> Verdict {
        let theirs = others.iter().map(|peer| self.ledgers.get(peer)?.checksums.front().copied());
        let is_sent = others.is_empty() || self.frames() < self.checks_sent;
        let (Some(theirs), Some(ours)) =
            (theirs.collect::<Option<Vec<_>>>(), oldest.filter(|_| is_sent))
        else {
            return Verdict::Pending;
        };
        let ours = ours.state.checksum().0;
        if theirs.iter().all(|checksum| *checksum == ours) {
            Verdict::Agreed
        } else {
            Verdict::Disputed
        }
    }

    /// Begins to look for the field of a desync after `frame`, and gives our state then, if we got
    /// that far.
    pub fn inquire<'a>(
        &mut self,
        frame: u32,
        held: impl Iterator<Item = &'a Frame>,
    ) -> Option<State> {
        let held: Vec<_> = held.take_while(|held| held.number <= frame).collect();
        let state = held.last().filter(|last| last.number == frame)?.state;
        let inputs =
            self.history.iter().copied().chain(held.iter().map(|held| held.inputs)).collect();
        self.inquiry =
            Some(DesyncReport { desync: Desync::in_checksum(frame), inputs, states: [state; 2] });
        Some(state)
    }

    pub fn hear_evidence(&mut self, from: Peer, frame: u32, state: &[u8]) {
        self.ledgers.entry(from).or_default().evidence =
            bytemuck::try_pod_read_unaligned(state).ok().map(|state| (frame, state));
    }

    /// The end of the inquiry, once another player has shown a state that differs from ours.
    pub fn take_report(&mut self) -> Option<DesyncReport> {
        let inquiry = self.inquiry.as_ref()?;
        let evidence = self.ledgers.values().filter_map(|ledger| ledger.evidence);
        let mut rivals =
            evidence.filter(|(frame, _)| *frame == inquiry.desync.frame).map(|(_, state)| state);
        let (theirs, field) = rivals
            .find_map(|theirs| Some((theirs, inquiry.states[0].first_difference(&theirs)?)))?;
        let mut report = self.inquiry.take()?;
        (report.desync.field, report.states[1]) = (field.to_string(), theirs);
        Some(report)
    }
}

/// How many frames all the windows share, and the first frame on which two of them differ.
///
/// The shared frames include every final one, since a frame is final only once all share it.
pub(super) fn compare(windows: &[&Window]) -> Option<(u32, Option<u32>)> {
    let first = windows.iter().map(|window| window.from).max()?;
    let known = |frame| windows.iter().filter_map(|window| window.after(frame)).collect::<Vec<_>>();
    let differ = |checksums: &[u64]| checksums.iter().any(|checksum| *checksum != checksums[0]);
    let frames = || (first..u32::MAX).map(|frame| (frame, known(frame)));
    let (shared, _) =
        frames().find(|(_, checksums)| checksums.len() < windows.len() || differ(checksums))?;
    let disputed = frames()
        .take_while(|(_, checksums)| checksums.len() > 1)
        .find(|(_, checksums)| differ(checksums));
    Some((shared, disputed.map(|(frame, _)| frame)))
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;

    /// A frame for each mark, which is put into its state.
    fn frames(marks: &[u8]) -> Vec<Frame> {
        let frame = |(number, mark): (u32, &u8)| {
            let mut state = State::zeroed();
            bytemuck::bytes_of_mut(&mut state)[0] = *mark;
            Frame {
                number,
                inputs: Inputs::default(),
                state,
                events: Vec::new(),
                resimulated_from: None,
            }
        };
        (0..).zip(marks).map(frame).collect()
    }

    #[test]
    fn a_frame_is_final_once_ours_is_sent_and_every_player_has_reported_the_same() {
        let (mut finality, ours, others) =
            (Finality::default(), frames(&[1, 2, 3, 4]), [Peer(5), Peer(6)].into());
        finality.hear_checks(Peer(5), Window::new(0, &ours));
        assert!(finality.take_checks(ours[..3].iter()).is_none());
        assert_eq!(finality.judge(ours.first(), &[Peer(5)].into()), Verdict::Pending);
        assert_eq!(finality.take_checks(ours.iter()).unwrap().checksums.len(), 4);
        assert_eq!(finality.judge(ours.first(), &others), Verdict::Pending);
        finality.hear_checks(Peer(6), Window::new(0, &frames(&[1, 9])));
        assert_eq!(finality.judge(ours.first(), &others), Verdict::Agreed);
        finality.close(ours[0].inputs);
        assert_eq!(
            (finality.frames(), finality.judge(ours.get(1), &others)),
            (1, Verdict::Disputed)
        );
    }

    #[test]
    fn checksums_that_skip_a_frame_are_not_believed() {
        let (mut finality, ours) = (Finality::default(), frames(&[1; 4]));
        finality.take_checks(ours.iter());
        finality.hear_checks(Peer(5), Window::new(1, &ours));
        assert_eq!(finality.judge(ours.first(), &[Peer(5)].into()), Verdict::Pending);
    }

    #[test]
    fn windows_share_frames_up_to_the_shortest_or_the_first_that_differs() {
        let window = |from, marks: &[u8]| Window::new(from, &frames(marks));
        assert_eq!(compare(&[&window(3, &[1, 2, 3]), &window(4, &[2, 3, 4])]), Some((6, None)));
        assert_eq!(compare(&[&window(3, &[1, 2, 3]), &window(4, &[2, 9, 4])]), Some((5, Some(5))));
        assert_eq!(
            compare(&[&window(0, &[]), &window(0, &[1, 2]), &window(0, &[1, 9])]),
            Some((0, Some(1)))
        );
        assert_eq!(compare(&[]), None);
    }

    #[test]
    fn an_inquiry_names_the_field_once_a_differing_state_has_come() {
        let (mut finality, ours, theirs) = (Finality::default(), frames(&[1, 2]), frames(&[1, 9]));
        assert!(
            finality.inquire(2, ours.iter()).is_none()
                && finality.inquire(1, ours.iter()).is_some()
        );
        finality.hear_evidence(Peer(5), 1, bytemuck::bytes_of(&ours[1].state));
        finality.hear_evidence(Peer(6), 1, b"no state");
        assert!(finality.take_report().is_none());
        finality.hear_evidence(Peer(6), 1, bytemuck::bytes_of(&theirs[1].state));
        let report = finality.take_report().unwrap();
        assert_eq!(
            (report.desync, report.inputs.len()),
            (Desync::new(1, State::fields().next().unwrap()), 2)
        );
    }
}
