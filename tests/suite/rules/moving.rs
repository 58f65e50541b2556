//! M1 to M6, and the ways in which other games have got them wrong.

use coyote_core::Button::{Dodge, Heavy, Jump};
use coyote_mechanics::Fx;
use coyote_tests::{Dojo, Trace};

use crate::assert_near;

const EAST: [f64; 2] = [1.0, 0.0];

fn runner(dojo: Dojo, stick: [f64; 2]) -> Dojo {
    dojo.fighter("duelist", [0.0; 3]).steer(0, 0..=999, stick)
}

/// A slope of `degrees` that starts at x = 2 and rises by `rise` to a plateau.
fn hill(degrees: f64, rise: f64) -> Dojo {
    let run = rise / degrees.to_radians().tan();
    let ramp =
        format!("Ramp(center: ({}, {}, 0), size: ({run}, {rise}, 8))", 2.0 + run / 2.0, rise / 2.0);
    Dojo::flat().solid(ramp).block([2.0 + run, 0.0, -4.0], [40.0, rise, 4.0])
}

#[track_caller]
fn assert_steady_pace(trace: &Trace, metres_per_frame: f64) {
    for frame in 4..trace.frames().end {
        assert_near(trace.pos(frame, 0)[0] - trace.pos(frame - 1, 0)[0], metres_per_frame, 0.001);
    }
    assert_eq!(trace.airborne(), [0_u32; 0]);
}

#[test]
fn m1_the_duelist_runs_at_six_and_jumps_about_two() {
    assert_steady_pace(&runner(Dojo::flat(), EAST).run(30), 0.1);
    assert_near(
        Dojo::flat().fighter("duelist", [0.0; 3]).tap(0, 0, Jump).run(50).apex(),
        2.0,
        0.05,
    );
}

#[test]
fn m1_a_fighter_faces_the_way_it_steers_and_steers_in_the_air() {
    let trace = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .tap(0, 0, Jump)
        .steer(0, 5..=30, [0.0, -1.0])
        .run(30);
    assert_eq!(
        (trace.fighter(4, 0).facing(), trace.fighter(5, 0).facing()),
        (coyote_mechanics::Vec3::X, -coyote_mechanics::Vec3::Z)
    );
    assert!(!trace.last(0).is_grounded() && trace.end(0)[2] < -1.5);
}

#[test]
fn m1_a_capsule_slides_along_boxes_and_round_cylinders() {
    let along_wall =
        runner(Dojo::flat().block([1.0, 0.0, -20.0], [2.0, 3.0, 20.0]), [1.0, 1.0]).run(60);
    assert_near(along_wall.end(0)[0], 0.6, 0.001);
    assert_near(along_wall.vel(59, 0)[2], 6.0 / 2_f64.sqrt(), 0.05);
    let pillar =
        runner(Dojo::flat().solid("Cylinder(center: (2, 2, 0.2), radius: 0.6, height: 4)"), EAST)
            .run(90);
    assert!(pillar.end(0)[0] > 4.0);
    assert_near(pillar.end(0)[2], -0.8, 0.1);
}

#[test]
fn m1_the_capsule_is_1_8_high() {
    let passes = |gap| {
        runner(Dojo::flat().block([2.0, gap, -5.0], [3.0, 4.0, 5.0]), EAST).run(60).end(0)[0] > 3.0
    };
    assert!(passes(1.8) && !passes(1.78));
}

#[test]
fn m2_running_over_abutting_tiles_keeps_speed_and_height() {
    let tiles =
        (-1..20).flat_map(|x| (-2..2).map(move |z| (f64::from(x) * 0.7, f64::from(z) * 0.7)));
    let floor = tiles
        .fold(Dojo::default(), |dojo, (x, z)| dojo.block([x, -1.0, z], [x + 0.7, 0.0, z + 0.7]));
    let trace = runner(floor, EAST).run(120);
    assert_steady_pace(&trace, 0.1);
    assert!(
        trace
            .frames()
            .all(|frame| trace.pos(frame, 0)[1].abs() < 0.0001 && trace.pos(frame, 0)[2] == 0.0)
    );
}

