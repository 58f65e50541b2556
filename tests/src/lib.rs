//! The harness of Coyote Clash's integration tests and screenshots.
//!
//! A test that lacks a tool fails. `cargo xtask test` installs the tools and builds the programs.

mod client;
mod devtools;
mod dojo;
mod dropping;
mod ear;
mod lan;
mod loopback;
mod network;
mod pillars;
mod process;
mod relays;
mod trace;
mod turns;

pub use client::{Client, Display, Page};
pub use devtools::DevTools;
pub use dojo::{Dojo, FLOOR};
pub use dropping::{DroppingHost, Loss};
pub use ear::{Ear, PageEar, SoundCard};
pub use lan::{HUB, Lan, Machine, Tally, lose_dtls_data, lose_udp, wait_for_port};
pub use loopback::{BARE_KEY, Loopback, Socket};
pub use network::{TestServer, in_light_network, in_private_network};
pub use pillars::pillar_arena;
pub use process::{
    Finished, PATIENCE, Process, coyote, eventually, figure, platformer_page, program, web_client,
};
pub use relays::{Manner, OthersRelay, Relay};
pub use trace::Trace;
