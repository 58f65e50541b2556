//! V1. Every [`Dojo`] run checks V2, by comparing a run that explains with one that does not.

use coyote_core::Button::{Guard, Heavy, Jump, Light};
use coyote_core::{Event, Events};
use coyote_tests::{Dojo, Trace};

use super::PLAIN;
use super::jumping::{landing, ledge};

fn verdicts(dojo: Dojo) -> Vec<String> {
    dojo.run(70).reasons().iter().map(ToString::to_string).collect()
}

fn attack(dojo: Dojo, active: u16, shape: &str) -> Vec<String> {
    verdicts(dojo.shape(0, active, PLAIN, &format!("shape: {shape}")).tap(0, 0, Heavy))
}

const BALL: &str = "Sphere(center: (1, 1, 0), radius: 0.6)";
const CONE: &str = "Cone(origin: (0, 0.725, 0), radius: 5, degrees: 90)";

#[test]
fn v1_a_miss_says_how_far_it_fell_short() {
    assert_eq!(attack(Dojo::duel("duelist", 2.18), 1, BALL), ["out of range by 0.20 m"]);
    assert_eq!(attack(Dojo::duel("duelist", 5.5), 1, CONE), ["out of range by 0.50 m"]);
    let swing =
        "Sweep(hilt: (0, 1, 0), tip: (2, 1, 0), radius: 0.12), path: [(turn: -60), (turn: 60)]";
    assert_eq!(attack(Dojo::duel("duelist", 2.8), 2, swing)[1], "out of range by 0.30 m");
    let aside = [3.0 * 49_f64.to_radians().cos(), 0.0, 3.0 * 49_f64.to_radians().sin()];
    assert_eq!(
        attack(Dojo::flat().fighter("duelist", [0.0; 3]).foe(aside), 1, CONE),
        ["outside the cone by 4.0 degrees"]
    );
}

#[test]
fn v1_a_miss_names_the_solid_that_was_in_the_way() {
    for shape in [BALL, CONE, "Ray(origin: (0, 1, 0), range: 9)"] {
        let dojo = Dojo::duel("duelist", 1.5)
            .block([5.0, 0.0, 5.0], [6.0, 1.0, 6.0])
            .block([0.6, 0.0, -2.0], [0.7, 3.0, 2.0]);
        assert_eq!(attack(dojo, 1, shape), ["blocked by solid 2"], "{shape}");
    }
}

#[test]
fn v1_a_touch_that_does_not_hit_says_why() {
    let multi_hit = Dojo::duel("duelist", 1.5)
        .jab(0, 3, "damage: 1, stun: 9, rehit_frames: 4")
        .tap(0, 0, Heavy);
    assert_eq!(
        verdicts(multi_hit),
        ["gate closed for another 3 frames", "gate closed for another 2 frames"]
    );
    assert_eq!(attack(Dojo::duel("duelist", 1.5), 2, BALL), ["already hit by this attack"]);
    assert_eq!(
        attack(Dojo::duel("duelist", 4.0).foe([2.0, 0.0, 0.0]), 1, CONE),
        ["nearer target taken (seat 2)"]
    );
    let allies = Dojo::flat().fighter_with("duelist", [0.0; 3], "team: 1").fighter_with(
        "duelist",
        [1.5, 0.0, 0.0],
        "team: 1",
    );
    assert_eq!(attack(allies, 1, BALL), ["teammate"]);
}

#[test]
fn v1_a_failed_parry_or_guard_says_why() {
    let jabbed = || Dojo::duel("duelist", 1.5).jab(0, 1, PLAIN).tap(0, 50, Heavy);
    assert_eq!(verdicts(jabbed().hold(1, 54..=60, Guard)), ["parry 2 frames late"]);
    assert_eq!(verdicts(jabbed().hold(1, 44..=60, Guard)), ["parry 1 frame early"]);
    assert_eq!(verdicts(jabbed().hold(1, 52..=60, Guard)), [""; 0]);
    assert_eq!(
        verdicts(jabbed().tap(1, 0, Guard).tap(1, 35, Guard)),
        ["no parry for another 3 frames"]
    );
    assert_eq!(
        verdicts(jabbed().hold(1, 0..=60, Guard).steer(1, 0..=60, [1.0, 0.0])),
        ["guard faced the other way"]
    );
}

#[test]
fn v1_a_failed_press_says_by_how_many_frames() {
    let ((ledge, last), (fall, landed)) = (ledge(), landing());
    assert_eq!(verdicts(ledge.hold(0, last + 9..=99, Jump)), ["jump 1 frame after coyote time"]);
    assert_eq!(
        verdicts(fall.clone().hold(0, landed - 8..=99, Jump)),
        ["jump buffer ran out 2 frames before a jump was possible"]
    );
    let held_only = fall.edit(|rules| rules.tuning.jump.released_press_counts = false);
    assert_eq!(
        verdicts(held_only.tap(0, landed - 2, Jump)),
        ["Jump was let go before a jump was possible"]
    );
    let busy = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .jab(0, 5, PLAIN)
        .tap(0, 0, Heavy)
        .tap(0, 4, Light);
    assert_eq!(verdicts(busy), ["press ran out 3 frames before it could act"]);
}

#[test]
fn v2_explaining_adds_misses_and_changes_nothing_else() {
    let (simulation, script) = Dojo::duel("duelist", 2.6)
        .foe([1.2, 0.0, 1.0])
        .tap(0, 0, Light)
        .tap(1, 20, Heavy)
        .tap(2, 9, Guard)
        .prepare();
    let [quiet, explained] = [Events::default(), Events::explaining()]
        .map(|events| Trace::record(&simulation, 60, events, |frame| script.inputs(frame)));
    assert!(quiet.frames().all(|frame| quiet.state(frame) == explained.state(frame)));
    assert!(quiet.reasons().is_empty() && !explained.reasons().is_empty());
    let others = |trace: &Trace| {
        trace.find(|event| (!matches!(event, Event::Miss { .. })).then_some(*event))
    };
    assert_eq!(others(&quiet), others(&explained));
}
