//! K1 to K7.

use coyote_core::Button::{Heavy, Jump};
use coyote_core::{Event, Events, Inputs, OutCause, Seat};
use coyote_mechanics::{Fx, JumpKind, Vec3};
use coyote_tests::{Dojo, Trace};

use super::PLAIN;
use crate::assert_near;

/// A raft whose top is at height 0.
const RAFT: &str = "solid: Box(center: (0, -0.25, 0), size: (8, 0.5, 8))";
const TEN_MINUTES: u32 = 36_000;

/// Out to `to` in 200 frames, and back in as many.
fn shuttle(solid: &str, to: &str) -> String {
    format!("{solid}, route: [(to: {to}, frames: 200), (to: (0, 0, 0), frames: 200)]")
}

fn aboard(platform: &str) -> Dojo {
    Dojo::default().platform(platform).fighter("duelist", [0.0; 3])
}

fn outs(trace: &Trace) -> Vec<OutCause> {
    let outs =
        trace.find(|event| if let Event::Out { cause, .. } = event { Some(*cause) } else { None });
    outs.into_iter().map(|(_, cause)| cause).collect()
}

#[test]
fn k1_a_platform_waits_travels_gently_and_starts_over() {
    let route = "route: [(wait: 10, to: (4, 0, 0), frames: 100), (to: (0, 0, 0), frames: 90)]";
    let trace = aboard(&format!("{RAFT}, {route}")).run(260);
    for (frame, x) in [(9, 0.0), (34, 0.625), (59, 2.0), (109, 4.0), (199, 0.0), (259, 2.0)] {
        assert_near(trace.pos(frame, 0)[0], x, 0.001);
    }
    assert!(trace.pos(10, 0)[0] > 0.0);
    let early = Dojo::default()
        .platform(&format!("{RAFT}, {route}, head_start: 60"))
        .fighter("duelist", [2.0, 0.0, 0.0]);
    assert_near(early.run(50).end(0)[0], 4.0, 0.001);
}

#[test]
fn k1_a_platform_turns_to_the_left_about_its_axis_and_its_rider_with_it() {
    let after_a_quarter = |spin: &str| {
        let dojo = Dojo::default()
            .platform(&format!("{RAFT}, spin: ({spin})"))
            .fighter("duelist", [2.0, 0.0, 0.0]);
        let trace = dojo.run(200);
        let [x, _, z] = trace.end(0);
        [x, z, trace.last(0).facing().z.to_num()].map(|part| (part * 100.0).round() / 100.0)
    };
    assert_eq!(after_a_quarter("frames: 800"), [0.0, -2.0, -1.0]);
    assert_eq!(after_a_quarter("frames: -800"), [0.0, 2.0, 1.0]);
    assert_eq!(after_a_quarter("frames: 800, about: (1, 0)"), [1.0, -1.0, -1.0]);
}

#[test]
fn k2_a_rider_stays_within_a_centimetre_and_on_the_ground_for_ten_minutes() {
    let tilted = "solid: Box(center: (0, -0.7, 0), size: (8, 0.5, 8), degrees: (5, 0, 9))";
    let both =
        format!("{}, spin: (frames: -1237, about: (0.3, 0.7))", shuttle(RAFT, "(3.1, -2.3, 1.7)"));
    let spun = format!("{RAFT}, spin: (frames: 371)");
    for platform in [shuttle(RAFT, "(7.3, 5.1, -4.7)"), spun, both, shuttle(tilted, "(2, 9, 0)")] {
        let (simulation, _) =
            Dojo::default().platform(&platform).fighter("duelist", [2.9, 0.1, 1.3]).prepare();
        let (mut state, mut events, seat) =
            (simulation.first_state(), Events::default(), Seat::ALL[0]);
        let (data, mut first, mut worst) =
            (&simulation.setup().rules().arena.platforms[0], None, Fx::ZERO);
        for frame in 1..=TEN_MINUTES + 30 {
            simulation.step(&mut state, &Inputs::default(), &mut events);
            let place = data.at(frame).locate(state.fighter(seat).position());
            if frame >= 30 {
                assert!(state.fighter(seat).is_grounded(), "off {platform} on frame {frame}");
                worst = worst.max((place - *first.get_or_insert(place)).length());
            }
        }
        println!("{worst} m of drift on {platform}");
        assert!(worst < Fx::ratio(1, 100), "{worst} m of drift on {platform}");
    }
}

#[test]
fn k2_riders_are_carried_in_hitstop() {
    let duel = aboard(&shuttle(RAFT, "(6, 3, 0)")).foe([1.5, 0.0, 0.0]);
    let trace = duel.jab(0, 1, "damage: 1, stun: 1, hitstop: 40").tap(0, 70, Heavy).run(100);
    assert!([0, 1].iter().all(|seat| trace.fighter(99, *seat).hitstop().is_running()));
    for (seat, x) in [(0, 3.0), (1, 4.5)] {
        trace
            .end(seat)
            .into_iter()
            .zip([x, 1.5, 0.0])
            .for_each(|(actual, wanted)| assert_near(actual, wanted, 0.002));
    }
}

