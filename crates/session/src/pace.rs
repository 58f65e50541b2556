//! Turns elapsed time into ticks, and keeps this machine's clock level with its peers'.

use std::time::Duration;

/// Time beyond this is dropped, so that a long pause does not end in a fast-forward.
const MOST_OWED: Duration = Duration::from_millis(500);
/// A lead of under this many frames is left alone, even on a steady link.
const TOLERANCE: f32 = 1.0 / 64.0;
/// The same if the packets' ages are unknown, since a wait to be read then passes for a lead.
const UNDATED_TOLERANCE: f32 = 0.25;
/// About how many frames a lead and its jitter are averaged over.
const LEAD_FRAMES: f32 = 16.0;
const JITTER_FRAMES: f32 = 32.0;
/// The most frames that one sample stands for.
const LONGEST_SAMPLE: f32 = 3.0;

/// By how many frames this machine's clock is ahead of one peer's.
#[derive(Default)]
pub(crate) struct Lead {
    mean: f32,
    /// How far a sample is from the mean, on average.
    jitter: f32,
}

impl Lead {
    /// Takes a `sample` that comes `frames` after the last. A long link brings fewer samples, and the
    /// speeds would swing if that made the mean slower.
    pub fn add(&mut self, sample: f32, frames: f32) {
        let (error, weight) = (sample - self.mean, frames.clamp(1.0, LONGEST_SAMPLE));
        self.mean += error * weight / LEAD_FRAMES;
        self.jitter += (error.abs() - self.jitter) * weight / JITTER_FRAMES;
    }

    /// The part of the lead that jitter does not explain. Each peer follows the slowest that it
    /// sees, so following jitter would slow the whole match.
    pub fn frames(&self, knows_ages: bool) -> f32 {
        let tolerance = self.jitter + if knows_ages { TOLERANCE } else { UNDATED_TOLERANCE };
        self.mean - self.mean.clamp(-tolerance, tolerance)
    }
}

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
        let length = self.tick.mul_f64(1.0 + 0.02 * f64::from(frames_ahead).clamp(-5.0, 5.0));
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
        let leads = [-50.0, 0.0, 1.0, 5.0, 50.0];
        assert_eq!(leads.map(ticks_in_ten_seconds), [666, 600, 588, 545, 545]);
    }

    #[test]
    fn a_fifth_of_a_frame_is_followed_only_if_the_packets_ages_are_known() {
        let mut lead = Lead::default();
        (0..600).for_each(|_| lead.add(0.2, 1.0));
        assert!(lead.frames(true) > 0.15 && lead.frames(false) == 0.0);
    }

    #[test]
    fn jitter_changes_no_speed_and_a_real_lead_shows_through_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut leads_after_a_second = |real: f32| {
            let mut lead = Lead::default();
            let leads = std::iter::repeat_with(|| {
                lead.add(real + 4.0 * (rng.f32() - 0.5), 1.0);
                lead.frames(true)
            });
            leads.skip(60).take(3600).collect::<Vec<_>>()
        };
        assert!(leads_after_a_second(0.0).iter().all(|frames| *frames == 0.0));
        assert!(leads_after_a_second(3.0).iter().all(|frames| (0.5..3.0).contains(frames)));
    }
}
