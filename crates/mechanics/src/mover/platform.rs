//! Solids that travel and turn, and a place on one.
//!
//! Invariant: a question about a platform is moved to where its solid is built, and the answer is
//! moved back, all in fixed point. So no [`Collision`] ever moves, and none has anything to roll
//! back.

use bytemuck::{Pod, Zeroable};

use crate::geometry::Capsule;
use crate::{Collision, Fx, Overlap, SolidId, Touch, Vec3};

/// Whatever is this near its anchor has not moved on its platform.
const SLACK: Fx = Fx::ratio(1, 1000);

/// Where a platform is at one time. Make it a function of the frame, and it needs no rolling back.
/// The default, which is all zeroes, leaves the solid where it is built.
///
/// ```
/// use coyote_mechanics::mover::Placement;
/// use coyote_mechanics::{Fx, Vec3};
///
/// let placement = Placement::shifted(Vec3::Y).turned(Vec3::ZERO, Fx::int(90));
/// assert_eq!(placement.place(Vec3::X), Vec3::Y - Vec3::Z);
/// assert_eq!(placement.locate(Vec3::Y - Vec3::Z), Vec3::X);
/// assert_eq!(placement.turn_back(placement.turn(Vec3::X)), Vec3::X);
/// assert_eq!(Placement::default().place(Vec3::X), Vec3::X);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Placement {
    pivot: Vec3,
    shift: Vec3,
    /// Zero unless it is turned.
    facing: Vec3,
}

impl Placement {
    /// This far from where the solid is built.
    pub const fn shifted(shift: Vec3) -> Self {
        Self { pivot: Vec3::ZERO, shift, facing: Vec3::ZERO }
    }

    /// The same, but first turned to the left about the upright axis through `pivot`.
    #[must_use]
    pub fn turned(self, pivot: Vec3, degrees: Fx) -> Self {
        let facing = Vec3::level(degrees.cos(), -degrees.sin());
        Self {
            pivot: pivot.flat(),
            facing: if facing == Vec3::X { Vec3::ZERO } else { facing },
            ..self
        }
    }

    /// Where a `point` of the solid has got to.
    #[inline]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.turn(point - self.pivot) + self.pivot + self.shift
    }

    /// The opposite of [`place`](Self::place).
    #[inline]
    pub fn locate(&self, point: Vec3) -> Vec3 {
        self.turn_back(point - self.shift - self.pivot) + self.pivot
    }

    /// Where a `direction` of the solid points.
    #[inline]
    pub fn turn(&self, direction: Vec3) -> Vec3 {
        if self.is_turned() { direction.facing(self.facing) } else { direction }
    }

    /// The opposite of [`turn`](Self::turn).
    #[inline]
    pub fn turn_back(&self, direction: Vec3) -> Vec3 {
        if self.is_turned() {
            direction.facing(Vec3 { z: -self.facing.z, ..self.facing })
        } else {
            direction
        }
    }

    /// Whether it does more than shift.
    pub fn is_turned(&self) -> bool {
        self.facing != Vec3::ZERO
    }
}

/// A solid, and where it has got to on this tick. [`Scene`](super::Scene) has an example.
///
/// In one tick it must not travel further than the radius of a body that it may meet, or it could
/// pass that body's axis.
pub struct Platform<'a, P: ?Sized> {
    id: SolidId,
    solid: &'a P,
    placement: Placement,
    bounds: [Vec3; 2],
}

impl<P: ?Sized> Clone for Platform<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: ?Sized> Copy for Platform<'_, P> {}

impl<'a, P: Collision + ?Sized> Platform<'a, P> {
    /// Its touches have this `id`, which no other solid of its scene may have.
    pub fn new(id: SolidId, solid: &'a P, placement: Placement) -> Self {
        Self { id, solid, placement, bounds: [Vec3::from([-Fx::MAX; 3]), Vec3::from([Fx::MAX; 3])] }
    }

    /// Says that it now lies between these two corners, so that it costs little to whoever is
    /// elsewhere.
    #[must_use]
    pub fn within(self, min: Vec3, max: Vec3) -> Self {
        Self { bounds: [min, max], ..self }
    }

    /// Its id.
    pub fn id(&self) -> SolidId {
        self.id
    }

    /// Where it is.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    pub(super) fn meets(&self, [min, max]: &[Vec3; 2]) -> bool {
        let is_below =
            |low: Vec3, high: Vec3| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        is_below(*min, self.bounds[1]) && is_below(self.bounds[0], *max)
    }

    fn locate(&self, shape: &Capsule) -> Capsule {
        let from = self.placement.locate(shape.from);
        Capsule::new(from, from + self.placement.turn_back(shape.to - shape.from), shape.radius)
    }

    fn place(&self, touch: Touch) -> Touch {
        Touch::new(
            touch.fraction,
            self.placement.place(touch.point),
            self.placement.turn(touch.normal),
            self.id,
        )
    }
}

impl<P: Collision + ?Sized> Collision for Platform<'_, P> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        self.solid
            .cast(&self.locate(shape), self.placement.turn_back(travel))
            .map(|touch| self.place(touch))
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let overlap = self.solid.depth(&self.locate(shape))?;
        Some(Overlap::new(overlap.depth, self.placement.turn(overlap.normal)))
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.solid
            .ray(self.placement.locate(from), self.placement.locate(to))
            .map(|touch| self.place(touch))
    }
}

/// A place on a platform. All zeroes is none.
///
/// ```
/// use coyote_mechanics::Vec3;
/// use coyote_mechanics::mover::{Perch, Placement};
///
/// let perch = Perch::default().renewed(Vec3::X, Some((7, Placement::shifted(Vec3::ZERO))));
/// assert_eq!(perch.platform(), Some(7));
/// assert_eq!(Placement::shifted(Vec3::Y).place(perch.anchor()), Vec3::X + Vec3::Y);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Perch {
    anchor: Vec3,
    /// One more than the platform's number.
    platform: u32,
}

impl Perch {
    /// The number that the platform was given.
    pub fn platform(self) -> Option<u16> {
        self.platform.checked_sub(1).map(|number| number as u16)
    }

    /// The point of its solid. Carrying by this, and not by the last position, cannot drift.
    pub fn anchor(self) -> Vec3 {
        self.anchor
    }

    /// That of something which is now at `point`, on the `platform` of this number and placement,
    /// if on any.
    #[must_use]
    pub fn renewed(self, point: Vec3, platform: Option<(u16, Placement)>) -> Self {
        let Some((number, placement)) = platform else { return Self::default() };
        let slip = placement.place(self.anchor) - point;
        let is_same = self.platform() == Some(number) && slip.x.abs().max(slip.z.abs()) <= SLACK;
        if is_same {
            self
        } else {
            Self { anchor: placement.locate(point), platform: u32::from(number) + 1 }
        }
    }
}
