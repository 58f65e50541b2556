//! One match in real time, and what is measured in it.
//!
//! Invariant: stalls are counted from outside, in the same way for every library. Each machine has
//! a 60 Hz display, and a stall is a refresh that shows no new frame.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::Result;
use crate::game::Script;
use crate::library::{Library, Machine, Role, Setup, TICK, Timing};
use crate::link::{Fault, Link, Port};

const LONGEST_START: Duration = Duration::from_secs(15);
/// Machines start at different moments, and get this long to draw level.
const WARM_UP: Duration = Duration::from_secs(3);
const MEASURED: Duration = Duration::from_secs(20);
/// How long a returner is away, and how long the match is watched once it plays again.
const ABSENCE: Duration = Duration::from_secs(3);
const AFTERMATH: Duration = Duration::from_secs(3);
const HICCUP_TICKS: u32 = 12;
const TICKS_BETWEEN_HICCUPS: u32 = 300 - HICCUP_TICKS;

#[derive(Clone, Copy)]
pub struct Trial {
    pub library: Library,
    pub link: Link,
    pub players: usize,
    pub timing: Option<Timing>,
    pub seed: u64,
}

/// Steady play, as the mean over the machines.
#[derive(Clone, Copy)]
pub struct Play {
    /// Shares of the refreshes: those that stalled, and those that did so on a full window.
    pub stalls: f64,
    pub waits: f64,
    /// The frames played, as a share of 60 a second.
    pub speed: f64,
    /// In a second, from one machine to one peer.
    pub bytes: f64,
    pub packets: f64,
    /// The most that the thread woke late by.
    pub lateness: Duration,
}

#[derive(Clone, Copy)]
pub struct Rejoin {
    /// From the returner's first packet to its first frame of play.
    pub time: Duration,
    /// All the stalls of the other player who had most, from then to the end of the aftermath.
    pub pause: Duration,
}

/// A machine with its display.
struct Station {
    machine: Box<dyn Machine>,
    refresh_at: Duration,
    /// The time that its own clock will have measured by then.
    elapsed: Duration,
    age: u32,
    tally: Tally,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    refreshes: u32,
    stalls: u32,
    waits: u32,
    frames: u32,
}

struct Match {
    trial: Trial,
    ports: Vec<Port>,
    stations: Vec<Station>,
    rng: Rng,
    now: Duration,
    /// A time of the match and the moment that it fell on. With none, the match does not sleep.
    anchor: Option<(Duration, Instant)>,
    lateness: Duration,
}

impl Trial {
    pub fn play(self) -> Result<Play> {
        let mut game = Match::start(self, Role::Plain)?;
        game.run_for(WARM_UP)?;
        game.take_tallies();
        let before = game.ports[0].network().sent;
        game.lateness = Duration::ZERO;
        game.run_for(MEASURED)?;
        let (tallies, sent) = (game.take_tallies(), game.ports[0].network().sent);
        let sum = |count: fn(&Tally) -> u32| f64::from(tallies.iter().map(count).sum::<u32>());
        let players = self.players as f64;
        let pair_seconds = players * (players - 1.0) * MEASURED.as_secs_f64();
        Ok(Play {
            stalls: sum(|it| it.stalls) / sum(|it| it.refreshes),
            waits: sum(|it| it.waits) / sum(|it| it.refreshes),
            speed: sum(|it| it.frames) / players / MEASURED.div_duration_f64(TICK),
            bytes: (sent.bytes - before.bytes) as f64 / pair_seconds,
            packets: (sent.packets - before.packets) as f64 / pair_seconds,
            lateness: game.lateness,
        })
    }

