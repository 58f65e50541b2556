//! One shared view from above, which never turns and keeps everyone in frame.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use coyote_core::view::HillView;
use coyote_core::{Action, Phase};

use super::{Staged, Step, point};
use crate::flow::{OnShow, Screen};
use crate::options::Quality;
use crate::settings::Settings;
use crate::show::Purpose;
use crate::theme::Shape;

const PITCH: f32 = 38_f32.to_radians();
const FIELD_OF_VIEW: f32 = 36_f32.to_radians();
/// The room that is kept around the fighters, across and up the screen, in metres.
const MARGIN: Vec2 = Vec2::new(4.5, 3.9);
const UPRIGHT_MARGIN: Vec2 = Vec2::new(3.2, 3.9);
/// The same in slow motion, where only those this near the one who falls are kept in sight.
const CLOSE_UP: (Vec2, f32) = (Vec2::new(2.2, 2.5), 5.0);
/// The camera does not follow a fighter further down than this.
const LOWEST_FOCUS: f32 = -1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (frame_fighters, apply_quality).in_set(Step::Pose));
}

#[derive(Component, Default)]
pub struct Shared {
    focus: Vec3,
    distance: f32,
    /// From 0 to 1. It dies down by itself.
    pub shake: f32,
}

pub fn orientation() -> Quat {
    Quat::from_rotation_x(-PITCH)
}

fn spawn(mut commands: Commands) {
    let projection =
        Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 1.0, ..default() });
    // The palettes are chosen as they should look, and there are no point lights to cluster.
    commands.spawn((
        Shared::default(),
        Camera3d::default(),
        projection,
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::Single,
    ));
}

fn frame_fighters(
    (show, screen, settings): (Res<OnShow>, Res<State<Screen>>, Res<Settings>),
    (staged, shape): (Res<Staged>, Res<Shape>),
    time: Res<Time>,
    camera: Single<(&mut Shared, &mut Transform, &Projection)>,
) {
    let (mut camera, mut transform, Projection::Perspective(lens)) = camera.into_inner() else {
        return;
    };
    let standing = show
        .view
        .fighters
        .iter()
        .zip(staged.feet)
        .filter(|(fighter, _)| fighter.action != Action::Out || fighter.grounded);
    let fallen = show.slow_motion.map(|(seat, _)| staged.feet[seat.index()]);
    // Nobody can make for a hill or an item that they cannot see. But upright, a far item would
    // make everyone tiny.
    let hill = HillView::new(show.setup(), show.view.round, show.view.time).map(|hill| hill.now.at);
    let prizes = hill
        .into_iter()
        .chain(show.view.items.iter().filter(|_| !shape.is_upright).map(|item| item.position))
        .map(point);
    let on_screen =
        (standing.map(|(_, feet)| feet).chain(prizes).chain(show.beacon.map(point)).chain(fallen))
            .filter(|feet| fallen.is_none_or(|fallen| fallen.distance(*feet) < CLOSE_UP.1))
            .map(|feet| {
                orientation().inverse()
                    * feet.with_y(
                        feet.y.max(if fallen.is_some() { -5.0 } else { LOWEST_FOCUS }) + 1.0,
                    )
            });
    let (min, max) =
        on_screen.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
    if min.x <= max.x {
        // A menu covers the left of the screen and its panels the bottom, so aim beside the action.
        let has_menu = *screen != Screen::Match && !shape.is_upright && fallen.is_none();
        // A countdown or a lesson has its words over the upper part.
        let has_banner = *screen == Screen::Match
            && (show.view.phase == Phase::Countdown || show.purpose == Purpose::Lesson);
        let room = match *shape {
            _ if has_menu => Vec2::new(1.5, 1.25),
            // Thumbs cover the sides.
            Shape { is_for_fingers: true, is_upright: false, .. } => Vec2::new(1.4, 1.0),
            _ => Vec2::ONE,
        };
        let margin = if shape.is_upright { UPRIGHT_MARGIN } else { MARGIN };
        let half = ((max - min).truncate() / 2.0
            + if fallen.is_some() { CLOSE_UP.0 } else { margin })
            * room;
        let half = half * Vec2::new(1.0, if has_banner { 1.3 } else { 1.0 });
        let height = half.y.max(half.x / lens.aspect_ratio);
        let aside = if has_menu {
            Vec3::new(-0.42 * lens.aspect_ratio, -0.15, 0.0)
        } else if *screen != Screen::Match && fallen.is_none() {
            // Upright, a menu covers the bottom.
            Vec3::Y * -0.6
        } else {
            Vec3::Y * if has_banner && !shape.is_upright { 0.34 } else { 0.08 }
        };
        let focus = orientation() * (min.midpoint(max) + aside * height);
        let distance = height / (FIELD_OF_VIEW / 2.0).tan() + (max.z - min.z) / 2.0;
        let follow =
            |rate: f32| if staged.is_new { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
        camera.focus = camera.focus.lerp(focus, follow(5.0));
        // Pulling back is urgent, and closing in is not.
        camera.distance = camera.distance.lerp(
            distance,
            follow(if distance > camera.distance {
                6.0
            } else if fallen.is_some() {
                4.0
            } else {
                1.5
            }),
        );
    }
    camera.shake = (camera.shake - 3.0 * time.delta_secs()).clamp(0.0, 1.0);
    let (strength, phase) = (
        if settings.shake { 0.3 * camera.shake.powi(2) } else { 0.0 },
        time.elapsed_secs_wrapped(),
    );
    let offset = Vec3::new(
        (phase * 71.0).sin() * strength,
        (phase * 89.0).cos() * strength,
        camera.distance,
    );
    *transform = Transform::from_translation(camera.focus + orientation() * offset)
        .with_rotation(orientation());
}

fn apply_quality(
    settings: Res<Settings>,
    mut smoothing: Query<&mut Msaa>,
    mut lights: Query<&mut DirectionalLight>,
) {
    let is_high = settings.quality() == Quality::High;
    for mut smoothing in &mut smoothing {
        smoothing.set_if_neq(if is_high { Msaa::Sample4 } else { Msaa::Off });
    }
    for mut light in lights.iter_mut().filter(|light| light.shadow_maps_enabled != is_high) {
        light.shadow_maps_enabled = is_high;
    }
}
