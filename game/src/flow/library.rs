//! The fighters, the arenas and the tuning that can be played.

use std::collections::BTreeMap;

use bevy::prelude::*;
use coyote_content::Content;

use super::choice::Step;

#[derive(Resource, Deref)]
pub struct Library {
    #[deref]
    pub content: Content,
    /// Why a file is not what is being played, by where it came from.
    faults: BTreeMap<Origin, String>,
}

/// Where content came from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Folder,
    /// A file of this name that was dropped or chosen.
    Opened(String),
}

impl Library {
    pub(super) fn new(content: Content) -> Self {
        Self { content, faults: BTreeMap::new() }
    }

    pub fn next_fighter(&self, current: &str, step: Step) -> String {
        step.through(&self.fighter_names(), current).to_owned()
    }

    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.faults.values().map(String::as_str)
    }

    pub(super) fn keep_last_good(&mut self, origin: Origin, error: &dyn std::error::Error) {
        debug!("content fault: {error}");
        self.faults.insert(origin, error.to_string());
    }

    /// Forgets the faults of the origins that `is_over`.
    pub(super) fn dismiss(&mut self, is_over: impl Fn(&Origin) -> bool) {
        self.faults.retain(|origin, _| !is_over(origin));
    }
}
