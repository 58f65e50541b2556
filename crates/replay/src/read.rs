//! Opens a replay, as far as it is whole, and shows any frame of it from the track.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use coyote_core::view::View;
use coyote_core::{Checksum, Event, Inputs, MatchSetup, Seat};
use coyote_rollback::{Desync, Simulation};
use serde::Serialize;

use crate::chunk::{self, Chunk, Chunks, kind};
use crate::parts::{Block, Dispute, Header};
use crate::record::FRAMES_PER_BLOCK;
use crate::{MAX_BYTES, MAX_FRAMES, ReplayError, fingerprint_for, track};

/// Real chunks unpack to a few times their size. This keeps a made-up file from taking minutes.
const MOST_UNPACKED: usize = 512 << 20;

/// How a replay's file ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "ending", rename_all = "snake_case")]
pub enum Ending {
    /// Its recording was finished.
    Whole,
    /// It stops early, as after a crash. What is there is sound.
    CutShort,
    /// Part of it has changed since it was written. What comes before that is sound.
    Damaged {
        /// Where that part starts.
        byte: usize,
    },
}

/// One frame, as it was seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The picture after it.
    pub view: View,
    /// What happened in it.
    pub events: Vec<Event>,
}

/// A frame worth jumping to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// Its number.
    pub frame: u32,
    /// Whether someone went out in it, rather than was only hit.
    pub is_knockout: bool,
}

/// A recorded match.
pub struct Replay {
    simulation: Simulation,
    blank: View,
    version: String,
    fingerprint: Checksum,
    pub(crate) state_fingerprint: Option<Checksum>,
    /// Whether this build plays it as it was recorded, once that has been asked.
    plays_alike: OnceLock<bool>,
    players: Vec<String>,
    pub(crate) inputs: Vec<Inputs>,
    highlights: Vec<Highlight>,
    ending: Ending,
    pub(crate) blocks: Vec<Stored>,
    pub(crate) dispute: Option<Dispute>,
    /// The moments of the block that was last looked at, and its place.
    unpacked: Mutex<(usize, Vec<Moment>)>,
}

pub(crate) struct Stored {
    /// The number of the frame after its last.
    pub end: u32,
    pub checksum: Checksum,
    packed: Vec<u8>,
}

impl Stored {
    pub fn unpack(&self) -> Option<Block> {
        postcard::from_bytes(&chunk::unpack(&self.packed)?).ok()
    }
}

