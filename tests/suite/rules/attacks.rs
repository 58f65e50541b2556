//! A1 to A3 and A5 to A8, and the stock moves.

use coyote_core::Button::{Dodge, Guard, Heavy, Light, Special};
use coyote_core::{Action, Event, Outcome};
use coyote_tests::{Dojo, Trace};

use super::PLAIN;
use crate::assert_near;

/// Whether the hitbox with these fields hits a duelist at `at`. That one's body has radius 0.38 and
/// its centre at height 0.725; its head has radius 0.24 and its centre at 1.56.
fn reaches(hitbox: &str, active: u16, at: [f64; 3]) -> bool {
    let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).foe(at);
    !dojo.shape(0, active, PLAIN, hitbox).tap(0, 0, Heavy).run(10).victims().is_empty()
}

fn polar(distance: f64, degrees: f64) -> [f64; 3] {
    [distance * degrees.to_radians().cos(), 0.0, distance * degrees.to_radians().sin()]
}

#[test]
fn a1_hitboxes_meet_hurtboxes_and_not_the_body_collider() {
    // At the height of the head the collider is 0.37 wide, and the hurtbox 0.24.
    let needle = "shape: Sphere(center: (1, 1.56, 0), radius: 0.01)";
    assert!(reaches(needle, 1, [1.24, 0.0, 0.0]) && !reaches(needle, 1, [1.3, 0.0, 0.0]));
}

#[test]
fn a1_a_hitbox_exists_only_in_its_own_active_frames() {
    let every_frame = "damage: 1, stun: 0, rehit_frames: 1";
    assert_eq!(
        Dojo::duel("duelist", 1.5).jab(0, 4, every_frame).tap(0, 10, Heavy).run(30).hits_on(1),
        [12, 13, 14, 15]
    );
    let middle = "shape: Sphere(center: (1, 1, 0), radius: 0.6), frames: (1, 2)";
    assert_eq!(
        Dojo::duel("duelist", 1.5)
            .shape(0, 4, every_frame, middle)
            .tap(0, 10, Heavy)
            .run(30)
            .hits_on(1),
        [13, 14]
    );
}

#[test]
fn a2_a_move_lasts_its_startup_active_and_recovery_frames() {
    let trace = Dojo::flat().fighter("duelist", [0.0; 3]).jab(0, 3, PLAIN).tap(0, 4, Heavy).run(20);
    let attacking = trace
        .frames()
        .filter(|frame| matches!(trace.fighter(*frame, 0).action(), Action::Attack(_)));
    assert_eq!(attacking.collect::<Vec<_>>(), Vec::from_iter(4..14));
}

#[test]
fn a2_an_interrupted_attack_ends_at_once() {
    let duel = || {
        Dojo::duel("duelist", 1.5)
            .jab(0, 20, "damage: 1, stun: 0, rehit_frames: 4")
            .jab(1, 1, PLAIN)
            .tap(0, 0, Heavy)
    };
    assert_eq!(duel().run(30).hits_on(1), [2, 6, 10, 14, 18]);
    assert_eq!(duel().tap(1, 7, Heavy).run(30).hits_on(1), [2, 6]);
}

#[test]
fn a2_a_new_move_that_combines_a_sweep_and_a_cone_needs_only_data() {
    let gale = "startup: 3, active: 6, recovery: 8, hits: [
        (hit: (damage: 7, stun: 20), hitboxes: [
            (shape: Sweep(hilt: (0.3, 1, 0), tip: (1.5, 1, 0), radius: 0.1), frames: (0, 2), path: [(turn: -90), (turn: 90)]),
        ]),
        (hit: (damage: 20, stun: 5, targets: 3), hitboxes: [(shape: Cone(origin: (0, 1, 0), radius: 6, degrees: 40), frames: (5, 5))]),
    ]";
    let dojo = Dojo::flat()
        .fighter("ranger", [0.0; 3])
        .foe(polar(1.3, 70.0))
        .foe(polar(5.0, 10.0))
        .foe(polar(5.0, -40.0));
    let trace = dojo.heavy(0, gale).tap(0, 0, Heavy).run(20);
    assert_eq!([1, 2, 3].map(|seat| trace.last(seat).health()), [93, 80, 100]);
}

