//! A mirror of GGRS's opaque `Message`, with the same serde shape, and the checks that it allows.

use std::ops::RangeInclusive;

use coyote_core::Input;
use serde::{Deserialize, Serialize};

use crate::MAX_INPUT_DELAY;

/// An honest peer is never this far ahead, nor has this many inputs unacknowledged. GGRS's input
/// queue overflows at twice as many.
const HORIZON: i32 = 64;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Wire {
    magic: u16,
    body: Body,
}

#[derive(Debug, Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: Vec<Status>,
        disconnect: bool,
        start_frame: i32,
        ack_frame: i32,
        runs: Vec<u8>,
    },
    InputAck(i32),
    QualityReport {
        frame_advantage: i16,
        ping: u128,
    },
    QualityReply(u128),
    ChecksumReport {
        checksum: u128,
        frame: i32,
    },
    KeepAlive,
}

#[derive(Debug, Serialize, Deserialize)]
struct Status {
    disconnected: bool,
    last_frame: i32,
}

/// What a later packet can stand in for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gist {
    /// Every input that is not acknowledged, and an acknowledgement too.
    Inputs,
    Acknowledgement,
    Other,
}

impl Gist {
    pub fn outdates(self, earlier: Self) -> bool {
        earlier != Self::Other && (self == Self::Inputs || self == earlier)
    }
}

impl Wire {
    pub fn gist(&self) -> Gist {
        match self.body {
            Body::Input { .. } => Gist::Inputs,
            Body::InputAck(_) => Gist::Acknowledgement,
            _ => Gist::Other,
        }
    }

    /// Whether the match waits until this has arrived.
    pub fn is_awaited(&self) -> bool {
        matches!(self.body, Body::SyncRequest(_) | Body::Input { .. })
    }
}

/// What one peer can honestly send, given what it has been sent.
#[derive(Default)]
pub(super) struct Expectation {
    /// How many seats it plays.
    pub seats: usize,
    /// The newest of its frames that has been acknowledged.
    acknowledged: Option<i32>,
    /// The first and the latest time that it has been asked to echo.
    pings: Option<RangeInclusive<u128>>,
}

impl Expectation {
    pub fn note_sent(&mut self, wire: &Wire) {
        match wire.body {
            Body::Input { ack_frame, .. } | Body::InputAck(ack_frame) if ack_frame >= 0 => {
                self.acknowledged = self.acknowledged.max(Some(ack_frame));
            }
            Body::QualityReport { ping, .. } => {
                self.pings = Some(self.pings.as_ref().map_or(ping, |pings| *pings.start())..=ping);
            }
            _ => {}
        }
    }

    /// Puts the blank frames of the peer's input delay before its first inputs. GGRS decodes each
    /// packet from the frame before it, so without them it would take no more until the peer had
    /// heard that the first had arrived.
    pub fn start_at_frame_0(&self, wire: &mut Wire) {
        let Body::Input { start_frame: start_frame @ 1.., runs, .. } = &mut wire.body else {
            return;
        };
        if self.acknowledged.is_none() {
            let length = self.seats * size_of::<Input>();
            let blank = [&(length as u16).to_le_bytes()[..], &vec![0; length]].concat();
            let blanks = blank.repeat(std::mem::take(start_frame) as usize);
            let header =
                postcard::to_stdvec(&(blanks.len() << 1)).expect("a number has no unsized parts");
            *runs = [&header[..], &blanks, runs].concat();
        }
    }

