//! One frame of a match. [`step`] runs the passes in order, and no pass runs another.
//!
//! `aim`, `cache`, `choose`, `hit_test`, `outcome` and `separation` are helpers of the passes. `spawn` is
//! both: it respawns as a pass, and `round` borrows its helpers to start a round.
//!
//! Invariant: no seat has an advantage. Hits and grabs are all judged before any is applied. Only
//! an exact tie falls to the seat, and respawns on one frame are placed in an order that rotates.

mod action;
mod aim;
mod cache;
mod choose;
mod control;
mod detect;
mod grab;
mod hazards;
mod hit_test;
mod items;
mod knockouts;
mod motion;
mod outcome;
mod platforms;
mod resolve;
mod round;
mod separation;
mod shots;
mod spawn;
mod steer;

pub(crate) use aim::nearest_foe;
pub use cache::StepCache;
pub(crate) use hit_test::{AttackerPose, hitbox_volume};
pub(crate) use round::begin_round;
pub use round::is_match_decided;

use crate::state::MAX_SHOTS;
use crate::{Colliders, Events, Inputs, LiveArena, MAX_FIGHTERS, MatchSetup, Phase, Seat, State};
use coyote_mechanics::Vec3;

/// Advances `state` by one frame, and replaces the contents of `events` with what happened.
///
/// `state` must have been made from this `setup`, and `colliders` from its arenas.
pub fn step(
    state: &mut State,
    inputs: &Inputs,
    setup: &MatchSetup,
    colliders: &dyn Colliders,
    events: &mut Events,
) {
    step_cached(state, inputs, setup, colliders, events, None);
}

/// Does what [`step`] does, and sooner if the `cache` has seen this frame with other inputs.
///
/// The cache must never have been used with another `setup`, or other `colliders`.
pub fn step_cached(
    state: &mut State,
    inputs: &Inputs,
    setup: &MatchSetup,
    colliders: &dyn Colliders,
    events: &mut Events,
    cache: Option<&mut StepCache>,
) {
    events.clear();

    // Arena: platforms move or crumble, and carry or push the fighters.
    platforms::advance(state, setup, colliders, events);
    let live_arena = LiveArena::new(state, setup, colliders);
    let context = StepContext::new(state, setup, &live_arena);
    // A move that is reused makes no probes.
    let known = cache.filter(|_| !events.is_probing()).map(|cache| cache.moves(state, &live_arena));
    let crushed = motion::ride_platforms(state, &context);

    // Input: presses are buffered, and then break grabs and start jumps, moves and dodges.
    control::read(state, inputs, &context, events);
    grab::advance_holds(state, &context, events);
    action::advance(state, &context, events);

    // Movement: fighters move, holds that this pulls apart end, and projectiles fly.
    steer::accelerate(state, &context);
    motion::travel(state, &context, &crushed, known, events);
    grab::check_holds(state, &context, events);
    let shot_starts = shots::update(state, &context);

    // Detection: every hit is found before any is applied, so that trades are fair.
    let mut contacts = detect::HitContacts::new();
    detect::find(&mut contacts, state, &context, &shot_starts, events);
    let hazard_hits = hazards::find_hits(state, &context);

    // Resolution: hits land, and then grabs catch. That order is why a hit beats a grab.
    let damage_taken = resolve::apply(state, &contacts, &hazard_hits, &context, events);
    grab::catch(state, &contacts, &context, events);

    // Knockouts, and then items, so that no heal undoes a knockout.
    knockouts::knock_out(state, &context, &crushed, events);
    items::update(state, &context, &damage_taken, events);

    // Match: the mode scores, fighters respawn, and the round may end or the next one begin.
    if state.phase() == Phase::Fight {
        setup.rules().options.mode().logic().update(state, setup, events);
    }
    spawn::respawn(state, &context, events);
    round::advance(state, &context, colliders, events);

    state.frame = state.frame.wrapping_add(1);
}

/// Where each fighter's projectiles were when this frame's flight began.
type ShotStarts = [[Vec3; MAX_SHOTS]; MAX_FIGHTERS];

/// For each seat, whether a platform crushed its fighter on this frame.
type Crushed = [bool; MAX_FIGHTERS];

/// What stays the same throughout a step.
struct StepContext<'a> {
    setup: &'a MatchSetup,
    live_arena: &'a LiveArena<'a>,
    /// For each seat, whether its fighter is in hitstop for this frame.
    frozen: [bool; MAX_FIGHTERS],
    /// Where each fighter stood before this frame.
    started_at: [Vec3; MAX_FIGHTERS],
}

impl<'a> StepContext<'a> {
    fn new(state: &State, setup: &'a MatchSetup, live_arena: &'a LiveArena<'a>) -> Self {
        let frozen = state.fighters.each_ref().map(|fighter| fighter.hitstop.is_running());
        Self {
            setup,
            live_arena,
            frozen,
            started_at: state.fighters.each_ref().map(|fighter| fighter.position()),
        }
    }

    /// The seats for which time passes on this frame.
    fn unfrozen(&self) -> impl Iterator<Item = Seat> + Clone {
        self.setup.seats().filter(|seat| !self.frozen[seat.index()])
    }
}
