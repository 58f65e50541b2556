//! A room and its faults, drawn from a seed or written by hand.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::{LONGEST_PAUSE, MAX_SEATS};

/// A room, and what goes wrong in it. Its machines are numbered from 0, the players first. It can
/// be kept as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// Decides the network's delays and losses, and the peers' ids.
    pub seed: u64,
    /// From 1 to 8, with one seat each.
    pub players: usize,
    /// With the players, at most 16.
    pub spectators: usize,
    /// Seats that are nobody's, which the spectators drop into. With the players, at most 8.
    #[serde(default)]
    pub open_seats: usize,
    /// Whether the room is on a server, or else on the internet with two relays.
    pub has_server: bool,
    /// A bit for each machine that plays only through the server.
    pub relayed: u16,
    /// The game's speed, and how often each machine is updated.
    pub frames_per_second: u32,
    /// The usual round trip, in milliseconds. It varies by a fifth.
    pub ping: u32,
    /// The usual loss, from 0 to 100.
    pub loss: u8,
    /// They may overlap.
    pub faults: Vec<Fault>,
}

/// One fault. Its times are in milliseconds since the match was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// When it begins.
    pub at: u32,
    /// How long it lasts.
    pub lasts: u32,
    /// What it is.
    pub kind: FaultKind,
}

/// What goes wrong. Most kinds name a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaultKind {
    /// The machine is not updated, as when a phone switches app.
    Pause(usize),
    /// The machine is updated only once in this many milliseconds.
    Slow(usize, u32),
    /// Nothing reaches or leaves the machine.
    Unplug(usize),
    /// The machine sends, and receives nothing.
    Deaf(usize),
    /// The machine receives, and sends nothing.
    Mute(usize),
    /// WebRTC carries nothing from the first machine to the second.
    OneWay(usize, usize),
    /// The machines with a bit here lose the rest. In a room on a server they lose that too.
    Split(u16),
    /// Every path loses this many of 100 datagrams, and takes this many milliseconds longer.
    Burst(u8, u32),
    /// The server or both relays close their connections, and refuse new ones.
    SignallingDown,
    /// The server or both relays answer nothing.
    SignallingHung,
    /// One of the two relays is down.
    RelayDown(usize),
    /// The first of the two relays refuses every event, as it does to someone who is banned.
    RelayRefuses,
    /// The machine's process is killed, and opens the link again at the fault's end. The last
    /// player that holds the match is spared.
    Crash(usize),
    /// The machine leaves for good. The last player that holds the match stays.
    Quit(usize),
    /// The machine calls a pause of the match, and ends it at the fault's end.
    CallsPause(usize),
}

impl Schedule {
    /// A room of `players` on a good network.
    pub fn calm(players: usize) -> Self {
        Self {
            seed: 0,
            players,
            spectators: 0,
            open_seats: 0,
            has_server: true,
            relayed: 0,
            frames_per_second: 60,
            ping: 40,
            loss: 0,
            faults: Vec::new(),
        }
    }

    /// The same with one more fault.
    #[must_use]
    pub fn with(mut self, at: u32, lasts: u32, kind: FaultKind) -> Self {
        self.faults.push(Fault { at, lasts, kind });
        self
    }

