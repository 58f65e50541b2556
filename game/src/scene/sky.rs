//! What lies behind and far below the arena: a wash of colour, and spires that fade into it.

use std::f32::consts::TAU;

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;

use super::palette::{self, Palette};
use super::sculpt::Sculpt;
use super::{Prop, SharedCamera, Step, point};
use crate::flow::OnShow;

/// The wash hangs this far in front of the camera, and fills the view from top to bottom.
const WASH_DISTANCE: f32 = 400.0;
const WASH_HALF_HEIGHT: f32 = 135.0;
const SPIRES: u32 = 46;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, build.in_set(Step::Build));
}

fn build(
    mut commands: Commands,
    show: Res<OnShow>,
    camera: Single<Entity, With<SharedCamera>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (name, arena) = show.arena();
    let palette = palette::of(name);
    let mut scenery = |mesh, alpha_mode| {
        let material = MeshMaterial3d(materials.add(StandardMaterial { unlit: true, alpha_mode, ..default() }));
        (Prop, Mesh3d(meshes.add(mesh)), material, NotShadowCaster, NotShadowReceiver)
    };
    // Neither is transparent. But Bevy draws opaque things in no set order and these modes after
    // them, so that no pixel is shaded here only to be covered by the arena.
    commands.spawn((scenery(wash(palette), AlphaMode::Blend), ChildOf(*camera)));
    commands.spawn(scenery(spires(palette, point(arena.bounds.min).y), AlphaMode::Mask(0.5)));
}

fn wash(palette: &Palette) -> Mesh {
    let mut sculpt = Sculpt::default();
    let corner = |side: f32, band: usize| {
        (Vec3::new(side * 900.0, WASH_HALF_HEIGHT * (1.0 - band as f32), -WASH_DISTANCE), palette.sky[band])
    };
    for band in 0..2 {
        sculpt.face(&[corner(-1.0, band), corner(-1.0, band + 1), corner(1.0, band + 1), corner(1.0, band)]);
    }
    sculpt.mesh()
}

/// They stand below the arena's bounds, so that nobody takes one for a place to land.
fn spires(palette: &Palette, lowest: f32) -> Mesh {
    let (mut sculpt, mut rng) = (Sculpt::default(), fastrand::Rng::with_seed(7));
    for _ in 0..SPIRES {
        let top = Vec3::new(rng.f32() * 130.0 - 65.0, lowest - 8.0 - rng.f32() * 20.0, 4.0 - rng.f32() * 85.0);
        let (radius, twist) = (1.2 + rng.f32() * 3.0, rng.f32());
        let haze = palette.sky[2]
            .mix(&palette.sky[1], (-top.z / 22.0).clamp(0.0, 1.0))
            .mix(&palette.sky[0], (-top.z / 70.0 - 0.45).clamp(0.0, 1.0));
        let rim: Vec<_> = (0..6)
            .map(|step| top + Quat::from_rotation_y((step as f32 + twist) / 6.0 * TAU) * Vec3::X * radius)
            .collect();
        for side in 0..6 {
            let (from, to) = (rim[side], rim[(side + 1) % 6]);
            let lit = haze.mix(&palette.sky[2], 0.22 - 0.12 * ((from + to) / 2.0 - top).dot(palette.to_sun) / radius);
            let foot = |corner: Vec3| (corner + (corner - top) * 0.4 - Vec3::Y * 60.0, palette.sky[2].mix(&haze, 0.4));
            sculpt.face(&[(from, lit), foot(from), foot(to), (to, lit)]);
        }
        sculpt.plain_face(rim, haze.mix(&palette.floor, 0.14));
    }
    sculpt.mesh()
}
