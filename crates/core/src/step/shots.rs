//! Throws projectiles, flies them and turns them into zones; sets down summons and keeps their
//! time.
//!
//! Invariant: a projectile gets from its thrower's chest to wherever it is by casts, so it never
//! starts or ends on the far side of a wall.

use arrayvec::ArrayVec;

use super::{Flights, Frame, Stance, aim};
use crate::data::{Fighter, MoveId};
use crate::state::{FIRST_SHOTS, MAX_SHOTS, Shot, ShotPhase};
use crate::{Action, FighterState, Seat, State};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};

/// How far from any solid a summon's chest is set down.
const SUMMON_RADIUS: Fx = Fx::ratio(1, 10);

/// A move in progress that may throw: a fighter's own, or a summon's.
#[derive(Clone, Copy)]
struct Thrower {
    stance: Stance,
    move_id: MoveId,
    repeats: u8,
}

pub(super) fn fly(state: &mut State, frame: &Frame) -> Flights {
    let mut flights = Flights::default();
    for seat in frame.setup.seats() {
        let (data, flights) = (frame.setup.fighter(seat), &mut flights[seat.index()]);
        let mut throwers = ArrayVec::<Thrower, { MAX_SHOTS + 1 }>::new();
        for (slot, from) in flights.iter_mut().enumerate() {
            let shot = &state.fighter(seat).shots[slot];
            if shot.phase().is_none() {
                continue;
            }
            *from = shot.position;
            advance(&mut state.fighters[seat.index()], slot, data, frame);
            throwers.extend(tend_summon(state, seat, slot, frame));
        }
        let owner = &mut state.fighters[seat.index()];
        if let Action::Attack(move_id) = owner.action()
            && !frame.frozen[seat.index()]
            && owner.holding().is_none()
        {
            let thrower = Thrower { stance: Stance::of(owner), move_id, repeats: owner.repeats };
            throwers.push(thrower);
            set_down(owner, thrower, data, frame.colliders);
        }
        throwers
            .into_iter()
            .for_each(|thrower| throw(owner, thrower, data, frame.colliders, flights));
    }
    flights
}

/// Lets a frame pass for the summon in `slot`, if there is one. It takes aim as its move begins.
fn tend_summon(state: &mut State, seat: Seat, slot: usize, frame: &Frame) -> Option<Thrower> {
    let (data, mut shot) = (frame.setup.fighter(seat), state.fighter(seat).shots[slot]);
    let (summon, move_id) = shot.summon(data)?;
    let is_fresh = shot.age == 0 || shot.zone_age + 1 >= data[move_id].duration();
    if is_fresh {
        let foe =
            aim::toward_nearest_foe(state, frame.setup, seat, Stance::of_summon(&shot, &data.body));
        shot.velocity = foe.map_or(shot.velocity, |(_, direction)| direction);
    }
    let owner = &mut state.fighters[seat.index()];
    if shot.age >= summon.frames || owner.is_out() {
        replace(owner, slot, Shot::default());
        return None;
    }
    owner.tick_gates(shot.attack);
    shot.age += 1;
    (shot.attack, shot.zone_age) =
        if is_fresh { (owner.next_attack(), 0) } else { (shot.attack, shot.zone_age + 1) };
    replace(owner, slot, shot);
    Some(Thrower { stance: Stance::of_summon(&shot, &data.body), move_id, repeats: shot.repeats() })
}

fn advance(owner: &mut FighterState, slot: usize, data: &Fighter, frame: &Frame) {
    let mut shot = owner.shots[slot];
    let Some((phase, projectile)) = shot.describe(data) else { return };
    shot.age += 1;
    owner.tick_gates(shot.attack);
    let has_its_targets = || {
        let taken = owner.targets_hit(shot.attack, 0).count();
        projectile.hit.rehit_frames.is_none() && taken >= usize::from(projectile.hit.targets)
    };
    if phase == ShotPhase::Zone {
        shot.zone_age += 1;
        if projectile.zone.is_none_or(|zone| shot.zone_age >= zone.frames) {
            shot = Shot::default();
        }
    } else if !frame.colliders.arena().bounds.contains(shot.position) {
        shot = Shot::default();
    } else if phase == ShotPhase::Stopped || shot.age >= projectile.frames || has_its_targets() {
        shot = if projectile.zone.is_some() {
            into_zone(shot, owner.next_attack())
        } else {
            Shot::default()
        };
    } else {
        shot.velocity.y -= projectile.gravity.per_frame();
        let travel = shot.velocity.map(Fx::per_frame);
        travel_by(&mut shot, travel, projectile.radius, frame.colliders);
    }
    replace(owner, slot, shot);
}

