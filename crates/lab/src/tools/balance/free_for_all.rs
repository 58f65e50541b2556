//! Matches of three or four bots: whether a seat or a spawn is favoured, and how long anyone sits
//! out.

use std::fmt;

use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::{Action, FRAMES_PER_SECOND, MatchSetup, Phase, Seat, Team};
use coyote_rollback::{Happenings, Simulation};
use serde::Serialize;

use super::{BalanceOptions, play_out};
use crate::{Bots, LabError};

/// How many points of win rate a seat or a spawn may be from its fair share.
const TOLERANCE: f64 = 5.0;

/// The result of [`measure_free_for_all`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct FreeForAll {
    /// How many matches were played.
    pub matches: u32,
    /// How many matches had no winner after ten minutes of play.
    pub hung: u32,
    /// The matches that each seat won.
    pub wins_by_seat: Vec<u32>,
    /// The matches that were won from each spawn, as the first round dealt them.
    pub wins_by_spawn: Vec<u32>,
    /// The mean length of the fighting in a match.
    pub seconds: f64,
    /// The share of the fighting for which a fighter is out, from 0 to 100.
    pub out_percent: f64,
    /// The respawns, pickups and carried frames.
    #[serde(flatten)]
    pub happenings: Happenings,
}

/// Plays `matches` free-for-alls of the hardest bots, with fighters that are drawn by the seed, on
/// each arena in turn.
pub fn measure_free_for_all(
    content: &Content,
    options: &BalanceOptions,
    players: usize,
    matches: u32,
) -> Result<FreeForAll, LabError> {
    let (kinds, arenas) = options.names(content)?;
    let mut result = FreeForAll {
        matches,
        wins_by_seat: vec![0; players],
        wins_by_spawn: vec![0; players],
        ..FreeForAll::default()
    };
    for number in 0..matches {
        let mut rng = fastrand::Rng::with_seed(options.seed.wrapping_add(number.into()));
        let fighters: Vec<_> =
            (0..players).map(|_| kinds[rng.u32(0..kinds.len() as u32) as usize]).collect();
        let mut rules = content.rules(arenas[number as usize % arenas.len()], fighters)?;
        rules.seed = rng.u64(..);
        content.apply_ruleset(&mut rules, &options.ruleset.unwrap_or_default());
        result.play(&Simulation::new(MatchSetup::new(rules)?));
    }
    Ok(result)
}

impl FreeForAll {
    fn play(&mut self, simulation: &Simulation) {
        let setup = simulation.setup();
        let mut frames = 0_u32;
        let mut out = 0;
        let mut bots = Bots::new(simulation, Level::Hard, setup.rules().seed);
        let winner = play_out(
            simulation,
            |seat, state| bots.input(seat, state),
            |state, events| {
                self.happenings.count(state, events);
                if state.phase() == Phase::Fight {
                    frames += 1;
                    out += setup
                        .seats()
                        .filter(|seat| state.fighter(*seat).action() == Action::Out)
                        .count();
                }
            },
        );
        let players = self.wins_by_seat.len();
        let matches = f64::from(self.matches);
        self.seconds += f64::from(frames) / f64::from(FRAMES_PER_SECOND) / matches;
        self.out_percent +=
            100.0 * out as f64 / players as f64 / f64::from(frames.max(1)) / matches;
        let Some(Team(seat)) = winner else {
            self.hung += 1;
            return;
        };
        let start = simulation.first_state().fighter(Seat::ALL[usize::from(seat)]).position();
        let spawn = (0..players)
            .min_by_key(|spawn| (setup.rules().arena.spawns[*spawn].at - start).length());
        self.wins_by_seat[usize::from(seat)] += 1;
        self.wins_by_spawn[spawn.unwrap_or_default()] += 1;
    }

    fn percent(&self, wins: u32) -> f64 {
        100.0 * f64::from(wins) / f64::from((self.matches - self.hung).max(1))
    }

    /// Lists what fails the check: a hung match, or a seat or a spawn that is over 5 points from
    /// its share of the wins.
    pub fn failures(&self) -> Vec<String> {
        let fair = 100.0 / self.wins_by_seat.len() as f64;
        let mut failures = Vec::new();
        if self.hung > 0 {
            failures.push(format!("{} matches did not end", self.hung));
        }
        for (what, wins) in [("seat", &self.wins_by_seat), ("spawn", &self.wins_by_spawn)] {
            for (index, wins) in wins.iter().enumerate() {
                let rate = self.percent(*wins);
                if (rate - fair).abs() > TOLERANCE {
                    failures
                        .push(format!("{what} {index} wins {rate:.0}%, where {fair:.0}% is fair"));
                }
            }
        }
        failures
    }
}

impl fmt::Display for FreeForAll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rates = |wins: &[u32]| {
            Vec::from_iter(wins.iter().map(|wins| format!("{:.1}%", self.percent(*wins))))
                .join("  ")
        };
        writeln!(
            out,
            "{} matches of {:.0} s on average, {} hung",
            self.matches, self.seconds, self.hung
        )?;
        writeln!(out, "{}wins by seat    {}", self.happenings, rates(&self.wins_by_seat))?;
        writeln!(out, "wins by spawn   {}", rates(&self.wins_by_spawn))?;
        write!(out, "out of play     {:.1}%", self.out_percent)
    }
}
