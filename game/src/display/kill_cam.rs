//! Keeps the latest final frames, so that the kill cam can show the deciding knockout again.

use std::collections::VecDeque;
use std::sync::Arc;

use coyote_core::{Event, Seat};
use coyote_rollback::Frame;

/// How many frames are shown before the knockout.
pub const LEAD_UP: u32 = 40;
/// How many frames are shown after the knockout.
const AFTERMATH: u32 = 28;

#[derive(Clone, Default)]
pub struct KillCamBuffer {
    frames: VecDeque<Arc<Frame>>,
    /// The frame on which a knockout ended the last round, and who was knocked out.
    knockout: Option<(u32, Seat)>,
}

impl KillCamBuffer {
    pub(super) fn add(&mut self, frame: &Frame) {
        let has = |is_such: fn(&Event) -> bool| frame.events.iter().any(is_such);
        if has(|event| matches!(event, Event::RoundStart { .. })) {
            *self = Self::default();
        }
        if self.knockout.is_some_and(|(at, _)| frame.number > at + AFTERMATH) {
            return;
        }
        if has(|event| matches!(event, Event::RoundEnd { .. })) {
            let out = |event: &Event| {
                if let Event::Out { actor, .. } = event {
                    Some((frame.number, *actor))
                } else {
                    None
                }
            };
            self.knockout = frame.events.iter().find_map(out);
        }
        if self.knockout.is_none() && self.frames.len() >= LEAD_UP as usize {
            self.frames.pop_front();
        }
        self.frames.push_back(frame.clone().into());
    }

    /// The frames around the knockout that ended the last round, if one did, and who fell.
    pub fn into_knockout(self) -> Option<(Vec<Arc<Frame>>, Seat)> {
        self.knockout.map(|(_, fallen)| (self.frames.into(), fallen))
    }
}
