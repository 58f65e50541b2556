//! Finds the solids near a query without looking at each, so that far ones cost almost nothing.
//!
//! The ground plan is cut into strips along x and along z. For each strip, one row of bits has the
//! solids that begin by it, and another those that end in it or later. A query is four such rows
//! ANDed together, and so comes out in the arena's order.

use avian3d::math::Vector;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

const STRIPS: usize = 64;

/// A bounding box, in steps of fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    min: [i64; 3],
    max: [i64; 3],
}

impl Extent {
    /// Queries end on whole steps, so rounding inward loses none that meets these corners.
    pub fn between(min: Vector, max: Vector) -> Self {
        let steps = |corner: Vector| (corner * 65_536.0).to_array();
        Self {
            min: steps(min).map(|part| part.ceil() as i64),
            max: steps(max).map(|part| part.floor() as i64),
        }
    }

    /// Everything that `shape` covers on its way through `travel`.
    #[inline]
    pub fn of(shape: &Capsule, travel: Vec3) -> Self {
        let steps = |value: Fx| i64::from(value.to_bits());
        let span = |from: Fx, to: Fx, travel: Fx| {
            let (least, most, travel) = (steps(from.min(to)), steps(from.max(to)), steps(travel));
            (
                least + travel.min(0) - steps(shape.radius),
                most + travel.max(0) + steps(shape.radius),
            )
        };
        let Capsule { from, to, .. } = shape;
        let (x, y, z) = (
            span(from.x, to.x, travel.x),
            span(from.y, to.y, travel.y),
            span(from.z, to.z, travel.z),
        );
        Self { min: [x.0, y.0, z.0], max: [x.1, y.1, z.1] }
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        let meets =
            |axis: usize| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis];
        meets(1) && meets(0) && meets(2)
    }
}

pub(crate) struct Index {
    extents: Vec<Extent>,
    axes: [Strips; 2],
    /// For each 64 solids.
    blocks: Vec<[Rows; 2]>,
}

#[derive(Clone, Copy)]
struct Strips {
    start: i64,
    /// A strip is two to this power of steps wide.
    power: u32,
}

#[derive(Clone, Copy)]
struct Rows {
    begun: [u64; STRIPS],
    unended: [u64; STRIPS],
}

impl Strips {
    fn new(extents: &[Extent], axis: usize) -> Self {
        // By middles, so that one huge floor does not put everything else into one strip.
        let middles = || extents.iter().map(|extent| extent.min[axis].midpoint(extent.max[axis]));
        let (start, end) =
            (middles().min().unwrap_or_default(), middles().max().unwrap_or_default());
        Self { start, power: (end.abs_diff(start) / STRIPS as u64).next_power_of_two().ilog2() }
    }

    #[inline]
    fn at(self, place: i64) -> usize {
        ((place - self.start) >> self.power).clamp(0, STRIPS as i64 - 1) as usize
    }
}

impl Index {
    pub fn new(extents: Vec<Extent>) -> Self {
        let axes = [0, 2].map(|axis| Strips::new(&extents, axis));
        let rows = |extents: &[Extent], strips: Strips, axis: usize| {
            let mut rows = Rows { begun: [0; STRIPS], unended: [0; STRIPS] };
            for (place, extent) in extents.iter().enumerate() {
                let (first, last) = (strips.at(extent.min[axis]), strips.at(extent.max[axis]));
                rows.begun[first..]
                    .iter_mut()
                    .chain(&mut rows.unended[..=last])
                    .for_each(|row| *row |= 1 << place);
            }
            rows
        };
        let blocks = extents
            .chunks(64)
            .map(|block| [rows(block, axes[0], 0), rows(block, axes[1], 2)])
            .collect();
        Self { extents, axes, blocks }
    }

    /// Visits the place of every solid whose extent meets `extent`.
    #[inline]
    pub fn visit(&self, extent: &Extent, mut visit: impl FnMut(usize)) {
        let ([along_x, along_z], Extent { min, max }) = (self.axes, extent);
        let (west, east, north, south) =
            (along_x.at(min[0]), along_x.at(max[0]), along_z.at(min[2]), along_z.at(max[2]));
        for (block, [x, z]) in self.blocks.iter().enumerate() {
            let mut bits = x.begun[east] & x.unended[west] & z.begun[south] & z.unended[north];
            while bits != 0 {
                let place = block * 64 + bits.trailing_zeros() as usize;
                if self.extents[place].meets(extent) {
                    visit(place);
                }
                bits &= bits - 1;
            }
        }
    }
}
