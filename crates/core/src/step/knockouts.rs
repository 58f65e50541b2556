//! Puts out whoever has no health, has left the bounds or is crushed, and credits the knockout.

use super::{Crushed, StepContext};
use crate::mode::Respawns;
use crate::{Action, Event, Events, OutCause, Phase, State};

pub(super) fn knock_out(
    state: &mut State,
    context: &StepContext,
    crushed: &Crushed,
    events: &mut Events,
) {
    for seat in context.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        if fighter.is_out() {
            continue;
        }
        let cause = if crushed[seat.index()] {
            OutCause::Crushed
        } else if fighter.health == 0 {
            OutCause::Knockout
        } else if !context.live_arena.arena().bounds.contains(fighter.position()) {
            OutCause::Bounds
        } else {
            continue;
        };
        fighter.begin(Action::Out);
        fighter.health = 0;
        fighter.safe_frames = 0;
        let by = fighter.last_attacker();
        if state.phase() != Phase::Fight {
            // The round is decided, so nobody is credited, and a spare life makes up for the one
            // lost.
            if let Respawns::Limited(_) = context.setup.rules().options.respawns() {
                state.world.tallies[seat.index()].spare_lives += 1;
            }
        } else if let Some(foe) = by.filter(|by| context.setup.are_foes(*by, seat)) {
            let knockouts = &mut state.world.tallies[foe.index()].knockouts;
            *knockouts = knockouts.saturating_add(1);
        }
        events.push(Event::Out { actor: seat, cause, by });
    }
}
