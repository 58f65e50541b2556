//! Opens a replay, as far as it is whole, and shows any frame of it from the track.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use coyote_core::data::{ItemId, MoveId};
use coyote_core::view::View;
use coyote_core::{Checksum, Event, Inputs, MatchSetup, Seat};
use coyote_rollback::{Desync, Simulation};
use serde::Serialize;

use crate::chunk::{self, Chunk, Chunks, kind};
use crate::parts::{Block, Header, StoredDesync};
use crate::record::FRAMES_PER_BLOCK;
use crate::{FINGERPRINT, MAX_BYTES, MAX_FRAMES, ReplayError, track};

/// Real chunks unpack to a few times their size. This keeps a made-up file from taking minutes.
const MAX_UNPACKED_BYTES: usize = 512 << 20;

/// Whether a replay's file is complete and undamaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "ending", rename_all = "snake_case")]
pub enum Integrity {
    /// The recording was finished.
    Whole,
    /// The file stops early, as after a crash. The frames before the cut are valid.
    CutShort,
    /// Part of the file has changed since it was written. The frames before that part are valid.
    Damaged {
        /// The offset of the damaged chunk.
        byte: usize,
    },
}

/// One frame, as it was seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedFrame {
    /// The view after the frame.
    pub view: View,
    /// What happened in the frame.
    pub events: Vec<Event>,
}

/// A frame worth jumping to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// The frame's number.
    pub frame: u32,
    /// Whether a fighter went out in the frame, and was not only hit.
    pub is_knockout: bool,
}

/// A recorded match.
pub struct Replay {
    simulation: Simulation,
    /// The view of the first state, which each frame's rows are read into.
    first_view: View,
    version: String,
    pub(crate) fingerprint: Checksum,
    pub(crate) state_fingerprint: Option<Checksum>,
    reproducible_frames: OnceLock<u32>,
    players: Vec<String>,
    inputs: Vec<Inputs>,
    highlights: Vec<Highlight>,
    integrity: Integrity,
    pub(crate) blocks: Vec<PackedBlock>,
    pub(crate) stored_desync: Option<StoredDesync>,
    /// The index and the frames of the block that was decoded last.
    cache: Mutex<Option<(usize, Vec<RecordedFrame>)>>,
}

pub(crate) struct PackedBlock {
    /// The number of the frame after the block's last.
    pub end: u32,
    pub checksum: Checksum,
    packed: Vec<u8>,
}

impl PackedBlock {
    pub fn unpack(&self) -> Option<Block> {
        postcard::from_bytes(&chunk::unpack(&self.packed)?).ok()
    }
}

