//! Blasts: a sphere or a cone that catches whatever has its centre inside.

use bytemuck::{Pod, Zeroable};

use crate::{Collision, Fx, Vec3, Verdict};

/// A centre this near the origin has no direction. It counts as inside, so that point blank is no
/// safe spot.
const POINT_BLANK: Fx = Fx::ratio(1, 1000);

/// A direction whose squared length is this near to 1 has only been rounded, and is taken as it is.
const ROUNDING: Fx = Fx::from_bits(16);

/// A cone with a rounded end. At 360 degrees it is a sphere.
///
/// Its side is placed to within 0.2 degrees, if it is from 2 to 358 degrees wide.
///
/// ```
/// use coyote_mechanics::geometry::{Area, Outside};
/// use coyote_mechanics::{Fx, Vec3};
///
/// let cone =
///     Area { origin: Vec3::ZERO, forward: Vec3::X, radius: Fx::int(5), degrees: Fx::int(90) };
/// assert_eq!(cone.contains(Vec3::X), Ok(()));
/// assert_eq!(cone.contains(Vec3::X * Fx::int(6)), Err(Outside::Range(Fx::ONE)));
/// assert_eq!(cone.contains(Vec3::Z), Err(Outside::Angle));
/// assert_eq!(cone.degrees_outside(Vec3::Z).round(), 45);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Area {
    /// The tip.
    pub origin: Vec3,
    /// The direction of the axis, of any length.
    pub forward: Vec3,
    /// How far it reaches.
    pub radius: Fx,
    /// The full angle at the tip.
    pub degrees: Fx,
}

/// Why a point is not in an [`Area`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// It is too far, by this many metres.
    Range(Fx),
    /// It is off to the side; [`Area::degrees_outside`] says by how much.
    Angle,
}

impl Area {
    /// Whether `point` is inside. The surface counts.
    pub fn contains(&self, point: Vec3) -> Result<(), Outside> {
        let offset = point - self.origin;
        let distance = offset.length();
        if distance > self.radius {
            return Err(Outside::Range(distance - self.radius));
        }
        let all_round = distance <= POINT_BLANK || self.degrees >= Fx::int(360);
        let edge = (self.degrees * Fx::HALF).cos();
        if all_round || self.cosine(point) >= edge { Ok(()) } else { Err(Outside::Angle) }
    }

    /// Whether `point` is inside, with no solid of `world` between it and the origin.
    ///
    /// ```
    /// use coyote_mechanics::geometry::{Area, Cuboid};
    /// use coyote_mechanics::{Fx, Vec3};
    ///
    /// let blast =
    ///     Area { origin: Vec3::ZERO, forward: Vec3::X, radius: Fx::int(5), degrees: Fx::int(360) };
    /// let walls = [Cuboid::aligned(Vec3::X, Vec3::new(Fx::ratio(1, 100), Fx::ONE, Fx::ONE))];
    /// assert_eq!(blast.reaches(Vec3::X * Fx::int(-2), &walls), Ok(()));
    /// assert_eq!(
    ///     blast.reaches(Vec3::X * Fx::int(2), &walls).unwrap_err().to_string(),
    ///     "blocked by solid 0"
    /// );
    /// ```
    pub fn reaches(&self, point: Vec3, world: &(impl Collision + ?Sized)) -> Result<(), Verdict> {
        match self.contains(point) {
            Ok(()) => world.sight(self.origin, point),
            Err(Outside::Range(metres)) => Err(Verdict::OutOfRange { metres }),
            Err(Outside::Angle) => {
                Err(Verdict::OutsideCone { degrees: self.degrees_outside(point) })
            }
        }
    }

    /// The angle from the cone's side to `point`; negative inside.
    pub fn degrees_outside(&self, point: Vec3) -> Fx {
        self.cosine(point).acos() - self.degrees * Fx::HALF
    }

    fn cosine(&self, point: Vec3) -> Fx {
        let is_unit = (self.forward.dot(self.forward) - Fx::ONE).abs() <= ROUNDING;
        let forward =
            if is_unit { self.forward } else { self.forward.direction().unwrap_or_default() };
        (point - self.origin).direction().map_or(Fx::ONE, |direction| direction.dot(forward))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_where_it_should_be_to_within_a_fifth_of_a_degree_however_long_the_axis_is() {
        for (degrees, heading) in
            (2..=358).flat_map(|degrees| (0..360).step_by(7).map(move |heading| (degrees, heading)))
        {
            let forward = Vec3::X.turned(Fx::int(heading));
            let axis = forward * [Fx::ONE, Fx::int(900), Fx::HALF][heading as usize % 3];
            let area = Area {
                origin: Vec3::ZERO,
                forward: axis,
                radius: Fx::int(50),
                degrees: Fx::int(degrees),
            };
            let past_side =
                |by| area.contains(forward.turned(area.degrees * Fx::HALF + by) * Fx::int(49));
            let results = [-1, 1].map(|fifths| past_side(Fx::ratio(fifths, 5)));
            assert_eq!(
                results,
                [Ok(()), Err(Outside::Angle)],
                "{degrees} degrees wide, toward {heading}"
            );
        }
    }
}
