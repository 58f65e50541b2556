//! Predicts what the foe is about to do: from the action that it was seen in, and then from samples
//! of its habits.

use coyote_core::Action;
use coyote_core::data::MoveId;
use fastrand::Rng;

use crate::foe::{Foe, MIN_DISTANCE};
use crate::habits::{Choice, Habits, Sample};
use crate::moveset::MoveProfile;
use crate::{Observation, chance, seconds};

const PREDICTIONS: usize = 10;
/// If the foe is busy for longer than this, what it does afterwards is not predicted.
const LONG_BUSY_FRAMES: i32 = 24;
/// If the foe is busy for no longer than this, its current action is ignored.
const SHORT_BUSY_FRAMES: i32 = 5;
/// A fighter that acts within this many frames of being free was not waiting for anything.
const PROMPT_FRAMES: i32 = 10;
/// The latest time that is predicted for a landing or the start of an action.
const HORIZON: i32 = 40;
const MAX_FRAMES_FREE: i32 = 600;
/// Habits are sampled for where the foe will be in this many frames.
const LOOKAHEAD_FRAMES: i32 = 6;
/// A foe that lands within this many frames counts as grounded.
const LANDING_FRAMES: i32 = 4;
/// The random error, either way, in when a rushing foe acts.
const RUSH_JITTER: i32 = 4;
/// The times between which a foe acts when nothing hints at its timing.
const UNTIMED_EARLIEST: i32 = -8;
const UNTIMED_LATEST: i32 = 14;
const KEEPS_GUARDING_PERCENT: u32 = 50;
/// How long before an action out of guard the guard is down.
const GUARD_DROP_FRAMES: i32 = 2;

/// Something that the foe may do, with the time at which it starts.
#[derive(Clone, Copy)]
pub(crate) enum FoeAction<'a> {
    Attack { profile: &'a MoveProfile, start: i32 },
    Guard { start: i32 },
    Dodge { start: i32 },
    Jump { start: i32 },
    Stunned { until: i32 },
    Idle,
}

/// One possible future of the foe.
#[derive(Clone, Copy)]
pub(crate) struct Prediction<'a> {
    /// What comes before `main`, each with its end time: the rest of the foe's current action, and
    /// then a guard.
    pub lead_in: [Option<(FoeAction<'a>, i32)>; 2],
    pub main: FoeAction<'a>,
}

impl<'a> Prediction<'a> {
    pub fn actions(&self) -> impl Iterator<Item = FoeAction<'a>> {
        self.lead_in.into_iter().flatten().map(|(action, _)| action).chain([self.main])
    }
}

/// Equally likely futures of `foe`. There is only one if the foe is committed to a long action.
pub(crate) fn predict<'a>(foe: &Foe, obs: &Observation<'a>, rng: &mut Rng) -> Vec<Prediction<'a>> {
    let habits = &obs.habits[foe.seat.index()];
    let (current, free_at) = current_action(foe, obs);
    if free_at > LONG_BUSY_FRAMES {
        return vec![Prediction { lead_in: [None; 2], main: current }];
    }
    let unfinished = (free_at > SHORT_BUSY_FRAMES).then_some((current, free_at));
    let lands_at = if foe.seen.is_grounded() {
        free_at
    } else {
        (-obs.reaction..HORIZON).find(|time| !foe.is_airborne_at(time + 1)).unwrap_or(HORIZON)
    };

    let approach = foe.closing_speed.max(0.0) * seconds(LOOKAHEAD_FRAMES);
    let distance = (foe.distance - approach).max(MIN_DISTANCE);
    let is_airborne = lands_at > LANDING_FRAMES && !foe.seen.is_grounded();
    // Seeded by the frame and the seat, so this draw does not depend on the bot's own seed.
    let mut sampler = Rng::with_seed(u64::from(obs.seen.frame()) << 2 | obs.seat.index() as u64);
    let samples = habits.draw(distance, is_airborne, PREDICTIONS, &mut sampler);

    let repeat = |sample: Sample| {
        // A sample from later in a jump can recur in this jump. Any other needs a landing first.
        let ready_at = match frames_until_in_jump(&sample, habits) {
            Some(_) => free_at,
            None => free_at.max(lands_at),
        };
        let earliest = ready_at.max(-obs.reaction);
        let start = start_time(&sample, ready_at, foe, obs, rng).min(HORIZON).max(earliest);
        let keeps_guarding = foe.seen.action() == Action::Guard
            && !sample.out_of_guard
            && chance(rng, KEEPS_GUARDING_PERCENT);
        let main = match sample.choice {
            _ if keeps_guarding => FoeAction::Guard { start: -obs.reaction },
            Choice::Attack(id) => FoeAction::Attack { profile: profile(id, foe, obs), start },
            Choice::Guard => FoeAction::Guard { start: start.min(ready_at.max(0)) },
            Choice::Dodge => FoeAction::Dodge { start },
            Choice::Jump => FoeAction::Jump { start },
            Choice::Idle => FoeAction::Idle,
        };
        let guard = (FoeAction::Guard { start: earliest }, start - GUARD_DROP_FRAMES);
        Prediction { lead_in: [unfinished, sample.out_of_guard.then_some(guard)], main }
    };
    samples.into_iter().map(repeat).collect()
}

