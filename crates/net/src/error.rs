//! Why a room could not be joined or a match could not be finished, in words for players.

use coyote_rollback::MatchError;

/// What went wrong online.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The server did not let us in.
    #[error("cannot join through the server at {server}: {cause}")]
    #[non_exhaustive]
    Unreachable {
        /// Its host and port.
        server: String,
        /// What the connection said.
        cause: String,
    },
    /// The server was lost, and the room cannot go on without it.
    #[error("the connection to the server was lost ({0}), and there is no direct path to the other players")]
    Lost(String),
    /// The host's game would not play the same match as ours.
    #[error("the host runs another version of the game; everyone needs the same one")]
    OtherVersion,
    /// The host's rules are not fit to be played.
    #[error("the host's match cannot be played: {0}")]
    BadSetup(String),
    /// The match ended early. After [`MatchError::Dropped`] the room asks for its seat back by itself.
    #[error(transparent)]
    Match(#[from] MatchError),
}
