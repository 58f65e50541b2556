//! Time that is played between frames.
//!
//! Invariant: the room gets every moment exactly once, whether a frame or a timer brings it.

use std::time::Duration;

/// A frame that takes no longer than this is waited for.
const SLOW_FRAME: Duration = Duration::from_millis(40);

#[derive(Default)]
pub(super) struct Unseen {
    /// How much has been played since the last frame began.
    played: Duration,
    /// How much frames must not play again. Bevy reports a long wait only a frame after it ended.
    ahead: Duration,
}

impl Unseen {
    /// Begins a frame that is said to have taken `length`, and gives the part that is still to be
    /// played.
    pub fn begin_frame(&mut self, length: Duration) -> Duration {
        let ahead = self.ahead + std::mem::take(&mut self.played);
        self.ahead = ahead.saturating_sub(length);
        length.saturating_sub(ahead)
    }

    /// What is to be played now that the last frame began `waited` ago.
    pub fn wait_for_frame(&mut self, waited: Duration) -> Option<Duration> {
        (waited > SLOW_FRAME)
            .then(|| waited.saturating_sub(std::mem::replace(&mut self.played, waited)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_hidden_passes_once_though_it_is_reported_a_frame_late() {
        let (mut unseen, hidden, frame) =
            (Unseen::default(), Duration::from_secs(5), Duration::from_millis(16));
        let waits = [frame, hidden / 2, hidden].map(|waited| unseen.wait_for_frame(waited));
        assert_eq!(waits, [None, Some(hidden / 2), Some(hidden / 2)]);
        assert_eq!(
            [frame, hidden, frame].map(|length| unseen.begin_frame(length)),
            [Duration::ZERO, frame, frame]
        );
    }
}