impl Replay {
    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| ReplayError::Unreadable(error.to_string()))?;
        Self::read(&bytes)
    }

    /// Reads a file's bytes. One that is cut short or damaged opens as far as it is valid, and its
    /// [`integrity`](Self::integrity) says so.
    pub fn read(file: &[u8]) -> Result<Self, ReplayError> {
        let mut chunks = Chunks::open(file)?;
        let mut replay = Self::begin(chunks.next())?;
        let mut unpacked = 0;
        replay.integrity = loop {
            if file.len() > MAX_BYTES
                || unpacked > MAX_UNPACKED_BYTES
                || replay.frames() > MAX_FRAMES
            {
                return Err(ReplayError::TooLarge);
            }
            match chunks.next() {
                Ok(Chunk { kind: kind::END, .. }) => break Integrity::Whole,
                Ok(chunk) => match replay.add(&chunk) {
                    Some(bytes) => unpacked += bytes,
                    None => break chunks.damage(),
                },
                Err(integrity) => break integrity,
            }
        };
        Ok(replay)
    }

    fn begin(first: Result<Chunk, Integrity>) -> Result<Self, ReplayError> {
        let fault = |fault: &str| ReplayError::Setup(fault.to_owned());
        let first = first.map_err(|integrity| {
            fault(if integrity == Integrity::CutShort { "cut short" } else { "damaged" })
        })?;
        let text = chunk::unpack(first.packed)
            .filter(|_| first.kind == kind::HEADER)
            .ok_or_else(|| fault("damaged"))?;
        let Header::<MatchSetup> { version, fingerprint, state_fingerprint, mut players, setup } =
            serde_json::from_slice(&text)
                .map_err(|error| fault(&format!("not fit to be played: {error}")))?;
        players.resize(setup.seats().count(), String::new());
        let simulation = Simulation::new(setup);
        Ok(Self {
            first_view: simulation.view(&simulation.first_state()),
            simulation,
            version,
            fingerprint,
            state_fingerprint,
            reproducible_frames: OnceLock::new(),
            players,
            inputs: Vec::new(),
            highlights: Vec::new(),
            integrity: Integrity::CutShort,
            blocks: Vec::new(),
            stored_desync: None,
            cache: Mutex::new(None),
        })
    }

    /// Adds a chunk and returns its unpacked size, or `None` if it is invalid.
    fn add(&mut self, chunk: &Chunk) -> Option<usize> {
        let content = chunk::unpack(chunk.packed)?;
        match chunk.kind {
            kind::FRAMES => {
                let block = postcard::from_bytes::<Block>(&content)
                    .ok()
                    .filter(|block| block.first_frame == self.frames())?;
                for (frame, RecordedFrame { events, .. }) in
                    (block.first_frame..).zip(self.decode_block(&block)?)
                {
                    let is_knockout = events.iter().any(|event| matches!(event, Event::Out { .. }));
                    let is_hit =
                        |event: &Event| matches!(event, Event::Hit(hit) if hit.outcome.hurts());
                    if is_knockout || events.iter().any(is_hit) {
                        self.highlights.push(Highlight { frame, is_knockout });
                    }
                }
                self.inputs.extend(block.inputs.into_iter().map(bytemuck::cast::<_, Inputs>));
                self.blocks.push(PackedBlock {
                    end: self.frames(),
                    checksum: Checksum(block.checksum),
                    packed: chunk.packed.to_vec(),
                });
            }
            kind::DESYNC => self.stored_desync = Some(serde_json::from_slice(&content).ok()?),
            _ => {}
        }
        Some(content.len())
    }

    fn decode_block(&self, block: &Block) -> Option<Vec<RecordedFrame>> {
        let length = block.inputs.len();
        if !(1..=FRAMES_PER_BLOCK).contains(&length) || block.track.len() != length {
            return None;
        }
        let setup = self.simulation.setup();
        let mut frames = Vec::new();
        for (frame, rows) in (block.first_frame..).zip(block.frames()) {
            let mut view = track::read(&rows, self.first_view.clone(), setup)?;
            view.frame = frame + 1;
            frames.push(RecordedFrame { view, events: Vec::new() });
        }
        for (index, text) in &block.events {
            let RecordedFrame { view, events } = frames.get_mut(usize::from(*index))?;
            // An event of a kind that this build does not know is left out.
            if let Ok(event) = serde_json::from_str(text)
                && fits_setup(&event, setup, view.round)
            {
                events.push(event);
            }
        }
        Some(frames)
    }

    /// How `frame` looked and what happened in it, unless it is past the end. This needs no rules.
    pub fn recorded_frame(&self, frame: u32) -> Option<RecordedFrame> {
        let index = self.blocks.partition_point(|block| block.end <= frame);
        let block = self.blocks.get(index)?;
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.as_ref().is_none_or(|(cached, _)| *cached != index) {
            *cache = Some((index, self.decode_block(&block.unpack()?)?));
        }
        let (_, frames) = cache.as_ref()?;
        frames.iter().rev().nth((block.end - 1 - frame) as usize).cloned()
    }

    /// The setup and the colliders of the recorded match.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The players' names, by seat, as they were written.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The version of the game that recorded the replay.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// How many frames were recorded.
    pub fn frames(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The checksum that was recorded after the last frame.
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
    pub fn integrity(&self) -> Integrity {
        self.integrity
    }

    /// The desync that this replay reports, if it is a desync report.
    pub fn desync(&self) -> Option<Desync> {
        self.stored_desync
            .as_ref()
            .map(|stored_desync| Desync::new(stored_desync.frame, &stored_desync.field))
    }

    /// Every frame's inputs. See [`reproducible_frames`](Self::reproducible_frames) before
    /// simulating them.
    pub fn inputs(&self) -> &[Inputs] {
        &self.inputs
    }

    /// How many frames, from the start, this build plays just as they were recorded. That is all of
    /// them, unless the match met a rule that has changed since. If the recording build had another
    /// fingerprint, the first call simulates the match to find out.
    pub fn reproducible_frames(&self) -> u32 {
        if self.fingerprint == FINGERPRINT {
            return self.frames();
        }
        *self.reproducible_frames.get_or_init(|| match self.simulate() {
            Ok((_, None)) => self.frames(),
            Ok((_, Some(difference))) => difference.frame,
            Err(_) => 0,
        })
    }
}

/// Whether every seat, move, item, hazard and platform that `event` names exists in that `round` of
/// the match.
fn fits_setup(event: &Event, setup: &MatchSetup, round: u16) -> bool {
    let (_, arena) = setup.rules().arena_in(round);
    let has_item = |item: ItemId| usize::from(item.0) < setup.rules().items.len();
    let is_taken = |seat: Seat| setup.seats().any(|taken| taken == seat);
    let has_move = |seat, move_id: MoveId| {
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
        Event::Miss { .. } => false,
    }
}
