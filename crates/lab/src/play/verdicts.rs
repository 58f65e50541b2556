//! Misses as sentences, and a feed that keeps the ones worth reading.

use coyote_core::data::MoveId;
use coyote_core::{Event, FRAMES_PER_SECOND, MatchSetup, Reason, Seat};
use coyote_mechanics::Fx;
use coyote_mechanics::Verdict;

use crate::Overlay;

/// Why something did not work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerdictLine {
    /// The frame of the attempt.
    pub frame: u32,
    /// The seat that made the attempt.
    pub seat: Seat,
    /// Whom an attack missed; nobody for a jump, a press or a parry.
    pub target: Option<Seat>,
    /// The move that missed.
    pub move_id: Option<MoveId>,
    /// The cause and its margin.
    pub reason: Reason,
    /// A short sentence, such as `shockwave: outside the cone by 4.0 degrees` or `parry 2 frames
    /// late`.
    pub text: String,
}

impl VerdictLine {
    pub(crate) fn of(event: &Event, frame: u32, setup: &MatchSetup) -> Option<Self> {
        let Event::Miss { actor: seat, target, move_id, reason, .. } = *event else { return None };
        let named = |move_id| format!("{}: {reason}", setup.fighter(seat)[move_id].name);
        Some(Self {
            frame,
            seat,
            target,
            move_id,
            reason,
            text: move_id.map_or_else(|| reason.to_string(), named),
        })
    }

    fn attempt(&self) -> Attempt {
        (self.seat, self.target, self.move_id)
    }
}

/// The seat that made an attempt, its target and its move.
type Attempt = (Seat, Option<Seat>, Option<MoveId>);

/// The verdicts of the last three seconds. An attack misses on every active frame, so this keeps
/// only its nearest miss of each target, and drops that if the attack goes on to connect.
#[derive(Clone, Debug, Default)]
pub struct VerdictFeed {
    verdicts: Vec<VerdictLine>,
    connected: Vec<Attempt>,
    /// The number of the frame that follows the last one seen.
    next_frame: u32,
}

impl VerdictFeed {
    /// How long a verdict stays.
    pub const FRAMES: u32 = 3 * FRAMES_PER_SECOND as u32;

    /// Adds the verdicts of a frame. Adding the same frame again does nothing, and an earlier frame
    /// resets the feed.
    pub fn follow(&mut self, overlay: &Overlay) {
        let next_frame = overlay.state.frame();
        if next_frame == self.next_frame {
            return;
        }
        if next_frame < self.next_frame {
            *self = Self::default();
        }
        self.next_frame = next_frame;
        self.verdicts.retain(|verdict| next_frame.saturating_sub(verdict.frame) <= Self::FRAMES);
        for event in &overlay.events {
            match *event {
                Event::Attack { actor, move_id, .. } => {
                    let is_earlier_use =
                        |(seat, _, used): Attempt| (seat, used) == (actor, Some(move_id));
                    self.verdicts.retain(|verdict| !is_earlier_use(verdict.attempt()));
                    self.connected.retain(|attempt| !is_earlier_use(*attempt));
                }
                Event::Hit(hit) => {
                    let attempt = (hit.actor, Some(hit.target), Some(hit.move_id));
                    self.verdicts.retain(|verdict| verdict.attempt() != attempt);
                    self.connected.retain(|known| *known != attempt);
                    self.connected.push(attempt);
                }
                _ => {}
            }
        }
        for verdict in &overlay.verdicts {
            self.note(verdict);
        }
    }

    /// The verdicts to show, oldest first.
    pub fn verdicts(&self) -> &[VerdictLine] {
        &self.verdicts
    }

    fn note(&mut self, new: &VerdictLine) {
        let is_nearer = |old: &VerdictLine| {
            old.attempt() == new.attempt() && distance(old.reason) < distance(new.reason)
        };
        if !self.connected.contains(&new.attempt()) && !self.verdicts.iter().any(is_nearer) {
            self.verdicts.retain(|old| old.attempt() != new.attempt());
            self.verdicts.push(new.clone());
        }
    }
}

/// Orders misses from the nearest: one that touched, then by angle, then by range.
fn distance(reason: Reason) -> (u8, Fx) {
    match reason {
        Reason::Verdict(Verdict::OutOfRange { metres, .. }) => (2, metres),
        Reason::Verdict(Verdict::OutsideCone { degrees, .. }) => (1, degrees),
        _ => (0, Fx::ZERO),
    }
}
