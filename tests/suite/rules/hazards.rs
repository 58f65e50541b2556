//! K8.

use coyote_core::Button::{Dodge, Guard, Jump};
use coyote_core::Event;
use coyote_core::data::HazardPhase;
use coyote_tests::{Dojo, Trace};

const AREA: &str = "area: Cylinder(center: (0, 0.5, 0), radius: 2, height: 1)";
const CYCLE: &str = "cycle: (rest: 20, warning: 30, strike: 5)";

fn standing(x: f64, fields: &str) -> Dojo {
    Dojo::flat().hazard(&format!("{AREA}, {fields}")).fighter("duelist", [x, 0.0, 0.0])
}

fn burns(trace: &Trace) -> Vec<u32> {
    trace.when(|event| matches!(event, Event::HazardHit { .. }))
}

#[test]
fn k8_a_lasting_hazard_hits_whoever_has_their_middle_in_it_at_its_interval() {
    let lava = "hit: (damage: 7, stun: 1, rehit_frames: 30)";
    let trace = standing(1.99, lava).run(70);
    assert_eq!((burns(&trace), trace.last(0).health()), (vec![0, 30, 60], 79));
    assert_eq!(burns(&standing(2.01, lava).run(70)), [0; 0]);
}

#[test]
fn k8_a_timed_hazard_warns_and_then_strikes_once_from_its_middle() {
    let trace =
        standing(1.0, &format!("hit: (damage: 7, stun: 20, knockback: 3, lift: 6), {CYCLE}"))
            .run(60);
    let alarm = |frame: u32| {
        trace.simulation.setup().rules().arena.hazards[0].phase_at(trace.view(frame).time)
    };
    let expected = [
        HazardPhase::Resting,
        HazardPhase::Warning(0),
        HazardPhase::Warning(29),
        HazardPhase::Striking,
        HazardPhase::Resting,
    ];
    assert_eq!([18, 19, 48, 49, 54].map(alarm), expected);
    assert_eq!((burns(&trace), trace.vel(49, 0)), (vec![49], [3.0, 6.0, 0.0]));
}

#[test]
fn k8_a_dodge_or_a_jump_avoids_it_and_a_guard_does_not() {
    let vent = standing(0.0, &format!("hit: (damage: 7, stun: 1), {CYCLE}"));
    let count = |dojo: Dojo| burns(&dojo.run(60)).len();
    assert_eq!(
        [count(vent.clone().hold(0, 45..=60, Guard)), count(vent.clone().tap(0, 47, Dodge))],
        [1, 0]
    );
    assert_eq!([count(vent.clone().tap(0, 47, Jump)), count(vent.tap(0, 35, Jump))], [1, 0]);
    assert_eq!(
        count(
            standing(0.0, &format!("hit: (damage: 7, stun: 1, low: true), {CYCLE}"))
                .tap(0, 47, Jump)
        ),
        0
    );
}
