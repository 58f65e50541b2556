//! Turns steering into an input: follows a route to the goal, keeps the bot from walking or
//! drifting off an edge, and recovers when it is knocked off.

use coyote_core::data::StickDirection;
use coyote_core::{Button, Input};
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::jumps::{RouteJump, glide_button, recovery_button};
use crate::navigation::{NavGraph, Waypoint};
use crate::platforms::PlatformTop;
use crate::reachability::Reachability;
use crate::{Observation, float, ground, hazards, seconds};

/// How far ahead the bot checks for ground.
const LOOKAHEAD: f32 = 0.7;
/// The turns, in degrees, that are tried in order when a heading is unsafe.
const DETOURS: [i32; 5] = [0, 40, -40, 80, -80];
const ARRIVAL_RADIUS: Fx = Fx::ratio(3, 10);
/// The frames until the bot plans again: on a route, on a straight run, while it waits to jump, and
/// at least, during a run-up.
const ROUTE_REPLAN_FRAMES: u8 = 30;
const STRAIGHT_REPLAN_FRAMES: u8 = 10;
const WAITING_REPLAN_FRAMES: u8 = 75;
const RUN_UP_REPLAN_FRAMES: u8 = 2;
/// About how long a run from one waypoint to the next takes.
const FRAMES_PER_WAYPOINT: usize = 6;
/// A bot that tilts its stick less than this before a jump is waiting, not running up.
const RUN_UP_TILT: Fx = Fx::ratio(9, 10);
/// After pushing for this many frames without moving, the bot jumps, if it has this much ground.
const STUCK_FRAMES: u8 = 20;
const UNSTICK_DISTANCE: f32 = 2.0;
/// In this many last frames of an action, the stick aims the next action and is left alone.
const AIMING_FRAMES: u16 = 4;
/// The frames for which an unspent press of Jump is held, and for which a coyote jump is tried.
const JUMP_BUFFER_FRAMES: Fx = Fx::int(4);
const COYOTE_FRAMES: Fx = Fx::int(6);
/// The highest ledge that a coyote jump is tried for.
const COYOTE_JUMP_HEIGHT: Fx = Fx::int(2);
/// A spring has just launched a bot that is within this height of it and this speed of its launch.
const LAUNCH_HEIGHT: Fx = Fx::int(2);
const LAUNCH_SPEED_TOLERANCE: Fx = Fx::int(2);
/// The bot's mean speed while it brakes in the air, as a share of its present speed.
const BRAKING_SPEED_SHARE: f32 = 0.6;
/// A move is a way to travel if it beats a run by this factor, and ends this far short of the goal.
const DASH_GAIN: f32 = 1.5;
const DASH_MARGIN: f32 = 1.5;

/// What the bot wants to do with its stick and buttons on one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering {
    /// Where to push the stick.
    pub heading: Vec3,
    /// A point on the ground to find a route to. A route overrides `heading`.
    pub goal: Option<Vec3>,
    /// The button to hold, other than Jump.
    pub button: Option<Button>,
    pub jumps: bool,
}

impl Steering {
    pub fn toward(heading: Vec3) -> Self {
        Self { heading, ..Self::default() }
    }

    pub fn input(self) -> Input {
        let buttons = self.button.into_iter().chain(self.jumps.then_some(Button::Jump));
        buttons.fold(Input::default().with_stick(self.heading), Input::with)
    }
}

