//! What the training dummy presses.
//!
//! Invariant: the dummy is only a source of inputs, so it can do nothing that a player could not.

use coyote_core::{Button, Event, Events, Input, Inputs, Outcome, Seat, State};
use coyote_mechanics::Fx;
use coyote_rollback::Simulation;

/// What the dummy does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dummy {
    /// Stands still.
    #[default]
    Stand,
    /// Jumps on the spot whenever it can.
    Jump,
    /// Holds Guard toward the nearest foe.
    Guard,
    /// Presses Guard on the very frame that a hit would land.
    Parry,
    /// Takes the hit, and presses Light on its first free frame.
    Counter,
    /// Guards, and presses Light on its first free frame.
    GuardAndCounter,
    /// Repeats what the player recorded, over and over.
    Playback,
}

impl Dummy {
    /// Every mode, in the order of a menu.
    pub const ALL: &[Self] = &[
        Self::Stand,
        Self::Jump,
        Self::Guard,
        Self::Parry,
        Self::Counter,
        Self::GuardAndCounter,
        Self::Playback,
    ];

    /// The name that a menu shows.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stand => "Stand",
            Self::Jump => "Jump",
            Self::Guard => "Guard",
            Self::Parry => "Parry",
            Self::Counter => "Counter",
            Self::GuardAndCounter => "Guard and counter",
            Self::Playback => "Play back",
        }
    }

    /// The dummy's input in `seat` for the frame after `state`, on which the player presses as in
    /// `known`.
    pub(super) fn input(
        self,
        simulation: &Simulation,
        state: &State,
        seat: Seat,
        known: &Inputs,
        played_back: Input,
    ) -> Input {
        let me = state.fighter(seat);
        let nothing = Input::default();
        let is_free = me.is_free_next_frame(simulation.setup().fighter(seat));
        let foe = state
            .nearest_foe(simulation.setup(), seat)
            .map(|foe| state.fighter(foe).position() - me.position());
        let turned = foe
            .and_then(|offset| offset.flat().direction())
            .map_or(nothing, |way| nothing.with_stick(way));
        match self {
            Self::Counter | Self::GuardAndCounter if is_free && me.action().is_stunned() => {
                turned.with(Button::Light)
            }
            // The stick would steer the dummy through the air.
            Self::Guard | Self::GuardAndCounter if !me.is_grounded() => nothing.with(Button::Guard),
            Self::Guard | Self::GuardAndCounter => turned.with(Button::Guard),
            Self::Jump => {
                let takes_off = is_free && me.is_grounded() && !me.input().holds(Button::Jump);
                let is_rising = me.velocity().y > Fx::ZERO && me.input().holds(Button::Jump);
                if takes_off || is_rising { nothing.with(Button::Jump) } else { nothing }
            }
            Self::Parry if would_parry(simulation, state, seat, *known) => {
                nothing.with(Button::Guard)
            }
            Self::Playback => played_back,
            Self::Stand | Self::Parry | Self::Counter => nothing,
        }
    }
}

/// Tries the frame on a copy, with Guard pressed.
fn would_parry(simulation: &Simulation, state: &State, seat: Seat, mut inputs: Inputs) -> bool {
    let mut trial = *state;
    let mut events = Events::default();
    inputs[seat.index()] = Input::default().with(Button::Guard);
    simulation.step(&mut trial, &inputs, &mut events);
    let parried = |event: &Event| matches!(event, Event::Hit(hit) if (hit.target, hit.outcome) == (seat, Outcome::Parried));
    events.as_slice().iter().any(parried)
}
