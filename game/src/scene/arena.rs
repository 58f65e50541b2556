//! Spawns the arena's solids and lights, and fades any solid that occludes a fighter.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use coyote_core::data::Arena;
use coyote_mechanics::{Collision, SolidId};

use super::flat::UnlitMaterial;
use super::mesh_builder::{Form, TriMeshBuilder, matte};
use super::palette::Palette;
use super::platforms::{self, PlatformModel};
use super::{SceneEntity, SceneSet, SceneState, SharedCamera, fixed, point, props, solids};
use crate::flow::{CurrentDisplay, Library};
use crate::options::Quality;
use crate::settings::Settings;

/// The opacity of a solid that occludes a fighter.
const FADED_OPACITY: f32 = 0.3;
/// How quickly a solid's opacity changes, per second.
const FADE_RATE: f32 = 4.0;
/// Once an arena has this many triangles, the rest of its static solids get no surface detail.
const MAX_TRIANGLES: usize = 200_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(SceneSet::Build), fade_occluders.in_set(SceneSet::Paint)),
    );
}

/// The opacity of a solid, which falls while it occludes a fighter.
#[derive(Component)]
struct OcclusionFade {
    solid: SolidId,
    opacity: f32,
}

/// The mesh of each static solid with its props, and then of each platform.
pub(super) fn solid_meshes(name: &str, arena: &Arena, library: &Library) -> Vec<TriMeshBuilder> {
    let look = library.arena_look(name);
    let palette = Palette::of(library.arena_look(name));
    let mut builders = Vec::new();
    let mut triangles = 0;
    for solid in &arena.solids {
        let builder = if triangles < MAX_TRIANGLES {
            solids::detailed_mesh(solid, &palette)
        } else {
            solids::plain_mesh(solid, &palette)
        };
        triangles += builder.triangles().count();
        builders.push(builder);
    }
    props::scatter(&mut builders, arena, look, library.is_arena_look_borrowed(name));
    let platforms = arena.platforms.iter();
    builders.extend(platforms.map(|platform| {
        solids::detailed_mesh(&platform.solid, &platforms::palette_of(platform, &palette))
    }));
    builders
}

fn build(
    mut commands: Commands,
    (display, library, settings): (Res<CurrentDisplay>, Res<Library>, Res<Settings>),
    mut meshes: ResMut<Assets<Mesh>>,
    (mut materials, mut flat_materials): (
        ResMut<Assets<StandardMaterial>>,
        ResMut<Assets<UnlitMaterial>>,
    ),
) {
    let (name, arena) = display.arena();
    let palette = Palette::of(library.arena_look(name));
    for ((index, solid), mut builder) in
        (0..).map(SolidId).enumerate().zip(solid_meshes(name, arena, &library))
    {
        let mut entity = commands.spawn((SceneEntity, OcclusionFade { solid, opacity: 1.0 }));
        // With no shadows the lighting never changes, so it is baked into the vertex colours.
        if settings.quality() == Quality::Low {
            builder.recolour(|_, normal, colour| palette.lit(colour, normal));
            entity
                .insert(MeshMaterial3d(flat_materials.add(UnlitMaterial::new(AlphaMode::Opaque))));
        } else {
            entity.insert(MeshMaterial3d(materials.add(matte())));
        }
        entity.insert(Mesh3d(meshes.add(builder.take_mesh())));
        if let Some(platform) = index.checked_sub(arena.solids.len()) {
            entity.insert(PlatformModel(platform));
        }
    }
    // A tiny mesh with the faded material, so that its shader is compiled before a solid needs it.
    let warm_up =
        TriMeshBuilder::default().add(Form::Block, [0.0; 3], [0.01; 3], palette.floor).take_mesh();
    let faded = StandardMaterial {
        base_color: Color::WHITE.with_alpha(0.01),
        alpha_mode: AlphaMode::Blend,
        ..matte()
    };
    commands.spawn((
        SceneEntity,
        Mesh3d(meshes.add(warm_up)),
        MeshMaterial3d(materials.add(faded)),
        NoFrustumCulling,
    ));

    commands.insert_resource(GlobalAmbientLight {
        color: palette.ambient,
        brightness: 620.0,
        ..default()
    });
    commands.spawn((
        SceneEntity,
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

/// A solid's material: lit at high quality, and unlit at low.
type EitherMaterial<'a> =
    AnyOf<(&'a MeshMaterial3d<StandardMaterial>, &'a MeshMaterial3d<UnlitMaterial>)>;

fn fade_occluders(
    display: Res<CurrentDisplay>,
    (scene_state, time): (Res<SceneState>, Res<Time>),
    camera: Single<&Transform, With<SharedCamera>>,
    mut solids: Query<(&mut OcclusionFade, EitherMaterial)>,
    (mut materials, mut flat_materials): (
        ResMut<Assets<StandardMaterial>>,
        ResMut<Assets<UnlitMaterial>>,
    ),
) {
    let eye = fixed(camera.translation);
    let live_arena = display.live_arena();
    // A fighter below the spawn points cannot recover, so the floor stays opaque above it.
    let floor =
        display.arena().1.spawns.iter().map(|spawn| point(spawn.at).y).fold(f32::MAX, f32::min)
            - 0.5;
    let in_play = scene_state.feet.iter().take(display.players.len()).filter(|feet| feet.y > floor);
    let targets = in_play
        .flat_map(|feet| [-0.25, 0.25].map(|across| fixed(*feet + Vec3::new(across, 1.0, 0.0))));
    // Cast in both directions, so that both of two solids in a row are found.
    let hits =
        targets.flat_map(|target| [live_arena.ray(target, eye), live_arena.ray(eye, target)]);
    let occluders: Vec<_> = hits.flatten().map(|hit| hit.solid).collect();
    for (mut fade, (lit, flat)) in &mut solids {
        let rate = if occluders.contains(&fade.solid) { -FADE_RATE } else { FADE_RATE };
        let change = rate * time.delta_secs();
        let opacity = (fade.opacity + change).clamp(FADED_OPACITY, 1.0);
        if fade.opacity == opacity {
            continue;
        }
        fade.opacity = opacity;
        let tint = LinearRgba::WHITE.with_alpha(opacity);
        let alpha_mode = if opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
        if let Some(mut material) = lit.and_then(|lit| materials.get_mut(lit)) {
            material.base_color = tint.into();
            material.alpha_mode = alpha_mode;
        }
        if let Some(mut material) = flat.and_then(|flat| flat_materials.get_mut(flat)) {
            material.tint = tint;
            material.alpha_mode = alpha_mode;
        }
    }
}
