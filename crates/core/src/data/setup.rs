//! Everything that decides a match apart from the inputs.
//!
//! Invariant: a [`MatchSetup`] has passed every check, however it was made, so no state that
//! `step` reaches with it overflows.

use alloc::string::String;
use alloc::vec::Vec;

use coyote_mechanics::mover::Gait;
use serde::{Deserialize, Serialize};

use super::{Arena, Fighter, Item, ItemId, MatchItem, MoveId, Options, Problem, Spawn, Tuning};
use crate::{Button, FRAMES_PER_SECOND, Seat, Team};

/// The parts of a match, before they are checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The shared feel values.
    pub tuning: Tuning,
    /// What the arena is called.
    pub arena_name: String,
    /// The arena.
    pub arena: Arena,
    /// The entrants, by seat.
    pub roster: Vec<Entrant>,
    /// How the match is won.
    pub options: Options,
    /// Decides who starts where, which items appear and where the hill begins.
    pub seed: u64,
    /// The items that appear.
    #[serde(default)]
    pub items: Vec<MatchItem>,
    /// The arenas of the rounds after the first. After the last of them, the first arena returns.
    #[serde(default)]
    pub tour: Vec<TourArena>,
}

/// One more arena of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TourArena {
    /// The arena's name.
    pub name: String,
    /// The arena.
    pub arena: Arena,
}

impl TourArena {
    /// The `arena` called `name`.
    pub fn new(name: impl Into<String>, arena: Arena) -> Self {
        Self { name: name.into(), arena }
    }
}

impl Rules {
    /// Rules with the default options, seed 0 and nobody in the roster yet.
    pub fn new(tuning: Tuning, arena_name: impl Into<String>, arena: Arena) -> Self {
        Self {
            tuning,
            arena_name: arena_name.into(),
            arena,
            roster: Vec::new(),
            options: Options::default(),
            seed: 0,
            items: Vec::new(),
            tour: Vec::new(),
        }
    }

    /// The first round's arena, and then those of the tour.
    pub fn arenas(&self) -> impl Iterator<Item = &Arena> {
        [&self.arena].into_iter().chain(self.tour.iter().map(|later| &later.arena))
    }

    /// The name and the arena of `round`, which counts from 1.
    pub fn arena_in(&self, round: u16) -> (&str, &Arena) {
        match self.arena_index(round).checked_sub(1) {
            Some(index) => (&self.tour[index].name, &self.tour[index].arena),
            None => (&self.arena_name, &self.arena),
        }
    }

    /// The index of the arena of `round` among [`arenas`](Self::arenas).
    pub(crate) fn arena_index(&self, round: u16) -> usize {
        usize::from(round.wrapping_sub(1)) % (1 + self.tour.len())
    }

    /// Gives the next seat to a `fighter` called `kind`, on a team of its own.
    pub fn enter(&mut self, kind: impl Into<String>, fighter: Fighter) -> &mut Entrant {
        let seat = self.roster.len();
        self.roster.push(Entrant {
            kind: kind.into(),
            fighter,
            team: Team(seat as u8),
            start: None,
            health: None,
        });
        &mut self.roster[seat]
    }
}

/// One seat of the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    /// What the fighter is called, such as `duelist`.
    pub kind: String,
    /// The fighter.
    pub fighter: Fighter,
    /// The fighter's side.
    pub team: Team,
    /// Where the fighter starts, if not on one of the arena's spawns.
    #[serde(default)]
    pub start: Option<Spawn>,
    /// The health that the fighter starts each round with, if not all of it.
    #[serde(default)]
    pub health: Option<u16>,
}

/// Checked [`Rules`]: what a lobby agrees on, and what makes frame 0.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Rules")]
pub struct MatchSetup {
    rules: Rules,
    /// Each seat's fighter, with the moves of every item after its own.
    fighters: Vec<Fighter>,
    pub(crate) gait: Gait,
}

impl Serialize for MatchSetup {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rules.serialize(serializer)
    }
}

impl MatchSetup {
    /// Checks `rules`, and returns the first problem if there is one.
    pub fn new(rules: Rules) -> Result<Self, Problem> {
        if let Some(problem) = rules.problems().into_iter().next() {
            return Err(problem);
        }
        let mut fighters: Vec<_> =
            rules.roster.iter().map(|entrant| entrant.fighter.clone()).collect();
        for fighter in &mut fighters {
            fighter.moves.extend(rules.items.iter().flat_map(MatchItem::lent_moves));
        }
        let movement = rules.tuning.movement;
        let gait = Gait::new(movement.max_slope, movement.step_height);
        let gait = gait
            .with_ground_probe(movement.ground_probe)
            .with_ceiling_nudge(movement.ceiling_nudge)
            .with_ticks_per_second(FRAMES_PER_SECOND);
        Ok(Self { rules, fighters, gait })
    }

    /// The rules that the setup was made from.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seats that are taken.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::ALL.into_iter().take(self.rules.roster.len())
    }

    /// The seats of `team`.
    pub fn seats_of(&self, team: Team) -> impl Iterator<Item = Seat> {
        self.seats().filter(move |seat| self.team(*seat) == team)
    }

    /// The fighter in `seat`, with the moves of the match's items after its own. Panics if that
    /// seat is empty.
    pub fn fighter(&self, seat: Seat) -> &Fighter {
        &self.fighters[seat.index()]
    }

    /// The item of this `id`. Panics if the match has none.
    pub fn item(&self, id: ItemId) -> &Item {
        &self.rules.items[usize::from(id.0)].item
    }

    /// The button that `item` takes over, and the move that the button then starts for the fighter
    /// in `seat`, if the item is a weapon.
    pub fn weapon(&self, seat: Seat, item: ItemId) -> Option<(Button, MoveId)> {
        let button = self.rules.items.get(usize::from(item.0))?.item.weapon.as_ref()?.button;
        let earlier: usize =
            self.rules.items[..item.0.into()].iter().map(|item| item.moves().len()).sum();
        Some((
            button,
            MoveId((self.rules.roster.get(seat.index())?.fighter.moves.len() + earlier) as u8),
        ))
    }

    /// The side of `seat`. Panics if that seat is empty.
    pub fn team(&self, seat: Seat) -> Team {
        self.rules.roster[seat.index()].team
    }

    /// Whether two seats are on different sides. Panics if either is empty.
    pub fn are_foes(&self, one: Seat, other: Seat) -> bool {
        self.team(one) != self.team(other)
    }
}

impl TryFrom<Rules> for MatchSetup {
    type Error = Problem;

    fn try_from(rules: Rules) -> Result<Self, Problem> {
        Self::new(rules)
    }
}
