//! Moves the fighters, each by its `Walker`.
//!
//! Invariant: nobody ends a frame inside a solid, or on its far side.

use coyote_mechanics::mover::{Sounding, Stride, Walker};
use coyote_mechanics::{Fx, Vec3};

use super::cache::{KnownMove, KnownMoves};
use super::{Crushed, StepContext, separation};
use crate::data::{Fighter, Movement};
use crate::state::Flag;
use crate::{
    Action, Event, Events, FighterState, LiveArena, MAX_FIGHTERS, Probe, ProbeShape, Seat, State,
};

/// Carries the fighters who stand on a platform, and pushes those whom one runs into. Hitstop stops
/// neither.
pub(super) fn ride_platforms(state: &mut State, context: &StepContext) -> Crushed {
    let mut crushed = Crushed::default();
    let arena = context.live_arena.arena();
    if arena.platforms.is_empty() {
        return crushed;
    }
    let scene = context.live_arena.scene();
    for seat in context.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        if !arena.bounds.contains(fighter.position()) {
            continue;
        }
        let body = context.setup.fighter(seat).body.size();
        let before = fighter.walker.platform_placement();
        // `Walker::hold` is no grab. It only lets platforms carry and push the fighter.
        crushed[seat.index()] = fighter.walker.hold(&scene, &context.setup.gait, body).is_crushed;
        let now = fighter.walker.platform_placement();
        if now != before && (now.is_turned() || before.is_turned()) {
            let turned = now.turn(before.turn_back(fighter.facing));
            fighter.facing = turned.direction().unwrap_or(fighter.facing);
        }
    }
    crushed
}

/// Moves every fighter by its velocity, parts those who overlap, and finds the ground.
pub(super) fn travel(
    state: &mut State,
    context: &StepContext,
    crushed: &Crushed,
    mut known: Option<KnownMoves>,
    events: &mut Events,
) {
    let scene = context.live_arena.scene();
    let begin_move = |walker: &mut Walker, seat: Seat| {
        walker.begin_move(&scene, &context.setup.gait, context.setup.fighter(seat).body.size())
    };
    // Each moving fighter's walker as it was, and its open move unless that is remembered.
    let mut moves = [const { None }; MAX_FIGHTERS];
    for seat in context.unfrozen().filter(|seat| !crushed[seat.index()]) {
        let walker = &mut state.fighters[seat.index()].walker;
        // Whoever has fallen out of the arena stays put, which keeps every position in range.
        if context.live_arena.arena().bounds.contains(walker.feet) {
            let before = *walker;
            let half_done = match known.as_mut().and_then(|known| known.recall(seat, walker)) {
                Some(recalled) => {
                    walker.feet = recalled.halfway;
                    None
                }
                None => Some(begin_move(walker, seat)),
            };
            moves[seat.index()] = Some((before, half_done));
        }
    }
    let pushes = separation::pushes(state, context);
    for seat in context.setup.seats() {
        let Some((before, half_done)) = moves[seat.index()].take() else { continue };
        let (fighter, push) = (&mut state.fighters[seat.index()], pushes[seat.index()]);
        let (halfway, walker) = (fighter.position(), &mut fighter.walker);
        let recalled = known.as_ref().and_then(|known| known.get(seat));
        let has_landed = if let Some(recalled) = recalled.filter(|recalled| recalled.push == push) {
            *walker = recalled.after;
            recalled.has_landed
        } else {
            let half_done = half_done.unwrap_or_else(|| {
                *walker = before;
                begin_move(walker, seat)
            });
            let (Stride { has_landed, .. }, ground) = walker.finish_move(half_done, push);
            report_ground(seat, ground, events);
            if let Some(known) = &mut known {
                known.remember(
                    seat,
                    KnownMove { before, halfway, push, after: *walker, has_landed },
                );
            }
            has_landed
        };
        stand_or_fall(fighter, &context.setup.rules().tuning.movement);
        if has_landed {
            events.push(Event::Land { actor: seat });
        }
        if let Some(index) = bounce(fighter, context.setup.fighter(seat), context.live_arena) {
            state.world.springs_fired |= 1 << index;
            events.push(Event::Spring { actor: seat });
        }
    }
}

fn report_ground(seat: Seat, ground: Option<Sounding>, events: &mut Events) {
    if let Some(Sounding { from, depth, rest, foothold, .. }) = ground
        && events.is_probing()
    {
        let to = from - Vec3::up(depth);
        let shape = ProbeShape::Ground { from, to, found: foothold.map(|_| rest) };
        events.probe(Probe { actor: seat, move_id: None, shape });
    }
}

/// Gives a fighter on the ground its air dodge and its rise back, and applies gravity to any other.
fn stand_or_fall(fighter: &mut FighterState, tuning: &Movement) {
    if fighter.is_grounded() {
        fighter.set(Flag::AirDodgeSpent, false);
        fighter.set(Flag::RiseSpent, false);
        fighter.set(Flag::SpringLaunched, false);
    } else {
        fighter.walker.velocity.y = tuning.after_gravity(fighter.velocity().y);
    }
    if fighter.velocity().y <= Fx::ZERO {
        fighter.set(Flag::JumpRising, false);
    }
}

/// Launches a fighter who stands on a spring, and returns that platform's index.
fn bounce(fighter: &mut FighterState, data: &Fighter, arena: &LiveArena) -> Option<usize> {
    let index = arena.platform_under(fighter).filter(|_| !fighter.is_out())?;
    let speed = arena.arena().platforms[index].spring?;
    // A holder would haul the fighter back down, and a move's motion would drive it down.
    if fighter.action() == Action::Held {
        fighter.begin(Action::Free);
    }
    if let Some(attack) = fighter.current_move(data) {
        let holds_down =
            |frame| matches!(attack.motion_on(frame), [_, Some(up), _] if up <= Fx::ZERO);
        if holds_down(fighter.action_frame) || holds_down(fighter.action_frame + 1) {
            fighter.set(Flag::SpringLaunched, true);
        }
    }
    let velocity = fighter.velocity().flat() + Vec3::up(speed);
    fighter.walker = Walker::at(fighter.position());
    fighter.walker.velocity = velocity;
    // A late jump would replace the spring's speed.
    fighter.jump.forget_ground();
    Some(index)
}
