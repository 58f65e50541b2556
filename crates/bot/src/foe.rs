//! The nearest foe, extrapolated from its delayed state to the present (dead reckoning).

use coyote_core::data::Fighter;
use coyote_core::{Action, FighterState, Seat};
use coyote_mechanics::{Collision, Fx, Vec3};

use crate::forecast::{Act, Fall};
use crate::moveset::Profile;
use crate::plan::GUARD_FRAMES;
use crate::{Observation, fixed_seconds, float, ground, seconds};

/// The distance between two fighters whose bodies touch.
pub(crate) const MIN_DISTANCE: f32 = 0.8;
/// A foe that closes faster than this, in metres a second, is rushing the bot.
const RUSH_SPEED: f32 = 2.0;
/// The shares of its seen velocity that a foe is assumed to have kept: when it is free to turn or
/// is in the air, and when it is busy on the ground.
const MOVING_SPEED_KEPT: f32 = 0.75;
const BUSY_SPEED_KEPT: f32 = 0.3;
/// The times between which the foe's run is extrapolated, and how far into an act it runs on.
const RUN_TIMES: (i32, i32) = (-8, 20);
const STOP_FRAMES: i32 = 2;
/// How far below the chest a projectile flies.
const SHOT_BELOW_CHEST: Fx = Fx::ratio(1, 4);
/// The floor height of a foe that is over a pit.
const NO_FLOOR: f32 = -100.0;

/// The bot's estimate of its nearest foe. Heights are measured from the bot's feet.
pub(crate) struct Foe<'a> {
    pub seat: Seat,
    /// The foe's state a reaction time ago.
    pub seen: &'a FighterState,
    pub data: &'a Fighter,
    /// The ground under the foe, if there is any.
    pub ground: Option<Vec3>,
    /// `ground`, or else the foe's feet.
    pub spot: Vec3,
    /// The horizontal unit vector from the bot to the foe.
    pub direction: Vec3,
    pub distance: f32,
    /// The foe's speed toward the bot, and across that line. Both are 0 unless the foe is free.
    pub closing_speed: f32,
    pub lateral_speed: f32,
    pub in_sight: bool,
    /// Whether a horizontal shot would reach the foe before it met a solid.
    pub in_line_of_fire: bool,
    pub fall: Fall,
}

impl<'a> Foe<'a> {
    pub fn nearest(obs: &Observation<'a>) -> Option<Self> {
        let seat = obs.seen.nearest_foe(obs.setup, obs.seat)?;
        let seen = obs.seen.fighter(seat);
        let data = obs.setup.fighter(seat);
        let feet = obs.me.position();

        // A platform has carried the foe on since it was seen.
        let drift = if seen.is_grounded() { seen.drift() } else { seen.drift().flat() };
        let position = seen.position() + drift * fixed_seconds(obs.reaction);
        let offset = extrapolate((position - feet).flat(), seat, obs);
        let direction = offset.direction().unwrap_or(obs.me.facing());
        let ground = if seen.is_grounded() { Some(position) } else { ground::below(obs, position) };
        let velocity =
            if seen.action() == Action::Free { seen.velocity().flat() } else { Vec3::ZERO };
        let chest = obs.my_data.body.chest_at(feet);
        let muzzle = chest - Vec3::up(SHOT_BELOW_CHEST);
        let (height, upward_speed) = (float(position.y - feet.y), float(seen.velocity().y));
        let floor = ground.map_or(NO_FLOOR, |ground| float(ground.y - feet.y));
        Some(Self {
            seat,
            seen,
            data,
            ground,
            spot: ground.unwrap_or(position),
            direction,
            distance: float(offset.length()),
            closing_speed: -float(direction.dot(velocity)),
            lateral_speed: float(direction.right().dot(velocity).abs()),
            in_sight: obs.live_arena.ray(chest, data.body.chest_at(position)).is_none(),
            in_line_of_fire: obs.live_arena.ray(muzzle, muzzle + offset).is_none(),
            fall: Fall { time: -obs.reaction, height, upward_speed, floor, gravity: obs.gravity() },
        })
    }

    pub fn is_rushing(&self) -> bool {
        self.closing_speed > RUSH_SPEED
    }

    pub fn is_airborne_at(&self, time: i32) -> bool {
        self.fall.height_at(time) > self.fall.floor
    }

    /// The foe's act if it starts `profile` at `start`.
    pub fn act<'p>(&self, profile: &'p Profile, start: i32) -> Act<'p> {
        let is_move = !profile.moves.is_empty();
        let stops = is_move || profile.command.hold_frames > 1;
        let end = if stops { (start + STOP_FRAMES).min(RUN_TIMES.1) } else { RUN_TIMES.1 };
        // Nobody is expected to time a parry, or to dodge straight in.
        let age = if stops && !is_move { GUARD_FRAMES } else { 0 };
        let free_at = (profile.duration > 1).then_some(start + profile.duration);
        let (speed, runs, travel_share) = (self.closing_speed, (RUN_TIMES.0, end), is_move.into());
        Act { age, free_at, speed, runs, travel_share, ..Act::new(profile, start, self.fall) }
    }
}

/// Adds to `offset`, from the bot to the foe in `seat`, how far that foe has probably moved since
/// it was seen.
fn extrapolate(offset: Vec3, seat: Seat, obs: &Observation) -> Vec3 {
    let seen = obs.seen.fighter(seat);
    let velocity = seen.velocity().flat();
    let is_free = seen.action() == Action::Free;
    let is_approaching = offset.direction().is_some_and(|away| away.dot(velocity) < Fx::ZERO);
    let has_been_free_long = obs.habits[seat.index()].frames_free > 2 * obs.reaction;
    let speed_kept = if is_free && !is_approaching && has_been_free_long {
        1.0
    } else if is_free || !seen.is_grounded() {
        MOVING_SPEED_KEPT
    } else if matches!(seen.action(), Action::Attack(_)) && seen.action_frame() > 2 {
        // Its profile has the rest of a move's travel.
        0.0
    } else {
        BUSY_SPEED_KEPT
    };
    let travel = velocity * Fx::from_num(seconds(obs.reaction) * speed_kept);
    // However fast the foe was approaching, it has not run through the bot.
    let gap = (offset.length() - Fx::from_num(MIN_DISTANCE)).max(Fx::ZERO);
    offset + travel.at_most(if is_approaching { gap } else { Fx::MAX })
}
