//! A visit to a room: connecting, the lobby, and any number of matches.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_content::Content;
use coyote_core::{Input, Seat, State};
use coyote_rollback::{Match, MatchId, Venue};
use matchbox_socket::PeerId;

use crate::lobby::{Lobby, bad_setup};
use crate::messages::{Message, PROTOCOL, Start, Status};
use crate::playing::Playing;
use crate::transport::{Arrival, Transport};
use crate::{Link, Member, NetError, Outcome, Profile, Terms, fingerprint};

const LONGEST_CONNECT: Duration = Duration::from_secs(10);

/// Where a visit stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomStatus {
    /// The server has not let us in yet.
    Connecting,
    /// In the room, between matches.
    Lobby,
    /// In a match.
    Playing,
    /// The visit is over.
    Failed(NetError),
}

/// One player's connection to a room. Dropping it leaves the room.
pub struct Room {
    link: Link,
    content: Content,
    transport: Transport,
    me: Option<PeerId>,
    waited: Duration,
    own: Status,
    /// Our status as the others last heard it.
    announced: Option<Status>,
    others: BTreeMap<PeerId, Visitor>,
    playing: Option<Playing>,
    matches: u16,
    ended: Option<Result<Outcome, NetError>>,
    failure: Option<NetError>,
}

/// Another peer. Its first words can overtake the news that it is connected, so each part is separate.
#[derive(Default)]
struct Visitor {
    connected: bool,
    same_version: Option<bool>,
    status: Option<Status>,
}

impl Room {
    /// Starts to join. `content` is played if this peer turns out to be the host.
    pub fn join(link: Link, content: Content) -> Self {
        Self {
            transport: Transport::connect(&link),
            link,
            content,
            me: None,
            waited: Duration::ZERO,
            own: Status::default(),
            announced: None,
            others: BTreeMap::new(),
            playing: None,
            matches: 0,
            ended: None,
            failure: None,
        }
    }

    /// Does everything that `elapsed` has made due. During a match, `input` is asked once a frame
    /// for the local seat.
    pub fn update(&mut self, elapsed: Duration, mut input: impl FnMut(Seat, &State, &Venue) -> Input) {
        if self.failure.is_some() {
            return;
        }
        self.me = self.transport.id();
        for arrival in self.transport.receive() {
            self.handle(arrival);
        }
        if let Some(playing) = &mut self.playing {
            let venue = playing.game.venue().clone();
            if let Some(end) = playing.advance(elapsed, &mut self.transport, |seat, state| input(seat, state, &venue)) {
                self.end_match(end);
            }
        }
        self.announce();
        self.start_if_ready();
        self.watch_connection(elapsed);
    }

    /// Where the visit stands.
    pub fn status(&self) -> RoomStatus {
        match (&self.failure, self.me, &self.playing) {
            (Some(failure), ..) => RoomStatus::Failed(failure.clone()),
            (_, None, _) => RoomStatus::Connecting,
            (_, _, None) => RoomStatus::Lobby,
            _ => RoomStatus::Playing,
        }
    }

    /// The link that was joined.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Everyone in the room, in order of arrival. The first is the host, and the first four play.
    pub fn members(&self) -> Vec<Member> {
        self.lobby().iter().flat_map(Lobby::members).map(|(_, member)| member).collect()
    }

