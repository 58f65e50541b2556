//! A network in memory, with faults, for testing a game. It has no sockets and no clock.
//!
//! A socket on it runs all of this crate's code down to the websockets and data channels. Behind
//! those are a small server, small Nostr relays, and a model of WebRTC.

mod channels;
mod relays;
mod services;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use fastrand::Rng;

use channels::{Channel, MemoryWebRtc};
use relays::RelayLog;
pub use relays::RelayRules;
use services::{MemoryWebSocket, Stream};

use crate::transport::websocket::WebSocket;
use crate::transport::{Network, WebRtc};
use crate::{Doctor, Error, Ice, Internet, Link, Options, PeerId, Socket};

/// A network on which a test can play many minutes in a moment. Its time is the furthest that any
/// of its sockets has been updated to, so a socket that is not updated is a paused machine. Clones
/// are the same network.
///
/// ```
/// use coyote_socket::{Internet, MemoryNetwork, Options};
/// use std::time::Duration;
///
/// let (network, link) = (MemoryNetwork::new(1), Internet::default().new_room());
/// network.edit_faults(|faults| faults.loss = 0.2);
/// let mut sockets = [(); 2].map(|()| network.join(&link, &Options::new("my-game")).unwrap());
/// for _ in 0..500 {
///     for socket in &mut sockets {
///         socket.update(Duration::from_millis(10));
///     }
/// }
/// assert!(sockets[0].peer(sockets[1].id()).is_some());
/// ```
#[derive(Clone)]
pub struct MemoryNetwork(Arc<Mutex<World>>);

/// What is wrong with a [`MemoryNetwork`]. The default loses nothing, and takes 5 to 15 ms.
#[derive(Clone, Debug, PartialEq)]
pub struct Faults {
    /// How long anything takes, one way.
    pub delay: RangeInclusive<Duration>,
    /// The share of WebRTC's datagrams that are lost, from 0 to 1.
    pub loss: f64,
    /// Senders and receivers between which WebRTC carries nothing. Each entry is one direction.
    pub blocked: BTreeSet<(PeerId, PeerId)>,
    /// Peers that cannot reach the server or any relay.
    pub offline: BTreeSet<PeerId>,
    /// Peers that nothing reaches or leaves.
    pub unplugged: BTreeSet<PeerId>,
    /// The state of the server and of every relay.
    pub signalling: Health,
    /// Exceptions to that, by host name.
    pub hosts: BTreeMap<String, Health>,
    /// What every relay demands.
    pub relay_rules: RelayRules,
    /// Host names of relays, and the words with which each refuses every event.
    pub refusals: BTreeMap<String, String>,
    /// How many seconds the clock is ahead on each machine that joins from now on.
    pub clock_error: i64,
}

/// The state of a server or a relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    /// It works.
    Up,
    /// It has closed its connections, and refuses new ones.
    Down,
    /// It keeps its connections, and answers nothing until it is up again.
    Hung,
}

/// Sees each datagram that WebRTC carries, with its sender and receiver, and gives what is carried
/// in its place.
type Tap = Box<dyn FnMut(PeerId, PeerId, Vec<u8>) -> Vec<Vec<u8>> + Send>;

/// The index of a machine.
type MachineId = usize;

struct World {
    faults: Faults,
    tap: Option<Tap>,
    rng: Rng,
    now: Duration,
    machines: Vec<Machine>,
    /// Websockets and data channels are numbered in one series.
    last_number: u64,
    streams: BTreeMap<u64, Stream>,
    channels: BTreeMap<u64, Channel>,
    relay_log: RelayLog,
}

struct Machine {
    /// It is set once its socket has been made.
    id: PeerId,
    clock: Duration,
    clock_error: i64,
    has_crashed: bool,
}

/// What is on its way, by when it is due.
struct Queue<T>(VecDeque<(Duration, T)>);

/// One machine's end of the network.
#[derive(Clone)]
struct Port {
    network: MemoryNetwork,
    machine: MachineId,
}

