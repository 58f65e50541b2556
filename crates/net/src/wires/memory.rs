//! A meeting and a carrier in memory, in which time is whatever each room is told.
//!
//! Invariant: it promises no more than the real ones do. Peers get their numbers at random, delays
//! vary, and only what the meeting passes on keeps its order. For an internet link it relays
//! nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use coyote_content::Content;
use coyote_protocol::{Handshake, Ice, Signal};
use coyote_rollback::Peer;
use fastrand::Rng;

use super::{Carrier, Channel, Meeting, Notice, Report, Side};
use crate::{JoinOptions, Link, Room};

/// How long the meeting takes to notice that a machine has been unplugged.
const LONGEST_SILENCE: Duration = Duration::from_secs(7);

/// A network with no sockets and no clock, on which a test can play many minutes in a moment.
/// Clones are the same network.
///
/// ```
/// use coyote_content::Content;
/// use coyote_net::{JoinOptions, Link, MemoryNetwork, RoomStatus};
/// use std::time::Duration;
///
/// let (network, link) = (MemoryNetwork::new(1), "http://anywhere/#den".parse::<Link>()?);
/// let mut rooms =
///     [(); 2].map(|()| network.join(link.clone(), Content::stock(), &JoinOptions::default()));
/// rooms.iter_mut().for_each(|room| room.profile_mut().ready = true);
/// for _ in 0..200 {
///     rooms
///         .iter_mut()
///         .for_each(|room| room.update(Duration::from_millis(10), |_, _, _| Default::default()));
/// }
/// assert!(rooms.iter().all(|room| room.status() == RoomStatus::Playing));
/// # Ok::<(), coyote_net::LinkError>(())
/// ```
#[derive(Clone)]
pub struct MemoryNetwork(Arc<Mutex<Network>>);

pub(crate) struct Network {
    /// How many milliseconds anything takes, by either route.
    pub delay: RangeInclusive<u64>,
    /// The share of what is carried that is lost.
    pub loss: f64,
    /// Pairs with no direct path, in either order.
    pub blocked: BTreeSet<(Peer, Peer)>,
    /// Machines that nothing reaches or leaves.
    pub unplugged: BTreeSet<Peer>,
    pub meeting_is_down: bool,
    rng: Rng,
    machines: BTreeMap<Peer, Machine>,
    /// What is on its way to each end of each channel, which has its offer for a name.
    channels: BTreeMap<(Peer, String), Inbox<Report>>,
}

struct Machine {
    link: Link,
    /// Whether the meeting has it.
    is_met: bool,
    clock: Duration,
    plugged_in_at: Duration,
    notices: Inbox<Notice>,
}

/// What is on its way, by when it is due.
struct Inbox<T> {
    items: Vec<(Duration, T)>,
    /// When the last thing that must keep its order is due.
    latest: Duration,
}

impl MemoryNetwork {
    /// A network that loses nothing, and takes 5 to 15 ms. `seed` decides the delays and the peers'
    /// numbers.
    pub fn new(seed: u64) -> Self {
        let (rng, (blocked, unplugged, meeting_is_down, machines, channels)) =
            (Rng::with_seed(seed), Default::default());
        let network = Network {
            delay: 5..=15,
            loss: 0.0,
            blocked,
            unplugged,
            meeting_is_down,
            rng,
            machines,
            channels,
        };
        Self(Arc::new(Mutex::new(network)))
    }

    /// As [`Room::join`], but it meets only those who joined this network with a link to the same
    /// room.
    pub fn join(&self, link: Link, content: Content, options: &JoinOptions) -> Room {
        let me = self.lock().add_machine(&link);
        let end = || Box::new(End { network: self.clone(), me });
        Room::start(link, content, options, |_| Box::new(MemoryMeeting(*end())), || Some(end()))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Network> {
        self.0.lock().expect("nothing panics while it holds the network")
    }
}

impl Network {
    fn add_machine(&mut self, link: &Link) -> Peer {
        let mut numbers = std::iter::repeat_with(|| Peer(self.rng.u32(..)));
        let me =
            numbers.find(|peer| !self.machines.contains_key(peer)).expect("the numbers never end");
        let (link, (is_met, clock, plugged_in_at, notices)) = (link.clone(), Default::default());
        self.machines.insert(me, Machine { link, is_met, clock, plugged_in_at, notices });
        me
    }

    fn admit(&mut self, me: Peer) {
        self.machine(me).is_met = true;
        self.notify(
            me,
            Notice::Welcome { me, can_relay: self.machines[&me].link.internet().is_none() },
        );
        for peer in self.neighbours(me) {
            self.notify(me, Notice::Present(peer));
            self.notify(peer, Notice::Present(me));
        }
    }

    /// The meeting lets go of `peer`, and tells the others if it can.
    fn dismiss(&mut self, peer: Peer) {
        if std::mem::take(&mut self.machine(peer).is_met) && !self.meeting_is_down {
            self.neighbours(peer)
                .into_iter()
                .for_each(|other| self.notify(other, Notice::Absent(peer)));
        }
    }

    fn neighbours(&self, of: Peer) -> Vec<Peer> {
        let is_beside = |machine: &Machine| {
            machine.is_met && machine.link.room() == self.machines[&of].link.room()
        };
        self.machines
            .iter()
            .filter(|(peer, machine)| **peer != of && is_beside(machine))
            .map(|(peer, _)| *peer)
            .collect()
    }

    fn pass_on(&mut self, from: Peer, to: Peer, notice: Notice) {
        if self.machines[&from].is_met && !self.unplugged.contains(&from) {
            self.notify(to, notice);
        }
    }

