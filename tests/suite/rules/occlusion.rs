//! A4: walls stop attacks.

use coyote_core::Button::{Heavy, Light, Special};
use coyote_tests::Dojo;

use super::PLAIN;

fn behind_cover(kind: &str, height: f64) -> Dojo {
    Dojo::duel(kind, 2.5).block([1.8, 0.0, -3.0], [1.9, height, 3.0])
}

#[test]
fn a4_one_clear_hurtbox_is_enough() {
    // The line from the chest to the head passes the cover at a height of 1.46.
    let victims = |height| behind_cover("warden", height).tap(0, 0, Special).run(40).victims();
    assert_eq!((victims(1.44), victims(1.48)), (vec![1], vec![]));
}

#[test]
fn a4_a_pillar_shelters_only_what_is_behind_it() {
    let dojo = Dojo::duel("warden", 2.6)
        .foe([2.3, 0.0, 1.2])
        .solid("Cylinder(center: (1.5, 2, 0), radius: 0.4, height: 4)");
    assert_eq!(dojo.tap(0, 0, Heavy).run(40).victims(), [2]);
}

#[test]
fn a4_a_ray_ends_at_the_first_solid() {
    let victims = |height| behind_cover("ranger", height).tap(0, 0, Heavy).run(40).victims();
    assert_eq!((victims(1.0), victims(1.3)), (vec![1], vec![]));
}

#[test]
fn a4_a_fighter_pressed_against_a_thin_wall_hits_nobody_behind_it() {
    for kind in ["duelist", "warden", "ranger"] {
        for (button, height) in [(Light, 0.0), (Heavy, 0.0), (Special, 0.0), (Light, 1.0)] {
            let open = Dojo::flat().fighter(kind, [0.0, height, 0.0]).foe([0.85, 0.0, 0.0]).steer(
                0,
                0..=0,
                [1.0, 0.0],
            );
            let open = (0..if button == Light { 15 } else { 1 })
                .fold(open, |dojo, tap| dojo.tap(0, tap * 3, button));
            let walled = open.clone().block([0.4, 0.0, -9.0], [0.45, 6.0, 9.0]);
            assert!(
                !open.run(160).contacts().is_empty(),
                "{kind} {button:?} misses even with no wall"
            );
            assert_eq!(walled.run(160).contacts(), [], "{kind} {button:?}");
        }
    }
}

#[test]
fn a4_a_shield_that_pokes_through_a_wall_is_not_hit() {
    let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).fighter_with(
        "warden",
        [1.5, 0.0, 0.0],
        "facing: (-1, 0)",
    );
    let dojo = dojo.jab(0, 1, PLAIN).tap(0, 0, Heavy).tap(1, 0, Light);
    assert_eq!(dojo.clone().run(5).contacts().len(), 1);
    assert_eq!(dojo.block([1.05, 0.0, -9.0], [1.1, 6.0, 9.0]).run(5).contacts(), []);
}

#[test]
fn a4_an_origin_must_be_in_sight_of_the_chest_unless_the_data_says_otherwise() {
    for shape in [
        "Blast(origin: (2.2, 1, 0), radius: 2)",
        "Ray(origin: (2, 1, 0), range: 5)",
        "Sphere(center: (2.3, 1, 0), radius: 0.2)",
    ] {
        let victims = |through_walls| {
            let hitbox = format!("shape: {shape}, through_walls: {through_walls}");
            behind_cover("duelist", 3.0)
                .shape(0, 1, PLAIN, &hitbox)
                .tap(0, 0, Heavy)
                .run(5)
                .victims()
        };
        assert_eq!((victims(false), victims(true)), (vec![], vec![1]), "{shape}");
    }
}
