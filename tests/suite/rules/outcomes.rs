//! O1 to O7.

use coyote_core::Button::{Dodge, Guard, Heavy, Light, Special};
use coyote_core::Outcome::{Guarded, Hit, Invulnerable, Parried};
use coyote_core::{Action, Event};
use coyote_tests::Dojo;

use super::PLAIN;
use crate::assert_near;

/// Seat 0's jab lands on frame 52.
fn jabbed() -> Dojo {
    Dojo::duel("duelist", 1.5).jab(0, 1, PLAIN).tap(0, 50, Heavy)
}

#[test]
fn o1_outcomes_are_tested_in_order() {
    assert_eq!(
        jabbed().hold(1, 50..=60, Guard).tap(1, 51, Dodge).run(60).outcomes(),
        [Invulnerable]
    );
    assert_eq!(jabbed().hold(1, 50..=60, Guard).run(60).outcomes(), [Parried]);
    assert_eq!(jabbed().hold(1, 0..=60, Guard).run(60).outcomes(), [Guarded]);
    assert_eq!(jabbed().hold(1, 0..=51, Guard).run(60).outcomes(), [Hit]);
}

#[test]
fn o2_a_hit_hurts_freezes_both_stuns_and_knocks_away_by_weight() {
    let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).fighter("warden", [0.9, 0.0, 0.675]);
    let trace =
        dojo.jab(0, 1, "damage: 10, stun: 12, hitstop: 4, knockback: 13").tap(0, 0, Heavy).run(30);
    assert_eq!(
        trace.last(1).health(),
        trace.simulation.setup().rules().roster[1].fighter.health - 10
    );
    let [x, _, z] = trace.vel(2, 1);
    assert_near(x, 8.0, 0.01);
    assert_near(z, 6.0, 0.01);
    assert!(trace.pos(6, 1) == trace.pos(2, 1) && trace.pos(7, 1) != trace.pos(2, 1));
    assert_eq!([6, 7].map(|frame| trace.fighter(frame, 0).action_frame()), [2, 3]);
    assert_eq!(
        [18, 19].map(|frame| trace.fighter(frame, 1).action()),
        [Action::Hurt, Action::Free]
    );
}

#[test]
fn o2_rays_projectiles_and_zones_never_freeze_their_owner() {
    for (button, freezes) in [(Light, true), (Heavy, false), (Special, false)] {
        let trace = Dojo::duel("ranger", 1.3).tap(0, 0, button).run(90);
        let is_ever_frozen =
            |seat| trace.frames().any(|frame| trace.fighter(frame, seat).hitstop().is_running());
        assert_eq!((is_ever_frozen(0), is_ever_frozen(1)), (freezes, true), "{button:?}");
    }
}

#[test]
fn o3_a_guard_takes_no_damage_but_is_stunned_pushed_and_drained() {
    let trace = jabbed().hold(1, 0..=99, Guard).run(70);
    assert_eq!((trace.last(1).health(), trace.fighter(52, 1).guard().round()), (100, 40));
    assert_eq!(
        [59, 60].map(|frame| trace.fighter(frame, 1).action()),
        [Action::GuardStun, Action::Guard]
    );
    assert!(trace.end(1)[0] > 1.6);
}

#[test]
fn o3_a_guard_covers_the_front_half() {
    let outcomes = |facing| {
        let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).fighter_with(
            "duelist",
            [1.5, 0.0, 0.0],
            facing,
        );
        dojo.jab(0, 1, PLAIN).tap(0, 50, Heavy).hold(1, 0..=60, Guard).run(60).outcomes()
    };
    assert_eq!(
        (outcomes("facing: (-0.02, 1)"), outcomes("facing: (0.02, 1)")),
        (vec![Guarded], vec![Hit])
    );
}

#[test]
fn o3_a_raised_shield_guards_what_meets_it_first() {
    let outcomes = |facing, bash| {
        let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).fighter_with(
            "warden",
            [1.5, 0.0, 0.0],
            facing,
        );
        dojo.jab(0, 1, PLAIN).tap(0, 0, Heavy).tap(1, bash, Light).run(4).outcomes()
    };
    assert_eq!(outcomes("facing: (-1, 0)", 2), [Guarded]);
    assert_eq!(outcomes("facing: (-1, 0)", 3), [Hit]);
    assert_eq!(outcomes("facing: (1, 0)", 2), [Hit]);
}

