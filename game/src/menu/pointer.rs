//! Menus by mouse: pointing moves the focus, a click acts, and the wheel scrolls.
//!
//! Invariant: a click acts where the button went down, however long its frame takes. With
//! `--verbose`, each click logs what became of it.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::input::InputSystems;
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::window::{CursorMoved, WindowEvent};

use super::action::MenuAction;
use super::cursor::Cursor;
use super::draw::Scroll;
use super::widgets::{ClickTarget, Widget};
use crate::flow::{Activated, AdvanceSet, ScreenOpened};

/// A click this soon after another, and within [`DOUBLE_CLICK_DISTANCE`] of it, is a double click.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f32 = 12.0;
const WHEEL_STEP: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CursorMoved>()
        .add_systems(Update, (hover_and_click, scroll_by_wheel).before(AdvanceSet));
    app.add_message::<WindowEvent>().init_resource::<Mouse>().add_systems(
        PreUpdate,
        (
            rewind_to_press.after(InputSystems).before(UiSystems::Focus),
            undo_rewind.after(UiSystems::Focus),
        )
            .chain(),
    );
    app.init_resource::<LastClick>().add_observer(
        |_: On<ScreenOpened>, mut last: ResMut<LastClick>| last.has_opened_screen = true,
    );
    app.add_systems(PostUpdate, log_widgets.after(UiSystems::Layout));
}

#[derive(Resource, Default)]
struct Mouse {
    /// Where the pointer is, in logical pixels, unless it has left the window.
    at: Option<Vec2>,
    /// Where the left button went down, if it did in this frame.
    pressed_at: Option<Vec2>,
    /// The window's own pointer, in physical pixels, while the press stands in for it.
    before_rewind: Option<Vec2>,
}

#[derive(Resource, Default)]
struct LastClick {
    when_and_where: Option<(Duration, Vec2)>,
    /// Whether a screen has opened since that click.
    has_opened_screen: bool,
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
    pub fn click(&mut self, target: ClickTarget, at: Vec2) {
        let now = self.time.elapsed();
        let is_double = |(when, place): (_, Vec2)| {
            now - when < DOUBLE_CLICK_TIME && place.distance(at) < DOUBLE_CLICK_DISTANCE
        };
        // The second half of a double click was not meant for a screen that has only just come up.
        if self.last.has_opened_screen && self.last.when_and_where.is_some_and(is_double) {
            debug!("click: ignored, as the second half of a double click");
            return;
        }
        debug!("click: {:?}", target.action);
        *self.last = LastClick { when_and_where: Some((now, at)), has_opened_screen: false };
        // The cursor belongs to the page under the name box.
        if !matches!(target.action, MenuAction::EndTyping(_)) {
            *self.cursor =
                Cursor { row: target.row, column: target.column, is_placed: true, capture: None };
        }
        self.commands.trigger(Activated { action: target.action, step: target.step });
    }
}

/// Bevy tests a press against wherever the pointer is at the end of the frame, and in a slow frame
/// the hand has moved on by then. So the window's pointer goes back to the press for that test.
fn rewind_to_press(
    mut events: MessageReader<WindowEvent>,
    mut mouse: ResMut<Mouse>,
    mut window: Single<&mut Window>,
) {
    mouse.pressed_at = None;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => mouse.at = Some(moved.position),
            WindowEvent::CursorLeft(_) => mouse.at = None,
            WindowEvent::MouseButtonInput(input)
                if input.button == MouseButton::Left && input.state.is_pressed() =>
            {
                mouse.pressed_at = mouse.pressed_at.or(mouse.at);
            }
            _ => {}
        }
    }
    if mouse.pressed_at.is_some() {
        mouse.before_rewind = window.physical_cursor_position();
        window.bypass_change_detection().set_cursor_position(mouse.pressed_at);
    }
}

/// Restores the window's pointer, or Bevy would move the real pointer to the rewound position.
fn undo_rewind(mouse: Res<Mouse>, mut window: Single<&mut Window>) {
    if mouse.pressed_at.is_some() {
        let place = mouse.before_rewind.map(|place| place.as_dvec2());
        window.bypass_change_detection().set_physical_cursor_position(place);
    }
}

fn hover_and_click(
    mut clicker: Clicker,
    mut moves: MessageReader<CursorMoved>,
    mouse: Res<Mouse>,
    touches: Res<Touches>,
    targets: Query<(&ClickTarget, Ref<Interaction>)>,
) {
    // A page that appears under a resting pointer must not take the focus from the keys.
    let has_moved = moves.read().count() > 0;
    let mut has_hit = false;
    for (target, interaction) in &targets {
        match *interaction {
            // Nobody fights with the mouse, so a click needs no grace period. Touches are handled
            // when they end, in `touch`.
            Interaction::Pressed if interaction.is_changed() && !touches.any_just_pressed() => {
                has_hit = true;
                clicker.click(*target, mouse.pressed_at.unwrap_or_default());
            }
            Interaction::Hovered if has_moved && clicker.cursor.capture.is_none() => {
                clicker.cursor.row = target.row;
                clicker.cursor.column = target.column;
            }
            _ => {}
        }
    }
    if let Some(at) = mouse.pressed_at
        && !has_hit
    {
        debug!("click: no item at {:.0} {:.0}", at.x, at.y);
    }
}

fn scroll_by_wheel(mut wheel: MessageReader<MouseWheel>, mut scroll: ResMut<Scroll>) {
    for turn in wheel.read() {
        scroll.0 -= turn.y * if turn.unit == MouseScrollUnit::Line { WHEEL_STEP } else { 1.0 };
    }
}

/// With `--verbose`, gives each widget's id, place and size, so that a script can click it.
fn log_widgets(widgets: Query<(&Widget, Ref<UiGlobalTransform>, &ComputedNode)>) {
    for (Widget(action), place, node) in widgets.iter().filter(|(_, place, _)| place.is_changed()) {
        let place = place.translation;
        let size = node.size;
        debug!(
            "widget: {action:?} @ {:.0} {:.0} size {:.0} {:.0}",
            place.x, place.y, size.x, size.y
        );
    }
}
