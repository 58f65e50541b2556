//! A place's colours and light, as the renderer wants them.

use bevy::prelude::*;
use coyote_content::look::{ArenaLook, Colour, Surface};

#[derive(Clone)]
pub struct Palette {
    /// The sky behind the arena, from the top of the screen to the bottom.
    pub sky: [Color; 3],
    pub floor: Color,
    /// What is raised above the floor.
    pub raised: Color,
    pub wall: Color,
    /// The rim of everything that can be stood on.
    pub edge: Color,
    pub sun: Color,
    /// Where the light comes from.
    pub to_sun: Vec3,
    pub ambient: Color,
    pub surface: Surface,
}

pub const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub fn colour_of(colour: Colour, side: Color) -> Color {
    colour.rgb().map_or(side, |[red, green, blue]| Color::srgb_u8(red, green, blue))
}

impl Palette {
    pub fn of(place: &ArenaLook) -> Self {
        let plain = |colour| colour_of(colour, Color::WHITE);
        let [floor, raised, wall, edge, sun, ambient] =
            [place.floor, place.raised, place.wall, place.edge, place.sun, place.ambient]
                .map(plain);
        let to_sun = Vec3::from(place.to_sun).normalize_or(Vec3::Y);
        Self {
            sky: place.sky.map(plain),
            floor,
            raised,
            wall,
            edge,
            sun,
            to_sun,
            ambient,
            surface: place.surface,
        }
    }

    /// About what the renderer makes of `colour` on a surface that faces along `normal`, with no
    /// shadow.
    pub fn lit(&self, colour: LinearRgba, normal: Vec3) -> LinearRgba {
        let light = self.ambient.to_linear() * 0.62
            + self.sun.to_linear() * 0.86 * normal.dot(self.to_sun).max(0.0);
        LinearRgba::from_vec3(colour.to_vec3() * light.to_vec3())
    }
}
