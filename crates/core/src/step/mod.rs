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
mod motion;
mod mover;
mod outcome;
mod reach;
mod resolve;
mod round;
mod shots;
mod steer;

pub(crate) use reach::{Stance, volume_now};
pub(crate) use round::begin_round;

use crate::state::MAX_SHOTS;
use crate::{Events, Inputs, MAX_FIGHTERS, MatchSetup, Seat, Stage, State, Vec3};

/// Advances `state` by one frame, and replaces the contents of `events` with what happened.
///
/// `state` must have been made from this `setup`, and `stage` from its arena.
pub fn step(state: &mut State, inputs: &Inputs, setup: &MatchSetup, stage: &dyn Stage, events: &mut Events) {
    events.clear();
    let frame = Frame::begin(state, setup, stage);
    control::read(state, inputs, &frame, events);
    grab::struggle(state, &frame, events);
    action::advance(state, &frame, events);
    steer::accelerate(state, &frame);
    motion::travel(state, &frame, events);
    let flights = shots::fly(state, &frame);
    let contacts = detect::contacts(state, &frame, &flights, events); // Read-only, so trades are fair.
    resolve::apply(state, &contacts, &frame, events);
    grab::catch(state, &contacts, &frame, events); // After the hits, which is how they beat it.
    round::judge(state, &frame, events);
    state.frame = state.frame.wrapping_add(1);
}

/// Where each fighter's projectiles were when this frame's flight began.
type Flights = [[Vec3; MAX_SHOTS]; MAX_FIGHTERS];

/// What stays the same throughout a step.
struct Frame<'a> {
    setup: &'a MatchSetup,
    stage: &'a dyn Stage,
    /// Who is in hitstop for this frame.
    frozen: [bool; MAX_FIGHTERS],
    /// Where everyone stood before it.
    started_at: [Vec3; MAX_FIGHTERS],
}

impl<'a> Frame<'a> {
    fn begin(state: &State, setup: &'a MatchSetup, stage: &'a dyn Stage) -> Self {
        let frozen = state.fighters.each_ref().map(|fighter| fighter.hitstop.is_running());
        Self { setup, stage, frozen, started_at: state.fighters.each_ref().map(|fighter| fighter.position) }
    }

    /// The seats for which time passes on this frame.
    fn unfrozen(&self) -> impl Iterator<Item = Seat> + Clone {
        self.setup.seats().filter(|seat| !self.frozen[seat.index()])
    }
}
