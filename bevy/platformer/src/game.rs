//! All of the gameplay: running, a double jump, a spin that hits three times, and a lift.
//!
//! Invariant: these systems read only inputs and what is rolled back, and the order of entities
//! decides nothing.

use bevy::prelude::*;
use bevy_ggrs::RollbackFrameCount;
use bevy_ggrs::prelude::*;
use bytemuck::{Pod, Zeroable};
use coyote_bevy::mechanics::geometry::{Area, Cuboid};
use coyote_bevy::mechanics::mover::{Body, Placement};
use coyote_bevy::mechanics::{Fx, HitKey, JumpKind, JumpWindows, SolidId, Timer, Vec3};
use coyote_bevy::{Character, CoyotePlugin, EffectPlugin, Effects, Gates, MoveCharacters, Moving};
use coyote_bevy::{RollbackPod, Solid, Solids};
use coyote_socket::PeerId;

pub type Config = GgrsConfig<u8, PeerId>;

// An input says what is held, never what was pressed. So a predicted one repeats no press.
pub const WEST: u8 = 1;
pub const EAST: u8 = 2;
pub const NORTH: u8 = 4;
pub const SOUTH: u8 = 8;
pub const JUMP: u8 = 16;
pub const SPIN: u8 = 32;

const BODY: Body = Body { radius: Fx::ratio(2, 5), height: Fx::ratio(8, 5) };
const FORGIVENESS: JumpWindows = JumpWindows::new(Fx::int(6), Fx::int(6));
// In metres a tick.
const RUN: Fx = Fx::ratio(1, 10);
const LEAP: Fx = Fx::ratio(1, 6);
const KNOCK: Fx = Fx::ratio(1, 30);
const GRAVITY: Fx = Fx::ratio(1, 120);
// In ticks.
const SPIN_TIME: Fx = Fx::int(24);
const REHIT_TIME: Fx = Fx::int(8);
const STUN_TIME: Fx = Fx::int(16);

pub fn plugin(app: &mut App) {
    app.add_plugins((
        GgrsPlugin::<Config>::default(),
        CoyotePlugin,
        EffectPlugin::<Cue>::default(),
    ));
    app.rollback_pod::<Player>().add_systems(Startup, spawn_level);
    app.add_systems(GgrsSchedule, (raise_lift, run_and_jump, spin).chain().before(MoveCharacters));
    app.add_systems(GgrsSchedule, (strike, respawn).chain().after(MoveCharacters));
}

#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[require(Gates)]
#[repr(C)]
pub struct Player {
    pub seat: u8,
    held: u8,
    pressed: u8,
    air_jumps: u8,
    spin: Timer,
    stun: Timer,
}

impl Player {
    /// Its attack's hitbox, while there is one.
    pub fn hitbox(&self, character: &Character) -> Option<Area> {
        let (origin, radius) = (character.capsule().center(), Fx::int(2));
        self.spin.is_running().then_some(Area {
            origin,
            forward: Vec3::X,
            radius,
            degrees: Fx::int(360),
        })
    }
}

/// Something to see or hear, at the player in this seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Jump(u8, JumpKind),
    AirJump(u8),
    /// With the number of hits that this spin has landed on them before.
    Hit(u8, u16),
    Boarded(u8),
}

pub fn spawn_players(commands: &mut Commands, players: u8) {
    for seat in 0..players {
        commands.spawn((Player { seat, ..Player::zeroed() }, at_start(seat)));
    }
}

fn at_start(seat: u8) -> Character {
    Character::new(Vec3::X.turned(Fx::int(45 * i32::from(seat))) * Fx::int(6) + Vec3::Y, BODY)
}

/// The solids are fixed point, so that a browser and a desktop agree. Avian's f32 would not.
fn spawn_level(mut commands: Commands) {
    let metres = |centimetres: [i32; 3]| Vec3::from(centimetres.map(|it| Fx::ratio(it, 100)));
    let block = |center, size| Cuboid::aligned(metres(center), metres(size));
    let (sin, cos) = (Fx::int(23).sin(), Fx::int(23).cos());
    let tilted = [Vec3::X, Vec3::new(Fx::ZERO, cos, sin), Vec3::new(Fx::ZERO, -sin, cos)];
    let level = [
        block([0, 0, 0], [400, 50, 400]),
        block([0, -50, 0], [2000, 100, 1600]),
        block([0, 325, -400], [1000, 50, 300]),
        block([-400, 100, 150], [30, 200, 300]),
        Cuboid { axes: tilted, ..block([800, 50, -400], [300, 50, 600]) },
    ];
    for (id, shape) in (0..).zip(level) {
        let transform = Transform::from_translation(shape.center.into())
            .with_scale(shape.size.into())
            .looking_to(bevy::math::Vec3::from(-shape.axes[2]), Dir3::Y);
        let mut solid = commands.spawn((Solid::new(SolidId(id), shape), transform));
        solid.insert_if(Moving::default(), || id == 0);
    }
}

