//! B1 to B7.

use coyote_core::Button::{Dodge, Grab, Guard, Heavy, Jump};
use coyote_core::Outcome::{Grabbed, Hit, Invulnerable};
use coyote_core::{Action, Event, Outcome};
use coyote_tests::{Dojo, Trace};

use super::{BALL, PLAIN};
use crate::assert_near;

/// Gives `seat` a grab that, pressed on frame 50, catches on 54 and 55 and throws 12 frames later.
fn with_grab(dojo: Dojo, seat: usize, break_frames: u16) -> Dojo {
    let group = format!(
        "hit: ({PLAIN}, knockback: 8), hold: (frames: 12, break_frames: {break_frames}), {BALL}"
    );
    dojo.heavy(seat, &format!("startup: 4, active: 2, recovery: 10, hits: [({group})]"))
}

fn grabbed() -> Dojo {
    with_grab(Dojo::duel("duelist", 1.2), 0, 6).tap(0, 50, Heavy)
}

fn breaks(trace: &Trace) -> Vec<u32> {
    trace
        .find(|event| matches!(event, Event::GrabBreak { .. }).then_some(()))
        .iter()
        .map(|(frame, ())| *frame)
        .collect()
}

#[test]
fn b1_a_grab_catches_through_every_defence_but_a_dodge() {
    let stance = |fields: &str| {
        grabbed()
            .heavy(1, &format!("startup: 0, active: 30, recovery: 0, {fields}"))
            .tap(1, 50, Heavy)
    };
    for defended in [
        grabbed().hold(1, 0..=80, Guard),
        grabbed().hold(1, 52..=80, Guard),
        stance("shield: (center: (0.5, 1, 0), radius: 0.4, height: 1.6)"),
        stance("windows: [Armour(frames: (0, 29), damage: 99)]"),
        stance("windows: [Counter(frames: (0, 29))]"),
    ] {
        let trace = defended.run(80);
        assert_eq!((trace.outcomes(), trace.last(1).health()), (vec![Grabbed, Hit], 90));
    }
    assert_eq!(grabbed().tap(1, 50, Dodge).run(80).outcomes(), [Invulnerable]);
    assert_eq!(grabbed().hold(1, 40..=60, Jump).run(80).outcomes(), []);
}

#[test]
fn b1_the_grab_button_starts_the_move_that_it_names_and_nothing_without_one() {
    let dojo = with_grab(Dojo::duel("duelist", 1.2), 0, 6).tap(0, 5, Grab);
    assert_eq!(dojo.run(20).moves(0), []);
    assert_eq!(
        dojo.edit(|rules| rules.roster[0].fighter.buttons.grab = Some("test".into()))
            .run(20)
            .moves(0),
        [(5, "test")]
    );
}

#[test]
fn b2_an_attack_beats_a_grab_until_it_recovers() {
    let slow = |startup: u32| {
        let miss = "hitboxes: [(shape: Sphere(center: (-3, 1, 0), radius: 0.1))]";
        let fields = format!(
            "startup: {startup}, active: 1, recovery: 20, hits: [(hit: ({PLAIN}), {miss})]"
        );
        grabbed().heavy(1, &fields).tap(1, 40, Heavy).run(80)
    };
    assert!(slow(15).outcomes().is_empty() && slow(15).says("an attack beats a grab"));
    assert_eq!(slow(14).outcomes(), [Grabbed, Hit]);

    let traded = grabbed().jab(1, 1, PLAIN).tap(1, 52, Heavy).run(80);
    assert_eq!((traded.outcomes(), traded.victims()), (vec![Hit], vec![0]));
}

#[test]
fn b2_a_fighter_in_the_stun_of_a_hit_cannot_be_grabbed() {
    let struck_on = |frame: u32| {
        let dojo = grabbed().foe([2.4, 0.0, 0.0]).jab(2, 1, PLAIN);
        dojo.tap(2, frame - 2, Heavy).run(80)
    };
    assert!(
        struck_on(43).outcomes() == [Hit]
            && struck_on(43).says("cannot grab someone who is stunned or taken")
    );
    assert_eq!(struck_on(42).outcomes(), [Hit, Grabbed, Hit]);
}

