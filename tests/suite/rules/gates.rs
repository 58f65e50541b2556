//! G1 to G4.

use coyote_core::Button::{Heavy, Special};
use coyote_core::{GateKey, Reason};
use coyote_mechanics::Verdict;
use coyote_mechanics::{Fx, GateStatus, HitGates, Timer};
use coyote_tests::Dojo;

use super::PLAIN;

const BALL: &str = "(shape: Sphere(center: (1, 1.2, 0), radius: 1))";

#[test]
fn g1_a_single_hit_lands_once_whatever_it_touches_and_whoever_comes_between() {
    let dojo = Dojo::duel("duelist", 1.2).foe([1.2, 0.0, 3.0]).steer(2, 0..=99, [0.0, -1.0]);
    let attack = format!(
        "startup: 2, active: 50, recovery: 1, hits: [(hit: ({PLAIN}, targets: 3), hitboxes: [{BALL}, {BALL}])]"
    );
    assert_eq!(dojo.heavy(0, &attack).tap(0, 0, Heavy).run(60).victims(), [1, 2]);
}

#[test]
fn g1_each_hit_group_has_its_own_gate() {
    let group = format!("(hit: ({PLAIN}), hitboxes: [{BALL}])");
    let attack = format!("startup: 2, active: 9, recovery: 1, hits: [{group}, {group}]");
    assert_eq!(
        Dojo::duel("duelist", 1.2).heavy(0, &attack).tap(0, 0, Heavy).run(20).hits_on(1),
        [2, 2]
    );
}

#[test]
fn g1_a_slow_projectile_that_overlaps_for_20_frames_hits_once() {
    let bubble = format!(
        "startup: 0, active: 1, recovery: 1, projectile: (from: (0, 1, 0), velocity: (3, 0, 0), radius: 0.3, frames: 90, hit: ({PLAIN}, targets: 3))"
    );
    let trace = Dojo::duel("ranger", 2.0).heavy(0, &bubble).tap(0, 0, Heavy).run(100);
    assert!(
        trace
            .reasons()
            .iter()
            .filter(|reason| **reason == Reason::Verdict(Verdict::AlreadyHit))
            .count()
            >= 20
    );
    assert_eq!(trace.victims(), [1]);
}

#[test]
fn g2_a_hit_allows_the_next_after_exactly_its_interval() {
    let hits = |fields| {
        Dojo::duel("duelist", 1.5)
            .jab(0, 13, &format!("damage: 1, stun: 9, {fields}"))
            .tap(0, 0, Heavy)
            .run(60)
            .hits_on(1)
    };
    assert_eq!(hits("rehit_frames: 4"), [2, 6, 10, 14]);
    assert_eq!(hits("rehit_frames: 4.2"), [2, 7, 12]);
    assert_eq!(hits("rehit_frames: 4, hitstop: 5"), [2, 11, 20, 29]);
}

#[test]
fn g2_a_second_victim_changes_nothing_for_the_first() {
    let alone = Dojo::duel("duelist", 1.8).tap(0, 0, Special);
    let single = alone.run(120);
    for start in [-2.9, -3.5, -3.7, -4.1] {
        let both = alone.clone().foe([start, 0.0, 0.0]).steer(2, 0..=30, [1.0, 0.0]).run(120);
        assert!(both.hits_on(2).len() > 1);
        assert_eq!((both.hits_on(1).len(), both.last(1).health()), (5, single.last(1).health()));
        // Held in step with the attack's clock, it is launched from the very same spot.
        assert_eq!(both.pos(both.hits_on(1)[4], 1), single.pos(single.hits_on(1)[4], 1));
    }
}

#[test]
fn g3_the_spins_middle_hits_hold_and_its_last_launches() {
    let trace = Dojo::duel("duelist", 1.8).tap(0, 0, Special).steer(1, 12..=99, [1.0, 0.0]).run(80);
    let hits = trace.hits_on(1);
    assert!(hits.len() == 5 && hits.windows(2).all(|pair| pair[1] - pair[0] >= 3));
    assert!((hits[0]..hits[4]).all(|frame| trace.fighter(frame, 1).action().is_stunned()
        && trace.fighter(frame, 1).is_grounded()));
    assert!(trace.vel(hits[4], 1)[1] > 8.0);
}

#[test]
fn g3_a_late_entrant_is_launched_too() {
    let trace = Dojo::duel("duelist", 5.7).tap(0, 0, Special).steer(1, 0..=99, [-1.0, 0.0]).run(60);
    let hits = trace.hits_on(1);
    assert_eq!(hits.len(), 1);
    assert!(trace.vel(hits[0], 1)[1] > 8.0);
}

#[test]
fn g4_every_attack_starts_with_empty_gates() {
    let trace =
        Dojo::duel("duelist", 1.5).jab(0, 2, PLAIN).tap(0, 0, Heavy).tap(0, 9, Heavy).run(30);
    assert_eq!(trace.hits_on(1), [2, 11]);
    assert_eq!([8, 9].map(|frame| trace.fighter(frame, 0).gates().count()), [1, 0]);
}

#[test]
fn g4_a_full_gate_table_refuses_new_hits_and_keeps_the_old_gates() {
    let (mut gates, key) =
        (HitGates::<2, GateKey>::default(), |attack_id| GateKey { attack_id, group: 0, target: 0 });
    let hits = [1, 2, 3].map(|attack| gates.try_hit(key(attack), Timer::new(Fx::int(5))).ok());
    assert_eq!((hits, gates.status(key(3))), ([Some(0), Some(0), None], GateStatus::Full));
    assert!(matches!(gates.status(key(1)), GateStatus::Closed(_)));
    gates.end(|key| key.attack_id <= 2);
    assert_eq!(gates, HitGates::default());
}

#[test]
fn g4_a_match_goes_on_when_a_gate_table_fills() {
    let group = "(hit: (damage: 1, stun: 0, targets: 3), hitboxes: [(shape: Blast(origin: (0, 1, 0), radius: 9))]),";
    let storm = format!(
        "startup: 0, active: 3, recovery: 1, hits: [{}], projectile: (from: (2, 1, 0), velocity: (0, 0, 0), radius: 0.3, frames: 9, hit: ({PLAIN}))",
        group.repeat(8)
    );
    let trace = Dojo::duel("duelist", 2.0)
        .foe([4.0, 0.0, 0.0])
        .foe([6.0, 0.0, 0.0])
        .heavy(0, &storm)
        .tap(0, 0, Heavy)
        .run(12);
    assert!(trace.reasons().contains(&Reason::Verdict(Verdict::GatesFull)));
    // The projectile hits as soon as the move is over and has freed its gates.
    assert_eq!((trace.victims().len(), trace.hits_on(1)[8]), (25, 4));
}

#[test]
fn g4_a_fifth_projectile_replaces_its_throwers_oldest() {
    let dart = format!(
        "startup: 0, active: 1, recovery: 1, projectile: (from: (0, 1, 0), velocity: (6, 0, 0), radius: 0.1, frames: 99, hit: ({PLAIN}))"
    );
    let trace = (0..5)
        .fold(Dojo::flat().fighter("ranger", [0.0; 3]).heavy(0, &dart), |dojo, throw| {
            dojo.tap(0, throw * 10, Heavy)
        })
        .run(41);
    let metres = |frame| {
        let mut metres: Vec<i32> = trace
            .state(frame)
            .shots(trace.simulation.setup())
            .map(|shot| shot.position.x.round())
            .collect();
        metres.sort_unstable();
        metres
    };
    assert_eq!((metres(39), metres(40)), (vec![1, 2, 3, 4], vec![0, 1, 2, 3]));
}
