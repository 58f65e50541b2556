//! The camera that all players share. It looks down at a fixed angle, and keeps everyone in frame.

use bevy::prelude::*;
use coyote_core::view::HillView;
use coyote_core::{Action, Phase};

use super::{SceneSet, SceneState, number, point};
use crate::display::{MatchDisplay, Purpose};
use crate::flow::{CurrentDisplay, Screen};
use crate::settings::Settings;
use crate::theme::UiLayout;

const PITCH: f32 = 38_f32.to_radians();
const FIELD_OF_VIEW: f32 = 36_f32.to_radians();
/// The margin around the fighters, across and up the screen, in metres.
const MARGIN: Vec2 = Vec2::new(4.5, 3.9);
const PORTRAIT_MARGIN: Vec2 = Vec2::new(3.2, 3.9);
/// The margin during a slow-motion knockout.
const CLOSE_UP_MARGIN: Vec2 = Vec2::new(2.2, 2.5);
/// During a slow-motion knockout, only what is this near the victim is kept in frame.
const CLOSE_UP_RANGE: f32 = 5.0;
/// The camera does not follow a fighter further down than this.
const LOWEST_FOCUS: f32 = -1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, frame_fighters.in_set(SceneSet::Pose));
}

/// The one 3D camera, which looks at `focus` from `distance` away.
#[derive(Component, Default)]
pub struct SharedCamera {
    focus: Vec3,
    distance: f32,
    /// The strength of the screen shake, from 0 to 1. It decays by itself.
    pub shake: f32,
}

/// The camera's rotation, which never changes.
pub fn orientation() -> Quat {
    Quat::from_rotation_x(-PITCH)
}

fn spawn(mut commands: Commands) {
    let projection =
        Projection::from(PerspectiveProjection { fov: FIELD_OF_VIEW, near: 1.0, ..default() });
    commands.spawn((SharedCamera::default(), Camera::default(), projection));
}

fn frame_fighters(
    (display, screen, settings): (Res<CurrentDisplay>, Res<State<Screen>>, Res<Settings>),
    (scene_state, layout): (Res<SceneState>, Res<UiLayout>),
    time: Res<Time>,
    camera: Single<(&mut SharedCamera, &mut Transform, &Projection)>,
) {
    let (mut camera, mut transform, Projection::Perspective(projection)) = camera.into_inner()
    else {
        return;
    };
    let victim = display.slow_motion.map(|(seat, _)| scene_state.feet[seat.index()]);
    let (min, max) = bounds_to_frame(&display, &scene_state, *layout, victim);
    if min.x <= max.x {
        // A menu covers the left of the screen and its panels the bottom, so aim beside the action.
        let has_menu = *screen != Screen::Match && !layout.is_portrait && victim.is_none();
        // A countdown or a lesson has text over the top of the screen.
        let has_banner = *screen == Screen::Match
            && (display.view.phase == Phase::Countdown || display.purpose == Purpose::Lesson);
        let padding = if has_menu {
            Vec2::new(1.5, 1.25)
        } else if layout.is_touch_landscape() {
            // Thumbs cover the sides.
            Vec2::new(1.4, 1.0)
        } else {
            Vec2::ONE
        };
        let margin = if layout.is_portrait { PORTRAIT_MARGIN } else { MARGIN };
        let half_size = ((max - min).truncate() / 2.0
            + if victim.is_some() { CLOSE_UP_MARGIN } else { margin })
            * padding;
        let half_size = half_size * Vec2::new(1.0, if has_banner { 1.3 } else { 1.0 });
        let half_height = half_size.y.max(half_size.x / projection.aspect_ratio);
        let aim_offset = if has_menu {
            Vec3::new(-0.42 * projection.aspect_ratio, -0.15, 0.0)
        } else if *screen != Screen::Match && victim.is_none() {
            // In portrait orientation, a menu covers the bottom. In a pause, the cards cover the top.
            let has_cards = *screen == Screen::Pause && display.pauses_under_cards();
            Vec3::Y * if has_cards { -0.15 } else { -0.6 }
        } else {
            Vec3::Y * if has_banner && !layout.is_portrait { 0.34 } else { 0.08 }
        };
        let focus = orientation() * (min.midpoint(max) + aim_offset * half_height);
        let distance = half_height / (FIELD_OF_VIEW / 2.0).tan() + (max.z - min.z) / 2.0;
        let smoothing = |rate: f32| {
            if scene_state.is_new { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() }
        };
        camera.focus = camera.focus.lerp(focus, smoothing(5.0));
        // Zoom out quickly, so that nobody leaves the frame, and zoom in slowly.
        let zoom_rate = if distance > camera.distance {
            6.0
        } else if victim.is_some() {
            4.0
        } else {
            1.5
        };
        camera.distance = camera.distance.lerp(distance, smoothing(zoom_rate));
    }
    camera.shake = (camera.shake - 3.0 * time.delta_secs()).clamp(0.0, 1.0);
    let strength = if settings.shake { 0.3 * camera.shake.powi(2) } else { 0.0 };
    let seconds = time.elapsed_secs_wrapped();
    let offset = Vec3::new(
        (seconds * 71.0).sin() * strength,
        (seconds * 89.0).cos() * strength,
        camera.distance,
    );
    *transform = Transform::from_translation(camera.focus + orientation() * offset)
        .with_rotation(orientation());
}

/// The corners of the box around everything that must be in frame, along the camera's axes.
/// `victim` is the position of the fighter whose knockout is shown in slow motion.
fn bounds_to_frame(
    display: &MatchDisplay,
    scene_state: &SceneState,
    layout: UiLayout,
    victim: Option<Vec3>,
) -> (Vec3, Vec3) {
    let in_play = display
        .view
        .fighters
        .iter()
        .zip(scene_state.feet)
        .filter(|(fighter, _)| fighter.action != Action::Out || fighter.grounded);
    // Players must see the hill and the items to go for them. In portrait orientation items are
    // left out, as a distant one would make the fighters tiny.
    let hill = HillView::new(display.setup(), display.view.round, display.view.time);
    // The ring's far edge counts too, which keeps it out from under the captions.
    let ring = hill.into_iter().flat_map(|HillView { now, .. }| {
        [point(now.at), point(now.at) - Vec3::Z * number(now.radius)]
    });
    let items = display.view.items.iter().filter(|_| !layout.is_portrait);
    let objectives = ring.chain(items.map(|item| point(item.position)));
    let in_view_space = (in_play
        .map(|(_, feet)| feet)
        .chain(objectives)
        .chain(display.beacon.map(point))
        .chain(victim))
    .filter(|feet| victim.is_none_or(|victim| victim.distance(*feet) < CLOSE_UP_RANGE))
    .map(|feet| {
        orientation().inverse()
            * feet.with_y(feet.y.max(if victim.is_some() { -5.0 } else { LOWEST_FOCUS }) + 1.0)
    });
    in_view_space.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)))
}
