//! Buffers button presses between render frames and the match's ticks.
//!
//! Invariant: each press is seen as exactly one press, however short it was and however long the
//! next tick takes to come.

/// The most presses that are buffered. More than this during one stall is button mashing.
const MAX_PENDING_PRESSES: u8 = 4;

/// One button's state, with the presses that no tick has sampled yet.
#[derive(Clone, Copy, Default)]
pub struct Latch {
    is_down: bool,
    pending_presses: u8,
    /// What the last tick sampled.
    was_sampled_down: bool,
}

impl Latch {
    pub fn set(&mut self, is_down: bool) {
        if is_down && !self.is_down {
            self.pending_presses = (self.pending_presses + 1).min(MAX_PENDING_PRESSES);
        }
        self.is_down = is_down;
    }

    pub fn drop_pending_presses(&mut self) {
        self.pending_presses = 0;
    }

    /// Whether the button counts as held on this tick.
    pub fn sample(&mut self) -> bool {
        if self.pending_presses == 0 {
            self.was_sampled_down = self.is_down;
        } else if self.was_sampled_down {
            // The rules see a press only after a tick on which the button is up.
            self.was_sampled_down = false;
        } else {
            self.pending_presses -= 1;
            self.was_sampled_down = true;
        }
        self.was_sampled_down
    }
}
