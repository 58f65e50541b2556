//! Training's frame meter: one cell for each frame of each fighter.

use bevy::prelude::*;
use coyote_lab::{Cell, Training};

use crate::flow::Drill;
use crate::scene::Step;
use crate::theme::{AMBER, CREAM, DIM, ICE, PLATE, SIDES, text};

const FRAMES: usize = 90;
const KINDS: [(Cell, &str, Color); 8] = [
    (Cell::Startup, "startup", SIDES[3]),
    (Cell::Active, "active", SIDES[0]),
    (Cell::Recovery, "recovery", SIDES[1]),
    (Cell::Stun, "stun", SIDES[2]),
    (Cell::GuardStun, "guard stun", AMBER),
    (Cell::Hitstop, "hitstop", DIM),
    (Cell::Invulnerable, "dodging", CREAM),
    (Cell::Guard, "guard", ICE),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(Step::Paint));
}

/// A row, of which the player's is the first, and a frame.
#[derive(Component)]
struct Place(usize, usize);

pub(super) fn spawn(plate: &mut ChildSpawnerCommands) {
    for (row, name) in ["you", "foe"].into_iter().enumerate() {
        plate
            .spawn(Node { column_gap: px(2), height: px(14), align_items: AlignItems::Center, ..default() })
            .with_children(|line| {
                line.spawn((text(name, 12.0, DIM), Node { width: px(28), ..default() }));
                (0..FRAMES).for_each(|frame| {
                    _ = line.spawn((Place(row, frame), Node { width: px(7), height: px(14), ..default() }))
                });
            });
    }
    plate.spawn(Node { column_gap: px(16), ..default() }).with_children(|legend| {
        KINDS.iter().for_each(|(_, name, colour)| _ = legend.spawn(text(name, 12.0, *colour)));
    });
}

fn paint(drill: Single<&Drill>, mut cells: Query<(&Place, &mut BackgroundColor)>) {
    let meter = drill.meter(FRAMES);
    for (Place(row, frame), mut colour) in &mut cells {
        let cell = [&meter.player_cells, &meter.foe_cells][*row].get(*frame);
        let kind = KINDS.iter().find(|(kind, ..)| Some(kind) == cell);
        colour.set_if_neq(BackgroundColor(kind.map_or(PLATE, |(.., colour)| *colour)));
    }
}

/// The advantage and the combo, once there has been an exchange.
pub(super) fn summary(training: &Training) -> String {
    let meter = training.meter(0);
    let advantage = meter.advantage.map(|frames| format!("   advantage {frames:+}"));
    let combo = meter.combo.map(|combo| match combo.hits {
        1 => format!("   {} damage", combo.damage),
        hits if combo.is_escapable() => {
            format!("   {hits} hits, {} damage, escapable ({} free)", combo.damage, combo.free_frames)
        }
        hits => format!("   {hits} hits, {} damage, no escape", combo.damage),
    });
    advantage.into_iter().chain(combo).collect()
}
