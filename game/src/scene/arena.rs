//! Spawns the arena's solids, sets its light, and fades any solid that occludes a fighter.

use bevy::prelude::*;
use coyote_core::data::Arena;
use coyote_mechanics::{Collision, SolidId};

use super::mesh_builder::TriMeshBuilder;
use super::palette::Palette;
use super::platforms::{self, PlatformModel};
use super::{SceneEntity, SceneSet, SceneState, SharedCamera, fixed, point, props, solids};
use crate::flow::{CurrentDisplay, Library};
use crate::options::Quality;
use crate::render::{Material, Opacity};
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

/// The solid that a model shows. The model fades while that occludes a fighter.
#[derive(Component)]
struct SolidModel(SolidId);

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
        triangles += builder.triangles().len();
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
) {
    let (name, arena) = display.arena();
    let palette = Palette::of(library.arena_look(name));
    for ((index, solid), mut builder) in
        (0..).map(SolidId).enumerate().zip(solid_meshes(name, arena, &library))
    {
        // With no shadows the lighting never changes, so it is baked into the vertex colours.
        let material = if settings.quality() == Quality::Low {
            builder.recolour(|_, normal, colour| palette.lit(colour, normal));
            Material::Unlit
        } else {
            Material::Lit
        };
        let mut entity =
            commands.spawn((SceneEntity, SolidModel(solid), builder.take_model(material)));
        if let Some(platform) = index.checked_sub(arena.solids.len()) {
            entity.insert(PlatformModel(platform));
        }
    }
    commands.insert_resource(palette.lighting(settings.quality()));
}

fn fade_occluders(
    display: Res<CurrentDisplay>,
    (scene_state, time): (Res<SceneState>, Res<Time>),
    camera: Single<&Transform, With<SharedCamera>>,
    mut solids: Query<(&SolidModel, &mut Opacity)>,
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
    for (SolidModel(solid), mut opacity) in &mut solids {
        let rate = if occluders.contains(solid) { -FADE_RATE } else { FADE_RATE };
        opacity.0 = (opacity.0 + rate * time.delta_secs()).clamp(FADED_OPACITY, 1.0);
    }
}
