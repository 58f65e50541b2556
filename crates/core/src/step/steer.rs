//! Turns each fighter's action and stick into its velocity.

use super::{AttackerPose, StepContext, aim};
use crate::data::{Movement, is_rise};
use crate::state::Flag;
use crate::{Action, FRAMES_PER_SECOND, FighterState, Seat, State};
use coyote_mechanics::{Fx, Vec3};

/// How fast a held fighter is pulled to the front of its holder.
const PULL_SPEED: Fx = Fx::int(14);
/// No steering takes a launched fighter past a metre a frame.
const MAX_LAUNCH_SPEED: Fx = Fx::int(60);

pub(super) fn accelerate(state: &mut State, context: &StepContext) {
    for seat in context.unfrozen() {
        let fighter = state.fighter(seat);
        let data = context.setup.fighter(seat);
        if fighter.action() == Action::Held
            && let Some(holder) = fighter.partner()
        {
            let apart = data.body.radius + context.setup.fighter(holder).body.radius;
            state.fighters[seat.index()].walker.velocity =
                pull_velocity(fighter, state.fighter(holder), apart);
            continue;
        }
        let attack = fighter.current_move(data).filter(|_| fighter.holding().is_none());
        let [forward, up, right] =
            attack.map(|attack| attack.motion_on(fighter.action_frame)).unwrap_or_default();
        let level = match forward.or(right) {
            Some(_) => Vec3::new(forward.unwrap_or_default(), Fx::ZERO, right.unwrap_or_default())
                .facing(fighter.facing),
            None => level_velocity(state, seat, context),
        };
        let fighter = &mut state.fighters[seat.index()];
        fighter.walker.velocity = level + Vec3::up(fighter.velocity().y);
        if let Some(up) = up
            && (up > Fx::ZERO || !fighter.has(Flag::SpringLaunched))
        {
            drive_upward(fighter, up);
        }
    }
}

fn drive_upward(fighter: &mut FighterState, up: Fx) {
    if up > Fx::ZERO {
        fighter.walker.leave_ground();
        fighter.jump.forget_ground();
    }
    if !fighter.is_grounded() {
        fighter.walker.velocity.y = up;
        fighter.set(Flag::JumpRising, false);
        fighter.set(Flag::RiseSpent, is_rise(up) || !fighter.can_rise());
    }
}

/// The velocity that takes a held fighter to just in front of its holder. Walls still stop the
/// fighter.
fn pull_velocity(held: &FighterState, holder: &FighterState, apart: Fx) -> Vec3 {
    let way = holder.position() + holder.facing * apart - held.position();
    let way = if held.is_grounded() && holder.is_grounded() { way.flat() } else { way };
    way.at_most(PULL_SPEED.per_frame()) * Fx::from(FRAMES_PER_SECOND)
}

fn level_velocity(state: &State, seat: Seat, context: &StepContext) -> Vec3 {
    let fighter = state.fighter(seat);
    let data = context.setup.fighter(seat);
    let tuning = &context.setup.rules().tuning.movement;
    let by_footing = |ground, air| if fighter.is_grounded() { ground } else { air };
    let toward = |goal: Vec3, rate: Fx| {
        let now = fighter.velocity().flat();
        now + (goal - now).at_most(rate.per_frame())
    };
    // In the air the stick always works in full, so no attack drops a fighter into a gap.
    let steered = |ground_share: Fx| {
        let goal = fighter.input.stick() * (data.run_speed * by_footing(ground_share, Fx::ONE));
        toward(
            limit_retreat(goal, state, seat, context),
            by_footing(tuning.ground_acceleration, tuning.air_acceleration),
        )
    };
    if let Some(dodge) = fighter.dodge(data) {
        let dashing = fighter.has(Flag::Dashing) && fighter.is_dodge_active(dodge);
        return if dashing { fighter.facing * dodge.speed } else { steered(Fx::ZERO) };
    }
    match fighter.action() {
        Action::Free => steered(Fx::ONE),
        Action::Guard => steered(Fx::ZERO),
        // The stick aims the throw.
        Action::Attack(_) if fighter.holding().is_some() => {
            toward(Vec3::ZERO, tuning.ground_acceleration)
        }
        Action::Attack(move_id) => {
            let attack = &data[move_id];
            let lunging =
                attack.lunge != Fx::ZERO && attack.active_frame(fighter.action_frame).is_some();
            if lunging { fighter.facing * attack.lunge } else { steered(attack.steer) }
        }
        _ => steer_launch(
            toward(Vec3::ZERO, by_footing(tuning.stun_friction, tuning.stun_drag)),
            fighter,
            tuning,
        ),
    }
}

/// The velocity `goal`, with its part away from the nearest foe capped by [`Movement::retreat`].
fn limit_retreat(goal: Vec3, state: &State, seat: Seat, context: &StepContext) -> Vec3 {
    let Some(share) = context.setup.rules().tuning.movement.retreat else { return goal };
    if goal == Vec3::ZERO {
        return goal;
    }
    let pose = AttackerPose::of(state.fighter(seat));
    let Some((foe, toward)) = aim::toward_nearest_foe(state, context.setup, seat, pose) else {
        return goal;
    };
    let limit = context.setup.fighter(foe).run_speed * share;
    goal - toward * (goal.dot(toward) + limit).min(Fx::ZERO)
}

/// Adds the stick's steering to `velocity`, if the fighter is in the air and stunned by a hit.
fn steer_launch(velocity: Vec3, fighter: &FighterState, tuning: &Movement) -> Vec3 {
    if tuning.launch_steer == Fx::ZERO || fighter.action() != Action::Hurt || fighter.is_grounded()
    {
        return velocity;
    }
    (velocity + fighter.input.stick() * tuning.launch_steer.per_frame()).at_most(MAX_LAUNCH_SPEED)
}
