//! Tests one relay as a room would use it: writes an event, and reads it back.

use std::time::Duration;

use url::Url;

use super::announcements::Announcements;
use super::event::Seal;
use super::refusal::RelayFault;
use super::relay::{Delivery, Relay};
use crate::PublicKey;
use crate::transport::{LONGEST_STEP, Network};

/// A relay that has taken the event must have sent it back within this time.
const LONGEST_ECHO: Duration = Duration::from_secs(3);
/// Enough for a passing error, and for every guess at the time.
const MOST_EVENTS: usize = 6;
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct RelayProbe {
    relay: Relay,
    seal: Seal,
    content: String,
    age: Duration,
    sent_at: Duration,
}

/// What a relay that works has shown.
pub(crate) struct Echo {
    pub round_trip: Duration,
    /// The seconds that had to be added to this machine's time, where they are known.
    pub clock_offset: i64,
}

impl RelayProbe {
    /// It writes to a room that nobody else knows.
    pub fn new(url: Url, network: &dyn Network) -> Self {
        let secret = *network.seed().first_chunk().expect("a seed has 32 bytes");
        let seal = Seal::new(&secret, network.seed(), PublicKey(network.seed()));
        let hello = Announcements::new(seal.identity().id(), 1).write();
        let content = seal.close(&hello.expect("a hello is due at once").0);
        Self { relay: Relay::new(url), seal, content, age: Duration::ZERO, sent_at: Duration::ZERO }
    }

    /// The result, once there is one.
    pub fn update(
        &mut self,
        elapsed: Duration,
        network: &dyn Network,
    ) -> Option<Result<Echo, RelayFault>> {
        let (step, now) = (elapsed.min(LONGEST_STEP), network.unix_time());
        self.age += step;
        self.relay.receive(step, false, &self.seal, now);
        let waited = self.age - self.sent_at;
        match (self.relay.delivery(1), self.relay.fault.clone()) {
            (Some(Delivery::Echoed), _) => {
                return Some(Ok(Echo {
                    round_trip: waited,
                    clock_offset: self.relay.clock.known_offset(),
                }));
            }
            (Some(Delivery::Accepted), _) if waited > LONGEST_ECHO => {
                let cause = "it takes events, but does not pass them on".to_owned();
                return Some(Err(RelayFault::Unreachable(cause)));
            }
            (_, Some(RelayFault::Busy(_))) if self.age < LONGEST_ECHO => {}
            (None, Some(fault)) => return Some(Err(fault)),
            _ if self.age > PATIENCE => {
                return Some(Err(RelayFault::Unreachable("it is too slow".to_owned())));
            }
            _ => {}
        }
        self.relay.keep_up(network, &self.seal);
        if self.relay.can_take(1, MOST_EVENTS) {
            self.relay.publish(&self.seal, 1, &self.content, now);
            self.sent_at = self.age;
        }
        None
    }
}
