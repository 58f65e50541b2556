//! Puts out whoever has no health, has left the bounds or is crushed, and credits the knockout.

use super::{Crushed, Frame};
use crate::mode::Respawns;
use crate::{Action, Event, Events, OutCause, Phase, State};

pub(super) fn knock_out(state: &mut State, frame: &Frame, crushed: &Crushed, events: &mut Events) {
    for seat in frame.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        let cause = match fighter.health {
            _ if fighter.is_out() => continue,
            _ if crushed[seat.index()] => OutCause::Crushed,
            0 => OutCause::Knockout,
            _ if !frame.colliders.arena().bounds.contains(fighter.position()) => OutCause::Bounds,
            _ => continue,
        };
        fighter.begin(Action::Out);
        (fighter.health, fighter.safe_frames) = (0, 0);
        let by = fighter.blamed();
        if state.phase() != Phase::Fight {
            // The round is decided, so this costs no life and earns nothing.
            if let Respawns::Limited(_) = frame.setup.rules().options.respawns() {
                state.world.tallies[seat.index()].spare_lives += 1;
            }
        } else if let Some(foe) = by.filter(|by| frame.setup.team(*by) != frame.setup.team(seat)) {
            let knockouts = &mut state.world.tallies[foe.index()].knockouts;
            *knockouts = knockouts.saturating_add(1);
        }
        events.push(Event::Out { actor: seat, cause, by });
    }
}
