//! Each shortcut against the plain Avian query, in seeded random arenas.

use avian3d::math::Vector;
use coyote_core::data::{Arena, Solid};
use coyote_mechanics::geometry::{Capsule, Cuboid};
use coyote_mechanics::{Collision, Fx, Vec3};
use fastrand::Rng;

use crate::AvianColliders;
use crate::broad_phase::{Aabb, BroadPhase};
use crate::convert::{CapsuleF64, fixed, rounded, vector};

fn point(rng: &mut Rng, reach: f64) -> Vec3 {
    fixed(Vector::from([(); 3].map(|()| (rng.f64() * 2.0 - 1.0) * reach)))
}

fn arena(rng: &mut Rng, solids: usize, reach: f64) -> Arena {
    let solid = |_| {
        let center = point(rng, reach).map(|part| part * Fx::HALF);
        let size = point(rng, 4.0).map(|part| part.abs() + Fx::ratio(1, 20));
        let degrees =
            [Vec3::ZERO, Vec3::up(point(rng, 180.0).y), point(rng, 180.0)][rng.usize(..3)];
        let upright = match rng.u8(..5) {
            0 => Solid::ramp(center, size),
            1 | 2 => Solid::cylinder(center, size.x, size.y),
            _ => Solid::cuboid(center, size),
        };
        upright.with_degrees(degrees)
    };
    Arena::from_solids((0..solids).map(solid).collect())
}

fn body(rng: &mut Rng, reach: f64) -> Capsule {
    let from = point(rng, reach);
    Capsule::new(
        from,
        from + Vec3::up(rounded(rng.f64() * f64::from(rng.u8(..3)))),
        rounded(0.1 + rng.f64()),
    )
}

#[test]
fn culling_changes_no_answer() {
    let mut touches = 0;
    for mut rng in (0..12).map(Rng::with_seed) {
        let solids = [0, 1, 63, 64, 65, 200][rng.usize(..6)];
        let arena = arena(&mut rng, solids, 30.0);
        let colliders = AvianColliders::new(&arena);
        let mut plain = AvianColliders::new(&arena);
        plain.broad_phase =
            BroadPhase::new(vec![Aabb::between(Vector::splat(-1e6), Vector::splat(1e6)); solids]);
        for _ in 0..300 {
            let body = body(&mut rng, 18.0);
            let travel = point(&mut rng, 8.0);
            let ask = |colliders: &AvianColliders| {
                (
                    colliders.cast(&body, travel),
                    colliders.depth(&body),
                    colliders.ray(body.from, body.from + travel),
                )
            };
            assert_eq!(ask(&colliders), ask(&plain));
            touches += usize::from(ask(&colliders).0.is_some());
        }
    }
    assert!(touches > 300, "{touches}");
}

#[test]
fn exact_answers_for_upright_solids_agree_with_avian_within_a_millimetre() {
    let (mut exact, mut touches) = (0, 0);
    for mut rng in (0..3000).map(Rng::with_seed) {
        let arena = arena(&mut rng, 1, 2.0);
        let colliders = AvianColliders::new(&arena);
        let mut plain = AvianColliders::new(&arena);
        plain.solids[0].upright = None;
        for _ in 0..10 {
            let body = body(&mut rng, 4.0);
            let travel = point(&mut rng, 4.0);
            let [ours, avians] = [&colliders, &plain].map(|colliders| {
                colliders.solids[0].nearest(&CapsuleF64::from(&body), Vector::ZERO)
            });
            assert!((ours.distance - avians.distance).abs() < 1e-4, "{arena:?} {body:?}");
            if ours.distance > 0.05 {
                // Along a wall, a whole line is equally near.
                let apart = (ours.point - avians.point)
                    * Vector::new(1.0, f64::from(ours.normal.y.abs() > 1e-6), 1.0);
                assert!(
                    apart.length() < 5e-3 && ours.normal.distance(avians.normal) < 5e-3,
                    "{arena:?} {body:?}"
                );
                exact += usize::from(colliders.solids[0].upright.is_some());
            }
            let [ours, avians] = [&colliders, &plain].map(|colliders| {
                colliders.cast(&body, travel).map(|touch| vector(travel * touch.fraction))
            });
            assert_eq!(ours.is_some(), avians.is_some(), "{arena:?} {body:?} {travel:?}");
            assert!(
                ours.unwrap_or_default().distance(avians.unwrap_or_default()) < 1e-3,
                "{arena:?} {body:?} {travel:?}"
            );
            touches += usize::from(ours.is_some());
        }
    }
    assert!(exact > 10_000 && touches > 3000, "{exact} {touches}");
}

/// The cast here, in f64, and the mechanics' `cast_convex`, in fixed point, are one algorithm.
/// Making one call the other would change the last bits of stored replays, so this holds them
/// together.
#[test]
fn a_cast_agrees_with_the_mechanics_own_within_a_millimetre() {
    let (mut touches, mut grazes) = (0, 0);
    for mut rng in (0..3000).map(Rng::with_seed) {
        let center = point(&mut rng, 1.0);
        let size = point(&mut rng, 4.0).map(|part| part.abs() + Fx::ratio(1, 20));
        let colliders = AvianColliders::new(&Arena::from_solids(vec![Solid::cuboid(center, size)]));
        let body = body(&mut rng, 4.0);
        let travel = point(&mut rng, 4.0);
        if colliders.depth(&body).is_some() {
            continue;
        }
        match (colliders.cast(&body, travel), Cuboid::aligned(center, size).cast(&body, travel)) {
            (Some(ours), Some(theirs)) => {
                let apart = (travel * (ours.fraction - theirs.fraction)).dot(ours.normal).abs();
                assert!(apart < Fx::ratio(1, 1000), "{center:?} {size:?} {body:?} {travel:?}");
                touches += 1;
            }
            (None, None) => {}
            _ => grazes += 1,
        }
    }
    // Rounding may decide a graze of exactly the skin's depth either way.
    assert!(touches > 200 && grazes <= 1, "{touches} touches and {grazes} grazes");
}
