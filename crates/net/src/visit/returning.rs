//! Finding the match that is on, noticing that it has gone on without us, and taking our seat back.
//!
//! Invariant: a vacant seat goes only to a peer that has proved its player's badge.

use std::time::Duration;

use coyote_rollback::{MatchError, Peer};

use super::Visit;
use crate::Route;
use crate::lines::LONGEST_SILENCE;
use crate::messages::{Engagement, Message, Vacancy};
use crate::playing::Playing;

/// A request for the match may take as long as its setup does to send. One for a seat is repeated
/// sooner, since it is refused while the players are regrouping.
const WATCH_PATIENCE: Duration = Duration::from_secs(20);
const CLAIM_PATIENCE: Duration = Duration::from_secs(1);

impl Visit {
    pub(super) fn plays_with_others(&self) -> bool {
        self.playing.as_ref().is_some_and(|playing| playing.mesh.is_seated() && !playing.mesh.others().is_empty())
    }

    /// When a connection breaks, each side sees the other leave. Only one of them is to play on.
    pub(super) fn leave_match_if_left_out(&mut self, elapsed: Duration, had_company: bool) {
        let has_slept = elapsed > LONGEST_SILENCE / 2;
        self.drowsiness = if has_slept { 2 * LONGEST_SILENCE } else { self.drowsiness.saturating_sub(elapsed) };
        let is_our_fault = self.lines.meeting_loss().is_some() || !self.drowsiness.is_zero();
        let Some(playing) = self.playing.as_ref().filter(|playing| playing.mesh.is_seated()) else { return };
        if had_company && !self.plays_with_others() && is_our_fault || self.is_outranked(&playing.engagement()) {
            self.end_match(Err(MatchError::Dropped.into()));
        }
    }

    /// Whether players that we gave up on have kept the match going too, and are more than we are.
    /// Between equals, the numbers decide.
    fn is_outranked(&self, ours: &Engagement) -> bool {
        let rank = |engagement: &Engagement| (engagement.players.len(), engagement.players.iter().min().copied());
        self.company.attendees().any(|other| {
            let is_fork = |theirs: &&Engagement| {
                theirs.id == ours.id
                    && theirs.is_seated
                    && theirs.players.iter().all(|peer| !ours.players.contains(peer))
            };
            let has_seat = ours.vacancies.iter().any(|vacancy| vacancy.badge == other.badge);
            has_seat && other.status.engagement.as_ref().filter(is_fork).is_some_and(|theirs| rank(theirs) > rank(ours))
        })
    }

    /// A seat that another tab of ours has left is kept for that tab's next visit.
    fn is_ours(&self, vacancy: &Vacancy) -> bool {
        vacancy.badge == self.badge && !self.twins.contains(&vacancy.leaver)
    }

    /// Asks for the match that is on, if we want to watch it or have a seat in it, and then for that seat.
    pub(super) fn seek_match(&mut self, elapsed: Duration) {
        let patience = if self.playing.is_some() { CLAIM_PATIENCE } else { WATCH_PATIENCE };
        let waiting = self.asked.map(|(peer, waited)| (peer, waited + elapsed));
        self.asked = waiting.filter(|(peer, waited)| *waited < patience && self.company.has(*peer));
        let request = match &self.playing {
            _ if self.asked.is_some() || self.ended.is_some() => None,
            Some(playing) => self.claimable(playing).map(|peer| (peer, Message::Claim)),
            None => self.best_source().map(|peer| (peer, Message::AskToWatch)),
        };
        if let Some((peer, message)) = request {
            self.lines.say(peer, &message);
            self.asked = Some((peer, Duration::ZERO));
        }
    }

    fn best_source(&self) -> Option<Peer> {
        let sources = self.company.attendees().filter(|other| {
            other.status.engagement.as_ref().is_some_and(|engagement| {
                let is_wanted = self.wants_to_watch
                    || self.own.profile.spectates
                    || engagement.vacancies.iter().any(|vacancy| self.is_ours(vacancy));
                is_wanted && engagement.is_seated && Some(engagement.id) != self.left_behind
            })
        });
        sources.map(|other| other.peer).min_by_key(|peer| self.lines.route(*peer) != Some(Route::Direct))
    }

    /// Whom to ask for our seat, once asking will not keep the players waiting.
    fn claimable(&self, playing: &Playing) -> Option<Peer> {
        let has_right = !self.own.profile.spectates && playing.vacancies().any(|(_, vacancy)| self.is_ours(&vacancy));
        let is_connected = playing.mesh.others().iter().all(|peer| self.own.sees.contains(peer));
        playing
            .mesh
            .source()
            .filter(|_| has_right && is_connected && !playing.mesh.is_seated() && playing.mesh.has_caught_up())
    }
}
