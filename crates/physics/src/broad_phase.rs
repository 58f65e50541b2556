//! The broad phase: finds the solids near a query without looking at each, so that far ones cost
//! almost nothing.
//!
//! The ground plan is cut into strips along x and along z. For each strip, one row of bits has the
//! solids that begin in it or earlier, and another those that end in it or later. A query is four
//! such rows ANDed together, and so comes out in the arena's order.

use avian3d::math::Vector;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

use crate::convert::STEPS_PER_UNIT;

/// How many solids share one row of bits.
const BLOCK_SIZE: usize = u64::BITS as usize;
/// How many strips each axis is cut into.
const STRIPS: usize = 64;

/// A bounding box, in steps of fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Aabb {
    min: [i64; 3],
    max: [i64; 3],
}

impl Aabb {
    /// The box between two corners. Queries end on whole steps, so rounding inward loses no query
    /// that meets these corners.
    pub fn between(min: Vector, max: Vector) -> Self {
        let steps = |corner: Vector| (corner * STEPS_PER_UNIT).to_array();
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
            let least = steps(from.min(to));
            let most = steps(from.max(to));
            let travel = steps(travel);
            (
                least + travel.min(0) - steps(shape.radius),
                most + travel.max(0) + steps(shape.radius),
            )
        };
        let Capsule { from, to, .. } = shape;
        let x = span(from.x, to.x, travel.x);
        let y = span(from.y, to.y, travel.y);
        let z = span(from.z, to.z, travel.z);
        Self { min: [x.0, y.0, z.0], max: [x.1, y.1, z.1] }
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        let meets =
            |axis: usize| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis];
        meets(1) && meets(0) && meets(2)
    }
}

pub(crate) struct BroadPhase {
    aabbs: Vec<Aabb>,
    axes: [Strips; 2],
    /// The rows along x and along z, for each block of solids.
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
    fn new(aabbs: &[Aabb], axis: usize) -> Self {
        // The strips span the solids' centres, so that one huge floor does not put everything else
        // into one strip.
        let middles = || aabbs.iter().map(|aabb| aabb.min[axis].midpoint(aabb.max[axis]));
        let start = middles().min().unwrap_or_default();
        let end = middles().max().unwrap_or_default();
        Self { start, power: (end.abs_diff(start) / STRIPS as u64).next_power_of_two().ilog2() }
    }

    #[inline]
    fn at(self, coordinate: i64) -> usize {
        ((coordinate - self.start) >> self.power).clamp(0, STRIPS as i64 - 1) as usize
    }
}

impl BroadPhase {
    pub fn new(aabbs: Vec<Aabb>) -> Self {
        let axes = [0, 2].map(|axis| Strips::new(&aabbs, axis));
        let rows = |aabbs: &[Aabb], strips: Strips, axis: usize| {
            let mut rows = Rows { begun: [0; STRIPS], unended: [0; STRIPS] };
            for (index, aabb) in aabbs.iter().enumerate() {
                let first = strips.at(aabb.min[axis]);
                let last = strips.at(aabb.max[axis]);
                for row in rows.begun[first..].iter_mut().chain(&mut rows.unended[..=last]) {
                    *row |= 1 << index;
                }
            }
            rows
        };
        let blocks = aabbs
            .chunks(BLOCK_SIZE)
            .map(|block| [rows(block, axes[0], 0), rows(block, axes[1], 2)])
            .collect();
        Self { aabbs, axes, blocks }
    }

    /// Calls `visit` with the index of every solid whose box meets `aabb`.
    #[inline]
    pub fn visit(&self, aabb: &Aabb, mut visit: impl FnMut(usize)) {
        let [along_x, along_z] = self.axes;
        let west = along_x.at(aabb.min[0]);
        let east = along_x.at(aabb.max[0]);
        let north = along_z.at(aabb.min[2]);
        let south = along_z.at(aabb.max[2]);
        for (block, [x, z]) in self.blocks.iter().enumerate() {
            let mut bits = x.begun[east] & x.unended[west] & z.begun[south] & z.unended[north];
            while bits != 0 {
                let index = block * BLOCK_SIZE + bits.trailing_zeros() as usize;
                if self.aabbs[index].meets(aabb) {
                    visit(index);
                }
                bits &= bits - 1;
            }
        }
    }
}
