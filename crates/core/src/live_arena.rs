//! An arena as it stands on one frame: its still solids, and its platforms where they have got to.

use arrayvec::ArrayVec;
use coyote_mechanics::Collision;
use coyote_mechanics::mover::{self, Perch};

use crate::data::{Arena, MAX_PLATFORMS, Placement, Platform, Solid};
use crate::geometry::Capsule;
use crate::{Colliders, Fx, MatchSetup, Overlap, Piece, SKIN, SolidId, State, Touch, Vec3};

pub(crate) type Scene<'a> = mover::Scene<'a, dyn Colliders + 'a>;
/// A platform that is there.
type Placed<'a> = mover::Platform<'a, dyn Colliders + 'a>;

/// The arena of a round at one time. It answers for everything that is solid then.
#[derive(Clone)]
pub struct LiveArena<'a> {
    arena: &'a Arena,
    time: u32,
    still: &'a dyn Colliders,
    platforms: ArrayVec<Placed<'a>, MAX_PLATFORMS>,
}

impl State {
    /// The arena as it stands now. `colliders` is the one that [`step`](crate::step) is given.
    pub fn live_arena<'a>(
        &self,
        setup: &'a MatchSetup,
        colliders: &'a dyn Colliders,
    ) -> LiveArena<'a> {
        LiveArena::new(setup, colliders, self.round, self.world.time, &self.world.wear)
    }
}

impl<'a> LiveArena<'a> {
    pub(crate) fn new(
        setup: &'a MatchSetup,
        colliders: &'a dyn Colliders,
        round: u16,
        time: u32,
        wear: &[u16],
    ) -> Self {
        let (_, arena) = setup.rules().arena_in(round);
        let stop = setup.rules().arena_index(round).checked_sub(1);
        let still =
            stop.and_then(|stop| colliders.piece(Piece::TourArena(stop))).unwrap_or(colliders);
        let mut live_arena = Self { arena, time, still, platforms: ArrayVec::new() };
        for (index, platform) in arena.platforms.iter().enumerate() {
            if !platform.is_gone(wear.get(index).copied().unwrap_or_default()) {
                live_arena.platforms.extend(live_arena.placed(index));
            }
        }
        live_arena
    }

    fn placed(&self, index: usize) -> Option<Placed<'a>> {
        let (platform, colliders) =
            (&self.arena.platforms[index], self.still.piece(Piece::Platform(index))?);
        let placement = platform.at(self.time);
        let [min, max] = bounds(platform, &placement);
        Some(Placed::new(self.solid(index), colliders, placement).within(min, max))
    }

    /// The arena.
    pub fn arena(&self) -> &'a Arena {
        self.arena
    }

    /// The frames since the round began, which place its platforms and time its hazards.
    pub fn time(&self) -> u32 {
        self.time
    }

    /// The still solids alone.
    pub fn still(&self) -> &'a dyn Colliders {
        self.still
    }

    /// The site as it will be in `frames`, if nothing crumbles or returns.
    #[must_use]
    pub fn later(&self, frames: u32) -> Self {
        let mut later =
            Self { time: self.time.wrapping_add(frames), platforms: ArrayVec::new(), ..*self };
        later.platforms = self
            .platforms
            .iter()
            .filter_map(|placed| later.placed(self.platform(placed.id())?))
            .collect();
        later
    }

    /// The place in the arena's list of the platform that `solid` is, if it is one.
    pub fn platform(&self, solid: SolidId) -> Option<usize> {
        usize::from(solid.0)
            .checked_sub(self.arena.solids.len())
            .filter(|index| *index < self.arena.platforms.len())
    }

    /// Where the platform at `index` is, unless it is gone.
    pub fn placement(&self, index: usize) -> Option<Placement> {
        self.platforms
            .iter()
            .find(|placed| self.platform(placed.id()) == Some(index))
            .map(Placed::placement)
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(self.still, &self.platforms)
    }

    /// The id of the platform at `index`.
    pub(crate) fn solid(&self, index: usize) -> SolidId {
        SolidId((self.arena.solids.len() + index) as u16)
    }

    /// What `perch` becomes for something that is at `point`, on `ground`.
    pub(crate) fn perch(&self, perch: Perch, point: Vec3, ground: Option<SolidId>) -> Perch {
        let index = ground.and_then(|solid| self.platform(solid));
        perch.renewed(point, index.and_then(|index| Some((index as u16, self.placement(index)?))))
    }

    /// Whether `shape` is where the platform at `index` would be, if it were not gone.
    pub(crate) fn is_in_way_of(&self, index: usize, shape: &Capsule) -> bool {
        self.placed(index)
            .and_then(|placed| placed.depth(shape))
            .is_some_and(|overlap| overlap.depth > SKIN)
    }
}

impl Colliders for LiveArena<'_> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        self.scene().cast(shape, travel)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        self.scene().depth(shape)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        self.scene().ray(from, to)
    }
}

/// Two corners that enclose a platform.
fn bounds(platform: &Platform, placement: &Placement) -> [Vec3; 2] {
    let (solid, half) = (&platform.solid, platform.solid.size() * Fx::HALF);
    let is_turned = placement.is_turned() || solid.degrees().y != Fx::ZERO;
    let half = match solid {
        _ if [solid.degrees().x, solid.degrees().z] != [Fx::ZERO; 2] => {
            Vec3::from([half.x + half.y + half.z; 3])
        }
        Solid::Box { .. } | Solid::Ramp { .. } if is_turned => {
            Vec3::new(half.x + half.z, half.y, half.x + half.z)
        }
        _ => half,
    };
    let (center, half) = (placement.place(solid.center()), half.map(|part| part + SKIN));
    [center - half, center + half]
}
