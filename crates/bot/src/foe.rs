//! The nearest foe as it probably is by now, and guesses at what it is about to do.

use coyote_core::data::{Fighter, MoveId};
use coyote_core::{Action, FighterState, Seat};
use coyote_mechanics::{Collision, Fx, Vec3};
use fastrand::Rng;

use crate::habits::{Deed, Episode};
use crate::repertoire::Profile;
use crate::{Scene, chance, ground, number, seconds};

const GUESSES: usize = 10;
/// It does not look past a foe that is bound for longer than this.
const FORESIGHT: i32 = 24;
/// Whoever acts within this many frames of being free was not waiting for anything.
const PROMPT: i32 = 10;
/// As near as two bodies come.
pub(crate) const TOUCHING: f32 = 0.8;

pub(crate) struct Foe<'a> {
    pub seat: Seat,
    pub seen: &'a FighterState,
    pub data: &'a Fighter,
    /// The ground under it, or its feet if there is none.
    pub footing: Vec3,
    pub is_over_ground: bool,
    /// The level unit direction to it.
    pub toward: Vec3,
    pub distance: f32,
    /// How fast it is coming, and how fast it is going across.
    pub closing: f32,
    pub crossing: f32,
    pub in_sight: bool,
    /// Whether a level shot would get as far as it.
    pub is_in_line: bool,
    /// The heights of its feet when it was seen and of the ground below, above the bot's feet.
    heights: (f32, f32),
    climb: f32,
    gravity: f32,
    lag: i32,
}

/// What a foe may be doing. Times count from the bot's next frame, so the past is below zero.
#[derive(Clone, Copy)]
pub(crate) enum Guess<'a> {
    Attack {
        profile: &'a Profile,
        start: i32,
    },
    Guard {
        start: i32,
    },
    Dodge {
        start: i32,
    },
    Jump {
        start: i32,
    },
    /// Unable to act until then.
    Stunned {
        until: i32,
    },
    Nothing,
}

/// One way that things may go: what the foe is bound to or guards until, and what it does then.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    /// Each with the time at which it is over.
    pub first: [Option<(Guess<'a>, i32)>; 2],
    pub then: Guess<'a>,
}

impl<'a> Outlook<'a> {
    pub fn guesses(&self) -> impl Iterator<Item = Guess<'a>> {
        self.first.into_iter().flatten().map(|(guess, _)| guess).chain([self.then])
    }
}

impl<'a> Foe<'a> {
    pub fn nearest(scene: &Scene<'a>) -> Option<Self> {
        let seat = scene.seen.nearest_foe(scene.setup, scene.seat)?;
        let (seen, data, feet) =
            (scene.seen.fighter(seat), scene.setup.fighter(seat), scene.me.position());
        // A platform has taken it on since.
        let carried = if seen.is_grounded() { seen.drift() } else { seen.drift().flat() };
        let place = seen.position() + carried * Fx::ratio(scene.lag, 60);
        let offset = (place - feet).flat();
        let (distance, velocity) = (offset.length(), seen.velocity().flat());
        // Whoever is not running soon stops. And however fast it was coming, it has not run through
        // the bot.
        let is_coming = offset.direction().is_some_and(|toward| toward.dot(velocity) < Fx::ZERO);
        let share = match seen.action() {
            Action::Free if !is_coming && scene.habits[seat.index()].free_for > 2 * scene.lag => {
                1.0
            }
            action if action == Action::Free || !seen.is_grounded() => 0.75,
            _ => 0.3,
        };
        let lead = velocity * Fx::from_num(seconds(scene.lag) * share);
        let room =
            if is_coming { (distance - Fx::from_num(TOUCHING)).max(Fx::ZERO) } else { Fx::MAX };
        let offset = offset + lead.at_most(room);
        let toward = offset.direction().unwrap_or(scene.me.facing());
        let below = if seen.is_grounded() { Some(place) } else { ground::below(scene, place) };
        let footing = below.unwrap_or(place);
        let below_chest = scene.data.body.chest_at(feet) - Vec3::up(Fx::ratio(1, 4));
        let is_running = seen.action() == Action::Free;
        Some(Self {
            seat,
            seen,
            data,
            footing,
            is_over_ground: below.is_some(),
            toward,
            distance: number(offset.length()),
            closing: -number(toward.dot(velocity)) * f32::from(is_running),
            crossing: number(toward.right().dot(velocity).abs()) * f32::from(is_running),
            in_sight: scene
                .colliders
                .ray(scene.data.body.chest_at(feet), data.body.chest_at(place))
                .is_none(),
            is_in_line: scene.colliders.ray(below_chest, below_chest + offset).is_none(),
            heights: (
                number(place.y - feet.y),
                below.map_or(-100.0, |below| number(below.y - feet.y)),
            ),
            climb: number(seen.velocity().y),
            gravity: number(scene.setup.rules().tuning.movement.gravity),
            lag: scene.lag,
        })
    }

