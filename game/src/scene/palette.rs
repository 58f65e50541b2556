//! Each arena's colours and light. An arena of your own gets one of the first three by its name.

use bevy::prelude::*;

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
}

pub const fn hex(rgb: u32) -> Color {
    Color::srgb_u8((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const SUNSET: Palette = Palette {
    sky: [hex(0xf7a05c), hex(0xa8456b), hex(0x2a1b4a)],
    floor: hex(0xd9985f),
    raised: hex(0xe6b57c),
    wall: hex(0xa3503c),
    edge: hex(0xfff0c8),
    sun: hex(0xffe6c4),
    to_sun: Vec3::new(-0.6, 0.75, 0.35),
    ambient: hex(0xd8b4e6),
};

const MOONLIGHT: Palette = Palette {
    sky: [hex(0x2c4a7c), hex(0x18234a), hex(0x0a0d22)],
    floor: hex(0x5f7f9e),
    raised: hex(0xa3b0cf),
    wall: hex(0xc9b9b4),
    edge: hex(0xb8f4ff),
    sun: hex(0xe4eeff),
    to_sun: Vec3::new(0.55, 0.8, 0.4),
    ambient: hex(0xaab4f0),
};

const MORNING: Palette = Palette {
    sky: [hex(0xd6f2ee), hex(0x6dbccb), hex(0x235a78)],
    floor: hex(0x6ba55e),
    raised: hex(0x96c06a),
    wall: hex(0x8f7a62),
    edge: hex(0xfaf6d2),
    sun: hex(0xfff8e6),
    to_sun: Vec3::new(0.45, 0.85, 0.45),
    ambient: hex(0xc4dcf4),
};

const EMBERS: Palette = Palette {
    sky: [hex(0x6b2418), hex(0x341418), hex(0x140a12)],
    floor: hex(0x77727f),
    raised: hex(0x9a939c),
    wall: hex(0x4a3f4c),
    edge: hex(0xffd9a0),
    sun: hex(0xffe2cc),
    to_sun: Vec3::new(0.4, 0.85, 0.35),
    ambient: hex(0xf0b49a),
};

const FROST: Palette = Palette {
    sky: [hex(0xe4f0ff), hex(0x8fb0e0), hex(0x2a3f78)],
    floor: hex(0x7d8aa6),
    raised: hex(0xe6edf7),
    wall: hex(0x5d6a8c),
    edge: hex(0xffffff),
    sun: hex(0xfffaf0),
    to_sun: Vec3::new(-0.5, 0.8, 0.4),
    ambient: hex(0xc4d4f8),
};

const HARVEST: Palette = Palette {
    sky: [hex(0xe9f0b0), hex(0x5fa088), hex(0x1c4048)],
    floor: hex(0xb9ad98),
    raised: hex(0xd9cfb8),
    wall: hex(0x8a6a48),
    edge: hex(0xfff6dc),
    sun: hex(0xfff0d0),
    to_sun: Vec3::new(-0.45, 0.8, 0.45),
    ambient: hex(0xe8d4c0),
};

const CHALK: Palette = Palette {
    sky: [hex(0xcdb8e8), hex(0x7a68ae), hex(0x2b2450)],
    floor: hex(0xd6cdbd),
    raised: hex(0xe9e2d4),
    wall: hex(0x9c8f8c),
    edge: hex(0xffffff),
    sun: hex(0xfff2e0),
    to_sun: Vec3::new(0.55, 0.75, 0.4),
    ambient: hex(0xc8bcec),
};

pub fn of(arena: &str) -> &'static Palette {
    match arena {
        "canyon" => &SUNSET,
        "cloister" => &MOONLIGHT,
        "foundry" => &EMBERS,
        "glacier" => &FROST,
        "millstone" => &HARVEST,
        "quarry" => &CHALK,
        "terraces" => &MORNING,
        _ => [&SUNSET, &MOONLIGHT, &MORNING][arena.bytes().map(usize::from).sum::<usize>() % 3],
    }
}