#[test]
fn o3_a_shield_stops_nothing_that_comes_from_behind() {
    for (button, degrees) in [Light, Heavy, Special]
        .into_iter()
        .flat_map(|button| (0..36).map(move |n| (button, n * 10 + 5)))
    {
        let (z, x) = f64::from(degrees).to_radians().sin_cos();
        let dojo = Dojo::flat().fighter_with(
            "duelist",
            [1.1 * x, 0.0, 1.1 * z],
            &format!("facing: ({}, {})", -x, -z),
        );
        let dojo = dojo
            .fighter("warden", [0.0; 3])
            .edit(|rules| rules.roster[1].fighter.moves[0].startup = 40);
        let first = dojo.tap(0, 0, button).tap(1, 0, Light).run(20).outcomes()[0];
        assert!(
            if x < 0.0 { first == Hit } else { first == Guarded || x < 0.9 },
            "{button:?} from {degrees} degrees"
        );
    }
}

#[test]
fn o3_an_empty_guard_meter_breaks() {
    let run = |damage| {
        Dojo::duel("duelist", 1.5)
            .jab(0, 1, &format!("damage: {damage}, stun: 1"))
            .tap(0, 50, Heavy)
            .hold(1, 0..=199, Guard)
            .run(120)
    };
    let breaks = |trace: &coyote_tests::Trace| {
        trace.find(|event| matches!(event, Event::GuardBreak { .. }).then_some(())).len()
    };
    let (held, broken) = (run(49), run(50));
    assert_eq!((breaks(&held), breaks(&broken), broken.last(1).health()), (0, 1, 100));
    assert_eq!(
        [112, 113].map(|frame| broken.fighter(frame, 1).action()),
        [Action::Stagger, Action::Guard]
    );
}

#[test]
fn o4_the_first_eight_frames_of_a_guard_parry() {
    let outcomes = |press| jabbed().hold(1, press..=60, Guard).run(60).outcomes();
    assert_eq!([44, 45, 52, 53].map(outcomes), [[Guarded], [Parried], [Parried], [Hit]]);
    assert_eq!(
        [44, 45].map(|press| jabbed().tap(1, press, Guard).run(60).outcomes()),
        [[Hit], [Parried]]
    );
}

#[test]
fn o4_a_parry_that_meets_nothing_is_locked_for_30_frames() {
    // A parry pressed on frame 12 ends on 19, so frames 20 to 49 are locked.
    let outcomes =
        |first| jabbed().hold(1, first..=25, Guard).hold(1, 50..=60, Guard).run(60).outcomes();
    assert_eq!([12, 13].map(outcomes), [[Parried], [Guarded]]);
    let twice = Dojo::duel("duelist", 1.5)
        .fighter("duelist", [3.0, 0.0, 0.0])
        .steer(2, 0..=0, [-0.1, 0.0])
        .jab(0, 1, PLAIN)
        .jab(2, 1, PLAIN);
    let trace = twice
        .tap(0, 0, Heavy)
        .tap(2, 12, Heavy)
        .hold(1, 0..=5, Guard)
        .hold(1, 12..=20, Guard)
        .run(20);
    assert_eq!(
        trace.outcomes(),
        [Parried, Parried],
        "one that meets something can be tried again at once"
    );
}

#[test]
fn o4_a_parry_staggers_a_melee_attacker_only() {
    let melee = Dojo::duel("duelist", 1.5).tap(0, 0, Special).hold(1, 8..=99, Guard).run(60);
    assert_eq!(
        (melee.outcomes(), melee.fighter(30, 0).action(), melee.last(1).health()),
        (vec![Parried], Action::Stagger, 100)
    );
    let ray = Dojo::duel("ranger", 5.0).tap(0, 0, Heavy).hold(1, 15..=99, Guard).run(30);
    assert!(ray.outcomes() == [Parried] && matches!(ray.last(0).action(), Action::Attack(_)));
}

#[test]
fn o5_a_dodge_is_reported_once_and_a_lasting_hitbox_catches_its_end() {
    // The dodge cannot be hit on frames 0 to 12.
    let contacts = |active| {
        let trace = Dojo::duel("duelist", 1.5)
            .jab(0, active, PLAIN)
            .tap(0, 0, Heavy)
            .tap(1, 0, Dodge)
            .run(30);
        trace.contacts().iter().map(|(frame, hit)| (*frame, hit.outcome)).collect::<Vec<_>>()
    };
    assert_eq!(contacts(11), [(2, Invulnerable)]);
    assert_eq!(contacts(12), [(2, Invulnerable), (13, Hit)]);
}

#[test]
fn o6_hits_on_the_same_frame_trade() {
    let victims = |second| {
        Dojo::duel("duelist", 1.5)
            .jab(0, 1, PLAIN)
            .jab(1, 1, PLAIN)
            .tap(0, 0, Heavy)
            .tap(1, second, Heavy)
            .run(9)
            .victims()
    };
    assert_eq!((victims(0), victims(1)), (vec![1, 0], vec![1]));
}

