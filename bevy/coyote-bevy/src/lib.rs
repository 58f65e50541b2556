#![doc = include_str!("../README.md")]

#[cfg(feature = "avian")]
mod avian;
mod character;
mod effects;
#[cfg(feature = "gizmos")]
mod gizmos;
mod rollback;
mod solids;

use bevy::prelude::*;

#[cfg(feature = "avian")]
pub use avian::AvianShape;
pub use character::{Character, Gates, MoveCharacters};
pub use coyote_mechanics as mechanics;
pub use effects::{Effect, EffectPlugin, Effects};
#[cfg(feature = "gizmos")]
pub use gizmos::HitGizmos;
pub use rollback::RollbackPod;
pub use solids::{Moving, Solid, Solids};

/// Rolls back and checksums this crate's components, moves each [`Character`], and keeps their
/// transforms up to date. Add it after `GgrsPlugin`, as [the crate's example](crate) does.
#[derive(Clone, Copy, Debug)]
pub struct CoyotePlugin;

impl Plugin for CoyotePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((character::plugin, solids::plugin));
    }
}
