//! Shots: launches and moves projectiles, turns them into zones, and places and runs summons.
//!
//! Invariant: a projectile gets from its thrower's chest to wherever it is by casts, so it never
//! starts or ends on the far side of a wall.

use arrayvec::ArrayVec;

use super::{AttackerPose, ShotStarts, StepContext, aim};
use crate::data::{Fighter, MoveId};
use crate::state::{BASIC_SHOTS, MAX_SHOTS, Shot, ShotPhase};
use crate::{Action, FighterState, Seat, State};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};

/// How far from any solid a summon's chest is set down.
const SUMMON_RADIUS: Fx = Fx::ratio(1, 10);

/// A move in progress that may launch projectiles: a fighter's own, or a summon's.
#[derive(Clone, Copy)]
struct Launcher {
    pose: AttackerPose,
    move_id: MoveId,
    repeats: u8,
}

/// Advances every shot and launches new ones. Returns where each began this frame.
pub(super) fn update(state: &mut State, context: &StepContext) -> ShotStarts {
    let mut shot_starts = ShotStarts::default();
    for seat in context.setup.seats() {
        let data = context.setup.fighter(seat);
        let starts = &mut shot_starts[seat.index()];
        let mut launchers = ArrayVec::<Launcher, { MAX_SHOTS + 1 }>::new();
        for (slot, from) in starts.iter_mut().enumerate() {
            let shot = &state.fighter(seat).shots[slot];
            if shot.phase().is_none() {
                continue;
            }
            *from = shot.position;
            advance_projectile(&mut state.fighters[seat.index()], slot, data, context);
            if let Some(summon) = advance_summon(state, seat, slot, context) {
                launchers.push(summon);
            }
        }
        let owner = &mut state.fighters[seat.index()];
        if let Action::Attack(move_id) = owner.action()
            && !context.frozen[seat.index()]
            && owner.holding().is_none()
        {
            let launcher =
                Launcher { pose: AttackerPose::of(owner), move_id, repeats: owner.repeats };
            launchers.push(launcher);
            place_summon(owner, launcher, data, context.live_arena);
        }
        for launcher in launchers {
            launch_projectiles(owner, launcher, data, context.live_arena, starts);
        }
    }
    shot_starts
}

/// Advances the summon in `slot` by a frame, if there is one. A summon aims as its move begins.
fn advance_summon(
    state: &mut State,
    seat: Seat,
    slot: usize,
    context: &StepContext,
) -> Option<Launcher> {
    let data = context.setup.fighter(seat);
    let mut shot = state.fighter(seat).shots[slot];
    let (summon, move_id) = shot.summon(data)?;
    let starts_move = shot.age == 0 || shot.phase_age + 1 >= data[move_id].duration();
    if starts_move {
        let foe = aim::toward_nearest_foe(
            state,
            context.setup,
            seat,
            AttackerPose::of_summon(&shot, &data.body),
        );
        if let Some((_, direction)) = foe {
            shot.turn_summon(direction);
        }
    }
    let owner = &mut state.fighters[seat.index()];
    if shot.age >= summon.frames || owner.is_out() {
        replace(owner, slot, Shot::default());
        return None;
    }
    owner.tick_gates(shot.attack_id);
    shot.age += 1;
    if starts_move {
        shot.attack_id = owner.next_attack_id();
        shot.phase_age = 0;
    } else {
        shot.phase_age += 1;
    }
    replace(owner, slot, shot);
    Some(Launcher {
        pose: AttackerPose::of_summon(&shot, &data.body),
        move_id,
        repeats: shot.repeats(),
    })
}

/// Advances the projectile or the zone in `slot` by a frame, if there is one.
fn advance_projectile(
    owner: &mut FighterState,
    slot: usize,
    data: &Fighter,
    context: &StepContext,
) {
    let mut shot = owner.shots[slot];
    let Some((phase, projectile)) = shot.projectile(data) else { return };
    shot.age += 1;
    owner.tick_gates(shot.attack_id);
    let has_its_targets = || {
        let taken = owner.targets_hit(shot.attack_id, 0).count();
        projectile.hit.rehit_frames.is_none() && taken >= usize::from(projectile.hit.targets)
    };
    if phase == ShotPhase::Zone {
        shot.phase_age += 1;
        if projectile.zone.is_none_or(|zone| shot.phase_age >= zone.frames) {
            shot = Shot::default();
        }
    } else if !context.live_arena.arena().bounds.contains(shot.position) {
        shot = Shot::default();
    } else if phase == ShotPhase::Stopped || shot.age >= projectile.frames || has_its_targets() {
        shot = if projectile.zone.is_some() {
            into_zone(shot, owner.next_attack_id())
        } else {
            Shot::default()
        };
    } else {
        shot.velocity.y -= projectile.gravity.per_frame();
        let travel = shot.velocity.map(Fx::per_frame);
        travel_by(&mut shot, travel, projectile.radius, context.live_arena);
    }
    replace(owner, slot, shot);
}

