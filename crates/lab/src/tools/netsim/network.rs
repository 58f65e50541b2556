//! The machines of a simulated match, and what passes between them on each tick.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use coyote_core::{FRAMES_PER_SECOND, Input, Seat, State};
use coyote_rollback::{Desync, MatchId, Mesh, News, Peer, Simulation, Tick};

use super::{Absence, NetSummary, Netsim, NetsimEvent};
use crate::LabError;
use crate::play::link::{Packet, SimulatedLink};
use crate::tools::reference::{ReferenceRun, plant_desync};

/// Each machine learns of a crash at a moment of its own, within this many ticks.
const SLOWEST_NOTICE: u32 = 60;
/// A player who is ahead leaves out one tick in this many, much as a real one slows down.
const TICKS_PER_YIELD: u32 = 12;
const ID: MatchId = MatchId(1);

/// A note on its way, with the tick on which it arrives. `None` is the notice of the sender's
/// crash.
type InFlightNote = (u32, Option<Vec<u8>>);

struct SimulatedPeer {
    mesh: Mesh,
    seat: Seat,
    reference: ReferenceRun,
    /// Whether this peer has played since it arrived.
    has_seat: bool,
    /// The tick on which this peer learnt of a crash, until it plays on.
    paused_at: Option<u32>,
}

pub(super) struct Network<'a> {
    simulation: &'a Simulation,
    plan: &'a Netsim,
    machines: BTreeMap<Peer, SimulatedPeer>,
    arrivals: u32,
    link: SimulatedLink,
    /// The reliable messages in flight, in order, for each sender and receiver.
    notes: BTreeMap<(Peer, Peer), VecDeque<InFlightNote>>,
    to_leave: Vec<Absence>,
    to_return: Vec<Absence>,
    rng: fastrand::Rng,
    now: u32,
    pub final_frames: u32,
    reported: Option<Desync>,
    /// The first difference between a peer and the reference run. It ends the match.
    diverged: Option<Desync>,
    ticks: u32,
    stalls: u32,
    rejoins: u32,
    longest_pause: u32,
}

impl<'a> Network<'a> {
    pub fn new(simulation: &'a Simulation, plan: &'a Netsim) -> Self {
        let seed = simulation.setup().rules().seed;
        let mut network = Self {
            simulation,
            plan,
            machines: BTreeMap::new(),
            arrivals: 0,
            link: SimulatedLink::new(plan.faults, seed),
            notes: BTreeMap::new(),
            to_leave: plan.absences.clone(),
            to_return: Vec::new(),
            rng: fastrand::Rng::with_seed(seed),
            now: 0,
            final_frames: 0,
            reported: None,
            diverged: None,
            ticks: 0,
            stalls: 0,
            rejoins: 0,
            longest_pause: 0,
        };
        for seat in simulation.setup().seats() {
            network.arrive(seat, None);
        }
        let stays = |machine: &SimulatedPeer| {
            plan.absences.iter().all(|absence| absence.seat != machine.seat)
        };
        if let Some(machine) = network.machines.values_mut().max_by_key(|machine| stays(machine)) {
            plant_desync(machine.mesh.game_mut(), &plan.soak);
        }
        network
    }

    pub fn is_done(&self) -> bool {
        self.diverged.is_some() || self.players().all(|machine| machine.mesh.game().is_over())
    }

    /// The peers that have played since they arrived. Once they have finished, no returning peer
    /// can catch up.
    fn players(&self) -> impl Iterator<Item = &SimulatedPeer> {
        self.machines.values().filter(|machine| machine.has_seat)
    }

