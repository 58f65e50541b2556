//! The desktop: a config folder, the system's clipboard, and a server inside the game.

mod args;
mod files;
mod page;
mod speaker;
mod watch;
mod window;

use std::fs;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;

use bevy::clipboard::Clipboard;
use bevy::prelude::*;
use coyote_net::Link;
use coyote_server::{DEFAULT_PORT, RunningServer, Server};

pub use args::start;
pub use speaker::{Speaker, Voice};
pub use window::opened;

use super::NewRoom;

pub fn plugin(app: &mut App) {
    app.add_plugins((files::plugin, window::plugin));
}

/// Says why the game does not start.
fn refuse(status: u8, message: String) -> AppExit {
    _ = writeln!(io::stderr(), "error: {message}");
    AppExit::from_code(status)
}

pub struct Platform {
    config: PathBuf,
    page: page::Page,
    server: Option<RunningServer>,
    watch: Option<watch::Watch>,
    /// On X11 copied text lives only as long as this does.
    clipboard: Option<Clipboard>,
}

impl Platform {
    pub fn new(config: PathBuf, web: Option<PathBuf>) -> Self {
        Self { config, page: page::Page::new(web), server: None, watch: None, clipboard: None }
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

    /// Keeps other games with the same config folder waiting until `change` is done.
    pub fn exclusively(&self, change: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        let path = self.config.join("lock");
        let file = fs::create_dir_all(&self.config).and_then(|()| fs::File::create(&path));
        let file = file.map_err(|error| format!("{}: {error}", path.display()))?;
        // A file system that has no locks can still hold settings.
        _ = file.lock();
        change()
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
                    .and_then(|server| server.with_web(self.page.folder.clone()).spawn());
                server.map_err(|error| format!("cannot start a server: {error}"))?
            }
        };
        let origins = self.server.insert(server).origins();
        let own = Link::new_room(&origins[0]).map_err(|error| error.to_string())?;
        let invitation = Link::in_room(&origins[origins.len() - 1], own.room()).map_err(|error| error.to_string())?;
        Ok(NewRoom { own, invitation })
    }

    pub fn show_link(&self, link: &Link) {
        info!("room: {link}");
    }

    pub fn stop_hosting(&mut self) {
        self.server = None;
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

    pub fn has_started(&self) {}
}
