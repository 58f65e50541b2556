//! Settings in the browser's storage, replays in the page's memory, and files that go to and from the player.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard};

use bevy::prelude::Resource;
use coyote_replay::{EXTENSION, Replay, ReplayError};
use wasm_bindgen::JsValue;

use super::page::{choose_file, download, forget, load, recall, remember, store};

const MOST_KEPT: usize = 10;

/// Clones share their replays.
#[derive(Resource, Clone, Default)]
pub struct Storage {
    replays: Arc<Mutex<Vec<Kept>>>,
}

/// A replay, which can be read while it is still being written.
#[derive(Clone)]
struct Kept {
    name: String,
    bytes: Arc<Mutex<Vec<u8>>>,
}

impl Write for Kept {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.bytes).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a page ends at its first panic")
}

fn key(name: &str) -> String {
    format!("coyote-clash/{name}")
}

fn refused(_: JsValue) -> String {
    "the browser does not allow storage here".to_owned()
}

impl Storage {
    /// Keeps `text` through reloads of this tab, where the browser allows that.
    pub fn remember(&self, text: Option<&str>) {
        let _ = remember(text);
    }

    pub fn recall(&self) -> Option<String> {
        recall().unwrap_or_default()
    }

    pub fn load(&self, name: &str) -> Result<Option<String>, String> {
        // Storage that cannot be read holds nothing that could be lost.
        Ok(load(&key(name)).unwrap_or_default())
    }

    pub fn store(&self, name: &str, text: &str) -> Result<(), String> {
        store(&key(name), text).map_err(refused)
    }

    /// Storage has no lock, and nobody changes settings in two tabs within one call.
    pub fn exclusively(&self, change: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        change()
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), String> {
        self.store(new_name, &self.load(name)?.unwrap_or_default())?;
        forget(&key(name)).map_err(refused)
    }

    pub fn where_replays_are(&self) -> [String; 2] {
        [
            format!("This tab keeps its last {MOST_KEPT} until it is closed."),
            "To open a file, drop it on this page.".to_owned(),
        ]
    }

    pub fn create_replay(&self, name: &str) -> io::Result<(String, Box<dyn Write + Send + Sync>)> {
        let (kept, mut replays) = (Kept { name: name.to_owned(), bytes: Arc::default() }, lock(&self.replays));
        replays.insert(0, kept.clone());
        replays.truncate(MOST_KEPT);
        Ok((name.to_owned(), Box::new(kept)))
    }

    pub fn replays(&self) -> Vec<String> {
        lock(&self.replays).iter().map(|kept| kept.name.clone()).collect()
    }

    pub fn open_replay(&self, name: &str) -> Result<Replay, ReplayError> {
        let kept = self.kept(name).ok_or_else(|| ReplayError::Unreadable("it is no longer kept".to_owned()))?;
        Replay::read(&lock(&kept.bytes))
    }

    pub fn download_replay(&self, name: &str) {
        self.kept(name).into_iter().for_each(|kept| download(&format!("{name}.{EXTENSION}"), &lock(&kept.bytes)));
    }

    pub fn choose_file(&self) {
        choose_file();
    }

    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        download(&format!("{name}.ron"), text.as_bytes());
        Ok(format!("Downloaded as {name}.ron"))
    }

    fn kept(&self, name: &str) -> Option<Kept> {
        lock(&self.replays).iter().find(|kept| kept.name == name).cloned()
    }
}
