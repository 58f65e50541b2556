//! The ways into a match and out of it: starting it, being invited, watching it, taking a seat back, and ending it.
//!
//! Invariant: a vacant seat goes only to a peer with its player's badge, which the meeting vouches for.

use std::time::Duration;

use coyote_core::MAX_FIGHTERS;
use coyote_rollback::{MatchError, MatchId, Peer};

use super::Visit;
use crate::messages::{Message, Start, Status};
use crate::playing::Playing;
use crate::{NetError, Outcome, Route};

/// A request for the match may take as long as its setup does to send. One for a seat is repeated
/// sooner, since it is refused while the players are regrouping.
const WATCH_PATIENCE: Duration = Duration::from_secs(20);
const CLAIM_PATIENCE: Duration = Duration::from_secs(1);

impl Visit {
    pub(super) fn start_if_ready(&mut self) {
        let Some(lobby) = self.lobby().filter(|lobby| lobby.is_ready() && self.ended.is_none()) else { return };
        match (lobby.start(&self.content, MatchId(self.latest.0.wrapping_add(1))), lobby.me) {
            (Ok(start), me) => {
                let mut invited: Vec<_> = start.seats.iter().map(|seat| seat.peer).filter(|peer| *peer != me).collect();
                invited.dedup();
                invited.into_iter().for_each(|peer| self.lines.say(peer, &Message::Start(start.clone())));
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
        let Some(me) = self.lines.me() else { return };
        (self.latest, self.asked) = (start.id, None);
        self.own.profile.ready &= source.is_some();
        match Playing::new(start.clone(), me, source) {
            Ok(mut playing) => {
                self.early_notes.drain(..).for_each(|(peer, note)| playing.mesh.hear(peer, &note));
                // A watcher learns who has left from its source.
                let gone =
                    playing.mesh.others().into_iter().filter(|peer| source.is_none() && !self.company.has(*peer));
                gone.for_each(|peer| playing.mesh.lose(peer));
                self.playing = Some(playing);
            }
            Err(error) => {
                self.abandon(start.id);
                (self.left_behind, self.ended) = (Some(start.id), Some((Err(error), None)));
            }
        }
    }

    pub fn set_watching(&mut self, watching: bool) {
        self.wants_to_watch = watching;
        let stopped = self.playing.take_if(|playing| !watching && !playing.mesh.is_seated());
        let stopped = stopped.map(|playing| playing.start.id);
        stopped.into_iter().for_each(|id| self.abandon(id));
        self.left_behind = if watching { None } else { stopped.or(self.left_behind) };
    }

    /// Tells everyone not to wait for this machine in that match, nor to send it any more of it.
    fn abandon(&mut self, id: MatchId) {
        self.lines.say_to_all(&Message::Abandon(id));
    }

    pub(super) fn end_match(&mut self, end: Result<Outcome, NetError>) {
        let Some(playing) = self.playing.take() else { return };
        let end = match (end, self.lines.meeting_loss()) {
            (Err(NetError::Match(MatchError::Deserted | MatchError::Dropped)), Some(cause)) => {
                Err(NetError::Lost(cause.to_owned()))
            }
            (end, _) => end,
        };
        if end.is_err() {
            self.abandon(playing.start.id);
        }
        // One who was dropped goes straight back for their seat.
        let was_dropped = matches!(end, Err(NetError::Match(MatchError::Dropped)));
        (self.left_behind, self.wants_to_watch) = (Some(playing.start.id).filter(|_| !was_dropped), false);
        self.ended = Some((end, Some(playing)));
    }

    /// The largest group of players who all reach each other directly finishes the match.
    pub(super) fn go_on_without_meeting(&mut self) {
        let (Some(lobby), Some(playing), Some(cause)) = (self.lobby(), &self.playing, self.lines.meeting_loss()) else {
            return;
        };
        let others = playing.mesh.others();
        if !playing.mesh.is_seated() || others.is_empty() {
            return;
        }
        let plays = |peer| peer == lobby.me || others.contains(&peer) && self.lines.is_lively(peer);
        let players = lobby.attendees.iter().filter(|attendee| plays(attendee.peer));
        let group = largest_direct_group(&players.map(|player| (player.peer, player.status)).collect::<Vec<_>>());
        if group.len() > 1 && group.contains(&lobby.me) {
            let cut_off = others.into_iter().filter(|peer| !group.contains(peer));
            cut_off.for_each(|peer| self.playing.iter_mut().for_each(|playing| playing.mesh.lose(peer)));
        } else {
            let error = NetError::Lost(cause.to_owned());
            self.end_match(Err(error.clone()));
            self.failure = Some(error);
        }
    }

    /// Lets go of a match that nobody plays in any more. Its id may be used again.
    pub(super) fn forget_finished(&mut self) {
        let is_on = |id| {
            let mut engagements = self.others().filter_map(|other| other.status.engagement.as_ref());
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
        let sources = self.others().filter(|other| {
            other.status.engagement.as_ref().is_some_and(|engagement| {
                let is_wanted =
                    self.wants_to_watch || self.own.profile.spectates || engagement.absent.contains(&self.badge);
                is_wanted && engagement.is_seated && Some(engagement.id) != self.left_behind
            })
        });
        sources.map(|other| other.peer).min_by_key(|peer| self.lines.route(*peer) != Some(Route::Direct))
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

/// `players` are in order of joining. Of groups that are equally large it is the latest, since the
/// first player is the likeliest to have run the server and gone with it.
fn largest_direct_group(players: &[(Peer, &Status)]) -> Vec<Peer> {
    let groups = (0..1_u8 << MAX_FIGHTERS).map(|mask| {
        (0..).zip(players).filter(|(place, _)| mask >> place & 1 == 1).map(|(_, player)| *player).collect::<Vec<_>>()
    });
    let is_direct = |group: &Vec<(Peer, &Status)>| {
        group.iter().all(|(peer, status)| group.iter().all(|(other, _)| other == peer || status.direct.contains(other)))
    };
    groups.filter(is_direct).max_by_key(Vec::len).unwrap_or_default().into_iter().map(|(peer, _)| peer).collect()
}
