//! Tabs in one room, which can be opened, closed and reloaded.

use bevy::prelude::*;
use coyote_content::{Length, Ruleset};
use coyote_core::{Mode, Phase};
use coyote_net::{MemoryNetwork, Terms};
use tempfile::TempDir;

use super::online::{joining, run_until};
use super::{Harness, launch};
use crate::flow::{Online, RoomAction, Screen};
use crate::menu::{MenuAction, OpenPage};
use crate::options::Options;
use crate::platform::{Launch, Storage};

/// Tabs in one room, each of a profile of its own, whose players have no names.
#[derive(Deref, DerefMut)]
pub(super) struct Tabs {
    #[deref]
    tabs: Vec<Harness>,
    pub network: MemoryNetwork,
    pub configs: TempDir,
    pub options: Options,
}

impl Tabs {
    pub fn new(count: usize) -> Self {
        Self::with_terms(count, Terms { frames: Some(900), ..default() })
    }

    /// Tabs whose matches are one round of four seconds.
    pub fn brisk(count: usize) -> Self {
        let mut ruleset = Ruleset::new(Some(Mode::Rounds), false);
        ruleset.length = Length::Short;
        Self::with_terms(
            count,
            Terms { round_frames: Some(240), ruleset: Some(ruleset), ..default() },
        )
    }

    fn with_terms(count: usize, terms: Terms) -> Self {
        let options = Options { join: "http://memory/#den".parse().ok(), terms, ..default() };
        let mut tabs = Self {
            tabs: Vec::new(),
            network: MemoryNetwork::new(0),
            configs: TempDir::new().unwrap(),
            options,
        };
        (0..count).for_each(|_| tabs.open());
        tabs
    }

    pub fn fighting(count: usize) -> Self {
        let mut tabs = Self::new(count);
        tabs.iter_mut().for_each(|tab| tab.activate(MenuAction::Room(RoomAction::Ready)));
        tabs.until_all(|tab| tab.screen() == Screen::Match && tab.view().phase == Phase::Fight);
        tabs
    }

    pub fn load(&self, storage: Storage) -> Harness {
        let launch = Launch { storage, ..launch(self.configs.path(), self.options.clone()) };
        Harness::launch(launch, |app| _ = app.insert_resource(joining(self.network.clone())))
    }

    pub fn open(&mut self) {
        let tab = self.load(Storage::new(self.configs.path().join(self.len().to_string())));
        self.push(tab);
        let count = self.len();
        self.until_all(|tab| tab.get::<Online>().room.members().len() == count);
        self.run(20);
    }

    pub fn reload(&mut self, index: usize) {
        let storage = self.remove(index).get::<Storage>().clone();
        let tab = self.load(storage);
        self.insert(index, tab);
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.iter_mut().for_each(|tab| tab.frames(1)));
    }

    #[track_caller]
    pub fn until_all(&mut self, is_done: impl Fn(&mut Harness) -> bool) {
        run_until(self, |tabs| tabs.iter_mut().all(&is_done));
    }
}

impl Harness {
    pub(super) fn heading(&self) -> &str {
        &self.get::<OpenPage>().0.as_ref().expect("a menu is up").heading[0]
    }

    /// The names in a panel, and their colours.
    pub(super) fn panel(&self, title: &str) -> Vec<(String, usize)> {
        let panels = &self.get::<OpenPage>().0.as_ref().expect("a menu is up").panels;
        let lines =
            &panels.iter().find(|panel| panel.title == title).expect("it has that panel").lines;
        lines
            .iter()
            .filter_map(|line| {
                Some((line.left.replace(" (you)", "").replace(" (host)", ""), line.side?))
            })
            .collect()
    }
}
