//! Finds the solids near a query without looking at each, so that far ones cost almost nothing.
//!
//! The ground plan is cut into strips along x and along z. For each strip, one row of bits has the
//! solids that begin by it, and another those that end in it or later. A query is four such rows
//! ANDed together, and so comes out in the arena's order.

use crate::solid::Extent;

const STRIPS: usize = 64;

pub(crate) struct Index {
    axes: [Strips; 2],
}

struct Strips {
    axis: usize,
    start: f64,
    per_metre: f64,
    begun: Vec<Vec<u64>>,
    unended: Vec<Vec<u64>>,
}

impl Strips {
    fn new(extents: &[Extent], axis: usize) -> Self {
        // By middles, so that one huge floor does not put everything else into one strip.
        let middles = || extents.iter().map(|extent| extent.min[axis].midpoint(extent.max[axis]));
        let (start, end) = (middles().fold(f64::MAX, f64::min), middles().fold(f64::MIN, f64::max));
        let rows = vec![vec![0; extents.len().div_ceil(64)]; STRIPS];
        let mut strips =
            Self { axis, start, per_metre: STRIPS as f64 / (end - start).max(1.0), begun: rows.clone(), unended: rows };
        for (place, extent) in extents.iter().enumerate() {
            let [first, last] = strips.span(extent);
            let rows = strips.begun[first..].iter_mut().chain(&mut strips.unended[..=last]);
            rows.for_each(|row| row[place / 64] |= 1 << (place % 64));
        }
        strips
    }

    fn span(&self, extent: &Extent) -> [usize; 2] {
        [extent.min, extent.max]
            .map(|corner| (((corner[self.axis] - self.start) * self.per_metre) as u32 as usize).min(STRIPS - 1))
    }

    fn rows(&self, extent: &Extent) -> [&[u64]; 2] {
        let [first, last] = self.span(extent);
        [&self.begun[last], &self.unended[first]]
    }
}

impl Index {
    pub fn new(extents: &[Extent]) -> Self {
        Self { axes: [0, 2].map(|axis| Strips::new(extents, axis)) }
    }

    /// Visits the place of every solid that meets `extent`, and of a few that come close.
    pub fn visit(&self, extent: &Extent, mut visit: impl FnMut(usize)) {
        let ([a, b], [c, d]) = (self.axes[0].rows(extent), self.axes[1].rows(extent));
        for word in 0..a.len() {
            let mut bits = a[word] & b[word] & c[word] & d[word];
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}
