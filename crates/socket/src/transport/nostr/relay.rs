//! The connection to one relay: keeping it up, and doing what it asks of us.
//!
//! Invariant: a relay that refuses our events is still read, since others' may get through it.

use std::collections::VecDeque;
use std::time::Duration;

use url::Url;

use super::clock::Clock;
use super::event::{CLOCK, Event, Reply, Seal, clock_request, clock_request_end};
use super::refusal::{RelayFault, is_about_rate};
use crate::link::host_and_port;
use crate::transport::Network;
use crate::transport::websocket::{Payload, WebSocket};

/// For a connection, and for any answer.
const PATIENCE: Duration = Duration::from_secs(8);
/// A quiet connection is tested this often, by subscribing again. That is no event.
const PROBE: Duration = Duration::from_secs(20);
/// An event that has not come back within this time is sent to another relay too.
const HEDGE: Duration = Duration::from_secs(1);
const FIRST_REST: Duration = Duration::from_millis(500);
const LONGEST_REST: Duration = Duration::from_secs(60);
/// While no relay works, the fault is likely ours and may end at any moment.
const LONGEST_REST_WHEN_CUT_OFF: Duration = Duration::from_secs(4);
/// How long nothing is written to a relay that is busy. It doubles each time, up to [`MINUTE`].
const HUSH_AFTER_ERROR: Duration = Duration::from_secs(1);
const HUSH_AFTER_RATE: Duration = Duration::from_secs(8);
const HUSH_AFTER_REFUSAL: Duration = Duration::from_secs(300);
const MINUTE: Duration = Duration::from_secs(60);
const MOST_READ_AT_ONCE: usize = 64;

pub(super) struct Relay {
    url: Url,
    /// There is none while it rests.
    socket: Option<Box<dyn WebSocket>>,
    /// Whether it has confirmed our subscription.
    is_listening: bool,
    /// Whether it has ever taken an event of ours.
    has_taken: bool,
    /// Why it last failed, unless it has worked since.
    pub fault: Option<RelayFault>,
    /// Whether someone who has yet to be reached has written here since we did.
    pub is_wanted: bool,
    pub clock: Clock,
    is_asking_the_time: bool,
    sent: Option<Sent>,
    now: Duration,
    heard_at: Duration,
    /// When it was first asked something that it has not answered.
    asked_at: Option<Duration>,
    connect_at: Duration,
    write_at: Duration,
    failures: u32,
    refusals: u32,
    /// The times of this minute's events: ours, and the whole room's.
    own_events: VecDeque<Duration>,
    all_events: VecDeque<Duration>,
}

/// Our last event.
struct Sent {
    id: String,
    serial: u32,
    at: Duration,
    delivery: Delivery,
}

/// How far an event has got at a relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Delivery {
    Unanswered,
    Accepted,
    /// It has come back to us, so it has gone to the other readers too.
    Echoed,
}

impl Relay {
    pub fn new(url: Url) -> Self {
        Self {
            url,
            socket: None,
            is_listening: false,
            has_taken: false,
            fault: None,
            is_wanted: false,
            clock: Clock::default(),
            is_asking_the_time: false,
            sent: None,
            now: Duration::ZERO,
            heard_at: Duration::ZERO,
            asked_at: None,
            connect_at: Duration::ZERO,
            write_at: Duration::ZERO,
            failures: 0,
            refusals: 0,
            own_events: VecDeque::new(),
            all_events: VecDeque::new(),
        }
    }

    pub fn host(&self) -> &str {
        host_and_port(&self.url)
    }

    /// Whether it takes our events, or is likely to again soon.
    pub fn works(&self) -> bool {
        match self.fault {
            None => self.is_listening && self.has_taken,
            Some(RelayFault::Busy(_)) => true,
            Some(_) => false,
        }
    }

    /// How many of the room's events it has had in the last minute. A household shares its limit.
    pub fn load(&self) -> usize {
        self.all_events.len()
    }

    /// How many more of our events it may be sent in this minute, if `most` are allowed.
    pub fn spare(&self, most: usize) -> usize {
        if self.works() { most.saturating_sub(self.own_events.len()) } else { 0 }
    }

