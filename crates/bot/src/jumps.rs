//! One jump of a route: when to run up, when to press Jump, and how to steer in the air.
//!
//! Like a person, a bot means to jump on its last frame of ground, and is a few frames early or
//! late.

use coyote_core::{Action, Button};
use coyote_mechanics::{Collision, Fx, Vec3};
use fastrand::Rng;

use crate::locomotion::{Steering, arrive};
use crate::navigation::Waypoint;
use crate::platforms::PlatformTop;
use crate::reachability::{CLIMB_DISTANCE, Reachability};
use crate::{Observation, ballistic_height, float, ground, seconds};

/// The timing error is the sum of two draws of up to this many frames either way, which gives a
/// standard deviation of 47 ms.
const TIMING_SPREAD: i32 = 3;
/// How far past an edge a round foot still has ground.
const OVERHANG: f32 = 0.35;
/// A jump that climbs more than this cannot spare the height that a coyote jump loses.
const STEEP_RISE: Fx = Fx::ratio(9, 10);
/// Flight times, in frames, for predicting where a moving platform will be. The bot takes off only
/// if the platform is in reach after both the shortest and the longest.
const SHORTEST_FLIGHT: u32 = 12;
const TYPICAL_FLIGHT: u32 = 35;
const LONGEST_FLIGHT: u32 = 40;
const REMAINING_FLIGHT: u32 = 15;
const MAX_FLIGHT_SECONDS: f32 = 2.0;
/// How near its take-off point on a platform the bot must be to start.
const TAKE_OFF_RADIUS: Fx = Fx::ratio(3, 4);
const EDGE_LOOKAHEAD: Fx = Fx::ratio(8, 5);
/// A jump falls short if it rises slower than this while this far below its landing.
const APEX_SPEED: f32 = 2.0;
const SHORTFALL: Fx = Fx::ratio(1, 10);
/// A landing must be at least this far down for the bot to drop to it without jumping.
const MIN_DROP: Fx = Fx::ratio(1, 5);

#[derive(Clone, Copy, Debug)]
pub(crate) struct RouteJump {
    pub target: Waypoint,
    /// How many frames after its last frame of ground the bot presses Jump. Negative is early.
    timing_error: i32,
    frames_since_press: Option<i32>,
}

impl RouteJump {
    pub fn new(target: Waypoint, rng: &mut Rng) -> Self {
        let mut draw = || rng.i32(-TIMING_SPREAD..=TIMING_SPREAD);
        Self { target, timing_error: draw() + draw(), frames_since_press: None }
    }