#[test]
fn a3_spheres_capsules_and_boxes_hit_what_they_overlap() {
    for shape in [
        "Sphere(center: (1.5, 0.7, 0), radius: 0.5)",
        "Capsule(from: (0, 0.7, 0), to: (1.8, 0.7, 0), radius: 0.2)",
        "Box(center: (1, 0.7, 0), size: (2, 0.2, 0.2))",
    ] {
        let hitbox = format!("shape: {shape}");
        assert!(
            reaches(&hitbox, 1, [2.37, 0.0, 0.0]) && !reaches(&hitbox, 1, [2.39, 0.0, 0.0]),
            "{shape}"
        );
    }
}

const FLICK: &str = "shape: Sweep(hilt: (0.5, 0.7, 0), tip: (4, 0.7, 0), radius: 0.02), path: [(turn: -80), (turn: 80)]";

#[test]
fn a3_the_whole_blade_sweeps_between_two_frames() {
    assert!(reaches(FLICK, 2, polar(1.0, 0.0)) && reaches(FLICK, 2, polar(4.39, 23.0)));
    assert!(!reaches(FLICK, 2, polar(4.41, 23.0)) && !reaches(FLICK, 2, polar(3.0, 90.0)));
    assert!(!reaches(FLICK, 1, polar(1.0, 0.0)), "the first active frame has no earlier pose");
}

#[test]
fn a3_a_sweep_allows_for_the_targets_own_motion() {
    let sprinter = |rules: &mut coyote_core::data::Rules| {
        (rules.roster[1].fighter.run_speed, rules.tuning.movement.ground_acceleration) =
            (60.into(), 3600.into());
    };
    let hits = |kind: &str| {
        let blade = format!(
            "shape: {kind}: (1, 0.7, 0), {}: (3, 0.7, 0), radius: 0.02)",
            if kind.contains("hilt") { "tip" } else { "to" }
        );
        let dojo = Dojo::flat()
            .fighter("duelist", [0.0; 3])
            .foe([2.0, 0.0, -4.5])
            .edit(sprinter)
            .steer(1, 0..=9, [0.0, 1.0]);
        dojo.shape(0, 8, PLAIN, &blade).tap(0, 0, Heavy).run(12).victims()
    };
    assert_eq!((hits("Sweep(hilt"), hits("Capsule(from")), (vec![1], vec![]));
}

#[test]
fn a3_a_ray_is_instant_and_has_a_range_and_a_radius() {
    let ray = |radius| format!("shape: Ray(origin: (0, 0.7, 0), range: 20, radius: {radius})");
    assert!(reaches(&ray(0.0), 1, [20.37, 0.0, 0.0]) && !reaches(&ray(0.0), 1, [20.39, 0.0, 0.0]));
    assert!(reaches(&ray(0.2), 1, [9.0, 0.0, 0.57]) && !reaches(&ray(0.2), 1, [9.0, 0.0, 0.59]));
    assert!(!reaches(&ray(0.0), 1, [9.0, 0.0, 0.39]));
}

#[test]
fn a3_an_area_catches_centres_within_its_radius_and_angle() {
    let (blast, cone) = (
        "shape: Blast(origin: (0, 0.725, 0), radius: 3)",
        "shape: Cone(origin: (0, 0.725, 0), radius: 5, degrees: 90)",
    );
    assert!(reaches(blast, 1, polar(2.99, 160.0)) && !reaches(blast, 1, polar(3.01, 160.0)));
    assert!(reaches(cone, 1, polar(4.99, 0.0)) && !reaches(cone, 1, polar(5.01, 0.0)));
    for side in [1.0, -1.0] {
        assert!(
            reaches(cone, 1, polar(3.0, 44.9 * side)) && !reaches(cone, 1, polar(3.0, 45.1 * side))
        );
    }
}

