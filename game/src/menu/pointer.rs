//! Menus by mouse: pointing moves the focus, and a click acts.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::window::CursorMoved;

use super::book::OpenPage;
use super::cursor::Cursor;
use super::draw::{Spot, Widget};
use crate::flow::{Advance, Chosen};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CursorMoved>().add_systems(Update, point.before(Advance));
    app.add_systems(PostUpdate, log_widgets.after(UiSystems::Layout));
}

fn point(
    mut commands: Commands,
    mut moves: MessageReader<CursorMoved>,
    spots: Query<(&Spot, Ref<Interaction>)>,
    (mut cursor, page): (ResMut<Cursor>, Res<OpenPage>),
) {
    // A page that appears under a resting pointer must not take the focus from the keys.
    let moved = moves.read().count() > 0;
    for (spot, interaction) in &spots {
        let clicked = interaction.is_changed() && *interaction == Interaction::Pressed;
        if clicked || moved && *interaction == Interaction::Hovered && cursor.waiting.is_none() {
            *cursor = Cursor { row: spot.row, column: spot.column, waiting: None };
        }
        // Nobody fights with the mouse, so a click at the results needs no grace.
        if let Some(act) = page.0.as_ref().filter(|_| clicked).and_then(|page| page.focused_act(&cursor)) {
            commands.trigger(Chosen { act, step: spot.step });
        }
    }
}

/// With `--verbose`, gives each widget's id and place, so that a script can click it.
fn log_widgets(widgets: Query<(&Widget, Ref<UiGlobalTransform>)>) {
    for (Widget(act), place) in widgets.iter().filter(|(_, place)| place.is_changed()) {
        debug!("widget: {act:?} @ {:.0} {:.0}", place.translation.x, place.translation.y);
    }
}
