//! The desktop: a config folder, the system's clipboard, and a server inside the game.

pub(super) mod args;
mod host;
mod keyboard;
mod speaker;
mod storage;
mod watch;
mod window;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use bevy::prelude::*;
use coyote_net::Link;
use coyote_replay::MAX_BYTES;

pub use args::launch;
pub use host::Host;
pub use speaker::{Clip, Speaker, Voice};
pub use storage::Storage;
pub use watch::watch;
pub use window::{cannot_draw, open_window};

use super::PlatformEvent;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_plugins((host::plugin, watch::plugin));
    app.add_message::<FileDragAndDrop>().add_systems(PreUpdate, read_dropped_files);
}

/// Logs what passes `filter` to standard error. `RUST_LOG` adds to the filter.
pub fn start_log(app: &mut App, filter: String) {
    app.add_plugins(bevy::log::LogPlugin { filter, level: bevy::log::Level::DEBUG, ..default() });
}

/// The exit status for a game that cannot run here.
const FAILED: u8 = 1;

/// Says why the game does not start.
fn refuse(status: u8, message: &str) -> AppExit {
    // If standard error is closed, the exit status still tells.
    let _ = writeln!(io::stderr(), "error: {message}");
    #[cfg(windows)]
    show_if_unseen(message);
    AppExit::from_code(status)
}

/// Shows `message` in a box, unless the game's output has been redirected. On Windows it has no
/// console.
#[cfg(windows)]
fn show_if_unseen(message: &str) {
    if std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null() {
        rfd::MessageDialog::new().set_title("Coyote Clash").set_description(message).show();
    }
}

/// An error's message, led by the file that it is about.
fn path_error(path: &Path, error: impl Display) -> String {
    format!("{}: {error}", path.display())
}

fn read_dropped_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut bytes = Vec::new();
        // One byte over the limit is enough to report that a file is too large.
        let read = File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        commands.trigger(PlatformEvent::File { name, bytes: read.map(|_| bytes) });
    }
}

/// The system's clipboard, opened on first use. On X11, copied text is lost when this is dropped.
#[derive(Resource, Default)]
pub struct Clipboard(Option<bevy::clipboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> bool {
        self.0.get_or_insert_default().set_text(text).is_ok()
    }

    /// Triggers the clipboard's text as [`PlatformEvent::Pasted`].
    pub fn paste(&mut self, commands: &mut Commands) {
        let text = self.0.get_or_insert_default().fetch_text().poll_result().and_then(Result::ok);
        commands.trigger(PlatformEvent::Pasted(text.unwrap_or_default()));
    }
}

/// Logs the link of the room that the player is in.
pub fn show_link(link: Option<&Link>) {
    if let Some(link) = link {
        info!("room: {link}");
    }
}

/// Only a page has to go elsewhere to join a room on another server.
pub fn navigate_to(_: &Link) -> bool {
    false
}

/// Prints a line of results to standard output.
pub fn report(line: &str) {
    // A closed output is no reason to stop the game.
    let _ = writeln!(io::stdout(), "{line}");
}

/// Only a page has a loading screen to take down.
pub fn hide_loading_screen() {}

/// Only a page shares its keys with a browser.
pub fn claim_keys(_: Vec<String>) {}

/// Only a page needs a second clock: a window gets frames even when it is hidden.
pub fn between_frames(_: impl FnMut() -> bool + 'static) {}

/// Only a page has a text field apart from the game's.
pub fn show_text_field(_: Vec<String>, _: &str, _: bool) {}

pub fn hide_text_field() {}

/// A window needs no buttons but those that it draws.
pub fn place_controls(_: &str) {}

/// Only a browser has a Back button.
pub fn catch_back(_: bool) {}

pub fn stay_awake(_: bool) {}

/// Whether to start with touch controls, before the screen has been touched.
pub fn is_handheld() -> bool {
    false
}

/// Only a browser has a share sheet.
pub fn can_share() -> bool {
    false
}

pub fn share(_: &str) {}

/// Only a page is asked: a window's fullscreen mode is a stored setting.
pub fn is_page_fullscreen() -> Option<bool> {
    None
}

pub fn toggle_page_fullscreen() {}

/// Only a page needs a fallback for missing glyphs: Bevy finds the system's fonts by itself.
pub fn fallback_text_plugin(_: &mut App) {}

/// Only a page needs help to vibrate: on the desktop, Bevy rumbles gamepads.
pub fn vibrate(_: Option<usize>, _: f32, _: f32) {}
