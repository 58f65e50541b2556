//! Has `game/web/text.js` measure and draw any text with a letter that the game's font lacks.
//!
//! Such a text becomes one large glyph, so it is coloured, shadowed and clipped like any other.

use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::text::{GlyphAtlasInfo, PositionedGlyph, TextLayoutInfo};
use bevy::ui::widget::{measure_text_system, text_system};
use bevy::ui::{AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure, UiSystems};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::theme::is_carried;

/// The side of the largest texture that WebGL 2 promises.
const LARGEST: f32 = 2048.0;

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    #[wasm_bindgen(js_name = measureText)]
    fn measure_text(words: &str, size: f32, width: f32, may_cut: bool) -> Vec<f32>;
    #[wasm_bindgen(js_name = drawText)]
    fn draw_text(
        words: &str,
        size: f32,
        width: u32,
        height: u32,
        margin: u32,
        may_cut: bool,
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

/// A text, with its size in physical pixels.
#[derive(Clone, PartialEq)]
struct Foreign {
    words: String,
    size: f32,
    breaks: LineBreak,
}

/// The picture of a text in a box of this size.
#[derive(Component)]
struct Drawn(Foreign, Vec2, Handle<Image>);

type Style<'a> = (&'a Text, &'a TextFont, &'a TextLayout, &'a ComputedUiRenderTargetInfo);

impl Foreign {
    fn of((text, font, layout, target): Style) -> Option<Self> {
        let FontSize::Px(size) = font.font_size else { return None };
        let is_foreign = !text.chars().all(is_carried);
        is_foreign.then(|| Self {
            words: text.0.clone(),
            size: size * target.scale_factor(),
            breaks: layout.linebreak,
        })
    }

    fn may_cut(&self) -> bool {
        self.breaks == LineBreak::WordOrCharacter
    }

    fn extent(&self, width: f32) -> Vec2 {
        let width = if self.breaks == LineBreak::NoWrap { f32::MAX } else { width };
        Vec2::from_slice(&measure_text(&self.words, self.size, width, self.may_cut())).ceil()
    }
}

impl Measure for Foreign {
    fn measure(&mut self, room: MeasureArgs) -> Vec2 {
        let width = room.known_width.unwrap_or(match room.available_width {
            AvailableSpace::Definite(width) => width,
            AvailableSpace::MinContent => 0.0,
            AvailableSpace::MaxContent => f32::MAX,
        });
        let extent = self.extent(width);
        Vec2::new(room.known_width.unwrap_or(extent.x), room.known_height.unwrap_or(extent.y))
    }
}

fn measure(mut texts: Query<(Style, &mut ContentSize), Changed<ContentSize>>) {
    for (style, mut size) in &mut texts {
        Foreign::of(style)
            .into_iter()
            .for_each(|text| size.set(NodeMeasure::Custom(Box::new(text))));
    }
}

type Canvas<'a> = (Entity, &'a ComputedNode, &'a mut TextLayoutInfo, Option<&'a Drawn>);

fn draw(
    mut commands: Commands,
    mut texts: Query<(Style, Canvas), Changed<TextLayoutInfo>>,
    mut images: ResMut<Assets<Image>>,
) {
    for (style, (entity, node, mut layout, drawn)) in &mut texts {
        let Some(text) = Foreign::of(style).filter(|_| !node.is_empty()) else { continue };
        let margin = (text.size / 3.0).ceil();
        let room = text
            .extent(node.size.x)
            .max(node.size)
            .min(Vec2::splat(LARGEST - 2.0 * margin))
            .floor();
        let whole = room + 2.0 * margin;
        let texture = match drawn.filter(|drawn| drawn.0 == text && drawn.1 == room) {
            Some(drawn) => drawn.2.id(),
            None => {
                let (UVec2 { x, y }, is_centred) =
                    (room.as_uvec2(), style.2.justify == Justify::Center);
                let pixels = draw_text(
                    &text.words,
                    text.size,
                    x,
                    y,
                    margin as u32,
                    text.may_cut(),
                    is_centred,
                );
                let size = Extent3d {
                    width: whole.x as u32,
                    height: whole.y as u32,
                    depth_or_array_layers: 1,
                };
                let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
                let image =
                    images.add(Image::new(size, TextureDimension::D2, pixels, format, usage));
                commands.entity(entity).insert(Drawn(text, room, image.clone()));
                image.id()
            }
        };
        let rect = Rect::from_corners(Vec2::ZERO, whole);
        let atlas_info = GlyphAtlasInfo { texture, rect, offset: Vec2::ZERO, is_alpha_mask: true };
        layout.glyphs = vec![PositionedGlyph {
            position: room / 2.0,
            atlas_info,
            section_index: 0,
            line_index: 0,
        }];
    }
}
