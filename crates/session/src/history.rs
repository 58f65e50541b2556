//! The inputs of every final frame. They are all that a returner or a spectator is sent.
//!
//! A frame is one row of bytes: a bit for each seat that its own player held, and then each seat's
//! input. A chain of hashes tells at once whether one history starts with another.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// What identifies a history, or the start of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub frames: u32,
    /// How much was played: the seats that their own players held, summed over the frames.
    pub weight: u32,
    hash: u64,
}

#[derive(Clone)]
pub(crate) struct History {
    pub row_size: usize,
    rows: Vec<u8>,
    /// One more than there are rows.
    marks: Vec<Mark>,
}

impl Mark {
    /// The mark of the same history with one more `row`.
    pub fn then(self, row: &[u8]) -> Self {
        Self {
            frames: self.frames + 1,
            weight: self.weight.saturating_add(row[0].count_ones()),
            hash: xxh3_64_with_seed(row, self.hash),
        }
    }
}

impl History {
    pub fn new(row_size: usize) -> Self {
        Self { row_size, rows: Vec::new(), marks: vec![Mark::default()] }
    }

    pub fn frames(&self) -> u32 {
        self.end().frames
    }

    pub fn end(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    /// The mark of the first `frames` frames, if there are that many.
    pub fn mark(&self, frames: u32) -> Option<Mark> {
        self.marks.get(frames as usize).copied()
    }

    pub fn starts_with(&self, mark: Mark) -> bool {
        self.mark(mark.frames) == Some(mark)
    }

    pub fn rows(&self, frames: std::ops::Range<u32>) -> &[u8] {
        &self.rows[frames.start as usize * self.row_size..frames.end as usize * self.row_size]
    }

    pub fn row(&self, frame: u32) -> &[u8] {
        self.rows(frame..frame + 1)
    }

    /// The mark that this history would have with `rows` added.
    pub fn end_after(&self, rows: &[u8]) -> Mark {
        rows.chunks_exact(self.row_size).fold(self.end(), Mark::then)
    }

    pub fn extend(&mut self, rows: &[u8]) {
        for row in rows.chunks_exact(self.row_size) {
            self.marks.push(self.end().then(row));
            self.rows.extend_from_slice(row);
        }
    }

    /// A copy of the first `frames` frames.
    pub fn prefix(&self, frames: u32) -> Self {
        let (rows, marks) =
            (self.rows(0..frames).to_vec(), self.marks[..=frames as usize].to_vec());
        Self { row_size: self.row_size, rows, marks }
    }
}
