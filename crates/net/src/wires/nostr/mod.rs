//! Meeting through several Nostr relays at once, of which one that works is enough.
//!
//! Invariant: a relay sees only sealed letters under a topic that tells nothing, and never an
//! input.

mod event;
mod letters;
mod relay;

use std::time::Duration;

use coyote_protocol::{Handshake, Ice};
use coyote_rollback::Peer;

use event::Seal;
use letters::{Letter, Letters};
use relay::Relay;

use super::{LONGEST_STEP, Meeting, Notice};
use crate::Internet;
use crate::internet::RoomSecret;
use crate::keys::{Key, random};

pub(super) struct Relays {
    relays: Vec<Relay>,
    seal: Seal,
    letters: Letters,
    /// Our last letter, sealed, for each relay that connects later.
    latest: Option<String>,
    ice: Ice,
    /// Unknown until a relay has worked, or all have failed.
    is_in: Option<bool>,
}

impl Relays {
    pub fn new(internet: &Internet, secret: &RoomSecret) -> Self {
        let seal = Seal::new(secret, Key::from_seed(random()));
        let (relays, letters) =
            (internet.relays.iter().cloned().map(Relay::new).collect(), Letters::new(seal.badge()));
        let mut meeting =
            Self { relays, seal, letters, latest: None, ice: internet.ice.clone(), is_in: None };
        meeting.flush();
        meeting
    }

    fn post(&mut self, letter: &Letter) {
        self.latest = Some(self.seal.close(letter));
        self.relays.iter_mut().for_each(Relay::owe_letter);
    }

    fn publish(&mut self) {
        if let Some(content) = &self.latest {
            self.relays.iter_mut().for_each(|relay| relay.send_due(&self.seal, content));
        }
    }
}

impl Meeting for Relays {
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        let is_cut_off = self.is_in != Some(true);
        self.letters.wait(elapsed);
        for relay in &mut self.relays {
            for event in relay.receive(elapsed.min(LONGEST_STEP), is_cut_off, &self.seal) {
                let letter =
                    self.seal.open(&event, |from, serial| self.letters.is_news(from, serial));
                letter.into_iter().for_each(|(from, letter)| self.letters.read(from, letter));
            }
        }
        let (works, mut notices) = (self.relays.iter().any(Relay::works), Vec::new());
        let failures: Option<Vec<_>> = self.relays.iter().map(Relay::failure).collect();
        match (self.is_in, works) {
            (None | Some(false), true) => {
                if self.is_in.is_some() {
                    self.letters.come_back();
                }
                let me = self.seal.badge().peer();
                notices =
                    vec![Notice::Ice(self.ice.clone()), Notice::Welcome { me, can_relay: false }];
            }
            (None, false) if failures.is_none() => return notices,
            (None | Some(true), false) => {
                notices.push(Notice::Lost(
                    self.relays.iter().find_map(Relay::failure).unwrap_or_default(),
                ));
            }
            _ => {}
        }
        self.is_in = Some(works);
        if works {
            notices.extend(self.letters.take_notices());
        }
        notices
    }

    fn signal(&mut self, to: Peer, handshake: Handshake) {
        self.letters.signal(to, handshake);
    }

    fn relay(&mut self, _: Peer, _: Vec<u8>) {}

    fn flush(&mut self) {
        if let Some(letter) = self.letters.write() {
            self.post(&letter);
        }
        self.publish();
    }
}

impl Drop for Relays {
    fn drop(&mut self) {
        let farewell = self.letters.farewell();
        self.post(&farewell);
        self.publish();
    }
}