#[test]
fn m2_the_seams_of_a_wall_cannot_be_felt() {
    let wall = (-2..20)
        .map(f64::from)
        .fold(Dojo::flat(), |dojo, x| dojo.block([x, 0.0, 0.4], [x + 1.0, 3.0, 1.0]));
    let trace = runner(wall, [1.0, 1.0]).run(120);
    (12..120).for_each(|frame| assert_near(trace.vel(frame, 0)[0], 6.0 / 2_f64.sqrt(), 0.01));
}

#[test]
fn m2_slopes_up_to_45_degrees_are_walked_both_ways() {
    for (degrees, top) in [(10.0, 12.0), (30.0, 6.0), (45.0, 5.0)] {
        let up = runner(hill(degrees, 1.5), EAST).run(130);
        assert_steady_pace(&up, 0.1);
        assert_near(up.end(0)[1], 1.5, 0.001);
        let down = hill(degrees, 1.5)
            .fighter("duelist", [top, 1.5, 0.0])
            .steer(0, 0..=999, [-1.0, 0.0])
            .run(130);
        assert_steady_pace(&down, -0.1);
        assert_near(down.end(0)[1], 0.0, 0.001);
    }
}

#[test]
fn m2_nobody_creeps_down_a_slope() {
    let trace = hill(40.0, 3.0).fighter("duelist", [3.5, 1.6, 0.0]).run(120);
    assert_eq!(trace.pos(30, 0), trace.end(0));
}

#[test]
fn m2_steps_up_to_0_3_are_walked_both_ways() {
    let step = |height| Dojo::flat().block([2.0, 0.0, -4.0], [20.0, height, 4.0]);
    let down = |height| {
        step(height).fighter("duelist", [4.0, height, 0.0]).steer(0, 0..=99, [-1.0, 0.0]).run(60)
    };
    for height in [0.05, 0.2, 0.3] {
        let up = runner(step(height), EAST).run(60);
        assert_steady_pace(&up, 0.1);
        assert_near(up.end(0)[1], height, 0.001);
        assert_steady_pace(&down(height), -0.1);
        let slowly = runner(step(height), [0.15, 0.0]).run(200);
        assert_eq!((slowly.airborne(), (slowly.end(0)[1] - height).abs() < 0.001), (vec![], true));
    }
    let too_high = runner(step(0.32), EAST).run(60);
    assert!(too_high.end(0)[0] < 2.0 && too_high.apex() == 0.0 && too_high.airborne().is_empty());
    assert!(!down(0.5).airborne().is_empty());
}

#[test]
fn m2_a_staircase_is_walked_both_ways() {
    let stairs = || {
        (0..8).map(f64::from).fold(Dojo::flat(), |dojo, step| {
            dojo.block([2.0 + step * 0.35, 0.0, -4.0], [20.0, 0.25 * (step + 1.0), 4.0])
        })
    };
    assert_steady_pace(&runner(stairs(), EAST).run(70), 0.1);
    assert_steady_pace(
        &stairs().fighter("duelist", [6.0, 2.0, 0.0]).steer(0, 0..=99, [-1.0, 0.0]).run(70),
        -0.1,
    );
}

#[test]
fn m2_a_step_at_either_end_of_a_slope_is_walked_both_ways() {
    for (degrees, step) in
        [10.0, 30.0, 45.0].into_iter().flat_map(|degrees| [(degrees, 0.2), (degrees, 0.3)])
    {
        let run = 1.5 / f64::to_radians(degrees).tan();
        let on_top = hill(degrees, 1.5).block([2.0 + run, 0.0, -4.0], [40.0, 1.5 + step, 4.0]);
        let at_foot = hill(degrees, 1.5)
            .solid(format!("Box(center: (-8, {}, 0), size: (20, 1, 8))", -0.5 - step));
        for (dojo, foot, top) in [
            (on_top, 0.0, 1.5 + step),
            (at_foot.edit(|rules| _ = rules.arena.solids.remove(0)), -step, 1.5),
        ] {
            assert_steady_pace(
                &dojo.clone().fighter("duelist", [0.0, foot, 0.0]).steer(0, 0..=999, EAST).run(130),
                0.1,
            );
            assert_steady_pace(
                &dojo
                    .fighter("duelist", [3.0 + run, top, 0.0])
                    .steer(0, 0..=999, [-1.0, 0.0])
                    .run(130),
                -0.1,
            );
        }
    }
    let too_high = runner(hill(45.0, 1.5).block([3.5, 0.0, -4.0], [40.0, 1.82, 4.0]), EAST).run(90);
    assert!(too_high.end(0)[0] < 3.2 && too_high.airborne().is_empty());
}

