#![doc = include_str!("../README.md")]

mod difference;
mod engine;
mod exchange;
mod game;
mod history;
mod mesh;
mod pace;
mod rollback;
#[cfg(feature = "socket")]
mod session;
#[cfg(feature = "socket")]
pub mod simulator;
mod stalls;
mod timeline;

pub use coyote_socket as socket;
pub use coyote_socket::{PeerId, PublicKey};
pub use game::{Config, Desync, Error, Frame, Game, MAX_SEATS, Seat};
pub use mesh::{
    DesyncReport, LONGEST_PAUSE, MOST_PAUSES, MatchId, Mesh, News, Outgoing, Pause, Phase, Player,
};
pub use rollback::{Owner, Rollback, Tick};
#[cfg(feature = "socket")]
pub use session::{Event, Offer, Session, Setup};
pub use stalls::Stalls;
