//! I1, I3, and the part of I4 that is the rules'. The client's tests have I2 and the rest of I4.

use coyote_core::Button::{Dodge, Heavy, Jump, Light};
use coyote_core::{Action, Button, Input};
use coyote_mechanics::Vec3;
use coyote_tests::Dojo;

use super::PLAIN;
use crate::assert_near;

fn alone() -> Dojo {
    Dojo::flat().fighter("duelist", [0.0; 3])
}

#[test]
fn i1_all_zeroes_is_nothing() {
    let nothing: Input = bytemuck::Zeroable::zeroed();
    assert_eq!((nothing, nothing.stick()), (Input::default(), Vec3::ZERO));
    assert!(
        Button::ALL
            .iter()
            .all(|button| !nothing.holds(*button) && nothing.with(*button).holds(*button))
    );
    let trace = alone().run(30);
    assert_eq!((trace.end(0), trace.last(0).action()), ([0.0; 3], Action::Free));
}

#[test]
fn i1_a_repeated_input_never_repeats_a_press() {
    assert_eq!(alone().hold(0, 0..=99, Heavy).run(100).starts(0), [0]);
    assert_eq!(alone().hold(0, 0..=49, Heavy).hold(0, 51..=99, Heavy).run(100).starts(0), [0, 51]);
}

#[test]
fn i3_a_press_waits_five_frames_and_fires_once_on_the_first_legal_one() {
    for button in [Light, Heavy, Dodge] {
        // The jab takes frames 0 to 11.
        let starts = |press| {
            alone().jab(0, 5, PLAIN).tap(0, 0, Heavy).tap(0, press, button).run(70).starts(0)
        };
        assert_eq!(starts(7), [0, 12], "{button:?}");
        assert_eq!(starts(6), [0], "{button:?}");
    }
}

#[test]
fn i3_buffers_pause_during_hitstop() {
    // The hit on frame 2 freezes the attacker until 22, and its move then ends on 27.
    let quick =
        || Dojo::duel("duelist", 1.5).jab(0, 1, "damage: 1, stun: 1, hitstop: 20").tap(0, 0, Heavy);
    let sooner = |rules: &mut coyote_core::data::Rules| {
        rules.roster[0].fighter.moves.last_mut().unwrap().recovery = 4
    };
    assert_eq!(quick().edit(sooner).tap(0, 3, Light).run(40).starts(0), [0, 27]);
    assert_eq!(
        quick().tap(0, 3, Light).run(40).starts(0),
        [0],
        "six unfrozen frames are still too many"
    );
    assert_eq!(quick().hold(0, 3..=40, Jump).run(40).jumps()[0].0, 28);
}

#[test]
fn i4_a_diagonal_is_no_faster_than_a_straight_line() {
    for (stick, speed) in [([1.0, 0.0], 6.0), ([1.0, 1.0], 6.0), ([0.5, 0.0], 3.0)] {
        let [x, _, z] = alone().steer(0, 0..=20, stick).run(20).vel(19, 0);
        assert_near(x.hypot(z), speed, 0.03);
    }
    let corner: Input = bytemuck::cast([0x80_u8, 0x80, 0]);
    assert_near(corner.stick().length().to_num(), 1.0, 0.0001);
}
