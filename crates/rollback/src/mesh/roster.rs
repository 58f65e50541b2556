//! Which machine holds each seat.
//!
//! Invariant: rosters only ever merge upward, so machines that hear the same news in any order end
//! with the same roster.

use std::collections::BTreeSet;

use coyote_core::Seat;
use serde::{Deserialize, Serialize};

use crate::{Owner, Peer};

/// The order of the fields decides a merge: a later turn wins, and within a turn, leaving does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Tenure {
    turn: u16,
    peer: Peer,
    gone: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Roster(Vec<Tenure>);

impl Roster {
    pub fn new(seats: &[Peer]) -> Self {
        Self(seats.iter().map(|&peer| Tenure { turn: 0, peer, gone: false }).collect())
    }

    pub fn holder(&self, seat: Seat) -> Option<Peer> {
        self.0.get(seat.index()).filter(|tenure| !tenure.gone).map(|tenure| tenure.peer)
    }

    pub fn members(&self) -> BTreeSet<Peer> {
        self.present().map(|tenure| tenure.peer).collect()
    }

    /// How often `peer`'s seat had changed hands when it sat down. `None` if it has no seat.
    pub fn turn_of(&self, peer: Peer) -> Option<u16> {
        self.present().find(|tenure| tenure.peer == peer).map(|tenure| tenure.turn)
    }

    /// Members, those who have played the longest first, and then in order of seats.
    pub fn by_seniority(&self) -> Vec<Peer> {
        let mut sorted: Vec<_> = self.present().collect();
        sorted.sort_by_key(|tenure| tenure.turn);
        sorted.into_iter().map(|tenure| tenure.peer).collect()
    }

    /// The senior member also plays the seats that nobody holds.
    pub fn owners(&self, me: Peer) -> Vec<Owner> {
        let stand_in = self.by_seniority().first().copied().unwrap_or(me);
        let peers = self.0.iter().map(|tenure| if tenure.gone { stand_in } else { tenure.peer });
        peers.map(|peer| if peer == me { Owner::Local } else { Owner::Remote(peer) }).collect()
    }

    pub fn remove(&mut self, peer: Peer) {
        self.0.iter_mut().for_each(|tenure| tenure.gone |= tenure.peer == peer);
    }

    /// Gives `peer` the vacant `seat`, and any other that was played on the same machine.
    pub fn admit(&mut self, peer: Peer, seat: Seat) {
        let Some(&old) =
            self.0.get(seat.index()).filter(|old| old.gone && self.turn_of(peer).is_none())
        else {
            return;
        };
        for tenure in self.0.iter_mut().filter(|tenure| **tenure == old) {
            *tenure = Tenure { turn: old.turn.saturating_add(1), peer, gone: false };
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours = (*ours).max(*theirs));
    }

    pub fn has_seats_of(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
    }

    fn present(&self) -> impl Iterator<Item = &Tenure> {
        self.0.iter().filter(|tenure| !tenure.gone)
    }
}