    /// Two to eight machines, and one to six faults that come close together. In a third of the
    /// rooms some seats are open, and a machine may come late.
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let machines = rng.usize(2..=8);
        let players = if rng.bool() { machines } else { rng.usize(2..=machines) };
        let has_server = rng.bool();
        let relayed = [0, 0, rng.u16(..), u16::MAX][rng.usize(..4)];
        let mut schedule = Self {
            seed,
            players,
            spectators: machines - players,
            open_seats: 0,
            has_server,
            relayed: if has_server { relayed } else { 0 },
            // A slow game meets the same faults for a third of the work.
            frames_per_second: if rng.u8(..10) == 0 { 60 } else { 20 },
            ping: [10, 40, 100, 200][rng.usize(..4)],
            loss: [0, 0, 2, 10][rng.usize(..4)],
            faults: Vec::new(),
        };
        let mut at = rng.u32(..3000);
        for _ in 0..rng.u8(1..=6) {
            let lasts = if rng.u8(..3) == 0 { rng.u32(50..3000) } else { rng.u32(3000..16_000) };
            schedule.faults.push(Fault { at, lasts, kind: FaultKind::random(rng, machines) });
            at += [0, rng.u32(..1000), rng.u32(..5000), lasts + rng.u32(..2500)][rng.usize(..4)];
        }
        if rng.u8(..3) == 0 {
            schedule.open_up(rng);
        }
        if rng.u8(..8) == 0 {
            let kind = FaultKind::CallsPause(rng.usize(..machines));
            schedule = schedule.with(rng.u32(..=at), rng.u32(..8000), kind);
        }
        schedule
    }

    /// Makes some of the players spectators, gives them open seats, and has half of them come late.
    fn open_up(&mut self, rng: &mut Rng) {
        let machines = self.players + self.spectators;
        self.players = rng.usize(1..=self.players.min(machines - 1));
        self.spectators = machines - self.players;
        self.open_seats = rng.usize(1..=(MAX_SEATS - self.players).min(3));
        for machine in self.players..machines {
            let late = Fault { at: 0, lasts: rng.u32(1..8000), kind: FaultKind::Crash(machine) };
            self.faults.extend(rng.bool().then_some(late));
        }
    }

    /// When the last fault ends, in milliseconds.
    pub fn end(&self) -> u32 {
        let end = |fault: &Fault| match fault.kind {
            FaultKind::Quit(_) => fault.at,
            // A caller who has crashed or fallen silent cannot end it.
            FaultKind::CallsPause(_) => fault.at + LONGEST_PAUSE.as_millis() as u32,
            _ => fault.at + fault.lasts,
        };
        self.faults.iter().map(end).max().unwrap_or_default()
    }

    /// Schedules that are each one step simpler.
    pub(super) fn simpler(&self) -> Vec<Self> {
        let mut simpler = Vec::new();
        let mut try_edit = |edit: &dyn Fn(&mut Self)| {
            let mut edited = self.clone();
            edit(&mut edited);
            simpler.extend((edited != *self).then_some(edited));
        };
        for index in 0..self.faults.len() {
            try_edit(&|it| _ = it.faults.remove(index));
        }
        try_edit(&|it| it.spectators = it.spectators.saturating_sub(1));
        try_edit(&|it| it.players = (it.players - 1).max(if it.open_seats > 0 { 1 } else { 2 }));
        try_edit(&|it| it.relayed = 0);
        try_edit(&|it| it.loss = 0);
        try_edit(&|it| it.ping = 10);
        for index in 0..self.faults.len() {
            try_edit(&|it| it.faults[index].lasts = it.faults[index].lasts.saturating_sub(1000));
        }
        simpler
    }
}

impl FaultKind {
    fn random(rng: &mut Rng, machines: usize) -> Self {
        let machine = rng.usize(..machines);
        match rng.u8(..20) {
            0..4 => Self::Pause(machine),
            4 => Self::Slow(machine, rng.u32(100..3000)),
            5 | 6 => Self::Unplug(machine),
            7 => Self::Deaf(machine),
            8 => Self::Mute(machine),
            9 => Self::OneWay(machine, rng.usize(..machines)),
            10..13 => Self::Split(rng.u16(1..(1 << machines) - 1)),
            13 => Self::Burst(rng.u8(20..=100), rng.u32(..600)),
            14 => Self::SignallingDown,
            15 if rng.bool() => Self::SignallingHung,
            15 => Self::RelayDown(rng.usize(..2)),
            16 | 17 => Self::Crash(machine),
            18 => Self::RelayRefuses,
            _ => Self::Quit(machine),
        }
    }
}
