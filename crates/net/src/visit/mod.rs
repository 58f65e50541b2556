//! Everything that a room decides. Messages and the time go in, and messages come out.
//!
//! Invariant: no I/O, and no clock but the time that it is given. A vacant seat goes only to a peer
//! that has proved its player's badge.

mod entering;
mod seeker;

use std::time::Duration;

use coyote_content::Content;
use coyote_core::{Input, Seat, State};
use coyote_protocol::MAX_PEERS;
use coyote_rollback::{MatchId, Peer, Simulation};

use seeker::Seeker;

use crate::company::{Attendee, Company, claim, in_order_of_joining};
use crate::keys::{Badge, Key, digest};
use crate::lines::{Arrival, Lines};
use crate::link::{Place, host_and_port};
use crate::lobby::Lobby;
use crate::messages::{Message, Status, Version};
use crate::playing::Playing;
use crate::wires::{Incoming, Outgoing};
use crate::{JoinOptions, Link, NetError, Outcome, RoomStatus};

const MOST_EARLY_NOTES: usize = 16;
/// For how long a lost meeting is waited for, with nobody else left.
const LONGEST_OUTAGE: Duration = Duration::from_secs(60);

pub(crate) struct Visit {
    pub link: Link,
    content: Content,
    pub lines: Lines,
    pub company: Company,
    key: Key,
    pub badge: Badge,
    pub delay: Option<u8>,
    pub own: Status,
    /// Our status as the others last heard it.
    announced: Option<Status>,
    playing: Option<Playing>,
    /// The latest match that anyone here is known to have been in.
    pub latest: MatchId,
    seeker: Seeker,
    /// From players who had word of the start before we did.
    pub early_notes: Vec<(Peer, Vec<u8>)>,
    /// How the last match ended, and that match, until the caller takes them.
    pub ended: Option<(Result<Outcome, NetError>, Option<Playing>)>,
    pub failure: Option<NetError>,
}

impl Visit {
    pub fn new(link: Link, content: Content, options: &JoinOptions, can_carry: bool) -> Self {
        let key = Key::from_seed(digest("player", (link.room(), &options.key)));
        Self {
            link,
            content,
            lines: Lines::new(can_carry, options.seniority),
            company: Company::new(Version::of_this_build()),
            badge: key.badge(),
            key,
            delay: None,
            own: Status { can_carry, ..Status::default() },
            announced: None,
            playing: None,
            latest: MatchId(0),
            seeker: Seeker::default(),
            early_notes: Vec::new(),
            ended: None,
            failure: None,
        }
    }

    pub fn update(
        &mut self,
        elapsed: Duration,
        incoming: Vec<Incoming>,
        input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) -> Vec<Outgoing> {
        let had_seat = self.status() == RoomStatus::Playing;
        let had_company = self
            .own
            .engagement
            .as_ref()
            .is_some_and(|ours| ours.is_seated && ours.players.len() > 1);
        self.seeker.wait(elapsed);
        self.lines.receive(elapsed, incoming).into_iter().for_each(|arrival| self.handle(arrival));
        let playing = self.playing.as_mut();
        if let Some(end) =
            playing.and_then(|playing| playing.advance(elapsed, self.delay, &mut self.lines, input))
        {
            self.end_match(end);
        }
        self.leave_match_if_left_out(had_company);
        // A seat that is taken back counts as a start, or the next match would begin unasked.
        self.own.profile.ready &= had_seat || self.status() != RoomStatus::Playing;
        self.announce();
        self.start_if_ready();
        self.forget_finished();
        self.seek_match();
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
        Some(Lobby {
            me: me.peer,
            attendees: in_order_of_joining(self.company.attendees().chain([me])),
        })
    }

    /// Whether someone is on their way in.
    pub fn is_expecting(&self) -> bool {
        self.lines.is_expecting() || self.company.is_being_introduced()
    }

