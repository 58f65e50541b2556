//! The data behind the lab's overlay: the latest frame's shapes and timers, recent hit tests, and
//! the reasons for misses.

use coyote_core::Probe;
use coyote_lab::{Overlay, VerdictFeed, VerdictLine};
use coyote_rollback::{Frame, Match};

/// A hit test stays drawn for this many frames, since many last only a frame or two.
pub const TRAIL_FRAMES: u32 = 12;

/// The latest [`Overlay`] with a short history, and whether it is switched on.
#[derive(Clone, Default)]
pub struct OverlayState {
    /// Whether shapes and timers are drawn.
    pub is_on: bool,
    latest: Option<Overlay>,
    /// Recent hit tests, each with the [`State::frame`](coyote_core::State::frame) that it led to.
    trail: Vec<(u32, Probe)>,
    feed: VerdictFeed,
    /// Verdicts that replace the feed's. Training keeps its own, because it can step backwards.
    given_verdicts: Option<Vec<VerdictLine>>,
}

impl OverlayState {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    /// The latest frame's overlay, if the overlay is switched on.
    pub fn visible(&self) -> Option<&Overlay> {
        self.latest.as_ref().filter(|_| self.is_on)
    }

    /// Recent hit tests, oldest first, each with its age in frames.
    pub fn trail(&self) -> impl Iterator<Item = (u32, &Probe)> {
        let now = self.frame().unwrap_or_default();
        self.trail.iter().map(move |(frame, probe)| (now - frame, probe))
    }

    pub fn verdicts(&self) -> &[VerdictLine] {
        self.given_verdicts.as_deref().unwrap_or(self.feed.verdicts())
    }

    pub fn set_verdicts(&mut self, verdicts: &[VerdictLine]) {
        self.given_verdicts = Some(verdicts.to_vec());
    }

    pub fn frame(&self) -> Option<u32> {
        self.latest.as_ref().map(|overlay| overlay.state.frame())
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.is_on);
    }

    /// Adds the overlay of a newly shown frame.
    pub fn push(&mut self, overlay: Overlay) {
        let now = overlay.state.frame();
        self.trail.retain(|(frame, _)| (1..=TRAIL_FRAMES).contains(&now.wrapping_sub(*frame)));
        self.trail.extend(
            overlay
                .probes
                .iter()
                .filter(|probe| probe.move_id.is_some())
                .map(|probe| (now, *probe)),
        );
        self.feed.follow(&overlay);
        self.latest = Some(overlay);
    }

    /// Adds the latest frame of `game`, after any final `frames` that were played but never drawn.
    pub(super) fn follow(&mut self, game: &Match, frames: &[Frame]) {
        for frame in &frames[frames.len().saturating_sub(TRAIL_FRAMES as usize)..] {
            match self.latest.as_ref().map(|latest| latest.state) {
                Some(before) if before.frame() <= frame.number => {
                    self.push(Overlay::between(game.simulation(), &before, &frame.state))
                }
                _ => {}
            }
        }
        if self.latest.as_ref().is_none_or(|latest| latest.state != *game.state()) {
            self.push(Overlay::latest(game));
        }
    }
}
