#![doc = include_str!("../README.md")]
//!
//! Invariant: nothing is ever contacted but the link's server or relays, the ICE servers that they
//! or the player name, and the peers in its room.

mod identity;
pub mod protocol;

pub use identity::{Identity, PeerId, PublicKey};
pub use protocol::{Ice, IceError};

#[cfg(feature = "client")]
mod connections;
#[cfg(feature = "client")]
mod doctor;
#[cfg(feature = "client")]
mod error;
#[cfg(feature = "client")]
mod ggrs_channel;
#[cfg(feature = "client")]
mod internet;
#[cfg(feature = "client")]
mod keys;
#[cfg(feature = "client")]
mod link;
#[cfg(feature = "client")]
pub mod memory;
#[cfg(feature = "client")]
mod socket;
#[cfg(all(test, feature = "client"))]
mod tests;
#[cfg(feature = "client")]
mod transport;

#[cfg(feature = "client")]
pub use {
    connections::{Event, LARGEST_MESSAGE, LARGEST_PACKET, PeerInfo, Route},
    doctor::{Diagnosis, Doctor, IceCheck, RelayCheck, Verdict},
    error::Error,
    ggrs_channel::GgrsChannel,
    internet::Internet,
    link::{Link, LinkError},
    memory::MemoryNetwork,
    socket::{Options, Socket},
    transport::nostr::RelayFault,
};
