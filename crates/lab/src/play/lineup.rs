//! Bot matches that a seed alone describes.

use coyote_bot::{Bot, Level};
use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{Input, MatchSetup, Seat, State};
use coyote_rollback::Simulation;

use crate::LabError;

/// Who fights where. Whatever is left open is chosen by the seed, so that seeds in a row go
/// through every fighter on every arena.
#[derive(Clone, Debug)]
pub struct Lineup {
    /// How many fighters there are.
    pub players: usize,
    /// Decides whatever is left open, and how the bots play.
    pub seed: u64,
    /// The arena's name.
    pub arena: Option<String>,
    /// The fighters' names, by seat. A short list starts over.
    pub fighters: Vec<String>,
    /// The mode and the items, if the match is not plain rounds.
    pub ruleset: Option<Ruleset>,
}

impl Lineup {
    /// A lineup that leaves the arena and the fighters to the seed.
    pub fn new(players: usize, seed: u64) -> Self {
        Self { players, seed, arena: None, fighters: Vec::new(), ruleset: None }
    }

    /// The match, in which rounds go on without end.
    pub fn simulation(&self, content: &Content) -> Result<Simulation, LabError> {
        let arenas = content.arena_names();
        let kinds = content.fighter_names();
        let wrap = |number: u64, count: usize| (number % count as u64) as usize;
        let arena = self
            .arena
            .as_deref()
            .unwrap_or(arenas[wrap(self.seed / kinds.len() as u64, arenas.len())]);
        let named = self.fighters.iter().map(String::as_str).cycle();
        let fighters =
            named.chain(kinds.iter().copied().cycle().skip(wrap(self.seed, kinds.len())));
        let mut rules = content.rules(arena, fighters.take(self.players))?;
        rules.options.kind = MatchKind::Endless;
        rules.seed = self.seed;
        if let Some(ruleset) = &self.ruleset {
            content.apply_ruleset(&mut rules, ruleset);
        }
        Ok(Simulation::new(MatchSetup::new(rules)?))
    }
}

/// A bot for every seat of a match.
pub struct Bots {
    simulation: Simulation,
    bots: Vec<Bot>,
}

impl Bots {
    /// Bots of one level.
    pub fn new(simulation: &Simulation, level: Level, seed: u64) -> Self {
        Self {
            simulation: simulation.clone(),
            bots: simulation.setup().seats().map(|seat| Bot::new(seat, level, seed)).collect(),
        }
    }

    /// The input of the bot in `seat` for the frame that follows `state`. Ask once a frame.
    pub fn input(&mut self, seat: Seat, state: &State) -> Input {
        let bot = self.bots.get_mut(seat.index());
        bot.map(|bot| bot.input(state, self.simulation.setup(), self.simulation.colliders()))
            .unwrap_or_default()
    }
}
