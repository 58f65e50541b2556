//! Records every real match, and saves the report of any desync.
//!
//! Invariant: a disk that fills never stops a match.

use std::io::{self, Write};

use coyote_replay::{Recorder, record_desync};
use coyote_rollback::{DesyncReport, Frame};

use crate::display::MatchDisplay;
use crate::platform::Storage;
use crate::words::tr;

/// Writes a match's replay file. The default records nothing. An error in creating the file is kept
/// until [`Self::record`] reports it.
#[derive(Default)]
pub struct Recording(Option<io::Result<Recorder<Box<dyn Write + Send + Sync>>>>);

impl Recording {
    pub fn start(storage: &Storage, display: &mut MatchDisplay) -> Self {
        Self(Some(storage.create_replay(&dated(&display.setup().rules().arena_name)).and_then(
            |(name, file)| {
                display.replay = Some(name);
                Recorder::new(file, &display.simulation, &names(display))
            },
        )))
    }

    /// Appends `frames`. On failure, stops recording and returns a message for the player.
    pub fn record(&mut self, display: &mut MatchDisplay, frames: &[Frame]) -> Option<String> {
        let result =
            self.0.take()?.and_then(|mut recorder| recorder.record(frames).map(|()| recorder));
        failure_notice(display, result.map(|recorder| self.0 = Some(Ok(recorder))))
    }

    /// Finishes the file. On failure, returns a message for the player.
    pub fn finish(&mut self, display: &mut MatchDisplay) -> Option<String> {
        failure_notice(display, self.0.take()?.and_then(Recorder::finish).map(drop))
    }
}

/// Finishes the file of a match that is left early, so that the replay opens whole.
impl Drop for Recording {
    fn drop(&mut self) {
        drop(self.0.take().map(|recorder| recorder.and_then(Recorder::finish)));
    }
}

/// A name for a file, which starts with the date and the time in UTC.
pub fn dated(what: &str) -> String {
    let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
    let time = humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + now).to_string();
    // An arena's name may come from a stranger.
    let what: String = what
        .chars()
        .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
        .take(32)
        .collect();
    time.replace(':', "-").replace(['T', 'Z'], "_") + &what
}

fn names(display: &MatchDisplay) -> Vec<String> {
    display.players.iter().map(|player| player.name.clone()).collect()
}

fn failure_notice(display: &mut MatchDisplay, result: io::Result<()>) -> Option<String> {
    let error = result.err()?;
    display.replay = None;
    Some(tr!("not-recorded", cause = error.to_string()))
}

/// Saves a desync report, and returns a message for the player.
pub(super) fn report_desync(
    storage: &Storage,
    display: &MatchDisplay,
    report: &DesyncReport,
) -> String {
    let created = storage.create_replay(&dated(&format!("desync-{}", report.desync.frame)));
    let saved = created
        .and_then(|(_, file)| record_desync(file, &display.simulation, &names(display), report));
    match saved {
        Ok(_) => tr!("desync", what = report.desync.to_string()),
        Err(error) => {
            tr!("desync-unsaved", what = report.desync.to_string(), cause = error.to_string())
        }
    }
}
