//! The fighters: jointed figures whose parts are placed on a skeleton on every frame.

mod figure;
mod pose;
mod style;
mod weapon;

use bevy::prelude::*;
use coyote_core::view::FighterView;
use coyote_core::{Action, Phase, Seat};

use figure::Part;
use pose::{Motion, Skeleton};
use style::Style;
pub use weapon::strike;

use super::sculpt::matte;
use super::{Prop, Staged, Step, number, point};
use crate::flow::OnShow;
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
    style: Style,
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
                vec![placed(Part::Weapon).translation, placed(Part::Weapon).transform_point(Vec3::Y)]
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

fn build(
    mut commands: Commands,
    show: Res<OnShow>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let material = materials.add(matte());
    for seat in show.setup().seats() {
        let style = Style::of(&show.setup().rules().roster[seat.index()].fighter);
        let rig = Rig { seat, style, skeleton: Skeleton::at_rest(style), motion: Motion::default() };
        commands.spawn(rig).with_children(|rig| {
            for (part, mesh) in style.parts(SIDES[show.side(seat)]) {
                rig.spawn((part, Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone())));
            }
        });
    }
}

fn animate(
    show: Res<OnShow>,
    (staged, time): (Res<Staged>, Res<Time>),
    mut rigs: Query<(&mut Rig, &mut Transform, &Children)>,
    mut parts: Query<(&Part, &mut Transform), Without<Rig>>,
) {
    for (mut rig, mut transform, children) in &mut rigs {
        let (fighter, data) = (&show.view.fighters[rig.seat.index()], show.setup().fighter(rig.seat));
        let seconds = if fighter.in_hitstop { 0.0 } else { time.delta_secs() };
        let team = Some(show.setup().team(rig.seat));
        let has_won = matches!(show.view.phase, Phase::RoundOver(winner) if winner == team) || show.winner == team;
        rig.motion.advance(fighter, seconds);
        let size = number(data.body.height) / MODEL_HEIGHT;
        let (goal, is_exact) = pose::of(fighter, data, rig.style, &rig.motion, show.share, has_won);
        // A blow lands where its hitbox is, and is felt at once. Everything else flows.
        let ease = if is_exact || fighter.in_hitstop || staged.is_new { 1.0 } else { 1.0 - (-24.0 * seconds).exp() };
        rig.skeleton = rig.skeleton.toward(&goal, ease);
        let shudder = if fighter.in_hitstop && fighter.action == Action::Hurt {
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
