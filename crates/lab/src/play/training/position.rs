//! A place in training that can be returned to, carried over to new rules, or exported.

use coyote_core::data::{Mode, Spawn};
use coyote_core::{Action, Inputs, MatchSetup, Seat, State};
use coyote_rollback::{Match, Venue};

use crate::LabError;
use crate::play::export;

/// How long a fighter is left as it is after a combo or a fall.
const MEND_FRAMES: u16 = 60;

#[derive(Clone)]
pub(super) struct Position {
    pub venue: Venue,
    pub state: State,
    /// What led to the state, as far back as that is known.
    pub inputs: Vec<Inputs>,
}

impl Position {
    /// The start of training with the content of `venue`.
    pub fn first(venue: &Venue) -> Result<Self, LabError> {
        let mut rules = venue.setup().rules().clone();
        if rules.options.mode != Mode::Training {
            (rules.options.mode, rules.options.pause_frames) = (Mode::Training, MEND_FRAMES);
        }
        Ok(Self::start_of(MatchSetup::new(rules)?))
    }

    fn start_of(setup: MatchSetup) -> Self {
        let venue = Venue::new(setup);
        Self { state: venue.first_state(), venue, inputs: Vec::new() }
    }

    /// The start of a match of `venue` in which everyone stands as they do here. The state itself
    /// cannot be kept: it may be in the middle of a move that no longer exists.
    pub fn carried_to(&self, venue: &Venue) -> Result<Self, LabError> {
        let mut rules = venue.setup().rules().clone();
        for (seat, entrant) in Seat::ALL.into_iter().zip(&mut rules.roster) {
            let fighter = self.state.fighter(seat);
            if fighter.action() != Action::Out && rules.arena.bounds.contains(fighter.position()) {
                entrant.start = Some(Spawn::new(fighter.position(), fighter.facing()));
            }
        }
        Ok(Self::start_of(MatchSetup::new(rules)?))
    }

    /// A match that goes on from here.
    pub fn game(&self) -> Result<Match, LabError> {
        Ok(Match::local(self.venue.clone())?.starting_from(self.state))
    }

    pub fn export(&self) -> Result<String, LabError> {
        let unreachable = || {
            LabError::Unfit(
                "cannot export this moment: the inputs that led to the takeover are not known"
                    .to_owned(),
            )
        };
        if self.inputs.len() != self.state.frame() as usize {
            return Err(unreachable());
        }
        let (text, end) = export::write(&self.venue, &self.inputs)?;
        if end == self.state { Ok(text) } else { Err(unreachable()) }
    }
}
