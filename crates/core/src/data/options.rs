//! How a match is won.

use serde::{Deserialize, Serialize};

use crate::{FRAMES_PER_SECOND, Goal};

/// How a match is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether rounds and the match end.
    #[serde(rename = "mode")]
    pub kind: MatchKind,
    /// The rounds that take the match.
    pub rounds_to_win: u8,
    /// The frames until a round times out.
    pub round_frames: u16,
    /// The frames before a round, in which nobody can act.
    pub countdown_frames: u16,
    /// The frames after a round; in training, those until a fighter is healed.
    pub pause_frames: u16,
    /// Whether attacks and guards turn toward the nearest foe.
    pub aim_assist: bool,
    /// Whether teammates can be hit.
    pub friendly_fire: bool,
    /// The mode and its target, which decide who wins a round.
    pub goal: Goal,
    /// A fighter who is out within this many frames of being struck counts as the striker's
    /// knockout.
    pub credit_frames: u16,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            kind: MatchKind::Match,
            rounds_to_win: 2,
            round_frames: 60 * FRAMES_PER_SECOND,
            countdown_frames: 3 * FRAMES_PER_SECOND,
            pause_frames: 2 * FRAMES_PER_SECOND,
            aim_assist: true,
            friendly_fire: false,
            goal: Goal::Rounds,
            credit_frames: 0,
        }
    }
}

/// Whether rounds and the match end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchKind {
    /// Rounds, until one side has won enough of them.
    Match,
    /// Rounds without end.
    Endless,
    /// No countdown, no clock and no end of round. One fighter is enough.
    Sandbox,
    /// A sandbox that resets its fighters. After [`Options::pause_frames`] without being hit, a
    /// fighter has its health and guard back, and one that is out returns on one of the arena's
    /// spawns.
    Training,
}

impl MatchKind {
    /// Whether there are a countdown, a clock and an end of round.
    pub fn has_rounds(self) -> bool {
        matches!(self, Self::Match | Self::Endless)
    }
}
