//! What peers say to each other on the reliable channel, and how it is cut into packets.
//!
//! Messages are JSON, so that peers of different versions can still read each other's greeting.

use coyote_core::Checksum;
use coyote_rollback::MatchId;
use matchbox_socket::PeerId;
use serde::{Deserialize, Serialize};

use crate::{Profile, Terms};

/// Changes whenever peers would misunderstand each other's messages or packets.
pub(crate) const PROTOCOL: u32 = 1;
/// Natively, a message over 64 KiB vanishes without an error.
const CHUNK: usize = 16 * 1024;
/// Room for the largest arena and four large fighters.
const LARGEST_MESSAGE: usize = 2 << 20;
const MORE: u8 = 0;
const LAST: u8 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// Always the first message. Its shape must never change.
    Hello {
        protocol: u32,
        behaviour: Checksum,
    },
    Status(Status),
    Start(Start),
    /// The sender's last frame is final.
    Done {
        id: MatchId,
        frames: u32,
        checksum: Checksum,
    },
    /// The sender has every player's `Done`, and needs nothing more.
    Settled(MatchId),
    /// The sender's game differs from someone's after this frame.
    Desync {
        id: MatchId,
        frame: u32,
    },
    /// The sender has stopped playing before the end.
    Abandon(MatchId),
}

/// Everything about a peer in the lobby. It is sent whole whenever any of it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub profile: Profile,
    pub terms: Terms,
    pub playing: bool,
    /// The peers that it has a working connection with.
    pub sees: Vec<PeerId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Start {
    pub id: MatchId,
    pub seats: Vec<PeerId>,
    pub frames: Option<u32>,
    /// Left unparsed here, so that rules which fail their checks can be reported as such.
    pub setup: serde_json::Value,
    pub rules_hash: Checksum,
}

impl Message {
    pub fn chunks(&self) -> Vec<Vec<u8>> {
        let text = serde_json::to_vec(self).expect("a message has only text for keys");
        let last = text.len().div_ceil(CHUNK) - 1;
        let mark = |(index, chunk): (usize, &[u8])| [&[if index == last { LAST } else { MORE }], chunk].concat();
        text.chunks(CHUNK).enumerate().map(mark).collect()
    }
}

/// Puts one peer's chunks back together.
#[derive(Default)]
pub(crate) struct Assembler(Vec<u8>);

impl Assembler {
    /// Gives a message when `chunk` completes one. What is too long or makes no sense is dropped.
    pub fn push(&mut self, chunk: &[u8]) -> Option<Message> {
        let (mark, part) = chunk.split_first()?;
        if self.0.len() + part.len() <= LARGEST_MESSAGE {
            self.0.extend_from_slice(part);
        }
        let text = (*mark == LAST).then(|| std::mem::take(&mut self.0))?;
        serde_json::from_slice(&text).inspect_err(|error| tracing::warn!("a peer's message was dropped: {error}")).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status_with_name_of(length: usize) -> Message {
        let profile = Profile { name: "x".repeat(length), ..Profile::default() };
        Message::Status(Status { profile, ..Status::default() })
    }

    #[test]
    fn a_long_message_arrives_whole_and_an_endless_one_is_dropped() {
        let mut assembler = Assembler::default();
        let mut deliver = |message: Message| message.chunks().iter().filter_map(|chunk| assembler.push(chunk)).last();
        assert!(deliver(status_with_name_of(LARGEST_MESSAGE)).is_none());
        let Some(Message::Status(status)) = deliver(status_with_name_of(100_000)) else { panic!("it was lost") };
        assert_eq!(status.profile.name.len(), 100_000);
    }
}
