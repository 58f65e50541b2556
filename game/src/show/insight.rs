//! What the lab adds to a show: the latest frame as the rules saw it, and what led up to that.

use coyote_core::Probe;
use coyote_lab::{Overlay, VerdictFeed, VerdictLine};
use coyote_rollback::{Frame, Match};

/// An attack's tests are shown for this long, since many last only a frame or two.
pub const TRAIL_FRAMES: u32 = 12;

#[derive(Clone, Default)]
pub struct Insight {
    /// Whether shapes and timers are drawn.
    pub is_on: bool,
    latest: Option<Overlay>,
    /// The tests of attacks, each with the [`State::frame`](coyote_core::State::frame) that they
    /// led to.
    trail: Vec<(u32, Probe)>,
    feed: VerdictFeed,
    /// The verdicts of someone who keeps them frame by frame, in place of the feed's.
    told: Option<Vec<VerdictLine>>,
}

impl Insight {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    /// The latest frame, if it is to be drawn.
    pub fn overlay(&self) -> Option<&Overlay> {
        self.latest.as_ref().filter(|_| self.is_on)
    }

    /// Recent tests of attacks, oldest first, each with its age in frames.
    pub fn trail(&self) -> impl Iterator<Item = (u32, &Probe)> {
        let now = self.frame().unwrap_or_default();
        self.trail.iter().map(move |(frame, probe)| (now - frame, probe))
    }

    pub fn verdicts(&self) -> &[VerdictLine] {
        self.told.as_deref().unwrap_or(self.feed.verdicts())
    }

    pub fn tell(&mut self, verdicts: &[VerdictLine]) {
        self.told = Some(verdicts.to_vec());
    }

    pub fn frame(&self) -> Option<u32> {
        self.latest.as_ref().map(|overlay| overlay.state.frame())
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.is_on);
    }

    pub fn see(&mut self, overlay: Overlay) {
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

    /// Sees the latest frame of `game`, and those of `frames` that one drawn frame has skipped.
    pub(super) fn follow(&mut self, game: &Match, frames: &[Frame]) {
        for frame in &frames[frames.len().saturating_sub(TRAIL_FRAMES as usize)..] {
            match self.latest.as_ref().map(|latest| latest.state) {
                Some(before) if before.frame() <= frame.number => {
                    self.see(Overlay::between(game.simulation(), &before, &frame.state))
                }
                _ => {}
            }
        }
        if self.latest.as_ref().is_none_or(|latest| latest.state != *game.state()) {
            self.see(Overlay::latest(game));
        }
    }
}
