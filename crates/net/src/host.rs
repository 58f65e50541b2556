//! The host's powers, and its chores: the idle watch and the tally.
//!
//! Invariant: only the host writes the ledger.

use std::time::Duration;

use coyote_rollback::PeerId;
use coyote_session::MatchId;

use crate::ledger::Benched;
use crate::membership::Membership;
use crate::messages::{Handover, Message, Status};
use crate::{JoinOptions, Who};

/// A room, for as long as the local player is its host.
pub struct Host<'a> {
    pub(crate) member: &'a mut Membership,
    pub(crate) options: &'a JoinOptions,
    /// The match that this machine is in, if that is not over.
    pub(crate) running: Option<MatchId>,
}

impl Host<'_> {
    /// Makes another member the host.
    pub fn hand_over(&mut self, to: PeerId) {
        let Some(lobby) = self.member.lobby() else { return };
        // A member's earlier handover must not count as one that follows this.
        let numbers = lobby.attendees.iter().filter_map(|it| Some(it.status.handover?.number));
        let number = numbers.max().unwrap_or_default().saturating_add(1);
        self.member.own.handover = Some(Handover { to, number });
    }

    /// Keeps a member out of the next matches, or lets them play again.
    pub fn set_benched(&mut self, peer: PeerId, is_benched: bool) {
        let Some(lobby) = self.member.lobby() else { return };
        let Some(member) = lobby.attendee(peer) else { return };
        let has_twin = lobby.attendees.iter().any(|it| it.key == member.key && it.peer != peer);
        let entry = if has_twin { Benched::Peer(peer) } else { Benched::Key(member.key) };
        let others = lobby.ledger.benched.iter().copied().filter(|it| !it.holds_for(&member));
        let benched = is_benched.then_some(entry).into_iter().chain(others).collect();
        self.member.own.ledger.write(|ledger| ledger.benched = benched);
    }

    /// Puts a member who [can be removed](crate::Member::is_removable) out of the room, and keeps
    /// their key out for the rest of the evening.
    pub fn remove(&mut self, peer: PeerId) {
        let members = self.member.lobby().map(|lobby| lobby.members()).unwrap_or_default();
        if let Some(member) = members.iter().find(|it| it.peer == peer && it.is_removable) {
            self.member.own.ledger.write(|ledger| ledger.removed.insert(0, member.key));
        }
    }

    /// Between matches, takes every member to a new link. Those who were removed are not told of it.
    /// Returns whether a move is under way.
    pub fn move_everyone(&mut self) -> bool {
        let is_free = self.running.is_none() && self.member.moving.is_none();
        if is_free && self.member.lobby().is_some_and(|lobby| !lobby.has_match()) {
            let to = self.member.link.another_room().made_by(self.options);
            self.member.tell_members(&Message::Move(to.room().to_owned()));
            self.member.moving = Some((to, Duration::ZERO));
        }
        self.member.moving.is_some()
    }

    pub(crate) fn do_chores(&mut self, elapsed: Duration) {
        let Some(lobby) = self.member.lobby() else { return };
        self.member.idle_watch = self.member.idle_watch.after(elapsed, &lobby);
        for idler in self.member.idle_watch.overdue() {
            self.member.own.ledger.write(|ledger| ledger.benched.insert(0, idler));
        }
        self.forget_past_idlers();
        self.keep_tally();
        self.recognise_those_who_moved();
    }

    /// Drops the entries of idlers who have gone or come back. One who readies up and then undoes it
    /// must not fall back onto the bench.
    fn forget_past_idlers(&mut self) {
        let Some(lobby) = self.member.lobby() else { return };
        let is_over = |entry: &Benched| match *entry {
            Benched::Idle { peer, .. } => {
                lobby.attendee(peer).is_none_or(|it| !entry.holds_for(&it))
            }
            Benched::Key(_) | Benched::Peer(_) => false,
        };
        if let Some(index) = lobby.ledger.benched.iter().position(is_over) {
            self.member.own.ledger.write(|ledger| _ = ledger.benched.remove(index));
        }
    }

    /// Counts each match once. Another's word on its result is taken only if we are not in it.
    fn keep_tally(&mut self) {
        let Some(lobby) = self.member.lobby() else { return };
        let (ours, pending) = (self.running, self.member.own.ledger.pending);
        let others = lobby.attendees.iter().filter(|_| ours != pending).map(|it| it.status);
        let is_due = |it: &Status| it.result.clone().filter(|result| Some(result.id) == pending);
        let result = [&self.member.own].into_iter().chain(others).find_map(is_due);
        if let Some(result) = result {
            self.member.own.ledger.write(|ledger| ledger.add_result(&result));
            if let Some(stage) =
                result.stage.filter(|stage| self.member.own.terms.stage == Some(*stage))
            {
                self.member.own.terms.stage = Some(stage.after(result.winner).unwrap_or_default());
            }
        } else if ours != pending
            && ours.is_some_and(|id| !self.member.own.ledger.counted.contains(&id))
        {
            self.member.own.ledger.write(|ledger| ledger.pending = ours);
        }
    }

    /// A player's key differs from room to room, so the tally and the handicaps must follow it.
    fn recognise_those_who_moved(&mut self) {
        let Some(lobby) = self.member.lobby().filter(|_| self.member.own.former_key.is_some())
        else {
            return;
        };
        let moved = lobby.attendees.iter().filter_map(|it| Some((it.status.former_key?, it.key)));
        let is_absent = |key| lobby.attendees.iter().all(|it| it.key != key);
        for (old, new) in Vec::from_iter(moved.filter(|(old, _)| is_absent(*old))) {
            if self.member.own.ledger.knows(old) && !self.member.own.ledger.knows(new) {
                self.member.own.ledger.write(|ledger| ledger.rekey(old, new));
            }
            for (who, _) in &mut self.member.own.terms.handicaps {
                if let Who::Person(key, _) = who
                    && *key == old
                {
                    *key = new;
                }
            }
        }
    }
}
