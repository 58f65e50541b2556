//! Where the two fighters would be at each moment, and so whose blow would touch whom, and when.

use coyote_core::Action;

use super::{Choice, Odds, SLACK, STEP};
use crate::foe::{Guess, TOUCHING};
use crate::reach::{Blow, Kind};
use crate::repertoire::Profile;
use crate::{number, seconds};

/// When a foe's attack first touches the bot, with which blow, and what that costs.
pub(super) type Threat = (i32, Blow, f32);

impl Odds<'_> {
    /// How far apart the two are at `time`, leaving out the motion of their moves.
    pub(super) fn distance(&self, choice: Choice, guess: Guess, time: i32) -> f32 {
        let (data, since) = (self.scene.data, (time - self.now).max(0));
        let own = match choice {
            Choice::Run(share) => share * number(data.run_speed) * seconds(since.min(STEP + 4)),
            Choice::Jump(share) => share * number(data.run_speed) * seconds(since),
            Choice::Dodge(share) => {
                share * number(data.dodge.speed) * seconds(since.min(self.protection()))
            }
            _ if !self.scene.me.is_grounded() => {
                number(self.scene.me.velocity().dot(self.foe.toward)) * seconds(time)
            }
            Choice::Attack(_) | Choice::Guard => 0.0,
        };
        let runs_until = match guess {
            Guess::Attack { start, .. } | Guess::Guard { start } => (start + 2).min(time),
            _ => time,
        };
        (self.foe.distance - own - self.foe.closing * seconds(runs_until.clamp(-8, 20)))
            .max(TOUCHING)
    }

    /// How far above their present place the bot's feet are at `time`.
    pub(super) fn height(&self, choice: Choice, time: i32) -> f32 {
        let arc = |climb: f32, frames: i32| {
            (climb - self.gravity * seconds(frames) / 2.0) * seconds(frames)
        };
        match choice {
            Choice::Jump(_) => {
                arc(number(self.scene.data.jump_speed), (time - self.now + 1).max(0)).max(0.0)
            }
            _ if self.scene.me.is_grounded() => 0.0,
            _ => {
                arc(number(self.scene.me.velocity().y), time.max(0)).max(self.foe.floor().min(0.0))
            }
        }
    }

    fn is_in_air(&self, choice: Choice, time: i32) -> bool {
        match choice {
            Choice::Attack(profile) if profile.is_aloft_on(time - self.now) => true,
            _ if self.scene.me.is_grounded() => self.height(choice, time) > 0.0,
            _ => self.height(choice, time) > self.foe.floor().min(0.0),
        }
    }

    /// The height of the foe's feet at `time`, and whether it is in the air.
    pub(super) fn foes_height(&self, guess: Guess, time: i32) -> (f32, bool) {
        let (height, is_aloft) = self.foe.height_at(time);
        match guess {
            Guess::Jump { start } if time >= start && !is_aloft => {
                let flown = seconds(time - start + 1);
                (
                    height
                        + ((number(self.foe.data.jump_speed) - self.gravity * flown / 2.0) * flown)
                            .max(0.0),
                    true,
                )
            }
            Guess::Attack { profile, start } => {
                (height, is_aloft || profile.is_aloft_on(time - start))
            }
            _ => (height, is_aloft),
        }
    }

    pub(super) fn threat(&self, choice: Choice, guess: Guess) -> Option<Threat> {
        let Guess::Attack { profile, start } = guess else { return None };
        let lunge = if let Choice::Attack(own) = choice { own.travel * 0.5 } else { 0.0 };
        let is_known = start < -self.scene.lag;
        let touches = |blow: &&Blow| {
            let time = start + blow.frame;
            let height = self.height(choice, time) - self.foe.height_at(time).0;
            let distance =
                self.distance(choice, guess, time) - if time > self.now + 6 { lunge } else { 0.0 };
            let is_under = blow.kind == Kind::Low && self.is_in_air(choice, time);
            // What is known to be over, or to be spent on a dodge, is no threat.
            let is_void = is_known && time < 0
                || matches!(choice, Choice::Dodge(_))
                    && (0..=self.protection()).contains(&(time - self.now));
            !is_under && !is_void && blow.touches((distance - SLACK).max(TOUCHING), height)
        };
        let blow = profile.blows.iter().find(touches).filter(|_| self.foe.in_sight)?;
        Some((start + blow.frame, *blow, profile.worth))
    }

    /// The last frame of a dodge that would protect it.
    pub(super) fn protection(&self) -> i32 {
        let loss = self.scene.setup.rules().tuning.repeats.map_or(0, |rule| rule.dodge_loss);
        i32::from(self.scene.data.dodge.invulnerable.1)
            - i32::from(loss * self.scene.me.repeats_of(Action::Dodge))
    }

    /// When the foe can act again.
    pub(super) fn foes_end(&self, guess: Guess) -> Option<i32> {
        match guess {
            Guess::Attack { profile, start } => Some(start + profile.length),
            Guess::Dodge { start } => Some(start + i32::from(self.foe.data.dodge.frames)),
            Guess::Stunned { until } => Some(until),
            _ => None,
        }
    }

    /// The first blow of the bot's `profile` that would touch the foe, and when.
    pub fn contact(&self, profile: &Profile, guess: Guess) -> Option<(i32, Blow)> {
        let choice = Choice::Attack(profile);
        let travel = |time: i32| match guess {
            Guess::Attack { profile, start }
                if profile.blows.first().is_some_and(|blow| start + blow.frame < time) =>
            {
                profile.travel * f32::from(start >= -self.scene.lag - 4)
            }
            _ => 0.0,
        };
        let touches = |blow: &&Blow| {
            let time = self.now + blow.frame;
            let (height, is_aloft) = self.foes_height(guess, time);
            // A move that has a motion of its own up or down does not also fall.
            let own =
                if profile.rise > 0.0 || profile.dives { 0.0 } else { self.height(choice, time) };
            let distance = (self.distance(choice, guess, time) - travel(time)).max(TOUCHING);
            let is_stopped =
                is_aloft && blow.kind == Kind::Low || blow.is_thrown && !self.foe.is_in_line;
            !is_stopped && blow.touches(distance + SLACK, height - own)
        };
        profile
            .blows
            .iter()
            .find(touches)
            .filter(|_| self.foe.in_sight)
            .map(|blow| (self.now + blow.frame, *blow))
    }
}
