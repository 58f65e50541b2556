//! What is known of one peer, through any number of connections to it, and when to call it again.

use std::time::Duration;

use super::connection::{Connection, Path};
use super::noise::Noise;
use crate::{Identity, PeerId};

/// How long a WebRTC call gets before the next is made. Each that fails in a row adds this much.
const CALL: Duration = Duration::from_secs(7);
/// WebRTC keeps trying a call for 30 seconds, so with this wait one is always under way.
const LONGEST_CALL: Duration = Duration::from_secs(21);
/// A direct path that has had no pong for this long is broken.
const BROKEN: Duration = Duration::from_secs(3);
/// Someone who is connecting is expected for this long, and then the player is told.
const LONGEST_SEARCH: Duration = Duration::from_secs(10);
/// The same for someone who has only been heard of.
const LONGEST_RUMOUR: Duration = Duration::from_secs(3);
/// A peer that the signalling has lost is tried for this long, since its channel may revive.
const LONGEST_ABSENCE: Duration = Duration::from_secs(90);

pub(super) struct Peer {
    pub identity: Identity,
    pub noise: Noise,
    pub connection: Option<Connection>,
    /// How long we had been in the room when we first heard of this peer.
    pub met_at: Duration,
    /// Whether the signalling has it.
    pub is_present: bool,
    /// Whether it is to be called although it is not known to be present.
    is_greeted: bool,
    /// Whether the latest call's signals travel in the connection, and not by the signalling.
    pub signals_in_band: bool,
    /// How long it had been in the room when it was last connected, by its own word.
    pub stay: Duration,
    /// When it came, by the room's clock, once it has said.
    pub arrival: Option<Duration>,
    /// Whether it left without a goodbye, when it was last connected.
    pub fell_silent: bool,
    /// Whether a data channel to it is open.
    pub is_open: bool,
    /// Whether it has said that it has no WebRTC.
    pub declines_calls: bool,
    pub was_connected: bool,
    /// Whether it has taken part in a call since it was last connected.
    pub has_signalled: bool,
    /// How long it has had no connection.
    pub search: Duration,
    /// How many bytes have been handed to any path for it.
    pub sent_bytes: u64,
    failed_calls: u32,
    until_next_call: Duration,
}

impl Peer {
    pub fn new(me: PeerId, identity: Identity, met_at: Duration) -> Self {
        Self {
            identity,
            noise: Noise::new(me, identity.id(), identity.key),
            connection: None,
            met_at,
            is_present: false,
            is_greeted: false,
            signals_in_band: false,
            arrival: None,
            stay: Duration::ZERO,
            fell_silent: false,
            is_open: false,
            declines_calls: false,
            was_connected: false,
            has_signalled: false,
            search: Duration::ZERO,
            sent_bytes: 0,
            failed_calls: 0,
            until_next_call: Duration::ZERO,
        }
    }

    /// Whether it has only just come, and is not connected yet.
    pub fn is_expected(&self) -> bool {
        let patience = if self.is_present { LONGEST_SEARCH } else { LONGEST_RUMOUR };
        !self.was_connected && self.search <= patience
    }

    /// Whether it is connected, and answers.
    pub fn is_lively(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.silence() < BROKEN)
    }

    /// Whether it is known to be trying, and no path works. One that has had a path may only be in a
    /// passing outage.
    pub fn is_unreachable(&self) -> bool {
        let patience = if self.was_connected { 3 * LONGEST_SEARCH } else { LONGEST_SEARCH };
        self.is_present && self.has_signalled && self.search > patience
    }

    pub fn is_forgotten(&self) -> bool {
        !self.is_present && self.search > LONGEST_ABSENCE
    }

    pub fn wait(&mut self, time: Duration) {
        match &mut self.connection {
            Some(connection) => connection.age += time,
            None => self.search += time,
        }
        self.until_next_call = self.until_next_call.saturating_sub(time);
    }

    /// The peer has come, or one of us has connected again, perhaps from another address.
    pub fn meet(&mut self) {
        self.is_present = true;
        // A greeting's call is under way already.
        if !std::mem::take(&mut self.is_greeted) {
            self.call_soon();
        }
        self.try_paths();
    }

    /// Has one call made, before the peer has shown that it is present.
    pub fn greet(&mut self, we_call: bool) {
        self.is_greeted = we_call;
        self.call_soon();
    }

    pub fn note_signal(&mut self, is_in_band: bool) {
        self.signals_in_band = is_in_band;
        // A long wait to be greeted says nothing of the path to it.
        if !std::mem::replace(&mut self.has_signalled, true) {
            self.search = self.search.min(LONGEST_RUMOUR);
        }
    }

    pub fn call_soon(&mut self) {
        self.failed_calls = 0;
        self.until_next_call = Duration::ZERO;
    }

    /// Has every path tried at once.
    pub fn try_paths(&mut self) {
        self.noise.hurry();
        if let Some(connection) = &mut self.connection {
            connection.ping_now();
        }
    }

    /// Notes a sign that the peer has gone, which its next datagram would disprove.
    pub fn suspect(&mut self) {
        if let Some(connection) = &mut self.connection {
            connection.suspect();
        }
    }

    /// Whether a call is to be made now, if calling is up to us.
    pub fn take_call(&mut self) -> bool {
        if self.connection.as_ref().is_some_and(|ours| ours.has_answered(Path::Direct, BROKEN)) {
            self.failed_calls = 0;
            self.until_next_call = BROKEN / 3;
        }
        let can_signal =
            self.is_present || self.is_lively() || self.is_greeted && self.failed_calls == 0;
        let is_due = can_signal && !self.declines_calls && self.until_next_call.is_zero();
        if is_due {
            self.failed_calls += 1;
            self.until_next_call = LONGEST_CALL.min(CALL * self.failed_calls);
        }
        is_due
    }
}
