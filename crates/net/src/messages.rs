//! What peers say to each other reliably.

use coyote_content::Bundle;
use coyote_core::{Checksum, MatchSetup};
use coyote_replay::{FINGERPRINT, state_fingerprint};
use coyote_rollback::{MatchId, Peer};
use serde::{Deserialize, Serialize};

use crate::keys::Badge;
use crate::lobby::bad_setup;
use crate::{NetError, Profile, Terms};

/// Changes whenever peers would misunderstand each other's messages or packets.
const PROTOCOL: u32 = 5;
/// Only a message with a setup or a bundle in it has reason to be longer.
const LARGEST_CHATTER: usize = 20 * 1024;
const LARGEST_PARCEL: usize = 256 * 1024;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// Always the first message. Its place and its shape must never change.
    Hello(Hello),
    /// Always the second: whose visit this is, signed for this line alone. Seats are held by that.
    Proof {
        badge: Badge,
        signature: Vec<u8>,
    },
    Status(Status),
    /// From the host, to those who are to play.
    Start(Start),
    /// The sender will not play in this match after all, or has stopped watching it.
    Abandon(MatchId),
    /// The sender wants to follow the match that the receiver is in.
    AskToWatch,
    /// The answer to that.
    Show(Start),
    /// The sender has caught up, and wants its seat back.
    Claim,
    /// For the match's mesh.
    Note(Vec<u8>),
    /// What is played if the sender is the host. It follows the proof.
    Content(Bundle),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub version: Version,
    /// How much longer the sender finds that it has been here than the receiver. Each learns the
    /// other's figure, so both pick the same one as the earlier.
    pub lead: i64,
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
    /// Those of the others who were here when it came.
    pub seniors: Vec<Peer>,
    pub can_carry: bool,
    pub engagement: Option<Engagement>,
    /// The peers that it has a settled route to.
    pub sees: Vec<Peer>,
    /// The number in the name that it was given for a match, for want of its own.
    pub number: Option<u8>,
}

/// The match that a peer plays in or watches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Engagement {
    pub id: MatchId,
    pub is_seated: bool,
    /// The machines that have seats.
    pub players: Vec<Peer>,
    pub vacancies: Vec<Vacancy>,
}

/// A seat that is waiting for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Vacancy {
    pub badge: Badge,
    /// Who had it last.
    pub leaver: Peer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Start {
    pub id: MatchId,
    pub seats: Vec<Seating>,
    pub frames: Option<u32>,
    /// JSON, left unparsed here so that rules which fail their checks can be reported as such.
    setup: String,
    pub rules_hash: Checksum,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub peer: Peer,
    pub badge: Badge,
    pub name: String,
}

impl Version {
    pub fn of_this_build() -> Self {
        // Peers must play by the same rules, and they compare the bytes of their states.
        Self { protocol: PROTOCOL, fingerprint: Checksum(FINGERPRINT.0 ^ state_fingerprint().0) }
    }
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a message has no unsized parts")
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let message = postcard::from_bytes(bytes)
            .inspect_err(|error| tracing::debug!("a message was dropped: {error}"));
        message.ok().filter(|message: &Self| bytes.len() <= message.longest())
    }

    /// Whether a peer would take it.
    pub fn fits(&self) -> bool {
        self.encode().len() <= self.longest()
    }

    fn longest(&self) -> usize {
        match self {
            Self::Start(_) | Self::Show(_) => usize::MAX,
            Self::Content(_) => LARGEST_PARCEL,
            _ => LARGEST_CHATTER,
        }
    }
}

impl Start {
    pub fn new(
        id: MatchId,
        seats: Vec<Seating>,
        frames: Option<u32>,
        setup: &MatchSetup,
    ) -> Result<Self, NetError> {
        Ok(Self {
            id,
            seats,
            frames,
            setup: serde_json::to_string(setup).map_err(bad_setup)?,
            rules_hash: hash(setup, FINGERPRINT),
        })
    }

    /// The host's rules, once they have passed the same checks as a file's.
    pub fn setup(&self) -> Result<MatchSetup, NetError> {
        let setup: MatchSetup = serde_json::from_str(&self.setup).map_err(bad_setup)?;
        if hash(&setup, FINGERPRINT) != self.rules_hash {
            return Err(NetError::OtherVersion);
        }
        if self.seats.len() != setup.seats().count() {
            return Err(bad_setup("its players and its fighters differ in number"));
        }
        Ok(setup)
    }
}

/// A checksum of the rules as this build understands them, and of the `fingerprint` of how it plays
/// them.
pub(crate) fn hash(setup: &MatchSetup, fingerprint: Checksum) -> Checksum {
    let rules = serde_json::to_vec(setup).expect("a setup has only text for keys");
    Checksum(xxhash_rust::xxh3::xxh3_64_with_seed(&rules, fingerprint.0))
}
