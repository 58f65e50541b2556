//! Real GGRS peers in one process, over a faulty link, faster than real time.
//!
//! GGRS reads the wall clock for its resends, so a run is seeded but not exactly repeatable. Its
//! check does not need it to be: every peer must equal a straight run of the final inputs.

use std::time::Duration;

use coyote_core::{FRAMES_PER_SECOND, Input, Seat, State};
use coyote_rollback::{Desync, Match, MatchError, MatchId, Owner, Peer, Summary, Tick, Venue};
use serde::Serialize;

use crate::audit::{Audit, plant_desync};
use crate::link::{Link, Packet};
use crate::{LabError, LinkFaults, Soak};

/// Loss, and the counting of stalls, begin at this frame. A packet lost before it would have to
/// wait for GGRS's resend, which takes real time.
const WARM_UP_FRAMES: u32 = 30;
/// When everyone is stalled and nothing is in flight, only that resend can help, so wait for it.
const RESEND_WAIT: Duration = Duration::from_millis(210);
/// Gives up after this many such waits with no new final frame.
const MOST_WAITS: u32 = 25;

/// The result of [`netsim`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NetSummary {
    /// The first peer's figures, and any peer's desync.
    #[serde(flatten)]
    pub summary: Summary,
    /// The share of all peers' ticks that waited for inputs, from 0 to 100.
    pub stalled_percent: f64,
}

struct Machine {
    game: Match,
    audit: Audit,
    ticks: u32,
    stalls: u32,
}

/// Plays a match with one peer a seat. It stops at the first desync, which the summary then names.
pub fn netsim(
    venue: &Venue,
    soak: Soak,
    faults: LinkFaults,
    mut input: impl FnMut(Seat, &State) -> Input,
) -> Result<NetSummary, LabError> {
    let mut machines =
        venue.setup().seats().map(|seat| Machine::new(venue, seat, soak)).collect::<Result<Vec<_>, _>>()?;
    if let Some(last) = machines.last_mut() {
        plant_desync(&mut last.game, soak.plant_desync);
    }
    let mut link = Link::new(faults, venue.setup().rules().seed);
    let (mut desync, mut waits, mut progress) = (None, 0, 0);
    while desync.is_none() && !machines.iter().all(|machine| machine.game.is_over()) {
        for Packet { from, to, bytes } in link.wait(Duration::from_secs(1) / FRAMES_PER_SECOND.into()) {
            machines[usize::from(to.0)].game.receive(from, &bytes);
        }
        let mut moving = false;
        for (from, machine) in (0..).map(Peer).zip(&mut machines) {
            match machine.tick(&mut input) {
                Ok(tick) => moving |= tick == Tick::Advanced,
                Err(MatchError::Desync(found)) => desync = desync.or(Some(found)),
                Err(error) => return Err(error.into()),
            }
            let may_be_lost = machine.is_warm();
            machine
                .game
                .take_packets()
                .into_iter()
                .for_each(|(to, bytes)| link.send(Packet { from, to, bytes }, may_be_lost));
        }
        let frames = machines.iter().map(|machine| machine.game.summary().frames).min().unwrap_or_default();
        if frames > progress {
            (progress, waits) = (frames, 0);
        } else if !moving && link.is_idle() {
            waits += 1;
            if waits > MOST_WAITS {
                return Err(LabError::Stuck(frames));
            }
            std::thread::sleep(RESEND_WAIT);
        }
    }
    Ok(summarize(&machines, desync))
}

impl Machine {
    fn new(venue: &Venue, own: Seat, soak: Soak) -> Result<Self, MatchError> {
        let owner = |seat: Seat| if seat == own { Owner::Local } else { Owner::Remote(Peer(seat.index() as u8)) };
        let owners: Vec<_> = venue.setup().seats().map(owner).collect();
        let game = Match::online(venue.clone(), &owners, MatchId(1))?.ending_at(Some(soak.frames));
        Ok(Self { game, audit: Audit::new(venue), ticks: 0, stalls: 0 })
    }

    fn is_warm(&self) -> bool {
        self.game.state().frame() >= WARM_UP_FRAMES
    }

    fn tick(&mut self, input: impl FnMut(Seat, &State) -> Input) -> Result<Tick, MatchError> {
        let counts = self.is_warm() && !self.game.is_over();
        let tick = self.game.tick(input);
        self.ticks += u32::from(counts);
        self.stalls += u32::from(counts && tick == Ok(Tick::Stalled));
        self.audit.follow(&mut self.game).map_or(tick, |desync| Err(MatchError::Desync(desync)))
    }
}

fn summarize(machines: &[Machine], desync: Option<Desync>) -> NetSummary {
    let mut summary = machines[0].game.summary().clone();
    let agreed = machines.iter().all(|machine| machine.game.summary().checksum == summary.checksum);
    if let Some(desync) = desync.or_else(|| (!agreed).then(|| Desync::in_checksum(summary.frames - 1))) {
        summary.record_desync(desync);
    }
    let total = |count: fn(&Machine) -> u32| machines.iter().map(|machine| f64::from(count(machine))).sum::<f64>();
    NetSummary {
        summary,
        stalled_percent: 100.0 * total(|machine| machine.stalls) / total(|machine| machine.ticks).max(1.0),
    }
}
