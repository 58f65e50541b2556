//! Why a room could not be joined or a match could not be finished, in words for players.

use coyote_rollback::MatchError;

use crate::{MAX_MEMBERS, SocketError};

/// What went wrong online.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    /// The room cannot be reached.
    #[error(transparent)]
    Socket(#[from] SocketError),
    /// The room has no place left.
    #[error("the room is full: it holds {MAX_MEMBERS} players and spectators")]
    Full,
    /// The host has removed this player.
    #[error("the host has removed you from the room")]
    Removed,
    /// The host's game would not play the same match as ours.
    #[error("the host runs another version of the game; everyone needs the same one")]
    OtherVersion,
    /// The other players have started another match since this machine last heard of them.
    #[error("that match ended while you were away, and the others have started another")]
    Superseded,
    /// A match could not start, or ended early.
    #[error(transparent)]
    Match(#[from] MatchError),
}
