//! What a room does in each update, in order: it talks with the others about the lobby, and finds its
//! way into a match and out of it.

use std::time::Duration;

use coyote_core::{Input, MAX_FIGHTERS, Seat, State};
use coyote_rollback::{Journal, PeerId, Simulation};
use coyote_session::{Event, Mesh, News, Offer};
use coyote_socket::PeerInfo;

use super::{Room, RoomStatus};
use crate::idle::IdleWatch;
use crate::lobby::Lobby;
use crate::messages::{Activity, Message};
use crate::playing::Playing;
use crate::profile::number_in;
use crate::{MAX_MEMBERS, Member, NetError, Phase, Plan};

/// A pause of this machine uses up no more than this of the time that others are given.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// In a pause of this machine that is this long, another member may have become the host.
const SLEEP: Duration = Duration::from_secs(30);
/// For how long lost signalling is waited for, with nobody else left.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);
/// One who has just left may still be connected, but has been silent for longer than this.
const LIVELY: Duration = Duration::from_secs(1);
/// A match that was on before we came is offered within this time of meeting its players.
const FIRST_MEETING: Duration = Duration::from_secs(15);

impl Room {
    /// Does everything that `elapsed` has made due. During a match, `input` is asked once a frame
    /// for each of [`own_seats`](Self::own_seats).
    pub fn update(
        &mut self,
        elapsed: Duration,
        input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) {
        let step = elapsed.min(LONGEST_STEP);
        self.move_when_due(step);
        if self.session.take_if(|_| self.failure.is_some()).is_some() {
            self.member.me = None;
        }
        let had_seat = self.status() == RoomStatus::Playing;
        self.member.check_readiness();
        let Some(session) = &mut self.session else { return };
        session.receive(elapsed);
        let socket = session.socket();
        self.member.me = socket.has_joined().then(|| (socket.id(), socket.key()));
        self.member.peers.now += step;
        if elapsed > SLEEP {
            self.member.peers.returned_at = self.member.peers.now;
        }
        self.handle_events();
        self.member.copy_from_host();
        self.act_as_host(step);
        self.member.check_readiness();
        self.start_if_ready();
        self.handle_events();
        self.leave_if_superseded();
        self.seek_match();
        self.talk();
        self.advance_match(elapsed, input);
        self.handle_events();
        // A seat that is taken back counts as a start, or the next match would begin unasked.
        if !had_seat && self.status() == RoomStatus::Playing {
            self.member.own.profile.ready = false;
        }
        // Someone who is still on their way in may be the true host, so their word is waited for.
        if self.member.is_removed() && !self.is_expecting() {
            self.failure = Some(NetError::Removed);
        } else if self.playing.is_none() {
            self.failure = self.reason_to_give_up();
        }
    }

    fn handle_events(&mut self) {
        for event in self.session.as_mut().map(|session| session.take_events()).unwrap_or_default()
        {
            match event {
                Event::Connected(peer) => {
                    if let Some(session) = &self.session {
                        self.member.greet(peer, session.socket());
                    }
                }
                Event::Disconnected { peer, has_left } => self.member.part_with(peer, has_left),
                Event::Message(from, bytes) => {
                    if let Some(message) = Message::decode(&bytes) {
                        self.member.receive(from, message);
                    }
                }
                Event::Joined | Event::Match(News::Rewound) => self.begin(),
                Event::Refused(error) => self.outcome = Some(Err(error.into())),
                Event::Match(news) => self.take_in(news),
            }
        }
    }

    /// Opens the link that the host has named, once no match is on here.
    fn move_when_due(&mut self, step: Duration) {
        let Some((_, age)) = &mut self.member.moving else { return };
        *age += step;
        let is_flushed = self.is_flushed();
        if self.playing.is_none() && self.member.move_when_due(is_flushed) {
            self.connect();
        }
    }

    /// Does the host's chores, or as a guest, stops doing them. Everyone bars the removed.
    fn act_as_host(&mut self, step: Duration) {
        let is_host = self.as_host().map(|mut host| host.do_chores(step)).is_some();
        let member = &mut self.member;
        if !is_host {
            member.idle_watch = IdleWatch::default();
        }
        member.own.countdowns = member.idle_watch.countdowns();
        if !member.own.profile.spectates {
            member.own.keeps_hosting = is_host;
        }
        if let Some(session) = &mut self.session {
            session.set_barred(&member.own.ledger.removed);
        }
    }

