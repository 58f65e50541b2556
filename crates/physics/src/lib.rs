//! Core's [`Colliders`], answered by Avian colliders.
//!
//! Invariant: nothing here changes after loading, and every answer is the same on every platform.
//! So it uses Avian's stateless queries in f64, takes its trigonometry from `libm`, breaks ties by
//! a solid's index in the arena, and rounds each answer to fixed point.
//!
//! Avian's `f32` and `f64` features exclude each other. A game that uses Avian's default cannot
//! link this crate, and should implement [`Colliders`] itself.

mod broad_phase;
mod convert;
mod solid;
#[cfg(test)]
mod tests;
mod upright;

use avian3d::math::Vector;
use coyote_core::Colliders;
use coyote_core::data::{Arena, Rules, Solid};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Overlap, SolidId, Touch, Vec3};

use broad_phase::{Aabb, BroadPhase};
use convert::{CapsuleF64, fixed, rounded, vector};
use solid::{NearestPoint, PlacedSolid};

/// An arena's solids as Avian colliders.
///
/// ```
/// use coyote_core::data::{Arena, Solid};
/// use coyote_mechanics::{Collision, Fx, Vec3};
/// use coyote_physics::AvianColliders;
///
/// let cube = Solid::cuboid(Vec3::ZERO, Vec3::from([Fx::ONE; 3]));
/// let colliders = AvianColliders::new(&Arena::from_solids(vec![cube]));
/// assert_eq!(colliders.ray(Vec3::Y, Vec3::ZERO).unwrap().point, Vec3::up(Fx::HALF));
/// ```
pub struct AvianColliders {
    solids: Vec<PlacedSolid>,
    broad_phase: BroadPhase,
    platforms: Vec<AvianColliders>,
    tour: Vec<AvianColliders>,
}

impl AvianColliders {
    /// Builds the colliders of an arena that has passed its checks.
    pub fn new(arena: &Arena) -> Self {
        let platforms =
            arena.platforms.iter().map(|platform| Self::of_solids(&[platform.solid])).collect();
        Self { platforms, ..Self::of_solids(&arena.solids) }
    }

    /// Builds the colliders of every arena of a match. `rules` must have passed their checks.
    pub fn for_match(rules: &Rules) -> Self {
        Self {
            tour: rules.tour.iter().map(|later| Self::new(&later.arena)).collect(),
            ..Self::new(&rules.arena)
        }
    }

    fn of_solids(solids: &[Solid]) -> Self {
        let solids: Vec<_> = solids.iter().map(PlacedSolid::new).collect();
        let broad_phase = BroadPhase::new(solids.iter().map(PlacedSolid::aabb).collect());
        Self { solids, broad_phase, platforms: Vec::new(), tour: Vec::new() }
    }

    /// The earliest touch that `test` finds among the solids near `aabb`.
    fn earliest(
        &self,
        aabb: Aabb,
        test: impl Fn(&PlacedSolid) -> Option<(f64, NearestPoint)>,
    ) -> Option<Touch> {
        let mut first = None::<Touch>;
        self.broad_phase.visit(&aabb, |index| {
            let Some((time, nearest)) = test(&self.solids[index]) else { return };
            let fraction = rounded(time);
            if first.is_none_or(|first| fraction < first.fraction) {
                first = Some(Touch::new(
                    fraction,
                    fixed(nearest.point),
                    fixed(nearest.normal),
                    SolidId(index as u16),
                ));
            }
        });
        first
    }
}

impl Collision for AvianColliders {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        if travel == Vec3::ZERO {
            return None;
        }
        self.earliest(Aabb::of(shape, travel), |solid| {
            solid.cast(&CapsuleF64::from(shape), vector(travel))
        })
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let mut deepest = None::<Overlap>;
        self.broad_phase.visit(&Aabb::of(shape, Vec3::ZERO), |index| {
            let shape = CapsuleF64::from(shape);
            let nearest = self.solids[index].nearest(&shape, Vector::ZERO);
            let depth = rounded(shape.radius - nearest.distance);
            if depth > deepest.map_or(Fx::ZERO, |deepest| deepest.depth) {
                deepest = Some(Overlap::new(depth, fixed(nearest.normal)));
            }
        });
        deepest
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        if from == to {
            return None;
        }
        let aabb = Aabb::of(&Capsule::new(from, to, Fx::ZERO), Vec3::ZERO);
        self.earliest(aabb, |solid| solid.ray(vector(from), vector(to - from)))
    }
}

impl Colliders for AvianColliders {
    fn platform(&self, index: usize) -> Option<&dyn Collision> {
        Some(self.platforms.get(index)?)
    }

    fn tour_arena(&self, index: usize) -> Option<&dyn Colliders> {
        Some(self.tour.get(index)?)
    }
}
