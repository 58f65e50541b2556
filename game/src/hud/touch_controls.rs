//! Draws the stick and the buttons of a touch screen.

use bevy::prelude::*;

use super::{SpawnHud, layer};
use crate::controls::Control;
use crate::controls::touch::{BUTTON_RADIUS, STICK_RADIUS, TouchControls, buttons};
use crate::flow::CurrentDisplay;
use crate::scene::SceneSet;
use crate::theme::{AMBER, CREAM, ICE, INK, SIDES, UiLayout, text};
use crate::words::variant_text;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(SpawnHud), place.in_set(SceneSet::Paint)));
}

#[derive(Component, Clone, Copy)]
enum Disc {
    Base,
    Knob,
    Button(Control),
}

fn build(
    mut commands: Commands,
    display: Res<CurrentDisplay>,
    layout: Res<UiLayout>,
    scale: Res<UiScale>,
) {
    if !layout.is_touch || !display.has_local_player() {
        return;
    }
    let disc = |disc: Disc| {
        let node = Node {
            position_type: PositionType::Absolute,
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            border: UiRect::all(px(2)),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        let rim =
            if let Disc::Button(control) = disc { tint(control) } else { CREAM.with_alpha(0.55) };
        (disc, node, BorderColor::all(rim))
    };
    commands.spawn((layer(default()), GlobalZIndex(1))).with_children(|layer| {
        layer.spawn(disc(Disc::Base));
        layer.spawn(disc(Disc::Knob));
        for (control, _) in buttons(Vec2::ZERO) {
            layer.spawn((
                disc(Disc::Button(control)),
                children![(
                    text(&variant_text("control", control), 13.0 / scale.0, CREAM),
                    TextLayout::no_wrap()
                )],
            ));
        }
    });
}

/// A button's colour, which tells whether it moves, defends or attacks.
fn tint(control: Control) -> Color {
    match control {
        Control::Jump => SIDES[3],
        Control::Guard | Control::Dodge => ICE,
        _ => AMBER,
    }
}

fn place(
    window: Single<&Window>,
    (fingers, scale): (Res<TouchControls>, Res<UiScale>),
    mut discs: Query<(&Disc, &mut Node, &mut BackgroundColor)>,
) {
    let size = window.size();
    let idle = INK.with_alpha(0.8);
    for (disc, mut node, mut background) in &mut discs {
        let (middle, radius, colour) = match *disc {
            Disc::Base => (fingers.stick(size).base, STICK_RADIUS, INK.with_alpha(0.55)),
            Disc::Knob => (fingers.stick(size).knob, STICK_RADIUS / 2.0, idle),
            Disc::Button(control) => {
                let middle = buttons(size)
                    .find(|(other, _)| *other == control)
                    .map_or(Vec2::ZERO, |(_, at)| at);
                let trim =
                    if matches!(control, Control::Light | Control::Jump) { 1.0 } else { 3.0 };
                let share = if fingers.holds(control) { 0.8 } else { 0.2 };
                (middle, BUTTON_RADIUS - trim, INK.mix(&tint(control), share).with_alpha(0.8))
            }
        };
        let corner = (middle - radius) / scale.0;
        let width = px(2.0 * radius / scale.0);
        node.set_if_neq(Node {
            left: px(corner.x),
            top: px(corner.y),
            width,
            height: width,
            ..node.clone()
        });
        background.set_if_neq(BackgroundColor(colour));
    }
}
