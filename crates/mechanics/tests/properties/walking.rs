//! A walker among boxes: what it climbs, what it rides, and that it stays out of them.

use coyote_mechanics::geometry::Cuboid;
use coyote_mechanics::mover::{Body, Gait, Placement, Platform, Scene, Walker};
use coyote_mechanics::{Collision, Fx, SKIN, SolidId, Vec3};
use fastrand::Rng;

use crate::cases;

const BODY: Body = Body { radius: Fx::ratio(2, 5), height: Fx::ratio(9, 5) };
const GRAVITY: Fx = Fx::ratio(1, 120);

fn vector(parts: [f64; 3]) -> Vec3 {
    parts.map(Fx::from_f64).into()
}

fn block(center: [f64; 3], size: [f64; 3]) -> Cuboid {
    Cuboid::aligned(vector(center), vector(size))
}

/// The axes of a box that rises toward its own x by `tilt` degrees, and is then turned.
fn axes(tilt: Fx, turn: Fx) -> [Vec3; 3] {
    let heading = Vec3::X.turned(turn);
    [
        heading * tilt.cos() + Vec3::up(tilt.sin()),
        Vec3::up(tilt.cos()) - heading * tilt.sin(),
        heading.right(),
    ]
}

/// Where a second's run to the east from the origin ends, and whether it was on the ground
/// throughout.
fn run_at(obstacle: Cuboid) -> (Vec3, bool) {
    let (world, mut walker) =
        ([block([0.0, -1.0, 0.0], [40.0, 2.0, 40.0]), obstacle], Walker::at(Vec3::ZERO));
    let ticks = [(); 60].map(|()| {
        walker.velocity = Vec3::new(Fx::ratio(1, 10), walker.velocity.y - GRAVITY, Fx::ZERO);
        walker.step(&Scene::still(&world), &Gait::default(), BODY);
        walker.is_grounded()
    });
    (walker.feet, ticks == [true; 60])
}

#[test]
fn it_takes_a_step_or_a_slope_at_full_speed_up_to_its_limit_and_no_further() {
    let step = |height: f64| block([12.0, height / 2.0, 0.0], [20.0, height, 9.0]);
    let slope = |degrees| {
        let axes = axes(Fx::int(degrees), Fx::ZERO);
        Cuboid { center: Vec3::X * Fx::int(2) - axes[1], axes, size: vector([30.0, 2.0, 9.0]) }
    };
    for (passable, too_much) in [(step(0.3), step(0.31)), (slope(45), slope(46))] {
        let ((over, was_grounded), (stopped, _)) = (run_at(passable), run_at(too_much));
        assert!(
            (over.x - Fx::int(6)).abs() < Fx::ratio(1, 100)
                && over.y > Fx::ratio(29, 100)
                && was_grounded,
            "{over:?}"
        );
        assert!(stopped.x < Fx::int(2) && stopped.y < Fx::ratio(1, 100), "{stopped:?}");
    }
}

#[test]
fn it_rides_a_platform_that_travels_and_turns_for_ten_minutes_and_leaps_with_its_speed() {
    let (deck, start) = (block([0.0, -0.5, 0.0], [8.0, 1.0, 8.0]), vector([3.0, 0.0, 1.0]));
    let at = |tick: i32| {
        let angle = Fx::int(tick % 360);
        Placement::shifted(Vec3::new(angle.sin(), angle.sin(), Fx::ZERO) * Fx::int(3))
            .turned(Vec3::ZERO, angle)
    };
    let step = |walker: &mut Walker, tick| {
        walker.velocity.y -= GRAVITY;
        walker.step(
            &Scene::new(&[deck; 0], &[Platform::new(SolidId(9), &deck, at(tick))]),
            &Gait::default(),
            BODY,
        )
    };
    let (mut walker, mut facing) = (Walker::at(start), Vec3::X);
    for tick in 0..=36_000 {
        facing = facing.facing(step(&mut walker, tick).turn).direction().unwrap();
        assert!(
            walker.platform() == Some(SolidId(9))
                && (walker.feet - at(tick).place(start)).length() < Fx::ratio(1, 100)
        );
        assert!(tick != 90 || (facing + Vec3::Z).length() < Fx::ratio(1, 100), "{facing:?}");
    }
    let (leap, carried) = (Fx::ratio(1, 5), at(1).place(start) - start);
    walker.velocity.y = leap + GRAVITY;
    step(&mut walker, 1);
    let before = walker.feet;
    step(&mut walker, 2);
    assert!(
        (walker.feet - before - carried - Vec3::up(leap - GRAVITY)).length() < SKIN
            && !walker.is_grounded()
    );
}

