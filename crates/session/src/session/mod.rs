//! A room's matches, one at a time: a [`Mesh`] joined to a [`Socket`].
//!
//! Each peer advertises the match that it is in. Starting, returning and watching are then one
//! step: a peer asks an advertiser for the setup, and builds its mesh.

mod offers;

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_socket::{self as socket, Socket};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use offers::Offer;
use offers::{Advert, Request, Start};

use crate::{Config, Error, Game, MatchId, Mesh, News, Outgoing, PeerId, Player, PublicKey, Seat};

/// What whoever starts a match sends to everyone who joins it. Any [`Game`] that serde can copy is
/// its own setup.
pub trait Setup: Serialize + DeserializeOwned {
    /// The game that it sets up.
    type Game: Game;

    /// Makes the game for `seats` seats, or says why not. The setup may come from a stranger.
    fn build(&self, seats: usize) -> Result<Self::Game, String>;
}

impl<G: Game + Clone + Serialize + DeserializeOwned> Setup for G {
    type Game = G;

    fn build(&self, _: usize) -> Result<G, String> {
        Ok(self.clone())
    }
}

/// Something that has happened in a session.
pub enum Event<G: Game> {
    /// A peer is connected.
    Connected(PeerId),
    /// A peer is not connected any more.
    Disconnected {
        /// Who.
        peer: PeerId,
        /// Whether it is known to have left. Otherwise it fell silent, and may be back.
        has_left: bool,
    },
    /// What a peer has [sent](Session::send).
    Message(PeerId, Vec<u8>),
    /// This machine has joined a match, which is now the [`mesh`](Session::mesh).
    Joined,
    /// A match that this machine tried to join cannot be played.
    Refused(Error),
    /// News of the match.
    Match(News<G>),
}

