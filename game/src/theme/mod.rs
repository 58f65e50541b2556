//! The colours and the type that menus, the HUD and the arena share.

mod letters;

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use coyote_core::MAX_FIGHTERS;

pub use letters::is_carried;

use crate::words::Language;

pub const INK: Color = Color::srgb_u8(0x17, 0x12, 0x2b);
pub const PLATE: Color = Color::srgb_u8(0x35, 0x2b, 0x55);
pub const DIM: Color = Color::srgb_u8(0xa9, 0x9f, 0xc4);
pub const CREAM: Color = Color::srgb_u8(0xff, 0xf4, 0xe0);
pub const AMBER: Color = Color::srgb_u8(0xff, 0xb3, 0x40);
pub const ICE: Color = Color::srgb_u8(0x8f, 0xdc, 0xff);
/// Each side also has a shape of its own, for those who cannot tell these apart.
pub const SIDES: [Color; MAX_FIGHTERS] = [
    Color::srgb_u8(0xff, 0x55, 0x4d),
    Color::srgb_u8(0x2f, 0xa8, 0xff),
    Color::srgb_u8(0xff, 0xd9, 0x3b),
    Color::srgb_u8(0x52, 0xe0, 0x8a),
];

/// Everything is laid out for one of these sizes, and scaled to fit the window.
const WIDE: Vec2 = Vec2::new(1180.0, 720.0);
const UPRIGHT: Vec2 = Vec2::new(560.0, 860.0);
/// The side of anything that a finger presses, which at the least scale for fingers is over 44
/// pixels.
pub const FINGER: f32 = 57.0;
const LEAST_SCALE_FOR_FINGERS: f32 = 0.8;
const LARGE_TEXT: f32 = 1.2;
const FONT: Handle<Font> = uuid_handle!("5f0c1d7e-8a41-4b6a-9c53-c07e7ec1a5a0");

/// What the interface is laid out for.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Shape {
    pub is_upright: bool,
    /// From a touch until keys or a gamepad take over.
    pub is_for_fingers: bool,
    pub has_large_text: bool,
    pub language: Language,
}

impl Shape {
    /// Whether there is less room than in a plain window.
    pub fn is_tight(self) -> bool {
        self.is_upright || self.is_for_fingers || self.has_large_text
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

fn fit_window(window: Single<&Window>, mut scale: ResMut<UiScale>, mut shape: ResMut<Shape>) {
    shape.set_if_neq(Shape { is_upright: window.height() > window.width(), ..*shape });
    let fit = (window.size() / if shape.is_upright { UPRIGHT } else { WIDE }).min_element();
    let fit = fit.max(if shape.is_for_fingers { LEAST_SCALE_FOR_FINGERS } else { 0.2 });
    let fit = if shape.has_large_text { fit * LARGE_TEXT } else { fit };
    // In steps, because every new text size costs a font atlas.
    let fit = (fit * 20.0).floor() / 20.0;
    if scale.0 != fit {
        scale.0 = fit;
    }
}

/// A piece of text. It is never markup.
pub fn text(words: &str, size: f32, colour: Color) -> impl Bundle + use<> {
    (
        Text(typeset(words)),
        TextFont { font: FONT.into(), ..TextFont::from_font_size(size) },
        TextColor(colour),
    )
}

/// Keeps a sentence in its order though it begins with a name that runs from right to left, and its
/// Korean words whole.
pub fn typeset(words: &str) -> String {
    let mut set =
        String::from_iter(words.starts_with(|letter| !is_carried(letter)).then_some('\u{200e}'));
    let is_syllable = |letter| ('가'..='힣').contains(&letter);
    let is_sentence = words.contains(' ');
    for letter in words.chars() {
        set.extend(
            (is_sentence && is_syllable(letter) && set.ends_with(is_syllable))
                .then_some('\u{2060}'),
        );
        set.push(letter);
    }
    set
}