/// The action that the foe was seen in, and the time from which the foe is free.
fn current_action<'a>(foe: &Foe, obs: &Observation<'a>) -> (FoeAction<'a>, i32) {
    let hitstop = i32::from(foe.seen.hitstop().frames_left());
    let start = -1 - obs.reaction + hitstop - i32::from(foe.seen.action_frame());
    let free_at = match foe.seen.action() {
        action if action.is_free() => {
            -obs.reaction - obs.habits[foe.seat.index()].frames_free.min(MAX_FRAMES_FREE)
        }
        Action::Attack(id) if foe.data[id].is_harmless() => start + profile(id, foe, obs).duration,
        _ => i32::from(foe.seen.frames_until_free(foe.data)) - obs.reaction,
    };
    let action = match foe.seen.action() {
        Action::Attack(id) => FoeAction::Attack { profile: profile(id, foe, obs), start },
        Action::Dodge | Action::AirDodge => FoeAction::Dodge { start },
        Action::GuardStun => FoeAction::Guard { start },
        // A free foe comes here too. Its `free_at` is in the past, so this has no effect.
        _ => FoeAction::Stunned { until: free_at },
    };
    (action, free_at)
}

/// The profile of one of the foe's moves: charged, if the foe charged the last time that it could.
fn profile<'a>(move_id: MoveId, foe: &Foe, obs: &Observation<'a>) -> &'a MoveProfile {
    let moveset = &obs.movesets[foe.seat.index()];
    match moveset.charged(move_id) {
        Some(command) if obs.habits[foe.seat.index()].charges => &command.profile,
        _ => &moveset.profiles[move_id.index()],
    }
}

/// The frames until the foe's jump reaches the point at which `sample` was taken, if it has yet to.
fn frames_until_in_jump(sample: &Sample, habits: &Habits) -> Option<i32> {
    let frames = sample.frames_airborne? - habits.frames_airborne?;
    (frames >= 0).then_some(frames)
}

/// When a foe that can act from `ready_at` would repeat `sample`.
fn start_time(sample: &Sample, ready_at: i32, foe: &Foe, obs: &Observation, rng: &mut Rng) -> i32 {
    let earliest = ready_at.max(-obs.reaction);
    let was_prompt = sample.frames_free <= PROMPT_FRAMES || sample.out_of_guard;
    if let Some(frames) = frames_until_in_jump(sample, &obs.habits[foe.seat.index()]) {
        frames - obs.reaction
    } else if was_prompt && ready_at + sample.frames_free >= earliest {
        ready_at + sample.frames_free
    } else if foe.is_rushing() {
        // The foe is waiting to be as near as it was in the sample.
        let arrival = (foe.distance - sample.distance) / foe.closing_speed / seconds(1);
        arrival as i32 + rng.i32(-RUSH_JITTER..=RUSH_JITTER)
    } else {
        rng.i32(earliest.max(UNTIMED_EARLIEST)..=earliest.max(0) + UNTIMED_LATEST)
    }
}
