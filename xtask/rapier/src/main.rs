//! What a careful developer would pick instead: a flat state, moved by Rapier's stateless character
//! controller.
//!
//! Four capsules run and hop among the 24 solids of `coyote bench`. A rollback is one load and nine
//! saved steps. It flatters the peer: no combat, no checksums, and bodies pass through each other.

use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;
use std::{hint::black_box, time::Instant};

const TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Copy)]
struct Body {
    at: Vector,
    rise: f32,
    grounded: bool,
}

fn main() {
    let mut world = PhysicsWorld::new();
    world.insert_collider(
        ColliderBuilder::cuboid(30.0, 0.5, 30.0).translation(Vector::new(0.0, -0.5, 0.0)),
        None,
    );
    for pillar in 0..23 {
        let (angle, radius) = (pillar as f32 * 2.4, 3.0 + pillar as f32 * 0.4);
        let at = Vector::new(angle.cos() * radius, 2.0, angle.sin() * radius);
        world.insert_collider(ColliderBuilder::cuboid(0.5, 2.0, 0.5).translation(at), None);
    }
    world.step();
    let (queries, capsule) = (world.query_pipeline(), Capsule::new_y(0.5, 0.4));
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(0.3),
            ..Default::default()
        }),
        ..Default::default()
    };
    let step = |bodies: &mut [Body; 4], frame: usize| {
        for (seat, body) in bodies.iter_mut().enumerate() {
            let phase = frame + seat * 37;
            let angle = phase as f32 * 0.03;
            let standing = if phase % 150 == 0 { 10.8 } else { 0.0 };
            body.rise = if body.grounded { standing } else { body.rise } - 30.0 * TICK;
            let wish = Vector::new(angle.cos() * 6.0, body.rise, angle.sin() * 6.0) * TICK;
            let moved = controller.move_shape(
                TICK,
                &queries,
                &capsule,
                &Pose::from_translation(body.at),
                wish,
                |_| (),
            );
            (body.at, body.grounded) =
                (body.at + moved.translation, moved.grounded && body.rise <= 0.0);
        }
    };

    let mut bodies = [0, 1, 2, 3].map(|seat| Body {
        at: Vector::new(seat as f32 - 1.5, 1.5, 0.0),
        rise: 0.0,
        grounded: false,
    });
    let (mut saves, mut nanos, mut grounded) = ([bodies; 9], Vec::new(), 0);
    for frame in 0..10_800 {
        let start = Instant::now();
        let mut state = black_box(bodies);
        for (ahead, save) in saves.iter_mut().enumerate() {
            step(&mut state, frame + ahead);
            *black_box(save) = state;
        }
        nanos.push(start.elapsed().as_nanos());
        bodies = saves[0];
        grounded += usize::from(bodies[0].grounded);
        assert!(
            bodies.iter().all(|body| (0.8..3.1).contains(&body.at.y)),
            "a capsule left the floor at frame {frame}"
        );
    }
    nanos.sort_unstable();
    println!(
        r#"{{"grounded_frames":{grounded},"rollback_p50_ns":{},"rollback_p99_ns":{}}}"#,
        nanos[5_400], nanos[10_692]
    );
}
