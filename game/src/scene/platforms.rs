//! Positions each platform, and colours it by its kind: wood moves, ice crumbles and green is a
//! spring.

use bevy::prelude::*;
use coyote_content::look::Surface;
use coyote_core::data::{Platform, Solid};

use super::paint::{ABOVE_GROUND, Ngon, Painter};
use super::palette::{Palette, hex};
use super::{SceneSet, number, point};
use crate::display::MatchDisplay;
use crate::flow::CurrentDisplay;
use crate::theme::{CREAM, INK};

/// How long a crumbled platform is seen falling, in frames.
const FALL_FRAMES: f32 = 12.0;
/// A crumbled platform is outlined for this many frames before it returns.
const RETURN_FRAMES: u16 = 45;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (pose.in_set(SceneSet::Pose), paint.in_set(SceneSet::Paint)));
}

/// Marks a platform's mesh, with the platform's index in its arena.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct PlatformModel(pub usize);

/// The colours and the surface that show a platform's kind.
pub(super) fn palette_of(platform: &Platform, arena: &Palette) -> Palette {
    let [floor, wall, edge] = match platform {
        _ if platform.spring.is_some() => [0x4fc46a, 0x2a7a48, 0xe4ffd0],
        _ if platform.crumble.is_some() => [0xaee6f5, 0x6fb4d6, 0xf2feff],
        // A moving platform that is too narrow to ride is an obstacle.
        _ if platform.moves() && point(platform.solid.size()).xz().min_element() < 0.8 => {
            [0xd8433a, 0x8e2420, 0xfff0c8]
        }
        _ if platform.moves() => [0xb57a45, 0x7a4a2c, 0xffd23f],
        _ => return arena.clone(),
    }
    .map(hex);
    let is_turntable =
        platform.spring.is_none() && matches!(platform.solid, Solid::Cylinder { .. });
    let surface = match platform.crumble {
        Some(_) => Surface::Earth,
        None if is_turntable => Surface::Slabs,
        None => Surface::Planks,
    };
    Palette { floor, raised: floor, wall, edge, surface, ..arena.clone() }
}

/// The transform from a platform's position in the arena file to its drawn one. It is interpolated
/// between two ticks, as the platform's riders are.
pub fn transform_of(platform: &Platform, display: &MatchDisplay) -> Transform {
    let earlier = display.view.time.saturating_add_signed(display.tick_offset.floor() as i32);
    let [from, to] = [earlier, earlier.wrapping_add(1)].map(|time| platform.at(time));
    let share = display.tick_offset.rem_euclid(1.0);
    let center = platform.solid.center();
    let forward = coyote_mechanics::Vec3::X;
    let facing = point(from.turn(forward)).lerp(point(to.turn(forward)), share);
    let rotation = Quat::from_rotation_y((-facing.z).atan2(facing.x));
    let moved_center = point(from.place(center)).lerp(point(to.place(center)), share);
    Transform::from_translation(moved_center - rotation * point(center)).with_rotation(rotation)
}

fn pose(
    display: Res<CurrentDisplay>,
    mut platforms: Query<(&PlatformModel, &mut Transform, &mut Visibility)>,
) {
    for (PlatformModel(index), mut transform, mut visibility) in &mut platforms {
        let platform = &display.arena().1.platforms[*index];
        let wear = f32::from(display.view.wear[*index]);
        let frames_falling =
            platform.crumble.map_or(0.0, |crumble| (wear - f32::from(crumble.after)).max(0.0));
        let shake = if wear > 0.0 { (wear * 1.7).sin() * 0.04 } else { 0.0 };
        let mut moved = transform_of(platform, &display);
        moved.translation += Vec3::new(shake, -0.12 * frames_falling, 0.0);
        transform.set_if_neq(moved);
        visibility.set_if_neq(if frames_falling < FALL_FRAMES {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

fn paint(display: Res<CurrentDisplay>, time: Res<Time>, mut painter: ResMut<Painter>) {
    for (platform, wear) in
        display.arena().1.platforms.iter().zip(display.view.wear.iter().copied())
    {
        let solid = platform.solid;
        let transform = transform_of(platform, &display);
        let half = point(solid.size()) / 2.0;
        let rotation = Quat::from_rotation_y(number(solid.degrees().y).to_radians());
        // A point on the platform's top, from coordinates of -1 to 1 along each side.
        let on_top = |at: Vec2| {
            transform.transform_point(
                point(solid.center()) + rotation * (half * Vec3::new(at.x, 1.0, at.y)),
            ) + ABOVE_GROUND
        };
        if platform.spring.is_some() {
            for wave in [0.0, 0.5] {
                let age = (time.elapsed_secs_wrapped() * 1.2 + wave).fract();
                let ring = Ngon::horizontal(on_top(Vec2::ZERO) + Vec3::Y * age * 1.3);
                painter.ring(
                    ring,
                    half.x.min(half.z) * (0.85 - 0.4 * age),
                    0.12,
                    CREAM.with_alpha(0.8 * (1.0 - age)),
                );
            }
        }
        let Some(crumble) = platform.crumble.filter(|_| wear > 0) else { continue };
        if !platform.is_gone(wear) {
            // Cracks spread from the centre, and reach the rim as the platform crumbles.
            let spread = 0.35 + 0.65 * f32::from(wear) / f32::from(crumble.after);
            for crack in (0..7_u8).map(|crack| f32::from(crack) * 0.9) {
                let [bend, end] = [(0.0, 0.5), (0.3, 1.0)].map(|(angle_offset, radius)| {
                    on_top(Vec2::from_angle(crack + angle_offset) * radius * spread)
                });
                painter.streak(on_top(Vec2::ZERO), bend, [0.1, 0.07], INK);
                painter.streak(bend, end, [0.07, 0.0], INK);
            }
        } else if wear.saturating_add(RETURN_FRAMES) > crumble.after + crumble.gone {
            let corners =
                [Vec2::ONE, Vec2::new(1.0, -1.0), -Vec2::ONE, Vec2::new(-1.0, 1.0)].map(on_top);
            for side in 0..4 {
                painter.streak(
                    corners[side],
                    corners[(side + 1) % 4],
                    [0.06; 2],
                    CREAM.with_alpha(0.7),
                );
            }
        }
    }
}
