//! What a tab remembers of the room that it is in, so that a reload changes nothing.

use std::time::Duration;

use coyote_content::Ruleset;
use coyote_net::Link;
use serde::{Deserialize, Serialize};
use web_time::SystemTime;

use crate::platform::Storage;

/// Extra seniority for a room's creator, whose slow first frames could otherwise make a guest seem
/// to have joined first.
const HEAD_START: Duration = Duration::from_secs(10);

/// The part of a session that survives a reload. The field names are keys in the tab's session
/// storage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSession {
    room: String,
    /// When the player joined, as time since 1970.
    began: Duration,
    /// Whether the room was made here, and not found by a link.
    pub is_own: bool,
    pub spectates: bool,
    pub team: Option<u8>,
    pub arena: Option<String>,
    pub ruleset: Option<Ruleset>,
    /// Whether there is a seat to go back to.
    pub has_seat: bool,
}

fn now() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

impl SavedSession {
    pub fn begin(link: &Link) -> Self {
        Self { room: link.room().to_owned(), began: now(), ..Self::default() }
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

    /// How long the player counts as having been in the room. The most senior player is the host.
    pub fn seniority(&self) -> Duration {
        now().saturating_sub(self.began) + if self.is_own { HEAD_START } else { Duration::ZERO }
    }
}