    pub fn tick(
        &mut self,
        input: &mut impl FnMut(Seat, &State) -> Input,
        watch: &mut impl FnMut(NetsimEvent),
    ) -> Result<(), LabError> {
        self.now += 1;
        self.apply_absences();
        self.deliver();
        // GGRS works out who is ahead by the wall clock, which means nothing here, so the
        // simulation holds back whoever is ahead.
        let frame = |machine: &SimulatedPeer| {
            machine.mesh.is_warm().then(|| machine.mesh.game().state().frame())
        };
        let slowest = self
            .machines
            .values()
            .filter_map(frame)
            .min()
            .filter(|_| self.now.is_multiple_of(TICKS_PER_YIELD));
        let is_ahead =
            |machine| frame(machine).zip(slowest).is_some_and(|(frame, slowest)| frame > slowest);
        let due: Vec<_> = self
            .machines
            .iter()
            .filter(|(_, machine)| !is_ahead(machine))
            .map(|(peer, _)| *peer)
            .collect();
        due.into_iter().try_for_each(|peer| self.run(peer, input, watch))
    }

    fn arrive(&mut self, seat: Seat, source: Option<Peer>) {
        let simulation = self.simulation.clone();
        let me = Peer(self.arrivals);
        let seats: Vec<_> = (0..).map(Peer).take(simulation.setup().seats().count()).collect();
        let mesh = match source {
            Some(source) => Mesh::watch(simulation, ID, &seats, me, source),
            None => Mesh::play(simulation, ID, &seats, me),
        };
        let mesh = mesh.ending_at(Some(self.plan.soak.frames));
        let reference = ReferenceRun::new(self.simulation);
        self.machines.insert(
            me,
            SimulatedPeer { mesh, seat, reference, has_seat: source.is_none(), paused_at: None },
        );
        self.arrivals += 1;
    }

    fn apply_absences(&mut self) {
        let players = || self.machines.iter().filter(|(_, machine)| machine.has_seat);
        let is_due = |absence: &Absence, machine: &SimulatedPeer| {
            machine.seat == absence.seat && machine.mesh.game().state().frame() >= absence.leave
        };
        // The last player waits to leave until someone who is returning has taken their seat.
        let leaver = self.to_leave.iter().enumerate().filter(|_| players().count() > 1).find_map(
            |(index, absence)| {
                players()
                    .find(|(_, machine)| is_due(absence, machine))
                    .map(|(peer, _)| (index, *peer))
            },
        );
        if let Some((index, leaver)) = leaver {
            self.to_return.push(self.to_leave.remove(index));
            self.machines.remove(&leaver);
            for peer in self.machines.keys() {
                let noticed = self.now + self.rng.u32(1..=SLOWEST_NOTICE);
                self.notes.entry((leaver, *peer)).or_default().push_back((noticed, None));
            }
        }
        let Some((&source, oldest)) = self.machines.iter().find(|(_, machine)| machine.has_seat)
        else {
            return;
        };
        let frame = oldest.mesh.game().state().frame();
        let due: Vec<_> = self
            .to_return
            .extract_if(.., |absence| absence.rejoin.is_some_and(|at| at <= frame))
            .collect();
        for absence in due {
            self.arrive(absence.seat, Some(source));
        }
        self.offer_seats();
    }

    fn offer_seats(&mut self) {
        let waiting = self
            .machines
            .iter()
            .filter(|(_, machine)| !machine.mesh.is_seated() && machine.mesh.has_caught_up());
        let claims: Vec<_> =
            waiting.map(|(peer, machine)| (*peer, machine.seat, machine.mesh.source())).collect();
        for (peer, seat, source) in claims {
            if let Some(host) = source.and_then(|source| self.machines.get_mut(&source)) {
                host.mesh.admit(peer, seat);
            }
        }
    }

    fn deliver(&mut self) {
        for Packet { from, to, bytes } in
            self.link.wait(Duration::from_secs(1) / FRAMES_PER_SECOND.into())
        {
            if let Some(machine) = self.machines.get_mut(&to) {
                machine.mesh.receive(from, &bytes);
            }
        }
        for (&(from, to), notes) in &mut self.notes {
            while let Some((_, note)) = notes.pop_front_if(|(due, _)| *due <= self.now) {
                match (self.machines.get_mut(&to), note) {
                    (Some(machine), Some(note)) => machine.mesh.hear(from, &note),
                    (Some(machine), None) => {
                        machine.paused_at = Some(self.now).filter(|_| machine.has_seat);
                        machine.mesh.lose(from);
                    }
                    (None, _) => {}
                }
            }
        }
    }

