//! The face of a visit to a room: connecting, the lobby, and any number of matches.

use std::sync::Arc;
use std::time::Duration;

use coyote_content::Content;
use coyote_core::{Input, Seat, State};
use coyote_protocol::Ice;
use coyote_rollback::{Match, News, Simulation};
use data_encoding::HEXLOWER;

use crate::keys::random;
use crate::lobby::Lobby;
use crate::playing::Playing;
use crate::visit::Visit;
use crate::wires::{self, Carrier, Meeting, Wires};
use crate::{Link, Member, NetError, Outcome, Profile, Route, Terms};

/// Where a visit stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomStatus {
    /// The server, or a relay, has not let us in yet.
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
pub struct JoinOptions {
    /// Any private text. Whoever joins with the same key may take this player's seat once they
    /// have left it, and nobody else may. The default is new and random each time.
    pub key: String,
    /// Never use WebRTC, which also keeps this machine's address from the other players. A room on
    /// the internet then fails with [`NetError::NeedsWebRtc`].
    pub relay_only: bool,
    /// The player's own TURN servers, which are used in place of the room's.
    pub turn: Ice,
    /// How long the player has been in this room already, so that one who comes back keeps their
    /// turn to be host.
    pub seniority: Duration,
}

impl Default for JoinOptions {
    fn default() -> Self {
        Self {
            key: HEXLOWER.encode(&random::<16>()),
            relay_only: false,
            turn: Ice::default(),
            seniority: Duration::ZERO,
        }
    }
}

/// One machine's connection to a room. A connection that drops is made again. Dropping this leaves
/// the room.
pub struct Room {
    pub(crate) visit: Visit,
    /// Until the visit has failed.
    wires: Option<Wires>,
}

impl Room {
    /// Starts to join. `content` is played if this peer turns out to be the host.
    pub fn join(link: Link, content: Content, options: &JoinOptions) -> Self {
        Self::start(link, content, options, wires::meeting, wires::webrtc)
    }

    pub(crate) fn start(
        link: Link,
        content: Content,
        options: &JoinOptions,
        meeting: impl FnOnce(&Link) -> Box<dyn Meeting>,
        carrier: impl FnOnce() -> Option<Box<dyn Carrier>>,
    ) -> Self {
        let carrier = (!options.relay_only).then(carrier).flatten();
        let mut visit = Visit::new(link, content, options, carrier.is_some());
        visit.failure =
            (visit.link.internet().is_some() && carrier.is_none()).then_some(NetError::NeedsWebRtc);
        Self {
            wires: visit
                .failure
                .is_none()
                .then(|| Wires::new(meeting(&visit.link), carrier, options.turn.clone())),
            visit,
        }
    }

    /// Does everything that `elapsed` has made due. During a match, `input` is asked once a frame
    /// for each of [`own_seats`](Self::own_seats).
    pub fn update(
        &mut self,
        elapsed: Duration,
        input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) {
        self.wires.take_if(|_| self.visit.failure.is_some());
        if let Some(wires) = &mut self.wires {
            let outgoing = self.visit.update(elapsed, wires.receive(elapsed), input);
            wires.send(outgoing);
        }
    }

    /// Where the visit stands.
    pub fn status(&self) -> RoomStatus {
        self.visit.status()
    }

    /// The link that was joined.
    pub fn link(&self) -> &Link {
        &self.visit.link
    }

    /// Why the server is gone, or every relay, for as long as it is. Peers with a path to each
    /// other play on, but nobody can join.
    pub fn server_loss(&self) -> Option<&str> {
        self.visit.lines.meeting_loss().map(|(cause, _)| cause)
    }

    /// What the player should know of, though the visit goes on.
    pub fn warning(&self) -> Option<NetError> {
        self.visit.lines.has_unreachable().then_some(NetError::NoPath)
    }

    /// Whether someone who is not among the [members](Self::members) yet is on their way in.
    pub fn is_expecting(&self) -> bool {
        self.visit.is_expecting()
    }

    /// Everyone in the room, in order of arrival. The first who has a seat is the host.
    pub fn members(&self) -> Vec<Member> {
        self.visit.lobby().iter().flat_map(Lobby::members).collect()
    }

    /// The fighters, arenas and looks of the host, if that is someone else and they have come. It
    /// is the same `Arc` for as long as the host is. Files of over 256 KiB in all, stock ones
    /// aside, are not sent.
    pub fn hosts_content(&self) -> Option<Arc<Content>> {
        self.visit.company.content(self.visit.lobby()?.host()?)
    }

    /// The local player's choices. Changes are sent on the next update.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.visit.own.profile
    }

    /// The local player's wishes for the match. Changes are sent on the next update.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.visit.own.terms
    }

    /// Sets the input delay in frames, or with `None`, has it chosen from the ping.
    pub fn set_delay(&mut self, frames: Option<u8>) {
        self.visit.delay = frames;
    }

    /// Starts or stops following the match that is on. It does nothing for someone who plays in it.
    pub fn set_watching(&mut self, watching: bool) {
        self.visit.set_watching(watching);
    }

    /// The match in progress, or the one whose outcome has not been taken yet. Its cues and final
    /// frames are kept until they are taken. It must not be advanced, or given packets, through
    /// this.
    pub fn game_mut(&mut self) -> Option<&mut Match> {
        self.visit.current_mut().map(|playing| playing.mesh.game_mut())
    }

    /// Who has left or returned in that match since the last call, and any desync.
    pub fn take_news(&mut self) -> Vec<News> {
        self.visit
            .current_mut()
            .map(|playing| std::mem::take(&mut playing.news))
            .unwrap_or_default()
    }

    /// The names of that match's players, by seat.
    pub fn player_names(&self) -> &[String] {
        self.visit.current().map_or(&[], |playing| &playing.names)
    }

    /// This machine's seats in that match: the local player's, and then the guests'.
    pub fn own_seats(&self) -> Vec<Seat> {
        self.visit.current().map(Playing::own_seats).unwrap_or_default()
    }

    /// Whether a bot stands in for the player of `seat`.
    pub fn is_vacant(&self, seat: Seat) -> bool {
        self.visit
            .current()
            .is_some_and(|playing| playing.vacancies().any(|(vacant, _)| vacant == seat))
    }

    /// The route and the round trip to the machine in `seat`, if that is another one.
    pub fn connection(&self, seat: Seat) -> Option<(Route, Duration)> {
        let peer = self.visit.current()?.mesh.holder(seat)?;
        self.visit.lines.route(peer).zip(self.visit.lines.ping(peer))
    }

    /// For how long nothing has come from the machine in `seat`, if that is another one.
    pub fn silence(&self, seat: Seat) -> Option<Duration> {
        self.visit.lines.silence(self.visit.current()?.mesh.holder(seat)?)
    }

    /// How the last match ended, once. No other starts until this has been taken.
    pub fn take_outcome(&mut self) -> Option<Result<Outcome, NetError>> {
        self.visit.ended.take().map(|(outcome, _)| outcome)
    }

    /// Whether everyone has received all that we have said. Leaving sooner may cut off the end of
    /// a match for a slower player or a spectator.
    pub fn is_flushed(&self) -> bool {
        self.visit.lines.is_flushed() || self.visit.failure.is_some()
    }
}
