//! The fighters' models, whose rigid parts follow a procedurally animated skeleton.

mod model;
mod pose;
mod weapon;

use bevy::prelude::*;
use coyote_content::look::FighterLook;
use coyote_core::view::FighterView;
use coyote_core::{Action, Phase, Seat};

use model::BodyPart;
use pose::{AnimationState, Skeleton};
pub use weapon::strike;

use super::mesh_builder::TriMeshBuilder;
use super::{SceneEntity, SceneSet, SceneState, number, point};
use crate::flow::{CurrentDisplay, Library};
use crate::options::Options;
use crate::render::{Logged, Material};
use crate::settings::Settings;
use crate::theme::SIDES;

/// The height of an unscaled model, in metres.
const MODEL_HEIGHT: f32 = 1.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(SceneSet::Build), animate.in_set(SceneSet::Pose)));
}

/// The root entity of a fighter's model. Its children are the body parts.
#[derive(Component)]
#[require(SceneEntity, Transform, Visibility)]
pub struct FighterModel {
    pub seat: Seat,
    rest: Skeleton,
    skeleton: Skeleton,
    animation: AnimationState,
}

#[cfg(test)]
impl FighterModel {
    /// The points at which `striker` is drawn, in the model's space.
    pub fn drawn_striker(&self, striker: weapon::Striker) -> Vec<Vec3> {
        let transform_of = |part: BodyPart| part.transform(&self.skeleton);
        match striker {
            weapon::Striker::Weapon => {
                vec![
                    transform_of(BodyPart::Weapon).translation,
                    transform_of(BodyPart::Weapon).transform_point(Vec3::Y),
                ]
            }
            weapon::Striker::Foot => vec![transform_of(BodyPart::Foot(1)).translation],
            weapon::Striker::Hands => vec![self.skeleton.hands[0].midpoint(self.skeleton.hands[1])],
            weapon::Striker::Shield => vec![transform_of(BodyPart::Shield).translation],
        }
    }
}

/// The rotation from the fighter's local space, where x is forward, to the world.
pub fn heading(fighter: &FighterView) -> Quat {
    let facing = point(fighter.facing);
    Quat::from_rotation_y((-facing.z).atan2(facing.x))
}

/// The time within the fighter's action that is drawn, in frames.
pub fn move_time(fighter: &FighterView, tick_offset: f32) -> f32 {
    f32::from(fighter.action_frame) + if fighter.in_hitstop { 0.0 } else { tick_offset }
}

/// A whole model in its rest pose, as one mesh.
pub(super) fn rest_pose_mesh(look: &FighterLook, side_colour: Color) -> TriMeshBuilder {
    let mut whole = TriMeshBuilder::default();
    let rest = Skeleton::at_rest(look);
    for (part, builder) in &model::parts(look, side_colour) {
        whole.append(builder, part.transform(&rest));
    }
    whole
}

fn build(
    mut commands: Commands,
    (display, library, options): (Res<CurrentDisplay>, Res<Library>, Res<Options>),
) {
    for seat in display.setup().seats() {
        let look = library.fighter_look_in(&display, seat);
        let rest = Skeleton::at_rest(look);
        let rig = FighterModel { seat, rest, skeleton: rest, animation: AnimationState::default() };
        commands.spawn(rig).with_children(|rig| {
            for (part, mut builder) in model::parts(look, SIDES[display.side(seat)]) {
                // A foot is the one part that stays still while its fighter does.
                let is_logged =
                    options.log_frames && seat.index() == 0 && matches!(part, BodyPart::Foot(0));
                rig.spawn((part, builder.take_model(Material::Lit)))
                    .insert_if(Logged, || is_logged);
            }
        });
    }
}

fn animate(
    display: Res<CurrentDisplay>,
    (scene_state, time, settings): (Res<SceneState>, Res<Time>, Res<Settings>),
    mut rigs: Query<(&mut FighterModel, &mut Transform, &Children)>,
    mut parts: Query<(&BodyPart, &mut Transform), Without<FighterModel>>,
) {
    for (mut rig, mut transform, children) in &mut rigs {
        let fighter = &display.view.fighters[rig.seat.index()];
        let data = display.setup().fighter(rig.seat);
        let seconds =
            if fighter.in_hitstop { 0.0 } else { time.delta_secs() * display.time_scale() };
        let team = Some(display.setup().team(rig.seat));
        let has_won = matches!(display.view.phase, Phase::RoundOver(winner) if winner == team)
            || display.winner == team && display.slow_motion.is_none();
        rig.animation.advance(fighter, seconds);
        let scale = number(data.body.height) / MODEL_HEIGHT;
        let (target, is_exact) =
            pose::target(fighter, data, rig.rest, &rig.animation, display.tick_offset, has_won);
        // An attack must be drawn at its hitbox, and a hit must show at once. Other poses are
        // blended into.
        let blend = if is_exact || fighter.in_hitstop || scene_state.is_new {
            1.0
        } else {
            1.0 - (-24.0 * seconds).exp()
        };
        rig.skeleton = rig.skeleton.lerp(&target, blend);
        let shake = if settings.shake && fighter.in_hitstop && fighter.action == Action::Hurt {
            (time.elapsed_secs_wrapped() * 120.0).sin() * 0.06
        } else {
            0.0
        };
        *transform = Transform {
            translation: scene_state.feet[rig.seat.index()] + Vec3::X * shake,
            rotation: transform.rotation.slerp(heading(fighter), blend),
            scale: Vec3::splat(scale),
        };
        let mut own_parts = parts.iter_many_mut(children);
        while let Some((part, mut transform)) = own_parts.fetch_next() {
            *transform = part.transform(&rig.skeleton);
        }
    }
}
