//! What the host asks of the next match.

use coyote_bot::Level;
use coyote_content::Ruleset;
use coyote_core::MAX_FIGHTERS;
use coyote_gauntlet::Stage;
use coyote_socket::PublicKey;
use serde::{Deserialize, Serialize};

/// The most bots in a match, which leaves one seat for a person.
pub const MOST_BOTS: usize = MAX_FIGHTERS - 1;
const MOST_HANDICAPS: usize = 16;
/// In bytes. No arena or fighter has a longer name.
const LONGEST_NAME: usize = 128;

/// What a player wants of the match. Only the host's count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// This player is not ready until this many seats are filled. That holds for a guest too.
    pub players: u8,
    /// The arena's name.
    pub arena: Option<String>,
    /// Play exactly this many frames, with rounds going on until then.
    pub frames: Option<u32>,
    /// The frames until a round times out.
    pub round_frames: Option<u16>,
    /// The mode, its length, items and friendly fire. A room ignores its handicaps, which go by seat.
    pub ruleset: Option<Ruleset>,
    /// The percentage of their health that each starts without, whichever seat they have.
    pub handicaps: Vec<(Who, u8)>,
    /// Bots, for as many of the seats as people leave free.
    pub bots: Vec<BotSeat>,
    /// A stage of the gauntlet, which then decides the arena, the rules, the teams and the bots.
    pub stage: Option<Stage>,
}

/// Someone who may have a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    /// The player with this key, or with a number above 0, that guest of theirs.
    Person(PublicKey, u8),
    /// The bot at this index of the terms.
    Bot(u8),
}

/// A bot that the host has added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotSeat {
    /// How well it plays.
    pub level: Level,
    /// Its fighter's name. Without one it takes a fighter that nobody has.
    pub fighter: Option<String>,
    /// Its team, or none to fight alone.
    pub team: Option<u8>,
}

/// A hash of all that a host chooses in the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TermsDigest(u64);

impl Terms {
    /// The handicap of `who`.
    pub fn handicap(&self, who: Who) -> u8 {
        self.handicaps.iter().find(|(it, _)| *it == who).map_or(0, |(_, percent)| *percent)
    }

    /// Sets the handicap of `who`.
    pub fn set_handicap(&mut self, who: Who, percent: u8) {
        self.handicaps.retain(|(it, _)| *it != who);
        if percent > 0 {
            self.handicaps.insert(0, (who, percent));
            self.handicaps.truncate(MOST_HANDICAPS);
        }
    }

    /// Adds Normal bots or drops the last ones, until there are `count`.
    pub fn set_bots(&mut self, count: usize) {
        self.bots.resize(count.min(MOST_BOTS), BotSeat::default());
        self.handicaps.retain(|(who, _)| !matches!(who, Who::Bot(it) if usize::from(*it) >= count));
    }

    /// Takes over all that a host chooses in the menus.
    pub fn follow(&mut self, host: &Self) {
        // Our own status must stay small enough to be sent, whatever the host's holds.
        let short = |name: &Option<String>| name.clone().filter(|name| name.len() <= LONGEST_NAME);
        self.arena = short(&host.arena);
        self.ruleset = host.ruleset;
        self.handicaps = host.handicaps.iter().take(MOST_HANDICAPS).copied().collect();
        let bots = host.bots.iter().take(MOST_BOTS);
        self.bots = bots.map(|bot| BotSeat { fighter: short(&bot.fighter), ..*bot }).collect();
        self.stage = host.stage;
    }

    pub(crate) fn digest(&self) -> TermsDigest {
        let mut chosen = Self::default();
        chosen.follow(self);
        let bytes = postcard::to_stdvec(&chosen).expect("terms have no unsized parts");
        TermsDigest(xxhash_rust::xxh3::xxh3_64(&bytes))
    }
}
