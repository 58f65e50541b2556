//! Settings, replays and exports in the config folder.
//!
//! Invariant: no replay or export that is already there is overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::Resource;
use coyote_replay::{EXTENSION, Replay, ReplayError};

use super::path_error;
use crate::words::tr;

#[derive(Resource, Clone)]
pub struct Storage {
    config: PathBuf,
    /// What a page keeps in its session storage.
    remembered: Arc<Mutex<Option<String>>>,
}

/// Creates the file `name` in `folder`, or `name_2`, `name_3` and so on if that exists.
fn create_unique(folder: &Path, name: &str, extension: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let mut path = folder.join(name).with_added_extension(extension);
    let mut number = 1;
    loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return Ok((path, result?)),
        }
        path = folder.join(format!("{name}_{number}")).with_added_extension(extension);
    }
}

impl Storage {
    pub fn new(config: PathBuf) -> Self {
        Self { config, remembered: Arc::default() }
    }

    /// Keeps `text` for as long as this window is open.
    pub fn remember(&self, text: Option<&str>) {
        *self.remembered.lock().unwrap_or_else(PoisonError::into_inner) = text.map(str::to_owned);
    }

    pub fn recall(&self) -> Option<String> {
        self.remembered.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn load(&self, name: &str) -> Result<Option<String>, String> {
        match fs::read_to_string(self.config.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| error.to_string()),
        }
    }

    /// Writes a temporary file and renames it, so that a crash cannot leave half a file.
    pub fn store(&self, name: &str, text: &str) -> Result<(), String> {
        let path = self.config.join(name);
        let temporary = path.with_added_extension("new");
        fs::create_dir_all(&self.config)
            .and_then(|()| fs::write(&temporary, text))
            .and_then(|()| fs::rename(&temporary, &path))
            .map_err(|error| path_error(&path, error))
    }

    /// Runs `change` under a file lock, which other games with the same config folder wait for.
    pub fn exclusively(&self, change: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        let path = self.config.join("lock");
        let file = fs::create_dir_all(&self.config).and_then(|()| File::create(&path));
        let file = file.map_err(|error| path_error(&path, error))?;
        // A file system that has no locks can still hold settings.
        let _ = file.lock();
        change()
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), String> {
        fs::rename(self.config.join(name), self.config.join(new_name))
            .map_err(|error| error.to_string())
    }

    fn replay_folder(&self) -> PathBuf {
        self.config.join("replays")
    }

    /// Where replays are kept, in words for the player.
    pub fn where_replays_are(&self) -> [String; 2] {
        [self.replay_folder().display().to_string(), tr!("replays-drop-window")]
    }

    /// Creates a replay's file. Returns its name, which may have gained a number, and its writer.
    pub fn create_replay(&self, name: &str) -> io::Result<(String, Box<dyn Write + Send + Sync>)> {
        let (path, file) = create_unique(&self.replay_folder(), name, EXTENSION)?;
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Box::new(file)))
    }

    /// The names of the replays, the newest first.
    pub fn replays(&self) -> Vec<String> {
        let entries = self.replay_folder().read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| {
            entry.path().extension().is_some_and(|extension| extension == EXTENSION)
        });
        let time_and_name = |entry: fs::DirEntry| {
            let modified = entry.metadata().ok()?.modified().ok()?;
            Some((modified, entry.path().file_stem()?.to_str()?.to_owned()))
        };
        let mut replays: Vec<_> = files.filter_map(time_and_name).collect();
        replays.sort();
        replays.into_iter().rev().map(|(_, name)| name).collect()
    }

    pub fn open_replay(&self, name: &str) -> Result<Replay, ReplayError> {
        Replay::open(&self.replay_folder().join(name).with_added_extension(EXTENSION))
    }

    /// Only a page has anything to download.
    pub fn download_replay(&self, _name: &str) {}

    /// Only a page can ask for a file.
    pub fn choose_file(&self) {}

    /// Saves a scenario, and returns a message that says where.
    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        let (path, mut file) = create_unique(&self.config.join("exports"), name, "ron")?;
        file.write_all(text.as_bytes())?;
        Ok(tr!("saved-as", name = path.display().to_string()))
    }
}
