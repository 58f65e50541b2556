//! Arenas: solids to stand on, places to start and bounds to fall out of.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Fx, Vec3};

/// An arena, as in `assets/arenas/NAME.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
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
}

impl Arena {
    /// An arena of `solids` with bounds 400 m away, whose spawns stand around the origin.
    pub fn from_solids(solids: Vec<Solid>) -> Self {
        let far = Vec3::from([Fx::int(400); 3]);
        let spawns = [-Vec3::X, Vec3::X, -Vec3::Z, Vec3::Z].map(|at| Spawn::new(at, -at));
        let bounds = Bounds { min: -far, max: far };
        Self { format: super::FORMAT, about: String::new(), bounds, spawns: spawns.into(), solids }
    }
}

/// An upright box, by two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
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
        (min.x..=max.x).contains(&point.x) && (min.y..=max.y).contains(&point.y) && (min.z..=max.z).contains(&point.z)
    }
}

/// Where and how a fighter starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spawn {
    /// The point between its feet.
    pub at: Vec3,
    /// The way it looks, as (x, z) of any length but zero.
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
#[non_exhaustive]
pub enum Solid {
    /// A box.
    #[non_exhaustive]
    Box {
        /// Its middle.
        center: Vec3,
        /// Its full extent.
        size: Vec3,
        /// Its rotation.
        #[serde(default)]
        degrees: Vec3,
    },
    /// The lower half of a box that is cut diagonally, so that it rises toward its own +x.
    #[non_exhaustive]
    Ramp {
        /// The middle of that box.
        center: Vec3,
        /// The full extent of that box.
        size: Vec3,
        /// Its rotation.
        #[serde(default)]
        degrees: Vec3,
    },
    /// A cylinder, upright unless it is turned.
    #[non_exhaustive]
    Cylinder {
        /// Its middle.
        center: Vec3,
        /// Its radius.
        radius: Fx,
        /// Its full height.
        height: Fx,
        /// Its rotation.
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
        let (Self::Box { degrees, .. } | Self::Ramp { degrees, .. } | Self::Cylinder { degrees, .. }) = &mut self;
        *degrees = rotation;
        self
    }

    /// The middle of the box that encloses it.
    pub fn center(&self) -> Vec3 {
        let (Self::Box { center, .. } | Self::Ramp { center, .. } | Self::Cylinder { center, .. }) = *self;
        center
    }

    /// Its rotation about x, then y, then z.
    pub fn degrees(&self) -> Vec3 {
        let (Self::Box { degrees, .. } | Self::Ramp { degrees, .. } | Self::Cylinder { degrees, .. }) = *self;
        degrees
    }

    /// The full extent of the box that encloses it, before its rotation.
    pub fn size(&self) -> Vec3 {
        match *self {
            Self::Box { size, .. } | Self::Ramp { size, .. } => size,
            Self::Cylinder { radius, height, .. } => Vec3::new(radius + radius, height, radius + radius),
        }
    }
}
