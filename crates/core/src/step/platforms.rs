//! Keeps the arena's time, and wears its crumbling floors out and brings them back.
//!
//! Invariant: a floor never comes back where someone is.

use crate::{Colliders, Event, Events, LiveArena, MatchSetup, Phase, State};

pub(super) fn let_time_pass(
    state: &mut State,
    setup: &MatchSetup,
    colliders: &dyn Colliders,
    events: &mut Events,
) {
    let (_, arena) = setup.rules().arena_in(state.round);
    state.world.time = state.world.time.wrapping_add(1);
    for (index, platform) in arena.platforms.iter().enumerate() {
        let Some(crumble) = platform.crumble else { continue };
        let mut in_play =
            setup.seats().map(|seat| (seat, state.fighter(seat))).filter(|(_, one)| !one.is_out());
        let before = state.world.wear[index];
        state.world.wear[index] = match before {
            0 => u16::from(
                state.phase() == Phase::Fight
                    && in_play.any(|(_, one)| one.platform() == Some(arena.platform_id(index))),
            ),
            wear if wear < crumble.after + crumble.gone => wear + 1,
            wear => {
                let live_arena = LiveArena::new(state, setup, colliders);
                let is_blocked = in_play.any(|(seat, one)| {
                    live_arena.is_in_way_of(index, &setup.fighter(seat).body.at(one.position()))
                });
                if is_blocked { wear } else { 0 }
            }
        };
        if before == crumble.after {
            events.push(Event::Crumble { platform: index as u8 });
        }
    }
}
