//! Reads the inputs and notes presses, whether or not the fighter can act on them yet.
//!
//! Invariant: during hitstop a press is still noted, but no buffer ages.

use coyote_mechanics::{Fx, Stopwatch, Timer};

use super::StepContext;
use crate::data::{Guard, Tuning};
use crate::{Action, Button, Events, FighterState, Input, Inputs, Phase, Reason, Seat, State};

/// Of several buttons that are pressed on one frame, the first of these is buffered.
const BUFFERED: [Button; 5] =
    [Button::Dodge, Button::Grab, Button::Special, Button::Heavy, Button::Light];

pub(super) fn read(state: &mut State, inputs: &Inputs, context: &StepContext, events: &mut Events) {
    let is_fight = state.phase() == Phase::Fight;
    for seat in context.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        count_held_frames(fighter, inputs[seat.index()]);
        let has_control = is_fight && !fighter.is_out();
        let previous = fighter.input;
        fighter.input = if has_control { inputs[seat.index()] } else { Input::default() };
        tick_timers(fighter, context.frozen[seat.index()]);
        note_presses(fighter, previous, seat, &context.setup.rules().tuning, events);
    }
}

fn count_held_frames(fighter: &mut FighterState, input: Input) {
    for (button, frames) in Button::ALL.iter().zip(&mut fighter.held_frames) {
        *frames = if input.holds(*button) { frames.saturating_add(1) } else { 0 };
    }
}

fn tick_timers(fighter: &mut FighterState, is_in_hitstop: bool) {
    if is_in_hitstop {
        fighter.hitstop.tick();
    } else {
        fighter.jump.begin_frame(fighter.is_grounded(), false);
        fighter.since_press.tick();
        fighter.since_parry.tick();
        fighter.parry_lock.tick();
        fighter.recent.tick();
        fighter.tick_cooldowns();
    }
    // `since_hit` runs through hitstop: it measures a late parry for players, who feel hitstop as
    // time like any other.
    fighter.since_hit.tick();
}

/// A button may already be down when a countdown or a knockout ends. It then counts as pressed when
/// the player pressed it, so it acts only if that press is still in the buffer.
fn note_presses(
    fighter: &mut FighterState,
    previous: Input,
    seat: Seat,
    tuning: &Tuning,
    events: &mut Events,
) {
    let FighterState { input, held_frames, .. } = *fighter;
    let age_of_press = |button: Button, buffer_frames: Fx| {
        let age = held_frames[button as usize].saturating_sub(1);
        (input.presses(button, previous) && Fx::int(age.into()) <= buffer_frames).then_some(age)
    };
    if let Some(age) = age_of_press(Button::Jump, tuning.jump.buffer_frames) {
        fighter.jump.press();
        // A fighter on the ground jumps at once, so the press's age matters only in the air.
        if !fighter.is_grounded() {
            for _ in 0..age {
                fighter.jump.begin_frame(false, false);
            }
        }
    }
    let buffer_frames = tuning.combat.buffer_frames;
    let attack = BUFFERED
        .into_iter()
        .find_map(|button| Some((button, age_of_press(button, buffer_frames)?)));
    if let Some((button, age)) = attack {
        fighter.buffer(Some(button));
        for _ in 0..age {
            fighter.since_press.tick();
        }
    }
    if age_of_press(Button::Guard, buffer_frames).is_some() {
        try_parry(fighter, seat, &tuning.guard, events);
    }
}

fn try_parry(fighter: &mut FighterState, seat: Seat, guard: &Guard, events: &mut Events) {
    if fighter.parry_lock.is_running() {
        return events
            .refuse(seat, Reason::ParryLocked { frames: fighter.parry_lock.frames_left() });
    }
    if fighter.action() == Action::Hurt
        && let Some(frames) = fighter.since_hit.frames_past(Fx::ZERO)
    {
        events.refuse(seat, Reason::ParryLate { frames });
    }
    fighter.since_parry = Stopwatch::STARTED;
    // A parry that meets something lifts the lock again.
    fighter.parry_lock = Timer::new((guard.parry_frames + guard.parry_lock).into());
}
