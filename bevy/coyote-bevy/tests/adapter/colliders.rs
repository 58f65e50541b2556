//! Avian's colliders in f32, as a walker meets them.

use avian3d::prelude::Collider;
use bevy::math::{EulerRot, IVec3, Quat, vec3};
use bevy::prelude::Transform;
use coyote_bevy::AvianShape;
use coyote_bevy::mechanics::geometry::{Capsule, Cuboid};
use coyote_bevy::mechanics::mover::{Body, Gait, Scene, Walker};
use coyote_bevy::mechanics::{Collision, Fx, Vec3};

const BODY: Body = Body { radius: Fx::ratio(2, 5), height: Fx::int(2) };

#[test]
fn a_turned_and_scaled_box_stops_casts_and_rays_within_three_millimetres_of_where_the_fixed_point_one_does()
 {
    let mut random = fastrand::Rng::with_seed(1);
    let mut any =
        |reach: f32| bevy::math::Vec3::from([(); 3].map(|()| (random.f32() * 2.0 - 1.0) * reach));
    for _ in 0..2000 {
        let (center, size, angles) = (any(200.0), any(10.0).abs() + 0.1, any(3.0));
        let rotation = Quat::from_euler(EulerRot::XYZ, angles.x, angles.y, angles.z);
        let transform = Transform { translation: center, rotation, scale: size };
        let avian = AvianShape::new(&Collider::cuboid(1.0, 1.0, 1.0), &transform);
        let axes = [Vec3::X, Vec3::Y, Vec3::Z]
            .map(|axis| (rotation * bevy::math::Vec3::from(axis)).into());
        let exact = Cuboid { center: center.into(), axes, size: size.into() };
        // It is aimed at the middle, so that no graze could go either way.
        let body = BODY.at((center + any(1.0).normalize() * 12.0).into());
        let travel = exact.center - body.from;
        let stops =
            |solid: &dyn Collision| [solid.cast(&body, travel), solid.ray(body.from, exact.center)];
        for (ours, theirs) in
            stops(&exact).map(Option::unwrap).into_iter().zip(stops(&avian).map(Option::unwrap))
        {
            let apart = (travel * (ours.fraction - theirs.fraction)).dot(ours.normal).abs();
            assert!(apart < Fx::ratio(3, 1000), "{apart} at {transform:?}");
        }
        assert!(avian.depth(&Capsule::sphere(exact.center, Fx::HALF)).is_some());
        assert_eq!((avian.depth(&body), avian.cast(&body, -travel)), (None, None));
    }
}

#[test]
fn a_walker_keeps_its_speed_over_the_seams_of_every_kind_of_floor_and_stops_at_its_wall() {
    let corners = |x: f32, y: f32| [vec3(x, y, -4.0), vec3(x, y, 4.0)];
    let strip =
        (-4..=8).map(|x| corners(x as f32, 0.0)).chain([corners(8.0, 4.0)]).flatten().collect();
    let faces = (0..13)
        .flat_map(|quad| [[0, 1, 2], [2, 1, 3]].map(|face| face.map(|corner| corner + 2 * quad)));
    let tiles = (-4..8).map(|x| IVec3::new(x, -1, 0)).chain((0..3).map(|y| IVec3::new(8, y, 0)));
    let cubes = tiles
        .clone()
        .map(|at| (at.as_vec3() + 0.5, Quat::IDENTITY, Collider::cuboid(1.0, 1.0, 1.0)));
    let kinds = [
        ("mesh", Collider::trimesh(strip, faces.collect()), 7.6),
        ("compound", Collider::compound(cubes.collect()), 7.6),
        ("voxels", Collider::voxels(vec3(1.0, 1.0, 1.0), &Vec::from_iter(tiles)), 7.6),
        (
            "height field",
            Collider::heightfield(vec![vec![0.0; 31]; 31], vec3(30.0, 1.0, 30.0)),
            10.0,
        ),
        ("half space", Collider::half_space(bevy::math::Vec3::Y), 10.0),
    ];
    for (kind, collider, end) in kinds {
        let (floor, mut walker) =
            (AvianShape::new(&collider, &Transform::IDENTITY), Walker::at(Vec3::Z * Fx::HALF));
        for frame in 1..=100 {
            walker.velocity = Vec3::new(Fx::ratio(1, 10), Fx::ratio(-1, 100), Fx::ZERO);
            walker.step(&Scene::still(&floor), &Gait::default(), BODY);
            let expected = vec3((frame as f32 / 10.0).min(end), 0.0, 0.5);
            assert!(
                walker.is_grounded() && expected.distance(walker.feet.into()) < 0.01,
                "{kind}: {walker:?}"
            );
        }
    }
}
