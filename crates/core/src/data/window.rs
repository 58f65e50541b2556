//! Windows: runs of a move's frames in which its fighter has some property.

use serde::{Deserialize, Serialize};

use super::{FrameRange, Move};
use coyote_mechanics::Fx;

/// A property, and the frames that have it. The frames count from the move's frame 0, and windows
/// may overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Window {
    /// Nothing touches the fighter.
    Invulnerable {
        /// The frames of the window.
        frames: FrameRange,
    },
    /// A hit takes health, but neither stuns nor moves the fighter.
    Armour {
        /// The frames of the window.
        frames: FrameRange,
        /// A hit whose data has more damage than this goes through.
        damage: u16,
    },
    /// A hit does nothing, and makes [`Condition::Countered`](super::Condition) hold.
    Counter {
        /// The frames of the window.
        frames: FrameRange,
    },
    /// The fighter has this velocity. With neither `forward` nor `right` it steers as usual, and
    /// without `up` it falls as usual.
    Motion {
        /// The frames of the window.
        frames: FrameRange,
        /// The fighter's speed along its facing.
        #[serde(default)]
        forward: Option<Fx>,
        /// The fighter's upward speed.
        #[serde(default)]
        up: Option<Fx>,
        /// The fighter's speed to its right.
        #[serde(default)]
        right: Option<Fx>,
    },
}

/// Whether a motion of this `up` speed keeps a fighter from falling. One that sinks by less than
/// 1 m/s does, or a held loop of it would hover for most of a round.
pub(crate) fn is_rise(up: Fx) -> bool {
    up > -Fx::ONE
}

impl Window {
    /// The frames that the window is open in.
    pub fn frames(&self) -> FrameRange {
        let (Self::Invulnerable { frames }
        | Self::Armour { frames, .. }
        | Self::Counter { frames }
        | Self::Motion { frames, .. }) = *self;
        frames
    }
}

impl Move {
    /// The windows that are open on the move's `frame`.
    pub fn windows_on(&self, frame: u16) -> impl Iterator<Item = &Window> {
        self.windows.iter().filter(move |window| window.frames().contains(frame))
    }

    /// The speeds forward, up and to the right that the move sets on its `frame`.
    pub fn motion_on(&self, frame: u16) -> [Option<Fx>; 3] {
        let motion = self.windows_on(frame).find_map(|window| match *window {
            Window::Motion { forward, up, right, .. } => Some([forward, up, right]),
            _ => None,
        });
        motion.unwrap_or_default()
    }

    /// Whether the move keeps its fighter from falling. Such a move works once until the fighter
    /// lands or is hit.
    pub fn rises(&self) -> bool {
        self.windows
            .iter()
            .any(|window| matches!(window, Window::Motion { up: Some(up), .. } if is_rise(*up)))
    }
}
