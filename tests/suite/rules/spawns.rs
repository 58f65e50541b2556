//! A9 and A10.

use coyote_core::Button::{Guard, Heavy, Light};
use coyote_core::Outcome;
use coyote_mechanics::Vec3;
use coyote_tests::{Dojo, Trace};

use super::{BALL, PLAIN};
use crate::assert_near;

const SHOT: &str = "projectile: (from: (0.5, 1, 0), velocity: (6, 0, 0), radius: 0.1, frames: 100, hit: (damage: 1, stun: 1))";

fn volley(launches: &str) -> Dojo {
    Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .heavy(0, &format!("startup: 2, active: 5, recovery: 0, volley: [{launches}], {SHOT}"))
}

fn shots(trace: &Trace, frame: u32) -> Vec<Vec3> {
    trace.state(frame).shots(trace.simulation.setup()).map(|shot| shot.velocity).collect()
}

#[test]
fn a9_a_volley_throws_on_each_of_its_frames_at_each_of_its_angles() {
    let trace = volley("(turn: 90), (turn: -90), (frame: 4)").tap(0, 0, Heavy).run(9);
    assert_eq!([1, 2, 5, 6].map(|frame| shots(&trace, frame).len()), [0, 2, 2, 3]);
    shots(&trace, 8)
        .iter()
        .zip([-6.0, 6.0, 0.0])
        .for_each(|(velocity, z)| assert_near(velocity.z.to_num(), z, 0.01));
}

#[test]
fn a9_each_shot_has_its_own_gate_and_there_is_room_for_six() {
    assert_eq!(
        volley("(), (frame: 2), (frame: 4)")
            .foe([3.0, 0.0, 0.0])
            .tap(0, 0, Heavy)
            .run(60)
            .hits_on(1)
            .len(),
        3
    );
    assert_eq!(
        shots(&volley("(), (), (), ()").tap(0, 0, Heavy).tap(0, 10, Heavy).run(20), 19).len(),
        6
    );
}

/// Set down on frame 2, two metres to the right, it strikes on every 20th frame from 8 on, for
/// `frames`.
fn guarded_by_totem(frames: u32, task: &str) -> Dojo {
    let moves = format!(
        r#"(name: "plant", startup: 2, active: 1, recovery: 2, summon: (at: (0, 0, 2), frames: {frames}, does: "task")),
        (name: "task", startup: 5, active: 1, recovery: 14, {task})"#
    );
    Dojo::flat().fighter("duelist", [0.0; 3]).foe([0.0, 0.0, 3.2]).moves(0, &moves).tap(0, 0, Heavy)
}

fn totem(frames: u32) -> Dojo {
    guarded_by_totem(frames, &format!("hits: [(hit: ({PLAIN}, hitstop: 3), {BALL})]"))
}

#[test]
fn a10_a_summon_turns_to_the_nearest_foe_and_does_its_move_until_its_time_is_up() {
    assert_eq!(
        [45, 46].map(|frames| totem(frames).run(99).hits_on(1)),
        [vec![8, 28], vec![8, 28, 48]]
    );
    assert_eq!(guarded_by_totem(30, SHOT).run(99).hits_on(1).len(), 2);
    let parried = totem(10).tap(1, 7, Guard).run(12);
    assert!(parried.outcomes() == [Outcome::Parried] && parried.fighter(9, 0).action().is_free());
    assert!(!parried.fighter(8, 0).hitstop().is_running());
}

#[test]
fn a10_a_summon_ends_when_its_owner_is_hit_or_summons_it_again() {
    let count = |trace: Trace| trace.state(39).summons(trace.simulation.setup()).count();
    let attacked = || totem(600).foe([1.5, 0.0, 0.0]).tap(2, 20, Light);
    assert_eq!(
        [attacked(), attacked().hold(0, 5..=40, Guard), totem(600).tap(0, 20, Heavy)]
            .map(|dojo| count(dojo.run(40))),
        [0, 1, 1]
    );
}

#[test]
fn a10_a_summon_is_not_set_down_beyond_a_wall_and_does_not_strike_through_one() {
    let trace = totem(600).block([-3.0, 0.0, 1.9], [3.0, 3.0, 1.92]).run(60);
    assert!(
        trace.state(59).summons(trace.simulation.setup()).all(|summon| summon
            .position
            .z
            .to_num::<f64>()
            < 1.9)
    );
    assert!(trace.hits_on(1).is_empty() && trace.says("blocked by solid 1"));
}
