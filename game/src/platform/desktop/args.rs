//! The desktop game's flags, and what they start.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use clap::{Parser, value_parser};
use coyote_content::Content;
use coyote_core::{FRAMES_PER_SECOND, Mode};
use coyote_net::{Internet, Link, LinkError, NetError};
use coyote_replay::Replay;

use super::keyboard::key_signs;
use super::{Host, Storage, refuse};
use crate::options::{FRAMES, INTERNET_FILE, Options, PLAYERS, Quality, ROUND_SECONDS};
use crate::platform::Launch;
use crate::words::Language;

fn mode_help() -> String {
    format!("How a match is won: {} [default: rounds for two, lives for more]", Mode::choices())
}

/// A 3D arena fighter for two to four players, peer to peer with rollback.
#[derive(Parser)]
#[command(name = "coyote-clash", version)]
struct Args {
    /// Go straight to this room: a link or a code.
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
    /// Play each round in the next arena.
    #[arg(long, conflicts_with = "arena")]
    tour: bool,
    #[arg(long, value_name = "MODE", help = mode_help())]
    mode: Option<Mode>,
    /// Let no items appear.
    #[arg(long)]
    no_items: bool,
    /// `low` turns off shadows and smoothed edges, for weak machines.
    #[arg(long, value_name = "high|low")]
    quality: Option<Quality>,
    /// The language of the interface [default: the one in the settings, or the system's]
    #[arg(long, value_name = "en|ko")]
    language: Option<Language>,
    /// The window's size.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = window_size)]
    window: (u32, u32),
    /// Use the fighters, arenas, items, looks and tuning in this folder instead of the stock ones.
    /// Training follows its changes.
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The web client to serve when hosting [default: web beside this program, or dist/web]
    #[arg(long, value_name = "DIR", overrides_with = "web", value_parser = coyote_server::web_folder)]
    web: Option<PathBuf>,
    /// The address at which a tunnel to port 3536 is reached. Links to rooms on this network then
    /// use it.
    #[arg(long, value_name = "URL", value_parser = public_url)]
    public_url: Option<String>,
    /// The published page that a link to a room on the internet opens [default: none, so it is a
    /// code to paste]
    #[arg(long, value_name = "URL")]
    page: Option<String>,
    /// A Nostr relay for rooms that you host on the internet. It may be given again [default: five
    /// public ones]
    #[arg(long, value_name = "RELAY")]
    via: Vec<String>,
    /// A STUN or TURN server for those rooms, or `none`. It may be given again [default: two
    /// public STUN servers]
    #[arg(long, value_name = "URL")]
    ice: Vec<String>,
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

fn public_url(text: &str) -> Result<String, LinkError> {
    let folder = format!("{}/", text.trim().trim_end_matches('/'));
    Link::new_room(&folder).map(|_| folder)
}

/// The stock lists, under those of the file beside the program, of the one in `config`, and of the
/// flags.
fn internet(args: &Args, config: &Path) -> Result<Internet, String> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name(INTERNET_FILE));
    let mut internet = Internet::default();
    for path in beside.into_iter().chain([config.join(INTERNET_FILE)]).filter(|path| path.exists())
    {
        let blame = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
        let text = std::fs::read_to_string(&path).map_err(|error| blame(&error))?;
        internet = internet.with_file(&text).map_err(|error| blame(&error))?;
    }
    let internet = internet.with_relays(&args.via).map_err(|error| format!("--via: {error}"))?;
    let internet = internet.with_ice(&args.ice).map_err(|error| format!("--ice: {error}"))?;
    args.page
        .iter()
        .try_fold(internet, |internet, page| internet.with_page(page))
        .map_err(|error| format!("--page: {error}"))
}

pub fn launch() -> Result<Launch, AppExit> {
    let args = Args::parse();
    let config = args
        .config
        .clone()
        .unwrap_or_else(|| dirs::config_dir().unwrap_or_default().join("coyote-clash"));
    let internet = internet(&args, &config).map_err(|error| refuse(2, error))?;
    if args.relay && args.join.as_ref().is_some_and(|link| link.internet().is_some()) {
        return Err(refuse(2, format!("--relay: {}", NetError::NeedsWebRtc)));
    }
    let content = Content::from_dir_or_stock(args.content.as_deref())
        .map_err(|error| refuse(2, error.to_string()))?;
    let Args {
        join,
        spectate,
        relay,
        training,
        bot,
        name,
        fighter,
        quality,
        verbose,
        window: window_size,
        ..
    } = args;
    let mut options = Options {
        join,
        spectate,
        relay,
        internet,
        training,
        bot,
        name,
        fighter,
        quality,
        verbose,
        window_size,
        language: args.language,
        locale: Language::of(&sys_locale::get_locale().unwrap_or_default()),
        ..default()
    };
    (options.terms.players, options.terms.frames, options.terms.arena) =
        (args.players, args.frames, args.arena);
    options.terms.round_frames = args.round_seconds.map(|seconds| seconds * FRAMES_PER_SECOND);
    options.ask_for(args.mode, !args.no_items, args.tour);
    options.check(&content).map_err(|error| refuse(2, error.to_string()))?;
    let open = |path: &PathBuf| {
        Replay::open(path).map_err(|error| refuse(2, format!("{}: {error}", path.display())))
    };
    let replay = args.replay.as_ref().map(open).transpose()?;
    let is_unset = |name| std::env::var_os(name).is_none_or(|display| display.is_empty());
    if cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset)
    {
        return Err(refuse(
            1,
            "there is no display to open a window on; `coyote-server` serves the game to a browser"
                .into(),
        ));
    }
    let (storage, mut host) =
        (Storage::new(config), Host::new(args.web.or_else(coyote_server::find_web_folder)));
    host.public_url = args.public_url;
    Ok(Launch {
        options,
        content,
        content_folder: args.content,
        replay,
        storage,
        host,
        key_signs: key_signs(),
    })
}
