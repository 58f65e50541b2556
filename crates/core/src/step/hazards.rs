//! Finds the fighters whom a hazard hits on this frame.

use super::StepContext;
use crate::data::{Hazard, HazardPhase};
use crate::{MAX_FIGHTERS, Phase, State};
use coyote_mechanics::{Fx, Timer};

/// How long a hazard with no interval of its own spares a fighter after a hit.
const DEFAULT_COOLDOWN: Fx = Fx::int(45);

/// For each seat, the index and the data of the hazard that hits its fighter.
pub(super) type HazardHits<'a> = [Option<(usize, &'a Hazard)>; MAX_FIGHTERS];

/// Finds the hits and starts their cooldowns. `resolve` applies the damage.
pub(super) fn find_hits<'a>(state: &mut State, context: &StepContext<'a>) -> HazardHits<'a> {
    let hazards = &context.live_arena.arena().hazards;
    let mut hazard_hits = HazardHits::default();
    if hazards.is_empty() || state.phase() != Phase::Fight {
        return hazard_hits;
    }
    for seat in context.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        let data = context.setup.fighter(seat);
        if fighter.is_out() || fighter.hazard_cooldown.is_running() || fighter.is_invulnerable(data)
        {
            continue;
        }
        let hazard_hit = hazards.iter().enumerate().find(|(_, hazard)| {
            hazard.covers(fighter.position(), data.body.height, Fx::ZERO)
                && hazard.phase_at(context.live_arena.time()) == HazardPhase::Striking
                && (fighter.is_grounded() || !hazard.hit.low)
        });
        if let Some((_, hazard)) = hazard_hit {
            fighter.hazard_cooldown =
                Timer::new(hazard.hit.rehit_frames.unwrap_or(DEFAULT_COOLDOWN));
        }
        hazard_hits[seat.index()] = hazard_hit;
    }
    hazard_hits
}
