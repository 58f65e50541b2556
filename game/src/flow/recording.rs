//! Records every real match, and saves the report of any desync.
//!
//! Invariant: a disk that fills never stops a match.

use std::io::{self, Write};

use coyote_replay::{Recorder, record_desync};
use coyote_rollback::{DesyncReport, Frame};

use super::{Game, Show};

pub struct Recording {
    pub name: String,
    /// Until the replay is finished.
    recorder: Option<Recorder<Box<dyn Write>>>,
}

/// A match that is left early is whole as far as it went.
impl Drop for Recording {
    fn drop(&mut self) {
        drop(self.recorder.take().map(Recorder::finish));
    }
}

/// A name for a file, which starts with the date and the time in UTC.
pub(super) fn dated(what: &str) -> String {
    let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
    let time = humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + now).to_string();
    // An arena's name may come from a stranger.
    let what: String =
        what.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-').take(32).collect();
    time.replace(':', "-").replace(['T', 'Z'], "_") + &what
}

fn names(show: &Show) -> Vec<String> {
    show.players.iter().map(|player| player.name.clone()).collect()
}

impl Game {
    pub(super) fn start_recording(&mut self) {
        let Some(show) = &self.show else { return };
        let started = self.platform.create_replay(&dated(&show.setup().rules().arena_name)).and_then(|(name, file)| {
            Ok(Recording { name, recorder: Some(Recorder::new(file, &show.venue, &names(show))?) })
        });
        let result = started.map(|recording| self.recording = Some(recording));
        self.note_failure(result);
    }

    pub(super) fn record(&mut self, frames: &[Frame]) {
        let recorder = self.recording.as_mut().and_then(|recording| recording.recorder.as_mut());
        let result = recorder.map_or(Ok(()), |recorder| recorder.record(frames));
        self.note_failure(result);
    }

    pub(super) fn finish_recording(&mut self) {
        let recorder = self.recording.as_mut().and_then(|recording| recording.recorder.take());
        self.note_failure(recorder.map_or(Ok(()), |recorder| recorder.finish().map(drop)));
    }

    pub(super) fn report_desync(&mut self, report: &DesyncReport) {
        let Some(show) = &self.show else { return };
        let created = self.platform.create_replay(&dated(&format!("desync-{}", report.desync.frame)));
        let saved = created.and_then(|(_, file)| record_desync(file, &show.venue, &names(show), report));
        let place = saved.map_or_else(|error| format!("could not be saved: {error}"), |_| "is in Replays".to_owned());
        self.say(format!("The games disagreed ({}), and went back a moment. A report {place}.", report.desync));
    }

    fn note_failure(&mut self, result: io::Result<()>) {
        if let Err(error) = result {
            self.recording = None;
            self.say(format!("This match cannot be recorded: {error}"));
        }
    }
}