/// A zone is an attack of its own, so it starts with empty gates.
fn into_zone(mut shot: Shot, attack_id: u16) -> Shot {
    shot.enter(ShotPhase::Zone);
    shot.attack_id = attack_id;
    shot.velocity = Vec3::ZERO;
    shot
}

/// Launches the projectiles that the move has for this frame.
fn launch_projectiles(
    owner: &mut FighterState,
    launcher: Launcher,
    data: &Fighter,
    colliders: &dyn Collision,
    starts: &mut [Vec3],
) {
    let Launcher { pose, move_id, repeats } = launcher;
    let attack = &data[move_id];
    let Some(projectile) = &attack.projectile else { return };
    let chest = data.body.chest_at(pose.feet);
    for launch in
        attack.launches().iter().filter(|launch| attack.startup + launch.frame == pose.frame)
    {
        let facing =
            if launch.turn == Fx::ZERO { pose.facing } else { pose.facing.turned(launch.turn) };
        let mut shot = Shot::new(
            ShotPhase::Flying,
            move_id,
            repeats,
            chest,
            projectile.velocity.facing(facing),
        );
        travel_by(
            &mut shot,
            pose.feet + projectile.from.facing(facing) - chest,
            projectile.radius,
            colliders,
        );
        shot.attack_id = owner.next_attack_id();
        let slot = spare_slot(owner, data);
        replace(owner, slot, shot);
        starts[slot] = chest;
    }
}

/// Places the move's summon on its first active frame, replacing the move's previous summon.
fn place_summon(
    owner: &mut FighterState,
    Launcher { pose, move_id, repeats }: Launcher,
    data: &Fighter,
    colliders: &dyn Collision,
) {
    let Some(summon) = &data[move_id].summon else { return };
    if pose.frame != data[move_id].startup {
        return;
    }
    let mut shot =
        Shot::new(ShotPhase::Summon, move_id, repeats, data.body.chest_at(pose.feet), pose.facing);
    travel_by(&mut shot, summon.at.facing(pose.facing), SUMMON_RADIUS, colliders);
    shot.enter(ShotPhase::Summon);
    shot.attack_id = owner.next_attack_id();
    let last = owner
        .shots
        .iter()
        .position(|old| old.phase() == Some(ShotPhase::Summon) && old.move_id() == move_id);
    let slot = last.unwrap_or_else(|| spare_slot(owner, data));
    replace(owner, slot, shot);
}

/// The slot for a new shot: an empty one, else the oldest projectile's or zone's, else the oldest
/// summon's.
fn spare_slot(owner: &FighterState, data: &Fighter) -> usize {
    let has_all_slots =
        data.moves.iter().any(|attack| !attack.volley.is_empty() || attack.summon.is_some());
    let shots = &owner.shots[..if has_all_slots { MAX_SHOTS } else { BASIC_SHOTS }];
    let oldest = || {
        (0..shots.len())
            .max_by_key(|slot| (shots[*slot].phase() != Some(ShotPhase::Summon), shots[*slot].age))
    };
    shots.iter().position(|shot| shot.phase().is_none()).or_else(oldest).unwrap_or_default()
}

/// Moves `shot` by `travel`, or stops it at the first solid on the way.
fn travel_by(shot: &mut Shot, travel: Vec3, radius: Fx, colliders: &dyn Collision) {
    let touch = colliders.cast(&Capsule::sphere(shot.position, radius), travel);
    shot.position += touch.map_or(travel, |touch| travel * touch.fraction);
    if touch.is_some() {
        shot.enter(ShotPhase::Stopped);
    }
}

/// Stores `shot` in `slot`, and frees the gates of any other attack that was there.
fn replace(owner: &mut FighterState, slot: usize, shot: Shot) {
    let old = core::mem::replace(&mut owner.shots[slot], shot);
    if old.attack_id != shot.attack_id {
        owner.free_gates(old.attack_id);
    }
}
