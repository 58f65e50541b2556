//! The fighters, the arenas and the tuning that can be played.

use bevy::prelude::*;
use coyote_content::Content;

use super::choice::Step;

#[derive(Resource, Deref)]
pub struct Library {
    #[deref]
    pub content: Content,
    /// Why its files are not what is being played, until they are mended.
    pub fault: Option<String>,
}

impl Library {
    pub fn next_fighter(&self, current: &str, step: Step) -> String {
        step.through(&self.fighter_names(), current).to_owned()
    }

    pub(super) fn keep_last_good(&mut self, error: &dyn std::error::Error) {
        debug!("content fault: {error}");
        self.fault = Some(error.to_string());
    }
}
