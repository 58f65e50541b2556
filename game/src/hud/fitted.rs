//! One line of text that never outgrows its place: it gets smaller, and then it is shortened.

use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::write;
use crate::scene::SceneSet;
use crate::theme::text;

const SMALLEST_SIZE: f32 = 11.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fit.in_set(SceneSet::Flush));
}

/// A text that is kept as wide as its parent at most. Set `words` to change it.
#[derive(Component)]
pub(super) struct Fitted {
    pub words: String,
    size: f32,
    /// The most graphemes that have room.
    room: usize,
}

/// A node that takes the rest of its row, with `words` in it. `marker` goes on the text.
pub(super) fn fitted(words: &str, size: f32, colour: Color, marker: impl Bundle) -> impl Bundle {
    let place = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        align_items: AlignItems::Center,
        overflow: Overflow::clip(),
        ..default()
    };
    let line = (
        Fitted { words: words.to_owned(), size, room: usize::MAX },
        text(words, size, colour),
        TextLayout::no_wrap(),
        Node { flex_shrink: 0.0, ..default() },
    );
    (place, children![(line, marker)])
}

/// Goes by the last frame's layout. Sizes are whole numbers, since each costs a font atlas.
fn fit(
    mut lines: Query<(&mut Fitted, &mut Text, &mut TextFont, &ComputedNode, &ChildOf)>,
    places: Query<&ComputedNode>,
) {
    for (mut fitted, mut text, mut font, node, parent) in &mut lines {
        let width = places.get(parent.parent()).map_or(0.0, |place| place.size.x);
        if width > 0.0 && node.size.x > width + 1.0 {
            let size = fitted.size * width / node.size.x;
            if size < SMALLEST_SIZE {
                let shown = fitted.words.graphemes(true).count().min(fitted.room);
                fitted.room = (shown as f32 * size / SMALLEST_SIZE) as usize;
            }
            fitted.size = size.floor().max(SMALLEST_SIZE);
            font.font_size = TextFont::from_font_size(fitted.size).font_size;
        }
        let Fitted { words, room, .. } = &*fitted;
        if words.graphemes(true).nth(*room).is_some() {
            let kept = String::from_iter(words.graphemes(true).take(room.saturating_sub(1)));
            write(&mut text, &format!("{}...", kept.trim_end()));
        } else {
            write(&mut text, words);
        }
    }
}
