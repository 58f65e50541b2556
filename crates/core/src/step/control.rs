//! Reads the inputs and notes presses, whether or not the fighter can act on them yet.
//!
//! Invariant: during hitstop a press is still noted, but no buffer ages.

use super::Frame;
use crate::data::Guard;
use crate::{Action, Button, Events, FighterState, Input, Inputs, Phase, Reason, Seat, State};
use coyote_mechanics::{Fx, Stopwatch, Timer};

/// Of several pressed on one frame, the first of these is buffered.
const BUFFERED: [Button; 5] =
    [Button::Dodge, Button::Grab, Button::Special, Button::Heavy, Button::Light];

pub(super) fn read(state: &mut State, inputs: &Inputs, frame: &Frame, events: &mut Events) {
    let live = state.phase() == Phase::Fight;
    for seat in frame.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        let input = if live && !fighter.is_out() { inputs[seat.index()] } else { Input::default() };
        let previous = core::mem::replace(&mut fighter.input, input);
        count_held_frames(fighter, inputs[seat.index()]);
        // A button that is already down when control begins is a press only if it is still in the
        // buffer.
        let held_frames = fighter.held_frames;
        let tuning = &frame.setup.rules().tuning;
        let pressed = |button| {
            let buffer = if button == Button::Jump {
                tuning.jump.buffer_frames
            } else {
                tuning.combat.buffer_frames
            };
            input.presses(button, previous)
                && Fx::int(held_frames[button as usize].into()) <= buffer + Fx::ONE
        };

        if frame.frozen[seat.index()] {
            fighter.hitstop.tick();
        } else {
            fighter.jump.begin_frame(fighter.is_grounded(), false);
            fighter.since_press.tick();
            fighter.since_parry.tick();
            fighter.parry_lock.tick();
            fighter.recent.tick();
            fighter.age();
        }
        // This one is only a margin for players, who feel hitstop as time like any other.
        fighter.since_hit.tick();

        if pressed(Button::Jump) {
            fighter.jump.press();
        }
        if let Some(button) = BUFFERED.into_iter().find(|button| pressed(*button)) {
            fighter.buffer(Some(button));
        }
        if pressed(Button::Guard) {
            try_parry(fighter, seat, &frame.setup.rules().tuning.guard, events);
        }
    }
}

fn count_held_frames(fighter: &mut FighterState, input: Input) {
    for (button, frames) in Button::ALL.iter().zip(&mut fighter.held_frames) {
        *frames = if input.holds(*button) { frames.saturating_add(1) } else { 0 };
    }
}

fn try_parry(fighter: &mut FighterState, seat: Seat, guard: &Guard, events: &mut Events) {
    if fighter.parry_lock.is_running() {
        return events
            .refuse(seat, Reason::ParryLocked { frames: fighter.parry_lock.frames_left() });
    }
    if let (Action::Hurt, Some(frames)) =
        (fighter.action(), fighter.since_hit.frames_past(Fx::ZERO))
    {
        events.refuse(seat, Reason::ParryLate { frames });
    }
    fighter.since_parry = Stopwatch::STARTED;
    // A parry that meets something lifts the lock again.
    fighter.parry_lock = Timer::new((guard.parry_frames + guard.parry_lock).into());
}