#[test]
fn m2_the_steepest_stairs_are_climbed_at_any_speed_and_angle() {
    let stair = |dojo: Dojo, step: f64| {
        dojo.block([1.0 + step * 0.3, 0.0, -50.0], [50.0, 0.3 * (step + 1.0), 50.0])
    };
    for stick in [[0.1, 0.0], [0.3, 0.0], [0.3, 1.0], [0.7, 0.7], EAST] {
        let trace = runner((0..4).map(f64::from).fold(Dojo::flat(), stair), stick).run(300);
        assert!(
            trace.airborne().is_empty() && (trace.end(0)[1] - 1.2).abs() < 0.001,
            "{stick:?} ends at {:?}",
            trace.end(0)
        );
    }
}

#[test]
fn m1_a_ramp_of_any_allowed_proportions_is_solid() {
    for size in
        (0..8).map(|corner: u8| [1, 2, 4].map(|bit| if corner & bit == 0 { 0.01 } else { 1000.0 }))
    {
        let ramp =
            format!("Ramp(center: (0, 0, 0), size: ({}, {}, {}))", size[0], size[1], size[2]);
        let (simulation, _) =
            Dojo::default().solid(ramp).fighter("duelist", [0.0, 2.0, 0.0]).prepare();
        let from_above = coyote_mechanics::geometry::Capsule::sphere(
            coyote_mechanics::Vec3::up(Fx::int(520)),
            Fx::HALF,
        );
        assert!(
            simulation
                .colliders()
                .cast(&from_above, coyote_mechanics::Vec3::up(Fx::int(-521)))
                .is_some(),
            "{size:?}"
        );
    }
}

#[test]
fn m3_holding_into_a_wall_does_not_slow_a_fall() {
    let free = Dojo::flat().fighter("duelist", [0.0, 8.0, 0.0]).run(60);
    for lean in [0, -15] {
        let wall = format!("Box(center: (1, 8, 0), size: (1, 30, 20), degrees: (0, 0, {lean}))");
        let pressed = Dojo::flat()
            .solid(wall)
            .fighter("duelist", [0.0, 8.0, 0.0])
            .steer(0, 0..=99, EAST)
            .run(60);
        assert!(pressed.end(0)[0] < 0.2);
        free.frames()
            .for_each(|frame| assert_near(pressed.pos(frame, 0)[1], free.pos(frame, 0)[1], 0.002));
    }
}

#[test]
fn m3_a_30_degree_wedge_neither_shakes_nor_holds() {
    let wall = |side: f64| {
        format!(
            "Box(center: (2, 1, {}), size: (12, 4, 0.2), degrees: (0, {}, 0))",
            side,
            side * 15.0
        )
    };
    let dojo = Dojo::flat().solid(wall(1.0)).solid(wall(-1.0)).fighter("duelist", [0.0, 0.0, 0.3]);
    let trace = dojo.steer(0, 0..=119, [1.0, 0.1]).steer(0, 120..=140, [-1.0, 0.0]).run(141);
    assert!((70..120).all(|frame| trace.pos(frame, 0) == trace.pos(119, 0)));
    assert!(trace.end(0)[0] < trace.pos(119, 0)[0] - 1.5 && trace.airborne().is_empty());
}

#[test]
fn m3_a_head_that_barely_clips_a_ceiling_is_nudged_past() {
    let under = |overlap: f64| {
        Dojo::flat()
            .block([0.4 - overlap, 2.2, -4.0], [5.0, 2.5, 4.0])
            .fighter("duelist", [0.0; 3])
            .tap(0, 0, Jump)
            .run(40)
    };
    assert_near(under(0.13).apex(), 2.04, 0.01);
    assert!(under(0.13).end(0)[0] <= -0.129);
    assert!(under(0.17).apex() < 0.6 && under(0.17).end(0)[0] == 0.0);
}

