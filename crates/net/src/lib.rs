//! This game's room: the lobby, the host's content, and the bots that stand in for leavers.
//!
//! A [`Room`] is one plain value that a single call advances, from a game's frame, a hidden tab's
//! timer or a command line alike. `coyote-socket` connects it, and `coyote-session` plays its
//! matches. On a [`MemoryNetwork`], rooms need no sockets and no clock.

mod error;
mod lobby;
mod messages;
mod peers;
mod playing;
mod room;
mod setup;
#[cfg(test)]
mod tests;

pub use coyote_session::Phase;
pub use coyote_socket::{
    Diagnosis, Doctor, Error as SocketError, Ice, IceError, Internet, Link, LinkError,
    MemoryNetwork, Options as JoinOptions, Route, Verdict,
};
pub use error::NetError;
pub use lobby::{Guest, MAX_NAME_LENGTH, Member, Profile, ResolvedTerms, Terms, clean_name};
pub use playing::{News, Outcome};
pub use room::{Room, RoomStatus};

/// The most machines in a room: four that play, and four that watch or wait.
pub const MAX_MEMBERS: usize = 8;

/// This game's options for joining a room, with a new random key.
pub fn join_options() -> JoinOptions {
    JoinOptions::new("coyote-clash")
}
