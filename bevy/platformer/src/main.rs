//! A small rollback platformer for up to eight. `game.rs` is the gameplay; the rest is input,
//! sessions and drawing.

mod game;
mod input;
mod report;
mod session;
mod view;

use std::net::SocketAddr;
use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use clap::{Parser, value_parser};

const TICK: Duration = Duration::from_nanos(16_666_667);

/// Run with WASD, jump twice with Space, and spin with J. Without --host or --join, you play
/// against bots in a synctest.
#[derive(Parser, Resource, Clone)]
struct Options {
    /// How many play.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..=8))]
    players: u8,
    /// Run a matchbox server on this address of yours, such as 192.168.1.7:3536, and play there.
    #[arg(long, value_name = "ADDRESS", conflicts_with = "join")]
    host: Option<SocketAddr>,
    /// Play in this matchbox room, such as ws://192.168.1.7:3536.
    #[arg(long, value_name = "URL")]
    join: Option<String>,
    /// A STUN server, for players on other networks, such as stun:example.org:3478.
    #[arg(long, value_name = "URL")]
    stun: Option<String>,
    /// Open no window: let bots play this many frames, then print the checksum.
    #[arg(long, value_name = "N", required = !cfg!(feature = "window"), value_parser = value_parser!(i32).range(1..))]
    frames: Option<i32>,
}

fn main() -> AppExit {
    let (options, mut app) = (Options::parse(), App::new());
    app.insert_resource(options.clone());
    if options.frames.is_none() {
        app.add_plugins((DefaultPlugins, view::plugin));
    } else {
        let is_online = options.host.is_some() || options.join.is_some();
        let runner =
            ScheduleRunnerPlugin::run_loop(if is_online { TICK / 2 } else { Duration::ZERO });
        let log = LogPlugin { filter: "error".into(), ..default() };
        app.add_plugins((MinimalPlugins.set(runner), log, report::plugin));
        if !is_online {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
        }
    }
    app.add_plugins((game::plugin, input::plugin, session::plugin)).run()
}
