//! The keyboard plays the first seat on this machine, and bots play the others.

use bevy::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, ReadInputs, RollbackFrameCount};
use coyote_bevy::Character;

use crate::game::{Config, EAST, JUMP, NORTH, Player, SOUTH, SPIN, WEST};

const KEYS: [(KeyCode, u8); 6] = [
    (KeyCode::KeyA, WEST),
    (KeyCode::KeyD, EAST),
    (KeyCode::KeyW, NORTH),
    (KeyCode::KeyS, SOUTH),
    (KeyCode::Space, JUMP),
    (KeyCode::KeyJ, SPIN),
];

pub fn plugin(app: &mut App) {
    app.add_systems(ReadInputs, read);
}

fn read(
    mut commands: Commands,
    (own, frame): (Res<LocalPlayers>, Res<RollbackFrameCount>),
    keys: Option<Res<ButtonInput<KeyCode>>>,
    players: Query<(&Player, &Character)>,
) {
    let inputs = players.iter().filter(|(player, _)| own.0.contains(&player.seat.into())).map(
        |(player, character)| {
            let held = match keys.as_ref().filter(|_| own.0[0] == usize::from(player.seat)) {
                Some(keys) => {
                    KEYS.iter().filter(|(key, _)| keys.pressed(*key)).map(|(_, bit)| bit).sum()
                }
                None => bot(character.walker.feet.into(), frame.0 + 29 * i32::from(player.seat)),
            };
            (player.seat.into(), held)
        },
    );
    commands.insert_resource(LocalInputs::<Config>(inputs.collect()));
}

/// It makes for the middle, jumping and spinning to a beat.
fn bot(feet: Vec3, beat: i32) -> u8 {
    let wishes = [
        (feet.x > 0.7, WEST),
        (feet.x < -0.7, EAST),
        (feet.z > 0.7, NORTH),
        (feet.z < -0.7, SOUTH),
        (matches!(beat % 120, 10..15 | 25..30), JUMP),
        (beat % 170 < 5, SPIN),
    ];
    wishes.iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, bit)| bit).sum()
}
