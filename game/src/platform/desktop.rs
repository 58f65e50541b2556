//! The desktop: flags, a config folder, the system's clipboard, and a server inside the game.

use std::fs;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;

use bevy::clipboard::Clipboard;
use bevy::prelude::*;
use clap::{Parser, value_parser};
use coyote_content::Content;
use coyote_core::FRAMES_PER_SECOND;
use coyote_net::Link;
use coyote_server::{DEFAULT_PORT, RunningServer, Server};

use super::NewRoom;
use crate::flow::{Game, SharedGame};
use crate::options::{FRAMES, Options, PLAYERS, ROUND_SECONDS};
use crate::settings::Quality;

/// A 3D arena fighter for two to four players, peer to peer with rollback.
#[derive(Parser)]
#[command(name = "coyote-clash", version)]
struct Args {
    /// Go straight to this room: http://HOST:PORT/#ROOM.
    #[arg(long, value_name = "LINK")]
    join: Option<Link>,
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
    /// Use the fighters, arenas and tuning in this folder instead of the stock ones.
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The web client to serve when hosting [default: dist/web, if it is there]
    #[arg(long, value_name = "DIR", value_parser = coyote_server::web_folder)]
    web: Option<PathBuf>,
    /// Keep settings here [default: coyote-clash in the user's config folder]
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

pub fn start() -> Result<SharedGame, AppExit> {
    let refuse = |status, message: String| {
        eprintln!("error: {message}");
        AppExit::from_code(status)
    };
    let args = Args::parse();
    let content = Content::from_dir_or_stock(args.content.as_deref()).map_err(|error| refuse(2, error.to_string()))?;
    let Args { join, bot, name, fighter, quality, verbose, window: window_size, .. } = args;
    let mut options = Options { join, bot, name, fighter, quality, verbose, window_size, ..default() };
    (options.terms.players, options.terms.frames, options.terms.arena) = (args.players, args.frames, args.arena);
    options.terms.round_frames = args.round_seconds.map(|seconds| seconds * FRAMES_PER_SECOND);
    options.check(&content).map_err(|error| refuse(2, error.to_string()))?;
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(refuse(
            1,
            "there is no display to open a window on; `coyote-server` serves the game to a browser".into(),
        ));
    }
    let config = args.config.unwrap_or_else(|| dirs::config_dir().unwrap_or_default().join("coyote-clash"));
    let web = args.web.or_else(|| coyote_server::web_folder(coyote_server::DEFAULT_WEB).ok());
    Ok(Game::start(options, content, Platform::new(config, web)))
}

pub struct Platform {
    config: PathBuf,
    web: Option<PathBuf>,
    server: Option<RunningServer>,
    /// On X11 copied text lives only as long as this does.
    clipboard: Option<Clipboard>,
}

impl Platform {
    pub fn new(config: PathBuf, web: Option<PathBuf>) -> Self {
        Self { config, web, server: None, clipboard: None }
    }

    pub fn load(&self, name: &str) -> Result<Option<String>, String> {
        match fs::read_to_string(self.config.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| error.to_string()),
        }
    }

    /// Writes beside the file and then renames, so that a crash cannot leave half of it.
    pub fn store(&self, name: &str, text: &str) -> Result<(), String> {
        let (path, draft) = (self.config.join(name), self.config.join(name).with_added_extension("new"));
        let written = fs::create_dir_all(&self.config).and_then(|()| fs::write(&draft, text));
        written.and_then(|()| fs::rename(&draft, &path)).map_err(|error| format!("{}: {error}", path.display()))
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), String> {
        fs::rename(self.config.join(name), self.config.join(new_name)).map_err(|error| error.to_string())
    }

    /// Starts the server, unless it runs already, and names a room on it.
    pub fn host(&mut self) -> Result<NewRoom, String> {
        let server = match self.server.take() {
            Some(server) => server,
            None => {
                let bind = |port| Server::bind((Ipv4Addr::UNSPECIFIED, port).into());
                let server = bind(DEFAULT_PORT)
                    .or_else(|_| bind(0))
                    .and_then(|server| server.with_web(self.web.clone()).spawn());
                server.map_err(|error| format!("cannot start a server: {error}"))?
            }
        };
        let origins = self.server.insert(server).origins();
        let own = Link::new_room(&origins[0]).map_err(|error| error.to_string())?;
        let invitation = Link::in_room(&origins[origins.len() - 1], own.room()).map_err(|error| error.to_string())?;
        Ok(NewRoom { own, invitation })
    }

    /// Whether a room hosted here can be joined from a browser.
    pub fn serves_page(&self) -> bool {
        self.web.is_some() || self.server.is_none()
    }

    pub fn show_link(&mut self, link: Option<&Link>) {
        match link {
            Some(link) => info!("room: {link}"),
            None => self.server = None,
        }
    }

    pub fn copy(&mut self, text: &str) -> bool {
        self.clipboard.get_or_insert_default().set_text(text).is_ok()
    }

    pub fn paste(&mut self) -> Option<String> {
        self.clipboard.get_or_insert_default().fetch_text().poll_result()?.ok()
    }

    pub fn report(&self, line: &str) {
        // Nobody may be reading, which is no reason to stop the game.
        let _ = writeln!(io::stdout(), "{line}");
    }

    pub fn can_sound(&self) -> bool {
        true
    }

    pub fn has_started(&self) {}
}