    fn target_platform<'a>(&self, obs: &Observation<'a>) -> Option<PlatformTop<'a>> {
        PlatformTop::new(obs, self.target.platform?)
    }

    /// Where to land after a flight of `frames` that starts at `from`.
    fn landing(&self, obs: &Observation, from: Vec3, frames: u32) -> Vec3 {
        let arena_time = obs.live_arena.time().wrapping_add(frames);
        match self.target_platform(obs) {
            Some(top) if top.platform.spring.is_some() => top.center(arena_time),
            Some(top) => top.nearest(from, arena_time),
            None => self.target.position,
        }
    }

    /// Waits for a moving platform, runs up, or jumps.
    pub fn on_ground(&mut self, obs: &Observation) -> Steering {
        let feet = obs.me.position();
        let reach = Reachability::new(obs);
        let underfoot = PlatformTop::underfoot(obs);
        let take_off = underfoot
            .map_or(feet, |top| top.nearest(self.landing(obs, feet, 0), obs.live_arena.time()));
        let either_end_moves =
            [underfoot, self.target_platform(obs)].iter().flatten().any(|top| top.period() > 1);
        let is_in_reach = |frames| {
            let offset = self.landing(obs, take_off, frames) - take_off;
            reach.is_in_jump_range(offset - offset.flat().at_most(Fx::HALF))
        };
        let must_wait =
            either_end_moves && !(is_in_reach(SHORTEST_FLIGHT) && is_in_reach(LONGEST_FLIGHT));
        let to_take_off = (take_off - feet).flat();
        if must_wait || to_take_off.length() > TAKE_OFF_RADIUS {
            return Steering::toward((to_take_off * Fx::int(2)).at_most(Fx::ONE));
        }

        let landing = self.landing(obs, take_off, TYPICAL_FLIGHT);
        let offset = landing - feet;
        let heading = offset.flat().direction().unwrap_or_default();
        let probes =
            [1, 2, 3, 4].map(|it| offset.flat().at_most(EDGE_LOOKAHEAD) * Fx::ratio(it, 4));
        let is_drop = |ahead: Vec3| {
            obs.live_arena.ray(feet + ahead + Vec3::Y, feet + ahead - Vec3::up(Fx::HALF)).is_none()
        };
        let is_walkable = |ahead: Vec3| {
            ground::below(obs, feet + ahead).is_some_and(|it| it.y <= feet.y + reach.step_height)
        };
        let early_landing = self.landing(obs, take_off, SHORTEST_FLIGHT);
        let jumps = if landing.y.max(early_landing.y) - feet.y > STEEP_RISE {
            true
        } else if probes.into_iter().any(is_drop) {
            // An early press is made here, before the edge. A late one is made by `in_air`.
            let speed = float(obs.me.velocity().flat().length());
            let to_edge = speed * seconds(1 - self.timing_error) - OVERHANG;
            self.timing_error <= 0 && needs_jump(offset) && is_drop(heading * Fx::from_num(to_edge))
        } else {
            // With no edge to time the jump by, the bot jumps at once, unless it can walk.
            offset.y > reach.step_height || !probes.into_iter().all(is_walkable)
        };
        self.frames_since_press = jumps.then_some(0);
        let heading = if jumps { air_control(landing, obs, 0.0) } else { heading };
        Steering { jumps, ..Steering::toward(heading) }
    }

    /// Whether the target is still there, and the bot has not fallen too far below it.
    pub fn can_still_land(&self, obs: &Observation) -> bool {
        let feet = obs.me.position();
        let landing = self.landing(obs, feet, 0);
        let is_crumbling = self.target_platform(obs).is_some_and(|top| obs.wear[top.index] > 0);
        if is_crumbling && ground::below(obs, landing).is_none() {
            return false;
        }
        feet.y > landing.y - Fx::ONE
            || obs.me.velocity().y > Fx::ZERO
            || self.is_press_unconfirmed(obs)
            || ground::below(obs, feet).is_some()
    }

    /// Whether the bot pressed Jump too recently to have seen if that worked.
    fn is_press_unconfirmed(&self, obs: &Observation) -> bool {
        self.frames_since_press.is_some_and(|frames| frames < obs.reaction)
    }

    /// Steers to the landing, with a late press of Jump or the recovery move if need be.
    pub fn in_air(&mut self, obs: &Observation) -> Steering {
        let feet = obs.me.position();
        let gravity = obs.gravity();
        let upward_speed = float(obs.me.velocity().y);
        let drop = float(feet.y - self.landing(obs, feet, REMAINING_FLIGHT).y);
        let landing_speed = (upward_speed * upward_speed + 2.0 * gravity * drop).max(0.0).sqrt();
        let flight = ((upward_speed + landing_speed) / gravity).clamp(0.0, MAX_FLIGHT_SECONDS);
        let landing = self.landing(obs, feet, (flight / seconds(1)) as u32);

        let since_ground = obs.me.jump().since_ground().elapsed().map(|frames| frames.round());
        let may_yet_press = self.frames_since_press.is_none()
            && since_ground.is_some_and(|frames| frames <= 2 * TIMING_SPREAD);
        let jumps = may_yet_press
            && since_ground >= Some(self.timing_error - 1)
            && needs_jump(landing - feet);
        self.frames_since_press =
            if jumps { Some(0) } else { self.frames_since_press.map(|frames| frames + 1) };
        let falls_short = !may_yet_press
            && !self.is_press_unconfirmed(obs)
            && upward_speed < APEX_SPEED
            && feet.y < landing.y - SHORTFALL;
        let button = if falls_short {
            recovery_button(obs)
        } else {
            glide_button(landing, obs).filter(|_| !may_yet_press)
        };
        Steering { jumps, button, ..Steering::toward(air_control(landing, obs, flight)) }
    }
}

/// Whether a landing at `offset` is too high or too far to reach by running off the edge.
fn needs_jump(offset: Vec3) -> bool {
    offset.y > -MIN_DROP || offset.flat().length() > Fx::ONE - offset.y * Fx::HALF
}

/// The stick that brings the bot to `landing` in `flight` seconds. Just below a ledge the bot first
/// rises straight, so as not to go under it.
fn air_control(landing: Vec3, obs: &Observation, flight: f32) -> Vec3 {
    let offset = landing - obs.me.position() - obs.me.drift().flat() * Fx::from_num(flight);
    let is_below_ledge = offset.y > Fx::ONE && offset.flat().length() < CLIMB_DISTANCE;
    if is_below_ledge && obs.me.velocity().y >= Fx::ZERO { Vec3::ZERO } else { arrive(offset) }
}

/// The button of the bot's recovery move, if a press would start that move.
pub(crate) fn recovery_button(obs: &Observation) -> Option<Button> {
    let button = obs.my_moveset().recovery_move()?.command.button;
    let can_start = obs.me.can_rise() && obs.me.action() == Action::Free;
    (can_start && !obs.me.input().holds(button)).then_some(button)
}

/// The button of the bot's glide, if a free fall would end short of `landing`.
pub(crate) fn glide_button(landing: Vec3, obs: &Observation) -> Option<Button> {
    let (button, _) = obs.my_moveset().glide()?;
    let offset = landing - obs.me.position();
    let frames = float(offset.flat().length() / obs.my_data.run_speed.max(Fx::ONE)) / seconds(1);
    let fall = ballistic_height(float(obs.me.velocity().y), obs.gravity(), frames as i32);
    let is_falling_short = obs.me.velocity().y < Fx::ZERO && (fall..0.0).contains(&float(offset.y));
    // The rules see a press only after a frame without it.
    let is_stale = obs.me.action().is_free() && obs.me.input().holds(button);
    (is_falling_short && !is_stale).then_some(button)
}
