//! A press that waits until the character is free to act on it.
//!
//! Invariant: one press buys at most one action.

use bytemuck::{Pod, Zeroable};

use crate::{Fx, Stopwatch, Verdict};

/// The latest press of one button.
///
/// ```
/// use coyote_mechanics::{Fx, InputBuffer, Verdict};
///
/// let (window, mut attack) = (Fx::int(6), InputBuffer::default());
/// attack.press();
/// (0..6).for_each(|_| attack.tick());
/// assert!(attack.is_waiting(window));
/// assert_eq!(attack.take(window), Ok(true));
/// assert_eq!(attack.take(window), Ok(false));
///
/// attack.press();
/// (0..7).for_each(|_| attack.tick());
/// assert_eq!(attack.take(window), Err(Verdict::PressExpired { frames: 1 }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct InputBuffer(Stopwatch);

impl InputBuffer {
    /// Lets one tick pass, before that tick's press is noted. Skip it during hitstop, and the press
    /// waits that out.
    #[inline]
    pub fn tick(&mut self) {
        self.0.tick();
    }

    /// Notes that the button has gone down.
    #[inline]
    pub fn press(&mut self) {
        self.0 = Stopwatch::STARTED;
    }

    /// Whether it has a press that is at most `window` ticks old.
    #[inline]
    pub fn is_waiting(self, window: Fx) -> bool {
        self.0.is_within(window)
    }

    /// Spends the press, and says whether there was one. One that is older than `window` is spent
    /// too, and gets a verdict.
    #[inline]
    pub fn take(&mut self, window: Fx) -> Result<bool, Verdict> {
        let age = core::mem::take(&mut self.0);
        age.frames_past(window)
            .map_or(Ok(age != Stopwatch::STOPPED), |frames| Err(Verdict::PressExpired { frames }))
    }

    /// The time since an unspent press.
    #[inline]
    pub fn age(self) -> Stopwatch {
        self.0
    }
}
