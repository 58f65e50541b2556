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
    /// Reacts no sooner than Hard, but plays its plans out in advance. Its fingers sometimes slip.
    Master,
}

/// The parameters of a [`Level`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// The frames between another fighter's action and the bot seeing it.
    pub reaction_frames: usize,
    pub learns_habits: bool,
    /// How many guesses at the foe's next action a decision weighs.
    pub predictions: usize,
    /// The weight of a habit from when the foe saw the bot in another posture than it does now.
    pub posture_mismatch: f32,
    /// From 0 to 1: how much the bot waits for the foe to commit, and avoids slow moves until then.
    pub caution: f32,
    /// The bot assumes that its own attacks reach this much less, and the foe's this much more.
    pub margin: f32,
    /// The chance that it allows of being hit by an attack that comes after a run is over.
    pub late_hit_chance: f32,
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
    /// The most steps of look ahead in a frame, times the number of fighters.
    pub fighter_steps: usize,
    /// The chance that a press which is due comes a frame later.
    pub slip_percent: u32,
    /// Whether learning, and a long search for a route, are spread over several frames.
    pub is_hurried: bool,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard, Self::Master];

    pub(crate) fn skill(self) -> Skill {
        // Each row has a column for Easy, Normal, Hard and Master.
        let level = self as usize;
        Skill {
            reaction_frames: [32, 22, 15, 15][level],
            learns_habits: [false, true, true, true][level],
            predictions: [4, 8, 10, 20][level],
            posture_mismatch: [1.0, 1.0, 1.0, 0.15][level],
            caution: [0.0, 0.0, 0.0, 1.0][level],
            margin: [0.12, 0.12, 0.25, 0.27][level],
            late_hit_chance: [0.3, 0.3, 0.3, 0.7][level],
            idle_percent: [55, 18, 0, 0][level],
            max_idle_frames: [56, 24, 24, 24][level],
            noise: [45.0, 10.0, 1.5, 1.5][level],
            objective_weight: [5.0, 1.6, 1.0, 1.0][level],
            follow_up_percent: [50, 75, 100, 100][level],
            grab_break_share: [0.0, 0.5, 1.0, 1.0][level],
            fighter_steps: [0, 0, 0, 320][level],
            slip_percent: [0, 0, 0, 15][level],
            is_hurried: true,
        }
    }
}
