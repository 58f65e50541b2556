//! Why a room could not be joined or a match could not be finished, in words for players.

use coyote_protocol::MAX_PEERS;
use coyote_rollback::MatchError;

/// What went wrong online.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    /// The server did not let us in.
    #[error("cannot join through the server at {server}: {cause}")]
    Unreachable {
        /// Its host and port.
        server: String,
        /// What the connection said.
        cause: String,
    },
    /// The server was lost, and every other player with it. As a match's end, it is followed by a
    /// return to the seat if the server comes back.
    #[error(
        "the connection to the server was lost ({0}), and there is no direct path to the other players"
    )]
    Lost(String),
    /// None of an internet link's relays let us in.
    #[error(
        "no relay can be reached ({0}); check your connection, or ask for a link with other relays"
    )]
    NoRelay(String),
    /// A room on the internet has no server to play through.
    #[error(
        "this link has no server to relay through, so it needs WebRTC, which shows your address to the other players; \
         WebRTC is turned off here, or there is no network"
    )]
    NeedsWebRtc,
    /// Someone has the link, and no path between us works. It is a [warning](crate::Room::warning).
    #[error(
        "someone else has opened the link, but your networks let no path through; try another network, such as a \
         phone's hotspot, or set a TURN server, or have a third friend join"
    )]
    NoPath,
    /// The room has no place left.
    #[error("the room is full: it holds {MAX_PEERS} players and spectators")]
    Full,
    /// The host's game would not play the same match as ours.
    #[error("the host runs another version of the game; everyone needs the same one")]
    OtherVersion,
    /// The host's rules are not fit to be played.
    #[error("the host's match cannot be played: {0}")]
    BadSetup(String),
    /// The match ended early. After [`MatchError::Dropped`] the room asks for its seat back by
    /// itself.
    #[error(transparent)]
    Match(#[from] MatchError),
}
