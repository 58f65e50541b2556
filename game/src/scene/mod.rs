//! The 3D scene: the arena, the fighters and their effects, all redrawn from the current
//! `MatchDisplay`.

mod arena;
mod attacks;
mod camera;
mod easing;
mod effects;
pub mod fighter;
mod hazards;
mod hill;
mod indicators;
mod items;
mod mesh_builder;
pub mod overlay;
mod paint;
mod palette;
pub mod platforms;
mod portraits;
mod props;
mod sky;
mod solids;
mod terrain;
mod wireframe;

use bevy::prelude::*;
use coyote_core::MAX_FIGHTERS;
use coyote_core::view::{ItemView, ShotView};
use coyote_mechanics::Fx;

pub use camera::SharedCamera;
pub use portraits::{Portrait, Portraits};

use crate::flow::{AdvanceSet, CurrentDisplay};
use crate::options::Quality;
use crate::settings::Settings;

pub fn plugin(app: &mut App) {
    app.init_resource::<SceneState>().init_resource::<portraits::PortraitCache>();
    app.configure_sets(
        Update,
        (
            AdvanceSet,
            SceneSet::Reset,
            SceneSet::Build.run_if(is_new),
            SceneSet::Pose,
            SceneSet::Paint,
            SceneSet::Flush,
        )
            .chain(),
    );
    for step in [SceneSet::Reset, SceneSet::Build, SceneSet::Pose, SceneSet::Paint] {
        app.configure_sets(Update, step.run_if(resource_exists::<CurrentDisplay>));
    }
    app.add_systems(Update, (reset, easing::place_objects).chain().in_set(SceneSet::Reset));
    app.add_systems(Update, portraits::draw_next.in_set(SceneSet::Flush));
    app.add_plugins((camera::plugin, arena::plugin, sky::plugin, terrain::plugin, fighter::plugin));
    app.add_plugins((platforms::plugin, hazards::plugin, items::plugin, hill::plugin));
    app.add_plugins((
        paint::plugin,
        indicators::plugin,
        attacks::plugin,
        effects::plugin,
        overlay::plugin,
    ));
}

/// The scene's system sets, in the order in which they run on each frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneSet {
    /// Despawns an outdated scene, and places what moves.
    Reset,
    /// Spawns models, and sets the light. Runs only when the match, its arena or the quality has changed.
    Build,
    /// Updates transforms.
    Pose,
    /// Draws this frame's translucent shapes with the `Painter`.
    Paint,
    /// Hands what was painted to the renderer.
    Flush,
}

/// Marks an entity that is despawned when the scene is rebuilt.
#[derive(Component, Default)]
pub struct SceneEntity;

/// What the scene was built for, and where things are drawn on this frame.
#[derive(Resource, Default)]
pub struct SceneState {
    /// The display's scene id, its arena's name, and the graphics quality.
    built_for: Option<(u32, String, Quality)>,
    /// Whether the scene is rebuilt on this frame.
    pub is_new: bool,
    /// Each fighter's position, interpolated between two ticks, with corrections smoothed.
    pub feet: [Vec3; MAX_FIGHTERS],
    /// The view's shots and items, with their corrections smoothed too.
    pub shots: Vec<ShotView>,
    pub items: Vec<ItemView>,
}

fn is_new(scene_state: Res<SceneState>) -> bool {
    scene_state.is_new
}

fn reset(
    mut commands: Commands,
    display: Res<CurrentDisplay>,
    settings: Res<Settings>,
    mut scene_state: ResMut<SceneState>,
    entities: Query<Entity, With<SceneEntity>>,
) {
    let wanted = Some((display.scene_id, display.arena().0.to_owned(), settings.quality()));
    scene_state.is_new = scene_state.built_for != wanted;
    if scene_state.is_new {
        scene_state.built_for = wanted;
        for entity in &entities {
            commands.entity(entity).despawn();
        }
    }
}

/// Converts a fixed-point number for drawing.
pub fn number(value: Fx) -> f32 {
    value.to_num()
}

/// Converts a fixed-point vector for drawing.
pub fn point(value: coyote_mechanics::Vec3) -> Vec3 {
    value.into()
}

/// Converts a drawn vector to fixed point, for a collision query.
pub fn fixed(value: Vec3) -> coyote_mechanics::Vec3 {
    value.into()
}
