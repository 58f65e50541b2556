//! What the machines in a mesh tell each other reliably.

use serde::{Deserialize, Serialize};

use super::pauses::Pauses;
use super::view::{Rank, View, ViewId};
use crate::PeerId;
use crate::history::Mark;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Message {
    Status(Box<Status>),
    /// The sender wants the receiver's history, after the first of `marks` that it starts with.
    Follow {
        request: u32,
        marks: Vec<Mark>,
    },
    Unfollow,
    Feed(Feed),
    /// The sender has been fed this many frames.
    Fed(u32),
    /// The sender disagrees with someone, and these are its checksums from frame `from` on.
    Checksums {
        view: ViewId,
        from: u32,
        checksums: Vec<u64>,
    },
    /// The sender's state after the first frame on which it differs from the receiver. It is
    /// compared, and never played.
    Evidence {
        view: ViewId,
        frame: u32,
        state: Vec<u8>,
    },
}

/// All that the others need to know of a machine. It is sent whole, whenever it changes and on each
/// new connection, so nothing depends on an earlier one having arrived.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Status {
    pub view: View,
    pub rank: Rank,
    pub role: Role,
    pub pauses: Pauses,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    /// It is a member of its view.
    Plays,
    /// It is a player, and this is its whole match.
    Finished(Mark),
    /// It gets the match from someone else, or waits to.
    Follows(Option<Claim>),
}

/// A returner's request for its seats, once it has caught up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Claim {
    /// The index of its player.
    pub place: usize,
    /// The peers that it can reach.
    pub sees: Vec<PeerId>,
}

/// A stretch of a history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Feed {
    pub request: u32,
    pub from: u32,
    pub rows: Rows,
    /// Whether the sender has no more.
    pub is_complete: bool,
    /// The digest of the states up to the last of these rows, if the sender has it at hand.
    pub digest: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Rows {
    Plain(Vec<u8>),
    /// Column after column, so that a held input is a run, and then deflated.
    Deflated(Vec<u8>),
}

impl Status {
    /// Whether others may get the match from this machine.
    pub fn leads(&self) -> bool {
        !matches!(self.role, Role::Follows(_))
    }
}

impl Rows {
    /// The most bytes of rows in one feed.
    pub const LARGEST: usize = 64 * 1024;
    /// Fewer bytes than this are not worth deflating.
    const SMALL: usize = 512;

    pub fn pack(rows: &[u8], row_size: usize) -> Self {
        if rows.len() < Self::SMALL {
            return Self::Plain(rows.to_vec());
        }
        Self::Deflated(miniz_oxide::deflate::compress_to_vec(&transpose(rows, row_size), 3))
    }

    pub fn unpack(self, row_size: usize) -> Option<Vec<u8>> {
        let rows = match self {
            Self::Plain(rows) => rows,
            Self::Deflated(bytes) => {
                let columns =
                    miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, Self::LARGEST)
                        .ok()?;
                transpose(&columns, columns.len() / row_size)
            }
        };
        (rows.len() <= Self::LARGEST && rows.len().is_multiple_of(row_size)).then_some(rows)
    }
}

fn transpose(bytes: &[u8], width: usize) -> Vec<u8> {
    (0..width).flat_map(|column| bytes[column..].iter().step_by(width)).copied().collect()
}