/// Its place is a function of the frame. It waits at each end.
fn raise_lift(frame: Res<RollbackFrameCount>, mut lift: Single<&mut Moving>) {
    let share = (Fx::HALF - Fx::int(frame.0 % 360).cos()).clamp(Fx::ZERO, Fx::ONE);
    lift.0 = Placement::shifted(Vec3::up(share * Fx::ratio(13, 4)));
}

fn run_and_jump(
    inputs: Res<PlayerInputs<Config>>,
    players: Query<(&mut Player, &mut Character)>,
    mut cues: Effects<Cue>,
) {
    for (mut player, character) in players {
        let (Character { walker, jump, .. }, held) =
            (character.into_inner(), inputs[usize::from(player.seat)].0);
        (player.pressed, player.held) = (held & !player.held, held);
        player.stun.tick();
        walker.velocity.y -= GRAVITY;
        jump.begin_frame(walker.is_grounded(), player.pressed & JUMP != 0);
        if walker.is_grounded() {
            player.air_jumps = 1;
        }
        if player.stun.is_running() {
            continue;
        }

        let axis = |less, more| Fx::int(i32::from(held & more != 0) - i32::from(held & less != 0));
        let way = Vec3::level(axis(WEST, EAST), axis(NORTH, SOUTH)).direction().unwrap_or_default();
        walker.velocity = way * RUN + Vec3::up(walker.velocity.y);
        // Coyote time comes first, so a slightly late press does not cost the air jump.
        let cue = match jump.try_jump(FORGIVENESS, true) {
            Ok(kind) => Cue::Jump(player.seat, kind),
            Err(_) if player.pressed & JUMP != 0 && player.air_jumps > 0 => {
                player.air_jumps -= 1;
                jump.forget_press();
                Cue::AirJump(player.seat)
            }
            Err(_) => continue,
        };
        walker.velocity.y = LEAP;
        cues.fire(cue);
    }
}

fn spin(players: Query<(&mut Player, &mut Gates)>) {
    for (mut player, mut gates) in players {
        player.spin.tick();
        gates.tick(|_| true);
        if player.pressed & SPIN != 0 && !player.spin.is_running() && !player.stun.is_running() {
            gates.end(|_| true);
            player.spin = Timer::new(SPIN_TIME);
        }
    }
}

/// A spin touches on every frame, and its gates let every eighth through. Walls block it.
fn strike(
    mut players: Query<(&mut Player, &mut Character, &mut Gates)>,
    solids: Solids,
    mut cues: Effects<Cue>,
) {
    // All hitboxes are found before any hit lands, so two who strike together trade.
    let mut bodies: Vec<_> =
        players.iter().map(|(player, it, _)| (player.seat, it.capsule().center())).collect();
    bodies.sort_by_key(|(seat, _)| *seat);
    let mut knocks = Vec::new();
    for (player, character, mut gates) in &mut players {
        let Some(hitbox) = player.hitbox(&character) else { continue };
        for &(seat, chest) in bodies.iter().filter(|(seat, _)| *seat != player.seat) {
            let key = HitKey { target: seat.into(), ..default() };
            // An error is a verdict, such as "blocked by solid 3", which a training mode could
            // show.
            if let Ok(earlier) = hitbox
                .reaches(chest, &solids)
                .and_then(|()| gates.try_hit(key, Timer::new(REHIT_TIME)))
            {
                let away = (chest - hitbox.origin).flat().direction().unwrap_or_default();
                knocks.push((seat, (away + Vec3::Y) * if earlier < 2 { KNOCK } else { LEAP }));
                cues.fire(Cue::Hit(seat, earlier));
            }
        }
    }
    for (mut player, mut character, _) in &mut players {
        let own = knocks.iter().filter(|(seat, _)| *seat == player.seat).map(|(_, knock)| *knock);
        if let Some(knock) = own.reduce(|sum, knock| sum + knock) {
            (player.stun, character.walker.velocity) = (Timer::new(STUN_TIME), knock);
            character.jump.forget_ground();
        }
    }
}

fn respawn(players: Query<(&Player, &mut Character)>, mut cues: Effects<Cue>) {
    for (player, mut character) in players {
        let Some(stride) = character.stride() else { continue };
        if stride.is_crushed || character.walker.feet.y < Fx::int(-10) {
            *character = at_start(player.seat);
        } else if stride.has_landed && character.walker.platform().is_some() {
            cues.fire(Cue::Boarded(player.seat));
        }
    }
}
