//! Who a peer is: a key that lasts, and an id for one stay in a room.
//!
//! Invariant: an id is a hash of its peer's key. So nobody can answer to another's id, whoever
//! introduced them.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One socket's stay in a room. It lasts across reconnections, and is new each time a link is
/// opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId(pub u64);

/// A player's X25519 key in one room. It is the same whenever they open that room's link, and only
/// they can connect with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PublicKey(pub [u8; 32]);

/// What an id is made from. The signalling passes it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The player's key.
    pub key: PublicKey,
    /// New for each stay. Only its peer can use it with the signalling.
    pub salt: [u8; 32],
}

impl Identity {
    /// The id of this stay.
    pub fn id(&self) -> PeerId {
        let hash = Sha256::new().chain_update(self.key.0).chain_update(self.salt).finalize();
        PeerId(u64::from_be_bytes(*hash.first_chunk().expect("a hash has 32 bytes")))
    }
}

impl fmt::Display for PeerId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
