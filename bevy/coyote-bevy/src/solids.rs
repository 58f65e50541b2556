//! What characters walk on, and what blocks hits.
//!
//! Invariant: ties between solids go by their ids, never by the order of entities, which differs
//! between peers.

use std::fmt;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_ggrs::{Rollback, RollbackApp};
use bytemuck::{Pod, Zeroable};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::mover::{Placement, Platform, Scene};
use coyote_mechanics::{Collision, Overlap, SolidId, Touch, Vec3};

use crate::RollbackPod;

type Shape = dyn Collision + Send + Sync;

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component_with_clone::<Solid>().rollback_pod::<Moving>();
    app.checksum_component::<Solid>(|solid| solid.id.0.into());
    app.add_systems(PostUpdate, place.before(TransformSystems::Propagate));
}

/// A part of the level. It stands where its shape says, unless it is [`Moving`]. [The crate's
/// example](crate) has both.
///
/// One that comes or goes during a match needs `Rollback` too.
#[derive(Component, Clone)]
pub struct Solid {
    id: SolidId,
    shape: Arc<Shape>,
}

impl Solid {
    /// Its `id` must be the same on every peer, and no other solid's.
    pub fn new(id: SolidId, shape: impl Collision + Send + Sync + 'static) -> Self {
        Self { id, shape: Arc::new(shape) }
    }

    /// What touches and verdicts call it.
    pub fn id(&self) -> SolidId {
        self.id
    }
}

impl fmt::Debug for Solid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(formatter)
    }
}

/// Makes a [`Solid`] a platform, which carries and pushes. Build its shape about the origin, and
/// set this before [`MoveCharacters`](crate::MoveCharacters), as [the crate's example](crate) does.
/// Its `Transform` follows.
///
/// In one tick it must not travel further than the radius of a character that it may meet.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[require(Rollback, Transform)]
#[repr(transparent)]
pub struct Moving(pub Placement);

/// Every [`Solid`], for a system's own casts and rays. Each question looks at every solid's bounds,
/// so make a level of hundreds of parts into one mesh or compound.
///
/// ```
/// use bevy::ecs::system::RunSystemOnce;
/// use bevy::prelude::World;
/// use coyote_bevy::mechanics::geometry::Cuboid;
/// use coyote_bevy::mechanics::{Collision, Fx, SolidId, Vec3, Verdict};
/// use coyote_bevy::{Solid, Solids};
///
/// let mut world = World::new();
/// world.spawn(Solid::new(SolidId(7), Cuboid::aligned(Vec3::ZERO, Vec3::from([Fx::ONE; 3]))));
/// let look = |solids: Solids| solids.sight(-Vec3::X, Vec3::X);
/// assert_eq!(world.run_system_once(look).unwrap(), Err(Verdict::Occluded { solid: SolidId(7) }));
/// ```
#[derive(SystemParam)]
pub struct Solids<'w, 's> {
    all: Query<'w, 's, (&'static Solid, Option<&'static Moving>)>,
}

/// The solids that stand still, in the order of their ids.
pub(crate) struct Still<'a>(Vec<&'a Solid>);

impl Solids<'_, '_> {
    pub(crate) fn parts(&self) -> (Still<'_>, Vec<Platform<'_, Shape>>) {
        let (mut still, mut platforms) = (Vec::new(), Vec::new());
        for (solid, moving) in self.all.iter().sort_by_key::<&Solid, _>(|solid| solid.id) {
            match moving {
                Some(moving) => platforms.push(Platform::new(solid.id, &*solid.shape, moving.0)),
                None => still.push(solid),
            }
        }
        (Still(still), platforms)
    }

    fn ask<T>(&self, question: impl FnOnce(&dyn Collision) -> T) -> T {
        let (still, platforms) = self.parts();
        question(&Scene::new(&still, &platforms))
    }
}

impl Collision for Solids<'_, '_> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        self.ask(|scene| scene.cast(shape, travel))
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        self.ask(|scene| scene.depth(shape))
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.ask(|scene| scene.ray(from, to))
    }
}

impl Still<'_> {
    fn earliest(&self, ask: impl Fn(&Shape) -> Option<Touch>) -> Option<Touch> {
        let touches = self.0.iter().filter_map(|solid| {
            ask(&*solid.shape)
                .map(|touch| Touch::new(touch.fraction, touch.point, touch.normal, solid.id))
        });
        touches.min_by_key(|touch| touch.fraction)
    }
}

impl Collision for Still<'_> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        self.earliest(|solid| solid.cast(shape, travel))
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        self.0
            .iter()
            .filter_map(|solid| solid.shape.depth(shape))
            .max_by_key(|overlap| overlap.depth)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.earliest(|solid| solid.ray(from, to))
    }
}

fn place(platforms: Query<(&Moving, &mut Transform)>) {
    for (Moving(placement), mut transform) in platforms {
        transform.translation = placement.place(Vec3::ZERO).into();
        transform.look_to(bevy::math::Vec3::from(placement.turn(-Vec3::Z)), Dir3::Y);
    }
}
