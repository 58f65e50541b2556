//! Places that the bot has reason to go to, other than its foe: the hill, and items.

use coyote_core::data::Hill;
use coyote_core::view::{HillView, ItemView};
use coyote_mechanics::{Fx, Vec3};

use crate::{Observation, float, ground};

/// The bot sets out for the next hill this many frames before the hill moves there.
const HEAD_START_FRAMES: u32 = 90;
/// The value of getting onto the hill, and of moving in from its rim.
const HILL_VALUE: f32 = 6.0;
const HILL_CENTER_VALUE: f32 = 1.0;
const MAX_ITEM_DISTANCE: f32 = 12.0;
/// The bot gives up on an item that its foe is this much nearer to.
const RACE_MARGIN: f32 = 2.0;
/// An item has a base value, plus that of its weapon or healing, less a cost for its distance.
const ITEM_VALUE: f32 = 2.0;
const WEAPON_VALUE: f32 = 4.0;
const MAX_HEAL: u16 = 30;
const HEAL_PER_POINT: f32 = 5.0;
const METRES_PER_POINT: f32 = 5.0;
/// An item that appears later than this loses its base value.
const ITEM_SOON_FRAMES: u16 = 45;

#[derive(Clone, Copy)]
pub(crate) struct Objective {
    pub spot: Vec3,
    /// The bonus for heading there, on the scale of health.
    pub value: f32,
}

/// The most valuable objective, for a bot whose nearest foe is at `foe_spot`.
pub(crate) fn best(obs: &Observation, foe_spot: Option<Vec3>) -> Option<Objective> {
    let items = obs.seen.items().filter_map(|item| item_objective(obs, item, foe_spot));
    items.chain(hill_objective(obs)).max_by(|one, other| one.value.total_cmp(&other.value))
}

/// Whether the bot is on the hill, and a foe at `foe_spot` is not.
pub(crate) fn holds_hill_against(obs: &Observation, foe_spot: Vec3) -> bool {
    target_hill(obs).is_some_and(|it| it.contains(obs.me.position()) && !it.contains(foe_spot))
}

fn target_hill(obs: &Observation) -> Option<Hill> {
    let hill = HillView::new(obs.setup, obs.seen.round(), obs.live_arena.time())?;
    Some(if hill.frames_left < HEAD_START_FRAMES { hill.next } else { hill.now })
}

fn hill_objective(obs: &Observation) -> Option<Objective> {
    let hill = target_hill(obs)?;
    let feet = obs.me.position();
    if !hill.contains(feet) {
        return Some(Objective { spot: hill.at, value: HILL_VALUE });
    }
    let is_near_rim = (hill.at - feet).flat().length() > hill.radius * Fx::HALF;
    is_near_rim.then_some(Objective { spot: hill.at, value: HILL_CENTER_VALUE })
}

fn item_objective(obs: &Observation, item: ItemView, foe_spot: Option<Vec3>) -> Option<Objective> {
    let data = obs.setup.item(item.item);
    let distance_from = |point: Vec3| float((item.position - point).length());
    let distance = distance_from(obs.me.position());
    let loses_race = foe_spot.is_some_and(|foe| distance >= distance_from(foe) + RACE_MARGIN);
    if distance >= MAX_ITEM_DISTANCE || loses_race {
        return None;
    }
    let healing = data.heal.min(obs.my_data.health - obs.me.health());
    let benefit = match data.weapon {
        Some(_) if obs.me.item().is_none() => WEAPON_VALUE,
        None if healing > 0 => f32::from(healing.min(MAX_HEAL)) / HEAL_PER_POINT,
        _ => return None,
    };
    let mut value = ITEM_VALUE + benefit - distance / METRES_PER_POINT;
    if item.due > ITEM_SOON_FRAMES {
        value -= ITEM_VALUE;
    }
    Some(Objective { spot: ground::below(obs, item.position)?, value })
}
