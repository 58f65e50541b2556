//! The way into a match: adverts, a request for the setup, and the mesh that is built from it.

use std::time::Duration;

use coyote_socket::LARGEST_MESSAGE;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

use super::{Current, Event, Message, Session, Setup};
use crate::mesh::view::{Holder, is_expected, open_place, own_place};
use crate::{Error, MAX_SEATS, MatchId, Mesh, PeerId, Player};

/// A request is given up when its peer has been silent for this long, or has not answered it in
/// the time that the largest setup takes.
const SILENCE: Duration = Duration::from_secs(2);
const LONGEST_REQUEST: Duration = Duration::from_secs(20);
/// A peer that has this much still to receive is not sent the setup again.
const BACKED_UP: usize = 256 * 1024;
const MOST_REMEMBERED: usize = 64;

/// A match that a peer is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Advert {
    id: MatchId,
    players: Vec<Player>,
    holders: Vec<Holder>,
    /// Whether the match is on, and can be had from this peer.
    is_open: bool,
}

/// All that a match starts from. Its id is a hash of this.
#[derive(Serialize, Deserialize)]
pub(super) struct Start<S> {
    pub starter: PeerId,
    pub serial: u32,
    pub players: Vec<Player>,
    pub setup: S,
}

impl<S: Setup> Start<S> {
    /// It is deflated, since a long message is slow to get through a link that loses packets.
    pub fn encode(&self) -> Result<Vec<u8>, Error> {
        let plain = postcard::to_stdvec(self).map_err(bad_setup)?;
        let deflated = compress_to_vec(&plain, 6);
        if plain.len().max(deflated.len()) > LARGEST_MESSAGE - 8 {
            return Err(bad_setup(format_args!("its setup is over {LARGEST_MESSAGE} bytes")));
        }
        Ok(deflated)
    }

    fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let plain = decompress_to_vec_with_limit(bytes, LARGEST_MESSAGE).map_err(bad_setup)?;
        postcard::from_bytes(&plain).map_err(bad_setup)
    }
}

fn bad_setup(cause: impl ToString) -> Error {
    Error::BadSetup(cause.to_string())
}

pub(super) struct Request {
    pub from: PeerId,
    id: MatchId,
    plays: bool,
    age: Duration,
}

/// A match that is on, and that this machine could join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Which.
    pub id: MatchId,
    /// A peer that is in it.
    pub from: PeerId,
    /// Whether it has seats that are ours to take.
    pub has_our_seats: bool,
    /// Whether it has a vacant seat that anyone may [drop into](Mesh::set_drops_in).
    pub has_open_seat: bool,
    /// Whether we have been in it before, or could not play it.
    pub is_past: bool,
}

fn id_of(start: &[u8]) -> MatchId {
    MatchId(xxhash_rust::xxh3::xxh3_64(start))
}

impl<S: Setup> Session<S> {
    /// The matches that are on, apart from ours, once for each peer that offers them. A match in
    /// which an earlier stay of ours still holds seats is left out until they are vacant.
    pub fn offers(&self) -> impl Iterator<Item = Offer> {
        let us = (self.socket.id(), self.socket.key());
        self.adverts.iter().filter_map(move |(&from, advert)| {
            let Advert { id, players, holders, is_open } = advert;
            let has_our_seats = own_place(holders, us, &self.twins).is_some();
            let is_still_held = is_expected(holders, us.1, &self.twins);
            let is_ours = self.mesh().is_some_and(|it| it.id() == *id && it.failure().is_none());
            let is_heard = self.socket.peer(from)?.silence < SILENCE;
            (*is_open && is_heard && !is_ours && (has_our_seats || !is_still_held)).then(|| Offer {
                id: *id,
                from,
                has_our_seats,
                has_open_seat: open_place(players, holders).is_some(),
                is_past: self.past.contains(id),
            })
        })
    }

    /// Asks for the match of `offer`, to play in it if that has our seats. [`Event::Joined`] follows,
    /// unless its peer goes first. This does nothing while an earlier request is open.
    pub fn play(&mut self, offer: Offer) {
        // Playing a match's first view twice would give other inputs for the same frames.
        self.ask(offer, offer.has_our_seats && !offer.is_past);
    }

    /// As [`play`](Self::play), but only to watch.
    pub fn watch(&mut self, offer: Offer) {
        self.ask(offer, false);
    }

    /// Tells the players of `offer` not to wait for this machine.
    pub fn decline(&mut self, offer: Offer) {
        self.remember(offer.id);
        self.tell_all(&Message::Decline(offer.id));
    }

    /// Whether we are in a match that has neither finished nor failed.
    pub fn is_in_match(&self) -> bool {
        self.mesh().is_some_and(|mesh| !mesh.rollback().is_over() && mesh.failure().is_none())
    }

    fn ask(&mut self, Offer { id, from, .. }: Offer, plays: bool) {
        if self.request.is_none() {
            self.request = Some(Request { from, id, plays, age: Duration::ZERO });
            self.tell(from, &Message::Ask(id));
        }
    }

