//! Moves every fighter by its velocity, parts those who overlap, and finds the ground.
//!
//! Invariant: nobody ends a frame inside a solid, or on its far side.

use coyote_mechanics::mover::{self, Perch, Sounding};

use super::{Crushed, Frame, crowd};
use crate::data::Movement;
use crate::live_arena::Scene;
use crate::state::Flag;
use crate::{
    Event, Events, FighterState, Fx, LiveArena, MAX_FIGHTERS, Probe, ProbeShape, State, Vec3,
};

type Mover<'a> = mover::Mover<'a, Scene<'a>>;

pub(super) fn travel(state: &mut State, frame: &Frame, crushed: &Crushed, events: &mut Events) {
    let (rules, scene) = (frame.setup.rules(), frame.colliders.scene());
    let mut movers: [Option<Mover>; MAX_FIGHTERS] = Default::default();
    for seat in frame.unfrozen().filter(|seat| !crushed[seat.index()]) {
        let fighter = &mut state.fighters[seat.index()];
        // Whoever has fallen out of the arena stays put, which keeps every position in range.
        if frame.colliders.arena().bounds.contains(fighter.position) {
            let mut mover = Mover::new(
                &scene,
                &frame.setup.gait,
                frame.setup.fighter(seat).body.size(),
                fighter.position,
            );
            follow_velocity(fighter, &mut mover);
            fighter.position = mover.feet();
            movers[seat.index()] = Some(mover);
        }
    }
    let pushes = crowd::pushes(state, frame);
    for seat in frame.setup.seats() {
        let Some(mover) = &mut movers[seat.index()] else { continue };
        let fighter = &mut state.fighters[seat.index()];
        let was_grounded = fighter.is_grounded();
        mover.slide(pushes[seat.index()], fighter.velocity.y > Fx::ZERO);
        let sounding = come_to_rest(fighter, mover, &rules.tuning.movement);
        if let Some(Sounding { from, depth, rest, foothold, .. }) =
            sounding.filter(|_| events.is_probing())
        {
            let shape = ProbeShape::Ground {
                from,
                to: from - Vec3::up(depth),
                found: foothold.map(|_| rest),
            };
            events.probe(Probe { actor: seat, move_id: None, shape });
        }
        if fighter.is_grounded() && !was_grounded {
            events.push(Event::Land { actor: seat });
        }
        perch(fighter, sounding, frame.colliders);
        if bounce(fighter, frame.colliders) {
            events.push(Event::Spring { actor: seat });
        }
    }
}

/// Stands a fighter at the start of a round: out of any solid, and on the ground if it is near.
pub(super) fn place(fighter: &mut FighterState, mover: &mut Mover, live_arena: &LiveArena) {
    mover.escape();
    let sounding = mover.probe(None);
    stand(fighter, sounding.foothold);
    fighter.position = mover.feet();
    perch(fighter, Some(sounding), live_arena);
}

/// Notes the platform that a fighter has come to stand on. Any other ground takes its drift away.
fn perch(fighter: &mut FighterState, sounding: Option<Sounding>, live_arena: &LiveArena) {
    fighter.perch = live_arena.perch(
        fighter.perch,
        fighter.position,
        sounding.and_then(|sounding| sounding.solid),
    );
    if fighter.is_grounded() && fighter.platform().is_none() {
        fighter.drift = Vec3::ZERO;
    }
}

/// Throws a fighter who stands on a spring, and says whether it did.
fn bounce(fighter: &mut FighterState, live_arena: &LiveArena) -> bool {
    let spring = fighter.platform().and_then(|index| live_arena.arena().platforms[index].spring);
    let Some(speed) = spring.filter(|_| !fighter.is_out()) else { return false };
    (fighter.velocity.y, fighter.perch, fighter.drift) = (speed, Perch::default(), Vec3::ZERO);
    stand(fighter, None);
    // A late jump would take the place of the throw.
    fighter.jump.forget_ground();
    true
}

/// Rising comes before the level move and falling after it, which favours clearing a ledge.
fn follow_velocity(fighter: &mut FighterState, mover: &mut Mover) {
    // Whoever began the frame on a platform has been carried already.
    let drift = if fighter.platform().is_some() { Vec3::ZERO } else { fighter.drift.flat() };
    let travel = (fighter.velocity + drift).map(Fx::per_frame);
    if travel.y > Fx::ZERO && mover.rise(travel.y) {
        fighter.velocity.y = Fx::ZERO;
    }
    let walls = mover.slide(travel.flat(), fighter.velocity.y > Fx::ZERO);
    fighter.velocity = walls.along(fighter.velocity.flat()) + Vec3::up(fighter.velocity.y);
    if drift != Vec3::ZERO {
        fighter.drift = walls.along(drift) + Vec3::up(fighter.drift.y);
    }
    if travel.y < Fx::ZERO {
        mover.fall(-travel.y);
    }
}

/// Gives the look for ground that it took, which a rising fighter does without.
fn come_to_rest(
    fighter: &mut FighterState,
    mover: &mut Mover,
    tuning: &Movement,
) -> Option<Sounding> {
    let rising = fighter.velocity.y > Fx::ZERO;
    let sounding =
        (!rising).then(|| mover.probe(fighter.is_grounded().then_some(fighter.foothold)));
    let foothold = sounding.and_then(|sounding| sounding.foothold);
    mover.keep_out_of_solids();
    fighter.position = mover.feet();
    stand(fighter, foothold);
    if foothold.is_none() {
        fighter.velocity.y =
            (fighter.velocity.y - tuning.gravity.per_frame()).max(-tuning.max_fall_speed);
    }
    if fighter.velocity.y <= Fx::ZERO {
        fighter.set(Flag::Leaping, false);
    }
    sounding
}

fn stand(fighter: &mut FighterState, foothold: Option<Fx>) {
    fighter.set(Flag::Grounded, foothold.is_some());
    fighter.foothold = foothold.unwrap_or_default();
    if foothold.is_some() {
        fighter.velocity.y = Fx::ZERO;
        fighter.set(Flag::AirDodgeSpent, false);
        fighter.set(Flag::RiseSpent, false);
    }
}
