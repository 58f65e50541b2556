//! Runs one schedule: its machines, its faults, and the checks.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_socket::memory::{Faults, Health};
use coyote_socket::{Link, MemoryNetwork, Options};

use super::witness::{Witness, Witnessed};
use super::{FaultKind, Report, Schedule, Simulator, Violation};
use crate::{Config, Event, Game, Mesh, News, PeerId, Phase, Player, Session, Setup};

/// The time in which a match must be whole again.
const RECOVERY: Duration = Duration::from_secs(10);
/// The time for everyone to connect before the match, and to finish it after the checks.
const PATIENCE: Duration = Duration::from_secs(30);
const SERVER: &str = "http://server/#room";
const INTERNET: &str =
    "net1_aaaqeayeaudaocajbifqydiob6pj3t46&via=ws://relay0&via=ws://relay1&ice=none";

pub(super) struct Evening<'a, S: Setup> {
    simulator: &'a Simulator<S>,
    schedule: &'a Schedule,
    network: MemoryNetwork,
    link: Link,
    machines: Vec<Machine<S>>,
    /// The machine of each stay that there has been.
    stays: BTreeMap<PeerId, usize>,
    /// The time since the match was started.
    now: Duration,
    faults: Vec<FaultKind>,
    report: Report,
}

struct Machine<S: Setup> {
    session: Option<Session<Witnessed<S>>>,
    has_quit: bool,
    /// The time that has passed since it was last updated.
    owed: Duration,
    /// How often its present stay has said that it yields.
    yields: u32,
}

impl<S: Setup> Machine<S> {
    fn mesh(&self) -> Option<&Mesh<Witness<S::Game>>> {
        self.session.as_ref()?.mesh()
    }

    fn id(&self) -> Option<PeerId> {
        Some(self.session.as_ref()?.socket().id())
    }
}

impl<'a, S: Setup> Evening<'a, S> {
    pub fn new(simulator: &'a Simulator<S>, schedule: &'a Schedule) -> Self {
        let link = if schedule.has_server { SERVER } else { INTERNET };
        let machine =
            |_| Machine { session: None, has_quit: false, owed: Duration::ZERO, yields: 0 };
        Self {
            simulator,
            schedule,
            network: MemoryNetwork::new(schedule.seed),
            link: link.parse().expect("both links are well formed"),
            machines: (0..schedule.players + schedule.spectators).map(machine).collect(),
            stays: BTreeMap::new(),
            now: Duration::ZERO,
            faults: Vec::new(),
            report: Report::default(),
        }
    }

    pub fn run(mut self) -> Result<Report, Violation> {
        self.play().map(|()| self.report).map_err(|what| {
            let states = self.machines.iter().enumerate().map(|(index, machine)| {
                let state = machine.mesh().map(|mesh| {
                    (
                        mesh.phase(),
                        mesh.own_seats(),
                        mesh.rollback().final_frames(),
                        mesh.view_tag(),
                    )
                });
                let peers = machine.session.as_ref().map(|it| it.socket().peers().count());
                format!("\n  {index}: {state:?}, with {peers:?} peers")
            });
            Violation { at: self.now, what: what + &states.collect::<String>() }
        })
    }

    fn play(&mut self) -> Result<(), String> {
        self.set_faults(Vec::new());
        self.run_until("the room did not gather", |evening| {
            let others = evening.machines.len() - 1;
            evening
                .sessions()
                .all(|it| it.socket().peers().filter(|it| it.is_settled).count() == others)
        })?;
        let sockets = self.sessions().take(self.schedule.players).map(Session::socket);
        let players = sockets.map(|it| Player { peer: it.id(), key: it.key(), seats: 1 });
        let players = players.chain(vec![Player::OPEN; self.schedule.open_seats]).collect();
        let host = self.machines[0].session.as_mut().ok_or("the host is not running")?;
        host.start(Witnessed((self.simulator.setup)()), players).map_err(|it| it.to_string())?;

        self.now = Duration::ZERO;
        let calm_at = Duration::from_millis(self.schedule.end().into());
        while self.now < calm_at + RECOVERY {
            self.apply_schedule();
            self.step()?;
            if self.now > calm_at && !self.is_whole() {
                self.report.recovery = self.now - calm_at;
            }
        }
        if !self.is_whole() {
            return Err("the match is not whole again".to_owned());
        }
        self.finish()
    }

