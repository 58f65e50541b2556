//! N1 to N4.

use coyote_core::Button::{Guard, Heavy, Jump, Light, Special};
use coyote_tests::Dojo;

use super::{BALL, PLAIN};
use crate::assert_near;

/// Seat 0's Heavy is active on its frame 2, lasts for 20, and has the branches `next` to "a" and
/// "b".
fn forked(distance: f64, next: &str) -> Dojo {
    let plain = |name: &str| format!("(name: {name:?}, startup: 1, active: 1, recovery: 8)");
    let first = format!(
        "(name: \"first\", startup: 2, active: 1, recovery: 17, next: [{next}], hits: [(hit: ({PLAIN}), {BALL})])"
    );
    Dojo::duel("duelist", distance).moves(0, &[first, plain("a"), plain("b")].join(","))
}

/// What follows a press of Heavy on frame 20.
fn sequel(dojo: Dojo) -> Option<(u32, String)> {
    let trace = dojo.tap(0, 20, Heavy).run(70);
    trace.moves(0).get(1).map(|(frame, name)| (frame - 20, name.to_string()))
}

fn to(frame: u32, name: &str) -> Option<(u32, String)> {
    Some((frame, name.to_owned()))
}

#[test]
fn n1_the_first_variant_that_fits_replaces_a_buttons_move() {
    let variants =
        r#"(when: [Press(Heavy), InAir], to: "a"), (when: [Press(Heavy), Stick(Away)], to: "b")"#;
    let started = |dojo: Dojo, button| {
        dojo.variants(0, variants).tap(0, 5, button).run(9).moves(0)[0].1.to_owned()
    };
    let back = || forked(5.0, "").steer(0, 5..=5, [-1.0, 0.0]);
    assert_eq!(
        [started(forked(5.0, ""), Heavy), started(back(), Heavy), started(back(), Light)],
        ["first", "b", "slash"]
    );
    assert_eq!(started(back().hold(0, 0..=5, Jump), Heavy), "a");
}

#[test]
fn n1_the_stick_is_read_from_the_nearest_foe_and_a_move_that_it_chose_faces_that_foe() {
    let variants = ["Still", "Toward", "Aside"].into_iter().zip(["a", "b", "spin"]);
    let variants: Vec<_> = variants
        .map(|(lean, to)| format!("(when: [Press(Heavy), Stick({lean})], to: {to:?})"))
        .collect();
    let pushed = |stick| {
        forked(5.0, "")
            .variants(0, &variants.join(","))
            .steer(0, 5..=5, stick)
            .tap(0, 5, Heavy)
            .run(6)
    };
    let at = |degrees: f64| pushed([degrees.to_radians().cos(), degrees.to_radians().sin()]);
    assert_eq!(pushed([0.0; 2]).moves(0)[0].1, "a");
    for side in [1.0, -1.0] {
        let names =
            [59.0, 61.0, 119.0, 121.0].map(|degrees| at(degrees * side).moves(0)[0].1.to_owned());
        assert_eq!(names, ["b", "spin", "spin", "first"]);
    }
    assert_near(at(100.0).last(0).facing().x.to_num(), 1.0, 0.001);
    assert_near(at(45.0).last(0).facing().x.to_num(), 0.707, 0.01);
}

#[test]
fn n2_a_branch_on_a_press_is_taken_in_its_frames_and_the_press_is_buffered() {
    let pressed = |frames: &str, frame: u32| {
        sequel(forked(5.0, &format!("(when: [Press(Special)], {frames} to: \"a\")")).tap(
            0,
            20 + frame,
            Special,
        ))
    };
    let within = [2, 3, 12, 13].map(|frame| pressed("frames: (8, 12),", frame));
    assert_eq!(within, [None, to(8, "a"), to(12, "a"), None]);
    assert_eq!(
        [1, 19, 20].map(|frame| pressed("", frame)),
        [to(3, "a"), to(19, "a"), to(20, "spin")]
    );
}

#[test]
fn n2_of_two_open_branches_the_earlier_in_the_list_is_taken() {
    assert_eq!(
        sequel(forked(5.0, r#"(frames: (6, 9), to: "b"), (frames: (6, 6), to: "a")"#)),
        to(6, "b")
    );
}

#[test]
fn n3_held_and_released_ask_about_the_button_that_started_the_move() {
    let charge =
        r#"(when: [Released], frames: (4, 9), to: "a"), (when: [Held], frames: (10, 10), to: "b")"#;
    let held_for = |frames: u32| {
        sequel(forked(5.0, charge).hold(0, 20..=19 + frames, Heavy).hold(0, 22..=40, Guard))
    };
    assert_eq!([1, 9, 10, 11].map(held_for), [to(4, "a"), to(9, "a"), None, to(10, "b")]);
}

#[test]
fn n4_a_branch_asks_what_its_move_came_to() {
    let by = |first: &str, second: &str| {
        format!(
            "(when: [{first}], frames: (3, 9), to: \"a\"), (when: [{second}], frames: (3, 9), to: \"b\")"
        )
    };
    let each = |next: String| {
        [forked(1.5, &next), forked(1.5, &next).hold(1, 0..=60, Guard), forked(5.0, &next)]
            .map(sequel)
    };
    assert_eq!(each(by("Hit", "Guarded")), [to(3, "a"), to(3, "b"), None]);
    assert_eq!(each(by("Missed", "InAir")), [None, None, to(3, "a")]);
}

#[test]
fn n4_a_branch_on_the_ground_is_taken_on_the_frame_after_a_landing() {
    let dojo = forked(5.0, r#"(when: [Grounded], to: "a")"#).hold(0, 0..=9, Jump);
    let trace = dojo.tap(0, 30, Heavy).run(70);
    assert_eq!(trace.moves(0)[1], (trace.airborne().last().unwrap() + 2, "a"));
}
