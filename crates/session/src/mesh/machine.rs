//! The state machine: when a peer plays, waits, yields or returns. This file only decides, and
//! `transitions` acts.
//!
//! Invariant: a peer follows the best fork in sight, and stops playing its own while it does.
//! Ranks only grow, so two peers never yield to each other.

use std::time::Duration;

use super::message::{Claim, Role, Status};
use super::view::{Holder, Rank};
use super::{Following, Mesh, Part, Seated};
use crate::{Error, Game, PeerId};

/// A peer that has not answered a ping for this long is out of sight.
const OUT_OF_SIGHT: Duration = Duration::from_secs(2);
/// How long the match waits for a player who is out of sight.
const PATIENCE: Duration = Duration::from_secs(4);
/// The same during the match's first second, when players are still loading it.
const PATIENCE_AT_START: Duration = Duration::from_secs(8);
/// How much longer it waits for a player who is in sight, and holds it up all the same.
const BENEFIT_OF_DOUBT: Duration = Duration::from_millis(400);
/// How long a player waits who has lost two or more others and sees nobody, since the fault is
/// then likely its own. It waits longer while it knows itself to be offline.
const PATIENCE_ALONE: Duration = Duration::from_secs(8);
const PATIENCE_OFFLINE: Duration = Duration::from_secs(60);
/// Each player in sight leaves a change to those in earlier seats for this long apiece, so that
/// two seldom declare a view at once.
const TURN: Duration = Duration::from_millis(400);
/// How long a desync's evidence is waited for, and how long the others then get for theirs.
const EVIDENCE: Duration = Duration::from_secs(1);
const LATE_EVIDENCE: Duration = Duration::from_millis(300);
/// How long a follower waits before it concludes that its own fork is the best in sight.
const HESITATION: Duration = Duration::from_millis(1500);
/// How long someone who cannot play on alone waits for a player.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A stall of this long is shown as waiting.
const NOTICEABLE: Duration = Duration::from_millis(500);

/// Where a machine stands in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It holds its seats, and the match is moving.
    Playing,
    /// The match stands still: a player is silent, or there is nobody to get the match from.
    Waiting,
    /// It has met a better fork of the match, and keeps its own until it has all of that one.
    Yielding,
    /// It is catching up, and will then ask for its seats.
    Returning,
    /// It follows the match with no seat.
    Watching,
    /// The match's last frame is final.
    Finished,
}

/// What to do next.
pub(super) enum Action {
    Stay,
    /// Play in this peer's view.
    Enter(PeerId),
    /// Stop playing, and get the match from this peer.
    Follow(PeerId),
    /// Nothing more is needed from the source.
    Unfollow,
    /// Go on from our settled frames with these holders.
    Declare(Vec<Holder>),
    Fail(Error),
}

impl<G: Game> Mesh<G> {
    /// Where this machine stands.
    pub fn phase(&self) -> Phase {
        let stall = self.rollback.config.tick() * self.rollback.stalled_ticks();
        match (&self.part, self.download()) {
            _ if self.has_diverged() => Phase::Yielding,
            _ if self.rollback.is_over() => Phase::Finished,
            (Part::Seated(_), _) if stall >= NOTICEABLE => Phase::Waiting,
            (Part::Seated(_), _) => Phase::Playing,
            (_, None) => Phase::Waiting,
            _ if self.is_player() => Phase::Returning,
            _ => Phase::Watching,
        }
    }

    pub(super) fn decide(&self) -> Action {
        let rank = self.rank();
        let best = self.leaders().max_by_key(|(_, status)| status.rank);
        let better = best.filter(|(_, best)| best.rank > rank && best.view.id != self.view.id);
        match (&self.part, better) {
            (Part::Seated(_), Some((peer, status))) if self.can_enter(status) => {
                Action::Enter(peer)
            }
            (Part::Seated(_), Some((peer, _))) => Action::Follow(peer),
            (Part::Seated(seated), None) => self.supervise(seated),
            (Part::Following(Following { download: None, .. }), _) if self.rollback.is_over() => {
                better.map_or(Action::Stay, |(peer, _)| Action::Follow(peer))
            }
            (Part::Following(following), _) => self.find_the_match(following, best),
        }
    }

    /// Lets `step` pass for the timers that the decisions rest on.
    pub(super) fn run_timers(&mut self, step: Duration) {
        let (is_alone, final_frames) = (self.is_alone(), self.rollback.final_frames());
        let is_change_due = self.wanted_change().is_some();
        let has_source = self.source().is_some_and(|source| self.is_in_sight(source));
        if let Some(dispute) = &mut self.dispute {
            dispute.age += step;
        }
        let run = |timer: &mut Duration, is_on| {
            *timer = if is_on { *timer + step } else { Duration::ZERO }
        };
        match &mut self.part {
            Part::Seated(seated) => {
                let is_stuck =
                    std::mem::replace(&mut seated.final_frames, final_frames) == final_frames;
                seated.view_age += step;
                run(&mut seated.standstill, is_stuck);
                run(&mut seated.alone, is_alone);
                run(&mut seated.change_due, is_change_due);
                // Connections come back one by one, and the later ones deserve a moment.
                if is_alone {
                    seated.standstill = seated.standstill.min(PATIENCE / 2);
                }
            }
            Part::Following(following) => run(&mut following.sourceless, !has_source),
        }
    }