    /// Ends the match half a second from now, and compares everyone's with a straight run.
    fn finish(&mut self) -> Result<(), String> {
        let newest = self.meshes().map(|mesh| mesh.rollback().frames()).max().unwrap_or_default();
        let end = (newest + self.schedule.frames_per_second / 2) as usize;
        for mesh in self.machines.iter_mut().filter_map(|it| it.session.as_mut()?.mesh_mut()) {
            mesh.rollback_mut().game_mut().ends_at = Some(end);
        }
        self.run_until("the match did not finish", |evening| {
            evening.meshes().all(|mesh| mesh.phase() == Phase::Finished)
        })?;
        let first = self.meshes().next().ok_or("nobody is left")?;
        let seats = self.schedule.players + self.schedule.open_seats;
        let mut game = (self.simulator.setup)().build(seats)?;
        let mut state = game.start(seats);
        for (inputs, _) in &first.rollback().game().frames {
            game.step(&mut state, inputs);
        }
        let (checksum, leavers) = (<S::Game>::checksum(&state), first.leavers());
        let ends = |mesh: &Mesh<Witness<S::Game>>| mesh.rollback().game().frames[end - 1].1;
        if !self.meshes().all(|mesh| ends(mesh) == checksum) {
            return Err("the checksums at the end differ".to_owned());
        }
        self.report.leavers = leavers;
        Ok(())
    }

    fn run_until(&mut self, failure: &str, is_done: impl Fn(&Self) -> bool) -> Result<(), String> {
        let deadline = self.now + PATIENCE;
        while self.now < deadline {
            self.step()?;
            if is_done(self) {
                return Ok(());
            }
        }
        Err(failure.to_owned())
    }

    /// Updates each machine that is due, and checks safety.
    fn step(&mut self) -> Result<(), String> {
        let step = Duration::from_secs(1) / self.schedule.frames_per_second;
        self.now += step;
        for index in 0..self.machines.len() {
            if !self.faults.contains(&FaultKind::Crash(index)) {
                self.boot(index)?;
            }
            let machine = &mut self.machines[index];
            machine.owed += step;
            let is_held = self.faults.iter().any(|fault| match *fault {
                FaultKind::Pause(it) => it == index,
                FaultKind::Slow(it, gap) => it == index && machine.owed.as_millis() < gap.into(),
                _ => false,
            });
            let Some(session) = machine.session.as_mut().filter(|_| !is_held) else { continue };
            session.update(std::mem::take(&mut machine.owed), self.simulator.input);
            for event in session.take_events() {
                match event {
                    Event::Refused(error) | Event::Match(News::Failed(error)) => {
                        return Err(format!("machine {index} failed: {error}"));
                    }
                    Event::Match(News::Rewound) => {
                        machine.yields += 1;
                        self.report.yields += 1;
                    }
                    _ => {}
                }
            }
            self.check_safety(index)?;
        }
        Ok(())
    }

    fn check_safety(&mut self, index: usize) -> Result<(), String> {
        let machine = &self.machines[index];
        let Some(mesh) = machine.mesh() else { return Ok(()) };
        let ours = mesh.rollback().game();
        if ours.rewrites > machine.yields || mesh.desyncs().0 > 0 {
            return Err(format!("machine {index} has taken a final frame back, or has a desync"));
        }
        let is_taken = |seat: &usize| mesh.holder(*seat).is_some_and(|it| self.stays[&it] != *seat);
        if let Some(seat) = (0..self.schedule.players).find(is_taken) {
            return Err(format!("machine {index} has seat {seat} held by another's machine"));
        }
        let is_beside =
            |it: &&Mesh<_>| it.leads() && mesh.leads() && it.view_tag() == mesh.view_tag();
        for theirs in self.meshes().filter(is_beside).map(|other| other.rollback().game()) {
            let Some(last) = ours.frames.len().min(theirs.frames.len()).checked_sub(1) else {
                continue;
            };
            if ours.frames[last].1 != theirs.frames[last].1 {
                return Err(format!("machine {index} differs from another on final frame {last}"));
            }
        }
        let stall = Duration::from_secs(mesh.rollback().stalls().longest.into());
        let longest = &mut self.report.longest_stalls[index];
        *longest = (stall / self.schedule.frames_per_second).max(*longest);
        Ok(())
    }

    /// Whether every machine that has not quit is in one view, and plays or watches as it should.
    /// Nobody watches while an open seat is vacant.
    fn is_whole(&self) -> bool {
        let Schedule { players, open_seats, .. } = *self.schedule;
        let view = self.meshes().next().map(Mesh::view_tag);
        self.machines.iter().filter(|it| !it.has_quit).all(|machine| {
            let Some(mesh) = machine.mesh().filter(|mesh| Some(mesh.view_tag()) == view) else {
                return false;
            };
            let holders = Vec::from_iter((0..players + open_seats).map(|seat| mesh.holder(seat)));
            let is_seated = |seat: usize| holders[seat] == self.machines[seat].id();
            let is_running = |peer: &PeerId| self.machines[self.stays[peer]].id() == Some(*peer);
            let is_in_place = match mesh.phase() {
                Phase::Playing => holders.contains(&machine.id()) && mesh.pause().is_none(),
                Phase::Watching => !holders[players..].contains(&None),
                _ => false,
            };
            is_in_place && (0..players).all(is_seated) && holders.iter().flatten().all(is_running)
        })
    }

