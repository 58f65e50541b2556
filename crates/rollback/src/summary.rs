//! The figures of a run, counted from final frames only.

use std::fmt;

use coyote_core::{Checksum, Event, Seat, State};
use coyote_mechanics::{JumpKind, Vec3};
use serde::Serialize;

use crate::{Desync, Frame};

/// What a run came to. It serializes to the JSON line that the commands print.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// How many frames are final.
    pub frames: u32,
    /// The checksum of the state after the last of them.
    pub checksum: Checksum,
    /// How many desyncs were found.
    pub desyncs: u32,
    /// How often an earlier state was loaded.
    pub rollbacks: u32,
    /// Contacts that hurt.
    pub hits: u32,
    /// Those of them that were a multi-hit's second or later on its target.
    pub multi_hits: u32,
    /// Jumps that were pressed early.
    pub buffered_jumps: u32,
    /// Jumps that were pressed late.
    pub coyote_jumps: u32,
    /// The multi-hits whose frame was last simulated in a rollback.
    pub resimulated_multi_hits: u32,
    /// The buffered jumps whose frame was last simulated in a rollback.
    pub resimulated_buffered_jumps: u32,
    /// What came of the arena, the items and the mode.
    #[serde(flatten)]
    pub happenings: Happenings,
    /// The first desync, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub desync: Option<Desync>,
}

/// How much of what arenas, items and modes add took place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Happenings {
    /// How often a fighter came back within a round.
    pub respawns: u32,
    /// How often one picked an item up.
    pub pickups: u32,
    /// The frames in which a platform carried a fighter, for each fighter.
    pub carried_frames: u32,
}

impl Happenings {
    /// Takes in a frame that ended in `state`.
    pub fn count(&mut self, state: &State, events: &[Event]) {
        let fighters = Seat::ALL.map(|seat| state.fighter(seat)).into_iter();
        let riders = fighters
            .filter(|fighter| fighter.platform().is_some() && fighter.drift() != Vec3::ZERO);
        self.carried_frames = self.carried_frames.saturating_add(riders.count() as u32);
        self.respawns +=
            events.iter().filter(|event| matches!(event, Event::Respawn { .. })).count() as u32;
        self.pickups +=
            events.iter().filter(|event| matches!(event, Event::Pickup { .. })).count() as u32;
    }
}

impl fmt::Display for Happenings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "respawns        {}", self.respawns)?;
        writeln!(out, "pickups         {}", self.pickups)?;
        writeln!(out, "carried frames  {}", self.carried_frames)
    }
}

impl Summary {
    /// Counts a desync, and keeps it if it is the earliest.
    pub fn record_desync(&mut self, desync: Desync) {
        self.desyncs += u32::from(self.desync.as_ref() != Some(&desync));
        self.desync =
            self.desync.take().filter(|known| known.frame < desync.frame).or(Some(desync));
    }

    pub(crate) fn count(&mut self, frame: &Frame, checksum: Checksum) {
        let resimulated = u32::from(frame.resimulated_from.is_some());
        self.frames = frame.number + 1;
        self.checksum = checksum;
        self.happenings.count(&frame.state, &frame.events);
        for event in &frame.events {
            match event {
                Event::Hit(hit) if hit.outcome.hurts() => {
                    let repeated = u32::from(hit.earlier_hits > 0);
                    self.hits += 1;
                    self.multi_hits += repeated;
                    self.resimulated_multi_hits += repeated * resimulated;
                }
                Event::Jump { how: JumpKind::Buffered, .. } => {
                    self.buffered_jumps += 1;
                    self.resimulated_buffered_jumps += resimulated;
                }
                Event::Jump { how: JumpKind::Coyote, .. } => self.coyote_jumps += 1,
                _ => {}
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "frames          {}", self.frames)?;
        writeln!(out, "checksum        {}", self.checksum)?;
        writeln!(out, "rollbacks       {}", self.rollbacks)?;
        writeln!(out, "hits            {}", self.hits)?;
        writeln!(
            out,
            "multi-hits      {} ({} resimulated)",
            self.multi_hits, self.resimulated_multi_hits
        )?;
        writeln!(
            out,
            "buffered jumps  {} ({} resimulated)",
            self.buffered_jumps, self.resimulated_buffered_jumps
        )?;
        writeln!(out, "coyote jumps    {}", self.coyote_jumps)?;
        write!(out, "{}desyncs         {}", self.happenings, self.desyncs)
    }
}