#[test]
fn a_held_walker_is_carried_and_keeps_its_velocity_and_one_on_a_floor_with_a_platforms_id_is_not_carried()
 {
    let (floor, lift) =
        (block([9.0, -0.5, 0.0], [4.0, 1.0, 4.0]), block([0.0, -0.5, 0.0], [4.0, 1.0, 4.0]));
    let (mut rider, mut bystander) = (Walker::at(Vec3::ZERO), Walker::at(Vec3::X * Fx::int(9)));
    for tick in 0..=16 {
        let lifts =
            [Platform::new(SolidId(0), &lift, Placement::shifted(Vec3::up(Fx::ratio(tick, 16))))];
        let (scene, advance) =
            (Scene::new(&floor, &lifts), if tick == 0 { Walker::step } else { Walker::hold });
        advance(&mut rider, &scene, &Gait::default(), BODY);
        rider.velocity = Vec3::Z;
        bystander.step(&scene, &Gait::default(), BODY);
    }
    assert!((rider.feet - Vec3::Y).length() < SKIN && rider.velocity == Vec3::Z, "{rider:?}");
    assert!(bystander.feet.y.abs() < SKIN && bystander.platform().is_none(), "{bystander:?}");
}

#[test]
fn one_that_stands_up_under_a_low_ceiling_is_said_to_be_crushed() {
    let world =
        [block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]), block([0.0, 2.0, 0.0], [40.0, 1.0, 40.0])];
    let step = |height| {
        Walker::at(Vec3::ZERO).step(
            &Scene::still(&world),
            &Gait::default(),
            Body { height, ..BODY },
        )
    };
    assert_eq!([Fx::ratio(3, 2), Fx::int(2)].map(|height| step(height).is_crushed), [false, true]);
}

#[test]
fn over_its_whole_range_it_never_panics_and_never_ends_in_a_solid_or_beyond_one() {
    let mut stops = 0;
    for mut rng in cases(300) {
        let point =
            |rng: &mut Rng, reach: f64| vector([(); 3].map(|()| (2.0 * rng.f64() - 1.0) * reach));
        let (scale, far) = ([0.125, 1.0, 12.5][rng.usize(..3)], point(&mut rng, 4500.0));
        let body = Body {
            radius: Fx::from_f64(0.4 * scale),
            height: Fx::from_f64((0.8 + 0.8 * rng.f64()) * scale),
        };
        let gait = Gait::new(Fx::int(rng.i32(0..90)), Fx::from_f64(rng.f64() * scale / 2.0));
        let boxes = (0..12).map(|_| Cuboid {
            center: far + point(&mut rng, 3.0 * scale),
            axes: axes(Fx::int(rng.i32(-90..90).max(0)), Fx::int(rng.i32(0..360))),
            size: point(&mut rng, 4.0 * scale),
        });
        let world = Vec::from_iter(boxes.filter(|solid| solid.depth(&body.at(far)).is_none()));
        let mut walker = Walker::at(far);
        for _ in 0..60 {
            let (before, speed) = (walker.feet, [0.01, 0.2, 5.0][rng.usize(..3)] * scale);
            let velocity =
                (point(&mut rng, speed) + (far - before) / Fx::int(20)).at_most(Fx::int(10));
            walker.velocity = velocity;
            assert!(!walker.step(&Scene::still(world.as_slice()), &gait, body).is_crushed);
            let depth =
                world.depth(&body.at(walker.feet)).map_or(Fx::ZERO, |overlap| overlap.depth);
            assert!(depth <= SKIN + SKIN, "{depth} deep");
            stops += u32::from(walker.velocity != velocity);
        }
    }
    assert!(stops > 1000, "{stops}");
    // At its fastest it is stopped by the thinnest pane.
    let mut bullet = Walker::at(Vec3::ZERO);
    bullet.velocity = Vec3::X * Fx::int(10);
    bullet.step(&Scene::still(&block([5.0, 0.0, 0.0], [0.001, 9.0, 9.0])), &Gait::default(), BODY);
    assert!(bullet.feet.x < Fx::int(5) && bullet.velocity == Vec3::ZERO);
}

#[test]
fn a_boxs_casts_and_rays_end_where_its_distance_says_that_they_should() {
    let mut touches = 0;
    for mut rng in cases(5000) {
        let mut point = |reach: f64| vector([(); 3].map(|()| (2.0 * rng.f64() - 1.0) * reach));
        let (angles, from, travel) = (point(180.0), point(12.0), point(25.0));
        let solid =
            Cuboid { center: point(2.0), axes: axes(angles.x, angles.y), size: point(25.0) };
        let dot = Body { radius: Fx::ZERO, height: Fx::ZERO };
        for (body, touch) in
            [(BODY, solid.cast(&BODY.at(from), travel)), (dot, solid.ray(from, from + travel))]
        {
            let gap = |share: Fx| solid.gap_to(&body.at(from + travel * share)).distance;
            if gap(Fx::ZERO) > SKIN {
                let free = touch.map_or(Fx::ONE, |touch| touch.fraction);
                assert!(touch.is_none() || gap(free).abs() < SKIN, "{}", gap(free));
                let core =
                    Cuboid { size: solid.size.map(|side| side.abs() - SKIN * Fx::int(4)), ..solid };
                let is_clear = |part| {
                    !core.gap_to(&body.at(from + travel * free * Fx::ratio(part, 20))).touches()
                };
                assert!((0..20).all(is_clear));
                touches += u32::from(touch.is_some());
            }
        }
    }
    assert!(touches > 1000, "{touches}");
}
