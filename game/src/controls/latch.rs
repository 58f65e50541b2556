//! Carries presses from the display's frames to the match's ticks.
//!
//! Invariant: each press is seen as exactly one press, however short it was and however long the
//! next tick takes to come.

/// Taps beyond these, in one stall, are mashing rather than presses that anyone wants played back.
const MOST_WAITING: u8 = 4;

#[derive(Clone, Copy, Default)]
pub struct Latch {
    down: bool,
    unseen_presses: u8,
    seen_down: bool,
}

impl Latch {
    pub fn set(&mut self, down: bool) {
        if down && !self.down {
            self.unseen_presses = (self.unseen_presses + 1).min(MOST_WAITING);
        }
        self.down = down;
    }

    pub fn drop_taps(&mut self) {
        self.unseen_presses = 0;
    }

    /// Whether the button counts as held on this tick.
    pub fn sample(&mut self) -> bool {
        self.seen_down = match (self.unseen_presses, self.seen_down) {
            (0, _) => self.down,
            // The rules see a press only after a frame without one.
            (_, true) => false,
            (_, false) => {
                self.unseen_presses -= 1;
                true
            }
        };
        self.seen_down
    }
}