    pub(super) fn join_what_is_on(&mut self) {
        let is_playing = self.is_in_match() && self.mesh().is_some_and(Mesh::is_player);
        let is_wanted = |it: &Offer| !it.is_past && (it.has_our_seats || !self.is_in_match());
        if let Some(offer) = self.offers().filter(is_wanted).max_by_key(|it| it.has_our_seats)
            && !is_playing
        {
            self.play(offer);
        }
        if let Some(mesh) = self.mesh_mut() {
            mesh.set_drops_in(true);
        }
    }

    pub(super) fn expire_request(&mut self, elapsed: Duration) {
        let Some(request) = &mut self.request else { return };
        request.age += elapsed.min(SILENCE);
        let is_silent = self.socket.peer(request.from).is_none_or(|peer| peer.silence >= SILENCE);
        let is_on = self.adverts.get(&request.from).is_some_and(|advert| advert.id == request.id);
        if is_silent || !is_on || request.age > LONGEST_REQUEST {
            self.request = None;
        }
    }

    pub(super) fn advertise(&mut self) {
        let current = self.current.as_ref().filter(|it| it.mesh.failure().is_none());
        let advert = current.map(|Current { mesh, is_ours, .. }| {
            let is_starting = *is_ours && mesh.rollback().frames() == 0;
            Advert {
                id: mesh.id(),
                players: mesh.players().to_vec(),
                holders: mesh.holders().to_vec(),
                is_open: (mesh.leads() || is_starting) && !mesh.rollback().is_over(),
            }
        });
        if advert != self.advertised {
            self.tell_all(&Message::Advert(advert.clone()));
            self.advertised = advert;
        }
    }

    pub(super) fn receive_advert(&mut self, from: PeerId, advert: Option<Advert>) {
        let advert = advert.filter(|it| it.players.len().max(it.holders.len()) <= MAX_SEATS);
        let now = advert.as_ref().map(|advert| advert.id);
        let before = match advert {
            Some(advert) => self.adverts.insert(from, advert),
            None => self.adverts.remove(&from),
        };
        let key = self.socket.peer(from).map(|peer| peer.key);
        let Some(mesh) = self.mesh_mut() else { return };
        match (before.is_some_and(|before| before.id == mesh.id()), now == Some(mesh.id()), key) {
            (false, true, Some(key)) => mesh.add_peer(from, key),
            (true, false, _) => mesh.remove_peer(from, true),
            _ => {}
        }
    }

    pub(super) fn answer(&mut self, to: PeerId, id: MatchId) {
        if let Some(current) = self.current.as_ref().filter(|current| current.mesh.id() == id)
            && self.socket.peer(to).is_some_and(|peer| peer.unsent_bytes < BACKED_UP)
        {
            self.tell(to, &Message::Start(&current.start.clone()));
        }
    }

    pub(super) fn receive_start(&mut self, from: PeerId, bytes: &[u8]) {
        let Some(request) = self.request.take_if(|it| it.from == from && it.id == id_of(bytes))
        else {
            return;
        };
        if let Err(error) = self.begin(bytes.to_vec(), request.plays) {
            self.remember(request.id);
            self.tell_all(&Message::Decline(request.id));
            self.events.push(Event::Refused(error));
        }
    }

    /// Builds the mesh for an encoded [`Start`], in place of any other.
    pub(super) fn begin(&mut self, start: Vec<u8>, plays: bool) -> Result<(), Error> {
        let Start::<S> { starter, players, setup, .. } = Start::decode(&start)?;
        let seats = players.iter().map(|player| usize::from(player.seats)).sum();
        let game = setup.build(seats).map_err(Error::BadSetup)?;
        let (id, us) = (id_of(&start), (self.socket.id(), self.socket.key()));
        let join = if plays { Mesh::play } else { Mesh::watch };
        let mut mesh = join(game, self.config, id, players, us)?;
        for peer in self.socket.peers() {
            if self.adverts.get(&peer.id).is_some_and(|advert| advert.id == id) {
                mesh.add_peer(peer.id, peer.key);
            }
        }
        for twin in &self.twins {
            mesh.add_twin(*twin);
        }
        self.leave();
        self.remember(id);
        self.current = Some(Current { mesh, setup, start, is_ours: starter == us.0 });
        self.advertise();
        self.events.push(Event::Joined);
        Ok(())
    }

    pub(super) fn add_twin(&mut self, peer: PeerId) {
        self.twins.retain(|twin| *twin != peer);
        self.twins.insert(0, peer);
        self.twins.truncate(MOST_REMEMBERED);
        if let Some(mesh) = self.mesh_mut() {
            mesh.add_twin(peer);
        }
    }

    fn remember(&mut self, id: MatchId) {
        self.past.insert(0, id);
        self.past.truncate(MOST_REMEMBERED);
    }
}