    /// Ticks one machine.
    fn run(
        &mut self,
        peer: Peer,
        input: &mut impl FnMut(Seat, &State) -> Input,
        watch: &mut impl FnMut(NetsimEvent),
    ) -> Result<(), LabError> {
        let Some(machine) = self.machines.get_mut(&peer) else { return Ok(()) };
        let tick = machine.mesh.tick(input)?;
        let is_warm = machine.mesh.is_warm();
        let game = machine.mesh.game_mut();
        if is_warm {
            self.ticks += 1;
            if tick == Tick::Stalled {
                self.stalls += 1;
            }
            if !machine.has_seat {
                self.rejoins += 1;
                machine.has_seat = true;
            }
        }
        if let Some(paused_at) = machine.paused_at.take_if(|_| tick == Tick::Advanced) {
            self.longest_pause = self.longest_pause.max(self.now - paused_at);
        }

        let frames = game.take_final_frames();
        game.take_cues();
        self.diverged = self.diverged.take().or(machine.reference.follow(&frames));
        let new = &frames[frames.partition_point(|frame| frame.number < self.final_frames)..];
        self.final_frames += new.len() as u32;
        watch(NetsimEvent::Frames(new));
        for news in machine.mesh.take_news() {
            let News::Desync(report) = news else { continue };
            if self.reported.replace(report.desync.clone()).as_ref() != Some(&report.desync) {
                watch(NetsimEvent::Desync(&report));
            }
        }
        if machine.mesh.game().summary().desyncs > 0 {
            // A planted fault strikes once, or the same frame could never be played again.
            machine.mesh.game_mut().tamper_with(|_, _| {});
        }

        for (to, bytes) in machine.mesh.take_packets() {
            self.link.send(Packet { from: peer, to, bytes });
        }
        for (to, note) in machine.mesh.take_notes() {
            let due = self.now + self.note_ticks();
            // A peer learns of a crash from before its own arrival when it first writes to the
            // crashed peer.
            let lost = !self.machines.contains_key(&to);
            let (line, note) = if lost { ((to, peer), None) } else { ((peer, to), Some(note)) };
            let notes = self.notes.entry(line).or_default();
            if !lost || notes.is_empty() && self.machines[&peer].mesh.others().contains(&to) {
                notes.push_back((due, note));
            }
        }
        Ok(())
    }

    /// How many ticks a note takes to arrive. One that is lost is sent again a round trip later.
    fn note_ticks(&mut self) -> u32 {
        let faults = self.plan.faults;
        let losses = (0..10).take_while(|_| self.rng.f64() < faults.loss).count() as u32;
        let time = faults.round_trip / 2
            + faults.jitter.mul_f64(self.rng.f64())
            + faults.round_trip * losses;
        (time.as_secs_f64() * f64::from(FRAMES_PER_SECOND)).ceil() as u32
    }

    pub fn summarize(&self) -> NetSummary {
        let summaries = || self.players().map(|machine| machine.mesh.game().summary());
        let mut summary = summaries().next().cloned().unwrap_or_default();
        let mismatch = summaries().any(|other| other.checksum != summary.checksum);
        let mismatch = mismatch.then(|| Desync::in_checksum(summary.frames.saturating_sub(1)));
        // Only peers that had simulated the frame know its field.
        summary.desync = self.reported.clone().or(summary.desync);
        summary.desyncs = summaries()
            .map(|other| other.desyncs)
            .max()
            .unwrap_or_default()
            .max(self.reported.is_some().into());
        if let Some(desync) = self.diverged.clone().or(mismatch) {
            summary.record_desync(desync);
        }
        let returning =
            self.to_leave.iter().chain(&self.to_return).filter(|absence| absence.rejoin.is_some());
        let waiting =
            self.machines.values().filter(|machine| !machine.has_seat).map(|machine| machine.seat);
        NetSummary {
            summary,
            late_returns: waiting.chain(returning.map(|absence| absence.seat)).collect(),
            stalled_percent: 100.0 * f64::from(self.stalls) / f64::from(self.ticks.max(1)),
            rejoins: self.rejoins,
            longest_pause_ticks: self.longest_pause,
        }
    }
}
