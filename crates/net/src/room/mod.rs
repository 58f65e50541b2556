//! A visit to a room: connecting, the lobby, and any number of matches.

mod arrivals;
mod entering;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_content::Content;
use coyote_core::{Input, Seat, State};
use coyote_protocol::{Badge, Secret};
use coyote_rollback::{Match, MatchError, MatchId, News, Peer, Venue};

use crate::lobby::Lobby;
use crate::messages::{Message, Status};
use crate::playing::Playing;
use crate::transport::Transport;
use crate::{Link, Member, NetError, Outcome, Profile, Route, Terms};

/// Where a visit stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomStatus {
    /// The server has not let us in yet.
    Connecting,
    /// In the room, between matches.
    Lobby,
    /// In a match, with a seat.
    Playing,
    /// Following a match, as a spectator or on the way back to a seat.
    Watching,
    /// The visit is over.
    Failed(NetError),
}

/// How to join a room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JoinOptions {
    /// Any private text. Whoever joins with the same key may take this player's seat once they have
    /// left it, and nobody else may. The default is new and random each time.
    pub key: String,
    /// Never use WebRTC, which also keeps this machine's address from the other players.
    pub relay_only: bool,
}

impl Default for JoinOptions {
    fn default() -> Self {
        Self { key: uuid::Uuid::new_v4().simple().to_string(), relay_only: false }
    }
}

/// One machine's connection to a room. Dropping it leaves the room.
pub struct Room {
    link: Link,
    content: Content,
    transport: Transport,
    badge: Badge,
    delay: Option<u8>,
    own: Status,
    /// Our status as the others last heard it.
    announced: Option<Status>,
    others: BTreeMap<Peer, Visitor>,
    playing: Option<Playing>,
    /// The latest match that anyone here is known to have been in.
    latest: MatchId,
    /// A match that we are done with, though others may not be.
    left_behind: Option<MatchId>,
    wants_to_watch: bool,
    /// Whom we have asked for the match or for our seat, and how long ago.
    asked: Option<(Peer, Duration)>,
    /// From players who had word of the start before we did.
    early_notes: Vec<(Peer, Vec<u8>)>,
    /// How the last match ended, and that match, until the caller takes them.
    ended: Option<(Result<Outcome, NetError>, Option<Playing>)>,
    failure: Option<NetError>,
}

struct Visitor {
    badge: Badge,
    same_version: bool,
    status: Option<Status>,
}

impl Room {
    /// Starts to join. `content` is played if this peer turns out to be the host.
    pub fn join(link: Link, content: Content, options: &JoinOptions) -> Self {
        let secret = Secret::new(&options.key, link.room());
        Self {
            transport: Transport::connect(&link, secret, options.relay_only),
            link,
            content,
            badge: secret.badge(),
            delay: None,
            own: Status::default(),
            announced: None,
            others: BTreeMap::new(),
            playing: None,
            latest: MatchId(0),
            left_behind: None,
            wants_to_watch: false,
            asked: None,
            early_notes: Vec::new(),
            ended: None,
            failure: None,
        }
    }

    /// Does everything that `elapsed` has made due. During a match, `input` is asked once a frame
    /// for each of [`own_seats`](Self::own_seats).
    pub fn update(&mut self, elapsed: Duration, input: impl FnMut(Seat, &State, &Venue) -> Input) {
        if self.failure.is_some() {
            return;
        }
        let had_seat = self.status() == RoomStatus::Playing;
        self.transport.receive(elapsed).into_iter().for_each(|arrival| self.handle(arrival));
        if let Some(end) =
            self.playing.as_mut().and_then(|playing| playing.advance(elapsed, self.delay, &mut self.transport, input))
        {
            self.end_match(end);
        }
        // A seat that is taken back counts as a start, or the next match would begin unasked.
        self.own.profile.ready &= had_seat || self.status() != RoomStatus::Playing;
        self.announce();
        self.start_if_ready();
        self.forget_finished();
        self.seek_match(elapsed);
        self.transport.send();
        if let Some(cause) =
            self.transport.server_loss().cloned().filter(|_| self.others.is_empty() && self.playing.is_none())
        {
            self.failure.get_or_insert(match self.transport.me() {
                None => NetError::Unreachable { server: self.link.server().to_owned(), cause },
                Some(_) => NetError::Lost(cause),
            });
        }
    }

    /// Where the visit stands.
    pub fn status(&self) -> RoomStatus {
        match (&self.failure, self.transport.me(), &self.playing) {
            (Some(failure), ..) => RoomStatus::Failed(failure.clone()),
            (_, None, _) => RoomStatus::Connecting,
            (_, _, None) => RoomStatus::Lobby,
            (_, _, Some(playing)) if playing.mesh.is_seated() => RoomStatus::Playing,
            _ => RoomStatus::Watching,
        }
    }

    /// The link that was joined.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Why the server is gone, if it is. Peers with a direct path play on, but nobody can join.
    pub fn server_loss(&self) -> Option<&str> {
        self.transport.server_loss().map(String::as_str)
    }

