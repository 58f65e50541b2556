//! The graph of how far each recent tick rolled back, in practice under lag.

use bevy::prelude::*;
use coyote_rollback::PREDICTION_WINDOW;

use crate::flow::PracticeMatch;
use crate::scene::SceneSet;
use crate::theme::{AMBER, PLATE};

const TICKS: usize = 180;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit.in_set(SceneSet::Paint));
}

/// The bar for the tick that was this many ticks ago.
#[derive(Component)]
struct Bar(usize);

pub(super) fn spawn(plate: &mut ChildSpawnerCommands) {
    plate
        .spawn((
            Node { width: percent(100), height: px(48), align_items: AlignItems::End, ..default() },
            BackgroundColor(PLATE),
        ))
        .with_children(|graph| {
            for age in (0..TICKS).rev() {
                graph.spawn((
                    Bar(age),
                    Node { flex_grow: 1.0, ..default() },
                    BackgroundColor(AMBER),
                ));
            }
        });
}

fn fit(practice: Single<&PracticeMatch>, mut bars: Query<(&Bar, &mut Node)>) {
    let depths: Vec<_> = practice.rollback_depths().collect();
    for (Bar(age), node) in &mut bars {
        let depth = depths.iter().rev().nth(*age).copied().unwrap_or_default();
        node.map_unchanged(|node| &mut node.height)
            .set_if_neq(percent(100.0 * f32::from(depth) / f32::from(PREDICTION_WINDOW)));
    }
}
