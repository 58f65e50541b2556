//! The ways into a match and out of it: starting it, being invited, watching it, and ending it.

use coyote_rollback::{MatchError, MatchId, Peer};

use super::Visit;
use crate::company::Attendee;
use crate::lobby::{Lobby, number_in};
use crate::messages::{Message, Start};
use crate::playing::Playing;
use crate::{NetError, Outcome};

impl Visit {
    pub(super) fn start_if_ready(&mut self) {
        if !self.own.profile.ready || self.ended.is_some() || self.is_expecting() {
            return;
        }
        let Some(lobby) = self.lobby().filter(Lobby::is_ready) else { return };
        match (lobby.start(&self.content, MatchId(self.latest.0.wrapping_add(1))), lobby.me) {
            (Ok(start), me) => {
                let mut invited: Vec<_> =
                    start.seats.iter().map(|seat| seat.peer).filter(|peer| *peer != me).collect();
                invited.dedup();
                invited
                    .into_iter()
                    .for_each(|peer| self.lines.say(peer, &Message::Start(start.clone())));
                self.begin(start, None);
            }
            (Err(error), _) => {
                (self.own.profile.ready, self.ended) = (false, Some((Err(error), None)))
            }
        }
    }

    pub(super) fn accept_start(&mut self, from: Peer, start: Start) {
        let Some(lobby) = self.lobby() else { return };
        let is_invited =
            lobby.host() == Some(from) && start.seats.iter().any(|seat| seat.peer == lobby.me);
        if is_invited && self.playing.is_none() && self.ended.is_none() && self.own.profile.ready {
            self.begin(start, None);
        } else if is_invited && self.playing.is_none() {
            self.abandon(start.id);
        }
    }

    /// Plays `start`, or with a `source`, follows it from there.
    pub(super) fn begin(&mut self, start: Start, source: Option<Peer>) {
        let Some(me) = self.lines.me() else { return };
        (self.latest, self.seeker.asked) = (start.id, None);
        self.own.profile.ready &= source.is_some();
        let own_seat = start
            .seats
            .iter()
            .filter(|seat| seat.badge == self.badge)
            .min_by_key(|seat| seat.peer != me);
        self.own.number = own_seat.and_then(|seat| number_in(&seat.name)).or(self.own.number);
        match Playing::new(start.clone(), me, source) {
            Ok(mut playing) => {
                self.early_notes.drain(..).for_each(|(peer, note)| playing.mesh.hear(peer, &note));
                // A watcher learns who has left from its source.
                let gone = playing
                    .mesh
                    .others()
                    .into_iter()
                    .filter(|peer| source.is_none() && !self.company.has(*peer));
                gone.for_each(|peer| playing.mesh.lose(peer));
                self.playing = Some(playing);
            }
            Err(error) => {
                self.abandon(start.id);
                (self.seeker.left_behind, self.ended) = (Some(start.id), Some((Err(error), None)));
            }
        }
    }

    pub fn set_watching(&mut self, watching: bool) {
        self.seeker.wants_to_watch = watching;
        let stopped = self.playing.take_if(|playing| !watching && !playing.mesh.is_seated());
        let stopped = stopped.map(|playing| playing.start.id);
        stopped.into_iter().for_each(|id| self.abandon(id));
        self.seeker.left_behind = if watching { None } else { stopped.or(self.seeker.left_behind) };
    }

    /// Tells everyone not to wait for this machine in that match, nor to send it any more of it.
    fn abandon(&mut self, id: MatchId) {
        self.lines.say_to_all(&Message::Abandon(id));
    }

    pub(super) fn end_match(&mut self, end: Result<Outcome, NetError>) {
        let Some(playing) = self.playing.take() else { return };
        let end = match (end, self.lines.meeting_loss()) {
            (
                Err(NetError::Match(MatchError::Deserted | MatchError::Dropped)),
                Some((cause, _)),
            ) => Err(NetError::Lost(cause.to_owned())),
            (end, _) => end,
        };
        if end.is_err() {
            self.abandon(playing.start.id);
        }
        // One who was dropped goes straight back for their seat.
        let was_dropped =
            matches!(end, Err(NetError::Match(MatchError::Dropped) | NetError::Lost(_)));
        (self.seeker.left_behind, self.seeker.wants_to_watch) =
            (Some(playing.start.id).filter(|_| !was_dropped), false);
        self.ended = Some((end, Some(playing)));
    }

    pub(super) fn leave_match_if_left_out(&mut self, had_company: bool) {
        let ours = self.playing.as_ref().map(Playing::engagement);
        if ours.is_some_and(|ours| {
            self.seeker.is_left_out(&ours, had_company, &self.company, &self.lines)
        }) {
            self.end_match(Err(MatchError::Dropped.into()));
        }
    }

    pub(super) fn seek_match(&mut self) {
        let Some(peer) = self.lines.me().filter(|_| self.ended.is_none()) else { return };
        let me = Attendee { peer, badge: self.badge, status: &self.own };
        if let Some((peer, message)) =
            self.seeker.request(me, self.playing.as_ref(), &self.company, &self.lines)
        {
            self.lines.say(peer, &message);
        }
    }

    /// Lets go of a match that nobody plays in any more. Its id may be used again.
    pub(super) fn forget_finished(&mut self) {
        let is_on = |id| {
            let mut engagements =
                self.company.attendees().filter_map(|other| other.status.engagement.as_ref());
            engagements.any(|engagement| engagement.id == id && engagement.is_seated)
        };
        let is_stranded = self
            .playing
            .as_ref()
            .is_some_and(|playing| playing.mesh.is_starved() && !is_on(playing.start.id));
        self.seeker.left_behind = self.seeker.left_behind.filter(|id| is_on(*id));
        if is_stranded {
            self.end_match(Err(MatchError::Deserted.into()));
        }
    }
}
