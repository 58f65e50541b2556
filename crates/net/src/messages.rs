//! What the members of a room say to each other about the lobby.

use std::time::Duration;

use coyote_content::Bundle;
use coyote_core::Checksum;
use coyote_replay::{FINGERPRINT, state_fingerprint};
use coyote_rollback::PeerId;
use coyote_socket::PublicKey;
use serde::{Deserialize, Serialize};

use crate::ledger::MatchResult;
use crate::terms::TermsDigest;
use crate::{Ledger, Phrase, Profile, Terms};

/// Changes whenever peers would misunderstand each other's messages or packets.
const PROTOCOL: u32 = 8;
const LARGEST_STATUS: usize = 20 * 1024;
const LARGEST_CONTENT: usize = 256 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// Always the first message. Its place and its shape must never change.
    Hello(Hello),
    Status(Box<Status>),
    /// The sender takes the receiver for the host, and wants its content.
    AskForContent,
    /// The answer to that.
    Content(Bundle),
    Say(Phrase),
    /// The host is leaving for the room of this name, and the receiver is to follow.
    Move(String),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub version: Version,
    /// How long the sender had been in the room when the two met.
    pub stay: Duration,
    /// Whether the receiver came before the sender, if the sender knows that for itself.
    pub you_came_first: Option<bool>,
}

/// Peers can play together only if theirs are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Version {
    pub protocol: u32,
    pub fingerprint: Checksum,
}

/// Everything about a peer in the lobby. It is sent whole whenever any of it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub profile: Profile,
    pub terms: Terms,
    /// Those of the others who were here when it came, and any of them who have lately gone.
    pub seniors: Vec<PeerId>,
    pub activity: Activity,
    /// The peers that it has a settled route to.
    pub sees: Vec<PeerId>,
    /// The number in the name that it was given for a match, for want of its own.
    pub number: Option<u8>,
    pub handover: Option<Handover>,
    /// Whether it was the host when it gave up its seat, and so stays that.
    pub keeps_hosting: bool,
    /// The terms that it is ready for. With none, any will do.
    pub agreed_to: Option<TermsDigest>,
    /// A count that rises when its player does anything.
    pub activity_count: u32,
    /// The host's, or a copy of that.
    pub ledger: Ledger,
    /// From the host: who is about to be benched for being idle, and in how many seconds.
    pub countdowns: Vec<(PeerId, u8)>,
    /// The last match that it saw to its end.
    pub result: Option<MatchResult>,
    /// Its key in the room that it was moved from.
    pub former_key: Option<PublicKey>,
}

impl Status {
    /// How many seats it wants.
    pub fn seats(&self) -> usize {
        1 + self.profile.guests.len()
    }

    pub fn may_host(&self) -> bool {
        !self.profile.spectates || self.keeps_hosting
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    #[default]
    Idle,
    Watching,
    Playing,
}

/// A host's word that another member is to be host. It counts only from whoever is host without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Handover {
    pub to: PeerId,
    /// Higher than that of the handover which made its sender host.
    pub number: u32,
}

impl Version {
    pub fn of_this_build() -> Self {
        // Peers must play by the same rules, and they compare the bytes of their states.
        Self { protocol: PROTOCOL, fingerprint: Checksum(FINGERPRINT.0 ^ state_fingerprint().0) }
    }
}

impl Message {
    /// `None` if it is longer than a peer would take.
    pub fn encode(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok().filter(|bytes| bytes.len() <= self.longest())
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let message = postcard::from_bytes(bytes)
            .inspect_err(|error| tracing::debug!("a message was dropped: {error}"));
        message.ok().filter(|message: &Self| bytes.len() <= message.longest())
    }

    fn longest(&self) -> usize {
        if let Self::Content(_) = self { LARGEST_CONTENT } else { LARGEST_STATUS }
    }
}