#[test]
fn m4_a_dodge_along_a_thin_wall_at_two_degrees_stays_on_its_side() {
    let wall = Dojo::flat().block([-5.0, 0.0, 0.41], [40.0, 3.0, 0.46]);
    let dodges = (0..6).fold(runner(wall, [1.0, 2_f64.to_radians().tan()]), |dojo, dodge| {
        dojo.tap(0, dodge * 25, Dodge)
    });
    let trace = dodges.run(150);
    assert!(trace.frames().all(|frame| trace.pos(frame, 0)[2] < 0.012));
    assert!(trace.end(0)[0] > 15.0 && trace.end(0)[2] > 0.009);
}

#[test]
fn m4_nothing_passes_a_thin_solid_at_the_highest_speed() {
    let fastest = |rules: &mut coyote_core::data::Rules| {
        (rules.tuning.combat.max_knockback, rules.tuning.movement.max_fall_speed) =
            (Fx::int(60), Fx::int(60));
    };
    let wall = Dojo::duel("duelist", 1.5).block([4.0, 0.0, -9.0], [4.05, 9.0, 9.0]).edit(fastest);
    let knocked = wall.jab(0, 1, "damage: 1, stun: 30, knockback: 60").tap(0, 0, Heavy).run(30);
    assert_near(knocked.vel(2, 1)[0], 60.0, 0.01);
    assert_near(knocked.end(1)[0], 3.6, 0.001);
    let dropped = Dojo::default()
        .block([-2.0, -0.05, -2.0], [2.0, 0.0, 2.0])
        .fighter("duelist", [0.0, 90.0, 0.0])
        .edit(fastest)
        .run(200);
    assert_near(dropped.end(0)[1], 0.0, 0.001);
}

#[test]
fn m4_a_crowd_cannot_push_anyone_through_a_thin_wall() {
    let dojo = Dojo::flat().block([0.4, 0.0, -9.0], [0.45, 3.0, 9.0]).fighter("ranger", [0.0; 3]);
    let crowd = (1..4).fold(dojo, |dojo, seat| {
        dojo.fighter("warden", [-(seat as f64), 0.0, 0.0]).steer(seat, 0..=99, EAST)
    });
    let trace = crowd.run(100);
    assert!(trace.frames().all(|frame| trace.pos(frame, 0)[0] < 0.002));
}

#[test]
fn m4_a_fighter_who_starts_inside_a_solid_is_pushed_out() {
    assert_near(Dojo::flat().fighter("duelist", [0.0, -0.7, 0.0]).run(1).end(0)[1], 0.0, 0.001);
    let in_wall =
        Dojo::flat().block([-0.3, 0.0, -9.0], [1.0, 5.0, 9.0]).fighter("duelist", [0.0; 3]).run(1);
    assert_near(in_wall.end(0)[0], -0.7, 0.001);
    for height in [2.0, 3.0, 4.0] {
        let in_tier = Dojo::flat()
            .block([-6.0, 0.0, -6.0], [6.0, height, 6.0])
            .fighter("duelist", [0.1, 0.0, 0.05]);
        assert_near(in_tier.run(1).end(0)[1], height, 0.001);
    }
    let in_crack = Dojo::flat()
        .block([-9.0, 0.0, -9.0], [-0.1, 3.0, 9.0])
        .block([0.1, 0.0, -9.0], [9.0, 3.0, 9.0]);
    assert_near(in_crack.fighter("duelist", [0.0; 3]).run(40).end(0)[1], 3.0, 0.02);
}

#[test]
fn m5_a_slope_over_45_degrees_is_a_wall() {
    for degrees in [46.0, 60.0, 80.0] {
        let walked = runner(hill(degrees, 6.0), EAST).run(90);
        assert!(walked.apex() < 0.001 && walked.airborne().is_empty(), "{degrees} degrees");
        let hopped = (0..100)
            .fold(runner(hill(degrees, 6.0), EAST), |dojo, hop| {
                dojo.hold(0, hop * 4..=hop * 4 + 2, Jump)
            })
            .run(400);
        assert!(hopped.jumps().len() > 5 && hopped.apex() < 2.05, "{degrees} degrees");
    }
}

