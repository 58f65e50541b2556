//! Settings and replays in the browser's storage, and the files that the player downloads or picks.

use std::io::{self, Write};

use bevy::prelude::Resource;
use coyote_replay::{EXTENSION, Replay, ReplayError};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::page::{choose_file, download, forget, load, recall, remember, store};
use crate::words::tr;

// `game/web/replays.js`
#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    #[wasm_bindgen(js_name = replayNames)]
    fn replay_names() -> Vec<String>;
    #[wasm_bindgen(js_name = replayBytes)]
    fn replay_bytes(name: &str) -> Option<Vec<u8>>;
    /// How many replays the browser keeps after the tab closes, or `None` if it keeps none.
    #[wasm_bindgen(js_name = replaysKept)]
    fn replays_kept() -> Option<u32>;
    #[wasm_bindgen(js_name = startReplay)]
    fn start_replay(name: &str);
    #[wasm_bindgen(js_name = extendReplay)]
    fn extend_replay(name: &str, chunk: &[u8]);
}

#[derive(Resource, Clone)]
pub struct Storage;

/// Appends to the replay with this name, which can be read while it is being written.
struct ReplayWriter(String);

impl Write for ReplayWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        extend_replay(&self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn key(name: &str) -> String {
    format!("coyote-clash/{name}")
}

fn storage_error(_: JsValue) -> String {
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
        store(&key(name), text).map_err(storage_error)
    }

    /// Runs `change` with no lock: the browser's storage has none, and nobody changes settings in
    /// two tabs within one call.
    pub fn exclusively(&self, change: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        change()
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), String> {
        self.store(new_name, &self.load(name)?.unwrap_or_default())?;
        forget(&key(name)).map_err(storage_error)
    }

    pub fn where_replays_are(&self) -> [String; 2] {
        let place = match replays_kept() {
            Some(count) => tr!("replays-in-browser", count = count),
            None => tr!("replays-in-tab"),
        };
        [place, tr!("replays-drop-page")]
    }

    pub fn create_replay(&self, name: &str) -> io::Result<(String, Box<dyn Write + Send + Sync>)> {
        start_replay(name);
        Ok((name.to_owned(), Box::new(ReplayWriter(name.to_owned()))))
    }

    pub fn replays(&self) -> Vec<String> {
        replay_names()
    }

    pub fn open_replay(&self, name: &str) -> Result<Replay, ReplayError> {
        let bytes = replay_bytes(name)
            .ok_or_else(|| ReplayError::Unreadable("it is no longer kept".to_owned()))?;
        Replay::read(&bytes)
    }

    pub fn download_replay(&self, name: &str) {
        if let Some(bytes) = replay_bytes(name) {
            download(&format!("{name}.{EXTENSION}"), &bytes);
        }
    }

    pub fn choose_file(&self) {
        choose_file();
    }

    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        download(&format!("{name}.ron"), text.as_bytes());
        Ok(tr!("downloaded-as", name = format!("{name}.ron")))
    }
}
