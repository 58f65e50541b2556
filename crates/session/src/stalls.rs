//! Counts the ticks on which a match stood still.

/// How often this machine has waited for others, after a match's first half second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stalls {
    /// All ticks of play.
    pub ticks: u32,
    /// Those that played no new frame.
    pub stalled: u32,
    /// The most of those in a row.
    pub longest: u32,
    pub(crate) in_a_row: u32,
}

impl Stalls {
    /// The share of ticks that stalled, from 0 to 100.
    pub fn percent(&self) -> f64 {
        100.0 * f64::from(self.stalled) / f64::from(self.ticks.max(1))
    }

    pub(crate) fn count(&mut self, is_stalled: bool) {
        self.ticks += 1;
        self.stalled += u32::from(is_stalled);
        self.in_a_row = if is_stalled { self.in_a_row + 1 } else { 0 };
        self.longest = self.longest.max(self.in_a_row);
    }
}