    fn notify(&mut self, to: Peer, notice: Notice) {
        let delay = self.next_delay();
        if let Some(machine) = self
            .machines
            .get_mut(&to)
            .filter(|machine| machine.is_met && !self.unplugged.contains(&to))
        {
            machine.notices.post(machine.clock + delay, true, notice);
        }
    }

    fn carry(&mut self, from: Peer, to: Peer, channel: &str, report: Report) {
        let is_cut =
            |(one, other)| self.blocked.contains(&(one, other)) || self.unplugged.contains(&one);
        let is_bytes = matches!(report, Report::Bytes(_));
        let is_lost =
            is_cut((from, to)) || is_cut((to, from)) || is_bytes && self.rng.f64() < self.loss;
        let due = self.next_delay() + self.machines[&to].clock;
        if let Some(inbox) = self.channels.get_mut(&(to, channel.to_owned())).filter(|_| !is_lost) {
            inbox.post(due, !is_bytes, report);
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
        self.items
            .drain(..self.items.partition_point(|(due, _)| *due <= now))
            .map(|(_, item)| item)
            .collect()
    }
}

/// One machine's end of the network.
#[derive(Clone)]
struct End {
    network: MemoryNetwork,
    me: Peer,
}

struct MemoryMeeting(End);

impl Meeting for MemoryMeeting {
    fn receive(&mut self, elapsed: Duration) -> Vec<Notice> {
        let (network, me) = (&mut *self.0.network.lock(), self.0.me);
        let (is_plugged_in, is_down) = (!network.unplugged.contains(&me), network.meeting_is_down);
        let machine = network.machine(me);
        machine.clock += elapsed;
        if is_plugged_in {
            machine.plugged_in_at = machine.clock;
        }
        if machine.is_met && (is_down || machine.clock - machine.plugged_in_at > LONGEST_SILENCE) {
            machine.notices.post(
                machine.clock,
                true,
                Notice::Lost("it closed the connection".to_owned()),
            );
            network.dismiss(me);
        } else if !machine.is_met && is_plugged_in && !is_down {
            network.admit(me);
        }
        let machine = network.machine(me);
        machine.notices.take_due(machine.clock)
    }

    fn signal(&mut self, to: Peer, handshake: Handshake) {
        self.0.network.lock().pass_on(self.0.me, to, Notice::Signal(self.0.me, handshake));
    }

    fn relay(&mut self, to: Peer, bytes: Vec<u8>) {
        self.0.network.lock().pass_on(self.0.me, to, Notice::Relayed(self.0.me, bytes));
    }

    fn flush(&mut self) {}
}

impl Drop for MemoryMeeting {
    fn drop(&mut self) {
        let network = &mut *self.0.network.lock();
        if !network.unplugged.contains(&self.0.me) {
            network.dismiss(self.0.me);
        }
    }
}

struct MemoryChannel {
    end: End,
    to: Peer,
    name: String,
    signals: Vec<Report>,
}

/// A session description that passes for a real one, and has a channel's name for its user.
fn description(name: &str, role: &str) -> String {
    let (password, fingerprint) = ("p".repeat(22), ["00"; 32].join(":"));
    format!(
        "a=ice-ufrag:{name}\na=ice-pwd:{password}\na=setup:{role}\na=fingerprint:sha-256 {fingerprint}\n"
    )
}

impl Carrier for End {
    fn open(&mut self, to: Peer, side: Side, _: &Ice) -> Box<dyn Channel> {
        let mut channel =
            MemoryChannel { end: self.clone(), to, name: String::new(), signals: Vec::new() };
        if side == Side::Caller {
            let name = format!("{:016x}", self.network.lock().rng.u64(..));
            channel.begin(Signal::Offer(description(&name, "actpass")), name);
        }
        Box::new(channel)
    }
}

impl MemoryChannel {
    fn begin(&mut self, signal: Signal, name: String) {
        self.end.network.lock().channels.insert((self.end.me, name.clone()), Inbox::default());
        (self.signals, self.name) = (vec![Report::Signal(signal)], name);
    }
}

impl Channel for MemoryChannel {
    fn signal(&mut self, signal: Signal) {
        match signal {
            Signal::Offer(sdp) => {
                let name = sdp
                    .lines()
                    .find_map(|line| line.strip_prefix("a=ice-ufrag:"))
                    .unwrap_or_default();
                self.begin(Signal::Answer(description(name, "active")), name.to_owned());
            }
            Signal::Answer(_) => {
                for (from, to) in [(self.end.me, self.to), (self.to, self.end.me)] {
                    self.end.network.lock().carry(from, to, &self.name, Report::Opened);
                }
            }
            Signal::Candidate(_) | Signal::Opened => {}
        }
    }

    fn send(&mut self, bytes: Vec<u8>) {
        self.end.network.lock().carry(self.end.me, self.to, &self.name, Report::Bytes(bytes));
    }

    fn take_reports(&mut self) -> Vec<Report> {
        let network = &mut *self.end.network.lock();
        let (now, inbox) = (
            network.machines[&self.end.me].clock,
            network.channels.get_mut(&(self.end.me, self.name.clone())),
        );
        self.signals
            .drain(..)
            .chain(inbox.into_iter().flat_map(|inbox| inbox.take_due(now)))
            .collect()
    }
}

impl Drop for MemoryChannel {
    fn drop(&mut self) {
        let network = &mut *self.end.network.lock();
        network.channels.remove(&(self.end.me, self.name.clone()));
        network.carry(self.end.me, self.to, &self.name, Report::Closed);
    }
}