    /// The local player's choices. Changes are sent on the next update.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.own.profile
    }

    /// The local player's wishes for the match. Changes are sent on the next update.
    pub fn terms_mut(&mut self) -> &mut Terms {
        &mut self.own.terms
    }

    /// The match in progress.
    pub fn game_mut(&mut self) -> Option<&mut Match> {
        self.playing.as_mut().map(|playing| &mut playing.game)
    }

    /// The names of that match's players, by seat.
    pub fn player_names(&self) -> &[String] {
        self.playing.as_ref().map_or(&[], |playing| &playing.names)
    }

    /// How the last match ended, once. The room is then back in its lobby.
    pub fn take_outcome(&mut self) -> Option<Result<Outcome, NetError>> {
        self.ended.take()
    }

    fn lobby(&self) -> Option<Lobby<'_>> {
        let me = self.me?;
        let present = self.others.iter().filter(|(_, visitor)| visitor.connected && visitor.same_version == Some(true));
        let statuses = present.filter_map(|(peer, visitor)| Some((*peer, visitor.status.as_ref()?)));
        Some(Lobby { me, statuses: statuses.chain([(me, &self.own)]).collect() })
    }

    fn handle(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Joined(peer) => {
                self.others.entry(peer).or_default().connected = true;
                self.transport.say(peer, &Message::Hello { protocol: PROTOCOL, behaviour: fingerprint::behaviour() });
                self.announced = None;
            }
            Arrival::Left(peer) => {
                self.others.remove(&peer);
                if let Some(playing) = &mut self.playing {
                    playing.hear(peer, &Message::Abandon(playing.id));
                }
            }
            Arrival::Packet(peer, packet) => self.playing.iter_mut().for_each(|playing| playing.receive(peer, &packet)),
            Arrival::Message(peer, Message::Hello { protocol, behaviour }) => {
                let same = protocol == PROTOCOL && behaviour == fingerprint::behaviour();
                self.others.entry(peer).or_default().same_version = Some(same);
                // Whoever came later is the one who has to go.
                if !same && self.me.is_some_and(|me| peer < me) {
                    self.failure = Some(NetError::OtherVersion);
                }
            }
            Arrival::Message(peer, Message::Status(status)) => {
                self.others.entry(peer).or_default().status = Some(status)
            }
            Arrival::Message(peer, Message::Start(start)) => {
                let from_host = |lobby: &Lobby| lobby.host() == peer && start.seats.first() == Some(&peer);
                let invited = self.lobby().is_some_and(|lobby| from_host(&lobby) && start.seats.contains(&lobby.me));
                if invited && self.playing.is_none() && self.own.profile.ready {
                    self.begin(start);
                } else {
                    self.transport.say(peer, &Message::Abandon(start.id));
                }
            }
            Arrival::Message(peer, message) => self.playing.iter_mut().for_each(|playing| playing.hear(peer, &message)),
        }
    }

    fn announce(&mut self) {
        self.own.playing = self.playing.is_some();
        self.own.sees = self.lobby().iter().flat_map(|lobby| lobby.statuses.keys()).copied().collect();
        if self.announced.as_ref() != Some(&self.own) {
            let message = Message::Status(self.own.clone());
            for (peer, _) in self.others.iter().filter(|(_, visitor)| visitor.connected) {
                self.transport.say(*peer, &message);
            }
            self.announced = Some(self.own.clone());
        }
    }

    fn start_if_ready(&mut self) {
        let Some((seats, lobby)) = self.lobby().and_then(|lobby| Some((lobby.seats_if_ready()?, lobby))) else {
            return;
        };
        let id = MatchId(self.matches.wrapping_add(1));
        let start = lobby.setup(&self.content, id.0.into()).and_then(|setup| {
            let (rules_hash, setup) = (fingerprint::rules(&setup), serde_json::to_value(setup).map_err(bad_setup)?);
            Ok(Start { id, seats, frames: lobby.frames(), setup, rules_hash })
        });
        match start {
            Ok(start) => {
                start.seats[1..].iter().for_each(|peer| self.transport.say(*peer, &Message::Start(start.clone())));
                self.begin(start);
            }
            Err(error) => {
                self.own.profile.ready = false;
                self.ended = Some(Err(error));
            }
        }
    }

    fn begin(&mut self, start: Start) {
        let Some(lobby) = self.lobby() else { return };
        let name =
            |seat: &PeerId| lobby.members().find(|(peer, _)| peer == seat).map(|(_, member)| member.profile.name);
        let names = start.seats.iter().map(|seat| name(seat).unwrap_or_else(|| "A player".to_owned())).collect();
        let (me, id, host) = (lobby.me, start.id, start.seats[0]);
        (self.matches, self.own.profile.ready) = (id.0, false);
        match Playing::new(start, me, names) {
            Ok(playing) => self.playing = Some(playing),
            Err(error) => {
                self.transport.say(host, &Message::Abandon(id));
                self.ended = Some(Err(error));
            }
        }
    }

    fn end_match(&mut self, end: Result<Outcome, NetError>) {
        if let Some(playing) = self.playing.take().filter(|_| end.is_err()) {
            playing.tell_others(&mut self.transport, &Message::Abandon(playing.id));
        }
        self.ended = Some(end);
    }

    fn watch_connection(&mut self, elapsed: Duration) {
        self.waited =
            if self.me.is_some() { Duration::ZERO } else { self.waited + elapsed.min(Duration::from_secs(1)) };
        let timed_out = (self.waited > LONGEST_CONNECT).then(|| "it did not answer in 10 seconds".to_owned());
        let Some(cause) = self.transport.failure().or(timed_out) else { return };
        self.playing = None;
        self.failure = Some(match self.me {
            None => NetError::Unreachable { server: self.link.server().to_owned(), cause },
            Some(_) => NetError::Lost(cause),
        });
    }
}
