//! Predicts what the foe is about to do: from the action that it was seen in, and then from samples
//! of its habits.

use coyote_core::Action;
use fastrand::Rng;

use crate::foe::{Foe, MIN_DISTANCE};
use crate::forecast::{Act, Fall};
use crate::habits::{Choice, Habits, Sample};
use crate::moveset::{DODGE, GUARD, HURT, STAND};
use crate::{Observation, chance, float, seconds};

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

/// One possible future of the foe, as acts with their end times: the rest of its current action,
/// then a guard, and then an act with no end.
pub(crate) struct Prediction<'a>([Option<(Act<'a>, i32)>; 3]);

impl<'a> Prediction<'a> {
    pub fn parts(&self) -> impl Iterator<Item = &(Act<'a>, i32)> {
        self.0.iter().flatten()
    }
}

/// Equally likely futures of `foe`. There is only one if the foe is committed to a long action.
pub(crate) fn predict<'a>(foe: &Foe, obs: &Observation<'a>, rng: &mut Rng) -> Vec<Prediction<'a>> {
    let habits = &obs.habits[foe.seat.index()];
    let (current, free_at) = current_action(foe, obs);
    if free_at > LONG_BUSY_FRAMES {
        return vec![Prediction([None, None, Some((current, i32::MAX))])];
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
    let samples = habits.draw(distance, is_airborne, obs.skill, rng);

    let moveset = &obs.movesets[foe.seat.index()];
    let guard_from = |start| foe.act(&moveset.profiles[GUARD], start);
    let stand = |start| foe.act(&moveset.profiles[STAND], start);
    let jump_at = |start| foe.fall.jump(start, float(foe.data.jump_speed));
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
            _ if keeps_guarding => guard_from(-obs.reaction),
            Choice::Attack(id) => {
                let found = moveset.find(id, sample.frames_airborne.is_some(), habits.charges);
                let attack = foe.act(found.map_or(&moveset.profiles[STAND], |(it, _)| it), start);
                // An attack from the air that starts on the ground needs a jump first.
                let jump = sample.frames_airborne.filter(|_| !foe.is_airborne_at(start));
                Act { fall: jump.map_or(foe.fall, |frames| jump_at(start - frames)), ..attack }
            }
            Choice::Guard => guard_from(start.min(ready_at.max(0))),
            Choice::Dodge => foe.act(&moveset.profiles[DODGE], start),
            Choice::Jump => Act { fall: jump_at(start), ..stand(start) },
            Choice::Idle => stand(start),
        };
        let guard = (guard_from(earliest), start - GUARD_DROP_FRAMES);
        Prediction([unfinished, sample.out_of_guard.then_some(guard), Some((main, i32::MAX))])
    };
    samples.into_iter().map(repeat).collect()
}

/// The action that the foe was seen in, and the time from which the foe is free.
fn current_action<'a>(foe: &Foe, obs: &Observation<'a>) -> (Act<'a>, i32) {
    let (moveset, habits) = (&obs.movesets[foe.seat.index()], &obs.habits[foe.seat.index()]);
    let frame = i32::from(foe.seen.action_frame());
    let start = -1 - obs.reaction + i32::from(foe.seen.hitstop().frames_left()) - frame;
    let mut free_at = i32::from(foe.seen.frames_until_free(foe.data)) - obs.reaction;
    let stance = |index: usize| foe.act(&moveset.profiles[index], start);
    let find = |id| moveset.find(id, !foe.seen.is_grounded(), habits.charges);
    let act = match foe.seen.action() {
        Action::Attack(id) if let Some((profile, from)) = find(id) => {
            if profile.moves.len() > 1 {
                free_at = start - from + profile.duration;
            }
            let (travelled, risen) = profile.offset(from + frame);
            let mut act = Act { travelled, ..foe.act(profile, start - from) };
            if profile.sets_height {
                let height = foe.fall.height - risen;
                act.fall = Fall { height, upward_speed: 0.0, time: act.start, ..foe.fall };
            }
            act
        }
        Action::Dodge | Action::AirDodge => stance(DODGE),
        Action::GuardStun => stance(GUARD),
        Action::Hurt => stance(HURT),
        action if action.is_free() => {
            free_at = -obs.reaction - habits.frames_free.min(MAX_FRAMES_FREE);
            stance(STAND)
        }
        _ => stance(STAND),
    };
    (Act { free_at: Some(free_at), ..act }, free_at)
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
