//! The colours, the font and the UI scale that the menus, the HUD and the scene share.

mod letters;

use bevy::asset::uuid_handle;
use bevy::image::ToExtents;
use bevy::prelude::*;
use coyote_core::MAX_FIGHTERS;

pub use letters::has_glyph;

use crate::words::Language;

/// The near-black of outlines and backgrounds.
pub const INK: Color = Color::srgb_u8(0x17, 0x12, 0x2b);
/// The dark purple of buttons and empty bars.
pub const PLATE: Color = Color::srgb_u8(0x35, 0x2b, 0x55);
/// The grey of secondary text.
pub const DIM: Color = Color::srgb_u8(0xa9, 0x9f, 0xc4);
pub const CREAM: Color = Color::srgb_u8(0xff, 0xf4, 0xe0);
pub const AMBER: Color = Color::srgb_u8(0xff, 0xb3, 0x40);
pub const ICE: Color = Color::srgb_u8(0x8f, 0xdc, 0xff);
/// The colour of each team, or of each player if there are no teams. Each side also has its own
/// marker shape, for colour-blind players.
pub const SIDES: [Color; MAX_FIGHTERS] = [
    Color::srgb_u8(0xff, 0x55, 0x4d),
    Color::srgb_u8(0x2f, 0xa8, 0xff),
    Color::srgb_u8(0xff, 0xd9, 0x3b),
    Color::srgb_u8(0x52, 0xe0, 0x8a),
];

/// The UI is laid out for this size, or for [`PORTRAIT_SIZE`], and then scaled to fit the window.
const LANDSCAPE_SIZE: Vec2 = Vec2::new(1180.0, 720.0);
const PORTRAIT_SIZE: Vec2 = Vec2::new(560.0, 860.0);
/// The side of a touch target. At [`MIN_TOUCH_SCALE`], it is over 44 pixels.
pub const TOUCH_TARGET: f32 = 57.0;
/// A layout that is less wide than this is narrow, in landscape and in portrait.
const NARROW_WIDTHS: [f32; 2] = [960.0, 500.0];
const MIN_TOUCH_SCALE: f32 = 0.8;
const MIN_SCALE: f32 = 0.2;
const LARGE_TEXT_SCALE: f32 = 1.2;
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const WORD_JOINER: char = '\u{2060}';
const FONT: Handle<Font> = uuid_handle!("5f0c1d7e-8a41-4b6a-9c53-c07e7ec1a5a0");

/// The conditions that the UI is laid out for.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct UiLayout {
    /// Whether the window is in portrait orientation.
    pub is_portrait: bool,
    /// Whether the player uses a touch screen: true from a touch until a key or a gamepad is used.
    pub is_touch: bool,
    pub has_large_text: bool,
    /// Whether the window is too narrow for a menu and its panels at their usual widths.
    pub is_narrow: bool,
    pub language: Language,
}

impl UiLayout {
    /// Whether there is less room than in a landscape window with text of the usual size.
    pub fn is_compact(self) -> bool {
        self.is_portrait || self.is_touch || self.has_large_text
    }

    /// The distance from the top of the window to just below the fighters' cards.
    pub fn below_cards(self) -> f32 {
        if self.is_portrait { 200.0 } else { 104.0 }
    }

    /// Whether this is a touch screen held sideways, where height is short and thumbs cover the
    /// sides.
    pub fn is_touch_landscape(self) -> bool {
        self.is_touch && !self.is_portrait
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, add_font);
    app.init_resource::<UiScale>().add_systems(PreUpdate, fit_window);
}

fn add_font(mut fonts: ResMut<Assets<Font>>) {
    let font = Font::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf")).to_vec());
    fonts.insert(&FONT, font).expect("a fixed id is always valid");
}

fn fit_window(
    window: Single<&Window>,
    mut ui_scale: ResMut<UiScale>,
    mut layout: ResMut<UiLayout>,
) {
    layout.set_if_neq(UiLayout { is_portrait: window.height() > window.width(), ..*layout });
    let scale = (window.size() / if layout.is_portrait { PORTRAIT_SIZE } else { LANDSCAPE_SIZE })
        .min_element();
    let scale = scale.max(if layout.is_touch { MIN_TOUCH_SCALE } else { MIN_SCALE });
    let scale = if layout.has_large_text { scale * LARGE_TEXT_SCALE } else { scale };
    // The scale changes in steps, because every new text size costs a font atlas.
    let scale = (scale * 20.0).floor() / 20.0;
    let is_narrow = window.width() / scale < NARROW_WIDTHS[usize::from(layout.is_portrait)];
    layout.set_if_neq(UiLayout { is_narrow, ..*layout });
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

/// A UI text node in the game's font. `words` is never parsed as markup.
pub fn text(words: &str, size: f32, colour: Color) -> impl Bundle + use<> {
    (
        Text(typeset(words)),
        TextFont { font: FONT.into(), ..TextFont::from_font_size(size) },
        TextColor(colour),
    )
}

/// A picture of `size`, whose `pixels` are four bytes of sRGB each, row by row.
pub fn image(size: UVec2, pixels: Vec<u8>) -> Image {
    let (dimension, format) = (wgpu::TextureDimension::D2, wgpu::TextureFormat::Rgba8UnormSrgb);
    Image::new(size.to_extents(), dimension, pixels, format, default())
}

/// Adds invisible formatting characters to `words`. A left-to-right mark keeps a sentence in order
/// if it begins with a right-to-left name, and word joiners keep Korean words from breaking across
/// lines.
pub fn typeset(words: &str) -> String {
    let mut output = String::new();
    if words.starts_with(|letter| !has_glyph(letter)) {
        output.push(LEFT_TO_RIGHT_MARK);
    }
    let is_hangul = |letter| ('가'..='힣').contains(&letter);
    let is_sentence = words.contains(' ');
    for letter in words.chars() {
        if is_sentence && is_hangul(letter) && output.ends_with(is_hangul) {
            output.push(WORD_JOINER);
        }
        output.push(letter);
    }
    output
}
