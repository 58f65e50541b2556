//! A model of WebRTC. A channel opens three round trips after its answer, once its path works both
//! ways. It fails after 30 seconds without a path, and until then it revives with its path.

use std::time::Duration;

use super::{MachineId, Port, Queue, World};
use crate::Ice;
use crate::protocol::Signal;
use crate::transport::{DataChannel, IcePolicy, Received, Report, Side, WebRtc};

const LONGEST_OUTAGE: Duration = Duration::from_secs(30);
const TRIPS_TO_OPEN: u32 = 6;

pub(super) struct Channel {
    /// The caller's and the callee's, for as long as each holds the channel.
    ends: [Option<End>; 2],
    /// Whether either end has a TURN server, which gets past a blocked path.
    has_turn: bool,
    stage: Stage,
    worked_at: Duration,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Offered,
    Answered,
    Open,
    Failed,
}

struct End {
    machine: MachineId,
    reports: Queue<Report>,
}

pub(super) struct MemoryWebRtc(pub Port);

struct MemoryChannel {
    port: Port,
    side: Side,
    /// The callee learns it from the offer.
    number: u64,
    has_turn: bool,
}

/// A session description that passes for a real one, and has a channel's number for its user.
fn description(number: u64, role: &str) -> String {
    let (password, fingerprint) = ("p".repeat(22), ["00"; 32].join(":"));
    format!(
        "a=ice-ufrag:{number:04}\na=ice-pwd:{password}\na=setup:{role}\n\
         a=fingerprint:sha-256 {fingerprint}\n"
    )
}

impl End {
    fn new(machine: MachineId, signal: Signal) -> Option<Self> {
        let mut reports = Queue::new();
        reports.push(Duration::ZERO, Report::Signal(signal));
        Some(Self { machine, reports })
    }
}

impl WebRtc for MemoryWebRtc {
    fn open(&mut self, side: Side, ice: &Ice, _: IcePolicy) -> Box<dyn DataChannel> {
        let world = &mut *self.0.network.world();
        let (number, has_turn) = (world.next_number(), ice.login().is_some());
        if side == Side::Caller {
            let caller = End::new(self.0.machine, Signal::Offer(description(number, "actpass")));
            let channel = Channel {
                ends: [caller, None],
                has_turn,
                stage: Stage::Offered,
                worked_at: world.now,
            };
            world.channels.insert(number, channel);
        }
        Box::new(MemoryChannel { port: self.0.clone(), side, number, has_turn })
    }
}

impl World {
    fn has_path(&self, channel: &Channel, from: MachineId, to: MachineId) -> bool {
        let [from, to] = [from, to].map(|machine| &self.machines[machine]);
        let faults = &self.faults;
        !from.has_crashed
            && (channel.has_turn || !faults.blocked.contains(&(from.id, to.id)))
            && !faults.unplugged.contains(&from.id)
            && !faults.unplugged.contains(&to.id)
    }

    /// Opens a channel or fails it, as its path allows.
    fn check_channel(&mut self, number: u64) {
        let Some(channel) = self.channels.get(&number) else { return };
        let works = match &channel.ends {
            [Some(one), Some(other)] => {
                self.has_path(channel, one.machine, other.machine)
                    && self.has_path(channel, other.machine, one.machine)
            }
            _ => false,
        };
        let (now, trip) = (self.now, *self.faults.delay.end());
        let Some(channel) = self.channels.get_mut(&number) else { return };
        if works || channel.stage == Stage::Offered {
            channel.worked_at = now;
        }
        let has_failed = now - channel.worked_at > LONGEST_OUTAGE;
        let (stage, due, report): (_, _, fn() -> Report) = match channel.stage {
            Stage::Answered if works => {
                (Stage::Open, now + trip * TRIPS_TO_OPEN, || Report::Opened)
            }
            Stage::Answered | Stage::Open if has_failed => (Stage::Failed, now, || Report::Closed),
            _ => return,
        };
        channel.stage = stage;
        for end in channel.ends.iter_mut().flatten() {
            end.reports.push(due, report());
        }
    }
}

impl MemoryChannel {
    /// The machine at the other end, if the channel is open and there is a path to it.
    fn receiver(&self, world: &World) -> Option<MachineId> {
        let channel = world.channels.get(&self.number).filter(|it| it.stage == Stage::Open)?;
        let machine = channel.ends[1 - self.side as usize].as_ref()?.machine;
        world.has_path(channel, self.port.machine, machine).then_some(machine)
    }

    /// Takes a report to the other end. `report` is given the time of its arrival.
    fn carry(&self, world: &mut World, report: impl FnOnce(Duration) -> Report) {
        let due = world.arrival();
        let channel = world.channels.get_mut(&self.number);
        if let Some(end) = channel.and_then(|it| it.ends[1 - self.side as usize].as_mut()) {
            end.reports.insert(due, report(due));
        }
    }
}

impl DataChannel for MemoryChannel {
    fn signal(&mut self, signal: Signal) {
        let world = &mut *self.port.network.world();
        if let Signal::Offer(sdp) = &signal {
            let user = sdp.lines().find_map(|line| line.strip_prefix("a=ice-ufrag:"));
            self.number = user.and_then(|user| user.parse().ok()).unwrap_or(self.number);
        }
        let Some(channel) = world.channels.get_mut(&self.number) else { return };
        match signal {
            Signal::Offer(_) => {
                let answer = Signal::Answer(description(self.number, "active"));
                channel.has_turn |= self.has_turn;
                channel.ends[Side::Callee as usize] = End::new(self.port.machine, answer);
            }
            Signal::Answer(_) if channel.stage == Stage::Offered => channel.stage = Stage::Answered,
            _ => {}
        }
    }

    fn send(&mut self, bytes: Vec<u8>) {
        let world = &mut *self.port.network.world();
        let Some(receiver) = self.receiver(world) else { return };
        let [from, to] = [self.port.machine, receiver].map(|machine| world.machines[machine].id);
        let datagrams = match &mut world.tap {
            Some(tap) => tap(from, to, bytes),
            None => vec![bytes],
        };
        for datagram in datagrams {
            if world.rng.f64() >= world.faults.loss {
                self.carry(world, |at| Report::Bytes(Received { bytes: datagram, at }));
            }
        }
    }

    fn take_reports(&mut self) -> Vec<Report> {
        let world = &mut *self.port.network.world();
        world.check_channel(self.number);
        let channel = world.channels.get_mut(&self.number);
        let Some(end) = channel.and_then(|it| it.ends[self.side as usize].as_mut()) else {
            return Vec::new();
        };
        std::iter::from_fn(|| end.reports.pop(world.now)).collect()
    }
}

impl Drop for MemoryChannel {
    fn drop(&mut self) {
        let world = &mut *self.port.network.world();
        if self.receiver(world).is_some() {
            self.carry(world, |_| Report::Closed);
        }
        let Some(channel) = world.channels.get_mut(&self.number) else { return };
        channel.ends[self.side as usize] = None;
        if channel.ends.iter().all(Option::is_none) {
            world.channels.remove(&self.number);
        }
    }
}
