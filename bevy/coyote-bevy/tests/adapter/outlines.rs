//! Gizmos lie on the shapes that they show.

use bevy::prelude::{Color, GizmoAsset};
use coyote_bevy::HitGizmos;
use coyote_bevy::mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_bevy::mechanics::{Fx, Vec3};

const NEAR: Fx = Fx::ratio(1, 100);

fn points(draw: impl FnOnce(&mut GizmoAsset)) -> Vec<Vec3> {
    let mut gizmos = GizmoAsset::new();
    draw(&mut gizmos);
    let all = gizmos
        .strip_positions
        .iter()
        .chain(&gizmos.list_positions)
        .filter(|point| point.is_finite());
    let points: Vec<_> = all.map(|point| Vec3::from(*point)).collect();
    assert!(points.len() >= 8);
    points
}

#[test]
fn every_line_of_an_outline_is_on_its_shape() {
    let [a, b] = [[1, 2, 3], [4, -1, 5]].map(|point| Vec3::from(point.map(Fx::int)));
    let dot = |point| Capsule::sphere(point, Fx::ZERO);
    for capsule in [Capsule::new(a, b, Fx::HALF), Capsule::sphere(a, Fx::ONE)] {
        for point in points(|gizmos| gizmos.hit_capsule(&capsule, Color::WHITE)) {
            assert!(capsule.gap_to(&dot(point)).distance.abs() < NEAR, "{point:?}");
        }
    }

    let cone = Area { origin: a, forward: b, radius: Fx::int(5), degrees: Fx::int(100) };
    let rim: Vec<_> = points(|gizmos| gizmos.hit_area(&cone, Color::WHITE))
        .into_iter()
        .filter(|it| *it != a)
        .collect();
    assert!(rim.iter().all(|point| ((*point - a).length() - cone.radius).abs() < NEAR));
    assert!(rim.iter().map(|point| cone.degrees_outside(*point)).max().unwrap().abs() < Fx::HALF);

    let cuboid = Cuboid {
        center: a,
        axes: [Vec3::Y, Vec3::Z, Vec3::X],
        size: [2, 4, 6].map(Fx::int).into(),
    };
    for corner in points(|gizmos| gizmos.hit_cuboid(&cuboid, Color::WHITE)) {
        assert_eq!(<[Fx; 3]>::from(corner - a).map(Fx::abs), [3, 1, 2].map(Fx::int));
    }
}
