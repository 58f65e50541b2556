//! The fighters: jointed figures whose parts are placed on a skeleton on every frame.

mod figure;
mod pose;
mod weapon;

use bevy::prelude::*;
use coyote_content::look::FighterLook;
use coyote_core::view::FighterView;
use coyote_core::{Action, Phase, Seat};

use figure::Part;
use pose::{Motion, Skeleton};
pub use weapon::strike;

use super::sculpt::{Sculpt, matte};
use super::{Prop, Staged, Step, number, point};
use crate::flow::{Library, OnShow};
use crate::settings::Settings;
use crate::theme::SIDES;

/// The height that the figures are modelled at.
const MODEL_HEIGHT: f32 = 1.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Build), animate.in_set(Step::Pose)));
}

#[derive(Component)]
#[require(Prop, Transform, Visibility)]
pub struct Rig {
    pub seat: Seat,
    rest: Skeleton,
    skeleton: Skeleton,
    motion: Motion,
}

/// The part that strikes, for the move in progress.
#[cfg(test)]
impl Rig {
    pub fn drawn_striker(&self, striker: weapon::Striker) -> Vec<Vec3> {
        let placed = |part: Part| part.place(&self.skeleton);
        match striker {
            weapon::Striker::Weapon => {
                vec![
                    placed(Part::Weapon).translation,
                    placed(Part::Weapon).transform_point(Vec3::Y),
                ]
            }
            weapon::Striker::Foot => vec![placed(Part::Foot(1)).translation],
            weapon::Striker::Hands => vec![self.skeleton.hands[0].midpoint(self.skeleton.hands[1])],
            weapon::Striker::Shield => vec![placed(Part::Shield).translation],
        }
    }
}

/// The rotation that takes a move's forward to where the fighter looks.
pub fn heading(fighter: &FighterView) -> Quat {
    let facing = point(fighter.facing);
    Quat::from_rotation_y((-facing.z).atan2(facing.x))
}

/// The time within the fighter's action that is being drawn, in frames.
pub fn move_time(fighter: &FighterView, share: f32) -> f32 {
    f32::from(fighter.action_frame) - if fighter.in_hitstop { 0.0 } else { 1.0 - share }
}

/// A whole figure, standing ready.
pub(super) fn posed(figure: &FighterLook, side: Color) -> Sculpt {
    let (mut whole, stance) = (Sculpt::default(), Skeleton::at_rest(figure));
    figure::parts(figure, side)
        .iter()
        .for_each(|(part, sculpt)| whole.append(sculpt, part.place(&stance)));
    whole
}

fn build(
    mut commands: Commands,
    (show, library): (Res<OnShow>, Res<Library>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let material = materials.add(matte());
    for seat in show.setup().seats() {
        let figure = library.figure_in(&show, seat);
        let rest = Skeleton::at_rest(figure);
        let rig = Rig { seat, rest, skeleton: rest, motion: Motion::default() };
        commands.spawn(rig).with_children(|rig| {
            for (part, mut sculpt) in figure::parts(figure, SIDES[show.side(seat)]) {
                rig.spawn((
                    part,
                    Mesh3d(meshes.add(sculpt.mesh())),
                    MeshMaterial3d(material.clone()),
                ));
            }
        });
    }
}

fn animate(
    show: Res<OnShow>,
    (staged, time, settings): (Res<Staged>, Res<Time>, Res<Settings>),
    mut rigs: Query<(&mut Rig, &mut Transform, &Children)>,
    mut parts: Query<(&Part, &mut Transform), Without<Rig>>,
) {
    for (mut rig, mut transform, children) in &mut rigs {
        let (fighter, data) =
            (&show.view.fighters[rig.seat.index()], show.setup().fighter(rig.seat));
        let seconds = if fighter.in_hitstop { 0.0 } else { time.delta_secs() * show.pace() };
        let team = Some(show.setup().team(rig.seat));
        let has_won = matches!(show.view.phase, Phase::RoundOver(winner) if winner == team)
            || show.winner == team && show.slow_motion.is_none();
        rig.motion.advance(fighter, seconds);
        let size = number(data.body.height) / MODEL_HEIGHT;
        let (goal, is_exact) = pose::of(fighter, data, rig.rest, &rig.motion, show.share, has_won);
        // A blow lands where its hitbox is, and is felt at once. Everything else flows.
        let ease = if is_exact || fighter.in_hitstop || staged.is_new {
            1.0
        } else {
            1.0 - (-24.0 * seconds).exp()
        };
        rig.skeleton = rig.skeleton.toward(&goal, ease);
        let shudder = if settings.shake && fighter.in_hitstop && fighter.action == Action::Hurt {
            (time.elapsed_secs_wrapped() * 120.0).sin() * 0.06
        } else {
            0.0
        };
        *transform = Transform {
            translation: staged.feet[rig.seat.index()] + Vec3::X * shudder,
            rotation: transform.rotation.slerp(heading(fighter), ease),
            scale: Vec3::splat(size),
        };
        let mut own = parts.iter_many_mut(children);
        while let Some((part, mut transform)) = own.fetch_next() {
            *transform = part.place(&rig.skeleton);
        }
    }
}
