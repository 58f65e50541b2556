//! This game's room: the lobby, the host's powers and content, the evening's tally, and the bots in
//! its seats.
//!
//! A [`Room`] is one plain value that a single call advances, from a game's frame, a hidden tab's
//! timer or a command line alike. `coyote-socket` connects it, and `coyote-session` plays its
//! matches. On a [`MemoryNetwork`], rooms need no sockets and no clock.

mod current_match;
mod error;
mod host;
mod idle;
mod ledger;
mod lobby;
mod membership;
mod messages;
mod peers;
mod plan;
mod playing;
mod profile;
mod room;
mod setup;
mod talk;
mod terms;
#[cfg(test)]
mod tests;

pub use coyote_session::{Pause, Phase};
pub use coyote_socket::{
    Diagnosis, Doctor, Error as SocketError, Ice, IceError, Internet, Link, LinkError,
    MemoryNetwork, Options as JoinOptions, PublicKey, Route, Verdict,
};
pub use current_match::CurrentMatch;
pub use error::NetError;
pub use host::Host;
pub use ledger::{Bench, Ledger};
pub use lobby::Member;
pub use plan::{Plan, PlannedSeat};
pub use playing::{News, Outcome};
pub use profile::{Guest, MAX_NAME_LENGTH, Profile, clean_name};
pub use room::{Room, RoomStatus};
pub use talk::{Notice, Phrase};
pub use terms::{BotSeat, MOST_BOTS, Terms, Who};

/// The most machines in a room: four that play, and four that watch or wait.
pub const MAX_MEMBERS: usize = 8;

/// This game's options for joining a room, with a new random key.
pub fn join_options() -> JoinOptions {
    JoinOptions::new("coyote-clash")
}
