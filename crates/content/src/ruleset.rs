//! What a host sets for a match, and the rules that follow from it.

use coyote_core::data::{MatchItem, Rules, TourArena};
use coyote_core::{FRAMES_PER_SECOND, MAX_FIGHTERS, Mode};
use serde::{Deserialize, Serialize};

use crate::Content;

/// How long after a hit its attacker is still credited with a knockout.
pub const CREDIT_FRAMES: u16 = 5 * FRAMES_PER_SECOND;
const MOST_HANDICAP: u8 = 90;

/// The host's choices. The default is that of a match for which nobody has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ruleset {
    /// The mode. If none is chosen, it is Rounds for two players and Lives for more.
    pub mode: Option<Mode>,
    /// How long the match takes.
    pub length: Length,
    /// Whether items appear.
    pub items: bool,
    /// Whether teammates can be hit.
    pub friendly_fire: bool,
    /// Whether each round is in the next arena, from one that the seed picks.
    pub tour: bool,
    /// How many seats there were when the handicaps were set, and each seat's handicap.
    handicaps: (usize, [u8; MAX_FIGHTERS]),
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

impl Length {
    /// Every length, shortest first.
    pub const ALL: &[Self] = &[Self::Short, Self::Normal, Self::Long];
}

impl Ruleset {
    /// A ruleset with this `mode` and `items`, and the defaults for the rest.
    pub fn new(mode: Option<Mode>, items: bool) -> Self {
        Self { mode, items, ..Self::default() }
    }

    /// The mode of a match of this many `players`.
    pub fn mode_for(&self, players: usize) -> Mode {
        self.mode.unwrap_or(if players > 2 { Mode::Lives } else { Mode::Rounds })
    }

    /// For each seat, the percentage of its health that it starts without: at most 90. Handicaps
    /// hold only for as many `players` as they were set for, since seats shift when somebody
    /// comes or goes.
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
        self.mode_for(players).presets()[self.length as usize]
    }
}

impl Content {
    /// Applies the choices of `ruleset` to `rules`, which must already have their roster and seed.
    pub fn apply_ruleset(&self, rules: &mut Rules, ruleset: &Ruleset) {
        let players = rules.roster.len();
        ruleset.mode_for(players).configure(&mut rules.options, ruleset.target_for(players));
        rules.options.friendly_fire = ruleset.friendly_fire;
        rules.options.credit_frames = CREDIT_FRAMES;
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

    /// Adds the arenas to the tour in order, from one that the seed picks, while the limits allow.
    fn plan_tour(&self, rules: &mut Rules) {
        let first = (rules.seed / MAX_FIGHTERS as u64 % self.arenas.len() as u64) as usize;
        let mut arenas = self.arenas.iter().cycle().skip(first).take(self.arenas.len());
        if let Some((name, arena)) = arenas.next() {
            rules.arena_name = name.clone();
            rules.arena = arena.clone();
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