/// A zone is an attack of its own, so it starts with empty gates.
fn into_zone(mut shot: Shot, attack: u16) -> Shot {
    shot.enter(ShotPhase::Zone);
    (shot.attack, shot.velocity) = (attack, Vec3::ZERO);
    shot
}

/// Throws whatever the move throws on this frame.
fn throw(
    owner: &mut FighterState,
    thrower: Thrower,
    data: &Fighter,
    colliders: &dyn Collision,
    flights: &mut [Vec3],
) {
    let (Thrower { stance, move_id, repeats }, attack) = (thrower, &data[thrower.move_id]);
    let Some(projectile) = &attack.projectile else { return };
    let chest = data.body.chest_at(stance.feet);
    for launch in
        attack.launches().iter().filter(|launch| attack.startup + launch.frame == stance.frame)
    {
        let facing =
            if launch.turn == Fx::ZERO { stance.facing } else { stance.facing.turned(launch.turn) };
        let mut shot = Shot::new(
            ShotPhase::Flying,
            move_id,
            repeats,
            chest,
            projectile.velocity.facing(facing),
        );
        travel_by(
            &mut shot,
            stance.feet + projectile.from.facing(facing) - chest,
            projectile.radius,
            colliders,
        );
        shot.attack = owner.next_attack();
        let slot = spare_slot(owner, data);
        replace(owner, slot, shot);
        flights[slot] = chest;
    }
}

/// Sets down the move's summon if this is the frame for it, in place of the last that it set down.
fn set_down(
    owner: &mut FighterState,
    Thrower { stance, move_id, repeats }: Thrower,
    data: &Fighter,
    colliders: &dyn Collision,
) {
    let Some(summon) =
        data[move_id].summon.as_ref().filter(|_| stance.frame == data[move_id].startup)
    else {
        return;
    };
    let mut shot = Shot::new(
        ShotPhase::Summon,
        move_id,
        repeats,
        data.body.chest_at(stance.feet),
        stance.facing,
    );
    travel_by(&mut shot, summon.at.facing(stance.facing), SUMMON_RADIUS, colliders);
    shot.enter(ShotPhase::Summon);
    shot.attack = owner.next_attack();
    let last = owner
        .shots
        .iter()
        .position(|old| old.phase() == Some(ShotPhase::Summon) && old.move_id() == move_id);
    let slot = last.unwrap_or_else(|| spare_slot(owner, data));
    replace(owner, slot, shot);
}

/// An empty slot, or else that of the oldest projectile or zone, or else that of the oldest summon.
fn spare_slot(owner: &FighterState, data: &Fighter) -> usize {
    let has_more =
        data.moves.iter().any(|attack| !attack.volley.is_empty() || attack.summon.is_some());
    let shots = &owner.shots[..if has_more { MAX_SHOTS } else { FIRST_SHOTS }];
    let oldest = || {
        (0..shots.len())
            .max_by_key(|slot| (shots[*slot].phase() != Some(ShotPhase::Summon), shots[*slot].age))
    };
    shots.iter().position(|shot| shot.phase().is_none()).or_else(oldest).unwrap_or_default()
}

fn travel_by(shot: &mut Shot, travel: Vec3, radius: Fx, colliders: &dyn Collision) {
    let touch = colliders.cast(&Capsule::sphere(shot.position, radius), travel);
    shot.position += touch.map_or(travel, |touch| travel * touch.fraction);
    if touch.is_some() {
        shot.enter(ShotPhase::Stopped);
    }
}

fn replace(owner: &mut FighterState, slot: usize, shot: Shot) {
    let old = core::mem::replace(&mut owner.shots[slot], shot);
    if old.attack != shot.attack {
        owner.free_gates(old.attack);
    }
}