    /// Kills the last seat's machine, and starts a new one. `skipped` is played first, as fast as
    /// it can be, which only a library that reads no wall clock allows.
    pub fn rejoin(self, skipped: Duration) -> Result<Rejoin> {
        let mut game = Match::start(self, Role::Welcoming)?;
        game.anchor = None;
        game.run_for(skipped)?;
        game.anchor = Some((game.now, Instant::now()));
        game.run_for(WARM_UP)?;
        let seat = self.players - 1;
        game.stations.pop();
        for station in &mut game.stations {
            station.machine.remove(seat)?;
        }
        game.run_for(ABSENCE)?;
        game.ports[seat].receive();
        game.take_tallies();
        game.add_station(Role::Returner)?;
        let first_packet_at = game.stations[seat].refresh_at;
        game.run_until_all_play()?;
        let (time, frame) = (game.now - first_packet_at, game.stations[0].machine.world().frame);
        game.run_for(AFTERMATH)?;
        // A second and a half is well beyond any prediction.
        if game.stations.iter().any(|it| it.machine.world().active_at[seat] < frame + 90) {
            return Err("the returner's inputs did not reach everyone".into());
        }
        let stalls = game.take_tallies()[..seat].iter().map(|it| it.stalls).max();
        Ok(Rejoin { time, pause: TICK * stalls.unwrap_or_default() })
    }
}

impl Match {
    fn start(trial: Trial, role: Role) -> Result<Self> {
        let mut game = Self {
            trial,
            ports: Port::all(trial.link, trial.players, trial.seed),
            stations: Vec::new(),
            rng: Rng::with_seed(trial.seed),
            now: Duration::ZERO,
            anchor: Some((Duration::ZERO, Instant::now())),
            lateness: Duration::ZERO,
        };
        for _ in 0..trial.players {
            game.add_station(role)?;
        }
        game.run_until_all_play()?;
        Ok(game)
    }

    fn add_station(&mut self, role: Role) -> Result {
        let Trial { library, players, timing, seed, .. } = self.trial;
        let port = self.ports[self.stations.len()].clone();
        let script = Script::new(seed, port.seat);
        self.stations.push(Station {
            machine: library.start(Setup { port, players, script, timing, role })?,
            refresh_at: self.now + TICK.mul_f64(self.rng.f64()),
            // Half a tick in hand keeps an accumulator from starting on the edge of a stall.
            elapsed: TICK + TICK / 2,
            age: 0,
            tally: Tally::default(),
        });
        Ok(())
    }

    fn take_tallies(&mut self) -> Vec<Tally> {
        self.stations.iter_mut().map(|station| std::mem::take(&mut station.tally)).collect()
    }

    fn run_for(&mut self, time: Duration) -> Result {
        let end = self.now + time;
        while self.now < end {
            self.refresh()?;
        }
        Ok(())
    }

    fn run_until_all_play(&mut self) -> Result {
        let deadline = self.now + LONGEST_START;
        while !self.stations.iter().all(|station| station.machine.has_played()) {
            if self.now > deadline {
                return Err(format!("a player had not started after {LONGEST_START:?}").into());
            }
            self.refresh()?;
        }
        Ok(())
    }

    /// Waits for the next refresh of any display, and updates its machine.
    fn refresh(&mut self) -> Result {
        let next = self.stations.iter_mut().enumerate().min_by_key(|(_, it)| it.refresh_at);
        let (seat, station) = next.ok_or("the match has no machine")?;
        self.now = station.refresh_at;
        self.ports[seat].network().now = self.now;
        if let Some((time, moment)) = self.anchor {
            let due = moment + (self.now - time);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            self.lateness = self.lateness.max(due.elapsed());
        }
        let is_last = seat == self.trial.players - 1;
        station.refresh(if is_last { self.trial.link.fault } else { Fault::None })
    }
}

impl Station {
    fn refresh(&mut self, fault: Fault) -> Result {
        let (frame, waits) = (self.machine.world().frame, self.machine.waits());
        self.machine.update(self.elapsed)?;
        let played = self.machine.world().frame.saturating_sub(frame);
        self.tally.refreshes += 1;
        self.tally.stalls += u32::from(played == 0);
        self.tally.waits += u32::from(played == 0 && self.machine.waits() > waits);
        self.tally.frames += played;
        self.age += 1;
        let freezes = fault == Fault::Hiccups && self.age.is_multiple_of(TICKS_BETWEEN_HICCUPS);
        self.elapsed = if freezes { TICK * (1 + HICCUP_TICKS) } else { TICK };
        self.refresh_at +=
            if fault == Fault::FastClock { TICK.div_f64(1.01) } else { self.elapsed };
        Ok(())
    }
}
