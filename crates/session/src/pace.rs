//! Turns elapsed time into ticks, and keeps this machine's clock level with its peers'.

use std::time::Duration;

/// Time beyond this is dropped, so that a long pause does not end in a fast-forward.
const MOST_OWED: Duration = Duration::from_millis(500);
/// A lead of under this many frames is noise.
const TOLERANCE: f32 = 0.3;

pub(crate) struct Pace {
    tick: Duration,
    owed: Duration,
}

impl Pace {
    pub fn new(tick: Duration) -> Self {
        Self { tick, owed: Duration::ZERO }
    }

    pub fn add(&mut self, elapsed: Duration) {
        self.owed = self.owed.saturating_add(elapsed).min(MOST_OWED.max(2 * self.tick));
    }

    /// Takes the time for one tick, if that much is owed. Each frame by which this peer is ahead
    /// makes a tick 2% longer, and each by which it is behind 2% shorter. The limit is 10%, which
    /// is too little to see.
    pub fn take_tick(&mut self, frames_ahead: f32) -> bool {
        let length = if frames_ahead.abs() < TOLERANCE {
            self.tick
        } else {
            self.tick.mul_f32(1.0 + 0.02 * frames_ahead.clamp(-5.0, 5.0))
        };
        let is_due = self.owed >= length;
        if is_due {
            self.owed -= length;
        }
        is_due
    }

    pub fn tick_fraction(&self) -> f32 {
        self.owed.div_duration_f32(self.tick).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in_ten_seconds(frames_ahead: f32) -> usize {
        let mut pace = Pace::new(Duration::from_secs(1) / 60);
        let mut ticks = 0;
        for _ in 0..1000 {
            pace.add(Duration::from_millis(10));
            ticks += std::iter::from_fn(|| pace.take_tick(frames_ahead).then_some(())).count();
        }
        ticks
    }

    #[test]
    fn a_peer_changes_its_speed_by_at_most_a_tenth() {
        let leads = [-50.0, -0.2, 0.0, 1.0, 5.0, 50.0];
        assert_eq!(leads.map(ticks_in_ten_seconds), [666, 600, 600, 588, 545, 545]);
    }
}
