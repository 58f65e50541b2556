//! Jump forgiveness: a press may come slightly early or slightly late.
//!
//! Invariant: one press buys at most one jump.

use bytemuck::{Pod, Zeroable};

use crate::{Fx, Stopwatch, Verdict};

/// How forgiving a jump is. [`JumpAssist`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JumpWindows {
    coyote: Fx,
    buffer: Fx,
}

impl JumpWindows {
    /// A press may come `coyote` ticks after leaving the ground, or `buffer` ticks before a jump
    /// is possible.
    pub const fn new(coyote: Fx, buffer: Fx) -> Self {
        Self { coyote, buffer }
    }
}

/// Which allowance, if any, a jump needed. [`JumpAssist`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum JumpKind {
    /// Pressed on this frame, on the ground.
    Ground,
    /// Made after leaving the ground.
    Coyote,
    /// Pressed on an earlier frame.
    Buffered,
}

/// Why there was no jump on this frame. [`JumpAssist`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JumpRefusal {
    /// No press is waiting, or it is still waiting for the ground.
    NotNow,
    /// The press came this many frames after coyote time. It stays in the buffer.
    TooLate(u16),
    /// The press left the buffer this many frames before a jump was possible.
    TooEarly(u16),
    /// The button was let go before a jump was possible.
    Released,
}

impl JumpRefusal {
    /// What to tell the player, if a press went wrong.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::NotNow => None,
            Self::TooLate(frames) => Some(Verdict::CoyoteExpired { frames }),
            Self::TooEarly(frames) => Some(Verdict::JumpBufferExpired { frames }),
            Self::Released => Some(Verdict::JumpReleased),
        }
    }
}

/// Coyote time and the jump buffer of one character.
///
/// ```
/// use coyote_mechanics::{Fx, JumpAssist, JumpKind, JumpWindows};
///
/// let windows = JumpWindows::new(Fx::int(6), Fx::int(6));
/// let mut assist = JumpAssist::default();
/// assist.begin_frame(true, false); // On the ledge.
/// assist.begin_frame(false, true); // Off it, and only now pressing.
/// assert_eq!(assist.try_jump(windows, true), Ok(JumpKind::Coyote));
/// assert!(assist.try_jump(windows, true).is_err());
///
/// assist.begin_frame(true, false);
/// (1..=8).for_each(|frame| assist.begin_frame(false, frame == 8));
/// let verdict = assist.try_jump(windows, true).unwrap_err().verdict().unwrap();
/// assert_eq!(verdict.to_string(), "jump 2 frames after coyote time");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct JumpAssist {
    since_ground: Stopwatch,
    since_press: Stopwatch,
}

impl JumpAssist {
    /// Lets a tick pass, then notes whether the last frame ended on the ground and whether the
    /// button went down on this one.
    ///
    /// `grounded` must be false from the frame after a jump, even if the feet have not left yet.
    /// Otherwise coyote time starts again, and allows a second jump.
    pub fn begin_frame(&mut self, grounded: bool, pressed: bool) {
        self.since_ground.tick();
        self.since_press.tick();
        if grounded {
            self.since_ground = Stopwatch::STARTED;
        }
        if pressed {
            self.press();
        }
    }

    /// Notes a press while time stands still, as it does in hitstop.
    pub fn press(&mut self) {
        self.since_press = Stopwatch::STARTED;
    }

    /// Spends the press on something else, such as a jump in the air, so that it buys no jump on
    /// landing.
    ///
    /// ```
    /// # use coyote_mechanics::{Fx, JumpAssist, JumpWindows};
    /// let mut assist = JumpAssist::default();
    /// assist.begin_frame(false, true);
    /// assist.forget_press();
    /// assist.begin_frame(true, false);
    /// assert!(assist.try_jump(JumpWindows::new(Fx::int(6), Fx::int(6)), true).is_err());
    /// ```
    pub fn forget_press(&mut self) {
        self.since_press = Stopwatch::STOPPED;
    }

    /// Ends coyote time, as being launched must.
    pub fn forget_ground(&mut self) {
        self.since_ground = Stopwatch::STOPPED;
    }

    /// Spends the press and coyote time if both are good and the button is `held`.
    /// Call it on the frames when the character is free to jump.
    ///
    /// A press that was too early or has been let go is spent too. For a tap to count, pass `true`
    /// as `held`.
    pub fn try_jump(&mut self, windows: JumpWindows, held: bool) -> Result<JumpKind, JumpRefusal> {
        let Self { since_ground, since_press } = *self;
        let fresh = since_press == Stopwatch::STARTED;
        if since_press == Stopwatch::STOPPED {
            return Err(JumpRefusal::NotNow);
        }
        if !since_ground.is_within(windows.coyote) {
            let late = since_ground.frames_past(windows.coyote).filter(|_| fresh);
            return Err(late.map_or(JumpRefusal::NotNow, JumpRefusal::TooLate));
        }
        self.since_press = Stopwatch::STOPPED;
        if let Some(frames) = since_press.frames_past(windows.buffer) {
            return Err(JumpRefusal::TooEarly(frames));
        }
        if !held {
            return Err(JumpRefusal::Released);
        }
        // Leftover coyote time would turn a quick second press into an air jump.
        self.forget_ground();
        Ok(match (since_ground == Stopwatch::STARTED, fresh) {
            (false, _) => JumpKind::Coyote,
            (true, true) => JumpKind::Ground,
            (true, false) => JumpKind::Buffered,
        })
    }

    /// The time since the character stood on the ground; stopped by a jump or a launch.
    pub fn since_ground(&self) -> Stopwatch {
        self.since_ground
    }

    /// The time since an unspent press.
    pub fn since_press(&self) -> Stopwatch {
        self.since_press
    }
}
