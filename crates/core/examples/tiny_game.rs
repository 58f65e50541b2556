//! A tiny GGRS game of its own that borrows timers, jump forgiveness, hit gates and hit geometry.
//!
//! Two players hop along a ledge and spin. It needs only `coyote-core`, `ggrs` and `bytemuck` (with
//! `derive`). Run it with `cargo run -p coyote-core --example tiny_game`.

use bytemuck::{Pod, Zeroable};
use coyote_core::geometry::Capsule;
use coyote_core::{Fx, GateKey, HitGates, JumpAssist, JumpKind, JumpWindows, Timer, Vec3};
use ggrs::{GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};

const JUMP: u8 = 1;
const SPIN: u8 = 2;
const WINDOWS: JumpWindows = JumpWindows::new(Fx::int(6), Fx::int(6));

/// Every borrowed part is `Pod`, so the whole state is too. A save is a copy.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Player {
    height: Fx,
    speed: Fx,
    jump: JumpAssist,
    spin: Timer,
    gates: HitGates<2>,
    buffered_jumps: u32,
    hits: u32,
}

type World = [Player; 2];

fn step(world: &mut World, inputs: [u8; 2]) {
    let bodies = [0, 1].map(|seat| {
        let feet = Vec3::new(Fx::int(seat), world[seat as usize].height, Fx::ZERO);
        Capsule::standing(feet, Fx::int(2), Fx::ratio(2, 5))
    });
    for (seat, (player, input)) in world.iter_mut().zip(inputs).enumerate() {
        player.jump.begin_frame(player.height == Fx::ZERO, input & JUMP != 0);
        if let Ok(kind) = player.jump.try_jump(WINDOWS, true) {
            player.speed = Fx::ratio(1, 5);
            player.buffered_jumps += u32::from(kind == JumpKind::Buffered);
        }
        player.height = (player.height + player.speed).max(Fx::ZERO);
        player.speed = (player.speed - Fx::ratio(1, 50)).max(-Fx::ONE);

        player.spin.tick();
        player.gates.tick(0);
        if input & SPIN != 0 && !player.spin.is_running() {
            player.gates.end_attack(0);
            player.spin = Timer::new(Fx::int(20));
        }
        // The blade touches on every frame of the spin, and the gate lets every fifth through.
        let (blade, foe) = (Capsule::sphere(bodies[seat].center(), Fx::int(2)), 1 - seat);
        if player.spin.is_running() && blade.gap_to(&bodies[foe]).touches() {
            let key = GateKey { attack: 0, group: 0, target: foe as u8 };
            player.hits += u32::from(player.gates.try_hit(key, Timer::new(Fx::int(5))).is_some());
        }
    }
}

#[derive(Debug)]
struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = usize;
}

fn checksum(world: &World) -> u128 {
    bytemuck::bytes_of(world).iter().fold(0, |sum: u128, byte| sum.wrapping_mul(257).wrapping_add((*byte).into()))
}

/// Rolls back seven frames on every frame. GGRS fails if any comes out differently.
fn synctest() -> Result<World, GgrsError> {
    let mut session = SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let mut world = World::zeroed();
    for frame in 0..600 {
        let every = |frames, button| if frame % frames == 0 { button } else { 0 };
        (0..2).try_for_each(|seat| session.add_local_input(seat, every(18 + seat, JUMP) | every(60, SPIN)))?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(world), Some(checksum(&world))),
                GgrsRequest::LoadGameState { cell, .. } => world = cell.load().expect("it was saved"),
                GgrsRequest::AdvanceFrame { inputs } => step(&mut world, [inputs[0].0, inputs[1].0]),
            }
        }
    }
    Ok(world)
}

fn main() -> Result<(), GgrsError> {
    for (seat, player) in synctest()?.iter().enumerate() {
        println!("player {seat}: {} hits and {} buffered jumps, with no desync", player.hits, player.buffered_jumps);
    }
    Ok(())
}

#[test]
fn each_of_ten_spins_hits_four_times_under_rollback() {
    assert!(synctest().unwrap().iter().all(|player| player.hits == 40 && player.buffered_jumps > 0));
}
