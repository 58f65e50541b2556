//! Core's [`Stage`], answered by Avian colliders.
//!
//! Invariant: nothing here changes after loading, and every answer is the same on every platform.
//! So it uses Avian's stateless queries in f64, takes its trigonometry from `libm`, breaks ties by
//! a solid's place in the arena, and rounds each answer to fixed point.
//!
//! Avian's `f32` and `f64` features exclude each other. A game that uses Avian's default cannot
//! link this crate, and should implement [`Stage`] itself.

mod convert;
mod solid;

use avian3d::math::Vector;
use coyote_core::data::Arena;
use coyote_core::geometry::Capsule;
use coyote_core::{Fx, Overlap, SolidId, Stage, Touch, Vec3};

use convert::{Shape, fixed, vector};
use solid::{Contact, Extent, PlacedSolid};

/// An arena's solids as Avian colliders.
///
/// ```
/// use coyote_core::data::{Arena, Solid};
/// use coyote_core::{Fx, Stage, Vec3};
/// use coyote_physics::AvianStage;
///
/// let cube = Solid::Box { center: Vec3::ZERO, size: Vec3::from([Fx::ONE; 3]), degrees: Vec3::ZERO };
/// let stage = AvianStage::new(&Arena::from_solids(vec![cube]));
/// assert_eq!(stage.ray(Vec3::Y, Vec3::ZERO).unwrap().point, Vec3::up(Fx::HALF));
/// ```
pub struct AvianStage {
    solids: Vec<PlacedSolid>,
}

impl AvianStage {
    /// Builds the colliders of an arena that has passed its checks.
    pub fn new(arena: &Arena) -> Self {
        Self { solids: arena.solids.iter().map(PlacedSolid::new).collect() }
    }

    fn near(&self, extent: Extent) -> impl Iterator<Item = (SolidId, &PlacedSolid)> {
        (0..).map(SolidId).zip(&self.solids).filter(move |(_, solid)| solid.extent.meets(&extent))
    }

    fn earliest(&self, extent: Extent, test: impl Fn(&PlacedSolid) -> Option<(f64, Contact)>) -> Option<Touch> {
        let touches = self.near(extent).filter_map(|(id, solid)| {
            let (time, contact) = test(solid)?;
            let (point, normal) = (fixed(contact.point), fixed(contact.normal));
            Some(Touch { fraction: Fx::from_num(time), point, normal, solid: id })
        });
        touches.min_by_key(|touch| touch.fraction)
    }
}

impl Stage for AvianStage {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        let (shape, travel) = (Shape::from(shape), vector(travel));
        if travel == Vector::ZERO {
            return None;
        }
        self.earliest(Extent::of(&shape, travel), |solid| solid.cast(&shape, travel))
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let shape = Shape::from(shape);
        let overlaps = self.near(Extent::of(&shape, Vector::ZERO)).map(|(_, solid)| {
            let contact = solid.nearest(&shape, Vector::ZERO);
            Overlap { depth: Fx::from_num(shape.radius - contact.distance), normal: fixed(contact.normal) }
        });
        overlaps.filter(|overlap| overlap.depth > Fx::ZERO).max_by_key(|overlap| overlap.depth)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        let (start, travel) = (Shape::from(&Capsule::sphere(from, Fx::ZERO)), vector(to - from));
        if travel == Vector::ZERO {
            return None;
        }
        self.earliest(Extent::of(&start, travel), |solid| solid.ray(start.from, travel))
    }
}
