//! Carries those who stand on a platform, and pushes those whom one runs into. Hitstop stops
//! neither.

use coyote_mechanics::mover::{Body, Gait};

use super::{Crushed, Frame};
use crate::{FRAMES_PER_SECOND, FighterState, Fx, Site, State};

pub(super) fn carry(state: &mut State, frame: &Frame) -> Crushed {
    let (site, mut crushed) = (frame.stage, Crushed::default());
    for seat in frame.setup.seats().filter(|_| !site.arena().platforms.is_empty()) {
        let (fighter, body) =
            (&mut state.fighters[seat.index()], frame.setup.fighter(seat).body.size());
        if site.arena().bounds.contains(fighter.position) {
            let before = fighter.position.y;
            follow_platform(fighter, body, site, &frame.setup.gait);
            crushed[seat.index()] = !site.scene().give_way(body, &mut fighter.position);
            if fighter.is_grounded() {
                fighter.foothold += fighter.position.y - before;
            }
        }
    }
    crushed
}

fn follow_platform(fighter: &mut FighterState, body: Body, site: &Site, gait: &Gait) {
    let Some((index, now)) =
        fighter.platform().and_then(|index| Some((index, site.placement(index)?)))
    else {
        return;
    };
    let before = site.arena().platforms[index].at(site.time().wrapping_sub(1));
    let travel = now.place(fighter.perch.anchor()) - before.place(fighter.perch.anchor());
    fighter.drift = travel * Fx::from(FRAMES_PER_SECOND);
    if now == before {
        return;
    }
    if now.is_turned() || before.is_turned() {
        fighter.facing =
            now.turn(before.turn_back(fighter.facing)).direction().unwrap_or(fighter.facing);
    }
    fighter.position = site.scene().carry(site.solid(index), travel, gait, body, fighter.position);
}
