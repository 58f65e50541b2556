//! The desktop game's command line: the flags that a page lacks, and what the flags start.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use clap::{Args, Command, FromArgMatches};
use coyote_content::Content;
use coyote_net::{Internet, Link, LinkError};
use coyote_replay::Replay;

use super::keyboard::key_labels;
use super::{FAILED, Host, Storage, path_error, refuse};
use crate::options::{INTERNET_FILE, Options};
use crate::platform::arguments::Arguments;
use crate::platform::{BAD_INPUT, Launch};
use crate::words::Language;

/// The limits of a window's width and height, in pixels.
const WINDOW_SIDE: RangeInclusive<u32> = 200..=8192;

/// A 3D arena fighter for two to four players, peer to peer with rollback.
#[derive(Args)]
struct DesktopFlags {
    /// Go straight to this room: a link or a code.
    #[arg(long, value_name = "LINK", display_order = 0)]
    join: Option<Link>,
    /// Go straight to this replay.
    #[arg(long, value_name = "FILE", display_order = 0)]
    #[arg(conflicts_with_all = ["join", "bot", "training"])]
    replay: Option<PathBuf>,
    /// The window's size.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_window_size)]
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
    #[arg(long, value_name = "URL", value_parser = parse_public_url)]
    public_url: Option<String>,
    /// The published page that a link to a room on the internet opens [default: none, so it is a
    /// code to paste]
    #[arg(long, value_name = "URL")]
    page: Option<String>,
    /// Keep settings, replays and exports here [default: coyote-clash in the user's config folder]
    #[arg(long, value_name = "DIR")]
    config: Option<PathBuf>,
}

/// The whole command line. Only the desktop refuses options that make no sense together: a page's
/// address keeps its query as the player enters and leaves rooms.
pub fn command() -> Command {
    let command = Command::new("coyote-clash").version(env!("CARGO_PKG_VERSION"));
    DesktopFlags::augment_args(command.args(Arguments::flags()))
        .mut_arg("spectate", |flag| flag.requires("join"))
        .mut_arg("training", |flag| flag.conflicts_with_all(["join", "bot"]))
        .mut_arg("tour", |flag| flag.conflicts_with("arena"))
}

fn parse_window_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.parse().ok().filter(|side| WINDOW_SIDE.contains(side));
    text.split_once('x').and_then(|(width, height)| side(width).zip(side(height))).ok_or_else(
        || format!("use {} to {} each way, like 1280x720", WINDOW_SIDE.start(), WINDOW_SIDE.end()),
    )
}

fn parse_public_url(text: &str) -> Result<String, LinkError> {
    let folder = format!("{}/", text.trim().trim_end_matches('/'));
    Link::new_room(&folder).map(|_| folder)
}

/// The stock servers and page, overridden in turn by the file beside the program, the file in
/// `config`, and `--page`.
fn internet(config: &Path, page: Option<&str>) -> Result<Internet, String> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name(INTERNET_FILE));
    let paths = beside.into_iter().chain([config.join(INTERNET_FILE)]);
    let mut internet = Internet::default();
    for path in paths.filter(|path| path.exists()) {
        let text = std::fs::read_to_string(&path).map_err(|error| path_error(&path, error))?;
        internet = internet.with_file(&text).map_err(|error| path_error(&path, error))?;
    }
    match page {
        Some(page) => internet.with_page(page).map_err(|error| format!("--page: {error}")),
        None => Ok(internet),
    }
}

/// Checks the flags, and loads the files that they name.
fn load(flags: DesktopFlags, shared: &Arguments) -> Result<Launch, String> {
    let config =
        flags.config.unwrap_or_else(|| dirs::config_dir().unwrap_or_default().join("coyote-clash"));
    let internet = internet(&config, flags.page.as_deref())?;
    let content =
        Content::from_dir_or_stock(flags.content.as_deref()).map_err(|error| error.to_string())?;
    let options = Options {
        join: flags.join,
        window_size: flags.window,
        locale: Language::of(&sys_locale::get_locale().unwrap_or_default()),
        ..shared.to_options(&content, internet)?
    };
    let replay = match flags.replay {
        Some(path) => Some(Replay::open(&path).map_err(|error| path_error(&path, error))?),
        None => None,
    };
    let mut host = Host::new(flags.web.or_else(coyote_server::find_web_folder));
    host.public_url = flags.public_url;
    Ok(Launch {
        options,
        content,
        content_folder: flags.content,
        replay,
        storage: Storage::new(config),
        host,
        key_labels: key_labels(),
    })
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|display| !display.is_empty());
    !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Reads the command line, or prints why the game cannot start.
pub fn launch() -> Result<Launch, AppExit> {
    let matches = command().try_get_matches().unwrap_or_else(|help_or_error| {
        #[cfg(windows)]
        super::show_if_unseen(&help_or_error.to_string());
        help_or_error.exit()
    });
    let flags = DesktopFlags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let launch = load(flags, &Arguments::from_flags(&matches))
        .map_err(|message| refuse(BAD_INPUT, &message))?;
    if !has_display() {
        let message =
            "there is no display to open a window on; `coyote-server` serves the game to a browser";
        return Err(refuse(FAILED, message));
    }
    Ok(launch)
}
