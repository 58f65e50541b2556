//! Arenas: solids to stand on, places to start and bounds to fall out of.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Hazard, Platform};
use coyote_mechanics::{Fx, SolidId, Vec3};

/// The radius of the hill in an arena that lists none, and so has its hill on the spawns.
const SPAWN_HILL_RADIUS: Fx = Fx::int(2);

/// An arena, as in `assets/arenas/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    /// The format's version: [`FORMAT`](super::FORMAT).
    pub format: u32,
    /// One line for menus.
    #[serde(default)]
    pub about: String,
    /// A fighter whose feet leave these is out.
    pub bounds: Bounds,
    /// Where fighters start. The first two should make a fair duel.
    pub spawns: Vec<Spawn>,
    /// What the arena is built from.
    pub solids: Vec<Solid>,
    /// The solids that travel, turn, crumble or spring.
    #[serde(default)]
    pub platforms: Vec<Platform>,
    /// The areas that hurt.
    #[serde(default)]
    pub hazards: Vec<Hazard>,
    /// The positions that the hill goes through, in order. With none, it goes through the spawns.
    #[serde(default)]
    pub hills: Vec<Hill>,
    /// The points that items drop from. With none, they drop on the spawns.
    #[serde(default)]
    pub item_spots: Vec<Vec3>,
}

impl Arena {
    /// An arena of `solids` with bounds 400 m away, whose spawns stand around the origin.
    pub fn from_solids(solids: Vec<Solid>) -> Self {
        let far = Vec3::from([Fx::int(400); 3]);
        let spawns = [-Vec3::X, Vec3::X, -Vec3::Z, Vec3::Z].map(|at| Spawn::new(at, -at));
        let bounds = Bounds { min: -far, max: far };
        Self {
            format: super::FORMAT,
            about: String::new(),
            bounds,
            spawns: spawns.into(),
            solids,
            platforms: Vec::new(),
            hazards: Vec::new(),
            hills: Vec::new(),
            item_spots: Vec::new(),
        }
    }

    /// The id of the platform at `index`. Platforms are numbered after the static solids.
    pub(crate) fn platform_id(&self, index: usize) -> SolidId {
        SolidId((self.solids.len() + index) as u16)
    }

    /// The hill's position on its `turn`. The list wraps around.
    pub(crate) fn hill(&self, turn: u64) -> Hill {
        let on_spawn = || {
            pick(&self.spawns, turn).map(|spawn| Hill { at: spawn.at, radius: SPAWN_HILL_RADIUS })
        };
        pick(&self.hills, turn).or_else(on_spawn).expect("an arena has spawns")
    }

    /// The item spot of this `number`. The list wraps around.
    pub(crate) fn item_spot(&self, number: u64) -> Vec3 {
        let on_spawn = || pick(&self.spawns, number).map(|spawn| spawn.at + Vec3::Y);
        pick(&self.item_spots, number).or_else(on_spawn).expect("an arena has spawns")
    }
}

fn pick<T: Copy>(list: &[T], number: u64) -> Option<T> {
    list.get(number.checked_rem(list.len() as u64)? as usize).copied()
}

/// One position of the hill, the area that scores in Hill mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hill {
    /// The centre of the hill's floor.
    pub at: Vec3,
    /// The hill's radius.
    pub radius: Fx,
}

impl Hill {
    /// Whether a fighter with these `feet` is on the hill: from half a metre below its floor, to a
    /// jump above.
    pub fn contains(&self, feet: Vec3) -> bool {
        let offset = feet - self.at;
        (-Fx::HALF..=Fx::ratio(5, 2)).contains(&offset.y) && offset.flat().length() <= self.radius
    }
}

/// An upright box, by two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: Vec3,
    /// The greatest x, y and z.
    pub max: Vec3,
}

impl Bounds {
    /// Whether `point` is inside or on the surface.
    pub fn contains(&self, point: Vec3) -> bool {
        let Self { min, max } = *self;
        (min.x..=max.x).contains(&point.x)
            && (min.y..=max.y).contains(&point.y)
            && (min.z..=max.z).contains(&point.z)
    }
}

/// Where and how a fighter starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    /// The point between the fighter's feet.
    pub at: Vec3,
    /// The way the fighter looks, as (x, z) of any length but zero.
    pub facing: (Fx, Fx),
}

impl Spawn {
    /// A spawn that looks along the level part of `facing`.
    pub fn new(at: Vec3, facing: Vec3) -> Self {
        Self { at, facing: (facing.x, facing.z) }
    }
}

/// One convex piece of an arena. `degrees` turns it right-handedly about x, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Solid {
    /// A box.
    Box {
        /// The box's centre.
        center: Vec3,
        /// The box's full extent.
        size: Vec3,
        /// The box's rotation.
        #[serde(default)]
        degrees: Vec3,
    },
    /// The lower half of a box that is cut diagonally, so that it rises toward its own +x.
    Ramp {
        /// The centre of the uncut box.
        center: Vec3,
        /// The full extent of the uncut box.
        size: Vec3,
        /// The ramp's rotation.
        #[serde(default)]
        degrees: Vec3,
    },
    /// A cylinder, upright unless it is turned.
    Cylinder {
        /// The cylinder's centre.
        center: Vec3,
        /// The cylinder's radius.
        radius: Fx,
        /// The cylinder's full height.
        height: Fx,
        /// The cylinder's rotation.
        #[serde(default)]
        degrees: Vec3,
    },
}

impl Solid {
    /// An upright box.
    pub const fn cuboid(center: Vec3, size: Vec3) -> Self {
        Self::Box { center, size, degrees: Vec3::ZERO }
    }

    /// A ramp that rises toward +x.
    pub const fn ramp(center: Vec3, size: Vec3) -> Self {
        Self::Ramp { center, size, degrees: Vec3::ZERO }
    }

    /// An upright cylinder.
    pub const fn cylinder(center: Vec3, radius: Fx, height: Fx) -> Self {
        Self::Cylinder { center, radius, height, degrees: Vec3::ZERO }
    }

    /// This solid with another rotation about x, then y, then z.
    #[must_use]
    pub fn with_degrees(mut self, rotation: Vec3) -> Self {
        let (Self::Box { degrees, .. }
        | Self::Ramp { degrees, .. }
        | Self::Cylinder { degrees, .. }) = &mut self;
        *degrees = rotation;
        self
    }

    /// The centre of the box that encloses the solid.
    pub fn center(&self) -> Vec3 {
        let (Self::Box { center, .. } | Self::Ramp { center, .. } | Self::Cylinder { center, .. }) =
            *self;
        center
    }

    /// The solid's rotation about x, then y, then z.
    pub fn degrees(&self) -> Vec3 {
        let (Self::Box { degrees, .. }
        | Self::Ramp { degrees, .. }
        | Self::Cylinder { degrees, .. }) = *self;
        degrees
    }

    /// The full extent of the box that encloses the solid, before its rotation.
    pub fn size(&self) -> Vec3 {
        match *self {
            Self::Box { size, .. } | Self::Ramp { size, .. } => size,
            Self::Cylinder { radius, height, .. } => {
                Vec3::new(radius + radius, height, radius + radius)
            }
        }
    }
}
