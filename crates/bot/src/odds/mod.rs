//! What a choice would come to against one guess at the foe, in health won or lost.
//!
//! It plays the two out along the line between them, by their frame data alone. Nothing is
//! simulated.

mod forecast;

use coyote_core::Action;
use coyote_mechanics::Fx;

use crate::foe::{Foe, Guess, Outlook};
use crate::hazards::Hazard;
use crate::reach::{Blow, Kind};
use crate::repertoire::{Cover, Profile};
use crate::{Scene, number, seconds};
use forecast::Threat;

/// How long a step lasts before the bot thinks again.
pub(crate) const STEP: i32 = 5;
/// How long it keeps up a guard.
pub(crate) const GUARD: i32 = 12;
/// About how long a person takes to answer what they see.
const REACTION: i32 = 17;
/// The least margin by which it counts on a blow reaching.
const SLACK: f32 = 0.12;

#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    Attack(&'a Profile),
    Guard,
    /// Each of these goes toward the foe by this share of its speed.
    Run(f32),
    Jump(f32),
    Dodge(f32),
}

/// The two fighters as the bot comes to choose.
pub(crate) struct Odds<'a> {
    scene: &'a Scene<'a>,
    foe: &'a Foe<'a>,
    /// The first frame on which it can act.
    now: i32,
    gravity: f32,
    /// The startup, range and worth of its quickest answer to an opening.
    jab: (i32, f32, f32),
    /// The worth of the foe's.
    foes_jab: f32,
}

fn quickest(scene: &Scene, seat: usize) -> (i32, f32, f32) {
    let strikes = scene.repertoires[seat].on_ground().map(|opener| &opener.profile);
    let strikes = strikes.filter_map(|profile| {
        Some((profile.blows.first().filter(|blow| blow.kind != Kind::Grab)?, profile))
    });
    let quickest = strikes.min_by_key(|(blow, _)| blow.frame);
    quickest.map_or((i32::MAX / 2, 0.0, 0.0), |(blow, profile)| {
        (blow.frame + 2, profile.range(), profile.worth)
    })
}

impl<'a> Odds<'a> {
    pub fn new(scene: &'a Scene<'a>, foe: &'a Foe<'a>) -> Self {
        let (now, gravity) = (
            scene.me.frames_until_free(scene.data).into(),
            scene.setup.rules().tuning.movement.gravity,
        );
        let (jab, foes_jab) =
            (quickest(scene, scene.seat.index()), quickest(scene, foe.seat.index()).2);
        Self { scene, foe, now, gravity: number(gravity), jab, foes_jab }
    }

    /// What a choice comes to against the first part of `outlook` that it meets.
    pub fn facing(&self, choice: Choice, outlook: &Outlook) -> Option<f32> {
        let meets = |(guess, until): &(Guess, i32)| match choice {
            _ if self.threat(choice, *guess).is_some() => true,
            Choice::Attack(profile) => {
                self.contact(profile, *guess).is_some_and(|(time, _)| time <= *until)
            }
            _ => !matches!(guess, Guess::Guard { .. }) && *until > self.now + GUARD / 2,
        };
        self.against(
            choice,
            outlook
                .first
                .into_iter()
                .flatten()
                .find(meets)
                .map_or(outlook.then, |(guess, _)| guess),
        )
    }

    /// Nothing if the guess cannot be right, since the bot would have been hit by now.
    fn against(&self, choice: Choice, guess: Guess) -> Option<f32> {
        let threat = self.threat(choice, guess);
        if threat.is_some_and(|(time, ..)| time < -1) {
            return None;
        }
        Some(match choice {
            Choice::Attack(profile) => self.attack(profile, guess, threat),
            Choice::Guard => self.guard(guess, threat),
            Choice::Run(_) => self.run(choice, guess, threat),
            Choice::Jump(_) => self.jump(choice, guess, threat),
            Choice::Dodge(_) => self.dodge(choice, guess, threat),
        })
    }

    /// What `hazard` costs a choice.
    pub fn hazard(&self, choice: Choice, hazard: &Hazard) -> f32 {
        let time = hazard.time - self.now;
        let is_safe = match choice {
            Choice::Attack(profile) => time > profile.length || profile.cover_on(time).is_some(),
            Choice::Guard => time > GUARD || hazard.kind == Kind::Plain,
            Choice::Run(_) => time > STEP + 2,
            Choice::Jump(_) => {
                self.height(choice, hazard.time)
                    > if hazard.kind == Kind::Low { 0.0 } else { hazard.clearance }
            }
            Choice::Dodge(_) => (0..=self.protection()).contains(&time),
        };
        if is_safe { 0.0 } else { hazard.damage }
    }

