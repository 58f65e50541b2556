//! The file's outer layer: a signature, a format number, and then checked, compressed chunks.
//!
//! Invariant: a chunk's head has a check of its own, so a damaged length is never mistaken for a
//! file that was cut short.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use xxhash_rust::xxh3::xxh3_64;

use crate::{FORMAT, Integrity, ReplayError};

const SIGNATURE: &[u8] = b"coyote-replay\n";
/// Room for the largest setup, or a second of the busiest play.
const MAX_CHUNK_BYTES: usize = 4 << 20;

const COMPRESSION_LEVEL: u8 = 6;

/// The kinds of chunk. A reader skips any that it does not know.
pub(crate) mod kind {
    pub const HEADER: u32 = 1;
    pub const FRAMES: u32 = 2;
    pub const DESYNC: u32 = 3;
    pub const END: u32 = 4;
}

pub(crate) struct Chunk<'a> {
    pub kind: u32,
    pub packed: &'a [u8],
}

fn check(bytes: &[u8]) -> u32 {
    xxh3_64(bytes) as u32
}

pub(crate) fn preamble() -> Vec<u8> {
    [SIGNATURE, &FORMAT.to_le_bytes()].concat()
}

/// Four little-endian words and then the deflated `content`. The words are the kind, the length,
/// the check of the rest and the check of the first three.
pub(crate) fn pack(kind: u32, content: &[u8]) -> Vec<u8> {
    let packed = compress_to_vec(content, COMPRESSION_LEVEL);
    let head = [kind, packed.len() as u32, check(&packed)].map(u32::to_le_bytes).concat();
    [&head[..], &check(&head).to_le_bytes(), &packed].concat()
}

pub(crate) fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(packed, MAX_CHUNK_BYTES).ok()
}

pub(crate) struct Chunks<'a> {
    file: &'a [u8],
    /// The offset of the chunk that was read last.
    start: usize,
    /// The offset of the next chunk.
    end: usize,
}

impl<'a> Chunks<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, ReplayError> {
        let format = file
            .strip_prefix(SIGNATURE)
            .and_then(<[u8]>::first_chunk)
            .ok_or(ReplayError::NotAReplay)?;
        match u32::from_le_bytes(*format) {
            FORMAT => Ok(Self { file, start: 0, end: preamble().len() }),
            other => Err(ReplayError::Format(other)),
        }
    }

    /// The next chunk, or else how the file ends.
    pub fn next(&mut self) -> Result<Chunk<'a>, Integrity> {
        self.start = self.end;
        let (head, rest) =
            self.file[self.start..].split_first_chunk::<16>().ok_or(Integrity::CutShort)?;
        let [kind, length, body_check, head_check] =
            bytemuck::cast::<_, [[u8; 4]; 4]>(*head).map(u32::from_le_bytes);
        if head_check != check(&head[..12]) {
            return Err(self.damage());
        }
        let packed = rest.get(..length as usize).ok_or(Integrity::CutShort)?;
        self.end += head.len() + packed.len();
        if body_check == check(packed) { Ok(Chunk { kind, packed }) } else { Err(self.damage()) }
    }

    /// Reports the chunk that was read last as damaged.
    pub fn damage(&self) -> Integrity {
        Integrity::Damaged { byte: self.start }
    }
}