#[test]
fn b3_a_hold_ends_in_a_throw_where_the_stick_points() {
    for (stick, way) in
        [([0.0, 0.0], [1.0, 0.0]), ([0.0, 1.0], [0.0, 1.0]), ([-1.0, 0.0], [-1.0, 0.0])]
    {
        let trace =
            grabbed().steer(0, 55..=66, stick).hold(1, 55..=66, Jump).tap(0, 76, Heavy).run(80);
        assert_eq!(
            [54, 65, 66].map(|frame| trace.fighter(frame, 1).action()),
            [Action::Held, Action::Held, Action::Hurt]
        );
        assert_eq!(
            (trace.hits_on(1), trace.starts(0), trace.jumps()),
            (vec![66], vec![50, 76], vec![])
        );
        for (axis, way) in [0, 2].into_iter().zip(way) {
            assert_near(trace.vel(66, 1)[axis], 8.0 * way, 0.01);
            assert_near(trace.pos(66, 1)[axis], 0.8 * way, 0.01);
        }
    }
}

#[test]
fn b3_nobody_is_hauled_through_a_wall() {
    let trace =
        grabbed().block([-2.0, 0.0, 0.5], [2.0, 3.0, 0.52]).steer(0, 55..=66, [0.0, 1.0]).run(100);
    assert!(trace.hits_on(1) == [66] && trace.frames().all(|frame| trace.pos(frame, 1)[2] < 0.11));
}

#[test]
fn b4_a_timely_press_breaks_a_grab_and_a_late_one_is_told_by_how_much() {
    let pressed_on = |frame| grabbed().tap(1, frame, Grab).run(90);
    assert_eq!(
        [49, 50, 60, 61].map(|frame| breaks(&pressed_on(frame))),
        [vec![], vec![55], vec![60], vec![]]
    );
    let broken = pressed_on(60);
    assert!(broken.last(1).health() == 100 && broken.end(1)[0] - broken.end(0)[0] > 1.8);
    assert_eq!([0, 1].map(|seat| broken.fighter(60, seat).action()), [Action::GuardStun; 2]);
    assert!(pressed_on(62).says("grab broken 2 frames late") && pressed_on(62).hits_on(1) == [66]);

    let firm =
        with_grab(Dojo::duel("duelist", 1.2), 0, 0).tap(0, 50, Heavy).tap(1, 55, Grab).run(90);
    assert!(firm.says("this grab cannot be broken") && firm.hits_on(1) == [66]);
}

#[test]
fn b5_two_grabs_that_meet_break_each_other_and_leave_the_two_alike() {
    let both = |frame| with_grab(grabbed(), 1, 6).tap(1, frame, Heavy).run(90);
    for frame in [50, 54] {
        let trace = both(frame);
        assert!(trace.outcomes().is_empty() && breaks(&trace)[0] == 54);
        assert_near(trace.end(0)[0] + trace.end(1)[0], 1.2, 0.001);
    }
    assert_eq!(both(55).outcomes(), [Grabbed, Hit]);
}

#[test]
fn b5_of_two_grabs_on_one_fighter_on_one_frame_neither_holds() {
    let second_on =
        |frame| with_grab(grabbed().foe([2.4, 0.0, 0.0]), 2, 6).tap(2, frame, Heavy).run(90);
    assert_eq!(second_on(50).outcomes(), []);
    assert_eq!(
        second_on(51).contacts().iter().map(|(_, hit)| hit.actor.index()).collect::<Vec<_>>(),
        [0, 0]
    );
}

#[test]
fn b6_a_hit_on_either_fighter_ends_the_hold() {
    for (at, facing, struck) in [(-1.2, "(1, 0)", 0), (2.2, "(-1, 0)", 1)] {
        let dojo = grabbed().fighter_with("duelist", [at, 0.0, 0.0], &format!("facing: {facing}"));
        let trace = dojo.jab(2, 1, PLAIN).tap(2, 58, Heavy).run(100);
        assert_eq!(trace.victims(), [struck]);
        assert!(
            trace.fighter(61, 0).holding().is_none()
                && trace.fighter(61, 1).action() != Action::Held
        );
        assert_eq!([0, 1].map(|seat| trace.last(seat).action()), [Action::Free; 2]);
    }
}