    /// Whether it may be sent the announcement `serial` now, as one of `most` in a minute.
    pub fn can_take(&self, serial: u32, most: usize) -> bool {
        self.is_listening
            && !self.is_asking_the_time
            && self.now >= self.write_at
            && self.own_events.len() < most
            && self.delivery(serial).is_none()
    }

    pub fn delivery(&self, serial: u32) -> Option<Delivery> {
        self.sent.as_ref().filter(|sent| sent.serial == serial).map(|sent| sent.delivery)
    }

    /// Whether the announcement `serial` has gone out through it, or may be about to.
    pub fn carries(&self, serial: u32) -> bool {
        let sent = self.sent.as_ref().filter(|sent| sent.serial == serial);
        sent.is_some_and(|sent| sent.delivery == Delivery::Echoed || self.now - sent.at < HEDGE)
    }

    /// Has a connection that failed tried again at once.
    pub fn hurry(&mut self) {
        if matches!(self.fault, Some(RelayFault::Unreachable(_))) {
            self.connect_at = self.now;
        }
    }

    /// Connects, or tests the connection, if it is time to.
    pub fn keep_up(&mut self, network: &dyn Network, seal: &Seal) {
        if self.socket.is_none() && self.now >= self.connect_at {
            self.socket = Some(network.websocket(self.url.as_str()));
            self.ask(seal.subscription());
        } else if self.is_listening && self.asked_at.is_none() && self.now - self.heard_at > PROBE {
            self.ask(seal.subscription());
        }
    }

    /// Drops a connection that may have died unnoticed, as when a phone has slept.
    pub fn reconnect(&mut self) {
        if self.socket.is_some() {
            self.disconnect();
        }
    }

    pub fn publish(&mut self, seal: &Seal, serial: u32, content: &str, unix_time: u64) {
        let event = seal.event(content, unix_time.saturating_add_signed(self.clock.offset()));
        self.ask(event.message());
        self.sent =
            Some(Sent { id: event.id, serial, at: self.now, delivery: Delivery::Unanswered });
        self.is_wanted = false;
        self.own_events.push_back(self.now);
        self.all_events.push_back(self.now);
    }

    /// The others' events, none of which has been checked.
    pub fn receive(
        &mut self,
        step: Duration,
        is_cut_off: bool,
        seal: &Seal,
        unix_time: u64,
    ) -> Vec<Event> {
        self.now += step;
        for times in [&mut self.own_events, &mut self.all_events] {
            times.retain(|at| self.now - *at < MINUTE);
        }
        if is_cut_off && matches!(self.fault, Some(RelayFault::Unreachable(_))) {
            self.connect_at = self.connect_at.min(self.now + LONGEST_REST_WHEN_CUT_OFF);
        }
        let mut events = Vec::new();
        for _ in 0..MOST_READ_AT_ONCE {
            match self.socket.as_mut().and_then(|socket| socket.next()).map(|(_, came)| came) {
                Some(Ok(Payload::Text(text))) => {
                    let reply = Reply::read(&text);
                    events.extend(reply.and_then(|reply| self.handle(reply, seal, unix_time)));
                }
                Some(Ok(Payload::Bytes(_))) => {}
                Some(Err(cause)) => self.fail(cause),
                None => break,
            }
        }
        if self.asked_at.is_some_and(|at| self.now - at > PATIENCE) {
            self.fail(format!("it did not answer in {} seconds", PATIENCE.as_secs()));
        }
        events
    }

