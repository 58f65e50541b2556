//! The display font for headings: capitals drawn as strokes on a 5 by 7 grid, slanted, outlined and
//! shaded.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy::ui::UiSystems;

use crate::theme::{AMBER, CREAM, INK, image, text};

/// Pixels for each cell of the grid.
const CELL_PIXELS: f32 = 12.0;
const SLANT: f32 = 0.2;
/// Half the width of a stroke, in cells.
const STROKE_RADIUS: f32 = 0.66;
/// Half the width of a stroke with its outline, in cells.
const OUTLINE_RADIUS: f32 = 1.05;
/// The distance from one glyph to the next, in cells.
const ADVANCE: f32 = 6.1;
/// The space around the text in its image, in cells.
const MARGIN: f32 = 1.3;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, update_lettering.before(UiSystems::Prepare));
}

/// A UI node that shows `words` in the display font. Each text is rasterized once and cached, so it
/// should come from a small fixed set. Text with a character that the display font lacks falls back
/// to the ordinary font.
#[derive(Component, Clone, PartialEq)]
#[require(Node)]
pub struct Lettering {
    pub words: String,
    pub height: f32,
}

impl Lettering {
    pub fn new(words: &str, height: f32) -> Self {
        Self { words: words.to_owned(), height }
    }
}

fn update_lettering(
    mut commands: Commands,
    mut headings: Query<(Entity, &Lettering, &mut Node), Changed<Lettering>>,
    mut images: ResMut<Assets<Image>>,
    mut cache: Local<HashMap<String, Handle<Image>>>,
) {
    for (entity, Lettering { words, height }, mut node) in &mut headings {
        node.height = px(*height);
        node.flex_shrink = 0.0;
        node.align_items = AlignItems::Center;
        let mut heading = commands.entity(entity);
        heading.despawn_children();
        if words.chars().all(|letter| letter == ' ' || !strokes(letter).is_empty()) {
            let image =
                cache.entry(words.clone()).or_insert_with(|| images.add(rasterize(words))).clone();
            let width = px(height * image_size(words).x / image_size(words).y);
            let height = px(*height);
            heading.with_child((
                ImageNode::new(image),
                Node { width, height, flex_shrink: 0.0, ..default() },
            ));
        } else {
            // The ordinary font has no outline, so it gets a dark background for contrast.
            let padding = UiRect::horizontal(px(height * 0.22));
            let border_radius = BorderRadius::all(px(height * 0.2));
            let letters = children![(text(words, height * 0.76, AMBER), TextLayout::no_wrap())];
            heading.with_child((
                Node { padding, border_radius, ..default() },
                BackgroundColor(INK),
                letters,
            ));
        }
    }
}

/// The size of the image of `words`, in cells.
fn image_size(words: &str) -> Vec2 {
    Vec2::new(words.len() as f32 * ADVANCE - 2.1 + 6.0 * SLANT, 6.4) + 2.0 * MARGIN
}

/// Rasterizes `words` from each pixel's distance to the nearest stroke.
fn rasterize(words: &str) -> Image {
    let glyphs: Vec<_> = words.chars().map(strokes).collect();
    let distance = |at: Vec2| {
        let at = Vec2::new(at.x - (6.0 - at.y) * SLANT, at.y);
        let index = ((at.x + 1.05) / ADVANCE).floor().clamp(0.0, glyphs.len().max(1) as f32 - 1.0);
        let local = at - Vec2::X * index * ADVANCE;
        let to_stroke = |[from, to]: &[Vec2; 2]| {
            let along = ((local - *from).dot(*to - *from) / from.distance_squared(*to).max(1e-6))
                .clamp(0.0, 1.0);
            local.distance(from.lerp(*to, along))
        };
        glyphs.get(index as usize).into_iter().flatten().map(to_stroke).fold(f32::MAX, f32::min)
    };
    let coverage =
        |distance: f32, width: f32| ((width - distance) * CELL_PIXELS + 0.5).clamp(0.0, 1.0);
    let size = (image_size(words) * CELL_PIXELS).as_uvec2();
    let pixels = (0..size.y)
        .flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y).as_vec2() / CELL_PIXELS - MARGIN));
    let colours = pixels.flat_map(|at| {
        let to_text = distance(at);
        let to_shadow = distance(at - Vec2::Y * 0.5);
        let fill = CREAM
            .mix(&AMBER, (at.y / 3.0).clamp(0.0, 1.0))
            .mix(&Color::srgb(1.0, 0.4, 0.2), (at.y / 3.5 - 1.0).clamp(0.0, 1.0));
        INK.mix(&fill, coverage(to_text, STROKE_RADIUS))
            .with_alpha(coverage(to_text.min(to_shadow), OUTLINE_RADIUS))
            .to_srgba()
            .to_u8_array()
    });
    image(size, colours.collect())
}

/// The line segments of a glyph, or none if the font lacks it. In a path, each pair of digits is a
/// point, x then y from the top, and a space starts a new polyline.
fn strokes(letter: char) -> Vec<[Vec2; 2]> {
    let path = match letter {
        'A' => "060110304146 0444",
        'B' => "0333444536060030414233",
        'C' => "401001051646",
        'D' => "00304145360600",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "40100105164643 2343",
        'H' => "0006 4046 0343",
        'I' => "0040 2026 0646",
        'K' => "0006 40130313 1346",
        'L' => "000646",
        'M' => "0600234046",
        'N' => "06004640",
        'O' => "103041453616050110",
        'P' => "06003041433404",
        'R' => "06003041423303 2346",
        'S' => "40100102133344453606",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "0003264340",
        'W' => "0006234640",
        'Y' => "0001234140 2326",
        '1' => "112026 0646",
        '2' => "00304142050646",
        '3' => "003041423323 3344453606",
        '!' => "1013 1616",
        _ => "",
    };
    let point = |digits: &[u8]| Vec2::new(f32::from(digits[0] - b'0'), f32::from(digits[1] - b'0'));
    let polylines =
        path.split(' ').map(|line| line.as_bytes().chunks_exact(2).map(point).collect::<Vec<_>>());
    polylines
        .flat_map(|points| points.windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>())
        .collect()
}
