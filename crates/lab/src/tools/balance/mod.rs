//! Measures how evenly the fighters are matched, and whether any of them can win without thinking.

mod cheap;
mod free_for_all;
mod perception;
mod player;
mod strategy;

use std::collections::BTreeMap;
use std::fmt;

use coyote_bot::Level;
use coyote_content::{Content, Ruleset};
use coyote_core::data::MoveId;
use coyote_core::{
    Event, Events, FRAMES_PER_SECOND, Hit, Input, MatchSetup, Phase, Seat, State, Team,
};
use coyote_rollback::{Happenings, Simulation};
use serde::Serialize;

use crate::{Bots, LabError};
pub use cheap::{CheapResult, measure_cheap};
pub use free_for_all::{FreeForAll, measure_free_for_all};

/// A match that is not over after ten minutes has hung.
const LONGEST_MATCH: u32 = 600 * FRAMES_PER_SECOND as u32;
/// The win rates, in percent, that count as even.
const EVEN_PERCENT: std::ops::RangeInclusive<f64> = 35.0..=65.0;

/// Who is measured, and where.
#[derive(Clone, Debug, Default)]
pub struct BalanceOptions {
    /// The fighters' names. With none, every fighter is measured.
    pub fighters: Vec<String>,
    /// The arena's name. Without one, each arena is used in turn.
    pub arena: Option<String>,
    /// The seed of the first match.
    pub seed: u64,
    /// The mode and the items of the bots' matches, if they are not plain rounds.
    pub ruleset: Option<Ruleset>,
}

impl BalanceOptions {
    /// The names of the fighters and of the arenas to use.
    fn names<'a>(&'a self, content: &'a Content) -> Result<(Vec<&'a str>, Vec<&'a str>), LabError> {
        for name in &self.fighters {
            content.fighter(name)?;
        }
        if let Some(name) = &self.arena {
            content.arena(name)?;
        }
        let mut kinds = content.fighter_names();
        kinds.retain(|kind| {
            self.fighters.is_empty() || self.fighters.iter().any(|name| name == kind)
        });
        Ok((kinds, self.arena.as_deref().map_or_else(|| content.arena_names(), |name| vec![name])))
    }
}

/// Plays a match to its end, showing `watch` each state with the events that follow it. Nobody wins
/// one that hangs or is drawn.
fn play_out(
    simulation: &Simulation,
    mut input: impl FnMut(Seat, &State) -> Input,
    mut watch: impl FnMut(&State, &[Event]),
) -> Option<Team> {
    let mut state = simulation.first_state();
    let mut events = Events::default();
    for _ in 0..LONGEST_MATCH {
        let before = state;
        let inputs = Seat::ALL.map(|seat| input(seat, &state));
        simulation.step(&mut state, &inputs, &mut events);
        watch(&before, events.as_slice());
        if let Phase::MatchOver(winner) = state.phase() {
            return winner;
        }
    }
    None
}

/// The result of [`measure_pairings`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Balance {
    /// How many matches were played.
    pub matches: u32,
    /// How many matches had no winner after ten minutes of play.
    pub hung: u32,
    /// How many rounds ended by the clock.
    pub timeouts: u32,
    /// How many rounds there were.
    pub rounds: u32,
    /// The respawns, pickups and carried frames.
    #[serde(flatten)]
    pub happenings: Happenings,
    /// Each pair of different fighters.
    pub pairings: Vec<Pairing>,
    /// Each move of each fighter, by `fighter/move`.
    pub moves: BTreeMap<String, MoveUse>,
    /// How the cheap strategies fared, if [`measure_cheap`] was asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cheap: Vec<CheapResult>,
}

/// How one fighter fared against another.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// The two names.
    pub fighters: [String; 2],
    /// The matches that each won.
    pub wins: [u32; 2],
}

/// How a move fared.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct MoveUse {
    /// How often the move was started.
    pub uses: u32,
    /// How often the move hurt someone.
    pub hits: u32,
    /// The damage that the move dealt in all.
    pub damage: u32,
    /// Whether the move has nothing to hit with, like a dash.
    #[serde(skip)]
    is_harmless: bool,
}

