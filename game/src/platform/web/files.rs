//! Replays in the page's memory, and files that go to and from the player.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use coyote_replay::{EXTENSION, Replay, ReplayError};

use super::{Platform, choose_file, download};

const MOST_KEPT: usize = 10;

/// A replay, which can be read while it is still being written.
#[derive(Clone)]
pub(super) struct Kept {
    name: String,
    bytes: Rc<RefCell<Vec<u8>>>,
}

impl Write for Kept {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Platform {
    pub fn where_replays_are(&self) -> [String; 2] {
        [
            format!("This tab keeps its last {MOST_KEPT} until it is closed."),
            "To open a file, drop it on this page.".to_owned(),
        ]
    }

    pub fn create_replay(&mut self, name: &str) -> io::Result<(String, Box<dyn Write>)> {
        let kept = Kept { name: name.to_owned(), bytes: Rc::default() };
        self.replays.insert(0, kept.clone());
        self.replays.truncate(MOST_KEPT);
        Ok((name.to_owned(), Box::new(kept)))
    }

    pub fn replays(&self) -> Vec<String> {
        self.replays.iter().map(|kept| kept.name.clone()).collect()
    }

    pub fn open_replay(&self, name: &str) -> Result<Replay, ReplayError> {
        let kept = self.kept(name).ok_or_else(|| ReplayError::Unreadable("it is no longer kept".to_owned()))?;
        Replay::read(&kept.bytes.borrow())
    }

    pub fn download_replay(&self, name: &str) {
        self.kept(name).into_iter().for_each(|kept| download(&format!("{name}.{EXTENSION}"), &kept.bytes.borrow()));
    }

    pub fn choose_file(&self) {
        choose_file();
    }

    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        download(&format!("{name}.ron"), text.as_bytes());
        Ok(format!("Downloaded as {name}.ron"))
    }

    fn kept(&self, name: &str) -> Option<&Kept> {
        self.replays.iter().find(|kept| kept.name == name)
    }
}
