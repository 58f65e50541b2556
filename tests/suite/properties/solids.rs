//! M4 and K5 in random arenas: nobody ends a frame inside a solid, or beyond one.

use avian3d::collision::collider::contact_query::{contact, intersection_test};
use avian3d::math::{Quaternion, Vector};
use avian3d::prelude::{Collider, Position, Rotation};
use coyote_core::data::Solid;
use coyote_core::{Action, Button, Event, Events, OutCause};
use coyote_mechanics::{Fx, Vec3};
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
    let (size, [x, y, z]) =
        (vector(solid.size()), vector(solid.degrees()).to_array().map(f64::to_radians));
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
        Quaternion::from_rotation_z(z)
            * Quaternion::from_rotation_y(y)
            * Quaternion::from_rotation_x(x),
    )
}

fn clutter(rng: &mut Rng) -> String {
    let mut triple = |low, high| {
        format!(
            "({}, {}, {})",
            between(rng, low, high),
            between(rng, low, high).abs(),
            between(rng, low, high)
        )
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

/// Thin or thick, and as fast as the checks allow.
fn platform(rng: &mut Rng) -> String {
    let solid = clutter(rng);
    let to = format!(
        "({}, {}, {})",
        between(rng, -3.0, 3.0),
        between(rng, -3.0, 3.0),
        between(rng, -3.0, 3.0)
    );
    let route = |frames: u32| {
        format!("route: [(to: {to}, frames: {frames}), (to: (0, 0, 0), frames: {frames})]")
    };
    match rng.u8(0..4) {
        0 => format!("solid: {solid}, spin: (frames: {})", if rng.bool() { 230 } else { -230 }),
        1 => format!("solid: {solid}, spin: (frames: 460), {}", route(160)),
        2 => format!("solid: {solid}, crumble: (after: 5, gone: 20), {}", route(80)),
        _ => format!("solid: {solid}, {}", route(80)),
    }
}

fn brawl(rng: &mut Rng, solids: usize, platforms: usize) -> Trace {
    let (far, outer) = (ROOM + 1.0, ROOM + 0.05);
    let mut dojo = Dojo::default()
        .block([-far, -0.05, -far], [far, 0.0, far])
        .block([-far, 12.0, -far], [far, 12.05, far]);
    for side in [-1.0, 1.0] {
        dojo = dojo
            .block([side * ROOM, -1.0, -far], [side * outer, 13.0, far])
            .block([-far, -1.0, side * ROOM], [far, 13.0, side * outer]);
    }
    dojo = (0..solids).fold(dojo, |dojo, _| dojo.solid(clutter(rng)));
    dojo = (0..platforms).fold(dojo, |dojo, _| dojo.platform(&platform(rng)));
    for seat in 0..4 {
        let blast = format!(
            "damage: 0, stun: 4, knockback: {}, lift: {}, targets: 3",
            between(rng, 0.0, 60.0),
            between(rng, -40.0, 40.0)
        );
        dojo =
            dojo.fighter(KINDS[seat % 3], [between(rng, -5.0, 5.0), 9.5, between(rng, -5.0, 5.0)]);
        dojo = dojo.shape(
            seat,
            1,
            &blast,
            "shape: Blast(origin: (0, 1, 0), radius: 30), through_walls: true",
        );
        dojo = perform(
            dojo,
            seat,
            &gestures(rng, FRAMES, &[Button::Jump, Button::Jump, Button::Dodge, Button::Heavy]),
        );
    }
    let (simulation, script) =
        dojo.edit(|rules| rules.tuning.combat.max_knockback = Fx::int(60)).prepare();
    Trace::record(&simulation, FRAMES, Events::default(), |frame| script.inputs(frame))
}

#[test]
fn m4_nobody_ends_a_frame_inside_or_beyond_a_solid() {
    let (body, core) = (Collider::capsule(0.4, 1.0), Collider::capsule(0.4 - TOLERANCE, 1.0));
    let (mut hits, mut touches) = (0, 0);
    for (seed, mut rng) in seeds(40) {
        let trace = brawl(&mut rng, 14, 0);
        let solids: Vec<_> =
            trace.simulation.setup().rules().arena.solids.iter().map(collider).collect();
        hits += trace.victims().len();
        for (frame, seat) in trace.frames().flat_map(|frame| (0..4).map(move |seat| (frame, seat)))
        {
            let [x, y, z] = trace.pos(frame, seat);
            let (middle, upright) = (Vector::new(x, y + 0.9, z), Quaternion::IDENTITY);
            assert!(
                x.abs().max(z.abs()) < ROOM && (-0.01..12.0).contains(&y),
                "seed {seed}: seat {seat} left the room on frame {frame}"
            );
            for (index, (solid, center, turn)) in solids.iter().enumerate() {
                let inside =
                    intersection_test(&core, middle, upright, solid, *center, *turn).unwrap();
                assert!(
                    !inside,
                    "seed {seed}: seat {seat} is inside solid {index} after frame {frame}"
                );
                touches += usize::from(
                    index > 5
                        && frame % 20 == 0
                        && contact(&body, middle, upright, solid, *center, *turn, 0.01)
                            .unwrap()
                            .is_some(),
                );
            }
        }
    }
    assert!(hits > 1000 && touches > 200, "only {hits} hits and {touches} touches were tried");
}

#[test]
fn k5_nobody_in_play_ends_a_frame_inside_a_moving_solid_or_is_pushed_through_anything() {
    let (core, upright) = (Collider::capsule(0.4 - TOLERANCE - 0.0005, 1.0), Quaternion::IDENTITY);
    let (mut rides, mut crushes) = (0, 0);
    for (seed, mut rng) in seeds(60) {
        let trace = brawl(&mut rng, 4, 10);
        let arena = &trace.simulation.setup().rules().arena;
        let shapes: Vec<_> = arena
            .solids
            .iter()
            .chain(arena.platforms.iter().map(|one| &one.solid))
            .map(collider)
            .collect();
        crushes +=
            trace.when(|event| matches!(event, Event::Out { cause: OutCause::Crushed, .. })).len();
        for (frame, seat) in
            trace.frames().skip(1).flat_map(|frame| (0..4).map(move |seat| (frame, seat)))
        {
            let (fighter, [x, y, z]) = (trace.fighter(frame, seat), trace.pos(frame, seat));
            let context = format!("seed {seed}: seat {seat} on frame {frame}");
            assert!(
                x.abs().max(z.abs()) < ROOM && (-0.01..12.0).contains(&y),
                "{context} left the room"
            );
            rides += usize::from(fighter.platform().is_some());
            for (index, (shape, center, turn)) in
                shapes.iter().enumerate().filter(|_| fighter.action() != Action::Out)
            {
                // The middle of its body, as seen from where the solid is written. Nothing if that
                // is gone.
                let seen = |frame: u32| {
                    let middle = trace.fighter(frame, seat).position() + Vec3::up(Fx::ratio(9, 10));
                    let Some(place) = index.checked_sub(arena.solids.len()) else {
                        return Some(vector(middle));
                    };
                    let platform = &arena.platforms[place];
                    (!platform.is_gone(trace.state(frame).wear()[place]))
                        .then(|| vector(platform.at(frame + 1).locate(middle)))
                };
                let Some(now) = seen(frame) else { continue };
                assert!(
                    !intersection_test(&core, now, upright, shape, *center, *turn).unwrap(),
                    "{context} is in solid {index}"
                );
                // A move of up to its own width cannot have gone round anything.
                let Some(before) =
                    seen(frame - 1).filter(|before| (1e-6..0.8).contains(&before.distance(now)))
                else {
                    continue;
                };
                let crossing = shape.cast_ray(
                    Position(*center),
                    Rotation(*turn),
                    before,
                    now - before,
                    1.0,
                    true,
                );
                assert!(crossing.is_none(), "{context} went through solid {index}");
            }
        }
    }
    assert!(
        rides > 3000 && crushes > 5,
        "only {rides} frames of riding and {crushes} crushes were tried"
    );
}
