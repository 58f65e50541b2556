//! Items: announced, dropped, carried by platforms, picked up and knocked loose.
//!
//! Invariant: everyone who reaches an item on one frame gets it, so no seat is first.

use bytemuck::Zeroable;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::mover::{Body, Walker};
use coyote_mechanics::{Collision, Fx, SKIN, Vec3};

use super::StepContext;
use super::resolve::DamageTaken;
use crate::data::ItemId;
use crate::state::{ItemStack, LooseItem};
use crate::{Event, Events, FighterState, Phase, Seat, State};

/// The frames from the start of a round's fight until the first item is announced.
const FIRST_ANNOUNCEMENT: u32 = 180;
/// The frames from one announcement to the next.
const ANNOUNCEMENT_INTERVAL: u32 = 480;
/// The frames from an item's announcement until it drops.
const NOTICE_FRAMES: u16 = 120;
/// The frames from an item's drop until it vanishes.
const LIFE_FRAMES: u16 = 780;
/// The frames for which nobody can pick up an item that was knocked loose.
const OUT_OF_REACH_FRAMES: u16 = 30;
/// The upward speed of an item that is knocked loose.
const KNOCKED_LOOSE_SPEED: Fx = Fx::int(8);
/// An item moves as a ball of this radius.
const RADIUS: Fx = Fx::ratio(3, 10);
const BALL: Body = Body { radius: RADIUS, height: Fx::from_bits(2 * RADIUS.to_bits()) };
/// How near a body an item is picked up. The reach is wide, so that a rollback seldom takes a
/// pickup back.
const PICKUP_REACH: Fx = Fx::ratio(6, 10);

pub(super) fn update(
    state: &mut State,
    context: &StepContext,
    damage_taken: &DamageTaken,
    events: &mut Events,
) {
    if context.setup.rules().items.is_empty() {
        return;
    }
    for item in state.world.items.iter_mut().filter(|item| item.stack.item().is_some()) {
        advance(item, context);
    }
    if state.phase() == Phase::Fight {
        knock_loose(state, context, damage_taken, events);
        pick_up(state, context, events);
        announce(state, context, events);
    }
}

fn center(item: &LooseItem) -> Vec3 {
    item.walker.feet + Vec3::up(RADIUS)
}

/// Advances a loose item by a frame. The item vanishes when its time is up, outside the bounds, or
/// if a platform crushes it.
fn advance(item: &mut LooseItem, context: &StepContext) {
    if item.drop_delay > 0 {
        item.drop_delay -= 1;
        return;
    }
    if item.life <= 1 || !context.live_arena.arena().bounds.contains(center(item)) {
        *item = LooseItem::zeroed();
        return;
    }
    let scene = context.live_arena.scene();
    let gait = &context.setup.gait;
    let is_buried = || {
        let overlap = context.live_arena.still().depth(&BALL.at(item.walker.feet));
        overlap.is_some_and(|overlap| overlap.depth > SKIN + SKIN)
    };
    if item.life == LIFE_FRAMES && is_buried() {
        item.walker = Walker::spawn(&scene, gait, BALL, item.walker.feet);
    }
    item.life -= 1;
    item.pickup_delay = item.pickup_delay.saturating_sub(1);
    let velocity = &mut item.walker.velocity;
    velocity.y = context.setup.rules().tuning.movement.after_gravity(velocity.y);
    if item.walker.step_loose(&scene, gait, BALL).is_crushed {
        *item = LooseItem::zeroed();
    }
}

fn knock_loose(
    state: &mut State,
    context: &StepContext,
    damage_taken: &DamageTaken,
    events: &mut Events,
) {
    for actor in context.setup.seats() {
        let fighter = &mut state.fighters[actor.index()];
        let Some(item) = fighter.carried.item() else { continue };
        let limit = context.setup.item(item).weapon.as_ref().map_or(0, |weapon| weapon.grip);
        if fighter.is_out() || damage_taken[actor.index()].is_some_and(|damage| damage > limit) {
            let chest = context.setup.fighter(actor).body.chest_at(fighter.position());
            let mut loose = new_item(core::mem::take(&mut fighter.carried), chest);
            // The item stays behind as its owner flies off.
            loose.walker.velocity =
                Vec3::up(KNOCKED_LOOSE_SPEED) - fighter.velocity().flat().at_most(Fx::ONE);
            loose.pickup_delay = OUT_OF_REACH_FRAMES;
            add(state, loose);
            events.push(Event::ItemLost { actor, item });
        }
    }
}

fn pick_up(state: &mut State, context: &StepContext, events: &mut Events) {
    for slot in 0..state.world.items.len() {
        let loose = state.world.items[slot];
        let Some(item) = loose.stack.item() else { continue };
        if loose.drop_delay > 0 || loose.pickup_delay > 0 {
            continue;
        }
        let data = context.setup.item(item);
        for actor in context.setup.seats() {
            let fighter = &mut state.fighters[actor.index()];
            let has_room = data.weapon.is_none() || fighter.carried.item().is_none();
            let can_act = !fighter.is_out() && !fighter.action().is_stunned();
            if has_room && can_act && reaches(fighter, actor, center(&loose), context) {
                let full_health = context.setup.fighter(actor).health;
                fighter.health = (fighter.health + data.heal).min(full_health);
                if data.weapon.is_some() {
                    fighter.carried = loose.stack;
                }
                state.world.items[slot] = LooseItem::zeroed();
                events.push(Event::Pickup { actor, item });
            }
        }
    }
}

/// Whether a fighter is near enough to pick up the item at `center`, with no solid in between.
fn reaches(fighter: &FighterState, seat: Seat, center: Vec3, context: &StepContext) -> bool {
    let body = context.setup.fighter(seat).body;
    let offset = center - fighter.position();
    offset.x.abs().max(offset.z.abs()) <= body.radius + PICKUP_REACH
        && Capsule::sphere(center, PICKUP_REACH).gap_to(&body.at(fighter.position())).touches()
        && context.live_arena.ray(body.chest_at(fighter.position()), center).is_none()
}

/// Announces the next item, if one is due. The seed picks its kind and its spot.
fn announce(state: &mut State, context: &StepContext, events: &mut Events) {
    let rules = context.setup.rules();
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
        [0, 1].map(|next| context.live_arena.arena().item_spot((random >> 32) + next));
    let mut lying = state.world.items.iter().filter(|other| other.stack.item().is_some());
    let is_first_free = lying.all(|other| (other.walker.feet - first).flat().length() > Fx::ONE);
    let uses = context.setup.item(item).weapon.as_ref().map_or(0, |weapon| weapon.uses);
    let loose = new_item(ItemStack::new(item, uses), if is_first_free { first } else { second });
    add(state, LooseItem { drop_delay: NOTICE_FRAMES, ..loose });
    events.push(Event::ItemComing { item });
}

fn new_item(stack: ItemStack, center: Vec3) -> LooseItem {
    let walker = Walker::at(center - Vec3::up(RADIUS));
    LooseItem { walker, stack, drop_delay: 0, pickup_delay: 0, life: LIFE_FRAMES }
}

/// Puts `item` in an empty slot, or else replaces the item that would vanish first.
fn add(state: &mut State, item: LooseItem) {
    if let Some(slot) = state.world.items.iter_mut().min_by_key(|old| old.life) {
        *slot = item;
    }
}
