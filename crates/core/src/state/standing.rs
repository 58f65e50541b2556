//! What a fighter rides and carries, and who would be credited with its knockout.

use super::FighterState;
use crate::Seat;
use crate::data::ItemId;
use coyote_mechanics::{SolidId, Vec3};

impl FighterState {
    /// The platform that the fighter stands on.
    pub fn platform(&self) -> Option<SolidId> {
        self.walker.platform()
    }

    /// The velocity that it has from a platform, beside its own. It keeps that until it lands.
    pub fn drift(&self) -> Vec3 {
        self.walker.drift()
    }

    /// The item that it carries, and how often that can still be used.
    pub fn item(&self) -> Option<(ItemId, u8)> {
        Some((self.load.item()?, self.load.uses))
    }

    /// Who struck it last, if that is still remembered.
    pub(crate) fn blamed(&self) -> Option<Seat> {
        Seat::ALL.get(usize::from(self.blame.checked_sub(1)?)).copied()
    }

    pub(crate) fn blame(&mut self, striker: Seat, frames: u16) {
        if frames > 0 {
            (self.blame, self.blame_frames) = (u16::from(striker.number()) + 1, frames);
        }
    }

    /// Lets a frame pass for its blame, its safety and its scorch.
    pub(crate) fn age(&mut self) {
        self.blame_frames = self.blame_frames.saturating_sub(1);
        self.blame *= u16::from(self.blame_frames > 0);
        self.safe_frames = self.safe_frames.saturating_sub(1);
        self.scorch.tick();
    }
}