#[test]
fn a3_point_blank_is_inside_a_cone() {
    let cone = "shape: Cone(origin: (2, 0.725, 0), radius: 5, degrees: 10)";
    assert!(reaches(cone, 1, [1.9992, 0.0, 0.0]) && !reaches(cone, 1, [1.998, 0.0, 0.0]));
}

#[test]
fn a5_a_projectile_and_its_zone_outlive_the_move_and_have_their_own_gates() {
    let trace = Dojo::duel("ranger", 7.0).tap(0, 0, Special).run(170);
    let repeats: Vec<_> = trace.contacts().iter().map(|(_, hit)| hit.earlier_hits).collect();
    assert_eq!(repeats, [0, 0, 1, 2, 3, 4, 5]);
    assert_eq!(trace.fighter(trace.hits_on(1)[0], 0).action(), Action::Free);
    assert_eq!(
        (trace.last(0).gates().count(), trace.state(169).shots(trace.simulation.setup()).count()),
        (0, 0)
    );
}

#[test]
fn a6_nobody_hits_themselves_nor_a_teammate_without_friendly_fire() {
    let victims = |friendly_fire| {
        let allies = Dojo::flat().fighter_with("warden", [0.0; 3], "team: 7").fighter_with(
            "duelist",
            [1.5, 0.0, 0.0],
            "team: 7",
        );
        allies
            .foe([-2.0, 0.0, 0.0])
            .edit(move |rules| rules.options.friendly_fire = friendly_fire)
            .tap(0, 0, Heavy)
            .run(40)
            .victims()
    };
    assert_eq!((victims(false), victims(true)), (vec![2], vec![1, 2]));
}

#[test]
fn a7_the_nearest_are_hit_first_up_to_the_moves_limit() {
    let victims = |targets| {
        let line = Dojo::flat()
            .fighter("duelist", [0.0; 3])
            .foe([9.0, 0.0, 0.0])
            .foe([3.0, 0.0, 0.0])
            .foe([6.0, 0.0, 0.0]);
        line.shape(
            0,
            3,
            &format!("{PLAIN}, targets: {targets}"),
            "shape: Ray(origin: (0, 1, 0), range: 20)",
        )
        .tap(0, 0, Heavy)
        .run(10)
        .victims()
    };
    assert_eq!([1, 2, 3].map(victims), [vec![2], vec![2, 3], vec![2, 3, 1]]);
}

#[test]
fn a7_a_tie_goes_to_the_one_ahead_and_then_to_the_right_whatever_the_seats() {
    let victims = |first, second| {
        let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).foe(first).foe(second);
        dojo.shape(0, 1, PLAIN, "shape: Blast(origin: (0, 1, 0), radius: 4)")
            .tap(0, 0, Heavy)
            .run(5)
            .victims()
    };
    for (winner, loser) in [([2.0, 0.0, 0.0], [0.0, 0.0, 2.0]), ([1.0, 0.0, 2.0], [1.0, 0.0, -2.0])]
    {
        assert_eq!((victims(winner, loser), victims(loser, winner)), (vec![1], vec![2]));
    }
}

fn bearing(trace: &Trace) -> f64 {
    let facing = trace.last(0).facing();
    facing.z.to_num::<f64>().atan2(facing.x.to_num()).to_degrees()
}

#[test]
fn a8_aim_assist_turns_an_attack_up_to_30_degrees_and_a_guard_all_the_way() {
    let turned = |assist, button, degrees| {
        let dojo = Dojo::flat()
            .fighter("duelist", [0.0; 3])
            .foe(polar(9.0, -120.0))
            .foe(polar(6.0, degrees));
        bearing(
            &dojo
                .edit(move |rules| rules.options.aim_assist = assist)
                .hold(0, 0..=3, button)
                .run(3),
        )
    };
    assert_near(turned(true, Light, 29.0), 29.0, 0.01);
    assert_near(turned(true, Light, 31.0), 30.0, 0.01);
    assert_near(turned(true, Light, -80.0), -30.0, 0.01);
    assert_near(turned(true, Guard, 150.0), 150.0, 0.01);
    assert_eq!([turned(false, Light, 20.0), turned(false, Guard, 20.0)], [0.0; 2]);
}