#[test]
fn k2_a_wall_scrapes_a_rider_off() {
    let trace =
        aboard(&shuttle(RAFT, "(12, 0, 0)")).block([2.0, 0.1, -9.0], [2.05, 3.0, 9.0]).run(190);
    assert!(trace.frames().all(|frame| trace.pos(frame, 0)[0] < 1.602) && trace.end(0)[1] < -1.0);
}

#[test]
fn k3_a_jump_takes_the_platforms_speed_but_none_downward() {
    let rise = |to: &str| {
        let trace = aboard(&shuttle(RAFT, to)).tap(0, 100, Jump).run(140);
        (100..140).map(|frame| trace.pos(frame, 0)[1]).fold(f64::MIN, f64::max)
            - trace.pos(99, 0)[1]
    };
    // In the middle of its leg it goes at 1.5 times its mean: 2.7 m/s.
    assert_near(rise("(0, 6, 0)"), 3.2, 0.1);
    assert_near(rise("(0, -6, 0)"), 2.0, 0.1);
    let ferried = aboard(&shuttle(RAFT, "(6, 0, 0)")).tap(0, 100, Jump).run(131);
    assert_near(ferried.pos(130, 0)[0] - ferried.pos(100, 0)[0], 2.7 / 2.0, 0.01);
}

#[test]
fn k3_still_ground_takes_that_speed_away() {
    let dojo = aboard(&shuttle(RAFT, "(6, 0, 0)")).block([-20.0, -1.0, 4.1], [20.0, 0.0, 20.0]);
    let trace = dojo.steer(0, 60..=130, [0.0, 1.0]).run(200);
    assert!(trace.pos(100, 0)[0] > 2.0 && trace.last(0).drift() == Vec3::ZERO);
    assert_eq!(trace.pos(150, 0), trace.end(0));
}

#[test]
fn k4_a_floor_crumbles_once_stood_on_and_coyote_time_runs_as_it_leaves() {
    let dojo = aboard(&format!("{RAFT}, crumble: (after: 20, gone: 100)"));
    let trace = dojo.run(40);
    assert_eq!(
        (trace.when(|event| matches!(event, Event::Crumble { .. })), trace.airborne()[0]),
        (vec![20], 20)
    );
    assert_eq!(dojo.clone().tap(0, 27, Jump).run(40).jumps(), [(27, JumpKind::Coyote)]);
    assert_eq!(dojo.tap(0, 28, Jump).run(40).jumps(), []);
    let untouched = Dojo::flat()
        .platform(&format!("{RAFT}, crumble: (after: 20, gone: 100)"))
        .fighter("duelist", [9.0, 0.0, 0.0]);
    assert_eq!(untouched.run(200).view(199).wear, [0]);
}

#[test]
fn k4_it_returns_in_its_time_but_not_into_anyone() {
    let back_on = |floor: f64| {
        let dojo = aboard(&format!("{RAFT}, crumble: (after: 20, gone: 100)"))
            .block([-20.0, floor - 1.0, -20.0], [20.0, floor, 20.0]);
        let trace = dojo.steer(0, 200..=299, [1.0, 0.0]).run(300);
        (21..300).find(|frame| trace.view(*frame).wear == [0]).unwrap()
    };
    assert_eq!(back_on(-3.0), 120);
    assert!((240..250).contains(&back_on(-1.0)), "{}", back_on(-1.0));
}

#[test]
fn k5_a_platform_pushes_and_crushes_only_whoever_has_no_room() {
    let ram = shuttle("solid: Box(center: (-1, 1.5, 0), size: (0.05, 3, 6))", "(4, 0, 0)");
    let pressed = |room: f64| {
        Dojo::flat()
            .platform(&ram)
            .block([3.025 + room, 0.0, -5.0], [3.075 + room, 3.0, 5.0])
            .fighter("duelist", [0.0; 3])
            .run(260)
    };
    assert_eq!((outs(&pressed(0.81)), outs(&pressed(0.78))), (vec![], vec![OutCause::Crushed]));
    assert_near(pressed(0.81).end(0)[0], 3.425, 0.002);
    assert!(pressed(0.1).end(0)[0] < 2.73, "it went through the wall");
}

#[test]
fn k5_a_press_crushes_from_above_a_lift_from_below_and_a_rim_only_shoves() {
    let press = shuttle("solid: Box(center: (0, 3, 0), size: (2, 1, 2))", "(0, -2, 0)");
    let under = |x| Dojo::flat().platform(&press).fighter("duelist", [x, 0.0, 0.0]).run(200);
    assert_eq!((outs(&under(1.05)), outs(&under(1.2))), (vec![OutCause::Crushed], vec![]));
    assert_near(under(1.2).end(0)[0], 1.4, 0.01);
    let lifted = |ceiling| {
        aboard(&shuttle(RAFT, "(0, 3, 0)"))
            .block([-9.0, ceiling, -9.0], [9.0, ceiling + 0.05, 9.0])
            .run(220)
    };
    assert_eq!((outs(&lifted(4.81)), outs(&lifted(4.78))), (vec![], vec![OutCause::Crushed]));
}

