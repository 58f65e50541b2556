//! The strip along the bottom: the controls in a first match, and what sparring is waiting for.

use bevy::prelude::*;

use super::layer;
use crate::flow::{Purpose, SharedGame};
use crate::menu::control_hints;
use crate::scene::Step;
use crate::theme::{AMBER, CREAM, DIM, INK, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(Step::Build));
}

fn build(mut commands: Commands, game: NonSend<SharedGame>) {
    let game = game.borrow();
    let Some(show) = &game.show else { return };
    let centred = |gap: u16| Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: px(gap),
        ..default()
    };
    let plate = || {
        let node = Node {
            padding: UiRect::axes(px(20), px(8)),
            column_gap: px(30),
            border_radius: BorderRadius::all(px(8)),
            ..default()
        };
        (node, BackgroundColor(INK.with_alpha(0.96)))
    };
    let bottom = Node { justify_content: JustifyContent::End, padding: UiRect::bottom(px(14)), ..centred(8) };
    commands.spawn(layer(bottom)).with_children(|strip| {
        if show.purpose == Purpose::Sparring {
            strip.spawn((plate(), children![text("Sparring until someone opens your link", 17.0, CREAM)]));
        }
        if !game.settings.has_played && show.players.iter().any(|player| player.is_local) {
            let has_pad = game.controls.plugged.contains(&true);
            let menu = ["Menu", "Esc", "Start"].map(str::to_owned);
            strip.spawn(plate()).with_children(|plate| {
                for [what, key, button] in control_hints(&game.settings.bindings).into_iter().chain([menu]) {
                    let keys = if has_pad { format!("{key}/{button}") } else { key };
                    plate.spawn((centred(0), children![text(&keys, 20.0, AMBER), text(&what, 14.0, DIM)]));
                }
            });
        }
    });
}
