//! What a scenario expects to happen, which makes it a test.

use coyote_core::data::MoveId;
use coyote_core::{Event, MatchSetup, OutCause, Outcome, Seat, State};
use coyote_mechanics::{Fx, Vec3};
use serde::Deserialize;

/// The first four count events: `times` of them, or at least one, within `frames` or at any time.
/// The others look at the state after `frame`, or after the last.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Expectation {
    Starts {
        seat: usize,
        #[serde(rename = "with")]
        move_name: String,
        times: Option<u32>,
        frames: Option<(u32, u32)>,
    },
    Hits {
        seat: usize,
        #[serde(rename = "with")]
        move_name: Option<String>,
        outcome: Option<Outcome>,
        times: Option<u32>,
        frames: Option<(u32, u32)>,
    },
    Hears {
        seat: usize,
        verdict: String,
        times: Option<u32>,
        frames: Option<(u32, u32)>,
    },
    Out {
        seat: usize,
        by: Option<usize>,
        cause: Option<OutCause>,
        times: Option<u32>,
        frames: Option<(u32, u32)>,
    },
    Health {
        seat: usize,
        between: (u16, u16),
        frame: Option<u32>,
    },
    Near {
        seat: usize,
        at: Vec3,
        within: Fx,
        frame: Option<u32>,
    },
}

/// What has been seen of one expectation.
#[derive(Clone, Default)]
pub(super) struct Observed {
    count: u32,
    /// What was wrong with the state that a `Health` or a `Near` looked at.
    mismatch: Option<String>,
}

impl Expectation {
    fn seat(&self) -> usize {
        let (Self::Starts { seat, .. }
        | Self::Hits { seat, .. }
        | Self::Hears { seat, .. }
        | Self::Out { seat, .. }
        | Self::Health { seat, .. }
        | Self::Near { seat, .. }) = self;
        *seat
    }

    /// The first and the last frame that the expectation covers, in a scenario whose last frame is
    /// `end`.
    fn frames(&self, end: u32) -> (u32, u32) {
        match *self {
            Self::Starts { frames, .. }
            | Self::Hits { frames, .. }
            | Self::Hears { frames, .. }
            | Self::Out { frames, .. } => frames.unwrap_or((0, end)),
            Self::Health { frame, .. } | Self::Near { frame, .. } => {
                (frame.unwrap_or(end), frame.unwrap_or(end))
            }
        }
    }

    fn move_name(&self) -> Option<&str> {
        match self {
            Self::Starts { move_name, .. } => Some(move_name),
            Self::Hits { move_name, .. } => move_name.as_deref(),
            _ => None,
        }
    }

    /// Refuses an expectation that a typo has made meaningless. The error is a field and a message.
    pub fn check(&self, setup: &MatchSetup, frames: u32) -> Result<(), (&'static str, String)> {
        let (first, last) = self.frames(frames - 1);
        let find_seat = |field, number: usize| {
            setup.seats().nth(number).ok_or_else(|| {
                let last_seat = setup.seats().count() - 1;
                (field, format!("is {number}; seats count from 0, so use 0 to {last_seat}"))
            })
        };
        let fighter = setup.fighter(find_seat("seat", self.seat())?);
        if let Self::Out { by: Some(by), .. } = self {
            find_seat("by", *by)?;
            if setup.rules().options.credit_frames == 0 {
                let message =
                    "nobody is credited here; give rules with options.credit_frames above 0";
                return Err(("by", message.to_owned()));
            }
        }
        if let Some(name) = self.move_name().filter(|name| fighter.find_move(name).is_none()) {
            let names: Vec<_> = fighter.moves.iter().map(|attack| attack.name.as_str()).collect();
            return Err((
                "with",
                format!("there is no move called {name:?}; use one of: {}", names.join(", ")),
            ));
        }
        if first > last || last >= frames {
            let field = if matches!(self, Self::Health { .. } | Self::Near { .. }) {
                "frame"
            } else {
                "frames"
            };
            return Err((
                field,
                format!("is never played; use 0 to {}, with the first before the last", frames - 1),
            ));
        }
        match self {
            Self::Near { at, .. } if !setup.rules().arena.bounds.contains(*at) => {
                Err(("at", "is outside the arena's bounds; move it inside".to_owned()))
            }
            _ => Ok(()),
        }
    }

