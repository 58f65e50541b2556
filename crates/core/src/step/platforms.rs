//! Keeps the arena's time, and wears its crumbling floors out and brings them back.
//!
//! Invariant: a floor never comes back where a fighter is.

use crate::data::MAX_PLATFORMS;
use crate::{Colliders, Event, Events, LiveArena, MatchSetup, Phase, State};

const _: () = assert!(MAX_PLATFORMS <= u32::BITS as usize, "`springs_fired` has a bit for each");

pub(super) fn advance(
    state: &mut State,
    setup: &MatchSetup,
    colliders: &dyn Colliders,
    events: &mut Events,
) {
    let (_, arena) = setup.rules().arena_in(state.round);
    state.world.time = state.world.time.wrapping_add(1);
    let springs_fired = core::mem::take(&mut state.world.springs_fired);
    for (index, platform) in arena.platforms.iter().enumerate() {
        let Some(crumble) = platform.crumble else { continue };
        let mut standing = setup.seats().filter(|seat| !state.fighter(*seat).is_out());
        let wear = state.world.wear[index];
        state.world.wear[index] = if wear == 0 {
            let id = Some(arena.platform_id(index));
            let is_stood_on = springs_fired & 1 << index != 0
                || standing.any(|seat| state.fighter(seat).platform() == id);
            u16::from(is_stood_on && state.phase() == Phase::Fight)
        } else if wear < crumble.after + crumble.gone {
            wear + 1
        } else {
            let live_arena = LiveArena::new(state, setup, colliders);
            let is_blocked = standing.any(|seat| {
                live_arena.is_in_way_of(
                    index,
                    &setup.fighter(seat).body.at(state.fighter(seat).position()),
                )
            });
            if is_blocked { wear } else { 0 }
        };
        if wear == crumble.after {
            events.push(Event::Crumble { platform: index as u8 });
        }
    }
}