    /// Everyone in the room, in order of arrival. The first who has a seat is the host.
    pub fn members(&self) -> Vec<Member> {
        self.lobby().iter().flat_map(Lobby::members).map(|(_, member)| member).collect()
    }

    /// The local player's choices. Changes are sent on the next update.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.own.profile
    }

    /// The local player's wishes for the match. Changes are sent on the next update.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.own.terms
    }

    /// Sets the input delay in frames, or with `None`, has it chosen from the ping.
    pub fn set_delay(&mut self, frames: Option<u8>) {
        self.delay = frames;
    }

    /// Starts or stops following the match that is on. It does nothing for someone who plays in it.
    pub fn set_watching(&mut self, watching: bool) {
        self.wants_to_watch = watching;
        let stopped = self.playing.take_if(|playing| !watching && !playing.mesh.is_seated());
        let stopped = stopped.map(|playing| playing.start.id);
        stopped.into_iter().for_each(|id| self.abandon(id));
        self.left_behind = if watching { None } else { stopped.or(self.left_behind) };
    }

    /// The match in progress, or the one whose outcome has not been taken yet. Its cues and final
    /// frames are kept until they are taken. It must not be advanced, or given packets, through this.
    pub fn game_mut(&mut self) -> Option<&mut Match> {
        self.current_mut().map(|playing| playing.mesh.game_mut())
    }

    /// Who has left or returned in that match since the last call, and any desync.
    pub fn take_news(&mut self) -> Vec<News> {
        self.current_mut().map(|playing| std::mem::take(&mut playing.news)).unwrap_or_default()
    }

    /// The names of that match's players, by seat.
    pub fn player_names(&self) -> &[String] {
        self.current().map_or(&[], |playing| &playing.names)
    }

    /// This machine's seats in that match: the local player's, and then the guests'.
    pub fn own_seats(&self) -> Vec<Seat> {
        self.current().map(Playing::own_seats).unwrap_or_default()
    }

    /// Whether a bot stands in for the player of `seat`.
    pub fn is_vacant(&self, seat: Seat) -> bool {
        self.current().is_some_and(|playing| playing.vacancies().any(|(vacant, _)| vacant == seat))
    }

    /// The route and the round trip to the machine in `seat`, if that is another one.
    pub fn connection(&self, seat: Seat) -> Option<(Route, Duration)> {
        let peer = self.current()?.mesh.holder(seat)?;
        self.transport.route(peer).zip(self.transport.ping(peer))
    }

    /// How the last match ended, once. No other starts until this has been taken.
    pub fn take_outcome(&mut self) -> Option<Result<Outcome, NetError>> {
        self.ended.take().map(|(outcome, _)| outcome)
    }

    /// Whether everyone has received all that we have said. Leaving sooner may cut off the end of
    /// a match for a slower player or a spectator.
    pub fn is_flushed(&self) -> bool {
        self.transport.is_flushed() || self.failure.is_some()
    }

    fn current(&self) -> Option<&Playing> {
        self.playing.as_ref().or_else(|| self.ended.as_ref()?.1.as_ref())
    }

    fn current_mut(&mut self) -> Option<&mut Playing> {
        self.playing.as_mut().or_else(|| self.ended.as_mut()?.1.as_mut())
    }

    fn statuses(&self) -> impl Iterator<Item = (Peer, &Status, Badge)> {
        let present =
            self.others.iter().filter(|(peer, visitor)| visitor.same_version && self.transport.is_heard(**peer));
        present.filter_map(|(peer, visitor)| Some((*peer, visitor.status.as_ref()?, visitor.badge)))
    }

    fn lobby(&self) -> Option<Lobby<'_>> {
        let me = self.transport.me()?;
        let statuses = self.statuses().chain([(me, &self.own, self.badge)]);
        Some(Lobby { me, statuses: statuses.map(|(peer, status, badge)| (peer, (status, badge))).collect() })
    }

    fn announce(&mut self) {
        let settled = self.statuses().filter(|(peer, status, _)| self.transport.is_settled(*peer, status.has_webrtc));
        self.own.sees = settled.map(|(peer, ..)| peer).collect();
        self.own.direct =
            self.others.keys().copied().filter(|peer| self.transport.route(*peer) == Some(Route::Direct)).collect();
        (self.own.has_webrtc, self.own.engagement) =
            (self.transport.has_webrtc(), self.playing.as_ref().map(Playing::engagement));
        if self.announced.as_ref() != Some(&self.own) {
            let message = Message::Status(self.own.clone());
            self.others.keys().for_each(|peer| self.transport.say(*peer, &message));
            self.announced = Some(self.own.clone());
        }
    }

    /// Tells everyone not to wait for this machine in that match, nor to send it any more of it.
    fn abandon(&mut self, id: MatchId) {
        self.others.keys().for_each(|peer| self.transport.say(*peer, &Message::Abandon(id)));
    }

    fn end_match(&mut self, end: Result<Outcome, NetError>) {
        let Some(playing) = self.playing.take() else { return };
        let end = match (end, self.transport.server_loss()) {
            (Err(NetError::Match(MatchError::Deserted | MatchError::Dropped)), Some(cause)) => {
                Err(NetError::Lost(cause.clone()))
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
}
