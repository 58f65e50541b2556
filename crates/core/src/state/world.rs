//! What rolls back apart from the fighters' bodies: the arena's time and wear, loose items and scores.
//!
//! Invariant: all of it stays zero unless the rules ask for it. `State::checksum` relies on that.

use bytemuck::{Pod, Zeroable};

use crate::data::{ItemId, MAX_PLATFORMS, Placement};
use crate::{Fx, MAX_FIGHTERS, Vec3};

/// Two that have appeared, and one knocked from each fighter.
pub(crate) const MAX_LOOSE: usize = 2 + MAX_FIGHTERS;
/// Whatever is this near its anchor has not moved on its platform.
const SLACK: Fx = Fx::ratio(1, 1000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct World {
    /// The frames since the round began.
    pub time: u32,
    /// For each platform that crumbles, the frames since it was first stood on.
    pub wear: [u16; MAX_PLATFORMS],
    pub items: [Loose; MAX_LOOSE],
    pub scores: [Score; MAX_FIGHTERS],
}

/// What a seat keeps when its fighter comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Score {
    /// How often it can still come back in this round.
    pub spare_lives: u16,
    /// The frames of this round for which its side has held the hill.
    pub held: u16,
    /// Those of the whole match that are credited to it.
    pub knockouts: u16,
}

/// An item that nobody carries. All zeroes is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Loose {
    pub position: Vec3,
    pub velocity: Vec3,
    pub perch: Perch,
    pub load: Load,
    /// The frames until it is there. Until then it is only announced.
    pub due: u16,
    /// The frames until it can be picked up.
    pub wait: u16,
    /// The frames until it is gone.
    pub life: u16,
}

/// An item, and how often it can still be used. All zeroes is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Load {
    /// One more than its id.
    kind: u8,
    pub uses: u8,
}

/// A place on a platform. All zeroes is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Perch {
    /// The point of the platform, as that is written. Carrying by this, and not by the last position, cannot drift.
    pub anchor: Vec3,
    /// One more than the platform's place in its arena.
    platform: u32,
}

impl Load {
    pub fn new(item: ItemId, uses: u8) -> Self {
        Self { kind: item.0 + 1, uses }
    }

    pub fn item(self) -> Option<ItemId> {
        self.kind.checked_sub(1).map(ItemId)
    }
}

impl Perch {
    pub fn platform(self) -> Option<usize> {
        (self.platform as usize).checked_sub(1)
    }

    /// That of something which is at `point` on the `platform` that is there, if any.
    pub fn renewed(self, point: Vec3, platform: Option<(usize, Placement)>) -> Self {
        let Some((index, placement)) = platform else { return Self::default() };
        let slip = placement.place(self.anchor) - point;
        let is_same = self.platform() == Some(index) && slip.x.abs().max(slip.z.abs()) <= SLACK;
        if is_same { self } else { Self { anchor: placement.locate(point), platform: index as u32 + 1 } }
    }
}