    /// Checks the frame that led to `state`, in a scenario whose last frame is `end`.
    pub fn watch(
        &self,
        observed: &mut Observed,
        setup: &MatchSetup,
        state: &State,
        events: &[Event],
        end: u32,
    ) {
        let seat = Seat::ALL[self.seat()];
        let (first, last) = self.frames(end);
        if !(first..=last).contains(&(state.frame() - 1)) {
            return;
        }
        let is_named = |move_id: MoveId| {
            self.move_name().is_none_or(|name| setup.fighter(seat)[move_id].name == name)
        };
        let counts = |event: &&Event| match (self, **event) {
            (Self::Starts { .. }, Event::Attack { actor, move_id, .. }) => {
                actor == seat && is_named(move_id)
            }
            (Self::Hits { outcome, .. }, Event::Hit(hit)) => {
                hit.actor == seat
                    && is_named(hit.move_id)
                    && hit.outcome == outcome.unwrap_or(Outcome::Hit)
            }
            (Self::Hears { verdict, .. }, Event::Miss { actor, reason, .. }) => {
                actor == seat && reason.to_string().contains(verdict)
            }
            (
                Self::Out { by, cause, .. },
                Event::Out { actor, cause: actual_cause, by: credited },
            ) => {
                actor == seat
                    && cause.is_none_or(|cause| cause == actual_cause)
                    && by.is_none_or(|by| credited == Some(Seat::ALL[by]))
            }
            _ => false,
        };
        observed.count += events.iter().filter(counts).count() as u32;
        let health = state.fighter(seat).health();
        let position @ Vec3 { x, y, z } = state.fighter(seat).position();
        observed.mismatch = match *self {
            Self::Health { between: (least, most), .. } if !(least..=most).contains(&health) => {
                Some(format!(
                    "seat {seat} should have {least} to {most} health after frame {last}, but has {health}"
                ))
            }
            Self::Near { at, within, .. } if (position - at).length() > within => Some(format!(
                "seat {seat} should be within {within} m of ({}, {}, {}) after frame {last}, but is at ({x:.2}, {y:.2}, {z:.2})",
                at.x, at.y, at.z
            )),
            _ => None,
        };
    }

    /// Why the expectation does not hold, once the scenario is over.
    pub fn failure(&self, Observed { count, mismatch }: &Observed) -> Option<String> {
        let move_name = self.move_name().map_or("any move".to_owned(), |name| format!("{name:?}"));
        let (action, times, frames) = match self {
            Self::Starts { times, frames, .. } => (format!("start {move_name}"), times, frames),
            Self::Hits { outcome, times, frames, .. } => {
                let outcome = format!("{:?}", outcome.unwrap_or(Outcome::Hit)).to_lowercase();
                (format!("get the outcome {outcome} from {move_name}"), times, frames)
            }
            Self::Hears { verdict, times, frames, .. } => {
                (format!("get the verdict {verdict:?}"), times, frames)
            }
            Self::Out { by, cause, times, frames, .. } => {
                let mut action = "go out".to_owned();
                if let Some(cause) = cause {
                    action += &format!(" with the cause {cause:?}").to_lowercase();
                }
                if let Some(by) = by {
                    action += &format!(", credited to seat {by},");
                }
                (action, times, frames)
            }
            Self::Health { .. } | Self::Near { .. } => return mismatch.clone(),
        };
        let often =
            |count: u32| if count == 1 { "once".to_owned() } else { format!("{count} times") };
        let seat = self.seat();
        let wanted = times.map_or("at least once".to_owned(), often);
        let when =
            frames.map(|(first, last)| format!(" in frames {first} to {last}")).unwrap_or_default();
        let holds = times.map_or(*count > 0, |times| times == *count);
        (!holds).then(|| {
            format!("seat {seat} should {action} {wanted}{when}, but did so {}", often(*count))
        })
    }
}
