//! The arena's solids and its light. A solid that hides a fighter fades.

use std::f32::consts::TAU;

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use coyote_core::data::Solid;
use coyote_core::{SolidId, Stage};

use super::palette::{self, Palette};
use super::platforms::{self, Moving};
use super::sculpt::{Sculpt, matte};
use super::{Prop, SharedCamera, Staged, Step, fixed, point};
use crate::flow::OnShow;

const RIM_WIDTH: f32 = 0.1;
const TILE: f32 = 1.5;
/// A larger floor gets larger tiles.
const MOST_TILES: f32 = 40.0;
const FADED: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Build), fade.in_set(Step::Paint)));
}

#[derive(Component)]
struct Fading {
    solid: SolidId,
    opacity: f32,
}

fn build(
    mut commands: Commands,
    show: Res<OnShow>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (name, arena) = show.arena();
    let palette = palette::of(name);
    let still = arena.solids.iter().map(|solid| (sculpt(solid, palette), None));
    let platforms = arena.platforms.iter().enumerate().map(|(index, platform)| {
        (sculpt(&platform.solid, &platforms::palette_of(platform, palette)), Some(Moving(index)))
    });
    for (solid, (mesh, moving)) in (0..).map(SolidId).zip(still.chain(platforms)) {
        let look = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(matte())));
        let mut entity = commands.spawn((Prop, look, Fading { solid, opacity: 1.0 }));
        moving.into_iter().for_each(|moving| _ = entity.insert(moving));
    }
    // A speck in the faded material, so that its shader is ready before a solid first needs it.
    let speck = Sculpt::default().add(super::sculpt::Form::Block, [0.0; 3], [0.01; 3], palette.floor).mesh();
    let faded = StandardMaterial { base_color: Color::WHITE.with_alpha(0.01), alpha_mode: AlphaMode::Blend, ..matte() };
    let always = bevy::camera::visibility::NoFrustumCulling;
    commands.spawn((Prop, Mesh3d(meshes.add(speck)), MeshMaterial3d(materials.add(faded)), always));

    commands.insert_resource(GlobalAmbientLight { color: palette.ambient, brightness: 620.0, ..default() });
    commands.spawn((
        Prop,
        DirectionalLight { color: palette.sun, illuminance: 2700.0, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, minimum_distance: 4.0, maximum_distance: 48.0, ..default() }
            .build(),
        Transform::default().looking_to(-palette.to_sun, Vec3::Y),
    ));
}

#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind of solid must not look like another")]
fn sculpt(solid: &Solid, palette: &Palette) -> Mesh {
    let [x, y, z] = point(solid.degrees()).to_array().map(f32::to_radians);
    let (center, half, turn) =
        (point(solid.center()), point(solid.size()) / 2.0, Quat::from_euler(EulerRot::ZYX, z, y, x));
    // Every solid is a prism: an outline, and the direction in which it has depth.
    let (outline, depth): (Vec<Vec3>, Vec3) = match solid {
        Solid::Ramp { .. } => {
            (vec![Vec3::new(-1.0, -1.0, 0.0), Vec3::new(1.0, -1.0, 0.0), Vec3::new(1.0, 1.0, 0.0)], Vec3::Z)
        }
        Solid::Cylinder { .. } => {
            ((0..32).map(|step| Quat::from_rotation_y(step as f32 / 32.0 * TAU) * Vec3::X).collect(), Vec3::Y)
        }
        Solid::Box { .. } => {
            ([(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, z)| Vec3::new(x, 0.0, z)).into(), Vec3::Y)
        }
        other => unreachable!("{other:?} has no mesh"),
    };
    let ring =
        |side: f32| outline.iter().map(|corner| center + turn * ((*corner + depth * side) * half)).collect::<Vec<_>>();
    let (near, mut far) = (ring(1.0), ring(-1.0));
    let mut sculpt = Sculpt::default();
    for this in 0..near.len() {
        let next = (this + 1) % near.len();
        face(&mut sculpt, &[near[this], far[this], far[next], near[next]], palette);
    }
    far.reverse();
    face(&mut sculpt, &near, palette);
    face(&mut sculpt, &far, palette);
    sculpt.mesh()
}

