//! The others in a room: their versions, what they last said of themselves, and who came first.
//!
//! Invariant: the order of joining follows from the statuses, in which each peer names those it found
//! there. So every peer works out the same order, whatever numbers the meeting gave them.

use std::collections::BTreeMap;

use coyote_protocol::Badge;
use coyote_rollback::Peer;

use crate::messages::{Status, Version};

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

struct Visitor {
    badge: Badge,
    was_here_first: bool,
    version: Option<Version>,
    /// Only from a peer of our version.
    status: Option<Status>,
}

impl Company {
    pub fn new(version: Version) -> Self {
        Self { version, visitors: BTreeMap::new() }
    }

    pub fn add(&mut self, peer: Peer, badge: Badge, was_here_first: bool) {
        self.visitors.insert(peer, Visitor { badge, was_here_first, version: None, status: None });
    }

    pub fn remove(&mut self, peer: Peer) {
        self.visitors.remove(&peer);
    }

    pub fn has(&self, peer: Peer) -> bool {
        self.visitors.contains_key(&peer)
    }

    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.visitors.keys().copied()
    }

    /// Those who were here before us.
    pub fn seniors(&self) -> impl Iterator<Item = Peer> {
        self.visitors.iter().filter(|(_, visitor)| visitor.was_here_first).map(|(peer, _)| *peer)
    }

    /// The badge of `peer`, if it has shown that it is of our version.
    pub fn understands(&self, peer: Peer) -> Option<Badge> {
        self.visitors.get(&peer).filter(|visitor| visitor.version == Some(self.version)).map(|visitor| visitor.badge)
    }

    pub fn hear_hello(&mut self, peer: Peer, version: Version) {
        if let Some(visitor) = self.visitors.get_mut(&peer) {
            (visitor.version, visitor.status) = (Some(version), None);
        }
    }

    pub fn hear_status(&mut self, peer: Peer, status: Status) {
        if let Some(visitor) = self.visitors.get_mut(&peer) {
            visitor.status = Some(status);
        }
    }

    pub fn attendees(&self) -> impl Iterator<Item = Attendee<'_>> {
        let visitors = self.visitors.iter();
        visitors.filter_map(|(&peer, visitor)| {
            Some(Attendee { peer, badge: visitor.badge, status: visitor.status.as_ref()? })
        })
    }

    /// Whether the room is of another version, which is that of whoever has been in it longest.
    /// It is decided once every senior that `is_heard` has said what it is.
    pub fn is_foreign(&mut self, is_heard: impl Fn(Peer) -> bool) -> bool {
        let is_stranger = |peer: &Peer| self.visitors[peer].version.is_some_and(|version| version != self.version);
        let (strangers, rest): (Vec<_>, Vec<_>) = self.seniors().filter(|peer| is_heard(*peer)).partition(is_stranger);
        let statuses: Option<Vec<_>> = rest.iter().map(|peer| self.visitors[peer].status.as_ref()).collect();
        let Some(statuses) = statuses else { return false };
        let is_foreign =
            strangers.iter().any(|stranger| statuses.iter().all(|status| status.seniors.contains(stranger)));
        // They came after one of ours, and do not inherit the room if that one leaves.
        for (_, visitor) in self.visitors.iter_mut().filter(|(peer, _)| !is_foreign && strangers.contains(peer)) {
            visitor.was_here_first = false;
        }
        is_foreign
    }
}

/// `others` and `me`, the earliest first. Those who came together are in order of their numbers.
pub(crate) fn in_order_of_joining<'a>(
    me: Attendee<'a>,
    others: impl Iterator<Item = Attendee<'a>>,
) -> Vec<Attendee<'a>> {
    let is_early = |attendee: &Attendee| attendee.peer == me.peer || me.status.seniors.contains(&attendee.peer);
    // Whoever we saw arrive came after us and after our seniors, whatever it says.
    let follows = |one: &Attendee, other: &Attendee| {
        one.status.seniors.contains(&other.peer) || is_early(other) && !is_early(one)
    };
    let mut all: Vec<_> = others.chain([me]).collect();
    for place in 0..all.len() {
        let rest = &all[place..];
        let rank = |one: &Attendee| (rest.iter().filter(|other| follows(one, other)).count(), one.peer);
        let first = (0..rest.len()).min_by_key(|index| rank(&rest[*index])).unwrap_or_default();
        all.swap(place, place + first);
    }
    all
}

#[cfg(test)]
mod tests {
    use coyote_protocol::Secret;

    use super::*;

    /// The order as each peer sees it, when each names these seniors.
    fn orders(peers: &[(u32, &[u32])]) -> Vec<Vec<u32>> {
        let status =
            |seniors: &[u32]| Status { seniors: seniors.iter().copied().map(Peer).collect(), ..Status::default() };
        let statuses: Vec<_> = peers.iter().map(|(peer, seniors)| (Peer(*peer), status(seniors))).collect();
        let badge = Secret::new("", "").badge();
        let all = || statuses.iter().map(|(peer, status)| Attendee { peer: *peer, badge, status });
        let others = |me: Peer| all().filter(move |other| other.peer != me);
        all()
            .map(|me| in_order_of_joining(me, others(me.peer)).iter().map(|attendee| attendee.peer.0).collect())
            .collect()
    }

    #[test]
    fn the_order_is_that_of_joining_and_not_of_the_numbers() {
        assert_eq!(orders(&[(90, &[]), (4, &[90]), (55, &[4, 90, 17]), (1, &[4, 55, 90])]), [[90, 4, 55, 1]; 4]);
    }

    #[test]
    fn those_who_came_together_agree_on_an_order() {
        assert_eq!(orders(&[(9, &[]), (7, &[9, 3]), (3, &[9, 7]), (1, &[9, 7, 3])]), [[9, 3, 7, 1]; 4]);
    }

    #[test]
    fn a_newcomer_who_names_no_seniors_still_comes_last_for_those_who_saw_it_arrive() {
        assert_eq!(orders(&[(90, &[]), (50, &[90]), (1, &[])])[1], [90, 50, 1]);
        assert_eq!(orders(&[(90, &[]), (50, &[90]), (1, &[])])[0][0], 90);
    }
}
