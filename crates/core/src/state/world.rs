//! What rolls back apart from the fighters' bodies: the arena's time and wear, loose items and
//! scores.

use bytemuck::{Pod, Zeroable};
use coyote_mechanics::mover::Walker;

use super::fields::with_field_names;
use crate::MAX_FIGHTERS;
use crate::data::{ItemId, MAX_PLATFORMS};

/// Two that have appeared, and one knocked from each fighter.
pub(crate) const MAX_LOOSE: usize = 2 + MAX_FIGHTERS;

with_field_names! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(C)]
    pub(crate) struct World {
        /// The frames since the round began.
        pub time: u32,
        /// For each platform that crumbles, the frames since it was first stood on.
        pub wear: [u16; MAX_PLATFORMS],
        /// A bit for each platform whose spring threw someone on the last frame.
        pub springs_fired: u32,
        pub items: [Loose; MAX_LOOSE],
        pub tallies: [Tally; MAX_FIGHTERS],
    }
}

/// What a seat keeps when its fighter comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    /// How often it can still come back in this round.
    pub spare_lives: u16,
    /// What the mode has counted for it in this round.
    pub points: u16,
    /// Those of the whole match that are credited to it.
    pub knockouts: u16,
}

/// An item that nobody carries. All zeroes is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Loose {
    pub walker: Walker,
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

impl Load {
    pub fn new(item: ItemId, uses: u8) -> Self {
        Self { kind: item.0 + 1, uses }
    }

    pub fn item(self) -> Option<ItemId> {
        self.kind.checked_sub(1).map(ItemId)
    }
}
