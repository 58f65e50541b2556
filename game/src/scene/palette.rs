//! An arena's colours and lighting.

use bevy::prelude::*;
use coyote_content::look::{ArenaLook, Colour, Surface};

use crate::options::Quality;
use crate::render::Lighting;

const SUN_STRENGTH: f32 = 0.86;
const AMBIENT_STRENGTH: f32 = 0.28;
/// Baked light is flatter, since no shadows go with it.
const BAKED_AMBIENT_STRENGTH: f32 = 0.62;

/// The colours and lighting of an [`ArenaLook`], in Bevy's types.
#[derive(Clone)]
pub struct Palette {
    /// The sky behind the arena, from the top of the screen to the bottom.
    pub sky: [Color; 3],
    pub floor: Color,
    /// The colour of ground that is raised above the floor.
    pub raised: Color,
    pub wall: Color,
    /// The rim of everything that can be stood on.
    pub edge: Color,
    pub sun: Color,
    /// The unit vector toward the sun.
    pub to_sun: Vec3,
    pub ambient: Color,
    pub surface: Surface,
}

pub const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// Converts a colour from a content file, which may stand for the colour of a fighter's side.
pub fn colour_of(colour: Colour, side_colour: Color) -> Color {
    colour.rgb().map_or(side_colour, |[red, green, blue]| Color::srgb_u8(red, green, blue))
}

impl Palette {
    pub fn of(look: &ArenaLook) -> Self {
        let convert = |colour| colour_of(colour, Color::WHITE);
        Self {
            sky: look.sky.map(convert),
            floor: convert(look.floor),
            raised: convert(look.raised),
            wall: convert(look.wall),
            edge: convert(look.edge),
            sun: convert(look.sun),
            to_sun: Vec3::from(look.to_sun).normalize_or(Vec3::Y),
            ambient: convert(look.ambient),
            surface: look.surface,
        }
    }

    pub fn lighting(&self, quality: Quality) -> Lighting {
        Lighting {
            to_sun: self.to_sun,
            sun: self.sun.to_linear() * SUN_STRENGTH,
            ambient: self.ambient.to_linear() * AMBIENT_STRENGTH,
            quality,
        }
    }

    /// Bakes the light into `colour`, for a surface with this `normal`.
    pub fn lit(&self, colour: LinearRgba, normal: Vec3) -> LinearRgba {
        let light = self.ambient.to_linear() * BAKED_AMBIENT_STRENGTH
            + self.sun.to_linear() * SUN_STRENGTH * normal.dot(self.to_sun).max(0.0);
        LinearRgba::from_vec3(colour.to_vec3() * light.to_vec3())
    }
}
