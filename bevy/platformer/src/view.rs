//! Draws everything in outline, from the state and its effects. Nothing here is rolled back.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use coyote_bevy::{Character, Effect, HitGizmos, Moving, Solid};

use crate::game::{Cue, Player};

const RING_SECONDS: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.06, 0.07, 0.1)));
    app.world_mut().spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 13.0, 18.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    app.add_systems(Update, (draw_level, draw_players, start_rings, draw_rings));
}

/// It spreads from where a cue happened.
#[derive(Component)]
struct Ring {
    cue: Cue,
    place: Vec3,
    age: f32,
}

fn draw_level(mut gizmos: Gizmos, solids: Query<(&Transform, Has<Moving>), With<Solid>>) {
    for (transform, is_moving) in solids {
        let color =
            if is_moving { Color::srgb(1.0, 0.7, 0.25) } else { Color::srgb(0.45, 0.5, 0.6) };
        gizmos.cube(*transform, color);
        let top = transform.transform_point(Vec3::Y / 2.0);
        let (cells, rotation) =
            (transform.scale.xz().ceil(), transform.rotation * Quat::from_rotation_x(FRAC_PI_2));
        gizmos.grid(
            Isometry3d::new(top, rotation),
            cells.as_uvec2(),
            transform.scale.xz() / cells,
            color.darker(0.15),
        );
    }
}

fn draw_players(mut gizmos: Gizmos, players: Query<(&Player, &Character)>) {
    for (player, character) in players {
        let color = Color::hsl(45.0 * f32::from(player.seat), 0.9, 0.65);
        gizmos.hit_capsule(&character.capsule(), color);
        player.hitbox(character).inspect(|hitbox| gizmos.hit_area(hitbox, color.with_alpha(0.3)));
    }
}

fn start_rings(
    mut commands: Commands,
    mut effects: MessageReader<Effect<Cue>>,
    players: Query<(&Player, &Transform)>,
    rings: Query<(Entity, &Ring)>,
) {
    for effect in effects.read() {
        match *effect {
            Effect::Started(
                cue @ (Cue::Jump(seat, _)
                | Cue::AirJump(seat)
                | Cue::Hit(seat, _)
                | Cue::Boarded(seat)),
            ) => {
                let place = players
                    .iter()
                    .find(|(player, _)| player.seat == seat)
                    .map(|(_, at)| at.translation);
                commands.spawn(Ring { cue, place: place.unwrap_or_default(), age: 0.0 });
            }
            Effect::Cancelled(cue) => {
                rings
                    .iter()
                    .filter(|(_, ring)| ring.cue == cue)
                    .for_each(|(ring, _)| commands.entity(ring).try_despawn());
            }
        }
    }
}

fn draw_rings(
    mut commands: Commands,
    mut gizmos: Gizmos,
    rings: Query<(Entity, &mut Ring)>,
    time: Res<Time>,
) {
    for (entity, mut ring) in rings {
        let color = if matches!(ring.cue, Cue::Hit(..)) {
            Color::srgb(1.0, 0.3, 0.2)
        } else {
            Color::WHITE
        };
        gizmos.circle(
            Isometry3d::new(ring.place, Quat::from_rotation_x(FRAC_PI_2)),
            0.4 + 3.0 * ring.age,
            color,
        );
        ring.age += time.delta_secs();
        if ring.age > RING_SECONDS {
            commands.entity(entity).try_despawn();
        }
    }
}
