//! Settings, replays and exports in the config folder.
//!
//! Invariant: no replay or export that is already there is written over.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::Resource;
use coyote_replay::{EXTENSION, Replay, ReplayError};

use crate::words::tr;

#[derive(Resource, Clone)]
pub struct Storage {
    config: PathBuf,
    remembered: Arc<Mutex<Option<String>>>,
}

/// Makes `name` in `folder`, with a number after it if that is taken.
fn create(folder: &Path, name: &str, extension: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let paths = [name.to_owned()]
        .into_iter()
        .chain(numbered)
        .map(|name| folder.join(name).with_added_extension(extension));
    let mut attempts = paths.map(|path| File::create_new(&path).map(|file| (path, file)));
    attempts
        .find(|made| !matches!(made, Err(error) if error.kind() == io::ErrorKind::AlreadyExists))
        .expect("numbers never end")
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

    /// Writes beside the file and then renames, so that a crash cannot leave half of it.
    pub fn store(&self, name: &str, text: &str) -> Result<(), String> {
        let (path, draft) =
            (self.config.join(name), self.config.join(name).with_added_extension("new"));
        let written = fs::create_dir_all(&self.config).and_then(|()| fs::write(&draft, text));
        written
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(|error| format!("{}: {error}", path.display()))
    }

    /// Keeps other games with the same config folder waiting until `change` is done.
    pub fn exclusively(&self, change: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        let path = self.config.join("lock");
        let file = fs::create_dir_all(&self.config).and_then(|()| File::create(&path));
        let file = file.map_err(|error| format!("{}: {error}", path.display()))?;
        // A file system that has no locks can still hold settings.
        _ = file.lock();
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

    /// Starts a replay, and gives the name that it got.
    pub fn create_replay(&self, name: &str) -> io::Result<(String, Box<dyn Write + Send + Sync>)> {
        let (path, file) = create(&self.replay_folder(), name, EXTENSION)?;
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Box::new(file)))
    }

    /// The names of the replays, the newest first.
    pub fn replays(&self) -> Vec<String> {
        let entries = self.replay_folder().read_dir().into_iter().flatten().flatten();
        let files = entries
            .filter(|entry| entry.path().extension().is_some_and(|ending| ending == EXTENSION));
        let dated = |entry: fs::DirEntry| {
            Some((
                entry.metadata().ok()?.modified().ok()?,
                entry.path().file_stem()?.to_str()?.to_owned(),
            ))
        };
        let mut replays: Vec<_> = files.filter_map(dated).collect();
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

    /// Saves a scenario, and says where it went.
    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        let (path, mut file) = create(&self.config.join("exports"), name, "ron")?;
        file.write_all(text.as_bytes()).map(|()| tr!("saved-as", name = path.display().to_string()))
    }
}
