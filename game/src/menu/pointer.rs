//! Menus by mouse: pointing moves the focus, and a click acts.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::window::CursorMoved;

use super::Nav;
use super::draw::Spot;
use crate::flow::{Advance, SharedGame};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CursorMoved>().add_systems(Update, point.before(Advance));
    app.add_systems(PostUpdate, log_places.after(UiSystems::Layout));
}

fn point(mut moves: MessageReader<CursorMoved>, spots: Query<(&Spot, Ref<Interaction>)>, game: NonSend<SharedGame>) {
    // A page that appears under a resting pointer must not take the focus from the keys.
    let moved = moves.read().count() > 0;
    let mut game = game.borrow_mut();
    for (spot, interaction) in &spots {
        let clicked = interaction.is_changed() && *interaction == Interaction::Pressed;
        if clicked {
            game.cursor.waiting = None;
        }
        if (clicked || moved && *interaction == Interaction::Hovered) && game.cursor.waiting.is_none() {
            (game.cursor.row, game.cursor.column) = (spot.row, spot.column);
        }
        if clicked {
            game.click([Nav::Left, Nav::Confirm, Nav::Right][(spot.step + 1) as usize]);
        }
    }
}

/// With `--verbose`, says where each item is, so that a script can click it.
fn log_places(items: Query<(&Name, Ref<UiGlobalTransform>), With<Spot>>) {
    for (name, place) in items.iter().filter(|(_, place)| place.is_changed()) {
        debug!("item: {name} @ {:.0} {:.0}", place.translation.x, place.translation.y);
    }
}
