//! One online match: its packets, its players' liveness, and agreeing on how it ended.
//!
//! Invariant: a match goes on ticking until every player has its last frame, since a slower peer
//! may still need inputs to be resent.

use std::time::Duration;

use coyote_core::{Checksum, Input, MatchSetup, Seat, State};
use coyote_rollback::{Desync, Match, MatchError, MatchId, Owner, Peer, Summary, Venue};
use matchbox_socket::PeerId;
use serde::Serialize;

use crate::lobby::bad_setup;
use crate::messages::{Message, Start};
use crate::transport::Transport;
use crate::{NetError, fingerprint};

/// A player who sends no packet for this long has left, and a match with no new frame is stuck.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// How long to wait for word that the others have our checksum.
const LINGER: Duration = Duration::from_secs(2);

/// How a peer's packets travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Route {
    /// Over WebRTC.
    Direct,
}

/// How an online match ended. It serializes to the JSON line of `coyote peer`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Its figures, and its desync if there was one.
    #[serde(flatten)]
    pub summary: Summary,
    /// The route to each other peer, in order of seats.
    pub links: Vec<Route>,
}

pub(crate) struct Playing {
    pub id: MatchId,
    pub game: Match,
    /// The players' names, by seat.
    pub names: Vec<String>,
    others: Vec<Other>,
    said_done: bool,
    /// The time since a frame last became final.
    standstill: Duration,
    /// A desync that another peer has reported.
    reported: Option<Desync>,
    /// The time since every player's checksum was in.
    lingering: Option<Duration>,
}

struct Other {
    id: PeerId,
    peer: Peer,
    silence: Duration,
    done: Option<(u32, Checksum)>,
    settled: bool,
    gone: bool,
}

impl Playing {
    pub fn new(start: Start, me: PeerId, names: Vec<String>) -> Result<Self, NetError> {
        let setup: MatchSetup = serde_json::from_value(start.setup).map_err(bad_setup)?;
        if fingerprint::rules(&setup) != start.rules_hash {
            return Err(NetError::OtherVersion);
        }
        if start.seats.len() != setup.seats().count() {
            return Err(bad_setup("its players and its fighters differ in number"));
        }
        let seats = || (0..).map(Peer).zip(start.seats.iter().copied());
        let owners: Vec<_> =
            seats().map(|(peer, id)| if id == me { Owner::Local } else { Owner::Remote(peer) }).collect();
        let game = Match::online(Venue::new(setup), &owners, start.id).map_err(bad_setup)?.ending_at(start.frames);
        let other = |(peer, id)| Other { id, peer, silence: Duration::ZERO, done: None, settled: false, gone: false };
        let others = seats().filter(|(_, id)| *id != me).map(other).collect();
        Ok(Self {
            id: start.id,
            game,
            names,
            others,
            said_done: false,
            standstill: Duration::ZERO,
            reported: None,
            lingering: None,
        })
    }

    pub fn receive(&mut self, from: PeerId, packet: &[u8]) {
        if let Some(other) = self.others.iter_mut().find(|other| other.id == from)
            && self.game.receive(other.peer, packet)
        {
            other.silence = Duration::ZERO;
        }
    }

    pub fn hear(&mut self, from: PeerId, message: &Message) {
        let Some(other) = self.others.iter_mut().find(|other| other.id == from) else { return };
        match *message {
            Message::Done { id, frames, checksum } if id == self.id => other.done = Some((frames, checksum)),
            Message::Desync { id, frame } if id == self.id => self.reported = Some(Desync::in_checksum(frame)),
            Message::Settled(id) if id == self.id => other.settled = true,
            Message::Abandon(id) if id == self.id => other.gone = true,
            _ => {}
        }
    }

    pub fn tell_others(&self, transport: &mut Transport, message: &Message) {
        self.others.iter().for_each(|other| transport.say(other.id, message));
    }

    /// Plays for `elapsed`, and gives the end of the match when it comes.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        transport: &mut Transport,
        input: impl FnMut(Seat, &State) -> Input,
    ) -> Option<Result<Outcome, NetError>> {
        let frames_before = self.game.summary().frames;
        let result = self.game.advance(elapsed, input);
        for (peer, packet) in self.game.take_packets() {
            if let Some(other) = self.others.iter().find(|other| other.peer == peer) {
                transport.send_packet(other.id, packet);
            }
        }
        match result {
            // GGRS sends each checksum only once, so the others may never notice by themselves.
            Err(MatchError::Desync(desync)) => {
                self.tell_others(transport, &Message::Desync { id: self.id, frame: desync.frame })
            }
            Err(error) => return Some(Err(bad_setup(error))),
            Ok(()) if self.game.is_over() && !self.said_done => {
                let Summary { frames, checksum, .. } = *self.game.summary();
                self.tell_others(transport, &Message::Done { id: self.id, frames, checksum });
                self.said_done = true;
            }
            Ok(()) => {}
        }
        if self.game.summary().desync.is_some() || self.reported.is_some() || self.is_settled(elapsed, transport) {
            return Some(Ok(self.outcome()));
        }
        // A long gap between calls is this machine's pause, not the others' silence.
        let waited = elapsed.min(Duration::from_secs(1));
        self.others.iter_mut().for_each(|other| other.silence += waited);
        self.standstill =
            if self.game.summary().frames > frames_before { Duration::ZERO } else { self.standstill + waited };
        self.breakdown().map(Err)
    }

    fn is_settled(&mut self, elapsed: Duration, transport: &mut Transport) -> bool {
        if !self.said_done || self.others.iter().any(|other| other.done.is_none()) {
            return false;
        }
        if self.lingering.is_none() {
            self.tell_others(transport, &Message::Settled(self.id));
        }
        let waited = *self.lingering.insert(self.lingering.map_or(Duration::ZERO, |waited| waited + elapsed));
        waited > LINGER || self.others.iter().all(|other| other.settled || other.gone)
    }

    fn breakdown(&self) -> Option<NetError> {
        let mut needed = self.others.iter().filter(|other| other.done.is_none() || !self.said_done);
        match needed.find(|other| other.gone || other.silence > LONGEST_SILENCE) {
            Some(leaver) => Some(NetError::PlayerLeft(self.names[usize::from(leaver.peer.0)].clone())),
            // The extra second lets a silent player be named first.
            None => (self.standstill > LONGEST_SILENCE + Duration::from_secs(1)).then_some(NetError::Stuck),
        }
    }

    /// GGRS sends each checksum once and may lose it, so the last one is compared here as well.
    fn outcome(&self) -> Outcome {
        let mut summary = self.game.summary().clone();
        if self.others.iter().filter_map(|other| other.done).any(|theirs| theirs != (summary.frames, summary.checksum))
        {
            summary.record_desync(Desync::in_checksum(summary.frames.saturating_sub(1)));
        }
        self.reported.iter().for_each(|desync| summary.record_desync(desync.clone()));
        Outcome { summary, links: vec![Route::Direct; self.others.len()] }
    }
}
