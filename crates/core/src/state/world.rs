//! What rolls back apart from the fighters' bodies: the arena's time and wear, loose items and
//! scores.

use bytemuck::{Pod, Zeroable};
use coyote_mechanics::mover::Walker;

use super::fields::with_field_names;
use crate::MAX_FIGHTERS;
use crate::data::{ItemId, MAX_PLATFORMS};

/// The most loose items: two that have dropped, and one knocked from each fighter.
pub(crate) const MAX_LOOSE_ITEMS: usize = 2 + MAX_FIGHTERS;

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
        pub items: [LooseItem; MAX_LOOSE_ITEMS],
        pub tallies: [Tally; MAX_FIGHTERS],
    }
}

/// What a seat keeps when its fighter comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tally {
    /// How often the fighter can still respawn in this round.
    pub spare_lives: u16,
    /// What the mode has counted for the seat in this round.
    pub points: u16,
    /// The knockouts that the seat has been credited with in this match.
    pub knockouts: u16,
}

/// An item that nobody carries. All zeroes is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LooseItem {
    pub walker: Walker,
    pub stack: ItemStack,
    /// The frames until the item drops. Until then it is only announced.
    pub drop_delay: u16,
    /// The frames until the item can be picked up.
    pub pickup_delay: u16,
    /// The frames until the item vanishes.
    pub life: u16,
}

/// An item, and how often it can still be used. All zeroes is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ItemStack {
    /// One more than the item's id.
    kind: u8,
    pub uses: u8,
}

impl ItemStack {
    pub fn new(item: ItemId, uses: u8) -> Self {
        Self { kind: item.0 + 1, uses }
    }

    pub fn item(self) -> Option<ItemId> {
        self.kind.checked_sub(1).map(ItemId)
    }
}
