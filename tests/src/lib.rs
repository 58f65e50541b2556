//! The harness of Coyote Clash's integration tests and screenshots.
//!
//! A test that lacks a tool fails. `cargo xtask test` installs the tools and builds the programs.

mod client;
mod dojo;
mod network;
mod process;
mod trace;

pub use client::{Client, Display, Page};
pub use dojo::{Dojo, FLOOR};
pub use network::{TestServer, in_private_network};
pub use process::{Finished, Process, coyote, program, web_client};
pub use trace::Trace;
