//! Items: announced, dropped, carried by platforms, picked up and knocked loose.
//!
//! Invariant: everyone who reaches an item on one frame gets it, so no seat is first.

use bytemuck::Zeroable;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::mover::{Body, Walker};
use coyote_mechanics::{Collision, Fx, SKIN, Vec3};

use super::Frame;
use super::resolve::Wounds;
use crate::data::ItemId;
use crate::state::{Load, Loose};
use crate::{Event, Events, FighterState, Phase, Seat, State};

/// The frames from the start of a round's fight until the first item is announced.
const FIRST_ANNOUNCEMENT: u32 = 180;
/// The frames from one announcement to the next.
const ANNOUNCEMENT_INTERVAL: u32 = 480;
/// The frames from an item's announcement until it drops.
const NOTICE_FRAMES: u16 = 120;
/// The frames from an item's drop until it goes.
const LIFE_FRAMES: u16 = 780;
/// The frames for which nobody can pick up an item that was knocked loose.
const OUT_OF_REACH_FRAMES: u16 = 30;
/// An item moves as a ball of this radius.
const RADIUS: Fx = Fx::ratio(3, 10);
const BALL: Body = Body { radius: RADIUS, height: Fx::from_bits(2 * RADIUS.to_bits()) };
/// How near a body an item is picked up. This is wide, so that a rollback seldom takes a pickup
/// back.
const PICKUP_REACH: Fx = Fx::ratio(6, 10);

pub(super) fn update(state: &mut State, frame: &Frame, wounds: &Wounds, events: &mut Events) {
    if frame.setup.rules().items.is_empty() {
        return;
    }
    for item in state.world.items.iter_mut().filter(|item| item.load.item().is_some()) {
        advance(item, frame);
    }
    if state.phase() == Phase::Fight {
        knock_loose(state, frame, wounds, events);
        pick_up(state, frame, events);
        announce(state, frame, events);
    }
}

fn center(item: &Loose) -> Vec3 {
    item.walker.feet + Vec3::up(RADIUS)
}

/// Lets a frame pass for an item. It goes when its time is up, outside the bounds, or if a platform
/// crushes it.
fn advance(item: &mut Loose, frame: &Frame) {
    if item.due > 0 {
        item.due -= 1;
        return;
    }
    if item.life <= 1 || !frame.colliders.arena().bounds.contains(center(item)) {
        *item = Loose::zeroed();
        return;
    }
    let (scene, gait) = (frame.colliders.scene(), &frame.setup.gait);
    let is_buried = || {
        let overlap = frame.colliders.still().depth(&BALL.at(item.walker.feet));
        overlap.is_some_and(|overlap| overlap.depth > SKIN + SKIN)
    };
    if item.life == LIFE_FRAMES && is_buried() {
        item.walker = Walker::spawn(&scene, gait, BALL, item.walker.feet);
    }
    item.life -= 1;
    item.wait = item.wait.saturating_sub(1);
    let velocity = &mut item.walker.velocity;
    velocity.y = frame.setup.rules().tuning.movement.after_gravity(velocity.y);
    if item.walker.step_loose(&scene, gait, BALL).is_crushed {
        *item = Loose::zeroed();
    }
}

fn knock_loose(state: &mut State, frame: &Frame, wounds: &Wounds, events: &mut Events) {
    for actor in frame.setup.seats() {
        let fighter = &mut state.fighters[actor.index()];
        let Some(item) = fighter.load.item() else { continue };
        let grip = frame.setup.item(item).weapon.as_ref().map_or(0, |weapon| weapon.grip);
        if fighter.is_out() || wounds[actor.index()].is_some_and(|damage| damage > grip) {
            let chest = frame.setup.fighter(actor).body.chest_at(fighter.position());
            let mut loose = new_item(core::mem::take(&mut fighter.load), chest);
            // The item stays behind as its owner flies off.
            loose.walker.velocity =
                Vec3::up(Fx::int(8)) - fighter.velocity().flat().at_most(Fx::ONE);
            loose.wait = OUT_OF_REACH_FRAMES;
            add(state, loose);
            events.push(Event::ItemLost { actor, item });
        }
    }
}

fn pick_up(state: &mut State, frame: &Frame, events: &mut Events) {
    for slot in 0..state.world.items.len() {
        let loose = state.world.items[slot];
        let Some(item) = loose.load.item() else { continue };
        if loose.due > 0 || loose.wait > 0 {
            continue;
        }
        let data = frame.setup.item(item);
        for actor in frame.setup.seats() {
            let fighter = &mut state.fighters[actor.index()];
            let has_room = data.weapon.is_none() || fighter.load.item().is_none();
            let can_act = !fighter.is_out() && !fighter.action().is_stunned();
            if has_room && can_act && reaches(fighter, actor, center(&loose), frame) {
                let full_health = frame.setup.fighter(actor).health;
                fighter.health = (fighter.health + data.heal).min(full_health);
                if data.weapon.is_some() {
                    fighter.load = loose.load;
                }
                state.world.items[slot] = Loose::zeroed();
                events.push(Event::Pickup { actor, item });
            }
        }
    }
}

/// Whether a fighter is near enough to pick up the item at `center`, with no solid in between.
fn reaches(fighter: &FighterState, seat: Seat, center: Vec3, frame: &Frame) -> bool {
    let body = frame.setup.fighter(seat).body;
    let offset = center - fighter.position();
    offset.x.abs().max(offset.z.abs()) <= body.radius + PICKUP_REACH
        && Capsule::sphere(center, PICKUP_REACH).gap_to(&body.at(fighter.position())).touches()
        && frame.colliders.ray(body.chest_at(fighter.position()), center).is_none()
}

/// Announces the next item, if one is due. The seed picks its kind and its spot.
fn announce(state: &mut State, frame: &Frame, events: &mut Events) {
    let rules = frame.setup.rules();
    let countdown =
        if rules.options.kind.has_rounds() { rules.options.countdown_frames } else { 0 };
    let since_first = state.world.time.checked_sub(u32::from(countdown) + FIRST_ANNOUNCEMENT);
    if since_first.is_none_or(|frames| frames % ANNOUNCEMENT_INTERVAL != 0) {
        return;
    }
    let moment = u64::from(state.round) << 32 | u64::from(state.world.time);
    let random = xxhash_rust::xxh3::xxh3_64_with_seed(&moment.to_le_bytes(), rules.seed);
    let item = ItemId((random % rules.items.len() as u64) as u8);
    let [first, second] =
        [0, 1].map(|next| frame.colliders.arena().item_spot((random >> 32) + next));
    let mut lying = state.world.items.iter().filter(|other| other.load.item().is_some());
    let is_first_free = lying.all(|other| (other.walker.feet - first).flat().length() > Fx::ONE);
    let uses = frame.setup.item(item).weapon.as_ref().map_or(0, |weapon| weapon.uses);
    let loose = new_item(Load::new(item, uses), if is_first_free { first } else { second });
    add(state, Loose { due: NOTICE_FRAMES, ..loose });
    events.push(Event::ItemComing { item });
}

fn new_item(load: Load, center: Vec3) -> Loose {
    let walker = Walker::at(center - Vec3::up(RADIUS));
    Loose { walker, load, due: 0, wait: 0, life: LIFE_FRAMES }
}

/// Puts `item` in an empty slot, or else in that of the item which would go first.
fn add(state: &mut State, item: Loose) {
    if let Some(slot) = state.world.items.iter_mut().min_by_key(|old| old.life) {
        *slot = item;
    }
}
