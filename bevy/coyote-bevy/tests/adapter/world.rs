//! What the plugin saves, checksums and shows.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::{App, MinimalPlugins, PostUpdate, Transform, World};
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LoadWorld, MaxPredictionWindow, SaveWorld};
use coyote_bevy::mechanics::geometry::Cuboid;
use coyote_bevy::mechanics::mover::{Body, Gait, Placement};
use coyote_bevy::mechanics::{Collision, Fx, HitKey, SolidId, Timer, Vec3};
use coyote_bevy::{Character, CoyotePlugin, Gates, Moving, Solid, Solids};

type State = (Character, Gates, Moving);

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<GgrsConfig<u8>>::default(), CoyotePlugin));
    // With no session, that is zero, and no snapshot would be kept.
    app.world_mut().remove_resource::<MaxPredictionWindow>();
    app
}

fn checksum(world: &mut World) -> u128 {
    world.run_schedule(SaveWorld);
    world.resource::<Checksum>().0
}

#[test]
fn each_part_of_the_state_is_in_the_checksum_and_comes_back_in_a_rollback() {
    let body = Body { radius: Fx::HALF, height: Fx::int(2) };
    let first: State = (
        Character::new(Vec3::ZERO, body),
        Gates::default(),
        Moving(Placement::shifted(Vec3::ZERO)),
    );
    let changes: [fn(&mut State); 7] = [
        |state| state.0.walker.velocity.x = Fx::from_bits(1),
        |state| state.0.jump.press(),
        |state| state.0.is_frozen = true,
        |state| state.0.gait = Gait::new(Fx::int(30), Fx::ZERO),
        |state| state.0.body.height = Fx::ONE,
        |state| assert_eq!(state.1.try_hit(HitKey::default(), Timer::FOREVER), Ok(0)),
        |state| state.2.0 = Placement::shifted(Vec3::Y),
    ];
    for change in changes {
        let (mut app, mut changed) = (app(), first);
        let world = app.world_mut();
        change(&mut changed);
        let entity = world.spawn(changed).id();
        let other = checksum(world);
        world.entity_mut(entity).insert(first);
        assert_ne!(checksum(world), other);
        world.entity_mut(entity).insert(changed);
        world.run_schedule(LoadWorld);
        let (character, gates, moving) =
            world.entity(entity).components::<(&Character, &Gates, &Moving)>();
        assert_eq!((*character, *gates, *moving), first);
    }
}

#[test]
fn of_two_solids_in_one_place_the_lower_id_is_met_whichever_was_spawned_first() {
    for ids in [[3, 9], [9, 3]] {
        let mut world = World::new();
        world.spawn_batch(ids.map(|id| {
            Solid::new(SolidId(id), Cuboid::aligned(Vec3::ZERO, Vec3::from([Fx::ONE; 3])))
        }));
        let touch =
            world.run_system_once(|solids: Solids| solids.ray(Vec3::Y, Vec3::ZERO)).unwrap();
        assert_eq!(touch.unwrap().solid, SolidId(3));
    }
}

#[test]
fn a_platform_is_drawn_where_it_is_solid() {
    let (mut app, placement) = (app(), Placement::shifted(Vec3::Y).turned(Vec3::Z, Fx::int(50)));
    let platform = app.world_mut().spawn(Moving(placement)).id();
    app.world_mut().run_schedule(PostUpdate);
    let drawn = app.world().get::<Transform>(platform).unwrap().transform_point(Vec3::X.into());
    assert!(drawn.distance(placement.place(Vec3::X).into()) < 0.001);
}
