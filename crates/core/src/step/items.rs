//! Items: announced, dropped, carried by platforms, picked up and knocked loose.
//!
//! Invariant: everyone who reaches an item on one frame gets it, so no seat is first.

use super::Frame;
use super::resolve::Wounds;
use crate::data::ItemId;
use crate::geometry::Capsule;
use crate::state::{Load, Loose};
use crate::{Colliders, Event, Events, FighterState, Fx, Phase, Seat, State, Vec3};

/// One is announced this often, the first this long into a round's fight.
const EVERY: u32 = 480;
const FIRST: u32 = 180;
/// How long it is announced for, and how long it lies after that.
const NOTICE: u16 = 120;
const LIFE: u16 = 780;
/// How long one that is knocked loose flies before anyone can have it.
const OUT_OF_REACH: u16 = 30;
pub(crate) const RADIUS: Fx = Fx::ratio(3, 10);
/// How near a body it is picked up. This is wide, so that a rollback seldom takes a pickup back.
const REACH: Fx = Fx::ratio(6, 10);

pub(super) fn tend(state: &mut State, frame: &Frame, wounds: &Wounds, events: &mut Events) {
    if frame.setup.rules().items.is_empty() {
        return;
    }
    state
        .world
        .items
        .iter_mut()
        .filter(|item| item.load.item().is_some())
        .for_each(|item| age(item, frame));
    if state.phase() == Phase::Fight {
        knock_loose(state, frame, wounds, events);
        pick_up(state, frame, events);
        announce(state, frame, events);
    }
}

fn age(item: &mut Loose, frame: &Frame) {
    if item.due > 0 {
        item.due -= 1;
    } else if item.life <= 1 || !frame.colliders.arena().bounds.contains(item.position) {
        *item = Loose::default();
    } else {
        (item.life, item.wait) = (item.life - 1, item.wait.saturating_sub(1));
        fall(item, frame);
    }
}

/// It stops dead on whatever it comes down on, and drops along a wall.
fn fall(item: &mut Loose, frame: &Frame) {
    let (live_arena, tuning) = (frame.colliders, &frame.setup.rules().tuning.movement);
    if let Some(placement) =
        item.perch.platform().and_then(|index| live_arena.placement(index.into()))
    {
        item.position = placement.place(item.perch.anchor());
        return;
    }
    if let Some((_, overlap)) = live_arena.scene().intruder(&Capsule::sphere(item.position, RADIUS))
    {
        item.position += overlap.normal * overlap.depth;
    }
    item.velocity.y = (item.velocity.y - tuning.gravity.per_frame()).max(-tuning.max_fall_speed);
    let travel = item.velocity.map(Fx::per_frame);
    let touch = live_arena.cast(&Capsule::sphere(item.position, RADIUS), travel);
    item.position += touch.map_or(travel, |touch| travel * touch.fraction);
    let floor = touch.filter(|touch| touch.normal.y > Fx::ZERO).map(|touch| touch.solid);
    item.perch = live_arena.perch(Default::default(), item.position, floor);
    item.velocity = if touch.is_some() { Vec3::ZERO } else { item.velocity };
}

fn knock_loose(state: &mut State, frame: &Frame, wounds: &Wounds, events: &mut Events) {
    for actor in frame.setup.seats() {
        let fighter = &mut state.fighters[actor.index()];
        let Some(item) = fighter.load.item() else { continue };
        let grip = frame.setup.item(item).weapon.as_ref().map_or(0, |weapon| weapon.grip);
        if fighter.is_out() || wounds[actor.index()].is_some_and(|damage| damage > grip) {
            // It stays behind as its owner flies off.
            let velocity = Vec3::up(Fx::int(8)) - fighter.velocity.flat().at_most(Fx::ONE);
            let position = frame.setup.fighter(actor).body.chest_at(fighter.position);
            let (load, wait) = (core::mem::take(&mut fighter.load), OUT_OF_REACH);
            set_down(
                state,
                Loose { position, velocity, load, wait, life: LIFE, ..Loose::default() },
            );
            events.push(Event::ItemLost { actor, item });
        }
    }
}

fn pick_up(state: &mut State, frame: &Frame, events: &mut Events) {
    for slot in 0..state.world.items.len() {
        let loose = state.world.items[slot];
        let Some(item) = loose.load.item().filter(|_| loose.due == 0 && loose.wait == 0) else {
            continue;
        };
        let data = frame.setup.item(item);
        for actor in frame.setup.seats() {
            let fighter = &mut state.fighters[actor.index()];
            let has_room = data.weapon.is_none() || fighter.load.item().is_none();
            if has_room
                && !fighter.is_out()
                && !fighter.action().is_stunned()
                && reaches(fighter, actor, &loose, frame)
            {
                fighter.health =
                    (fighter.health + data.heal).min(frame.setup.fighter(actor).health);
                fighter.load = if data.weapon.is_some() { loose.load } else { fighter.load };
                state.world.items[slot] = Loose::default();
                events.push(Event::Pickup { actor, item });
            }
        }
    }
}

fn reaches(fighter: &FighterState, seat: Seat, item: &Loose, frame: &Frame) -> bool {
    let (body, offset) = (frame.setup.fighter(seat).body, item.position - fighter.position);
    offset.x.abs().max(offset.z.abs()) <= body.radius + REACH
        && Capsule::sphere(item.position, REACH).gap_to(&body.at(fighter.position)).touches()
        && frame.colliders.ray(body.chest_at(fighter.position), item.position).is_none()
}

fn announce(state: &mut State, frame: &Frame, events: &mut Events) {
    let (rules, time) = (frame.setup.rules(), state.world.time);
    let countdown =
        if rules.options.kind.has_rounds() { rules.options.countdown_frames } else { 0 };
    if time.checked_sub(u32::from(countdown) + FIRST).is_none_or(|time| time % EVERY != 0) {
        return;
    }
    let luck = xxhash_rust::xxh3::xxh3_64_with_seed(
        &(u64::from(state.round) << 32 | u64::from(time)).to_le_bytes(),
        rules.seed,
    );
    let (item, spot) = (ItemId((luck % rules.items.len() as u64) as u8), luck >> 32);
    let is_free = |spot: &Vec3| {
        let mut lying = state.world.items.iter().filter(|other| other.load.item().is_some());
        lying.all(|other| (other.position - *spot).flat().length() > Fx::ONE)
    };
    let [first, second] = [spot, spot + 1].map(|spot| frame.colliders.arena().item_spot(spot));
    let load =
        Load::new(item, frame.setup.item(item).weapon.as_ref().map_or(0, |weapon| weapon.uses));
    let position = if is_free(&first) { first } else { second };
    set_down(state, Loose { position, load, due: NOTICE, life: LIFE, ..Loose::default() });
    events.push(Event::ItemComing { item });
}

/// Takes an empty slot, or else that of the item which would go first.
fn set_down(state: &mut State, item: Loose) {
    state.world.items.iter_mut().min_by_key(|old| old.life).into_iter().for_each(|old| *old = item);
}
