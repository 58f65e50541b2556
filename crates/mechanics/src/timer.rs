//! Time that rolls back: counted in ticks, where one step is 1.0, and never read from a clock.
//!
//! Invariant: all zeroes means stopped, so a zeroed state has nothing running.

use bytemuck::{Pod, Zeroable};

use crate::Fx;

/// Counts down to zero, from at most 32,767 ticks: nine minutes at 60 a second.
///
/// ```
/// use coyote_mechanics::{Fx, Timer};
///
/// let mut stun = Timer::new(Fx::ratio(3, 2));
/// stun.tick();
/// assert!(stun.is_running());
/// stun.tick();
/// assert!(!stun.is_running());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Timer(Fx);

impl Timer {
    /// A timer that has run out.
    pub const STOPPED: Self = Self(Fx::ZERO);
    /// A timer that never runs out.
    pub const FOREVER: Self = Self(Fx::MAX);

    /// A timer with `ticks` to go. [`Fx::MAX`], to which [`Fx::from_f64`] clamps, means for ever.
    #[inline]
    pub fn new(ticks: Fx) -> Self {
        Self(ticks.max(Fx::ZERO))
    }

    /// Lets one tick pass.
    #[inline]
    pub fn tick(&mut self) {
        if *self != Self::FOREVER {
            *self = Self::new(self.0.max(Fx::ONE) - Fx::ONE);
        }
    }

    /// Makes sure that at least `ticks` remain.
    #[inline]
    pub fn extend_to(&mut self, ticks: Fx) {
        self.0 = self.0.max(ticks);
    }

    /// Whether any time remains.
    #[inline]
    pub fn is_running(self) -> bool {
        self.0 > Fx::ZERO
    }

    /// How many more calls of [`tick`](Self::tick) it takes to run out. It is always 32,768 for
    /// [`FOREVER`](Self::FOREVER).
    #[inline]
    pub fn frames_left(self) -> u16 {
        self.0.to_bits().max(0).unsigned_abs().div_ceil(1 << 16) as u16
    }
}

/// Counts up from a moment, so that it knows both whether a window is open and by how much it
/// was missed. A window is from 0 to 29,000 ticks.
///
/// ```
/// use coyote_mechanics::{Fx, Stopwatch};
///
/// let window = Fx::ratio(72, 10);
/// let mut since_press = Stopwatch::STARTED;
/// (0..7).for_each(|_| since_press.tick());
/// assert!(since_press.is_within(window));
/// since_press.tick();
/// assert_eq!(since_press.frames_past(window), Some(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Stopwatch(
    /// One more than the ticks elapsed, which leaves zero to mean stopped.
    Fx,
);

impl Stopwatch {
    /// Nothing has happened, or it has been used up.
    pub const STOPPED: Self = Self(Fx::ZERO);
    /// It happened on this tick.
    pub const STARTED: Self = Self(Fx::ONE);
    const LONGEST: Fx = Fx::int(30_000);

    /// Lets one tick pass. The count stays at about eight minutes once it gets there.
    #[inline]
    pub fn tick(&mut self) {
        if self.0 > Fx::ZERO && self.0 < Self::LONGEST {
            self.0 += Fx::ONE;
        }
    }

    /// The ticks since it started, unless it is stopped.
    #[inline]
    pub fn elapsed(self) -> Option<Fx> {
        (self.0 > Fx::ZERO).then(|| self.0 - Fx::ONE)
    }

    /// Whether it started at most `window` ticks ago.
    #[inline]
    pub fn is_within(self, window: Fx) -> bool {
        self.elapsed().is_some_and(|elapsed| elapsed <= window)
    }

    /// How many frames ago `window` closed, if it has.
    #[inline]
    pub fn frames_past(self, window: Fx) -> Option<u16> {
        let over = Timer::new(self.elapsed()? - window);
        over.is_running().then(|| over.frames_left())
    }
}
