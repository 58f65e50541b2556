//! `--replay FILE`: records a match, and saves the reports of its desyncs.
//!
//! Invariant: a disk that fills never stops a match. The failure is kept for the end.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use coyote_replay::{EXTENSION, Recorder, record_desync};
use coyote_rollback::{DesyncReport, Frame, Simulation};

use crate::output::{Failure, remark};

pub struct Recording {
    path: Option<PathBuf>,
    recorder: Option<Recorder<File>>,
    error: Option<io::Error>,
}

impl Recording {
    /// Checks at once that the file can be written, and leaves what is in it until a match starts.
    pub fn new(path: Option<PathBuf>) -> Result<Self, Failure> {
        if let Some(path) = &path {
            let opened = File::options().append(true).create(true).open(path);
            opened.map_err(|error| {
                Failure::BadInput(format!("cannot write {}: {error}", path.display()))
            })?;
        }
        Ok(Self { path, recorder: None, error: None })
    }

    pub fn start(&mut self, simulation: &Simulation, players: &[String]) {
        let Some(path) = &self.path else { return };
        self.recorder = None;
        match File::create(path).and_then(|file| Recorder::new(file, simulation, players)) {
            Ok(recorder) => self.recorder = Some(recorder),
            Err(error) => self.error = Some(error),
        }
    }

    pub fn record(&mut self, frames: &[Frame]) {
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.record(frames)) {
            self.recorder = None;
            self.error = Some(error);
        }
    }

    /// Saves `report` beside the replay, or among the temporary files if there is none.
    pub fn report(&self, simulation: &Simulation, players: &[String], report: &DesyncReport) {
        let temporary = || std::env::temp_dir().join(format!("coyote-{}", std::process::id()));
        let ending = format!("desync-{}.{EXTENSION}", report.desync.frame);
        let path = self.path.clone().unwrap_or_else(temporary).with_extension(ending);
        match File::create(&path).and_then(|file| record_desync(file, simulation, players, report))
        {
            Ok(_) => remark!("The desync's report is in {}", path.display()),
            Err(error) => {
                remark!("The desync's report could not be saved as {}: {error}", path.display())
            }
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        let error = self.error.or_else(|| self.recorder?.finish().err());
        match (error, self.path) {
            (Some(error), Some(path)) => {
                Err(Failure::Failed(format!("cannot write {}: {error}", path.display())))
            }
            _ => Ok(()),
        }
    }
}
