//! Turns what is due on each connection into sealed datagrams, each addressed to its path.

use super::connection::Path;
use super::datagram::{Body, Datagram, Frame, Hop, encode};
use super::peer::Peer;
use super::{Connections, Route};
use crate::PeerId;
use crate::transport::{Company, Outgoing};

/// A datagram is filled up to this, so that it is lost or delivered as one UDP packet.
const FULL_DATAGRAM: usize = 1080;
/// The most bytes of messages a second, to one peer over WebRTC.
const DIRECT_RATE: u32 = 1024 * 1024;
/// The same to all relayed peers together. It leaves room for packets in what the server allows.
const RELAY_RATE: u32 = 320 * 1024;

impl Connections {
    /// Whatever has been sent, and whatever else is due.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        let direct = self.peers().filter(|peer| peer.route == Some(Route::Direct));
        let forwarders: Vec<_> = direct.map(|peer| peer.id).collect();
        let busy = self.peers().filter(|p| p.route == Some(Route::Relay) && p.unsent_bytes > 0);
        let relay_rate = RELAY_RATE / busy.count().max(1) as u32;
        let mut paths = Vec::new();
        for (&id, peer) in &mut self.peers {
            // Any rule would do that picks the same caller at both ends.
            if self.has_webrtc && self.me < id && peer.take_call() {
                peer.signals_in_band = peer.is_lively() && !(self.can_relay && peer.is_present);
                self.outgoing.push(Outgoing::Call(id));
            }
            paths.clear();
            paths.extend(peer.is_open.then_some(Path::Direct));
            paths.extend((self.can_relay && peer.is_present).then_some(Path::Relay));
            paths.extend(forwarders.iter().filter(|other| **other != id).copied().map(Path::Via));
            if let Some(connection) = &mut peer.connection {
                let is_relayed = connection.path() == Some(Path::Relay);
                let rate = if is_relayed { relay_rate } else { DIRECT_RATE };
                for (path, frames) in pack(connection.take_due(&paths, rate)) {
                    self.outgoing.extend(peer.seal(id, path, &frames));
                }
            } else if !paths.is_empty()
                && let Some(body) = peer.noise.take_initiation(self.now, &mut self.credentials)
            {
                self.outgoing
                    .extend(paths.iter().map(|path| peer.address(id, *path, body.clone())));
            }
        }
        let company = self.company();
        if company != self.company {
            self.outgoing.insert(0, Outgoing::Company(company.clone()));
            self.company = company;
        }
        std::mem::take(&mut self.outgoing)
    }

    fn company(&self) -> Company {
        let lively = || self.peers.iter().filter(|(_, peer)| peer.is_lively());
        let is_silent =
            |peer: &&Peer| !peer.is_lively() && (peer.connection.is_some() || peer.fell_silent);
        Company {
            peers: lively().map(|(id, _)| *id).collect(),
            juniors: lively()
                .filter(|(id, it)| it.arrival.is_none_or(|at| (at, **id) > (self.arrival, self.me)))
                .count() as u32,
            silent: self.peers.values().filter(is_silent).count(),
        }
    }

    pub fn say_goodbye(&mut self) -> Vec<Outgoing> {
        let goodbyes = self.peers.iter_mut().filter_map(|(id, peer)| {
            let path = peer.connection.as_ref()?.path()?;
            peer.seal(*id, path, &[Frame::Goodbye])
        });
        goodbyes.collect()
    }
}

impl Peer {
    fn seal(&mut self, id: PeerId, path: Path, frames: &[Frame]) -> Option<Outgoing> {
        let body = self.noise.seal(&encode(&frames))?;
        Some(self.address(id, path, body))
    }

    /// Makes `body` a datagram to this peer, whose id is `id`.
    pub fn address(&mut self, id: PeerId, path: Path, body: Body) -> Outgoing {
        let hop = if matches!(path, Path::Via(_)) { Hop::For(id) } else { Hop::Straight };
        let datagram = encode(&Datagram { hop, body });
        self.sent_bytes += datagram.len() as u64;
        match path {
            Path::Direct => Outgoing::Direct(id, datagram),
            Path::Relay => Outgoing::Relay(id, datagram),
            Path::Via(forwarder) => Outgoing::Direct(forwarder, datagram),
        }
    }
}

/// Groups frames into as few datagrams as they fit in.
fn pack(due: Vec<(Path, Frame)>) -> impl Iterator<Item = (Path, Vec<Frame>)> {
    let mut datagrams: Vec<(Path, Vec<Frame>, usize)> = Vec::new();
    for (path, frame) in due {
        let size = frame.size();
        let mut with_room = datagrams.iter_mut();
        match with_room.find(|(by, _, filled)| *by == path && filled + size <= FULL_DATAGRAM) {
            Some((_, frames, filled)) => {
                frames.push(frame);
                *filled += size;
            }
            None => datagrams.push((path, vec![frame], size)),
        }
    }
    datagrams.into_iter().map(|(path, frames, _)| (path, frames))
}
