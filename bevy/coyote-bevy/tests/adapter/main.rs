//! The adapter, through its public items.

mod colliders;
mod effects;
mod outlines;
mod world;