    /// Gives the others a few seconds to be reached again, now that our network is back.
    pub(super) fn wait_for_reconnections(&mut self) {
        if let Part::Seated(seated) = &mut self.part {
            seated.alone = seated.alone.min(PATIENCE / 2);
        }
    }

    /// A seated player's decision, when no better fork is in sight.
    fn supervise(&self, seated: &Seated) -> Action {
        let earlier = self.view.members().take_while(|member| *member != self.me);
        let turn = TURN * earlier.filter(|member| self.is_available(*member)).count() as u32;
        if let Some(holders) = self.wanted_change().filter(|_| seated.change_due >= turn) {
            return Action::Declare(holders);
        }
        let is_starting = self.rollback.final_frames() < self.rollback.config.frames_per_second;
        let patience = turn + if is_starting { PATIENCE_AT_START } else { PATIENCE };
        let is_overdue = match (self.is_alone(), self.is_offline) {
            (true, true) => seated.alone + OUT_OF_SIGHT >= PATIENCE_OFFLINE,
            (true, false) => seated.alone + OUT_OF_SIGHT >= PATIENCE_ALONE,
            (false, _) => seated.standstill >= patience,
        };
        if is_overdue && self.others().into_iter().any(|member| !self.is_in_sight(member)) {
            return Action::Declare(self.holders_without(|member| !self.is_in_sight(member)));
        }
        let is_held_up = seated.standstill.min(seated.view_age) >= patience + BENEFIT_OF_DOUBT;
        match self.laggard().filter(|_| is_held_up) {
            Some(laggard) => Action::Declare(self.holders_without(|member| member == laggard)),
            None => Action::Stay,
        }
    }

    /// The decision of a spectator, a returner, or a player that is yielding.
    fn find_the_match(&self, following: &Following, best: Option<(PeerId, &Status)>) -> Action {
        if let Some((peer, _)) = best.filter(|(_, status)| self.can_enter(status)) {
            return Action::Enter(peer);
        }
        let source = self.source().and_then(|source| self.leaders().find(|(it, _)| *it == source));
        if let Some(((_, source), (_, best))) = source.zip(best)
            && (best.view.id == source.view.id || best.rank <= source.rank)
        {
            let is_done = self.rollback.is_over() && self.has_caught_up();
            return if is_done { Action::Unfollow } else { Action::Stay };
        }
        let can_play_on = self.own_place().is_some() && self.has_whole_history;
        let is_fit = |status: &Status| {
            status.rank.weight_steps >= self.rank().weight_steps
                || status.view.id == self.view.id
                || !can_play_on && following.sourceless >= PATIENCE
        };
        let waited = following.sourceless;
        match best {
            // What a lost source has sent is played first. It may hold the ending.
            _ if source.is_none() && self.backlog() > 0 => Action::Stay,
            _ if source.is_none() && self.rollback.is_over() => Action::Unfollow,
            Some((peer, status)) if is_fit(status) => Action::Follow(peer),
            _ if self.rollback.is_over() => Action::Unfollow,
            Some(_) if can_play_on && waited >= HESITATION => self.play_on_alone(),
            Some(_) => Action::Stay,
            None if can_play_on && waited >= PATIENCE => self.play_on_alone(),
            None if !can_play_on && self.is_deserted() => Action::Fail(Error::Deserted),
            None if waited >= LONGEST_WAIT => Action::Fail(Error::Unheard),
            None => Action::Stay,
        }
    }

    fn play_on_alone(&self) -> Action {
        let mut holders = self.holders_without(|_| true);
        let Some(place) = self.own_place() else { return Action::Stay };
        holders[place] = Holder::present(self.me, self.key);
        Action::Declare(holders)
    }

