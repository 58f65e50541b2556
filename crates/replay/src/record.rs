//! Writes a replay as its match goes on, a second at a time, so that a crash loses no more.

use std::io::{self, Write};

use coyote_core::{Event, Events, Inputs, State};
use coyote_rollback::{DesyncReport, Frame, Simulation};

use crate::chunk::{self, kind};
use crate::parts::{Block, Header, StoredDesync};
use crate::track::{self, Rows};
use crate::{FINGERPRINT, MAX_FRAMES, state_fingerprint};

pub(crate) const FRAMES_PER_BLOCK: usize = 60;

/// Records one match into a file, or into anything else that takes bytes.
pub struct Recorder<W: Write> {
    out: W,
    simulation: Simulation,
    block: Block,
    /// The latest frame's rows, unless it was the last of a block.
    before: Rows,
}

impl<W: Write> Recorder<W> {
    /// Starts the replay of a match at `simulation`. `players` has a name for each seat.
    pub fn new(out: W, simulation: &Simulation, players: &[String]) -> io::Result<Self> {
        let header = Header {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            fingerprint: FINGERPRINT,
            state_fingerprint: Some(state_fingerprint()),
            players: players.to_vec(),
            setup: simulation.setup(),
        };
        let header = serde_json::to_vec(&header)?;
        let mut recorder = Self {
            out,
            simulation: simulation.clone(),
            block: Block::default(),
            before: Rows::new(),
        };
        recorder.out.write_all(&chunk::preamble())?;
        recorder.write(kind::HEADER, &header)?;
        Ok(recorder)
    }

    /// Adds final frames. Every frame from 0 on must be given, in order.
    pub fn record(&mut self, frames: &[Frame]) -> io::Result<()> {
        for frame in frames {
            if frame.number != self.frames() {
                return Err(io::Error::other(format!(
                    "frame {} is missing from the recording",
                    self.frames()
                )));
            }
            self.add(&frame.inputs, &frame.state, &frame.events)?;
        }
        Ok(())
    }

    /// How many frames have been recorded.
    fn frames(&self) -> u32 {
        self.block.first_frame + self.block.inputs.len() as u32
    }

    /// Writes the rest, marks the replay as whole, and gives back what it was written to.
    pub fn finish(mut self) -> io::Result<W> {
        self.end_block()?;
        self.write(kind::END, &[])?;
        Ok(self.out)
    }

    fn add(&mut self, inputs: &Inputs, state: &State, events: &[Event]) -> io::Result<()> {
        if self.frames() == MAX_FRAMES {
            return Err(io::Error::other(format!("a replay holds at most {MAX_FRAMES} frames")));
        }
        let index = self.block.inputs.len() as u8;
        let rows = track::write(&self.simulation.view(state));
        for event in events {
            self.block.events.push((index, serde_json::to_string(event)?));
        }
        self.block.inputs.push(bytemuck::cast(*inputs));
        self.block.track.push(track::combine(rows.clone(), &self.before, i32::wrapping_sub));
        self.before = rows;
        self.block.checksum = state.checksum().0;
        if self.block.inputs.len() == FRAMES_PER_BLOCK { self.end_block() } else { Ok(()) }
    }

    fn end_block(&mut self) -> io::Result<()> {
        if self.block.inputs.is_empty() {
            return Ok(());
        }
        let content = postcard::to_stdvec(&self.block).map_err(io::Error::other)?;
        self.block = Block { first_frame: self.frames(), ..Block::default() };
        self.before.clear();
        self.write(kind::FRAMES, &content)
    }

    fn write(&mut self, kind: u32, content: &[u8]) -> io::Result<()> {
        self.out.write_all(&chunk::pack(kind, content))?;
        self.out.flush()
    }
}

/// Writes a replay that leads up to a desync and holds both sides' states after it.
pub fn record_desync<W: Write>(
    out: W,
    simulation: &Simulation,
    players: &[String],
    report: &DesyncReport,
) -> io::Result<W> {
    let mut recorder = Recorder::new(out, simulation, players)?;
    let mut state = simulation.first_state();
    let mut events = Events::default();
    for inputs in &report.inputs {
        simulation.step(&mut state, inputs, &mut events);
        recorder.add(inputs, &state, events.as_slice())?;
    }
    recorder.end_block()?;
    let states = report.states.map(|state| bytemuck::bytes_of(&state).to_vec());
    let stored_desync =
        StoredDesync { frame: report.desync.frame, field: report.desync.field.clone(), states };
    recorder.write(kind::DESYNC, &serde_json::to_vec(&stored_desync)?)?;
    recorder.finish()
}