/// Seat 0 drops past the ledge that seat 1 stands on, and catches it on the way.
fn caught_in_passing(hold_frames: u16, hitbox: &str) -> Trace {
    let group = format!(
        "hit: ({PLAIN}), hold: (frames: {hold_frames}, break_frames: 0), hitboxes: [(shape: Sphere(center: (1, 1, 0), radius: 0.9), {hitbox})]"
    );
    Dojo::default()
        .block([0.5, -20.0, -3.0], [6.0, 0.0, 3.0])
        .fighter("duelist", [-0.3, 0.5, 0.0])
        .foe([1.5, 0.0, 0.0])
        .block([0.5, 0.0, -3.0], [0.6, 0.5, 3.0])
        .heavy(0, &format!("startup: 0, active: 2, recovery: 10, hits: [({group})]"))
        .tap(0, 0, Heavy)
        .run(70)
}

#[test]
fn b7_a_hold_ends_without_a_throw_once_the_two_are_a_metre_further_apart() {
    assert_eq!(caught_in_passing(10, "through_walls: true").outcomes(), [Grabbed, Hit]);
    let parted = caught_in_passing(60, "through_walls: true");
    assert_eq!((parted.outcomes(), parted.last(1).action()), (vec![Grabbed], Action::Free));
    let last_held =
        parted.frames().rfind(|frame| parted.fighter(*frame, 0).holding().is_some()).unwrap();
    let apart = |frame| {
        (parted.fighter(frame, 0).position() - parted.fighter(frame, 1).position())
            .length()
            .to_num::<f64>()
    };
    let nearest = (0..=last_held).map(apart).fold(f64::MAX, f64::min);
    assert!(apart(last_held) <= nearest + 1.0 && apart(last_held + 1) > nearest + 1.0);
}

#[test]
fn b7_a_hold_ends_without_a_throw_once_a_solid_is_between_the_two() {
    let with_door = |hitbox: &str| {
        let group = format!(
            "hit: ({PLAIN}), hold: (frames: 50, break_frames: 0), hitboxes: [(shape: Sphere(center: (2, 1, 0), radius: 0.6), {hitbox})]"
        );
        // A low wall keeps the two apart, and a door slides in above it.
        Dojo::duel("duelist", 2.0)
            .block([0.9, 0.0, -3.0], [1.1, 0.6, 3.0])
            .platform("solid: Box(center: (1, 2.1, 4), size: (0.05, 3, 4)), route: [(to: (0, 0, -3), frames: 50), (wait: 99, to: (0, 0, 0), frames: 50)]")
            .heavy(0, &format!("startup: 0, active: 2, recovery: 10, hits: [({group})]"))
            .tap(0, 0, Heavy)
            .run(70)
    };
    let shut_out = with_door("");
    assert!(shut_out.outcomes() == [Grabbed] && shut_out.says("blocked by solid 2"));
    assert_eq!(with_door("through_walls: true").outcomes(), [Grabbed, Hit]);
}

#[test]
fn k6_a_spring_throws_a_held_fighter_once_and_out_of_the_hold() {
    let spring = "solid: Box(center: (0, 0, 1.2), size: (1, 0.02, 1)), spring: 12";
    let trace = grabbed().platform(spring).steer(0, 55..=66, [0.0, 1.0]).run(90);
    assert_eq!(trace.when(|event| matches!(event, Event::Spring { .. })).len(), 1);
    assert!(trace.outcomes() == [Grabbed] && trace.pos(80, 1)[1] > 2.0);
}

#[test]
fn r4_a_holder_is_credited_with_whoever_it_swings_into_a_hazard() {
    let trace = grabbed()
        .hazard("area: Box(center: (0, 1, 1.2), size: (1, 2, 1)), hit: (damage: 100, stun: 1)")
        .edit(|rules| rules.options.credit_frames = 2)
        .steer(0, 55..=66, [0.0, 1.0])
        .run(70);
    let by = trace.find(|event| if let Event::Out { by, .. } = event { *by } else { None });
    assert_eq!((trace.outcomes(), by[0].1.index()), (vec![Grabbed], 0));
}

#[test]
fn r4_a_catch_does_not_take_the_credit_from_a_fatal_hit_on_the_same_frame() {
    let trace = grabbed()
        .heavy(
            1,
            "startup: 0, active: 30, recovery: 0, windows: [Armour(frames: (0, 29), damage: 200)]",
        )
        .foe([2.4, 0.0, 0.0])
        .jab(2, 1, "damage: 100, stun: 1")
        .tap(1, 50, Heavy)
        .tap(2, 52, Heavy)
        .run(60);
    let by = trace.find(|event| if let Event::Out { by, .. } = event { *by } else { None });
    assert_eq!((trace.outcomes(), by[0].1.index()), (vec![Outcome::Armoured, Grabbed], 2));
}
