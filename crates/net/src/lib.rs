//! Links, the lobby and the transport: everything between an invitation and a match.
//!
//! A [`Room`] is one plain value that a single call advances, from a game's frame, a hidden tab's
//! timer or a command line alike. It is a shell around `visit`, which does no I/O, and `wires`,
//! which does all of it. On a [`MemoryNetwork`], rooms need no sockets and no clock.
//!
//! Invariant: nothing is ever contacted but the link's server or relays, the ICE servers that they
//! or the player name, and the peers in its room.

mod company;
mod error;
mod internet;
mod keys;
mod lines;
mod link;
mod lobby;
mod messages;
mod playing;
mod room;
#[cfg(test)]
mod tests;
mod visit;
mod wires;

pub use coyote_protocol::{Ice, IceError};
pub use error::NetError;
pub use internet::Internet;
pub use lines::Route;
pub use link::{Link, LinkError};
pub use lobby::{Guest, MAX_NAME_LENGTH, Member, Profile, ResolvedTerms, Terms, clean_name};
pub use playing::Outcome;
pub use room::{JoinOptions, Room, RoomStatus};
pub use wires::memory::MemoryNetwork;
