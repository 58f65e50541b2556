//! The projectiles, zones and summons that threaten the bot, whatever their owners do next.

use coyote_core::{Event, Hit, Input, Inputs, step};
use coyote_mechanics::Fx;

use crate::forecast::Act;
use crate::plan::{GUARD_FRAMES, RUN_FRAMES};
use crate::{Observation, float};

/// How far past the present the shots are followed.
const HORIZON: i32 = 20;
/// How far above a hit the bot's feet must be to clear it.
const CLEARANCE: f32 = 0.25;

/// Whether the bot is in a foe's zone, or at its rim.
pub(crate) fn is_in_zone(obs: &Observation) -> bool {
    let Observation { seat, setup, seen, .. } = *obs;
    let mut zones = seen.shots(setup).filter(|it| it.is_zone && setup.are_foes(seat, it.owner));
    zones.any(|zone| (zone.position - obs.me.position()).flat().length() < zone.radius + Fx::HALF)
}

/// Steps the shots that the bot has seen, with the bot standing where it is. Returns the first hit
/// that it would take, with its time.
pub(crate) fn next_hit(obs: &Observation) -> Option<(i32, Hit)> {
    let Observation { seat, setup, colliders, me, .. } = *obs;
    let shots =
        obs.seen.shots(setup).filter(|it| it.velocity.dot(me.position() - it.position) > Fx::ZERO);
    let summoners = obs.seen.summons(setup).map(|summon| summon.owner);
    shots.map(|shot| shot.owner).chain(summoners).find(|owner| setup.are_foes(seat, *owner))?;
    let (mut state, mut sandbox) = (*obs.seen, obs.sandbox.borrow_mut());
    setup
        .seats()
        .for_each(|it| state.set_fighter(it, &obs.seen.fighter(it).with_input(Input::default())));
    state.set_fighter(seat, &me.rested(sandbox.first_state.fighter(seat)));
    state.place_fighter(seat, [me.position(), me.facing()], setup, colliders);
    (-obs.reaction..HORIZON).find_map(|time| {
        step(&mut state, &Inputs::default(), setup, colliders, &mut sandbox.events);
        sandbox.events.as_slice().iter().find_map(|event| match *event {
            Event::Hit(hit) if hit.target == seat && time >= 0 => Some((time, hit)),
            _ => None,
        })
    })
}

/// The damage that the bot takes from a `hit` at `time` if it does `mine`.
pub(crate) fn damage((time, hit): (i32, Hit), mine: &Act, obs: &Observation) -> f32 {
    let guards = mine.profile.command.hold_frames > 1;
    let end = mine.start + if guards { GUARD_FRAMES } else { RUN_FRAMES + 2 };
    let is_later = time > mine.free_at.unwrap_or(end) && mine.height(time) <= mine.fall.floor;
    let is_below = float(hit.at.y - obs.me.position().y) + CLEARANCE < mine.height(time);
    // A summon's move has no trial of its own, so another of its owner's shots stands in for it.
    let moveset = &obs.movesets[hit.actor.index()];
    let own = moveset.find(hit.move_id, false, false).map(|(it, _)| it);
    let attack = own.or_else(|| moveset.profiles.iter().find(|it| it.is_ranged()));
    let hurts = |attack| mine.meet(attack, time, obs).is_some_and(|it| it.outcome.hurts());
    if !is_later && !is_below && attack.map_or(!guards, hurts) { hit.damage.into() } else { 0.0 }
}
