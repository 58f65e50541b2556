//! O8 to O10.

use coyote_core::Button::{Dodge, Guard, Heavy, Jump};
use coyote_core::Outcome::{Hit, Invulnerable};
use coyote_mechanics::Fx;
use coyote_tests::Dojo;

use crate::assert_near;

/// Seat 0's low attack lands on frame 52.
fn swept() -> Dojo {
    Dojo::duel("duelist", 1.5).jab(0, 1, "damage: 10, stun: 12, low: true").tap(0, 50, Heavy)
}

#[test]
fn o8_a_low_attack_goes_under_a_guard_a_parry_and_a_counter() {
    let counter = "startup: 0, active: 20, recovery: 0, windows: [Counter(frames: (0, 19))]";
    for defended in [
        swept().hold(1, 0..=60, Guard),
        swept().tap(1, 50, Guard),
        swept().heavy(1, counter).tap(1, 45, Heavy),
    ] {
        let trace = defended.run(60);
        assert!(trace.outcomes() == [Hit] && trace.says("too low to guard: jump it"));
    }
    assert_eq!(swept().tap(1, 50, Dodge).run(60).outcomes(), [Invulnerable]);
}

#[test]
fn o8_a_low_attack_misses_from_the_first_frame_of_a_jump() {
    let jumping_on = |frame| swept().tap(1, frame, Jump).run(60);
    assert!(jumping_on(52).outcomes().is_empty() && jumping_on(52).says("jumped over"));
    assert_eq!(jumping_on(53).outcomes(), [Hit]);
}

#[test]
fn o9_knockback_below_zero_pulls() {
    let trace = Dojo::duel("duelist", 1.5)
        .jab(0, 1, "damage: 1, stun: 12, knockback: -4")
        .tap(0, 0, Heavy)
        .run(3);
    assert_near(trace.vel(2, 1)[0], -4.0, 0.01);
}

#[test]
fn o10_a_launched_fighter_steers_a_little_and_one_on_the_ground_does_not() {
    let drift = |lift: u32, steer: i32| {
        let dojo = Dojo::duel("duelist", 1.5)
            .jab(0, 1, &format!("damage: 1, stun: 40, lift: {lift}"))
            .tap(0, 0, Heavy);
        let dojo = dojo.edit(move |rules| {
            (rules.tuning.movement.launch_steer, rules.tuning.movement.stun_drag) =
                (Fx::int(steer), Fx::ZERO)
        });
        dojo.steer(1, 3..=40, [0.0, 1.0]).run(33).vel(32, 1)[2]
    };
    assert_near(drift(12, 6), 3.0, 0.01);
    assert_eq!([drift(0, 6), drift(12, 0)], [0.0; 2]);
}
