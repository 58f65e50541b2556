//! An arena on one frame: its static solids, and its platforms at their current positions.

use arrayvec::ArrayVec;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::mover::{self, Placement};
use coyote_mechanics::{Collision, Fx, Overlap, SKIN, SolidId, Touch, Vec3};

use crate::data::{Arena, MAX_PLATFORMS, Platform, Solid};
use crate::{Colliders, FighterState, MatchSetup, State};

/// A [`LiveArena`]'s solids, in the form that the mechanics' `Walker` takes.
pub(crate) type Scene<'a> = mover::Scene<'a, dyn Colliders + 'a, dyn Collision + 'a>;
type PlacedPlatform<'a> = mover::Platform<'a, dyn Collision + 'a>;

/// The arena of a round on one frame. As a [`Collision`], it answers for all that is solid then.
#[derive(Clone)]
pub struct LiveArena<'a> {
    arena: &'a Arena,
    time: u32,
    still: &'a dyn Colliders,
    /// The platforms that have not crumbled away.
    platforms: ArrayVec<PlacedPlatform<'a>, MAX_PLATFORMS>,
}

impl<'a> LiveArena<'a> {
    /// The arena as it stands in `state`. `colliders` are those that [`step`](crate::step) takes.
    pub fn new(state: &State, setup: &'a MatchSetup, colliders: &'a dyn Colliders) -> Self {
        Self::at(setup, colliders, state.round, state.world.time, &state.world.wear)
    }

    pub(crate) fn at(
        setup: &'a MatchSetup,
        colliders: &'a dyn Colliders,
        round: u16,
        time: u32,
        wear: &[u16],
    ) -> Self {
        let (_, arena) = setup.rules().arena_in(round);
        let tour_index = setup.rules().arena_index(round).checked_sub(1);
        let still = tour_index.and_then(|index| colliders.tour_arena(index)).unwrap_or(colliders);
        let mut live = Self { arena, time, still, platforms: ArrayVec::new() };
        for (index, platform) in arena.platforms.iter().enumerate() {
            let wear = wear.get(index).copied().unwrap_or_default();
            if !platform.is_gone(wear)
                && let Some(placed) = live.place_platform(index)
            {
                live.platforms.push(placed);
            }
        }
        live
    }

    fn place_platform(&self, index: usize) -> Option<PlacedPlatform<'a>> {
        let platform = &self.arena.platforms[index];
        let id = self.arena.platform_id(index);
        let placement = platform.at(self.time);
        let [min, max] = bounds(platform, &placement);
        Some(PlacedPlatform::new(id, self.still.platform(index)?, placement).within(min, max))
    }

    /// The arena's data.
    pub fn arena(&self) -> &'a Arena {
        self.arena
    }

    /// The frames since the round began, which place the platforms and time the hazards.
    pub fn time(&self) -> u32 {
        self.time
    }

    /// The static solids alone, without the platforms.
    pub fn still(&self) -> &'a dyn Collision {
        self.still
    }

    /// The arena as it will be in `frames`, if no floor crumbles or returns.
    #[must_use]
    pub fn later(&self, frames: u32) -> Self {
        let mut later =
            Self { time: self.time.wrapping_add(frames), platforms: ArrayVec::new(), ..*self };
        later.platforms = self
            .platforms
            .iter()
            .filter_map(|placed| later.place_platform(self.platform(placed.id())?))
            .collect();
        later
    }

    /// The index of `solid` among the arena's platforms, if it is one.
    pub fn platform(&self, solid: SolidId) -> Option<usize> {
        usize::from(solid.0)
            .checked_sub(self.arena.solids.len())
            .filter(|index| *index < self.arena.platforms.len())
    }

    /// The index of the platform that `fighter` stands on.
    pub fn platform_under(&self, fighter: &FighterState) -> Option<usize> {
        self.platform(fighter.platform()?)
    }

    /// Where the platform at `index` is, unless it has crumbled away.
    pub fn placement(&self, index: usize) -> Option<Placement> {
        self.platforms
            .iter()
            .find(|placed| self.platform(placed.id()) == Some(index))
            .map(PlacedPlatform::placement)
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(self.still, &self.platforms)
    }

    /// Whether `shape` is where the platform at `index` would be, if it had not crumbled away.
    pub(crate) fn is_in_way_of(&self, index: usize, shape: &Capsule) -> bool {
        self.place_platform(index)
            .and_then(|placed| placed.depth(shape))
            .is_some_and(|overlap| overlap.depth > SKIN)
    }
}

impl Collision for LiveArena<'_> {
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
    let solid = &platform.solid;
    let half = solid.size() * Fx::HALF;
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
    let center = placement.place(solid.center());
    let half = half.map(|part| part + SKIN);
    [center - half, center + half]
}
