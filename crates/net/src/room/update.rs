//! What a room does in each update: it talks with the others about the lobby, and finds its way into
//! a match and out of it.

use std::time::Duration;

use coyote_core::{Input, MAX_FIGHTERS, Seat, State};
use coyote_rollback::{PeerId, Simulation};
use coyote_session::{Event, Mesh, News, Offer};
use coyote_socket::PeerInfo;

use super::{Room, RoomStatus};
use crate::lobby::{Lobby, number_in};
use crate::messages::{Activity, Handover, Message};
use crate::peers::Departure;
use crate::playing::Playing;
use crate::{MAX_MEMBERS, NetError, Phase};

/// A pause of this machine uses up no more than this of the time that others are given.
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// A match that was on before we came is offered within this time of meeting its players.
const FIRST_MEETING: Duration = Duration::from_secs(15);
/// For how long lost signalling is waited for, with nobody else left.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);
/// One who has just left may still be connected, but has been silent for longer than this.
const LIVELY: Duration = Duration::from_secs(1);

impl Room {
    /// Does everything that `elapsed` has made due. During a match, `input` is asked once a frame
    /// for each of [`own_seats`](Self::own_seats).
    pub fn update(
        &mut self,
        elapsed: Duration,
        input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) {
        self.session.take_if(|_| self.failure.is_some());
        let had_seat = self.status() == RoomStatus::Playing;
        let Some(session) = &mut self.session else { return };
        session.receive(elapsed);
        self.peers.now += elapsed.min(LONGEST_STEP);
        self.handle_events();
        self.start_if_ready();
        self.handle_events();
        self.leave_if_superseded();
        self.seek_match();
        self.share_content();
        self.announce();
        match (&mut self.session, &mut self.playing) {
            (Some(session), Some(playing)) => playing.advance(session, elapsed, self.delay, input),
            // A finished match still answers slower peers, and asks for no input.
            (Some(session), None) => session.advance(elapsed, |_, _| Input::default()),
            (None, _) => {}
        }
        self.handle_events();
        // A seat that is taken back counts as a start, or the next match would begin unasked.
        if !had_seat && self.status() == RoomStatus::Playing {
            self.own.profile.ready = false;
        }
        if self.playing.is_none() {
            self.failure = self.reason_to_give_up();
        }
    }

    fn handle_events(&mut self) {
        for event in self.session.as_mut().map(|session| session.take_events()).unwrap_or_default()
        {
            match event {
                Event::Connected(peer) => self.greet(peer),
                Event::Disconnected { peer, has_left } => self.part_with(peer, has_left),
                Event::Message(from, bytes) => {
                    if let Some(message) = Message::decode(&bytes) {
                        self.receive(from, message);
                    }
                }
                Event::Joined | Event::Match(News::Rewound) => self.begin(),
                Event::Refused(error) => self.outcome = Some(Err(error.into())),
                Event::Match(news) => self.take_in(news),
            }
        }
    }

    fn start_if_ready(&mut self) {
        let is_busy = self.playing.is_some() || self.outcome.is_some();
        if is_busy || !self.own.profile.ready && !self.own.profile.spectates || self.is_expecting()
        {
            return;
        }
        let Some(lobby) = self.lobby().filter(Lobby::is_ready) else { return };
        // A peer's id is drawn for each stay, so no two matches have one seed.
        let seed = fastrand::Rng::with_seed(lobby.me.0 ^ u64::from(self.timelines)).u64(..);
        let start = lobby.start(&self.content, seed);
        let Some(session) = &mut self.session else { return };
        if let Err(error) = start.and_then(|(setup, players)| session.start(setup, players)) {
            self.own.profile.ready = false;
            self.outcome = Some(Err(NetError::Match(error)));
        }
    }

    /// Gives up our match if a player of it offers another, and nobody is left in it but us.
    fn leave_if_superseded(&mut self) {
        let is_playing = self.outcome.is_none() && self.mesh().is_some_and(Mesh::is_player);
        let Some(session) = self.session.as_mut().filter(|_| is_playing) else { return };
        let (Some(mesh), socket) = (session.mesh(), session.socket()) else { return };
        let moved_on: Vec<_> = session.offers().filter_map(|it| socket.peer(it.from)).collect();
        let was_ours = |peer: &PeerInfo| mesh.players().iter().any(|it| it.key == peer.key);
        let is_out =
            |holder| socket.peer(holder).is_none() || moved_on.iter().any(|peer| peer.id == holder);
        let mut holders = (0..MAX_FIGHTERS).filter_map(|seat| mesh.holder(seat));
        if moved_on.iter().any(was_ours) && holders.all(is_out) && session.is_in_match() {
            session.leave();
            self.outcome = Some(Err(NetError::Superseded));
        }
    }

