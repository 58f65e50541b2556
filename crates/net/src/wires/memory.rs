//! A meeting and a carrier in memory, in which time is whatever each room is told.
//!
//! Invariant: it promises no more than the real ones do. Peers get their numbers at random, delays
//! vary, and only what is relayed or sent reliably keeps its order.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use coyote_content::Content;
use coyote_protocol::{Badge, Ice, Signal};
use coyote_rollback::Peer;
use fastrand::Rng;

use super::{Carried, Carrier, Meeting, Notice, Wires};
use crate::{JoinOptions, Link, Room};

/// A network with no sockets and no clock, on which a test can play many minutes in a moment.
/// Clones are the same network.
///
/// ```
/// use std::time::Duration;
/// use coyote_content::Content;
/// use coyote_net::{JoinOptions, Link, MemoryNetwork, RoomStatus};
///
/// let (network, link) = (MemoryNetwork::new(1), "http://anywhere/#den".parse::<Link>()?);
/// let mut rooms = [(); 2].map(|()| network.join(link.clone(), Content::stock(), &JoinOptions::default()));
/// rooms.iter_mut().for_each(|room| room.profile_mut().ready = true);
/// for _ in 0..200 {
///     rooms.iter_mut().for_each(|room| room.update(Duration::from_millis(10), |_, _, _| Default::default()));
/// }
/// assert!(rooms.iter().all(|room| room.status() == RoomStatus::Playing));
/// # Ok::<(), coyote_net::LinkError>(())
/// ```
#[derive(Clone)]
pub struct MemoryNetwork(Arc<Mutex<Network>>);

pub(crate) struct Network {
    /// How many milliseconds anything takes, by either route.
    pub delay: RangeInclusive<u64>,
    /// The share of unreliable sends that are lost.
    pub loss: f64,
    /// Pairs with no direct path, in either order.
    pub blocked: BTreeSet<(Peer, Peer)>,
    rng: Rng,
    machines: BTreeMap<Peer, Machine>,
}

struct Machine {
    link: Link,
    badge: Badge,
    /// Whether the meeting has it.
    is_met: bool,
    is_plugged_in: bool,
    clock: Duration,
    notices: Inbox<Notice>,
    carried: Inbox<Carried>,
}

/// What is on its way, by when it is due.
struct Inbox<T> {
    items: Vec<(Duration, T)>,
    /// When the last thing that must keep its order is due.
    latest: Duration,
}

impl MemoryNetwork {
    /// A network that loses nothing, and takes 5 to 15 ms. `seed` decides the delays and the peers' numbers.
    pub fn new(seed: u64) -> Self {
        let (rng, (blocked, machines)) = (Rng::with_seed(seed), Default::default());
        Self(Arc::new(Mutex::new(Network { delay: 5..=15, loss: 0.0, blocked, rng, machines })))
    }

    /// As [`Room::join`], but it meets only those who joined this network with the same `link`.
    pub fn join(&self, link: Link, content: Content, options: &JoinOptions) -> Room {
        let badge = options.secret(&link).badge();
        let (me, network) = (self.lock().admit(&link, badge), self.clone());
        let meeting = Box::new(MemoryMeeting { network: self.clone(), me });
        let start_carrier = Box::new(|me, _: &Ice| {
            Some(Box::new(MemoryCarrier { network, me, signals: Vec::new(), called: BTreeSet::new() }) as _)
        });
        Room::with_wires(Wires::new(meeting, start_carrier, options), link, content, badge)
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Network> {
        self.0.lock().expect("nothing panics while it holds the network")
    }
}

impl Network {
    fn admit(&mut self, link: &Link, badge: Badge) -> Peer {
        let mut numbers = std::iter::repeat_with(|| Peer(self.rng.u32(..)));
        let me = numbers.find(|peer| !self.machines.contains_key(peer)).expect("the numbers never end");
        let (link, (clock, notices, carried)) = (link.clone(), Default::default());
        self.machines.insert(me, Machine { link, badge, is_met: true, is_plugged_in: true, clock, notices, carried });
        self.notify(me, Notice::Welcome(me, Ice::default()));
        for peer in self.neighbours(me) {
            self.notify(me, Notice::Present { peer, badge: self.machines[&peer].badge, was_here_first: true });
            self.notify(peer, Notice::Present { peer: me, badge, was_here_first: false });
        }
        me
    }

    /// The meeting lets go of `peer`, and tells the others.
    pub fn dismiss(&mut self, peer: Peer) {
        self.notify(peer, Notice::Lost("it closed the connection".to_owned()));
        if self.machines.get_mut(&peer).is_some_and(|machine| std::mem::take(&mut machine.is_met)) {
            self.neighbours(peer).into_iter().for_each(|other| self.notify(other, Notice::Absent(peer)));
        }
    }

