//! The 3D picture: the arena, the fighters and their effects, all redrawn from the show.

mod arena;
mod camera;
mod effects;
pub mod fighter;
pub mod flat;
mod hazards;
mod hill;
mod items;
mod land;
mod marks;
pub mod overlay;
mod paint;
mod palette;
mod pen;
pub mod platforms;
mod portraits;
mod props;
mod sculpt;
mod sky;
mod solids;
mod threats;

use bevy::prelude::*;
use coyote_core::MAX_FIGHTERS;
use coyote_mechanics::Fx;

pub use camera::Shared as SharedCamera;
#[cfg(test)]
pub use paint::Canvas;
pub use portraits::{Picture, Portraits};

use crate::flow::{Advance, OnShow};
use crate::options::Quality;
use crate::settings::Settings;

/// A correction longer than this is shown at once. Sliding there would look stranger than the jump.
const SNAP_DISTANCE: f32 = 1.5;
/// How quickly a shorter one fades, per second.
const EASING: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Staged>().init_resource::<portraits::Album>();
    app.configure_sets(
        Update,
        (Advance, Step::Reset, Step::Build.run_if(is_new), Step::Pose, Step::Paint, Step::Flush)
            .chain(),
    );
    for step in [Step::Reset, Step::Build, Step::Pose, Step::Paint] {
        app.configure_sets(Update, step.run_if(resource_exists::<OnShow>));
    }
    app.add_systems(Update, reset.in_set(Step::Reset));
    app.add_plugins((camera::plugin, arena::plugin, sky::plugin, land::plugin, fighter::plugin));
    app.add_plugins((platforms::plugin, hazards::plugin, items::plugin, hill::plugin));
    app.add_plugins((
        paint::plugin,
        marks::plugin,
        threats::plugin,
        effects::plugin,
        overlay::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Reset,
    /// Runs once for each new show, and each arena that it goes on to.
    Build,
    Pose,
    Paint,
    Flush,
}

/// Belongs to one show, and goes with it.
#[derive(Component, Default)]
pub struct Prop;

/// Where the fighters are drawn on this frame: between two ticks, with corrections eased away.
#[derive(Resource, Default)]
pub struct Staged {
    /// The show's serial, the name of the arena that it is in, and the quality.
    built_for: Option<(u32, String, Quality)>,
    pub is_new: bool,
    pub feet: [Vec3; MAX_FIGHTERS],
    /// What is still to be eased away.
    errors: [Vec3; MAX_FIGHTERS],
}

fn is_new(staged: Res<Staged>) -> bool {
    staged.is_new
}

fn reset(
    mut commands: Commands,
    show: Res<OnShow>,
    (time, settings): (Res<Time>, Res<Settings>),
    mut staged: ResMut<Staged>,
    props: Query<Entity, With<Prop>>,
) {
    let wanted = Some((show.serial, show.arena().0.to_owned(), settings.quality()));
    staged.is_new = staged.built_for != wanted;
    if staged.is_new {
        staged.built_for = wanted;
        props.iter().for_each(|prop| commands.entity(prop).despawn());
        staged.errors = default();
    }
    for (seat, (fighter, player)) in show.view.fighters.iter().zip(&show.players).enumerate() {
        let (now, before) = (point(fighter.position), point(player.previous));
        let between =
            if now.distance(before) < SNAP_DISTANCE { before.lerp(now, show.share) } else { now };
        staged.errors[seat] =
            eased(staged.errors[seat], point(player.correction), time.delta_secs());
        staged.feet[seat] = between + staged.errors[seat];
    }
}

/// What is left to hide of the corrections so far, after one more and `seconds`.
fn eased(error: Vec3, correction: Vec3, seconds: f32) -> Vec3 {
    let error = error - correction;
    if error.length() > SNAP_DISTANCE { Vec3::ZERO } else { error * (-EASING * seconds).exp() }
}

pub fn number(value: Fx) -> f32 {
    value.to_num()
}

pub fn point(value: coyote_mechanics::Vec3) -> Vec3 {
    value.into()
}

pub fn fixed(value: Vec3) -> coyote_mechanics::Vec3 {
    value.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_correction_is_eased_and_a_large_one_snaps() {
        let at_first = eased(Vec3::ZERO, Vec3::X * 0.5, 1.0 / 240.0);
        assert!((-0.5..-0.45).contains(&at_first.x), "{at_first}");
        assert!(eased(at_first, Vec3::ZERO, 0.3).length() < 0.01);
        assert_eq!(eased(Vec3::ZERO, Vec3::X * 2.0, 1.0 / 240.0), Vec3::ZERO);
    }
}
