//! Where a bot has reason to go, apart from at its foe: to the hill, or to an item.

use coyote_core::view::{HillView, ItemView};
use coyote_mechanics::{Fx, Vec3};

use crate::{Scene, ground, number};

/// It sets out for the hill's next place this many frames before the hill does.
const HEAD_START: u32 = 90;
/// It does not go further than this for an item.
const FURTHEST: f32 = 12.0;

#[derive(Clone, Copy)]
pub(crate) struct Errand {
    pub spot: Vec3,
    /// What getting on with it is worth, in health.
    pub worth: f32,
}

fn hill(scene: &Scene) -> Option<coyote_core::data::Hill> {
    let hill = HillView::new(scene.setup, scene.seen.round(), scene.colliders.time())?;
    Some(if hill.frames_left < HEAD_START { hill.next } else { hill.now })
}

/// Whether it is on the hill, and a foe at `spot` is not.
pub(crate) fn holds_hill_from(scene: &Scene, spot: Vec3) -> bool {
    hill(scene).is_some_and(|hill| hill.contains(scene.me.position()) && !hill.contains(spot))
}

/// The one that is worth most, for a bot whose nearest foe is at `rival`.
pub(crate) fn best(scene: &Scene, rival: Option<Vec3>) -> Option<Errand> {
    let feet = scene.me.position();
    let to_hill = hill(scene).and_then(|hill| {
        let is_at_rim = (hill.at - feet).flat().length() > hill.radius * Fx::HALF;
        let worth = if hill.contains(feet) { is_at_rim.then_some(1.0)? } else { 6.0 };
        Some(Errand { spot: hill.at, worth })
    });
    let items = scene.seen.items().filter_map(|item| fetch(scene, item, rival));
    items.chain(to_hill).max_by(|one, other| one.worth.total_cmp(&other.worth))
}

fn fetch(scene: &Scene, item: ItemView, rival: Option<Vec3>) -> Option<Errand> {
    let (data, away) =
        (scene.setup.item(item.item), |from: Vec3| number((item.position - from).length()));
    let healed = data.heal.min(scene.data.health - scene.me.health());
    let arms = data.weapon.is_some() && scene.me.item().is_none();
    let distance = away(scene.me.position());
    let is_wanted = (arms || data.weapon.is_none() && healed > 0) && distance < FURTHEST;
    (is_wanted && rival.is_none_or(|rival| distance < away(rival) + 2.0)).then_some(())?;
    let worth = 2.0 + if arms { 4.0 } else { f32::from(healed.min(30)) / 5.0 } - distance / 5.0;
    Some(Errand {
        spot: ground::below(scene, item.position)?,
        worth: worth - if item.due > 45 { 2.0 } else { 0.0 },
    })
}
