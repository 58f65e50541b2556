//! The 3D scene: the arena, the fighters and their effects, all redrawn from the current
//! `MatchDisplay`.

mod arena;
mod attacks;
mod camera;
mod effects;
pub mod fighter;
pub mod flat;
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
use coyote_mechanics::Fx;

pub use camera::SharedCamera;
#[cfg(test)]
pub use paint::Canvas;
pub use portraits::{Portrait, Portraits};

use crate::flow::{AdvanceSet, CurrentDisplay};
use crate::options::Quality;
use crate::settings::Settings;

/// A rollback correction longer than this is shown at once, as sliding that far would look worse.
const SNAP_DISTANCE: f32 = 1.5;
/// How quickly the error of a shorter correction decays, per second.
const ERROR_DECAY_RATE: f32 = 14.0;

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
    app.add_systems(Update, (reset, interpolate_fighters).chain().in_set(SceneSet::Reset));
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
    /// Despawns an outdated scene, and interpolates the fighters' positions.
    Reset,
    /// Spawns meshes and lights. Runs only when the match, its arena or the quality has changed.
    Build,
    /// Updates transforms.
    Pose,
    /// Draws this frame's translucent shapes with the `Painter`.
    Paint,
    /// Replaces the canvas's mesh with what was painted.
    Flush,
}

/// Marks an entity that is despawned when the scene is rebuilt.
#[derive(Component, Default)]
pub struct SceneEntity;

/// What the scene was built for, and where the fighters are drawn on this frame.
#[derive(Resource, Default)]
pub struct SceneState {
    /// The display's scene id, its arena's name, and the graphics quality.
    built_for: Option<(u32, String, Quality)>,
    /// Whether the scene is rebuilt on this frame.
    pub is_new: bool,
    /// Each fighter's position, interpolated between two ticks, with corrections smoothed.
    pub feet: [Vec3; MAX_FIGHTERS],
    /// Each fighter's drawn offset from its true position, which decays after a rollback.
    errors: [Vec3; MAX_FIGHTERS],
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
        scene_state.errors = default();
    }
}

/// Places each fighter between two ticks, and eases a rollback's correction away.
fn interpolate_fighters(
    display: Res<CurrentDisplay>,
    time: Res<Time>,
    mut scene_state: ResMut<SceneState>,
) {
    for (seat, (fighter, player)) in display.view.fighters.iter().zip(&display.players).enumerate()
    {
        // A respawn is a jump, and is not slid along.
        let travel = Some(point(player.travel)).filter(|travel| travel.length() < SNAP_DISTANCE);
        let interpolated =
            point(fighter.position) + travel.unwrap_or_default() * display.tick_offset;
        scene_state.errors[seat] =
            smoothed_error(scene_state.errors[seat], point(player.correction), time.delta_secs());
        scene_state.feet[seat] = interpolated + scene_state.errors[seat];
    }
}

/// Adds a rollback `correction` to the drawn offset `error`, and lets it decay for `seconds`.
fn smoothed_error(error: Vec3, correction: Vec3, seconds: f32) -> Vec3 {
    let error = error - correction;
    if error.length() > SNAP_DISTANCE {
        Vec3::ZERO
    } else {
        error * (-ERROR_DECAY_RATE * seconds).exp()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_correction_is_eased_and_a_large_one_snaps() {
        let at_first = smoothed_error(Vec3::ZERO, Vec3::X * 0.5, 1.0 / 240.0);
        assert!((-0.5..-0.45).contains(&at_first.x), "{at_first}");
        assert!(smoothed_error(at_first, Vec3::ZERO, 0.3).length() < 0.01);
        assert_eq!(smoothed_error(Vec3::ZERO, Vec3::X * 2.0, 1.0 / 240.0), Vec3::ZERO);
    }
}
