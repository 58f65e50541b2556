//! Signalling through several Nostr relays at once, of which one that works is enough.
//!
//! Every relay is read, and each announcement is written to a third of them. So the limits of
//! several relays add up.
//!
//! Invariant: a relay sees only sealed announcements under a topic that tells nothing, and never a
//! game's data.

mod announcements;
mod clock;
mod event;
mod probe;
mod refusal;
mod relay;

use std::sync::Arc;
use std::time::Duration;

use announcements::{Announcements, Urgency};
use event::{Opened, Seal};
pub(crate) use probe::RelayProbe;
pub use refusal::RelayFault;
use relay::{Delivery, Relay};

use super::{Company, LONGEST_STEP, Network, Notice, Signalling};
use crate::internet::RoomSecret;
use crate::protocol::Handshake;
use crate::{Ice, Identity, Internet, PeerId, PublicKey};

/// No beacon is written to a relay that has had this many of our events in the last minute, and
/// nothing at all beyond the second number.
const MOST_WITH_BEACON: usize = 2;
const MOST_A_MINUTE: usize = 10;
/// A delivered announcement is not offered to more relays after this long, and the player is told
/// of one that no relay has taken by then.
const DELIVERY: Duration = Duration::from_secs(2);
/// After a pause this long, the connections may be dead, and the others may have given us up.
const SLEEP: Duration = Duration::from_secs(4);

pub(super) struct Relays {
    network: Arc<dyn Network>,
    relays: Vec<Relay>,
    seal: Seal,
    announcements: Announcements,
    post: Option<Post>,
    ice: Ice,
    /// Unknown until a relay has worked, or all have failed.
    is_in: Option<bool>,
    delay: Option<String>,
}

/// Our latest announcement, sealed, until it has been delivered.
struct Post {
    serial: u32,
    content: String,
    urgency: Urgency,
    age: Duration,
}

/// How many of `relays` each announcement is written to.
fn copies(relays: &[Relay]) -> usize {
    relays.len().div_ceil(3)
}

impl Relays {
    pub fn new(
        network: Arc<dyn Network>,
        internet: &Internet,
        secret: &RoomSecret,
        key: PublicKey,
    ) -> Self {
        let seal = Seal::new(secret, network.seed(), key);
        let relays: Vec<_> = internet.all_relays().cloned().map(Relay::new).collect();
        let mut relays = Self {
            network,
            announcements: Announcements::new(seal.identity().id(), relays.len() / copies(&relays)),
            relays,
            seal,
            post: None,
            ice: internet.ice.clone(),
            is_in: None,
            delay: None,
        };
        relays.flush();
        relays
    }

    fn read(&mut self, elapsed: Duration, notices: &mut Vec<Notice>) {
        let (step, is_cut_off) = (elapsed.min(LONGEST_STEP), self.is_in != Some(true));
        for relay in &mut self.relays {
            for event in relay.receive(step, is_cut_off, &self.seal, self.network.unix_time()) {
                let is_news = |from, serial| self.announcements.is_news(from, serial);
                match self.seal.open(&event, is_news) {
                    Some(Opened::Announcement(from, news)) => {
                        relay.is_wanted |= !self.announcements.has_reached(from.id());
                        self.announcements.read(from, news);
                    }
                    Some(Opened::OtherVersion) => notices.push(Notice::OtherVersion),
                    None => {}
                }
            }
        }
    }

    /// Offers the post to relays until enough carry it: first where its readers were heard, and then
    /// where the room has written least.
    fn publish(&mut self) {
        let has_reached = |post: &Post, least| {
            self.relays.iter().any(|relay| relay.delivery(post.serial) >= Some(least))
        };
        self.post.take_if(|post| post.age > DELIVERY && has_reached(post, Delivery::Echoed));
        let Some(Post { serial, ref content, urgency, .. }) = self.post else { return };
        let most = if urgency == Urgency::Beacon { MOST_WITH_BEACON } else { MOST_A_MINUTE };
        let carriers = self.relays.iter().filter(|relay| relay.carries(serial)).count();
        for _ in carriers..copies(&self.relays) {
            let free = self.relays.iter_mut().filter(|relay| relay.can_take(serial, most));
            let Some(relay) = free.min_by_key(|it| (!it.is_wanted, it.load())) else { return };
            relay.publish(&self.seal, serial, content, self.network.unix_time());
        }
    }

