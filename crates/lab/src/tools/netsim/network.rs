//! The machines of a simulated match, and what passes between them on each tick.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use coyote_core::{FRAMES_PER_SECOND, Input, Seat, State};
use coyote_rollback::{
    CONFIG, Desync, DesyncReport, Journal, Match, MatchId, PeerId, Simulation, Summary,
};
use coyote_session::{Mesh, News, Outgoing, Player, PublicKey};

use super::{Absence, NetSummary, Netsim, NetsimEvent};
use crate::LabError;
use crate::play::link::{Packet, SimulatedLink};
use crate::tools::reference::{ReferenceRun, plant_desync};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// Each machine learns of a crash at a moment of its own, within this many ticks.
const SLOWEST_NOTICE: u32 = 60;

/// A reliable message on its way, with the tick on which it arrives. `None` is the notice of the
/// sender's crash.
type InFlight = (u32, Option<Vec<u8>>);

struct SimulatedPeer {
    mesh: Mesh<Journal>,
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
    machines: BTreeMap<PeerId, SimulatedPeer>,
    arrivals: u64,
    link: SimulatedLink,
    /// The reliable messages in flight, in order, for each sender and receiver.
    messages: BTreeMap<(PeerId, PeerId), VecDeque<InFlight>>,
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

fn key_of(seat: Seat) -> PublicKey {
    PublicKey([seat.index() as u8; 32])
}

impl<'a> Network<'a> {
    pub fn new(simulation: &'a Simulation, plan: &'a Netsim) -> Result<Self, LabError> {
        let seed = simulation.setup().rules().seed;
        let mut network = Self {
            simulation,
            plan,
            machines: BTreeMap::new(),
            arrivals: 0,
            link: SimulatedLink::new(plan.faults, seed),
            messages: BTreeMap::new(),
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
            network.arrive(seat)?;
        }
        let stays = |machine: &SimulatedPeer| {
            plan.absences.iter().all(|absence| absence.seat != machine.seat)
        };
        if let Some(machine) = network.machines.values_mut().max_by_key(|machine| stays(machine)) {
            plant_desync(Match::of(&mut machine.mesh), &plan.soak);
        }
        Ok(network)
    }

    pub fn is_done(&self) -> bool {
        self.diverged.is_some() || self.players().all(|machine| machine.mesh.rollback().is_over())
    }

    /// The peers that have played since they arrived.
    fn players(&self) -> impl Iterator<Item = &SimulatedPeer> {
        self.machines.values().filter(|machine| machine.has_seat)
    }

    pub fn tick(
        &mut self,
        input: &mut impl FnMut(Seat, &State) -> Input,
        watch: &mut impl FnMut(NetsimEvent),
    ) -> Result<(), LabError> {
        self.now += 1;
        self.apply_absences()?;
        self.deliver();
        for peer in Vec::from_iter(self.machines.keys().copied()) {
            self.run(peer, input, watch)?;
            self.send(peer);
        }
        Ok(())
    }

    fn arrive(&mut self, seat: Seat) -> Result<(), LabError> {
        let me = PeerId(self.arrivals);
        self.arrivals += 1;
        let player =
            |seat: Seat| Player { peer: PeerId(seat.index() as u64), key: key_of(seat), seats: 1 };
        let players = self.simulation.setup().seats().map(player).collect();
        let journal = Journal::new(self.simulation.clone(), Some(self.plan.soak.frames));
        let mut mesh = Mesh::play(journal, CONFIG, MatchId(1), players, (me, key_of(seat)))?;
        for (peer, machine) in &mut self.machines {
            machine.mesh.add_peer(me, key_of(seat));
            mesh.add_peer(*peer, key_of(machine.seat));
        }
        let (reference, has_seat) =
            (ReferenceRun::new(self.simulation), !mesh.own_seats().is_empty());
        self.machines
            .insert(me, SimulatedPeer { mesh, seat, reference, has_seat, paused_at: None });
        Ok(())
    }

    fn apply_absences(&mut self) -> Result<(), LabError> {
        let players = || self.machines.iter().filter(|(_, machine)| machine.has_seat);
        let is_due = |absence: &Absence, machine: &SimulatedPeer| {
            machine.seat == absence.seat && machine.mesh.rollback().frames() >= absence.leave
        };
        // The last player waits to leave until someone who is returning has taken their seat.
        let mut absences = self.to_leave.iter().enumerate().filter(|_| players().count() > 1);
        let leaver = absences.find_map(|(index, absence)| {
            players().find(|(_, machine)| is_due(absence, machine)).map(|(peer, _)| (index, *peer))
        });
        if let Some((index, leaver)) = leaver {
            self.to_return.push(self.to_leave.remove(index));
            self.machines.remove(&leaver);
            for peer in self.machines.keys() {
                let noticed = self.now + self.rng.u32(1..=SLOWEST_NOTICE);
                self.messages.entry((leaver, *peer)).or_default().push_back((noticed, None));
            }
        }
        let frame = self.players().next().map_or(0, |oldest| oldest.mesh.rollback().frames());
        let is_back = |absence: &mut Absence| absence.rejoin.is_some_and(|at| at <= frame);
        let due: Vec<_> = self.to_return.extract_if(.., is_back).collect();
        due.into_iter().try_for_each(|absence| self.arrive(absence.seat))
    }