    /// What it stands to win by running at the foe from `time` on, before that can act again.
    fn opening(&self, choice: Choice, guess: Guess, time: i32) -> f32 {
        let (startup, range, worth) = self.jab;
        let travel = if let Guess::Attack { profile, .. } = guess { profile.travel } else { 0.0 };
        let gap = (self.distance(choice, guess, time) - travel - range + SLACK).max(0.0);
        let arrival = time as f32
            + gap / number(self.scene.data.run_speed).max(0.1) / seconds(1)
            + startup as f32;
        if self.foes_end(guess).is_some_and(|end| arrival < end as f32) { worth } else { 0.0 }
    }

    fn attack(&self, profile: &Profile, guess: Guess, threat: Option<Threat>) -> f32 {
        let repeats = self.scene.me.repeats_of(Action::Attack(profile.move_id));
        let loss =
            self.scene.setup.rules().tuning.repeats.map_or(0.0, |rule| number(rule.move_loss));
        let (worth, end) =
            (profile.worth * (1.0 - loss * f32::from(repeats)), self.now + profile.length);
        let contact = self.contact(profile, guess);
        let gain = contact.map_or(-self.exposure(profile, guess), |(time, blow)| {
            self.landing(profile, worth, guess, time, blow)
        });
        let Some((time, blow, cost)) = threat.filter(|(time, ..)| *time < end) else { return gain };
        let is_first = contact.is_some_and(|(own, _)| own < time);
        let trades = contact.is_some_and(|(own, _)| own == time);
        match (profile.cover_on(time - self.now), blow.kind) {
            // A hit that does not stop the foe leaves its own to come.
            _ if is_first && gain >= worth * 0.99 && self.foes_cover(guess, contact).is_none() => {
                gain
            }
            (Some(Cover::Invulnerable), _) => gain.max(0.0),
            (_, Kind::Grab) if profile.beats_grabs_on(time - self.now) => gain,
            (_, Kind::Grab) if contact.is_some_and(|(_, own)| own.kind == Kind::Grab) => 0.0,
            (Some(Cover::Shield), Kind::Plain) => 0.0,
            (Some(Cover::Counter(answer)), Kind::Plain) => {
                answer * if blow.is_thrown { 0.1 } else { 1.0 }
            }
            (Some(Cover::Armour(most)), Kind::Plain | Kind::Low) if blow.damage <= most => {
                gain - f32::from(blow.damage)
            }
            _ if is_first || trades => gain.max(0.0) - cost,
            _ => -cost,
        }
    }

    fn foes_cover(&self, guess: Guess, contact: Option<(i32, Blow)>) -> Option<Cover> {
        let (Guess::Attack { profile, start }, Some((time, blow))) = (guess, contact) else {
            return None;
        };
        profile.cover_on(time - start).filter(|cover| match (cover, blow.kind) {
            (Cover::Invulnerable, _) => true,
            (_, Kind::Grab) => false,
            (Cover::Armour(most), _) => blow.damage <= *most,
            (_, kind) => kind == Kind::Plain,
        })
    }

    /// What it stands to lose by ending a move beside a foe who is unhurt.
    fn exposure(&self, profile: &Profile, guess: Guess) -> f32 {
        let gap = (self.foe.distance - profile.travel - 2.0).max(0.0);
        let arrival = self.foes_end(guess).unwrap_or(0).max(REACTION) as f32 + 6.0 + gap * 10.0;
        0.3 + if arrival < profile.length as f32 { self.foes_jab * 0.6 } else { 0.0 }
    }

    /// What comes of a `blow` that touches the foe at `time`.
    fn landing(&self, profile: &Profile, worth: f32, guess: Guess, time: i32, blow: Blow) -> f32 {
        let stopped = if blow.is_thrown { 0.0 } else { -self.exposure(profile, Guess::Nothing) };
        let is_bound = self.foes_end(guess).is_some_and(|end| time <= end);
        match (guess, self.foes_cover(guess, Some((time, blow)))) {
            (_, Some(Cover::Counter(answer))) => -answer * f32::from(!blow.is_thrown),
            (_, Some(Cover::Armour(_))) => f32::from(blow.damage),
            (_, Some(_)) => stopped,
            (Guess::Attack { profile: theirs, start }, _)
                if blow.kind == Kind::Grab && theirs.beats_grabs_on(time - start) =>
            {
                stopped
            }
            (Guess::Attack { start, .. }, _) if is_bound && start < self.now + REACTION => worth,
            (Guess::Stunned { .. }, _) if is_bound => {
                if blow.kind == Kind::Grab {
                    stopped
                } else {
                    worth
                }
            }
            (Guess::Guard { start }, _) if start <= time && blow.kind == Kind::Plain => {
                stopped + worth * 0.1
            }
            (Guess::Dodge { start }, _)
                if (0..=i32::from(self.foe.data.dodge.invulnerable.1))
                    .contains(&(time - start)) =>
            {
                stopped
            }
            (Guess::Dodge { start }, _) if start <= time && start >= -self.scene.lag => {
                worth * 0.2 + stopped
            }
            (Guess::Dodge { .. }, _) if is_bound => worth,
            _ => {
                let slip = self.foe.crossing * seconds(blow.frame);
                let is_seen = time - self.now > REACTION || self.foes_end(guess).is_some();
                let odds = match () {
                    () if slip > if blow.is_narrow { 0.6 } else { 1.2 } => 0.2,
                    () if is_seen => 0.45,
                    () => 0.9,
                };
                worth * odds + stopped * (1.0 - odds)
            }
        }
    }

