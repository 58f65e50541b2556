//! Replays and exports in the config folder, and files that are dropped on the window.
//!
//! Invariant: nothing that is already there is written over.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use coyote_replay::{EXTENSION, MAX_BYTES, Replay, ReplayError};

use super::Platform;
use crate::flow::{Advance, SharedGame};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>().add_systems(Update, open_dropped.before(Advance));
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, game: NonSend<SharedGame>) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        let (name, mut bytes) = (path.file_name().unwrap_or_default().to_string_lossy(), Vec::new());
        match File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => game.borrow_mut().open_file(&name, &bytes),
            Err(error) => game.borrow_mut().say(format!("{name}: cannot be read: {error}")),
        }
    }
}

/// Makes `name` in `folder`, with a number after it if that is taken.
fn create(folder: &Path, name: &str, extension: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let paths =
        [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name).with_added_extension(extension));
    let mut attempts = paths.map(|path| File::create_new(&path).map(|file| (path, file)));
    attempts
        .find(|made| !matches!(made, Err(error) if error.kind() == io::ErrorKind::AlreadyExists))
        .expect("numbers never end")
}

impl Platform {
    fn replay_folder(&self) -> PathBuf {
        self.config.join("replays")
    }

    /// Where replays are kept, in words for the player.
    pub fn where_replays_are(&self) -> [String; 2] {
        [self.replay_folder().display().to_string(), "To open another, drop it on this window.".to_owned()]
    }

    /// Starts a replay, and gives the name that it got.
    pub fn create_replay(&mut self, name: &str) -> io::Result<(String, Box<dyn Write>)> {
        let (path, file) = create(&self.replay_folder(), name, EXTENSION)?;
        Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Box::new(file)))
    }

    /// The names of the replays, the newest first.
    pub fn replays(&self) -> Vec<String> {
        let entries = self.replay_folder().read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == EXTENSION));
        let dated = |entry: fs::DirEntry| {
            Some((entry.metadata().ok()?.modified().ok()?, entry.path().file_stem()?.to_str()?.to_owned()))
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
        file.write_all(text.as_bytes()).map(|()| format!("Saved as {}", path.display()))
    }
}
