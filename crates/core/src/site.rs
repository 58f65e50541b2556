//! An arena as it stands on one frame: its still solids, and its platforms where they have got to.
//!
//! Invariant: a question about a platform is moved to where that is written, and the answer is
//! moved back, all in fixed point. So a [`Stage`] never moves, and has nothing to roll back.

use arrayvec::ArrayVec;

use crate::data::{Arena, MAX_PLATFORMS, Placement, Platform, Solid};
use crate::geometry::Capsule;
use crate::{Fx, MatchSetup, Overlap, Piece, SKIN, SolidId, Stage, State, Touch, Vec3};

/// The arena of a round at one time. It answers for everything that is solid then.
#[derive(Clone)]
pub struct Site<'a> {
    arena: &'a Arena,
    time: u32,
    still: &'a dyn Stage,
    platforms: ArrayVec<Placed<'a>, MAX_PLATFORMS>,
}

/// A platform that is there.
#[derive(Clone, Copy)]
struct Placed<'a> {
    index: usize,
    stage: &'a dyn Stage,
    placement: Placement,
    extent: Extent,
}

/// A box that encloses something.
#[derive(Clone, Copy)]
struct Extent {
    min: Vec3,
    max: Vec3,
}

/// A site but for one platform.
pub(crate) struct Without<'a>(&'a Site<'a>, Option<usize>);

impl State {
    /// The arena as it stands now. `stage` is the one that [`step`](crate::step) is given.
    pub fn site<'a>(&self, setup: &'a MatchSetup, stage: &'a dyn Stage) -> Site<'a> {
        Site::new(setup, stage, self.round, self.world.time, &self.world.wear)
    }
}

impl<'a> Site<'a> {
    pub(crate) fn new(setup: &'a MatchSetup, stage: &'a dyn Stage, round: u16, time: u32, wear: &[u16]) -> Self {
        let (_, arena) = setup.rules().arena_in(round);
        let stop = setup.rules().stop_in(round).checked_sub(1);
        let still = stop.and_then(|stop| stage.piece(Piece::Stop(stop))).unwrap_or(stage);
        let mut site = Self { arena, time, still, platforms: ArrayVec::new() };
        for (index, platform) in arena.platforms.iter().enumerate() {
            if !platform.is_gone(wear.get(index).copied().unwrap_or_default()) {
                site.platforms.extend(site.placed(index));
            }
        }
        site
    }

    fn placed(&self, index: usize) -> Option<Placed<'a>> {
        let (platform, stage) = (&self.arena.platforms[index], self.still.piece(Piece::Platform(index))?);
        let placement = platform.at(self.time);
        Some(Placed { index, stage, placement, extent: Extent::of_platform(platform, &placement) })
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
    pub fn still(&self) -> &'a dyn Stage {
        self.still
    }

    /// The site as it will be in `frames`, if nothing crumbles or returns.
    #[must_use]
    pub fn later(&self, frames: u32) -> Self {
        let mut later = Self { time: self.time.wrapping_add(frames), platforms: ArrayVec::new(), ..*self };
        later.platforms = self.platforms.iter().filter_map(|placed| later.placed(placed.index)).collect();
        later
    }

    /// The place in the arena's list of the platform that `solid` is, if it is one.
    pub fn platform(&self, solid: SolidId) -> Option<usize> {
        usize::from(solid.0).checked_sub(self.arena.solids.len()).filter(|index| *index < self.arena.platforms.len())
    }

    /// Where the platform at `index` is, unless it is gone.
    pub fn placement(&self, index: usize) -> Option<Placement> {
        self.platforms.iter().find(|placed| placed.index == index).map(|placed| placed.placement)
    }

    pub(crate) fn without(&self, platform: usize) -> Without<'_> {
        Without(self, Some(platform))
    }

    /// The platform that `shape` is deepest in.
    pub(crate) fn intruder(&self, shape: &Capsule) -> Option<(usize, Overlap)> {
        Without(self, None).intruder(shape)
    }

    /// Whether `shape` is where the platform at `index` would be, if it were not gone.
    pub(crate) fn is_in_way_of(&self, index: usize, shape: &Capsule) -> bool {
        self.placed(index).and_then(|placed| placed.depth(shape)).is_some_and(|overlap| overlap.depth > SKIN)
    }
}

impl Stage for Site<'_> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        Without(self, None).cast(shape, travel)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        Without(self, None).depth(shape)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        Without(self, None).ray(from, to)
    }
}