    fn deliver(&mut self) {
        for Packet { from, to, bytes } in self.link.wait(TICK) {
            if let Some(machine) = self.machines.get_mut(&to) {
                machine.mesh.receive_packet(from, &bytes);
            }
        }
        for (&(from, to), messages) in &mut self.messages {
            while let Some((_, message)) = messages.pop_front_if(|(due, _)| *due <= self.now) {
                match (self.machines.get_mut(&to), message) {
                    (Some(machine), Some(message)) => machine.mesh.receive_message(from, &message),
                    (Some(machine), None) => {
                        machine.paused_at = Some(self.now).filter(|_| machine.has_seat);
                        machine.mesh.remove_peer(from, true);
                    }
                    (None, _) => {}
                }
            }
        }
    }

    /// Ticks one machine.
    fn run(
        &mut self,
        peer: PeerId,
        input: &mut impl FnMut(Seat, &State) -> Input,
        watch: &mut impl FnMut(NetsimEvent),
    ) -> Result<(), LabError> {
        let Some(machine) = self.machines.get_mut(&peer) else { return Ok(()) };
        let before = machine.mesh.rollback().stalls();
        machine.mesh.update(TICK, |seat, state| input(Seat::ALL[seat], state));
        let after = machine.mesh.rollback().stalls();
        self.ticks += after.ticks - before.ticks;
        self.stalls += after.stalled - before.stalled;
        for news in machine.mesh.take_news() {
            match news {
                News::Desync(report) => {
                    let report = DesyncReport::from(*report);
                    if self.reported.replace(report.desync.clone()).as_ref() != Some(&report.desync)
                    {
                        watch(NetsimEvent::Desync(&report));
                    }
                }
                News::Returned { seat, .. }
                    if !machine.has_seat && machine.mesh.own_seats().contains(&seat) =>
                {
                    self.rejoins += 1;
                    machine.has_seat = true;
                }
                News::Rewound => machine.reference = ReferenceRun::new(self.simulation),
                News::Failed(error) => return Err(error.into()),
                _ => {}
            }
        }
        let has_desync = machine.mesh.desyncs().0 > 0;
        let game = Match::of(&mut machine.mesh);
        if has_desync {
            // A planted fault strikes once, or the same frame could never be played again.
            game.tamper_with(|_, _| {});
        }
        let frames = game.take_final_frames();
        game.take_cues();
        if let Some(paused_at) = machine.paused_at.take_if(|_| !frames.is_empty()) {
            self.longest_pause = self.longest_pause.max(self.now - paused_at);
        }
        self.diverged = self.diverged.take().or(machine.reference.follow(&frames));
        let new = &frames[frames.partition_point(|frame| frame.number < self.final_frames)..];
        self.final_frames += new.len() as u32;
        watch(NetsimEvent::Frames(new));
        Ok(())
    }

    fn send(&mut self, from: PeerId) {
        let machine = self.machines.get_mut(&from);
        for (to, outgoing) in machine.map(|it| it.mesh.take_outgoing()).unwrap_or_default() {
            match outgoing {
                Outgoing::Packet(bytes) => self.link.send(Packet { from, to, bytes }),
                Outgoing::Message(bytes) => {
                    let due = self.now + self.message_ticks();
                    self.messages.entry((from, to)).or_default().push_back((due, Some(bytes)));
                }
            }
        }
    }

    /// How many ticks a message takes to arrive. One that is lost is sent again a round trip later.
    fn message_ticks(&mut self) -> u32 {
        let faults = self.plan.faults;
        let losses = (0..10).take_while(|_| self.rng.f64() < faults.loss).count() as u32;
        let time = faults.round_trip / 2
            + faults.jitter.mul_f64(self.rng.f64())
            + faults.round_trip * losses;
        time.div_duration_f64(TICK).ceil() as u32
    }

    pub fn summarize(&self) -> NetSummary {
        let summaries: Vec<_> =
            self.players().map(|machine| Summary::from(&machine.mesh)).collect();
        let mut summary = summaries.first().cloned().unwrap_or_default();
        let mismatch = summaries.iter().any(|other| other.checksum != summary.checksum);
        let mismatch = mismatch.then(|| Desync::in_checksum(summary.frames.saturating_sub(1)));
        // Only peers that had simulated the frame know its field.
        summary.desync = self.reported.clone().or(summary.desync);
        let most = summaries.iter().map(|other| other.desyncs).max().unwrap_or_default();
        summary.desyncs = most.max(self.reported.is_some().into());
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
