//! The gauntlet: stages of rising difficulty, in which one to three friends fight a team of bots.
//!
//! The stages are in `stages.ron`. A run starts at the first, and ends with a loss or with a win of
//! the last. Each stage is an ordinary match, so local play and a room both play it as they do any.

use std::sync::LazyLock;

use coyote_bot::Level;
use coyote_content::{Length, Ruleset};
use coyote_core::{MAX_FIGHTERS, Mode, Team};
use serde::{Deserialize, Serialize};

/// The most friends in a run, which leaves a seat for a foe.
pub const MOST_FRIENDS: usize = MAX_FIGHTERS - 1;
/// The number of the friends' team.
pub const FRIENDS: u8 = 0;
/// The number of the foes' team.
pub const FOES: u8 = 1;
/// Friends who outnumber their foes lose no more of their health than this.
const MOST_HANDICAP: usize = 60;

static STAGES: LazyLock<Vec<StageData>> = LazyLock::new(|| {
    ron::from_str(include_str!("../stages.ron")).expect("a test reads every stage")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StageData {
    arena: String,
    mode: Mode,
    #[serde(default)]
    length: Length,
    #[serde(default)]
    items: bool,
    /// Those of one player.
    foes: Vec<Foe>,
}

/// One bot of a stage.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foe {
    /// Its fighter's name.
    pub fighter: String,
    /// How well it plays.
    pub level: Level,
    #[serde(default)]
    handicap: u8,
}

/// One stage of the gauntlet. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Stage(u8);

/// A stage's match. The friends have the first seats, and the foes the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bout {
    /// The arena's name.
    pub arena: &'static str,
    /// The mode, its length, items and everyone's handicap.
    pub ruleset: Ruleset,
    /// The bots, in order of seats.
    pub foes: Vec<Foe>,
}

impl Stage {
    /// Every stage, in order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..STAGES.len() as u8).map(Self)
    }

    /// Its number, counted from 1.
    pub fn number(self) -> u8 {
        self.0 + 1
    }

    /// How many stages a run has cleared, once `winner` has won this one.
    pub fn cleared(self, winner: Option<Team>) -> u8 {
        self.0 + u8::from(winner == Some(Team::chosen(FRIENDS)))
    }

    /// The stage that follows, unless the run is over. A draw is played again.
    pub fn after(self, winner: Option<Team>) -> Option<Self> {
        Self::try_from(self.cleared(winner)).ok().filter(|_| winner != Some(Team::chosen(FOES)))
    }

    /// The match for this many `friends`. Each friend brings foes of their own while there are
    /// seats, and beyond that the friends pay for their numbers in health.
    pub fn bout(self, friends: usize) -> Bout {
        let StageData { arena, mode, length, items, foes } = &STAGES[usize::from(self.0)];
        let friends = friends.clamp(1, MOST_FRIENDS);
        let wanted = foes.len() * friends;
        let count = wanted.min(MAX_FIGHTERS - friends);
        let foes = Vec::from_iter(foes.iter().cycle().take(count).cloned());
        let mut handicaps = [(100 - 100 * count / wanted).min(MOST_HANDICAP) as u8; MAX_FIGHTERS];
        for (handicap, foe) in handicaps[friends..].iter_mut().zip(&foes) {
            *handicap = foe.handicap;
        }
        let mut ruleset = Ruleset::new(Some(*mode), *items);
        ruleset.length = *length;
        ruleset.set_handicaps(friends + count, handicaps);
        Bout { arena, ruleset, foes }
    }
}

impl TryFrom<u8> for Stage {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::all().nth(index.into()).ok_or("the gauntlet has no such stage")
    }
}

impl From<Stage> for u8 {
    fn from(Stage(index): Stage) -> Self {
        index
    }
}
