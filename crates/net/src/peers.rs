//! The others in a room: their versions, what they last said of themselves, and who came first.
//!
//! Invariant: a peer's place in the order of joining rests on what the others say of it. Its own
//! word is taken only by someone who has had no company yet.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use coyote_content::{Bundle, Content};
use coyote_rollback::PeerId;
use coyote_socket::{PeerInfo, PublicKey};

use crate::messages::{Hello, Status, Version};

/// Those who were in the room before us have all been heard of this long after the first of them.
const DISCOVERY: Duration = Duration::from_secs(3);
/// What the others say of a peer has come this long after that peer has connected.
const WORD_OF_OTHERS: Duration = Duration::from_millis(500);
/// Someone who opens the link again within this time, as by a reload, keeps their place.
const RELOAD: Duration = Duration::from_secs(30);
/// A host who falls silent may only have switched app to send the link, and is waited for this long.
const HOST_AWAY: Duration = Duration::from_secs(60);
/// The others have been met again within this time, after we were alone or asleep.
const RETURN: Duration = Duration::from_secs(20);
const MOST_REMEMBERED: usize = 64;

/// A peer of our version, and what it last said.
#[derive(Clone, Copy)]
pub(crate) struct Attendee<'a> {
    pub peer: PeerId,
    pub key: PublicKey,
    pub is_maker: bool,
    pub status: &'a Status,
}

pub(crate) struct PeerTable {
    /// Ours.
    pub version: Version,
    pub now: Duration,
    peers: BTreeMap<PeerId, Peer>,
    /// The latest to have been disconnected, the newest first.
    absent: Vec<Absent>,
    /// How long we had been in the room when we first heard of anyone.
    first_met_at: Option<Duration>,
    /// When we last woke from sleep, or met someone after being alone.
    pub returned_at: Duration,
}

pub(crate) struct Peer {
    pub key: PublicKey,
    is_maker: bool,
    our_hello: Hello,
    /// When this stay of its was first connected.
    pub connected_at: Duration,
    came_first: bool,
    version: Option<Version>,
    pub status: Option<Status>,
    pub wants_our_content: bool,
    pub was_asked_for_content: bool,
    has_sent_content: bool,
    pub content: Option<Arc<Content>>,
    /// When it last said a phrase.
    pub spoke_at: Option<Duration>,
}

struct Absent {
    id: PeerId,
    key: PublicKey,
    came_first: bool,
    connected_at: Duration,
    since: Duration,
    departure: Departure,
}

/// How a peer came to be disconnected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Departure {
    Left,
    FellSilent { was_host: bool },
}

impl PeerTable {
    pub fn new(version: Version) -> Self {
        let (peers, absent) = (BTreeMap::new(), Vec::new());
        Self {
            version,
            now: Duration::ZERO,
            peers,
            absent,
            first_met_at: None,
            returned_at: Duration::ZERO,
        }
    }

    /// Registers a peer that has connected, and returns the `Hello` to send it.
    pub fn add(&mut self, info: PeerInfo, is_maker: bool, stay: Duration) -> Hello {
        let is_back =
            |it: &&Absent| it.id == info.id || it.key == info.key && self.now - it.since < RELOAD;
        let earlier = self.absent.iter().find(is_back);
        let is_latecomer = info.met_at > *self.first_met_at.get_or_insert(info.met_at) + DISCOVERY;
        let you_came_first = earlier.map(|it| it.came_first).or(is_latecomer.then_some(false));
        let our_hello = Hello { version: self.version, stay, you_came_first };
        let peer = Peer {
            key: info.key,
            is_maker,
            our_hello,
            connected_at: earlier
                .filter(|it| it.id == info.id)
                .map_or(self.now, |it| it.connected_at),
            came_first: false,
            version: None,
            status: None,
            wants_our_content: false,
            was_asked_for_content: false,
            has_sent_content: false,
            content: None,
            spoke_at: None,
        };
        if self.peers.is_empty() {
            self.returned_at = self.now;
        }
        self.peers.insert(info.id, peer);
        our_hello
    }

    pub fn remove(&mut self, id: PeerId, departure: Departure) {
        if let Some(Peer { key, came_first, connected_at, version: Some(_), .. }) =
            self.peers.remove(&id)
        {
            let absent = Absent { id, key, came_first, connected_at, since: self.now, departure };
            self.absent.insert(0, absent);
            self.absent.truncate(MOST_REMEMBERED);
        }
    }

    /// Whether this peer was last disconnected without a goodbye.
    pub fn fell_silent(&self, id: PeerId) -> bool {
        self.absent.iter().find(|it| it.id == id).is_some_and(|it| it.departure != Departure::Left)
    }

    /// Whether a host has fallen silent lately, and is not back.
    pub fn is_host_away(&self) -> bool {
        self.absent.iter().enumerate().any(|(newer, absent)| {
            absent.departure == Departure::FellSilent { was_host: true }
                && self.now - absent.since < HOST_AWAY
                && self.absent[..newer].iter().all(|it| it.key != absent.key)
                && self.attendees().all(|it| it.key != absent.key)
        })
    }

    pub fn get(&self, id: PeerId) -> Option<&Peer> {
        self.peers.get(&id)
    }

    /// The peer with this id, if it is of our version.
    pub fn get_mut(&mut self, id: PeerId) -> Option<&mut Peer> {
        self.peers.get_mut(&id).filter(|peer| peer.version == Some(self.version))
    }

