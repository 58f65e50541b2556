//! What a room does about each thing that reaches it.

use coyote_core::MAX_FIGHTERS;
use coyote_replay::state_fingerprint;
use coyote_rollback::Peer;

use super::{Room, Visitor};
use crate::NetError;
use crate::messages::{Message, PROTOCOL, Status};
use crate::transport::Arrival;

const MOST_EARLY_NOTES: usize = 16;

impl Room {
    pub(super) fn handle(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Joined(peer, badge) => {
                self.others.insert(peer, Visitor { badge, same_version: false, status: None });
                self.transport.say(peer, &Message::Hello { protocol: PROTOCOL, fingerprint: state_fingerprint() });
                self.announced = None;
            }
            Arrival::Left(peer) => {
                self.others.remove(&peer);
                self.playing.iter_mut().for_each(|playing| playing.mesh.lose(peer));
            }
            Arrival::Packet(peer, packet) => {
                self.playing.iter_mut().for_each(|playing| _ = playing.mesh.receive(peer, &packet))
            }
            Arrival::Message(peer, message) => self.hear(peer, message),
            Arrival::ServerLost => self.go_on_without_server(),
        }
    }

    fn hear(&mut self, peer: Peer, message: Message) {
        let Some(visitor) = self.others.get_mut(&peer) else { return };
        match (message, &mut self.playing) {
            (Message::Hello { protocol, fingerprint: theirs }, _) => {
                visitor.same_version = protocol == PROTOCOL && theirs == state_fingerprint();
                // The room is of the version of whoever has been there longest.
                let is_senior = self.transport.me().is_some_and(|me| peer < me);
                if !visitor.same_version
                    && is_senior
                    && self.playing.is_none()
                    && self.others.keys().next() == Some(&peer)
                {
                    self.failure = Some(NetError::OtherVersion);
                }
            }
            _ if !visitor.same_version => {}
            (Message::Status(status), _) => {
                self.latest = status.engagement.as_ref().map_or(self.latest, |engagement| engagement.id);
                visitor.status = Some(status);
            }
            (Message::Start(start), _) => self.accept_start(peer, start),
            (Message::Show(start), None) if self.asked.is_some_and(|(asked, _)| asked == peer) => {
                self.begin(start, Some(peer))
            }
            (Message::AskToWatch, Some(playing)) if !self.transport.is_backed_up(peer) => {
                self.transport.say(peer, &Message::Show(playing.start.clone()))
            }
            (Message::Abandon(id), Some(playing)) if id == playing.start.id => playing.mesh.lose(peer),
            (Message::Claim, Some(playing)) => {
                let seat = playing.vacancies().find(|(_, badge)| *badge == visitor.badge);
                seat.into_iter().for_each(|(seat, _)| playing.mesh.admit(peer, seat));
            }
            (Message::Note(note), Some(playing)) => playing.mesh.hear(peer, &note),
            (Message::Note(note), None) => {
                self.early_notes.push((peer, note));
                self.early_notes.drain(..self.early_notes.len().saturating_sub(MOST_EARLY_NOTES));
            }
            _ => {}
        }
    }

    /// The largest group of players who all reach each other directly finishes the match.
    fn go_on_without_server(&mut self) {
        let (Some(me), Some(playing), Some(cause)) = (self.transport.me(), &self.playing, self.transport.server_loss())
        else {
            return;
        };
        let others = playing.mesh.others();
        if !playing.mesh.is_seated() || others.is_empty() {
            return;
        }
        let mut players: Vec<_> = self
            .statuses()
            .filter(|(peer, ..)| others.contains(peer) && self.transport.is_lively(*peer))
            .map(|(peer, status, _)| (peer, status))
            .collect();
        players.push((me, &self.own));
        let group = largest_direct_group(players);
        if group.len() > 1 && group.contains(&me) {
            let cut_off = others.into_iter().filter(|peer| !group.contains(peer));
            cut_off.for_each(|peer| self.playing.iter_mut().for_each(|playing| playing.mesh.lose(peer)));
        } else {
            let error = NetError::Lost(cause.clone());
            self.end_match(Err(error.clone()));
            self.failure = Some(error);
        }
    }
}

/// Of groups that are equally large it is the latest to arrive, since the first player is the
/// likeliest to have run the server and gone with it.
fn largest_direct_group(mut players: Vec<(Peer, &Status)>) -> Vec<Peer> {
    players.sort_by_key(|(peer, _)| *peer);
    let groups = (0..1_u8 << MAX_FIGHTERS).map(|mask| {
        (0..).zip(&players).filter(|(place, _)| mask >> place & 1 == 1).map(|(_, player)| *player).collect::<Vec<_>>()
    });
    let is_direct = |group: &Vec<(Peer, &Status)>| {
        group.iter().all(|(peer, status)| group.iter().all(|(other, _)| other == peer || status.direct.contains(other)))
    };
    groups.filter(is_direct).max_by_key(Vec::len).unwrap_or_default().into_iter().map(|(peer, _)| peer).collect()
}