    /// Why an announcement that someone is waiting for has not gone out.
    fn delay(&self) -> Option<String> {
        let post =
            self.post.as_ref().filter(|it| it.urgency == Urgency::Needed && it.age > DELIVERY)?;
        let is_out =
            self.relays.iter().any(|it| it.delivery(post.serial) >= Some(Delivery::Accepted));
        let faults = Some(self.faults()).filter(|faults| !faults.is_empty());
        (!is_out).then(|| faults.unwrap_or_else(|| "they take few events a minute".to_owned()))
    }

    /// Each fault, after the relays that have it.
    fn faults(&self) -> String {
        let mut faults = Vec::<(&RelayFault, Vec<&str>)>::new();
        for (relay, fault) in self.relays.iter().filter_map(|it| Some((it, it.fault.as_ref()?))) {
            match faults.iter_mut().find(|(other, _)| *other == fault) {
                Some((_, hosts)) => hosts.push(relay.host()),
                None => faults.push((fault, vec![relay.host()])),
            }
        }
        let lines = faults.iter().map(|(fault, hosts)| format!("{}: {fault}", hosts.join(", ")));
        Vec::from_iter(lines).join("; ")
    }
}

impl Signalling for Relays {
    fn identity(&self) -> Identity {
        self.seal.identity()
    }

    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        let mut notices = Vec::new();
        self.read(elapsed, &mut notices);
        if elapsed > SLEEP {
            for relay in &mut self.relays {
                relay.reconnect();
            }
            self.announcements.start_over();
        }
        let spare: usize = self.relays.iter().map(|relay| relay.spare(MOST_A_MINUTE)).sum();
        // A greeting is followed by an answer, and each needs at least one relay.
        self.announcements.can_finish_a_call = spare > copies(&self.relays);
        self.announcements.wait(elapsed);
        if let Some(post) = &mut self.post {
            post.age += elapsed.min(LONGEST_STEP);
        }
        let works = self.relays.iter().any(Relay::works);
        let is_hopeless = !works && self.relays.iter().all(|relay| relay.fault.is_some());
        // After an outage the others may be back later than we are, and on another relay.
        if works && self.is_in == Some(false) {
            self.relays.iter_mut().for_each(Relay::hurry);
            self.announcements.repeat_soon();
        }
        if works && self.is_in.replace(true) != Some(true) {
            notices.extend([Notice::Ice(self.ice.clone()), Notice::Welcome { can_relay: false }]);
            if let Some(post) = &mut self.post {
                post.age = Duration::ZERO;
            }
        } else if is_hopeless && self.is_in.replace(false) != Some(false) {
            notices.push(Notice::Lost(self.faults()));
            self.announcements.start_over();
        }
        let delay = self.delay().filter(|_| works);
        if delay != self.delay {
            notices.push(Notice::Delay(delay.clone()));
            self.delay = delay;
        }
        notices.extend(self.announcements.take_notices());
        notices
    }

    fn set_company(&mut self, company: Company) {
        self.announcements.set_company(company);
    }

    fn start_over(&mut self) {
        self.announcements.start_over();
    }

    fn signal(&mut self, to: PeerId, handshake: Handshake) {
        self.announcements.signal(to, handshake);
    }

    fn relay(&mut self, _: PeerId, _: Vec<u8>) {}

    fn flush(&mut self) {
        if let Some((announcement, urgency)) = self.announcements.write() {
            // An announcement takes the place of the last, and so it inherits that one's wait.
            let waiting = self.post.take().filter(|post| post.urgency == Urgency::Needed);
            let is_out =
                |post: &Post| self.relays.iter().any(|it| it.delivery(post.serial).is_some());
            let (urgency, age) = waiting
                .filter(|it| !is_out(it))
                .map_or((urgency, Duration::ZERO), |it| (it.urgency, it.age));
            let (serial, content) = (announcement.serial, self.seal.close(&announcement));
            self.post = Some(Post { serial, content, urgency, age });
        }
        for relay in &mut self.relays {
            relay.keep_up(&*self.network, &self.seal);
        }
        self.publish();
    }
}