    pub fn of_our_version(&self) -> Vec<PeerId> {
        let ours = self.peers.iter().filter(|(_, peer)| peer.version == Some(self.version));
        ours.map(|(id, _)| *id).collect()
    }

    /// Whether we have only just come or come back, so that the others may know more than we do.
    pub fn have_just_returned(&self) -> bool {
        self.now - self.returned_at < RETURN
    }

    /// Whether someone who is not `removed` is connected, and has yet to say who they are.
    pub fn is_being_introduced(&self, removed: &[PublicKey]) -> bool {
        let is_due = |peer: &Peer| peer.version.is_none_or(|version| version == self.version);
        self.peers
            .values()
            .any(|it| it.status.is_none() && is_due(it) && !removed.contains(&it.key))
    }

    /// Those who were here before us.
    pub fn seniors(&self) -> impl Iterator<Item = PeerId> {
        self.peers.iter().filter(|(_, peer)| peer.came_first).map(|(id, _)| *id)
    }

    /// The same for those who have lately gone. The others may not have lost them yet, and their
    /// order must not change meanwhile.
    pub fn lost_seniors(&self) -> impl Iterator<Item = PeerId> {
        let lost = self.absent.iter().filter(|it| it.came_first && self.now - it.since < RELOAD);
        lost.map(|it| it.id)
    }

    pub fn receive_hello(&mut self, me: PeerId, id: PeerId, theirs: Hello) {
        let Some(peer) = self.peers.get_mut(&id).filter(|peer| peer.version.is_none()) else {
            return;
        };
        let ours = peer.our_hello;
        peer.version = Some(theirs.version);
        peer.came_first = (ours.you_came_first)
            .or(theirs.you_came_first.map(|we_did| !we_did))
            .unwrap_or((theirs.stay, id) > (ours.stay, me));
    }

    pub fn attendees(&self) -> impl Iterator<Item = Attendee<'_>> {
        self.peers.iter().filter_map(|(&peer, Peer { key, is_maker, status, .. })| {
            Some(Attendee { peer, key: *key, is_maker: *is_maker, status: status.as_ref()? })
        })
    }

    /// Whether the room is of another version, which is that of its maker, or else of whoever has
    /// been in it longest. It is to be asked only when everyone has been introduced.
    pub fn is_foreign(&mut self) -> bool {
        let is_ours = |peer: &Peer| peer.version == Some(self.version);
        if let Some(maker) = self.peers.values().find(|peer| peer.is_maker) {
            return !is_ours(maker);
        }
        let (ours, strangers): (Vec<_>, Vec<_>) =
            self.seniors().partition(|id| is_ours(&self.peers[id]));
        let statuses = || ours.iter().filter_map(|id| self.peers[id].status.as_ref());
        let is_foreign =
            strangers.iter().any(|stranger| statuses().all(|it| it.seniors.contains(stranger)));
        // They came after one of ours, and do not inherit the room if that one leaves.
        for (_, stranger) in self.peers.iter_mut().filter(|(id, _)| strangers.contains(id)) {
            stranger.came_first &= is_foreign || self.now - stranger.connected_at < WORD_OF_OTHERS;
        }
        is_foreign
    }
}

impl Peer {
    /// Only the first answer to our request is read, and it is kept only if it passes every check.
    pub fn receive_content(&mut self, bundle: &Bundle) {
        if self.was_asked_for_content && !std::mem::replace(&mut self.has_sent_content, true) {
            self.content = Content::from_bundle(bundle).ok().map(Arc::new);
        }
    }
}

/// The room's maker, and then whoever the most others found here when they came. Three who came
/// together may name each other in a circle, and then their ids decide.
pub(crate) fn in_order_of_joining<'a>(
    attendees: impl Iterator<Item = Attendee<'a>>,
) -> Vec<Attendee<'a>> {
    let all: Vec<_> = attendees.collect();
    let juniors = |one: &Attendee| {
        let others = all.iter().filter(|other| other.peer != one.peer);
        others.filter(|other| other.status.seniors.contains(&one.peer)).count()
    };
    let mut sorted = all.clone();
    sorted.sort_by_cached_key(|one| (!one.is_maker, Reverse(juniors(one)), one.peer));
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order, when each peer names these seniors.
    fn order(peers: &[(u64, &[u64])]) -> Vec<u64> {
        let status = |seniors: &[u64]| Status {
            seniors: seniors.iter().copied().map(PeerId).collect(),
            ..Status::default()
        };
        let statuses: Vec<_> =
            peers.iter().map(|(peer, seniors)| (PeerId(*peer), status(seniors))).collect();
        let all = statuses.iter().map(|(peer, status)| Attendee {
            peer: *peer,
            key: PublicKey([0; 32]),
            is_maker: false,
            status,
        });
        in_order_of_joining(all).iter().map(|attendee| attendee.peer.0).collect()
    }

    #[test]
    fn the_order_is_that_of_joining_and_not_of_the_ids() {
        assert_eq!(
            order(&[(1, &[4, 55, 90]), (90, &[]), (55, &[4, 90, 17]), (4, &[90])]),
            [90, 4, 55, 1]
        );
    }

    #[test]
    fn those_who_came_together_agree_on_an_order() {
        assert_eq!(order(&[(9, &[]), (7, &[9, 3]), (3, &[9, 5]), (5, &[9, 7])]), [9, 3, 5, 7]);
    }
}
