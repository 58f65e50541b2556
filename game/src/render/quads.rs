//! Turns the UI, as Bevy has laid it out, into quads from back to front.
//!
//! It reads what the game uses of a node: a background, a border of one width and colour, corners
//! of one radius, a [`Fade`], a stretched picture, and text of one colour with a shadow. A node may
//! be moved and clipped, but not turned or scaled.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::text::TextLayoutInfo;

/// Shades a node with a colour whose opacity changes along it.
#[derive(Component)]
pub struct Fade {
    pub colour: Color,
    /// Whether it runs from the top down, and not from the left.
    pub is_downward: bool,
    /// Each opacity and where it holds, from the start. The last holds to the end.
    pub stops: [(f32, Val); 3],
}

/// A box on the screen. Lengths are in the window's pixels.
#[derive(Clone, Copy, Default)]
pub struct Quad {
    pub rect: Rect,
    pub radius: f32,
    /// If this is not 0, only a rim so wide is drawn.
    pub rim: f32,
    pub colour: LinearRgba,
    /// How much the opacity has grown at the right edge, and at the bottom.
    pub fade: Vec2,
    /// A picture, with its texels that fill the box if not all do.
    pub picture: Option<(AssetId<Image>, Option<Rect>)>,
    /// Whether its edges are cut at whole pixels, and not smoothed.
    pub is_hard: bool,
}

#[derive(QueryData)]
pub struct UiNode {
    pub visibility: &'static InheritedVisibility,
    pub clip: Option<&'static CalculatedClip>,
    layout: &'static ComputedNode,
    place: &'static UiGlobalTransform,
    background: &'static BackgroundColor,
    border: &'static BorderColor,
    fade: Option<&'static Fade>,
    picture: Option<&'static ImageNode>,
    text: Option<(&'static TextLayoutInfo, &'static TextColor, Option<&'static TextShadow>)>,
}

impl UiNodeItem<'_, '_> {
    /// Passes each of the node's quads to `draw`.
    pub fn for_each_quad(&self, mut draw: impl FnMut(Quad)) {
        if !self.visibility.get() || self.layout.is_empty() {
            return;
        }
        let mut draw_box = |rect: Rect, radius: f32, rim: f32, colour: Color| {
            if !colour.is_fully_transparent() {
                draw(Quad { rect, radius, rim, colour: colour.into(), ..default() });
            }
        };
        let (radius, rim) = (self.layout.border_radius.top_left, self.layout.border.min_inset.x);
        let whole = self.on_screen(self.layout.border_box());
        draw_box(whole.inflate(-rim), (radius - rim).max(0.0), 0.0, self.background.0);
        if rim > 0.0 {
            draw_box(whole, radius, rim, self.border.left);
        }
        if let Some(fade) = self.fade {
            fade.quads(whole, self.layout.inverse_scale_factor.recip()).for_each(&mut draw);
        }
        let content = self.on_screen(self.layout.content_box());
        if let Some(ImageNode { image, color, .. }) = self.picture {
            let picture = Some((image.id(), None));
            draw(Quad { rect: content, radius, colour: (*color).into(), picture, ..default() });
        }
        if let Some((text, colour, shadow)) = self.text {
            if let Some(shadow) = shadow {
                let origin = content.min + shadow.offset / self.layout.inverse_scale_factor;
                glyphs(text, origin, shadow.color.into(), shadow.color.into()).for_each(&mut draw);
            }
            glyphs(text, content.min, colour.0.into(), LinearRgba::WHITE).for_each(draw);
        }
    }

    /// Moves `rect` from around the node's centre to the screen.
    fn on_screen(&self, rect: Rect) -> Rect {
        Rect { min: rect.min + self.place.translation, max: rect.max + self.place.translation }
    }
}

/// A quad for each glyph. One that has colours of its own, such as an emoji, gets `tint`.
fn glyphs(
    text: &TextLayoutInfo,
    origin: Vec2,
    ink: LinearRgba,
    tint: LinearRgba,
) -> impl Iterator<Item = Quad> {
    text.glyphs.iter().map(move |glyph| Quad {
        rect: Rect::from_center_size(origin + glyph.position, glyph.atlas_info.rect.size()),
        colour: if glyph.atlas_info.is_alpha_mask { ink } else { tint },
        picture: Some((glyph.atlas_info.texture, Some(glyph.atlas_info.rect))),
        is_hard: true,
        ..default()
    })
}

impl Fade {
    /// The bands that cover `rect`, at `scale` pixels to a unit of the layout.
    fn quads(&self, rect: Rect, scale: f32) -> impl Iterator<Item = Quad> {
        let axis = if self.is_downward { Vec2::Y } else { Vec2::X };
        let length = rect.size().dot(axis);
        let [first, second, third] = self.stops.map(|(alpha, at)| {
            (alpha, at.resolve(scale, length, Vec2::ZERO).unwrap_or_default().min(length))
        });
        let colour = self.colour.to_linear();
        [(first, second), (second, third), (third, (third.0, length))]
            .into_iter()
            .filter(|(from, to)| from.0.max(to.0) > 0.0)
            .map(move |(from, to)| Quad {
                rect: Rect {
                    min: rect.min + axis * from.1,
                    max: rect.max - axis * (length - to.1),
                },
                colour: colour.with_alpha(from.0),
                fade: axis * (to.0 - from.0),
                is_hard: true,
                ..default()
            })
    }
}
