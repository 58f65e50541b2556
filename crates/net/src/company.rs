//! The others in a room: their versions, who they are, what they last said of themselves, and who
//! came first.
//!
//! Invariant: each pair agrees which of them came first, and says so in its statuses. So every peer
//! works out the same order of joining.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use coyote_content::{Bundle, Content};
use coyote_rollback::Peer;

use crate::keys::{Badge, Digest, digest};
use crate::messages::{Hello, Status, Version};

/// A peer of our version, and what it last said.
#[derive(Clone, Copy)]
pub(crate) struct Attendee<'a> {
    pub peer: Peer,
    pub badge: Badge,
    pub status: &'a Status,
}

pub(crate) struct Company {
    /// Ours.
    pub version: Version,
    visitors: BTreeMap<Peer, Visitor>,
}

#[derive(Default)]
struct Visitor {
    /// What our hello said.
    lead: i64,
    was_here_first: bool,
    version: Option<Version>,
    /// Only once a peer of our version has proved it.
    badge: Option<Badge>,
    status: Option<Status>,
    bundle: Option<Bundle>,
    /// What is in that, which is read only if it is wanted.
    content: OnceLock<Option<Arc<Content>>>,
}

/// What `from` signs to show `to` who it is. Both numbers are new for each visit, and the epoch for
/// each line between them, so a signature that was overheard is of no use later.
pub(crate) fn claim(from: Peer, to: Peer, epoch: u32) -> Digest {
    digest("claim", (from, to, epoch))
}

impl Company {
    pub fn new(version: Version) -> Self {
        Self { version, visitors: BTreeMap::new() }
    }

    /// Gives our hello to it.
    pub fn add(&mut self, peer: Peer, lead: i64) -> Hello {
        self.visitors.insert(peer, Visitor { lead, ..Visitor::default() });
        Hello { version: self.version, lead }
    }

    pub fn remove(&mut self, peer: Peer) {
        self.visitors.remove(&peer);
    }

    pub fn has(&self, peer: Peer) -> bool {
        self.visitors.contains_key(&peer)
    }

    pub fn is_empty(&self) -> bool {
        self.visitors.is_empty()
    }

    /// Whether someone has been heard, and has yet to say who they are.
    pub fn is_being_introduced(&self) -> bool {
        let is_due =
            |visitor: &Visitor| visitor.version.is_none_or(|version| version == self.version);
        self.visitors.values().any(|visitor| visitor.status.is_none() && is_due(visitor))
    }

    /// Those who were here before us.
    pub fn seniors(&self) -> impl Iterator<Item = Peer> {
        self.visitors.iter().filter(|(_, visitor)| visitor.was_here_first).map(|(peer, _)| *peer)
    }

    pub fn badge(&self, peer: Peer) -> Option<Badge> {
        self.visitors.get(&peer)?.badge
    }

    pub fn hear_hello(&mut self, me: Peer, peer: Peer, hello: Hello) {
        if let Some(visitor) =
            self.visitors.get_mut(&peer).filter(|visitor| visitor.version.is_none())
        {
            (visitor.version, visitor.was_here_first) =
                (Some(hello.version), (hello.lead, peer) > (visitor.lead, me));
        }
    }

    /// One that does not hold is the end of that visitor, so that it keeps nobody waiting.
    pub fn hear_proof(&mut self, peer: Peer, badge: Badge, claim: &Digest, signature: &[u8]) {
        let is_due = |visitor: &&mut Visitor| {
            visitor.version == Some(self.version) && visitor.badge.is_none()
        };
        match self.visitors.get_mut(&peer).filter(is_due) {
            Some(visitor) if badge.has_signed(claim, signature) => visitor.badge = Some(badge),
            Some(_) => self.remove(peer),
            None => {}
        }
    }

    pub fn hear_status(&mut self, peer: Peer, status: Status) {
        self.visitors.entry(peer).and_modify(|visitor| visitor.status = Some(status));
    }

    /// Only its first counts.
    pub fn hear_bundle(&mut self, peer: Peer, bundle: Bundle) {
        self.visitors.entry(peer).and_modify(|visitor| _ = visitor.bundle.get_or_insert(bundle));
    }

    /// Its content, if that has come and passes every check.
    pub fn content(&self, peer: Peer) -> Option<Arc<Content>> {
        let visitor = self.visitors.get(&peer)?;
        let bundle = visitor.bundle.as_ref()?;
        visitor.content.get_or_init(|| Content::from_bundle(bundle).ok().map(Arc::new)).clone()
    }

    pub fn attendees(&self) -> impl Iterator<Item = Attendee<'_>> {
        let visitors = self.visitors.iter();
        visitors.filter_map(|(&peer, visitor)| {
            Some(Attendee { peer, badge: visitor.badge?, status: visitor.status.as_ref()? })
        })
    }

    /// Whether the room is of another version, which is that of whoever has been in it longest.
    /// It is to be asked only when everyone has been introduced.
    pub fn is_foreign(&mut self) -> bool {
        let (strangers, ours): (Vec<_>, Vec<_>) =
            self.seniors().partition(|peer| self.badge(*peer).is_none());
        let statuses = || ours.iter().filter_map(|peer| self.visitors[peer].status.as_ref());
        let is_foreign = strangers
            .iter()
            .any(|stranger| statuses().all(|status| status.seniors.contains(stranger)));
        // They came after one of ours, and do not inherit the room if that one leaves.
        for (_, visitor) in
            self.visitors.iter_mut().filter(|(peer, _)| !is_foreign && strangers.contains(peer))
        {
            visitor.was_here_first = false;
        }
        is_foreign
    }
}

/// The earliest first. Three who came together may name each other in a circle, and then their
/// numbers decide.
pub(crate) fn in_order_of_joining<'a>(
    attendees: impl Iterator<Item = Attendee<'a>>,
) -> Vec<Attendee<'a>> {
    let mut all: Vec<_> = attendees.collect();
    let seniors = |one: &Attendee| {
        all.iter().filter(|other| one.status.seniors.contains(&other.peer)).count()
    };
    let ranks: BTreeMap<_, _> = all.iter().map(|one| (one.peer, seniors(one))).collect();
    all.sort_by_key(|one| (ranks[&one.peer], one.peer));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order, when each peer names these seniors.
    fn order(peers: &[(u32, &[u32])]) -> Vec<u32> {
        let status = |seniors: &[u32]| Status {
            seniors: seniors.iter().copied().map(Peer).collect(),
            ..Status::default()
        };
        let statuses: Vec<_> =
            peers.iter().map(|(peer, seniors)| (Peer(*peer), status(seniors))).collect();
        let all = statuses.iter().map(|(peer, status)| Attendee {
            peer: *peer,
            badge: Badge([0; 32]),
            status,
        });
        in_order_of_joining(all).iter().map(|attendee| attendee.peer.0).collect()
    }

    #[test]
    fn the_order_is_that_of_joining_and_not_of_the_numbers() {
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
