//! One stay in a room: connecting, the lobby, and any number of matches.
//!
//! Invariant: only the host starts a match, by its own terms, and only the host sends content.

mod update;

use std::sync::Arc;
use std::time::Duration;

use coyote_content::Content;
use coyote_core::Seat;
use coyote_rollback::{CONFIG, Journal, Match, PeerId};
use coyote_session::{Mesh, Session};
use coyote_socket::{PeerInfo, Socket};

use crate::lobby::Lobby;
use crate::messages::{Handover, Status, Version};
use crate::peers::{Attendee, PeerTable, in_order_of_joining};
use crate::playing::Playing;
use crate::setup::OnlineSetup;
use crate::{
    Ice, JoinOptions, Link, Member, MemoryNetwork, NetError, News, Outcome, Phase, Profile, Route,
    SocketError, Terms,
};

/// Where a stay stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomStatus {
    /// The server, or a relay, has not let us in yet.
    Connecting,
    /// In the room, between matches.
    Lobby,
    /// In a match, with a seat.
    Playing,
    /// In a match, and on the way back to a seat.
    Returning,
    /// Following a match as a spectator.
    Watching,
    /// The stay is over.
    Failed(NetError),
}

/// One machine's connection to a room. A connection that drops is made again. Dropping this leaves
/// the room.
pub struct Room {
    link: Link,
    content: Content,
    /// Until the stay has failed.
    pub(crate) session: Option<Session<OnlineSetup>>,
    is_maker: bool,
    pub(crate) peers: PeerTable,
    pub(crate) own: Status,
    /// Our status as the others last heard it.
    announced: Option<Status>,
    delay: Option<u8>,
    wants_to_watch: bool,
    /// The match in progress, or the one whose outcome has not been taken yet.
    playing: Option<Playing>,
    pub(crate) outcome: Option<Result<Outcome, NetError>>,
    timelines: u32,
    failure: Option<NetError>,
}

impl Room {
    /// Starts to join. `content` is played if this peer turns out to be the host.
    pub fn join(link: Link, content: Content, options: &JoinOptions) -> Self {
        Self::new(Socket::join(&link, options), link, content)
    }

    /// As [`join`](Self::join), on a network in memory.
    pub fn join_on(
        network: &MemoryNetwork,
        link: Link,
        content: Content,
        options: &JoinOptions,
    ) -> Self {
        Self::new(network.join(&link, options), link, content)
    }

    fn new(socket: Result<Socket, SocketError>, link: Link, content: Content) -> Self {
        Self {
            is_maker: socket.as_ref().is_ok_and(|socket| link.is_maker(socket.key())),
            failure: socket.as_ref().err().cloned().map(NetError::from),
            session: socket.ok().map(|socket| Session::with_lobby(socket, CONFIG)),
            link,
            content,
            peers: PeerTable::new(Version::of_this_build()),
            own: Status::default(),
            announced: None,
            delay: None,
            wants_to_watch: false,
            playing: None,
            outcome: None,
            timelines: 0,
        }
    }

    /// Where the stay stands.
    pub fn status(&self) -> RoomStatus {
        match (&self.failure, self.mesh().filter(|_| self.outcome.is_none())) {
            (Some(failure), _) => RoomStatus::Failed(failure.clone()),
            (_, None) if self.socket().is_some_and(Socket::has_joined) => RoomStatus::Lobby,
            (_, None) => RoomStatus::Connecting,
            (_, Some(mesh)) if !mesh.own_seats().is_empty() => RoomStatus::Playing,
            (_, Some(mesh)) if mesh.is_player() => RoomStatus::Returning,
            (_, Some(_)) => RoomStatus::Watching,
        }
    }

    /// The link that was joined.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Why the server is gone, or every relay, for as long as it is. Peers with a path to each
    /// other play on, but nobody can join.
    pub fn server_loss(&self) -> Option<&str> {
        Some(self.socket()?.signalling_loss()?.0)
    }

    /// What else the player should know of, though the stay goes on.
    pub fn warning(&self) -> Option<SocketError> {
        self.socket()?.problem().filter(|_| self.server_loss().is_none())
    }

    /// Whether someone who is not among the [members](Self::members) yet is on their way in.
    pub fn is_expecting(&self) -> bool {
        self.socket().is_some_and(Socket::is_expecting) || self.peers.is_being_introduced()
    }

    /// Everyone in the room: its maker, and then the others in order of arrival.
    pub fn members(&self) -> Vec<Member> {
        self.lobby().iter().flat_map(Lobby::members).collect()
    }

    /// Whether the room has no host because the last one has fallen silent. They are waited for
    /// for a minute.
    pub fn is_host_away(&self) -> bool {
        self.lobby().is_some_and(|lobby| lobby.is_host_away && lobby.host().is_none())
    }

    /// Whether a former member was lost without a goodbye, and so may be back.
    pub fn fell_silent(&self, peer: PeerId) -> bool {
        self.peers.fell_silent(peer)
    }

