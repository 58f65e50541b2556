//! Files that arrive while the game runs: dropped, chosen, or saved into the content folder.
//!
//! Invariant: a broken file changes nothing, and its error stays up until a good one comes.

use std::path::Path;
use std::time::Duration;

use bevy::log::debug;
use coyote_content::Added;
use coyote_replay::{Replay, ReplayError};

use super::{Game, Purpose, Screen};

impl Game {
    /// Plays a replay, or trains with a fighter, an arena or a tuning.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        let is_fighting = self.purpose() == Some(Purpose::Local) && self.screen != Screen::Results;
        if self.visit.is_some() || is_fighting {
            return self.say(format!("Leave the {} to open {name}.", if is_fighting { "match" } else { "room" }));
        }
        if !Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            return self.play_if_read(name, Replay::read(bytes));
        }
        match self.content.add_file(name, bytes) {
            Ok(Added::Fighter(fighter)) => self.options.fighter = Some(fighter),
            Ok(Added::Arena(arena)) => (self.options.terms.arena, self.plan.arena) = (Some(arena.clone()), arena),
            Ok(_) => {}
            Err(error) => return self.keep_last_good(&error),
        }
        if self.apply_content() == Some(false) {
            self.start_training();
        }
        self.say(format!("Loaded {name}."));
    }

    pub(super) fn open_kept(&mut self, name: &str) {
        self.play_if_read(name, self.platform.open_replay(name));
    }

    fn play_if_read(&mut self, name: &str, replay: Result<Replay, ReplayError>) {
        match replay {
            Ok(replay) => self.start_playback(replay),
            Err(error) => self.say(format!("{name}: {error}.")),
        }
    }

    pub(super) fn reload_content(&mut self, elapsed: Duration) {
        match self.platform.changed_content(elapsed) {
            Some(Ok(content)) => {
                self.content = content;
                if self.apply_content() == Some(true) {
                    self.say("Reloaded.".to_owned());
                }
            }
            Some(Err(error)) => self.keep_last_good(&error),
            None => {}
        }
    }

    /// Says whether training took it, unless training is on and could not.
    fn apply_content(&mut self) -> Option<bool> {
        self.content_fault = None;
        self.retrain().map_err(|error| self.keep_last_good(&error)).ok()
    }

    fn keep_last_good(&mut self, error: &dyn std::error::Error) {
        debug!("content fault: {error}");
        self.content_fault = Some(error.to_string());
    }
}