/// Plays `matches` duels. Each seed is played twice with the seats swapped, and the seeds go
/// through every pairing and every arena of `options` in turn.
pub fn measure_pairings(
    content: &Content,
    options: &BalanceOptions,
    matches: u32,
) -> Result<Balance, LabError> {
    let (kinds, arenas) = options.names(content)?;
    let mut balance = Balance { matches, ..Balance::default() };
    for (index, kind) in kinds.iter().enumerate() {
        let pairing = |other: &&str| Pairing {
            fighters: [kind.to_string(), other.to_string()],
            wins: [0; 2],
        };
        // A lone fighter has only itself to meet.
        balance.pairings.extend(kinds[index + usize::from(kinds.len() > 1)..].iter().map(pairing));
        let moves = content.fighter(kind)?.moves.iter();
        balance.moves.extend(moves.map(|attack| {
            let is_harmless = attack.hits.is_empty() && attack.projectile.is_none();
            (format!("{kind}/{}", attack.name), MoveUse { is_harmless, ..MoveUse::default() })
        }));
    }
    for number in 0..matches as usize {
        let turn = number / 2;
        let swapped = number % 2;
        let pairing = turn % balance.pairings.len();
        let arena = arenas[turn / balance.pairings.len() % arenas.len()];
        let names = &balance.pairings[pairing].fighters;
        let mut rules = content.rules(arena, [&names[swapped], &names[1 - swapped]])?;
        rules.seed = options.seed.wrapping_add(turn as u64);
        if let Some(ruleset) = &options.ruleset {
            content.apply_ruleset(&mut rules, ruleset);
        }
        match balance.play(&Simulation::new(MatchSetup::new(rules)?)) {
            Some(Team(seat)) => balance.pairings[pairing].wins[usize::from(seat) ^ swapped] += 1,
            None => balance.hung += 1,
        }
    }
    Ok(balance)
}

impl Balance {
    /// Lists what fails the check: a hung match, a move with hits that never lands, an uneven
    /// pairing, or a cheap strategy that wins too often or has no answer.
    pub fn failures(&self) -> Vec<String> {
        let mut failures = Vec::new();
        if self.hung > 0 {
            failures.push(format!("{} matches did not end", self.hung));
        }
        for (name, used) in &self.moves {
            if used.hits == 0 && !used.is_harmless {
                failures.push(format!("{name} never landed"));
            }
        }
        for pairing @ Pairing { fighters: [first, second], .. } in &self.pairings {
            if !EVEN_PERCENT.contains(&pairing.first_win_percent()) {
                failures.push(format!("{first} against {second} is outside 35% to 65%"));
            }
        }
        failures.extend(self.cheap.iter().flat_map(CheapResult::failures));
        failures
    }

    fn play(&mut self, simulation: &Simulation) -> Option<Team> {
        let mut bots = Bots::new(simulation, Level::Hard, simulation.setup().rules().seed);
        play_out(
            simulation,
            |seat, state| bots.input(seat, state),
            |before, events| {
                self.happenings.count(before, events);
                for event in events {
                    self.count(event, simulation.setup(), before.clock().frames_left() == 1);
                }
            },
        )
    }

    fn count(&mut self, event: &Event, setup: &MatchSetup, last_tick: bool) {
        let name = |seat: Seat, move_id| {
            format!(
                "{}/{}",
                setup.rules().roster[seat.index()].kind,
                setup.fighter(seat)[move_id].name
            )
        };
        let is_item_move = |seat: Seat, move_id: MoveId| {
            move_id.index() >= setup.rules().roster[seat.index()].fighter.moves.len()
        };
        match *event {
            Event::Attack { actor, move_id, .. } | Event::Hit(Hit { actor, move_id, .. })
                if is_item_move(actor, move_id) => {}
            Event::Attack { actor, move_id, .. } => {
                self.moves.entry(name(actor, move_id)).or_default().uses += 1
            }
            Event::Hit(hit) if hit.outcome.hurts() => {
                let used = self.moves.entry(name(hit.actor, hit.move_id)).or_default();
                used.hits += 1;
                used.damage += u32::from(hit.damage);
            }
            Event::RoundEnd { .. } => {
                self.rounds += 1;
                self.timeouts += u32::from(last_tick);
            }
            _ => {}
        }
    }
}

impl Pairing {
    /// The share of their decided matches that the first fighter won, from 0 to 100.
    fn first_win_percent(&self) -> f64 {
        100.0 * f64::from(self.wins[0]) / f64::from((self.wins[0] + self.wins[1]).max(1))
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { matches, hung, timeouts, rounds, .. } = self;
        writeln!(
            out,
            "{matches} matches, {hung} hung; {rounds} rounds, {timeouts} ended by the clock\n{}",
            self.happenings
        )?;
        for pairing @ Pairing { fighters: [first, second], wins: [won, lost] } in &self.pairings {
            writeln!(
                out,
                "{first:>12} {won:>4} : {lost:<4} {second:<12} {:.0}%",
                pairing.first_win_percent()
            )?;
        }
        write!(out, "\n{:<24} {:>6} {:>6} {:>7}", "move", "uses", "hits", "damage")?;
        self.moves.iter().try_for_each(|(name, used)| {
            write!(out, "\n{name:<24} {:>6} {:>6} {:>7}", used.uses, used.hits, used.damage)
        })?;
        if !self.cheap.is_empty() {
            write!(out, "\n\n{:<52} {:>9}   answer", "cheap strategy", "beat Hard")?;
        }
        self.cheap.iter().try_for_each(|cheap| write!(out, "\n{cheap}"))
    }
}
