//! Lays two profiles side by side, along the line between their fighters, to see which would reach
//! the other first. What comes of that is asked of the sandbox.

use crate::foe::{Foe, MIN_DISTANCE};
use crate::moveset::{Profile, STAND};
use crate::sandbox::Meeting;
use crate::{Observation, ballistic_height, seconds};

/// A free fall onto a floor. Heights are measured from the bot's feet.
#[derive(Clone, Copy)]
pub(crate) struct Fall {
    /// The time at which the fighter has this `height` and `upward_speed`.
    pub time: i32,
    pub height: f32,
    pub upward_speed: f32,
    pub floor: f32,
    pub gravity: f32,
}

impl Fall {
    pub fn height_at(&self, time: i32) -> f32 {
        (self.height + ballistic_height(self.upward_speed, self.gravity, time - self.time))
            .max(self.floor)
    }

    /// A jump from the floor that starts at `time`.
    pub fn jump(self, time: i32, upward_speed: f32) -> Self {
        Self { time: time - 1, height: self.floor, upward_speed, ..self }
    }
}

/// Something that the bot or its foe may do.
#[derive(Clone, Copy)]
pub(crate) struct Act<'a> {
    pub profile: &'a Profile,
    pub start: i32,
    /// The frame of the profile at `start`, for a guard that is already up.
    pub age: i32,
    /// When the fighter can act again, if this commits it.
    pub free_at: Option<i32>,
    pub fall: Fall,
    /// The fighter's speed toward the other, and the times between which it keeps that.
    pub speed: f32,
    pub runs: (i32, i32),
    /// The share of the profile's travel that is toward the other fighter.
    pub travel_share: f32,
    /// The part of that travel which the fighter had made when it was seen.
    pub travelled: f32,
}

/// The first hit of an attack that would touch its target.
#[derive(Clone, Copy)]
pub(crate) struct ExpectedHit {
    pub time: i32,
    pub meeting: Meeting,
}

impl<'a> Act<'a> {
    /// An act from a standstill that commits the fighter to nothing.
    pub fn new(profile: &'a Profile, start: i32, fall: Fall) -> Self {
        let (age, free_at, speed, travelled) = Default::default();
        let (runs, travel_share) = ((0, i32::MAX), 1.0);
        Self { profile, start, age, free_at, fall, speed, runs, travel_share, travelled }
    }

    /// How far the fighter has come toward the other by `time`.
    fn advance(&self, time: i32) -> f32 {
        let travel = self.profile.offset(time - self.start).0 * self.travel_share - self.travelled;
        self.speed * seconds(time.min(self.runs.1).max(self.runs.0)) + travel
    }

    pub fn height(&self, time: i32) -> f32 {
        let frame = time - self.start;
        if !self.profile.sets_height || frame < 0 {
            self.fall.height_at(time)
        } else if self.profile.before(frame + 1).is_grounded() {
            self.fall.floor
        } else {
            (self.fall.height_at(self.start) + self.profile.offset(frame).1).max(self.fall.floor)
        }
    }

    /// What comes of `attack` reaching this fighter at `time`.
    pub fn meet(&self, attack: &Profile, time: i32, obs: &Observation) -> Option<Meeting> {
        let has_begun = time >= self.start || self.age > 0 && self.profile.seat == obs.seat;
        let is_acting = has_begun && self.free_at.is_none_or(|end| time < end);
        let stand = &obs.movesets[self.profile.seat.index()].profiles[STAND];
        let profile = if is_acting { self.profile } else { stand };
        let is_airborne = self.height(time) > self.fall.floor;
        obs.sandbox.borrow_mut().meet([attack, profile], time - self.start + self.age, is_airborne)
    }

    /// How far ahead `other` is at `time`. Only a move with no hits gets past a fighter.
    pub fn distance(&self, other: &Act, time: i32, foe: &Foe) -> f32 {
        let distance = foe.distance - self.advance(time) - other.advance(time);
        let passes = |act: &Act| !act.profile.moves.is_empty() && act.profile.hits.is_empty();
        if distance < -MIN_DISTANCE && (passes(self) || passes(other)) {
            distance
        } else {
            distance.max(MIN_DISTANCE)
        }
    }

    /// The first hit of this that would touch `target`.
    pub fn first_hit(&self, target: &Act, foe: &Foe, obs: &Observation) -> Option<ExpectedHit> {
        let launch = self.start + self.profile.hits.first().filter(|_| foe.in_sight)?.frame;
        let is_mine = self.profile.seat == obs.seat;
        let margin = if is_mine { obs.skill.margin } else { -obs.skill.margin };
        let last = self.start + self.profile.hits.last()?.frame;
        let is_far = |time| self.distance(target, time, foe) > self.profile.range + 0.5;
        if is_far(launch) && is_far(last) {
            return None;
        }
        // An attack that the bot has seen, and that has not hit it so far, has missed so far.
        let earliest = if self.start < -obs.reaction { 0 } else { i32::MIN };
        self.profile.hits.iter().find_map(|&reach| {
            let time = self.start + reach.frame;
            let distance = self.distance(target, time, foe);
            if distance + margin > reach.far || distance < reach.near || time < earliest {
                return None;
            }
            let height =
                target.height(time) - self.height(if reach.is_ranged { launch } else { time });
            let is_obstructed = is_mine && reach.is_ranged && !foe.in_line_of_fire;
            if is_obstructed || !(reach.bottom..=reach.top).contains(&height) {
                return None;
            }
            Some(ExpectedHit { time, meeting: target.meet(self.profile, time, obs)? })
        })
    }
}