impl Without<'_> {
    fn near(&self, extent: impl FnOnce() -> Extent) -> impl Iterator<Item = &Placed<'_>> {
        let extent = (!self.0.platforms.is_empty()).then(extent);
        let is_near = move |placed: &&Placed| extent.is_some_and(|extent| extent.meets(&placed.extent));
        self.0.platforms.iter().filter(is_near).filter(|placed| Some(placed.index) != self.1)
    }

    /// The earliest of a touch with the still solids and those that `ask` finds with platforms.
    fn earliest(
        &self,
        still: Option<Touch>,
        extent: impl FnOnce() -> Extent,
        ask: impl Fn(&Placed) -> Option<Touch>,
    ) -> Option<Touch> {
        let touches = self.near(extent).filter_map(|placed| {
            let (touch, solid) = (ask(placed)?, SolidId((self.0.arena.solids.len() + placed.index) as u16));
            let (point, normal) = (placed.placement.place(touch.point), placed.placement.turn(touch.normal));
            Some(Touch { point, normal, solid, ..touch })
        });
        touches.fold(still, |first, touch| first.filter(|first| first.fraction <= touch.fraction).or(Some(touch)))
    }

    fn intruder(&self, shape: &Capsule) -> Option<(usize, Overlap)> {
        let near = self.near(|| Extent::of(shape, Vec3::ZERO));
        near.filter_map(|placed| Some((placed.index, placed.depth(shape)?))).max_by_key(|(_, overlap)| overlap.depth)
    }
}

impl Stage for Without<'_> {
    fn cast(&self, shape: &Capsule, travel: Vec3) -> Option<Touch> {
        let ask = |placed: &Placed| placed.stage.cast(&placed.locate(shape), placed.placement.turn_back(travel));
        self.earliest(self.0.still.cast(shape, travel), || Extent::of(shape, travel), ask)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let overlaps = self.intruder(shape).map(|(_, overlap)| overlap).into_iter().chain(self.0.still.depth(shape));
        overlaps.max_by_key(|overlap| overlap.depth)
    }

    fn ray(&self, from: Vec3, to: Vec3) -> Option<Touch> {
        let ask = |placed: &Placed| placed.stage.ray(placed.placement.locate(from), placed.placement.locate(to));
        self.earliest(self.0.still.ray(from, to), || Extent::of(&Capsule::new(from, to, Fx::ZERO), Vec3::ZERO), ask)
    }
}

impl Placed<'_> {
    fn locate(&self, shape: &Capsule) -> Capsule {
        let from = self.placement.locate(shape.from);
        Capsule::new(from, from + self.placement.turn_back(shape.to - shape.from), shape.radius)
    }

    fn depth(&self, shape: &Capsule) -> Option<Overlap> {
        let overlap = self.stage.depth(&self.locate(shape))?;
        Some(Overlap::new(overlap.depth, self.placement.turn(overlap.normal)))
    }
}

impl Extent {
    /// Everything that `shape` covers on its way through `travel`.
    fn of(shape: &Capsule, travel: Vec3) -> Self {
        let corner = |pick: fn(Fx, Fx) -> Fx, margin: Fx| {
            let part = |axis: fn(Vec3) -> Fx| pick(axis(shape.from), axis(shape.to)) + pick(axis(travel), Fx::ZERO);
            Vec3::new(part(|point| point.x), part(|point| point.y), part(|point| point.z)).map(|part| part + margin)
        };
        Self { min: corner(Fx::min, -shape.radius), max: corner(Fx::max, shape.radius) }
    }

    fn of_platform(platform: &Platform, placement: &Placement) -> Self {
        let (solid, half) = (&platform.solid, platform.solid.size() * Fx::HALF);
        let is_turned = placement.is_turned() || solid.degrees().y != Fx::ZERO;
        let half = match solid {
            _ if [solid.degrees().x, solid.degrees().z] != [Fx::ZERO; 2] => Vec3::from([half.x + half.y + half.z; 3]),
            Solid::Box { .. } | Solid::Ramp { .. } if is_turned => Vec3::new(half.x + half.z, half.y, half.x + half.z),
            _ => half,
        };
        let (center, half) = (placement.place(solid.center()), half.map(|part| part + SKIN));
        Self { min: center - half, max: center + half }
    }

    fn meets(&self, other: &Self) -> bool {
        let is_below = |low: Vec3, high: Vec3| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        is_below(self.min, other.max) && is_below(other.min, self.max)
    }
}
