//! Everything that decides a match apart from the inputs.
//!
//! Invariant: a [`MatchSetup`] has passed every check, however it was made, so no state that
//! `step` reaches with it overflows.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Arena, Fighter, Problem, Spawn, Tuning};
use crate::{FRAMES_PER_SECOND, Seat, Team};

/// The parts of a match, before they are checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The shared feel values.
    pub tuning: Tuning,
    /// What the arena is called.
    pub arena_name: String,
    /// The arena.
    pub arena: Arena,
    /// Who fights, by seat.
    pub roster: Vec<Entrant>,
    /// How the match is won.
    pub options: Options,
    /// Decides who starts where.
    pub seed: u64,
}

impl Rules {
    /// Rules with the default options, seed 0 and nobody in the roster yet.
    pub fn new(tuning: Tuning, arena_name: impl Into<String>, arena: Arena) -> Self {
        let arena_name = arena_name.into();
        Self { tuning, arena_name, arena, roster: Vec::new(), options: Options::default(), seed: 0 }
    }

    /// Gives the next seat to a `fighter` called `kind`, on a team of its own.
    pub fn enter(&mut self, kind: impl Into<String>, fighter: Fighter) -> &mut Entrant {
        let seat = self.roster.len();
        self.roster.push(Entrant { kind: kind.into(), fighter, team: Team(seat as u8), start: None, health: None });
        &mut self.roster[seat]
    }
}

/// One seat of the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    /// What the fighter is called, such as `duelist`.
    pub kind: String,
    /// The fighter.
    pub fighter: Fighter,
    /// Its side.
    pub team: Team,
    /// Where it starts, if not on one of the arena's spawns.
    #[serde(default)]
    pub start: Option<Spawn>,
    /// The health that it starts each round with, if not all of it.
    #[serde(default, skip_serializing_if = "super::is_unused")]
    pub health: Option<u16>,
}

/// How a match is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Whether rounds and the match end.
    pub mode: Mode,
    /// The rounds that take the match.
    pub rounds_to_win: u8,
    /// The frames until a round times out.
    pub round_frames: u16,
    /// The frames before a round, in which nobody can act.
    pub countdown_frames: u16,
    /// The frames after a round; in training, those until a fighter is mended.
    pub pause_frames: u16,
    /// Whether attacks and guards turn toward the nearest foe.
    pub aim_assist: bool,
    /// Whether teammates can be hit.
    pub friendly_fire: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::Match,
            rounds_to_win: 2,
            round_frames: 60 * FRAMES_PER_SECOND,
            countdown_frames: 3 * FRAMES_PER_SECOND,
            pause_frames: 2 * FRAMES_PER_SECOND,
            aim_assist: true,
            friendly_fire: false,
        }
    }
}

/// Whether rounds and the match end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// Rounds, until one side has won enough of them.
    Match,
    /// Rounds without end.
    Endless,
    /// No countdown, no clock and no end of round. One fighter is enough.
    Sandbox,
    /// A sandbox that mends itself. After [`Options::pause_frames`] without being hit, a fighter
    /// has its health and guard back, and one that is out returns on one of the arena's spawns.
    Training,
}

impl Mode {
    /// Whether there are a countdown, a clock and an end of round.
    pub fn has_rounds(self) -> bool {
        matches!(self, Self::Match | Self::Endless)
    }
}

/// Checked [`Rules`]: what a lobby agrees on, and what makes frame 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Rules")]
pub struct MatchSetup(Rules);

impl MatchSetup {
    /// Checks `rules`, and gives the first problem if there is one.
    pub fn new(rules: Rules) -> Result<Self, Problem> {
        rules.problems().into_iter().next().map_or(Ok(Self(rules)), Err)
    }

    /// The rules that it was made from.
    pub fn rules(&self) -> &Rules {
        &self.0
    }

    /// The seats that are taken.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::ALL.into_iter().take(self.0.roster.len())
    }

    /// The fighter in `seat`. Panics if that seat is empty.
    pub fn fighter(&self, seat: Seat) -> &Fighter {
        &self.0.roster[seat.index()].fighter
    }

    /// The side of `seat`. Panics if that seat is empty.
    pub fn team(&self, seat: Seat) -> Team {
        self.0.roster[seat.index()].team
    }
}

impl TryFrom<Rules> for MatchSetup {
    type Error = Problem;

    fn try_from(rules: Rules) -> Result<Self, Problem> {
        Self::new(rules)
    }
}
