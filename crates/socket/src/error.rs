//! What keeps a socket from its room or its peers, in words for players.

/// Why a socket cannot be made, or what it is [struggling with](crate::Socket::problem).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The server has not let us in.
    #[error("cannot join through the server at {server}: {cause}")]
    Unreachable {
        /// Its host and port.
        server: String,
        /// What the connection said.
        cause: String,
    },
    /// None of an internet link's relays has let us in.
    #[error(
        "no relay can be reached ({0}); check your connection, or ask for a link with other relays"
    )]
    NoRelay(String),
    /// We were in the room, and have lost its server.
    #[error("the connection to the server was lost ({0})")]
    ServerLost(String),
    /// We were in the room, and have lost all of its relays.
    #[error("the connection to every relay was lost ({0})")]
    RelaysLost(String),
    /// Someone is waiting for what no relay has taken yet.
    #[error("the relays are slow to pass on the way to this room, which can take a minute ({0})")]
    RelaysBusy(String),
    /// A room on the internet has no server to play through.
    #[error(
        "this link has no server to relay through, so it needs WebRTC, which is turned off here or \
         has no network"
    )]
    NeedsWebRtc,
    /// In a room on the internet, only a TURN server can hide an address.
    #[error(
        "this link has no server to relay through, so hiding your address needs a TURN server of \
         your own"
    )]
    NeedsTurn,
    /// Someone has the link, and no path between us works.
    #[error(
        "someone else has opened the link, but your networks let no path through; try another \
         network, such as a phone's hotspot, or set a TURN server, or have a third friend join"
    )]
    NoPath,
    /// Someone has the link, and their socket and ours do not understand each other.
    #[error(
        "someone has opened the link with another version of the game; everyone needs the same"
    )]
    OtherVersion,
}
