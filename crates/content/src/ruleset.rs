//! What a host sets for a match, and the rules that follow from it.

use std::fmt;
use std::str::FromStr;

use coyote_core::data::{Goal, MatchItem, Rules, TourArena};
use coyote_core::{FRAMES_PER_SECOND, MAX_FIGHTERS};
use serde::{Deserialize, Serialize};

use crate::Content;

/// How long a fighter who struck another stays answerable for it.
const CREDIT_FRAMES: u16 = 5 * FRAMES_PER_SECOND;
const MOST_HANDICAP: u8 = 90;

/// The host's choices. The default is that of a match for which nobody has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ruleset {
    /// Without one, it is Rounds for two and Lives for more.
    pub mode: Option<Mode>,
    /// How long it takes.
    pub length: Length,
    /// Whether items appear.
    pub items: bool,
    /// Whether teammates can be hit.
    pub friendly_fire: bool,
    /// Whether each round is in the next arena, from one that the seed picks.
    pub tour: bool,
    /// How many seats there were when the handicaps were set, and each one's.
    handicaps: (usize, [u8; MAX_FIGHTERS]),
}

/// A way to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// The last side standing takes a round.
    Rounds,
    /// Fighters come back until their lives are gone.
    Lives,
    /// A side scores while it alone is on the hill.
    Hill,
}

/// How long a match takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    /// One round, two lives or 10 seconds on the hill.
    Short,
    /// Two rounds, three lives or 15 seconds.
    #[default]
    Normal,
    /// Three rounds, five lives or 30 seconds.
    Long,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Rounds, Self::Lives, Self::Hill];
}

impl Length {
    /// Every length, shortest first.
    pub const ALL: &[Self] = &[Self::Short, Self::Normal, Self::Long];
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mode = Self::ALL.iter().find(|mode| mode.to_string().eq_ignore_ascii_case(text));
        mode.copied().ok_or("use rounds, lives or hill")
    }
}

impl Ruleset {
    /// The default, but for its `mode` and whether it has `items`.
    pub fn new(mode: Option<Mode>, items: bool) -> Self {
        Self { mode, items, ..Self::default() }
    }

    /// Its mode, if this many fight.
    pub fn mode_for(&self, players: usize) -> Mode {
        self.mode.unwrap_or(if players > 2 { Mode::Lives } else { Mode::Rounds })
    }

    /// For each seat, the percentage of its health that it starts without: at most 90. They hold
    /// only for as many `players` as they were set for, since seats shift when somebody comes
    /// or goes.
    pub fn handicaps_for(&self, players: usize) -> [u8; MAX_FIGHTERS] {
        let (seats, handicaps) = self.handicaps;
        handicaps
            .map(|handicap| if seats == players.max(2) { handicap.min(MOST_HANDICAP) } else { 0 })
    }

    /// Sets the handicaps for a match of this many `players`.
    pub fn set_handicaps(&mut self, players: usize, handicaps: [u8; MAX_FIGHTERS]) {
        self.handicaps = (players.max(2), handicaps);
    }

    /// The rounds to win, the lives, or the seconds on the hill.
    pub fn target_for(&self, players: usize) -> u8 {
        let targets = match self.mode_for(players) {
            Mode::Rounds => [1, 2, 3],
            Mode::Lives => [2, 3, 5],
            Mode::Hill => [10, 15, 30],
        };
        targets[self.length as usize]
    }
}

impl Content {
    /// Makes `rules`, which have their roster and their seed, those of `ruleset`.
    pub fn apply_ruleset(&self, rules: &mut Rules, ruleset: &Ruleset) {
        let (players, options) = (rules.roster.len(), &mut rules.options);
        let target = ruleset.target_for(players);
        let frames = |seconds_each: u16| u16::from(target) * seconds_each * FRAMES_PER_SECOND;
        (options.goal, options.rounds_to_win, options.round_frames) =
            match ruleset.mode_for(players) {
                Mode::Rounds => (Goal::Survive, target, options.round_frames),
                Mode::Lives => (Goal::Lives(target), 1, frames(60)),
                Mode::Hill => (Goal::Hill(frames(1)), 1, frames(10)),
            };
        (options.friendly_fire, options.credit_frames) = (ruleset.friendly_fire, CREDIT_FRAMES);
        let handicaps = rules.roster.iter_mut().zip(ruleset.handicaps_for(players));
        for (entrant, handicap) in handicaps.filter(|(_, handicap)| *handicap > 0) {
            let health = u32::from(entrant.fighter.health) * u32::from(100 - handicap);
            entrant.health = Some(health.div_ceil(100) as u16);
        }
        if ruleset.items {
            rules.items =
                self.items.iter().map(|(name, item)| MatchItem::new(name, item.clone())).collect();
        }
        if ruleset.tour {
            self.plan_tour(rules);
        }
    }

    /// Takes each arena in turn, while one match has room for it.
    fn plan_tour(&self, rules: &mut Rules) {
        let first = (rules.seed / MAX_FIGHTERS as u64 % self.arenas.len() as u64) as usize;
        let mut arenas = self.arenas.iter().cycle().skip(first).take(self.arenas.len());
        if let Some((name, arena)) = arenas.next() {
            (rules.arena_name, rules.arena) = (name.clone(), arena.clone());
        }
        for (name, arena) in arenas {
            rules.tour.push(TourArena::new(name, arena.clone()));
            if !rules.problems().is_empty() {
                rules.tour.pop();
                break;
            }
        }
    }
}
