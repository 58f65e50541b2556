//! How each cheap strategy fares against the Hard bot, and against the scripts that should answer
//! it.

use std::fmt;

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::{Input, MatchSetup, Seat, Team};
use coyote_rollback::Simulation;
use serde::Serialize;

use super::player::ScriptedPlayer;
use super::strategy::Strategy;
use super::{BalanceOptions, play_out};
use crate::LabError;

/// The most of its matches, in percent, that a cheap strategy may win from the Hard bot.
const MAX_WIN_PERCENT: u32 = 35;
/// The least share of its matches, in percent, that an answer must win from the cheap strategy.
const MIN_ANSWER_PERCENT: u32 = 65;
/// A result within this many points of its limit is measured again, over this many times the
/// matches.
const CLOSE: u32 = 20;
const CLOSE_TURNS: u32 = 4;
const COUNTDOWN_LENGTHS: u64 = 41;

/// How one fighter fared with one cheap strategy, over every foe and arena.
#[derive(Clone, Debug, Serialize)]
pub struct CheapResult {
    /// The fighter's name.
    pub fighter: String,
    /// The strategy, such as `run in, tap Light`.
    pub strategy: String,
    /// The matches won against the Hard bot, and the matches played.
    pub against_bot: [u32; 2],
    /// The first script that beats the strategy often enough, or else the best one.
    pub answer: String,
    /// The matches that the answer won, and the matches played.
    pub answered: [u32; 2],
}

fn percent([won, played]: [u32; 2]) -> u32 {
    100 * won / played.max(1)
}

/// Plays each cheap strategy of each fighter of `options` against every fighter of `content`,
/// `turns` times on each arena.
pub fn measure_cheap(
    content: &Content,
    options: &BalanceOptions,
    turns: u32,
) -> Result<Vec<CheapResult>, LabError> {
    let (kinds, arenas) = options.names(content)?;
    let mut results = Vec::new();
    for kind in kinds {
        let trial = StrategyTrial { content, kind, arenas: &arenas, seed: options.seed, turns };
        for strategy in Strategy::cheap(content.fighter(kind)?) {
            let against_bot = trial
                .measure(strategy, None, 100 - MAX_WIN_PERCENT)
                .map(|[lost, played]| [played - lost, played])?;
            let mut best = (String::new(), [0, 0]);
            for answer in Strategy::answers() {
                let answered = trial.measure(strategy, Some(answer), MIN_ANSWER_PERCENT)?;
                if percent(answered) >= percent(best.1) {
                    best = (answer.to_string(), answered);
                }
                if percent(answered) >= MIN_ANSWER_PERCENT {
                    break;
                }
            }
            let (answer, answered) = best;
            results.push(CheapResult {
                fighter: kind.to_owned(),
                strategy: strategy.to_string(),
                against_bot,
                answer,
                answered,
            });
        }
    }
    Ok(results)
}

struct StrategyTrial<'a> {
    content: &'a Content,
    kind: &'a str,
    arenas: &'a [&'a str],
    seed: u64,
    turns: u32,
}

impl StrategyTrial<'_> {
    /// How many matches the `answer`, or else the Hard bot, wins from `strategy`, and how many they
    /// play.
    fn measure(
        &self,
        strategy: Strategy,
        answer: Option<Strategy>,
        limit: u32,
    ) -> Result<[u32; 2], LabError> {
        let foes = self.content.fighter_names();
        let mut score = [0, 0];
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
        let own = number as usize % 2;
        let seed = self.seed.wrapping_add(number.into());
        let mut rules = self
            .content
            .rules(arena, if own == 0 { [self.kind, foe] } else { [foe, self.kind] })?;
        // Scripts are not random, so the spawns and the length of the countdown vary their matches.
        rules.seed = seed / 2;
        rules.options.countdown_frames = 1 + (seed % COUNTDOWN_LENGTHS) as u16;
        // Against a script, a staller starts with its lead. Otherwise this would measure the bot
        // that takes the lead for it.
        let hands_lead = matches!(strategy, Strategy::Lead(_)) && answer.is_some();
        let behind = &mut rules.roster[1 - own];
        behind.health = hands_lead.then(|| (behind.fighter.health / 5 * 4).max(1));
        let simulation = Simulation::new(MatchSetup::new(rules)?);
        let other = Seat::ALL[1 - own];
        let mut player = ScriptedPlayer::new(strategy, Seat::ALL[own], seed, hands_lead);
        let mut bot = Bot::new(other, Level::Hard, seed);
        let mut script = answer.map(|answer| ScriptedPlayer::new(answer, other, seed, false));
        let input = |seat: Seat, state: &_| match &mut script {
            _ if seat.index() == own => player.input(state, &simulation),
            _ if seat != other => Input::default(),
            Some(script) => script.input(state, &simulation),
            None => bot.input(state, simulation.setup(), simulation.colliders()),
        };
        Ok(play_out(&simulation, input, |_, _| {}) == Some(Team(other.index() as u8)))
    }
}

impl CheapResult {
    pub(super) fn failures(&self) -> Vec<String> {
        let Self { fighter, strategy, against_bot: [won, played], .. } = self;
        let name = format!("{fighter}'s \"{strategy}\"");
        let mut failures = Vec::new();
        if 100 * won > MAX_WIN_PERCENT * played {
            failures.push(format!("{name} wins over {MAX_WIN_PERCENT}% against the Hard bot"));
        }
        if percent(self.answered) < MIN_ANSWER_PERCENT {
            failures.push(format!("{name} has no answer that wins {MIN_ANSWER_PERCENT}%"));
        }
        failures
    }
}

impl fmt::Display for CheapResult {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { against_bot: [won, played], answer, answered: [answered, tried], .. } = self;
        let name = format!("{}: {}", self.fighter, self.strategy);
        let score = format!("{won} of {played}");
        write!(out, "{name:<52} {score:>9}   {answer} ({answered} of {tried})")
    }
}
