//! Times the mover with 8 walkers and with 80, in turns, on a floor with 23 pillars.

use std::hint::black_box;
use std::time::Instant;

use coyote_mechanics::geometry::Cuboid;
use coyote_mechanics::mover::{Body, Gait, Scene, Walker};
use coyote_mechanics::{Fx, Vec3};

const BODY: Body = Body { radius: Fx::ratio(2, 5), height: Fx::ratio(9, 5) };
const FRAMES: i32 = 2000;
const TURNS: usize = 9;

/// The microseconds of a frame in which `count` walkers run in circles and hop.
fn frame(count: i32, solids: &[Cuboid]) -> f64 {
    let (scene, gait) = (Scene::still(solids), Gait::default());
    let start_of =
        |number: i32| Walker::at(Vec3::X.turned(Fx::ratio(360 * number, count)) + Vec3::Y);
    let (mut walkers, start) = (Vec::from_iter((0..count).map(start_of)), Instant::now());
    for frame in 0..FRAMES {
        for (walker, phase) in walkers.iter_mut().zip((frame..).step_by(37)) {
            let rise = if phase % 150 == 0 && walker.is_grounded() {
                Fx::ratio(9, 50)
            } else {
                walker.velocity.y
            };
            let run = Vec3::X.turned(Fx::int(phase % 180 * 2)) * Fx::ratio(1, 10);
            walker.velocity = run + Vec3::up(rise - Fx::ratio(1, 120));
            black_box(walker.step(&scene, &gait, BODY));
        }
    }
    assert!(walkers.iter().all(|walker| walker.feet.y > -Fx::HALF), "a walker left the floor");
    start.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
}

fn main() {
    let block = |center, size: [i32; 3]| Cuboid::aligned(center, size.map(Fx::int).into());
    let pillar = |number: i32| {
        let place =
            Vec3::X.turned(Fx::ratio(275 * number, 2)) * (Fx::int(3) + Fx::ratio(2 * number, 5));
        block(place + Vec3::up(Fx::int(2)), [1, 4, 1])
    };
    let solids =
        Vec::from_iter((0..23).map(pillar).chain([block(Vec3::up(-Fx::HALF), [200, 1, 200])]));
    let mut turns = [(); TURNS].map(|()| [8, 80].map(|count| frame(count, &solids)));
    turns.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    let [few, many] = turns[TURNS / 2];
    println!(
        "A frame of 8 walkers takes {few:.1} µs, and one of 80 takes {:.1} times as long.",
        many / few
    );
}
