//! Everything that a designer can change: fighters, moves, arenas, items and tuning.
//!
//! These types are the file formats. Their fields are open to change until they become a
//! [`MatchSetup`](crate::MatchSetup), which checks them and is then read-only.
//!
//! Lengths are metres, speeds are metres a second, times are frames and angles are degrees.

mod arena;
mod branch;
mod check;
mod fighter;
mod hazard;
mod hitbox;
mod item;
mod moves;
mod options;
mod platform;
pub(crate) mod setup;
mod tuning;
mod window;

pub use arena::{Arena, Bounds, Hill, Solid, Spawn};
pub use branch::{Branch, Condition, StickDirection};
pub use check::{Key, Problem};

pub use fighter::{Body, Buttons, Dodge, Fighter, Hurtbox};
pub use hazard::{Cycle, Hazard, HazardPhase};
pub use hitbox::{Hitbox, Pose, Shape, Volume};
pub use item::{Item, ItemId, MatchItem, Weapon};
pub use moves::{
    FrameRange, HitData, HitGroup, Hold, Launch, Move, MoveId, Projectile, Shield, Summon, Zone,
};
pub use options::{MatchKind, Options};
pub use platform::{Crumble, Leg, Platform, Spin};
pub use setup::{Entrant, Rules, TourArena};
pub use tuning::{Combat, Guard, Jump, Movement, Repeats, Tuning};
pub use window::Window;
pub(crate) use window::is_rise;

/// The version of the fighter, arena, item and tuning formats that these types are.
pub const FORMAT: u32 = 1;
/// The most hit groups in one move.
pub(crate) const MAX_HIT_GROUPS: usize = 8;
/// The most hurtboxes on one fighter, not counting a shield.
pub(crate) const MAX_HURTBOXES: usize = 6;
/// The most platforms in one arena.
pub(crate) const MAX_PLATFORMS: usize = 32;