#[test]
fn the_slash_cuts_three_across_120_degrees_and_chains() {
    let fan = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .foe(polar(1.8, 58.0))
        .foe(polar(1.8, 0.0))
        .foe(polar(1.8, -58.0));
    let trace = fan.tap(0, 0, Light).run(40);
    assert_eq!([1, 2, 3].map(|seat| trace.last(seat).health()), [90; 3]);
    let chained =
        (0..12).fold(Dojo::duel("duelist", 1.5), |dojo, tap| dojo.tap(0, tap * 3, Light)).run(60);
    assert_eq!(
        (chained.victims().len(), chained.fighter(chained.hits_on(1)[2], 1).combo()),
        (3, 3)
    );
}

#[test]
fn only_the_spin_and_the_zone_hit_more_than_once() {
    for (kind, button, distance, hits) in [
        ("duelist", Light, 1.8, 1),
        ("duelist", Heavy, 3.2, 1),
        ("duelist", Special, 1.8, 5),
        ("warden", Light, 1.2, 1),
        ("warden", Heavy, 2.9, 1),
        ("warden", Special, 4.9, 1),
        ("ranger", Light, 1.2, 1),
        ("ranger", Heavy, 20.0, 1),
        ("ranger", Special, 4.0, 7),
    ] {
        assert_eq!(
            Dojo::duel(kind, distance).tap(0, 0, button).run(160).victims().len(),
            hits,
            "{kind} {button:?}"
        );
    }
}

#[test]
fn every_fighter_has_an_air_attack_and_one_air_dodge() {
    for kind in ["duelist", "warden", "ranger"] {
        let in_the_air =
            |height| Dojo::flat().fighter(kind, [0.0, height, 0.0]).foe([1.1, 0.0, 0.0]);
        let trace = in_the_air(1.5).tap(0, 1, Light).run(30);
        let started = trace.find(|event| {
            if let Event::Attack { move_id, .. } = event { Some(*move_id) } else { None }
        });
        let fighter = &trace.simulation.setup().rules().roster[0].fighter;
        assert_eq!(
            (&fighter[started[0].1].name, trace.outcomes()),
            (&fighter.buttons.air, vec![Outcome::Hit]),
            "{kind}"
        );
        assert_eq!(
            in_the_air(20.0)
                .tap(0, 1, Dodge)
                .tap(0, 40, Dodge)
                .tap(0, 90, Dodge)
                .run(100)
                .starts(0),
            [1, 90],
            "{kind}"
        );
    }
}

#[test]
fn a2_heavy_and_special_work_in_the_air() {
    for button in [Heavy, Special] {
        let trace = Dojo::flat().fighter("duelist", [0.0, 5.0, 0.0]).tap(0, 2, button).run(5);
        assert_eq!((trace.starts(0), trace.last(0).is_grounded()), (vec![2], false));
    }
}

#[test]
fn a5_a_projectile_that_stands_still_is_a_mine() {
    let mine = "from: (2, 0.5, 0), velocity: (0, 0, 0), radius: 0.3, frames: 600, hit: (damage: 9, stun: 9)";
    let dojo = Dojo::duel("duelist", 5.0)
        .heavy(0, &format!("startup: 0, active: 1, recovery: 1, projectile: ({mine})"));
    let hits = dojo.tap(0, 0, Heavy).steer(1, 100..=150, [-1.0, 0.0]).run(150).hits_on(1);
    assert!(matches!(hits[..], [120..=130]), "{hits:?}");
}
