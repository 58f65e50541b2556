//! Carries those who stand on a platform, and pushes those whom one runs into. Hitstop stops
//! neither.

use coyote_mechanics::mover::{Body, Gait};

use super::{Crushed, Frame};
use crate::{FRAMES_PER_SECOND, FighterState, Fx, LiveArena, State};

pub(super) fn carry(state: &mut State, frame: &Frame) -> Crushed {
    let (live_arena, mut crushed) = (frame.colliders, Crushed::default());
    for seat in frame.setup.seats().filter(|_| !live_arena.arena().platforms.is_empty()) {
        let (fighter, body) =
            (&mut state.fighters[seat.index()], frame.setup.fighter(seat).body.size());
        if live_arena.arena().bounds.contains(fighter.position) {
            let before = fighter.position.y;
            follow_platform(fighter, body, live_arena, &frame.setup.gait);
            crushed[seat.index()] = !live_arena.scene().give_way(body, &mut fighter.position);
            if fighter.is_grounded() {
                fighter.foothold += fighter.position.y - before;
            }
        }
    }
    crushed
}

fn follow_platform(fighter: &mut FighterState, body: Body, live_arena: &LiveArena, gait: &Gait) {
    let Some((index, now)) =
        fighter.platform().and_then(|index| Some((index, live_arena.placement(index)?)))
    else {
        return;
    };
    let before = live_arena.arena().platforms[index].at(live_arena.time().wrapping_sub(1));
    let travel = now.place(fighter.perch.anchor()) - before.place(fighter.perch.anchor());
    fighter.drift = travel * Fx::from(FRAMES_PER_SECOND);
    if now == before {
        return;
    }
    if now.is_turned() || before.is_turned() {
        fighter.facing =
            now.turn(before.turn_back(fighter.facing)).direction().unwrap_or(fighter.facing);
    }
    fighter.position =
        live_arena.scene().carry(live_arena.solid(index), travel, gait, body, fighter.position);
}
