//! Checksums that are the same on every platform.
//!
//! A derived `Hash` writes lengths and variants as `usize`, which is narrower in a browser. Plain
//! bytes have no such parts.

use core::hash::Hasher;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_ggrs::{RollbackApp, checksum_hasher};
use bytemuck::Pod;

/// Registers your own components as this crate's are. [The crate's example](crate) uses it.
pub trait RollbackPod {
    /// Rolls `C` back by copying it, and adds its bytes to the checksum.
    fn rollback_pod<C: Component<Mutability = Mutable> + Pod>(&mut self) -> &mut Self;
}

impl RollbackPod for App {
    fn rollback_pod<C: Component<Mutability = Mutable> + Pod>(&mut self) -> &mut Self {
        self.rollback_component_with_copy::<C>()
            .checksum_component::<C>(|it| checksum(&[bytemuck::bytes_of(it)]))
    }
}

pub(crate) fn checksum(parts: &[&[u8]]) -> u64 {
    let mut hasher = checksum_hasher();
    parts.iter().for_each(|part| hasher.write(part));
    hasher.finish()
}
