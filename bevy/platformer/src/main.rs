//! A small rollback platformer for up to eight. `game.rs` is the gameplay; the rest is input,
//! sessions and drawing.

mod game;
mod input;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;
mod report;
mod room;
mod session;
#[cfg(feature = "view")]
mod view;

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use clap::{Parser, value_parser};
use coyote_socket::Link;

const TICK: Duration = Duration::from_nanos(16_666_667);

/// Run with WASD, jump twice with Space, and spin with J. Without --join or --internet, you play
/// against bots in a synctest.
#[derive(Parser, Resource, Clone)]
struct Options {
    /// How many play.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..=8))]
    players: u8,
    /// Play in this room: one on a coyote-server, such as http://192.168.1.7:3536/#friday, or a
    /// code that starts with net1_.
    #[arg(long, value_name = "LINK", conflicts_with_all = ["internet", "relay", "stun"])]
    join: Option<Link>,
    /// Make a new room on the internet, print its code, and play there.
    #[arg(long)]
    internet: bool,
    /// A Nostr relay for that room, in place of the stock ones. It may be given again.
    #[arg(long, value_name = "URL", requires = "internet")]
    relay: Vec<String>,
    /// A STUN server for that room, such as stun:example.org:3478, in place of the stock ones. It
    /// may be given again, or be `none`.
    #[arg(long, value_name = "URL", requires = "internet")]
    stun: Vec<String>,
    /// Agree to contact the relays and STUN servers of a room on the internet. Without this, they
    /// are only named.
    #[cfg(not(target_arch = "wasm32"))]
    #[arg(long)]
    agree: bool,
    /// Open no window: let bots play this many frames, then print the checksum.
    #[arg(long, value_name = "N", required = !cfg!(feature = "window"), value_parser = value_parser!(i32).range(1..))]
    frames: Option<i32>,
}

fn main() -> AppExit {
    run().unwrap_or_else(|cause| {
        platform::complain(&format!("error: {cause}"));
        AppExit::error()
    })
}

fn run() -> Result<AppExit, Box<dyn std::error::Error>> {
    let (options, mut app) = (platform::options()?, App::new());
    let socket = room::join(&options)?;
    app.insert_resource(options.clone());
    if options.frames.is_none() {
        app.add_plugins(DefaultPlugins);
        #[cfg(feature = "view")]
        app.add_plugins(view::plugin);
    } else {
        let pause = if socket.is_some() { TICK / 2 } else { Duration::ZERO };
        let log = LogPlugin { filter: "error".into(), ..default() };
        let runner = ScheduleRunnerPlugin::run_loop(pause);
        app.add_plugins((MinimalPlugins.set(runner), log, report::plugin));
        if socket.is_none() {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
        }
    }
    if let Some(socket) = socket {
        // In a browser, a socket holds JavaScript's objects, which stay on their thread.
        app.insert_non_send(socket);
    }
    Ok(app.add_plugins((game::plugin, input::plugin, session::plugin)).run())
}
