//! Splits real time between drawn frames and the background timer.
//!
//! Invariant: the room plays each moment exactly once, whether a frame or the timer brings it.

use std::time::Duration;

/// The timer plays nothing until a frame has taken longer than this.
const SLOW_FRAME: Duration = Duration::from_millis(40);

/// Counts the time that the background timer has played, so that frames do not play it again.
#[derive(Default)]
pub(super) struct BackgroundClock {
    /// The time that the timer has played since the last frame began.
    played: Duration,
    /// Time already played that coming frames must skip. Bevy reports a long wait one frame late.
    ahead: Duration,
}

impl BackgroundClock {
    /// Begins a frame that Bevy says took `length`, and returns the part that is still to be
    /// played.
    pub fn begin_frame(&mut self, length: Duration) -> Duration {
        let ahead = self.ahead + std::mem::take(&mut self.played);
        self.ahead = ahead.saturating_sub(length);
        length.saturating_sub(ahead)
    }

    /// The time for the timer to play, given that the last frame began `waited` ago.
    pub fn wait_for_frame(&mut self, waited: Duration) -> Option<Duration> {
        if waited <= SLOW_FRAME {
            return None;
        }
        let unplayed = waited.saturating_sub(self.played);
        self.played = waited;
        Some(unplayed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_hidden_passes_once_though_it_is_reported_a_frame_late() {
        let mut clock = BackgroundClock::default();
        let hidden = Duration::from_secs(5);
        let frame = Duration::from_millis(16);
        let waits = [frame, hidden / 2, hidden].map(|waited| clock.wait_for_frame(waited));
        assert_eq!(waits, [None, Some(hidden / 2), Some(hidden / 2)]);
        assert_eq!(
            [frame, hidden, frame].map(|length| clock.begin_frame(length)),
            [Duration::ZERO, frame, frame]
        );
    }
}