    /// Makes another member the host, if we are the host now.
    pub fn hand_over(&mut self, to: PeerId) {
        if let Some(lobby) = self.lobby()
            && let Some((host, number)) = lobby.host_and_handovers()
            && host == lobby.me
        {
            self.own.handover = Some(Handover { to, number: number.saturating_add(1) });
        }
    }

    /// The fighters, arenas and looks of the host, if that is someone else and they have come. It
    /// is the same `Arc` for as long as the host is connected. Files of over 256 KiB in all, stock
    /// ones aside, are not sent.
    pub fn hosts_content(&self) -> Option<Arc<Content>> {
        self.peers.get(self.lobby()?.host()?)?.content.clone()
    }

    /// The local player's choices. Changes are sent on the next update.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.own.profile
    }

    /// The local player's terms for the match. Changes are sent on the next update.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.own.terms
    }

    /// Replaces the player's own TURN servers, and tries again to reach whoever is not connected.
    pub fn set_turn(&mut self, turn: Ice) {
        if let Some(session) = &mut self.session {
            session.set_turn(turn);
        }
    }

    /// Sets the input delay in frames, or with `None`, has it chosen from the ping.
    pub fn set_delay(&mut self, frames: Option<u8>) {
        self.delay = frames;
    }

    /// Starts or stops following the match that is on. It does nothing for someone who plays in it.
    pub fn set_watching(&mut self, watching: bool) {
        self.wants_to_watch = watching;
        if !watching
            && self.status() == RoomStatus::Watching
            && let Some(session) = &mut self.session
        {
            session.leave();
            self.playing = None;
        }
    }

    /// The match in progress, or the one whose outcome has not been taken yet. Its cues and final
    /// frames are kept until they are taken. It must not be advanced, or given packets, through
    /// this.
    pub fn game_mut(&mut self) -> Option<&mut Match> {
        self.playing.as_ref()?;
        self.session.as_mut()?.mesh_mut().map(Match::of)
    }

    /// A number that changes whenever that match's final frames start from frame 0: for each new
    /// match, and when this machine yields to a better fork of it.
    pub fn timeline(&self) -> u32 {
        self.timelines
    }

    /// Where this machine stands in that match.
    pub fn phase(&self) -> Option<Phase> {
        self.mesh().map(Mesh::phase)
    }

    /// Who has left or returned in that match since the last call, and any desync.
    pub fn take_news(&mut self) -> Vec<News> {
        self.playing.as_mut().map(|playing| std::mem::take(&mut playing.news)).unwrap_or_default()
    }

    /// The names of that match's players, by seat.
    pub fn player_names(&self) -> &[String] {
        self.playing.as_ref().map_or(&[], |playing| &playing.names)
    }

    /// This machine's seats in that match: the local player's, and then the guests'.
    pub fn own_seats(&self) -> Vec<Seat> {
        self.mesh().map(|mesh| Seat::ALL[mesh.own_seats()].to_vec()).unwrap_or_default()
    }

    /// Whether a bot stands in for the player of `seat`.
    pub fn is_vacant(&self, seat: Seat) -> bool {
        seat.index() < self.player_names().len()
            && self.mesh().is_some_and(|mesh| mesh.holder(seat.index()).is_none())
    }

    /// The route and the round trip to the machine in `seat`, if that is another one.
    pub fn connection(&self, seat: Seat) -> Option<(Route, Duration)> {
        self.holder(seat).and_then(|peer| peer.route.zip(peer.ping))
    }

    /// For how long the machine in `seat` has not answered, if that is another one.
    pub fn silence(&self, seat: Seat) -> Option<Duration> {
        let me = self.socket()?.id();
        self.mesh()?.holder(seat.index()).filter(|holder| *holder != me)?;
        Some(self.holder(seat).map_or(Duration::MAX, |peer| peer.silence))
    }

    /// How the last match ended, once. No other starts until this has been taken.
    pub fn take_outcome(&mut self) -> Option<Result<Outcome, NetError>> {
        let outcome = self.outcome.take()?;
        self.playing = None;
        Some(outcome)
    }

    /// Whether everyone has received all that we have said. Leaving sooner may cut off the end of
    /// a match for a slower player or a spectator.
    pub fn is_flushed(&self) -> bool {
        self.socket().is_none_or(Socket::is_flushed)
    }

    pub(crate) fn socket(&self) -> Option<&Socket> {
        self.session.as_ref().map(Session::socket)
    }

    pub(crate) fn lobby(&self) -> Option<Lobby<'_>> {
        let socket = self.socket().filter(|socket| socket.has_joined())?;
        let me = Attendee {
            peer: socket.id(),
            key: socket.key(),
            is_maker: self.is_maker,
            status: &self.own,
        };
        Some(Lobby {
            me: me.peer,
            attendees: in_order_of_joining(self.peers.attendees().chain([me])),
            is_host_away: self.peers.is_host_away(),
        })
    }

    fn mesh(&self) -> Option<&Mesh<Journal>> {
        self.playing.as_ref().and(self.session.as_ref()?.mesh())
    }

    fn holder(&self, seat: Seat) -> Option<PeerInfo> {
        self.socket()?.peer(self.mesh()?.holder(seat.index())?)
    }
}