#[derive(Serialize, Deserialize)]
enum Message<'a> {
    /// The first variant in every version, so that a game can tell versions apart.
    User(&'a [u8]),
    Advert(Option<Advert>),
    /// The sender wants this match's setup.
    Ask(MatchId),
    /// The answer to that: an encoded `Start`.
    Start(&'a [u8]),
    /// The sender cannot play this match.
    Decline(MatchId),
    Mesh(MatchId, &'a [u8]),
}

/// One machine in a room, and the match that it plays or watches.
pub struct Session<S: Setup> {
    socket: Socket,
    config: Config,
    joins_by_itself: bool,
    current: Option<Current<S>>,
    /// Each connected peer's match.
    adverts: BTreeMap<PeerId, Advert>,
    advertised: Option<Advert>,
    request: Option<Request>,
    /// The latest matches that we have been in, or could not play.
    past: Vec<MatchId>,
    /// Other stays with our key, such as a second tab, that have been here beside us.
    twins: Vec<PeerId>,
    /// The keys whose peers have no part in our matches.
    barred: Vec<PublicKey>,
    /// How many matches we have started.
    started: u32,
    events: Vec<Event<S::Game>>,
}

struct Current<S: Setup> {
    mesh: Mesh<S::Game>,
    setup: S,
    /// The encoded `Start`, for those who ask.
    start: Vec<u8>,
    is_ours: bool,
}

impl<S: Setup> Session<S> {
    /// A session that joins whatever match is on in the room: in its own seats if it has any, or
    /// else in an [open seat](Player::OPEN), or else as a spectator.
    pub fn new(socket: Socket, config: Config) -> Self {
        Self { joins_by_itself: true, ..Self::with_lobby(socket, config) }
    }

    /// A session that joins only the [offers](Self::offers) that it is told to.
    pub fn with_lobby(socket: Socket, config: Config) -> Self {
        Self {
            socket,
            config,
            joins_by_itself: false,
            current: None,
            adverts: BTreeMap::new(),
            advertised: None,
            request: None,
            past: Vec::new(),
            twins: Vec::new(),
            barred: Vec::new(),
            started: 0,
            events: Vec::new(),
        }
    }

    /// Does all that `elapsed` has made due. Call it once a frame or more often. `input` is asked
    /// once a frame for each of our seats, and on one machine, for each seat that nobody holds.
    pub fn update(
        &mut self,
        elapsed: Duration,
        input: impl FnMut(Seat, &<S::Game as Game>::State) -> <S::Game as Game>::Input,
    ) {
        self.receive(elapsed);
        self.advance(elapsed, input);
    }

    /// The first half of [`update`](Self::update). It may join a match.
    pub fn receive(&mut self, elapsed: Duration) {
        self.socket.receive(elapsed);
        for event in self.socket.take_events() {
            self.handle(event);
        }
        self.expire_request(elapsed);
        if self.joins_by_itself {
            self.join_what_is_on();
        }
    }

    /// The second half of [`update`](Self::update). It plays, and sends what is due.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        input: impl FnMut(Seat, &<S::Game as Game>::State) -> <S::Game as Game>::Input,
    ) {
        // A peer must hear that we are in a match before it hears from our mesh.
        self.advertise();
        if let Some(Current { mesh, .. }) = &mut self.current {
            for peer in self.socket.peers() {
                mesh.set_silence(peer.id, peer.silence);
                mesh.set_packet_age(peer.id, peer.packet_age);
            }
            mesh.set_offline(self.socket.signalling_loss().is_some());
            mesh.update(elapsed, input);
            self.events.extend(mesh.take_news().into_iter().map(Event::Match));
        }
        self.send_for_mesh();
        self.advertise();
        self.socket.flush();
    }

    /// What has happened since the last call. Events are kept until they are taken.
    pub fn take_events(&mut self) -> Vec<Event<S::Game>> {
        std::mem::take(&mut self.events)
    }

    /// One seat for this machine, and one for each connected peer.
    pub fn everyone(&self) -> Vec<Player> {
        let peers = self.socket.peers().map(|peer| (peer.id, peer.key));
        let all = [(self.socket.id(), self.socket.key())].into_iter().chain(peers);
        all.map(|(peer, key)| Player { peer, key, seats: 1 }).collect()
    }

    /// Starts a match, and offers it to `players`. If we are not among them, we watch it.
    pub fn start(&mut self, setup: S, players: Vec<Player>) -> Result<(), Error> {
        self.started += 1;
        let start = Start { starter: self.socket.id(), serial: self.started, players, setup };
        let plays = start.players.iter().any(|player| player.peer == start.starter);
        self.begin(start.encode()?, plays)
    }

    /// Leaves the match, and stays in the room.
    pub fn leave(&mut self) {
        self.request = None;
        self.current = None;
        self.advertise();
    }

    /// Keeps the peers with these keys out of our matches, in place of any that were barred before.
    /// One who plays now counts as having left. Messages of your own still pass.
    pub fn set_barred(&mut self, keys: &[PublicKey]) {
        if self.barred == keys {
            return;
        }
        self.barred = keys.to_vec();
        for peer in Vec::from_iter(self.socket.peers().filter(|peer| keys.contains(&peer.key))) {
            self.receive_advert(peer.id, None);
            if let Some(mesh) = self.mesh_mut() {
                mesh.remove_peer(peer.id, true);
            }
        }
    }

    /// Sends a message of your own, such as a lobby's. Messages arrive whole, once and in order,
    /// for as long as the peer is connected.
    pub fn send(&mut self, to: PeerId, message: &[u8]) {
        self.tell(to, &Message::User(message));
    }

    /// The match that we are in, or were in last. A finished match is kept for slower peers.
    pub fn mesh(&self) -> Option<&Mesh<S::Game>> {
        self.current.as_ref().map(|current| &current.mesh)
    }

    /// The same.
    pub fn mesh_mut(&mut self) -> Option<&mut Mesh<S::Game>> {
        self.current.as_mut().map(|current| &mut current.mesh)
    }

    /// That match's setup.
    pub fn setup(&self) -> Option<&S> {
        self.current.as_ref().map(|current| &current.setup)
    }

    /// That match's latest state, for drawing.
    pub fn state(&self) -> Option<&<S::Game as Game>::State> {
        self.mesh().map(|mesh| mesh.rollback().state())
    }

    /// The socket. Wait until it [is flushed](Socket::is_flushed) before you exit, so that slower
    /// peers get the end of the match.
    pub fn socket(&self) -> &Socket {
        &self.socket
    }

    /// As [`Socket::set_turn`].
    pub fn set_turn(&mut self, turn: socket::Ice) {
        self.socket.set_turn(turn);
    }

    fn handle(&mut self, event: socket::Event) {
        match event {
            socket::Event::Connected(peer) => {
                let key = self.socket.peer(peer).map(|peer| peer.key);
                if key == Some(self.socket.key()) {
                    self.add_twin(peer);
                }
                if let Some((mesh, key)) = self.mesh_mut().zip(key) {
                    mesh.add_newcomer(peer, key);
                }
                self.tell(peer, &Message::Advert(self.advertised.clone()));
                self.events.push(Event::Connected(peer));
            }
            socket::Event::Disconnected { peer, has_left } => {
                self.adverts.remove(&peer);
                self.request.take_if(|request| request.from == peer);
                if let Some(mesh) = self.mesh_mut() {
                    mesh.remove_peer(peer, has_left);
                }
                self.events.push(Event::Disconnected { peer, has_left });
            }
            socket::Event::Packet(peer, packet) => {
                if let Some(mesh) = self.mesh_mut() {
                    mesh.receive_packet(peer, &packet);
                }
            }
            socket::Event::Message(peer, bytes) => {
                if let Ok(message) = postcard::from_bytes(&bytes) {
                    self.handle_message(peer, message);
                }
            }
        }
    }

    fn handle_message(&mut self, from: PeerId, message: Message) {
        let is_barred = self.socket.peer(from).is_some_and(|peer| self.barred.contains(&peer.key));
        match (message, &mut self.current) {
            (Message::User(bytes), _) => self.events.push(Event::Message(from, bytes.to_vec())),
            _ if is_barred => {}
            (Message::Advert(advert), _) => self.receive_advert(from, advert),
            (Message::Ask(id), _) => self.answer(from, id),
            (Message::Start(bytes), _) => self.receive_start(from, bytes),
            (Message::Decline(id), Some(Current { mesh, .. })) if id == mesh.id() => {
                mesh.remove_peer(from, true);
            }
            (Message::Mesh(id, bytes), Some(Current { mesh, .. })) if id == mesh.id() => {
                mesh.receive_message(from, bytes);
            }
            _ => {}
        }
    }

    fn send_for_mesh(&mut self) {
        let Some(mesh) = self.mesh_mut() else { return };
        let id = mesh.id();
        for (to, outgoing) in mesh.take_outgoing() {
            match outgoing {
                Outgoing::Packet(packet) => self.socket.send_latest(to, packet),
                Outgoing::Message(bytes) => self.tell(to, &Message::Mesh(id, &bytes)),
            }
        }
    }

    fn tell(&mut self, to: PeerId, message: &Message) {
        let bytes = postcard::to_stdvec(message).expect("a message has no unsized parts");
        self.socket.send_reliable(to, &bytes);
    }

    fn tell_all(&mut self, message: &Message) {
        for peer in Vec::from_iter(self.socket.peers().map(|peer| peer.id)) {
            self.tell(peer, message);
        }
    }
}
