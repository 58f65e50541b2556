//! What a member says to the others, and what it makes of their messages.

use std::time::Duration;

use coyote_content::Content;
use coyote_rollback::PeerId;
use coyote_socket::Socket;

use super::Membership;
use crate::messages::{Activity, Handover, Message};
use crate::peers::Departure;
use crate::{Notice, Phrase};

/// A player says no more than one phrase in this time. A reader allows for half of it.
const BETWEEN_PHRASES: Duration = Duration::from_secs(1);

impl Membership {
    pub fn greet(&mut self, peer: PeerId, socket: &Socket) {
        let Some(info) = socket.peer(peer) else { return };
        // A server tells two peers of each other at the same moment, and relays do not.
        let stay = if self.link.internet().is_some() { socket.stay() } else { info.met_at };
        let hello = self.peers.add(info, self.link.is_maker(info.key), stay);
        self.tell(peer, &Message::Hello(hello));
    }

    /// Forgets a peer. A host who was handed the role keeps it when those before them go.
    pub fn part_with(&mut self, peer: PeerId, has_left: bool) {
        let host = |it: &Self| it.lobby()?.host_and_handovers();
        let before = host(self);
        let was_host = before.is_some_and(|(host, _)| host == peer);
        let departure = if has_left { Departure::Left } else { Departure::FellSilent { was_host } };
        self.peers.remove(peer, departure);
        let me = self.me.map(|(me, _)| me);
        if let Some((to, number)) = before.filter(|_| !was_host)
            && Some(to) != me
            && host(self).map(|(host, _)| host) == me
        {
            self.own.handover = Some(Handover { to, number });
        }
    }

    pub fn receive(&mut self, from: PeerId, message: Message) {
        let Some((me, _)) = self.me else { return };
        let is_removed = self.peers.get(from).is_some_and(|it| self.own.ledger.has_removed(it.key));
        match (message, self.peers.get_mut(from)) {
            (Message::Hello(hello), _) => {
                self.peers.receive_hello(me, from, hello);
                self.announced = None;
            }
            (Message::Status(status), Some(peer)) => {
                peer.status = Some(*status);
                if self.peers.have_just_returned() {
                    self.catch_up_with(from);
                }
            }
            _ if is_removed => {}
            (Message::Say(phrase), Some(_)) => self.hear(from, phrase),
            (Message::Move(room), Some(_)) => self.receive_move(from, &room),
            (Message::AskForContent, Some(peer)) => peer.wants_our_content = true,
            (Message::Content(bundle), Some(peer)) => peer.receive_content(&bundle),
            (_, None) => {}
        }
    }

    /// Tells everyone our status, if it has changed.
    pub fn announce(&mut self, socket: &Socket, activity: Activity) {
        let is_settled = |id: &PeerId| socket.peer(*id).is_some_and(|peer| peer.is_settled);
        // Whoever sees us must also have our word on which of us came first.
        self.own.sees = self.peers.attendees().map(|other| other.peer).filter(is_settled).collect();
        self.own.seniors = self.peers.seniors().chain(self.peers.lost_seniors()).collect();
        self.own.activity = activity;
        if self.announced.as_ref() != Some(&self.own) {
            let message = Message::Status(self.own.clone().into());
            // Until its `Hello` has come, our status could not say which of us came first, and it
            // might take us for the host.
            for peer in self.peers.of_our_version() {
                self.tell(peer, &message);
            }
            self.announced = Some(self.own.clone());
        }
    }

    /// Asks the host for its content, or as the host, answers those who have asked.
    pub fn share_content(&mut self, content: &Content, is_expecting: bool) {
        let Some((me, Some(host))) = self.lobby().map(|lobby| (lobby.me, lobby.host())) else {
            return;
        };
        if host != me {
            let host_peer = self.peers.get_mut(host);
            if host_peer.is_some_and(|it| !std::mem::replace(&mut it.was_asked_for_content, true)) {
                self.tell(host, &Message::AskForContent);
            }
        // Whoever is still on their way in may be the host.
        } else if self.is_maker || !is_expecting {
            for id in self.peers.of_our_version() {
                let peer = self.peers.get_mut(id);
                if peer.is_some_and(|peer| std::mem::take(&mut peer.wants_our_content)) {
                    self.tell(id, &Message::Content(content.bundle().clone()));
                }
            }
        }
    }

    pub fn say(&mut self, phrase: Phrase) {
        let now = self.peers.now;
        if let Some((me, _)) = self.me
            && self.spoke_at.is_none_or(|time| now - time >= BETWEEN_PHRASES)
        {
            self.spoke_at = Some(now);
            self.tell_members(&Message::Say(phrase));
            self.note_phrase(me, phrase);
        }
    }

    pub fn tell(&mut self, to: PeerId, message: &Message) {
        self.outbox.push((to, message.clone()));
    }

    pub fn tell_members(&mut self, message: &Message) {
        let Some(lobby) = self.lobby() else { return };
        let others = lobby.attendees.iter().map(|it| it.peer).filter(|peer| *peer != lobby.me);
        for peer in Vec::from_iter(others) {
            self.tell(peer, message);
        }
    }

    /// Only the room's name changes, so a move contacts nobody that the player has not agreed to.
    fn receive_move(&mut self, from: PeerId, room: &str) {
        if self.lobby().and_then(|lobby| lobby.host()) == Some(from)
            && let Ok(to) = self.link.with_room(room)
        {
            self.moving = Some((to, Duration::ZERO));
        }
    }

    fn hear(&mut self, from: PeerId, phrase: Phrase) {
        let now = self.peers.now;
        if let Some(peer) = self.peers.get_mut(from)
            && peer.spoke_at.is_none_or(|time| now - time >= BETWEEN_PHRASES / 2)
        {
            peer.spoke_at = Some(now);
            self.note_phrase(from, phrase);
        }
    }

    fn note_phrase(&mut self, speaker: PeerId, phrase: Phrase) {
        let members = self.lobby().map(|lobby| lobby.members()).unwrap_or_default();
        if let Some(member) = members.into_iter().find(|member| member.peer == speaker) {
            self.note(Notice::Said(member.profile.name, phrase));
        }
    }
}
