//! Everything that a room decides. Messages and the time go in, and messages come out.
//!
//! Invariant: no I/O, and no clock but the time that it is given.

mod entering;

use std::time::Duration;

use coyote_content::Content;
use coyote_core::{Input, Seat, State};
use coyote_protocol::Badge;
use coyote_rollback::{MatchId, Peer, Venue};

use crate::company::{Attendee, Company, in_order_of_joining};
use crate::lines::{Arrival, Lines};
use crate::lobby::Lobby;
use crate::messages::{Message, Status, Version};
use crate::playing::Playing;
use crate::wires::{Incoming, Outgoing};
use crate::{Link, NetError, Outcome, RoomStatus, Route};

const MOST_EARLY_NOTES: usize = 16;

pub(crate) struct Visit {
    pub link: Link,
    content: Content,
    pub lines: Lines,
    pub company: Company,
    pub badge: Badge,
    pub delay: Option<u8>,
    pub own: Status,
    /// Our status as the others last heard it.
    announced: Option<Status>,
    playing: Option<Playing>,
    /// The latest match that anyone here is known to have been in.
    pub latest: MatchId,
    /// A match that we are done with, though others may not be.
    left_behind: Option<MatchId>,
    wants_to_watch: bool,
    /// Whom we have asked for the match or for our seat, and how long ago.
    pub asked: Option<(Peer, Duration)>,
    /// From players who had word of the start before we did.
    pub early_notes: Vec<(Peer, Vec<u8>)>,
    /// How the last match ended, and that match, until the caller takes them.
    pub ended: Option<(Result<Outcome, NetError>, Option<Playing>)>,
    pub failure: Option<NetError>,
}

impl Visit {
    pub fn new(link: Link, content: Content, badge: Badge) -> Self {
        Self {
            link,
            content,
            lines: Lines::default(),
            company: Company::new(Version::of_this_build()),
            badge,
            delay: None,
            own: Status::default(),
            announced: None,
            playing: None,
            latest: MatchId(0),
            left_behind: None,
            wants_to_watch: false,
            asked: None,
            early_notes: Vec::new(),
            ended: None,
            failure: None,
        }
    }

    pub fn update(
        &mut self,
        elapsed: Duration,
        incoming: Vec<Incoming>,
        input: impl FnMut(Seat, &State, &Venue) -> Input,
    ) -> Vec<Outgoing> {
        let had_seat = self.status() == RoomStatus::Playing;
        self.lines.receive(elapsed, incoming).into_iter().for_each(|arrival| self.handle(arrival));
        let playing = self.playing.as_mut();
        if let Some(end) = playing.and_then(|playing| playing.advance(elapsed, self.delay, &mut self.lines, input)) {
            self.end_match(end);
        }
        // A seat that is taken back counts as a start, or the next match would begin unasked.
        self.own.profile.ready &= had_seat || self.status() != RoomStatus::Playing;
        self.announce();
        self.start_if_ready();
        self.forget_finished();
        self.seek_match(elapsed);
        if self.failure.is_none() && self.playing.is_none() {
            self.failure = self.reason_to_give_up();
        }
        self.lines.take_outgoing()
    }

    pub fn status(&self) -> RoomStatus {
        match (&self.failure, self.lines.me(), &self.playing) {
            (Some(failure), ..) => RoomStatus::Failed(failure.clone()),
            (_, None, _) => RoomStatus::Connecting,
            (_, _, None) => RoomStatus::Lobby,
            (_, _, Some(playing)) if playing.mesh.is_seated() => RoomStatus::Playing,
            _ => RoomStatus::Watching,
        }
    }

    /// The match in progress, or the one whose outcome has not been taken yet.
    pub fn current(&self) -> Option<&Playing> {
        self.playing.as_ref().or_else(|| self.ended.as_ref()?.1.as_ref())
    }

    pub fn current_mut(&mut self) -> Option<&mut Playing> {
        self.playing.as_mut().or_else(|| self.ended.as_mut()?.1.as_mut())
    }

    pub fn lobby(&self) -> Option<Lobby<'_>> {
        let me = Attendee { peer: self.lines.me()?, badge: self.badge, status: &self.own };
        Some(Lobby { me: me.peer, attendees: in_order_of_joining(me, self.others()) })
    }

    fn others(&self) -> impl Iterator<Item = Attendee<'_>> {
        self.company.attendees().filter(|other| self.lines.is_heard(other.peer))
    }

    pub fn handle(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Joined { peer, badge, was_here_first } => {
                self.company.add(peer, badge, was_here_first);
                self.lines.say(peer, &Message::Hello(self.company.version));
                (self.own.seniors, self.announced) = (self.company.seniors().collect(), None);
            }
            Arrival::Left(peer) => {
                self.company.remove(peer);
                self.playing.iter_mut().for_each(|playing| playing.mesh.lose(peer));
            }
            Arrival::Packet(peer, packet) => {
                self.playing.iter_mut().for_each(|playing| _ = playing.mesh.receive(peer, &packet));
            }
            Arrival::Message(peer, Message::Hello(version)) => self.company.hear_hello(peer, version),
            Arrival::Message(peer, message) => self.hear(peer, message),
            Arrival::MeetingLost => self.go_on_without_meeting(),
        }
    }

    fn hear(&mut self, peer: Peer, message: Message) {
        let Some(badge) = self.company.understands(peer) else { return };
        match (message, &mut self.playing) {
            (Message::Status(status), _) => {
                self.latest = status.engagement.as_ref().map_or(self.latest, |engagement| engagement.id);
                self.company.hear_status(peer, status);
            }
            (Message::Start(start), _) => self.accept_start(peer, start),
            (Message::Show(start), None) if self.asked.is_some_and(|(asked, _)| asked == peer) => {
                self.begin(start, Some(peer));
            }
            (Message::AskToWatch, Some(playing)) if !self.lines.is_backed_up(peer) => {
                self.lines.say(peer, &Message::Show(playing.start.clone()));
            }
            (Message::Abandon(id), Some(playing)) if id == playing.start.id => playing.mesh.lose(peer),
            (Message::Claim, Some(playing)) => {
                let seat = playing.vacancies().find(|(_, holder)| *holder == badge);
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

    fn announce(&mut self) {
        let settled = self.others().filter(|other| self.lines.is_settled(other.peer, other.status.can_carry));
        self.own.sees = settled.map(|other| other.peer).collect();
        self.own.direct = self.company.peers().filter(|peer| self.lines.route(*peer) == Some(Route::Direct)).collect();
        (self.own.seniors, self.own.can_carry) = (self.company.seniors().collect(), self.lines.can_carry());
        self.own.engagement = self.playing.as_ref().map(Playing::engagement);
        if self.announced.as_ref() != Some(&self.own) {
            self.lines.say_to_all(&Message::Status(self.own.clone()));
            self.announced = Some(self.own.clone());
        }
    }

    fn reason_to_give_up(&mut self) -> Option<NetError> {
        if self.company.is_foreign(|peer| self.lines.is_heard(peer)) {
            return Some(NetError::OtherVersion);
        }
        let cause = self.lines.meeting_loss().filter(|_| self.company.peers().next().is_none())?.to_owned();
        Some(match self.lines.me() {
            None => NetError::Unreachable { server: self.link.server().to_owned(), cause },
            Some(_) => NetError::Lost(cause),
        })
    }
}
