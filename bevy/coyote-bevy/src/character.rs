//! Characters, and the system that moves them.
//!
//! Invariant: a character's step reads only solids, so the order of entities decides nothing.

use core::hash::{Hash, Hasher};

use bevy::prelude::*;
use bevy_ggrs::{GgrsSchedule, Rollback, RollbackApp, checksum_hasher};
use bytemuck::{Pod, Zeroable, bytes_of};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::mover::{Body, Gait, Scene, Stride, Walker};
use coyote_mechanics::{self as mechanics, HitGates, JumpAssist};

use crate::rollback::checksum;
use crate::{RollbackPod, Solids};

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component_with_copy::<Character>().checksum_component::<Character>(|character| {
        let Character { walker, jump, body, gait, is_frozen, stride: _ } = character;
        // A gait is only 32-bit numbers, so its hash is the same everywhere.
        let mut hasher = checksum_hasher();
        gait.hash(&mut hasher);
        let settings = [hasher.finish(), u64::from(*is_frozen)];
        checksum(&[bytes_of(walker), bytes_of(jump), bytes_of(body), bytes_of(&settings)])
    });
    app.rollback_pod::<Gates>();
    app.add_systems(GgrsSchedule, step.in_set(MoveCharacters));
    app.add_systems(PostUpdate, place.before(TransformSystems::Propagate));
}

/// Where in `GgrsSchedule` characters move. Steer before it, and test hits after it, as [the
/// crate's example](crate) does.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveCharacters;

/// An upright capsule that walks among [`Solid`](crate::Solid)s, and through other characters. Its
/// `Transform` follows its feet, and is never read. [The crate's example](crate) has one.
///
/// It must stay within 5 km of the origin and move at most 10 m a tick, so put back one that has
/// fallen off the level.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Rollback, Transform)]
pub struct Character {
    /// Where it is and how it moves. Gravity and steering are yours, through its velocity.
    pub walker: Walker,
    /// Its coyote time and jump buffer, which are yours to tick.
    pub jump: JumpAssist,
    /// Its size.
    pub body: Body,
    /// What it can walk on.
    pub gait: Gait,
    /// While this is set, as in hitstop, only platforms move it.
    pub is_frozen: bool,
    stride: Option<Stride>,
}

impl Character {
    /// At rest, with the default gait.
    pub fn new(feet: mechanics::Vec3, body: Body) -> Self {
        Self {
            walker: Walker::at(feet),
            jump: JumpAssist::default(),
            body,
            gait: Gait::default(),
            is_frozen: false,
            stride: None,
        }
    }

    /// Its body where it is now, to use as a hurtbox.
    pub fn capsule(&self) -> Capsule {
        self.body.at(self.walker.feet)
    }

    /// What happened in its last step, such as a landing.
    pub fn stride(&self) -> Option<Stride> {
        self.stride
    }
}

/// One attacker's hit gates, which are yours to tick and to end. For more than 16, or another key,
/// put a [`HitGates`] in a component of your own and give that to [`RollbackPod`].
///
/// ```
/// use coyote_bevy::Gates;
/// use coyote_bevy::mechanics::{HitKey, Timer, Verdict};
///
/// // Use ids that all peers agree on, such as player handles. An `Entity` is not one.
/// let (mut gates, key) = (Gates::default(), HitKey { target: 7, ..HitKey::default() });
/// assert_eq!(gates.try_hit(key, Timer::FOREVER), Ok(0));
/// assert_eq!(gates.try_hit(key, Timer::FOREVER), Err(Verdict::AlreadyHit));
/// ```
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deref, DerefMut, Pod, Zeroable,
)]
#[require(Rollback)]
#[repr(transparent)]
pub struct Gates(pub HitGates<16>);

fn step(solids: Solids, characters: Query<&mut Character>) {
    let (still, platforms) = solids.parts();
    let scene = Scene::new(&still, &platforms);
    for character in characters {
        let Character { walker, body, gait, is_frozen, stride, .. } = character.into_inner();
        *stride = Some(if *is_frozen {
            walker.hold(&scene, gait, *body)
        } else {
            walker.step(&scene, gait, *body)
        });
    }
}

fn place(characters: Query<(&Character, &mut Transform)>) {
    for (character, mut transform) in characters {
        transform.translation = character.walker.feet.into();
    }
}
