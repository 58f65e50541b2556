//! M1 and M2 where the ground and the walls are not square.

use coyote_tests::{Dojo, Trace};

use crate::assert_near;

fn run(dojo: Dojo, stick: [f64; 2], frames: u32) -> Trace {
    dojo.fighter("duelist", [-1.0, 0.0, 0.0]).steer(0, 0..=999, stick).run(frames)
}

fn ramp(rise: f64) -> Dojo {
    Dojo::flat().solid(format!("Ramp(center: (6, {}, 0), size: (12, {rise}, 40))", rise / 2.0))
}

fn stairs() -> Dojo {
    (0..8).map(f64::from).fold(Dojo::flat(), |dojo, step| {
        dojo.block([step, 0.0, -20.0], [20.0, 0.25 * (step + 1.0), 20.0])
    })
}

/// A wall along x that leans over a runner at z = 0, and meets its head there.
fn leaning_wall(degrees: f64) -> String {
    let z = 0.95 / degrees.to_radians().cos();
    format!("Box(center: (4, 1.4, {z}), size: (30, 40, 1), degrees: ({}, 0, 0))", -degrees)
}

#[test]
fn m2_a_ramp_and_stairs_are_climbed_beside_a_wall_that_leans_over_them() {
    for (name, ground) in [("gentle", ramp(1.0)), ("steep", ramp(9.0)), ("stairs", stairs())] {
        for stick in [[1.0, 0.2], [1.0, 1.0]] {
            let end = |degrees| {
                let trace = run(ground.clone().solid(leaning_wall(degrees)), stick, 90);
                assert_eq!(trace.airborne(), [0_u32; 0], "{name}, {degrees} degrees, {stick:?}");
                trace.end(0)
            };
            for degrees in [1.0, 5.0, 20.0, 45.0, 60.0] {
                let (leaning, upright) = (end(degrees), end(0.0));
                assert!(
                    (leaning[0] - upright[0]).abs() < 0.1,
                    "{name}, {degrees} degrees, {stick:?}: {leaning:?}"
                );
            }
        }
    }
}

#[test]
fn m3_a_ramp_that_leads_under_an_overhang_stops_a_runner_without_a_shake() {
    for degrees in [1, 30, 60, 80, 90] {
        let roof =
            format!("Box(center: (5, 3, 0), size: (0.2, 30, 40), degrees: (0, 0, {degrees}))");
        let trace = run(ramp(4.0).solid(roof), [1.0, 0.0], 150);
        assert!((120..150).all(|frame| trace.pos(frame, 0) == trace.end(0)), "{degrees} degrees");
        assert!(trace.end(0)[0] > 1.0 && trace.airborne().is_empty(), "{degrees} degrees");
    }
}

/// Things across the way at x = 1.5 whose tops are at `top`.
fn obstacles(top: f64) -> Vec<(String, Dojo)> {
    let log = |radius: f64| {
        let log = format!(
            "Cylinder(center: (1.5, {}, 0), radius: {radius}, height: 40, degrees: (90, 0, 0))",
            top - radius
        );
        (format!("a log of radius {radius}"), Dojo::flat().solid(log))
    };
    let slant = |degrees: f64, is_ridge: bool| {
        let run = top / degrees.to_radians().tan();
        let side = |x: f64, turn| {
            format!(
                "Ramp(center: ({x}, {}, 0), size: ({run}, {top}, 40), degrees: (0, {turn}, 0))",
                top / 2.0
            )
        };
        let far = if is_ridge { 1.5 } else { 2.5 };
        let dojo = Dojo::flat().solid(side(1.5 - run / 2.0, 0)).solid(side(far + run / 2.0, 180));
        let dojo = if is_ridge { dojo } else { dojo.block([1.5, 0.0, -20.0], [far, top, 20.0]) };
        (format!("a {} of {degrees} degrees", if is_ridge { "ridge" } else { "bevel" }), dojo)
    };
    let rail = ("a thin rail".to_owned(), Dojo::flat().block([1.5, 0.0, -20.0], [1.51, top, 20.0]));
    let slants = [50.0, 60.0, 80.0]
        .into_iter()
        .flat_map(|degrees| [slant(degrees, false), slant(degrees, true)]);
    [0.05, 0.12, 0.2, 0.3].map(log).into_iter().chain(slants).chain([rail]).collect()
}

#[test]
fn m2_a_step_of_any_shape_is_walked_at_any_speed_and_angle() {
    for (name, dojo) in [0.15, 0.25, 0.3].into_iter().flat_map(obstacles) {
        for (stick, frames) in [([1.0, 0.0], 50), ([0.7, 0.7], 70), ([0.25, 0.0], 200)] {
            let (trace, free) =
                (run(dojo.clone(), stick, frames), run(Dojo::flat(), stick, frames));
            assert!(
                (trace.end(0)[0] - free.end(0)[0]).abs() < 0.01,
                "{name}, {stick:?}: {:?}",
                trace.end(0)
            );
            assert_eq!(trace.airborne(), [0_u32; 0], "{name}, {stick:?}");
            assert_near(trace.end(0)[1], 0.0, 0.001);
        }
    }
}

#[test]
fn m2_a_step_that_is_too_high_stops_a_runner_whatever_its_shape() {
    for (name, dojo) in [0.45, 1.0].into_iter().flat_map(obstacles) {
        let trace = run(dojo, [1.0, 0.0], 60);
        assert!(trace.end(0)[0] < 1.5 && trace.apex() < 0.001, "{name}: {:?}", trace.end(0));
    }
}