    /// Whether `wire` is safe to give to a session that is at `frame`.
    pub fn allows(&self, wire: &Wire, frame: i32) -> bool {
        // Each peer has a delay of its own, which is also the frame of its first input.
        let most_delay = i32::from(MAX_INPUT_DELAY);
        let (sent, plausible) = (-1..=frame + most_delay, -1..=frame + HORIZON);
        match &wire.body {
            Body::Input { statuses, disconnect, start_frame, ack_frame, runs } => {
                let next = self.acknowledged.map_or(most_delay, |acknowledged| acknowledged + 1);
                // Each frame is a two-byte length and then the input of each seat.
                let frames = unpacked_length(runs)
                    .map(|bytes| bytes.div_ceil(2 + self.seats * size_of::<Input>()));
                !disconnect
                    && statuses.iter().all(|status| {
                        !status.disconnected && plausible.contains(&status.last_frame)
                    })
                    && sent.contains(ack_frame)
                    && (0..=next).contains(start_frame)
                    && frames
                        .is_some_and(|frames| plausible.contains(&(start_frame + frames as i32)))
            }
            Body::InputAck(ack_frame) => sent.contains(ack_frame),
            Body::QualityReply(pong) => {
                self.pings.as_ref().is_some_and(|pings| pings.contains(pong))
            }
            Body::ChecksumReport { frame, .. } => plausible.contains(frame),
            Body::SyncRequest(_)
            | Body::SyncReply(_)
            | Body::QualityReport { .. }
            | Body::KeepAlive => true,
        }
    }
}

/// The length that GGRS's run-length coding unpacks to, unless it is cut short or far too long.
fn unpacked_length(mut runs: &[u8]) -> Option<usize> {
    const LONGEST: usize = 4096;
    let mut length = 0;
    while !runs.is_empty() {
        let (header, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
        let (header, repeats) = (usize::from(header), header % 2 == 1);
        length += if repeats { header >> 2 } else { header >> 1 };
        runs = rest.get(if repeats { 0 } else { header >> 1 }..)?;
    }
    (length <= LONGEST).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(start_frame: i32, ack_frame: i32, runs: &[u8]) -> Body {
        let statuses = vec![Status { disconnected: false, last_frame: 2 }];
        Body::Input { statuses, disconnect: false, start_frame, ack_frame, runs: runs.to_vec() }
    }

    fn is_allowed(body: Body) -> bool {
        Expectation { seats: 1, ..Expectation::default() }.allows(&Wire { magic: 1, body }, 10)
    }

    #[test]
    fn every_kind_of_message_survives_a_trip_through_the_real_type() {
        let bodies = [
            Body::SyncRequest(u32::MAX),
            Body::SyncReply(7),
            input(2, -1, &[21]),
            Body::InputAck(300),
            Body::QualityReport { frame_advantage: -3, ping: 1 << 70 },
            Body::QualityReply(1 << 70),
            Body::ChecksumReport { checksum: u128::MAX, frame: 90 },
            Body::KeepAlive,
        ];
        for body in bodies {
            let name: String =
                format!("{body:?}").chars().take_while(char::is_ascii_alphabetic).collect();
            let bytes = postcard::to_stdvec(&Wire { magic: 500, body }).unwrap();
            let real: ggrs::Message = postcard::from_bytes(&bytes).unwrap();
            assert!(
                format!("{real:?}").contains(&format!("body: {name}")),
                "{real:?} is no {name}"
            );
            assert_eq!(postcard::to_stdvec(&real).unwrap(), bytes);
        }
    }

    #[test]
    fn inputs_that_would_break_ggrs_are_refused() {
        assert!(is_allowed(input(8, 18, &[21])));
        assert!(!is_allowed(input(2, 19, &[21])), "acknowledges a frame that was never sent");
        assert!(!is_allowed(input(9, 12, &[21])), "skips a frame");
        assert!(!is_allowed(input(2, 12, &[0x80])), "ends inside a run's header");
        assert!(!is_allowed(input(2, 12, &[8, 1, 2])), "ends inside a run");
        assert!(!is_allowed(input(2, 12, &[0xfd, 0x1f])), "runs too far ahead");
        assert!(!is_allowed(input(2, 12, &[0xff, 0xff, 0xff, 0xff, 0x7f])), "claims gigabytes");
        assert!(!is_allowed(Body::QualityReply(0)), "echoes a time that was never sent");
    }
}
