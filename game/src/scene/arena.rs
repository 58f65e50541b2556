//! The arena's solids and its light. A solid that hides a fighter fades.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use coyote_core::data::Arena;
use coyote_mechanics::{Collision, SolidId};

use super::flat::Flat;
use super::palette::Palette;
use super::platforms::{self, Moving};
use super::sculpt::{Sculpt, matte};
use super::{Prop, SharedCamera, Staged, Step, fixed, point, props, solids};
use crate::flow::{Library, OnShow};
use crate::options::Quality;
use crate::settings::Settings;

const FADED: f32 = 0.3;
/// Once an arena has this many triangles, the rest of its still solids are plain.
const MOST_TRIANGLES: usize = 200_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Build), fade.in_set(Step::Paint)));
}

#[derive(Component)]
struct Fading {
    solid: SolidId,
    opacity: f32,
}

/// Each still solid with its props, and then each platform.
pub(super) fn sculpts(name: &str, arena: &Arena, library: &Library) -> Vec<Sculpt> {
    let (place, palette) = (library.place(name), Palette::of(library.place(name)));
    let (mut sculpts, mut triangles) = (Vec::new(), 0);
    for solid in &arena.solids {
        let sculpt = if triangles < MOST_TRIANGLES { solids::sculpt } else { solids::plain }(
            solid, &palette,
        );
        triangles += sculpt.triangles().count();
        sculpts.push(sculpt);
    }
    props::stand(&mut sculpts, arena, place, library.is_place_borrowed(name));
    let platforms = arena.platforms.iter();
    sculpts.extend(platforms.map(|platform| {
        solids::sculpt(&platform.solid, &platforms::palette_of(platform, &palette))
    }));
    sculpts
}

fn build(
    mut commands: Commands,
    (show, library, settings): (Res<OnShow>, Res<Library>, Res<Settings>),
    mut meshes: ResMut<Assets<Mesh>>,
    (mut materials, mut flats): (ResMut<Assets<StandardMaterial>>, ResMut<Assets<Flat>>),
) {
    let (name, arena) = show.arena();
    let palette = Palette::of(library.place(name));
    for ((index, solid), mut sculpt) in
        (0..).map(SolidId).enumerate().zip(sculpts(name, arena, &library))
    {
        let mut entity = commands.spawn((Prop, Fading { solid, opacity: 1.0 }));
        // With no shadows the light never changes, so it is painted on.
        if settings.quality() == Quality::Low {
            sculpt.recolour(|_, normal, colour| palette.lit(colour, normal));
            entity.insert(MeshMaterial3d(flats.add(Flat::new(AlphaMode::Opaque))));
        } else {
            entity.insert(MeshMaterial3d(materials.add(matte())));
        }
        entity.insert(Mesh3d(meshes.add(sculpt.mesh())));
        if let Some(platform) = index.checked_sub(arena.solids.len()) {
            entity.insert(Moving(platform));
        }
    }
    // A speck in the faded material, so that its shader is ready before a solid first needs it.
    let speck = Sculpt::default()
        .add(super::sculpt::Form::Block, [0.0; 3], [0.01; 3], palette.floor)
        .mesh();
    let faded = StandardMaterial {
        base_color: Color::WHITE.with_alpha(0.01),
        alpha_mode: AlphaMode::Blend,
        ..matte()
    };
    let always = bevy::camera::visibility::NoFrustumCulling;
    commands.spawn((Prop, Mesh3d(meshes.add(speck)), MeshMaterial3d(materials.add(faded)), always));

    commands.insert_resource(GlobalAmbientLight {
        color: palette.ambient,
        brightness: 620.0,
        ..default()
    });
    commands.spawn((
        Prop,
        DirectionalLight { color: palette.sun, illuminance: 2700.0, ..default() },
        CascadeShadowConfigBuilder {
            num_cascades: 1,
            minimum_distance: 4.0,
            maximum_distance: 48.0,
            ..default()
        }
        .build(),
        Transform::default().looking_to(-palette.to_sun, Vec3::Y),
    ));
}

type EitherMaterial<'a> = AnyOf<(&'a MeshMaterial3d<StandardMaterial>, &'a MeshMaterial3d<Flat>)>;

fn fade(
    show: Res<OnShow>,
    (staged, time): (Res<Staged>, Res<Time>),
    camera: Single<&Transform, With<SharedCamera>>,
    mut solids: Query<(&mut Fading, EitherMaterial)>,
    (mut materials, mut flats): (ResMut<Assets<StandardMaterial>>, ResMut<Assets<Flat>>),
) {
    let (eye, colliders) = (fixed(camera.translation), show.live_arena());
    // Whoever has fallen below the spawns is past saving, and the floor should stay solid.
    let floor =
        show.arena().1.spawns.iter().map(|spawn| point(spawn.at).y).fold(f32::MAX, f32::min) - 0.5;
    let standing = staged.feet.iter().take(show.players.len()).filter(|feet| feet.y > floor);
    let flanks = standing
        .flat_map(|feet| [-0.25, 0.25].map(|across| fixed(*feet + Vec3::new(across, 1.0, 0.0))));
    // From each end, so that both of two solids in a row are found.
    let sights = flanks.flat_map(|flank| [colliders.ray(flank, eye), colliders.ray(eye, flank)]);
    let hiding: Vec<_> = sights.flatten().map(|touch| touch.solid).collect();
    for (mut fading, (lit, flat)) in &mut solids {
        let change =
            4.0 * time.delta_secs() * if hiding.contains(&fading.solid) { -1.0 } else { 1.0 };
        let opacity = (fading.opacity + change).clamp(FADED, 1.0);
        if std::mem::replace(&mut fading.opacity, opacity) == opacity {
            continue;
        }
        let (tint, mode) = (
            LinearRgba::WHITE.with_alpha(opacity),
            if opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
        );
        if let Some(mut material) = lit.and_then(|lit| materials.get_mut(lit)) {
            (material.base_color, material.alpha_mode) = (tint.into(), mode);
        }
        if let Some(mut material) = flat.and_then(|flat| flats.get_mut(flat)) {
            (material.tint, material.alpha_mode) = (tint, mode);
        }
    }
}
