//! Moves the fighters, each by its `Walker`.
//!
//! Invariant: nobody ends a frame inside a solid, or on its far side.

use coyote_mechanics::mover::{Sounding, Walker};
use coyote_mechanics::{Fx, Vec3};

use super::{Crushed, Frame, crowd};
use crate::data::{Fighter, Movement};
use crate::state::Flag;
use crate::{Action, Event, Events, FighterState, LiveArena, Probe, ProbeShape, Seat, State};

/// Carries the fighters who stand on a platform, and pushes those whom one runs into. Hitstop stops
/// neither.
pub(super) fn ride_platforms(state: &mut State, frame: &Frame) -> Crushed {
    let mut crushed = Crushed::default();
    let arena = frame.colliders.arena();
    if arena.platforms.is_empty() {
        return crushed;
    }
    let scene = frame.colliders.scene();
    for seat in frame.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        if !arena.bounds.contains(fighter.position()) {
            continue;
        }
        let body = frame.setup.fighter(seat).body.size();
        let before = fighter.walker.platform_placement();
        crushed[seat.index()] = fighter.walker.hold(&scene, &frame.setup.gait, body).is_crushed;
        let now = fighter.walker.platform_placement();
        if now != before && (now.is_turned() || before.is_turned()) {
            let turned = now.turn(before.turn_back(fighter.facing));
            fighter.facing = turned.direction().unwrap_or(fighter.facing);
        }
    }
    crushed
}

/// Moves every fighter by its velocity, parts those who overlap, and finds the ground.
pub(super) fn travel(state: &mut State, frame: &Frame, crushed: &Crushed, events: &mut Events) {
    let scene = frame.colliders.scene();
    let mut moves = Seat::ALL.map(|_| None);
    for seat in frame.unfrozen().filter(|seat| !crushed[seat.index()]) {
        let walker = &mut state.fighters[seat.index()].walker;
        // Whoever has fallen out of the arena stays put, which keeps every position in range.
        if frame.colliders.arena().bounds.contains(walker.feet) {
            let body = frame.setup.fighter(seat).body.size();
            moves[seat.index()] = Some(walker.begin_move(&scene, &frame.setup.gait, body));
        }
    }
    let pushes = crowd::pushes(state, frame);
    for seat in frame.setup.seats() {
        let Some(half_done) = moves[seat.index()].take() else { continue };
        let fighter = &mut state.fighters[seat.index()];
        let (stride, ground) = fighter.walker.finish_move(half_done, pushes[seat.index()]);
        stand_or_fall(fighter, &frame.setup.rules().tuning.movement);
        if let Some(Sounding { from, depth, rest, foothold, .. }) = ground
            && events.is_probing()
        {
            let to = from - Vec3::up(depth);
            let shape = ProbeShape::Ground { from, to, found: foothold.map(|_| rest) };
            events.probe(Probe { actor: seat, move_id: None, shape });
        }
        if stride.has_landed {
            events.push(Event::Land { actor: seat });
        }
        if let Some(index) = bounce(fighter, frame.setup.fighter(seat), frame.colliders) {
            state.world.springs_fired |= 1 << index;
            events.push(Event::Spring { actor: seat });
        }
    }
}

/// Gives a fighter on the ground its air dodge and its rise back, and applies gravity to any other.
fn stand_or_fall(fighter: &mut FighterState, tuning: &Movement) {
    if fighter.is_grounded() {
        fighter.set(Flag::AirDodgeSpent, false);
        fighter.set(Flag::RiseSpent, false);
    } else {
        fighter.walker.velocity.y = tuning.after_gravity(fighter.velocity().y);
    }
    if fighter.velocity().y <= Fx::ZERO {
        fighter.set(Flag::Leaping, false);
    }
}

/// Throws a fighter who stands on a spring, and gives that platform's index.
fn bounce(fighter: &mut FighterState, data: &Fighter, arena: &LiveArena) -> Option<usize> {
    let index = arena.platform_under(fighter).filter(|_| !fighter.is_out())?;
    let speed = arena.arena().platforms[index].spring?;
    // A holder would haul the fighter back down, and a move's motion would drive it down.
    if fighter.action() == Action::Held {
        fighter.begin(Action::Free);
    }
    if let Some(attack) = fighter.current(data)
        && let [_, Some(up), _] = attack.motion_on(fighter.action_frame + 1)
        && up <= Fx::ZERO
    {
        fighter.set(Flag::Sprung, true);
    }
    let velocity = fighter.velocity().flat() + Vec3::up(speed);
    fighter.walker = Walker::at(fighter.position());
    fighter.walker.velocity = velocity;
    // A late jump would take the place of the throw.
    fighter.jump.forget_ground();
    Some(index)
}
