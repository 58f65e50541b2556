//! How each cheap strategy fares against the Hard bot, and against the scripts that should answer
//! it.

use std::fmt;

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::{Input, MatchSetup, Seat, Team};
use coyote_rollback::Simulation;
use serde::Serialize;

use super::player::Player;
use super::strategy::Strategy;
use super::{Field, play_out};
use crate::LabError;

/// The most of its matches, in percent, that a cheap strategy may win from the Hard bot.
const MOST_WON: u32 = 35;
/// The least that its answer must win from it.
const LEAST_ANSWERED: u32 = 65;
/// A result within this many points of its limit is measured again, over this many times the
/// matches.
const CLOSE: u32 = 20;
const CLOSE_TURNS: u32 = 4;

/// How one fighter fared with one cheap strategy, over every foe and arena.
#[derive(Clone, Debug, Serialize)]
pub struct Cheap {
    /// The fighter's name.
    pub fighter: String,
    /// What it did, such as `run in, tap Light`.
    pub strategy: String,
    /// The matches that it won from the Hard bot, and those that they played.
    pub against_bot: [u32; 2],
    /// The first script that answers it, or else the best.
    pub answer: String,
    /// The matches that this script won from it, and those that they played.
    pub answered: [u32; 2],
}

fn percent([won, played]: [u32; 2]) -> u32 {
    100 * won / played.max(1)
}

/// Plays each cheap strategy of each fighter of `field` against every fighter of `content`, `turns`
/// times on each arena.
pub fn measure_cheap(content: &Content, field: &Field, turns: u32) -> Result<Vec<Cheap>, LabError> {
    let (kinds, arenas) = field.names(content)?;
    let mut results = Vec::new();
    for kind in kinds {
        let trial = Trial { content, kind, arenas: &arenas, seed: field.seed, turns };
        for strategy in Strategy::cheap(content.fighter(kind)?) {
            let against_bot = trial
                .measure(strategy, None, 100 - MOST_WON)
                .map(|[lost, played]| [played - lost, played])?;
            let mut best = (String::new(), [0, 0]);
            for answer in Strategy::answers() {
                let answered = trial.measure(strategy, Some(answer), LEAST_ANSWERED)?;
                if percent(answered) >= percent(best.1) {
                    best = (answer.to_string(), answered);
                }
                if percent(answered) >= LEAST_ANSWERED {
                    break;
                }
            }
            let (fighter, strategy, (answer, answered)) =
                (kind.to_owned(), strategy.to_string(), best);
            results.push(Cheap { fighter, strategy, against_bot, answer, answered });
        }
    }
    Ok(results)
}

struct Trial<'a> {
    content: &'a Content,
    kind: &'a str,
    arenas: &'a [&'a str],
    seed: u64,
    turns: u32,
}

impl Trial<'_> {
    /// How many matches the `answer`, or else the Hard bot, wins from `strategy`, and how many they
    /// play.
    fn measure(
        &self,
        strategy: Strategy,
        answer: Option<Strategy>,
        limit: u32,
    ) -> Result<[u32; 2], LabError> {
        let (foes, mut score) = (self.content.fighter_names(), [0, 0]);
        for turn in 0..self.turns * CLOSE_TURNS {
            if turn == self.turns && percent(score).abs_diff(limit) > CLOSE {
                break;
            }
            for (arena, foe) in
                self.arenas.iter().flat_map(|arena| foes.iter().map(move |foe| (arena, foe)))
            {
                score[0] += u32::from(self.is_beaten(strategy, answer, arena, foe, score[1])?);
                score[1] += 1;
            }
        }
        Ok(score)
    }

    fn is_beaten(
        &self,
        strategy: Strategy,
        answer: Option<Strategy>,
        arena: &str,
        foe: &str,
        number: u32,
    ) -> Result<bool, LabError> {
        let (own, seed) = (number as usize % 2, self.seed.wrapping_add(number.into()));
        let mut rules = self
            .content
            .rules(arena, if own == 0 { [self.kind, foe] } else { [foe, self.kind] })?;
        // Scripts have no chance in them, so this is what keeps their matches from being all alike.
        (rules.seed, rules.options.countdown_frames) = (seed / 2, 1 + (seed % 41) as u16);
        // A script is to answer the stalling, and not the bot that took the lead.
        let hands_lead = matches!(strategy, Strategy::Lead(_)) && answer.is_some();
        let behind = &mut rules.roster[1 - own];
        behind.health = hands_lead.then(|| (behind.fighter.health / 5 * 4).max(1));
        let (simulation, other) = (Simulation::new(MatchSetup::new(rules)?), Seat::ALL[1 - own]);
        let (mut player, mut bot) = (
            Player::new(strategy, Seat::ALL[own], seed, hands_lead),
            Bot::new(other, Level::Hard, seed),
        );
        let mut script = answer.map(|answer| Player::new(answer, other, seed, false));
        let input = |seat: Seat, state: &_| match &mut script {
            _ if seat.index() == own => player.input(state, &simulation),
            _ if seat != other => Input::default(),
            Some(script) => script.input(state, &simulation),
            None => bot.input(state, simulation.setup(), simulation.colliders()),
        };
        Ok(play_out(&simulation, input, |_, _| {}) == Some(Team(other.index() as u8)))
    }
}

impl Cheap {
    pub(super) fn shortfalls(&self) -> impl Iterator<Item = String> {
        let Self { fighter, strategy, against_bot: [won, played], .. } = self;
        let wins = (100 * won > MOST_WON * played)
            .then(|| format!("wins over {MOST_WON}% against the Hard bot"));
        let is_unanswered = (percent(self.answered) < LEAST_ANSWERED)
            .then(|| format!("has no answer that wins {LEAST_ANSWERED}%"));
        wins.into_iter()
            .chain(is_unanswered)
            .map(move |flaw| format!("{fighter}'s \"{strategy}\" {flaw}"))
    }
}

impl fmt::Display for Cheap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { against_bot: [won, played], answer, answered: [answered, tried], .. } = self;
        let (name, score) =
            (format!("{}: {}", self.fighter, self.strategy), format!("{won} of {played}"));
        write!(out, "{name:<52} {score:>9}   {answer} ({answered} of {tried})")
    }
}