#[test]
fn k6_a_spring_throws_whoever_lands_on_it_and_no_late_jump_spoils_that() {
    let dojo = Dojo::default()
        .platform(&format!("{RAFT}, spring: 18"))
        .fighter("duelist", [0.0, 0.5, 0.0]);
    let throw = dojo.run(60).when(|event| matches!(event, Event::Spring { .. }));
    let trace = dojo.tap(0, throw[0] + 2, Jump).run(60);
    assert_eq!((throw.len(), trace.jumps()), (1, vec![]));
    assert_near(trace.apex(), 5.55, 0.05);
}

#[test]
fn k5_a_platform_pushes_a_fighter_up_a_step_that_it_could_walk() {
    let ram = shuttle("solid: Box(center: (-1, 1.7, 0), size: (1, 2, 4))", "(2.5, 0, 0)");
    let pushed_at = |height| {
        Dojo::flat()
            .platform(&ram)
            .block([1.0, 0.0, -2.0], [5.0, height, 2.0])
            .fighter("duelist", [0.0; 3])
            .run(210)
    };
    assert_eq!((outs(&pushed_at(0.3)), outs(&pushed_at(0.4))), (vec![], vec![OutCause::Crushed]));
    assert_near(pushed_at(0.3).end(0)[0], 2.4, 0.01);
    assert_near(pushed_at(0.3).end(0)[1], 0.3, 0.002);
}

#[test]
fn k6_a_spring_throws_a_fighter_once_whatever_its_move_does_to_its_speed() {
    for up in [-18, 0] {
        let dive = format!(
            "startup: 0, active: 30, recovery: 0, windows: [Motion(frames: (0, 29), up: {up})]"
        );
        let trace = Dojo::default()
            .platform(&format!("{RAFT}, spring: 18"))
            .fighter("duelist", [0.0, 0.015, 0.0])
            .heavy(0, &dive)
            .tap(0, 0, Heavy)
            .run(60);
        assert_eq!(trace.when(|event| matches!(event, Event::Spring { .. })), [0]);
        assert_near(trace.apex(), 5.55, 0.05);
    }
}

#[test]
fn k6_a_dive_that_loops_does_not_pin_its_fighter_to_a_spring() {
    let dive = "startup: 0, active: 2, recovery: 0, windows: [Motion(frames: (0, 1), up: -18)], \
        next: [(when: [Held], frames: (1, 1), to: \"test\")]";
    let dojo = Dojo::default()
        .platform(&format!("{RAFT}, spring: 18"))
        .fighter("duelist", [0.0, 1.0, 0.0]);
    let trace = dojo.heavy(0, dive).hold(0, 0..=60, Heavy).run(60);
    assert!(trace.starts(0).len() > 20);
    assert_eq!(trace.when(|event| matches!(event, Event::Spring { .. })).len(), 1);
    assert_near(trace.apex(), 5.55, 0.05);
}

#[test]
fn k4_a_spring_that_crumbles_does_so_after_its_first_throw() {
    let trace = Dojo::default()
        .platform(&format!("{RAFT}, spring: 8, crumble: (after: 5, gone: 600)"))
        .fighter("duelist", [0.0, 0.5, 0.0])
        .run(90);
    let throws = trace.when(|event| matches!(event, Event::Spring { .. }));
    assert_eq!(throws.len(), 1);
    assert_eq!(trace.when(|event| matches!(event, Event::Crumble { .. })), [throws[0] + 6]);
    assert!(trace.end(0)[1] < -3.0);
}

#[test]
fn k7_a_platform_blocks_hits_and_shots_only_while_it_is_in_the_way() {
    let gate = shuttle("solid: Box(center: (2, 1.5, 0), size: (0.05, 3, 1))", "(0, 0, 5)");
    let duel = Dojo::duel("duelist", 4.0).platform(&gate);
    let shot = format!(
        "startup: 2, active: 1, recovery: 5, projectile: (from: (0.5, 1, 0), velocity: (20, 0, 0), radius: 0.1, frames: 30, hit: ({PLAIN}))"
    );
    let blast = duel.clone().shape(0, 1, PLAIN, "shape: Blast(origin: (0, 1, 0), radius: 6)");
    for dojo in [blast.clone(), duel.heavy(0, &shot)] {
        let hits = |frame| dojo.clone().tap(0, frame, Heavy).run(frame + 30).victims().len();
        assert_eq!([0, 150, 390].map(hits), [0, 1, 0]);
    }
    assert!(blast.tap(0, 0, Heavy).run(9).says("blocked by solid 1"));
}
