//! The connection to one relay: keeping it up, and heeding what it asks of us.

use std::time::Duration;

use url::Url;
use web_time::SystemTime;

use super::event::{Event, Reply, Seal};
use crate::link::host_and_port;
use crate::wires::websocket::{Payload, WebSocket};

/// For a connection, and for word that an event was taken.
const PATIENCE: Duration = Duration::from_secs(8);
const FIRST_REST: Duration = Duration::from_millis(500);
const LONGEST_REST: Duration = Duration::from_secs(60);
/// While no relay works, the fault is likely ours and may end at any moment.
const LONGEST_REST_WHEN_CUT_OFF: Duration = Duration::from_secs(4);
const REST_AFTER_REFUSAL: Duration = Duration::from_secs(300);
const HUSH: Duration = Duration::from_secs(10);
/// Relays refuse an event whose time is off, and the player's clock may be. So these seconds are
/// added in turn.
const CLOCK_SHIFTS: [i64; 9] = [0, 240, -240, 720, -720, 1500, -1500, 3600, -3600];
const MOST_READ_AT_ONCE: usize = 64;

pub(super) struct Relay {
    url: Url,
    /// There is none while it rests.
    socket: Option<WebSocket>,
    works: bool,
    owes_letter: bool,
    /// The id of our last event, and how long it has been since the first that has had no answer.
    awaited: Option<(String, Duration)>,
    /// How long it is still to be left alone.
    rest: Duration,
    failures: u32,
    cause: Option<String>,
    shift: usize,
}

impl Relay {
    pub fn new(url: Url) -> Self {
        let (socket, works, owes_letter, awaited, rest, failures, cause, shift) =
            Default::default();
        Self { url, socket, works, owes_letter, awaited, rest, failures, cause, shift }
    }

    /// Whether it has taken an event of ours on this connection.
    pub fn works(&self) -> bool {
        self.works
    }

    /// Why it last failed, unless it has worked since.
    pub fn failure(&self) -> Option<String> {
        self.cause.as_ref().map(|cause| format!("{}: {cause}", host_and_port(&self.url)))
    }

    pub fn owe_letter(&mut self) {
        self.owes_letter = true;
    }

    /// Connects if it is time to, and publishes `content` if it has not had that.
    pub fn send_due(&mut self, seal: &Seal, content: &str) {
        if !self.rest.is_zero() {
            return;
        }
        let socket = self.socket.get_or_insert_with(|| {
            let socket = WebSocket::open(self.url.to_string());
            socket.send(Payload::Text(seal.subscription()));
            self.owes_letter = true;
            socket
        });
        if std::mem::take(&mut self.owes_letter) {
            let now = SystemTime::now()
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs();
            let event = seal.event(content, now.saturating_add_signed(CLOCK_SHIFTS[self.shift]));
            socket.send(Payload::Text(event.message()));
            self.awaited =
                Some((event.id, self.awaited.take().map(|(_, waited)| waited).unwrap_or_default()));
        }
    }

    /// The others' events, none of which has been checked.
    pub fn receive(&mut self, elapsed: Duration, is_cut_off: bool, seal: &Seal) -> Vec<Event> {
        self.rest = self.rest.saturating_sub(elapsed);
        if is_cut_off && self.socket.is_none() && self.failures > 0 {
            self.rest = self.rest.min(LONGEST_REST_WHEN_CUT_OFF);
        }
        let mut events = Vec::new();
        for _ in 0..MOST_READ_AT_ONCE {
            match self.socket.as_mut().and_then(WebSocket::next) {
                Some(Ok(Payload::Text(text))) => {
                    events.extend(Reply::read(&text).and_then(|reply| self.heed(reply, seal)))
                }
                Some(Ok(Payload::Bytes(_))) => {}
                Some(Err(cause)) => self.fail(cause),
                None => break,
            }
        }
        self.awaited.iter_mut().for_each(|(_, waited)| *waited += elapsed);
        if self.awaited.as_ref().is_some_and(|(_, waited)| *waited > PATIENCE) {
            self.fail(format!("it did not answer in {} seconds", PATIENCE.as_secs()));
        }
        events
    }

    fn heed(&mut self, reply: Reply, seal: &Seal) -> Option<Event> {
        match reply {
            Reply::Event(event) if !seal.has_signed(&event) => return Some(event),
            // Some relays give no verdict on an ephemeral event, but they do send it back.
            Reply::Event(_) | Reply::Accepted => {
                (self.works, self.awaited, self.failures, self.cause) = (true, None, 0, None)
            }
            Reply::Refused { reason, .. } | Reply::Notice(reason) if is_about_rate(&reason) => {
                (self.rest, self.owes_letter, self.awaited) = (HUSH, true, None);
                self.cause = (!self.works).then_some(reason);
            }
            Reply::Refused { id, reason }
                if reason.starts_with("invalid") && self.shift + 1 < CLOCK_SHIFTS.len() =>
            {
                if self.awaited.take_if(|(awaited, _)| *awaited == id || id.is_empty()).is_some() {
                    (self.shift, self.owes_letter) = (self.shift + 1, true);
                }
            }
            Reply::Refused { reason, .. } | Reply::Closed(reason) => {
                self.fail(format!("it refused: {reason}"));
                (self.rest, self.failures, self.shift) = (REST_AFTER_REFUSAL, 0, 0);
            }
            Reply::Notice(notice) => tracing::debug!("{} says: {notice}", self.url),
        }
        None
    }

    fn fail(&mut self, cause: String) {
        tracing::debug!("{} has failed: {cause}", self.url);
        (self.socket, self.works, self.awaited, self.cause) = (None, false, None, Some(cause));
        self.rest = (FIRST_REST * (1 << self.failures.min(8))).min(LONGEST_REST);
        self.failures += 1;
    }
}

fn is_about_rate(words: &str) -> bool {
    ["rate-limit", "rate limit", "too fast", "slow down"]
        .iter()
        .any(|sign| words.to_ascii_lowercase().contains(sign))
}
