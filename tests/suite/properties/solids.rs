//! M4 in random arenas: nobody ends a frame inside a solid, or beyond one.

use avian3d::collision::collider::contact_query::{contact, intersection_test};
use avian3d::math::{Quaternion, Vector};
use avian3d::prelude::Collider;
use coyote_core::data::Solid;
use coyote_core::{Button, Events, Fx, Vec3};
use coyote_tests::{Dojo, Trace};
use fastrand::Rng;

use super::{KINDS, between, gestures, perform, seeds};

const FRAMES: u32 = 400;
/// How far a body may be inside a solid: two skins, and some rounding.
const TOLERANCE: f64 = 0.0025;
/// Half the width of the closed room, whose walls are 0.05 thick.
const ROOM: f64 = 6.0;

fn vector(value: Vec3) -> Vector {
    Vector::from_array(<[Fx; 3]>::from(value).map(Fx::to_num))
}

/// The solid as a plain Avian collider, built without the adapter.
fn collider(solid: &Solid) -> (Collider, Vector, Quaternion) {
    let (size, [x, y, z]) = (vector(solid.size()), vector(solid.degrees()).to_array().map(f64::to_radians));
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)]
        .into_iter()
        .flat_map(|(x, y)| [-0.5, 0.5].map(|z| Vector::new(x, y, z) * size));
    let collider = match solid {
        Solid::Ramp { .. } => Collider::convex_hull(corners.collect()).unwrap(),
        Solid::Cylinder { .. } => Collider::cylinder(size.x / 2.0, size.y),
        _ => Collider::cuboid(size.x, size.y, size.z),
    };
    (
        collider,
        vector(solid.center()),
        Quaternion::from_rotation_z(z) * Quaternion::from_rotation_y(y) * Quaternion::from_rotation_x(x),
    )
}

fn clutter(rng: &mut Rng) -> String {
    let mut triple = |low, high| {
        format!("({}, {}, {})", between(rng, low, high), between(rng, low, high).abs(), between(rng, low, high))
    };
    let (center, size, tilted) = (triple(-5.0, 5.0), triple(0.05, 4.0), triple(-180.0, 180.0));
    let degrees = if rng.u8(0..4) == 0 { "(0, 0, 0)" } else { &tilted };
    match rng.u8(0..4) {
        0 => format!(
            "Cylinder(center: {center}, radius: {}, height: {}, degrees: {degrees})",
            between(rng, 0.03, 1.5),
            between(rng, 0.05, 5.0)
        ),
        1 => format!("Ramp(center: {center}, size: {size}, degrees: {degrees})"),
        2 => format!("Box(center: {center}, size: (0.05, 4, 4), degrees: {degrees})"),
        _ => format!("Box(center: {center}, size: {size}, degrees: {degrees})"),
    }
}

fn brawl(rng: &mut Rng) -> Trace {
    let (far, outer) = (ROOM + 1.0, ROOM + 0.05);
    let mut dojo =
        Dojo::default().block([-far, -0.05, -far], [far, 0.0, far]).block([-far, 12.0, -far], [far, 12.05, far]);
    for side in [-1.0, 1.0] {
        dojo = dojo
            .block([side * ROOM, -1.0, -far], [side * outer, 13.0, far])
            .block([-far, -1.0, side * ROOM], [far, 13.0, side * outer]);
    }
    dojo = (0..14).fold(dojo, |dojo, _| dojo.solid(clutter(rng)));
    for seat in 0..4 {
        let blast = format!(
            "damage: 0, stun: 4, knockback: {}, lift: {}, targets: 3",
            between(rng, 0.0, 60.0),
            between(rng, -40.0, 40.0)
        );
        dojo = dojo.fighter(KINDS[seat % 3], [between(rng, -5.0, 5.0), 9.5, between(rng, -5.0, 5.0)]);
        dojo = dojo.shape(seat, 1, &blast, "shape: Blast(origin: (0, 1, 0), radius: 30), through_walls: true");
        dojo = perform(dojo, seat, &gestures(rng, FRAMES, &[Button::Jump, Button::Jump, Button::Dodge, Button::Heavy]));
    }
    let (venue, script) = dojo.edit(|rules| rules.tuning.combat.max_knockback = Fx::int(60)).prepare();
    Trace::record(&venue, FRAMES, Events::default(), |frame| script.inputs(frame))
}

#[test]
fn m4_nobody_ends_a_frame_inside_or_beyond_a_solid() {
    let (body, core) = (Collider::capsule(0.4, 1.0), Collider::capsule(0.4 - TOLERANCE, 1.0));
    let (mut hits, mut touches) = (0, 0);
    for (seed, mut rng) in seeds(40) {
        let trace = brawl(&mut rng);
        let solids: Vec<_> = trace.venue.setup().rules().arena.solids.iter().map(collider).collect();
        hits += trace.victims().len();
        for (frame, seat) in trace.frames().flat_map(|frame| (0..4).map(move |seat| (frame, seat))) {
            let [x, y, z] = trace.pos(frame, seat);
            let (middle, upright) = (Vector::new(x, y + 0.9, z), Quaternion::IDENTITY);
            assert!(
                x.abs().max(z.abs()) < ROOM && (-0.01..12.0).contains(&y),
                "seed {seed}: seat {seat} left the room on frame {frame}"
            );
            for (index, (solid, center, turn)) in solids.iter().enumerate() {
                let inside = intersection_test(&core, middle, upright, solid, *center, *turn).unwrap();
                assert!(!inside, "seed {seed}: seat {seat} is inside solid {index} after frame {frame}");
                touches += usize::from(
                    index > 5
                        && frame % 20 == 0
                        && contact(&body, middle, upright, solid, *center, *turn, 0.01).unwrap().is_some(),
                );
            }
        }
    }
    assert!(hits > 1000 && touches > 200, "only {hits} hits and {touches} touches were tried");
}
