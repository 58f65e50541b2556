//! A seeded link that delays, reorders and loses packets, in simulated time.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_rollback::PeerId;
use fastrand::Rng;

/// How bad a simulated link is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkFaults {
    /// The mean round trip.
    pub round_trip: Duration,
    /// How much earlier or later than its mean a packet may arrive.
    pub jitter: Duration,
    /// The share of packets that are lost, from 0 to 1.
    pub loss: f64,
}

pub(crate) struct Packet {
    pub from: PeerId,
    pub to: PeerId,
    pub bytes: Vec<u8>,
}

pub(crate) struct SimulatedLink {
    faults: LinkFaults,
    rng: Rng,
    now: Duration,
    sent: u64,
    /// By time of arrival, then by order of sending.
    in_flight: BTreeMap<(Duration, u64), Packet>,
}

impl SimulatedLink {
    pub fn new(faults: LinkFaults, seed: u64) -> Self {
        Self {
            faults,
            rng: Rng::with_seed(seed),
            now: Duration::ZERO,
            sent: 0,
            in_flight: BTreeMap::new(),
        }
    }

    pub fn send(&mut self, packet: Packet) {
        if self.rng.f64() < self.faults.loss {
            return;
        }
        let latest = self.faults.round_trip / 2 + self.faults.jitter;
        let delay = latest.saturating_sub(self.faults.jitter.mul_f64(2.0 * self.rng.f64()));
        self.sent += 1;
        self.in_flight.insert((self.now + delay, self.sent), packet);
    }

    /// Lets `time` pass, and gives the packets that arrive in it.
    pub fn wait(&mut self, time: Duration) -> impl Iterator<Item = Packet> + use<> {
        self.now += time;
        let later = self.in_flight.split_off(&(self.now, u64::MAX));
        std::mem::replace(&mut self.in_flight, later).into_values()
    }
}
