//! One frame of a match. The order of its phases lives here, and they do not call each other.
//!
//! Invariant: no phase lets one fighter see what the same phase did to another, so nothing depends
//! on the order of the seats.

mod action;
mod aim;
mod choose;
mod control;
mod crowd;
mod detect;

mod grab;
mod hazards;
mod items;
mod knockouts;
mod motion;
mod outcome;
mod platforms;
mod reach;
mod resolve;
mod spawn;

mod round;
mod shots;
mod steer;

pub(crate) use reach::{Stance, volume_now};
pub(crate) use round::begin_round;

use crate::state::MAX_SHOTS;
use crate::{Colliders, Events, Inputs, LiveArena, MAX_FIGHTERS, MatchSetup, Phase, Seat, State};
use coyote_mechanics::Vec3;

/// Advances `state` by one frame, and replaces the contents of `events` with what happened.
///
/// `state` must have been made from this `setup`, and `colliders` from its arena.
pub fn step(
    state: &mut State,
    inputs: &Inputs,
    setup: &MatchSetup,
    colliders: &dyn Colliders,
    events: &mut Events,
) {
    events.clear();
    platforms::advance(state, setup, colliders, events);
    let live_arena = LiveArena::new(state, setup, colliders);
    let frame = Frame::begin(state, setup, &live_arena);
    let crushed = motion::ride_platforms(state, &frame);
    control::read(state, inputs, &frame, events);
    grab::struggle(state, &frame, events);
    action::advance(state, &frame, events);
    steer::accelerate(state, &frame);
    motion::travel(state, &frame, &crushed, events);
    grab::check_holds(state, &frame, events);
    let flights = shots::fly(state, &frame);
    let mut contacts = detect::Contacts::new();
    detect::find(&mut contacts, state, &frame, &flights, events); // Read-only, so trades are fair.
    let burns = hazards::touch(state, &frame);
    let wounds = resolve::apply(state, &contacts, &burns, &frame, events);
    grab::catch(state, &contacts, &frame, events); // After the hits, which is how they beat it.
    knockouts::knock_out(state, &frame, &crushed, events);
    items::update(state, &frame, &wounds, events); // After the knockouts, so that no heal undoes one.
    if state.phase() == Phase::Fight {
        setup.rules().options.mode().rules().update(state, setup, events);
    }
    spawn::respawn(state, &frame, events);
    round::judge(state, &frame, colliders, events);
    state.frame = state.frame.wrapping_add(1);
}

/// Where each fighter's projectiles were when this frame's flight began.
type Flights = [[Vec3; MAX_SHOTS]; MAX_FIGHTERS];

/// Who has been crushed on this frame.
type Crushed = [bool; MAX_FIGHTERS];

/// What stays the same throughout a step.
struct Frame<'a> {
    setup: &'a MatchSetup,
    colliders: &'a LiveArena<'a>,
    /// Who is in hitstop for this frame.
    frozen: [bool; MAX_FIGHTERS],
    /// Where everyone stood before it.
    started_at: [Vec3; MAX_FIGHTERS],
}

impl<'a> Frame<'a> {
    fn begin(state: &State, setup: &'a MatchSetup, colliders: &'a LiveArena<'a>) -> Self {
        let frozen = state.fighters.each_ref().map(|fighter| fighter.hitstop.is_running());
        Self {
            setup,
            colliders,
            frozen,
            started_at: state.fighters.each_ref().map(|fighter| fighter.position()),
        }
    }

    /// The seats for which time passes on this frame.
    fn unfrozen(&self) -> impl Iterator<Item = Seat> + Clone {
        self.setup.seats().filter(|seat| !self.frozen[seat.index()])
    }
}
