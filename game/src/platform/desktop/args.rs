//! The desktop game's flags, and what they start.

use std::path::PathBuf;

use bevy::prelude::*;
use clap::{Parser, value_parser};
use coyote_content::Content;
use coyote_core::FRAMES_PER_SECOND;
use coyote_net::Link;
use coyote_replay::Replay;

use super::{Host, Storage, refuse};
use crate::options::{FRAMES, Options, PLAYERS, Quality, ROUND_SECONDS};
use crate::platform::Launch;

/// A 3D arena fighter for two to four players, peer to peer with rollback.
#[derive(Parser)]
#[command(name = "coyote-clash", version)]
struct Args {
    /// Go straight to this room: http://HOST:PORT/#ROOM.
    #[arg(long, value_name = "LINK")]
    join: Option<Link>,
    /// Watch the room's matches, and take no seat.
    #[arg(long, requires = "join")]
    spectate: bool,
    /// Send everything through the server, and never try WebRTC.
    #[arg(long)]
    relay: bool,
    /// Go straight to this replay.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["join", "bot", "training"])]
    replay: Option<PathBuf>,
    /// Go straight to training.
    #[arg(long, conflicts_with_all = ["join", "bot"])]
    training: bool,
    /// Let a bot drive your fighter, ready up and start.
    #[arg(long)]
    bot: bool,
    /// Wait for this many players.
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(PLAYERS))]
    players: u8,
    /// Play exactly this many frames online, print the result as JSON and quit.
    #[arg(long, value_name = "N", requires = "join", value_parser = value_parser!(u32).range(FRAMES))]
    frames: Option<u32>,
    /// How long a round lasts [default: 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(ROUND_SECONDS))]
    round_seconds: Option<u16>,
    /// Your name.
    #[arg(long)]
    name: Option<String>,
    /// Your fighter.
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// The arena to ask for.
    #[arg(long, value_name = "NAME")]
    arena: Option<String>,
    /// `low` turns off shadows and smoothed edges, for weak machines.
    #[arg(long, value_name = "high|low")]
    quality: Option<Quality>,
    /// The window's size.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = window_size)]
    window: (u32, u32),
    /// Use the fighters, arenas and tuning in this folder instead of the stock ones. Training follows its changes.
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The web client to serve when hosting [default: web beside this program, or dist/web]
    #[arg(long, value_name = "DIR", overrides_with = "web", value_parser = coyote_server::web_folder)]
    web: Option<PathBuf>,
    /// Keep settings, replays and exports here [default: coyote-clash in the user's config folder]
    #[arg(long, value_name = "DIR")]
    config: Option<PathBuf>,
    /// Log every screen, menu item and cue.
    #[arg(long)]
    verbose: bool,
}

fn window_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (200..=8192).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or("use 200 to 8192 each way, like 1280x720")
}

pub fn launch() -> Result<Launch, AppExit> {
    let args = Args::parse();
    let content = Content::from_dir_or_stock(args.content.as_deref()).map_err(|error| refuse(2, error.to_string()))?;
    let Args { join, spectate, relay, training, bot, name, fighter, quality, verbose, window: window_size, .. } = args;
    let mut options =
        Options { join, spectate, relay, training, bot, name, fighter, quality, verbose, window_size, ..default() };
    (options.terms.players, options.terms.frames, options.terms.arena) = (args.players, args.frames, args.arena);
    options.terms.round_frames = args.round_seconds.map(|seconds| seconds * FRAMES_PER_SECOND);
    options.check(&content).map_err(|error| refuse(2, error.to_string()))?;
    let open = |path: &PathBuf| Replay::open(path).map_err(|error| refuse(2, format!("{}: {error}", path.display())));
    let replay = args.replay.as_ref().map(open).transpose()?;
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(refuse(
            1,
            "there is no display to open a window on; `coyote-server` serves the game to a browser".into(),
        ));
    }
    let config = args.config.unwrap_or_else(|| dirs::config_dir().unwrap_or_default().join("coyote-clash"));
    let (storage, host) = (Storage::new(config), Host::new(args.web.or_else(coyote_server::find_web_folder)));
    Ok(Launch { options, content, content_folder: args.content, replay, storage, host })
}
