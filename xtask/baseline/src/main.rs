//! What a Bevy developer would pick instead: bevy_ggrs over Avian's solver.
//!
//! Four capsules run and hop among 24 solids; each update loads a snapshot and advances nine
//! frames. It flatters the baseline: no combat, no checksums, and Avian's contact caches are not
//! restored.

use avian3d::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_ggrs::{LocalInputs, RollbackFrameCount, prelude::*};
use std::time::{Duration, Instant};

type Config = GgrsConfig<u8, usize>;

#[derive(Component)]
struct Seat(i32);

#[derive(Resource, Default)]
struct Steps(u32);

fn main() {
    let session = SessionBuilder::<Config>::new()
        .with_num_players(4)
        .unwrap()
        .with_max_prediction_window(12)
        .with_check_distance(8)
        .start_synctest_session()
        .unwrap();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GgrsPlugin::<Config>::default()))
        .add_plugins(PhysicsPlugins::new(GgrsSchedule))
        .edit_schedule(GgrsSchedule, |schedule| {
            schedule.set_build_settings(default());
        })
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)))
        .insert_resource(Session::SyncTest(session))
        .init_resource::<Steps>()
        .rollback_component_with_copy::<Transform>()
        .rollback_component_with_copy::<Position>()
        .rollback_component_with_copy::<Rotation>()
        .rollback_component_with_copy::<LinearVelocity>()
        .add_systems(Startup, spawn)
        .add_systems(ReadInputs, |mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Config>((0..4).map(|seat| (seat, 0)).collect()));
        })
        .add_systems(GgrsSchedule, steer.before(PhysicsSystems::First));
    app.finish();

    let mut nanos: Vec<u128> = (0..1300).map(|_| timed_update(&mut app)).skip(100).collect();
    nanos.sort_unstable();
    let steps = app.world().resource::<Steps>().0;
    let world = app.world_mut();
    let heights: Vec<f32> =
        world.query_filtered::<&Position, With<Seat>>().iter(world).map(|at| at.y).collect();
    assert!(
        steps > 11_000 && heights.iter().all(|y| (0.5..2.9).contains(y)),
        "{steps} steps, heights {heights:?}"
    );
    println!(
        r#"{{"steps":{steps},"rollback_p50_ns":{},"rollback_p99_ns":{}}}"#,
        nanos[600], nanos[1188]
    );
}

fn timed_update(app: &mut App) -> u128 {
    let start = Instant::now();
    app.update();
    start.elapsed().as_nanos()
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        RigidBody::Static,
        Collider::cuboid(60.0, 1.0, 60.0),
        Transform::from_xyz(0.0, -0.5, 0.0),
    ));
    for pillar in 0..23 {
        let at = Vec2::from_angle(pillar as f32 * 2.4) * (3.0 + pillar as f32 * 0.4);
        commands.spawn((
            RigidBody::Static,
            Collider::cuboid(1.0, 4.0, 1.0),
            Transform::from_xyz(at.x, 2.0, at.y),
        ));
    }
    for seat in 0..4 {
        let start = Transform::from_xyz(seat as f32 - 1.5, 3.5, 0.0);
        commands.spawn((
            Seat(seat),
            Rollback,
            RigidBody::Dynamic,
            Collider::capsule(0.4, 1.0),
            LockedAxes::ROTATION_LOCKED,
            start,
        ));
    }
}

fn steer(
    frame: Res<RollbackFrameCount>,
    mut steps: ResMut<Steps>,
    mut fighters: Query<(&Seat, &mut LinearVelocity)>,
) {
    steps.0 += 1;
    for (seat, mut velocity) in &mut fighters {
        let phase = frame.0 + seat.0 * 37;
        let run = Vec2::from_angle(phase as f32 * 0.03) * 6.0;
        (velocity.x, velocity.z) = (run.x, run.y);
        if phase % 150 == 0 {
            velocity.y = 4.0;
        }
    }
}