impl MemoryNetwork {
    /// A network with no faults. `seed` decides the delays, the losses and the sockets' ids.
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(World {
            faults: Faults::default(),
            tap: None,
            rng: Rng::with_seed(seed),
            now: Duration::ZERO,
            machines: Vec::new(),
            last_number: 0,
            streams: BTreeMap::new(),
            channels: BTreeMap::new(),
            relay_log: RelayLog::default(),
        })))
    }

    /// As [`Socket::join`], on a new machine of this network. Any link will do, and nothing real is
    /// contacted.
    pub fn join(&self, link: &Link, options: &Options) -> Result<Socket, Error> {
        let port = self.add_machine();
        let socket = Socket::join_on(port.clone(), link, options)?;
        self.world().machines[port.machine].id = socket.id();
        Ok(socket)
    }

    /// As [`Doctor::new`], on a new machine of this network.
    pub fn doctor(&self, internet: &Internet, turn: &Ice) -> Doctor {
        Doctor::on(self.add_machine(), internet, turn)
    }

    /// The most events that one machine has written to one relay within any minute.
    pub fn most_events_a_minute(&self) -> usize {
        self.world().relay_log.most_a_minute
    }

    /// Changes what is wrong, from now on.
    pub fn edit_faults(&self, edit: impl FnOnce(&mut Faults)) {
        edit(&mut self.world().faults);
    }

    /// Kills the process of `peer`, whose socket is to be dropped next. It says no goodbye.
    pub fn crash(&self, peer: PeerId) {
        for machine in self.world().machines.iter_mut().filter(|machine| machine.id == peer) {
            machine.has_crashed = true;
        }
    }

    /// Has `tap` see each datagram that WebRTC carries, with its sender and its receiver. What
    /// `tap` returns is carried in its place.
    pub fn tap(&self, tap: impl FnMut(PeerId, PeerId, Vec<u8>) -> Vec<Vec<u8>> + Send + 'static) {
        self.world().tap = Some(Box::new(tap));
    }

    fn add_machine(&self) -> Port {
        let mut world = self.world();
        let (machine, clock, clock_error) =
            (world.machines.len(), world.now, world.faults.clock_error);
        world.machines.push(Machine { id: PeerId(0), clock, clock_error, has_crashed: false });
        Port { network: self.clone(), machine }
    }

    fn world(&self) -> MutexGuard<'_, World> {
        // A test that has failed still drops its sockets.
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl Default for Faults {
    fn default() -> Self {
        Self {
            delay: Duration::from_millis(5)..=Duration::from_millis(15),
            loss: 0.0,
            blocked: BTreeSet::new(),
            offline: BTreeSet::new(),
            unplugged: BTreeSet::new(),
            signalling: Health::Up,
            hosts: BTreeMap::new(),
            relay_rules: RelayRules::default(),
            refusals: BTreeMap::new(),
            clock_error: 0,
        }
    }
}

impl Faults {
    /// Leaves no direct path between two peers, either way.
    pub fn block(&mut self, one: PeerId, other: PeerId) {
        self.blocked.extend([(one, other), (other, one)]);
    }
}

impl World {
    /// When something that is sent now arrives.
    fn arrival(&mut self) -> Duration {
        let (least, most) = (*self.faults.delay.start(), *self.faults.delay.end());
        self.now + least + most.saturating_sub(least).mul_f64(self.rng.f64())
    }

    fn unix_time(&self) -> u64 {
        1_800_000_000 + self.now.as_secs()
    }

    fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }
}

impl Network for Port {
    fn websocket(&self, url: &str) -> Box<dyn WebSocket> {
        Box::new(MemoryWebSocket::open(self.clone(), url))
    }

    fn webrtc(&self) -> Option<Box<dyn WebRtc>> {
        Some(Box::new(MemoryWebRtc(self.clone())))
    }

    fn seed(&self) -> [u8; 32] {
        let mut seed = [0; 32];
        self.network.world().rng.fill(&mut seed);
        seed
    }

    fn unix_time(&self) -> u64 {
        let world = self.network.world();
        world.unix_time().saturating_add_signed(world.machines[self.machine].clock_error)
    }

    fn now(&self) -> Duration {
        self.network.world().now
    }

    fn pass_time(&self, elapsed: Duration) {
        let world = &mut *self.network.world();
        let clock = &mut world.machines[self.machine].clock;
        *clock = world.now.max(*clock + elapsed);
        world.now = *clock;
        world.run_services();
    }
}

impl<T> Queue<T> {
    const fn new() -> Self {
        Self(VecDeque::new())
    }

    /// Adds `item`, which may overtake others.
    fn insert(&mut self, due: Duration, item: T) {
        self.0.insert(self.0.partition_point(|(other, _)| *other <= due), (due, item));
    }

    /// Adds `item`, which waits for all before it.
    fn push(&mut self, due: Duration, item: T) {
        let last = self.0.back().map_or(due, |(last, _)| *last);
        self.0.push_back((due.max(last), item));
    }

    fn pop(&mut self, now: Duration) -> Option<T> {
        self.pop_dated(now).map(|(_, item)| item)
    }

    fn pop_dated(&mut self, now: Duration) -> Option<(Duration, T)> {
        self.0.pop_front_if(|(due, _)| *due <= now)
    }
}
