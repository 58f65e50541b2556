//! The integer geometry of hits, against Avian's and against plain sub-steps.

use avian3d::collision::collider::contact_query::distance;
use avian3d::math::{Quaternion, Vector};
use avian3d::prelude::Collider;
use coyote_core::Button;
use coyote_core::data::Volume;
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_mechanics::{Fx, Vec3};
use coyote_tests::Dojo;
use proptest::array::uniform3;
use proptest::prelude::*;

use super::{between, config, seeds};

/// How far the integer geometry may be from Avian's, in metres.
const TOLERANCE: f64 = 0.001;
/// A sweep may hit where 64 sub-steps miss by up to this. The blades here move at most 6 m in a
/// frame, so one sub-step is 9.4 cm, and the nearest is at most half of that from any moment.
const SWEEP_MARGIN: f64 = 0.05;

fn fixed(value: Vector) -> Vec3 {
    value.to_array().map(Fx::from_num).into()
}

fn point(reach: f64) -> impl Strategy<Value = Vector> {
    // Whole numbers make parallel lines and zero lengths likely.
    prop_oneof![uniform3(-reach..reach), uniform3((-1..=1).prop_map(f64::from))]
        .prop_map(Vector::from_array)
}

fn capsule(reach: f64) -> impl Strategy<Value = (Capsule, Collider)> {
    (point(reach), point(reach), 0.01..1.0).prop_map(|(from, to, radius)| {
        (
            Capsule::new(fixed(from), fixed(to), Fx::from_num(radius)),
            Collider::capsule_endpoints(radius, from, to),
        )
    })
}

fn avian_gap(shape: &Collider, center: Vector, turn: Quaternion, hurtbox: &Collider) -> f64 {
    distance(shape, center, turn, hurtbox, Vector::ZERO, Quaternion::IDENTITY).unwrap()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn capsules_agree_with_avian((shape, their_shape) in capsule(14.0), (hurtbox, their_hurtbox) in capsule(3.0)) {
        let ours = shape.gap_to(&hurtbox).distance.to_num::<f64>().max(0.0);
        prop_assert!((ours - avian_gap(&their_shape, Vector::ZERO, Quaternion::IDENTITY, &their_hurtbox)).abs() <= TOLERANCE);
    }

    #[test]
    fn boxes_agree_with_avian(center in point(4.0), size in uniform3(0.05..5.0), axis in point(3.0), (hurtbox, theirs) in capsule(3.0)) {
        let turn = Quaternion::from_scaled_axis(axis);
        let shape = Cuboid { center: fixed(center), axes: Vector::AXES.map(|axis| fixed(turn * axis)), size: fixed(size.into()) };
        let ours = shape.gap_to(&hurtbox).distance.to_num::<f64>().max(0.0);
        prop_assert!((ours - avian_gap(&Collider::cuboid(size[0], size[1], size[2]), center, turn, &theirs)).abs() <= TOLERANCE);
    }

    #[test]
    fn cones_agree_with_avian(at in point(5.0), degrees in 10.0..170.0_f64) {
        // A rounded cone is where a ball and a flat-ended cone overlap. Avian's has its tip at the top.
        let area = Area { origin: Vec3::ZERO, forward: -Vec3::Y, radius: Fx::int(5), degrees: Fx::from_num(degrees) };
        let cone = Collider::cone(6.0 * (degrees / 2.0).to_radians().tan(), 6.0);
        let to_surface = cone.distance_to_point(Vector::NEG_Y * 3.0, Quaternion::IDENTITY, at, false);
        if to_surface.abs() > TOLERANCE && (at.length() - 5.0).abs() > TOLERANCE {
            let inside = at.length() < 5.0 && cone.contains_point(Vector::NEG_Y * 3.0, Quaternion::IDENTITY, at);
            prop_assert_eq!(area.contains(fixed(at)).is_ok(), inside);
        }
    }
}

#[test]
fn a3_a_sweep_finds_what_64_sub_steps_find_and_no_more() {
    let (mut hits, mut between_frames, mut misses) = (0, 0, 0);
    for (seed, mut rng) in seeds(400) {
        let mut number = |low, high| between(&mut rng, low, high);
        let mut pose = || {
            format!(
                "(turn: {}, tilt: {}, shift: ({}, 0, 0))",
                number(-50.0, 50.0),
                number(-8.0, 8.0),
                number(0.0, 0.2)
            )
        };
        let path = format!("path: [{}, {}, {}]", pose(), pose(), pose());
        let blade = format!(
            "shape: Sweep(hilt: ({}, 1.2, 0), tip: (2.3, {}, 0), radius: {}), {path}",
            number(0.2, 1.5),
            number(0.6, 2.0),
            number(0.01, 0.1)
        );
        let dojo = Dojo::flat().fighter("duelist", [0.0; 3]).foe([
            number(1.0, 3.0),
            number(0.0, 1.5),
            number(-1.5, 1.5),
        ]);
        let dojo = dojo.shape(0, 3, "damage: 1, stun: 0", &blade).tap(0, 0, Button::Heavy);
        let trace = dojo
            .steer(1, 0..=9, [number(-1.0, 1.0), number(-1.0, 1.0)])
            .edit(|rules| rules.tuning.movement.air_acceleration = 600.into())
            .run(5);

        let fighter = &trace.simulation.setup().rules().roster[0].fighter;
        let attack = fighter.moves.last().unwrap();
        let hitbox = &attack.hits[0].hitboxes[0];
        let gap = |frame: u32, sub_step: i32| {
            let share = Fx::ratio(sub_step, 64);
            let feet = |seat| {
                trace
                    .fighter(frame - 1, seat)
                    .position()
                    .lerp(trace.fighter(frame, seat).position(), share)
            };
            let pose = hitbox.pose(attack, Fx::int(frame as i32 - 3) + share);
            let Volume::Blade(blade) = hitbox.volume(pose, &fighter.body, feet(0), Vec3::X) else {
                unreachable!()
            };
            fighter
                .hurtboxes
                .iter()
                .map(|hurtbox| blade.gap_to(&hurtbox.at(feet(1))).distance.to_num::<f64>())
                .fold(f64::MAX, f64::min)
        };
        let hit = trace.hits_on(1).first().copied();
        for frame in 2..=hit.unwrap_or(4) {
            let nearest = (if frame == 2 { 64 } else { 0 }..=64)
                .map(|sub_step| gap(frame, sub_step))
                .fold(f64::MAX, f64::min);
            if hit == Some(frame) {
                assert!(
                    nearest <= SWEEP_MARGIN,
                    "seed {seed}: a hit on frame {frame}, where sub-steps miss by {nearest}"
                );
                between_frames += usize::from(gap(frame, 64) > 0.0);
            } else {
                assert!(
                    nearest > 0.0,
                    "seed {seed}: no hit on frame {frame}, where sub-steps find one"
                );
            }
        }
        *if hit.is_some() { &mut hits } else { &mut misses } += 1;
    }
    assert!(
        hits > 50 && between_frames > 10 && misses > 50,
        "{hits} hits, {between_frames} between frames, {misses} misses"
    );
}
