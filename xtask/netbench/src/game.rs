//! The tiny game that every library plays, and the inputs that its players give.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// The buttons, and the two axes of a stick.
pub type Input = [u8; 3];

const MOST_SEATS: usize = 4;
/// A script repeats after a minute.
const SCRIPT_FRAMES: usize = 3600;
/// A thumb takes this many frames to move the stick.
const SWEEP: i32 = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct World {
    pub frame: u32,
    /// It depends on every input so far, so a wrong one shows as a desync.
    pub checksum: u64,
    /// The last frame on which each seat's input changed.
    pub active_at: [u32; MOST_SEATS],
    held: [Input; MOST_SEATS],
}

impl World {
    pub fn step(&mut self, inputs: impl Iterator<Item = Input>) {
        for (seat, input) in inputs.enumerate() {
            if std::mem::replace(&mut self.held[seat], input) != input {
                self.active_at[seat] = self.frame;
            }
            for byte in input {
                self.checksum = (self.checksum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        self.frame += 1;
    }
}

/// One player's inputs: about three moves of the stick and two taps of a button in a second.
pub struct Script(Vec<Input>);

impl Script {
    pub fn new(seed: u64, seat: usize) -> Self {
        let mut rng = Rng::with_seed(seed << 8 | seat as u64);
        let (mut sticks, mut buttons, mut stick) = (Vec::new(), Vec::new(), [0; 2]);
        while sticks.len() < SCRIPT_FRAMES {
            let from = std::mem::replace(&mut stick, [(); 2].map(|()| rng.i32(-127..=127)));
            for frame in 1..=rng.i32(8..=32) {
                let moved = |axis: usize| (stick[axis] - from[axis]) * frame.min(SWEEP) / SWEEP;
                sticks.push([0, 1].map(|axis| (from[axis] + moved(axis)) as u8));
            }
        }
        while buttons.len() < SCRIPT_FRAMES {
            buttons.extend(std::iter::repeat_n(0, rng.usize(6..=42)));
            buttons.extend(std::iter::repeat_n(1 << rng.u8(0..5), rng.usize(3..=9)));
        }
        let inputs = buttons.into_iter().zip(sticks).map(|(buttons, [x, y])| [buttons, x, y]);
        Self(inputs.take(SCRIPT_FRAMES).collect())
    }

    pub fn at(&self, frame: u32) -> Input {
        self.0[frame as usize % SCRIPT_FRAMES]
    }
}
