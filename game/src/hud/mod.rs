//! What is written over a match. It is redrawn from the show, so a rollback needs no handling.

mod banner;
mod cards;
mod hints;
mod tags;

use bevy::prelude::*;

use crate::flow::{Screen, SharedGame};
use crate::scene::{Prop, Step};

pub fn plugin(app: &mut App) {
    app.add_plugins((cards::plugin, tags::plugin, banner::plugin, hints::plugin));
    app.add_systems(Update, show_during_match.in_set(Step::Flush));
}

/// A layer of the HUD. It fills the window, and is hidden under menus.
#[derive(Component)]
#[require(Prop)]
struct Layer;

fn layer(node: Node) -> impl Bundle {
    (Layer, Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..node })
}

fn show_during_match(game: NonSend<SharedGame>, mut layers: Query<&mut Visibility, With<Layer>>) {
    let visibility = shown_if(game.borrow().screen == Screen::Match);
    for mut layer in &mut layers {
        layer.set_if_neq(visibility);
    }
}

fn shown_if(condition: bool) -> Visibility {
    if condition { Visibility::Inherited } else { Visibility::Hidden }
}

/// Changes a text only if it differs, since that lays it out again.
fn write(text: &mut Mut<Text>, words: &str) {
    let words = crate::theme::printable(words);
    if text.0 != words {
        text.0 = words;
    }
}
