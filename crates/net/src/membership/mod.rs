//! One machine's part in a room's lobby: its own status, what it knows of the others, and how it
//! keeps up with the host. It does no I/O, and knows nothing of matches.
//!
//! Invariant: a guest's terms and ledger are copies of the host's, and a player is ready only for
//! terms that they have seen.

mod exchange;

use std::time::Duration;

use coyote_rollback::PeerId;
use coyote_socket::PublicKey;

use crate::idle::IdleWatch;
use crate::lobby::Lobby;
use crate::messages::{Message, Status, Version};
use crate::peers::{Attendee, PeerTable, in_order_of_joining};
use crate::{Ledger, Link, Notice, Terms};

/// The player's activity is counted no more often than this, since each count is sent to everyone.
const BETWEEN_COUNTS: Duration = Duration::from_secs(2);
/// Nobody leaves sooner, since a slower member must still take the sender for the host.
const SHORTEST_GOODBYE: Duration = Duration::from_secs(1);
const LONGEST_GOODBYE: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 16;

pub(crate) struct Membership {
    pub link: Link,
    /// Our id and our key, for as long as we are in the room.
    pub me: Option<(PeerId, PublicKey)>,
    pub is_maker: bool,
    /// Whether a script plays here, and not a person.
    pub is_unattended: bool,
    pub own: Status,
    pub peers: PeerTable,
    pub idle_watch: IdleWatch,
    /// The link that the host is taking everyone to, and the time since it said so.
    pub moving: Option<(Link, Duration)>,
    pub notices: Vec<Notice>,
    /// What is to be sent, in order.
    pub outbox: Vec<(PeerId, Message)>,
    /// Our status as the others last heard it.
    announced: Option<Status>,
    /// When we last counted the player's activity, and last said a phrase, by the peers' clock.
    active_at: Option<Duration>,
    spoke_at: Option<Duration>,
}

impl Membership {
    pub fn new(link: Link) -> Self {
        Self {
            link,
            me: None,
            is_maker: false,
            is_unattended: false,
            own: Status::default(),
            peers: PeerTable::new(Version::of_this_build()),
            idle_watch: IdleWatch::default(),
            moving: None,
            notices: Vec::new(),
            outbox: Vec::new(),
            announced: None,
            active_at: None,
            spoke_at: None,
        }
    }

    pub fn lobby(&self) -> Option<Lobby<'_>> {
        let (peer, key) = self.me?;
        let me = Attendee { peer, key, is_maker: self.is_maker, status: &self.own };
        let others = self.peers.attendees().filter(|it| !self.own.ledger.has_removed(it.key));
        Some(Lobby {
            me: peer,
            attendees: in_order_of_joining(others.chain([me])),
            ledger: &self.own.ledger,
            is_host_away: self.peers.is_host_away(),
        })
    }

    /// The lobby, if we are its host.
    pub fn own_lobby(&self) -> Option<Lobby<'_>> {
        self.lobby().filter(|lobby| lobby.host() == Some(lobby.me))
    }

    pub fn shown_terms(&self) -> &Terms {
        self.lobby().map_or(&self.own.terms, |lobby| lobby.terms())
    }

    /// Whether our copy of the ledger has us removed.
    pub fn is_removed(&self) -> bool {
        self.me.is_some_and(|(_, key)| self.own.ledger.has_removed(key))
    }

    pub fn note_activity(&mut self) {
        if self.active_at.is_none_or(|time| self.peers.now - time >= BETWEEN_COUNTS) {
            self.active_at = Some(self.peers.now);
            self.own.activity_count = self.own.activity_count.wrapping_add(1);
        }
    }

    pub fn copy_from_host(&mut self) {
        let Some((lobby, (_, key))) = self.lobby().zip(self.me) else { return };
        let host = lobby.host().and_then(|host| lobby.attendee(host));
        // Until a peer sees us, it may only seem to be the host.
        let knows_us =
            |status: &&Status| status.sees.contains(&lobby.me) || status.ledger.has_removed(key);
        let Some(status) = host.map(|host| host.status).filter(knows_us) else { return };
        let (terms, ledger) = (status.terms.clone(), status.ledger.clone());
        if !self.is_unattended {
            self.own.terms.follow(&terms);
        }
        if ledger != self.own.ledger {
            self.set_ledger(ledger);
        }
    }

    /// Ties a new readiness to the terms that are on show, and clears one whose terms have gone.
    pub fn check_readiness(&mut self) {
        let is_tied = self.own.profile.ready && !self.is_unattended;
        let terms = is_tied.then(|| self.shown_terms().digest());
        let earlier = std::mem::replace(&mut self.own.agreed_to, terms);
        if earlier.zip(terms).is_some_and(|(earlier, terms)| earlier != terms) {
            self.own.profile.ready = false;
            self.own.agreed_to = None;
            self.note(Notice::TermsChanged);
        }
    }

    pub fn set_ledger(&mut self, mut ledger: Ledger) {
        ledger.trim();
        ledger.removed.retain(|key| !self.link.is_maker(*key));
        self.own.ledger = ledger;
    }

    /// Becomes a member of the room that the host has named, once our goodbyes have had their time.
    /// Returns whether it has.
    pub fn move_when_due(&mut self, is_flushed: bool) -> bool {
        let wait = if is_flushed { SHORTEST_GOODBYE } else { LONGEST_GOODBYE };
        let Some((link, _)) = self.moving.take_if(|(_, age)| *age >= wait) else { return false };
        let Status { mut profile, terms, ledger, number, .. } = std::mem::take(&mut self.own);
        profile.ready &= self.is_unattended;
        let former_key = self.me.map(|(_, key)| key);
        *self = Self {
            own: Status { profile, terms, ledger, number, former_key, ..Status::default() },
            is_unattended: self.is_unattended,
            notices: vec![Notice::Moved],
            ..Self::new(link)
        };
        true
    }

    /// As a host who has been away, takes a newer ledger from a guest, and the terms that go with it.
    /// Nobody whom we have removed comes back by that.
    fn catch_up_with(&mut self, guest: PeerId) {
        let theirs = self.own_lobby().and_then(|lobby| lobby.attendee(guest)).map(|it| it.status);
        let newer = theirs.filter(|status| status.ledger.revision > self.own.ledger.revision);
        let Some(Status { mut ledger, terms, .. }) = newer.cloned() else { return };
        if !self.is_unattended {
            self.own.terms.follow(&terms);
        }
        ledger.removed.retain(|key| !self.own.ledger.removed.contains(key));
        ledger.removed.splice(..0, self.own.ledger.removed.iter().copied());
        self.set_ledger(ledger);
    }

    fn note(&mut self, notice: Notice) {
        self.notices.push(notice);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
    }
}