    /// New holders, if members are known to have gone, returners are ready, or a desync has been
    /// looked into.
    fn wanted_change(&self) -> Option<Vec<Holder>> {
        let Part::Seated(_) = self.part else { return None };
        let mut holders = self.holders_without(|member| self.has_gone(member));
        let mut admitted = Vec::<(PeerId, &Claim)>::new();
        for (&id, peer) in self.peers.iter().filter(|(id, _)| self.is_in_sight(**id)) {
            let Some(Status { role: Role::Follows(Some(claim)), view, .. }) = &peer.status else {
                continue;
            };
            let mut members = holders.iter().filter(|it| it.is_present).map(|it| it.peer);
            let is_welcome = self.players.get(claim.place).is_some_and(|it| it.admits(peer.key))
                && !holders[claim.place].is_present
                && self.entered.contains(&view.id)
                && members.all(|member| member != id && claim.sees.contains(&member))
                && admitted.iter().all(|(_, earlier)| earlier.sees.contains(&id));
            if is_welcome {
                holders[claim.place] = Holder::present(id, peer.key);
                admitted.push((id, claim));
            }
        }
        let dispute = self.dispute.as_ref().filter(|dispute| dispute.view == self.view.id);
        let is_looked_into = dispute
            .is_some_and(|it| it.age >= if it.is_reported { LATE_EVIDENCE } else { EVIDENCE });
        (holders != self.view.holders || !admitted.is_empty() || is_looked_into).then_some(holders)
    }

    /// Our request for our seats, once granting it will not keep the players waiting.
    pub(super) fn claim(&self) -> Option<Claim> {
        let is_due = self.has_caught_up() && !self.is_loading && !self.rollback.is_over();
        let place = self.own_place().filter(|_| is_due)?;
        let sees = self.peers.keys().copied().filter(|peer| self.is_in_sight(*peer));
        Some(Claim { place, sees: sees.collect() })
    }

    pub(super) fn rank(&self) -> Rank {
        let ours = self.rollback.timeline.history.end().weight;
        let start = if let Part::Seated(_) = self.part { self.view.start.weight } else { 0 };
        Rank::new(ours.max(start), self.view.id)
    }

    /// The players in sight that the match can be had from. Only where a seat is open can one be
    /// a stranger, since the other side of a split room may have let anyone drop in.
    fn leaders(&self) -> impl Iterator<Item = (PeerId, &Status)> {
        self.peers.iter().filter_map(|(id, peer)| {
            let status = peer.status.as_ref().filter(|status| status.leads())?;
            let may_play = self.players.iter().any(|player| player.admits(peer.key));
            (self.is_in_sight(*id) && may_play).then_some((*id, status))
        })
    }

    fn can_enter(&self, status: &Status) -> bool {
        status.role == Role::Plays && self.rows_up_to(&status.view).is_some()
    }

    fn holders_without(&self, is_out: impl Fn(PeerId) -> bool) -> Vec<Holder> {
        let is_seated = self.is_seated();
        let stays = |peer| if peer == self.me { is_seated } else { !is_out(peer) };
        let holders = self.view.holders.iter();
        holders.map(|it| Holder { is_present: it.is_present && stays(it.peer), ..*it }).collect()
    }

    /// The member that the others' inputs or checksums have got least far with.
    fn laggard(&self) -> Option<PeerId> {
        let remotes = self.rollback.exchange()?.remotes.iter();
        Some(remotes.min_by_key(|it| (it.agreed.min(it.log.end()), it.log.end()))?.peer)
    }

    fn is_in_sight(&self, peer: PeerId) -> bool {
        self.peers.get(&peer).is_some_and(|peer| peer.silence < OUT_OF_SIGHT)
    }

    fn is_available(&self, member: PeerId) -> bool {
        self.is_in_sight(member) && !self.has_gone(member)
    }

    /// Whether a member is known to have left the room, or to have stopped playing in our view.
    fn has_gone(&self, member: PeerId) -> bool {
        let has_stopped = self.peers.get(&member).is_some_and(|peer| {
            let is_following = peer.status.as_ref().is_some_and(|status| !status.leads());
            is_following && peer.last_played == Some(self.view.id)
        });
        has_stopped || self.left.contains(&member) || self.has_restarted(member)
    }

    /// Whether a member is out of sight, and its player has opened the link again.
    fn has_restarted(&self, member: PeerId) -> bool {
        let is_back = |key| self.newcomers.iter().any(|(id, it)| *it == key && !self.view.has(*id));
        !self.is_in_sight(member)
            && self.view.holders.iter().any(|holder| holder.peer == member && is_back(holder.key))
    }

    fn is_alone(&self) -> bool {
        self.others().into_iter().filter(|member| !self.has_gone(*member)).count() >= 2
            && !self.peers.keys().any(|peer| self.is_in_sight(*peer))
    }

    /// Whether every peer that could hold the match has left the room.
    fn is_deserted(&self) -> bool {
        let holders = &self.view.holders;
        // Until we have the match, anyone may have dropped into an open seat.
        let is_out = |holder: &Holder| {
            holder.is_nobody() && self.has_whole_history || self.left.contains(&holder.peer)
        };
        holders.iter().all(is_out)
            && !self.peers.values().any(|peer| holders.iter().any(|it| it.key == peer.key))
            && self.leaders().next().is_none()
    }
}