#[test]
fn o6_hits_on_one_fighter_add_up_to_a_cap() {
    let both = |knockback: f64| {
        let dojo =
            Dojo::duel("duelist", 1.5).fighter_with("duelist", [1.5, 0.0, -1.5], "facing: (0, 1)");
        let dojo =
            dojo.jab(0, 1, &format!("damage: 10, stun: 30, hitstop: 2, knockback: {knockback}"));
        dojo.jab(2, 1, &format!("damage: 7, stun: 5, hitstop: 6, knockback: {knockback}"))
            .tap(0, 0, Heavy)
            .tap(2, 0, Heavy)
            .run(3)
    };
    let (trace, capped) = (both(14.0), both(15.0));
    let victim = trace.last(1);
    assert_eq!(
        (victim.health(), victim.stun().frames_left(), victim.hitstop().frames_left()),
        (83, 30, 6)
    );
    assert_eq!(trace.vel(2, 1), [14.0, 0.0, 14.0]);
    assert_near(capped.vel(2, 1)[0].hypot(capped.vel(2, 1)[2]), 20.0, 0.001);
}

#[test]
fn o6_three_spins_that_hit_one_fighter_on_one_frame_all_count() {
    let ring = [[1.8, 0.0, 0.0], [-0.9, 0.0, 1.56], [-0.9, 0.0, -1.56]];
    let dojo = ring
        .into_iter()
        .fold(Dojo::flat().fighter("duelist", [0.0; 3]), |dojo, at| dojo.fighter("duelist", at));
    let trace = (1..4).fold(dojo, |dojo, seat| dojo.tap(seat, 0, Special)).run(80);
    let hits = trace.hits_on(0);
    assert_eq!((hits.len(), hits[0], hits[2]), (15, 11, 11));
    assert_eq!(trace.fighter(11, 0).health(), 100 - 3 * trace.contacts()[0].1.damage);
}

#[test]
fn o7_damage_falls_off_within_a_combo_and_recovers_after_it() {
    let damages = |stun| {
        let trace = Dojo::duel("duelist", 1.5)
            .jab(0, 45, &format!("damage: 10, stun: {stun}, rehit_frames: 5"))
            .tap(0, 0, Heavy)
            .run(50);
        trace.contacts().iter().map(|(_, hit)| hit.damage).collect::<Vec<_>>()
    };
    assert_eq!(damages(30), [10, 9, 8, 7, 6, 5, 4, 3, 3]);
    assert_eq!(damages(4), [10; 9]);
}

#[test]
fn o7_no_combo_is_endless() {
    let trace = Dojo::duel("duelist", 1.5)
        .jab(0, 300, "damage: 0, stun: 20, rehit_frames: 3")
        .tap(0, 0, Heavy)
        .run(300);
    let first_free = (3..300)
        .find(|frame| trace.fighter(*frame, 1).combo() < trace.fighter(frame - 1, 1).combo());
    assert!(first_free.is_some_and(|frame| frame > 40), "{first_free:?}");
}

/// Seat 0 leaves a zone on seat 1, whose hits come faster than their hitstop ends.
fn in_freezing_zone(hit: &str) -> Dojo {
    let zone = format!("zone: (radius: 3, frames: 600, hit: (damage: 0, {hit}))");
    let mine = format!(
        "from: (0, 3, 0), velocity: (0, 0, 0), radius: 0.1, frames: 1, hit: (damage: 0, stun: 0), {zone}"
    );
    Dojo::duel("duelist", 1.5)
        .heavy(0, &format!("startup: 0, active: 1, recovery: 1, projectile: ({mine})"))
        .tap(0, 4, Heavy)
}

#[test]
fn o7_hitstop_holds_nobody_for_ever_either() {
    for (stun, hitstop, rehit) in [(0, 2, 1), (6, 8, 6), (20, 60, 1), (0, 60, 10)] {
        let dojo =
            in_freezing_zone(&format!("stun: {stun}, hitstop: {hitstop}, rehit_frames: {rehit}"));
        let trace =
            (8..400).step_by(2).fold(dojo, |dojo, frame| dojo.tap(1, frame, Dodge)).run(400);
        let escape = *trace
            .starts(1)
            .first()
            .unwrap_or_else(|| panic!("held by {stun}, {hitstop} and {rehit}"));
        assert!(trace.fighter(escape - 1, 1).combo() >= 17, "the zone should hold until then");
    }
}

#[test]
fn o7_a_multi_hit_does_not_keep_a_parry_frozen() {
    let trace = in_freezing_zone("stun: 0, hitstop: 4, rehit_frames: 1").tap(1, 2, Guard).run(100);
    assert_eq!((trace.outcomes()[0], trace.outcomes().last()), (Parried, Some(&Hit)));
}