    /// From now on nothing reaches `peer` or leaves it, and nobody is told.
    #[cfg(test)]
    pub fn unplug(&mut self, peer: Peer) {
        self.machines.get_mut(&peer).into_iter().for_each(|machine| machine.is_plugged_in = false);
    }

    fn neighbours(&self, of: Peer) -> Vec<Peer> {
        let is_beside = |machine: &Machine| machine.is_met && machine.link == self.machines[&of].link;
        self.machines
            .iter()
            .filter(|(peer, machine)| **peer != of && is_beside(machine))
            .map(|(peer, _)| *peer)
            .collect()
    }

    fn pass_on(&mut self, from: Peer, to: Peer, notice: Notice) {
        if self.machines[&from].is_met && self.machines[&from].is_plugged_in {
            self.notify(to, notice);
        }
    }

    fn notify(&mut self, to: Peer, notice: Notice) {
        let delay = self.next_delay();
        if let Some(machine) = self.machines.get_mut(&to).filter(|machine| machine.is_met && machine.is_plugged_in) {
            machine.notices.post(machine.clock + delay, true, notice);
        }
    }

    fn carry(&mut self, from: Peer, to: Peer, carried: Carried, reliably: bool) {
        let is_blocked = self.blocked.contains(&(from, to)) || self.blocked.contains(&(to, from));
        let is_lost = is_blocked || !self.machines[&from].is_plugged_in || !reliably && self.rng.f64() < self.loss;
        let delay = self.next_delay();
        if let Some(machine) = self.machines.get_mut(&to).filter(|machine| !is_lost && machine.is_plugged_in) {
            machine.carried.post(machine.clock + delay, reliably, carried);
        }
    }

    fn next_delay(&mut self) -> Duration {
        Duration::from_millis(self.rng.u64(self.delay.clone()))
    }

    fn machine(&mut self, peer: Peer) -> &mut Machine {
        self.machines.get_mut(&peer).expect("a machine is never forgotten")
    }
}

impl<T> Default for Inbox<T> {
    fn default() -> Self {
        Self { items: Vec::new(), latest: Duration::ZERO }
    }
}

impl<T> Inbox<T> {
    fn post(&mut self, mut due: Duration, in_order: bool, item: T) {
        if in_order {
            self.latest = self.latest.max(due);
            due = self.latest;
        }
        self.items.insert(self.items.partition_point(|(other, _)| *other <= due), (due, item));
    }

    fn take_due(&mut self, now: Duration) -> Vec<T> {
        self.items.drain(..self.items.partition_point(|(due, _)| *due <= now)).map(|(_, item)| item).collect()
    }
}

struct MemoryMeeting {
    network: MemoryNetwork,
    me: Peer,
}

impl Meeting for MemoryMeeting {
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        let network = &mut *self.network.lock();
        let machine = network.machine(self.me);
        machine.clock += elapsed;
        machine.notices.take_due(machine.clock)
    }

    fn signal(&mut self, to: Peer, signal: Signal) {
        self.network.lock().pass_on(self.me, to, Notice::Signal(self.me, signal));
    }

    fn relay(&mut self, to: Peer, bytes: Vec<u8>) {
        self.network.lock().pass_on(self.me, to, Notice::Relayed(self.me, bytes));
    }

    fn flush(&mut self) {}
}

impl Drop for MemoryMeeting {
    fn drop(&mut self) {
        let network = &mut *self.network.lock();
        if network.machine(self.me).is_plugged_in {
            network.dismiss(self.me);
        }
    }
}

struct MemoryCarrier {
    network: MemoryNetwork,
    me: Peer,
    signals: Vec<(Peer, Signal)>,
    called: BTreeSet<Peer>,
}

impl Carrier for MemoryCarrier {
    fn call(&mut self, peer: Peer) {
        self.called.insert(peer);
        self.signals.push((peer, Signal::Offer(String::new())));
    }

    fn signal(&mut self, from: Peer, signal: &Signal) {
        match (signal, self.called.contains(&from)) {
            (Signal::Offer(_), false) => self.signals.push((from, Signal::Answer(String::new()))),
            (Signal::Answer(_), true) => {
                let network = &mut *self.network.lock();
                for (from, to) in [(self.me, from), (from, self.me)] {
                    network.carry(from, to, Carried::Opened(from), true);
                }
            }
            // Offers that cross spoil a real handshake too.
            _ => {}
        }
    }

    fn take_signals(&mut self) -> Vec<(Peer, Signal)> {
        std::mem::take(&mut self.signals)
    }

    fn receive(&mut self) -> Vec<Carried> {
        let network = &mut *self.network.lock();
        let machine = network.machine(self.me);
        machine.carried.take_due(machine.clock)
    }

    fn send(&mut self, to: Peer, bytes: Vec<u8>, reliably: bool) {
        self.network.lock().carry(self.me, to, Carried::Bytes(self.me, bytes), reliably);
    }
}
