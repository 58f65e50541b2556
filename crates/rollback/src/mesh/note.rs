//! What the machines in a mesh tell each other. Notes must arrive whole, once and in order.

use coyote_core::Inputs;
use serde::{Deserialize, Serialize};

use super::roster::Roster;

/// An honest note is under 5 kB.
pub(super) const LARGEST_NOTE: usize = 16 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Note {
    /// The sender's next settled frames.
    Checks(Window),
    Halt(Halt),
    /// The sender's state after a frame on which the players disagree. It is compared, never played.
    Evidence {
        frame: u32,
        state: Vec<u8>,
    },
    /// Every player agrees on this many frames, and the match ends with them.
    Finished {
        frames: u32,
    },
    /// The sender wants the final inputs, from this frame on.
    Watch {
        from: u32,
    },
    Feed(Feed),
}

/// The checksums after a run of frames.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Window {
    pub from: u32,
    pub checksums: Vec<u64>,
}

/// The sender has stopped, and wants to go on with this roster.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Halt {
    /// A machine sends one halt a round, so all who hear a whole round draw the same conclusion.
    pub round: u32,
    pub roster: Roster,
    /// Its frames that are settled but not final. One who is still catching up has no say.
    pub window: Option<Window>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Feed {
    pub from: u32,
    pub inputs: Vec<Inputs>,
    /// The checksum after these, if they are the last that the sender has.
    pub checksum: Option<u64>,
    pub roster: Roster,
}

impl Window {
    pub fn after(&self, frame: u32) -> Option<u64> {
        self.checksums.get(frame.checked_sub(self.from)? as usize).copied()
    }
}
