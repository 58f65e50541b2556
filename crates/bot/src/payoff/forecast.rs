//! Where the two fighters would be at each time, and so whose attack would hit first.

use coyote_core::Action;

use super::{Evaluator, MyAction, RANGE_MARGIN, RUN_FRAMES, STOP_FRAMES};
use crate::foe::MIN_DISTANCE;
use crate::hit_ranges::{HitKind, HitRange};
use crate::moveset::MoveProfile;
use crate::prediction::FoeAction;
use crate::{ballistic_height, float, seconds};

/// A foe keeps running for this many frames into its attack or guard.
const FOE_STOP_FRAMES: i32 = 2;
/// The times between which the foe's run is extrapolated.
const FOE_RUN_EARLIEST: i32 = -8;
const FOE_RUN_LATEST: i32 = 20;
/// From this many frames into the bot's attack, this share of its travel counts as done.
const LUNGE_FRAMES: i32 = 6;
const LUNGE_SHARE: f32 = 0.5;
/// An attack that was already this many frames old when seen has its travel in the seen position.
const TRAVEL_SEEN_FRAMES: i32 = 4;

/// The first hit of an attack that would reach its target.
#[derive(Clone, Copy)]
pub(crate) struct ExpectedHit {
    pub time: i32,
    pub range: HitRange,
    /// The value of the whole attack.
    pub value: f32,
}

