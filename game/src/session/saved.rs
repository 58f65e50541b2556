//! What a tab remembers of the room that it is in, so that a reload changes nothing.

use coyote_net::{Guest, Ledger, Link, Profile, Room, Terms};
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
    team: Option<u8>,
    guests: Vec<Guest>,
    terms: Option<Terms>,
    ledger: Ledger,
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

    /// Gives a room that has just been joined what was saved of it.
    pub fn restore(&self, room: &mut Room) {
        let profile = room.profile_mut();
        profile.spectates = self.spectates;
        profile.team = self.team;
        profile.guests.clone_from(&self.guests);
        if let Some(terms) = &self.terms {
            room.terms_mut().follow(terms);
        }
        room.restore_ledger(self.ledger.clone());
    }

    /// The same session, as it stands in `room` now.
    pub fn as_in(&self, room: &mut Room, has_seat: bool) -> Self {
        let Profile { spectates, team, guests, .. } = room.profile_mut().clone();
        Self {
            room: room.link().room().to_owned(),
            is_own: self.is_own,
            spectates,
            team,
            guests,
            terms: Some(room.terms().clone()),
            ledger: room.ledger().clone(),
            has_seat,
        }
    }

    pub fn remember(&self, storage: &Storage) {
        storage.remember(serde_json::to_string(self).ok().as_deref());
    }
}
