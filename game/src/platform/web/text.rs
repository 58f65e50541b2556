//! Has `game/web/text.js` measure and draw any text with a letter that the game's font lacks.
//!
//! Such a text becomes one large glyph, so it is coloured, shadowed and clipped like any other.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::text::{GlyphAtlasInfo, PositionedGlyph, TextLayoutInfo};
use bevy::ui::widget::{measure_text_system, text_system};
use bevy::ui::{AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure, UiSystems};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::theme::has_glyph;

/// The side of the largest texture that WebGL 2 promises.
const MAX_TEXTURE_SIZE: f32 = 2048.0;

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    #[wasm_bindgen(js_name = measureText)]
    fn measure_text(text: &str, size: f32, width: f32, may_break_words: bool) -> Vec<f32>;
    #[wasm_bindgen(js_name = drawText)]
    fn draw_text(
        text: &str,
        size: f32,
        width: u32,
        height: u32,
        margin: u32,
        may_break_words: bool,
        is_centred: bool,
    ) -> Vec<u8>;
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, measure.after(measure_text_system).in_set(UiSystems::Content));
    app.add_systems(
        PostUpdate,
        draw.after(text_system).before(AssetEventSystems).in_set(UiSystems::PostLayout),
    );
}

/// A text that the browser must draw, because the game's font lacks one of its letters.
#[derive(Clone, PartialEq)]
struct FallbackText {
    text: String,
    /// In physical pixels.
    font_size: f32,
    linebreak: LineBreak,
}

/// The last image drawn for a text, which is reused until the text or its box changes.
#[derive(Component)]
struct CachedImage {
    text: FallbackText,
    box_size: Vec2,
    image: Handle<Image>,
}

type Style<'a> = (&'a Text, &'a TextFont, &'a TextLayout, &'a ComputedUiRenderTargetInfo);

impl FallbackText {
    /// `None` if Bevy can draw the text itself.
    fn new((text, font, layout, target): Style) -> Option<Self> {
        let FontSize::Px(size) = font.font_size else { return None };
        if text.chars().all(has_glyph) {
            return None;
        }
        Some(Self {
            text: text.0.clone(),
            font_size: size * target.scale_factor(),
            linebreak: layout.linebreak,
        })
    }

    fn may_break_words(&self) -> bool {
        self.linebreak == LineBreak::WordOrCharacter
    }

    /// The text's size when it is wrapped at `width`.
    fn size(&self, width: f32) -> Vec2 {
        let width = if self.linebreak == LineBreak::NoWrap { f32::MAX } else { width };
        Vec2::from_slice(&measure_text(&self.text, self.font_size, width, self.may_break_words()))
            .ceil()
    }

    /// Draws the text in a box of `box_size`, with `margin` around it for strokes that stick out.
    fn rasterize(&self, box_size: UVec2, margin: u32, is_centred: bool) -> Image {
        let UVec2 { x: width, y: height } = box_size;
        let pixels = draw_text(
            &self.text,
            self.font_size,
            width,
            height,
            margin,
            self.may_break_words(),
            is_centred,
        );
        crate::theme::image(box_size + 2 * margin, pixels)
    }
}

impl Measure for FallbackText {
    fn measure(&mut self, args: MeasureArgs) -> Vec2 {
        let width = args.known_width.unwrap_or(match args.available_width {
            AvailableSpace::Definite(width) => width,
            AvailableSpace::MinContent => 0.0,
            AvailableSpace::MaxContent => f32::MAX,
        });
        let size = self.size(width);
        Vec2::new(args.known_width.unwrap_or(size.x), args.known_height.unwrap_or(size.y))
    }
}

fn measure(mut texts: Query<(Style, &mut ContentSize), Changed<ContentSize>>) {
    for (style, mut size) in &mut texts {
        if let Some(text) = FallbackText::new(style) {
            size.set(NodeMeasure::Custom(Box::new(text)));
        }
    }
}

type TextNode<'a> = (Entity, &'a ComputedNode, &'a mut TextLayoutInfo, Option<&'a CachedImage>);

fn draw(
    mut commands: Commands,
    mut texts: Query<(Style, TextNode), Changed<TextLayoutInfo>>,
    mut images: ResMut<Assets<Image>>,
) {
    for (style, (entity, node, mut layout, cached)) in &mut texts {
        let Some(text) = FallbackText::new(style).filter(|_| !node.is_empty()) else { continue };
        let margin = (text.font_size / 3.0).ceil();
        let largest_box = Vec2::splat(MAX_TEXTURE_SIZE - 2.0 * margin);
        let box_size = text.size(node.size.x).max(node.size).min(largest_box).floor();
        let texture = match cached {
            Some(cached) if cached.text == text && cached.box_size == box_size => cached.image.id(),
            _ => {
                let (_, _, text_layout, _) = style;
                let is_centred = text_layout.justify == Justify::Center;
                let image =
                    images.add(text.rasterize(box_size.as_uvec2(), margin as u32, is_centred));
                commands.entity(entity).insert(CachedImage {
                    text,
                    box_size,
                    image: image.clone(),
                });
                image.id()
            }
        };
        let rect = Rect::from_corners(Vec2::ZERO, box_size + 2.0 * margin);
        let atlas_info = GlyphAtlasInfo { texture, rect, offset: Vec2::ZERO, is_alpha_mask: true };
        layout.glyphs = vec![PositionedGlyph {
            position: box_size / 2.0,
            atlas_info,
            section_index: 0,
            line_index: 0,
        }];
    }
}
