//! Why a room could not be joined or a match could not be finished, in words for players.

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
    /// The connection ended after the room had been joined.
    #[error("the connection to the room was lost: {0}")]
    Lost(String),
    /// The host's game would not play the same match as ours.
    #[error("the host runs another version of the game; everyone needs the same one")]
    OtherVersion,
    /// The host's rules are not fit to be played.
    #[error("the host's match cannot be played: {0}")]
    BadSetup(String),
    /// This player left or fell silent in mid-match.
    #[error("{0} left the match")]
    PlayerLeft(String),
    /// Everyone is still there, but somebody's inputs have stopped coming.
    #[error("the match made no progress for 15 seconds")]
    Stuck,
}
