//! Turns events, which a rollback repeats, into cues, which play once.
//!
//! Invariant: a spark or a sound starts on prediction. After a rollback, new events claim old cues
//! one to one, and a cue that nothing claims is retracted. A knockout or a result waits until its
//! frame is final.

use coyote_core::Event;

/// How far a rollback may move an event and still leave it the same cue.
const SAME_CUE_FRAMES: u32 = 3;

/// Names a cue, so that it can be retracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CueId(u64);

/// Something to show or play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// Its name.
    pub id: CueId,
    /// The frame that it belongs to.
    pub frame: u32,
    /// What happened.
    pub event: Event,
}

impl Cue {
    /// The cue of an event that is played back, and so can never be retracted.
    pub fn recorded(frame: u32, event: Event) -> Self {
        Self { id: CueId(0), frame, event }
    }
}

/// What the client should do about a cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueChange {
    /// Start it.
    Start(Cue),
    /// Stop whatever is left of it: it did not happen after all.
    Retract(CueId),
}

#[derive(Default)]
pub(crate) struct Cues {
    /// Started, and on the present timeline, but not yet final.
    claimed: Vec<Cue>,
    /// Started on a timeline that has been rolled back.
    orphans: Vec<Cue>,
    started: u64,
    pub changes: Vec<CueChange>,
}

impl Cues {
    pub fn roll_back_to(&mut self, frame: u32) {
        self.orphans.extend(self.claimed.extract_if(.., |cue| cue.frame >= frame));
    }

    pub fn retract_all(&mut self) {
        let all = self.claimed.drain(..).chain(self.orphans.drain(..));
        self.changes.extend(all.map(|cue| CueChange::Retract(cue.id)));
    }

    pub fn predict(&mut self, frame: u32, events: &[Event]) {
        for event in events.iter().filter(|event| !must_be_final(event)) {
            let matches_event = |cue: &Cue| {
                cue.frame.abs_diff(frame) <= SAME_CUE_FRAMES && is_same(&cue.event, event)
            };
            let cue = match self.orphans.iter().position(matches_event) {
                Some(orphan) => Cue { frame, event: *event, ..self.orphans.remove(orphan) },
                None => self.start(frame, *event),
            };
            self.claimed.push(cue);
        }
    }

    /// Gives up on the orphans that no frame from `next_frame` on could claim.
    pub fn retract_stale(&mut self, next_frame: u32) {
        let stale = self.orphans.extract_if(.., |cue| cue.frame + SAME_CUE_FRAMES < next_frame);
        self.changes.extend(stale.map(|cue| CueChange::Retract(cue.id)));
    }

    pub fn finalize_frame(&mut self, frame: u32, events: &[Event]) {
        self.claimed.retain(|cue| cue.frame > frame);
        for event in events.iter().filter(|event| must_be_final(event)) {
            self.start(frame, *event);
        }
    }

    fn start(&mut self, frame: u32, event: Event) -> Cue {
        self.started += 1;
        let cue = Cue { id: CueId(self.started), frame, event };
        self.changes.push(CueChange::Start(cue));
        cue
    }
}

fn must_be_final(event: &Event) -> bool {
    matches!(event, Event::Out { .. } | Event::RoundEnd { .. } | Event::MatchEnd { .. })
}

/// Whether two events look and sound alike. A hit's place and damage may shift in a rollback.
fn is_same(old: &Event, new: &Event) -> bool {
    match (old, new) {
        (Event::Hit(old), Event::Hit(new)) => {
            (old.actor, old.target, old.outcome, old.earlier_hits)
                == (new.actor, new.target, new.outcome, new.earlier_hits)
        }
        (Event::Jump { actor: old, .. }, Event::Jump { actor: new, .. }) => old == new,
        _ => old == new,
    }
}