    fn boot(&mut self, index: usize) -> Result<(), String> {
        if self.machines[index].session.is_some() || self.machines[index].has_quit {
            return Ok(());
        }
        let mut options = Options::new("simulator");
        options.key = index.to_string();
        options.hide_address = self.schedule.has_server && self.schedule.relayed >> index & 1 == 1;
        let socket = self.network.join(&self.link, &options).map_err(|error| error.to_string())?;
        self.stays.insert(socket.id(), index);
        let config =
            Config { frames_per_second: self.schedule.frames_per_second, ..Config::default() };
        let session = Some(Session::new(socket, config));
        self.machines[index] =
            Machine { session, has_quit: false, owed: Duration::ZERO, yields: 0 };
        self.set_faults(self.faults.clone());
        Ok(())
    }

    fn apply_schedule(&mut self) {
        let now = self.now.as_millis() as u32;
        let active = self.schedule.faults.iter().filter(|fault| {
            let is_for_good = matches!(fault.kind, FaultKind::Quit(_));
            fault.at <= now && (now < fault.at + fault.lasts || is_for_good)
        });
        let faults: Vec<_> = active.map(|fault| fault.kind).collect();
        if faults == self.faults {
            return;
        }
        for (index, machine) in self.machines.iter_mut().enumerate() {
            let Some(mesh) = machine.session.as_mut().and_then(Session::mesh_mut) else { continue };
            match [&self.faults, &faults].map(|it| it.contains(&FaultKind::CallsPause(index))) {
                [false, true] => mesh.call_pause(),
                [true, false] => mesh.end_pause(),
                _ => {}
            }
        }
        for fault in Vec::from_iter(faults.iter().filter(|it| !self.faults.contains(it))) {
            let (FaultKind::Crash(index) | FaultKind::Quit(index)) = *fault else { continue };
            let mut others = self.machines.iter().enumerate().filter(|(other, _)| *other != index);
            let is_spare = others.any(|(_, machine)| machine.mesh().is_some_and(Mesh::leads));
            let Some(machine) = self.machines.get_mut(index).filter(|_| is_spare) else { continue };
            machine.has_quit |= *fault == FaultKind::Quit(index);
            if let Some(id) = machine.id().filter(|_| !machine.has_quit) {
                self.network.crash(id);
            }
            machine.session = None;
        }
        self.set_faults(faults);
    }

    fn set_faults(&mut self, faults: Vec<FaultKind>) {
        let trip = Duration::from_millis(self.schedule.ping.into()) / 2;
        let mut network = Faults {
            delay: trip * 4 / 5..=trip * 6 / 5,
            loss: f64::from(self.schedule.loss) / 100.0,
            ..Faults::default()
        };
        let ids = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<_> {
            self.stays.iter().filter(|(_, index)| is_wanted(**index)).map(|(id, _)| *id).collect()
        };
        let block = |network: &mut Faults, from: &[PeerId], to: &[PeerId]| {
            network.blocked.extend(from.iter().flat_map(|from| to.iter().map(|to| (*from, *to))));
        };
        let (all, one) = (ids(&|_| true), |machine| ids(&|index| index == machine));
        for fault in &faults {
            match *fault {
                FaultKind::Unplug(machine) => network.unplugged.extend(one(machine)),
                FaultKind::Deaf(machine) => {
                    block(&mut network, &all, &one(machine));
                    network.offline.extend(one(machine));
                }
                FaultKind::Mute(machine) => {
                    block(&mut network, &one(machine), &all);
                    network.offline.extend(one(machine));
                }
                FaultKind::OneWay(from, to) => block(&mut network, &one(from), &one(to)),
                FaultKind::Split(mask) => {
                    let [these, those] = [1, 0].map(|bit| ids(&|index| mask >> index & 1 == bit));
                    block(&mut network, &these, &those);
                    block(&mut network, &those, &these);
                    network.offline.extend(these.into_iter().filter(|_| self.schedule.has_server));
                }
                FaultKind::Burst(loss, delay) => {
                    network.loss = f64::from(loss) / 100.0;
                    network.delay = trip..=trip + Duration::from_millis(delay.into());
                }
                FaultKind::SignallingDown => network.signalling = Health::Down,
                FaultKind::SignallingHung => network.signalling = Health::Hung,
                FaultKind::RelayDown(relay) => {
                    network.hosts.insert(format!("relay{relay}"), Health::Down);
                }
                FaultKind::RelayRefuses => {
                    network.refusals.insert("relay0".to_owned(), "blocked: banned".to_owned());
                }
                FaultKind::Pause(_)
                | FaultKind::Slow(..)
                | FaultKind::Crash(_)
                | FaultKind::Quit(_)
                | FaultKind::CallsPause(_) => {}
            }
        }
        self.network.edit_faults(|faults| *faults = network);
        self.faults = faults;
    }

    fn sessions(&self) -> impl Iterator<Item = &Session<Witnessed<S>>> {
        self.machines.iter().filter_map(|machine| machine.session.as_ref())
    }

    fn meshes(&self) -> impl Iterator<Item = &Mesh<Witness<S::Game>>> {
        self.machines.iter().filter_map(Machine::mesh)
    }
}
