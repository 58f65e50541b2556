//! Programs that use every public item of a release, as it was then. That they compile is the
//! check.
//!
//! Invariant: `write.py` writes each once, from its release, and it is never edited.

#![allow(warnings, clippy::all)]

extern crate alloc;

#[rustfmt::skip]
mod version_0_1;

fn main() {}
