//! Turns each fighter's action and stick into its level velocity.

use super::Frame;
use crate::data::{Fighter, Movement};
use crate::state::Flag;
use crate::{Action, FighterState, Fx, State, Vec3};

pub(super) fn accelerate(state: &mut State, frame: &Frame) {
    for seat in frame.unfrozen() {
        let fighter = &mut state.fighters[seat.index()];
        let level = level_velocity(fighter, frame.setup.fighter(seat), &frame.setup.rules().tuning.movement);
        fighter.velocity = level + Vec3::up(fighter.velocity.y);
    }
}

fn level_velocity(fighter: &FighterState, data: &Fighter, tuning: &Movement) -> Vec3 {
    let by_footing = |ground, air| if fighter.is_grounded() { ground } else { air };
    let toward = |goal: Vec3, rate: Fx| {
        let now = fighter.velocity.flat();
        now + (goal - now).at_most(rate.per_frame())
    };
    // In the air the stick always works in full, so no attack drops a fighter into a gap.
    let steered = |ground_share: Fx| {
        let goal = fighter.input.stick() * (data.run_speed * by_footing(ground_share, Fx::ONE));
        toward(goal, by_footing(tuning.ground_acceleration, tuning.air_acceleration))
    };
    if let Some(dodge) = fighter.dodge(data) {
        let dashing = fighter.has(Flag::Dashing) && fighter.action_frame <= dodge.invulnerable.1;
        return if dashing { fighter.facing * dodge.speed } else { steered(Fx::ZERO) };
    }
    match fighter.action() {
        Action::Free => steered(Fx::ONE),
        Action::Guard => steered(Fx::ZERO),
        Action::Attack(with) => {
            let attack = &data[with];
            let lunging = attack.lunge != Fx::ZERO && attack.active_frame(fighter.action_frame).is_some();
            if lunging { fighter.facing * attack.lunge } else { steered(attack.steer) }
        }
        _ => toward(Vec3::ZERO, by_footing(tuning.stun_friction, tuning.stun_drag)),
    }
}