    /// Sends all that the lobby has to say.
    fn talk(&mut self) {
        let activity = match self.status() {
            RoomStatus::Playing | RoomStatus::Returning => Activity::Playing,
            RoomStatus::Watching => Activity::Watching,
            _ => Activity::Idle,
        };
        let is_expecting = self.is_expecting();
        let Some(session) = &mut self.session else { return };
        self.member.share_content(&self.content, is_expecting);
        self.member.announce(session.socket(), activity);
        for (to, message) in self.member.outbox.drain(..) {
            if let Some(bytes) = message.encode() {
                session.send(to, &bytes);
            }
        }
    }

    fn advance_match(
        &mut self,
        elapsed: Duration,
        input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) {
        let playing =
            self.member.peers.attendees().filter(|it| it.status.activity == Activity::Playing);
        let players = Vec::from_iter(playing.map(|attendee| attendee.peer));
        match (&mut self.session, &mut self.playing) {
            (Some(session), Some(playing)) => {
                playing.advance(session, elapsed, (self.delay, &players), input);
            }
            // A finished match still answers slower peers, and asks for no input.
            (Some(session), None) => session.advance(elapsed, |_, _| Input::default()),
            (None, _) => {}
        }
        self.name_those_who_dropped_in();
    }

    fn start_if_ready(&mut self) {
        let is_busy = self.playing.is_some() || self.outcome.is_some();
        if is_busy || self.is_expecting() || self.member.moving.is_some() {
            return;
        }
        let Some(lobby) = self.member.lobby().filter(Lobby::is_ready) else { return };
        let plan = Plan::new(&lobby.members(), &self.member.own.terms, &self.content);
        let Some(players) = lobby.players(&plan) else { return };
        // A peer's id is drawn for each stay, so no two matches have one seed.
        let seed = fastrand::Rng::with_seed(lobby.me.0 ^ u64::from(self.timelines)).u64(..);
        let setup = plan.setup(&self.member.own.terms, &self.content, seed);
        let Some(session) = &mut self.session else { return };
        if let Err(error) = setup.and_then(|setup| session.start(setup, players)) {
            self.member.own.profile.ready = false;
            self.outcome = Some(Err(NetError::Match(error)));
        }
    }

    /// Gives up our match if a player of it offers another, and nobody is left in it but us.
    fn leave_if_superseded(&mut self) {
        let is_playing = self.outcome.is_none() && self.mesh().is_some_and(Mesh::is_player);
        let Some(session) = self.session.as_mut().filter(|_| is_playing) else { return };
        let (Some(mesh), socket) = (session.mesh(), session.socket()) else { return };
        let moved_on: Vec<_> = session.offers().filter_map(|it| socket.peer(it.from)).collect();
        let was_ours =
            |peer: &PeerInfo| (0..MAX_FIGHTERS).any(|it| mesh.holders_key(it) == Some(peer.key));
        let is_out =
            |holder| socket.peer(holder).is_none() || moved_on.iter().any(|peer| peer.id == holder);
        let mut holders = (0..MAX_FIGHTERS).filter_map(|seat| mesh.holder(seat));
        if moved_on.iter().any(was_ours) && holders.all(is_out) && session.is_in_match() {
            session.leave();
            self.outcome = Some(Err(NetError::Superseded));
        }
    }

