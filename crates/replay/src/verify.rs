//! Simulates a replay again, and compares that with what was recorded.

use coyote_core::State;
use coyote_rollback::{Desync, Match, Summary};

use crate::{Replay, ReplayError};

impl Replay {
    /// Plays the inputs through, and gives the figures. They name a desync where the match leaves
    /// the recorded one, or where a desync report's two machines parted.
    pub fn verify(&self) -> Result<Summary, ReplayError> {
        let inputs = self.inputs()?;
        let refused = |error| ReplayError::Setup(format!("not fit to be played: {error}"));
        let mut game = Match::local(self.venue().clone()).map_err(refused)?.ending_at(Some(self.frames()));
        let (mut blocks, mut desync) = (self.blocks.iter().peekable(), None);
        for (frame, inputs) in (0..).zip(inputs) {
            game.tick(|seat, _| inputs[seat.index()]).map_err(refused)?;
            drop((game.take_cues(), game.take_final_frames()));
            let block = blocks.next_if(|block| block.end == frame + 1);
            if block.is_some_and(|block| block.checksum != game.state().checksum()) {
                desync = Some(Desync::in_checksum(frame));
                break;
            }
        }
        let mut summary = game.summary().clone();
        desync.or_else(|| self.disputed(game.state())).into_iter().for_each(|desync| summary.record_desync(desync));
        Ok(summary)
    }

    /// Where a reported state differs from `true_state`, which is that of the last frame.
    fn disputed(&self, true_state: &State) -> Option<Desync> {
        let dispute = self.dispute.as_ref()?;
        let mut states =
            dispute.states.iter().filter_map(|bytes| bytemuck::try_pod_read_unaligned::<State>(bytes).ok());
        states.find_map(|state| true_state.first_difference(&state)).map(|field| Desync::new(dispute.frame, field))
    }
}
