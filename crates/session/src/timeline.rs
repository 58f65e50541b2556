//! The states of a match from its last final frame on, and the one place that steps the game.
//!
//! A frame is predicted, then settled once all its inputs are known, and then final once every
//! player has reached the same state.

use std::collections::VecDeque;

use bytemuck::Zeroable;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::game::Inputs;
use crate::history::History;
use crate::{Frame, Game};

/// Catching up makes thousands of states at once, and only this many are kept for later.
const MOST_SPARE: usize = 64;

/// One simulated frame.
pub(crate) struct Record<G: Game> {
    pub inputs: Inputs<G>,
    /// A bit for each seat that its own player held.
    held: u8,
    /// Boxed, so that a record moves without copying it.
    pub state: Box<G::State>,
    /// These two are worked out when the frame is settled. The digest covers every checksum so far.
    pub checksum: u64,
    digest: u64,
}

pub(crate) struct Timeline<G: Game> {
    pub game: G,
    pub seats: usize,
    pub history: History,
    /// How many frames are final, and how many are at least settled.
    pub final_frames: u32,
    pub settled_frames: u32,
    /// The state that ended the match. Frames may have been played beyond it.
    end: Option<G::State>,
    pub rollbacks: u32,
    last_final: Record<G>,
    before_last_final: Box<G::State>,
    /// The frames that are not final, oldest first.
    pending: VecDeque<Record<G>>,
    /// States that are no longer needed, whose memory the next steps use.
    spare: Vec<Box<G::State>>,
}

impl<G: Game> Record<G> {
    fn new(inputs: Inputs<G>, held: u8, state: Box<G::State>) -> Self {
        Self { inputs, held, state, checksum: 0, digest: 0 }
    }

    fn write_row(&self, seats: usize, rows: &mut Vec<u8>) {
        rows.push(self.held);
        rows.extend_from_slice(bytemuck::cast_slice(&self.inputs[..seats]));
    }
}

/// The inputs in a row of a [`History`].
pub(crate) fn inputs_in<G: Game>(row: &[u8]) -> Inputs<G> {
    let mut inputs = Inputs::<G>::zeroed();
    bytemuck::cast_slice_mut(&mut inputs)[..row.len() - 1].copy_from_slice(&row[1..]);
    inputs
}

impl<G: Game> Timeline<G> {
    pub fn new(game: G, seats: usize) -> Self {
        let state = Box::new(game.start(seats));
        Self {
            seats,
            history: History::new(1 + seats * size_of::<G::Input>()),
            final_frames: 0,
            settled_frames: 0,
            end: None,
            rollbacks: 0,
            before_last_final: state.clone(),
            last_final: Record::new(Zeroable::zeroed(), 0, state),
            pending: VecDeque::new(),
            spare: Vec::new(),
            game,
        }
    }

    /// Forgets every frame, final ones too, and goes on from `state` as the one before `frame`.
    pub fn restart(&mut self, state: G::State, frame: u32) {
        self.history = History::new(self.history.row_size);
        self.final_frames = frame;
        self.settled_frames = frame;
        self.end = None;
        *self.before_last_final = state.clone();
        self.last_final = Record::new(Zeroable::zeroed(), 0, state.into());
        self.pending.clear();
        self.game.on_rollback(frame);
    }

    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }

    /// The number of the frame that is played next.
    pub fn next_frame(&self) -> u32 {
        self.final_frames + self.pending.len() as u32
    }

    pub fn state(&self) -> &G::State {
        &self.pending.back().unwrap_or(&self.last_final).state
    }

    pub fn final_state(&self) -> &G::State {
        self.end.as_ref().unwrap_or(&self.last_final.state)
    }

    pub fn previous_state(&self) -> &G::State {
        match self.pending.len() {
            0 => &self.before_last_final,
            1 => &self.last_final.state,
            count => &self.pending[count - 2].state,
        }
    }

    /// The frames that are settled but not final, oldest first.
    pub fn settled(&self) -> impl Iterator<Item = &Record<G>> {
        self.pending.iter().take((self.settled_frames - self.final_frames) as usize)
    }

    /// The same, as rows of a [`History`].
    pub fn settled_rows(&self) -> Vec<u8> {
        let mut rows = Vec::new();
        for record in self.settled() {
            record.write_row(self.seats, &mut rows);
        }
        rows
    }

    /// The digest of the first `frames` frames, if they are settled and cover all the final ones.
    pub fn digest(&self, frames: u32) -> Option<u64> {
        match frames.checked_sub(self.final_frames)? {
            0 => Some(self.last_final.digest),
            count => self.settled().nth(count as usize - 1).map(|record| record.digest),
        }
    }

    pub fn step(&mut self, inputs: Inputs<G>, held: u8) {
        let state = self.spare.pop().map(|mut spare| {
            (*spare).clone_from(self.state());
            spare
        });
        let mut state = state.unwrap_or_else(|| self.state().clone().into());
        self.game.step(&mut state, &inputs[..self.seats]);
        self.pending.push_back(Record::new(inputs, held, state));
    }

    /// Plays and settles frames whose inputs are known.
    pub fn play_rows(&mut self, rows: &[u8]) {
        for row in rows.chunks_exact(self.history.row_size) {
            self.step(inputs_in::<G>(row), row[0]);
        }
        self.settle(self.next_frame());
    }

    /// Forgets `frame` and every later one. No final frame is among them.
    pub fn roll_back(&mut self, frame: u32) {
        if frame < self.next_frame() {
            let forgotten = self.pending.drain((frame - self.final_frames) as usize..);
            self.spare.extend(forgotten.map(|record| record.state));
            self.settled_frames = self.settled_frames.min(frame);
            self.rollbacks += 1;
            self.game.on_rollback(frame);
        }
    }

    /// Settles frames until there are `frames` of them.
    pub fn settle(&mut self, frames: u32) {
        while self.settled_frames < frames {
            let before = self.digest(self.settled_frames).unwrap_or_default();
            let record = &mut self.pending[(self.settled_frames - self.final_frames) as usize];
            record.checksum = G::checksum(&record.state);
            record.digest = xxh3_64_with_seed(&record.checksum.to_le_bytes(), before);
            self.settled_frames += 1;
        }
    }

    /// Makes settled frames final until there are `frames` of them. Those after the end are only
    /// dropped.
    pub fn finalize(&mut self, frames: u32) {
        let mut row = Vec::new();
        while self.final_frames < frames.min(self.settled_frames)
            && let Some(record) = self.pending.pop_front()
        {
            if !self.is_over() {
                row.clear();
                record.write_row(self.seats, &mut row);
                self.history.extend(&row);
                self.game.on_final(Frame {
                    number: self.final_frames,
                    inputs: &record.inputs[..self.seats],
                    state: &record.state,
                    checksum: record.checksum,
                });
                self.end = self.game.is_over(&record.state).then(|| (*record.state).clone());
            }
            let before = std::mem::replace(&mut self.last_final, record).state;
            self.spare.push(std::mem::replace(&mut self.before_last_final, before));
            self.final_frames += 1;
        }
        self.spare.truncate(MOST_SPARE);
    }
}