/// The stick for a target at `offset`: fully tilted until the last half metre, and then easing off.
pub(crate) fn arrive(offset: Vec3) -> Vec3 {
    (offset.flat().at_most(Fx::ONE) * Fx::int(2)).at_most(Fx::ONE)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Locomotion {
    /// What `graph` describes: an arena, for a fighter who can or cannot rise and glide.
    arena: String,
    abilities: [bool; 2],
    graph: NavGraph,
    trip: Trip,
    last_goal: Option<Vec3>,
}

/// The bot's progress toward its goal. A hit or the end of a round resets it.
#[derive(Clone, Debug, Default)]
struct Trip {
    /// Last waypoint first. With none, the bot goes straight.
    route: Vec<Waypoint>,
    replan_in: u8,
    /// The jump of the route that the bot is making.
    jump: Option<RouteJump>,
    was_airborne: bool,
    frames_stuck: u8,
    /// The frames until the bot has seen the result of its last press of Jump, and may press
    /// again.
    jump_cooldown: i32,
    /// Whether Jump is being held, so that the jump reaches its full height.
    holds_jump: bool,
}

impl Locomotion {
    pub fn drop_route(&mut self) {
        self.trip = Trip::default();
    }

    /// Starts afresh, but keeps the graph.
    pub fn restart(&mut self) {
        self.drop_route();
        self.last_goal = None;
    }

    /// The input that carries out `wanted`, as far as that is safe.
    pub fn input(&mut self, wanted: Steering, obs: &Observation, rng: &mut Rng) -> Input {
        let (arena, _) = obs.setup.rules().arena_in(obs.history[obs.history.len() - 1].round());
        let abilities =
            [obs.my_moveset().recovery_move().is_some(), obs.my_moveset().glide().is_some()];
        if self.arena != arena || self.abilities != abilities {
            *self = Self { arena: arena.to_owned(), abilities, ..Self::default() };
        }
        self.trip.replan_in = self.trip.replan_in.saturating_sub(1);
        if obs.me.action().is_stunned() {
            self.drop_route();
        }
        self.last_goal = wanted.goal.or(self.last_goal);
        let steering = if obs.me.holding().is_some() {
            wanted
        } else if obs.me.is_grounded() {
            self.on_ground(wanted, obs, rng)
        } else {
            self.in_air(wanted, obs, rng)
        };
        self.trip.update_jump_button(steering.jumps, obs);
        Steering { jumps: self.trip.holds_jump, ..steering }.input()
    }

    fn on_ground(&mut self, mut wanted: Steering, obs: &Observation, rng: &mut Rng) -> Steering {
        let is_free = obs.me.action().is_free();
        let is_slow = obs.me.velocity().flat().length() < Fx::ONE;
        let is_blocked = wanted.goal.is_some() && is_free && is_slow;
        self.trip.frames_stuck =
            if is_blocked { self.trip.frames_stuck.saturating_add(1) } else { 0 };
        if self.trip.was_airborne {
            self.trip.was_airborne = false;
            self.trip.jump = None;
            self.trip.replan_in = 0;
        }
        if is_free && wanted.button.is_none() && hazards::must_jump_sweep(obs) {
            wanted.jumps = true;
        }

        if is_free && let Some(goal) = wanted.goal {
            if self.trip.replan_in == 0 {
                self.plan_route(goal, PlatformTop::underfoot(obs), obs);
            }
            if self.trip.route.is_empty()
                && let Some(dash) = dash_toward(goal, obs)
            {
                return dash;
            }
            if let Some(step) = self.trip.follow_route(obs, rng) {
                if self.trip.jump.is_none() && enters_hazard(obs, step.heading) {
                    return Steering::default();
                }
                return Steering { jumps: step.jumps || wanted.jumps, ..step };
            }
        }

        self.trip.jump = None;
        let is_aiming = !is_free
            && obs.me.frames_until_free(obs.my_data) < AIMING_FRAMES
            && wanted.goal.is_none();
        if wanted.button.is_some() || wanted.heading == Vec3::ZERO || is_aiming {
            return wanted;
        }
        let headings = DETOURS.map(|degrees| wanted.heading.turned(Fx::int(degrees)));
        let is_safe = |it: &Vec3| ground::extends(obs, *it, LOOKAHEAD) && !enters_hazard(obs, *it);
        Steering { heading: headings.into_iter().find(is_safe).unwrap_or_default(), ..wanted }
    }

    fn in_air(&mut self, wanted: Steering, obs: &Observation, rng: &mut Rng) -> Steering {
        self.trip.was_airborne = true;
        self.replan_if_launched(obs, rng);
        let feet = obs.me.position();
        let velocity = (obs.me.velocity() + obs.me.drift()).flat();
        let has_ground = |point| ground::below(obs, point).is_some();
        let is_over_ground = has_ground(feet);

        // The bot gives up a jump of its route for an attack only if it would still land safely.
        if let Some(jump) = &mut self.trip.jump
            && jump.can_still_land(obs)
            && !(wanted.button.is_some()
                && is_over_ground
                && has_ground(feet + velocity * Fx::HALF))
        {
            return jump.in_air(obs);
        }
        self.trip.jump = None;
        if !is_over_ground {
            return ground::recovery_spot(obs).map_or(wanted, |spot| recover(spot, obs));
        }

        let deceleration = float(obs.tuning().movement.air_acceleration).max(1.0);
        let braking_seconds = float(velocity.length()) / deceleration;
        let stop = feet + velocity * Fx::from_num((braking_seconds * BRAKING_SPEED_SHARE).min(1.0));
        if !has_ground(stop) {
            return recover(feet - velocity, obs);
        }
        let is_safe =
            wanted.button.is_some() || has_ground(stop + wanted.heading * Fx::from_num(LOOKAHEAD));
        let heading = if is_safe { wanted.heading } else { Vec3::ZERO };
        Steering { heading, jumps: false, ..wanted }
    }

    /// Finds a route to `goal`, starting on `platform` or else on the static floor under the bot.
    fn plan_route(&mut self, goal: Vec3, platform: Option<PlatformTop>, obs: &Observation) {
        let is_straight = obs.me.is_grounded() && Reachability::new(obs).can_walk_straight_to(goal);
        let route =
            if is_straight { Some(Vec::new()) } else { self.graph.route(obs, platform, goal) };
        let Some(route) = route else {
            // The search needs more frames, and the old route may start from somewhere else.
            self.trip.route.clear();
            return;
        };
        self.trip.replan_in =
            if route.is_empty() { STRAIGHT_REPLAN_FRAMES } else { ROUTE_REPLAN_FRAMES };
        if !obs.skill.is_hurried && obs.live_arena.arena().platforms.is_empty() {
            // Nothing moves, so a whole search is not repeated until its route has been run.
            let frames = u8::try_from(route.len() * FRAMES_PER_WAYPOINT).unwrap_or(u8::MAX);
            self.trip.replan_in = self.trip.replan_in.max(frames);
        }
        self.trip.route = route;
        self.trip.jump = None;
    }

    /// If a spring has just launched the bot, aims that flight at the next waypoint to the goal.
    fn replan_if_launched(&mut self, obs: &Observation, rng: &mut Rng) {
        if let Some(top) = PlatformTop::under(obs, obs.me.position(), LAUNCH_HEIGHT)
            && let Some(launch_speed) = top.platform.spring
            && obs.me.velocity().y > launch_speed - LAUNCH_SPEED_TOLERANCE
            && self.trip.jump.is_none_or(|jump| jump.target.platform == Some(top.index))
            && let Some(goal) = self.last_goal
        {
            self.plan_route(goal, Some(top), obs);
            let after_spring = self.trip.route.iter().rev().nth(1);
            self.trip.jump = after_spring.map(|next| RouteJump::new(*next, rng));
        }
    }
}

impl Trip {
    /// Presses Jump if the bot `wants_jump` and can, and holds it for as long as the bot rises.
    fn update_jump_button(&mut self, wants_jump: bool, obs: &Observation) {
        // The rules see a press only after a frame without it.
        let can_press = self.jump_cooldown == 0
            && !obs.me.input().holds(Button::Jump)
            && obs.my_data.jump_speed > Fx::ZERO;
        if wants_jump && can_press {
            self.jump_cooldown = obs.reaction;
            self.holds_jump = true;
        } else {
            let is_rising = obs.me.velocity().y > Fx::ZERO;
            let is_buffered = obs.me.jump().since_press().is_within(JUMP_BUFFER_FRAMES);
            self.jump_cooldown = (self.jump_cooldown - 1).max(0);
            self.holds_jump = self.holds_jump && !wants_jump && (is_rising || is_buffered);
        }
    }

    /// The steering toward the next waypoint, or `None` at the end of the route.
    fn follow_route(&mut self, obs: &Observation, rng: &mut Rng) -> Option<Steering> {
        self.drop_passed_waypoints(obs);
        let next = *self.route.last()?;
        let is_stuck = self.frames_stuck >= STUCK_FRAMES;
        if !next.needs_jump {
            if is_stuck {
                self.frames_stuck = 0;
                self.replan_in = 0;
            }
            let heading =
                (next.position - obs.me.position()).flat().direction().unwrap_or_default();
            let jumps = is_stuck && ground::extends(obs, heading, UNSTICK_DISTANCE);
            return Some(Steering { jumps, ..Steering::toward(heading) });
        }

        if self.jump.is_none() {
            self.replan_in = WAITING_REPLAN_FRAMES;
        }
        let mut steering =
            self.jump.get_or_insert_with(|| RouteJump::new(next, rng)).on_ground(obs);
        // A bot that waits for a platform is not stuck, and may yet find another route.
        let is_waiting = steering.heading.length() < RUN_UP_TILT && !steering.jumps;
        if is_waiting || is_stuck {
            self.frames_stuck = 0;
        }
        if !is_waiting {
            self.replan_in = self.replan_in.max(RUN_UP_REPLAN_FRAMES);
            steering.jumps = steering.jumps || is_stuck;
        }
        Some(steering)
    }

    fn drop_passed_waypoints(&mut self, obs: &Observation) {
        let feet = obs.me.position();
        let distance = |from: Vec3, to: &Waypoint| (to.position - from).flat().length();
        while let Some((next, later)) = self.route.split_last() {
            let is_reached = if next.platform.is_some() {
                next.platform == obs.my_platform()
            } else {
                distance(feet, next) <= ARRIVAL_RADIUS
                    && (next.position.y - feet.y).abs() <= Fx::ONE
            };
            // The bot cuts the corners of a walk, but takes off where it planned to.
            let is_cut = |after: &Waypoint| {
                !next.needs_jump
                    && !after.needs_jump
                    && distance(feet, after) < distance(next.position, after) + ARRIVAL_RADIUS
            };
            if !is_reached && !later.last().is_some_and(is_cut) {
                break;
            }
            self.route.pop();
            self.jump = None;
        }
    }
}

/// The press of a move that outruns a run, if the way to `goal` is long and clear enough for one.
fn dash_toward(goal: Vec3, obs: &Observation) -> Option<Steering> {
    let way = (goal - obs.me.position()).flat();
    let (_, dash) = obs.my_moveset().moves(false).find(|(_, it)| {
        let outruns = it.travel() > DASH_GAIN * float(obs.my_data.run_speed) * seconds(it.duration);
        outruns
            && it.command.stick == StickDirection::Toward
            && it.travel() + DASH_MARGIN < float(way.length())
    })?;
    let (heading, button) = (way.direction()?, dash.command.button);
    let end = obs.me.position() + heading * Fx::from_num(dash.travel() + DASH_MARGIN);
    let is_clear = !obs.me.input().holds(button)
        && !hazards::is_threatened(obs, end)
        && Reachability::new(obs).can_walk_straight_to(end);
    is_clear.then_some(Steering { button: Some(button), ..Steering::toward(heading) })
}

fn enters_hazard(obs: &Observation, heading: Vec3) -> bool {
    let feet = obs.me.position();
    hazards::is_threatened(obs, feet + heading * Fx::HALF) && !hazards::is_threatened(obs, feet)
}

/// Steers an airborne bot back to `spot`. As needed, it uses a coyote jump, then its recovery move,
/// then an air dodge.
fn recover(spot: Vec3, obs: &Observation) -> Steering {
    let me = obs.me;
    let offset = spot - me.position();
    let mut steering = Steering::toward(offset.flat().direction().unwrap_or_default());
    steering.button = glide_button(spot, obs);
    if !me.action().is_free() || steering.button.is_some() {
        return steering;
    }
    let lacks_height = offset.y > -Fx::HALF;
    if me.jump().since_ground().is_within(COYOTE_FRAMES) {
        steering.jumps = lacks_height
            && offset.y < COYOTE_JUMP_HEIGHT
            && ground::below(obs, me.position()).is_none();
    } else if lacks_height && me.velocity().y < Fx::ZERO && offset.flat().length() > Fx::HALF {
        let can_dodge = offset.y < Fx::ZERO && !me.input().holds(Button::Dodge);
        steering.button = recovery_button(obs).or(can_dodge.then_some(Button::Dodge));
    }
    steering
}
