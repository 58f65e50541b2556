//! Training's frame meter: one cell for each frame of each fighter.

use bevy::prelude::*;
use coyote_lab::{MeterCell, Training};

use crate::flow::TrainingMatch;
use crate::scene::SceneSet;
use crate::theme::{AMBER, CREAM, DIM, ICE, PLATE, SIDES, text};
use crate::words::{tr, variant_text};

const FRAMES: usize = 90;
/// Each kind of cell, with its colour, height and corner radius, so that colour is not the only
/// cue.
const KINDS: [(MeterCell, Color, u8, u8); 8] = [
    (MeterCell::Startup, SIDES[3], 9, 0),
    (MeterCell::Active, SIDES[0], 16, 0),
    (MeterCell::Recovery, SIDES[1], 5, 0),
    (MeterCell::Stun, SIDES[2], 16, 4),
    (MeterCell::GuardStun, AMBER, 12, 4),
    (MeterCell::Hitstop, DIM, 12, 0),
    (MeterCell::Invulnerable, CREAM, 4, 4),
    (MeterCell::Guard, ICE, 8, 4),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(SceneSet::Paint));
}

/// A cell of the meter, by row and frame. The player's row is the first.
#[derive(Component)]
struct MeterSlot(usize, usize);

pub(super) fn spawn(plate: &mut ChildSpawnerCommands) {
    for (row, name) in [tr!("meter-you"), tr!("meter-foe")].into_iter().enumerate() {
        let line = Node {
            width: percent(100),
            column_gap: px(1),
            height: px(16),
            align_items: AlignItems::Center,
            ..default()
        };
        plate.spawn(line).with_children(|line| {
            line.spawn((
                text(&name, 12.0, DIM),
                TextLayout::no_wrap(),
                Node { width: px(30), ..default() },
            ));
            for frame in 0..FRAMES {
                line.spawn((MeterSlot(row, frame), Node { flex_grow: 1.0, ..default() }));
            }
        });
    }
    let legend = Node {
        width: percent(100),
        column_gap: px(12),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        ..default()
    };
    plate.spawn(legend).with_children(|legend| {
        for (kind, colour, height, radius) in KINDS {
            let sample = Node {
                width: px(8),
                height: px(height),
                border_radius: BorderRadius::all(px(radius)),
                ..default()
            };
            let entry = Node { column_gap: px(4), align_items: AlignItems::Center, ..default() };
            legend.spawn((
                entry,
                children![
                    (sample, BackgroundColor(colour)),
                    text(&variant_text("meter", kind), 12.0, colour)
                ],
            ));
        }
    });
}

fn paint(
    training: Single<&TrainingMatch>,
    mut cells: Query<(&MeterSlot, &mut BackgroundColor, &mut Node)>,
) {
    let meter = training.meter(FRAMES);
    for (MeterSlot(row, frame), mut background, mut node) in &mut cells {
        let cell = [&meter.player_cells, &meter.foe_cells][*row].get(*frame);
        let kind = KINDS.into_iter().find(|(kind, ..)| Some(kind) == cell);
        let (colour, height, radius) =
            kind.map_or((PLATE, 2, 0), |(_, colour, height, radius)| (colour, height, radius));
        if background.set_if_neq(BackgroundColor(colour)) {
            node.height = px(height);
            node.border_radius = BorderRadius::all(px(radius));
        }
    }
}

/// The advantage and the combo, once there has been an exchange.
pub(super) fn summary(training: &Training) -> String {
    let meter = training.meter(0);
    let advantage = meter.advantage.map(|frames| tr!("advantage", frames = format!("{frames:+}")));
    let combo = meter.combo.map(|combo| match combo.hits {
        1 => tr!("combo-one", damage = combo.damage),
        hits if combo.is_escapable() => {
            tr!("combo-loose", hits = hits, damage = combo.damage, free = combo.free_frames)
        }
        hits => tr!("combo-tight", hits = hits, damage = combo.damage),
    });
    advantage.into_iter().chain(combo).map(|fact| format!("   {fact}")).collect()
}
