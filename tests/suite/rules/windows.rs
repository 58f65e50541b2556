//! W1 to W5.

use coyote_core::Action;
use coyote_core::Button::{Heavy, Jump};
use coyote_core::Outcome::{Armoured, Countered, Hit, Invulnerable};
use coyote_tests::{Dojo, Trace};

use super::PLAIN;
use crate::assert_near;

/// Seat 1 starts a move with `window` on frame 20, and `hit` lands on that move's `frame`.
fn struck(window: &str, hit: &str, frame: u32) -> Trace {
    let dojo = Dojo::duel("duelist", 1.5)
        .heavy(1, &format!("startup: 0, active: 30, recovery: 0, windows: [{window}]"));
    dojo.tap(1, 20, Heavy).jab(0, 1, hit).tap(0, 18 + frame, Heavy).run(60)
}

fn edges(window: &str) -> Vec<coyote_core::Outcome> {
    [4, 5, 9, 10].into_iter().flat_map(|frame| struck(window, PLAIN, frame).outcomes()).collect()
}

#[test]
fn w1_an_invulnerable_window_is_a_dodge() {
    assert_eq!(edges("Invulnerable(frames: (5, 9))"), [Hit, Invulnerable, Invulnerable, Hit]);
}

#[test]
fn w2_armour_takes_the_damage_and_carries_on_unless_the_hit_is_too_strong() {
    const ARMOUR: &str = "Armour(frames: (5, 9), damage: 10)";
    assert_eq!(edges(ARMOUR), [Hit, Armoured, Armoured, Hit]);
    let held = struck(ARMOUR, "damage: 10, stun: 12, knockback: 9", 6);
    assert!(matches!(held.fighter(27, 1).action(), Action::Attack(_)));
    assert_eq!((held.last(1).health(), held.end(1)[0]), (90, 1.5));
    let beaten = struck(ARMOUR, "damage: 11, stun: 12", 6);
    assert!(beaten.outcomes() == [Hit] && beaten.says("armour beaten by 1 damage"));
}

#[test]
fn w2_hit_after_hit_cannot_keep_armour_or_a_counter_frozen() {
    for window in ["Armour(frames: (0, 9), damage: 10)", "Counter(frames: (0, 9))"] {
        let ray = "shape: Ray(origin: (0, 1, 0), range: 5)";
        let dojo = Dojo::duel("duelist", 1.5).shape(
            0,
            600,
            "damage: 0, stun: 0, hitstop: 5, rehit_frames: 1",
            ray,
        );
        let stance = format!("startup: 0, active: 10, recovery: 0, windows: [{window}]");
        let trace = dojo.heavy(1, &stance).tap(1, 0, Heavy).tap(0, 0, Heavy).run(80);
        assert!(trace.outcomes().contains(&Hit), "{window} never ended");
    }
}

#[test]
fn w3_a_counter_takes_nothing_and_a_missed_one_is_told_by_how_much() {
    const COUNTER: &str = "Counter(frames: (5, 9))";
    assert_eq!(edges(COUNTER), [Hit, Countered, Countered, Hit]);
    assert_eq!(struck(COUNTER, PLAIN, 6).last(1).health(), 100);
    assert!(
        struck(COUNTER, PLAIN, 3).says("counter 2 frames late")
            && struck(COUNTER, PLAIN, 10).says("counter 1 frame early")
    );
}

#[test]
fn w3_a_counter_turns_to_whoever_struck_it() {
    let dojo = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .fighter("duelist", [1.5, 0.0, 0.0])
        .jab(0, 1, PLAIN);
    let trace =
        dojo.heavy(1, "startup: 0, active: 30, recovery: 0, windows: [Counter(frames: (0, 9))]");
    assert_eq!(
        trace.tap(1, 0, Heavy).tap(0, 0, Heavy).run(5).last(1).facing(),
        -coyote_mechanics::Vec3::X
    );
}

fn moved(motion: &str) -> Dojo {
    let fields =
        format!("startup: 0, active: 20, recovery: 0, windows: [Motion(frames: (5, 9), {motion})]");
    Dojo::flat().fighter("duelist", [0.0; 3]).heavy(0, &fields)
}

#[test]
fn w4_a_motion_sets_the_speed_along_each_axis_that_it_names() {
    let trace = moved("forward: 12, up: 6, right: -3").tap(0, 0, Heavy).run(20);
    assert_eq!(trace.pos(4, 0), [0.0; 3]);
    trace
        .pos(9, 0)
        .into_iter()
        .zip([1.0, 0.5, -0.25])
        .for_each(|(actual, expected)| assert_near(actual, expected, 0.001));
    assert!(trace.vel(10, 0)[0] < 12.0 && trace.vel(10, 0)[1] < 5.5);

    let steered = moved("up: 6").tap(0, 0, Heavy).steer(0, 1..=20, [0.0, 1.0]).run(20);
    assert!(steered.end(0)[2] > 0.5);
    assert!(moved("up: -9").tap(0, 0, Heavy).run(20).airborne().is_empty());
}

#[test]
fn w5_a_move_that_rises_works_once_until_a_landing_or_a_hit() {
    let twice =
        |motion, again| moved(motion).hold(0, 0..=9, Jump).tap(0, 10, Heavy).tap(0, again, Heavy);
    let refused = twice("up: 6", 35).run(120);
    assert!(refused.starts(0) == [10] && refused.says("no second rise before landing"));
    assert_eq!(twice("up: 6", 100).run(120).starts(0), [10, 100]);
    assert_eq!(twice("forward: 1", 35).run(120).starts(0), [10, 35]);
    let blast = "shape: Blast(origin: (0, 1, 0), radius: 9)";
    let hit = twice("up: 6", 35)
        .foe([3.0, 0.0, 0.0])
        .shape(1, 1, "damage: 1, stun: 1", blast)
        .tap(1, 25, Heavy);
    assert_eq!(hit.run(120).starts(0), [10, 35]);
}

#[test]
fn w5_a_motion_that_sinks_by_less_than_a_metre_a_second_rises_too() {
    let starts = |motion| {
        moved(motion).hold(0, 0..=9, Jump).tap(0, 10, Heavy).tap(0, 31, Heavy).run(40).starts(0)
    };
    assert_eq!(
        ["up: -0.001", "up: -0.99", "up: -1"].map(starts),
        [vec![10], vec![10], vec![10, 31]]
    );
}