/// Ground gets a bright rim and tiles, which show edges and distances. Walls darken downward.
fn face(sculpt: &mut Sculpt, corners: &[Vec3], palette: &Palette) {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
    if normal.y < 0.7 {
        let shaded =
            |corner: &Vec3| (*corner, palette.wall.mix(&palette.sky[2], (0.2 - corner.y * 0.25).clamp(0.0, 0.9)));
        return sculpt.face(&corners.iter().map(shaded).collect::<Vec<_>>());
    }
    let count = corners.len();
    let inward = |from: usize| normal.cross(corners[(from + 1) % count] - corners[from]).normalize_or_zero();
    let width = RIM_WIDTH.min(corners[0].distance(corners[1]).min(corners[1].distance(corners[2])) / 2.0);
    let inset = |index: usize| {
        let (before, after) = (inward((index + count - 1) % count), inward(index));
        corners[index] + (before + after) * width / (1.0 + before.dot(after))
    };
    let inner: Vec<_> = (0..count).map(inset).collect();
    for this in 0..count {
        let next = (this + 1) % count;
        sculpt.plain_face([corners[this], corners[next], inner[next], inner[this]], palette.edge);
    }
    let height = corners.iter().map(|corner| corner.y).sum::<f32>() / count as f32;
    let colour = palette.floor.mix(&palette.raised, (height * 2.0).clamp(0.0, 1.0));
    let [origin, along, _, across] = inner[..] else {
        // Wedges, which show it when a round floor turns.
        let middle = inner.iter().sum::<Vec3>() / count as f32;
        let wedge = |this: usize| ([middle, inner[this], inner[(this + 1) % count]], 0.1 * (this / 2 % 2) as f32);
        return (0..count)
            .map(wedge)
            .for_each(|(corners, shade)| sculpt.plain_face(corners, colour.mix(&palette.sky[2], shade)));
    };
    let tiles = (Vec2::new(origin.distance(along), origin.distance(across)) / TILE)
        .round()
        .clamp(Vec2::ONE, Vec2::splat(MOST_TILES));
    let at =
        |u: u32, v: u32| origin + (along - origin) * (u as f32 / tiles.x) + (across - origin) * (v as f32 / tiles.y);
    for (u, v) in (0..tiles.x as u32).flat_map(|u| (0..tiles.y as u32).map(move |v| (u, v))) {
        let shade = 0.07 * ((u + v) % 2) as f32 + 0.012 * ((u * 7 + v * 13) % 5) as f32;
        sculpt.plain_face([at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)], colour.mix(&palette.sky[2], shade));
    }
}

fn fade(
    show: Res<OnShow>,
    (staged, time): (Res<Staged>, Res<Time>),
    camera: Single<&Transform, With<SharedCamera>>,
    mut solids: Query<(&mut Fading, &MeshMaterial3d<StandardMaterial>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (eye, stage) = (fixed(camera.translation), show.site());
    // Whoever has fallen below the spawns is past saving, and the floor should stay solid.
    let floor = show.arena().1.spawns.iter().map(|spawn| point(spawn.at).y).fold(f32::MAX, f32::min) - 0.5;
    let standing = staged.feet.iter().take(show.players.len()).filter(|feet| feet.y > floor);
    let flanks = standing.flat_map(|feet| [-0.25, 0.25].map(|across| fixed(*feet + Vec3::new(across, 1.0, 0.0))));
    // From each end, so that both of two solids in a row are found.
    let sights = flanks.flat_map(|flank| [stage.ray(flank, eye), stage.ray(eye, flank)]);
    let hiding: Vec<_> = sights.flatten().map(|touch| touch.solid).collect();
    for (mut fading, material) in &mut solids {
        let change = 4.0 * time.delta_secs() * if hiding.contains(&fading.solid) { -1.0 } else { 1.0 };
        let opacity = (fading.opacity + change).clamp(FADED, 1.0);
        if opacity != fading.opacity
            && let Some(mut material) = materials.get_mut(material)
        {
            fading.opacity = opacity;
            material.base_color.set_alpha(opacity);
            material.alpha_mode = if opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
        }
    }
}