impl Replay {
    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| ReplayError::Unreadable(error.to_string()))
            .and_then(|_| Self::read(&bytes))
    }

    /// Reads a file's bytes. One that is cut short or damaged opens as far as it is sound, and its
    /// [`ending`](Self::ending) says so.
    pub fn read(file: &[u8]) -> Result<Self, ReplayError> {
        let mut chunks = Chunks::open(file)?;
        let mut replay = Self::begin(chunks.next())?;
        let mut unpacked = 0;
        replay.ending = loop {
            if file.len() > MAX_BYTES || unpacked > MOST_UNPACKED || replay.frames() > MAX_FRAMES {
                return Err(ReplayError::TooLarge);
            }
            match chunks.next() {
                Ok(Chunk { kind: kind::END, .. }) => break Ending::Whole,
                Ok(chunk) => match replay.add(&chunk) {
                    Some(bytes) => unpacked += bytes,
                    None => break chunks.damage(),
                },
                Err(ending) => break ending,
            }
        };
        Ok(replay)
    }

    fn begin(first: Result<Chunk, Ending>) -> Result<Self, ReplayError> {
        let fault = |fault: &str| ReplayError::Setup(fault.to_owned());
        let first = first.map_err(|ending| {
            fault(if ending == Ending::CutShort { "cut short" } else { "damaged" })
        })?;
        let text = chunk::unpack(first.packed)
            .filter(|_| first.kind == kind::HEADER)
            .ok_or_else(|| fault("damaged"))?;
        let Header::<MatchSetup> { version, fingerprint, state_fingerprint, mut players, setup } =
            serde_json::from_slice(&text)
                .map_err(|error| fault(&format!("not fit to be played: {error}")))?;
        players.resize(setup.seats().count(), String::new());
        let simulation = Simulation::new(setup);
        let (inputs, highlights, blocks, dispute, unpacked, plays_alike) = Default::default();
        let (blank, ending) = (simulation.view(&simulation.first_state()), Ending::CutShort);
        Ok(Self {
            simulation,
            blank,
            version,
            fingerprint,
            state_fingerprint,
            plays_alike,
            players,
            inputs,
            highlights,
            ending,
            blocks,
            dispute,
            unpacked,
        })
    }

    /// Takes in a chunk, and gives its unpacked size. `None` if it makes no sense.
    fn add(&mut self, chunk: &Chunk) -> Option<usize> {
        let content = chunk::unpack(chunk.packed)?;
        match chunk.kind {
            kind::FRAMES => {
                let block = postcard::from_bytes::<Block>(&content)
                    .ok()
                    .filter(|block| block.first_frame == self.frames())?;
                for (frame, moment) in (block.first_frame..).zip(self.moments(&block)?) {
                    let is_knockout =
                        moment.events.iter().any(|event| matches!(event, Event::Out { .. }));
                    let is_hit =
                        |event: &Event| matches!(event, Event::Hit(hit) if hit.outcome.hurts());
                    let stands_out = is_knockout || moment.events.iter().any(is_hit);
                    self.highlights.extend(stands_out.then_some(Highlight { frame, is_knockout }));
                }
                self.inputs.extend(block.inputs.into_iter().map(bytemuck::cast::<_, Inputs>));
                let (end, checksum) = (self.frames(), Checksum(block.checksum));
                self.blocks.push(Stored { end, checksum, packed: chunk.packed.to_vec() });
            }
            kind::DESYNC => self.dispute = Some(serde_json::from_slice(&content).ok()?),
            _ => {}
        }
        Some(content.len())
    }

    fn moments(&self, block: &Block) -> Option<Vec<Moment>> {
        ((1..=FRAMES_PER_BLOCK).contains(&block.inputs.len())
            && block.track.len() == block.inputs.len())
        .then_some(())?;
        let mut moments = Vec::new();
        for (frame, rows) in (block.first_frame..).zip(block.frames()) {
            let mut view = track::read(&rows, self.blank.clone(), self.simulation.setup())?;
            view.frame = frame + 1;
            moments.push(Moment { view, events: Vec::new() });
        }
        for (index, text) in &block.events {
            // An event of a kind that this build does not know is left out.
            let Moment { view, events } = moments.get_mut(usize::from(*index))?;
            events.extend(
                serde_json::from_str(text)
                    .ok()
                    .filter(|event| fits(event, self.simulation.setup(), view.round)),
            );
        }
        Some(moments)
    }

    /// How `frame` looked and what happened in it, unless it is past the end. This needs no rules.
    pub fn moment(&self, frame: u32) -> Option<Moment> {
        let place = self.blocks.partition_point(|block| block.end <= frame);
        let (stored, mut unpacked) =
            (self.blocks.get(place)?, self.unpacked.lock().unwrap_or_else(PoisonError::into_inner));
        if unpacked.0 != place || unpacked.1.is_empty() {
            *unpacked = (place, self.moments(&stored.unpack()?)?);
        }
        unpacked.1.iter().rev().nth((stored.end - 1 - frame) as usize).cloned()
    }

    /// The setup and the stage.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The players' names, by seat, as they were written.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The version of the game that recorded it.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The checksum that was recorded after its last frame.
    pub fn checksum(&self) -> Checksum {
        self.blocks
            .last()
            .map_or_else(|| self.simulation.first_state().checksum(), |block| block.checksum)
    }

    /// The frames with a hit or a knockout, in order.
    pub fn highlights(&self) -> &[Highlight] {
        &self.highlights
    }

    /// Whether the file is whole.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The desync that it is a report of, if it is one.
    pub fn desync(&self) -> Option<Desync> {
        self.dispute.as_ref().map(|dispute| Desync::new(dispute.frame, &dispute.field))
    }

    /// Every frame's inputs, if they lead to the same match in this build. Where the build that
    /// recorded it had another fingerprint, the first call plays it through to see.
    pub fn inputs(&self) -> Result<&[Inputs], ReplayError> {
        let is_same_build = || self.fingerprint == fingerprint_for(self.simulation.setup());
        let plays_alike = self
            .plays_alike
            .get_or_init(|| is_same_build() || matches!(self.simulate(), Ok((_, None))));
        if *plays_alike { Ok(&self.inputs) } else { Err(ReplayError::OtherRules) }
    }
}

/// Whether all that `event` names is in the match, whose `round` it is.
fn fits(event: &Event, setup: &MatchSetup, round: u16) -> bool {
    let (_, arena) = setup.rules().arena_in(round);
    let has_item =
        |item: coyote_core::data::ItemId| usize::from(item.0) < setup.rules().items.len();
    let is_taken = |seat: Seat| setup.seats().any(|taken| taken == seat);
    let has_move = |seat, move_id: coyote_core::data::MoveId| {
        is_taken(seat) && setup.fighter(seat).move_at(move_id.index()).is_some()
    };
    match *event {
        Event::Hit(hit) => has_move(hit.actor, hit.move_id) && is_taken(hit.target),
        Event::Attack { actor, move_id, .. } => has_move(actor, move_id),
        Event::GrabBreak { actor, from, .. } => is_taken(actor) && is_taken(from),
        Event::Out { actor, by, .. } => is_taken(actor) && by.is_none_or(is_taken),
        Event::HazardHit { target, hazard, .. } => {
            is_taken(target) && usize::from(hazard) < arena.hazards.len()
        }
        Event::Crumble { platform, .. } => usize::from(platform) < arena.platforms.len(),
        Event::ItemComing { item, .. } => has_item(item),
        Event::Pickup { actor, item, .. } | Event::ItemLost { actor, item, .. } => {
            is_taken(actor) && has_item(item)
        }
        Event::Jump { actor, .. }
        | Event::Land { actor, .. }
        | Event::Dodge { actor, .. }
        | Event::GuardBreak { actor, .. }
        | Event::Spring { actor, .. }
        | Event::Respawn { actor, .. } => is_taken(actor),
        Event::RoundStart { .. }
        | Event::RoundEnd { .. }
        | Event::MatchEnd { .. }
        | Event::HillMove => true,
        _ => false,
    }
}
