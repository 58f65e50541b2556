//! Puts each platform where it has got to, and shows what kind it is: timber moves, ice breaks and
//! green throws.

use bevy::prelude::*;
use coyote_content::look::Surface;
use coyote_core::data::{Platform, Solid};

use super::paint::{ABOVE_GROUND, Figure, Painter};
use super::palette::{Palette, hex};
use super::{Step, number, point};
use crate::flow::OnShow;
use crate::show::Show;
use crate::theme::{CREAM, INK};

/// How long a floor that has given way is seen falling, and how long before its return it is
/// outlined.
const FALL_FRAMES: f32 = 12.0;
const RETURN_FRAMES: u16 = 45;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (place.in_set(Step::Pose), paint.in_set(Step::Paint)));
}

/// The mesh of the platform at this place in its arena's list.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Moving(pub usize);

pub(super) fn palette_of(platform: &Platform, arena: &Palette) -> Palette {
    let [floor, wall, edge] = match platform {
        _ if platform.spring.is_some() => [0x4fc46a, 0x2a7a48, 0xe4ffd0],
        _ if platform.crumble.is_some() => [0xaee6f5, 0x6fb4d6, 0xf2feff],
        // Too narrow to ride, so it is there to sweep.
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

/// Where the platform as it is written is drawn: between two ticks, as those who ride it are.
pub fn transform_of(platform: &Platform, show: &Show) -> Transform {
    let [before, now] =
        [show.view.time.saturating_sub(1), show.view.time].map(|time| platform.at(time));
    let center = platform.solid.center();
    let facing = point(before.turn(coyote_mechanics::Vec3::X))
        .lerp(point(now.turn(coyote_mechanics::Vec3::X)), show.share);
    let rotation = Quat::from_rotation_y((-facing.z).atan2(facing.x));
    let middle = point(before.place(center)).lerp(point(now.place(center)), show.share);
    Transform::from_translation(middle - rotation * point(center)).with_rotation(rotation)
}

fn place(show: Res<OnShow>, mut platforms: Query<(&Moving, &mut Transform, &mut Visibility)>) {
    for (Moving(index), mut transform, mut visibility) in &mut platforms {
        let (platform, wear) =
            (&show.arena().1.platforms[*index], f32::from(show.view.wear[*index]));
        let fallen =
            platform.crumble.map_or(0.0, |crumble| (wear - f32::from(crumble.after)).max(0.0));
        let shudder = if wear > 0.0 { (wear * 1.7).sin() * 0.04 } else { 0.0 };
        let mut placed = transform_of(platform, &show);
        placed.translation += Vec3::new(shudder, -0.12 * fallen, 0.0);
        transform.set_if_neq(placed);
        visibility.set_if_neq(if fallen < FALL_FRAMES {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}

fn paint(show: Res<OnShow>, time: Res<Time>, mut painter: ResMut<Painter>) {
    for (platform, wear) in show.arena().1.platforms.iter().zip(show.view.wear.iter().copied()) {
        let (solid, placed) = (platform.solid, transform_of(platform, &show));
        let (half, turn) = (
            point(solid.size()) / 2.0,
            Quat::from_rotation_y(number(solid.degrees().y).to_radians()),
        );
        // A point of its top, from -1 to 1 along each side.
        let on_top = |at: Vec2| {
            placed
                .transform_point(point(solid.center()) + turn * (half * Vec3::new(at.x, 1.0, at.y)))
                + ABOVE_GROUND
        };
        if platform.spring.is_some() {
            for wave in [0.0, 0.5] {
                let age = (time.elapsed_secs_wrapped() * 1.2 + wave).fract();
                let ring = Figure::level(on_top(Vec2::ZERO) + Vec3::Y * age * 1.3);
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
            // Cracks spread from the middle, and reach the rim as it goes.
            let spread = 0.35 + 0.65 * f32::from(wear) / f32::from(crumble.after);
            for crack in (0..7_u8).map(|crack| f32::from(crack) * 0.9) {
                let [bend, end] = [(0.0, 0.5), (0.3, 1.0)]
                    .map(|(aside, out)| on_top(Vec2::from_angle(crack + aside) * out * spread));
                painter.streak(on_top(Vec2::ZERO), bend, [0.1, 0.07], INK);
                painter.streak(bend, end, [0.07, 0.0], INK);
            }
        } else if wear.saturating_add(RETURN_FRAMES) > crumble.after + crumble.gone {
            let corners =
                [Vec2::ONE, Vec2::new(1.0, -1.0), -Vec2::ONE, Vec2::new(-1.0, 1.0)].map(on_top);
            (0..4).for_each(|side| {
                painter.streak(
                    corners[side],
                    corners[(side + 1) % 4],
                    [0.06; 2],
                    CREAM.with_alpha(0.7),
                )
            });
        }
    }
}
