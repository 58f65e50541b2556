//! Places fighters between two ticks, and eases away the corrections that rollbacks make to
//! fighters, shots and items.

use bevy::prelude::*;
use coyote_core::view::ObjectId;

use super::{SceneState, fixed, point};
use crate::flow::CurrentDisplay;

/// A rollback correction longer than this is shown at once, as sliding that far would look worse.
const SNAP_DISTANCE: f32 = 1.5;
/// How quickly the error of a shorter correction decays, per second.
const ERROR_DECAY_RATE: f32 = 14.0;

pub(super) fn place_objects(
    display: Res<CurrentDisplay>,
    time: Res<Time>,
    mut scene_state: ResMut<SceneState>,
    // Each object's drawn offset from its true position.
    mut errors: Local<Vec<(ObjectId, Vec3)>>,
) {
    if scene_state.is_new {
        errors.clear();
    }
    let error_now = |&id: &ObjectId| {
        let before = errors.iter().find(|(other, _)| *other == id).map(|(_, error)| *error);
        let corrections = display.corrections.iter().filter(|(other, _)| *other == id);
        let correction = corrections.map(|(_, moved)| point(*moved)).sum();
        (id, smoothed_error(before.unwrap_or_default(), correction, time.delta_secs()))
    };
    *errors = display.objects.iter().map(error_now).collect();

    let mut in_order = errors.iter().map(|(_, error)| *error);
    let mut next_error = || in_order.next().unwrap_or_default();
    let SceneState { feet, shots, items, .. } = &mut *scene_state;
    for ((fighter, player), feet) in display.view.fighters.iter().zip(&display.players).zip(feet) {
        // A respawn is a jump, and is not slid along.
        let travel = Some(point(player.travel)).filter(|travel| travel.length() < SNAP_DISTANCE);
        *feet = point(fighter.position)
            + travel.unwrap_or_default() * display.tick_offset
            + next_error();
    }
    shots.clone_from(&display.view.shots);
    items.clone_from(&display.view.items);
    let shots = shots.iter_mut().map(|shot| &mut shot.position);
    for position in shots.chain(items.iter_mut().map(|item| &mut item.position)) {
        *position += fixed(next_error());
    }
}

/// Adds a rollback `correction` to the drawn offset `error`, and lets it decay for `seconds`.
fn smoothed_error(error: Vec3, correction: Vec3, seconds: f32) -> Vec3 {
    let error = error - correction;
    if error.length() > SNAP_DISTANCE {
        Vec3::ZERO
    } else {
        error * (-ERROR_DECAY_RATE * seconds).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_correction_is_eased_and_a_large_one_snaps() {
        let at_first = smoothed_error(Vec3::ZERO, Vec3::X * 0.5, 1.0 / 240.0);
        assert!((-0.5..-0.45).contains(&at_first.x), "{at_first}");
        assert!(smoothed_error(at_first, Vec3::ZERO, 0.3).length() < 0.01);
        assert_eq!(smoothed_error(Vec3::ZERO, Vec3::X * 2.0, 1.0 / 240.0), Vec3::ZERO);
    }
}
