//! The simulated network between the machines of one match.
//!
//! Invariant: it runs on the match's schedule and not on the wall clock, so a thread that wakes late
//! changes no packet's delay.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use fastrand::Rng;

/// How long one burst of loss lasts.
const BURST_MS: u128 = 150;

/// What lies between every two machines. Each direction is drawn apart from the other.
#[derive(Clone, Copy)]
pub struct Link {
    pub name: &'static str,
    pub ping_ms: f64,
    /// Each packet is up to this much early or late, so packets overtake each other.
    pub jitter_ms: f64,
    /// The share of packets that are lost one by one.
    pub loss: f64,
    /// The share of the time in which all packets are lost.
    pub bursts: f64,
    pub fault: Fault,
}

/// What is wrong with the last seat's machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// Its clock and its display run 1% fast.
    FastClock,
    /// It freezes for 200 ms in every 5 seconds.
    Hiccups,
}

#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub packets: u64,
    pub bytes: u64,
}

pub struct Network {
    pub now: Duration,
    /// All that has been sent, whether it arrived or not.
    pub sent: Traffic,
    link: Link,
    seed: u64,
    rng: Rng,
    /// For each receiver, the senders and packets by their time of arrival and their serial number.
    flying: Vec<BTreeMap<(Duration, u64), (usize, Vec<u8>)>>,
}

/// One machine's socket. Its address is its seat.
#[derive(Clone)]
pub struct Port {
    pub seat: usize,
    network: Arc<Mutex<Network>>,
}

impl Port {
    /// The ports of a new network.
    pub fn all(link: Link, players: usize, seed: u64) -> Vec<Self> {
        let network = Arc::new(Mutex::new(Network {
            now: Duration::ZERO,
            sent: Traffic::default(),
            link,
            seed,
            rng: Rng::with_seed(seed),
            flying: vec![BTreeMap::new(); players],
        }));
        (0..players).map(|seat| Self { seat, network: network.clone() }).collect()
    }

    pub fn network(&self) -> MutexGuard<'_, Network> {
        self.network.lock().expect("a network has one thread")
    }

    pub fn send(&self, to: usize, packet: Vec<u8>) {
        let network = &mut *self.network();
        let Network { now, link, seed, .. } = *network;
        network.sent.packets += 1;
        network.sent.bytes += packet.len() as u64;
        // Bursts follow from the time alone, so every library meets the same ones.
        let slot = (now.as_millis() / BURST_MS) as u64;
        let mut burst = Rng::with_seed(seed << 48 | slot << 8 | (self.seat << 4 | to) as u64);
        if burst.fork().f64() >= link.bursts && network.rng.f64() >= link.loss {
            let delay_ms = link.ping_ms / 2.0 + link.jitter_ms * (2.0 * network.rng.f64() - 1.0);
            let arrival = now + Duration::from_secs_f64(delay_ms / 1000.0);
            network.flying[to].insert((arrival, network.sent.packets), (self.seat, packet));
        }
    }

    /// The packets that have arrived, each with its sender.
    pub fn receive(&self) -> Vec<(usize, Vec<u8>)> {
        let network = &mut *self.network();
        let arrived = network.flying[self.seat].extract_if(..=(network.now, u64::MAX), |_, _| true);
        arrived.map(|(_, packet)| packet).collect()
    }
}