    fn handle(&mut self, reply: Reply, seal: &Seal, unix_time: u64) -> Option<Event> {
        self.heard_at = self.now;
        if !matches!(reply, Reply::Notice(_) | Reply::Event { .. }) {
            self.asked_at = None;
        }
        match reply {
            Reply::Event { subscription, event } if subscription == CLOCK => {
                self.clock.observe(event.created_at, unix_time);
            }
            Reply::Event { event, .. } if seal.has_signed(&event) => {
                self.take_verdict(&event.id, Delivery::Echoed);
            }
            // What comes before the subscription is confirmed is stored, and may be minutes old.
            Reply::Event { .. } if !self.is_listening => {}
            Reply::Event { event, .. } => {
                if self.all_events.len() < MOST_READ_AT_ONCE {
                    self.all_events.push_back(self.now);
                }
                self.clock.observe(event.created_at, unix_time);
                if matches!(self.fault, Some(RelayFault::WrongClock(_)))
                    && self.clock.follow_others()
                {
                    self.write_at = self.now;
                }
                return Some(event);
            }
            Reply::End { subscription } | Reply::Closed { subscription, .. }
                if subscription == CLOCK =>
            {
                self.set_the_clock();
            }
            Reply::End { .. } => {
                self.is_listening = true;
                self.failures = 0;
                self.fault.take_if(|fault| matches!(fault, RelayFault::Unreachable(_)));
            }
            Reply::Accepted { id } => self.take_verdict(&id, Delivery::Accepted),
            Reply::Refused { id, reason } => {
                if self.sent.take_if(|sent| sent.id == id || id.is_empty()).is_some() {
                    self.back_off(RelayFault::of_refusal(reason));
                }
            }
            Reply::Closed { reason, .. } => {
                self.disconnect();
                self.back_off(RelayFault::of_refusal(reason));
                self.connect_at = self.write_at.max(self.now + HUSH_AFTER_ERROR);
            }
            Reply::Notice(notice) if is_about_rate(&notice) => {
                if self.sent.take_if(|sent| sent.delivery == Delivery::Unanswered).is_some() {
                    self.asked_at = None;
                    self.back_off(RelayFault::of_refusal(notice));
                }
            }
            Reply::Notice(notice) => tracing::debug!("{} says: {notice}", self.url),
        }
        None
    }

    /// Some relays give no verdict on an ephemeral event, but they do send it back.
    fn take_verdict(&mut self, id: &str, delivery: Delivery) {
        if let Some(sent) = self.sent.as_mut().filter(|sent| sent.id == id) {
            sent.delivery = sent.delivery.max(delivery);
            self.asked_at = None;
            self.has_taken = true;
            self.refusals = 0;
            self.fault = None;
        }
    }

    fn back_off(&mut self, fault: RelayFault) {
        tracing::debug!("{}: {fault}", self.url);
        let doubling = 1 << self.refusals.min(6);
        let hush = match &fault {
            RelayFault::Busy(words) if is_about_rate(words) => {
                MINUTE.min(HUSH_AFTER_RATE * doubling)
            }
            RelayFault::Busy(_) => MINUTE.min(HUSH_AFTER_ERROR * doubling),
            RelayFault::WrongClock(_) if self.try_another_time() => return,
            RelayFault::WrongClock(_) => MINUTE,
            RelayFault::Refused(_) | RelayFault::Unreachable(_) => HUSH_AFTER_REFUSAL,
        };
        self.refusals += 1;
        self.write_at = self.now + hush;
        self.fault = Some(fault);
    }

    /// Asks for the relay's latest events the first time, and guesses after that.
    fn try_another_time(&mut self) -> bool {
        if self.clock.offset() != 0 {
            return self.clock.guess();
        }
        self.is_asking_the_time = true;
        self.ask(clock_request());
        true
    }

    fn set_the_clock(&mut self) {
        if std::mem::take(&mut self.is_asking_the_time) && !self.clock.follow_others() {
            self.clock.guess();
        }
        if let Some(socket) = &self.socket {
            socket.send(Payload::Text(clock_request_end()));
        }
    }

    fn ask(&mut self, message: String) {
        if let Some(socket) = &self.socket {
            socket.send(Payload::Text(message));
            self.asked_at.get_or_insert(self.now);
        }
    }

    fn fail(&mut self, cause: String) {
        tracing::debug!("{} has failed: {cause}", self.url);
        self.disconnect();
        // A relay that has refused us may hang up too, and its words say more.
        if self.now >= self.write_at || !matches!(self.fault, Some(RelayFault::Refused(_))) {
            self.fault = Some(RelayFault::Unreachable(cause));
        }
        self.connect_at = self.now + (FIRST_REST * (1 << self.failures.min(8))).min(LONGEST_REST);
        self.failures += 1;
    }

    fn disconnect(&mut self) {
        self.socket = None;
        self.is_listening = false;
        self.is_asking_the_time = false;
        self.asked_at = None;
        self.sent = None;
    }
}
