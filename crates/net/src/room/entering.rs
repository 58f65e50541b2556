//! The ways into a match: starting it, being invited, watching it, and taking a seat back.
//!
//! Invariant: a vacant seat goes only to a peer with its player's badge, which the server vouches for.

use std::time::Duration;

use coyote_rollback::{MatchError, MatchId, Peer};

use super::Room;
use crate::Route;
use crate::messages::{Message, Start};
use crate::playing::Playing;

/// A request for the match may take as long as its setup does to send. One for a seat is repeated
/// sooner, since it is refused while the players are regrouping.
const WATCH_PATIENCE: Duration = Duration::from_secs(20);
const CLAIM_PATIENCE: Duration = Duration::from_secs(1);

impl Room {
    pub(super) fn start_if_ready(&mut self) {
        let Some(lobby) = self.lobby().filter(|lobby| lobby.is_ready() && self.ended.is_none()) else { return };
        match (lobby.start(&self.content, MatchId(self.latest.0.wrapping_add(1))), lobby.me) {
            (Ok(start), me) => {
                let mut invited: Vec<_> = start.seats.iter().map(|seat| seat.peer).filter(|peer| *peer != me).collect();
                invited.dedup();
                invited.into_iter().for_each(|peer| self.transport.say(peer, &Message::Start(start.clone())));
                self.begin(start, None);
            }
            (Err(error), _) => (self.own.profile.ready, self.ended) = (false, Some((Err(error), None))),
        }
    }

    pub(super) fn accept_start(&mut self, from: Peer, start: Start) {
        let Some(lobby) = self.lobby() else { return };
        let is_invited = lobby.host() == Some(from) && start.seats.iter().any(|seat| seat.peer == lobby.me);
        if is_invited && self.playing.is_none() && self.ended.is_none() && self.own.profile.ready {
            self.begin(start, None);
        } else if is_invited && self.playing.is_none() {
            self.abandon(start.id);
        }
    }

    /// Plays `start`, or with a `source`, follows it from there.
    pub(super) fn begin(&mut self, start: Start, source: Option<Peer>) {
        let Some(me) = self.transport.me() else { return };
        (self.latest, self.asked) = (start.id, None);
        self.own.profile.ready &= source.is_some();
        match Playing::new(start.clone(), me, source) {
            Ok(mut playing) => {
                self.early_notes.drain(..).for_each(|(peer, note)| playing.mesh.hear(peer, &note));
                // A watcher learns who has left from its source.
                let gone = playing
                    .mesh
                    .others()
                    .into_iter()
                    .filter(|peer| source.is_none() && !self.others.contains_key(peer));
                gone.for_each(|peer| playing.mesh.lose(peer));
                self.playing = Some(playing);
            }
            Err(error) => {
                self.abandon(start.id);
                (self.left_behind, self.ended) = (Some(start.id), Some((Err(error), None)));
            }
        }
    }

    /// Lets go of a match that nobody plays in any more. Its id may be used again.
    pub(super) fn forget_finished(&mut self) {
        let is_on = |id| {
            let mut engagements = self.statuses().filter_map(|(_, status, _)| status.engagement.as_ref());
            engagements.any(|engagement| engagement.id == id && engagement.is_seated)
        };
        let is_stranded =
            self.playing.as_ref().is_some_and(|playing| playing.mesh.is_starved() && !is_on(playing.start.id));
        self.left_behind = self.left_behind.filter(|id| is_on(*id));
        if is_stranded {
            self.end_match(Err(MatchError::Deserted.into()));
        }
    }

    /// Asks for the match that is on, if we want to watch it or have a seat in it, and then for that seat.
    pub(super) fn seek_match(&mut self, elapsed: Duration) {
        let patience = if self.playing.is_some() { CLAIM_PATIENCE } else { WATCH_PATIENCE };
        let waiting = self.asked.map(|(peer, waited)| (peer, waited + elapsed));
        self.asked = waiting.filter(|(peer, waited)| *waited < patience && self.others.contains_key(peer));
        let request = match &self.playing {
            _ if self.asked.is_some() || self.ended.is_some() => None,
            Some(playing) => self.claimable(playing).map(|peer| (peer, Message::Claim)),
            None => self.best_source().map(|peer| (peer, Message::AskToWatch)),
        };
        if let Some((peer, message)) = request {
            self.transport.say(peer, &message);
            self.asked = Some((peer, Duration::ZERO));
        }
    }

    fn best_source(&self) -> Option<Peer> {
        let sources = self.statuses().filter(|(_, status, _)| {
            status.engagement.as_ref().is_some_and(|engagement| {
                let is_wanted =
                    self.wants_to_watch || self.own.profile.spectates || engagement.absent.contains(&self.badge);
                is_wanted && engagement.is_seated && Some(engagement.id) != self.left_behind
            })
        });
        sources.map(|(peer, ..)| peer).min_by_key(|peer| self.transport.route(*peer) != Some(Route::Direct))
    }

    /// Whom to ask for our seat, once asking will not keep the players waiting.
    fn claimable(&self, playing: &Playing) -> Option<Peer> {
        let has_right = !self.own.profile.spectates && playing.vacancies().any(|(_, badge)| badge == self.badge);
        let is_connected = playing.mesh.others().iter().all(|peer| self.own.sees.contains(peer));
        playing
            .mesh
            .source()
            .filter(|_| has_right && is_connected && !playing.mesh.is_seated() && playing.mesh.has_caught_up())
    }
}
