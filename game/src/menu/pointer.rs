//! Menus by mouse: pointing moves the focus, a click acts, and the wheel scrolls.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::window::CursorMoved;

use super::cursor::Cursor;
use super::draw::Scroll;
use super::widgets::{Spot, Widget};
use crate::flow::{Advance, Chosen, Opened};

/// A click this soon after another, and this near it, is the second half of a double click.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(400), 12.0);
const WHEEL_STEP: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CursorMoved>().add_systems(Update, (point, roll).before(Advance));
    app.init_resource::<LastClick>()
        .add_observer(|_: On<Opened>, mut last: ResMut<LastClick>| last.has_led_on = true);
    app.add_systems(PostUpdate, log_widgets.after(UiSystems::Layout));
}

#[derive(Resource, Default)]
struct LastClick {
    when_and_where: Option<(Duration, Vec2)>,
    /// Whether a screen has opened since.
    has_led_on: bool,
}

/// Acts on clicks and taps.
#[derive(SystemParam)]
pub(super) struct Clicker<'w, 's> {
    commands: Commands<'w, 's>,
    cursor: ResMut<'w, Cursor>,
    last: ResMut<'w, LastClick>,
    time: Res<'w, Time<Real>>,
}

impl Clicker<'_, '_> {
    pub fn click(&mut self, spot: Spot, at: Vec2) {
        let now = self.time.elapsed();
        let is_double = |(when, place): (_, Vec2)| {
            now - when < DOUBLE_CLICK.0 && place.distance(at) < DOUBLE_CLICK.1
        };
        // It was not meant for a screen that has only just come up.
        if self.last.has_led_on && self.last.when_and_where.is_some_and(is_double) {
            return;
        }
        *self.last = LastClick { when_and_where: Some((now, at)), has_led_on: false };
        *self.cursor =
            Cursor { row: spot.row, column: spot.column, is_placed: true, waiting: None };
        self.commands.trigger(Chosen { act: spot.act, step: spot.step });
    }
}

fn point(
    mut clicker: Clicker,
    (mut moves, touches): (MessageReader<CursorMoved>, Res<Touches>),
    spots: Query<(&Spot, Ref<Interaction>)>,
    mut at: Local<Vec2>,
) {
    // A page that appears under a resting pointer must not take the focus from the keys.
    let has_moved = moves.read().last().map(|moved| *at = moved.position).is_some();
    for (spot, interaction) in &spots {
        match *interaction {
            // Nobody fights with the mouse, so a click at the results needs no grace. A finger acts
            // as it lifts.
            Interaction::Pressed if interaction.is_changed() && !touches.any_just_pressed() => {
                clicker.click(*spot, *at)
            }
            Interaction::Hovered if has_moved && clicker.cursor.waiting.is_none() => {
                (clicker.cursor.row, clicker.cursor.column) = (spot.row, spot.column);
            }
            _ => {}
        }
    }
}

fn roll(mut wheel: MessageReader<MouseWheel>, mut scroll: ResMut<Scroll>) {
    for turn in wheel.read() {
        scroll.0 -= turn.y * if turn.unit == MouseScrollUnit::Line { WHEEL_STEP } else { 1.0 };
    }
}

/// With `--verbose`, gives each widget's id, place and size, so that a script can click it.
fn log_widgets(widgets: Query<(&Widget, Ref<UiGlobalTransform>, &ComputedNode)>) {
    for (Widget(act), place, node) in widgets.iter().filter(|(_, place, _)| place.is_changed()) {
        let (place, size) = (place.translation, node.size);
        debug!("widget: {act:?} @ {:.0} {:.0} size {:.0} {:.0}", place.x, place.y, size.x, size.y);
    }
}