    /// How far the ground under it is above the bot's feet.
    pub fn floor(&self) -> f32 {
        self.heights.1
    }

    /// How far its feet will be above the bot's present place at `time`, and whether it is in the
    /// air then.
    pub fn height_at(&self, time: i32) -> (f32, bool) {
        let flown = seconds(time + self.lag);
        let height = self.heights.0 + (self.climb - self.gravity * flown / 2.0) * flown;
        (height.max(self.heights.1), height > self.heights.1)
    }

    /// Several guesses, all equally likely. There is only one if it has been seen to commit itself.
    pub fn guesses(&self, scene: &Scene<'a>, rng: &mut Rng) -> Vec<Outlook<'a>> {
        let (habits, repertoire) =
            (&scene.habits[self.seat.index()], &scene.repertoires[self.seat.index()]);
        let profile = |move_id: MoveId| {
            let charged = repertoire.charged(move_id).filter(|_| habits.charges);
            charged.map_or(&repertoire.profiles[move_id.index()], |opener| &opener.profile)
        };
        let started = -1 - self.lag + i32::from(self.seen.hitstop().frames_left())
            - i32::from(self.seen.action_frame());
        let free_at = match self.seen.action() {
            action if action.is_free() => -self.lag - habits.free_for.min(600),
            Action::Attack(move_id) if self.data[move_id].is_harmless() => {
                started + profile(move_id).length
            }
            _ => i32::from(self.seen.frames_until_free(self.data)) - self.lag,
        };
        let committed = match self.seen.action() {
            Action::Attack(move_id) => Guess::Attack { profile: profile(move_id), start: started },
            Action::Dodge | Action::AirDodge => Guess::Dodge { start: started },
            Action::GuardStun => Guess::Guard { start: started },
            _ => Guess::Stunned { until: free_at },
        };
        if free_at > FORESIGHT {
            return vec![Outlook { first: [None; 2], then: committed }];
        }
        let bound = (free_at > 5).then_some((committed, free_at));
        let landing = || (-self.lag..40).find(|time| !self.height_at(*time + 1).1).unwrap_or(40);
        let lands_at = if self.seen.is_grounded() { free_at } else { landing() };
        let guess = |Episode { deed, delay, distance, aloft, out_of_guard, .. }: Episode| {
            // Unless this is still to come in its present jump, it has to land first.
            let in_this_jump =
                aloft.zip(habits.aloft).map(|(then, now)| then - now).filter(|wait| *wait >= 0);
            let free_at = if in_this_jump.is_some() { free_at } else { free_at.max(lands_at) };
            let earliest = free_at.max(-self.lag);
            let start = match free_at + delay {
                _ if let Some(wait) = in_this_jump => wait - self.lag,
                prompt if (delay <= PROMPT || out_of_guard) && prompt >= earliest => prompt,
                // It was waiting to be this near.
                _ if self.closing > 2.0 => {
                    ((self.distance - distance) / self.closing / seconds(1)) as i32
                        + rng.i32(-4..=4)
                }
                _ => rng.i32(earliest.max(-8)..=earliest.max(0) + 14),
            };
            let start = start.min(40).max(earliest);
            let then = match deed {
                _ if self.seen.action() == Action::Guard && !out_of_guard && chance(rng, 50) => {
                    Guess::Guard { start: -self.lag }
                }
                Deed::Attack(move_id) => Guess::Attack { profile: profile(move_id), start },
                Deed::Guard => Guess::Guard { start: start.min(free_at.max(0)) },
                Deed::Dodge => Guess::Dodge { start },
                Deed::Jump => Guess::Jump { start },
                Deed::Nothing => Guess::Nothing,
            };
            Outlook {
                first: [
                    bound,
                    out_of_guard.then_some((Guess::Guard { start: earliest }, start - 2)),
                ],
                then,
            }
        };
        let near = (self.distance - self.closing.max(0.0) * seconds(6)).max(TOUCHING);
        let mut recalling =
            Rng::with_seed(u64::from(scene.seen.frame()) << 2 | scene.seat.index() as u64);
        habits
            .recall(near, lands_at > 4 && !self.seen.is_grounded(), GUESSES, &mut recalling)
            .into_iter()
            .map(guess)
            .collect()
    }
}
