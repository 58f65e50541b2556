//! A mesh's side of its transport: who is connected, what comes in, and what goes out.

use std::time::Duration;

use super::message::{Message, Role, Status};
use super::{Following, Mesh, Part, Peer};
use crate::{Game, PeerId, PublicKey};

const MOST_REMEMBERED_PEERS: usize = 64;

/// Something for a peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    /// It may be lost or overtaken, and a later one makes it needless.
    Packet(Vec<u8>),
    /// It must arrive whole, once and in order, for as long as the connection lasts.
    Message(Vec<u8>),
}

/// Adds `peer` to a list that keeps only its latest entries.
fn remember(list: &mut Vec<PeerId>, peer: PeerId) {
    if !list.contains(&peer) {
        list.insert(0, peer);
        list.truncate(MOST_REMEMBERED_PEERS);
    }
}

impl<G: Game> Mesh<G> {
    /// A peer that is in this match is connected, and has proved that it has `key`.
    pub fn add_peer(&mut self, peer: PeerId, key: PublicKey) {
        self.remove_peer(peer, false);
        self.left.retain(|other| *other != peer);
        self.peers
            .insert(peer, Peer { key, silence: Duration::ZERO, status: None, last_played: None });
        if let Some(status) = self.announced.clone() {
            self.tell(peer, &Message::Status(status.into()));
        }
    }

    /// A peer is no longer connected, or no longer in this match. If it `has_left` for certain,
    /// nobody waits for it.
    pub fn remove_peer(&mut self, peer: PeerId, has_left: bool) {
        self.peers.remove(&peer);
        self.newcomers.remove(&peer);
        self.audience.remove(peer);
        self.early_checksums.remove(&peer);
        self.is_fed &= self.source() != Some(peer);
        if has_left {
            remember(&mut self.left, peer);
        }
    }

    /// Says how long ago `peer` last answered a ping.
    pub fn set_silence(&mut self, peer: PeerId, silence: Duration) {
        self.peers.entry(peer).and_modify(|peer| peer.silence = silence);
    }

    /// Says how long the latest packet from `peer` has spent at either end, as opposed to on its
    /// way. Without this, the two clocks may settle up to half a frame apart.
    pub fn set_packet_age(&mut self, peer: PeerId, age: Duration) {
        let frames = age.div_duration_f32(self.rollback.config.tick());
        if let Some(exchange) = self.rollback.exchange_mut() {
            exchange.set_packet_age(peer, frames);
        }
    }

    /// Says whether this machine is known to have lost the network. It then waits longer for the
    /// others before it plays on without them.
    pub fn set_offline(&mut self, is_offline: bool) {
        if std::mem::replace(&mut self.is_offline, is_offline) && !is_offline {
            self.wait_for_reconnections();
        }
    }

    /// Gives it a packet. One that is stale, damaged or dishonest is dropped.
    pub fn receive_packet(&mut self, from: PeerId, packet: &[u8]) {
        self.rollback.receive(from, packet);
    }

    /// Gives it a message. One that is damaged, or not its sender's to send, is dropped.
    pub fn receive_message(&mut self, from: PeerId, message: &[u8]) {
        let Ok(message) = postcard::from_bytes(message) else { return };
        if !self.peers.contains_key(&from) || self.failure.is_some() {
            return;
        }
        let history = &self.rollback.timeline.history;
        match message {
            Message::Status(status) => self.receive_status(from, *status),
            Message::Follow { request, marks } if self.leads() => {
                self.audience.add(from, request, &marks, history);
            }
            Message::Unfollow => self.audience.remove(from),
            Message::Fed(frames) => self.audience.acknowledge(from, frames),
            Message::Feed(feed) if self.source() == Some(from) => {
                if let Part::Following(Following { download: Some(download), .. }) = &mut self.part
                    && let Some(acknowledgement) = download.receive(feed, history)
                {
                    self.tell(from, &acknowledgement);
                }
            }
            Message::Checksums { view, from: first, checksums } if self.view.has(from) => {
                self.receive_checksums(from, view, first, checksums);
            }
            Message::Evidence { view, frame, state } if self.view.has(from) => {
                self.receive_evidence(view, frame, &state);
            }
            _ => {}
        }
    }

    /// What is to be sent, in order.
    pub fn take_outgoing(&mut self) -> Vec<(PeerId, Outgoing)> {
        let packets = self.rollback.take_packets().into_iter();
        self.outgoing.extend(packets.map(|(to, packet)| (to, Outgoing::Packet(packet))));
        std::mem::take(&mut self.outgoing)
    }

    /// Notes a peer that has connected, before it is known to be in this match.
    #[cfg(feature = "socket")]
    pub(crate) fn add_newcomer(&mut self, peer: PeerId, key: PublicKey) {
        self.newcomers.insert(peer, key);
    }

    /// Notes another stay with our key.
    #[cfg(feature = "socket")]
    pub(crate) fn add_twin(&mut self, peer: PeerId) {
        remember(&mut self.twins, peer);
    }

    #[cfg(feature = "socket")]
    pub(crate) fn holders(&self) -> &[super::view::Holder] {
        &self.view.holders
    }

    /// Tells our view from others.
    #[cfg(feature = "socket")]
    pub(crate) fn view_tag(&self) -> impl Copy + PartialEq + std::fmt::Debug + use<G> {
        self.view.id
    }

    /// Whether others may get the match from this machine.
    pub(crate) fn leads(&self) -> bool {
        let has_finished = self.is_player() && self.rollback.is_over() && self.download().is_none();
        has_finished || self.is_seated()
    }

    /// Feeds the followers, and tells everyone our status if it has changed.
    pub(super) fn announce(&mut self, elapsed: Duration) {
        let timeline = &self.rollback.timeline;
        let (history, digest) = (&timeline.history, timeline.digest(timeline.history.frames()));
        let role = match self.part {
            Part::Seated(_) => Role::Plays,
            Part::Following(_) if self.leads() => Role::Finished(history.end()),
            Part::Following(_) => Role::Follows(self.claim()),
        };
        for (peer, feed) in self.audience.serve(elapsed, history, digest) {
            self.tell(peer, &Message::Feed(feed));
        }
        let (rank, pauses) = (self.rank(), self.pauses.rounded_up());
        let is_new =
            |last: &Status| last.rank != rank || last.role != role || last.pauses != pauses;
        if self.announced.as_ref().is_none_or(is_new) {
            let status = Status { view: self.view.clone(), rank, role, pauses };
            let message = Message::Status(status.clone().into());
            for peer in Vec::from_iter(self.peers.keys().copied()) {
                self.tell(peer, &message);
            }
            self.announced = Some(status);
        }
    }

    pub(super) fn tell(&mut self, peer: PeerId, message: &Message) {
        if self.peers.contains_key(&peer) {
            let bytes = postcard::to_stdvec(message).expect("a message has no unsized parts");
            self.outgoing.push((peer, Outgoing::Message(bytes)));
        }
    }

    fn receive_status(&mut self, from: PeerId, status: Status) {
        let row_size = self.rollback.timeline.history.row_size;
        if !status.view.is_well_formed(&self.players, row_size) {
            return;
        }
        // A source that yields drops its followers.
        self.is_fed &= status.leads() || self.source() != Some(from);
        if let Role::Finished(end) = status.role
            && self.view.has(from)
        {
            self.finish_at(end);
        }
        let Some(peer) = self.peers.get_mut(&from) else { return };
        if status.role == Role::Plays {
            peer.last_played = Some(status.view.id);
        }
        peer.status = Some(status);
    }
}