    fn guard(&self, guess: Guess, threat: Option<Threat>) -> f32 {
        let rules = &self.scene.setup.rules().tuning.guard;
        let Some((time, blow, cost)) = threat else { return -0.3 };
        let has_time = self.is_seen_in_time(guess, time, 2) && time > self.now + GUARD / 2 + 1;
        if has_time && (blow.kind != Kind::Plain || time > self.now + GUARD + 4) {
            return self.on_sight(blow, cost) - 0.3;
        } else if time > self.now + GUARD + 4 {
            return -0.3;
        } else if blow.kind != Kind::Plain || time < self.now {
            return -cost;
        }
        let left = number(self.scene.me.guard()) - f32::from(blow.damage);
        let parries = time - self.now < i32::from(rules.parry_frames)
            && self.scene.me.action() != Action::Guard;
        match () {
            () if parries && !blow.is_thrown => self.jab.2 * 0.9,
            () if parries => 1.0,
            () if left <= 0.0 => -cost * 1.5,
            () => {
                self.opening(Choice::Guard, guess, time + i32::from(rules.stun) + 1) * 0.8
                    - f32::from(blow.damage) * 0.1
            }
        }
    }

    /// What comes of a `blow` that it will see in time to answer.
    fn on_sight(&self, blow: Blow, cost: f32) -> f32 {
        match blow.kind {
            Kind::Low if self.scene.data.jump_speed == Fx::ZERO => -cost * 0.5,
            _ if blow.is_thrown => 0.0,
            _ => self.jab.2 * 0.5,
        }
    }

    /// Whether the bot will know of an attack `margin` frames before it lands at `time`.
    fn is_seen_in_time(&self, guess: Guess, time: i32, margin: i32) -> bool {
        matches!(guess, Guess::Attack { start, .. } if start + self.scene.lag + margin <= time)
    }

    fn run(&self, choice: Choice, guess: Guess, threat: Option<Threat>) -> f32 {
        match threat {
            Some((time, blow, cost))
                if time > self.now + STEP + 2 && self.is_seen_in_time(guess, time, 2) =>
            {
                self.on_sight(blow, cost)
            }
            Some((time, _, cost)) => -cost * if time > self.now + STEP + 4 { 0.3 } else { 1.0 },
            None => {
                // It can start only once it has seen the attack, and that has gone by.
                let wait = match guess {
                    Guess::Attack { profile, start } => {
                        start
                            + profile
                                .blows
                                .first()
                                .map_or(0, |blow| blow.frame)
                                .max(self.scene.lag + 1)
                    }
                    _ => 0,
                };
                self.opening(choice, guess, wait.max(self.now + STEP)) * 0.75
            }
        }
    }

    fn jump(&self, choice: Choice, guess: Guess, threat: Option<Threat>) -> f32 {
        if let Some((_, _, cost)) = threat {
            return -cost;
        } else if self.threat(Choice::Guard, guess).is_none() {
            // There was nothing to jump over.
            return -1.0;
        }
        let air = self
            .scene
            .own()
            .openers
            .iter()
            .filter(|opener| opener.in_air && opener.is_at_hand(self.scene));
        // It could strike on the way up, at the top, or on the way down.
        let strikes =
            air.flat_map(|opener| [2, 10, 18, 26].map(|delay| (&opener.profile, self.now + delay)));
        let strikes = strikes.filter(|(profile, start)| {
            profile.blows.iter().take(8).any(|blow| {
                let time = start + blow.frame;
                let height = self.foes_height(guess, time).0
                    - self.height(choice, if profile.dives { *start } else { time });
                self.foes_end(guess).is_some_and(|end| time < end)
                    && blow.touches(self.distance(choice, guess, time), height)
            })
        });
        strikes.map(|(profile, _)| profile.worth * 0.8).fold(0.0, f32::max)
    }

    fn dodge(&self, choice: Choice, guess: Guess, threat: Option<Threat>) -> f32 {
        let lag = self.scene.setup.rules().tuning.repeats.map_or(0, |rule| rule.dodge_lag);
        let end = self.now
            + i32::from(self.scene.data.dodge.frames)
            + i32::from(lag * self.scene.me.repeats_of(Action::Dodge));
        match threat {
            Some((time, _, cost)) if time <= end => -cost,
            _ => self.opening(choice, guess, end) * 0.7 - 1.5,
        }
    }
}
