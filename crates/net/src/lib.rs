//! Links, the lobby and the WebRTC transport: everything between an invitation and a match.
//!
//! A [`Room`] is one plain value that a single call advances, from a game's frame, a hidden tab's
//! timer or a command line alike.
//!
//! Invariant: nothing but the link's server and the peers in its room is ever contacted.

mod error;
mod fingerprint;
mod link;
mod lobby;
mod messages;
mod playing;
mod room;
mod transport;

pub use error::NetError;
pub use link::{Link, LinkError};
pub use lobby::{MAX_NAME_LENGTH, Member, Profile, Terms, clean_name};
pub use playing::{Outcome, Route};
pub use room::{Room, RoomStatus};
