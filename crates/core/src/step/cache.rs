//! Remembers how fighters moved on recent frames, so that a rollback need not work that out again.
//!
//! Most fighters are predicted rightly, so on a replayed frame they move as they did before.
//!
//! Invariant: a move is reused only for an equal key: the walker, its push and the [`Solids`]. Those
//! are all that a move reads and that can change within a match. So the cache changes no result, and
//! is no part of the state.

use coyote_mechanics::Vec3;
use coyote_mechanics::mover::Walker;

use crate::data::MAX_PLATFORMS;
use crate::{LiveArena, MAX_FIGHTERS, Seat, State};

/// How many frames are remembered. It is more than a rollback goes back by default.
const FRAMES: usize = 16;

/// What [`step_cached`](super::step_cached) remembers. One serves one match.
#[derive(Default)]
pub struct StepCache([CachedFrame; FRAMES]);

#[derive(Default)]
struct CachedFrame {
    solids: Solids,
    moves: [Option<KnownMove>; MAX_FIGHTERS],
}

/// What decides where a match's solids are.
#[derive(Clone, Copy, Default, PartialEq)]
struct Solids {
    round: u16,
    /// The time and the platforms' wear, in an arena that has platforms.
    platforms: Option<(u32, [u16; MAX_PLATFORMS])>,
}

/// One fighter's move through one frame.
#[derive(Clone, Copy)]
pub(super) struct KnownMove {
    pub before: Walker,
    /// Where its velocity took its feet, and how far other fighters then pushed it.
    pub halfway: Vec3,
    pub push: Vec3,
    pub after: Walker,
    pub has_landed: bool,
}

/// The part of a cache that one step reads and writes.
pub(super) struct KnownMoves<'a> {
    own: &'a mut CachedFrame,
    /// The frame before, if its solids were the same. A fighter at rest moves alike on both.
    earlier: Option<&'a CachedFrame>,
}

impl StepCache {
    pub(super) fn moves(&mut self, state: &State, arena: &LiveArena) -> KnownMoves<'_> {
        let has_platforms = !arena.arena().platforms.is_empty();
        let platforms = has_platforms.then_some((arena.time(), state.world.wear));
        let solids = Solids { round: state.round, platforms };
        let places =
            [state.frame, state.frame.wrapping_sub(1)].map(|frame| frame as usize % FRAMES);
        let [own, earlier] = self.0.get_disjoint_mut(places).expect("two frames have two places");
        if own.solids != solids {
            *own = CachedFrame { solids, moves: Default::default() };
        }
        KnownMoves { own, earlier: (earlier.solids == solids).then_some(earlier) }
    }
}

impl KnownMoves<'_> {
    /// The move that `walker` made, if it is remembered. It stays in [`Self::get`] for this frame.
    pub fn recall(&mut self, seat: Seat, walker: &Walker) -> Option<&KnownMove> {
        let fits =
            |known: &KnownMove| bytemuck::bytes_of(&known.before) == bytemuck::bytes_of(walker);
        let own = &mut self.own.moves[seat.index()];
        if !own.as_ref().is_some_and(fits) {
            *own = self.earlier.and_then(|earlier| earlier.moves[seat.index()].filter(fits));
        }
        own.as_ref()
    }

    pub fn get(&self, seat: Seat) -> Option<&KnownMove> {
        self.own.moves[seat.index()].as_ref()
    }

    pub fn remember(&mut self, seat: Seat, known: KnownMove) {
        self.own.moves[seat.index()] = Some(known);
    }
}