    pub fn handle(&mut self, arrival: Arrival) {
        let Some(me) = self.lines.me() else { return };
        match arrival {
            Arrival::Joined(peer) => {
                let Some((lead, epoch)) = self.lines.lead(peer).zip(self.lines.epoch(peer)) else {
                    return;
                };
                self.lines.say(peer, &Message::Hello(self.company.add(peer, lead)));
                let signature = self.key.sign(&claim(me, peer, epoch));
                self.lines.say(peer, &Message::Proof { badge: self.badge, signature });
                let content =
                    Some(Message::Content(self.content.bundle().clone())).filter(Message::fits);
                content.iter().for_each(|content| self.lines.say(peer, content));
                self.announced = None;
            }
            Arrival::Left(peer) => {
                self.company.remove(peer);
                self.playing.iter_mut().for_each(|playing| playing.mesh.lose(peer));
            }
            Arrival::Packet(peer, packet) => {
                self.playing.iter_mut().for_each(|playing| _ = playing.mesh.receive(peer, &packet));
            }
            Arrival::Message(peer, message) => match *message {
                Message::Hello(hello) => self.company.hear_hello(me, peer, hello),
                Message::Proof { badge, signature } => {
                    let claim = claim(peer, me, self.lines.epoch(peer).unwrap_or_default());
                    self.company.hear_proof(peer, badge, &claim, &signature);
                }
                message => self.hear(peer, message),
            },
        }
    }

    fn hear(&mut self, peer: Peer, message: Message) {
        let Some(badge) = self.company.badge(peer) else { return };
        match (message, &mut self.playing) {
            (Message::Status(status), _) => {
                self.latest =
                    status.engagement.as_ref().map_or(self.latest, |engagement| engagement.id);
                self.lines.learn(peer, status.can_carry, &status.sees);
                self.company.hear_status(peer, status);
                if badge == self.badge {
                    self.seeker.note_twin(peer);
                }
            }
            (Message::Content(bundle), _) => self.company.hear_bundle(peer, bundle),
            (Message::Start(start), _) => self.accept_start(peer, start),
            (Message::Show(start), None)
                if self.seeker.asked.is_some_and(|(asked, _)| asked == peer) =>
            {
                self.begin(start, Some(peer));
            }
            (Message::AskToWatch, Some(playing)) if !self.lines.is_backed_up(peer) => {
                self.lines.say(peer, &Message::Show(playing.start.clone()));
            }
            (Message::Abandon(id), Some(playing)) if id == playing.start.id => {
                playing.mesh.lose(peer)
            }
            (Message::Claim, Some(playing)) => {
                let seat = playing.vacancies().find(|(_, vacancy)| vacancy.badge == badge);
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
        // Whoever sees us must also have our word on which of us came first.
        self.own.sees = self
            .company
            .attendees()
            .map(|other| other.peer)
            .filter(|peer| self.lines.is_settled(*peer))
            .collect();
        self.own.seniors = self.company.seniors().collect();
        self.own.engagement = self.playing.as_ref().map(Playing::engagement);
        if self.announced.as_ref() != Some(&self.own) {
            self.lines.say_to_all(&Message::Status(self.own.clone()));
            self.announced = Some(self.own.clone());
        }
    }

    fn reason_to_give_up(&mut self) -> Option<NetError> {
        if !self.is_expecting() && self.company.is_foreign() {
            return Some(NetError::OtherVersion);
        }
        // One who has just left may still be counted, but not once it has been silent for a moment.
        let is_lively = |peer: &Peer| self.lines.silence(*peer) < Some(Duration::from_secs(1));
        if self.company.seniors().filter(is_lively).count() >= MAX_PEERS {
            return Some(NetError::Full);
        }
        let (cause, outage) =
            self.lines.meeting_loss().map(|(cause, outage)| (cause.to_owned(), outage))?;
        match (self.lines.me(), self.link.place()) {
            (Some(_), _) => (self.company.is_empty() && outage > LONGEST_OUTAGE)
                .then_some(NetError::Lost(cause)),
            (None, Place::Server { server, .. }) => {
                Some(NetError::Unreachable { server: host_and_port(server).to_owned(), cause })
            }
            (None, Place::Internet(..)) => Some(NetError::NoRelay(cause)),
        }
    }
}
