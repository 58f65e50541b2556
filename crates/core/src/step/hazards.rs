//! Finds who is in a hazard that strikes.

use super::Frame;
use crate::data::{Hazard, HazardPhase};
use crate::{MAX_FIGHTERS, Phase, State};
use coyote_mechanics::{Fx, Timer};

/// How long a hazard with no interval of its own spares a fighter after a hit.
const INTERVAL: Fx = Fx::int(45);

/// For each seat, the hazard that hits it and that one's place in the arena's list.
pub(super) type Burns<'a> = [Option<(usize, &'a Hazard)>; MAX_FIGHTERS];

pub(super) fn touch<'a>(state: &mut State, frame: &Frame<'a>) -> Burns<'a> {
    let (hazards, mut burns) = (&frame.colliders.arena().hazards, Burns::default());
    if hazards.is_empty() || state.phase() != Phase::Fight {
        return burns;
    }
    for seat in frame.setup.seats() {
        let (fighter, data) = (&mut state.fighters[seat.index()], frame.setup.fighter(seat));
        if fighter.is_out() || fighter.scorch.is_running() || fighter.is_invulnerable(data) {
            continue;
        }
        let burn = hazards.iter().enumerate().find(|(_, hazard)| {
            hazard.covers(fighter.position(), data.body.height, Fx::ZERO)
                && hazard.phase_at(frame.colliders.time()) == HazardPhase::Striking
                && (fighter.is_grounded() || !hazard.hit.low)
        });
        if let Some((_, hazard)) = burn {
            fighter.scorch = Timer::new(hazard.hit.rehit_frames.unwrap_or(INTERVAL));
        }
        burns[seat.index()] = burn;
    }
    burns
}
