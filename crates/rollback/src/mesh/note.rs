//! What the machines in a mesh tell each other. Notes must arrive whole, once and in order.

use coyote_core::Inputs;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use crate::{Frame, MatchId, Peer};

/// An honest note is under 5 kB.
const LARGEST_NOTE: usize = 16 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Note {
    /// The sender's next settled frames.
    Checks(Window),
    Halt(Halt),
    /// The sender's state after a frame on which the players disagree. It is compared, never
    /// played.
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
    pub fn new<'a>(from: u32, frames: impl IntoIterator<Item = &'a Frame>) -> Self {
        Self { from, checksums: frames.into_iter().map(|frame| frame.state.checksum().0).collect() }
    }

    pub fn after(&self, frame: u32) -> Option<u64> {
        self.checksums.get(frame.checked_sub(self.from)? as usize).copied()
    }
}

/// Turns one machine's notes about one match into bytes, and back.
pub(super) struct Post {
    id: MatchId,
    me: Peer,
    outgoing: Vec<(Peer, Vec<u8>)>,
}

impl Post {
    pub fn new(id: MatchId, me: Peer) -> Self {
        Self { id, me, outgoing: Vec::new() }
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn tell(&mut self, peers: impl IntoIterator<Item = Peer>, note: &Note) {
        let bytes = postcard::to_stdvec(&(self.id, note)).expect("a note has no unsized parts");
        self.outgoing.extend(
            peers.into_iter().filter(|peer| *peer != self.me).map(|peer| (peer, bytes.clone())),
        );
    }

    pub fn take(&mut self) -> Vec<(Peer, Vec<u8>)> {
        std::mem::take(&mut self.outgoing)
    }

    /// The note in `bytes`, unless it is damaged or of another match.
    pub fn open(&self, from: Peer, bytes: &[u8]) -> Option<Note> {
        let bytes = Some(bytes).filter(|bytes| bytes.len() <= LARGEST_NOTE && from != self.me)?;
        let (id, note): (MatchId, Note) = postcard::from_bytes(bytes).ok()?;
        (id == self.id).then_some(note)
    }
}