    /// Asks for the match that is on, if we have seats in it, can take a bot's, or are to watch it.
    fn seek_match(&mut self) {
        self.drop_in();
        // A spectator whose players have gone quiet is free to watch another match.
        let is_free = self.mesh().is_none_or(|it| !it.is_player() && it.phase() == Phase::Waiting);
        let Some(session) = self.session.as_ref().filter(|_| is_free && self.outcome.is_none())
        else {
            return;
        };
        let offers: Vec<_> = session.offers().collect();
        if offers.is_empty() {
            return;
        }
        let Some(lobby) = self.member.lobby() else { return };
        let (host, spectates) = (lobby.host(), self.member.own.profile.spectates);
        let sits_out = lobby.seated().iter().all(|attendee| attendee.peer != lobby.me);
        let mut offers = offers
            .into_iter()
            .filter(|offer| self.member.peers.attendees().any(|it| it.peer == offer.from));
        // Only the host starts matches. Anyone else can only tell a newcomer of one that is on.
        let is_believed = |offer: &Offer| {
            let peer = self.member.peers.get(offer.from);
            Some(offer.from) == host
                || peer.is_some_and(|it| self.member.peers.now - it.connected_at < FIRST_MEETING)
        };
        let is_ours = |it: &Offer| it.has_our_seats && !it.is_past && !spectates && is_believed(it);
        let to_play = offers.clone().find(is_ours);
        let is_due = |it: &Offer| spectates || (sits_out || it.has_open_seat) && is_believed(it);
        let to_watch = offers.find(|offer| self.wants_to_watch || !offer.is_past && is_due(offer));
        match (&mut self.session, to_play, to_watch) {
            (Some(session), Some(offer), _) => session.play(offer),
            (Some(session), None, Some(offer)) => session.watch(offer),
            _ => {}
        }
    }

    /// Takes a bot's seat in the match that we watch. In the gauntlet that would be a foe's.
    fn drop_in(&mut self) {
        if self.status() != RoomStatus::Watching
            || self.playing.as_ref().is_some_and(|it| it.stage.is_some())
        {
            return;
        }
        let is_willing = |it: &Member| it.is_me && !it.profile.spectates && it.bench.is_none();
        // The host's ledger may have us on the bench.
        let drops_in = !self.is_expecting() && self.members().iter().any(is_willing);
        if let Some(mesh) = self.mesh_mut() {
            mesh.set_drops_in(drops_in);
        }
    }

    fn name_those_who_dropped_in(&mut self) {
        for seat in Seat::ALL {
            let current = self.current_match().filter(|it| it.bot_levels()[seat.index()].is_some());
            let Some(holder) = current.and_then(|it| it.mesh.holder(seat.index())) else {
                continue;
            };
            let member = self.members().into_iter().find(|member| member.peer == holder);
            if let Some((playing, member)) = self.playing.as_mut().zip(member) {
                playing.names[seat.index()] = member.profile.name;
            }
        }
    }

    /// Shows the session's match from its first frame.
    fn begin(&mut self) {
        let Some(session) = &self.session else { return };
        let Some((mesh, setup)) = session.mesh().zip(session.setup()) else { return };
        let socket = session.socket();
        let mut seat = 0;
        let mut own_seats = Vec::new();
        for player in mesh.players() {
            own_seats
                .extend((player.key == socket.key()).then_some((player.peer != socket.id(), seat)));
            seat += usize::from(player.seats);
        }
        let name = own_seats.into_iter().min().map(|(_, seat)| &setup.names[seat]);
        self.member.own.number = name.and_then(|name| number_in(name)).or(self.member.own.number);
        self.playing = Some(Playing::new(setup));
        // Someone who sits this match out may wander off during it.
        self.member.own.profile.ready &= self.member.is_unattended;
        self.outcome = None;
        self.timelines += 1;
    }

    fn take_in(&mut self, news: News<Journal>) {
        let mesh = self.session.as_ref().and_then(|session| session.mesh());
        let Some((playing, mesh)) = self.playing.as_mut().zip(mesh) else { return };
        if let Some(outcome) = playing.take_in(news, mesh) {
            if outcome.is_ok() {
                self.member.own.result = Some(playing.result(mesh));
            }
            self.outcome = Some(outcome);
            self.wants_to_watch = false;
        }
    }

    fn reason_to_give_up(&mut self) -> Option<NetError> {
        if !self.member.is_maker && !self.is_expecting() && self.member.peers.is_foreign() {
            return Some(NetError::OtherVersion);
        }
        let socket = self.socket()?;
        let is_lively = |id: &PeerId| socket.peer(*id).is_some_and(|peer| peer.silence < LIVELY);
        if self.member.peers.seniors().filter(is_lively).count() >= MAX_MEMBERS {
            return Some(NetError::Full);
        }
        let (_, outage) = socket.signalling_loss()?;
        let is_hopeless = socket.peers().next().is_none() && outage > LONGEST_OUTAGE;
        socket.problem().filter(|_| !socket.has_joined() || is_hopeless).map(NetError::from)
    }
}
