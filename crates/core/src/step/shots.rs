//! Throws projectiles, flies them, and turns them into zones.
//!
//! Invariant: a projectile gets from its thrower's chest to wherever it is by casts, so it never
//! starts or ends on the far side of a wall.

use super::{Flights, Frame};
use crate::data::{Fighter, Projectile};
use crate::geometry::Capsule;
use crate::state::{Shot, ShotPhase};
use crate::{Action, FighterState, Fx, Stage, State, Vec3};

pub(super) fn fly(state: &mut State, frame: &Frame) -> Flights {
    let mut flights = Flights::default();
    for seat in frame.setup.seats() {
        let (owner, data) = (&mut state.fighters[seat.index()], frame.setup.fighter(seat));
        let flights = &mut flights[seat.index()];
        for (slot, from) in flights.iter_mut().enumerate() {
            *from = owner.shots[slot].position;
            advance(owner, slot, data, frame);
        }
        if !frame.frozen[seat.index()]
            && let Some(slot) = throw(owner, data, frame.stage)
        {
            flights[slot] = data.body.chest_at(owner.position);
        }
    }
    flights
}

fn advance(owner: &mut FighterState, slot: usize, data: &Fighter, frame: &Frame) {
    let mut shot = owner.shots[slot];
    let Some((phase, projectile)) = shot.describe(data) else { return };
    shot.age += 1;
    owner.gates.tick(shot.attack);
    let has_its_targets = || {
        let taken = owner.gates.targets(shot.attack, 0).count();
        projectile.hit.rehit_frames.is_none() && taken >= usize::from(projectile.hit.targets)
    };
    if phase == ShotPhase::Zone {
        shot.zone_age += 1;
        if projectile.zone.is_none_or(|zone| shot.zone_age >= zone.frames) {
            shot = Shot::default();
        }
    } else if !frame.setup.rules().arena.bounds.contains(shot.position) {
        shot = Shot::default();
    } else if phase == ShotPhase::Stopped || shot.age >= projectile.frames || has_its_targets() {
        shot = if projectile.zone.is_some() { into_zone(shot, owner.next_attack()) } else { Shot::default() };
    } else {
        shot.velocity.y -= projectile.gravity.per_frame();
        let travel = shot.velocity.map(Fx::per_frame);
        travel_by(&mut shot, travel, projectile, frame.stage);
    }
    replace(owner, slot, shot);
}

/// A zone is an attack of its own, so it starts with empty gates.
fn into_zone(mut shot: Shot, attack: u16) -> Shot {
    shot.enter(ShotPhase::Zone);
    (shot.attack, shot.velocity) = (attack, Vec3::ZERO);
    shot
}

/// Throws the current move's projectile if this is the frame for it, and gives its slot.
fn throw(owner: &mut FighterState, data: &Fighter, stage: &dyn Stage) -> Option<usize> {
    let Action::Attack(with) = owner.action() else { return None };
    let projectile = data[with].projectile.as_ref().filter(|_| owner.action_frame == data[with].startup)?;
    let chest = data.body.chest_at(owner.position);
    let mut shot = Shot::thrown(owner.next_attack(), with, chest, projectile.velocity.facing(owner.facing));
    travel_by(&mut shot, owner.position + projectile.from.facing(owner.facing) - chest, projectile, stage);
    let free = owner.shots.iter().position(|shot| shot.phase().is_none());
    let slot = free.or_else(|| (0..owner.shots.len()).max_by_key(|slot| owner.shots[*slot].age))?;
    replace(owner, slot, shot);
    Some(slot)
}

fn travel_by(shot: &mut Shot, travel: Vec3, projectile: &Projectile, stage: &dyn Stage) {
    let touch = stage.cast(&Capsule::sphere(shot.position, projectile.radius), travel);
    shot.position += touch.map_or(travel, |touch| travel * touch.fraction);
    if touch.is_some() {
        shot.enter(ShotPhase::Stopped);
    }
}

fn replace(owner: &mut FighterState, slot: usize, shot: Shot) {
    let old = core::mem::replace(&mut owner.shots[slot], shot);
    if old.attack != shot.attack {
        owner.gates.end_attack(old.attack);
    }
}