impl Evaluator<'_> {
    /// How far apart the two fighters are at `time`, leaving out the travel of their attacks.
    pub(super) fn distance(&self, mine: MyAction, theirs: FoeAction, time: i32) -> f32 {
        let data = self.obs.my_data;
        let elapsed = (time - self.free_at).max(0);
        let my_advance = match mine {
            MyAction::Run(share) => {
                share * float(data.run_speed) * seconds(elapsed.min(RUN_FRAMES + STOP_FRAMES))
            }
            MyAction::Jump(share) => share * float(data.run_speed) * seconds(elapsed),
            MyAction::Dodge(share) => {
                share * float(data.dodge.speed) * seconds(elapsed.min(self.last_dodge_iframe()))
            }
            _ if !self.obs.me.is_grounded() => {
                float(self.obs.me.velocity().dot(self.foe.direction)) * seconds(time)
            }
            MyAction::Attack(_) | MyAction::Guard => 0.0,
        };
        let foe_runs_until = match theirs {
            FoeAction::Attack { start, .. } | FoeAction::Guard { start } => {
                (start + FOE_STOP_FRAMES).min(time)
            }
            _ => time,
        };
        let foe_run = seconds(foe_runs_until.clamp(FOE_RUN_EARLIEST, FOE_RUN_LATEST));
        (self.foe.distance - my_advance - self.foe.closing_speed * foe_run).max(MIN_DISTANCE)
    }

    /// How far above their present position the bot's feet are at `time`.
    pub(super) fn my_height(&self, mine: MyAction, time: i32) -> f32 {
        let arc = |speed, frames: i32| ballistic_height(float(speed), self.gravity, frames.max(0));
        match mine {
            MyAction::Jump(_) => arc(self.obs.my_data.jump_speed, time - self.free_at + 1).max(0.0),
            _ if self.obs.me.is_grounded() => 0.0,
            _ => arc(self.obs.me.velocity().y, time).max(self.foe.floor_height.min(0.0)),
        }
    }

    fn am_i_airborne(&self, mine: MyAction, time: i32) -> bool {
        match mine {
            MyAction::Attack(profile) if profile.is_airborne_on(time - self.free_at) => true,
            _ if self.obs.me.is_grounded() => self.my_height(mine, time) > 0.0,
            _ => self.my_height(mine, time) > self.foe.floor_height.min(0.0),
        }
    }

    /// The height of the foe's feet at `time`.
    pub(super) fn foe_height(&self, theirs: FoeAction, time: i32) -> f32 {
        match theirs {
            FoeAction::Jump { start } if time >= start && !self.foe.is_airborne_at(time) => {
                let jump_speed = float(self.foe.data.jump_speed);
                let gained = ballistic_height(jump_speed, self.gravity, time - start + 1);
                self.foe.height_at(time) + gained.max(0.0)
            }
            _ => self.foe.height_at(time),
        }
    }

    fn is_foe_airborne(&self, theirs: FoeAction, time: i32) -> bool {
        match theirs {
            FoeAction::Jump { start } if time >= start => true,
            FoeAction::Attack { profile, start } if profile.is_airborne_on(time - start) => true,
            _ => self.foe.is_airborne_at(time),
        }
    }

    /// The last invulnerable frame of the bot's next dodge, which repeated dodges shorten.
    fn last_dodge_iframe(&self) -> i32 {
        let loss = self.obs.tuning().repeats.map_or(0, |rule| rule.dodge_loss);
        i32::from(self.obs.my_data.dodge.invulnerable.1)
            - i32::from(loss * self.obs.me.repeats_of(Action::Dodge))
    }

    /// Whether a dodge that starts as soon as the bot is free is invulnerable at `time`.
    pub(super) fn dodge_avoids(&self, time: i32) -> bool {
        (0..=self.last_dodge_iframe()).contains(&(time - self.free_at))
    }

    /// When the foe can act again, if `theirs` commits it.
    pub(super) fn foe_free_at(&self, theirs: FoeAction) -> Option<i32> {
        match theirs {
            FoeAction::Attack { profile, start } => Some(start + profile.duration),
            FoeAction::Dodge { start } => Some(start + i32::from(self.foe.data.dodge.frames)),
            FoeAction::Stunned { until } => Some(until),
            _ => None,
        }
    }

    /// The first hit of the foe's action that would reach the bot.
    pub(super) fn foe_hit(&self, mine: MyAction, theirs: FoeAction) -> Option<ExpectedHit> {
        let FoeAction::Attack { profile, start } = theirs else { return None };
        let was_seen = start < -self.obs.reaction;
        self.first_hit(profile, start, |range, time| {
            let height = self.my_height(mine, time) - self.foe.height_at(time);
            let mut distance = self.distance(mine, theirs, time);
            if let MyAction::Attack(my_profile) = mine
                && time > self.free_at + LUNGE_FRAMES
            {
                distance -= my_profile.travel * LUNGE_SHARE;
            }
            let is_jumped = range.kind == HitKind::Low && self.am_i_airborne(mine, time);
            let is_dodged = matches!(mine, MyAction::Dodge(_)) && self.dodge_avoids(time);
            let has_missed = was_seen && time < 0;
            !(is_jumped || is_dodged || has_missed)
                && range.contains((distance - RANGE_MARGIN).max(MIN_DISTANCE), height)
        })
    }

    /// The first hit of the bot's attack, `profile`, that would reach the foe.
    pub fn my_hit(&self, profile: &MoveProfile, theirs: FoeAction) -> Option<ExpectedHit> {
        let mine = MyAction::Attack(profile);
        let foe_travel = |time: i32| match theirs {
            FoeAction::Attack { profile, start }
                if start >= -self.obs.reaction - TRAVEL_SEEN_FRAMES
                    && profile.hits.first().is_some_and(|hit| start + hit.frame < time) =>
            {
                profile.travel
            }
            _ => 0.0,
        };
        // The hit ranges of a move that rises or dives already include its height.
        let sets_own_height = profile.rise > 0.0 || profile.dives;
        self.first_hit(profile, self.free_at, |range, time| {
            let my_height = if sets_own_height { 0.0 } else { self.my_height(mine, time) };
            let height = self.foe_height(theirs, time) - my_height;
            let distance = (self.distance(mine, theirs, time) - foe_travel(time)).max(MIN_DISTANCE);
            let is_jumped = range.kind == HitKind::Low && self.is_foe_airborne(theirs, time);
            let is_obstructed = range.is_ranged && !self.foe.in_line_of_fire;
            !is_jumped && !is_obstructed && range.contains(distance + RANGE_MARGIN, height)
        })
    }

    /// The first hit of an attack from `start` that `reaches` its target at the hit's time.
    fn first_hit(
        &self,
        profile: &MoveProfile,
        start: i32,
        reaches: impl Fn(&HitRange, i32) -> bool,
    ) -> Option<ExpectedHit> {
        if !self.foe.in_sight {
            return None;
        }
        let range = *profile.hits.iter().find(|range| reaches(range, start + range.frame))?;
        Some(ExpectedHit { time: start + range.frame, range, value: profile.value })
    }
}