    /// Asks for the match that is on, if we have seats in it or want to watch it.
    fn seek_match(&mut self) {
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
        let (host, spectates) = (self.lobby().and_then(|it| it.host()), self.own.profile.spectates);
        let mut offers = offers
            .into_iter()
            .filter(|offer| self.peers.attendees().any(|it| it.peer == offer.from));
        // Only the host starts matches. Anyone else can only tell a newcomer of one that is on.
        let is_believed = |offer: &Offer| {
            let peer = self.peers.get(offer.from);
            Some(offer.from) == host
                || peer.is_some_and(|it| self.peers.now - it.connected_at < FIRST_MEETING)
        };
        let is_ours = |it: &Offer| it.has_our_seats && !it.is_past && !spectates && is_believed(it);
        let to_play = offers.clone().find(is_ours);
        let to_watch = offers.find(|offer| self.wants_to_watch || spectates && !offer.is_past);
        match (&mut self.session, to_play, to_watch) {
            (Some(session), Some(offer), _) => session.play(offer),
            (Some(session), None, Some(offer)) => session.watch(offer),
            _ => {}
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
        self.own.number = name.and_then(|name| number_in(name)).or(self.own.number);
        self.playing = Some(Playing::new(setup));
        self.outcome = None;
        self.timelines += 1;
    }

    fn take_in(&mut self, news: News<coyote_rollback::Journal>) {
        let mesh = self.session.as_ref().and_then(|session| session.mesh());
        let Some((playing, mesh)) = self.playing.as_mut().zip(mesh) else { return };
        if let Some(outcome) = playing.take_in(news, mesh) {
            self.outcome = Some(outcome);
            self.wants_to_watch = false;
        }
    }

    fn greet(&mut self, peer: PeerId) {
        let Some((info, stay)) = self.socket().and_then(|it| Some((it.peer(peer)?, it.stay())))
        else {
            return;
        };
        // A server tells two peers of each other at the same moment, and relays do not.
        let stay = if self.link.internet().is_some() { stay } else { info.met_at };
        let hello = self.peers.add(info, self.link.is_maker(info.key), stay);
        self.tell(peer, &Message::Hello(hello));
        self.announced = None;
    }

    /// Forgets a peer. A host who was handed the role keeps it when those before them go.
    fn part_with(&mut self, peer: PeerId, has_left: bool) {
        let host = |room: &Self| room.lobby()?.host_and_handovers();
        let before = host(self);
        let was_host = before.is_some_and(|(host, _)| host == peer);
        let departure = if has_left { Departure::Left } else { Departure::FellSilent { was_host } };
        self.peers.remove(peer, departure);
        let me = self.socket().map(|socket| socket.id());
        if let Some((to, number)) = before.filter(|_| !was_host)
            && Some(to) != me
            && host(self).map(|(host, _)| host) == me
        {
            self.own.handover = Some(Handover { to, number });
        }
    }

    pub(crate) fn receive(&mut self, from: PeerId, message: Message) {
        let Some(me) = self.socket().map(|socket| socket.id()) else { return };
        match (message, self.peers.get_mut(from)) {
            (Message::Hello(hello), _) => self.peers.receive_hello(me, from, hello),
            (Message::Status(status), Some(peer)) => peer.receive_status(status),
            (Message::AskForContent, Some(peer)) => peer.wants_our_content = true,
            (Message::Content(bundle), Some(peer)) => peer.receive_content(&bundle),
            (_, None) => {}
        }
    }

    /// Tells everyone our status, if it has changed.
    fn announce(&mut self) {
        let is_settled =
            |id: &PeerId| self.socket().and_then(|it| it.peer(*id)).is_some_and(|it| it.is_settled);
        // Whoever sees us must also have our word on which of us came first.
        self.own.sees = self.peers.attendees().map(|other| other.peer).filter(is_settled).collect();
        self.own.seniors = self.peers.seniors().chain(self.peers.lost_seniors()).collect();
        self.own.activity = match self.status() {
            RoomStatus::Playing | RoomStatus::Returning => Activity::Playing,
            RoomStatus::Watching => Activity::Watching,
            _ => Activity::Idle,
        };
        if self.announced.as_ref() != Some(&self.own) {
            let message = Message::Status(self.own.clone());
            for peer in self.peers.ids() {
                self.tell(peer, &message);
            }
            self.announced = Some(self.own.clone());
        }
    }

    /// Asks the host for its content, or as the host, answers those who have asked.
    fn share_content(&mut self) {
        let Some((me, Some(host))) = self.lobby().map(|lobby| (lobby.me, lobby.host())) else {
            return;
        };
        if host != me {
            let host_peer = self.peers.get_mut(host);
            if host_peer.is_some_and(|it| !std::mem::replace(&mut it.was_asked_for_content, true)) {
                self.tell(host, &Message::AskForContent);
            }
        // Whoever is still on their way in may be the host.
        } else if self.is_maker || !self.is_expecting() {
            for id in self.peers.ids() {
                let peer = self.peers.get_mut(id);
                if peer.is_some_and(|peer| std::mem::take(&mut peer.wants_our_content)) {
                    self.tell(id, &Message::Content(self.content.bundle().clone()));
                }
            }
        }
    }

    fn reason_to_give_up(&mut self) -> Option<NetError> {
        if !self.is_maker && !self.is_expecting() && self.peers.is_foreign() {
            return Some(NetError::OtherVersion);
        }
        let socket = self.socket()?;
        let is_lively = |id: &PeerId| socket.peer(*id).is_some_and(|peer| peer.silence < LIVELY);
        if self.peers.seniors().filter(is_lively).count() >= MAX_MEMBERS {
            return Some(NetError::Full);
        }
        let (_, outage) = socket.signalling_loss()?;
        let is_hopeless = socket.peers().next().is_none() && outage > LONGEST_OUTAGE;
        socket.problem().filter(|_| !socket.has_joined() || is_hopeless).map(NetError::from)
    }

    pub(crate) fn tell(&mut self, to: PeerId, message: &Message) {
        if let Some((session, bytes)) = self.session.as_mut().zip(message.encode()) {
            session.send(to, &bytes);
        }
    }
}
