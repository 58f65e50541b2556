//! Who plays from which frame on, and how two forks of a match are ranked.
//!
//! Any player may declare a new view, with no vote. It starts after the last frame that its author
//! has settled. A frame is final only once every member has settled it, so that start is never
//! before anyone's final frames.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::exchange::Tag;
use crate::history::Mark;
use crate::rollback::MOST_SETTLED;
use crate::{Owner, PeerId, PublicKey, Seat};

/// Weights are compared in steps of this much. Two forks that grow alike then tie for most of
/// the time, so both sides agree on the better one although each has old news of the other.
const WEIGHT_STEP: u32 = 512;
/// An honest author is never this far beyond its settled frames.
const LONGEST_PREDICTION: u32 = 256;

/// Tells one match from another between the same peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId(pub u64);

/// One machine's place in a match. Seats are numbered through the players in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The peer that starts in it.
    pub peer: PeerId,
    /// Only a peer with this key can hold it.
    pub key: PublicKey,
    /// How many seats it plays.
    pub seats: u8,
}

impl Player {
    /// A seat that is nobody's. A stand-in plays it until someone [drops in](crate::Mesh::set_drops_in),
    /// and again when they leave.
    pub const OPEN: Self = Self {
        peer: PeerId(u64::MAX),
        key: PublicKey(*b"an open seat, which is nobody's."),
        seats: 1,
    };

    /// Whether this is an [open seat](Self::OPEN).
    pub fn is_open(&self) -> bool {
        *self == Self::OPEN
    }

    pub(super) fn admits(&self, key: PublicKey) -> bool {
        self.is_open() || self.key == key
    }
}

/// The peer that holds a player's seats, or held them last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub peer: PeerId,
    pub key: PublicKey,
    pub is_present: bool,
}

impl Holder {
    pub fn present(peer: PeerId, key: PublicKey) -> Self {
        Self { peer, key, is_present: true }
    }

    /// Whether this is an open seat that nobody has held yet.
    pub fn is_nobody(&self) -> bool {
        self.key == Player::OPEN.key
    }
}

/// The order of the fields ranks views: a later one wins, and then one with more players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct ViewId {
    pub term: u32,
    pub held_seats: u32,
    /// The author also plays the seats that nobody holds.
    pub author: PeerId,
    /// How many views the author had declared before.
    pub serial: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct View {
    pub id: ViewId,
    /// One for each player.
    pub holders: Vec<Holder>,
    /// The history before its first frame.
    pub start: Mark,
    /// The last rows of that history, which were not final for the author. They are dropped once
    /// every member has them.
    pub tail: Vec<u8>,
    /// The frame that the author was about to play.
    pub newest: u32,
}

/// How good a fork is: the more that players have played in it, the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rank {
    pub weight_steps: u32,
    pub view: ViewId,
}

impl Rank {
    pub fn new(weight: u32, view: ViewId) -> Self {
        Self { weight_steps: weight / WEIGHT_STEP, view }
    }
}

/// The seats of the player at `index`.
pub(super) fn seats_of(players: &[Player], index: usize) -> Range<Seat> {
    let first = players[..index].iter().map(|player| usize::from(player.seats)).sum();
    first..first + usize::from(players[index].seats)
}

/// A bit for each seat that its own player holds.
pub(super) fn held_seats(players: &[Player], holders: &[Holder]) -> u8 {
    let present = (0..players.len()).filter(|index| holders[*index].is_present);
    present.flat_map(|index| seats_of(players, index)).map(|seat| 1 << seat).sum()
}

/// The index of the player whose seats we hold, or held last. A seat that a `twin` has left, which
/// is another tab with our key, is kept for that tab's next stay.
pub(crate) fn own_place(
    holders: &[Holder],
    (me, key): (PeerId, PublicKey),
    twins: &[PeerId],
) -> Option<usize> {
    let is_free = |it: &Holder| it.key == key && !it.is_present && !twins.contains(&it.peer);
    let last_held = holders.iter().position(|it| it.key == key && it.peer == me);
    last_held.or_else(|| holders.iter().position(is_free))
}

/// Whether a seat is ours, though an earlier stay of ours may still hold it.
pub(crate) fn is_expected(holders: &[Holder], key: PublicKey, twins: &[PeerId]) -> bool {
    holders.iter().any(|holder| holder.key == key && !twins.contains(&holder.peer))
}

/// The index of a vacant open seat. One that somebody has held comes last, since they may be back.
pub(crate) fn open_place(players: &[Player], holders: &[Holder]) -> Option<usize> {
    let places = players.iter().zip(holders).enumerate();
    let vacant = places.filter(|(_, (player, holder))| player.is_open() && !holder.is_present);
    vacant.min_by_key(|(_, (_, holder))| !holder.is_nobody()).map(|(index, _)| index)
}

impl View {
    /// The view in which a match starts.
    pub fn first(players: &[Player]) -> Self {
        let holder = |it: &Player| Holder { peer: it.peer, key: it.key, is_present: !it.is_open() };
        let holders: Vec<_> = players.iter().map(holder).collect();
        let held_seats = held_seats(players, &holders).count_ones();
        let author = players.iter().find(|it| !it.is_open()).unwrap_or(&Player::OPEN).peer;
        let id = ViewId { term: 0, held_seats, author, serial: 0 };
        Self { id, holders, start: Mark::default(), tail: Vec::new(), newest: 0 }
    }

    /// The peers that play in it, in order of seats.
    pub fn members(&self) -> impl Iterator<Item = PeerId> {
        self.holders.iter().filter(|holder| holder.is_present).map(|holder| holder.peer)
    }

    pub fn has(&self, peer: PeerId) -> bool {
        self.members().any(|member| member == peer)
    }

    /// How many frames come before its tail.
    pub fn tail_start(&self, row_size: usize) -> u32 {
        self.start.frames - (self.tail.len() / row_size) as u32
    }

    pub fn owners(&self, players: &[Player], me: PeerId) -> Vec<Owner> {
        let seats = players.iter().zip(&self.holders).flat_map(|(player, holder)| {
            let peer = if holder.is_present { holder.peer } else { self.id.author };
            let owner = if peer == me { Owner::Local } else { Owner::Remote(peer) };
            std::iter::repeat_n(owner, player.seats.into())
        });
        seats.collect()
    }

    pub fn tag(&self, id: MatchId) -> Tag {
        let bytes = postcard::to_stdvec(&(id, self.id)).expect("an id has no unsized parts");
        (xxhash_rust::xxh3::xxh3_64(&bytes) as u32).to_le_bytes()
    }

    /// Whether an honest player could have declared it.
    pub fn is_well_formed(&self, players: &[Player], row_size: usize) -> bool {
        let members: Vec<_> = self.members().collect();
        let longest_tail = self.start.frames.min(2 * MOST_SETTLED) as usize;
        self.holders.len() == players.len()
            && players.iter().zip(&self.holders).all(|(player, it)| player.admits(it.key))
            && members.contains(&self.id.author)
            && (1..members.len()).all(|index| !members[..index].contains(&members[index]))
            && self.tail.len().is_multiple_of(row_size)
            && self.tail.len() / row_size <= longest_tail
            && self.newest <= self.start.frames.saturating_add(LONGEST_PREDICTION)
    }
}
