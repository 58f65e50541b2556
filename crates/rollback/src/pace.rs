//! Turns elapsed time into ticks. GGRS says who is ahead, but leaves the slowing down to us.

use std::time::Duration;

use coyote_core::FRAMES_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// Time beyond this is dropped, so that a long pause does not end in a fast-forward.
const MOST_OWED: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Pace {
    owed: Duration,
}

impl Pace {
    pub fn add(&mut self, elapsed: Duration) {
        self.owed = self.owed.saturating_add(elapsed).min(MOST_OWED);
    }

    /// Takes the time for one tick, if that much is owed. Each frame by which this peer is ahead
    /// makes a tick 2% longer, up to 10%, which is too little to see.
    pub fn take_tick(&mut self, frames_ahead: i32) -> bool {
        let length = TICK * (100 + 2 * frames_ahead.clamp(0, 5).unsigned_abs()) / 100;
        if self.owed < length {
            return false;
        }
        self.owed -= length;
        true
    }

    pub fn tick_fraction(&self) -> f32 {
        self.owed.div_duration_f32(TICK).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in_ten_seconds(frames_ahead: i32) -> usize {
        let mut pace = Pace::default();
        let mut ticks = 0;
        for _ in 0..1000 {
            pace.add(Duration::from_millis(10));
            ticks += std::iter::from_fn(|| pace.take_tick(frames_ahead).then_some(())).count();
        }
        ticks
    }

    #[test]
    fn a_peer_that_is_ahead_slows_by_at_most_a_tenth() {
        assert_eq!([-3, 0, 1, 5, 50].map(ticks_in_ten_seconds), [600, 600, 588, 545, 545]);
    }
}
