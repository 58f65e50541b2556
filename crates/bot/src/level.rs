//! Difficulty levels, and every number that differs between them.

use serde::{Deserialize, Serialize};

/// How well a bot plays. A harder level is the greater.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Level {
    /// Slow to react, often idle, and learns nothing.
    Easy,
    /// Answers some of what it sees coming, and some of what it has seen before.
    #[default]
    Normal,
    /// Reacts as quickly as a practised person, and punishes habits.
    Hard,
}

/// The parameters of a [`Level`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// The frames between another fighter's action and the bot seeing it.
    pub reaction_frames: usize,
    pub learns_habits: bool,
    /// How far one attack's result moves the bot's bias for that attack, from 0 to 1.
    pub learning_rate: f32,
    /// The chance that a decision on the ground is to stand idle.
    pub idle_percent: u32,
    pub max_idle_frames: i32,
    /// The most that is added at random to each candidate's score.
    pub noise: f32,
    /// Scales the value of objectives, so that a noisy bot still plays to win.
    pub objective_weight: f32,
    /// The chance of taking a chain or cancel that is open.
    pub follow_up_percent: u32,
    /// The share of the grabs that it expects which the bot breaks.
    pub grab_break_share: f32,
    /// Whether a long search for a route is spread over several frames.
    pub has_search_budget: bool,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    pub(crate) fn skill(self) -> Skill {
        // Each row has a column for Easy, Normal and Hard.
        let level = self as usize;
        Skill {
            reaction_frames: [32, 22, 15][level],
            learns_habits: [false, true, true][level],
            learning_rate: [0.0, 0.08, 0.15][level],
            idle_percent: [55, 18, 0][level],
            max_idle_frames: [56, 24, 24][level],
            noise: [45.0, 10.0, 1.5][level],
            objective_weight: [5.0, 1.6, 1.0][level],
            follow_up_percent: [50, 75, 100][level],
            grab_break_share: [0.0, 0.5, 1.0][level],
            has_search_budget: true,
        }
    }
}
