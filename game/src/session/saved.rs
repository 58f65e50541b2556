//! What a tab remembers of the room that it is in, so that a reload changes nothing.

use coyote_content::Ruleset;
use coyote_net::Link;
use serde::{Deserialize, Serialize};

use crate::platform::Storage;

/// The part of a session that survives a reload. The field names are keys in the tab's session
/// storage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSession {
    room: String,
    /// Whether the room was made here, and not found by a link.
    pub is_own: bool,
    pub spectates: bool,
    pub team: Option<u8>,
    pub arena: Option<String>,
    pub ruleset: Option<Ruleset>,
    /// Whether there is a seat to go back to.
    pub has_seat: bool,
}

impl SavedSession {
    pub fn begin(link: &Link) -> Self {
        Self { room: link.room().to_owned(), ..Self::default() }
    }

    /// The saved session, if it is for the room of `link`.
    pub fn recall(storage: &Storage, link: &Link) -> Option<Self> {
        serde_json::from_str::<Self>(&storage.recall()?)
            .ok()
            .filter(|saved| saved.room == link.room())
    }

    pub fn remember(&self, storage: &Storage) {
        storage.remember(serde_json::to_string(self).ok().as_deref());
    }
}