#[test]
fn m5_a_fighter_dropped_into_a_v_of_steep_boxes_can_jump_out() {
    let side = |side: f64| {
        format!(
            "Box(center: ({}, 0.5, 0), size: (2.2, 0.1, 6), degrees: (0, 0, {}))",
            side * 0.5,
            side * 60.0
        )
    };
    let dojo = Dojo::default()
        .solid(side(1.0))
        .solid(side(-1.0))
        .block([1.1, 0.0, -3.0], [9.0, 1.4, 3.0])
        .fighter("duelist", [0.3, 3.0, 0.0]);
    let trace = dojo.hold(0, 80..=90, Jump).steer(0, 85..=130, EAST).run(140);
    assert!(
        (50..80).all(|frame| trace.fighter(frame, 0).is_grounded()
            && trace.pos(frame, 0) == trace.pos(50, 0))
    );
    assert_near(trace.end(0)[1], 1.4, 0.001);
}

#[test]
fn m5_grounded_does_not_flicker_on_a_rim() {
    let rim = |stick| {
        runner(Dojo::default().block([-5.0, -1.0, -5.0], [0.2, 0.0, 5.0]), [stick, 0.0])
            .run(150)
            .airborne()
    };
    for stick in [0.05, 0.3, 1.0] {
        let airborne = rim(stick);
        assert_eq!(airborne, Vec::from_iter(airborne[0]..150));
    }
}

#[test]
fn m6_fighters_push_each_other_apart_equally_and_sideways() {
    let close = Dojo::flat()
        .fighter("warden", [-0.39, 0.0, 0.0])
        .fighter("ranger", [0.39, 0.0, 0.0])
        .run(5);
    assert_near(close.end(0)[0], -0.4, 0.0001);
    assert_eq!(close.end(0)[0], -close.end(1)[0]);
    assert_near(Dojo::duel("duelist", 0.81).run(5).end(0)[0], 0.0, 0.0);
    let on_head =
        Dojo::flat().fighter("duelist", [0.05, 3.0, 0.0]).fighter("duelist", [0.0; 3]).run(60);
    assert_eq!((on_head.end(0)[1], on_head.end(1)[1]), (0.0, 0.0));
    assert_near(on_head.end(0)[0] - on_head.end(1)[0], 0.8, 0.001);
}

#[test]
fn m6_two_on_the_same_spot_back_away_from_where_they_face() {
    let opposed = Dojo::flat().foe([0.0; 3]).fighter("duelist", [0.0; 3]).run(2);
    assert!(opposed.end(0)[0] > 0.39 && opposed.end(1)[0] < -0.39);
    let alike = Dojo::flat().fighter("duelist", [0.0; 3]).fighter("duelist", [0.0; 3]).run(2);
    assert!(alike.end(0)[0] < -0.39 && alike.end(1)[0] > 0.39);
}

#[test]
fn m6_nobody_walks_or_dodges_into_one_who_is_frozen() {
    for dodges in [false, true] {
        let dojo = Dojo::flat().fighter("duelist", [-0.85, 0.0, 0.0]).foe([0.0; 3]);
        let dojo = dojo.fighter_with("ranger", [0.0, 0.0, 3.0], "facing: (0, -1)").tap(2, 0, Heavy);
        let dojo = dojo.shape(
            2,
            1,
            "damage: 1, stun: 9, hitstop: 30",
            "shape: Ray(origin: (0, 1, 0), range: 9)",
        );
        let dojo = dojo.steer(0, 4..=30, EAST);
        let trace = if dodges { dojo.tap(0, 4, Dodge) } else { dojo }.run(30);
        assert!(trace.last(1).hitstop().is_running() && trace.end(1) == [0.0; 3]);
        assert!(
            trace.frames().all(|frame| trace.pos(frame, 0)[0] < -0.799),
            "it ends at {:?}",
            trace.end(0)
        );
    }
}
