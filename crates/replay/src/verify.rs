//! Simulates a replay again, and compares that with what was recorded.
//!
//! Invariant: only what the recording has is compared, so whatever a later build adds to its state,
//! its rows or its events cannot fail an old replay.

use coyote_core::{Event, State};
use coyote_rollback::{Desync, Match, Summary};
use serde_json::Value;

use crate::parts::Block;
use crate::{FINGERPRINT, Replay, ReplayError, state_fingerprint, track};

impl Replay {
    /// Plays the inputs through, and returns the summary. It names a desync at the first frame that
    /// differs from the recording, or where a desync report's two states differ.
    pub fn verify(&self) -> Result<Summary, ReplayError> {
        let (game, difference) = self.simulate()?;
        let mut summary = game.summary().clone();
        if let Some(desync) = difference.or_else(|| self.reported_desync(game.state())) {
            summary.record_desync(desync);
        }
        Ok(summary)
    }

    /// Plays the inputs up to the first frame that differs from the recording.
    pub(crate) fn simulate(&self) -> Result<(Match, Option<Desync>), ReplayError> {
        let refused = |error| ReplayError::Setup(format!("not fit to be played: {error}"));
        let mut game = Match::local(self.simulation().clone())
            .map_err(refused)?
            .ending_at(Some(self.frames()));
        // Under other rules, bytes that no view shows may differ while the match plays alike.
        let compares_checksums = self.fingerprint == FINGERPRINT && self.has_our_layout();
        for block in self.blocks.iter().filter_map(|stored| stored.unpack()) {
            for (index, rows) in (0..).zip(block.frames()) {
                let frame = block.first_frame + u32::from(index);
                game.tick(|seat, _| self.inputs()[frame as usize][seat.index()])
                    .map_err(refused)?;
                game.take_cues();
                let events: Vec<_> =
                    game.take_final_frames().into_iter().flat_map(|frame| frame.events).collect();
                let ours = track::write(&self.simulation().view(game.state()));
                if let Some(field) = track::first_difference(&rows, &ours) {
                    return Ok((game, Some(Desync::new(frame, field))));
                }
                if !has_events(&block, index, &events) {
                    return Ok((game, Some(Desync::new(frame, "events"))));
                }
            }
            if compares_checksums && block.checksum != game.state().checksum().0 {
                let frame = game.state().frame() - 1;
                return Ok((game, Some(Desync::in_checksum(frame))));
            }
        }
        Ok((game, None))
    }

    fn has_our_layout(&self) -> bool {
        self.state_fingerprint == Some(state_fingerprint())
    }

    /// Where a reported state differs from `true_state`, which is that of the last frame. States of
    /// another layout cannot be read, so then this returns the field that the report names.
    fn reported_desync(&self, true_state: &State) -> Option<Desync> {
        let Some(stored_desync) = self.stored_desync.as_ref().filter(|_| self.has_our_layout())
        else {
            return self.desync();
        };
        let mut states = stored_desync
            .states
            .iter()
            .filter_map(|bytes| bytemuck::try_pod_read_unaligned::<State>(bytes).ok());
        states
            .find_map(|state| true_state.first_difference(&state))
            .map(|field| Desync::new(stored_desync.frame, field))
    }
}

/// Whether the block's frame at `index` has these `events`, as far as its build described them.
fn has_events(block: &Block, index: u8, events: &[Event]) -> bool {
    let recorded: Vec<_> = block.events.iter().filter(|(at, _)| *at == index).collect();
    // Both go through text, since a number need not read back as exactly what was written.
    let read = |text: &str| serde_json::from_str::<Value>(text).ok();
    let is_alike = |text: &str, event: &Event| match (
        read(text),
        serde_json::to_string(event).ok().as_deref().and_then(read),
    ) {
        (Some(Value::Object(keys)), Some(ours)) => {
            keys.iter().all(|(key, value)| ours[key] == *value)
        }
        _ => false,
    };
    recorded.len() == events.len()
        && recorded.iter().zip(events).all(|((_, text), event)| is_alike(text, event))
}
