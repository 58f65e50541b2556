//! One stay in a room: connecting, the lobby, and any number of matches.
//!
//! Invariant: only the host starts a match, by its own terms, and only the host sends content.

mod update;

use std::sync::Arc;

use coyote_content::Content;
use coyote_core::Seat;
use coyote_rollback::{CONFIG, Journal, Match, PeerId};
use coyote_session::{Mesh, Session};
use coyote_socket::Socket;

use crate::membership::Membership;
use crate::playing::Playing;
use crate::setup::OnlineSetup;
use crate::{
    CurrentMatch, Host, Ice, JoinOptions, Ledger, Link, Member, MemoryNetwork, NetError, News,
    Notice, Outcome, Phase, Phrase, Plan, Profile, SocketError, Terms,
};

type Connect = dyn Fn(&Link, &JoinOptions) -> Result<Socket, SocketError> + Send + Sync;

/// Where a stay stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomStatus {
    /// The server, or a relay, has not let us in yet.
    Connecting,
    /// In the room, between matches.
    Lobby,
    /// In a match, with a seat.
    Playing,
    /// In a match, and on the way to a seat.
    Returning,
    /// Following a match as a spectator.
    Watching,
    /// The stay is over.
    Failed(NetError),
}

/// One machine's connection to a room. A connection that drops is made again. Dropping this leaves
/// the room.
pub struct Room {
    content: Content,
    connect: Box<Connect>,
    options: JoinOptions,
    /// Until the stay has failed.
    pub(crate) session: Option<Session<OnlineSetup>>,
    pub(crate) member: Membership,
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
        Self::new(Box::new(Socket::join), link, content, options)
    }

    /// As [`join`](Self::join), on a network in memory.
    pub fn join_on(
        network: &MemoryNetwork,
        link: Link,
        content: Content,
        options: &JoinOptions,
    ) -> Self {
        let network = network.clone();
        Self::new(Box::new(move |link, it| network.join(link, it)), link, content, options)
    }

    fn new(connect: Box<Connect>, link: Link, content: Content, options: &JoinOptions) -> Self {
        let mut room = Self {
            content,
            connect,
            options: options.clone(),
            session: None,
            member: Membership::new(link),
            delay: None,
            wants_to_watch: false,
            playing: None,
            outcome: None,
            timelines: 0,
            failure: None,
        };
        room.connect();
        room
    }

    /// Opens our link, in place of any other.
    fn connect(&mut self) {
        let socket = (self.connect)(&self.member.link, &self.options);
        self.member.is_maker =
            socket.as_ref().is_ok_and(|socket| self.member.link.is_maker(socket.key()));
        self.failure = socket.as_ref().err().cloned().map(NetError::from);
        self.session = socket.ok().map(|socket| Session::with_lobby(socket, CONFIG));
    }

    /// Says that a script plays here. Its readiness then holds for any terms, and it keeps its own
    /// terms in case it becomes the host.
    pub fn run_unattended(&mut self) {
        self.member.is_unattended = true;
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

    /// The room's link. It changes when the host [moves everyone](Host::move_everyone).
    pub fn link(&self) -> &Link {
        &self.member.link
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
        self.socket().is_some_and(Socket::is_expecting)
            || self.member.peers.is_being_introduced(&self.member.own.ledger.removed)
    }

    /// Everyone in the room: its maker, and then the others in order of arrival.
    pub fn members(&self) -> Vec<Member> {
        self.member.lobby().map(|lobby| lobby.members()).unwrap_or_default()
    }

    /// Whether the room has no host because the last one has fallen silent. They are waited for
    /// for a minute.
    pub fn is_host_away(&self) -> bool {
        self.member.lobby().is_some_and(|lobby| lobby.is_host_away && lobby.host().is_none())
    }

    /// Whether a former member was lost without a goodbye, and so may be back.
    pub fn fell_silent(&self, peer: PeerId) -> bool {
        self.member.peers.fell_silent(peer)
    }

    /// The next match, if it were to start now with the host's `content`.
    pub fn plan(&self, content: &Content) -> Plan {
        Plan::new(&self.members(), self.member.shown_terms(), content)
    }

    /// The fighters, arenas and looks of the host, if that is someone else and they have come. It
    /// is the same `Arc` for as long as the host is connected. Files of over 256 KiB in all, stock
    /// ones aside, are not sent.
    pub fn hosts_content(&self) -> Option<Arc<Content>> {
        self.member.peers.get(self.member.lobby()?.host()?)?.content.clone()
    }

    /// The local player's choices. Changes are sent on the next update.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.member.own.profile
    }

    /// The local player's terms for the match. A guest's follow the host's, so that nothing changes
    /// when the role passes on.
    pub fn terms(&self) -> &Terms {
        &self.member.own.terms
    }

    /// The same. Changes are sent on the next update.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.member.own.terms
    }

    /// Replaces the player's own TURN servers, and tries again to reach whoever is not connected.
    pub fn set_turn(&mut self, turn: Ice) {
        if let Some(session) = &mut self.session {
            session.set_turn(turn.clone());
        }
        self.options.turn = turn;
    }

    /// Readies the local player for the terms as they are now, even if they have just changed.
    pub fn agree(&mut self) {
        self.member.own.profile.ready = true;
        self.member.own.agreed_to = None;
    }

    /// What the room remembers of its evening.
    pub fn ledger(&self) -> &Ledger {
        &self.member.own.ledger
    }

    /// Goes on from the [`ledger`](Self::ledger) of an earlier stay in this room.
    pub fn restore_ledger(&mut self, ledger: Ledger) {
        self.member.set_ledger(ledger);
    }

    /// Whether the local player is the host.
    pub fn is_host(&self) -> bool {
        self.member.own_lobby().is_some()
    }

    /// The host's powers, if the local player has them.
    pub fn as_host(&mut self) -> Option<Host<'_>> {
        let session = self.session.as_ref().filter(|_| self.is_host())?;
        let running = session.mesh().filter(|_| session.is_in_match()).map(Mesh::id);
        Some(Host { member: &mut self.member, options: &self.options, running })
    }

    /// Says that the local player has done something, and so is not idle.
    pub fn note_activity(&mut self) {
        if self.status() != RoomStatus::Playing {
            self.member.note_activity();
        }
    }

    /// Says `phrase` to everyone, unless the last was under a second ago.
    pub fn say(&mut self, phrase: Phrase) {
        self.member.say(phrase);
    }

    /// The latest notices since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.member.notices)
    }

    /// Sets the input delay in frames, or with `None`, has it chosen from the ping.
    pub fn set_delay(&mut self, frames: Option<u8>) {
        self.delay = frames;
    }

    /// Starts or stops following the match that is on. It does nothing for someone who plays in it.
    /// A follower who wants a seat takes a bot's.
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

    /// Who is in each seat of the match, if there is one.
    pub fn current_match(&self) -> Option<CurrentMatch<'_>> {
        Some(CurrentMatch {
            playing: self.playing.as_ref()?,
            mesh: self.mesh()?,
            socket: self.socket()?,
        })
    }

    /// The match in progress, or the one whose outcome has not been taken yet. Its cues and final
    /// frames are kept until they are taken. It must not be advanced, or given packets, through
    /// this.
    pub fn game_mut(&mut self) -> Option<&mut Match> {
        self.mesh_mut().map(Match::of)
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

    /// Says whether the match's scene is still being built. No seat is asked for meanwhile.
    pub fn set_loading(&mut self, is_loading: bool) {
        if let Some(mesh) = self.mesh_mut() {
            mesh.set_loading(is_loading);
        }
    }

    /// Calls a pause, or with `false`, ends our own after a warning.
    pub fn set_paused(&mut self, is_paused: bool) {
        match self.mesh_mut() {
            Some(mesh) if is_paused => mesh.call_pause(),
            Some(mesh) => mesh.end_pause(),
            None => {}
        }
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

    fn mesh(&self) -> Option<&Mesh<Journal>> {
        self.playing.as_ref().and(self.session.as_ref()?.mesh())
    }

    fn mesh_mut(&mut self) -> Option<&mut Mesh<Journal>> {
        self.playing.as_ref().and(self.session.as_mut()?.mesh_mut())
    }
}
