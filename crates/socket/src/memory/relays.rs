//! Nostr relays in memory, with the limits of real ones.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

use super::services::Client;
use super::{MachineId, World};
use crate::transport::websocket::Payload;

/// The seconds by which an event's time may be off, as strfry has them for ephemeral events.
const TIMELY: RangeInclusive<i64> = -60..=900;
const MINUTE: Duration = Duration::from_secs(60);
const STORED_FOR: Duration = Duration::from_secs(300);

/// What the relays of a [`MemoryNetwork`](super::MemoryNetwork) demand. The default is only that an
/// event's time is right.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RelayRules {
    /// How many events each takes from one address in any minute.
    pub events_a_minute: Option<usize>,
    /// Whether all machines have one address, as a household's do.
    pub share_an_address: bool,
    /// Whether each sends five minutes of old events with every subscription, whatever that asks.
    pub replay: bool,
    /// Whether they have no public notes, and so cannot be asked the time.
    pub are_empty: bool,
    /// How long ago they last had a public note.
    pub lull: Duration,
}

/// The events that the relays have been sent lately.
#[derive(Default)]
pub(super) struct RelayLog {
    entries: Vec<Written>,
    pub most_a_minute: usize,
}

struct Written {
    relay: Url,
    machine: MachineId,
    at: Duration,
    /// There is none if it was refused.
    event: Option<Value>,
}

impl World {
    /// Answers as a Nostr relay does.
    pub(super) fn relay(&mut self, number: u64, text: &str) {
        let message: Value = serde_json::from_str(text).expect("a socket writes JSON");
        self.relay_log.entries.retain(|entry| self.now - entry.at < STORED_FOR);
        match message[0].as_str() {
            Some("REQ") => self.subscribe(number, &message[1], &message[2]["#t"][0]),
            Some("EVENT") => self.take_event(number, &message[1]),
            _ => {}
        }
    }

    fn subscribe(&mut self, number: u64, name: &Value, topic: &Value) {
        let (rules, relay) = (&self.faults.relay_rules, &self.streams[&number].url);
        let stored: Vec<_> = if topic.is_null() {
            let created_at = self.unix_time() - rules.lull.as_secs();
            let note = json!({
                "id": "", "pubkey": "", "created_at": created_at, "kind": 1, "tags": [],
                "content": "", "sig": "",
            });
            Vec::from_iter((!rules.are_empty).then_some(note))
        } else {
            let here =
                self.relay_log.entries.iter().filter(|it| rules.replay && it.relay == *relay);
            here.filter_map(|it| it.event.clone()).filter(|it| it["tags"][0][1] == *topic).collect()
        };
        if !topic.is_null() {
            self.stream(number).client = Client::Subscriber(topic.clone());
        }
        for event in stored {
            self.say(number, &json!(["EVENT", name, event]));
        }
        self.say(number, &json!(["EOSE", name]));
    }

    fn take_event(&mut self, number: u64, event: &Value) {
        let (relay, machine) = (self.streams[&number].url.clone(), self.streams[&number].machine);
        let rules = &self.faults.relay_rules;
        let recent = || {
            self.relay_log
                .entries
                .iter()
                .filter(|it| it.relay == relay && self.now - it.at < MINUTE)
        };
        let own = 1 + recent().filter(|it| it.machine == machine).count();
        let is_counted =
            |it: &&Written| it.event.is_some() && (rules.share_an_address || it.machine == machine);
        let is_over =
            rules.events_a_minute.is_some_and(|most| recent().filter(is_counted).count() >= most);
        let error = event["created_at"].as_i64().unwrap_or_default() - self.unix_time() as i64;
        let refusal = match relay.host_str().and_then(|host| self.faults.refusals.get(host)) {
            Some(words) => Some(words.as_str()),
            None if !TIMELY.contains(&error) => Some("invalid: created_at is too far off"),
            None => is_over.then_some("rate-limited: you are noting too much"),
        };
        let verdict = json!(["OK", event["id"], refusal.is_none(), refusal.unwrap_or_default()]);
        let taken = refusal.is_none().then(|| event.clone());
        self.say(number, &verdict);
        if taken.is_some() {
            let subscriber = Client::Subscriber(event["tags"][0][1].clone());
            let readers = self.beside(number).filter(|(_, stream)| stream.client == subscriber);
            let delivery = json!(["EVENT", "room", event]);
            for reader in Vec::from_iter(readers.map(|(reader, _)| reader).chain([number])) {
                self.say(reader, &delivery);
            }
        }
        self.relay_log.most_a_minute = self.relay_log.most_a_minute.max(own);
        self.relay_log.entries.push(Written { relay, machine, at: self.now, event: taken });
    }

    fn say(&mut self, number: u64, message: &Value) {
        self.answer(number, Ok(Payload::Text(message.to_string())));
    }
}
