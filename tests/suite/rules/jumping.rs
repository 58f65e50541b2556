//! J1 to J7.

use coyote_core::Button::{Heavy, Jump};
use coyote_mechanics::{Fx, JumpKind};
use coyote_tests::Dojo;

use crate::assert_near;

fn standing() -> Dojo {
    Dojo::flat().fighter("duelist", [0.0; 3])
}

/// A run off a high ledge, and the last grounded line of it.
pub fn ledge() -> (Dojo, u32) {
    let dojo = Dojo::default()
        .block([-5.0, -1.0, -5.0], [1.0, 0.0, 5.0])
        .fighter("duelist", [0.0; 3])
        .steer(0, 0..=99, [1.0, 0.0]);
    let last_grounded = dojo.run(40).airborne()[0] - 1;
    (dojo, last_grounded)
}

/// A fall onto the floor, and the first grounded line of it.
pub fn landing() -> (Dojo, u32) {
    let dojo = Dojo::flat().fighter("duelist", [0.0, 2.0, 0.0]);
    let first_grounded = dojo.run(40).airborne().len() as u32;
    (dojo, first_grounded)
}

#[test]
fn j1_a_jump_moves_on_its_own_frame_and_gravity_follows_the_move() {
    let trace = standing().hold(0, 5..=9, Jump).run(10);
    assert_eq!(trace.airborne(), [5, 6, 7, 8, 9]);
    assert_near(trace.pos(5, 0)[1], 10.8 / 60.0, 0.0001);
    assert_near(trace.vel(5, 0)[1], 10.8 - 30.0 / 60.0, 0.0001);
}

#[test]
fn j1_the_probe_snaps_to_ground_within_its_reach_only() {
    let from = |height| Dojo::flat().fighter("duelist", [0.0, height, 0.0]).run(1);
    assert_eq!((from(0.015).airborne(), from(0.015).end(0)), (vec![], [0.0; 3]));
    assert_eq!(from(0.03).airborne(), [0]);
}

#[test]
fn j1_the_probe_ignores_other_fighters() {
    let trace =
        Dojo::flat().fighter("duelist", [0.0, 1.81, 0.0]).fighter("warden", [0.0; 3]).run(60);
    assert!(
        trace
            .frames()
            .all(|frame| !trace.fighter(frame, 0).is_grounded() || trace.pos(frame, 0)[1] == 0.0)
    );
}

#[test]
fn j2_a_tap_that_ends_before_the_landing_jumps() {
    let (dojo, landed) = landing();
    let jumps = |press| dojo.clone().tap(0, press, Jump).run(60).jumps();
    assert_eq!(
        (jumps(landed - 6), jumps(landed - 7)),
        (vec![(landed + 1, JumpKind::Buffered)], vec![])
    );
}

#[test]
fn j3_a_late_jump_works_until_coyote_time_ends() {
    let (dojo, last) = ledge();
    let jumps = |press| dojo.clone().hold(0, press..=99, Jump).run(60).jumps();
    assert_eq!(jumps(last + 1), [(last + 1, JumpKind::Ground)]);
    assert_eq!(jumps(last + 2), [(last + 2, JumpKind::Coyote)]);
    assert_eq!(jumps(last + 8), [(last + 8, JumpKind::Coyote)]);
    assert_eq!(jumps(last + 9), []);
}

#[test]
fn j3_an_early_jump_works_from_the_start_of_the_buffer() {
    let (dojo, landed) = landing();
    let jumps = |press| dojo.clone().hold(0, press..=99, Jump).run(60).jumps();
    assert_eq!(jumps(landed + 1), [(landed + 1, JumpKind::Ground)]);
    assert_eq!(jumps(landed - 6), [(landed + 1, JumpKind::Buffered)]);
    assert_eq!(jumps(landed - 7), []);
}

#[test]
fn j4_one_press_buys_one_jump_and_a_second_press_no_air_jump() {
    assert_eq!(standing().hold(0, 0..=199, Jump).run(200).jumps().len(), 1);
    assert_eq!(standing().tap(0, 0, Jump).hold(0, 2..=20, Jump).run(80).jumps().len(), 1);
    assert_eq!(standing().tap(0, 0, Jump).tap(0, 60, Jump).run(80).jumps().len(), 2);
}

#[test]
fn j4_being_launched_clears_coyote_time() {
    let jumps = |lift| {
        let hit = format!("damage: 1, stun: 1, lift: {lift}");
        Dojo::duel("duelist", 1.5)
            .jab(0, 1, &hit)
            .tap(0, 0, Heavy)
            .hold(1, 5..=9, Jump)
            .run(12)
            .jumps()
    };
    assert_eq!(jumps(8), []);
    assert_eq!(jumps(0), [(5, JumpKind::Ground)]);
}

#[test]
fn j5_a_late_jump_rises_as_far_as_any_other() {
    let (dojo, last) = ledge();
    let late = dojo.hold(0, last + 8..=99, Jump).run(70);
    assert!(late.vel(last + 7, 0)[1] < -3.0);
    assert_near(
        late.apex() - late.pos(last + 7, 0)[1],
        standing().tap(0, 0, Jump).run(40).apex(),
        0.0001,
    );
}

#[test]
fn j6_stun_stops_steering_and_jumping_but_not_gravity_or_the_buffer() {
    // Stunned on frames 3 to 22.
    let stunned = || Dojo::duel("duelist", 1.5).jab(0, 1, "damage: 1, stun: 20").tap(0, 0, Heavy);
    assert_eq!(stunned().hold(1, 16..=40, Jump).run(40).jumps(), [(23, JumpKind::Buffered)]);
    assert_eq!(stunned().hold(1, 15..=40, Jump).run(40).jumps(), []);
    let steered = stunned().steer(1, 3..=40, [0.0, 1.0]).run(30);
    assert_eq!(steered.pos(22, 1)[2], 0.0);
    assert!(steered.pos(23, 1)[2] > 0.0);
    let falling = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .foe([1.3, 0.8, 0.0])
        .jab(0, 1, "damage: 1, stun: 40")
        .tap(0, 0, Heavy)
        .run(30);
    assert!(falling.last(1).action().is_stunned() && falling.last(1).is_grounded());
}

#[test]
fn j7_with_the_held_only_rule_a_buffered_press_must_still_be_held() {
    let (dojo, landed) = landing();
    let dojo = dojo.edit(|rules| rules.tuning.jump.released_press_counts = false);
    assert_eq!(
        dojo.clone().hold(0, landed - 3..=landed + 1, Jump).run(60).jumps(),
        [(landed + 1, JumpKind::Buffered)]
    );
    assert_eq!(dojo.clone().hold(0, landed - 3..=landed, Jump).run(60).jumps(), []);
    assert_eq!(dojo.tap(0, landed - 3, Jump).run(60).jumps(), []);
}

#[test]
fn j7_letting_go_cuts_a_jump_short_only_with_its_option() {
    let apex = |keeps, held| {
        standing()
            .edit(move |rules| rules.tuning.jump.release_keeps = keeps)
            .hold(0, 0..=held, Jump)
            .run(50)
            .apex()
    };
    assert_eq!(apex(None, 2), apex(None, 40));
    assert_eq!(apex(Some(Fx::HALF), 40), apex(None, 40));
    assert!(apex(Some(Fx::HALF), 2) < 1.0);
}
