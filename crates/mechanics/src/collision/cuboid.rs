//! A box as a solid. Each question is answered along the box's own axes, in integers.

use super::{Collision, Contact, Overlap, SolidId, Touch, cast_convex};
use crate::geometry::{Capsule, Cuboid};
use crate::{Fx, Vec3};

/// A share of a ray, with more digits than [`Fx`] has, so that a long one ends on the surface.
const WHOLE_RAY: i64 = 1 << 30;

/// Its id is 0. Answers are within a millimetre for boxes and casts up to 50 m long, and nothing
/// overflows for those up to 1 km long within 5 km of the origin.
impl Collision for Cuboid {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        let (ends, travel) =
            ([shape.from, shape.to].map(|end| self.locate(end)), self.turn_in(travel));
        may_meet(self, ends, travel, shape.radius).then_some(())?;
        let touch = cast_convex(shape.radius, travel, |offset| {
            contact(self, ends.map(|end| end + offset))
        })?;
        Some(Touch {
            point: self.center + turn_out(self, touch.point),
            normal: turn_out(self, touch.normal),
            ..touch
        })
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let ends = [shape.from, shape.to].map(|end| self.locate(end));
        let nearest =
            may_meet(self, ends, Vec3::ZERO, shape.radius).then(|| contact(self, ends))?;
        (nearest.distance < shape.radius)
            .then(|| Overlap::new(shape.radius - nearest.distance, turn_out(self, nearest.normal)))
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        let bits = |vector: Vec3| <[Fx; 3]>::from(vector).map(|part| i64::from(part.to_bits()));
        let [start, travel, half] =
            [self.locate(from), self.turn_in(to - from), self.half()].map(bits);
        let (mut enters, mut leaves, mut normal) = (-1, i64::MAX, Vec3::ZERO);
        for (axis, direction) in self.axes.into_iter().enumerate() {
            if travel[axis] == 0 {
                (start[axis].abs() <= half[axis]).then_some(())?;
                continue;
            }
            let [near, far] = [-1, 1].map(|side| {
                (side * travel[axis].signum() * half[axis] - start[axis]) * WHOLE_RAY / travel[axis]
            });
            if near > enters {
                (enters, normal) = (near, if travel[axis] > 0 { -direction } else { direction });
            }
            leaves = leaves.min(far);
        }
        (from != to && leaves > 0 && enters <= leaves.min(WHOLE_RAY)).then(|| {
            let [share, whole] = [enters.max(0), WHOLE_RAY].map(|bits| Fx::from_bits(bits as i32));
            Touch::new(
                share / whole,
                from + (to - from).map(|part| part.scale(share, whole)),
                normal,
                SolidId(0),
            )
        })
    }
}

fn turn_out(solid: &Cuboid, Vec3 { x, y, z }: Vec3) -> Vec3 {
    solid.axes[0] * x + solid.axes[1] * y + solid.axes[2] * z
}

/// Whether the box around a capsule's whole `travel` meets the solid.
fn may_meet(solid: &Cuboid, [from, to]: [Vec3; 2], travel: Vec3, radius: Fx) -> bool {
    let [from, to, travel, half] = [from, to, travel, solid.half()].map(<[Fx; 3]>::from);
    (0..3).all(|axis| {
        let (least, most) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        least + travel[axis].min(Fx::ZERO) <= half[axis] + radius
            && most + travel[axis].max(Fx::ZERO) >= -half[axis] - radius
    })
}

fn contact(solid: &Cuboid, [from, to]: [Vec3; 2]) -> Contact {
    let (share, beyond) = solid.nearest(from, to);
    let point = from.lerp(to, share) - beyond;
    if let Some(normal) = beyond.direction() {
        return Contact { distance: beyond.length(), point, normal };
    }
    let way_out = |normal: Vec3| Contact {
        distance: from.dot(normal).min(to.dot(normal)) - solid.half().dot(normal).abs(),
        point,
        normal,
    };
    let others = [Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z, -Vec3::Y].map(way_out);
    others.into_iter().fold(way_out(Vec3::Y), |best, other| {
        if other.distance > best.distance { other } else { best }
    })
}
